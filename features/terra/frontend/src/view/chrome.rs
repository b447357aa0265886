//! Pieces that several screens share.

use crate::{content::Mark, link::Refusal};
use keel_contracts::{
    prelude::*,
    topics::{
        canvas::{Canvas, Color, Font, Point, Shape},
        ui::{Align, Node, Screen, Size, Theme},
    },
};
use stock_contracts::{Bindings, Device, menu};
use terra_contracts::Vitals;

/// Of canvases and of screens: over the HUD, and under the pause menu.
pub const LAYER: i32 = 80;
const HEIGHT: f32 = 720.0;

/// One that fills the window.
pub fn canvas(frame: &Frame, layer: i32) -> Canvas {
    Canvas::new(frame.canvas_size([0.0, HEIGHT])).layer(layer)
}

/// A modal screen that fills the window, and leaves the scene behind it to be seen and dragged.
pub fn page(id: &str, rows: impl IntoIterator<Item = Node>) -> Screen {
    Screen::new(id, Node::column(rows).fill().height(Size::Fill)).layer(LAYER).margin(20.0).modal().closable()
}

/// The row between a page's heading and its hints.
pub fn body(left: Node, right: impl IntoIterator<Item = Node>) -> Node {
    let cells = Node::row([left, Node::spring()]).with(right);
    cells.align(Align::Start).height(Size::Fill)
}

pub fn heading(caption: impl Into<String>, title: impl Into<String>) -> Node {
    Node::column([Node::caption(&caption.into()), Node::label(title).style("title")]).gap(0.0)
}

/// A fact, and its value at the right.
pub fn fact(name: &str, value: impl Into<String>) -> Node {
    Node::row([Node::label(name).style("muted").fill(), Node::label(value).style("strong")])
}

pub fn refusal(refusal: Option<Refusal>) -> Option<Node> {
    refusal.map(|why| Node::label(why.to_string()).style("refusal"))
}

pub fn chosen(node: Node, is_chosen: bool) -> Node {
    if is_chosen { node.style("selected") } else { node }
}

/// A card in a list. Its content keeps clear of the bar that marks the chosen one.
pub fn entry(id: String, content: Node, is_chosen: bool) -> Node {
    chosen(Node::card(id, [Node::row([Node::space(2.0), content.fill()]).gap(6.0)]).padding(8.0), is_chosen)
}

#[derive(Clone, Copy)]
pub enum Hint {
    Select,
    Tabs,
    Turn,
    Back(&'static str),
}

/// The controls, on the device that was used last.
pub fn hints(hints: &[Hint], stage: &mut Stage) -> Node {
    let on_pad = stage.get::<Bindings>().is_some_and(|bindings| bindings.device == Device::Pad);
    let hint = |hint: &Hint| -> (&[&str], &str) {
        match (*hint, on_pad) {
            (Hint::Select, false) => (&["Enter"], "Select"),
            (Hint::Select, true) => (&["A"], "Select"),
            (Hint::Tabs, false) => (&["Arrows"], "Move and change"),
            (Hint::Tabs, true) => (&["LB", "RB"], "Tabs"),
            (Hint::Turn, false) => (&["Q", "E", "Drag"], "Turn"),
            (Hint::Turn, true) => (&["Right stick"], "Turn"),
            (Hint::Back(meaning), false) => (&["Esc"], meaning),
            (Hint::Back(meaning), true) => (&["B"], meaning),
        }
    };
    // A key's cap has a margin of its own, and the last word has none.
    let hints = Node::row([menu::hints(&hints.iter().map(hint).collect::<Vec<_>>()), Node::space(6.0)]).gap(0.0);
    Node::row([Node::panel([hints]).padding(6.0)])
}

/// The horned mark in its cage, 100 units across, about the origin.
pub fn mark(mark: &Mark, theme: &Theme, eyes: Color) -> Shape {
    let flipped = |[x, y]: &Point| [-x, *y];
    let inner = mark.outline.iter().rev().filter(|point| point[0] != 0.0).map(flipped);
    let outline = Shape::polygon(mark.outline.iter().copied().chain(inner));
    let corner = |step: u8| (f32::from(step) * std::f32::consts::FRAC_PI_4).sin_cos();
    let cage = Shape::polygon((0..8).map(corner).map(|(sin, cos)| [49.0 * sin, 49.0 * cos]));
    let lines = mark.lines.iter().map(|line| Shape::polyline(line.iter().copied(), 0.8).color(theme.panel));
    let half = Shape::group(lines.chain([Shape::polygon(mark.eye.iter().copied()).color(eyes).glow(5.0)]));
    Shape::group([
        cage.clone().color(theme.panel),
        cage.color(theme.accent).stroke(0.9).glow(3.0),
        outline.vertical(theme.text, theme.muted.mix(theme.outline, 0.5)),
        half.clone(),
        half.scale([-1.0, 1.0]),
    ])
}

/// A padlock, to go beside a line of text.
pub fn padlock(color: Color) -> Node {
    let shackle = Shape::circle([7.0, 7.0], 3.6).color(color).stroke(1.6);
    Node::canvas(
        Canvas::new([14.0, 18.0]).with([shackle, Shape::rect([1.0, 8.0], [12.0, 9.0]).rounded(1.5).color(color)]),
    )
    .width(14.0)
}

/// The three bars, since a pause puts the visor away.
pub fn vitals(Vitals { now, full, .. }: Vitals, theme: &Theme) -> Node {
    let pools = [
        ("SHIELD", now.shield, full.shield, Color::hex(0x3d82ff)),
        ("ARMOR", now.armor, full.armor, theme.warning),
        ("HEALTH", now.health, full.health, theme.danger),
    ];
    let bars = pools.into_iter().zip([8.0, 24.0, 40.0]).flat_map(|((name, now, full, color), y)| {
        let bar = |share: f32| Shape::rect([58.0, y - 3.5], [90.0 * share, 7.0]);
        [
            Shape::text(name, [2.0, y], 12.0).font(Font::Bold).color(theme.muted),
            bar(1.0).color(theme.outline),
            bar((now / full.max(1.0)).min(1.0)).color(color),
            Shape::text(format!("{:.0}", now.ceil()), [180.0, y], 13.0).font(Font::Bold).align(Align::End),
        ]
    });
    Node::canvas(Canvas::new([184.0, 48.0]).with(bars))
}
