//! The Dials tab, and the Sets tab that exports, imports and keeps them.

use super::{caption, headings, pane, selected_if};
use crate::{
    client::{Client, MOST_CHARS},
    sets,
};
use keel_contracts::{
    prelude::*,
    topics::ui::{Align, Node, Size},
};
use terra_contracts::{Dial, Tuning};

pub fn page(client: &Client, is_narrow: bool, stage: &mut Stage) -> Node {
    let (dials, tuning) = (sets::dials(stage.claimants()), stage.get::<Tuning>().unwrap_or_default());
    let groups = headings(dials.iter().map(|dial| &dial.group));
    let chosen = groups.iter().find(|group| **group == client.panel).or(groups.first()).copied().unwrap_or_default();
    let heading = |group: &&str| {
        let turned = dials.iter().filter(|dial| dial.group == *group && tuning.0.contains_key(&dial.id)).count();
        let label = if turned > 0 { format!("{group} ({turned})") } else { (*group).to_owned() };
        selected_if(*group == chosen, Node::button(format!("lab.panel.{group}"), label).align(Align::Start))
    };
    let reset = Node::button("lab.reset-all", "Reset all").style("ghost").enabled(!tuning.0.is_empty());
    let value = |dial: &Dial| client.asked.get(&dial.id).copied().unwrap_or(tuning.value(dial));
    let sliders = dials.iter().filter(|dial| dial.group == chosen).map(|dial| slider(dial, value(dial), is_narrow));
    Node::row([
        pane("lab.panels", "Groups", groups.iter().map(heading).chain([reset])).width(if is_narrow {
            170.0
        } else {
            270.0
        }),
        pane("lab.dials", chosen, sliders).fill(),
    ])
    .gap(20.0)
}

fn slider(dial: &Dial, value: f32, is_narrow: bool) -> Node {
    let (step, digits) = match dial.max - dial.min {
        50.0.. => (1.0, 0),
        10.0.. => (0.1, 1),
        2.5.. => (0.05, 2),
        _ => (0.01, 2),
    };
    let slider = Node::slider(format!("lab.dial.{}", dial.id), &dial.label, value, dial.min..=dial.max);
    let (label, width) =
        if is_narrow { ("Reset".into(), 104.0) } else { (format!("Reset to {}", dial.default), 170.0) };
    let reset = Node::button(format!("lab.reset.{}", dial.id), label);
    Node::row([
        slider.step(step).readout(format!("{value:.digits$}")).fill(),
        reset.style("ghost").enabled(value != dial.default).width(width),
    ])
}

pub fn sets(client: &Client) -> Node {
    let about = "Export writes the dials that you have turned into the field, to copy with Ctrl+A and Ctrl+C. \
                 Import replaces every dial with what you have pasted there.";
    let name = client.set_name.trim();
    let save = if client.sets.iter().any(|set| set == name) { "Replace" } else { "Save" };
    let row = |set: &String| {
        let delete = if client.doomed.as_ref() == Some(set) { "Really delete" } else { "Delete" };
        Node::row([
            Node::label(set).fill(),
            Node::button(format!("lab.load.{set}"), "Load").width(130.0),
            Node::button(format!("lab.delete.{set}"), delete).style("danger").width(170.0),
        ])
    };
    let none = client.sets.is_empty().then(|| Node::label("No sets are saved yet.").style("muted"));
    Node::column([
        caption("As RON"),
        Node::label(about).style("small"),
        Node::row([
            Node::field("lab.text", &client.text, r#"{"melee.lunge": 1.5}"#).max_chars(MOST_CHARS).fill(),
            Node::button("lab.export", "Export").width(130.0),
            Node::button("lab.import", "Import").style("primary").width(170.0).enabled(!client.text.trim().is_empty()),
        ]),
        Node::space(8.0),
        caption("Saved sets"),
        Node::row([
            Node::field("lab.name", &client.set_name, "A name for the dials as they are now").max_chars(40).fill(),
            Node::button("lab.save", save).width(170.0).enabled(!name.is_empty()),
        ]),
        Node::scroll("lab.sets", client.sets.iter().map(row).chain(none)).gap(6.0).height(Size::Fill),
    ])
}
