//! Where the scene is seen and heard from.

use super::setters;
use crate::Data;
use glam::{EulerRot, Quat, Vec3, vec3};
use serde::{Deserialize, Serialize};

/// The eye, and the listener for sounds that have a place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
#[topic(output = "keel.scene.camera", mods = open)]
pub struct Camera {
    /// Where it is.
    pub at: Vec3,
    /// How it is turned. Unturned, it looks along -Z.
    pub rotation: Quat,
    /// The angle from the bottom of the picture to the top.
    pub fov_rad: f32,
    /// The same for the [first-person layer](super::Layer::FirstPerson).
    pub first_person_fov_rad: f32,
    /// Nothing nearer is drawn. There is no far limit.
    pub near_m: f32,
    /// When several cameras are shown, the highest is used, or the last of equals.
    pub priority: i32,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            at: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            fov_rad: 1.1,
            first_person_fov_rad: 1.0,
            near_m: 0.05,
            priority: 0,
        }
    }
}

impl Camera {
    /// Turned left by `yaw_rad` and then up by `pitch_rad`.
    pub fn new(at: Vec3, yaw_rad: f32, pitch_rad: f32) -> Self {
        Self { at, rotation: Quat::from_euler(EulerRot::YXZ, yaw_rad, pitch_rad, 0.0), ..Self::default() }
    }

    /// Upright, and facing `target`.
    pub fn looking(at: Vec3, target: Vec3) -> Self {
        let to = target - at;
        Self::new(at, (-to.x).atan2(-to.z), to.y.atan2(to.x.hypot(to.z)))
    }

    /// Leaning to its left.
    #[must_use]
    pub fn roll(self, roll_rad: f32) -> Self {
        Self { rotation: self.rotation * Quat::from_rotation_z(roll_rad), ..self }
    }

    setters! {
        /// With another vertical field of view.
        fov_rad: f32;
        /// With another vertical field of view for the first-person layer.
        first_person_fov_rad: f32;
        /// Winning over cameras of lower priority.
        priority: i32;
    }

    /// The way that it looks.
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// A point of the world in the camera's own space: X right, Y up and -Z ahead.
    pub fn to_view(&self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.at)
    }

    /// Where a point falls on a picture of this size, from its top left corner, unless it is behind.
    pub fn project(&self, point: Vec3, size: [f32; 2]) -> Option<[f32; 2]> {
        let seen = self.to_view(point);
        let scale = self.focal_length(size[1]) / -seen.z;
        (seen.z < 0.0).then(|| [size[0] / 2.0 + seen.x * scale, size[1] / 2.0 - seen.y * scale])
    }

    /// The direction in which a point of a picture of this size lies.
    pub fn ray(&self, [x, y]: [f32; 2], size: [f32; 2]) -> Vec3 {
        self.rotation * vec3(x - size[0] / 2.0, size[1] / 2.0 - y, -self.focal_length(size[1])).normalize()
    }

    /// How much of a picture of this height is covered by a metre that is a metre away.
    pub fn focal_length(&self, height: f32) -> f32 {
        height / 2.0 / (self.fov_rad / 2.0).tan()
    }

    /// The point of the world that is seen where a point of the first-person layer is: a tracer's start.
    pub fn from_first_person(&self, point: Vec3) -> Vec3 {
        let spread = (self.fov_rad / 2.0).tan() / (self.first_person_fov_rad / 2.0).tan();
        self.at + self.rotation * (point * vec3(spread, spread, 1.0))
    }
}

/// Hides the cursor and keeps it in the window, for as long as it is shown each frame.
///
/// The host lets go while a modal screen is up or the window lacks the focus. For that time
/// [`Pointer::motion`](crate::topics::input::Pointer::motion) is zero, so the camera holds still.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(output = "keel.scene.grab", mods = open)]
pub struct Grab;
