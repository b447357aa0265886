//! What every drawing needs, and the marks that several share.

use crate::{
    content::{Tables, look::Look},
    game::Game,
};
use keel_contracts::topics::canvas::{Color, Font, Point, Shape};
use std::f32::consts::PI;
use stock_contracts::Bindings;

pub struct Pen<'a> {
    pub tables: &'a Tables,
    pub look: &'a Look,
    pub game: &'a Game,
    pub bindings: &'a Bindings,
    /// It stays at 0 under reduced motion.
    pub seconds: f32,
    pub is_calm: bool,
}

impl Pen<'_> {
    pub fn color_of(&self, emblem: &str) -> Color {
        self.tables.emblems[emblem].color
    }

    /// An emblem about the origin, reaching out to `radius`.
    pub fn emblem(&self, id: &str, radius: f32, color: Color) -> Shape {
        let emblem = &self.tables.emblems[id];
        let lines = emblem.lines.iter().map(|line| Shape::polyline(line.iter().copied(), 2.0));
        let circles = emblem.circles.iter().map(|&[x, y, radius]| Shape::circle([x, y], radius).stroke(2.0));
        Shape::group(lines.chain(circles).map(|shape| shape.color(color))).scale([radius / 12.0; 2])
    }

    /// An action's control, or `otherwise` if it has none.
    pub fn control<'a>(&'a self, action: &str, otherwise: &'a str) -> &'a str {
        self.bindings.label(action).unwrap_or(otherwise)
    }

    pub fn bold(&self, text: impl Into<String>, at: Point, size: f32) -> Shape {
        Shape::text(text, at, size).font(Font::Bold).color(self.look.theme.text)
    }

    pub fn muted(&self, text: impl Into<String>, at: Point, size: f32) -> Shape {
        Shape::text(text, at, size).color(self.look.theme.muted)
    }

    /// A dark plate to write on.
    pub fn plate(&self, at: Point, size: Point, edge: Color) -> Shape {
        let face = Shape::rect(at, size).rounded(14.0);
        Shape::group([face.clone().color(self.look.theme.panel.fade(0.85)), face.color(edge).stroke(1.2)])
    }

    pub fn bar(&self, at: Point, width: f32, fraction: f32, color: Color) -> Shape {
        let track = Shape::rect(at, [width, 7.0]).rounded(3.5).color(self.look.theme.outline);
        let done = Shape::rect(at, [width * fraction.clamp(0.0, 1.0), 7.0]).rounded(3.5).color(color).glow(5.0);
        Shape::group([track].into_iter().chain((fraction * width >= 1.0).then_some(done)))
    }
}

/// The point at this distance from `from`, clockwise from straight up.
pub fn around(from: Point, distance: f32, radians: f32) -> Point {
    [from[0] + distance * radians.sin(), from[1] - distance * radians.cos()]
}

pub fn between(from: Point, to: Point, share: f32) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

pub fn star(at: Point, radius: f32, points: u8, radians: f32) -> Shape {
    let waist = if points > 4 { 0.48 } else { 0.28 };
    let corner = |index: u8| {
        let reach = if index.is_multiple_of(2) { radius } else { radius * waist };
        around(at, reach, radians + f32::from(index) * PI / f32::from(points))
    };
    Shape::polygon((0..2 * points).map(corner))
}

pub fn duration(seconds: u64) -> String {
    match seconds {
        0..60 => format!("{seconds} s"),
        60..3600 => format!("{} min {} s", seconds / 60, seconds % 60),
        3600..86_400 => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
        _ => format!("{} d {} h", seconds / 86_400, seconds / 3600 % 24),
    }
}

pub fn badges(count: u32) -> String {
    format!("{count} Badge{}", if count == 1 { "" } else { "s" })
}
