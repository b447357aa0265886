//! The Items tab: the fifteen seats, beside the chosen piece and what all the affixes add up to.

use super::{note, pane, selected_if};
use crate::doll::Doll;
use gear_contracts::{Gear, Layer, Line, Sheet, Slot};
use keel_contracts::topics::ui::{Node, Size};
use terra_contracts::Bonus;

pub fn title(slot: Slot) -> String {
    match slot {
        Slot::PhysicalShield => "Physical Shield".to_owned(),
        Slot::EnergyShield => "Energy Shield".to_owned(),
        Slot::Ring1 => "Ring 1".to_owned(),
        Slot::Ring2 => "Ring 2".to_owned(),
        _ => format!("{slot:?}"),
    }
}

pub fn page(doll: &Doll, is_narrow: bool) -> Node {
    if doll.sheets.is_none() {
        return Node::column([Node::label("Items are not part of this game just now.").style("muted")]);
    }
    let row = |&slot: &Slot| {
        let worn = doll.worn(slot);
        let name = worn.map_or(Node::label("Empty").style("muted"), |(_, sheet)| Node::label(&sheet.name));
        let card = Node::card(format!("lab.slot.{slot:?}"), [note(title(slot)), name]).gap(0.0).padding(13.0);
        let (label, style) = if worn.is_some() { ("On", "selected") } else { ("Off", "ghost") };
        let switch = Node::button(format!("lab.switch.{slot:?}"), label).style(style).width(56.0).padding(8.0);
        Node::row([selected_if(slot == doll.slot(), card).fill(), switch]).gap(6.0).fill()
    };
    let section = |name: &str, slots: &[Slot]| {
        Node::column([Node::caption(name), Node::grid(if is_narrow { 1 } else { 2 }, slots.iter().map(row)).gap(6.0)])
    };
    let all = Slot::FIFTEEN;
    let sections = [("Weapons", &all[..6]), ("Armor", &all[6..11]), ("Jewelry and Energy Shield", &all[11..])];
    let seats = Node::scroll("lab.slots", sections.map(|(name, slots)| section(name, slots)));
    let worn = doll.worn(doll.slot());
    let mut about = worn.map_or_else(|| vec![note("This seat is off.")], |(gear, sheet)| described(gear, sheet));
    about.push(Node::caption("Affix totals of all seats"));
    about.push(Node::label(totals(doll)).id("lab.totals"));
    let buttons = Node::row([
        Node::button("lab.edit", "Edit").style("primary").fill(),
        Node::button("lab.isolate", "Isolate").enabled(worn.is_some()).tooltip("Switches every other seat off"),
        Node::button("lab.restore-kit", "Restore kit"),
    ]);
    let side = Node::column([pane("lab.piece", &title(doll.slot()), about), buttons]);
    Node::row([seats.fill().height(Size::Fill), side.width(390.0).height(Size::Fill)]).gap(24.0)
}

fn totals(doll: &Doll) -> String {
    let lines = doll.sheets.iter().flatten().flat_map(|(_, (_, sheet))| &sheet.lines);
    let mut totals = Vec::<Bonus>::new();
    for bonus in lines.filter(|line| line.layer == Layer::Affix).flat_map(|line| &line.bonuses) {
        match totals.iter_mut().find(|total| (total.stat, total.when) == (bonus.stat, bonus.when)) {
            Some(total) => total.amount += bonus.amount,
            None => totals.push(*bonus),
        }
    }
    if totals.is_empty() { "None".to_owned() } else { Bonus::list(&totals) }
}

/// A piece's name, and all that it gives.
pub fn described(gear: &Gear, sheet: &Sheet) -> Vec<Node> {
    let name = Node::label(&sheet.name).id("lab.piece-name").style("heading").color(gear.quality.color());
    let line = |line: &Line| Node::column([note(&line.source), Node::label(Bonus::list(&line.bonuses))]).gap(0.0);
    let mut rows = vec![name, Node::label(&sheet.subtitle).style("accent")];
    rows.extend(sheet.plate.as_ref().map(|plate| note(&plate.summary)));
    rows.extend(sheet.lines.iter().filter(|line| !line.bonuses.is_empty()).map(line));
    rows
}
