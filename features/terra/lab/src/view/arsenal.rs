//! The Arsenal tab: the seats, everything that can go in one, and what is in the chosen one.

use super::{fact_list, headings, pane, selected_if};
use crate::{
    client::Client,
    locker::{self, sheet},
};
use keel_contracts::{
    prelude::*,
    topics::ui::{Align, Node, Size},
};
use terra_contracts::*;

const KEYS: [&str; 4] = ["Primary gun", "Secondary gun", "Primary melee", "Secondary melee"];

pub fn page(client: &Client, is_narrow: bool, stage: &mut Stage) -> Node {
    let body = stage.get::<Me>().map_or(Entity::NONE, |me| me.body);
    let loadout = stage.row::<Loadout>(body).unwrap_or_default();
    let items = locker::offered(stage.claimants());
    let refill = Node::button("lab.restore", "Refill").tooltip("Fills your bars, Energy and ammunition");
    let restore = Node::button("lab.restore-kit", "Restore kit");
    let restore = restore.tooltip("Puts back what you had before Isolate, or else a new operative's kit");
    let inspection = inspection(client.seat, &loadout, sheet(client.seat, stage.row(body), stage.row(body)));
    let inspection = pane("lab.inspection", "Inspection", inspection).fill();
    let catalogue = pane("lab.catalogue", &format!("Put in {:?}", client.seat), shelves(client, &loadout, &items));
    if is_narrow {
        let button = |seat| Node::button(format!("lab.seat.{seat:?}"), format!("{seat:?}"));
        let seats = Node::row(Seat::ALL.map(|seat| selected_if(seat == client.seat, button(seat))));
        let panes = Node::row([catalogue.width(280.0), inspection]).height(Size::Fill);
        return Node::column([seats.with([Node::spring(), restore, refill]).gap(3.0), panes]);
    }
    let row = |seat| {
        let card = selected_if(seat == client.seat, seat_card(seat, &loadout)).fill();
        Node::row([card, switch(seat, &loadout)]).gap(6.0)
    };
    let seats = [pane("lab.seats", "Seats", Seat::ALL.map(row)), Node::row([restore.fill(), refill])];
    Node::row([Node::column(seats).width(340.0).height(Size::Fill), catalogue.width(310.0), inspection]).gap(20.0)
}

fn switch(seat: Seat, loadout: &Loadout) -> Node {
    let (label, style) = if loadout.item(seat).is_some() { ("On", "selected") } else { ("Off", "ghost") };
    Node::button(format!("lab.switch.{seat:?}"), label).style(style).width(64.0).padding(8.0)
}

fn seat_card(seat: Seat, loadout: &Loadout) -> Node {
    let key = loadout.assigned.iter().find(|(_, assigned)| **assigned == seat).map(|(key, _)| KEYS[*key as usize]);
    let title = key.map_or_else(|| format!("{seat:?}"), |key| format!("{seat:?} · {key}"));
    let name = loadout.item(seat).map_or(Node::label("Empty").style("muted"), |item| Node::label(&item.name));
    Node::card(format!("lab.seat.{seat:?}"), [Node::label(title).style("small"), name]).gap(0.0).padding(13.0)
}

fn shelves(client: &Client, loadout: &Loadout, items: &[Item]) -> Vec<Node> {
    let button = |item: &Item| {
        let is_seated = loadout.item(client.seat).is_some_and(|seated| seated.id == item.id);
        selected_if(is_seated, Node::button(format!("lab.item.{}", item.id), &item.name).align(Align::Start))
    };
    let shelf = |group: &str| {
        let (stock, is_open) = (|| items.iter().filter(|item| item.group == group), client.shelf == group);
        let fits = stock().any(|item| client.seat.takes(item.kind));
        let label = if fits { format!("{group} ({})", stock().count()) } else { format!("{group} (other seat)") };
        Node::tree(format!("lab.shelf.{group}"), label, is_open, stock().filter(|_| is_open).map(button)).gap(4.0)
    };
    let mut groups = headings(items.iter().map(|item| &item.group));
    groups.sort_by_key(|group| !items.iter().any(|item| item.group == *group && client.seat.takes(item.kind)));
    groups.into_iter().map(shelf).collect()
}

fn inspection(seat: Seat, loadout: &Loadout, sheet: Option<GunSheet>) -> Vec<Node> {
    let Some(item) = loadout.item(seat) else {
        let advice = Node::label("This seat is off. Switch it on, or pick something from the list.").style("muted");
        return vec![advice, Node::row([Node::button("lab.fill", "Switch on")])];
    };
    let keys = Assignment::ALL.into_iter().filter(|key| key.kind() == item.kind).map(|key| {
        let button = Node::button(format!("lab.key.{}", key as usize), KEYS[key as usize]);
        selected_if(loadout.assigned.get(&key) == Some(&seat), button)
    });
    let mut rows = vec![Node::label(&item.name).style("heading")];
    rows.extend(sheet.as_ref().map(|sheet| Node::label(&sheet.summary).style("accent")));
    let isolate = Node::button("lab.isolate", "Isolate").tooltip("Switches every other seat off, until Restore kit");
    rows.push(Node::row([
        isolate.enabled(loadout.items.len() > 1).fill(),
        Node::button("lab.empty", "Switch off").fill(),
    ]));
    rows.push(Node::row(keys.map(Node::fill)));
    if item.kind == ItemKind::Shield {
        rows.push(Node::choice("lab.shield-hand", "Hand", ["Left", "Right"], loadout.shield_on_right.into()));
    }
    let Some(GunSheet { facts, sockets, .. }) = sheet else { return rows };
    rows.extend(sockets.first().map(|_| Node::caption("Parts")));
    rows.extend(sockets.into_iter().map(|socket| {
        let fitted = socket.parts.iter().position(|(id, _)| *id == socket.fitted).unwrap_or_default();
        Node::choice(format!("lab.socket.{}", socket.id), socket.label, socket.parts.into_iter().map(|it| it.1), fitted)
    }));
    if item.kind == ItemKind::Gun {
        rows.push(Node::button("lab.override", "Override its numbers"));
    }
    rows.extend([Node::caption("Facts"), fact_list(facts)]);
    rows
}
