//! What several pages and the results have in common.

use crate::{content::Palette, exercise::Exercise, school::STARS};
use keel_contracts::topics::{
    canvas::{Canvas, Shape},
    ui::{Align, Node, Size},
};
use std::f32::consts::PI;

/// The width of the panel that tells of the focused card.
pub const DETAIL_WIDTH: f32 = 372.0;

/// It rounds down, so that a figure never seems to meet a bar that it missed.
pub fn percent(share: f32) -> String {
    format!("{}%", (share * 100.0 + 1e-4).floor())
}

/// A row of stars. Those that are won are filled, and `won` may stop part of the way through one as it arrives.
pub fn stars(won: f32, size: f32, palette: &Palette) -> Node {
    let mut canvas = Canvas::new([f32::from(STARS) * size * 1.1, size]);
    for nth in (0..STARS).map(f32::from) {
        let (middle, grown) = ([(nth + 0.5) * size * 1.1, 0.54 * size], (won - nth).min(1.0));
        canvas.add(star(0.45 * size).color(palette.muted.fade(0.6)).stroke(1.0).at(middle));
        canvas.shapes.extend((grown > 0.0).then(|| star(0.5 * size * grown).color(palette.gold).at(middle)));
    }
    Node::canvas(canvas)
}

pub fn star(radius: f32) -> Shape {
    Shape::polygon((0..10).map(|point| {
        let (angle, reach) = (point as f32 * PI / 5.0, if point % 2 == 0 { radius } else { 0.46 * radius });
        [reach * angle.sin(), -reach * angle.cos()]
    }))
}

/// A card that starts an exercise. The one that a page tells of has the focus as the page opens.
pub fn card(exercise: &Exercise, is_shown: bool, children: impl IntoIterator<Item = Node>) -> Node {
    let card = Node::card(exercise.widget(), children).fill();
    if is_shown { card.autofocus() } else { card }
}

/// A page's title and motto, how far along the player is, and a button to what comes next.
pub fn banner(title: &str, motto: &str, tally: String, done: f32, next: Option<Node>) -> Node {
    let name = Node::column([Node::label(title).style("heading"), Node::label(motto).style("small")]).gap(0.0).fill();
    let headway = Node::column([Node::label(tally).style("small"), Node::progress(done)]).gap(4.0).width(220.0);
    Node::row([name, headway]).with(next.map(|next| next.style("primary").width(DETAIL_WIDTH))).gap(16.0)
}

/// Rows of cards, each under its name, beside the panel that tells of one.
pub fn ladder(id: &str, columns: usize, cards: Vec<(&str, Node)>, detail: Vec<Node>) -> Node {
    let rows = cards.chunk_by(|a, b| a.0 == b.0).map(|row| {
        let cards = Node::grid(row.len().min(columns) as u16, row.iter().map(|(_, card)| card.clone())).gap(8.0);
        Node::column([Node::caption(row[0].0), cards]).gap(4.0)
    });
    let detail = Node::panel([Node::scroll(format!("{id}-detail"), detail).gap(8.0)]).padding(18.0);
    let rows = Node::scroll(id, rows).gap(10.0).fill();
    Node::row([rows, detail.width(DETAIL_WIDTH)]).align(Align::Start).gap(16.0).height(Size::Fill)
}
