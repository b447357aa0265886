//! About where a canvas's text lies, for what must keep off it. It sets no type, so it errs on the wide side.

use super::{MAX_DEPTH, affine::Affine, rect};
use egui::{Pos2, Rect, Vec2, vec2};
use keel_contracts::topics::canvas::{Canvas, Form, Shape};

/// The room for one character, as a share of the text's size. Bold capitals fit.
const CELL: Vec2 = vec2(0.7, 1.2);
const MAX_PIECES: usize = 512;

/// One piece of text.
#[derive(Clone, Copy)]
pub struct Lettering {
    /// What it is aligned to, which stays put while a counter grows.
    pub anchor: Pos2,
    pub bounds: Rect,
}

/// The text that is in sight on a canvas that is fitted `into` a rectangle.
pub fn lettering(canvas: &Canvas, into: Rect) -> Vec<Lettering> {
    let (to_window, mut found) = (Affine::fitting(canvas.size.into(), into), Vec::new());
    gather(&canvas.shapes, &to_window, to_window.bounds(rect([0.0; 2], canvas.size)), 0, &mut found);
    found
}

fn gather(shapes: &[Shape], to_window: &Affine, clip: Rect, depth: usize, found: &mut Vec<Lettering>) {
    for shape in shapes {
        match &shape.form {
            _ if found.len() == MAX_PIECES => return,
            Form::Text { text, at, size, align, .. } => {
                let columns = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
                let (at, cell) = (Pos2::from(*at), CELL * *size);
                let extent = cell * vec2(columns as f32, text.lines().count() as f32);
                let own = Rect::from_min_size(at - vec2(extent.x * align.fraction(), cell.y / 2.0), extent);
                let (anchor, bounds) = (to_window.apply(at.to_vec2()).to_pos2(), to_window.bounds(own).intersect(clip));
                found.extend(bounds.is_positive().then_some(Lettering { anchor, bounds }));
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
