//! The palette, the type and the small shapes that everything else is drawn with.

use keel_contracts::{
    text,
    topics::canvas::{Align, Color, Font, Point, Shape},
};
use starfall_contracts::field::{Band, Power};
use std::ops::Range;

pub const NIGHT: Color = Color::hex(0x060a18);
pub const EDGE: Color = Color::hex(0x34487a);
pub const TEXT: Color = Color::hex(0xf0f5ff);
pub const MUTED: Color = Color::hex(0xa3b4d8);
pub const CYAN: Color = Color::hex(0x58e6ff);
pub const GREEN: Color = Color::hex(0x72f0a8);
pub const AMBER: Color = Color::hex(0xffbe63);
pub const EMBER: Color = Color::hex(0xff7a3d);
pub const RED: Color = Color::hex(0xff5a6e);
pub const VIOLET: Color = Color::hex(0xc792ff);

pub fn band(band: Band) -> (&'static str, Color) {
    [("CALM", CYAN), ("BUSY", GREEN), ("PRESSED", AMBER), ("OVERRUN", RED)][band as usize]
}

pub fn power(power: Power) -> (&'static str, Color) {
    [("SHIELD", CYAN), ("SLOW", VIOLET), ("REPAIR", GREEN), ("FOCUS", AMBER), ("NUKE", RED)][power as usize]
}

/// A power-up's sign, about the origin and ten units in radius.
pub fn emblem(of: Power, color: Color) -> Shape {
    let outline = |points: &[Point]| Shape::polygon(points.iter().copied()).color(color).stroke(2.0);
    let line = |from, to, width| Shape::line(from, to, width).color(color);
    match of {
        Power::Shield => outline(&[[0.0, -10.0], [8.0, -7.0], [7.0, 4.0], [0.0, 10.0], [-7.0, 4.0], [-8.0, -7.0]]),
        Power::Slow => outline(&[[-7.0, -9.0], [7.0, -9.0], [1.5, 0.0], [7.0, 9.0], [-7.0, 9.0], [-1.5, 0.0]]),
        Power::Repair => Shape::group([line([-7.0, 0.0], [7.0, 0.0], 5.0), line([0.0, -7.0], [0.0, 7.0], 5.0)]),
        Power::Focus => Shape::group([ring([0.0; 2], 8.5, 2.0, color), Shape::circle([0.0; 2], 3.0).color(color)]),
        Power::Nuke => Shape::group([1.05, 3.15, 5.24].map(|from| Shape::arc([0.0; 2], 10.0, from, 1.05).color(color))),
    }
}

pub fn text(words: impl Into<String>, at: Point, size: f32, color: Color) -> Shape {
    Shape::text(words, at, size).color(color)
}

pub fn bold(words: impl Into<String>, at: Point, size: f32, color: Color) -> Shape {
    text(words, at, size, color).font(Font::Bold)
}

pub fn mono(words: impl Into<String>, at: Point, size: f32, color: Color) -> Shape {
    text(words, at, size, color).font(Font::Mono)
}

/// A small heading.
pub fn tag(words: impl Into<String>, at: Point, color: Color) -> Shape {
    bold(words, at, 12.0, color)
}

pub fn centred(text: Shape) -> Shape {
    text.align(Align::Center)
}

pub fn ending(text: Shape) -> Shape {
    text.align(Align::End)
}

pub fn seconds(ms: u32) -> String {
    format!("{:.1}s", ms as f32 / 1000.0)
}

pub fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

pub fn clock(ms: u32) -> String {
    text::clock(ms / 1000)
}

pub fn ring(at: Point, radius: f32, width: f32, color: Color) -> Shape {
    Shape::circle(at, radius).color(color).stroke(width)
}

/// Light with no body.
pub fn haze(at: Point, radius: f32, color: Color) -> Shape {
    Shape::circle(at, radius).radial(color, color.fade(0.0)).additive()
}

pub fn panel(at: Point, size: Point, edge: Color, width: f32) -> [Shape; 2] {
    let body = Shape::rect(at, size).rounded(5.0);
    [body.clone().color(NIGHT.fade(0.9)), body.color(edge).stroke(width)]
}

pub fn bar(at: Point, [width, height]: Point, share: f32, color: Color) -> [Shape; 2] {
    let part = |share: f32, color| Shape::rect(at, [width * share.clamp(0.0, 1.0), height]).rounded(1.5).color(color);
    [part(1.0, EDGE.fade(0.5)), part(share, color)]
}

/// Four corners around a box.
pub fn brackets([x, y]: Point, [half_width, half_height]: Point, width: f32, color: Color) -> [Shape; 4] {
    [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[right, down]: Point| {
        let [x, y] = [x + right * half_width, y + down * half_height];
        Shape::polyline([[x - right * 9.0, y], [x, y], [x, y - down * 9.0]], width).color(color)
    })
}

pub fn plus(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

pub fn times(a: Point, by: f32) -> Point {
    a.map(|side| side * by)
}

pub fn between(from: Point, to: Point, share: f32) -> Point {
    plus(times(from, 1.0 - share), times(to, share))
}

pub fn distance(a: Point, b: Point) -> f32 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

pub fn polar(radians: f32, length: f32) -> Point {
    [radians.cos() * length, radians.sin() * length]
}

/// Breaks text into lines of about `columns` characters, as ranges of characters. A space stays at the end of its line,
/// and a word is split only if it is longer than a line.
pub fn lines(text: &str, columns: usize) -> Vec<Range<usize>> {
    let (mut lines, mut start, mut end) = (Vec::new(), 0, 0);
    for word in text.split_inclusive(' ') {
        if end > start && end - start + word.trim_end().chars().count() > columns {
            lines.push(start..end);
            start = end;
        }
        end += word.chars().count();
        while end - start > columns + 1 {
            lines.push(start..start + columns);
            start += columns;
        }
    }
    lines.push(start..end);
    lines
}

/// Prose for the canvas, broken to fit `width`.
pub fn paragraph(words: &str, at: Point, width: f32, size: f32, color: Color) -> Shape {
    text(text::wrap(words, (width / (size * 0.53)) as usize).join("\n"), at, size, color)
}
