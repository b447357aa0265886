//! The Inventory tab: a bag with its buttons, or the Forge in its place.

use super::{
    Sight,
    chrome::*,
    grid::{grid, occupancy},
};
use crate::{
    placing,
    widget::{BAGS, Command, Pane},
};
use gear_contracts::{Bag, slots};
use keel_contracts::topics::ui::{Align, Node};
use stock_contracts::Device;

pub fn tabs(sight: Sight) -> Node {
    let tabs = Node::tabs(BAGS, ["Gear", "Socketables", "Artifacts"], sight.page.browsing.bag as usize);
    Node { autofocus: sight.page.returns_to.and_then(|id| sight.seen.gear(id)).is_none(), ..tabs }
}

pub fn cells_used(sight: Sight) -> Node {
    let used = sight.seen.belongings.as_ref().map_or(0, |belongings| belongings.grid(sight.page.browsing.bag).used());
    small(occupancy(used, Bag::CELLS))
}

pub fn page(sight: Sight) -> Node {
    let (page, seen) = (sight.page, sight.seen);
    let forge = chosen(button(Command::Forge, "Forge").color(WARNING).width(94.0), page.browsing.shows_forge());
    let header = Node::row([tabs(sight).width(400.0), Node::spring(), forge]).align(Align::Center);
    if page.browsing.shows_forge() {
        return Node::column([header, Node::slot(slots::FORGE).with([absent("Crafting is")])]).gap(4.0);
    }
    if seen.belongings.is_none() {
        return Node::column([header, absent("The inventory is")]);
    }
    let selected = page.selected().and_then(|id| seen.gear(id));
    let verb = selected.and_then(|gear| placing::usual(gear.id, seen)).map(|(verb, _)| verb);
    // Sort is never disabled, so it is a pad's way up to Forge.
    let buttons = Node::column([
        button(Command::Sort, format!("Sort by\n{:?}", page.order)),
        Node::spring(),
        button(Command::Use, verb.unwrap_or("Equip")).enabled(verb.is_some()),
        button(Command::Inspect, "Inspect").enabled(selected.is_some()),
        button(Command::Rotate, "Rotate").enabled(selected.is_some_and(|it| placing::rotation(it.id, seen).is_some())),
        button(Command::Discard, "Discard").color(BAD).enabled(selected.is_some()),
    ]);
    let side = sight.cell_side(if page.browsing.maximised { 82.0 } else { 52.0 }, Bag::CELLS.0);
    let buttons = buttons.gap(GAP).fill().height((side * f32::from(Bag::CELLS.1)).max(200.0));
    let name = match selected {
        Some(gear) => small(shorten(&gear.name, 15.0, 500.0)).color(gear.quality.color()),
        None if page.browsing.bag != Bag::Gear => small("Inspect a weapon or a piece of armor to put these in it"),
        None if seen.bindings.device == Device::Pad => small(""),
        None => small("Click to select, double-click to equip, right-click to inspect"),
    };
    let footer = Node::row([name.fill(), cells_used(sight)]).padding(3.0);
    Node::column([header, Node::row([grid(Pane::Bag, side, sight), buttons]).gap(GAP).align(Align::Start), footer])
        .gap(GAP)
}
