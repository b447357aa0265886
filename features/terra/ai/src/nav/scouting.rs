//! Finding the links of a level: jumps over gaps and on and off decks, ways under things, and runs along walls. The
//! reaches are an operative's.

use super::{Feat, Footwork, Ground, Link, mesh::Spot, terrain::Block};
use keel_contracts::glam::{Vec2, Vec3, Vec3Swizzles};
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
/// How far past the mesh's rim a brink or an obstacle is felt for.
const FEEL_M: f32 = 1.1;
/// The highest deck that one jump gets onto, and that two do.
const CLIMBS_M: (f32, f32) = (1.5, 2.5);
/// From the rim of a deck to where it is climbed from, at the most.
const CLIMB_FROM_M: f32 = 2.0;
/// A body's height when it is low, and when it stands.
const HEIGHTS_M: (f32, f32) = (1.22, 1.75);
/// The longest way under something, from rim to rim.
const UNDER_M: f32 = 8.0;
/// How far before the rim a slide starts, so as to be low in time, and how far it goes, since nothing stops one.
const SLIDE_M: (f32, f32) = (1.6, 10.0);

pub fn find(ground: &Ground) -> Vec<Link> {
    let mut links = Vec::new();
    for (polygon, shape) in (0..).zip(&ground.mesh.polygons) {
        for edge in ground.mesh.edges(polygon).iter().filter(|edge| edge.across.is_none()) {
            let count = (edge.from.distance(edge.to) / SPACING_M + 0.7) as u32;
            for step in 0..count {
                let flat = edge.from.lerp(edge.to, (step as f32 + 0.5) / count as f32).move_towards(shape.middle, 0.05);
                let line = Line { ground, takeoff: ground.settle(flat, polygon), way: edge.outward };
                if line.is_at_brink() {
                    links.extend(line.jumps().into_iter().chain(line.climb()));
                } else {
                    links.extend(line.way_under());
                }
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

/// A link with no run-up.
fn standing(feat: Feat, takes: Footwork, start: Spot, end: Spot) -> Link {
    Link { feat, takes, start, takeoff: start.at, end, wall: Vec2::ZERO, is_bridge: true }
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

    /// Whether a body's width is open this far, at one height.
    fn is_open(&self, length_m: f32, up_m: f32) -> bool {
        let mut lanes = [-0.4, 0.0, 0.4].into_iter().map(|aside_m| self.way.perp() * aside_m);
        lanes.all(|aside| self.ground.terrain.is_clear(self.point(0.0, aside, up_m), self.point(length_m, aside, up_m)))
    }

    /// Whether a body can get this far, with its head no higher than `top_m`.
    fn is_clear(&self, length_m: f32, top_m: f32) -> bool {
        steps(STEP_M, top_m).all(|up_m| self.is_open(length_m, up_m))
    }

    fn has_floor(&self, along_m: f32) -> bool {
        let at = self.point(along_m, Vec2::ZERO, 0.0);
        self.ground.terrain.floor(at.xz(), at.y - STEP_M, at.y + STEP_M).is_some()
    }

    /// Whether something is in the way at one height, straight ahead.
    fn is_barred(&self, length_m: f32, up_m: f32) -> bool {
        !self.ground.terrain.is_clear(self.point(0.0, Vec2::ZERO, up_m), self.point(length_m, Vec2::ZERO, up_m))
    }

    fn is_at_brink(&self) -> bool {
        !self.has_floor(FEEL_M) && !self.is_barred(FEEL_M, STEP_M)
    }

    /// The first place on the mesh past the rim, and how far off it is.
    fn far_rim(&self, reach_m: f32, rise_m: &RangeInclusive<f32>) -> Option<(Spot, f32)> {
        let heights = self.takeoff.at.y + rise_m.start()..=self.takeoff.at.y + rise_m.end();
        let spot_at = |along_m| self.ground.spot_at(self.point(along_m, Vec2::ZERO, 0.0).xz(), heights.clone());
        steps(3.0 * STEP_M, reach_m).find_map(|along_m| Some((spot_at(along_m)?, along_m)))
    }

    fn has_wall(&self, along_m: f32, toward: Vec2, up_m: f32) -> bool {
        let (hips, beside) = (self.point(along_m, Vec2::ZERO, up_m), self.point(along_m, toward * WALL_M.1, up_m));
        self.ground.terrain.obstacle(hips, beside).is_some_and(|block| block.solid.wall_runnable)
    }

    /// The first floor to land on within a reach, and how far off its rim is.
    fn landing(&self, reach_m: f32, rise_m: &RangeInclusive<f32>) -> Option<(Spot, f32)> {
        let (rim, rim_m) = self.far_rim(reach_m, rise_m)?;
        let end = self.ground.stroll(rim, self.way * RUN_OUT_M);
        let over = self.point(rim_m + RUN_OUT_M, Vec2::ZERO, STEP_M);
        let is_firm = self.ground.is_straight(rim, rim.at.xz() + self.way * 2.0 * RUN_OUT_M);
        (is_firm && self.ground.terrain.is_clear(over, end.at + Vec3::Y * 0.05)).then_some((end, rim_m))
    }

    fn link(&self, takes: Footwork, end: Spot, wall: Vec2, is_bridge: bool) -> Option<Link> {
        let (start, takeoff) = (self.ground.stroll(self.takeoff, -self.way * RUN_UP_M.0), self.takeoff.at);
        let link = Link { feat: Feat::Leap, takes, start, takeoff, end, wall, is_bridge };
        (start.at.distance(takeoff) >= RUN_UP_M.1).then_some(link)
    }

    fn jumps(&self) -> Vec<Link> {
        // Beside a wall that can be run, the jump button means that.
        if [1.0, -1.0].into_iter().any(|side| self.has_wall(0.0, self.way.perp() * side, HIPS_M[0])) {
            return Vec::new();
        }
        let jump = |rise_m| {
            let (end, rim_m) = self.landing(DOUBLE_JUMP_M, rise_m)?;
            let takes = if rim_m <= JUMP_M { Footwork::Jump } else { Footwork::DoubleJump };
            self.link(takes, end, Vec2::ZERO, true).filter(|_| self.is_clear(rim_m + RUN_OUT_M, 3.0))
        };
        RISES_M.iter().filter_map(jump).collect()
    }

    /// The way up to this brink. It is sought from above, since a deck may have open floor under it.
    fn climb(&self) -> Option<Link> {
        let (start, start_m) = self.far_rim(CLIMB_FROM_M, &(-CLIMBS_M.1 - 0.05..=*RISES_M[1].end()))?;
        let (end, rise_m) = (self.ground.stroll(self.takeoff, -self.way * STEP_M), self.takeoff.at.y - start.at.y);
        let overhead = self.point(start_m, Vec2::ZERO, HEIGHTS_M.1);
        let has_room = self.is_clear(start_m, HEIGHTS_M.1)
            && self.is_open(start_m, HEIGHTS_M.1)
            && self.ground.terrain.is_clear(start.at + Vec3::Y * 0.05, overhead)
            && !self.ground.mesh.is_in_pocket(end);
        let takes = if rise_m <= CLIMBS_M.0 + 0.05 { Footwork::Jump } else { Footwork::DoubleJump };
        has_room.then_some(standing(Feat::Climb, takes, start, end))
    }

    /// The way under whatever is too low to walk under, just past this rim.
    fn way_under(&self) -> Option<Link> {
        let is_low = |length_m| self.is_clear(length_m, HEIGHTS_M.0) && self.is_open(length_m, HEIGHTS_M.0);
        let overhead = |up_m| self.point(FEEL_M, Vec2::ZERO, up_m);
        let is_ducked = || {
            self.is_barred(FEEL_M, HEIGHTS_M.1)
                || self.is_barred(FEEL_M, HEIGHTS_M.0.midpoint(HEIGHTS_M.1))
                || !self.ground.terrain.is_clear(overhead(HEIGHTS_M.0), overhead(HEIGHTS_M.1))
        };
        if !is_low(FEEL_M) || !is_ducked() {
            return None;
        }
        let (rim, rim_m) = self.far_rim(UNDER_M, &RISES_M[0])?;
        let is_whole = is_low(rim_m) && steps(0.0, rim_m).all(|along_m| self.has_floor(along_m));
        let crawl = || standing(Feat::Crawl, Footwork::Jump, self.takeoff, self.ground.stroll(rim, self.way * STEP_M));
        is_whole.then(|| self.slide(rim, rim_m).unwrap_or_else(crawl))
    }

    /// It needs a run-up, and floor until it is spent or meets a wall.
    fn slide(&self, rim: Spot, rim_m: f32) -> Option<Link> {
        let (lead_m, past_m) = (SLIDE_M.0, SLIDE_M.1 - SLIDE_M.0);
        let is_safe = |along_m: f32| self.has_floor(along_m) || self.is_barred(along_m, STEP_M);
        let earlier = Line { takeoff: self.ground.stroll(self.takeoff, -self.way * lead_m), ..*self };
        let link =
            earlier.link(Footwork::Jump, self.ground.stroll(rim, self.way * (past_m - rim_m)), Vec2::ZERO, true)?;
        steps(rim_m, past_m + FEEL_M).all(is_safe).then_some(Link { feat: Feat::Slide, ..link })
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
