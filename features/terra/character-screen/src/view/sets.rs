//! The strip of worn Sets, with their switches and the budget that they share.

use super::{Sight, chrome::*};
use crate::widget::Spot;
use gear_contracts::{Quality, WornSet};
use keel_contracts::topics::{
    canvas::Shape,
    ui::{Align, Node},
};

fn entry(set: &WornSet) -> Node {
    let color = if set.active { Quality::Unique.color() } else { MUTED };
    let pieces = set.ladder.iter().map(|(pieces, _)| *pieces).max().unwrap_or_default().max(set.worn).min(9);
    let shapes = [
        bold(shorten(&set.name, 13.0, 140.0), [10.0, 9.0], 13.0, TEXT),
        bold(if set.active { "ON" } else { "OFF" }, [182.0, 9.0], 11.0, color).align(Align::End),
        words(format!("{} worn", set.worn), [182.0, 26.0], 12.0, MUTED).align(Align::End),
    ];
    let face = picture([186.0, 34.0], shapes.into_iter().chain(pips([10.0, 26.0], set.worn, pieces, color)));
    let ladder: Vec<_> = set.ladder.iter().map(|(pieces, gift)| format!("{pieces} pieces: {gift}")).collect();
    let card = Node::card(Spot::Set(set.id.clone()).id(), [face]).padding(4.0).color(Quality::Unique.color());
    chosen(card.tooltip(ladder.join("\n")), set.active)
}

pub fn strip(sight: Sight) -> Node {
    let sets = sight.seen.belongings.as_ref().map_or(&[][..], |belongings| &belongings.sets);
    let used: u8 = sets.iter().filter(|set| set.active).map(|set| set.worn).sum();
    let point = |index: u8| {
        let color = if index < used { Quality::Unique.color() } else { OUTLINE };
        Shape::rect([20.0 * f32::from(index), 4.0], [17.0, 8.0]).color(color)
    };
    let meter = picture([20.0 * f32::from(WornSet::BUDGET), 16.0], (0..WornSet::BUDGET).map(point));
    let budget = small(format!("{used} / {}", WornSet::BUDGET)).id("character.budget");
    let list = match sets {
        [] => small("Unique and Apex items can belong to a Set. Wear two of one, and switch it on here."),
        _ => Node::scroll("character.sets", [Node::grid(3, sets.iter().map(entry)).gap(4.0)]).height(76.0),
    };
    panel([Node::row([Node::caption("Active Sets").fill(), meter, budget]), list])
}
