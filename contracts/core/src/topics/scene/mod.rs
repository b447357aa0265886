//! The 3D scene, drawn under the canvases and the UI.
//!
//! Lengths are in metres and angles in radians. Y is up, and an unturned thing faces -Z. What a view
//! does not show in a frame is not in that frame, and nothing is drawn without a [`Camera`]. A
//! [`Burst`], and a [`Light`], [`Trail`] or [`Decal`] that is `lasting`, is shown once and fades by itself.
//!
//! ```
//! use keel_contracts::{glam::{Vec3, vec3}, topics::scene::*};
//!
//! let lamp = Mesh::parts([
//!     Part::cylinder(0.05, 2.0).at(Vec3::Y).color(Color::hex(0x303840)),
//!     Part::sphere(0.2).at(Vec3::Y * 2.0).glow(4.0),
//! ]);
//! let written = r##"Parts([
//!     (shape: Cylinder(radius: 0.05, height: 2), at: (0, 1, 0), color: "#303840"),
//!     (shape: Sphere(radius: 0.2), at: (0, 2, 0), glow: 4),
//! ])"##;
//! assert_eq!(ron::from_str(written), Ok(lamp.clone()));
//!
//! let row = Batch::new(&lamp, (0..10).map(|step| Instance::at(vec3(2.0, 0.0, -4.0 * step as f32))));
//! let camera = Camera::new(Vec3::Y, 0.0, 0.0);
//! assert_eq!(camera.project(vec3(0.0, 1.0, -5.0), [1280.0, 720.0]), Some([640.0, 360.0]));
//! // In `setup`: wiring.shows_scene();
//! // In a view, each frame: stage.show(camera); stage.show(Environment::default()); stage.show(row);
//! ```

mod batch;
mod camera;
mod effects;
mod environment;
mod mesh;
mod part;

pub use super::color::Color;
pub use batch::{Batch, Blend, Instance, Instances, Layer, Material, Pattern, Pose, Shader};
pub use camera::{Camera, Grab};
pub use effects::{Burst, Decal, Effect, Emitter, Mark, Trail};
pub use environment::{Environment, Fog, Light, Sky, Sun};
pub use mesh::{Mesh, Source, Triangles};
pub use part::{Part, Shape};

use crate::{Feature, Wiring};

impl<F: Feature> Wiring<F> {
    /// Declares every output of the [scene](crate::topics::scene).
    pub fn shows_scene(&mut self) -> &mut Self {
        self.sends::<Camera>().sends::<Grab>().sends::<Environment>().sends::<Light>().sends::<Batch>();
        self.sends::<Burst>().sends::<Emitter>().sends::<Trail>().sends::<Decal>().sends::<Effect>()
    }
}

/// Writes builders that each replace the field of their own name.
macro_rules! setters {
    ($($(#[$doc:meta])* $field:ident: $ty:ty;)*) => {$(
        $(#[$doc])*
        #[must_use]
        #[allow(clippy::useless_conversion, clippy::needless_update)]
        #[inline]
        pub fn $field(self, $field: $ty) -> Self {
            Self { $field: $field.into(), ..self }
        }
    )*};
}
use setters;
