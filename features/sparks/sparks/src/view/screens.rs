//! The title, the questions, the end of a run, and this game's rows in Settings.

use super::{
    pen::{Pen, around, badges, duration},
    seed::{Mood, Seed},
    sky,
};
use crate::{
    input::{AMBIENCE, CANCEL, CONFIRM, DIALOG, ERASE, INVERT, PLAY, RUSH, SETTINGS, TAP, TILT, TURN_LEFT, TURN_RIGHT},
    progress::Options,
};
use keel_contracts::topics::{
    canvas::{Align, Shape},
    ui::{Anchor, Fill, Node, Screen},
};
use std::f32::consts::TAU;
use stock_contracts::menu;

pub fn title_art(pen: &Pen) -> Vec<Shape> {
    let (look, hub, makers) = (pen.look, [0.0, -150.0], &pen.tables.makers);
    let mood = if pen.game.progress.is_begun() { Mood::Awake } else { Mood::Asleep };
    let mut shapes = sky::archive(pen);
    shapes.push(Shape::circle(hub, 150.0).stroke(1.5).color(look.theme.outline));
    shapes.extend(makers.iter().enumerate().map(|(index, (id, _))| {
        let disc = Shape::circle([0.0; 2], 25.0);
        let rim = disc.clone().stroke(1.5).color(pen.color_of(id)).glow(6.0);
        Shape::group([disc.color(look.theme.panel), rim, pen.emblem(id, 14.0, pen.color_of(id))]).at(around(
            hub,
            150.0,
            (index as f32 + 0.5) * TAU / makers.len() as f32 + pen.seconds * 0.1,
        ))
    }));
    shapes.extend([
        Seed { mood, leaves: 2, ..Seed::GROWN }.shape(pen).scale([1.2; 2]).at([hub[0], hub[1] + 14.0]),
        pen.bold("S P A R K S", [0.0, 76.0], 76.0).align(Align::Center).color(look.seed).glow(14.0),
        pen.muted("Every star was once a seed.", [0.0, 136.0], 20.0).align(Align::Center),
    ]);
    shapes
}

pub fn title(pen: &Pen, has_settings: bool) -> Screen {
    let play = Node::button(PLAY, if pen.game.progress.is_begun() { "Continue" } else { "Begin" });
    let buttons = Node::row([play.style("primary").autofocus().width(200.0)])
        .with(has_settings.then(|| Node::button(SETTINGS, "Settings").width(200.0)));
    let [tap, left, right, rush] = [TAP, TURN_LEFT, TURN_RIGHT, RUSH].map(|action| pen.control(action, "Click"));
    let hints = menu::hints(&[
        (&[tap], "Tap"),
        (&[left, right], "Turn the ring"),
        (&[rush], "STAR RUSH"),
        (&[&pen.bindings.menu_label()], "Pause"),
    ]);
    let root = Node::column([buttons, hints]).align(Align::Center).gap(34.0);
    Screen::new("sparks.title", root).anchor(Anchor::Bottom).modal()
}

fn question(title: &str, body: impl IntoIterator<Item = Node>, yes: Node, no: &str) -> Screen {
    let buttons = Node::row([Node::button(CANCEL, no).autofocus().fill(), yes.fill()]);
    menu::dialog(DIALOG, title, body.into_iter().chain([buttons]))
}

pub fn confirm_launch(pen: &Pen) -> Screen {
    let list = |heading: &str, items: [&str; 4]| {
        Node::panel([Node::caption(heading)]).with(items.map(Node::label)).style("inset").gap(4.0).fill()
    };
    let earned = format!("The seed becomes a star, and you earn {}.", badges(pen.game.badges_due(pen.tables)));
    let lists = Node::row([
        list("STARTS AFRESH", ["Sparks and tap power", "Makers", "Tools and the ring", "Combo, heat and tasks"]),
        list("STAYS", ["Badges", "Gifts", "Stars and achievements", "Settings"]),
    ]);
    question(
        "Launch the seed?",
        [Node::label(earned), lists],
        Node::button(CONFIRM, "Launch").style("primary"),
        "Not yet",
    )
}

pub fn erase() -> Screen {
    let warning = "Your Sparks, Badges, Gifts, stars and achievements will be gone for good, and so will the backup.";
    question("Reset Sparks?", [Node::label(warning)], Node::button(CONFIRM, "Erase it all").style("danger"), "Keep it")
}

pub fn risen(pen: &Pen) -> Option<Screen> {
    let legacy = &pen.game.progress.legacy;
    let star = legacy.stars.last()?;
    let figure = |value: String, name: &str| {
        Node::column([Node::label(value).style("heading"), Node::label(name).style("small")])
            .align(Align::Center)
            .gap(2.0)
            .fill()
    };
    let bonus = f64::from(legacy.badges_earned) * pen.tables.rules.launch.bonus_per_badge * 100.0;
    let panel = Node::panel([
        Node::label(format!("Star {} has risen", star.number)).style("title").align(Align::Center),
        Node::row([
            figure(duration(star.seconds), "Tended for"),
            figure(star.earned.to_string(), "Sparks"),
            figure(star.starlight.to_string(), "Starlight"),
            figure(format!("+{}", star.badges), "Badges"),
        ]),
        Node::label(format!("Your Badges now add {bonus:.0}% to taps and Makers, even once you spend them on Gifts."))
            .style("muted")
            .align(Align::Center),
        Node::button(PLAY, "Plant the next seed").style("primary").autofocus(),
    ]);
    Some(Screen::new("sparks.risen", panel.width(660.0).gap(18.0)).anchor(Anchor::Bottom).margin(70.0).modal())
}

pub fn settings_rows(options: Options) -> [Fill; 2] {
    let tilt = Node::slider(TILT, "Tilt strength", options.tilt, Options::TILT).step(0.1);
    let controls = Node::column([
        tilt.readout(format!("{:.0}%", options.tilt * 100.0)),
        Node::toggle(INVERT, "Invert the tilt of keys and sticks", options.is_tilt_inverted),
    ]);
    let display = Node::column([
        Node::slider(AMBIENCE, "Fireflies and wind", options.ambience, Options::AMBIENCE).step(0.25),
        Node::button(ERASE, "Reset Sparks…").style("danger"),
    ]);
    [Fill::new(menu::CONTROLS_SLOT, controls), Fill::new(menu::DISPLAY_SLOT, display)]
}
