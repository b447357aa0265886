//! Directions and placements.

use keel_contracts::{
    glam::{Quat, Vec3},
    prelude::*,
};
use std::f32::consts::{PI, TAU};

/// A direction of sight. Yaw grows to the left, and pitch upward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    pub yaw: f32,
    pub pitch: f32,
}

impl Look {
    /// The steepest pitch, just short of straight up or down.
    pub const MAX_PITCH: f32 = 1.55;

    /// The look along `direction`, which need not be of unit length.
    pub fn along(direction: Vec3) -> Self {
        let level = libm::hypotf(direction.x, direction.z);
        Self::default().turned(libm::atan2f(-direction.x, -direction.z), libm::atan2f(direction.y, level))
    }

    /// This look, turned and kept within bounds.
    #[must_use]
    pub fn turned(self, yaw: f32, pitch: f32) -> Self {
        Self { yaw: wrap_angle(self.yaw + yaw), pitch: (self.pitch + pitch).clamp(-Self::MAX_PITCH, Self::MAX_PITCH) }
    }

    /// Turns -Z to the line of sight.
    pub fn rotation(self) -> Quat {
        Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(self.pitch)
    }

    /// The line of sight.
    pub fn direction(self) -> Vec3 {
        let (sin, cos) = libm::sincosf(self.pitch);
        self.forward() * cos + Vec3::Y * sin
    }

    /// Straight ahead, along the ground.
    pub fn forward(self) -> Vec3 {
        let (sin, cos) = libm::sincosf(self.yaw);
        Vec3::new(-sin, 0.0, -cos)
    }

    /// To the right, along the ground.
    pub fn right(self) -> Vec3 {
        self.forward().cross(Vec3::Y)
    }
}

/// The same angle, from -π to π.
pub fn wrap_angle(radians: f32) -> f32 {
    if radians.abs() <= PI { radians } else { (radians + PI).rem_euclid(TAU) - PI }
}

/// Eases from 0 to 1 as `t` does, and holds beyond.
pub fn ease(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Where something is, and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Placement {
    pub position: Vec3,
    pub rotation: Quat,
}

impl Placement {
    pub fn new(position: Vec3, rotation: Quat) -> Self {
        Self { position, rotation }
    }

    /// Where a point of its own space lies.
    pub fn point(self, local: Vec3) -> Vec3 {
        self.position + self.rotation * local
    }

    /// Where something that is placed in its own space lies.
    #[must_use]
    pub fn then(self, local: Self) -> Self {
        Self::new(self.point(local.position), self.rotation * local.rotation)
    }

    /// The share `t` of the way to `other`.
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self::new(self.position.lerp(other.position, t), self.rotation.lerp(other.rotation, t))
    }
}
