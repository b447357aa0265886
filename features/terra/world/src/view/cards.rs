//! What is written over the world: the loading screen, an area's title, a site's readout and the destinations.

use super::fixtures::Colors;
use crate::client::{GO, PICKER, STAY};
use campaign_contracts::{AreaKind, Atlas, Destination, Locks, Site, Venue};
use keel_contracts::topics::{
    Frame,
    canvas::{Align, Canvas, Color, Font, Shape},
    ui::{Anchor, Fill, Node, Screen, Size},
};
use stock_contracts::menu::hints;
use terra_contracts::{Difficulty, slots};

const HEIGHT: f32 = 720.0;
/// Over the HUD.
const PICKER_LAYER: i32 = 60;
/// Over the HUD and a scene, which are there before it has cleared, and under the front end and the pause menu.
const LOADING_LAYER: i32 = 75;
/// About the width of a capital in an area's name.
const CAPITAL_WIDTH: f32 = 29.0;
const RULE_WIDTH: f32 = 440.0;
/// How far the title's band takes to fade out at each end.
const FEATHER: f32 = 60.0;
const TITLE_SCALE: f32 = 0.85;
/// In points: the cards in the HUD's top left slot, and how far from the window's side they reach.
const CARD_WIDTH: f32 = 292.0;
const CARD_REACH: f32 = 326.0;

/// What to expect there, as in "Sector · Operative · Recommended level 1".
fn facts(Destination { info, venue, .. }: &Destination) -> String {
    let kind = match (venue, info.kind) {
        (Some(Venue::Arena), _) => return "Arena · Two teams".to_owned(),
        (Some(venue), _) => venue.label(),
        (None, AreaKind::Tutorial) => "Training",
        (None, AreaKind::Hub) => return "Hub · Safe".to_owned(),
        (None, AreaKind::Sector) => "Sector",
        (None, AreaKind::Dungeon) => "Solo Ops",
    };
    let difficulty = match info.difficulty {
        Difficulty::Operative => "Operative",
        Difficulty::Veteran => "Veteran",
        Difficulty::ApexThreat => "Apex Threat",
    };
    format!("{kind} · {difficulty} · Recommended level {}", info.recommended_level)
}

/// The backing, with nothing showing through it.
fn solid(colors: &Colors) -> Color {
    let Color([red, green, blue, _]) = colors.backing;
    Color::rgb(red, green, blue)
}

/// An area's name over its facts, about the origin.
fn heading(place: &Destination, rule_width: f32, colors: &Colors) -> Shape {
    let text = |text: String, y: f32, size: f32| Shape::text(text, [0.0, y], size).align(Align::Center);
    Shape::group([
        text(place.info.name.to_uppercase(), -26.0, 40.0).font(Font::Bold).color(colors.text),
        Shape::rect([rule_width / -2.0, 4.0], [rule_width, 2.0]).color(colors.ready).glow(6.0),
        text(facts(place), 28.0, 17.0).color(colors.text),
    ])
}

pub fn loading(place: &Destination, progress: f32, opacity: f32, frame: &Frame, colors: &Colors) -> Screen {
    let canvas = Canvas::new(frame.canvas_size([0.0, HEIGHT]));
    let middle = canvas.size[0] / 2.0;
    let ring = |radius: f32| Shape::circle([middle, 250.0], radius);
    let arc = Shape::arc([middle, 250.0], 70.0, -std::f32::consts::FRAC_PI_2, std::f32::consts::TAU * progress);
    let text = |text: String, y: f32, size: f32| Shape::text(text, [middle, y], size).align(Align::Center);
    let shapes = [
        Shape::rect([0.0, 0.0], canvas.size).color(solid(colors)),
        ring(70.0).stroke(2.0).color(colors.ready.fade(0.25)),
        ring(86.0).stroke(1.0).color(colors.ready.fade(0.12)),
        arc.stroke(5.0).color(colors.ready).glow(10.0),
        text(format!("{:.0}%", progress * 100.0), 250.0, 26.0).font(Font::Mono).color(colors.text),
        heading(place, RULE_WIDTH, colors).at([middle, 430.0]),
        text(place.info.summary.clone(), 500.0, 16.0).color(colors.text.fade(0.7)),
    ];
    let picture = Node::canvas(canvas.with([Shape::group(shapes).opacity(opacity)])).fill().height(Size::Fill);
    Screen::new("world.loading", picture).layer(LOADING_LAYER).margin(0.0)
}

/// The band is solid behind the words, so that a nameplate or a marker passes behind it and not through them. It
/// does not grow with the interface, and where it would reach the cards at the left, it is one of them.
pub fn title(place: &Destination, opacity: f32, frame: &Frame, ui_scale: f32, colors: &Colors) -> Fill {
    let half = RULE_WIDTH.max(CAPITAL_WIDTH * place.info.name.chars().count() as f32) / 2.0;
    let size = [2.0 * (half + FEATHER), 102.0];
    let width = size[0] * TITLE_SCALE / ui_scale.max(1.0);
    if width + 2.0 * CARD_REACH > frame.canvas_size([HEIGHT * 4.0 / 3.0, HEIGHT])[0] / ui_scale {
        let lines = [Node::caption(&place.info.name).color(colors.ready), Node::label(facts(place)).style("small")];
        return Fill::new(slots::TOP_LEFT, Node::panel(lines).gap(4.0).padding(10.0).width(CARD_WIDTH)).order(100);
    }
    let (band, solid) = (|left: f32, width: f32| Shape::rect([left, -54.0], [width, 98.0]), solid(colors));
    let shapes = [
        band(-half - FEATHER, FEATHER + 1.0).horizontal(solid.fade(0.0), solid),
        band(half - 1.0, FEATHER + 1.0).horizontal(solid, solid.fade(0.0)),
        band(-half, 2.0 * half).color(solid),
        heading(place, RULE_WIDTH * opacity, colors),
    ];
    let whole = Shape::group(shapes).opacity(opacity).at([half + FEATHER, 58.0]);
    Fill::new(slots::TOP, Node::canvas(Canvas::new(size).with([whole])).width(width)).order(100)
}

pub fn readout(name: &str, text: &str) -> Screen {
    let panel = Node::panel([Node::label(name.to_uppercase()).style("accent"), Node::rule(), Node::label(text)]);
    Screen::new("world.readout", panel.width(330.0).gap(8.0)).anchor(Anchor::Right)
}

pub fn picker(site: &Site, atlas: &Atlas, locks: &Locks) -> Screen {
    let destinations: Vec<_> = site.kind.exits().iter().filter_map(|area| atlas.0.get(area)).collect();
    let first_open = destinations.iter().position(|place| !locks.areas.contains_key(&place.info.id));
    let focused = |node: Node, index: Option<usize>| if index == first_open { node.autofocus() } else { node };
    let card = |(index, place): (usize, &Destination)| {
        let (info, locked) = (&place.info, locks.areas.get(&place.info.id));
        let note = match locked {
            Some(why) => Node::label(format!("Locked: {why}")).style("warning"),
            None => Node::label(&info.summary).style("muted"),
        };
        let lines = [Node::label(&info.name).style("heading"), Node::label(facts(place)).style("accent"), note];
        let card = Node::card(format!("{GO}{}", info.id), [Node::column(lines).gap(4.0)]);
        focused(card.enabled(locked.is_none()), Some(index))
    };
    let panel = Node::panel([Node::caption(&site.name), Node::label("Where to?").style("title")])
        .with(destinations.into_iter().enumerate().map(card))
        .with([
            focused(Node::button(STAY, "Stay here"), None),
            hints(&[(&["Enter", "A"], "Travel"), (&["Esc", "B"], "Stay")]),
        ]);
    Screen::new(PICKER, panel.width(560.0).gap(12.0)).layer(PICKER_LAYER).modal().backdrop().closable()
}
