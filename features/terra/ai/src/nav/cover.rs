//! Places to hide: found along the mesh's rim, and tested against a threat.

use super::{
    Ground,
    mesh::{Mesh, Spot},
    terrain::Terrain,
};
use keel_contracts::{
    glam::{Vec2, Vec3, Vec3Swizzles},
    prelude::*,
};
use terra_contracts::Pose;

const SPACING_M: f32 = 2.5;
/// How far past the rim a wall may be.
const GAP_M: f32 = 1.4;
/// A wall must hide a crouching chest.
const CHEST_M: f32 = 0.85;
/// How far along a high wall one steps, to look round it.
const PEEK_M: f32 = 2.2;
/// The cosine of how far a threat may be from straight behind the wall.
const FACING: f32 = 0.45;
/// How many of the best places have their lines of sight tested.
const MOST_TRIED: usize = 4;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Cover {
    pub spot: Spot,
    /// Toward its wall.
    pub wall: Vec2,
    /// Whether one who stands can shoot over it.
    pub is_low: bool,
}

pub fn find(mesh: &Mesh, terrain: &Terrain) -> Vec<Cover> {
    let mut found = Vec::new();
    for (polygon, shape) in (0..).zip(&mesh.polygons) {
        for edge in mesh.edges(polygon).iter().filter(|edge| edge.across.is_none()) {
            let count = (edge.from.distance(edge.to) / SPACING_M + 0.7) as u32;
            for step in 0..count {
                let flat = edge.from.lerp(edge.to, (step as f32 + 0.5) / count as f32).move_towards(shape.middle, 0.05);
                let Some(height) = terrain.floor(flat, shape.lowest - 0.5, shape.highest + 0.5) else { continue };
                let (at, gap) = (flat.extend(height).xzy(), edge.outward.extend(0.0).xzy() * GAP_M);
                let is_open = |up_m: f32| terrain.is_clear(at + Vec3::Y * up_m, at + Vec3::Y * up_m + gap);
                if !is_open(CHEST_M) {
                    found.push(Cover { spot: Spot { at, polygon }, wall: edge.outward, is_low: is_open(Pose::EYE_M) });
                }
            }
        }
    }
    found
}

impl Ground {
    /// Whether a body that crouches here is hidden from an eye.
    pub fn hides(&self, feet: Vec3, eye: Vec3) -> bool {
        !self.terrain.is_clear(feet + Vec3::Y * CHEST_M, eye)
    }

    /// A place to hide from `eye` that can be walked to from `spot`, and a place beside it to shoot from, if there is
    /// one. `cost` ranks those within `reach_m` of `around`, and may refuse one.
    pub fn cover(
        &self,
        spot: Spot,
        (around, reach_m): (Vec3, f32),
        eye: Vec3,
        cost: impl Fn(Vec3) -> Option<f32>,
    ) -> Option<(Spot, Option<Spot>)> {
        let near = self.cover_grid.near(around.xz(), reach_m).map(|index| &self.covers[index]);
        let mut ranked: Vec<_> = near
            .filter(|cover| cover.spot.at.distance_squared(around) <= reach_m * reach_m)
            .filter(|cover| self.island(spot) == self.island(cover.spot))
            .filter(|cover| cover.wall.dot((eye - cover.spot.at).xz().normalize_or_zero()) > FACING)
            .filter_map(|cover| Some((cost(cover.spot.at)?, cover)))
            .collect();
        ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut blind = None;
        for (_, cover) in ranked.into_iter().take(MOST_TRIED).filter(|(_, cover)| self.hides(cover.spot.at, eye)) {
            let steps = [0.0, PEEK_M, -PEEK_M].into_iter().skip(usize::from(!cover.is_low));
            let mut beside = steps.map(|step_m| self.stroll(cover.spot, cover.wall.perp() * step_m));
            match beside.find(|peek| self.terrain.is_clear(peek.at + Vec3::Y * Pose::EYE_M, eye)) {
                Some(peek) => return Some((cover.spot, Some(peek))),
                None => blind = blind.or(Some((cover.spot, None))),
            }
        }
        blind
    }
}
