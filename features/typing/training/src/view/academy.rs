//! The Academy's page.

use super::{
    Scene,
    diploma::certificate,
    keyboard::{self, Cap, Light},
    pieces::{self, percent},
};
use crate::{
    academy::{Blocker, Certifying, Group, Standing},
    exercise::Exercise,
    grounds::NEXT_GROUP,
};
use keel_contracts::topics::{canvas::Canvas, ui::Node};
use typing_contracts::keys::CONFIDENT_PRESSES;

const CARD_WIDTH: f32 = 140.0;
const MAP_WIDTH: f32 = 336.0;
/// A card shows no more keys than this.
const CARD_KEYS: usize = 3;

pub fn page(scene: &Scene) -> Node {
    let Scene { grounds, tables, .. } = *scene;
    let next = grounds.next_group(tables);
    let shown = [&grounds.focused, &next].into_iter().find_map(|exercise| match exercise {
        Some(Exercise::Group(id)) => tables.groups.iter().find(|(known, _)| known == id),
        _ => None,
    });
    let shown = shown.or(tables.groups.first());
    let cards = tables
        .groups
        .iter()
        .map(|(id, group)| (group.stage.as_str(), card(scene, id, group, shown.is_some_and(|(shown, _)| shown == id))));
    let mut detail = shown.map(|(id, group)| detail(scene, id, group)).unwrap_or_default();
    detail.extend([Node::rule(), scene.grounds.layouts.choice("academy", "Layout")]);
    detail.extend(grounds.logbook.diploma.map(|diploma| certificate(diploma, &scene.look.palette)));

    let done = tables.groups.iter().filter(|(id, _)| grounds.logbook.certified.contains(id)).count();
    let motto = "Every key under its finger. Accuracy counts here, and speed does not.";
    let banner = pieces::banner(
        "The Academy",
        motto,
        format!("{done} of {} groups certified", tables.groups.len()),
        done as f32 / tables.groups.len().max(1) as f32,
        next.map(|next| Node::button(NEXT_GROUP, super::results::invitation(scene, &next))),
    );
    Node::column([banner, pieces::ladder("training.groups", scene.columns(CARD_WIDTH), cards.collect(), detail)])
        .gap(14.0)
}

fn card(scene: &Scene, id: &str, group: &Group, is_shown: bool) -> Node {
    let Scene { grounds, tables, look, .. } = *scene;
    let keys = group.keys_on(scene.layout());
    let is_proven = |key: &&char| tables.rules.academy.standing(**key, &grounds.known) == Standing::Proven;
    let proven = keys.iter().filter(is_proven).count();
    let (status, color, done) = match proven {
        _ if grounds.logbook.certified.contains(id) => ("✓ Certified".to_owned(), look.palette.good, 1.0),
        _ if proven == keys.len() => ("Test out".to_owned(), look.palette.gold, 1.0),
        _ => (format!("{proven} of {} keys", keys.len()), look.palette.muted, proven as f32 / keys.len() as f32),
    };
    let caps = keys.iter().take(CARD_KEYS).map(|key| Node::label(*key).style("key"));
    let more = (keys.len() > CARD_KEYS).then(|| Node::label("…").style("small"));
    let face = [
        Node::row(caps).with(more).gap(3.0),
        Node::label(status).style("small").color(color),
        Node::progress(done).color(color),
    ];
    pieces::card(&Exercise::Group(id.to_owned()), is_shown, face).gap(7.0).padding(13.0)
}

fn detail(scene: &Scene, id: &str, group: &Group) -> Vec<Node> {
    let Scene { grounds, tables, look, .. } = *scene;
    let (layout, academy, palette) = (scene.layout(), &tables.rules.academy, &look.palette);
    let keys = group.keys_on(layout);
    let spots: Vec<_> = keys.iter().filter_map(|key| layout.spot(*key)).collect();
    let caps: Vec<_> =
        spots.iter().flat_map(|spot| [Some(Cap::Key(spot.key())), spot.shift_hand().map(Cap::Shift)]).collect();
    let map = keyboard::board(layout, palette, |cap| Light {
        fill: cap.finger().filter(|_| caps.contains(&Some(cap))).map(|(_, finger)| palette.fingers[finger as usize]),
        press: None,
    });
    let [width, height] = keyboard::SIZE.map(|length| length + 20.0);
    let map = Canvas::new([width, height]).with([map.at([10.0; 2])]);
    let mut nodes = vec![
        Node::label(&group.title).style("heading"),
        Node::canvas(map).width(MAP_WIDTH).height(MAP_WIDTH * height / width),
        Node::label(&group.tip).style("small"),
    ];
    if grounds.logbook.certified.contains(id) {
        nodes.push(Node::label("✓ Certified. You can drill it again at any time.").style("success"));
    } else {
        nodes.extend(lacking(academy, &academy.blockers(&keys, &grounds.known, None)));
    }
    nodes
}

/// What is still missing, in plain words.
pub fn lacking(academy: &Certifying, blockers: &[Blocker]) -> Vec<Node> {
    let spaced = |keys: &[char]| keys.iter().map(char::to_string).collect::<Vec<_>>().join(" ");
    let line = |blocker: &Blocker| match blocker {
        Blocker::Unpractised(keys) => format!("More practice, to {CONFIDENT_PRESSES} presses each: {}", spaced(keys)),
        Blocker::Shaky(keys) => format!("Still under {}: {}", percent(academy.key_accuracy), spaced(keys)),
        Blocker::CleanDrill => format!("One drill at {} or better", percent(academy.drill_accuracy)),
    };
    let lines = blockers.iter().map(|blocker| Node::label(line(blocker)));
    [Node::caption("To certify")].into_iter().chain(lines).collect()
}
