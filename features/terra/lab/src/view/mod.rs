//! The lab's screen, and the damage numbers.

mod arsenal;
mod binder;
mod dials;
mod doll;
mod editor;
mod field;
mod numbers;
mod overrides;

pub use numbers::Numbers;

use crate::client::{Client, OPEN, Tab};
use keel_contracts::{
    prelude::*,
    topics::{
        display::Display,
        ui::{Node, Screen, Size},
    },
};
use stock_contracts::{
    Bindings, Device,
    menu::{PAUSE_LAYER, hints},
};

pub fn screen(client: &Client, frame: &Frame, stage: &mut Stage) {
    if !client.is_open {
        return;
    }
    let page = match client.tab {
        Tab::Arsenal => match &client.draft {
            Some(draft) => overrides::page(draft),
            None => arsenal::page(client, is_narrow(frame, stage), stage),
        },
        Tab::Dials => dials::page(client, is_narrow(frame, stage), stage),
        Tab::Encounter => field::encounter(stage),
        Tab::Dummies => field::dummies(client, stage),
        Tab::Sets => binder::page(&client.binder, stage),
        Tab::Items => match &client.doll.editor {
            Some(editor) => editor::page(editor, stage),
            None => doll::page(&client.doll, is_narrow(frame, stage)),
        },
    };
    let tabs =
        Tab::ALL.into_iter().filter(|tab| *tab != Tab::Items || client.doll.sheets.is_some() || *tab == client.tab);
    let tabs = Node::tabs("lab.tabs", tabs.map(|tab| format!("{tab:?}")), client.tab as usize);
    let bindings = stage.get::<Bindings>().unwrap_or_default();
    let on_pad = bindings.device == Device::Pad;
    // The bumpers work the first tabs that are enabled. They must turn the editor's pages, and not discard its piece.
    let tabs = if client.doll.editor.is_some() { tabs.enabled(!on_pad) } else { tabs.autofocus() };
    let header = Node::row([Node::label("Lab").style("title"), tabs.fill(), Node::button("lab.close", "Close")]);
    let status = match &client.status {
        Some(Ok(news)) => Node::label(news).style("success"),
        Some(Err(why)) => Node::label(why).style("warning"),
        None => Node::label("The range keeps running while this is open.").style("small"),
    };
    let back = match &client.doll.editor {
        Some(editor) if editor.picking.is_some() => "Back",
        _ if client.is_editing() => "Discard",
        _ => "Back to the range",
    };
    let hints = if on_pad {
        hints(&[(&["LB", "RB"], "Tabs"), (&["B"], back)])
    } else {
        // The lab's own key closes all of it, where Escape goes back by one step.
        let closes = bindings.label(OPEN).filter(|_| !client.is_editing());
        hints(&[(&Vec::from_iter(closes.into_iter().chain(["Esc"])), back)])
    };
    let footer = Node::row([status.id("lab.status").fill(), hints]);
    let panel = Node::panel([header.gap(28.0), page.height(Size::Fill), Node::rule(), footer]);
    let root = panel.width(1180.0).height(672.0).padding(20.0);
    stage.show(Screen::new("lab.screen", root).layer(PAUSE_LAYER - 1).modal().backdrop().closable());
}

/// Whether the full layout would overflow. At a UI scale of 1, a picture is 720 points tall.
fn is_narrow(frame: &Frame, stage: &mut Stage) -> bool {
    let ui_scale = stage.get::<Display>().map_or(1.0, |display| display.ui_scale);
    720.0 * frame.size[0] < 1150.0 * ui_scale * frame.size[1]
}

fn note(text: impl Into<String>) -> Node {
    Node::label(text).style("small")
}

/// A captioned column that scrolls.
fn pane(id: &str, title: &str, rows: impl IntoIterator<Item = Node>) -> Node {
    Node::column([Node::caption(title), Node::scroll(id, rows).gap(6.0).height(Size::Fill)]).height(Size::Fill)
}

/// A table of labels and values.
fn fact_list(facts: Vec<(String, String)>) -> Node {
    let row = |(label, value)| Node::row([Node::label(label).style("small").width(160.0), Node::label(value).fill()]);
    Node::column(facts.into_iter().map(row)).gap(2.0)
}

fn selected_if(is_selected: bool, node: Node) -> Node {
    if is_selected { node.style("selected") } else { node }
}

/// Each heading once, in the order that it first comes.
fn headings<'a>(all: impl Iterator<Item = &'a String>) -> Vec<&'a str> {
    all.fold(Vec::new(), |mut seen, heading| {
        if !seen.contains(&heading.as_str()) {
            seen.push(heading);
        }
        seen
    })
}
