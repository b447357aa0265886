//! A badge for an experience, grown from its name.

use crate::look::Look;
use keel_contracts::{
    Rng,
    topic::name_hash,
    topics::canvas::{Canvas, Color, Point, Shape},
};
use std::f32::consts::TAU;

const SIZE: f32 = 72.0;

pub fn canvas(name: &str, look: &Look) -> Canvas {
    let mut rng = Rng::new(name_hash(name));
    let color = rng.pick(&look.emblems).copied().unwrap_or(look.accent);
    let (arms, waist, is_ringed) = (3 + rng.below(6), rng.range(0.3, 0.62), rng.chance(0.5));
    let turn = |arm: u32| arm as f32 / arms as f32;
    let star = (0..arms).flat_map(|arm| [polar(21.0, turn(arm)), polar(21.0 * waist, turn(2 * arm + 1) / 2.0)]);
    let satellite = |arm| match is_ringed {
        true => Shape::arc([0.0; 2], 27.0, (turn(arm) - 0.25 + 0.03) * TAU, (turn(1) - 0.06) * TAU).stroke(2.0),
        false => Shape::circle(polar(24.0, turn(2 * arm + 1) / 2.0), 2.6),
    };
    let figure = (0..arms).map(|arm| satellite(arm).color(color)).chain([
        Shape::polygon(star).vertical(color.mix(Color::WHITE, 0.65), color).glow(7.0),
        Shape::circle([0.0; 2], 9.0 * waist).color(look.sky[0]),
    ]);
    let tile = || Shape::rect([1.0; 2], [SIZE - 2.0; 2]).rounded(14.0);
    Canvas::new([SIZE; 2]).with([
        tile().vertical(look.sky[0].mix(color, 0.28), look.sky[0].mix(color, 0.06)),
        tile().color(color.fade(0.45)).stroke(1.2),
        Shape::group(figure).at([SIZE / 2.0; 2]),
    ])
}

/// Turns count clockwise from straight up.
fn polar(radius: f32, turns: f32) -> Point {
    [radius * libm::sinf(turns * TAU), -radius * libm::cosf(turns * TAU)]
}
