//! The question before a discard, the list of Field Specs, and the choice of what each key draws.

use super::{Sight, chrome::*};
use crate::{
    page::Dialog,
    seen::Seen,
    widget::{Command, DIALOG, DRAW, Spot},
};
use gear_contracts::{Choice, slots};
use keel_contracts::topics::ui::{Align, Node, Screen};
use stock_contracts::{Device, menu};
use terra_contracts::{Assignment, Item, Seat};

pub fn screen(sight: Sight) -> Option<Screen> {
    let (page, seen) = (sight.page, sight.seen);
    let dialog = match page.dialog? {
        Dialog::Discard(id) => {
            let gear = seen.gear(id)?;
            let answers = [
                Node::button(Command::Back.id(), "Keep it").autofocus(),
                Node::button(Command::Confirm.id(), "Discard").style("danger"),
            ];
            let name =
                Node::label(format!("{} ({:?})", gear.name, gear.quality)).style("strong").color(gear.quality.color());
            let warning =
                Node::label("It is destroyed for good, and gives nothing back. Dismantling it would.").style("muted");
            let chips = gear.wells.iter().flatten().chain(gear.artifact.as_deref());
            let chips = Vec::from_iter(chips.map(|chip| chip.name.as_str())).join(", ");
            let chips = (!chips.is_empty()).then(|| Node::label(format!("Lost with it: {chips}.")).style("warning"));
            let lines = [name, warning].into_iter().chain(chips).chain([Node::row(answers).justify(Align::End)]);
            menu::dialog(DIALOG, "Discard this item?", Vec::from_iter(lines))
        }
        Dialog::FieldSpec(slot) => {
            let gear = seen.gear(page.browsing.inspected?)?;
            let fitted = gear.field_specs.get(usize::from(slot))?;
            let row = |Choice { id, name, effect }: &Choice| {
                let lines = Node::column([Node::label(name).style("strong"), small(effect)]).gap(0.0).fill();
                let is_here = fitted.as_deref().unwrap_or_default() == id;
                let card = Node::card(Spot::Spec(id.clone()).id(), [Node::row([Node::space(2.0), lines])]).padding(6.0);
                let card = card.enabled(is_here || !gear.field_specs.iter().flatten().any(|other| other == id));
                if is_here { card.style("selected").autofocus() } else { card }
            };
            let none =
                Choice { id: String::new(), name: "Empty".to_owned(), effect: "No Field Spec in this slot".to_owned() };
            let rows = [&none].into_iter().chain(&seen.sheets.get(&gear.id)?.choices.field_specs).map(row);
            let list = Node::scroll("character.specs", rows).gap(4.0).height(440.0);
            menu::dialog(DIALOG, format!("Field Spec {}", slot + 1), [list, Node::button(Command::Back.id(), "Cancel")])
        }
        Dialog::Keys => {
            let rows = Assignment::ALL.map(|assignment| key(assignment, seen));
            menu::dialog(
                DIALOG,
                "Weapon keys",
                rows.into_iter().chain([Node::button(Command::Back.id(), "Done").autofocus()]),
            )
        }
    };
    Some(dialog.layer(slots::LAYER + 2))
}

/// A button for each weapon that a key could draw. `inventory` hears them.
fn key(assignment: Assignment, seen: &Seen) -> Node {
    let name = ["Primary gun", "Secondary gun", "Primary melee", "Secondary melee"][assignment as usize];
    let bound = seen.bindings.action(DRAW[assignment as usize]).and_then(|it| it.on(Device::Keyboard).next());
    let title = bound.map_or_else(|| name.to_owned(), |key| format!("{name} · {}", key.label));
    let choice = |(seat, item): (&Seat, &Item)| {
        let button = chip(format!("inventory.key.{assignment:?}.{seat:?}"), format!("{seat:?} · {}", item.name));
        chosen(button, seen.loadout.assigned.get(&assignment) == Some(seat)).fill()
    };
    let choices: Vec<_> =
        seen.loadout.items.iter().filter(|(_, it)| it.kind == assignment.kind()).map(choice).collect();
    let choices = if choices.is_empty() { small("None is equipped") } else { Node::grid(2, choices).gap(4.0) };
    Node::column([Node::caption(&title), choices]).gap(4.0)
}
