//! The Encounter and Dummies tabs: the rules of the fight, and who is in it.

use super::{note, pane};
use crate::{
    client::Client,
    content::{DISTANCES_M, Kind, LEVELS, Lab, MOST_DUMMIES},
};
use keel_contracts::{prelude::*, topics::ui::Node};
use terra_contracts::{Encounter, lab::Dummies};

fn level(id: &str, label: &str, level: u8) -> Node {
    let range = f32::from(*LEVELS.start())..=f32::from(*LEVELS.end());
    Node::slider(id, label, level.into(), range).step(1.0).readout(level.to_string())
}

pub fn encounter(stage: &mut Stage) -> Node {
    let Encounter { ruleset, difficulty, recommended_level, player_level } = stage.get().unwrap_or_default();
    let rulesets = [
        ("Story", "Critical hits are rolled, and levels scale damage."),
        ("Progressive", "No critical hits. Levels scale damage."),
        ("Ladder", "No critical hits, and levels do not scale damage."),
    ];
    let rules = [
        Node::choice("lab.ruleset", "Ruleset", rulesets.map(|(name, _)| name), ruleset as usize),
        note(rulesets[ruleset as usize].1),
        Node::space(12.0),
        Node::choice("lab.difficulty", "Difficulty", ["Operative", "Veteran", "Apex Threat"], difficulty as usize),
        note("Each step lowers your resistance to the energy channels."),
    ];
    let levels = [
        level("lab.player-level", "Yours", player_level),
        note("It counts toward a blade's chance to hit."),
        Node::space(12.0),
        level("lab.recommended-level", "Recommended", recommended_level),
        note(format!(
            "Your Power Delta is {:+}. Below 0 you deal less and take more.",
            i16::from(player_level) - i16::from(recommended_level)
        )),
    ];
    // Left and right work every one of these, so a pad could not get to a second column.
    let rows = rules.into_iter().chain([Node::space(18.0), Node::caption("Levels")]).chain(levels);
    pane("lab.rules", "Rules", rows)
}

pub fn dummies(client: &Client, stage: &mut Stage) -> Node {
    let Dummies(count) = stage.get().unwrap_or_default();
    let mut kinds: Vec<_> = stage.content::<Lab>().kinds.iter().collect();
    kinds.sort_by_key(|(_, kind)| kind.order);
    let card = |(id, kind): (&str, &Kind)| {
        let words = [Node::label(&kind.name).style("strong"), note(&kind.about)];
        Node::card(format!("lab.spawn.{id}"), words).gap(0.0).padding(13.0).enabled(count < MOST_DUMMIES)
    };
    let distance = Node::slider("lab.dummy-distance", "Distance", client.dummy_distance_m, DISTANCES_M);
    let options = [
        distance.step(1.0).readout(format!("{:.0} m", client.dummy_distance_m)),
        level("lab.dummy-level", "Level", client.dummy_level),
        note("A dummy stands where you are facing, short of any wall, and comes back after it dies."),
        Node::space(12.0),
        Node::toggle("lab.numbers", "Damage numbers", client.shows_numbers),
        Node::space(12.0),
        Node::row([
            Node::label(format!("{count} of {MOST_DUMMIES} placed")).fill(),
            Node::button("lab.clear", "Clear dummies").style("danger").enabled(count > 0),
        ]),
    ];
    let kinds = pane("lab.kinds", "Place a dummy", kinds.into_iter().map(card));
    Node::row([kinds.fill(), pane("lab.options", "Options", options).fill()]).gap(32.0)
}
