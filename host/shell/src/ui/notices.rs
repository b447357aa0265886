//! Draws what floats over the screens: toasts and the tooltip.

use super::{
    draw::{Pass, glow},
    toasts::{FADE_SECONDS, Notice, Place, TOAST_GAP, TOAST_MARGIN, TOAST_PADDING, Toasts, WRAPS},
    vacancy::Vacancy,
};
use crate::fonts::ink;
use egui::{Color32, Galley, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};
use keel_contracts::topics::{
    Tone,
    ui::{Align, TextStyle},
};
use std::sync::Arc;

const MAX_ROWS: usize = 10;
/// The middle of the window, where a game that is being played has its aim or its hero.
const HEART: Vec2 = vec2(160.0, 120.0);
pub const TOOLTIP_DELAY_SECONDS: f32 = 0.5;

impl Pass<'_> {
    /// Stacks the toasts from the bottom right corner, or the top right if that hides less, while that is clear. If it is
    /// not, each finds a place of its own.
    pub fn toasts(&mut self, toasts: &mut Toasts, window: Rect, still: bool) {
        if toasts.is_empty() {
            return;
        }
        let (look, room) = (self.look, window.shrink(TOAST_MARGIN));
        let style = TextStyle { size: 16.0, ..look.theme.style("body") };
        let set = |Notice { toast, count, .. }: &Notice, wrap: f32| {
            let words = if *count > 1 { format!("{}  ×{count}", toast.text) } else { toast.text.clone() };
            look.text(&words, &style, wrap.min(room.width() - TOAST_PADDING.x), MAX_ROWS, Align::Start)
        };
        let sizes = toasts.notices.iter().map(|notice| set(notice, WRAPS[0]).size() + TOAST_PADDING);
        let stack = sizes.fold(Vec2::ZERO, |stack, size| vec2(stack.x.max(size.x), stack.y + size.y + TOAST_GAP));
        let mut clutter = self.map.clutter.take().unwrap_or_default();
        clutter.pictures.extend(self.map.modal.is_none().then(|| Rect::from_center_size(window.center(), HEART)));
        let mut vacancy = Vacancy::new(&self.map, &clutter, stack, room);

        toasts.arrange(&mut vacancy, &set, stack, window, self.map.modal.is_some(), still);
        // One that is still arriving lies over the next, which it is pushing along.
        for notice in toasts.notices.iter().rev() {
            if let Some(Place { rect, wrap, .. }) = notice.place {
                self.notice(notice, set(notice, wrap), rect, notice.arrival(still), window);
            }
        }
    }

    fn notice(&mut self, notice: &Notice, text: Arc<Galley>, rect: Rect, arrived: f32, window: Rect) {
        let (theme, tone) = (self.look.theme, notice.toast.tone);
        let rect = rect.translate(Vec2::X * 40.0 * (1.0 - arrived));
        let mut painter = self.ui.painter().with_clip_rect(window);
        painter.set_opacity(arrived.min(notice.left_seconds / FADE_SECONDS));
        let color = ink([theme.accent, theme.success, theme.warning, theme.danger][tone as usize]);
        self.bubble(&painter, rect, color.gamma_multiply(0.7));
        icon(&painter, rect.min + vec2(25.0, 22.5), tone, color, ink(theme.on_accent));
        self.write(rect.left_center() + vec2(48.0, 0.0), text, ink(theme.text), &painter);
    }

    pub fn tooltip(&mut self, window: Rect) {
        let target = match self.state.pointing {
            true => self.map.under(self.state.pointer).find(|target| !target.tooltip.is_empty()),
            false => {
                self.state.focus.as_ref().and_then(|id| self.map.get(id)).filter(|target| !target.tooltip.is_empty())
            }
        };
        let rested = self.state.rest_seconds >= TOOLTIP_DELAY_SECONDS
            && self.state.grip.is_none()
            && self.state.keyboard.is_none();
        let Some(target) = target.filter(|_| rested) else { return };
        let text = self.look.text(&target.tooltip, &self.look.theme.style("small"), 340.0, 2 * MAX_ROWS, Align::Start);
        let (size, of) = (text.size() + vec2(24.0, 18.0), target.rect);
        let top =
            if of.bottom() + 16.0 + size.y < window.bottom() { of.bottom() + 8.0 } else { of.top() - 8.0 - size.y };
        let corner =
            pos2(of.center().x - size.x / 2.0, top).min(window.max - size - Vec2::splat(8.0)).max(pos2(8.0, 8.0));
        let (rect, painter) = (Rect::from_min_size(corner, size), self.ui.painter().with_clip_rect(window));
        self.bubble(&painter, rect, ink(self.look.theme.muted.fade(0.6)));
        self.write(rect.left_center() + vec2(12.0, 0.0), text, ink(self.look.theme.text), &painter);
    }

    fn bubble(&self, painter: &Painter, rect: Rect, outline: Color32) {
        let theme = self.look.theme;
        glow(painter, rect, theme.radius, 12.0, Color32::from_black_alpha(80));
        painter.rect(rect, theme.radius, ink(theme.panel).to_opaque(), (1.0, outline), StrokeKind::Inside);
    }
}

/// Each tone has its own shape and its own mark.
fn icon(painter: &Painter, center: Pos2, tone: Tone, color: Color32, mark: Color32) {
    let points = |offsets: &[(f32, f32)]| offsets.iter().map(|&(x, y)| center + vec2(x, y)).collect::<Vec<_>>();
    let line = |offsets: &[(f32, f32)]| painter.line(points(offsets), Stroke::new(2.4, mark));
    match tone {
        Tone::Info | Tone::Success => painter.circle_filled(center, 11.0, color),
        Tone::Warning => painter.add(egui::Shape::convex_polygon(
            points(&[(0.0, -12.0), (12.5, 10.0), (-12.5, 10.0)]),
            color,
            Stroke::NONE,
        )),
        Tone::Error => painter.rect_filled(Rect::from_center_size(center, Vec2::splat(21.0)), 4.0, color),
    };
    match tone {
        Tone::Info => [line(&[(0.0, -6.0), (0.0, -3.6)]), line(&[(0.0, -1.5), (0.0, 6.0)])],
        Tone::Success => [line(&[(-5.0, 0.0), (-0.7, 4.3)]), line(&[(-1.5, 3.5), (5.5, -4.0)])],
        Tone::Warning => [line(&[(0.0, -4.0), (0.0, 3.0)]), line(&[(0.0, 5.0), (0.0, 7.4)])],
        Tone::Error => [line(&[(-4.5, -4.5), (4.5, 4.5)]), line(&[(-4.5, 4.5), (4.5, -4.5)])],
    };
}
