//! How a widget shows that it has refused a press.

use super::{Ui, draw::Pass, map::Target};
use crate::fonts::ink;
use egui::{Painter, Rect, StrokeKind, Vec2};
use std::f32::consts::TAU;

const SECONDS: f32 = 0.3;
const SHAKES: f32 = 2.0;
const REACH: f32 = 5.0;

/// An outline that shakes and fades. The widget itself keeps its place, so that the next press lands as it would have.
pub struct Flinch {
    id: String,
    /// From 1 to 0.
    left: f32,
    shakes: bool,
}

impl Ui {
    /// Starts it on what was pointed at, or else on the focus.
    pub(super) fn flinch(&mut self) {
        let pointer = self.state.pointer.filter(|_| self.state.pointing);
        let pointed = self.map.under(pointer).find(|target| Target::looks_like_control(target));
        let id = pointed.map(|target| &target.id).or(self.state.focus.as_ref());
        self.state.flinch = id.map(|id| Flinch { id: id.clone(), left: 1.0, shakes: !self.still });
    }

    pub(super) fn age_flinch(&mut self, seconds: f32) {
        self.state.flinch.take_if(|flinch| {
            flinch.left -= seconds / SECONDS;
            flinch.left <= 0.0
        });
    }
}

impl Pass<'_> {
    pub fn flinch(&self, id: &str, rect: Rect, painter: &Painter) {
        let Some(Flinch { left, shakes, .. }) = self.state.flinch.as_ref().filter(|flinch| flinch.id == id) else {
            return;
        };
        let shift = if *shakes { REACH * left * (TAU * SHAKES * left).sin() } else { 0.0 };
        // A disabled widget's own painter is faint.
        let (mut painter, theme) = (painter.clone(), self.look.theme);
        painter.set_opacity((2.0 * left).min(1.0));
        painter.rect_stroke(
            rect.translate(Vec2::X * shift),
            theme.radius,
            (2.5, ink(theme.warning)),
            StrokeKind::Inside,
        );
    }
}
