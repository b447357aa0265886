//! The Sets tab: the text of a set over what it says, beside the sets that are kept.

use super::note;
use crate::{
    binder::{Binder, MOST_CHARS},
    content::Lab,
    locker,
    recipe::Recipe,
    sets::{self, Set},
};
use keel_contracts::{
    prelude::*,
    topics::ui::{Node, Size},
};
use terra_contracts::{Tuning, lab::Overridden};

pub fn page(binder: &Binder, stage: &mut Stage) -> Node {
    let reading = match &binder.reading {
        None => vec![note("Export fills the field, to copy. Paste a set there to read it here before you import it.")],
        Some(Err(why)) => vec![Node::label(why).style("warning")],
        Some(Ok(set)) => contents(set, stage),
    };
    let text = Node::column([
        Node::caption("As RON"),
        Node::field("lab.text", &binder.text, "Paste a set here with Ctrl+V").max_chars(MOST_CHARS),
        Node::row([
            Node::button("lab.export", "Export").fill(),
            Node::button("lab.import", "Import").style("primary").fill().enabled(binder.reading.is_some()),
            Node::button("lab.wipe", "Clear").style("ghost").enabled(!binder.text.is_empty()),
            Node::button("lab.undo", "Undo").style("ghost").enabled(binder.replaced.is_some()),
        ]),
        Node::scroll("lab.reading", reading).gap(4.0).height(Size::Fill),
    ]);
    Node::row([text.fill().height(Size::Fill), kept(binder, stage).fill().height(Size::Fill)]).gap(32.0)
}

/// A line for each dial, gun and piece, and for each turned dial that importing would reset.
fn contents(set: &Set, stage: &mut Stage) -> Vec<Node> {
    let (tuning, items) = (stage.get::<Tuning>().unwrap_or_default(), locker::offered(stage.claimants()));
    let dials = sets::dials(stage.claimants()).into_iter().filter_map(|dial| {
        let new = set.dials.get(&dial.id).copied().or(tuning.0.get(&dial.id).map(|_| dial.default))?;
        let now = tuning.value(&dial);
        let change = if now == new { new.to_string() } else { format!("{now} to {new}") };
        Some(Node::row([note(format!("{} · {}", dial.group, dial.label)).fill(), Node::label(change)]))
    });
    let gun = |(seat, it): (&String, &Overridden)| {
        let name = items.iter().find(|item| item.id == it.gun).map_or(&it.gun, |item| &item.name);
        Node::column([Node::label(format!("{seat} · {name}")), note(sets::written(&it.overrides))]).gap(0.0)
    };
    let piece = |(slot, it): (&String, &Recipe)| {
        let about = if it.base.is_empty() { "Off".to_owned() } else { sets::written(it) };
        Node::column([Node::label(slot), note(about)]).gap(0.0)
    };
    let rows = dials.chain(set.guns.iter().map(gun)).chain(set.pieces.iter().map(piece));
    [Node::label(set.tally()).style("accent")].into_iter().chain(rows).collect()
}

fn kept(binder: &Binder, stage: &mut Stage) -> Node {
    let name = binder.name.trim();
    let save = if binder.saved.iter().any(|(saved, _)| saved == name) { "Replace" } else { "Save" };
    let row = |widget: &str, name: &str, about: String| {
        let words = Node::column([Node::label(name), note(about)]).gap(0.0).fill();
        Node::row([words, Node::button(format!("lab.{widget}.{name}"), "Load")])
    };
    let saved = binder.saved.iter().map(|(name, tally)| {
        let delete = if binder.doomed.as_ref() == Some(name) { "Really delete" } else { "Delete" };
        row("load", name, tally.clone()).with([Node::button(format!("lab.delete.{name}"), delete).style("danger")])
    });
    let presets = stage.content::<Lab>().presets.iter();
    let presets = presets.map(|(name, set)| row("preset", name, format!("{}, from sets.ron", set.tally())));
    Node::column([
        Node::caption("Kept sets"),
        Node::row([
            Node::field("lab.name", &binder.name, "A name for what is in force").max_chars(40).fill(),
            Node::button("lab.save", save).enabled(!name.is_empty()),
        ]),
        Node::scroll("lab.sets", saved.chain(presets)).gap(6.0).height(Size::Fill),
    ])
}
