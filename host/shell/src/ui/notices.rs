//! What floats over the screens: toasts and the tooltip.

use super::{
    draw::{Pass, glow},
    vacancy::{Clutter, TEXT_GRADE, clearer_corner, is_clear, least_hiding, nearest_clear, reserved},
};
use crate::{
    bounds::shorten,
    canvas::{Landmark, landmarks},
    fonts::ink,
};
use egui::{Color32, Galley, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};
use keel_contracts::topics::{
    Toast, Tone,
    canvas::Canvas,
    ui::{Align, TextStyle},
};
use std::{collections::VecDeque, ops::Range, sync::Arc};

const MAX_TOASTS: usize = 5;
const MAX_CHARS: usize = 800;
const MAX_ROWS: usize = 10;
const MAX_LANDMARKS: usize = 512;
const TOAST_PADDING: Vec2 = vec2(66.0, 26.0);
/// The widths at which a toast's text is wrapped, in the order tried. The last fits beside a page of a menu.
const WRAPS: [f32; 3] = [480.0, 260.0, 116.0];
const TOAST_GAP: f32 = 10.0;
const TOAST_MARGIN: f32 = 20.0;
/// The middle of the window, where a game that is being played has its aim or its hero.
const HEART: Vec2 = vec2(160.0, 120.0);
const FADE_SECONDS: f32 = 0.3;
/// The wrap of a toast in the dock, which is wide so that the dock is low, and the most of the window that the dock takes.
const DOCK_WRAP: f32 = 860.0;
const DOCK_SHARE: f32 = 0.4;
pub const TOOLTIP_DELAY_SECONDS: f32 = 0.5;

#[derive(Clone, Copy)]
struct Place {
    rect: Rect,
    wrap: f32,
    /// Which of the [grades](Clutter::grades) it is clear of.
    grade: Option<usize>,
}

struct Notice {
    toast: Toast,
    count: u32,
    age_seconds: f32,
    left_seconds: f32,
    /// Whether it is without a place. Its time does not run out meanwhile.
    waits: bool,
    /// Where it has stepped aside to. It stays for as long as that is as clear as it was.
    aside: Option<Place>,
    /// Its height in the dock, once it has found no place that is clear of a modal screen's controls and hints.
    docked: Option<f32>,
}

impl Notice {
    fn is_news(&self) -> bool {
        matches!(self.toast.tone, Tone::Info | Tone::Success)
    }

    fn arrive(&mut self) {
        if std::mem::take(&mut self.waits) {
            self.age_seconds = 0.0;
        }
    }
}

#[derive(Default)]
pub struct Toasts {
    /// The newest is last.
    notices: VecDeque<Notice>,
    /// What is on the game's canvases while there are toasts, and whether each stands still.
    landmarks: Option<Vec<(Landmark, bool)>>,
}

impl Toasts {
    pub fn is_empty(&self) -> bool {
        self.notices.is_empty()
    }

    pub fn add(&mut self, mut toast: Toast) {
        shorten(&mut toast.text, MAX_CHARS);
        let reading_seconds = (toast.text.len() as f32 / 25.0).min(10.0);
        let left_seconds = reading_seconds + if toast.tone == Tone::Error { 6.0 } else { 3.0 };
        if let Some(same) = self.notices.iter_mut().find(|notice| notice.toast == toast) {
            (same.count, same.left_seconds) = (same.count.saturating_add(1), left_seconds);
            return;
        }
        if self.notices.len() == MAX_TOASTS {
            // Chatter must not push out an error.
            self.notices.remove(self.notices.iter().position(|notice| notice.toast.tone != Tone::Error).unwrap_or(0));
        }
        let (aside, docked) = (None, None);
        self.notices.push_back(Notice { toast, count: 1, age_seconds: 0.0, left_seconds, waits: true, aside, docked });
    }

    /// Fades out the good news that has been seen. Warnings and errors stay.
    pub fn make_way(&mut self) {
        let is_stale = |notice: &Notice| notice.is_news() && notice.age_seconds > FADE_SECONDS;
        self.notices.retain(|notice| !(notice.waits && is_stale(notice)));
        for notice in self.notices.iter_mut().filter(|notice| is_stale(notice)) {
            notice.left_seconds = notice.left_seconds.min(FADE_SECONDS);
        }
    }

    /// Notes what is under the UI in this frame.
    pub fn look_at(&mut self, canvases: &[Canvas], window: Rect) {
        let before = self.landmarks.take();
        let stands =
            |new: &Landmark| before.as_ref().is_none_or(|all| all.iter().any(|(old, _)| old.anchor == new.anchor));
        let all = canvases.iter().flat_map(|canvas| landmarks(canvas, window)).take(MAX_LANDMARKS);
        self.landmarks = (!self.is_empty()).then(|| all.map(|landmark| (landmark, stands(&landmark))).collect());
    }

    /// Where that is. What moves is left out, or it would chase the toasts about.
    pub fn clutter(&self) -> Clutter {
        let mut clutter = Clutter::default();
        let standing = self.landmarks.iter().flatten().filter(|(_, stands)| *stands);
        standing.for_each(|(landmark, _)| clutter.note(landmark, Rect::EVERYTHING));
        clutter
    }

    /// How much of the window's foot the modal screens must leave to the toasts that have no other place.
    pub fn dock_height(&self) -> f32 {
        self.notices.iter().filter_map(|notice| notice.docked).map(|height| height + TOAST_GAP).sum()
    }

    pub fn age(&mut self, seconds: f32) {
        self.notices.retain_mut(|notice| {
            notice.age_seconds += seconds;
            notice.left_seconds -= if notice.waits { 0.0 } else { seconds };
            notice.left_seconds > 0.0
        });
    }
}

impl Pass<'_> {
    /// Stacks the toasts from the bottom right corner, or the top right if that hides less, while there is room. One that
    /// would still touch a control or some clutter steps aside and narrows, and hides text only as a last resort.
    /// Good news waits for later toasts to go before it settles for a place that is not clear.
    /// With no room clear even of a modal screen's controls and hints, it goes to a dock that the screen gives way to.
    pub fn toasts(&mut self, toasts: &mut Toasts, window: Rect, still: bool) {
        let (look, theme, room) = (self.look, self.look.theme, window.shrink(TOAST_MARGIN));
        let style = TextStyle { size: 16.0, ..theme.style("body") };
        let set = |Notice { toast, count, .. }: &Notice, wrap: f32| {
            let words = if *count > 1 { format!("{}  ×{count}", toast.text) } else { toast.text.clone() };
            look.text(&words, &style, wrap.min(room.width() - TOAST_PADDING.x), MAX_ROWS, Align::Start)
        };
        let sizes = toasts.notices.iter().map(|notice| set(notice, WRAPS[0]).size() + TOAST_PADDING);
        let stack = sizes.fold(Vec2::ZERO, |stack, size| vec2(stack.x.max(size.x), stack.y + size.y + TOAST_GAP));
        let corner = clearer_corner(&self.map, stack, room);
        let mut clutter = self.map.clutter.take().unwrap_or_default();
        clutter.pictures.extend(self.map.modal.is_none().then(|| Rect::from_center_size(window.center(), HEART)));
        let grades = clutter.grades(room);
        let (mut reach, mut taken, mut dock_height) = (0.0, reserved(&self.map), toasts.dock_height());
        let mut dock = window.with_min_y(window.bottom() - dock_height);
        taken.push(dock);
        let arrival =
            |notice: &Notice| if still { 1.0 } else { 1.0 - (1.0 - notice.age_seconds / 0.25).max(0.0).powi(3) };
        let mut any_shows = false;
        for notice in toasts.notices.iter_mut().rev() {
            let size = |wrap| set(notice, wrap).size() + TOAST_PADDING;
            if let Some(height) = notice.docked {
                let rect = Rect::from_min_size(pos2(room.right() - size(DOCK_WRAP).x, dock.top()), size(DOCK_WRAP));
                self.notice(notice, set(notice, DOCK_WRAP), rect, arrival(notice), window);
                dock.min.y += height + TOAST_GAP;
                continue;
            }
            if reach + size(WRAPS[0]).y > room.height() {
                notice.waits = true;
                continue;
            }
            let stacked = |wrap| {
                corner.align_size_within_rect(size(wrap), room).translate(Vec2::Y * -corner.y().to_sign() * reach)
            };
            let own = Place { rect: stacked(WRAPS[0]), wrap: WRAPS[0], grade: None };
            let shunned = |grade: usize| [&grades[grade][..], &taken].concat();
            let kept = notice.aside.map(|at| Place { rect: Rect::from_min_size(at.rect.min, size(at.wrap)), ..at });
            let is_fit = |at: &Place| {
                room.contains_rect(at.rect) && at.grade.is_some_and(|grade| is_clear(at.rect, &shunned(grade)))
            };
            let whole = || WRAPS.into_iter().filter(|wrap| *wrap == WRAPS[0] || !set(notice, *wrap).elided);
            let clear = |grade, wrap| {
                Some(Place { rect: nearest_clear(stacked(wrap), &shunned(grade), room)?, wrap, grade: Some(grade) })
            };
            let hiding =
                |wrap| Some(Place { rect: least_hiding(size(wrap), &taken, &clutter.text, room)?, wrap, grade: None });
            let first_clear =
                |grades: Range<usize>| grades.into_iter().find_map(|grade| whole().find_map(|wrap| clear(grade, wrap)));
            let good = kept.filter(is_fit).or_else(|| first_clear(0..TEXT_GRADE));
            if good.is_none() && notice.is_news() && any_shows {
                (notice.waits, notice.aside) = (true, None);
                continue;
            }
            let place = good.or_else(|| first_clear(TEXT_GRADE..grades.len())).or_else(|| whole().find_map(hiding));
            let Some(Place { rect, wrap, .. }) = place.or(self.map.modal.is_none().then_some(own)) else {
                // It shows from the next frame, or else once there is room in the dock.
                let height = size(DOCK_WRAP).y;
                if dock_height == 0.0 || dock_height + height < DOCK_SHARE * window.height() {
                    (notice.docked, dock_height) = (Some(height), dock_height + height + TOAST_GAP);
                    notice.arrive();
                    any_shows = true;
                }
                continue;
            };
            notice.aside = place.filter(|place| place.rect != own.rect);
            notice.arrive();
            let arrived = arrival(notice);
            any_shows = true;
            // One that is still arriving lies over the next, which it is pushing along.
            taken.extend((arrived == 1.0 || notice.aside.is_some()).then_some(rect.expand(TOAST_GAP / 2.0)));
            self.notice(notice, set(notice, wrap), rect, arrived, window);
            reach += (own.rect.height() + TOAST_GAP) * arrived;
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
