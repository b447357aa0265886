//! Ways that leave the mesh, and which places they join.

use super::{Ground, mesh::Spot};
use keel_contracts::{
    glam::{Vec2, Vec3, Vec3Swizzles},
    prelude::*,
};

/// How much further than a walk a stunt counts for.
const RISK_M: f32 = 3.0;

/// The hardest stunt that an agent plans on. Each includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Footwork {
    #[default]
    Walk,
    Jump,
    DoubleJump,
    WallRun,
}

impl Footwork {
    const ALL: [Self; 4] = [Self::Walk, Self::Jump, Self::DoubleJump, Self::WallRun];
}

/// What is done on a link.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Feat {
    /// A sprint and a jump: over a gap, off a deck or along a wall.
    Leap,
    /// A standing jump up onto a deck.
    Climb,
    /// A sprint and a slide under something.
    Slide,
    /// A crouching walk under something, where a slide has no room.
    Crawl,
}

/// A stunt, in a straight line and one way only.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Link {
    pub feat: Feat,
    pub takes: Footwork,
    /// Where its run-up begins.
    pub start: Spot,
    pub takeoff: Vec3,
    pub end: Spot,
    /// Toward its wall, if it has one.
    pub wall: Vec2,
    /// Whether it crosses what could not be walked.
    pub is_bridge: bool,
}

impl Link {
    pub fn way(&self) -> Vec2 {
        (self.end.at - self.start.at).xz().normalize_or_zero()
    }

    pub fn cost_m(&self) -> f32 {
        self.start.at.distance(self.end.at) + RISK_M
    }
}

#[derive(Default)]
pub struct Links {
    /// In order of the polygon that each ends in.
    bridges: Vec<Link>,
    pub wall_runs: Vec<Link>,
    /// By footwork and then by island. Those with one number can be gone between, there and back.
    regions: [Vec<u16>; Footwork::ALL.len()],
}

impl Links {
    pub fn new(links: Vec<Link>, ground: &Ground) -> Self {
        let wall_runs = links.iter().filter(|link| link.takes == Footwork::WallRun).copied().collect();
        let mut bridges: Vec<_> = links.into_iter().filter(|link| link.is_bridge).take(u16::MAX.into()).collect();
        bridges.sort_by_key(|link| link.end.polygon);
        let regions = Footwork::ALL.map(|footwork| {
            let within = bridges.iter().filter(|link| link.takes <= footwork);
            let mut pairs: Vec<_> = within.map(|link| (ground.island(link.start), ground.island(link.end))).collect();
            pairs.sort_unstable();
            pairs.dedup();
            let mut regions = Vec::from_iter(0..ground.mesh.polygons.len() as u16);
            for &(one, other) in pairs.iter().filter(|(a, b)| a < b && pairs.binary_search(&(*b, *a)).is_ok()) {
                let (kept, lost) = (regions[usize::from(one)], regions[usize::from(other)]);
                regions.iter_mut().filter(|region| **region == lost).for_each(|region| *region = kept);
            }
            regions
        });
        Self { bridges, wall_runs, regions }
    }

    pub fn bridge(&self, index: u16) -> &Link {
        &self.bridges[usize::from(index)]
    }

    /// Those that end in a polygon, each with its index.
    pub fn bridges_into(&self, polygon: u16) -> impl Iterator<Item = (u16, &Link)> {
        let first = self.bridges.partition_point(|link| link.end.polygon < polygon);
        let onward = self.bridges[first..].iter().take_while(move |link| link.end.polygon == polygon);
        onward.enumerate().map(move |(nth, link)| ((first + nth) as u16, link))
    }

    pub fn region(&self, island: u16, footwork: Footwork) -> u16 {
        self.regions[footwork as usize][usize::from(island)]
    }
}
