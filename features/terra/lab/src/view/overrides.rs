//! The page that overrides one gun's numbers, beside what they come to.

use super::{fact_list, pane, selected_if};
use crate::draft::Draft;
use keel_contracts::topics::ui::{Node, Size};
use std::fmt::Debug;
use terra_contracts::{Bounded, Counterweight, MagFamily, OpticKind, Overrides};

fn slider(id: &str, label: &str, Bounded { value, min, max, step }: Bounded, digits: usize) -> Node {
    let slider = Node::slider(format!("lab.{id}"), label, value, min..=max);
    slider.step(step).readout(format!("{value:.digits$}")).enabled(min < max)
}

/// Those that the gun does not take can be pressed too, and say so.
fn options<T: Debug + PartialEq>(id: &str, all: impl IntoIterator<Item = T>, chosen: Option<T>) -> Node {
    let button = |it: T| {
        let button = Node::button(format!("lab.{id}.{it:?}"), format!("{it:?}")).fill();
        selected_if(Some(it) == chosen, button)
    };
    Node::grid(3, all.into_iter().map(button)).gap(6.0)
}

pub fn page(draft: &Draft) -> Node {
    Node::column([panes(draft).height(Size::Fill), verdict(Some(defaults(draft)))])
}

pub fn defaults(draft: &Draft) -> Node {
    Node::button("lab.defaults", "Defaults").style("ghost").enabled(draft.kit.overrides != Overrides::default())
}

/// Cancel and OK, after a page's own button.
pub fn verdict(own: Option<Node>) -> Node {
    Node::row(own).with([
        Node::spring(),
        Node::button("lab.cancel", "Cancel").width(130.0),
        Node::button("lab.ok", "OK").style("primary").width(130.0),
    ])
}

pub fn panes(Draft { seat, name, trial, .. }: &Draft) -> Node {
    let mut numbers = vec![
        slider("range-stat", "RangeStat", trial.range_stat, 0),
        slider("reload-speed", "Reload speed", trial.reload_speed, 2),
        Node::caption("Magazine"),
        options("family", MagFamily::ALL, Some(trial.family)),
        slider("magazine", "Rounds", trial.magazine, 0),
    ];
    if let Some(Counterweight { tip_settle, kickback, stability }) = trial.counterweight {
        numbers.extend([
            Node::caption("Counterweight"),
            slider("tip-settle", "Tip settle", tip_settle, 2),
            slider("kickback", "Kickback", kickback, 2),
            slider("stability", "Stability", stability, 2),
        ]);
    }
    numbers.extend([Node::caption("Optic"), options("optic", OpticKind::ALL, trial.optic.map(|(kind, _)| kind))]);
    numbers.extend(trial.optic.map(|(_, zoom_add)| slider("zoom-add", "Added zoom", zoom_add, 1)));
    let note = Node::label("Fire mode, cadence, aim assist and the gun's look stay as they are.").style("small");
    let panes = Node::row([
        pane("lab.overrides", &format!("{seat:?} · {name}"), numbers).fill(),
        pane("lab.trial", "With its parts and the dials", [fact_list(trial.facts.clone()), note]).fill(),
    ]);
    panes.gap(32.0)
}
