//! One mod in the list. A stranger wrote its text, so each piece is cut to length.

use super::FIELD_CHARS;
use crate::{
    page::{ModsPage, flaw, hashes},
    widget::*,
};
use keel_contracts::topics::{
    mods::{ModFeature, ModInfo, Standing},
    ui::Node,
};

pub const NAME_CHARS: usize = 48;
const TEXT_CHARS: usize = 600;
const LISTED: usize = 64;

pub fn brief(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

pub fn node(info: &ModInfo, page: &ModsPage) -> Node {
    let has = |standing| !hashes(info, standing).is_empty();
    let (isolated, trusted) = (has(Standing::Isolated), has(Standing::Trusted));
    let standing = match (isolated, trusted) {
        (false, false) => "Content only",
        (true, false) => "Isolated",
        (false, true) => "Trusted",
        (true, true) => "Partly trusted",
    };
    let author = if info.author.is_empty() { String::new() } else { format!("by {}", info.author) };
    let facts = [standing, &info.version, &author].into_iter().filter(|fact| !fact.is_empty());
    let facts = facts.map(|fact| brief(fact, NAME_CHARS)).collect::<Vec<_>>().join("  ·  ");
    let name =
        Node::column([Node::label(brief(&info.name, NAME_CHARS)).style("heading"), Node::label(facts).style("small")]);
    let heading = Node::row([name.gap(0.0).fill()])
        .with(trusted.then(|| Node::button(of_mod(info, UNTRUST), "Stop trusting")))
        .with(isolated.then(|| Node::button(of_mod(info, TRUST), "Trust…")))
        .with([Node::toggle(of_mod(info, ENABLE), "", info.enabled)]);
    let problem = |problem: &String| Node::label(format!("Problem: {}", brief(problem, TEXT_CHARS))).style("danger");
    let is_open = page.expanded.contains(&info.name);
    let details = if is_open { details(info, page) } else { Vec::new() };
    Node::panel([heading])
        .with((!info.description.is_empty()).then(|| Node::label(brief(&info.description, TEXT_CHARS)).style("muted")))
        .with(info.problems.iter().take(LISTED).map(problem))
        .with([Node::tree(
            of_mod(info, DETAILS),
            if info.features.is_empty() { "Details" } else { "Settings and details" },
            is_open,
            details,
        )])
        .style("inset")
        .padding(14.0)
        .gap(6.0)
}

fn details(info: &ModInfo, page: &ModsPage) -> Vec<Node> {
    let features = info.features.iter().map(|feature| library(info, feature, page));
    features.chain(listed("Requires", &info.requires)).chain(listed("Files", &info.files)).collect()
}

fn library(info: &ModInfo, feature: &ModFeature, page: &ModsPage) -> Node {
    let id = of_feature(info, feature, SETTINGS);
    let draft = page.drafts.get(&id);
    let flaw = draft.and_then(|draft| flaw(draft));
    let field =
        Node::field(&id, draft.unwrap_or(&feature.settings), "Its defaults. Write RON to change them: (name: value)");
    let apply = Node::button(of_feature(info, feature, APPLY), "Apply").enabled(draft.is_some() && flaw.is_none());
    let joins: Vec<_> = feature.joins.iter().map(|name| if name == "*" { "every experience" } else { name }).collect();
    Node::column([Node::caption(&brief(&feature.name, NAME_CHARS))])
        .with([fact("Settings", Node::row([field.private().max_chars(FIELD_CHARS).fill(), apply]))])
        .with(flaw.map(|flaw| fact("", Node::label(format!("Not RON yet: {flaw}")).style("warning"))))
        .with(listed("Joins", &joins))
        .with(listed("Replaces", feature.replaces.as_slice()))
        .with(listed("Topics", &feature.topics))
        .gap(6.0)
}

fn listed(name: &str, items: &[impl AsRef<str>]) -> Option<Node> {
    let shown = items.iter().take(LISTED).map(|item| brief(item.as_ref(), 2 * NAME_CHARS));
    let more = (items.len() > LISTED).then(|| format!("and {} more", items.len() - LISTED));
    (!items.is_empty()).then(|| fact(name, Node::label(shown.chain(more).collect::<Vec<_>>().join(",  "))))
}

fn fact(name: &str, value: Node) -> Node {
    Node::row([Node::label(name).style("small").width(90.0), value.fill()])
}
