//! The numbers that shaders read, within limits. The layouts are those of `frame.wgsl`.

use super::{Step, view::View};
use crate::{
    bounds::bound,
    scene::{Finish, Scene, Sphere},
};
use bytemuck::{Pod, Zeroable};
use keel_contracts::{
    glam::{Mat4, Vec3, Vec4},
    topics::scene::{Color, Layer, Material, Pattern},
};

const MAX_LIGHTS: usize = 32;
pub const MAX_GLOW: f32 = 100.0;
pub const SLOT_BYTES: u32 = size_of::<Slot>() as u32;

/// A colour as light, by the curve of `host_linear`.
pub fn linear(color: Color) -> Vec4 {
    let color = Vec4::from(color.0.map(f32::from)) / 255.0;
    (color * color * (0.76 + 0.24 * color)).with_w(color.w)
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Frame {
    rows: [[f32; 4]; 13],
    to_shadow: [f32; 16],
    lights: [[[f32; 4]; 2]; MAX_LIGHTS],
}

pub fn frame(scene: &Scene, view: &View, size: [u32; 2], step: Step) -> Frame {
    let (environment, camera, mut lights) = (&scene.environment, &view.camera, brightest(scene, view));
    let (sun, sky, fog) = (&environment.sun, &environment.sky, &environment.fog);
    lights.truncate(step.lights);
    let lit = |color: Color, intensity: f32| linear(color).truncate() * bound(intensity, 0.0, 100.0);
    let inverse = |length_m: f32| if length_m > 0.0 { 1.0 / length_m.max(0.01) } else { 0.0 };
    let [width, height] = size.map(|side| side as f32);
    let (to_shadow, texel_m) =
        view.shadow.as_ref().map_or((Mat4::ZERO, 0.0), |(frustum, texel_m)| (frustum.to_clip, *texel_m));
    let rows = [
        (camera.at, scene.seconds()),
        (camera.rotation * Vec3::X * view.spread.x, camera.near_m),
        (camera.rotation * Vec3::Y * view.spread.y, bound(environment.exposure, 0.0, 100.0)),
        (camera.forward(), bound(environment.bloom, 0.0, 2.0)),
        (view.sun, bound(sky.sun_rad, 0.0, 1.0)),
        (lit(sun.color, sun.intensity), texel_m),
        (lit(environment.ambient, environment.ambient_intensity), inverse(step.shadow_side as f32)),
        (lit(environment.bounce, environment.ambient_intensity), f32::from_bits(lights.len() as u32)),
        (lit(sky.zenith, 1.0), bound(sky.stars, 0.0, 4.0)),
        (lit(sky.horizon, 1.0), inverse(fog.half_m)),
        (lit(sky.ground, 1.0), inverse(fog.height_m) / 2.0),
        (lit(fog.color, 1.0), f32::from(fog.half_m > 0.0)),
        (Vec3::new(1.0 / width, 1.0 / height, width), height),
    ];
    let rows = rows.map(|(vector, number)| vector.extend(number).into());
    let lights = std::array::from_fn(|index| lights.get(index).map_or([[0.0; 4]; 2], |light| light.1.map(Into::into)));
    Frame { rows, to_shadow: to_shadow.to_cols_array(), lights }
}

/// The lights in view, from the one that matters most.
fn brightest(scene: &Scene, view: &View) -> Vec<(f32, [Vec4; 2])> {
    let mut lights = Vec::from_iter(scene.lights.iter().filter_map(|(light, _, left)| {
        let (center, radius) = (light.at, bound(light.range_m, 0.01, 1000.0));
        let color = linear(light.color) * bound(light.intensity, 0.0, 1000.0) * left;
        let weight =
            color.truncate().max_element() * color.w / (1.0 + center.distance_squared(view.camera.at) / radius.powi(2));
        let is_seen = weight > 0.0 && view.frustum(Layer::World).sees(Sphere { center, radius });
        is_seen.then(|| (weight, [center.extend(radius.powi(-2)), color * linear(light.color).w]))
    }));
    lights.sort_by(|a, b| b.0.total_cmp(&a.0));
    lights
}

/// One draw call's numbers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Slot {
    to_clip: [f32; 16],
    color: [f32; 4],
    emissive_and_glow: [f32; 4],
    metal: f32,
    roughness: f32,
    cutoff: f32,
    first_joint: u32,
    line: [f32; 4],
    pattern: [f32; 4],
    params: [f32; 16],
    /// Slots must start 256 bytes apart.
    padding: [f32; 12],
}

impl Slot {
    pub fn new(to_clip: Mat4, first_joint: u32) -> Self {
        Self { to_clip: to_clip.to_cols_array(), first_joint, ..Self::zeroed() }
    }

    pub fn with_params(self, params: &[f32]) -> Self {
        Self {
            params: std::array::from_fn(|index| params.get(index).map_or(0.0, |&param| bound(param, -1e9, 1e9))),
            ..self
        }
    }

    /// A model's own finish takes the place of the material's metal and roughness.
    pub fn with_material(self, material: &Material, finish: Option<&Finish>) -> Self {
        let (color, emissive, metal, roughness) = match finish {
            Some(finish) => (finish.color, finish.emissive, finish.metal, finish.roughness),
            None => (Vec4::ONE, Vec3::ZERO, material.metal, material.roughness),
        };
        let (size_m, line, glow, panels) = match material.pattern {
            Pattern::Plain => (1.0, Color::CLEAR, 0.0, 0.0),
            Pattern::Panels { size_m } => (size_m, Color::BLACK.fade(0.7), 0.0, 1.0),
            Pattern::Grid { size_m, color, glow } => (size_m, color, glow, 0.0),
        };
        let line = linear(line);
        let slot = Self {
            color: (linear(material.color) * color).into(),
            emissive_and_glow: emissive.extend(bound(material.glow, 0.0, MAX_GLOW)).into(),
            metal: bound(metal, 0.0, 1.0),
            roughness: bound(roughness, 0.0, 1.0),
            cutoff: finish.and_then(|finish| finish.cutoff).unwrap_or(0.0),
            line: line.with_w(bound(glow, 0.0, MAX_GLOW)).into(),
            pattern: [1.0 / bound(size_m, 0.001, 1e4), panels, line.w, 0.0],
            ..self
        };
        slot.with_params(material.shader.as_ref().map_or(&[], |shader| &shader.params))
    }
}
