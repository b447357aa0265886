//! The primitives that meshes are put together from.

use super::{Color, setters};
use crate::Data;
use glam::{EulerRot, Quat, Vec3};
use serde::{Deserialize, Serialize};

/// A solid, centred on its origin. Round ones stand along Y.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
pub enum Shape {
    /// Its whole size along each axis.
    Box { size: Vec3 },
    /// A box with each edge cut back by `bevel`.
    Bevelled { size: Vec3, bevel: f32 },
    /// Half a box: a ramp that is full height at -Z and falls to nothing at +Z.
    Wedge { size: Vec3 },
    /// With flat ends.
    Cylinder { radius: f32, height: f32 },
    /// With its point at +Y.
    Cone { radius: f32, height: f32 },
    /// A ball.
    Sphere { radius: f32 },
    /// Its height includes its round ends.
    Capsule { radius: f32, height: f32 },
    /// A ring that lies flat, made of a tube whose own radius is `tube`.
    Torus { radius: f32, tube: f32 },
    /// Points of (radius, y), spun about Y. Start and end at radius 0 to close it.
    Lathe { profile: Vec<[f32; 2]> },
    /// An outline of (x, y) that does not cross itself, made `depth` thick along Z.
    Extrusion { outline: Vec<[f32; 2]>, depth: f32 },
    /// A sheet that lies flat and faces up: its size along X and Z.
    Plane { size: [f32; 2] },
}

/// A shape in its place: scaled, then turned, then moved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
pub struct Part {
    /// What it is.
    pub shape: Shape,
    /// Where its centre is.
    pub at: Vec3,
    /// Degrees about X, Y and Z. It rolls about Z, then pitches about X, then yaws about Y.
    pub turn_deg: Vec3,
    /// A multiple of its size along each axis. A negative one mirrors it.
    pub scale: Vec3,
    /// The size of its top (+Y) along X and Z, as a multiple of its bottom's.
    pub taper: [f32; 2],
    /// Its colour, which the material's and the instance's multiply.
    pub color: Color,
    /// How much light of its own colour it gives off. Above 1 it blooms.
    pub glow: f32,
    /// How many sides a round shape has, from 3 to 64. With 8 or fewer, they are flat.
    pub sides: u8,
    /// Whether it has a twin, mirrored across X = 0.
    pub mirrored: bool,
}

impl Default for Part {
    fn default() -> Self {
        Self::cuboid(Vec3::ONE)
    }
}

impl Part {
    /// A white shape at the origin.
    pub fn new(shape: Shape) -> Self {
        let (at, turn_deg, scale) = (Vec3::ZERO, Vec3::ZERO, Vec3::ONE);
        Self { shape, at, turn_deg, scale, taper: [1.0; 2], color: Color::WHITE, glow: 0.0, sides: 12, mirrored: false }
    }

    /// A [`Shape::Box`].
    pub fn cuboid(size: Vec3) -> Self {
        Self::new(Shape::Box { size })
    }

    /// A [`Shape::Bevelled`].
    pub fn bevelled(size: Vec3, bevel: f32) -> Self {
        Self::new(Shape::Bevelled { size, bevel })
    }

    /// A [`Shape::Wedge`].
    pub fn wedge(size: Vec3) -> Self {
        Self::new(Shape::Wedge { size })
    }

    /// A [`Shape::Cylinder`].
    pub fn cylinder(radius: f32, height: f32) -> Self {
        Self::new(Shape::Cylinder { radius, height })
    }

    /// A [`Shape::Cone`].
    pub fn cone(radius: f32, height: f32) -> Self {
        Self::new(Shape::Cone { radius, height })
    }

    /// A [`Shape::Sphere`].
    pub fn sphere(radius: f32) -> Self {
        Self::new(Shape::Sphere { radius })
    }

    /// A [`Shape::Capsule`].
    pub fn capsule(radius: f32, height: f32) -> Self {
        Self::new(Shape::Capsule { radius, height })
    }

    /// A [`Shape::Torus`].
    pub fn torus(radius: f32, tube: f32) -> Self {
        Self::new(Shape::Torus { radius, tube })
    }

    /// A [`Shape::Lathe`].
    pub fn lathe(profile: impl Into<Vec<[f32; 2]>>) -> Self {
        Self::new(Shape::Lathe { profile: profile.into() })
    }

    /// A [`Shape::Extrusion`].
    pub fn extrusion(outline: impl Into<Vec<[f32; 2]>>, depth: f32) -> Self {
        Self::new(Shape::Extrusion { outline: outline.into(), depth })
    }

    /// A [`Shape::Plane`].
    pub fn plane(size: [f32; 2]) -> Self {
        Self::new(Shape::Plane { size })
    }

    setters! {
        /// Somewhere else.
        at: Vec3;
        /// Turned by degrees about X, Y and Z.
        turn_deg: Vec3;
        /// Stretched.
        scale: Vec3;
        /// With a top of another size.
        taper: [f32; 2];
        /// In another colour.
        color: Color;
        /// Giving off light.
        glow: f32;
        /// With more sides or fewer.
        sides: u8;
    }

    /// With a twin across X = 0.
    #[must_use]
    pub fn mirrored(self) -> Self {
        Self { mirrored: true, ..self }
    }

    /// How it is turned.
    pub fn rotation(&self) -> Quat {
        let [x, y, z] = self.turn_deg.to_array().map(f32::to_radians);
        Quat::from_euler(EulerRot::YXZ, y, x, z)
    }

    /// Turned about the mesh's origin and then moved, as when it is fitted to a socket.
    #[must_use]
    pub fn placed(self, at: Vec3, rotation: Quat) -> Self {
        let (y, x, z) = (rotation * self.rotation()).to_euler(EulerRot::YXZ);
        Self { at: at + rotation * self.at, turn_deg: [x, y, z].map(f32::to_degrees).into(), ..self }
    }
}
