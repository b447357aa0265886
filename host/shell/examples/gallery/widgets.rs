//! Every kind of widget, over a model that holds their values.

use super::{fake::Stage, shapes};
use keel_contracts::topics::{
    Toast, Tone,
    canvas::Canvas,
    ui::{Action, Align, Anchor, Fill, Node, PrivateEdit, Screen, Series, UiAction},
};
use std::{any::Any, collections::BTreeMap};

/// The last change that each widget asked for.
#[derive(Default)]
pub struct Values(BTreeMap<String, Action>);

impl Values {
    pub fn hear(&mut self, event: &dyn Any) {
        if let Some(UiAction { id, kind }) = event.downcast_ref()
            && !matches!(kind, Action::Focus | Action::Submit)
        {
            self.0.insert(id.clone(), kind.clone());
        } else if let Some(PrivateEdit { id, text }) = event.downcast_ref() {
            self.0.insert(id.clone(), Action::Edit(text.clone()));
        }
    }

    pub fn on(&self, id: &str) -> bool {
        self.0.get(id) != Some(&Action::Toggle(false))
    }

    pub fn index(&self, id: &str) -> usize {
        if let Some(Action::Select(index)) = self.0.get(id) { *index as usize } else { 0 }
    }

    pub fn value(&self, id: &str) -> f32 {
        if let Some(Action::Slide(value)) = self.0.get(id) { *value } else { 0.5 }
    }

    pub fn text(&self, id: &str) -> &str {
        if let Some(Action::Edit(text)) = self.0.get(id) { text } else { "" }
    }
}

pub fn show(values: &Values, tick: u64, stage: &mut Stage) {
    let controls = Node::column([
        Node::caption("Controls"),
        Node::slider("volume", "Volume", values.value("volume"), 0.0..=1.0).step(0.05).autofocus(),
        Node::toggle("vsync", "Wait for the monitor", values.on("vsync")),
        Node::choice("mode", "Window", ["Framed", "Borderless", "Full screen"], values.index("mode")),
        Node::field("name", values.text("name"), "Pilot's name"),
        Node::row([
            Node::field("note", values.text("note"), "Private note").private().fill(),
            Node::field("password", "", "Password").secret().fill(),
        ]),
        Node::row([
            Node::button("launch", "Launch").style("primary").tooltip("Starts the game with these settings.").fill(),
            Node::button("locked", "Locked").enabled(false),
            Node::button("erase", "Erase").style("danger"),
        ]),
        Node::row([
            Node::label("Esc").style("key"),
            Node::label("Back").style("muted"),
            Node::spring(),
            Node::slot("hints"),
        ]),
    ]);
    let item = |index| {
        let art = Node::canvas(Canvas::new([40.0; 2]).with([shapes::moth(3.5).rotate(index as f32).at([20.0; 2])]));
        let cell =
            Node::panel((index < 3).then_some(art)).style("inset").padding(6.0).height(54.0).align(Align::Center);
        if index < 3 { cell.drags("item") } else { cell.accepts("item") }.id(format!("bag.{index}")).fill()
    };
    let wave = |name: &str, shift: f32| Series {
        name: name.into(),
        points: (0..60).map(|step| [step as f32, 8.0 + 5.0 * (step as f32 / 6.0 + shift).sin()]).collect(),
        ..Series::default()
    };
    let bars = Series {
        name: "Swaps".into(),
        points: (0..12).map(|step| [5.0 * step as f32, (step % 4 + 1) as f32]).collect(),
        bars: true,
        color: None,
    };
    let data = Node::column([
        Node::caption("Data"),
        Node::plot([wave("Tick", 0.0), wave("Frame", 2.0), bars]),
        Node::row([Node::label("Shields"), Node::progress(0.65).fill()]),
        Node::grid(5, (0..5).map(item)),
        Node::tree(
            "tree",
            "Features",
            values.on("tree"),
            [Node::label("input-map 0.1.0").style("mono"), Node::tree("leaf", "Topics", false, [])],
        ),
    ]);
    let card = |index| {
        let lines = [
            Node::label(format!("Mission {index}")).style("strong"),
            Node::label("Fly low, and bring everyone home.").style("small"),
        ];
        Node::card(format!("mission.{index}"), lines).style(if index == 1 { "selected" } else { "" })
    };
    let list = Node::column([Node::caption("Cards"), Node::scroll("missions", (0..12).map(card)).height(380.0)]);
    let root = Node::panel([
        Node::row([
            Node::label("Every widget").style("title"),
            Node::spring(),
            Node::button("help", "Help").style("ghost"),
        ]),
        Node::tabs("tabs", ["Gallery", "Sound", "Display", "Controls"], values.index("tabs")),
        Node::space(2.0),
        Node::row([controls.width(450.0), data.fill(), list.width(240.0)]).gap(24.0).align(Align::Start),
    ]);
    stage.show(Screen::new("gallery", root.width(1160.0)).modal().backdrop().closable().anchor(Anchor::Top));
    stage.show(Fill::new("hints", Node::label("Filled by another feature").style("accent")));
    if tick == 40 {
        stage.show(Toast::new("A pad was plugged in"));
        stage.show(Toast::new("A pad was plugged in"));
        stage.show(Toast::new("Swapped in new code").tone(Tone::Success));
        stage.show(Toast::new("The disk is nearly full").tone(Tone::Warning));
        stage.show(Toast::new("The new content was refused\n  --> content/waves.ron:4:26").tone(Tone::Error));
    }
}
