//! What a shape inherits from the groups around it, together with its own style.

use super::{affine::Affine, mesh::Brush};
use crate::{bounds::bound, fonts::ink};
use egui::{Rect, Vec2, emath::GuiRounding, vec2};
use keel_contracts::topics::canvas::{Paint, Shape};

const MAX_GLOW_PX: f32 = 1024.0;

#[derive(Clone, Copy)]
pub struct Pen {
    pub to_px: Affine,
    pub clip: Rect,
    pub opacity: f32,
    pub additive: bool,
    /// In pixels.
    pub glow: f32,
    /// In pixels.
    pub half_stroke: f32,
    pub paint: Paint,
    /// How many groups and child worlds are around it.
    pub depth: usize,
}

impl Pen {
    /// A pen that draws in pixels.
    pub fn new(clip: Rect, opacity: f32) -> Self {
        let (to_px, paint) = (Affine::scaled(Vec2::splat(1.0), Vec2::ZERO), Paint::default());
        Self { to_px, clip, opacity, additive: false, glow: 0.0, half_stroke: 0.0, paint, depth: 0 }
    }

    pub fn styled(&self, shape: &Shape) -> Self {
        let scale = self.to_px.scale();
        let glow = bound(shape.glow * scale, 0.0, MAX_GLOW_PX).max(self.glow);
        Self {
            additive: self.additive || shape.additive,
            glow: if glow < 1.0 { 0.0 } else { glow },
            half_stroke: bound(shape.stroke * scale / 2.0, 0.0, 1e5),
            paint: shape.paint,
            ..*self
        }
    }

    /// A pen for the inside of a group, unless nothing there could show.
    pub fn within(&self, transform: &Affine, clip: Option<Rect>, opacity: f32) -> Option<Self> {
        let to_px = self.to_px.after(transform);
        let clip = clip.map_or(self.clip, |clip| self.clip.intersect(to_px.bounds(clip).round_to_pixels(1.0)));
        let opacity = self.opacity * bound(opacity, 0.0, 1.0);
        let shows = (1e-6..1e6).contains(&to_px.scale()) && clip.is_positive() && opacity > 0.0;
        shows.then_some(Self { to_px, clip, opacity, depth: self.depth + 1, ..*self })
    }

    /// The brush for a shape that has these bounds in its own coordinates.
    pub fn brush(&self, bounds: Rect) -> Brush {
        let linear = |from: Vec2, to: Vec2| {
            let along = (to - from) / (to - from).length_sq().max(1e-12);
            Affine { x: vec2(along.x, 0.0), y: vec2(along.y, 0.0), origin: vec2(-from.dot(along), 0.0) }
        };
        let corner = bounds.min.to_vec2();
        let (colors, ramp) = match self.paint {
            Paint::Solid(color) => ([color; 2], None),
            Paint::Vertical(top, bottom) => ([top, bottom], Some(linear(corner, bounds.left_bottom().to_vec2()))),
            Paint::Horizontal(left, right) => ([left, right], Some(linear(corner, bounds.right_top().to_vec2()))),
            Paint::Linear { from, to, colors } => (colors, Some(linear(from.into(), to.into()))),
            Paint::Radial(middle, edge) => {
                let radii = (bounds.size() / 2.0).max(Vec2::splat(1e-3));
                ([middle, edge], Some(Affine::scaled(radii, bounds.center().to_vec2()).inverse()))
            }
        };
        let ramp = ramp.map(|ramp| ramp.after(&self.to_px.inverse()));
        let ramp = ramp.filter(|ramp| (ramp.x + ramp.y + ramp.origin).is_finite()).unwrap_or(Affine::ZERO);
        let radial = matches!(self.paint, Paint::Radial(..));
        let brush = Brush { colors: colors.map(ink), ramp, radial, clip: self.clip }.faded(self.opacity);
        if self.additive { brush.additive() } else { brush }
    }
}
