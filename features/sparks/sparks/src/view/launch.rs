//! The launch: the Makers fall into the seed, it rises, and it becomes a star.

use super::{
    pen::{Pen, around, between, star},
    seed::Seed,
};
use crate::scene::RING_RADIUS;
use keel_contracts::{
    Rng,
    topics::canvas::{Align, Point, Shape},
};
use std::f32::consts::TAU;

const PAD: Point = [0.0, 110.0];
const ZENITH: Point = [0.0, -195.0];
const LIFT_OFF_S: f32 = 1.8;
/// The launch's sound strikes its chord here.
const ARRIVAL_S: f32 = 4.0;

pub fn flight(pen: &Pen, seconds: f32) -> Vec<Shape> {
    if pen.is_calm {
        let caption = pen.bold("The seed is rising…", [0.0, 0.0], 30.0).align(Align::Center);
        let star = Shape::group(new_star(pen)).opacity((seconds / ARRIVAL_S).min(1.0));
        return vec![star, caption];
    }
    match seconds {
        ..LIFT_OFF_S => gather(pen, seconds / LIFT_OFF_S),
        LIFT_OFF_S..ARRIVAL_S => rise(pen, (seconds - LIFT_OFF_S) / (ARRIVAL_S - LIFT_OFF_S)),
        _ => {
            let left = (1.0 - (seconds - ARRIVAL_S)).max(0.0);
            let wave = Shape::circle(ZENITH, 700.0 * (1.0 - left * left)).stroke(5.0).color(pen.look.seed.fade(left));
            [vec![wave, Shape::halo(ZENITH, 520.0, pen.look.theme.text.fade(0.8 * left))], new_star(pen)].concat()
        }
    }
}

fn gather(pen: &Pen, share: f32) -> Vec<Shape> {
    let (radius, makers) = (RING_RADIUS * (1.0 - share * share), &pen.tables.makers);
    let mut shapes = vec![Shape::circle(PAD, radius).stroke(3.0).color(pen.look.seed.fade(share)).glow(12.0)];
    shapes.extend(makers.iter().enumerate().map(|(index, (id, _))| {
        let radians = index as f32 * TAU / makers.len() as f32 + 7.0 * share * share;
        pen.emblem(id, 22.0, pen.color_of(id)).glow(6.0).at(around(PAD, radius, radians))
    }));
    let squash = 0.2 * share * share;
    let shiver = 3.0 * share * (pen.seconds * 60.0).sin();
    shapes.push(Seed::GROWN.shape(pen).scale([1.0 + squash, 1.0 - squash]).at([PAD[0] + shiver, PAD[1]]));
    shapes
}

fn rise(pen: &Pen, share: f32) -> Vec<Shape> {
    let (look, size, mut rng) = (pen.look, 1.0 - 0.7 * share, Rng::new(2));
    let [x, y] = between(PAD, ZENITH, share * share * (3.0 - 2.0 * share));
    let plume = Shape::polygon([[x - 40.0 * size, y], [x + 40.0 * size, y], [x, y + 420.0]]);
    let mut shapes = vec![plume.vertical(look.seed, look.ember.fade(0.0)).additive()];
    shapes.extend((0..48).map(|_| {
        let life = (rng.unit() + share * 3.0).fract();
        let at = [x + rng.range(-130.0, 130.0) * life, y + 400.0 * life];
        star(at, 9.0 * (1.0 - life), 4, life).color(look.seed.mix(look.ember, life)).glow(5.0)
    }));
    shapes.push(Seed::GROWN.shape(pen).scale([size * 0.92, size * 1.1]).at([x, y]));
    shapes
}

pub fn new_star(pen: &Pen) -> Vec<Shape> {
    let (look, pulse) = (pen.look, 4.0 * (pen.seconds * 1.5).sin());
    vec![
        Shape::halo(ZENITH, 210.0, look.seed.fade(0.4)),
        star(ZENITH, 68.0 - pulse, 4, TAU / 8.0).color(look.seed).glow(14.0),
        star(ZENITH, 112.0 + pulse, 4, 0.0).radial(look.theme.text, look.seed).glow(18.0),
    ]
}
