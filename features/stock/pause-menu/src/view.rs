//! The menu's screen.

use crate::menu::{LAUNCHER, QUIT, RESUME, Reason, SCREEN};
use keel_contracts::topics::ui::{Align, Node, Screen};
use stock_contracts::menu::{PAUSE_LAYER, PAUSE_SLOT, hints};

pub fn screen(game: &str, title: &str, reason: Reason) -> Screen {
    let why = match reason {
        Reason::Asked => None,
        Reason::LostFocus => Some("The window lost focus."),
        Reason::LostPad => Some("A gamepad was disconnected."),
    };
    let heading = Node::column([Node::caption(game), Node::label(title).style("title")])
        .with(why.map(|why| Node::label(why).style("warning")))
        .align(Align::Center)
        .gap(2.0);
    let entries = [
        Node::button(RESUME, "Resume").style("primary").autofocus(),
        Node::slot(PAUSE_SLOT),
        Node::button(LAUNCHER, "Back to launcher"),
        Node::button(QUIT, "Quit"),
    ];
    let hints = hints(&[(&["Enter", "A"], "Select"), (&["Esc", "B"], "Resume")]).justify(Align::Center);
    let panel = Node::panel([heading, Node::column(entries), hints]).width(400.0).gap(20.0);
    Screen::new(SCREEN, panel).layer(PAUSE_LAYER).modal().backdrop().closable()
}
