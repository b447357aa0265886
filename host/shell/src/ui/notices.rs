//! What floats over the screens: toasts and the tooltip.

use super::{
    draw::{Pass, glow},
    map::Map,
};
use crate::{bounds::shorten, fonts::ink};
use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};
use keel_contracts::topics::{
    Toast, Tone,
    ui::{Align, TextStyle},
};
use std::collections::VecDeque;

const MAX_TOASTS: usize = 5;
const MAX_CHARS: usize = 800;
const MAX_ROWS: usize = 10;
const TOAST_PADDING: Vec2 = vec2(66.0, 26.0);
const TOAST_GAP: f32 = 10.0;
const FADE_SECONDS: f32 = 0.3;
/// Between the places that are tried for a toast.
const SIDESTEP: f32 = 16.0;
pub const TOOLTIP_DELAY_SECONDS: f32 = 0.5;

struct Notice {
    toast: Toast,
    count: u32,
    age_seconds: f32,
    left_seconds: f32,
}

/// The newest is last.
#[derive(Default)]
pub struct Toasts(VecDeque<Notice>);

impl Toasts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, mut toast: Toast) {
        shorten(&mut toast.text, MAX_CHARS);
        let reading_seconds = (toast.text.len() as f32 / 25.0).min(10.0);
        let left_seconds = reading_seconds + if toast.tone == Tone::Error { 6.0 } else { 3.0 };
        if let Some(same) = self.0.iter_mut().find(|notice| notice.toast == toast) {
            (same.count, same.left_seconds) = (same.count.saturating_add(1), left_seconds);
            return;
        }
        if self.0.len() == MAX_TOASTS {
            // Chatter must not push out an error.
            self.0.remove(self.0.iter().position(|notice| notice.toast.tone != Tone::Error).unwrap_or(0));
        }
        self.0.push_back(Notice { toast, count: 1, age_seconds: 0.0, left_seconds });
    }

    /// Fades out the good news that has been seen. Warnings and errors stay.
    pub fn make_way(&mut self) {
        let is_news = |notice: &&mut Notice| matches!(notice.toast.tone, Tone::Info | Tone::Success);
        for notice in self.0.iter_mut().filter(is_news).filter(|notice| notice.age_seconds > FADE_SECONDS) {
            notice.left_seconds = notice.left_seconds.min(FADE_SECONDS);
        }
    }

    pub fn age(&mut self, seconds: f32) {
        self.0.retain_mut(|notice| {
            (notice.age_seconds, notice.left_seconds) = (notice.age_seconds + seconds, notice.left_seconds - seconds);
            notice.left_seconds > 0.0
        });
    }
}

impl Pass<'_> {
    /// Stacks the toasts from the bottom right corner, or the top right if that hides less, while there is room. One that
    /// would still hide a control or some text steps aside, and hides text only if there is no room clear of both.
    pub fn toasts(&mut self, toasts: &Toasts, window: Rect, still: bool) {
        let theme = self.look.theme;
        let style = TextStyle { size: 16.0, ..theme.style("body") };
        let texts = toasts.0.iter().rev().map(|Notice { toast, count, .. }| {
            let words = if *count > 1 { format!("{}  ×{count}", toast.text) } else { toast.text.clone() };
            self.look.text(&words, &style, (window.width() - 110.0).min(480.0), MAX_ROWS, Align::Start)
        });
        let texts: Vec<_> = texts.collect();
        let sizes = texts.iter().map(|text| text.size() + TOAST_PADDING);
        let stack = sizes.fold(Vec2::ZERO, |stack, size| vec2(stack.x.max(size.x), stack.y + size.y + TOAST_GAP));
        let room = window.shrink(20.0);
        let corner = clearer_corner(&self.map, stack, room);
        let written = std::mem::take(&mut self.map.written);
        let (mut reach, mut taken) = (0.0, Vec::from_iter(controls(&self.map).map(|(seen, _)| seen)));
        for (Notice { toast, age_seconds, left_seconds, .. }, text) in toasts.0.iter().rev().zip(texts) {
            let size = text.size() + TOAST_PADDING;
            if reach + size.y > room.height() {
                break;
            }
            let arrived = if still { 1.0 } else { 1.0 - (1.0 - age_seconds / 0.25).max(0.0).powi(3) };
            let stacked = corner.align_size_within_rect(size, room).translate(Vec2::Y * -corner.y().to_sign() * reach);
            let rect = nearest_clear(stacked, &[&taken[..], &written].concat(), room);
            let rect = rect.or_else(|| nearest_clear(stacked, &taken, room)).unwrap_or(stacked);
            // One that is still arriving lies over the next, which it is pushing along.
            taken.extend((arrived == 1.0 || rect != stacked).then_some(rect));
            let rect = rect.translate(Vec2::X * 40.0 * (1.0 - arrived));
            let mut painter = self.ui.painter().with_clip_rect(window);
            painter.set_opacity(arrived.min(left_seconds / FADE_SECONDS));
            let color = ink([theme.accent, theme.success, theme.warning, theme.danger][toast.tone as usize]);
            self.bubble(&painter, rect, color.gamma_multiply(0.7));
            icon(&painter, rect.min + vec2(25.0, 22.5), toast.tone, color, ink(theme.on_accent));
            self.write(rect.left_center() + vec2(48.0, 0.0), text, ink(theme.text), &painter);
            reach += (size.y + TOAST_GAP) * arrived;
        }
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

/// The part of each control that is in sight, and its whole area.
fn controls(map: &Map) -> impl Iterator<Item = (Rect, f32)> {
    let controls = map.targets.iter().filter(|target| target.is_control() && !map.is_covered(target));
    controls.map(|target| (target.rect.intersect(target.clip), target.rect.area()))
}

/// The place nearest to `wanted` that touches nothing that is taken, if the room has one.
fn nearest_clear(wanted: Rect, taken: &[Rect], room: Rect) -> Option<Rect> {
    let is_clear = |rect: &Rect| taken.iter().all(|other| !other.intersect(*rect).is_positive());
    if is_clear(&wanted) {
        return Some(wanted);
    }
    let steps = (room.size() - wanted.size()) / SIDESTEP;
    let shifts = (0..=steps.y as u16).flat_map(|up| (0..=steps.x as u16).map(move |left| vec2(left.into(), up.into())));
    let places = shifts.map(|shift| Rect::from_min_size(room.max - wanted.size() - shift * SIDESTEP, wanted.size()));
    let distance = |rect: &Rect| rect.min.distance_sq(wanted.min);
    places.filter(is_clear).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// The corner in which a stack of this size hides the least of any one control.
fn clearer_corner(map: &Map, stack: Vec2, room: Rect) -> Align2 {
    let hidden = |corner: Align2| {
        let stack = corner.align_size_within_rect(stack, room);
        let shares = controls(map).map(|(seen, area)| {
            let under = seen.intersect(stack);
            if under.is_positive() { under.area() / area } else { 0.0 }
        });
        shares.fold(0.0, f32::max)
    };
    if hidden(Align2::RIGHT_TOP) < hidden(Align2::RIGHT_BOTTOM) { Align2::RIGHT_TOP } else { Align2::RIGHT_BOTTOM }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_toast_steps_off_the_controls_to_the_nearest_room() {
        let rect = |left, top, width, height| Rect::from_min_size(pos2(left, top), vec2(width, height));
        let (room, corner) = (rect(0.0, 0.0, 1280.0, 720.0), rect(980.0, 660.0, 300.0, 60.0));
        let (rail, button) = (rect(1120.0, 0.0, 160.0, 720.0), rect(0.0, 688.0, 1280.0, 32.0));
        assert_eq!(nearest_clear(corner, &[], room), Some(corner));
        assert_eq!(nearest_clear(corner, &[rail, button], room), Some(rect(820.0, 628.0, 300.0, 60.0)));
        assert_eq!(nearest_clear(corner, &[room], room), None);
    }
}
