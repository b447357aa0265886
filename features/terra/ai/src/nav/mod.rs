//! Where a body can go, what it can see, and where it can hide.

mod bake;
mod buckets;
mod cover;
mod links;
mod mesh;
mod path;
mod regions;
mod scouting;
mod terrain;
#[cfg(test)]
mod tests;

pub use buckets::Buckets;
pub use links::{Feat, Footwork, Link};
pub use mesh::Spot;
pub use path::Finder;

use cover::Cover;
use keel_contracts::{
    Cache, Given,
    glam::{Vec2, Vec3, Vec3Swizzles},
    prelude::*,
};
use links::Links;
use mesh::{Mesh, Outline, Walk};
use serde_bytes::ByteBuf;
use std::{ops::RangeInclusive, sync::Arc};
use terra_contracts::Solid;
use terrain::Terrain;

/// The side of the floor that `combat` has while no level is set.
const BARE_M: f32 = 1000.0;
const COVER_CELL_M: f32 = 6.0;
/// How far from the mesh a place may be: most often, and at most.
const REACHES_M: [f32; 3] = [1.0, 5.0, 16.0];
/// How far a floor may be from its polygon's corners, or from the last step.
const LEEWAY_M: f32 = 0.55;

/// The input of the job that bakes a level.
#[derive(Serialize, Deserialize)]
pub struct Bake {
    pub fingerprint: u64,
    pub solids: Vec<Solid>,
}

/// Never that of the bare floor, which is 0.
pub fn fingerprint(solids: &[Solid]) -> u64 {
    keel_contracts::digest(pack(&solids)).max(1)
}

fn pack(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain data can be written to a Vec")
}

type Unpacked = (Vec<Solid>, Outline, Vec<Cover>, Vec<Link>);

/// A baked level. It is packed so that a snapshot only copies it; change `STATE_VERSION` with its layout.
#[derive(Clone, Serialize, Deserialize)]
pub struct Baked {
    pub fingerprint: u64,
    packed: Arc<ByteBuf>,
}

impl Baked {
    pub fn of(Bake { fingerprint, solids }: Bake) -> Self {
        let terrain = Terrain::new(&solids);
        let outline = bake::outline(&terrain);
        let ground = Ground::unmarked(terrain, &outline);
        let (covers, links) = (cover::find(&ground.mesh, &ground.terrain), scouting::find(&ground));
        Self::new(fingerprint, &(solids, outline, covers, links))
    }

    pub fn bare() -> Self {
        let floor = Solid::block(Vec3::NEG_Y, Vec3::new(BARE_M, 2.0, BARE_M));
        Self::new(0, &(vec![floor], Outline::square(BARE_M - 2.0), Vec::new(), Vec::new()))
    }

    fn new(fingerprint: u64, parts: &Unpacked) -> Self {
        Self { fingerprint, packed: Arc::new(pack(parts).into()) }
    }
}

impl PartialEq for Baked {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

/// A baked level, unpacked and indexed.
pub struct Ground {
    pub terrain: Terrain,
    pub mesh: Mesh,
    pub covers: Vec<Cover>,
    cover_grid: Buckets,
    pub links: Links,
}

impl Cache for Ground {
    type Key = Baked;

    fn build(baked: &Baked, _: &Given) -> Self {
        Self::of(baked)
    }
}

impl Ground {
    fn of(baked: &Baked) -> Self {
        let (solids, outline, covers, links): Unpacked =
            postcard::from_bytes(&baked.packed).expect("`Baked::new` wrote it");
        let places: Vec<_> = (0..).zip(covers.iter().map(|cover| (cover.spot.at.xz(), cover.spot.at.xz()))).collect();
        let (cover_grid, ground) =
            (Buckets::new(COVER_CELL_M, &places), Self::unmarked(Terrain::new(&solids), &outline));
        Self { covers, cover_grid, links: Links::new(links, &ground), ..ground }
    }

    /// With no cover and no links yet.
    fn unmarked(terrain: Terrain, outline: &Outline) -> Self {
        let (covers, cover_grid, links) = Default::default();
        Self { terrain, mesh: Mesh::new(outline), covers, cover_grid, links }
    }

    fn island(&self, spot: Spot) -> u16 {
        self.mesh.polygon(spot.polygon).island
    }

    /// Whether it can go from one to the other and back.
    pub fn joins(&self, one: Spot, other: Spot, footwork: Footwork) -> bool {
        let (one, other) = (self.island(one), self.island(other));
        one == other
            || footwork > Footwork::Walk && self.links.region(one, footwork) == self.links.region(other, footwork)
    }

    /// The place on the mesh just here, on the highest floor between two heights.
    fn spot_at(&self, flat: Vec2, heights: RangeInclusive<f32>) -> Option<Spot> {
        let at = flat.extend(self.terrain.floor(flat, *heights.start(), *heights.end())?).xzy();
        let is_here = |spot: Spot| spot.at.xz() == flat && (spot.at.y - at.y).abs() < LEEWAY_M;
        let (spot, _) = self.mesh.nearest(at, 0.0, |spot| is_here(spot) && !self.mesh.is_in_pocket(spot))?;
        Some(Spot { at, ..spot })
    }

    /// Where a body that stands at `feet` is on the mesh, or can step back to with no wall between.
    pub fn footing(&self, feet: Vec3) -> Option<Spot> {
        let knee = feet + Vec3::Y * LEEWAY_M;
        let is_open = |spot: Spot| self.terrain.is_clear(knee, spot.at.with_y(knee.y.max(spot.at.y + LEEWAY_M)));
        self.nearest(feet, |spot| !self.mesh.is_in_pocket(spot) && is_open(spot))
            .or_else(|| self.nearest(feet, is_open))
    }

    /// The nearest place to `point` that can be got to from `spot`.
    pub fn toward(&self, spot: Spot, point: Vec3, footwork: Footwork) -> Option<Spot> {
        self.nearest(point, |other| self.joins(spot, other, footwork))
    }

    fn nearest(&self, point: Vec3, accepts: impl Fn(Spot) -> bool) -> Option<Spot> {
        let mut best = None;
        for reach_m in REACHES_M {
            best = self.mesh.nearest(point, reach_m, &accepts);
            if best.is_some_and(|(_, cost)| cost <= reach_m) {
                break;
            }
        }
        best.map(|(spot, _)| self.settle(spot.at.xz(), spot.polygon))
    }

    /// A place in a polygon, on its floor.
    pub fn settle(&self, flat: Vec2, polygon: u16) -> Spot {
        let shape = self.mesh.polygon(polygon);
        let height = self.terrain.floor(flat, shape.lowest - LEEWAY_M, shape.highest + LEEWAY_M);
        Spot { at: flat.extend(height.unwrap_or(shape.lowest)).xzy(), polygon }
    }

    /// As far along a straight line as the walls allow.
    pub fn stroll(&self, from: Spot, by: Vec2) -> Spot {
        let Walk { end, polygon, .. } = self.mesh.walk(from, from.at.xz() + by);
        self.settle(end, polygon)
    }

    /// One tick's step, which slides along walls.
    pub fn step(&self, from: Spot, by: Vec2) -> Spot {
        let Walk { end, polygon, .. } = self.mesh.slide(from, from.at.xz() + by);
        let height = self.terrain.floor(end, from.at.y - LEEWAY_M, from.at.y + LEEWAY_M);
        height.map_or_else(|| self.settle(end, polygon), |height| Spot { at: end.extend(height).xzy(), polygon })
    }

    pub fn is_straight(&self, from: Spot, to: Vec2) -> bool {
        self.mesh.walk(from, to).wall.is_none()
    }
}
