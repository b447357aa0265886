//! The UI slots that other features and mods fill, each just clear of its seat, and the comms line.

use super::{Readout, chrome::MARGIN, energy, glyph, tracker, vitals, weapon};
use keel_contracts::{
    prelude::*,
    topics::ui::{Align, Anchor, Node, Screen},
};
use terra_contracts::slots::{self, Comms};

/// Under every menu.
const LAYER: i32 = -10;
const GAP: f32 = 8.0;
const COMMS_WIDTH: f32 = 350.0;

pub fn show(hud: &Readout, comms: Option<&Comms>, stage: &mut Stage) {
    let points = |units: f32| units * hud.points_per_unit;
    for (slot, anchor, align, seat) in [
        (slots::TOP_LEFT, Anchor::TopLeft, Align::Start, vitals::height(hud)),
        (slots::TOP, Anchor::Top, Align::Center, glyph::BOTTOM),
        (slots::TOP_RIGHT, Anchor::TopRight, Align::End, energy::height(hud)),
        (slots::BOTTOM_LEFT, Anchor::BottomLeft, Align::Start, tracker::HEIGHT),
        (slots::BOTTOM, Anchor::Bottom, Align::Center, 0.0),
        (slots::BOTTOM_RIGHT, Anchor::BottomRight, Align::End, weapon::height(hud)),
    ] {
        let (fills, mut rest) = (Node::slot(slot).id(slot).align(align), Node::space(points(seat + GAP)));
        if let Some(Comms { speaker, text }) = comms.filter(|_| anchor == Anchor::Bottom) {
            let lines = [
                Node::caption(speaker).color(hud.colors.gold),
                Node::label(text).style("small").color(hud.colors.text),
            ];
            rest = Node::panel(lines).gap(2.0).padding(10.0).width(points(COMMS_WIDTH));
        }
        let is_top = matches!(anchor, Anchor::TopLeft | Anchor::Top | Anchor::TopRight);
        let column = Node::column(if is_top { [rest, fills] } else { [fills, rest] }).gap(0.0).align(align);
        stage.show(Screen::new(slot, column).layer(LAYER).anchor(anchor).margin(points(MARGIN)));
    }
}
