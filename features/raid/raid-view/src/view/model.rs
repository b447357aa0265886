//! Turns a drawing from content into shapes.

use super::scene::{NIGHT, Scene};
use crate::content::art::{Art, Figure, Ink, Motion, Part};
use keel_contracts::topics::canvas::{Color, Form, Point, Shape, Transform};
use std::f32::consts::{PI, TAU};

/// How a drawing stands at one moment.
#[derive(Clone, Copy, Default)]
pub struct Pose {
    pub seconds: f64,
    /// In place of the drawing's own.
    pub tint: Option<Color>,
    pub glow: f32,
    /// From 0 to 1.
    pub thrust: f32,
    pub aim_radians: f32,
}

impl Scene<'_> {
    pub fn pose(&self, phase: f32) -> Pose {
        Pose { seconds: self.seconds + f64::from(phase), glow: self.look.glow, thrust: 1.0, ..Pose::default() }
    }
}

/// Scales by `scale`, mirrors or narrows by `facing`, turns and moves.
pub fn placed(shape: Shape, offset: Point, scale: f32, facing: f32, radians: f32) -> Shape {
    shape.transform(Transform { scale: [scale * facing, scale], radians, offset })
}

/// A drawing with the bottom of its box at `foot`.
pub fn standing(art: &Art, pose: Pose, foot: Point, scale: f32) -> Shape {
    placed(draw(art, pose), [foot[0], foot[1] - art.size[1] / 2.0 * scale], scale, 1.0, 0.0)
}

pub fn draw(art: &Art, pose: Pose) -> Shape {
    let mut shapes = Vec::new();
    for part in &art.parts {
        let shape = moved(part, inked(part, part.tint.or(pose.tint).unwrap_or(art.tint), pose.glow), pose);
        shapes.extend(part.twin.then(|| shape.clone().scale([-1.0, 1.0])));
        shapes.push(shape);
    }
    Shape::group(shapes)
}

pub fn figure(figure: &Figure) -> Shape {
    match *figure {
        Figure::Polygon(ref points) => Shape::polygon(points.iter().copied()),
        Figure::Line(width, ref points) => match points[..] {
            [from, to] => Shape::line(from, to, width),
            _ => Shape::polyline(points.iter().copied(), width),
        },
        Figure::Disc(radius) => Shape::circle([0.0; 2], radius),
        Figure::Oval(across, down) => Shape::polygon(
            (0..32).map(|step| polar(step as f32 * TAU / 32.0, 1.0)).map(|[x, y]| [x * across, y * down]),
        ),
        Figure::Box(width, height, radius) => {
            Shape::rect([-width / 2.0, -height / 2.0], [width, height]).rounded(radius)
        }
        Figure::Star(points, inner, outer) => Shape::polygon(
            (0..2 * usize::from(points))
                .map(|step| polar(step as f32 * PI / f32::from(points) - PI / 2.0, [outer, inner][step % 2])),
        ),
    }
}

pub fn polar(radians: f32, length: f32) -> Point {
    [radians.cos() * length, radians.sin() * length]
}

fn inked(part: &Part, tint: Color, glow: f32) -> Vec<Shape> {
    let shape = figure(&part.form);
    let (light, dark) = (|by| tint.mix(Color::WHITE, by), |by| tint.mix(NIGHT, by));
    match part.ink {
        Ink::Hull if matches!(part.form, Figure::Line(..)) => vec![shape.color(tint)],
        Ink::Hull => vec![shape.clone().vertical(dark(0.5), dark(0.88)), shape.color(tint).stroke(1.6).glow(glow)],
        Ink::Plate => vec![shape.vertical(light(0.12), dark(0.45))],
        Ink::Shadow => vec![shape.color(dark(0.86))],
        Ink::Neon => vec![shape.color(light(0.25)).glow(glow)],
        Ink::Glass => vec![shape.vertical(light(0.8), tint)],
        Ink::Chrome => vec![shape.clone().color(tint).stroke(2.0).glow(glow), shape.vertical(light(0.95), tint)],
        Ink::Haze => vec![shape.radial(tint, tint.fade(0.0)).additive()],
        Ink::Flame => vec![shape.horizontal(tint.fade(0.0), tint).additive()],
    }
}

fn moved(part: &Part, shapes: Vec<Shape>, pose: Pose) -> Shape {
    let turn = |hz: f32| (pose.seconds * f64::from(hz)).fract() as f32 * TAU;
    let (mut transform, mut opacity) = (Transform { offset: part.at, ..Transform::default() }, 1.0);
    match part.motion {
        Motion::Still => {}
        Motion::Spin(hz) => transform.radians = turn(hz),
        Motion::Rotor(hz) => transform.scale[0] = turn(hz).cos(),
        Motion::Sway(hz) => transform.radians = 0.16 * turn(hz).sin(),
        Motion::Pulse(hz) => opacity = 0.68 + 0.32 * turn(hz).sin(),
        Motion::Thrust => transform.scale[0] = (0.18 + 0.82 * pose.thrust) * (1.0 + 0.1 * turn(13.0).sin()),
        Motion::Aim => transform.radians = pose.aim_radians,
    }
    Form::Group { shapes, transform, clip: None, opacity }.into()
}
