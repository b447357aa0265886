//! Ways that leave the mesh: jumps over gaps and off decks, and runs along walls. The reaches are an operative's, as
//! `Level` gives them.

use super::{Ground, mesh::Spot, terrain::Block};
use keel_contracts::{
    glam::{Vec2, Vec3, Vec3Swizzles},
    prelude::*,
};
use std::ops::RangeInclusive;
use terra_contracts::Form;

/// The search along a line goes in steps of this.
const STEP_M: f32 = 0.5;
/// Between links along one rim or one wall.
const SPACING_M: f32 = 3.0;
/// The floor that it likes before a takeoff, and the least that will do.
const RUN_UP_M: (f32, f32) = (2.5, 2.0);
/// How far in from the far rim it lands.
const RUN_OUT_M: f32 = 1.0;
/// From rim to rim.
const JUMP_M: f32 = 5.0;
const DOUBLE_JUMP_M: f32 = 9.0;
/// A landing is level with its takeoff, or a drop.
const RISES_M: [RangeInclusive<f32>; 2] = [-0.6..=0.4, -4.5..=-0.6];
const WALL_RUN_M: RangeInclusive<f32> = 5.0..=17.0;
/// How far it may leap to reach a wall, and how high that takes it.
const LEAP_M: (f32, f32) = (3.0, 1.3);
/// How far past the end of a run it may be bound.
const CARRY_M: f32 = 2.5;
/// How far from a wall it runs, and from how far a jump would catch one.
const WALL_M: (f32, f32) = (0.7, 1.3);
/// How far from a wall the mesh is tried. It keeps further from one that is askew to its cells.
const LANES_M: [f32; 2] = [0.75, 1.15];
/// How high a runner's hips are, as it starts and at the most.
const HIPS_M: [f32; 2] = [0.9, 2.6];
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

/// A stunt, in a straight line and one way only.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Link {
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

pub fn find(ground: &Ground) -> Vec<Link> {
    let mut links = Vec::new();
    for (polygon, shape) in (0..).zip(&ground.mesh.polygons) {
        for edge in ground.mesh.edges(polygon).iter().filter(|edge| edge.across.is_none()) {
            let count = (edge.from.distance(edge.to) / SPACING_M + 0.7) as u32;
            for step in 0..count {
                let flat = edge.from.lerp(edge.to, (step as f32 + 0.5) / count as f32).move_towards(shape.middle, 0.05);
                links.extend(Line { ground, takeoff: ground.settle(flat, polygon), way: edge.outward }.jumps());
            }
        }
    }
    let walls = ground.terrain.blocks.iter().filter(|block| block.solid.wall_runnable && block.solid.form == Form::Box);
    for block in walls {
        for (middle, outward, length_m) in block.faces().into_iter().filter(|face| face.2 >= *WALL_RUN_M.start()) {
            for way in [outward.perp(), -outward.perp()] {
                let lane = |off_m: f32| {
                    let first = middle + outward * off_m - way * length_m / 2.0;
                    let closer = (outward * (WALL_M.0 - off_m)).extend(0.0).xzy();
                    let runs = runs_along(ground, block, (first, way, length_m), -outward).into_iter();
                    runs.map(move |link| Link { takeoff: link.takeoff + closer, ..link })
                };
                links.extend(LANES_M.into_iter().flat_map(lane));
            }
        }
    }
    links
}

/// Each `STEP_M` from one distance to another.
fn steps(from_m: f32, to_m: f32) -> impl Iterator<Item = f32> {
    (0_u32..).map(move |step| from_m + step as f32 * STEP_M).take_while(move |along_m| *along_m <= to_m)
}

/// The runs one way along a face: from each brink beside it, and every so often from open floor.
fn runs_along(ground: &Ground, block: &Block, (first, way, length_m): (Vec2, Vec2, f32), wall: Vec2) -> Vec<Link> {
    let (mut links, mut due_m) = (Vec::new(), STEP_M);
    for along_m in steps(-LEAP_M.0, length_m - WALL_RUN_M.start()) {
        let heights = block.bottom - HIPS_M[0]..=block.top - HIPS_M[1];
        let Some(spot) = ground.spot_at(first + way * along_m, heights) else { continue };
        if !ground.is_straight(spot, spot.at.xz() + way * STEP_M) {
            links.extend(Line { ground, takeoff: ground.stroll(spot, way * STEP_M), way }.wall_run(wall, true));
        } else if along_m >= due_m {
            due_m = along_m + SPACING_M;
            links.extend(Line { ground, takeoff: spot, way }.wall_run(wall, false));
        }
    }
    links
}

/// What lies ahead of one takeoff.
struct Line<'a> {
    ground: &'a Ground,
    takeoff: Spot,
    way: Vec2,
}

impl Line<'_> {
    fn point(&self, along_m: f32, aside: Vec2, up_m: f32) -> Vec3 {
        self.takeoff.at + (self.way * along_m + aside).extend(up_m).xzy()
    }

    /// Whether a body can get this far, with its head no higher than `top_m`.
    fn is_clear(&self, length_m: f32, top_m: f32) -> bool {
        [-0.4, 0.0, 0.4].map(|aside_m| self.way.perp() * aside_m).into_iter().all(|aside| {
            let is_clear =
                |up_m| self.ground.terrain.is_clear(self.point(0.0, aside, up_m), self.point(length_m, aside, up_m));
            steps(STEP_M, top_m).all(is_clear)
        })
    }

    fn has_wall(&self, along_m: f32, toward: Vec2, up_m: f32) -> bool {
        let (hips, beside) = (self.point(along_m, Vec2::ZERO, up_m), self.point(along_m, toward * WALL_M.1, up_m));
        self.ground.terrain.obstacle(hips, beside).is_some_and(|block| block.solid.wall_runnable)
    }

    /// The first floor to land on within a reach, and how far off its rim is.
    fn landing(&self, reach_m: f32, rise_m: &RangeInclusive<f32>) -> Option<(Spot, f32)> {
        let heights = self.takeoff.at.y + rise_m.start()..=self.takeoff.at.y + rise_m.end();
        let spot_at = |along_m| self.ground.spot_at(self.point(along_m, Vec2::ZERO, 0.0).xz(), heights.clone());
        let (rim, rim_m) = steps(3.0 * STEP_M, reach_m).find_map(|along_m| Some((spot_at(along_m)?, along_m)))?;
        let end = self.ground.stroll(rim, self.way * RUN_OUT_M);
        let over = self.point(rim_m + RUN_OUT_M, Vec2::ZERO, STEP_M);
        let is_firm = self.ground.is_straight(rim, rim.at.xz() + self.way * 2.0 * RUN_OUT_M);
        (is_firm && self.ground.terrain.is_clear(over, end.at + Vec3::Y * 0.05)).then_some((end, rim_m))
    }

    fn link(&self, takes: Footwork, end: Spot, wall: Vec2, is_bridge: bool) -> Option<Link> {
        let (start, takeoff) = (self.ground.stroll(self.takeoff, -self.way * RUN_UP_M.0), self.takeoff.at);
        (start.at.distance(takeoff) >= RUN_UP_M.1).then_some(Link { takes, start, takeoff, end, wall, is_bridge })
    }

    fn jumps(&self) -> Vec<Link> {
        let (terrain, height) = (&self.ground.terrain, self.takeoff.at.y);
        let beyond = self.point(1.1, Vec2::ZERO, STEP_M);
        let is_brink = terrain.floor(beyond.xz(), height - STEP_M, height + STEP_M).is_none()
            && terrain.is_clear(self.point(0.0, Vec2::ZERO, STEP_M), beyond);
        // Beside a wall that can be run, the jump button means that.
        let is_by_wall = || [1.0, -1.0].into_iter().any(|side| self.has_wall(0.0, self.way.perp() * side, HIPS_M[0]));
        if !is_brink || is_by_wall() {
            return Vec::new();
        }
        let jump = |rise_m| {
            let (end, rim_m) = self.landing(DOUBLE_JUMP_M, rise_m)?;
            let takes = if rim_m <= JUMP_M { Footwork::Jump } else { Footwork::DoubleJump };
            self.link(takes, end, Vec2::ZERO, true).filter(|_| self.is_clear(rim_m + RUN_OUT_M, 3.0))
        };
        RISES_M.iter().filter_map(jump).collect()
    }

    fn wall_run(&self, wall: Vec2, is_bridge: bool) -> Option<Link> {
        let from_m = steps(0.0, LEAP_M.0).find(|along_m| self.has_wall(*along_m, wall, HIPS_M[0]))?;
        let lift_m = if from_m > 0.0 { LEAP_M.1 } else { 0.0 };
        let holds = |along_m: &f32| HIPS_M.iter().all(|up_m| self.has_wall(*along_m, wall, up_m + lift_m));
        let to_m = steps(from_m, from_m + WALL_RUN_M.end()).take_while(holds).last()?;
        let end = if is_bridge {
            RISES_M.iter().find_map(|rise_m| self.landing(to_m + CARRY_M - RUN_OUT_M, rise_m))?.0
        } else {
            self.ground.stroll(self.takeoff, self.way * (to_m + CARRY_M))
        };
        let length_m = end.at.xz().distance(self.takeoff.at.xz());
        let is_whole = (to_m - from_m).min(length_m) >= *WALL_RUN_M.start() && self.is_clear(length_m, 3.5 + lift_m);
        self.link(Footwork::WallRun, end, wall, is_bridge).filter(|_| is_whole)
    }
}
