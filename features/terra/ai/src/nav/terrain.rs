//! The level's solids, for lines of sight and the exact height of the floor.

use super::buckets::{Bounds, Buckets};
use keel_contracts::glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use terra_contracts::{Form, Solid};

const CELL_M: f32 = 4.0;
/// Beyond this, positions are too coarse to walk on.
const FURTHEST_M: f32 = 100_000.0;

pub struct Block {
    pub solid: Solid,
    pub bottom: f32,
    pub top: f32,
    half: Vec3,
    /// The cosine and sine of its yaw.
    turn: Vec2,
}

impl Block {
    /// A solid with no volume, or with a number that is not finite, makes none.
    fn of(solid: &Solid) -> Option<Self> {
        let (half, (sin, cos)) = (solid.size / 2.0, libm::sincosf(solid.yaw));
        let is_sane = solid.center.length() + half.length() < FURTHEST_M && sin.is_finite() && half.min_element() > 0.0;
        let (bottom, top) = (solid.center.y - half.y, solid.center.y + half.y);
        is_sane.then_some(Self { solid: *solid, bottom, top, half, turn: Vec2::new(cos, sin) })
    }

    pub fn bounds(&self) -> Bounds {
        let (turn, half) = (self.turn.abs(), self.half.xz());
        let reach = Vec2::new(turn.dot(half), turn.yx().dot(half));
        (self.solid.center.xz() - reach, self.solid.center.xz() + reach)
    }

    /// The middle of each side, which way that faces, and its length.
    pub fn faces(&self) -> [(Vec2, Vec2, f32); 4] {
        [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|side| {
            let (outward, half) = (Vec2::new(self.turn.x, -self.turn.y).rotate(side), self.half.xz());
            (self.solid.center.xz() + outward * side.abs().dot(half), outward, 2.0 * side.abs().dot(half.yx()))
        })
    }

    /// The height of its top, if it lies over any of the square that reaches `reach_m` each way from `point`.
    pub fn top_over(&self, point: Vec2, reach_m: f32) -> Option<f32> {
        let local = self.turn.rotate(point - self.solid.center.xz());
        local.abs().cmple(self.half.xz() + reach_m * self.turn.abs().element_sum()).all().then(|| {
            match self.solid.form {
                Form::Box => self.top,
                Form::Ramp => self.solid.center.y - self.half.y * (local.y / self.half.z).clamp(-1.0, 1.0),
            }
        })
    }

    fn stops(&self, from: Vec3, to: Vec3) -> bool {
        if from.y.min(to.y) >= self.top || from.y.max(to.y) <= self.bottom {
            return false;
        }
        // In a space where it reaches 1 each way.
        let [from, to] = [from, to].map(|point| {
            let offset = point - self.solid.center;
            self.turn.rotate(offset.xz()).extend(offset.y).xzy() / self.half
        });
        let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
        let mut clip = |start: f32, end: f32| {
            match (start > 0.0, end > 0.0) {
                (true, true) => return false,
                (true, false) => enters = enters.max(start / (start - end)),
                (false, true) => leaves = leaves.min(start / (start - end)),
                (false, false) => {}
            }
            enters <= leaves
        };
        (0..3).all(|axis| clip(from[axis] - 1.0, to[axis] - 1.0) && clip(-from[axis] - 1.0, -to[axis] - 1.0))
            && (self.solid.form == Form::Box || clip(from.y + from.z, to.y + to.z))
    }
}

pub struct Terrain {
    pub blocks: Vec<Block>,
    grid: Buckets,
}

impl Terrain {
    pub fn new(solids: &[Solid]) -> Self {
        let blocks: Vec<_> = solids.iter().filter_map(Block::of).collect();
        let grid = Buckets::new(CELL_M, &(0..).zip(blocks.iter().map(Block::bounds)).collect::<Vec<_>>());
        Self { blocks, grid }
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.obstacle(from, to).is_none()
    }

    /// One of the solids that a line meets.
    pub fn obstacle(&self, from: Vec3, to: Vec3) -> Option<&Block> {
        let mut met = None;
        self.grid.any_along(from.xz(), to.xz(), |index| {
            met = Some(&self.blocks[index]).filter(|block| block.stops(from, to));
            met.is_some()
        });
        met
    }

    /// The highest floor at a place, between two heights.
    pub fn floor(&self, point: Vec2, lowest: f32, highest: f32) -> Option<f32> {
        let blocks = self.grid.at(point).iter().map(|index| &self.blocks[*index as usize]);
        let tops = blocks.filter(|block| block.top >= lowest).filter_map(|block| block.top_over(point, 0.0));
        tops.filter(|top| (lowest..=highest).contains(top)).reduce(f32::max)
    }
}
