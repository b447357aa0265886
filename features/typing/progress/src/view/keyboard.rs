//! The Keyboard tab: every run's keys together.

use super::{heat_map::HeatMap, key_cap, percent, section, tabs, visible};
use crate::{
    advice,
    content::{Rules, Tables},
    study::{MEASURES, Study},
    widget as id,
};
use keel_contracts::{
    text::figures,
    topics::ui::{Align, Node, Size},
};
use typing_contracts::{
    keys::{Evidence, KeyModel},
    layout::Layouts,
};

const LISTED: usize = 3;

pub fn tab(study: &Study, model: &KeyModel, layouts: &Layouts, tables: &Tables) -> Node {
    let controls = Node::row([
        tabs(id::MEASURE, &MEASURES, study.measure),
        Node::spring().height(0.0),
        Node::toggle(id::SHIFT, "With Shift", study.is_shifted),
        layouts.choice("progress", "").width(220.0),
    ]);
    let map = HeatMap { keys: &model.keys, measure: study.measure, is_shifted: study.is_shifted, key_points: 64.0 };
    let picture = Node::column([Node::canvas(map.draw(&layouts.chosen, &tables.look))]).align(Align::Center);

    let [keys, pairs] = missed(model, &tables.rules).map(|missed| {
        let story = |it: Evidence| format!("{} right, of {}", percent(it.accuracy()), figures(it.presses.into()));
        missed.into_iter().map(|(name, it)| (name, story(it))).collect()
    });
    let timed = |(name, ms): (String, f32)| (name, format!("{ms:.0} ms"));
    let slow = advice::by_latency(&model.pairs).into_iter().map(|((a, b), ms)| (visible([a, b]), ms));
    let quick = advice::by_latency(&model.keys).into_iter().rev().map(|(key, ms)| (visible([key]), ms));
    let lists = [
        list("Most missed keys", keys),
        list("Most missed pairs", pairs),
        list("Slowest pairs", slow.take(LISTED).map(timed).collect()),
        list("Quickest keys", quick.take(LISTED).map(timed).collect()),
    ];
    let board = section([controls, picture.height(Size::Fill).justify(Align::Center)]).padding(10.0);
    Node::column([board.height(Size::Fill), Node::row(lists)])
}

/// The keys and then the pairs that are missed, each with its name.
pub fn missed(model: &KeyModel, rules: &Rules) -> [Vec<(String, Evidence)>; 2] {
    [
        advice::missed(&model.keys, rules).into_iter().map(|(key, it)| (visible([key]), it)).collect(),
        advice::missed(&model.pairs, rules).into_iter().map(|((a, b), it)| (visible([a, b]), it)).collect(),
    ]
}

fn list(title: &str, lines: Vec<(String, String)>) -> Node {
    let none = lines.is_empty().then(|| Node::label("Nothing stands out yet.").style("small"));
    let row = |(name, story)| Node::row([key_cap(name), Node::label(story).style("small")]);
    let rows = lines.into_iter().take(LISTED).map(row);
    section([Node::caption(title)]).with(rows).with(none).gap(3.0).padding(10.0).fill().height(Size::Fill)
}
