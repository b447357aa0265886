//! From an errand to a place to be, and from that to the stick.

use crate::{errand::Errand, sight::Sight};
use raid_contracts::{Facing, Side, ThrustMode, Vertical};

/// A speed this far from the wanted one takes the whole stick.
const FULL_STICK_ERROR: f32 = 25.0;

/// A craft that must turn round to brake coasts instead, until it is this much too fast.
const WORTH_TURNING_FOR: f32 = 70.0;

/// A place to be, relative to the craft, and how that place moves.
#[derive(Default)]
pub struct Course {
    dx: f32,
    dy: f32,
    vx: f32,
    vy: f32,
    face: Option<Facing>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Stick {
    pub x: f32,
    pub y: f32,
}

impl Sight<'_> {
    pub fn course(self, errand: Errand) -> Course {
        let (def, craft) = (self.def, &self.state.craft);
        let dy_to_ground = def.standing_y(craft.x, def.craft.height) - craft.y;
        let cruise = |dx: f32| Course {
            dx,
            dy: dy_to_ground - self.skill.cruising_height,
            face: (dx.abs() > def.view.width / 4.0).then(|| Side::of(dx).into()),
            ..Course::default()
        };
        let course = match errand {
            Errand::Shoot(foe) => {
                let distance = def.view.width * self.skill.firing_distance;
                let muzzle_y = def.craft.weapons.side.map_or(0.0, |weapon| weapon.offset_y);
                // A craft that thrusts the way it faces cannot back away with its gun on the foe.
                let least = if def.craft.thrust_mode == ThrustMode::Stick { -distance } else { 0.0 };
                let dx = Side::of(foe.dx).sign() * (foe.dx.abs() - distance).max(least);
                let vx = if foe.vx * foe.dx > 0.0 { foe.vx } else { 0.0 };
                Course { dx, dy: foe.dy - muzzle_y, vx, vy: foe.vy, face: Some(Side::of(foe.dx).into()) }
            }
            Errand::Bomb(foe, _) if foe.dx.abs() > def.view.width / 2.0 => cruise(foe.dx),
            Errand::Bomb(foe, height) => {
                Course { dx: foe.dx, dy: foe.dy - height, vx: foe.vx, vy: 0.0, face: Some(Facing::Front) }
            }
            Errand::Catch(target) => Course { dx: target.dx, dy: target.dy, vy: target.vy, ..Course::default() },
            Errand::SetDown => Course { dy: dy_to_ground + def.craft.height, ..Course::default() },
            Errand::Land(dx) => {
                let is_over_it = dx.abs() < self.skill.landing_room / 2.0 + 1.0 && craft.vx.abs() < FULL_STICK_ERROR;
                let lowest = def.targets.board.map_or(0.0, |board| board.follow_height) + def.craft.height;
                let height = (dx.abs() / 3.0).max(lowest).min(self.skill.cruising_height.max(lowest));
                return Course { dy: dy_to_ground - if is_over_it { -2.0 * lowest } else { height }, ..cruise(dx) };
            }
            Errand::Patrol if def.world.wrap => cruise(def.view.width * craft.facing.side().unwrap_or_default().sign()),
            Errand::Patrol => cruise(self.dx(def.world.width / 2.0)),
        };
        match (def.craft.landing, errand) {
            (None, _) | (_, Errand::SetDown) => course,
            _ => Course { dy: course.dy.min(dy_to_ground - 1.0), ..course },
        }
    }

    pub fn steer(self, course: &Course) -> Stick {
        let (rules, craft, eagerness) = (&self.def.craft, &self.state.craft, self.skill.eagerness);
        // No faster than the engine could stop from in the distance left.
        let approach = (eagerness * course.dx.abs()).min((rules.accel * course.dx.abs()).sqrt());
        let wanted_vx = course.vx + approach.copysign(course.dx);
        let error = wanted_vx - craft.vx;
        let mut x = (error / FULL_STICK_ERROR + wanted_vx * rules.drag / rules.accel).clamp(-1.0, 1.0);
        let ahead = course.face.unwrap_or(craft.facing).sign();
        let may_coast = course.face.is_some() || craft.vx * course.dx >= 0.0 && wanted_vx.abs() > 0.0;
        if rules.thrust_mode == ThrustMode::Facing && x * ahead < 0.0 && may_coast && error.abs() < WORTH_TURNING_FOR {
            x = 0.0;
        }
        let safe_descent = rules.landing.map_or(f32::INFINITY, |landing| landing.crash_speed * 0.7);
        let y = match rules.vertical {
            Vertical::Direct { speed, max_speed, .. } => {
                ((course.vy + 3.0 * eagerness * course.dy) / speed).min(safe_descent / max_speed)
            }
            Vertical::Inertial { accel, drag, .. } => {
                let wanted_vy = (course.vy + eagerness * course.dy).min(safe_descent);
                (wanted_vy - craft.vy) / FULL_STICK_ERROR + wanted_vy * drag / accel
            }
        };
        Stick { x, y: y.clamp(-1.0, 1.0) }
    }

    pub fn facing_for(self, course: &Course, stick: Stick) -> Option<Facing> {
        match self.def.craft.thrust_mode {
            ThrustMode::Facing if stick.x != 0.0 => Some(Side::of(stick.x).into()),
            _ => course.face,
        }
    }
}
