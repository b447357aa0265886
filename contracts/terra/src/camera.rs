//! The player's camera: its state in each tick, and the one function that gives it for a frame.

use crate::{Hand, Look, Placement};
use keel_contracts::{
    glam::{FloatExt, Quat, Vec2, Vec3},
    prelude::*,
};

/// The parts of the camera that glide from one tick to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Lens {
    /// What the camera turns about: the eye, or a point near it.
    pub pivot: Vec3,
    /// From the pivot to the camera, in the camera's own space. It is already short of any wall.
    pub arm: Vec3,
    /// A jolt to the picture, which leaves the aim alone.
    pub jolt: Look,
    pub roll: f32,
    /// The vertical field of view.
    pub fov_y: f32,
    /// From 0 in first person to 1 in third.
    pub third_person: f32,
    /// The magnification of the sights, so far as they are up.
    pub zoom: f32,
    /// How the first-person hands bob and lag, in the camera's own space.
    pub sway: Vec3,
    /// How far they are lowered for a sprint, from 0 to 1.
    pub lowered: f32,
    /// How far each [`Hand`] is kicked back, from 0 to about 1.
    pub kick: [f32; 2],
}

/// In a client's world: the camera in the last two ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "terra.combat.camera", mods = listen)]
pub struct CameraRig {
    pub before: Lens,
    pub now: Lens,
    pub look: Look,
    /// The part of the last tick's turn that came from a stick or recoil, and so is spread over frames.
    pub glide: Look,
    /// The yaw and pitch for one count of the mouse, rightward and downward.
    pub per_count: Vec2,
    /// Whether a Shift-Out is under way.
    pub shifting_out: bool,
}

impl CameraRig {
    /// The camera in a frame.
    pub fn camera(&self, frame: &Frame) -> Camera {
        let (before, now, alpha) = (self.before, self.now, if frame.paused { 1.0 } else { frame.alpha });
        let lens = Lens {
            pivot: before.pivot.lerp(now.pivot, alpha),
            arm: before.arm.lerp(now.arm, alpha),
            jolt: Look {
                yaw: before.jolt.yaw.lerp(now.jolt.yaw, alpha),
                pitch: before.jolt.pitch.lerp(now.jolt.pitch, alpha),
            },
            roll: before.roll.lerp(now.roll, alpha),
            fov_y: before.fov_y.lerp(now.fov_y, alpha),
            third_person: before.third_person.lerp(now.third_person, alpha),
            zoom: before.zoom.lerp(now.zoom, alpha),
            sway: before.sway.lerp(now.sway, alpha),
            lowered: before.lowered.lerp(now.lowered, alpha),
            kick: [0, 1].map(|hand| before.kick[hand].lerp(now.kick[hand], alpha)),
        };
        let mouse = if frame.paused { Vec2::ZERO } else { Vec2::from(frame.pending_look) * self.per_count };
        let turn = mouse - Vec2::new(self.glide.yaw, self.glide.pitch) * (1.0 - alpha);
        let look = self.look.turned(turn.x, turn.y);
        let rotation = look.turned(lens.jolt.yaw, lens.jolt.pitch).rotation() * Quat::from_rotation_z(lens.roll);
        Camera { placement: Placement::new(lens.pivot + look.rotation() * lens.arm, rotation), look, lens }
    }
}

/// The camera in one frame. It looks along its own -Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub placement: Placement,
    /// Where the player aims.
    pub look: Look,
    pub lens: Lens,
}

impl Camera {
    /// Whether to draw the player's first-person arms and weapons, in place of their body.
    pub fn is_first_person(&self) -> bool {
        self.lens.arm.length() < 0.45 && self.lens.third_person < 0.5
    }

    /// Where a point falls on a surface of this size, from its top left corner. It is `None` behind the camera.
    pub fn project(&self, point: Vec3, size: Vec2) -> Option<Vec2> {
        let seen = self.placement.rotation.inverse() * (point - self.placement.position);
        (seen.z < -0.01).then(|| size / 2.0 + Vec2::new(seen.x, -seen.y) / -seen.z * self.focal_length(size))
    }

    /// How far from the middle of a surface of this size a direction falls, that is `angle` off the aim.
    pub fn radius_of(&self, angle: f32, size: Vec2) -> f32 {
        libm::tanf(angle) * self.focal_length(size)
    }

    fn focal_length(&self, size: Vec2) -> f32 {
        size.y / 2.0 / libm::tanf(self.lens.fov_y / 2.0)
    }
}

/// In a client's world: recoil, or any other knock to the camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.combat.kick", mods = open)]
pub struct Kick {
    /// Turns the aim itself, over the next few ticks.
    pub aim: Look,
    /// The share of `aim` that comes back by itself, from 0 to 1.
    pub recovery: f32,
    /// Shakes the picture, from 0 to 1. Reduced motion leaves it out.
    pub shake: f32,
    /// Throws a first-person hand back, by about 0 to 1.
    pub hand: Option<(Hand, f32)>,
}

/// In a client's world: the magnification of the drawn gun's sights when they are fully up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(claim = "terra.combat.zoom", mods = open)]
pub struct Zoom(pub f32);

/// In a client's world: help with aiming. It applies only while the player uses a pad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(claim = "terra.combat.aim-assist")]
pub struct AimAssist {
    /// The share of the stick's turn that is taken away, from 0 to 1.
    pub friction: f32,
    /// Added to the look, in radians a second.
    pub turn: Look,
}

/// In a client's world: while it is held, the right stick does not turn the camera. A radial menu
/// reads [`Me::stick`](crate::Me::stick) instead.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(claim = "terra.combat.stick-capture", mods = listen)]
pub struct StickCapture;
