//! What a run adds to the pause menu: its own entries, the run so far on one side, and the weapons on the other.

use super::{chart, guide, styled};
use crate::{
    cockpit::widget,
    recorder, tutor,
    view::{ink, scene::Scene},
};
use keel_contracts::{
    text::figures,
    topics::ui::{Anchor, Fill, Node, Screen},
};
use starfall_contracts::field::{Mode, Timeline};
use stock_contracts::menu::{PAUSE_LAYER, PAUSE_SLOT};
use typing_contracts::receipt::entry;

/// The width in which the sides are clear of the menu.
pub const ROOM: f32 = 1140.0;
const WIDTH: f32 = 340.0;
const PADDING: f32 = 18.0;

pub fn entries(mode: Mode) -> Fill {
    let aids = [(recorder::OPEN, "Flight recorder"), (tutor::OPEN_INDEX, "Lessons")];
    let aids = aids.into_iter().filter(|_| mode == Mode::Solo).map(|(id, label)| Node::button(id, label));
    let (verb, cost) = match mode {
        Mode::Race { .. } => ("Retire from the race", "It goes on without you, and you take no place in it."),
        _ => ("Abandon run", "Its score and XP are lost. Loot that is banked stays."),
    };
    let abandon = Node::button(widget::ABANDON, verb).style("danger").tooltip(cost);
    Fill::new(PAUSE_SLOT, Node::column(aids).with([abandon]))
}

pub fn sides(scene: &Scene, timeline: &Timeline) -> [Screen; 2] {
    let (field, totals) = (scene.field, scene.field.totals);
    let mut run = vec![
        Node::caption(&format!("Wave {} · {}", field.wave.number, ink::clock(field.clock_ms))),
        entry("Score", figures(totals.score)),
        entry("Speed", format!("{:.0} WPM", totals.tally.wpm())),
        entry("Accuracy", ink::percent(totals.tally.accuracy())),
        entry("Kills", totals.kills.to_string()),
        Node::canvas(chart::pressure(timeline, [WIDTH - 2.0 * PADDING, 90.0])),
    ];
    run.extend(scene.dispatch(field.wave.number).map(|dispatch| styled("small", format!("“{dispatch}”"))));
    let mut gear = vec![Node::caption("Weapons")];
    gear.extend(scene.cockpit.loadout.hardpoints().map(|hardpoint| guide::weapon(&hardpoint.weapon)));
    gear.push(Node::caption("Keys"));
    gear.extend(guide::controls(scene.keys));
    [("starfall.pause.run", run, Anchor::Left), ("starfall.pause.gear", gear, Anchor::Right)].map(
        |(id, lines, anchor)| {
            Screen::new(id, Node::panel(lines).width(WIDTH).padding(PADDING).gap(6.0))
                .anchor(anchor)
                .layer(PAUSE_LAYER + 1)
        },
    )
}
