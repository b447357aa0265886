//! The level's solids, in a tree that rays and bodies can ask.

use crate::content::Rules;
use keel_contracts::{Cache, Given, glam::Vec3, prelude::*};
use parry3d::{
    bounding_volume::Aabb,
    math::{Pose, Rotation, Vector},
    partitioning::{Bvh, BvhBuildStrategy},
    query::Ray,
    shape::{ConvexPolyhedron, Cuboid, Shape},
};
use std::sync::Arc;
use terra_contracts::{Form, Impact, Level, Solid};

/// parry has a `glam` of its own.
pub fn to_parry(vector: Vec3) -> Vector {
    Vector::from_array(vector.to_array())
}

pub fn from_parry(vector: Vector) -> Vec3 {
    Vec3::from_array(vector.to_array())
}

/// The level that a feature has set, if any. Its fingerprint makes it a cheap key.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Site {
    fingerprint: u64,
    level: Option<Arc<Level>>,
}

impl Site {
    pub fn of(level: Option<&Level>) -> Self {
        let words = |solid: &Solid| {
            let Solid { form, center, size, yaw, vaultable, wall_runnable } = *solid;
            let numbers = [center.x, center.y, center.z, size.x, size.y, size.z, yaw].map(f32::to_bits);
            numbers.into_iter().chain([form as u32, vaultable.into(), wall_runnable.into()])
        };
        let mix = |hash: u64, word: u32| (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let fingerprint = level.map_or(0, |level| level.solids.iter().flat_map(words).fold(1, mix));
        Self { fingerprint, level: level.cloned().map(Arc::new) }
    }

    pub fn level<'a>(&'a self, rules: &'a Rules) -> &'a Level {
        self.level.as_deref().unwrap_or(&rules.ground)
    }
}

impl PartialEq for Site {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

pub struct Piece {
    pub solid: Solid,
    shape: Box<dyn Shape>,
    pose: Pose,
}

impl Piece {
    /// A solid with no volume, or with a number that is not finite, makes none.
    fn of(solid: &Solid) -> Option<Self> {
        if !(solid.center + solid.size + solid.yaw).is_finite() || solid.size.min_element() < 0.001 {
            return None;
        }
        let shape: Box<dyn Shape> = match solid.form {
            Form::Box => Box::new(Cuboid::new(to_parry(solid.size / 2.0))),
            Form::Ramp => {
                let unplaced = Solid { center: Vec3::ZERO, yaw: 0.0, ..*solid };
                Box::new(ConvexPolyhedron::from_convex_hull(&unplaced.corners().map(to_parry).collect::<Vec<_>>())?)
            }
        };
        let (sin, cos) = libm::sincosf(solid.yaw / 2.0);
        let pose = Pose::from_parts(to_parry(solid.center), Rotation::from_xyzw(0.0, sin, 0.0, cos));
        Some(Self { solid: *solid, shape, pose })
    }

    /// The nearest point of its surface, and whether `point` is inside it.
    pub fn nearest(&self, point: Vec3) -> (Vec3, bool) {
        let projection = self.shape.project_point(&self.pose, to_parry(point), false);
        (from_parry(projection.point), projection.is_inside)
    }

    /// `direction` is of unit length. A ray that starts inside stops at once.
    pub fn cast(&self, origin: Vec3, direction: Vec3, range_m: f32) -> Option<Impact> {
        let ray = Ray::new(to_parry(origin), to_parry(direction));
        let hit = self.shape.cast_ray_and_get_normal(&self.pose, &ray, range_m, true)?;
        let (normal, distance_m) = (from_parry(hit.normal).normalize_or(-direction), hit.time_of_impact);
        Some(Impact { point: origin + direction * distance_m, normal, distance_m })
    }
}

pub struct Arena {
    pieces: Vec<Piece>,
    tree: Bvh,
}

impl Cache for Arena {
    type Key = Site;

    fn build(site: &Site, given: &Given) -> Self {
        Self::of(&site.level(given.get()).solids)
    }
}

impl Arena {
    pub fn of(solids: &[Solid]) -> Self {
        let pieces: Vec<_> = solids.iter().filter_map(Piece::of).collect();
        let bounds = pieces.iter().map(|piece| piece.shape.compute_aabb(&piece.pose));
        Self { tree: Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate()), pieces }
    }

    /// The first solid along a direction of unit length.
    pub fn cast(&self, origin: Vec3, direction: Vec3, range_m: f32) -> Option<(Impact, &Solid)> {
        let cast = |index: u32| self.pieces[index as usize].cast(origin, direction, range_m);
        let ray = Ray::new(to_parry(origin), to_parry(direction));
        let (index, _) = self.tree.cast_ray(&ray, range_m, |index, _| Some(cast(index)?.distance_m))?;
        Some((cast(index)?, &self.pieces[index as usize].solid))
    }

    /// Whether nothing lies between two points.
    pub fn is_open(&self, from: Vec3, to: Vec3) -> bool {
        let (direction, distance_m) = (to - from).normalize_and_length();
        distance_m < 0.001 || self.cast(from, direction, distance_m).is_none()
    }

    /// The solids that may come within `reach` of `center` along each axis.
    pub fn near(&self, center: Vec3, reach: Vec3) -> Vec<&Piece> {
        let bounds = Aabb::from_half_extents(to_parry(center), to_parry(reach));
        self.tree.intersect_aabb(&bounds).map(|index| &self.pieces[index as usize]).collect()
    }
}
