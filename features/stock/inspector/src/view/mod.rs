//! The panel: its header, timeline, tabs and the selected feature.

mod graph;
mod log;
mod look;
mod net;
mod state;
mod time;
mod timeline;

use crate::{
    inspector::{Inspector, Tab, listed},
    summons::{SHOW, TAKE_KEYS, TAKE_PAD},
    widget,
};
use keel_contracts::{
    prelude::*,
    topics::{
        input::Control,
        inspect::{FeatureReport, Inspection, Status},
        ui::{Anchor, Node, Screen, Size},
    },
};
use look::{PANEL_PADDING, PANEL_WIDTH, button, fit, note, standing};
use stock_contracts::{
    Device,
    menu::{INSPECTOR_SLOT, PAGE_LAYER, hints},
};

/// Over every menu, so that a menu can be inspected too.
const LAYER: i32 = 5 * PAGE_LAYER;
const REASON_CHARS: usize = 300;

pub fn draw(inspector: &Inspector, _: &Frame, stage: &mut Stage) {
    let Some(report) = inspector.is_showing().then(|| stage.get::<Inspection>()).flatten() else { return };
    let mut panel = Node::panel([header(inspector)]).with(timeline::draw(&report.timeline));
    if inspector.shows_pages() {
        panel = panel.with(body(inspector, &report)).height(Size::Fill);
    }
    let anchor = if inspector.docked_left { Anchor::TopLeft } else { Anchor::TopRight };
    let panel = panel.with([controls(inspector)]).width(PANEL_WIDTH).padding(PANEL_PADDING).gap(8.0);
    let screen = Screen::new(widget::PANEL, panel).layer(LAYER).anchor(anchor).margin(8.0);
    stage.show(if inspector.has_input { screen.modal().closable() } else { screen });
}

/// How to work it with no mouse.
fn controls(inspector: &Inspector) -> Node {
    match (inspector.listener.device, inspector.has_input) {
        (Device::Keyboard, false) => hints(&[(&[&TAKE_KEYS.label()], "Work the inspector by keyboard")]),
        (Device::Keyboard, true) => hints(&[(&["Enter"], "Select"), (&["PgDn"], "Scroll"), (&["Esc"], "To the game")]),
        (Device::Pad, false) => {
            let chord = TAKE_PAD.map(|button| Control::Pad(button).label()).join(" + ");
            hints(&[(&[&chord], "Work the inspector by pad")])
        }
        (Device::Pad, true) => hints(&[(&["A"], "Select"), (&["LB", "RB"], "Pages"), (&["B"], "To the game")]),
    }
}

fn header(inspector: &Inspector) -> Node {
    let (side, verb) = (if inspector.docked_left { "→" } else { "←" }, if inspector.open { "Close" } else { "Open" });
    Node::row([
        Node::caption("Inspector").fill(),
        button(widget::SAVE, "Save recording", "Write the last minutes to a file, for keel replay").width(128.0),
        button(widget::FOLD, if inspector.shows_pages() { "↑" } else { "↓" }, "Fold or unfold the pages").width(36.0),
        button(widget::DOCK, side, "Dock at the other side").width(36.0),
        button(widget::CLOSE, &format!("{verb} ({})", SHOW.label()), "").width(100.0),
    ])
    .gap(6.0)
}

fn body(inspector: &Inspector, report: &Inspection) -> Vec<Node> {
    let features = listed(report);
    let selected = features.iter().position(|feature| inspector.selected.as_ref() == Some(&feature.name));
    let title = |tab: Tab| format!("{tab:?}");
    let mut nodes = vec![Node::tabs(widget::TABS, Tab::ALL.map(title), inspector.tab as usize)];
    if inspector.tab == Tab::Log {
        nodes.push(Node::field(widget::FILTER, &inspector.filter, "Filter by topic or sender; -word hides"));
    } else if inspector.tab != Tab::Net {
        nodes.extend(selection(&features, selected, report.timeline.read_only));
    }
    let page = match (inspector.tab, selected) {
        (Tab::Graph, _) => graph::draw(&features, selected, report),
        (Tab::Log, _) => log::draw(&report.log),
        (Tab::State, Some(index)) => state::draw(features[index], &report.state, &inspector.flipped),
        (Tab::State, None) => [vec![note("Pick a feature to see its state.")], time::table(&features, None)].concat(),
        (Tab::Time, _) => time::draw(&features, selected),
        (Tab::Net, _) => net::draw(report.link.as_ref()),
    };
    nodes.push(Node::scroll(widget::PAGE.to_owned() + &title(inspector.tab), page).gap(2.0).height(Size::Fill));
    nodes.push(Node::slot(INSPECTOR_SLOT));
    nodes
}

/// The feature that the page is about, its switch, and why it is not running.
fn selection(features: &[&FeatureReport], selected: Option<usize>, read_only: bool) -> Vec<Node> {
    let names = features.iter().map(|feature| fit(&feature.name, 190.0));
    let options = std::iter::once("All features".to_owned()).chain(names);
    let choice = Node::choice(widget::FEATURES, "", options, selected.map_or(0, |index| index + 1)).fill();
    let Some(feature) = selected.map(|index| features[index]) else { return vec![choice] };
    let toggle = Node::toggle(widget::TOGGLE, "", feature.status != Status::Off).enabled(!read_only);
    let toggle = toggle.tooltip("Switched on again, it starts afresh. Rewind to get its state back.");
    let reason: String = feature.reason.chars().take(REASON_CHARS).collect();
    let reason = (!reason.is_empty()).then(|| note(reason).color(standing(feature).1));
    std::iter::once(Node::row([choice, toggle]).gap(6.0)).chain(reason).collect()
}
