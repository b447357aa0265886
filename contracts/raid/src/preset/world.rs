//! The strip of world, its window and its places.

use crate::{SourceId, ZoneId};
use keel_contracts::prelude::*;

/// The world strip.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct World {
    /// Its circumference or its length.
    pub width: f32,
    /// The least y that anything flies at.
    pub top: f32,
    /// The greatest y for a craft that cannot land.
    pub bottom: f32,
    /// Whether its ends meet, as on a planet.
    pub wrap: bool,
    /// What [`Definition::terrain`](crate::Definition::terrain) is made from.
    pub ground: Ground,
}

impl World {
    /// The shortest signed distance along x from `from` to `to`.
    #[inline]
    pub fn delta(&self, from: f32, to: f32) -> f32 {
        let (dx, half) = (to - from, self.width / 2.0);
        if !self.wrap || dx.abs() <= half {
            dx
        } else if dx.abs() <= self.width {
            dx - self.width.copysign(dx)
        } else {
            (dx + half).rem_euclid(self.width) - half
        }
    }

    /// `x`, wrapped or clamped into the world.
    #[inline]
    pub fn confine(&self, x: f32) -> f32 {
        if (0.0..self.width).contains(&x) {
            x
        } else if self.wrap {
            // A tiny negative number rounds up to the width itself.
            x.rem_euclid(self.width) % self.width
        } else {
            x.clamp(0.0, self.width)
        }
    }
}

/// A recipe for the ground line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub enum Ground {
    /// Level, at this y.
    Flat { y: f32 },
    /// Seeded mountains between the y of the highest peak, `min`, and of the lowest valley, `max`.
    /// They have a sample every `step`, and climb at most `slope` from one to the next.
    Generated { step: f32, min: f32, max: f32, slope: f32, seed: u64 },
    /// The ground's y at every `step`.
    Profile { step: f32, heights: Vec<f32> },
}

/// The visible window. Smart bombs, firing and spawning depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct View {
    pub width: f32,
    /// Where a right-facing craft sits, as a fraction of the width. Left mirrors it, and front is 0.5.
    pub anchor: f32,
    /// This much of the craft's travel is added to its place on screen. Below zero, the window looks ahead.
    pub lead_s: f32,
    /// The fastest that the craft slides across the screen to its place.
    pub slide: f32,
}

/// A building that holds targets until it is shot open. It stands on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Source {
    pub id: SourceId,
    pub x: f32,
    pub width: f32,
    pub height: f32,
    /// Targets inside.
    pub count: u32,
    /// Hits to open it.
    pub hp: u32,
    /// Time between targets coming out.
    pub release_interval_s: f32,
    /// Points for opening it.
    pub score: u32,
}

/// A place to land passengers, from `x0` to `x1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    pub id: ZoneId,
    pub x0: f32,
    pub x1: f32,
    /// The x that they walk to.
    pub door: f32,
}

/// The enemy's ground, from `x0` to `x1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Territory {
    pub x0: f32,
    pub x1: f32,
}
