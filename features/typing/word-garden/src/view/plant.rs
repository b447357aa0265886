//! The plant that a word grows. Everything about it comes from the word's hash, so it is the same in any garden.

use super::flower::{Flower, blade};
use crate::content::Look;
use keel_contracts::{
    Rng, digest,
    topics::canvas::{Color, Point, Shape},
};

/// How many straight pieces make a stem.
const PIECES: u8 = 8;
/// How much of its height it has at each stage.
const HEIGHTS: [f32; 5] = [0.0, 0.2, 0.55, 0.85, 1.0];

#[derive(Debug, PartialEq)]
pub struct Species {
    pub flower: Flower,
    green: Color,
    height: f32,
    /// How far its head and its middle lie to the side, as shares of its height.
    lean: f32,
    bow: f32,
    leaves: u8,
    /// A leaf's length and width.
    leaf: Point,
    phase: f32,
}

impl Species {
    pub fn of(word: &str, look: &Look) -> Self {
        let mut rng = Rng::new(digest(word.bytes()));
        Self {
            flower: Flower::pick(&mut rng, look),
            green: rng.pick(&look.leaves).copied().unwrap_or(look.ink),
            height: rng.range(112.0, 150.0),
            lean: rng.range(-0.1, 0.1),
            bow: rng.range(-0.07, 0.07),
            leaves: 3 + rng.below(3) as u8,
            leaf: [rng.range(36.0, 50.0), rng.range(7.0, 13.0)],
            phase: rng.range(0.0, 6.0),
        }
    }

    /// The plant, rooted at the origin. `growth` is its stage, or on the way to one.
    pub fn draw(&self, growth: f32, seconds: f32) -> Shape {
        let stage = (growth as usize).min(HEIGHTS.len() - 2);
        let height = self.height * (HEIGHTS[stage] + (HEIGHTS[stage + 1] - HEIGHTS[stage]) * (growth - stage as f32));
        let lean = self.lean + 0.025 * (0.9 * seconds + self.phase).sin();
        let stem = |along: f32| [height * along * (lean * along + 4.0 * self.bow * (1.0 - along)), -height * along];
        let points = (0..=PIECES).map(|piece| stem(f32::from(piece) / f32::from(PIECES)));
        let mut shapes = vec![Shape::polyline(points, 3.0 + 0.4 * growth).color(self.green)];

        let tip = self.green.mix(Color::hex(0xd8f27a), 0.4);
        let leaf = |size: f32| blade(self.leaf[0] * size, self.leaf[1] * size).vertical(tip, self.green);
        let unfurled = (growth - 1.0).clamp(0.0, 1.0) * (0.6 + 0.1 * growth);
        for nth in (0..self.leaves).filter(|_| unfurled > 0.0) {
            let (along, side) = (0.1 + 0.55 * f32::from(nth) / f32::from(self.leaves), f32::from(nth % 2) * 2.0 - 1.0);
            shapes.push(leaf(unfurled * (1.1 - 0.6 * along)).rotate(side * (1.1 - 0.5 * along) + lean).at(stem(along)));
        }
        // The first pair of leaves crowns it until the bud takes their place.
        let crown = growth.min(1.0).min(3.0 - growth);
        if crown > 0.0 {
            let first = || blade(24.0 * crown, 8.0 * crown).vertical(tip, self.green);
            shapes.extend([-0.95, 0.95].map(|radians| first().rotate(radians).at(stem(1.0))));
        }
        let (budded, opened) = ((growth - 2.0).min(1.0), (growth - 3.0).min(1.0));
        let place = |head: Shape, size: f32| head.scale([size; 2]).rotate(2.0 * lean - 3.0 * self.bow).at(stem(1.0));
        if budded > 0.0 && opened < 1.0 {
            shapes.push(place(self.flower.bud(self.green), budded.min(1.0 - opened)));
        }
        if opened > 0.0 {
            // It opens a little too far, and settles.
            shapes.push(place(self.flower.draw(self.green), opened * (1.0 + 2.0 * opened * (1.0 - opened))));
        }
        Shape::group(shapes)
    }
}
