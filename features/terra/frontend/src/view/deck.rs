//! The Command Deck's bar, and the screens under it.

use super::{
    chrome::{self, Hint},
    create,
    studio::{Shot, Subject},
};
use crate::{
    client::{
        Client,
        deck::{Deck, Tab},
    },
    content::{Look, Orders},
    dossier::Realm,
    link::{Belongings, Refusal},
    ships::{Fleet, Ship},
    widget::{self, *},
};
use campaign_contracts::{Bestiary, Character, DECK_SLOT, Species};
use keel_contracts::{
    prelude::*,
    topics::ui::{Color, Node},
};
use market_contracts::finery::{LAYERS_SLOT, Livery, Stand, WARDROBE_DETAIL, WARDROBE_LIST};
use realm_contracts::slots::MASTERY;
use terra_contracts::{Assignment, Catalogue, Item, ItemKind, Loadout, Seat};

const LIST_WIDTH: f32 = 380.0;
const DETAIL_WIDTH: f32 = 330.0;
/// For the bar, and for horns and halos.
const HEADROOM: f32 = 1.3;

/// One of the Deck's screens: a panel at the left, lines for one at the right, and what stands between them.
struct Pane<'a> {
    left: Node,
    detail: Vec<Node>,
    subject: Subject<'a>,
}

pub fn draw<'a>(deck: &Deck, client: &Client, stage: &mut Stage<'a, '_>) -> Subject<'a> {
    let owned = stage.row::<Belongings>(deck.body).unwrap_or_default();
    let Pane { left, mut detail, subject } = match deck.tab {
        Tab::Codex => codex(deck, &owned, stage),
        Tab::Collections => collections(deck, &owned, stage),
        Tab::Hangar => hangar(deck, &owned, stage),
        Tab::Appearance => appearance(deck, stage),
        Tab::Wardrobe => wardrobe(deck, &owned, stage),
    };
    detail.extend(chrome::refusal(client.refusal));
    let right = (!detail.is_empty()).then(|| Node::panel(detail).width(DETAIL_WIDTH));
    let hints = chrome::hints(&[Hint::Select, Hint::Tabs, Hint::Turn, Hint::Back("Resume")], stage);
    let creed = stage.content::<Orders>().of(deck.draft.identity.order);
    let who = format!("{}  ·  Level {} {}", deck.draft.identity.name, owned.level, creed.faction);
    let foot = Node::row([hints, Node::spring(), Node::panel([Node::label(who).style("strong")]).padding(9.0)]);
    let bar = bar(deck, client.realm, stage);
    stage.show(chrome::page(DECK, [bar, chrome::body(left, right), foot]));
    subject
}

fn bar(deck: &Deck, realm: Realm, stage: &mut Stage) -> Node {
    let theme = &stage.content::<Look>().theme;
    let time = if realm == Realm::Online { "LIVE" } else { "PAUSED" };
    let name = [Node::caption("Command Deck"), Node::label(time).style("tag").color(theme.warning)];
    let titles = Tab::ALL.into_iter().filter(|tab| *tab != Tab::Wardrobe || stage.get::<Stand>().is_some());
    let tabs = Node::tabs(TABS, titles.map(|tab| format!("{tab:?}")), deck.tab as usize).autofocus();
    // Other features' pages have a row to themselves, which holds nine.
    let pages = Node::row([Node::slot(DECK_SLOT), Node::spring().height(0.0), Node::button(RESUME, "Resume")]);
    let vitals = chrome::vitals(stage.row(deck.body).unwrap_or_default(), theme);
    let own = Node::row([Node::column(name).gap(2.0), tabs.fill(), vitals]).gap(16.0);
    Node::panel([pages.gap(6.0), own]).gap(4.0).padding(8.0)
}

/// A titled list, with a small heading wherever its rows' group changes.
fn list<'a>(title: &str, progress: String, rows: impl IntoIterator<Item = (&'a str, Node)>) -> Node {
    let (mut nodes, mut last) = (Vec::new(), "");
    for (group, row) in rows {
        nodes.extend(
            (std::mem::replace(&mut last, group) != group).then(|| Node::label(group.to_uppercase()).style("tag")),
        );
        nodes.push(row);
    }
    let top = Node::row([Node::label(title).style("heading").fill(), Node::label(progress).style("small")]);
    Node::panel([top, Node::scroll(LIST, nodes).gap(5.0)]).width(LIST_WIDTH)
}

fn row(deck: &Deck, id: &str, name: Node, note: Node) -> Node {
    chrome::entry(format!("{PICK}{id}"), Node::row([name.fill(), note]), deck.picked == id)
}

fn figure(size: f32, color: Color) -> Subject<'static> {
    Subject { shot: Shot::Whole(size), aside: 0.03, color }
}

fn codex(deck: &Deck, owned: &Belongings, stage: &mut Stage) -> Pane<'static> {
    let theme = &stage.content::<Look>().theme;
    let all: Vec<Species> = stage.claimants().into_iter().flat_map(|(_, Bestiary(species))| species).collect();
    let kills = |species: &Species| owned.codex.get(&species.kind);
    let rows = all.iter().map(|species| {
        let (name, note) = match kills(species) {
            Some(kills) => (Node::label(&species.name), Node::label(format!("×{kills}")).style("small")),
            None => (Node::label("Unknown").style("muted"), chrome::padlock(theme.muted)),
        };
        (species.faction.as_str(), row(deck, &species.kind, name, note))
    });
    let left = list("Codex", format!("{} of {} met", all.iter().filter_map(kills).count(), all.len()), rows);
    let picked = all.iter().find(|species| species.kind == deck.picked).and_then(|it| Some((it, kills(it)?)));
    let Some((species, kills)) = picked else {
        let text = "Dea files each kind of enemy once you have traded blows with it.";
        let detail = vec![Node::label("No data").style("heading"), Node::label(text).style("small")];
        return Pane { left, detail, subject: figure(1.0, theme.accent) };
    };
    let detail = vec![
        Node::caption(&species.faction),
        Node::label(&species.name).style("heading"),
        chrome::fact("Rank", format!("{:?}", species.rank)),
        chrome::fact("Kills", kills.to_string()),
        Node::rule(),
        Node::label(&species.lore).style("small"),
        Node::label("DEA'S ADVICE").style("tag").color(theme.warning),
        Node::label(&species.advice),
    ];
    Pane { left, detail, subject: figure(HEADROOM * (1.0 + species.growth), theme.danger) }
}

/// The seats in which an item can go, each by what a player calls it.
fn seats(item: &Item, loadout: &Loadout) -> Vec<(&'static str, Seat)> {
    let names = ["Primary gun", "Secondary gun", "Primary melee", "Secondary melee"];
    let keyed = Assignment::ALL.into_iter().zip(names).zip(Seat::ALL).filter(|((key, _), _)| key.kind() == item.kind);
    match item.kind {
        ItemKind::Wrist => vec![("Wrist", Seat::Wrist)],
        ItemKind::Shield => vec![("Shield", Seat::Shield)],
        _ => keyed.map(|((key, name), usual)| (name, loadout.assigned.get(&key).copied().unwrap_or(usual))).collect(),
    }
}

fn collections(deck: &Deck, owned: &Belongings, stage: &mut Stage) -> Pane<'static> {
    let loadout = stage.row::<Loadout>(deck.body).unwrap_or_default();
    let mut items: Vec<Item> = stage.claimants().into_iter().flat_map(|(_, Catalogue(items))| items).collect();
    let has_inventory = stage.rows::<gear_contracts::Belongings>().entities().contains(&deck.body);

    items.retain(|item| !item.natural && owned.collections.contains(&item.id));
    items.sort_by_key(|item| item.kind);
    let rows = items.iter().map(|item| {
        let is_carried = loadout.items.values().any(|held| held.id == item.id);
        let note = Node::label(if is_carried { "CARRIED" } else { "" }).style("tag");
        (["Guns", "Melee", "Wrist", "Shields"][item.kind as usize], row(deck, &item.id, Node::label(&item.name), note))
    });
    let left = list("Collections", format!("{} {}", items.len(), if has_inventory { "found" } else { "owned" }), rows);
    let detail = items.iter().filter(|item| item.id == deck.picked).flat_map(|item| {
        let buttons = seats(item, &loadout).into_iter().filter(|_| !has_inventory).map(|(name, seat)| {
            let held = loadout.item(seat);
            let is_here = held.is_some_and(|held| held.id == item.id);
            let (title, note) = match held {
                _ if is_here => (name.to_owned(), "Equipped".to_owned()),
                Some(held) => (format!("Equip as {}", name.to_lowercase()), format!("In place of {}", held.name)),
                None => (format!("Equip as {}", name.to_lowercase()), "Empty".to_owned()),
            };
            let lines = [Node::label(title).style("strong"), Node::label(note).style("small")];
            chrome::entry(widget::of(WIELD, seat), Node::column(lines).gap(2.0), is_here)
        });
        let facts = [
            Node::caption(&item.group),
            Node::label(&item.name).style("heading"),
            chrome::fact("Grip", if item.two_handed { "Two hands" } else { "One hand" }),
            chrome::fact("Draw", format!("{:.2} s", item.draw_seconds)),
            chrome::fact("Burden", format!("{:.0}%", item.burden * 100.0)),
            Node::rule(),
        ];
        let hint = has_inventory.then(|| Node::label(Refusal::NotHere.to_string()).style("small"));
        facts.into_iter().chain(buttons).chain(hint)
    });
    let color = stage.content::<Orders>().of(deck.draft.identity.order).color;
    Pane {
        left: left.with([Node::slot(LAYERS_SLOT), Node::slot(MASTERY)]),
        detail: detail.collect(),
        subject: figure(HEADROOM, color),
    }
}

fn hangar<'a>(deck: &Deck, owned: &Belongings, stage: &mut Stage<'a, '_>) -> Pane<'a> {
    let (fleet, theme) = (stage.content::<Fleet>(), &stage.content::<Look>().theme);
    let rows = fleet.0.iter().map(|(id, ship)| {
        let (name, note) = if owned.hangar.contains(id) {
            (Node::label(&ship.name), Node::label(if owned.ship == *id { "FLYING" } else { "" }).style("tag"))
        } else {
            (Node::label(&ship.name).style("muted"), chrome::padlock(theme.muted))
        };
        ("", row(deck, id, name, note))
    });
    let count = fleet.0.iter().filter(|(id, _)| owned.hangar.contains(id)).count();
    let left = list("Hangar", format!("{count} of {}", fleet.0.len()), rows);
    let Some(ship) = fleet.get(&deck.picked) else {
        return Pane { left, detail: Vec::new(), subject: figure(1.0, theme.accent) };
    };
    let is_owned = owned.hangar.contains(&deck.picked);
    let button = match (is_owned, owned.ship == deck.picked) {
        (false, _) => Node::button(BOARD, "Earned in the campaign").enabled(false),
        (true, true) => Node::button(BOARD, "Waiting at extraction").style("selected"),
        (true, false) => Node::button(BOARD, "Fly this ship").style("primary"),
    };
    let role = Node::caption(&ship.role).color(ship.plume);
    let left = left.with([Node::rule(), role, Node::label(&ship.lore).style("small"), button, Node::slot(LAYERS_SLOT)]);
    Pane { left, detail: Vec::new(), subject: berth(ship, is_owned, 0.29, stage) }
}

fn berth<'a>(ship: &'a Ship, is_owned: bool, aside: f32, stage: &mut Stage) -> Subject<'a> {
    let color = stage.get::<Livery>().map_or(ship.plume, |livery| livery.color);
    Subject { shot: Shot::Ship { ship, is_owned }, aside, color }
}

fn wardrobe<'a>(deck: &Deck, owned: &Belongings, stage: &mut Stage<'a, '_>) -> Pane<'a> {
    let color = stage.content::<Orders>().of(deck.draft.identity.order).color;
    let subject = match (stage.get(), stage.content::<Fleet>().get(&owned.ship)) {
        (Some(Stand::Ship), Some(ship)) => berth(ship, true, 0.03, stage),
        (Some(Stand::Gun), _) => figure(0.6, color),
        _ => figure(HEADROOM, color),
    };
    let left = Node::panel([Node::slot(WARDROBE_LIST)]).width(LIST_WIDTH).padding(14.0);
    Pane { left, detail: vec![Node::slot(WARDROBE_DETAIL)], subject }
}

fn appearance(deck: &Deck, stage: &mut Stage) -> Pane<'static> {
    let draft = &deck.draft;
    let is_changed = stage.row::<Character>(deck.body).is_some_and(|it| it.appearance != draft.identity.appearance);
    let apply = if is_changed { Node::button(APPLY, "Apply").style("primary") } else { Node::button(APPLY, "Applied") };
    let left = Node::panel([
        Node::tabs(SECTION, create::titles(draft), create::place(draft)),
        create::controls(draft, stage),
        Node::row([apply.enabled(is_changed).fill(), Node::button(SHUFFLE, "Shuffle look")]).gap(6.0),
    ]);
    Pane { left: left.width(create::PANEL_WIDTH), detail: Vec::new(), subject: create::subject(draft, 0.3, stage) }
}
