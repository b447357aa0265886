//! Affine maps of the plane.

use egui::{Rect, Vec2, vec2};
use keel_contracts::topics::canvas::Transform;

/// Where the two axes and the origin go.
#[derive(Clone, Copy, Debug)]
pub struct Affine {
    pub x: Vec2,
    pub y: Vec2,
    pub origin: Vec2,
}

impl Affine {
    /// Sends every point to the origin.
    pub const ZERO: Self = Self { x: Vec2::ZERO, y: Vec2::ZERO, origin: Vec2::ZERO };

    pub fn scaled(scale: Vec2, origin: Vec2) -> Self {
        Self { x: vec2(scale.x, 0.0), y: vec2(0.0, scale.y), origin }
    }

    /// Makes a picture of this size as large as fits `into` a rectangle, in its middle.
    pub fn fitting(size: Vec2, into: Rect) -> Self {
        let scale = (into.size() / size).min_elem();
        Self::scaled(Vec2::splat(scale), into.center().to_vec2() - size * scale / 2.0)
    }

    /// A frame at `origin` whose x axis is the unit vector `along`.
    pub fn along(along: Vec2, origin: Vec2) -> Self {
        Self { x: along, y: vec2(-along.y, along.x), origin }
    }

    #[inline(always)]
    pub fn apply(&self, point: Vec2) -> Vec2 {
        self.x * point.x + self.y * point.y + self.origin
    }

    /// Applies `inner` first, and then this.
    #[inline]
    pub fn after(&self, inner: &Self) -> Self {
        let turn = |axis: Vec2| self.x * axis.x + self.y * axis.y;
        Self { x: turn(inner.x), y: turn(inner.y), origin: self.apply(inner.origin) }
    }

    pub fn inverse(&self) -> Self {
        let area = cross(self.x, self.y);
        let (x, y) = (vec2(self.y.y, -self.x.y) / area, vec2(-self.y.x, self.x.x) / area);
        Self { x, y, origin: -(x * self.origin.x + y * self.origin.y) }
    }

    /// How much it enlarges, on average.
    #[inline]
    pub fn scale(&self) -> f32 {
        cross(self.x, self.y).abs().sqrt()
    }

    /// Whether circles stay circles.
    pub fn is_similar(&self) -> bool {
        self.x.length_sq() + self.y.length_sq() <= 2.0002 * cross(self.x, self.y).abs()
    }

    #[inline]
    pub fn corners(&self, rect: Rect) -> [Vec2; 4] {
        let [a, b, c, d] = corners(rect);
        [self.apply(a), self.apply(b), self.apply(c), self.apply(d)]
    }

    /// The upright box around a mapped rectangle.
    pub fn bounds(&self, rect: Rect) -> Rect {
        Rect::from_points(&self.corners(rect).map(Vec2::to_pos2))
    }
}

impl From<&Transform> for Affine {
    fn from(transform: &Transform) -> Self {
        let turned = Self::along(Vec2::angled(transform.radians), transform.offset.into());
        Self { x: turned.x * transform.scale[0], y: turned.y * transform.scale[1], ..turned }
    }
}

/// Clockwise from the top left.
#[inline]
pub fn corners(Rect { min, max }: Rect) -> [Vec2; 4] {
    [vec2(min.x, min.y), vec2(max.x, min.y), vec2(max.x, max.y), vec2(min.x, max.y)]
}

/// `Vec2::length` calls `hypot`, which is several times slower, and guards against sizes that no picture has.
#[inline(always)]
pub fn length(of: Vec2) -> f32 {
    of.length_sq().sqrt()
}

/// Positive when `b` is clockwise from `a` on the screen.
#[inline(always)]
pub fn cross(a: Vec2, b: Vec2) -> f32 {
    a.x * b.y - a.y * b.x
}
