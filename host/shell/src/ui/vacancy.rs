//! Finds a place on the screen that a toast can have.

use super::map::{Map, Role};
use crate::canvas::Landmark;
use egui::{Align2, Rect, Vec2, vec2};

/// Between the places that are tried.
const SIDESTEP: f32 = 16.0;
/// How far a toast keeps from a card, a picture or text, where it can.
const ELBOW_ROOM: f32 = 4.0;

/// The last of the [grades](Clutter::grades).
pub const TEXT_GRADE: usize = 2;

/// What a toast would rather not cover.
#[derive(Default)]
pub struct Clutter {
    pub text: Vec<Rect>,
    pub pictures: Vec<Rect>,
    /// Panels too.
    pub cards: Vec<Rect>,
}

impl Clutter {
    pub fn note(&mut self, landmark: &Landmark, clip: Rect) {
        if landmark.is_card { &mut self.cards } else { &mut self.text }.push(landmark.bounds.intersect(clip));
    }

    /// What to keep off, from the most that can be hoped for to the least: everything; all but the blank inside of a
    /// card; and only text. A picture that takes most of the room is a backdrop, and does not count.
    fn grades(&self, room: Rect) -> [Vec<Rect>; TEXT_GRADE + 1] {
        let cards = || self.cards.iter().copied().filter(Rect::is_positive);
        let with = |cards: Vec<Rect>| {
            let pictures = self.pictures.iter().filter(|picture| picture.area() < room.area() / 2.0);
            let all = cards.iter().chain(pictures.chain(&self.text).filter(|rect| rect.is_positive()));
            all.map(|rect| rect.expand(ELBOW_ROOM)).collect()
        };
        [with(cards().collect()), with(cards().flat_map(edges).collect()), self.text.clone()]
    }
}

fn edges(card: Rect) -> [Rect; 4] {
    let Rect { min, max } = card;
    [card.with_max_x(min.x), card.with_min_x(max.x), card.with_max_y(min.y), card.with_min_y(max.y)]
}

/// The room that is left for toasts in one frame.
pub struct Vacancy {
    room: Rect,
    corner: Align2,
    taken: Vec<Rect>,
    grades: [Vec<Rect>; TEXT_GRADE + 1],
}

impl Vacancy {
    /// `stack` is the size of all the toasts together.
    pub fn new(map: &Map, clutter: &Clutter, stack: Vec2, room: Rect) -> Self {
        Self { room, corner: clearer_corner(map, stack, room), taken: reserved(map), grades: clutter.grades(room) }
    }

    pub fn take(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    /// In the corner where toasts start, or `reach` above or below that.
    pub fn in_corner(&self, size: Vec2, reach: f32) -> Rect {
        self.corner.align_size_within_rect(size, self.room).translate(Vec2::Y * -self.corner.y().to_sign() * reach)
    }

    /// Whether a place is free, and clear of one of the [grades](Clutter::grades).
    pub fn holds(&self, place: Rect, grade: usize) -> bool {
        self.room.expand(0.5).contains_rect(place)
            && is_clear(place, &self.taken)
            && is_clear(place, &self.grades[grade])
    }

    /// The place nearest to the corner that it [holds](Self::holds).
    pub fn clear(&self, size: Vec2, grade: usize) -> Option<Rect> {
        nearest_clear(self.in_corner(size, 0.0), &[&self.grades[grade][..], &self.taken].concat(), self.room)
    }

    pub fn least_hiding(&self, size: Vec2) -> Option<Rect> {
        least_hiding(size, &self.taken, &self.grades[TEXT_GRADE], self.room)
    }
}

/// What a toast must never cover: the controls, disabled or not, and the key hints.
fn reserved(map: &Map) -> Vec<Rect> {
    controls(map).map(|(seen, _)| seen).chain(map.hints.iter().copied()).collect()
}

/// The part of each control that is in sight, and its whole area. Of a scroll, only the bar is one.
fn controls(map: &Map) -> impl Iterator<Item = (Rect, f32)> {
    map.targets.iter().filter(|target| !map.is_covered(target)).filter_map(|target| {
        let rect = match target.role {
            Role::Scroll { bar, .. } => bar.is_positive().then_some(bar),
            _ => target.looks_like_control().then_some(target.rect),
        }?;
        Some((rect.intersect(target.clip), rect.area()))
    })
}

fn is_clear(place: Rect, taken: &[Rect]) -> bool {
    taken.iter().all(|other| !other.intersect(place).is_positive())
}

/// The place nearest to `wanted` that touches nothing that is taken, if the room has one.
fn nearest_clear(wanted: Rect, taken: &[Rect], room: Rect) -> Option<Rect> {
    if is_clear(wanted, taken) {
        return Some(wanted);
    }
    let distance = |rect: &Rect| rect.min.distance_sq(wanted.min);
    clear_places(wanted.size(), taken, room).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// Of the places that touch nothing that is taken, the one that hides the least of what is written.
fn least_hiding(size: Vec2, taken: &[Rect], written: &[Rect], room: Rect) -> Option<Rect> {
    let hidden = |place: Rect| {
        written
            .iter()
            .map(|text| text.intersect(place))
            .filter(Rect::is_positive)
            .map(|under| under.area())
            .sum::<f32>()
    };
    let places = clear_places(size, taken, room).map(|place| (hidden(place), place));
    places.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
}

/// From the bottom right.
fn clear_places(size: Vec2, taken: &[Rect], room: Rect) -> impl Iterator<Item = Rect> {
    let steps = (room.size() - size) / SIDESTEP;
    let shifts =
        (0..=steps.y as u16).flat_map(move |up| (0..=steps.x as u16).map(move |left| vec2(left.into(), up.into())));
    let places = shifts.map(move |shift| Rect::from_min_size(room.max - size - shift * SIDESTEP, size));
    places.filter(|place| is_clear(*place, taken))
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

#[cfg(test)]
mod tests {
    use super::*;
    use egui::pos2;

    #[test]
    fn a_toast_steps_off_the_controls_to_the_nearest_room() {
        let rect = |left, top, width, height| Rect::from_min_size(pos2(left, top), vec2(width, height));
        let (room, corner) = (rect(0.0, 0.0, 1280.0, 720.0), rect(980.0, 660.0, 300.0, 60.0));
        let (rail, button) = (rect(1120.0, 0.0, 160.0, 720.0), rect(0.0, 688.0, 1280.0, 32.0));
        assert_eq!(nearest_clear(corner, &[], room), Some(corner));
        assert_eq!(nearest_clear(corner, &[rail, button], room), Some(rect(820.0, 628.0, 300.0, 60.0)));
        assert_eq!(nearest_clear(corner, &[room], room), None);
    }

    #[test]
    fn with_no_clear_room_a_toast_hides_as_little_text_as_it_can() {
        let band = |top: f32| Rect::from_min_size(pos2(0.0, top), vec2(300.0, 64.0));
        let (word, room) = (Rect::from_min_size(pos2(0.0, 80.0), vec2(40.0, 20.0)), band(0.0) | band(128.0));
        assert_eq!(least_hiding(band(0.0).size(), &[band(0.0)], &[word, band(128.0)], room), Some(band(64.0)));
    }
}
