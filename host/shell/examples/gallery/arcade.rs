//! A busy arcade frame to time.

use crate::shapes::{CYAN, GOLD, PINK, SIZE, moth, sky, star};
use keel_contracts::{
    Rng,
    topics::canvas::{Canvas, Color, Font, Shape},
};

/// 1,500 shapes: a sky, two ridges, stars, glowing sparks, ships, shots and text.
pub fn frame(tick: u64) -> Canvas {
    let scatter = |index: u32, speed: f32| {
        let mut rng = Rng::new(index.into());
        [(rng.unit() * SIZE[0] + speed * tick as f32) % SIZE[0], 80.0 + 560.0 * rng.unit()]
    };
    let ridge = |base: f32| {
        (0..=80)
            .map(move |step| (step as f32, step as f32 + base + tick as f32 / 30.0))
            .map(move |(step, at)| [16.0 * step, base + 30.0 * (at * 0.21).sin() + 12.0 * (at * 0.83).sin()])
    };
    let hill =
        |base, color| Shape::polygon(ridge(base).chain([SIZE, [0.0, SIZE[1]]])).vertical(color, Color::hex(0x06040f));
    sky()
        .with((0..500).map(|index| Shape::circle(scatter(index, 0.2), 1.0).color(Color::WHITE.fade(0.6))))
        .with([hill(560.0, Color::hex(0x2a1b5c)), hill(630.0, Color::hex(0x4a1650))])
        .with([Shape::polyline(ridge(630.0), 2.0).color(PINK).glow(14.0)])
        .with((500..1300).map(|index| Shape::circle(scatter(index, 2.0), 1.6).color(GOLD).glow(6.0).additive()))
        .with(
            (1300..1360)
                .map(|index| star(13.0).color(PINK).glow(8.0).rotate(tick as f32 / 20.0).at(scatter(index, 1.0))),
        )
        .with((1360..1400).map(|index| moth(3.0).glow(10.0).at(scatter(index, 1.5))))
        .with(
            (1400..1480)
                .map(|index| Shape::line([0.0; 2], [36.0, 0.0], 2.0).color(CYAN).glow(8.0).at(scatter(index, 9.0))),
        )
        .with((0..16).map(|index| {
            Shape::text(format!("{:05}", tick * index), [8.0 + 80.0 * index as f32, 30.0], 20.0).font(Font::Mono)
        }))
}
