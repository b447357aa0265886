//! The name, drawn in strokes and standing on a keel.

use crate::look::Look;
use keel_contracts::topics::canvas::{Canvas, Color, Point, Shape};

const K: &[&[Point]] = &[&[[0.0, 0.0], [0.0, 70.0]], &[[46.0, 0.0], [14.0, 35.0], [48.0, 70.0]]];
const E: &[&[Point]] = &[&[[44.0, 0.0], [0.0, 0.0], [0.0, 70.0], [44.0, 70.0]], &[[0.0, 35.0], [34.0, 35.0]]];
const L: &[&[Point]] = &[&[[0.0, 0.0], [0.0, 70.0], [44.0, 70.0]]];

const KEEL: [Point; 7] =
    [[6.0, 106.0], [290.0, 106.0], [262.0, 115.0], [176.0, 117.0], [146.0, 140.0], [118.0, 140.0], [124.0, 117.0]];

pub fn canvas(look: &Look) -> Canvas {
    let letters = [K, E, E, L].into_iter().zip([12.0, 90.0, 164.0, 238.0]).flat_map(|(strokes, x)| {
        strokes
            .iter()
            .map(move |stroke| Shape::polyline(stroke.iter().copied(), 11.0).color(Color::WHITE).at([x, 16.0]))
    });
    let keel =
        Shape::polygon(KEEL.into_iter().chain([[22.0, 115.0]])).horizontal(look.aurora[1], look.accent).glow(6.0);
    Canvas::new([300.0, 150.0]).with([keel]).with(letters)
}
