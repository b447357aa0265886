//! Where a pose's head, trunk and hands are. What is drawn and what is hit both come from here.

use crate::{Acting, Camera, Gesture, Hand, ItemKind, Placement, Pose, Stance, Verb, ease};
use keel_contracts::{
    glam::{FloatExt, Quat, Vec3},
    prelude::*,
};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// How far above its grip a gun's line of sight must be, to meet the eye when aiming.
const SIGHT_HEIGHT_M: f32 = 0.13;

/// Where the other hand holds a gun, in the gun's own space.
const FOREGRIP: Vec3 = Vec3::new(0.0, 0.02, -0.24);

/// A part of a body that can be hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Part {
    Head,
    #[default]
    Body,
}

/// Everything within `radius_m` of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HitVolume {
    pub part: Part,
    pub from: Vec3,
    pub to: Vec3,
    pub radius_m: f32,
}

/// A body's spine, in the level's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Posture {
    /// The middle of the hips. Its +Y runs up the spine, and -Z is their front.
    pub pelvis: Placement,
    /// Between the shoulders, turned toward the look.
    pub chest: Placement,
    /// The middle of the head.
    pub head: Placement,
    /// Between the ankles, if they were together.
    pub feet: Vec3,
    /// As [`Pose::scale`].
    pub scale: f32,
}

impl Posture {
    pub const HEAD_RADIUS_M: f32 = 0.16;
    /// From the pelvis to the chest.
    const SPINE_M: f32 = 0.47;
    /// From the chest to the middle of the head.
    const NECK_M: f32 = 0.23;

    pub fn of(pose: &Pose) -> Self {
        let (t, arch) = (pose.progress, libm::sinf(pose.progress * PI));
        let upright = (0.96_f32.lerp(0.43, pose.crouch), 0.45 * pose.crouch);
        // The hips' height and forward lean, their roll, and how tightly the legs are tucked.
        let ((height, lean), roll, tuck) = match pose.verb {
            Verb::Sprint => ((0.93, 0.25), 0.0, 0.0),
            Verb::Slide => ((upright.0.min(0.96_f32.lerp(0.32, ease(t * 10.0))), -0.7 * pose.crouch), 0.0, 0.0),
            Verb::Dodge | Verb::Lunge => ((upright.0 - 0.2 * arch * (1.0 - pose.crouch), 0.45 * arch), 0.0, 0.0),
            Verb::Roll => ((0.5, upright.1 + TAU * ease(t)), 0.0, 1.0),
            Verb::DoubleJump => ((0.96, TAU * ease(t)), 0.0, arch),
            Verb::Vault(clip) => ((0.96 - 0.4 * arch, 0.5 * arch), (f32::from(clip) - 1.0) * 0.7 * arch, arch),
            Verb::WallRun(side) | Verb::WallDash(side) => ((0.93, 0.2), 0.3 * side.sign(), 0.0),
            Verb::Stagger => ((upright.0, upright.1 - 0.4 * arch), 0.0, 0.0),
            Verb::Dead => ((0.96_f32.lerp(0.16, ease(t * t)), -FRAC_PI_2 * ease(t)), 0.0, 0.0),
            Verb::Walk | Verb::Crouch | Verb::Air | Verb::WallJump => (upright, 0.0, 0.0),
        };
        let facing = Quat::from_rotation_y(pose.facing);
        let hips = facing * Quat::from_rotation_z(roll) * Quat::from_rotation_x(-lean);
        let pelvis = Placement::new(pose.position + Vec3::Y * height, hips);
        let tumbles = matches!(pose.verb, Verb::Roll | Verb::DoubleJump | Verb::Dead);
        let twist = if tumbles { 0.0 } else { crate::wrap_angle(pose.look.yaw - pose.facing).clamp(-1.2, 1.2) };
        let chest = pelvis.then(Placement::new(Vec3::Y * Self::SPINE_M, Quat::from_rotation_y(twist)));
        let gaze = if tumbles { hips } else { chest.rotation.lerp(pose.look.rotation(), 0.7) };
        let feet = match pose.verb {
            Verb::Slide => pose.position + facing * Vec3::new(0.0, 0.1, -0.75 * pose.crouch),
            Verb::Dead | Verb::WallRun(_) | Verb::WallDash(_) => pelvis.point(Vec3::Y * -0.86),
            _ => (pose.position + Vec3::Y * 0.1).lerp(pelvis.point(Vec3::new(0.0, -0.35, -0.15)), tuck),
        };
        let head = Placement::new(chest.point(Vec3::Y * Self::NECK_M), gaze);
        let grow = |point: Vec3| point + (point - pose.position) * pose.growth;
        let [pelvis, chest, head] = [pelvis, chest, head].map(|it| Placement::new(grow(it.position), it.rotation));
        Self { pelvis, chest, head, feet: grow(feet), scale: pose.scale() }
    }

    /// The head, the trunk and the legs.
    pub fn hit_volumes(&self) -> [HitVolume; 3] {
        let (head, hips) = (self.head.position, self.pelvis.position);
        let ribs = self.chest.point(Vec3::Y * -0.19 * self.scale);
        [
            HitVolume { part: Part::Head, from: head, to: head, radius_m: Self::HEAD_RADIUS_M * self.scale },
            HitVolume { part: Part::Body, from: hips, to: ribs, radius_m: 0.27 * self.scale },
            HitVolume { part: Part::Body, from: hips, to: self.feet, radius_m: 0.21 * self.scale },
        ]
    }

    /// The middle of the trunk, to aim at.
    pub fn center(&self) -> Vec3 {
        self.pelvis.position.lerp(self.chest.position, 0.5)
    }

    /// Where a hand is in third person, and so the origin of what it holds. The Physical Shield
    /// faces -Z.
    pub fn grip(&self, pose: &Pose, hand: Hand) -> Placement {
        let aims = pose.hands.holds(ItemKind::Gun) && !matches!(pose.verb, Verb::Roll | Verb::DoubleJump | Verb::Dead);
        let shoulders =
            Placement::new(self.chest.position, if aims { pose.look.rotation() } else { self.chest.rotation });
        let grip = held(pose, hand, |hand| third_person_grip(pose, hand));
        shoulders.then(Placement::new(grip.position * self.scale, grip.rotation))
    }
}

impl Camera {
    /// Where one of the player's hands is in first person, in the camera's own space.
    pub fn grip(&self, pose: &Pose, hand: Hand) -> Placement {
        held(pose, hand, |hand| {
            let (side, aim, kick) = (hand.sign(), ease(pose.aim), self.lens.kick[hand as usize]);
            let rest = match pose.hands.get(hand).map(|held| held.kind) {
                Some(ItemKind::Shield) => at(0.42 * side, -0.42, -0.5, -0.5 * side, 0.0)
                    .lerp(at(0.16 * side, -0.33, -0.52, -0.1 * side, 0.0), ease(pose.block)),
                Some(ItemKind::Gun) => {
                    at(0.19 * side, -0.22, -0.42, 0.02 * side, 0.0).lerp(at(0.0, -SIGHT_HEIGHT_M, -0.3, 0.0, 0.0), aim)
                }
                Some(_) => at(0.28 * side, -0.3, -0.42, 0.0, 0.9),
                None => at(0.3 * side, -0.6, -0.2, 0.0, 0.0),
            };
            let carried = rest.lerp(at(0.16 * side, -0.27, -0.38, 0.6 * side, -0.25), self.lens.lowered);
            let mut grip =
                gestured(pose, hand, carried).then(at(0.0, 0.0, 0.06 * kick, 0.0, 0.09 * kick * (1.0 - aim)));
            grip.position += self.lens.sway * (1.0 - 0.9 * aim);
            grip
        })
    }
}

/// A free hand steadies the other's gun or two-handed weapon.
fn held(pose: &Pose, hand: Hand, grip: impl Fn(Hand) -> Placement) -> Placement {
    let is_busy = pose.acting.is_some_and(|acting| acting.hand == hand && acting.gesture.is_strike());
    let other = pose.hands.get(hand.other()).filter(|_| pose.hands.get(hand).is_none() && !is_busy);
    let offset = match other.map(|held| held.kind) {
        Some(ItemKind::Gun) => {
            let reload = pose.acting.filter(|acting| acting.gesture == Gesture::Reload);
            FOREGRIP.lerp(Vec3::new(0.0, -0.2, -0.08), reload.map_or(0.0, |acting| libm::sinf(acting.progress * PI)))
        }
        Some(ItemKind::Melee) if pose.stance == Stance::TwoHand => Vec3::Z * 0.14,
        _ => return grip(hand),
    };
    grip(hand.other()).then(Placement::new(offset, Quat::IDENTITY))
}

/// From between the shoulders.
fn third_person_grip(pose: &Pose, hand: Hand) -> Placement {
    let side = hand.sign();
    let swing = libm::cosf(pose.stride * TAU) * (pose.velocity.length() / 9.0).min(1.0) * side;
    let rest = match pose.hands.get(hand).map(|held| held.kind) {
        Some(ItemKind::Gun) if pose.verb == Verb::Sprint => at(0.14 * side, -0.26, -0.24, 0.7 * side, -0.4),
        Some(ItemKind::Gun) => {
            at(0.17 * side, -0.16, -0.28, 0.0, 0.0).lerp(at(0.07 * side, 0.06, -0.28, 0.0, 0.0), ease(pose.aim))
        }
        Some(ItemKind::Shield) => at(0.34 * side, -0.28, -0.2, -0.9 * side, 0.0)
            .lerp(at(0.08 * side, -0.08, -0.42, 0.0, 0.0), ease(pose.block)),
        Some(ItemKind::Melee) if pose.stance == Stance::TwoHand => at(0.1 * side, -0.3, -0.34, -0.3 * side, 0.9),
        Some(ItemKind::Melee) => at(0.33 * side, -0.38, -0.2 - 0.1 * swing, -0.25 * side, 0.5),
        Some(ItemKind::Wrist) => at(0.28 * side, -0.3, -0.26 - 0.1 * swing, 0.1 * side, 0.1),
        None => at(0.29 * side, -0.52 + 0.12 * swing.abs(), -0.04 - 0.26 * swing, 0.0, -0.6),
    };
    gestured(pose, hand, rest)
}

/// Moves a hand from its rest through the gesture that it is making.
fn gestured(pose: &Pose, hand: Hand, rest: Placement) -> Placement {
    let both = |gesture| matches!(gesture, Gesture::Draw | Gesture::Takedown);
    let Some(Acting { gesture, progress, .. }) = pose.acting.filter(|act| act.hand == hand || both(act.gesture)) else {
        return rest;
    };
    let (side, cut) = (hand.sign(), ease((progress - 0.2) / 0.3));
    let weight = ease(progress / 0.2).min(ease((1.0 - progress) / 0.3));
    let at_arms_length = |yaw: f32, pitch: f32| {
        let turn = at(0.1 * side, -0.08, 0.0, yaw * side, pitch);
        turn.then(at(0.0, 0.0, -0.5, 0.0, 0.0))
    };
    let acted = match gesture {
        Gesture::Slash => at_arms_length((-1.7_f32).lerp(1.3, cut), 0.5_f32.lerp(-0.35, cut)),
        Gesture::Backslash => at_arms_length(1.4_f32.lerp(-1.7, cut), 0.3_f32.lerp(-0.2, cut)),
        Gesture::Spin => at_arms_length((-1.5_f32).lerp(TAU - 1.5, ease((progress - 0.15) / 0.5)), 0.0),
        Gesture::Overhead => at_arms_length(0.1, 1.9_f32.lerp(-0.6, cut)),
        Gesture::Takedown => at_arms_length((-0.3_f32).lerp(-1.4, cut), 1.4_f32.lerp(-0.5, cut)),
        Gesture::Thrust | Gesture::Bash => {
            at(0.24 * side, -0.2, -0.12, 0.0, 0.0).lerp(at(0.1 * side, -0.12, -0.62, 0.0, 0.0), cut)
        }
        Gesture::Reload => rest.then(Placement::new(
            Vec3::Y * -0.04,
            at(0.0, 0.0, 0.0, 0.35 * side, 0.4).rotation * Quat::from_rotation_z(-0.5 * side),
        )),
        Gesture::Draw => return rest.then(at(0.0, -0.25, 0.1, 0.0, -0.9)).lerp(rest, ease(progress)),
    };
    rest.lerp(acted, weight)
}

fn at(x: f32, y: f32, z: f32, yaw: f32, pitch: f32) -> Placement {
    Placement::new(Vec3::new(x, y, z), Quat::from_rotation_y(yaw) * Quat::from_rotation_x(pitch))
}
