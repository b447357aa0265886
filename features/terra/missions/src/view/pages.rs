//! The screens that cover play: a briefing, and the end of the campaign.

use super::{heading, prizes, spaced};
use crate::{
    client::{ACCEPT, Client, LATER, OFFERS, PAGE, PLAY_ON, Page},
    story::{Story, Task},
};
use campaign_contracts::{Character, MissionKind, Standing};
use keel_contracts::{
    prelude::*,
    topics::{
        sound::Music,
        ui::{Align, Node, Screen},
    },
};
use stock_contracts::{Bindings, Device, menu::hints};
use terra_contracts::Me;

/// Under the pause menu.
const LAYER: i32 = 60;
/// The row of `music` that plays under the end screen.
const END_MUSIC: &str = "daybreak";

pub fn show(client: &Client, stage: &mut Stage) {
    let page = match &client.page {
        Some(Page::Briefing { contact, selected }) => briefing(client, contact, *selected, stage),
        Some(Page::Ending) => Some(ending(client, stage)),
        None => None,
    };
    page.into_iter().for_each(|page| stage.show(Screen::new(PAGE, page).layer(LAYER).modal().backdrop().closable()));
}

/// What confirms, and what goes back, on the device in use.
pub fn keys(stage: &mut Stage) -> [&'static str; 2] {
    match stage.get::<Bindings>().map(|bindings| bindings.device) {
        Some(Device::Pad) => ["A", "B"],
        _ => ["Enter", "Esc"],
    }
}

fn briefing(client: &Client, giver: &str, selected: usize, stage: &mut Stage) -> Option<Node> {
    let story = stage.content::<Story>();
    let (style, contact, offers) = (&story.scenery.style, story.contacts.get(giver)?, client.offers(story, giver));
    let mission = offers.get(selected)?;
    let caption = |text: &str| Node::caption(text).color(style.accent);
    let words = Node::column([
        caption(heading(story, mission)),
        Node::label(&mission.title).style("title"),
        Node::label(&mission.summary).style("strong").color(style.gold),
    ]);
    let words = words.with(mission.briefing.iter().map(Node::label)).gap(12.0).fill();

    let places = mission.steps.iter().filter_map(|step| client.atlas.0.get(&story.site(step)?.area));
    let mut places: Vec<_> = places.map(|place| place.info.name.clone()).collect();
    places.dedup();
    let steps = mission.steps.iter().filter(|step| !matches!(step.task, Task::Watch(_)));
    let goals = steps.zip(1..).map(|(step, number)| format!("{number}.  {}", step.goal)).collect();
    let mut facts = Node::panel([]).style("inset").gap(6.0).padding(16.0).width(280.0);
    for (name, lines) in [("Where", places), ("Objectives", goals), ("Reward", prizes(&mission.reward, stage))] {
        let lines: Vec<_> = lines.into_iter().map(|line| Node::label(line).style("small").color(style.text)).collect();
        if !lines.is_empty() {
            facts = facts.with([Node::column([caption(name)]).with(lines).with([Node::space(4.0)]).gap(4.0)]);
        }
    }

    let [confirm, back] = keys(stage);
    let top = Node::row([
        Node::label(contact.name.to_uppercase()).style("heading"),
        Node::label(&contact.role).style("muted").fill(),
        Node::label(spaced("Briefing")).style("caption").color(style.gold),
    ]);
    let tabs = (offers.len() > 1).then(|| Node::tabs(OFFERS, offers.iter().map(|offer| &offer.title), selected));
    let on_pad = stage.get::<Bindings>().is_some_and(|bindings| bindings.device == Device::Pad);
    let controls = match tabs {
        Some(_) if on_pad => hints(&[(&[confirm], "Select"), (&["LB", "RB"], "Missions"), (&[back], "Close")]),
        _ => hints(&[(&[confirm], "Select"), (&[back], "Close")]),
    };
    let foot = Node::row([
        controls.fill(),
        Node::button(LATER, "Not now").style("ghost").width(140.0),
        Node::button(ACCEPT, "Accept mission").style("primary").autofocus().width(200.0),
    ]);
    let body = Node::row([words, facts]).gap(28.0).align(Align::Start);
    Some(Node::panel([top, Node::rule()]).with(tabs).with([body, Node::rule(), foot]).gap(14.0).width(900.0))
}

fn ending(client: &Client, stage: &mut Stage) -> Node {
    let story = stage.content::<Story>();
    let style = &story.scenery.style;
    story.scenery.music.get(END_MUSIC).into_iter().for_each(|it| stage.show(Music { priority: 100, ..it.clone() }));
    let centred = |text: &str| Node::label(text).align(Align::Center);
    let name = stage.get::<Me>().and_then(|me| stage.row::<Character>(me.body)).map(|character| character.name);
    let count = |label: &str, kind: MissionKind| {
        let entries = client.journal.entries.iter();
        let done = entries.filter(|entry| entry.kind == kind && entry.standing == Standing::Done).count();
        let all = story.missions.iter().filter(|mission| mission.kind == kind).count();
        let lines = [centred(&format!("{done} / {all}")).style("heading"), centred(label).style("caption")];
        Node::panel(lines).style("inset").gap(2.0).padding(12.0).fill()
    };
    let [confirm, _] = keys(stage);
    Node::panel([
        centred(&spaced("Campaign complete")).style("caption").color(style.gold),
        centred("TERRA FIRMA").style("display"),
        centred(&format!("{}, HAVOC unit", name.unwrap_or_else(|| "Operative".to_owned()))).style("accent"),
        Node::rule(),
    ])
    .with(story.rules.epilogue.iter().map(|line| centred(line)))
    .with([
        Node::row([count("STORY MISSIONS", MissionKind::Campaign), count("SUB-MISSIONS", MissionKind::Sub)]),
        Node::button(PLAY_ON, "Play on").style("primary").autofocus(),
        hints(&[(&[confirm], "Play on")]).justify(Align::Center),
    ])
    .gap(14.0)
    .width(640.0)
}
