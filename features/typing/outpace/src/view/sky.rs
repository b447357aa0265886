//! The air that the comet is flying into: its colours, sun, clouds, first stars and aurora.

use super::{HORIZON, Picture};
use crate::content::Look;
use keel_contracts::{
    Rng,
    topics::canvas::{Color, Shape},
};

/// Where the air's middle colour lies.
const MIDDLE: f32 = 310.0;
const RAY: f32 = 26.0;

/// The look of a sky, or of the way between two.
pub struct Air {
    pub colors: [Color; 3],
    pub land: Color,
    stars: f32,
    aurora: f32,
}

impl Air {
    pub fn at(sky: f32, look: &Look) -> Self {
        let (from, to, amount) = (look.sky(sky as usize), look.sky(sky as usize + 1), sky.fract());
        Self {
            colors: [0, 1, 2].map(|height| from.air[height].mix(to.air[height], amount)),
            land: from.land.mix(to.land, amount),
            stars: from.stars + (to.stars - from.stars) * amount,
            aurora: from.aurora + (to.aurora - from.aurora) * amount,
        }
    }
}

pub fn draw(air: &Air, scroll: f32, has_aurora: bool, picture: &mut Picture) {
    let [top, middle, horizon] = air.colors;
    picture.add(picture.band(picture.top - 1.0, MIDDLE + 1.0).vertical(top, middle));
    picture.add(picture.band(MIDDLE, HORIZON + 20.0).vertical(middle, horizon));
    if air.stars > 0.02 {
        stars(7, 20, picture.right, air.stars * 0.8, scroll, picture);
    }
    if has_aurora && air.aurora > 0.02 {
        aurora(air.aurora, scroll, picture);
    }
    let sun = [1130.0, HORIZON - 78.0];
    picture.add(Shape::halo(sun, 330.0, horizon.fade(0.3)));
    picture.add(Shape::halo(sun, 96.0, horizon.fade(0.45)));
    picture.add(Shape::circle(sun, 42.0));
    clouds(air, scroll, picture);
}

/// Those of a field of stars that lie to the left of `edge`. They thin toward the horizon.
pub fn stars(seed: u64, count: usize, edge: f32, strength: f32, scroll: f32, picture: &mut Picture) {
    let (mut rng, width) = (Rng::new(seed), picture.right - picture.left);
    for _ in 0..count {
        let (across, down, size, phase) = (rng.unit(), rng.unit(), rng.unit(), rng.range(0.0, 9.0));
        let x = picture.left + (across * width - scroll * 0.015).rem_euclid(width);
        // They keep under the run's figures, where one would pass for a decimal point.
        let y = 120.0 + down * (HORIZON - 220.0);
        let twinkle = 0.75 + 0.25 * (picture.seconds * (0.8 + size) + phase).sin();
        let light = strength * twinkle * (1.0 - 0.6 * down) * ((edge - x) / 80.0).min(1.0);
        if light > 0.0 {
            let star = Shape::circle([x, y], 0.8 + 1.3 * size * size).color(picture.look.ink.fade(light));
            picture.add(star.glow(if size > 0.8 { 5.0 } else { 0.0 }));
        }
    }
}

/// Two curtains of soft upright rays, which overlap.
fn aurora(strength: f32, scroll: f32, picture: &mut Picture) {
    let time = picture.seconds * 0.25;
    for (curtain, color) in picture.look.aurora.into_iter().enumerate() {
        let depth = curtain as f32;
        for ray in 0..((picture.right - picture.left) / RAY) as usize + 2 {
            let x = picture.left + (ray as f32 - 1.0 + depth / 2.0) * RAY;
            let swell = 0.5 + 0.5 * (x / 230.0 - time + 2.5 * depth).sin();
            if swell < 0.2 {
                continue;
            }
            let along = x + scroll * 0.04 + depth * 700.0;
            let hem = 225.0 - 55.0 * depth + 38.0 * (along / 190.0 + time).sin() + 12.0 * (along / 67.0 - time).sin();
            let height = 120.0 + swell * (90.0 + 45.0 * (x / 13.0 + 3.0 * time).sin());
            let ray = Shape::rect([x, hem + 30.0 - height], [2.4 * RAY, height]);
            picture.add(ray.radial(color.fade(0.85 * strength * (swell - 0.2)), color.fade(0.0)).additive());
        }
    }
}

/// Long, flat clouds, lit from below.
fn clouds(air: &Air, scroll: f32, picture: &mut Picture) {
    let (mut rng, lap) = (Rng::new(23), picture.right - picture.left + 700.0);
    let (shade, light) = (air.colors[1].fade(0.1), air.colors[2].fade(0.42));
    for nth in 0..5 {
        let (y, length) = (rng.range(130.0, 400.0), rng.range(150.0, 330.0));
        let moved = scroll * rng.range(0.08, 0.2) + picture.seconds * 2.0;
        let x = picture.left - 400.0 + (nth as f32 / 5.0 * lap - moved).rem_euclid(lap);
        for (from, share, down) in [(0.22, 0.5, -11.0), (0.0, 1.0, 0.0), (0.5, 0.65, 13.0)] {
            let wisp = Shape::rect([x + from * length, y + down], [share * length, 11.0]).rounded(5.5);
            picture.add(wisp.vertical(shade, light));
        }
    }
}
