//! Strokes, fills and lights paths, whose points are in pixels.

use super::{
    affine::{Affine, cross, length},
    mesh::{Brush, Cover, Mesh, Outline, cut},
};
use crate::bounds::spend;
use egui::{Rect, Vec2, vec2};

pub struct Path {
    points: Vec<Vec2>,
    closed: bool,
}

impl Path {
    /// A path with no repeated points, or none if it has a point that is not finite.
    pub fn new(mut points: Vec<Vec2>, closed: bool) -> Option<Self> {
        let near = |a: Vec2, b: Vec2| (a - b).length_sq() < 1e-3;
        points.dedup_by(|a, b| near(*a, *b));
        while closed && points.len() > 1 && near(points[0], points[points.len() - 1]) {
            points.pop();
        }
        (points.len() > 1 && points.iter().all(|point| point.is_finite())).then_some(Self { points, closed })
    }

    fn segment_count(&self) -> usize {
        self.points.len() - usize::from(!self.closed)
    }

    fn point(&self, index: usize) -> Vec2 {
        self.points[index % self.points.len()]
    }

    fn direction(&self, segment: usize) -> Vec2 {
        self.frame(segment).0.x
    }

    /// A frame in the middle of a segment, and half its length.
    fn frame(&self, segment: usize) -> (Affine, f32) {
        let (from, to) = (self.point(segment), self.point(segment + 1));
        let length = length(to - from);
        (Affine::along((to - from) / length, (from + to) / 2.0), length / 2.0)
    }

    /// Draws the light around the path, which goes under its stroke or fill.
    pub fn light(&self, mesh: &mut Mesh, half_width: f32, glow: f32, brush: &Brush) {
        let brush = &brush.additive();
        for (frame, half_length) in (0..self.segment_count()).map(|segment| self.frame(segment)) {
            let half = vec2(half_length, half_width);
            let reach = Rect::from_center_size(Default::default(), 2.0 * (half + vec2(0.6 * glow, glow)));
            mesh.patch(&frame.corners(reach), &Cover::Light { field: frame.inverse(), half, glow }, brush);
        }
    }

    /// Draws a line with round joins. Segments are cut where they meet, so that no pixel is painted twice.
    pub fn stroke(&self, mesh: &mut Mesh, half_width: f32, brush: &Brush) {
        let (brush, radius) = (&brush.faded(2.0 * half_width), half_width.max(0.5));
        let (count, mut corners) = (self.segment_count(), Vec::new());
        for segment in 0..count {
            let (frame, half_length) = self.frame(segment);
            let half = vec2(half_length + radius, radius);
            corners.clear();
            corners.extend(frame.corners(Rect::from_center_size(Default::default(), 2.0 * half).expand(0.5)));
            let before = (self.closed || segment > 0).then(|| ((segment + count - 1) % count, segment, 1.0));
            let after = (self.closed || segment + 1 < count).then_some((segment + 1, segment + 1, -1.0));
            for (neighbour, joint, side) in before.into_iter().chain(after) {
                // At a hairpin the cut would run along the line itself.
                let bisector = frame.x + self.direction(neighbour);
                if bisector.length_sq() > 0.1 {
                    cut(&mut corners, self.point(joint), bisector * side);
                }
            }
            let outline = Outline { half, radius, half_stroke: 0.0, glow: 0.0 };
            mesh.patch(&corners, &Cover::Inside { field: frame.inverse(), outline }, brush);
        }
    }

    /// Fills the path. `work_left` bounds the cost of cutting it into triangles.
    pub fn fill(mut self, mesh: &mut Mesh, brush: &Brush, work_left: &mut usize) {
        let count = self.points.len();
        let turn = |index| cross(self.point(index) - self.points[0], self.point(index + 1) - self.points[0]);
        if (0..count).map(turn).sum::<f32>() < 0.0 {
            self.points.reverse();
        }
        triangulate(&self.points, work_left, |triangle| mesh.patch(&triangle, &Cover::All, brush));

        // A rim one pixel wide smooths each slanting edge. Level and upright ones stay hard, so that tiles meet.
        let outward = |segment| self.direction(segment).rot90();
        let rim = |point: usize| {
            let sum = outward(point + count - 1) + outward(point);
            self.point(point) + sum * 2.0 / sum.length_sq().max(0.5)
        };
        for segment in (0..count).filter(|&segment| self.direction(segment).abs().min_elem() > 1e-4) {
            let (frame, half_length) = self.frame(segment);
            let outline = Outline { half: vec2(half_length + 4.0, 0.5), radius: 0.0, half_stroke: 0.0, glow: 0.0 };
            let corners = [self.point(segment), self.point(segment + 1), rim(segment + 1), rim(segment)];
            mesh.patch(&corners, &Cover::Inside { field: frame.inverse(), outline }, brush);
        }
    }
}

/// Clips ears off a clockwise polygon. It gives up on one that crosses itself.
pub fn triangulate(points: &[Vec2], work_left: &mut usize, mut emit: impl FnMut([Vec2; 3])) {
    let mut left = points.to_vec();
    let corner = |left: &[Vec2], at: usize| [left.len() - 1, 0, 1].map(|step| left[(at + step) % left.len()]);
    let turn = |[a, b, c]: [Vec2; 3]| cross(b - a, c - b);
    let mut dents: Vec<Vec2> =
        (0..left.len()).filter(|&at| turn(corner(&left, at)) <= 0.0).map(|at| left[at]).collect();
    let (mut at, mut misses) = (0, 0);
    while left.len() >= 3 && misses < left.len() && spend(work_left, dents.len() + 8) {
        at %= left.len();
        let ear @ [a, b, c] = corner(&left, at);
        let inside = |&dent: &Vec2| {
            cross(b - a, dent - a) >= 0.0
                && cross(c - b, dent - b) >= 0.0
                && cross(a - c, dent - c) >= 0.0
                && !ear.contains(&dent)
        };
        if turn(ear) == 0.0 || turn(ear) > 0.0 && !dents.iter().any(inside) {
            emit(ear);
            left.remove(at);
            dents.retain(|&dent| dent != b);
            misses = 0;
        } else {
            misses += 1;
        }
        // Moving on after an ear too keeps the triangles from all fanning out of one corner.
        at += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn triangles_cover_a_skyline_exactly(heights in prop::collection::vec(1u8..6, 2..60)) {
            let ridge = heights.iter().enumerate().map(|(x, &height)| vec2(x as f32, -f32::from(height)));
            let points: Vec<_> = ridge.chain([vec2(heights.len() as f32 - 1.0, 0.0), Vec2::ZERO]).collect();
            let mut area = 0.0;
            triangulate(&points, &mut 1_000_000, |[a, b, c]| area += cross(b - a, c - a).abs() / 2.0);
            let trapezoids: f32 = heights.windows(2).map(|pair| f32::from(pair[0] + pair[1]) / 2.0).sum();
            prop_assert_eq!(area, trapezoids);
        }
    }
}
