//! What the camera and the sun can see. Depth is reversed in both: nearer is greater.

use super::Step;
use crate::{bounds::bound, scene::Sphere};
use keel_contracts::{
    glam::{Mat4, Vec2, Vec3, Vec4, vec2, vec4},
    topics::scene::{Camera, Layer, Sun},
};

const FIRST_PERSON_NEAR_M: f32 = 0.01;
/// How far toward the sun a thing may be, beyond the shadow map's own reach, and still cast a shadow.
const CASTER_M: f32 = 200.0;

/// A projection, and the six planes that bound it.
pub struct Frustum {
    pub to_clip: Mat4,
    /// The planes' X, Y, Z and distance parts, four planes at a time, facing inward.
    planes: [[Vec4; 4]; 2],
}

impl Frustum {
    fn new(to_clip: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| to_clip.row(row));
        let across = |planes: [Vec4; 4]| {
            // A far plane at infinity has no normal, and excludes nothing.
            let [a, b, c, d] = planes.map(|plane| plane / plane.truncate().length().max(1e-20));
            let parts = Mat4::from_cols(a, b, c, d).transpose();
            [parts.x_axis, parts.y_axis, parts.z_axis, parts.w_axis]
        };
        Self { to_clip, planes: [across([w + x, w - x, w + y, w - y]), across([z, w - z, z, w - z])] }
    }

    /// A sphere that is not finite is never seen.
    #[inline(always)]
    pub fn sees(&self, Sphere { center, radius }: Sphere) -> bool {
        let [sides, ends] = &self.planes;
        let inside =
            |[x, y, z, w]: &[Vec4; 4]| (*x * center.x + *y * center.y + *z * center.z + *w).cmpge(Vec4::splat(-radius));
        (inside(sides) & inside(ends)).all()
    }
}

pub struct View {
    pub camera: Camera,
    /// Half the picture's width and height, a metre ahead.
    pub spread: Vec2,
    world: Frustum,
    first_person: Frustum,
    /// Toward the sun.
    pub sun: Vec3,
    /// With the width of one of its texels.
    pub shadow: Option<(Frustum, f32)>,
}

impl View {
    pub fn new(camera: &Camera, sun: &Sun, [width, height]: [u32; 2], step: Step) -> Self {
        let to_view = Mat4::from_quat(camera.rotation.inverse()) * Mat4::from_translation(-camera.at);
        let spread = |fov_rad: f32| vec2(width as f32 / height as f32, 1.0) * (fov_rad / 2.0).tan();
        let frustum = |spread: Vec2, near_m: f32| {
            Frustum::new(
                Mat4::from_cols(Vec4::X / spread.x, Vec4::Y / spread.y, Vec4::NEG_W, Vec4::Z * near_m) * to_view,
            )
        };
        let (toward_sun, shadow_m) = (sun.toward.normalize_or(Vec3::Y), bound(sun.shadow_m, 0.0, 2000.0));
        let has_shadows = step.shadow_side > 0 && shadow_m >= 1.0 && sun.intensity > 0.0;
        Self {
            camera: *camera,
            spread: spread(camera.fov_rad),
            world: frustum(spread(camera.fov_rad), camera.near_m),
            first_person: frustum(spread(camera.first_person_fov_rad), FIRST_PERSON_NEAR_M),
            sun: toward_sun,
            shadow: has_shadows.then(|| shadow(camera, toward_sun, shadow_m, step.shadow_side)),
        }
    }

    pub fn frustum(&self, layer: Layer) -> &Frustum {
        match layer {
            Layer::World => &self.world,
            Layer::FirstPerson => &self.first_person,
        }
    }

    /// A layer's share of the depth buffer. The gap takes up bias and rounding at the world's near plane.
    pub fn depths(layer: Layer) -> [f32; 2] {
        match layer {
            Layer::World => [0.0, 0.25],
            Layer::FirstPerson => [0.5, 1.0],
        }
    }

    /// A layer's point in the world.
    pub fn place(&self, layer: Layer, point: Vec3) -> Vec3 {
        match layer {
            Layer::World => point,
            Layer::FirstPerson => self.camera.at + self.camera.rotation * point,
        }
    }
}

/// A box of fixed size ahead of the camera. It moves by whole texels, so that shadows' edges do not crawl.
fn shadow(camera: &Camera, toward_sun: Vec3, shadow_m: f32, side: u32) -> (Frustum, f32) {
    let (radius, center) = (0.62 * shadow_m, camera.at + camera.forward() * 0.42 * shadow_m);
    let (texel_m, depth_m) = (2.0 * radius / side as f32, 2.0 * radius + CASTER_M);
    let right = Vec3::Y.cross(toward_sun).normalize_or(Vec3::X);
    let row = |axis: Vec3| axis.extend(-(axis.dot(center) / texel_m).round() * texel_m) / radius;
    let depth = toward_sun.extend(radius - toward_sun.dot(center)) / depth_m;
    let to_clip =
        Mat4::from_cols(row(right), row(toward_sun.cross(right)), depth, vec4(0.0, 0.0, 0.0, 1.0)).transpose();
    (Frustum::new(to_clip), texel_m)
}
