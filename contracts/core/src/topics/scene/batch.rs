//! Copies of a mesh, and what they are made of.

use super::{Color, Mesh, setters};
use crate::{
    Data,
    schema::{Type, Types},
};
use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::{
    fmt,
    ops::{Deref, DerefMut},
};

/// Which picture a thing is part of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Layer {
    /// The world.
    #[default]
    World,
    /// Over the world, so it never sinks into a wall. Places are in the camera's own space: X right,
    /// Y up and -Z ahead.
    FirstPerson,
}

/// How a thing covers what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Data)]
pub enum Blend {
    /// Wholly.
    #[default]
    Opaque,
    /// By its opacity.
    Transparent,
    /// Not at all: it is unlit and two-sided, and adds its colour as light.
    Additive,
}

/// Lines on a surface. They follow the mesh's own axes, and keep their size however it is scaled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
pub enum Pattern {
    /// None.
    #[default]
    Plain,
    /// Plates of slightly different shades, with dark seams.
    Panels { size_m: f32 },
    /// Thin lines of a colour, which may glow.
    Grid { size_m: f32, color: Color, glow: f32 },
}

/// A WGSL file under `content/`, with up to 16 numbers that it reads as `param(0)` and so on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
pub struct Shader {
    /// Its path under `content/`.
    pub file: String,
    /// Its numbers, in order.
    pub params: Vec<f32>,
}

impl Shader {
    /// A file and its numbers.
    pub fn new(file: impl Into<String>, params: impl Into<Vec<f32>>) -> Self {
        Self { file: file.into(), params: params.into() }
    }
}

/// A physically based surface. A glTF model keeps its own metal, roughness and texture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
pub struct Material {
    /// It multiplies the mesh's colours.
    pub color: Color,
    /// From 0 for paint to 1 for bare metal.
    pub metal: f32,
    /// From 0 for a mirror to 1 for chalk.
    pub roughness: f32,
    /// How much light of its own colour it gives off. Above 1 it blooms.
    pub glow: f32,
    /// A PNG or JPEG under `content/`, which multiplies its colour.
    pub texture: Option<String>,
    /// A [child world](crate::topics::ChildWorld)'s name. Its canvases take the place of the texture.
    pub world: Option<String>,
    /// Lines on it.
    pub pattern: Pattern,
    /// How it covers what is behind it.
    pub blend: Blend,
    /// WGSL that defines `fn material(surface: Surface) -> Surface`, which runs before lighting.
    ///
    /// A `Surface` has `color: vec4f`, `emissive: vec3f`, `metal`, `roughness` and `normal` to change, and
    /// `position` (in the world), `local`, `to_eye`, `uv` and the instance's `data` to read. The file may
    /// call `param(index)`, `seconds()` and `noise(vec2f)`.
    pub shader: Option<Shader>,
}

impl Default for Material {
    fn default() -> Self {
        Self::new(Color::WHITE, 0.0, 0.6)
    }
}

impl Material {
    /// An opaque surface.
    pub fn new(color: Color, metal: f32, roughness: f32) -> Self {
        let (texture, world, pattern, blend, shader) = Default::default();
        Self { color, metal, roughness, glow: 0.0, texture, world, pattern, blend, shader }
    }

    /// Pure light, such as a flash or a hologram.
    pub fn additive(color: Color, glow: f32) -> Self {
        Self { color, glow, blend: Blend::Additive, ..Self::default() }
    }

    setters! {
        /// Giving off light.
        glow: f32;
        /// With lines on it.
        pattern: Pattern;
        /// Covering in another way.
        blend: Blend;
        /// Changed by WGSL.
        shader: Shader;
    }

    /// With a picture on it.
    #[must_use]
    pub fn texture(self, file: impl Into<String>) -> Self {
        Self { texture: Some(file.into()), ..self }
    }

    /// With a child world's picture on it.
    #[must_use]
    pub fn world(self, name: impl Into<String>) -> Self {
        Self { world: Some(name.into()), ..self }
    }
}

/// One copy of a mesh: scaled, then turned, then moved.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// Where its origin is.
    pub at: [f32; 3],
    /// A unit quaternion.
    pub rotation: [f32; 4],
    /// A multiple of its size along each axis.
    pub scale: [f32; 3],
    /// A [`Color`] that multiplies its own. Less than full opacity makes it see-through, and with none
    /// it is only in the mask.
    pub tint: [u8; 4],
    /// Added to the material's glow.
    pub glow: f32,
    /// A number for the material's WGSL.
    pub data: f32,
    /// What post [effects](super::Effect) read where it is seen. Where several overlap, each channel
    /// keeps the highest.
    pub mask: [u8; 4],
    /// 1 if it is in the mask even where it is hidden.
    pub through_walls: u32,
}

impl Default for Instance {
    fn default() -> Self {
        Self::at(Vec3::ZERO)
    }
}

impl Instance {
    /// Moved and turned.
    #[inline]
    pub fn new(at: Vec3, rotation: Quat) -> Self {
        Self { at: at.into(), rotation: rotation.into(), scale: [1.0; 3], tint: [255; 4], ..Self::zeroed() }
    }

    /// Moved.
    #[inline]
    pub fn at(at: Vec3) -> Self {
        Self::new(at, Quat::IDENTITY)
    }

    setters! {
        /// Turned.
        rotation: Quat;
        /// Stretched.
        scale: Vec3;
        /// Giving off light.
        glow: f32;
        /// With a number for WGSL.
        data: f32;
    }

    /// Larger or smaller all round.
    #[must_use]
    #[inline]
    pub fn size(self, factor: f32) -> Self {
        self.scale(Vec3::from(self.scale) * factor)
    }

    /// With its colours multiplied.
    #[must_use]
    #[inline]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint: tint.0, ..self }
    }

    /// Marked for post effects, with four numbers from 0 to 1.
    #[must_use]
    pub fn mask(self, mask: [f32; 4], through_walls: bool) -> Self {
        Self { mask: mask.map(|level| (level * 255.0 + 0.5) as u8), through_walls: through_walls.into(), ..self }
    }
}

/// Instances, which travel as their own bytes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Instances(pub Vec<Instance>);

impl Deref for Instances {
    type Target = Vec<Instance>;

    fn deref(&self) -> &Vec<Instance> {
        &self.0
    }
}

impl DerefMut for Instances {
    fn deref_mut(&mut self) -> &mut Vec<Instance> {
        &mut self.0
    }
}

impl Data for Instances {
    fn describe(types: &mut Types) -> Type {
        Vec::<u8>::describe(types)
    }
}

impl Serialize for Instances {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(&self.0))
    }
}

impl<'de> Deserialize<'de> for Instances {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(Packed)
    }
}

struct Packed;

impl de::Visitor<'_> for Packed {
    type Value = Instances;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the bytes of instances")
    }

    /// Any bytes fit the schema, so a part of an instance at the end is dropped rather than refused.
    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Instances, E> {
        Ok(Instances(bytemuck::pod_collect_to_vec(&bytes[..bytes.len() - bytes.len() % size_of::<Instance>()])))
    }
}

/// A moment in one of a glTF model's animations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Pose {
    /// The animation's name, or its number counting from 0.
    pub clip: String,
    /// How far into it.
    pub seconds: f32,
    /// Whether it starts again at its end, rather than holding still.
    pub looped: bool,
}

/// Copies of one mesh in one material. However many there are, they cost one draw call a pass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(output = "keel.scene.batch", mods = open)]
pub struct Batch {
    /// Their shape.
    pub mesh: Mesh,
    /// Their surface.
    pub material: Material,
    /// Which picture they are in.
    pub layer: Layer,
    /// Whether they cast shadows, as only opaque things in the world can.
    pub shadows: bool,
    /// For a glTF model, the pose that they all share.
    pub pose: Option<Pose>,
    /// Where each is.
    pub instances: Instances,
}

impl Batch {
    /// In the world, in the default material.
    pub fn new(mesh: &Mesh, instances: impl IntoIterator<Item = Instance>) -> Self {
        let (material, layer, pose) = Default::default();
        let instances = Instances(instances.into_iter().collect());
        Self { mesh: mesh.clone(), material, layer, shadows: true, pose, instances }
    }

    /// A single copy.
    pub fn one(mesh: &Mesh, instance: Instance) -> Self {
        Self::new(mesh, [instance])
    }

    setters! {
        /// In another material.
        material: Material;
        /// In another layer.
        layer: Layer;
        /// With shadows or without.
        shadows: bool;
    }

    /// In the first-person layer.
    #[must_use]
    pub fn first_person(self) -> Self {
        self.layer(Layer::FirstPerson)
    }

    /// At a moment of an animation that repeats.
    #[must_use]
    pub fn playing(self, clip: impl Into<String>, seconds: f32) -> Self {
        Self { pose: Some(Pose { clip: clip.into(), seconds, looped: true }), ..self }
    }
}
