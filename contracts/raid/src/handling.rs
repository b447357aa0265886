//! How the craft answers its controls. The simulation flies by this, and a pilot predicts by it.

use crate::{Craft, CraftState, Vertical, Weapon, WeaponKind};

impl Craft {
    /// Its speed along x after `dt_s` under a `push` from -1 to 1.
    pub fn next_vx(&self, vx: f32, push: f32, dt_s: f32) -> f32 {
        coast(vx + push * self.accel * dt_s, self.drag, self.max_speed, dt_s)
    }

    /// Its speed along y after `dt_s` with the `stick` from -1 (up) to 1.
    pub fn next_vy(&self, vy: f32, stick: f32, dt_s: f32) -> f32 {
        match self.vertical {
            Vertical::Direct { .. } if stick == 0.0 => 0.0,
            Vertical::Direct { speed, max_speed, ramp } => {
                let ramped = if vy * stick > 0.0 { vy.abs() + ramp * dt_s } else { 0.0 };
                ramped.max(speed * stick.abs()).min(max_speed * stick.abs()).copysign(stick)
            }
            Vertical::Inertial { accel, drag, max_speed } => coast(vy + stick * accel * dt_s, drag, max_speed, dt_s),
        }
    }
}

fn coast(speed: f32, drag: f32, max_speed: f32, dt_s: f32) -> f32 {
    // Decay alone would end in subnormal numbers, which are slow.
    if speed.abs() < 1e-3 { 0.0 } else { (speed * libm::expf(-drag * dt_s)).clamp(-max_speed, max_speed) }
}

impl Weapon {
    /// The velocity of a shot that `craft` fires now.
    pub fn launch(&self, craft: &CraftState) -> (f32, f32) {
        let ahead = craft.facing.sign();
        let vy = match self.kind {
            WeaponKind::Beam => 0.0,
            WeaponKind::Projectile => self.vy + self.inherit * craft.vy + self.tilt * craft.vx * ahead,
        };
        (ahead * self.speed + self.inherit * craft.vx, vy)
    }
}
