//! The camera's carriage: which perspective it is in, its spring arm, and all that makes it feel carried.

use crate::{
    arena::Arena,
    content::Feel,
    motion::{Motion, approach, level},
};
use keel_contracts::{
    glam::{FloatExt, Vec3},
    prelude::*,
};
use std::f32::consts::{PI, TAU};
use terra_contracts::{Gesture, ItemKind, Kick, Lens, Look, Pose, Verb, ease, wrap_angle};

/// How far the camera keeps from walls.
const CLEARANCE_M: f32 = 0.2;
/// The speed at which the bob is at its full.
const FULL_BOB_MPS: f32 = 9.0;

/// What one tick of the camera depends on.
pub struct Shoot<'a> {
    /// The player, as shown.
    pub pose: &'a Pose,
    pub motion: &'a Motion,
    pub arena: &'a Arena,
    pub feel: &'a Feel,
    pub fov_y: f32,
    pub zoom: f32,
    /// Whether the player asked for reduced motion.
    pub is_calm: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Rig {
    /// The last tick's lens and pose.
    last: Option<(Lens, Pose)>,
    /// The share of the arm's length that a wall has taken.
    squeeze: f32,
    /// How far to the right of the shoulder the arm has swung, to clear a wall that is run on.
    swing_m: f32,
    /// How far the eye is above where the pose has it, after a step or a landing, and how fast that changes.
    dip_m: f32,
    dip_mps: f32,
    widening: f32,
    bob: f32,
    shake: f32,
    /// Seconds, for the shake's waves.
    clock: f32,
    kick: [f32; 2],
}

impl Rig {
    pub fn zoom(&self) -> f32 {
        self.last.map_or(1.0, |(lens, _)| lens.zoom)
    }

    pub fn kick(&mut self, kick: &Kick) {
        self.shake = self.shake.max(kick.shake.min(1.0));
        if let Some((hand, back)) = kick.hand {
            self.kick[hand as usize] = (self.kick[hand as usize] + back).clamp(0.0, 1.5);
        }
    }

    /// Returns the lens a tick ago, and now.
    pub fn tick(&mut self, shoot: &Shoot) -> (Lens, Lens) {
        let (pose, feel, wanted) = (shoot.pose, shoot.feel, f32::from(wants_third_person(shoot)));
        let (last, was) = self.last.unwrap_or((Lens { third_person: wanted, ..Lens::default() }, *pose));
        let is_urgent =
            shoot.motion.is_shifting_out() || wanted == 0.0 && (pose.aim > 0.0 || pose.triggers.right.is_down());
        let blend_seconds = if is_urgent { feel.snap_seconds } else { feel.blend_seconds };
        let third_person = approach(last.third_person, wanted, TICK_SECONDS / blend_seconds);
        let (lively, inside) = (f32::from(!shoot.is_calm), 1.0 - ease(third_person));

        self.ride(pose, &was, feel, lively);
        let (sway, nod) = (libm::sinf(pose.stride * TAU), -libm::cosf(pose.stride * 2.0 * TAU));
        let bob = (pose.look.right() * sway * 0.6 + Vec3::Y * nod) * feel.bob_m * self.bob * inside * (1.0 - pose.aim);
        let tuck_m = match pose.verb {
            Verb::Roll => 0.35 * libm::sinf(pose.progress * PI) * inside * lively,
            Verb::Dead => 0.7 * ease(pose.progress),
            _ => 0.0,
        };
        let pivot = pose.eye() + bob + Vec3::Y * (self.dip_m - tuck_m);

        let zoom = 1.0_f32.lerp(shoot.zoom, ease(pose.aim));
        let turned = Vec3::new(wrap_angle(pose.look.yaw - was.look.yaw), was.look.pitch - pose.look.pitch, 0.0);
        let lag = (turned * feel.hand_lag - Vec3::Y * pose.velocity.y * 0.002).clamp_length_max(0.04) * lively;
        let hand_bob = Vec3::new(sway, nod * 0.5, 0.0) * feel.hand_bob_m * self.bob;
        let arm = self.arm(pivot, ease(third_person), shoot);
        let wave = |hz: f32| libm::sinf(self.clock * hz * TAU) * self.shake * self.shake * feel.shake * lively;
        let lens = Lens {
            pivot,
            arm,
            jolt: Look { yaw: wave(17.0), pitch: wave(23.0) },
            roll: settle(last.roll, lean(pose, feel) * lively * 0.3_f32.lerp(1.0, inside), 10.0),
            fov_y: 2.0 * libm::atanf(libm::tanf((shoot.fov_y + self.widening * (1.0 - pose.aim)) / 2.0) / zoom),
            third_person,
            zoom,
            sway: last.sway.lerp(lag + hand_bob + Vec3::Y * self.dip_m * 0.15, 0.3),
            lowered: settle(
                last.lowered,
                f32::from(matches!(pose.verb, Verb::Sprint | Verb::Vault(_))),
                if pose.triggers.right.is_down() { 45.0 } else { 14.0 },
            ),
            kick: self.kick,
        };
        self.kick = self.kick.map(|kick| settle(kick, 0.0, 14.0));
        self.shake = approach(self.shake, 0.0, 2.5 * TICK_SECONDS);
        self.clock = if self.shake > 0.0 { self.clock + TICK_SECONDS } else { 0.0 };
        (self.last.replace((lens, *pose)).map_or(lens, |(last, _)| last), lens)
    }

    /// Follows the body's steps, landings and speed.
    fn ride(&mut self, pose: &Pose, was: &Pose, feel: &Feel, lively: f32) {
        let (rise_m, speed_mps) = (pose.position.y - was.position.y, level(pose.velocity).length());
        let is_stair = rise_m.abs() > speed_mps * TICK_SECONDS * 1.1 + 0.01;
        if pose.grounded && was.grounded && is_stair {
            self.dip_m = (self.dip_m - rise_m).clamp(-0.45, 0.1);
        } else if pose.grounded && !was.grounded {
            self.dip_mps += was.velocity.y.clamp(-20.0, 0.0) * feel.landing_dip * 2.0 * lively;
        }
        // A spring that is just damped enough not to bounce.
        let stiffness = 14.0;
        self.dip_mps -= (self.dip_m * stiffness + self.dip_mps * 2.0) * stiffness * TICK_SECONDS;
        self.dip_m += self.dip_mps * TICK_SECONDS;
        if self.dip_m.abs() + self.dip_mps.abs() < 1e-4 {
            (self.dip_m, self.dip_mps) = (0.0, 0.0);
        }
        let widening = match pose.verb {
            Verb::Slide | Verb::Dodge | Verb::Roll | Verb::WallDash(_) | Verb::Lunge => feel.dash_fov,
            _ => feel.sprint_fov * ((speed_mps - 6.5) / 2.5).clamp(0.0, 1.3),
        };
        self.widening = settle(self.widening, widening * lively, 8.0);
        let strides = matches!(pose.verb, Verb::Walk | Verb::Sprint | Verb::Crouch | Verb::WallRun(_));
        self.bob = settle(self.bob, f32::from(strides) * (speed_mps / FULL_BOB_MPS).min(1.0) * lively, 10.0);
    }

    /// Out to the shoulder and then back, each as far as the level allows. It snaps in, and eases out.
    fn arm(&mut self, pivot: Vec3, extent: f32, shoot: &Shoot) -> Vec3 {
        let (feel, rotation) = (shoot.feel, shoot.pose.look.rotation());
        let swing_m = match shoot.pose.verb {
            Verb::WallRun(side) | Verb::WallDash(side) => -side.sign() * feel.wall_shoulder_m - feel.shoulder_m,
            _ => 0.0,
        };
        self.swing_m = settle(self.swing_m, swing_m, 8.0);
        if extent == 0.0 {
            self.squeeze = 0.0;
            return Vec3::ZERO;
        }
        let room = |from: Vec3, local: Vec3| {
            let (direction, length_m) = (rotation * local).normalize_and_length();
            let wall = shoot.arena.cast(from, direction, length_m + CLEARANCE_M).filter(|_| length_m > 0.0);
            wall.map_or(1.0, |(wall, _)| ((wall.distance_m - CLEARANCE_M) / length_m).max(0.0))
        };
        let shoulder = Vec3::new(feel.shoulder_m + self.swing_m, feel.rise_m, 0.0) * extent;
        let (shoulder, back) = (shoulder * room(pivot, shoulder), Vec3::Z * feel.back_m * extent);
        let feelers = [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y];
        let free = feelers
            .map(|side| room(pivot + rotation * shoulder, back + side * CLEARANCE_M))
            .into_iter()
            .fold(1.0, f32::min);
        self.squeeze = settle(self.squeeze, 1.0 - free, 5.0).max(1.0 - free);
        shoulder + back * (1.0 - self.squeeze)
    }
}

fn wants_third_person(shoot: &Shoot) -> bool {
    let (pose, gesture) = (shoot.pose, shoot.pose.acting.map(|acting| acting.gesture));
    let is_forced = shoot.motion.pace.third_person || gesture == Some(Gesture::Takedown) || !pose.is_alive();
    let is_melee = !pose.hands.holds(ItemKind::Gun) || gesture.is_some_and(Gesture::is_strike);
    is_forced || is_melee && !shoot.motion.is_shifting_out()
}

/// The roll to the left that a verb asks for. It never follows a somersault.
fn lean(pose: &Pose, feel: &Feel) -> f32 {
    match pose.verb {
        Verb::WallRun(side) | Verb::WallDash(side) => {
            let ahead = level(pose.velocity).normalize_or_zero().dot(pose.look.forward());
            feel.wall_roll * side.sign() * ahead
        }
        Verb::Slide => feel.slide_roll,
        _ => -feel.strafe_roll * pose.velocity.dot(pose.look.right()) / 6.0,
    }
}

/// One tick of closing on `target`, by `rate` times the gap each second.
fn settle(value: f32, target: f32, rate: f32) -> f32 {
    approach(value, target, ((target - value).abs() * rate * TICK_SECONDS).max(1e-4))
}
