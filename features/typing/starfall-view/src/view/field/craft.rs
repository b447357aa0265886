//! Draws a hull, whole or damaged.

use crate::{
    content::craft::{Craft, Part},
    view::ink::{AMBER, EMBER, NIGHT, between, haze, plus, times},
};
use keel_contracts::topics::canvas::{Color, Point, Shape};
use std::f32::consts::TAU;

const STEEL: [Color; 2] = [Color::hex(0x4a5572), Color::hex(0x1c2338)];
/// Intact, damaged, heavily damaged and critical.
const STAGES: f32 = 3.0;
const MOST_BLADES: u32 = 3;

#[derive(Clone, Copy, Default)]
pub struct Pose {
    /// The share of it that has been shot away.
    pub damage: f32,
    pub thrust: f32,
    /// How near its guns are to firing, from 0 to 1.
    pub aim: f32,
    pub seconds: f32,
}

/// A point and its mirror image, unless they are the same.
fn both([x, y]: Point) -> impl Iterator<Item = Point> {
    [[x, y], [-x, y]].into_iter().take(if x == 0.0 { 1 } else { 2 })
}

/// The craft about the origin.
pub fn draw(craft: &Craft, pose: Pose) -> Shape {
    let radius = craft.radius;
    let side =
        |points: &[Point], side: f32| Vec::from_iter(points.iter().map(|[x, y]| [side * x * radius, y * radius]));
    let stage = (pose.damage * STAGES).ceil().min(STAGES) / STAGES;
    let paint = craft.paint.mix(NIGHT, 0.25 * stage);
    let shade = |light: f32| if light > 0.0 { paint.mix(Color::WHITE, light) } else { paint.mix(NIGHT, -light) };
    let seam = 0.8 + radius * 0.012;
    let plates = 2 * craft.parts.iter().filter(|part| matches!(part, Part::Armour(_))).count();
    // The last plate holds, so that even a wreck keeps some of its paint.
    let mut to_tear = (stage * (plates as f32 - 1.0)).ceil() as i32;

    let mut shapes = Vec::new();
    for at in craft.engines.iter().copied().flat_map(both).map(|at| times(at, radius)) {
        let width = 2.0 + radius * 0.07;
        let length = width * (1.5 + 3.5 * pose.thrust) * (1.0 + 0.15 * (pose.seconds * 19.0 + at[0]).sin());
        let flame = [[-width, 2.0], [0.0, -length], [width, 2.0]].map(|corner| plus(at, corner));
        shapes.push(Shape::polygon(flame).vertical(EMBER.fade(0.1), craft.light).additive());
    }
    for part in &craft.parts {
        match part {
            Part::Hull(half) => {
                let left = half.iter().rev().filter(|[x, _]| *x > 0.0).map(|[x, y]| [-x * radius, y * radius]);
                let outline = Shape::polygon(side(half, 1.0).into_iter().chain(left));
                shapes.push(outline.clone().vertical(shade(-0.55), shade(-0.05)));
                shapes.push(Shape::polygon(side(half, 1.0)).color(NIGHT.fade(0.25)));
                shapes.push(outline.color(shade(0.3)).stroke(seam));
            }
            Part::Frame(points) => {
                shapes.extend([1.0, -1.0].map(|sign| Shape::polygon(side(points, sign)).vertical(STEEL[1], STEEL[0])));
            }
            Part::Armour(points) => {
                for sign in [1.0, -1.0] {
                    let corners = side(points, sign);
                    if to_tear > 0 {
                        shapes.extend(breach(&corners, pose.seconds));
                    } else {
                        let plate = Shape::polygon(corners);
                        shapes.push(plate.clone().vertical(shade(0.14 - 0.16 * sign), shade(-0.3 - 0.12 * sign)));
                        shapes.push(plate.color(shade(0.45)).stroke(seam * 0.8));
                    }
                    to_tear -= 1;
                }
            }
            Part::Stone(points) => {
                let stone = Shape::polygon(side(points, 1.0));
                shapes
                    .extend([stone.clone().vertical(shade(0.05), shade(-0.65)), stone.color(shade(-0.2)).stroke(seam)]);
            }
            Part::Strip(points) => shapes.extend(
                [1.0, -1.0].map(|sign| Shape::polyline(side(points, sign), seam * 1.3).color(craft.light.fade(0.85))),
            ),
            Part::Pod(at, size) => shapes.extend(both(times(*at, radius)).flat_map(|at| {
                let disc = Shape::circle(at, size * radius);
                [disc.clone().vertical(shade(0.1), shade(-0.65)), disc.color(shade(0.3)).stroke(seam)]
            })),
            Part::Eye(at, size) => shapes.extend(
                both(times(*at, radius))
                    .map(|at| Shape::circle(at, size * radius).color(craft.light).glow(size * radius * 2.0)),
            ),
            Part::Rotor(size, segments) => {
                let sweep = TAU / f32::from(*segments);
                let left = (f32::from(*segments) * (1.0 - 0.8 * pose.damage)).ceil() as u8;
                shapes.extend((0..left).map(|segment| {
                    let from = f32::from(segment) * sweep + pose.seconds * (0.75 - size) * 2.0;
                    Shape::arc([0.0; 2], size * radius, from, sweep * 0.66).color(shade(0.4)).stroke(seam * 2.4)
                }));
            }
        }
    }
    if pose.aim > 0.0 {
        let muzzles = craft.guns.iter().copied().flat_map(both);
        shapes.extend(muzzles.map(|at| haze(times(at, radius), 4.0 + 11.0 * pose.aim, EMBER.mix(AMBER, pose.aim))));
    }
    let body = Shape::group(shapes);
    if craft.spin == 0.0 { body } else { body.rotate(craft.spin * pose.seconds) }
}

/// A boss on a later lap of the roster has a pair of gun blades bolted on for each lap.
pub fn refitted(craft: &Craft, pose: Pose, lap: u32) -> Shape {
    let radius = craft.radius;
    let blade = |nth: u32, side: f32| {
        let (out, up) = (1.55 + 0.3 * nth as f32, 0.12 * nth as f32);
        let at = |x: f32, y: f32| [side * (out + x) * radius, (y - up) * radius];
        let fin = Shape::polygon([at(0.0, -0.5), at(0.16, -0.2), at(0.1, 0.3), at(0.0, 0.75), at(-0.08, -0.1)]);
        [
            Shape::line(at(-1.0, -0.12), at(0.0, -0.12), radius * 0.09).color(STEEL[0]),
            fin.clone().vertical(AMBER.mix(NIGHT, 0.2), EMBER.mix(NIGHT, 0.55)),
            fin.color(AMBER).stroke(1.2),
            haze(at(0.0, 0.75), 7.0 + 12.0 * pose.aim, EMBER),
        ]
    };
    let blades = (0..lap.min(MOST_BLADES)).rev().flat_map(|nth| [blade(nth, -1.0), blade(nth, 1.0)]);
    Shape::group(blades.flatten().chain([draw(craft, pose)]))
}

/// What a plate leaves: a ragged hole, with hot machinery in it.
fn breach(corners: &[Point], seconds: f32) -> [Shape; 3] {
    let middle = times(corners.iter().copied().fold([0.0; 2], plus), 1.0 / corners.len().max(1) as f32);
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let ragged =
        edges.flat_map(|(from, to)| [between(*from, middle, 0.12), between(between(*from, *to, 0.5), middle, 0.45)]);
    let heat = 0.75 + 0.25 * (seconds * 7.0 + middle[0]).sin();
    [
        Shape::polygon(corners.iter().copied()).color(Color::hex(0x1c1418)),
        Shape::polygon(ragged).color(EMBER.fade(0.75)).stroke(1.1),
        Shape::circle(middle, 1.8).color(AMBER.fade(heat)).glow(8.0),
    ]
}
