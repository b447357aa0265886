//! The Secure Locker: the bag and the search, the transfer rail, and a tab of the locker.

use super::{
    Sight, bag,
    chrome::*,
    grid::{grid, occupancy},
    tile::{draw, icon_of},
};
use crate::{
    placing,
    seen::Location,
    widget::{Command, Pane, RENAME, SEARCH, Spot},
};
use gear_contracts::{Bag, Found, Grid, Locker, LockerTab, Slot, slots::GEAR_DRAG};
use keel_contracts::{
    glam::{Vec2, vec2},
    topics::{
        canvas::{Color, Shape},
        ui::{Align, Node, Size},
    },
};
use std::f32::consts::TAU;

const ACCENTS: [u32; 8] = [0x4de1ff, 0x74f2a0, 0xffe14d, 0xff9233, 0xff6672, 0xc58bff, 0x5aa2ff, 0xd8dee6];
/// Each symbol is a star: how many points it has, and how far out it is between them.
const SYMBOLS: [(u8, f32); 8] = [(12, 0.97), (3, 0.5), (4, 0.71), (6, 0.87), (4, 0.35), (5, 0.45), (3, 0.2), (8, 0.55)];
const NAME_CHARS: u32 = 16;
const TABS_WIDTH: f32 = 122.0;
const LISTED: usize = 30;

fn accent(tab: &LockerTab) -> Color {
    Color::hex(ACCENTS[usize::from(tab.accent) % ACCENTS.len()])
}

fn symbol(tab: &LockerTab, centre: Vec2) -> Shape {
    let (points, waist) = SYMBOLS[usize::from(tab.symbol) % SYMBOLS.len()];
    let corner = |step: u8| {
        let out = Vec2::from_angle(TAU * (f32::from(step) / f32::from(2 * points) - 0.25));
        (centre + out * 9.0 * [1.0, waist][usize::from(step % 2)]).to_array()
    };
    Shape::polygon((0..2 * points).map(corner)).color(accent(tab))
}

fn result(found: &Found, locker: &Locker, sight: Sight) -> Node {
    let (color, mut shapes) = (found.quality.color(), Vec::new());
    icon_of(found.kind, sight.icons)
        .inspect(|icon| draw(icon, vec2(26.0, 12.0), vec2(34.0, 18.0), Some(color), &mut shapes));
    let tab = locker.tabs.get(usize::from(found.tab)).map_or("", |tab| &tab.name);
    shapes.push(words(shorten(&found.name, 13.0, 200.0), [50.0, 12.0], 13.0, color));
    shapes.push(
        words(format!("{:?} · {}", found.quality, shorten(tab, 12.0, 90.0)), [416.0, 12.0], 12.0, MUTED)
            .align(Align::End),
    );
    let card = Node::card(Spot::Found(found.id).id(), [picture([420.0, 24.0], shapes)]).padding(0.0);
    chosen(card, sight.page.selected() == Some(found.id))
}

fn cell_side(sight: Sight) -> f32 {
    sight.cell_side(44.0, Bag::CELLS.0 + Locker::CELLS.0)
}

fn character(locker: &Locker, sight: Sight) -> Node {
    let search = &sight.page.search;
    let slot = search.slot.map(|slot| match slot {
        Slot::W1 => "Weapons".to_owned(),
        Slot::Ring1 => "Rings".to_owned(),
        slot => slot_name(slot),
    });
    let filters = [
        button(Command::SearchQuality, search.quality.map_or_else(|| "Any quality".to_owned(), |it| format!("{it:?}"))),
        button(Command::SearchSlot, slot.unwrap_or_else(|| "Any slot".to_owned())).width(118.0),
        button(Command::SearchScope, if search.all_tabs { "All tabs" } else { "This tab" }),
        button(Command::SearchOrder, format!("By {:?}", search.sort)),
    ];
    let filters = filters.map(|filter| if filter.width == Size::Auto { filter.fill() } else { filter });
    let results = match &locker.found {
        None => small("A search lists what matches, and moves nothing."),
        Some((count, found)) => {
            let more = if *count as usize > LISTED {
                format!(", of which these are the first {LISTED}")
            } else {
                String::new()
            };
            let rows = found.iter().take(LISTED).map(|found| result(found, locker, sight));
            Node::scroll("character.results", [small(format!("{count} found{more}"))])
                .with(rows)
                .gap(2.0)
                .height(Size::Fill)
        }
    };
    panel([
        Node::row([Node::caption("Character gear").fill(), bag::cells_used(sight)]),
        bag::tabs(sight),
        grid(Pane::Bag, cell_side(sight), sight),
        Node::field(SEARCH, &search.text, "Search the locker by name or type").max_chars(40),
        Node::row(filters).gap(4.0),
        results,
    ])
    .width(f32::from(Bag::CELLS.0) * cell_side(sight) + 2.0 * GAP)
}

fn rail(sight: Sight) -> Node {
    let selected = sight.page.selected();
    let is_in = |pane| matches!(selected.and_then(|id| sight.seen.locate(id)), Some((_, Location::Stowed(it, _))) if it == pane);
    let can_turn = selected.is_some_and(|id| placing::rotation(id, sight.seen).is_some());
    let buttons = [
        button(Command::Deposit, "DEPOSIT →").padding(10.0).enabled(is_in(Pane::Bag)),
        button(Command::Withdraw, "← WITHDRAW").padding(10.0).enabled(is_in(Pane::Locker)),
        Node::space(16.0),
        button(Command::Rotate, "Rotate").enabled(can_turn),
        button(Command::Inspect, "Inspect").enabled(is_in(Pane::Bag)),
        button(Command::Sort, format!("Sort bag by\n{:?}", sight.page.order)),
    ];
    Node::column(buttons).gap(GAP).justify(Align::Center).fill()
}

fn store(locker: &Locker, sight: Sight) -> Node {
    let open = locker.tabs.get(usize::from(locker.tab)).cloned().unwrap_or_default();
    let tabs = locker.tabs.iter().zip(0..).map(|(tab, index)| {
        let shapes = [symbol(tab, vec2(22.0, 20.0)), bold(shorten(&tab.name, 13.0, 68.0), [36.0, 20.0], 13.0, TEXT)];
        let card = Node::card(Spot::LockerTab(index).id(), [picture([108.0, 40.0], shapes)]).padding(0.0);
        chosen(card.color(accent(tab)).accepts(GEAR_DRAG).tooltip(&tab.name), index == locker.tab)
    });
    let name = sight.page.naming.as_ref().unwrap_or(&open.name);
    let look = |command: Command, label, sample| {
        Node::card(command.id(), [Node::row([picture([20.0; 2], [sample]), small(label).color(TEXT)]).gap(GAP)])
            .padding(10.0)
    };
    let label = Node::row([
        Node::field(RENAME, name, "Name this tab").max_chars(NAME_CHARS).fill(),
        look(Command::Symbol, "Symbol", symbol(&open, Vec2::splat(10.0))),
        look(Command::Accent, "Accent", Shape::rect([2.0; 2], [16.0; 2]).rounded(3.0).color(accent(&open))),
    ]);
    let used =
        small(occupancy(Grid::of(Locker::CELLS, &locker.items).used(), Locker::CELLS)).id("character.locker.used");
    let tabs = Node::scroll("character.locker.tabs", tabs).gap(4.0).fill().height(528.0);
    let heading = Node::row([Node::caption("Secure Locker").color(accent(&open)).fill(), used]);
    panel([
        heading,
        label.gap(GAP),
        Node::row([grid(Pane::Locker, cell_side(sight), sight), tabs]).gap(GAP).align(Align::Start),
    ])
    .width(f32::from(Locker::CELLS.0) * cell_side(sight) + TABS_WIDTH + 3.0 * GAP)
}

pub fn columns(locker: &Locker, sight: Sight) -> Vec<Node> {
    vec![character(locker, sight), rail(sight), store(locker, sight)]
}
