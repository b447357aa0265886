//! The night, the hills and the stars that the player has launched.

use super::pen::{Pen, star};
use keel_contracts::{
    Rng,
    topics::canvas::{Point, Shape},
};

const STARS: usize = 110;
/// Higher up, a star would read as a decimal point in the count.
const STARS_FROM: f32 = 0.17;
const FIREFLIES: f32 = 26.0;
const REEDS: usize = 46;
/// How many launched stars are shown beside the ring.
const ARCHIVE: usize = 24;

/// In pixels, so that it fills a window of any shape.
pub fn shapes(pen: &Pen, [width, height]: Point, rush: f32) -> Vec<Shape> {
    let (look, unit, mut rng) = (pen.look, height / 720.0, Rng::new(5));
    let [top, horizon] = [0, 1].map(|end| look.sky[end].mix(look.rush_sky[end], rush));
    let ambience = pen.game.progress.options.ambience;
    let mut shapes = vec![Shape::rect([0.0; 2], [width, height]).vertical(top, horizon)];
    shapes.extend((0..STARS).map(|_| {
        let (at, radius) = ([rng.unit() * width, rng.range(STARS_FROM, 0.85) * height], rng.range(0.6, 1.6) * unit);
        let twinkle = 0.45 + 0.3 * ambience * (pen.seconds * rng.range(0.5, 2.0) + rng.range(0.0, 6.0)).sin();
        Shape::circle(at, radius).color(look.starlight.fade(twinkle))
    }));

    let ridge = |layer: f32, x: f32| {
        let (wave, ripple) = ((x / unit / 210.0 + layer * 2.3).sin(), (x / unit / 83.0 + layer).sin());
        height - (118.0 - 58.0 * layer + (24.0 - 12.0 * layer) * wave + 6.0 * ripple) * unit
    };
    for (layer, color) in [0.0, 1.0].into_iter().zip(look.hills) {
        let crest = (0..=64_u8).map(|step| f32::from(step) / 64.0 * width).map(|x| [x, ridge(layer, x)]);
        shapes.push(Shape::polygon(crest.chain([[width, height], [0.0, height]])).color(color.mix(top, rush * 0.5)));
    }
    let reed_color = look.hills[1].mix(top, rush * 0.5);
    for _ in 0..REEDS {
        let (x, tall) = (rng.unit() * width, rng.range(14.0, 44.0) * unit);
        let lean = (rng.range(-0.3, 0.3) + 0.12 * ambience * (pen.seconds + x / unit / 90.0).sin()) * tall;
        let ground = ridge(1.0, x) + unit;
        let tip = [x + lean, ground - tall];
        shapes.push(
            Shape::polyline([[x, ground], [x + lean * 0.3, ground - tall * 0.55], tip], 2.0 * unit).color(reed_color),
        );
        shapes.push(Shape::circle(tip, 2.6 * unit).color(reed_color));
    }

    shapes.extend((0..(FIREFLIES * ambience) as usize).map(|_| {
        let (x, life) = (rng.unit() * width, (rng.unit() + pen.seconds * rng.range(0.02, 0.05)).fract());
        let at = [x + 18.0 * unit * (life * 11.0 + x).sin(), height * (0.95 - 0.55 * life)];
        Shape::circle(at, 1.6 * unit).color(look.seed.fade(2.4 * life * (1.0 - life))).glow(6.0 * unit)
    }));
    shapes
}

/// In the scene's units. Each star keeps its place for good.
pub fn archive(pen: &Pen) -> Vec<Shape> {
    let launched = pen.game.progress.legacy.stars.iter().rev().take(ARCHIVE);
    let shapes = launched.flat_map(|launched| {
        let (mut rng, side) = (Rng::new(launched.number.into()), if launched.number % 2 == 1 { -1.0 } else { 1.0 });
        let at = [side * rng.range(250.0, 390.0), rng.range(-215.0, 40.0)];
        let radius = (7.0 + (launched.badges as f32).sqrt()).min(15.0) + (pen.seconds + at[0]).sin();
        [Shape::halo(at, radius * 2.6, pen.look.seed.fade(0.25)), star(at, radius, 4, 0.0).color(pen.look.theme.text)]
    });
    shapes.collect()
}
