//! The keys, pairs and contexts that a player misses, and those that they never do.

use super::Setting;
use crate::{
    analysis::Report,
    review::Review,
    view::{key_cap, visible},
    widget as id,
};
use keel_contracts::{
    text::figures,
    topics::ui::{Node, Size},
};
use typing_contracts::keys::Evidence;

/// Each kind's title, and which of its characters is measured.
const KINDS: [(&str, usize); 4] = [("Keys", 0), ("After a key", 1), ("Before a key", 0), ("Between two", 1)];
const STRENGTHS: usize = 2;

pub fn lists(review: &Review, report: &Report, setting: Setting) -> Node {
    let (findings, rules) = (review.findings(report), &setting.tables.rules);
    let list = |(kind, (title, measured)): (usize, (&str, usize))| {
        let rows = |found: &[(String, Evidence)], most: usize| {
            let rows = found.iter().take(most).map(|(name, it)| row(name, measured, *it));
            let none = found.is_empty().then(|| Node::label("None so far").style("small"));
            Node::column(rows.chain(none)).gap(3.0)
        };
        let tag = |text| Node::label(text).style("tag");
        let missed = rows(&findings.missed[kind], usize::MAX).height(Size::Fill);
        let strengths = rows(&findings.strengths[kind], STRENGTHS).height(58.0);
        let list = Node::panel([Node::caption(title), tag("MOST MISSED"), missed, tag("NEVER MISSED"), strengths]);
        list.style("inset").padding(10.0).gap(3.0).fill().height(Size::Fill)
    };
    let needs =
        format!("It takes {} presses, and {} mistakes to suggest practice.", rules.min_presses, rules.min_mistakes);
    let pooled = Node::toggle(id::POOLED, format!("Pool {} runs", report.pooled_sessions), review.is_pooled);
    let drill = Node::button(id::DRILL, "Drill these").padding(8.0).width(130.0).enabled(!findings.drill().is_empty());
    let foot = Node::row([Node::label(needs).style("small").fill()])
        .with(
            (report.pooled_sessions > 1)
                .then(|| pooled.width(260.0).tooltip("Adds the latest runs like this one, finished or not")),
        )
        .with(setting.can_drill.then_some(drill));
    Node::column([Node::row(KINDS.into_iter().enumerate().map(list)).gap(8.0).height(Size::Fill), foot]).gap(6.0)
}

/// The measured key is on a cap, and its neighbours are not.
fn row(name: &str, measured: usize, it: Evidence) -> Node {
    let letters = name.chars().enumerate().map(|(place, letter)| {
        let letter = if letter.is_whitespace() { "␣".to_owned() } else { visible([letter]) };
        if place == measured { key_cap(letter) } else { Node::label(letter).style("muted") }
    });
    let presses = figures(it.presses.into());
    let story = match it.presses - it.right {
        0 => format!("{presses} presses"),
        missed => format!("{} of {presses}", figures(missed.into())),
    };
    let reach = it.latency_ms().map(|ms| format!("{ms:.0} ms to reach")).unwrap_or_default();
    Node::row([
        Node::row(letters).gap(3.0).width(if name.chars().count() > 1 { 70.0 } else { 40.0 }),
        Node::label(story).style("small"),
    ])
    .gap(4.0)
    .tooltip(reach)
}
