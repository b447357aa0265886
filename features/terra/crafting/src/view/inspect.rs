//! Inspect's column: Refit, and then one row for each other piece of work.

use super::{
    flourish::{Flourish, strip},
    pieces::*,
};
use crate::{
    client::{
        board::{Chip, Offer},
        inspect::{InspectPage, Tray},
    },
    content::Tables,
    widget::INSPECT,
};
use gear_contracts::Denial;
use keel_contracts::topics::ui::{Align, Node, Size};

const WIDTH: f32 = 360.0;
/// Inside the scroll and a row's panel.
const INNER_WIDTH: f32 = 330.0;

pub fn draw(page: &InspectPage, flourish: Option<&Flourish>, tables: &Tables) -> Node {
    let mut rows = Vec::new();
    if let Some(family) = &page.family {
        rows.push(Node::row([Node::caption("Refit"), small(family).align(Align::End).fill()]));
        for socket in &page.sockets {
            let fitted = small(&socket.note).color(TEXT).align(Align::End).fill();
            rows.push(card(socket, Node::row([Node::space(4.0), small(&socket.label), fitted]).gap(0.0), 5.0));
            rows.extend(page.tray.iter().filter(|_| socket.is_chosen).map(|it| tray(it, tables)));
        }
        rows.push(Node::space(2.0));
    }
    rows.push(Node::caption("Workbench"));
    rows.extend(page.offers.iter().map(|offer| row(offer, tables)));
    if page.offers.is_empty() {
        rows.push(small("A chip is not reworked. Gems and Phonons fuse at the Forge."));
    }
    let status = strip(flourish, ("Previews are free", MUTED), WIDTH);
    Node::column([Node::scroll(INSPECT, rows).gap(3.0).height(Size::Fill), status]).gap(6.0).height(Size::Fill)
}

fn tray(Tray { parts, finishes, install }: &Tray, tables: &Tables) -> Node {
    let learned = |it: &Chip| {
        if it.is_dim { chip(it).tooltip("Dismantle a weapon of this family that has it") } else { chip(it) }
    };
    let parts = Node::grid(2, parts.iter().map(|it| learned(it).fill())).gap(3.0);
    // The first has a word, which needs room beside the mark of the chosen one.
    let finish = |(index, it)| if index == 0 { learned(it).width(68.0) } else { learned(it).fill() };
    let finishes = Node::row(finishes.iter().enumerate().map(finish)).gap(3.0);
    Node::panel([parts, finishes, checkout(install, INNER_WIDTH, tables)]).style("inset").padding(8.0).gap(6.0)
}

fn row(offer: &Offer, tables: &Tables) -> Node {
    let note = (!offer.note.is_empty()).then(|| small(&offer.note));
    let words = Node::column([small(&offer.title).color(TEXT)]).with(note).gap(0.0).fill();
    // A price is beside the point while a rule forbids the work.
    let is_for_sale = !matches!(offer.refusal, Some(Denial::Rule(_)));
    Node::panel([Node::row([words, button(offer).padding(5.0).width(124.0)]).gap(6.0)])
        .with(price(&offer.price, INNER_WIDTH, tables).filter(|_| is_for_sale))
        .with(refusal(offer))
        .style("inset")
        .padding(8.0)
        .gap(2.0)
}
