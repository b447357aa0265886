//! What is written beside a cabinet: what it plays, the way out, and its pause menu.

use crate::{
    content::Cabinet,
    patron::{LEAVE, PAUSED, RESTART, RESUME, SETTINGS},
};
use arcade_contracts::CARD_SLOT;
use keel_contracts::topics::ui::{Align, Anchor, Node, Screen};
use stock_contracts::{
    Device,
    menu::{PAUSE_LAYER, hints},
};

pub fn about(cabinet: &Cabinet, device: Device, is_out_of_order: bool) -> Screen {
    let advice = if is_out_of_order {
        Node::label("Out of order: its game would not start.").style("warning")
    } else {
        Node::label(cabinet.controls(device)).style("small")
    };
    let lines = [
        Node::label(cabinet.name.to_uppercase()).style("accent").color(cabinet.color),
        Node::rule(),
        Node::label(&cabinet.about),
        advice,
        Node::slot(CARD_SLOT),
    ];
    Screen::new("arcade.about", Node::panel(lines).width(320.0).gap(8.0).padding(16.0)).anchor(Anchor::Right)
}

pub fn way_out(key: &str) -> Screen {
    let hint = hints(&[(&[key], "Pause, or walk away")]);
    Screen::new("arcade.way-out", Node::panel([hint]).padding(8.0)).anchor(Anchor::BottomLeft).margin(16.0)
}

pub fn paused(cabinet: &Cabinet, device: Device, has_settings: bool) -> Screen {
    let heading = [Node::caption(&cabinet.name), Node::label("Paused").style("title")];
    let entries = Node::column([
        Node::button(RESUME, "Keep playing").style("primary").autofocus(),
        Node::button(LEAVE, "Walk away"),
        Node::button(RESTART, "Start over"),
    ])
    .with(has_settings.then(|| Node::button(SETTINGS, "Settings")));
    let panel = Node::panel([
        Node::column(heading).align(Align::Center).gap(2.0),
        Node::label(cabinet.controls(device)).style("small"),
        entries,
        hints(&[(&["Enter", "A"], "Select"), (&["Esc", "B"], "Keep playing")]).justify(Align::Center),
    ]);
    Screen::new(PAUSED, panel.width(400.0).gap(18.0)).layer(PAUSE_LAYER).modal().backdrop().closable()
}
