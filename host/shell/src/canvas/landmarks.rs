//! About where a canvas's text and cards lie, for what must keep off them. It sets no type, so it errs on the wide side.

use super::{MAX_DEPTH, affine::Affine, disc, rect};
use egui::{Pos2, Rect, Vec2, vec2};
use keel_contracts::topics::canvas::{Canvas, Form, Shape};

/// The room for one character, as a share of the text's size. Bold capitals fit.
const CELL: Vec2 = vec2(0.7, 1.2);
/// In points. What is smaller is a key, a bar or a tile, and what is larger is scenery.
const LEAST_CARD: Vec2 = vec2(100.0, 48.0);
const LARGEST_PLATE: Vec2 = vec2(480.0, 240.0);
const MAX_PLATE_CORNERS: usize = 16;
const MAX_LANDMARKS: usize = 512;

/// One piece of text, or a card: a large rounded rectangle, or a polygon or disc of the size of a HUD's plate or dial.
#[derive(Clone, Copy)]
pub struct Landmark {
    /// What it is aligned to, which stays put while a counter grows.
    pub anchor: Pos2,
    pub bounds: Rect,
    pub is_card: bool,
}

/// Those in sight on a canvas that is fitted `into` a rectangle.
pub fn landmarks(canvas: &Canvas, into: Rect) -> Vec<Landmark> {
    let (to_window, mut found) = (Affine::fitting(canvas.size.into(), into), Vec::new());
    gather(&canvas.shapes, &to_window, to_window.bounds(rect([0.0; 2], canvas.size)), 0, &mut found);
    found
}

fn gather(shapes: &[Shape], to_window: &Affine, clip: Rect, depth: usize, found: &mut Vec<Landmark>) {
    let landmark = |at: [f32; 2], own: Rect, is_card| Landmark {
        anchor: to_window.apply(at.into()).to_pos2(),
        bounds: to_window.bounds(own).intersect(clip),
        is_card,
    };
    let card = |own: Rect, largest: Vec2| {
        let card = landmark(own.min.into(), own, true);
        Rect::from_min_max(LEAST_CARD.to_pos2(), largest.to_pos2())
            .contains(card.bounds.size().to_pos2())
            .then_some(card)
    };
    for shape in shapes {
        match &shape.form {
            _ if found.len() == MAX_LANDMARKS => return,
            Form::Text { text, at, size, align, .. } => {
                let columns = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
                let cell = CELL * *size;
                let extent = cell * vec2(columns as f32, text.lines().count() as f32);
                let corner = Pos2::from(*at) - vec2(extent.x * align.fraction(), cell.y / 2.0);
                let text = landmark(*at, Rect::from_min_size(corner, extent), false);
                found.extend(text.bounds.is_positive().then_some(text));
            }
            Form::Rect { at, size, radius } if *radius > 0.0 => found.extend(card(rect(*at, *size), Vec2::INFINITY)),
            Form::Circle { center, radius } => found.extend(card(disc(*center, *radius), LARGEST_PLATE)),
            Form::Polygon(points) if points.len() <= MAX_PLATE_CORNERS => {
                let own = points.iter().fold(Rect::NOTHING, |own, point| own | Rect::from_pos(point.into()));
                found.extend(card(own, LARGEST_PLATE));
            }
            Form::Group { shapes, transform, clip: own, opacity } if *opacity > 0.0 && depth < MAX_DEPTH => {
                let inner = to_window.after(&transform.into());
                let clip = own.map_or(clip, |[at, size]| clip.intersect(inner.bounds(rect(at, size))));
                gather(shapes, &inner, clip, depth + 1, found);
            }
            _ => {}
        }
    }
}
