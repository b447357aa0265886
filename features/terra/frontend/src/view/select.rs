//! Character Select, and its two-step questions.

use super::{
    chrome::{self, Hint},
    studio::{Shot, Subject},
};
use crate::{
    client::{Client, Doubt},
    content::{Look, Orders},
    dossier::Realm,
    link::{Listing, Refusal, Roster, Slot},
    pool::SLOTS,
    widget::{self, *},
};
use keel_contracts::{
    prelude::*,
    topics::ui::{Align, Node, Screen},
};
use online_contracts::ACCOUNT_SLOT;
use stock_contracts::menu;

pub fn draw(client: &Client, doubt: Option<Doubt>, stage: &mut Stage) -> Subject<'static> {
    let (roster, orders) = (Roster::among(&stage.rows()), stage.content::<Orders>());
    let slot = roster.slot(client.slot);
    let cards = (0..SLOTS).map(|index| {
        let lines = Node::column(card(index, roster.slot(index), client.realm, orders)).gap(1.0);
        chrome::entry(widget::of(SLOT, index), lines, index == client.slot).height(78.0).fill().justify(Align::Center)
    });
    let count = Node::label(format!("{} of {SLOTS}", roster.0.iter().filter(|it| **it != Slot::Empty).count()));
    let top = Node::row([chrome::heading(client.realm.name(), "Character Select").fill(), count.style("muted")]);
    let grid = Node::scroll(LIST, [Node::grid(2, cards).gap(6.0)]);
    let panel =
        Node::panel([top, grid, actions(slot, client.realm)]).with(chrome::refusal(client.refusal)).width(650.0);
    let hints = chrome::hints(&[Hint::Select, Hint::Turn, Hint::Back(way_back(client.realm))], stage);
    let account =
        (client.realm == Realm::Online).then(|| Node::panel([Node::row([Node::slot(ACCOUNT_SLOT)])]).padding(8.0));
    let foot = Node::row([hints, Node::spring()]).with(account);
    stage.show(chrome::page(SELECT, [chrome::body(panel, [plate(slot, orders)]), foot]));
    if let Some(doubt) = doubt {
        stage.show(question(doubt, slot.listing().map_or("this save", |listing| &listing.identity.name)));
    }
    let color = slot.listing().map_or(stage.content::<Look>().theme.accent, |it| orders.of(it.identity.order).color);
    Subject { shot: Shot::Whole(1.0), aside: 0.26, color }
}

fn standing(listing: &Listing, orders: &Orders) -> String {
    format!("Level {} {}", listing.level, orders.of(listing.identity.order).faction)
}

fn card(index: u8, slot: &Slot, realm: Realm, orders: &Orders) -> Vec<Node> {
    let top = |name: Node| Node::row([name.fill(), Node::label(realm.tag()).style("tag")]);
    let small = |text: &str| Node::label(text).style("small");
    match slot {
        Slot::Empty => vec![top(Node::label(format!("Slot {}", index + 1)).style("muted")), small("Empty")],
        Slot::Newer => vec![top(Node::label("Newer save").style("warning")), small("From a newer release")],
        Slot::Unreadable => vec![top(Node::label("Damaged save").style("danger")), small("It cannot be read")],
        Slot::Taken(listing) => vec![
            top(Node::label(&listing.identity.name).style("strong")),
            small(&standing(listing, orders)).color(orders.of(listing.identity.order).color),
            small(listing.whereabouts.as_deref().unwrap_or("Yet to wake")),
        ],
    }
}

fn way_back(realm: Realm) -> &'static str {
    if realm == Realm::Online { "Leave" } else { "Back" }
}

fn actions(slot: &Slot, realm: Realm) -> Node {
    let (first, is_taken) = match slot {
        Slot::Empty => (Node::button(CREATE, "Create Character"), false),
        _ => (Node::button(PLAY, "Play"), slot.listing().is_some()),
    };
    Node::row([
        first.style("primary").autofocus().enabled(is_taken || *slot == Slot::Empty).fill(),
        Node::button(RESET, "Reset Campaign").enabled(is_taken),
        Node::button(DELETE, "Delete").enabled(is_taken || *slot == Slot::Unreadable),
        Node::button(BACK, way_back(realm)),
    ])
    .gap(6.0)
}

/// What is said of the slot that is chosen.
fn plate(slot: &Slot, orders: &Orders) -> Node {
    let note = |title: &str, text: String| vec![Node::label(title).style("heading"), Node::label(text).style("small")];
    let lines = match slot {
        Slot::Empty => note("An empty berth", "Create a character to wake an operative.".to_owned()),
        Slot::Newer => note("Newer save", Refusal::Newer.to_string()),
        Slot::Unreadable => note("Damaged save", Refusal::Unreadable.to_string()),
        Slot::Taken(listing) => {
            let creed = orders.of(listing.identity.order);
            let mut lines = vec![
                Node::label(creed.name.to_uppercase()).style("tag").color(creed.color),
                Node::label(&listing.identity.name).style("heading"),
                Node::label(standing(listing, orders)),
            ];
            for (caption, text) in [("STORY", &listing.chapter), ("LOCATION", &listing.whereabouts)] {
                let fact = |text| [Node::rule(), Node::label(caption).style("tag"), Node::label(text)];
                lines.extend(text.iter().flat_map(fact));
            }
            lines
        }
    };
    Node::panel(lines).padding(16.0).gap(6.0).width(230.0)
}

/// The two steps put their buttons the other way round, so that a double click cannot pass both.
fn question(doubt: Doubt, name: &str) -> Screen {
    let (title, text, verb) = match (doubt.deletes, doubt.is_last) {
        (true, false) => (format!("Delete {name}?"), "The character, their gear and their story will be gone.", ""),
        (true, true) => (format!("Delete {name} for good?"), "This cannot be undone.", "Delete for good"),
        (false, false) => (
            format!("Reset the campaign for {name}?"),
            "The story and the location start over. Level, gear, Collections, Codex and hangar are kept.",
            "",
        ),
        (false, true) => (format!("Wipe the story of {name}?"), "This cannot be undone.", "Reset Campaign"),
    };
    let cancel = Node::button(CANCEL, "Cancel").autofocus().fill();
    let buttons = if doubt.is_last {
        [Node::button(CONFIRM, verb).style("danger").fill(), cancel]
    } else {
        [cancel, Node::button(PROCEED, "Continue").fill()]
    };
    let step = 1 + u8::from(doubt.is_last);
    let body = [Node::label(text), Node::label(format!("Step {step} of 2")).style("small"), Node::row(buttons)];
    menu::dialog(&widget::of(DIALOG, step), title, body)
}
