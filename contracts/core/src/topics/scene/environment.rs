//! Sun, sky, air and lamps.

use super::{Color, setters};
use crate::Data;
use glam::{Vec3, vec3};
use serde::{Deserialize, Serialize};

/// The light and air of the whole scene. With none shown, the default holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
#[topic(output = "keel.scene.environment", mods = open)]
pub struct Environment {
    /// The one light that casts shadows.
    pub sun: Sun,
    /// The light that comes from everywhere above.
    pub ambient: Color,
    /// The light that comes from everywhere below.
    pub bounce: Color,
    /// A multiple of both.
    pub ambient_intensity: f32,
    /// What is behind everything.
    pub sky: Sky,
    /// What hides far things.
    pub fog: Fog,
    /// A multiple of all light, before tone mapping.
    pub exposure: f32,
    /// How much bright things bleed, from 0 to 2.
    pub bloom: f32,
    /// When several are shown, the highest is used, or the last of equals.
    pub priority: i32,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            sun: Sun::default(),
            ambient: Color::hex(0x8fa8cc),
            bounce: Color::hex(0x50505a),
            ambient_intensity: 1.0,
            sky: Sky::default(),
            fog: Fog::default(),
            exposure: 1.0,
            bloom: 0.6,
            priority: 0,
        }
    }
}

/// A light that is very far away.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
pub struct Sun {
    /// The direction in which it is seen, of any length.
    pub toward: Vec3,
    /// Its colour.
    pub color: Color,
    /// At 1, a matt white surface that faces it is white.
    pub intensity: f32,
    /// How far from the camera its shadows reach. At 0 there are none.
    pub shadow_m: f32,
}

impl Default for Sun {
    fn default() -> Self {
        Self { toward: vec3(0.5, 0.7, 0.4), color: Color::hex(0xfff0dc), intensity: 1.5, shadow_m: 60.0 }
    }
}

/// A gradient, with the sun's disc and stars.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
pub struct Sky {
    /// Straight up.
    pub zenith: Color,
    /// Level.
    pub horizon: Color,
    /// Below the horizon.
    pub ground: Color,
    /// How bright the stars are, from 0 to 1.
    pub stars: f32,
    /// The radius of the sun's disc. At 0 there is none.
    pub sun_rad: f32,
}

impl Default for Sky {
    fn default() -> Self {
        let [zenith, horizon, ground] = [0x16305c, 0x7f9cb8, 0x2a3340].map(Color::hex);
        Self { zenith, horizon, ground, stars: 0.0, sun_rad: 0.03 }
    }
}

/// Haze that thickens with distance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
pub struct Fog {
    /// Its colour, which looks best near the horizon's.
    pub color: Color,
    /// The distance at which it hides half of a thing. At 0 there is none.
    pub half_m: f32,
    /// The height above Y = 0 at which it is half as thick. At 0 it is even.
    pub height_m: f32,
}

impl Default for Fog {
    fn default() -> Self {
        Self { color: Sky::default().horizon, half_m: 150.0, height_m: 0.0 }
    }
}

/// A point light. It lights both layers and casts no shadow. Those that matter most to the picture are used.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
#[topic(output = "keel.scene.light", mods = open)]
pub struct Light {
    /// Where it is in the world.
    pub at: Vec3,
    /// Its colour.
    pub color: Color,
    /// Its strength close by, on the [sun's](Sun::intensity) scale.
    pub intensity: f32,
    /// Where it has faded to nothing.
    pub range_m: f32,
    /// How long it takes to fade. At 0 it lasts one frame.
    pub seconds: f32,
}

impl Default for Light {
    fn default() -> Self {
        Self::new(Vec3::ZERO, Color::WHITE, 2.0, 6.0)
    }
}

impl Light {
    /// A light for one frame.
    pub fn new(at: Vec3, color: Color, intensity: f32, range_m: f32) -> Self {
        Self { at, color, intensity, range_m, seconds: 0.0 }
    }

    setters! {
        /// Somewhere else.
        at: Vec3;
    }

    /// As a flash that is shown once.
    #[must_use]
    pub fn lasting(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }
}
