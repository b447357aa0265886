//! The toasts that are due: how long each lasts, and where it goes.

use super::vacancy::{Clutter, TEXT_GRADE, Vacancy};
use crate::{
    bounds::shorten,
    canvas::{Landmark, landmarks},
};
use egui::{Galley, Rect, Vec2, pos2, vec2};
use keel_contracts::topics::{Toast, Tone, canvas::Canvas};
use std::{cmp::Reverse, collections::VecDeque, sync::Arc};

const MAX_TOASTS: usize = 5;
const MAX_CHARS: usize = 800;
const MAX_LANDMARKS: usize = 512;
pub const TOAST_PADDING: Vec2 = vec2(66.0, 26.0);
/// The widths at which a toast's text is wrapped, in the order tried. The last fits beside a page of a menu.
pub const WRAPS: [f32; 3] = [480.0, 260.0, 116.0];
pub const TOAST_GAP: f32 = 10.0;
pub const TOAST_MARGIN: f32 = 20.0;
pub const FADE_SECONDS: f32 = 0.3;
/// The wrap of a toast in the dock, which is wide so that the dock is low, and the most of the window that the dock takes.
const DOCK_WRAP: f32 = 860.0;
const DOCK_SHARE: f32 = 0.4;

#[derive(Clone, Copy)]
pub struct Place {
    pub rect: Rect,
    pub wrap: f32,
    /// The [grade](Vacancy::holds) of clutter that it is clear of.
    grade: Option<usize>,
}

pub struct Notice {
    pub toast: Toast,
    pub count: u32,
    /// How many buttons the player had pressed when it came. It may be the answer to the last of them.
    clicks: u64,
    age_seconds: f32,
    pub left_seconds: f32,
    /// While it has none, it waits, and its time does not run out.
    pub place: Option<Place>,
    /// Its height in the dock, once it has found no place that is clear of a modal screen's controls and hints.
    docked: Option<f32>,
}

impl Notice {
    fn is_news(&self) -> bool {
        matches!(self.toast.tone, Tone::Info | Tone::Success)
    }

    fn settle(&mut self, place: Option<Place>) {
        if std::mem::replace(&mut self.place, place).is_none() && place.is_some() {
            self.age_seconds = 0.0;
        }
    }

    /// How far it has slid in, from 0 to 1.
    pub fn arrival(&self, still: bool) -> f32 {
        if still { 1.0 } else { 1.0 - (1.0 - self.age_seconds / 0.25).max(0.0).powi(3) }
    }
}

#[derive(Default)]
pub struct Toasts {
    /// The newest is last.
    pub notices: VecDeque<Notice>,
    /// Whether they have left the stack. They go back to it only once all have gone.
    is_scattered: bool,
    clicks: u64,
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
            (same.count, same.left_seconds, same.clicks) = (same.count.saturating_add(1), left_seconds, self.clicks);
            return;
        }
        if self.notices.len() == MAX_TOASTS {
            // Chatter must not push out an error.
            self.notices.remove(self.notices.iter().position(|notice| notice.toast.tone != Tone::Error).unwrap_or(0));
        }
        let (clicks, place, docked) = (self.clicks, None, None);
        self.notices.push_back(Notice { toast, count: 1, clicks, age_seconds: 0.0, left_seconds, place, docked });
    }

    pub fn note_click(&mut self) {
        self.clicks += 1;
    }

    /// Fades out the good news that has been seen. Warnings and errors stay.
    pub fn make_way(&mut self) {
        let is_stale = |notice: &Notice| notice.is_news() && notice.age_seconds > FADE_SECONDS;
        self.notices.retain(|notice| !(notice.place.is_none() && is_stale(notice)));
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
            notice.left_seconds -= if notice.place.is_some() { seconds } else { 0.0 };
            notice.left_seconds > 0.0
        });
        self.is_scattered &= !self.is_empty();
    }
}

/// Sets a toast's text at a wrap.
type Setter<'a> = &'a dyn Fn(&Notice, f32) -> Arc<Galley>;

/// Giving them places.
impl Toasts {
    /// `stack` is the size of them all together.
    pub fn arrange(
        &mut self,
        vacancy: &mut Vacancy,
        set: Setter,
        stack: Vec2,
        window: Rect,
        has_modal: bool,
        still: bool,
    ) {
        self.is_scattered |= !vacancy.holds(vacancy.in_corner(stack, 0.0), 0);
        if self.is_scattered { self.scatter(vacancy, set, window, has_modal) } else { self.stack(vacancy, set, still) }
    }

    /// The newest is in the corner.
    fn stack(&mut self, vacancy: &Vacancy, set: Setter, still: bool) {
        let mut reach = 0.0;
        for notice in self.notices.iter_mut().rev() {
            let size = set(notice, WRAPS[0]).size() + TOAST_PADDING;
            notice.settle(Some(Place { rect: vacancy.in_corner(size, reach), wrap: WRAPS[0], grade: Some(0) }));
            reach += (size.y + TOAST_GAP) * notice.arrival(still);
        }
    }

    /// Bad news chooses first, then what may answer the player's last click, and then what is already on show. Each stays
    /// where it is while that is as clear as it was, and narrows if it must. Good news waits for the others to go before
    /// it takes a place that is not clear. With no room clear even of a modal screen's controls and hints, a toast goes to
    /// a dock that the screen gives way to.
    fn scatter(&mut self, vacancy: &mut Vacancy, set: Setter, window: Rect, has_modal: bool) {
        let mut dock_height = self.dock_height();
        let mut dock = window.with_min_y(window.bottom() - dock_height);
        vacancy.take(dock);
        let mut queue = Vec::from_iter(&mut self.notices);
        queue.sort_by_key(|notice| (notice.is_news(), Reverse(notice.clicks), notice.place.is_none()));
        for (rank, notice) in queue.into_iter().enumerate() {
            let size = |wrap| set(notice, wrap).size() + TOAST_PADDING;
            if let Some(height) = notice.docked {
                let corner = pos2(window.right() - TOAST_MARGIN - size(DOCK_WRAP).x, dock.top());
                let rect = Rect::from_min_size(corner, size(DOCK_WRAP));
                notice.settle(Some(Place { rect, wrap: DOCK_WRAP, grade: None }));
                dock.min.y += height + TOAST_GAP;
                continue;
            }
            let whole = || WRAPS.into_iter().filter(|wrap| *wrap == WRAPS[0] || !set(notice, *wrap).elided);
            let clear = |grade| {
                whole()
                    .find_map(|wrap| Some(Place { rect: vacancy.clear(size(wrap), grade)?, wrap, grade: Some(grade) }))
            };
            let kept = notice.place.map(|at| Place { rect: Rect::from_min_size(at.rect.min, size(at.wrap)), ..at });
            let kept = kept.filter(|at| at.grade.is_some_and(|grade| vacancy.holds(at.rect, grade)));
            let mut place = kept.or_else(|| (0..TEXT_GRADE).find_map(clear));
            if place.is_none() && (rank == 0 || !notice.is_news()) {
                let hiding = |wrap| Some(Place { rect: vacancy.least_hiding(size(wrap))?, wrap, grade: None });
                let over_all = || Place { rect: vacancy.in_corner(size(WRAPS[0]), 0.0), wrap: WRAPS[0], grade: None };
                place = clear(TEXT_GRADE)
                    .or_else(|| whole().find_map(hiding))
                    .or_else(|| (rank == 0 && !has_modal).then(over_all));
                // It shows from the next frame, or else once there is room in the dock.
                let height = size(DOCK_WRAP).y;
                if place.is_none() && (dock_height == 0.0 || dock_height + height < DOCK_SHARE * window.height()) {
                    (notice.docked, dock_height) = (Some(height), dock_height + height + TOAST_GAP);
                }
            }
            place.iter().for_each(|place| vacancy.take(place.rect.expand(TOAST_GAP / 2.0)));
            notice.settle(place);
        }
    }
}
