//! The Flight Check's page.

use super::{Scene, pieces, school};
use crate::{
    exercise::Exercise,
    grounds::{BOOKMARK_PREFIX, LOOK_AGAIN, Shelf},
};
use keel_contracts::topics::{
    canvas::{Canvas, Font, Shape},
    ui::{Align, Node, Size},
};
use std::f32::consts::PI;
use typing_contracts::passage::Sprint;

const CARD_WIDTH: f32 = 310.0;
const DIAL_WPM: f32 = 160.0;

pub fn page(scene: &Scene) -> Node {
    let is_placed = scene.profile.as_ref().is_none_or(|profile| profile.placed_level.is_some());
    let shown = match &scene.grounds.focused {
        Some(Exercise::Group(_) | Exercise::Lesson(_)) | None if is_placed => Exercise::Sprint(Sprint::Minute),
        Some(Exercise::Group(_) | Exercise::Lesson(_)) | None => Exercise::Placement,
        Some(Exercise::Keys(_) | Exercise::Words(_)) => Exercise::WeakKeys,
        Some(focused) => focused.clone(),
    };
    let mode = |exercise: Exercise, title: &str, about: &str, note: Node| {
        let face = [Node::label(title).style("heading"), Node::label(about).style("small"), note];
        pieces::card(&exercise, exercise == shown, face).gap(14.0).padding(30.0)
    };
    let sprints = Sprint::ALL.map(|sprint| {
        let about = match sprint {
            Sprint::HalfMinute => "A quick burst of everyday words.",
            Sprint::Minute => "The standard measure of your pace.",
            Sprint::Quote => "One paragraph, capitals, commas and all.",
        };
        let best = match scene.grounds.checks.get(sprint.title()).and_then(|record| record.best_wpm) {
            Some(wpm) => Node::label(format!("Best: {wpm:.0} WPM")).style("accent"),
            None => Node::label("No best yet").style("muted"),
        };
        mode(Exercise::Sprint(sprint), sprint.title(), about, best)
    });
    let about = "Words full of the keys that you miss most.";
    let weak = mode(Exercise::WeakKeys, "Weak keys", about, school::weak_spots(&scene.grounds.weak.keys));
    let modes = Node::grid(scene.columns(CARD_WIDTH).min(2) as u16, sprints.into_iter().chain([weak])).gap(12.0);
    let left = Node::scroll("training.checks", [placement(scene, shown == Exercise::Placement), modes]).gap(12.0);
    Node::row([left.fill(), own_texts(scene, &shown).width(pieces::DETAIL_WIDTH).height(Size::Fill)])
        .align(Align::Start)
        .gap(16.0)
}

fn placement(scene: &Scene, is_shown: bool) -> Node {
    let profile = scene.profile.as_ref();
    let (caption, title, about) = match profile.and_then(|profile| profile.placed_level) {
        None => (
            "START HERE",
            "Placement".to_owned(),
            "Type everyday words for one minute. You get the level that your pace has already earned, and the Academy \
             credits every key that you prove.",
        ),
        Some(level) => (
            "PLACEMENT",
            format!("Placed at level {level}"),
            "Take the minute again whenever you feel faster. It can only raise your level, so a slow day costs nothing.",
        ),
    };
    let words = [Node::caption(caption), Node::label(title).style("title"), Node::label(about).style("muted")];
    let baseline_wpm = profile.and_then(|profile| profile.baseline_wpm);
    let dial = (scene.columns(CARD_WIDTH) > 1).then(|| dial(scene, baseline_wpm));
    pieces::card(
        &Exercise::Placement,
        is_shown,
        [Node::row([Node::column(words).gap(6.0).fill()]).with(dial).gap(24.0)],
    )
    .padding(30.0)
}

/// The player's baseline, as an airspeed indicator.
fn dial(scene: &Scene, wpm: Option<f32>) -> Node {
    let palette = &scene.look.palette;
    let (middle, radius, from, sweep) = ([120.0, 112.0], 96.0, 0.8 * PI, 1.4 * PI);
    let on = |share: f32, reach: f32| {
        let angle = from + sweep * share;
        [middle[0] + reach * angle.cos(), middle[1] + reach * angle.sin()]
    };
    let mut shapes = vec![Shape::arc(middle, radius, from, sweep).color(palette.outline).stroke(8.0)];
    for tick in 0..=16 {
        let (share, is_major) = (tick as f32 / 16.0, tick % 4 == 0);
        shapes.push(
            Shape::line(on(share, 85.0), on(share, if is_major { 76.0 } else { 81.0 }), 1.5).color(palette.muted),
        );
        let number = Shape::text(format!("{:.0}", share * DIAL_WPM), on(share, 62.0), 12.0).align(Align::Center);
        shapes.extend(is_major.then(|| number.color(palette.muted)));
    }
    if let Some(share) = wpm.map(|wpm| (wpm / DIAL_WPM).min(1.0)) {
        shapes.push(Shape::arc(middle, radius, from, sweep * share).color(palette.accent).stroke(8.0).glow(8.0));
        shapes.push(Shape::circle(on(share, radius), 8.0).color(palette.text));
    }
    let reading = wpm.map_or("?".to_owned(), |wpm| format!("{wpm:.0}"));
    shapes.push(Shape::text(reading, middle, 42.0).font(Font::Bold).align(Align::Center).color(palette.text));
    shapes.push(Shape::text("BASELINE WPM", [middle[0], 178.0], 13.0).align(Align::Center).color(palette.muted));
    Node::canvas(Canvas::new([240.0, 192.0]).with(shapes))
}

fn own_texts(scene: &Scene, shown: &Exercise) -> Node {
    let title = Node::label("Your own texts").style("heading").fill();
    let panel = Node::panel([Node::row([title, Node::button(LOOK_AGAIN, "Look again")])]).padding(18.0);
    let note = |text: &str| Node::label(text).style("small");
    let Some(Shelf { texts, problems }) = &scene.grounds.shelf else { return panel };
    if scene.folder.is_none() && texts.is_empty() && problems.is_empty() {
        return panel.with([note("This run has no data folder to read them from. Name one with --data-dir.")]);
    }
    let cards = texts.iter().map(|(name, passages)| {
        let (exercise, next) = (Exercise::Own(name.clone()), scene.grounds.logbook.bookmark(name, *passages) + 1);
        let slider = Node::slider(format!("{BOOKMARK_PREFIX}{name}"), "Passage", next as f32, 1.0..=*passages as f32);
        let slider = (*passages > 1).then(|| slider.step(1.0).readout(format!("{next} of {passages}")));
        let card = pieces::card(&exercise, exercise == *shown, [Node::label(name).style("strong")]);
        Node::column([card.padding(10.0)]).with(slider).gap(2.0)
    });
    let problems = problems.iter().map(|problem| note(problem).color(scene.look.palette.gold));
    let folder = scene.folder.as_deref().map(|folder| note(folder).color(scene.look.palette.text));
    let folder = folder.map(|folder| Node::panel([folder]).style("inset").padding(10.0));
    let how = note("Put plain .txt files in this folder, and type through them one passage at a time.");
    panel.with([Node::scroll("training.texts", [how]).with(folder).with(problems).with(cards).gap(8.0)])
}
