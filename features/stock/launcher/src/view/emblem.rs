//! A badge for an experience that has no picture, grown from its name.

use crate::look::Look;
use keel_contracts::{
    Rng,
    topics::canvas::{Color, Point, Shape},
};
use std::f32::consts::TAU;

/// It fills a tile of this size.
pub fn shapes(name: &str, size: Point, look: &Look) -> [Shape; 2] {
    let mut rng = name.bytes().fold(Rng::new(0), |mut rng, byte| Rng::new(rng.u64() ^ u64::from(byte)));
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
    [
        Shape::rect([0.0; 2], size).vertical(look.sky[0].mix(color, 0.28), look.sky[0].mix(color, 0.06)),
        Shape::group(figure).scale([size[1] / 76.0; 2]).at(size.map(|side| side / 2.0)),
    ]
}

/// Turns count clockwise from straight up.
fn polar(radius: f32, turns: f32) -> Point {
    [radius * libm::sinf(turns * TAU), -radius * libm::cosf(turns * TAU)]
}
