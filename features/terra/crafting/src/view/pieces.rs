//! How the pieces of a page look.

use crate::{
    client::board::{Amount, Chip, Dial, Icon, Offer},
    content::Tables,
};
use gear_contracts::{Denial, Quality};
use keel_contracts::topics::{
    canvas::{Canvas, Color, Font, Point, Shape},
    ui::{Align, Node},
};

// Canvases cannot read the theme, so these follow the campaign's.
pub const TEXT: Color = Color::hex(0xf2f8fc);
pub const MUTED: Color = Color::hex(0x9db0c0);
pub const FAINT: Color = Color::hex(0x687a8a);
pub const OUTLINE: Color = Color::hex(0x2f4152);
pub const DEEP: Color = Color::hex(0x070d13);
pub const ACCENT: Color = Color::hex(0x4de1ff);
pub const GOOD: Color = Color::hex(0x74f2a0);
pub const SHORT: Color = Color::hex(0xffb53d);

const LINE: f32 = 21.0;

pub fn small(text: impl Into<String>) -> Node {
    Node::label(text).style("small")
}

/// Text on a canvas, which does not wrap, and so is set smaller if it would be wider than `room`.
pub fn fitted(text: &str, at: Point, size: f32, room: f32) -> Shape {
    Shape::text(text, at, size.min(room / (0.56 * text.chars().count().max(1) as f32)))
}

/// `size` across, about the origin.
pub fn glyph(icon: &Icon, size: f32, tables: &Tables) -> Shape {
    let polygons = tables.glyphs.get(&icon.glyph).into_iter().flatten().enumerate();
    let paint = |(index, points): (usize, &Vec<Point>)| match (index, Shape::polygon(points.iter().copied())) {
        (0, shape) => shape.vertical(icon.color, icon.color.mix(DEEP, 0.4)),
        (_, shape) => shape.color(icon.color.mix(Color::WHITE, 0.65)),
    };
    Shape::group(polygons.map(paint).chain(icon.picture.iter().cloned())).scale([size / 20.0; 2])
}

/// An icon on a plate of its colour, from the origin to `side`.
pub fn badge(icon: &Icon, side: f32, tables: &Tables) -> Shape {
    let plate = Shape::rect([0.5; 2], [side - 1.0; 2]).rounded(3.0);
    Shape::group([
        plate.clone().vertical(DEEP, DEEP.mix(icon.color, 0.18)),
        plate.color(icon.color.fade(0.55)).stroke(1.0),
        glyph(icon, side * 0.72, tables).at([side / 2.0; 2]),
    ])
}

pub fn badge_node(icon: &Icon, side: f32, tables: &Tables) -> Node {
    Node::canvas(Canvas::new([side; 2]).with([badge(icon, side, tables)])).width(side)
}

/// A quality's pips, which end at `right`.
pub fn pips(quality: Quality, [right, y]: Point) -> Shape {
    let pip =
        |index: u8| Shape::rect([right - 3.0 - 5.0 * f32::from(index), y - 3.5], [3.0, 7.0]).color(quality.color());
    Shape::group((0..quality.pips()).map(pip))
}

/// A card whose content keeps clear of the bar that marks the chosen one.
pub fn card(chip: &Chip, content: Node, padding: f32) -> Node {
    let card = Node::card(&chip.id, [Node::row([Node::space(2.0), content.fill()]).gap(4.0)]).padding(padding);
    if chip.is_chosen { card.style("selected") } else { card }
}

/// A dim one can still be picked, to be told what it takes.
pub fn chip(chip: &Chip) -> Node {
    let ink = match (chip.is_dim, chip.is_chosen) {
        (true, _) => FAINT,
        (_, true) => TEXT,
        _ => MUTED,
    };
    let card = Node::card(&chip.id, [small(&chip.label).color(ink).align(Align::Center)]).padding(7.0);
    if chip.is_chosen { card.style("selected") } else { card }
}

pub fn dial(dial: &Dial) -> Node {
    Node::choice(&dial.id, &dial.label, &dial.options, dial.selected)
}

/// A table of amounts, each with what `figure` writes at its right.
fn table(amounts: &[Amount], width: f32, tables: &Tables, figure: impl Fn(&Amount) -> (String, Color)) -> Option<Node> {
    let line = |(index, amount): (usize, &Amount)| {
        let (y, (figure, color)) = ((index as f32 + 0.5) * LINE, figure(amount));
        let room = width - 30.0 - 8.0 * figure.chars().count() as f32;
        [
            glyph(&amount.icon, 16.0, tables).at([9.0, y]),
            fitted(&amount.name, [24.0, y], 14.0, room).color(TEXT),
            Shape::text(figure, [width - 1.0, y], 14.0).font(Font::Bold).color(color).align(Align::End),
        ]
    };
    let canvas = Canvas::new([width, LINE * amounts.len() as f32]).with(amounts.iter().enumerate().flat_map(line));
    (!amounts.is_empty()).then(|| Node::canvas(canvas))
}

pub fn price(amounts: &[Amount], width: f32, tables: &Tables) -> Option<Node> {
    table(amounts, width, tables, |Amount { count, held, .. }| match count.saturating_sub(*held) {
        0 => (format!("{count} of {held}"), GOOD),
        short => (format!("{count} ({short} short)"), SHORT),
    })
}

pub fn yields(amounts: &[Amount], width: f32, tables: &Tables) -> Option<Node> {
    table(amounts, width, tables, |amount| (format!("+{}", amount.count), GOOD))
}

/// Why an offer is refused, unless its table of prices already shows it.
pub fn refusal(offer: &Offer) -> Option<Node> {
    let is_shown = |why: &&Denial| matches!(why, Denial::Short { .. }) && !offer.price.is_empty();
    offer.refusal.as_ref().filter(|why| !is_shown(why)).map(|why| small(why.to_string()).color(SHORT))
}

pub fn button(offer: &Offer) -> Node {
    let button = Node::button(&offer.id, &offer.verb).enabled(offer.refusal.is_none());
    if offer.destroys { button.style("danger") } else { button }
}

/// An offer's price, any refusal, and its button, one over the other.
pub fn checkout(offer: &Offer, width: f32, tables: &Tables) -> Node {
    let lines = price(&offer.price, width, tables).into_iter().chain(refusal(offer));
    Node::column(lines).with([button(offer).style("primary").padding(8.0)]).gap(6.0)
}
