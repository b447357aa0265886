//! The night sky: stars, an aurora, the moon and far islands.

use super::{HEIGHT, HORIZON, Moment};
use crate::look::Look;
use keel_contracts::{
    Rng,
    topics::canvas::{Color, Shape},
};
use std::f32::consts::{PI, TAU};

pub fn shapes(moment: Moment, look: &Look) -> Vec<Shape> {
    let mut shapes = vec![
        Shape::rect([0.0, 0.0], [moment.width, HEIGHT]).color(look.sea[0]),
        Shape::rect([0.0, 0.0], [moment.width, HORIZON]).vertical(look.sky[0], look.sky[1]),
    ];
    shapes.extend(stars(moment, look));
    shapes.extend(aurora(moment, look));
    shapes.extend(moon(moment, look));
    shapes.extend(islands(moment, look));
    shapes
}

fn stars(moment: Moment, look: &Look) -> impl Iterator<Item = Shape> {
    let mut rng = Rng::new(7);
    (0..(moment.width / 7.0) as u32).map(move |_| {
        let (at, size) = ([rng.range(0.0, moment.width), rng.range(0.0, HORIZON)], rng.unit() * rng.unit());
        let twinkle = 0.7 + 0.3 * moment.sway(rng.range(0.4, 1.8), rng.range(0.0, TAU));
        let clear_of_haze = 1.0 - 0.9 * at[1] / HORIZON;
        let color = look.moon.mix(look.accent, rng.unit() * 0.5).fade(twinkle * clear_of_haze);
        Shape::circle(at, 0.55 + 1.2 * size).color(color).glow(if size > 0.6 { 5.0 } else { 0.0 })
    })
}

/// Curtains of thin rays that are brightest at their hems.
fn aurora(moment: Moment, look: &Look) -> impl Iterator<Item = Shape> {
    const RAY: f32 = 4.0;
    let [low, high] = look.aurora;
    (0..(moment.width / RAY) as u32 + 1).flat_map(move |ray| {
        let x = ray as f32 * RAY;
        let slope = 90.0 * (0.5 - x / moment.width);
        let hem = 270.0 + slope + 46.0 * moment.sway(0.11, x * 0.0052) + 16.0 * moment.sway(-0.23, x * 0.0137);
        let folds = 0.62 + 0.24 * moment.sway(0.35, x * 0.021) + 0.14 * moment.sway(-0.6, x * 0.083);
        let (tall, light) = (130.0 + 110.0 * folds, 0.24 * folds * (0.15 + 0.85 * x / moment.width));
        [
            Shape::rect([x - RAY, hem - tall], [2.0 * RAY, tall])
                .vertical(high.fade(0.0), low.mix(high, 0.2).fade(light)),
            Shape::rect([x - RAY, hem], [2.0 * RAY, 34.0]).vertical(low.mix(high, 0.2).fade(light), low.fade(0.0)),
        ]
        .map(Shape::additive)
    })
}

fn moon(moment: Moment, look: &Look) -> Vec<Shape> {
    let [x, y] = [moment.moon_x(), HORIZON - 112.0];
    let crater = |(dx, dy, radius)| Shape::circle([x + dx, y + dy], radius).color(look.sky[1].fade(0.09));
    let halo = Shape::circle([x, y], 260.0).radial(look.moon.fade(0.13), look.moon.fade(0.0)).additive();
    let craters = [(-16.0, -14.0, 11.0), (15.0, 9.0, 14.0), (-12.0, 22.0, 6.0), (17.0, -24.0, 5.0)].map(crater);
    [halo, Shape::circle([x, y], 48.0).color(look.moon).glow(26.0)].into_iter().chain(craters).collect()
}

fn islands(moment: Moment, look: &Look) -> [Shape; 3] {
    let island = |seed, from: f32, to: f32, height: f32, shade| {
        let mut rng = Rng::new(seed);
        let ridge = (0..=18).map(|step| {
            let along = step as f32 / 18.0;
            let rise = libm::sinf(along * PI).max(0.0) * rng.range(0.62, 1.0) * height;
            [(from + (to - from) * along) * moment.width, HORIZON + 6.0 - rise]
        });
        Shape::polygon(ridge).vertical(look.sky[1].mix(Color::BLACK, shade), look.sky[1].mix(Color::BLACK, shade * 0.6))
    };
    [island(3, 0.55, 1.12, 74.0, 0.3), island(5, -0.1, 0.27, 58.0, 0.35), island(11, -0.12, 0.14, 40.0, 0.55)]
}
