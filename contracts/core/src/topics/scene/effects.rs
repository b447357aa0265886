//! Particles, trails, decals and post effects.

use super::{Blend, Color, Layer, Shader, setters};
use crate::Data;
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// The picture on a particle or a decal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Mark {
    /// A spot that fades toward its rim.
    #[default]
    Soft,
    /// A spot with a sharp rim.
    Disc,
    /// A thin circle.
    Ring,
    /// A square.
    Square,
    /// A flare with four points.
    Star,
    /// A ragged dark spot. Only its heart has the colour, which soon cools.
    Scorch,
}

/// Particles, thrown out once each time that it is shown. The host moves them, and stops them in a pause.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
#[topic(output = "keel.scene.burst", mods = open)]
pub struct Burst {
    /// Where they start.
    pub at: Vec3,
    /// How far from there they may start, along each axis.
    pub scatter_m: Vec3,
    /// The way that they fly.
    pub direction: Vec3,
    /// How far they may stray from it: π is every way.
    pub spread_rad: f32,
    /// How many.
    pub count: u32,
    /// The least and greatest speed.
    pub speed_mps: [f32; 2],
    /// The shortest and longest life.
    pub seconds: [f32; 2],
    /// The width at birth and at death.
    pub size_m: [f32; 2],
    /// The colour at birth and at death.
    pub colors: [Color; 2],
    /// Extra brightness. Above 1 they bloom.
    pub glow: f32,
    /// How fast they gain speed downward. Smoke has less than none.
    pub gravity_mps2: f32,
    /// How fast they lose speed: at 1, about two thirds of it each second.
    pub drag: f32,
    /// Each is drawn as a streak as long as its travel in this time.
    pub streak_seconds: f32,
    /// Their picture.
    pub mark: Mark,
    /// `Additive` for sparks, `Transparent` for smoke.
    pub blend: Blend,
    /// Which picture they are in.
    pub layer: Layer,
}

impl Default for Burst {
    fn default() -> Self {
        Self::new(12, Color::WHITE)
    }
}

impl Burst {
    /// Sparks that fly every way, shrink and fade.
    pub fn new(count: u32, color: Color) -> Self {
        Self {
            at: Vec3::ZERO,
            scatter_m: Vec3::ZERO,
            direction: Vec3::Y,
            spread_rad: std::f32::consts::PI,
            count,
            speed_mps: [1.0, 4.0],
            seconds: [0.2, 0.5],
            size_m: [0.08, 0.02],
            colors: [color, color.fade(0.0)],
            glow: 2.0,
            gravity_mps2: 0.0,
            drag: 0.0,
            streak_seconds: 0.0,
            mark: Mark::Soft,
            blend: Blend::Additive,
            layer: Layer::World,
        }
    }

    setters! {
        /// From somewhere else.
        at: Vec3;
        /// From anywhere in a box that reaches this far each way.
        scatter_m: Vec3;
        /// Another way.
        direction: Vec3;
        /// Between these speeds.
        speed_mps: [f32; 2];
        /// Living between these times.
        seconds: [f32; 2];
        /// Going from one width to another.
        size_m: [f32; 2];
        /// Going from one colour to another.
        colors: [Color; 2];
        /// Brighter or dimmer.
        glow: f32;
        /// Falling.
        gravity_mps2: f32;
        /// Slowing.
        drag: f32;
        /// As streaks.
        streak_seconds: f32;
        /// With another picture.
        mark: Mark;
        /// Covering in another way.
        blend: Blend;
        /// In another layer.
        layer: Layer;
    }

    /// In a cone.
    #[must_use]
    pub fn toward(self, direction: Vec3, spread_rad: f32) -> Self {
        Self { direction, spread_rad, ..self }
    }

    /// As a stream of `count` particles a second.
    pub fn held(self) -> Emitter {
        Emitter(self)
    }
}

/// A stream of a burst's `count` particles a second, for as long as it is shown each frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(output = "keel.scene.emitter", mods = open)]
pub struct Emitter(pub Burst);

/// A ribbon that faces the camera: a tracer, a beam, a blade's arc.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
#[topic(output = "keel.scene.trail", mods = open)]
pub struct Trail {
    /// The line down its middle.
    pub points: Vec<Vec3>,
    /// Its width at the first point and at the last.
    pub width_m: [f32; 2],
    /// Its colour at the first point and at the last.
    pub colors: [Color; 2],
    /// Extra brightness. Above 1 it blooms.
    pub glow: f32,
    /// `Additive` for light, `Transparent` for smoke.
    pub blend: Blend,
    /// Which picture it is in.
    pub layer: Layer,
    /// How long it takes to fade. At 0 it lasts one frame.
    pub seconds: f32,
}

impl Default for Trail {
    fn default() -> Self {
        Self::new([], 0.05, Color::WHITE)
    }
}

impl Trail {
    /// A glowing line through `points`, for one frame.
    pub fn new(points: impl IntoIterator<Item = Vec3>, width_m: f32, color: Color) -> Self {
        let (points, blend, layer) = (points.into_iter().collect(), Blend::Additive, Layer::World);
        Self { points, width_m: [width_m; 2], colors: [color; 2], glow: 2.0, blend, layer, seconds: 0.0 }
    }

    /// A straight one.
    pub fn beam(from: Vec3, to: Vec3, width_m: f32, color: Color) -> Self {
        Self::new([from, to], width_m, color)
    }

    setters! {
        /// Going from one width to another.
        width_m: [f32; 2];
        /// Going from one colour to another.
        colors: [Color; 2];
        /// Brighter or dimmer.
        glow: f32;
        /// Covering in another way.
        blend: Blend;
        /// In another layer.
        layer: Layer;
    }

    /// Shown once, and fading.
    #[must_use]
    pub fn lasting(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }
}

/// A flat mark that lies on a surface of the world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
#[topic(output = "keel.scene.decal", mods = open)]
pub struct Decal {
    /// Its centre, on the surface.
    pub at: Vec3,
    /// The way that the surface faces.
    pub normal: Vec3,
    /// Its width and height. On a wall its height is upright, and on a floor it runs toward -Z.
    pub size_m: [f32; 2],
    /// How far it is turned anticlockwise from that.
    pub turn_rad: f32,
    /// Its picture.
    pub mark: Mark,
    /// A PNG or JPEG under `content/` to show instead.
    pub texture: Option<String>,
    /// Its colour.
    pub color: Color,
    /// Extra brightness. Above 1 it blooms.
    pub glow: f32,
    /// How long it stays, fading toward the end. At 0 it lasts one frame.
    pub seconds: f32,
}

impl Default for Decal {
    fn default() -> Self {
        Self::new(Vec3::ZERO, Vec3::Y, 0.2, Color::BLACK)
    }
}

impl Decal {
    /// A soft spot, for one frame.
    pub fn new(at: Vec3, normal: Vec3, size_m: f32, color: Color) -> Self {
        let size_m = [size_m; 2];
        Self { at, normal, size_m, turn_rad: 0.0, mark: Mark::Soft, texture: None, color, glow: 0.0, seconds: 0.0 }
    }

    setters! {
        /// With another width and height.
        size_m: [f32; 2];
        /// Turned.
        turn_rad: f32;
        /// With another picture.
        mark: Mark;
        /// Giving off light.
        glow: f32;
    }

    /// Shown once, and staying.
    #[must_use]
    pub fn lasting(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }
}

/// A post effect over the scene, under the canvases and the UI.
///
/// Its WGSL defines `fn effect(uv: vec2f) -> vec3f`, where `uv` goes from 0 at the top left to 1.
/// Colours are as they are displayed, from 0 to 1. A loop must be a `for` that counts between constants.
///
/// | It may call | For |
/// |---|---|
/// | `color_at(uv) -> vec3f` | the picture so far |
/// | `depth_at(uv) -> f32` | metres ahead of the camera: 10,000 for the sky, 0.01 for the first-person layer |
/// | `world_at(uv) -> vec3f` | the place in the world |
/// | `mask_at(uv) -> vec4f` | the [mask](super::Instance::mask) |
/// | `param(index: i32) -> f32` | its numbers |
/// | `pixel() -> vec2f` | the size of a pixel, in `uv` |
/// | `eye() -> vec3f`, `seconds() -> f32` | the camera's place, and the time |
/// | `noise(vec2f) -> f32`, `luma(vec3f) -> f32` | a hash from 0 to 1, and a colour's brightness |
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
#[topic(output = "keel.scene.effect", mods = open)]
pub struct Effect {
    /// Its file and numbers.
    pub shader: Shader,
    /// Effects run from the lowest to the highest.
    pub order: i32,
}

impl Effect {
    /// A WGSL file under `content/`, and its numbers.
    pub fn new(file: impl Into<String>, params: impl Into<Vec<f32>>) -> Self {
        Self { shader: Shader::new(file, params), order: 0 }
    }

    setters! {
        /// Earlier or later.
        order: i32;
    }
}
