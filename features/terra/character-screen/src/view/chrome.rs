//! The palette, and pieces that several pages share.

use crate::widget::Command;
use gear_contracts::Slot;
use keel_contracts::{
    text,
    topics::{
        canvas::{Canvas, Color, Font, Point, Shape},
        ui::{Align, Node},
    },
};

pub const PANEL: Color = Color::hex(0x0b1219);
pub const WELL: Color = Color::hex(0x070c12);
pub const OUTLINE: Color = Color::hex(0x2f4152);
pub const TEXT: Color = Color::hex(0xf2f8fc);
pub const MUTED: Color = Color::hex(0x9db0c0);
pub const ACCENT: Color = Color::hex(0x4de1ff);
pub const GOOD: Color = Color::hex(0x74f2a0);
pub const WARNING: Color = Color::hex(0xffb53d);
pub const BAD: Color = Color::hex(0xff6672);

/// Between panels, and inside their edges.
pub const GAP: f32 = 6.0;
/// About how wide a letter is, as a share of its size.
const LETTER_WIDTH: f32 = 0.52;

pub fn panel(children: impl IntoIterator<Item = Node>) -> Node {
    Node::panel(children).padding(GAP).gap(GAP)
}

pub fn picture(size: Point, shapes: impl IntoIterator<Item = Shape>) -> Node {
    Node::canvas(Canvas::new(size).with(shapes)).width(size[0])
}

pub fn words(text: impl Into<String>, at: Point, size: f32, color: Color) -> Shape {
    Shape::text(text, at, size).color(color)
}

pub fn bold(text: impl Into<String>, at: Point, size: f32, color: Color) -> Shape {
    words(text, at, size, color).font(Font::Bold)
}

pub fn small(text: impl Into<String>) -> Node {
    Node::label(text).style("small")
}

/// What stands in for a part of the game that is left out.
pub fn absent(what: &str) -> Node {
    Node::column([small(format!("{what} not running")).align(Align::Center)]).padding(8.0)
}

/// A button that is lower than the usual one.
pub fn chip(id: impl Into<String>, label: impl Into<String>) -> Node {
    Node::card(id, [small(label).color(TEXT).align(Align::Center)]).padding(6.0)
}

pub fn button(command: Command, label: impl Into<String>) -> Node {
    chip(command.id(), label)
}

pub fn chosen(node: Node, is_chosen: bool) -> Node {
    if is_chosen { node.style("selected") } else { node }
}

/// A track, and the share of it that is filled.
pub fn bar(at: Point, [width, height]: Point, share: f32, color: Color) -> [Shape; 2] {
    let part = |share: f32| Shape::rect(at, [width * share, height]);
    [part(1.0).color(OUTLINE.fade(0.7)), part(share.clamp(0.0, 1.0)).color(color)]
}

/// Diamonds in a row, of which the first are filled.
pub fn pips([x, y]: Point, filled: u8, count: u8, color: Color) -> impl Iterator<Item = Shape> {
    (0..count).map(move |index| {
        let x = x + 4.5 + 11.0 * f32::from(index);
        let pip = Shape::polygon([[x - 4.5, y], [x, y - 4.5], [x + 4.5, y], [x, y + 4.5]]);
        if index < filled { pip.color(color) } else { pip.color(MUTED.fade(0.6)).stroke(1.0) }
    })
}

/// Points up for better and down for worse, and the colour that goes with it.
pub fn arrow([x, y]: Point, is_better: bool) -> (Shape, Color) {
    let (rise, color) = if is_better { (4.0, GOOD) } else { (-4.0, BAD) };
    (Shape::polygon([[x - 4.5, y + rise], [x + 4.5, y + rise], [x, y - rise]]).color(color), color)
}

fn columns(size: f32, width: f32) -> usize {
    (width / (size * LETTER_WIDTH)) as usize
}

pub fn wrap(prose: &str, size: f32, width: f32) -> Vec<String> {
    text::wrap(prose, columns(size, width))
}

pub fn shorten(line: &str, size: f32, width: f32) -> String {
    text::shorten(line, columns(size, width))
}

pub fn slot_name(slot: Slot) -> String {
    match slot {
        Slot::Wrist => "Wrist Melee".to_owned(),
        Slot::PhysicalShield => "Phys Shield".to_owned(),
        Slot::EnergyShield => "Energy Shield".to_owned(),
        Slot::Ring1 => "Ring 1".to_owned(),
        Slot::Ring2 => "Ring 2".to_owned(),
        _ => format!("{slot:?}"),
    }
}

/// Lays nodes in a row over whatever follows in a column with no gap. The row takes no room, and a strut, which is a
/// gap and so cannot shrink, keeps it as tall as its nodes need.
pub fn floating(height: f32, nodes: impl IntoIterator<Item = Node>) -> Node {
    let strut = Node::column([Node::space(0.0), Node::space(0.0)]).gap(height);
    Node::column([Node::row([strut]).with(nodes).gap(0.0).align(Align::Start)]).height(0.0)
}
