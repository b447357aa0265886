//! The name, drawn in strokes and standing on a hull.

use crate::look::Look;
use keel_contracts::topics::canvas::{Canvas, Color, Point, Shape};

const K: &[&[Point]] = &[&[[0.0, 0.0], [0.0, 70.0]], &[[46.0, 0.0], [14.0, 35.0], [48.0, 70.0]]];
const E: &[&[Point]] = &[&[[44.0, 0.0], [0.0, 0.0], [0.0, 70.0], [44.0, 70.0]], &[[0.0, 35.0], [34.0, 35.0]]];
const L: &[&[Point]] = &[&[[0.0, 0.0], [0.0, 70.0], [44.0, 70.0]]];

pub fn canvas(look: &Look) -> Canvas {
    let letters = [K, E, E, L].into_iter().zip([12.0, 90.0, 164.0, 238.0]).flat_map(|(strokes, x)| {
        strokes
            .iter()
            .map(move |stroke| Shape::polyline(stroke.iter().copied(), 11.0).color(Color::WHITE).at([x, 16.0]))
    });
    Canvas::new([300.0, 132.0]).with([hull().horizontal(look.aurora[1], look.accent).glow(6.0)]).with(letters)
}

/// A racing hull from the side, deepest toward the stern.
fn hull() -> Shape {
    let bottom = (0..24).map(|step| {
        let from_bow = step as f32 / 24.0;
        [292.0 - 278.0 * from_bow, 104.0 + 20.0 * libm::sinf(from_bow * 2.5)]
    });
    Shape::polygon(bottom.chain([[14.0, 116.0], [6.0, 104.0]]))
}
