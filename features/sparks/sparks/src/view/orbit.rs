//! The ring of Makers, the three Tool slots, their TEAMs, and the seed among them.

use super::{
    effects::Effects,
    pen::{Pen, around, between},
    seed::{Mood, Seed},
};
use crate::{
    amount::Amount,
    content::{Tables, rows::Gate},
    ring::{Ring, SLOTS},
    scene::{HUB, RING_RADIUS},
};
use keel_contracts::topics::canvas::{Align, Point, Shape};
use std::f32::consts::{FRAC_PI_2, TAU};

const SLOT_RADIUS: f32 = 120.0;
const MAKER_SIZE: f32 = 32.0;

fn seat_radians(seat: usize, tables: &Tables) -> f32 {
    seat as f32 * TAU / tables.makers.len() as f32
}

fn slot_radians(slot: usize, tables: &Tables) -> f32 {
    seat_radians(Ring::seat_facing(slot, tables.makers.len()), tables)
}

pub fn slot_at(slot: usize, tables: &Tables) -> Point {
    around(HUB, SLOT_RADIUS, slot_radians(slot, tables))
}

pub fn maker_at(maker: usize, ring_radians: f32, tables: &Tables) -> Point {
    around(HUB, RING_RADIUS, ring_radians + seat_radians(Ring::default().seat_of(maker, tables.makers.len()), tables))
}

pub fn shapes(pen: &Pen, ring_radians: f32, effects: &Effects) -> Vec<Shape> {
    let (game, tables) = (pen.game, pen.tables);
    let mut shapes = Vec::new();
    if game.is_open(Gate::Shop, tables) {
        shapes.extend(track(pen, ring_radians));
        let seats: Vec<_> = (0..tables.makers.len()).map(|index| maker_at(index, ring_radians, tables)).collect();
        shapes.extend(seats.iter().enumerate().flat_map(|(index, &at)| stream(pen, index, at)));
        if game.is_open(Gate::Tools, tables) {
            shapes.extend((0..SLOTS).map(|index| slot(pen, index, &seats)));
        }
        shapes.extend(seats.iter().enumerate().map(|(index, &at)| maker(pen, index).at(at)));
    }
    shapes.extend(heart(pen, effects));
    shapes
}

fn track(pen: &Pen, ring_radians: f32) -> Vec<Shape> {
    let theme = &pen.look.theme;
    let notches = (0..72_u8).map(|notch| {
        let radians = ring_radians + f32::from(notch) / 72.0 * TAU;
        let [from, to] = [-4.0, 4.0].map(|out| around(HUB, RING_RADIUS + out, radians));
        Shape::line(from, to, 1.4).color(theme.muted.fade(0.35))
    });
    let band = Shape::circle(HUB, RING_RADIUS).stroke(22.0).color(theme.panel.fade(0.55));
    let rims = [-11.0, 11.0].map(|out| Shape::circle(HUB, RING_RADIUS + out).stroke(1.4).color(theme.outline));
    [band].into_iter().chain(rims).chain(notches).collect()
}

/// The Sparks that a Maker sends to the seed: more of them as it grows.
fn stream(pen: &Pen, index: usize, from: Point) -> Vec<Shape> {
    let id = &pen.tables.makers[index].0;
    let count = pen.game.progress.run.level(id).div_ceil(4).min(6);
    let mote = |mote: u32| {
        let share = (pen.seconds * 0.3 + (mote as f32 + 0.37 * index as f32) / count as f32).fract();
        let at = around(between(from, HUB, share), 9.0, share * 9.0 + mote as f32 * 2.0);
        Shape::circle(at, 2.2).color(pen.color_of(id).fade(0.9)).glow(6.0)
    };
    (0..count).map(mote).collect()
}

fn maker(pen: &Pen, index: usize) -> Shape {
    let ((id, maker), theme) = (&pen.tables.makers[index], &pen.look.theme);
    let (level, color) = (pen.game.progress.run.level(id), pen.color_of(id));
    let disc = Shape::circle([0.0; 2], MAKER_SIZE);
    if level == 0 {
        let emblem = pen.emblem(id, 15.0, theme.outline.mix(color, 0.25));
        return Shape::group([disc.clone().color(theme.panel), disc.stroke(1.5).color(theme.outline), emblem]);
    }
    let levels = pen.tables.rules.makers.milestone_levels;
    let to_milestone = ((level - 1) % levels + 1) as f32 / levels as f32;
    let label = format!("{} {level}", maker.name);
    let half = 9.0 + 4.6 * label.chars().count() as f32;
    // The label goes on the far side of a Maker at the top, clear of the slot that it may face.
    let label_y = if pen.game.progress.run.ring.seat_of(index, pen.tables.makers.len()) == 0 { -44.0 } else { 44.0 };
    Shape::group([
        Shape::halo([0.0; 2], MAKER_SIZE * 2.0, color.fade(0.3)),
        disc.clone().radial(theme.panel.mix(color, 0.3), theme.panel),
        disc.stroke(1.5).color(color.fade(0.5)),
        Shape::arc([0.0; 2], MAKER_SIZE, -FRAC_PI_2, TAU * to_milestone).stroke(3.5).color(color).glow(5.0),
        pen.emblem(id, 18.0, color).rotate(0.1 * (pen.seconds * 2.0 + index as f32).sin()),
        Shape::rect([-half, label_y - 10.0], [2.0 * half, 20.0]).rounded(10.0).color(theme.panel),
        pen.bold(label, [0.0, label_y], 13.0).align(Align::Center),
    ])
}

fn slot(pen: &Pen, index: usize, seats: &[Point]) -> Shape {
    let (at, radians, theme) = (slot_at(index, pen.tables), slot_radians(index, pen.tables), &pen.look.theme);
    let hexagon = Shape::polygon((0..6_u8).map(|corner| around(at, 25.0, f32::from(corner) / 6.0 * TAU)));
    let Some(tool) = &pen.game.progress.run.ring.slots[index] else {
        let number = pen.muted((index + 1).to_string(), at, 16.0).align(Align::Center);
        return Shape::group([hexagon.clone().color(theme.panel), hexagon.stroke(1.5).color(theme.outline), number]);
    };
    let color = pen.color_of(tool);
    let mut shapes = Vec::new();
    if let Some(maker) = pen.game.yields.teams[index] {
        let factor = Amount::new(pen.game.yields.team_factor(pen.tables)).fine();
        let label_at = if index == 0 { [at[0] + 64.0, at[1] - 8.0] } else { [at[0] * 0.88, at[1] + 40.0] };
        shapes.extend([
            Shape::line(at, seats[maker], 9.0).color(color).glow(14.0 + 4.0 * (pen.seconds * 4.0).sin()),
            Shape::line(at, seats[maker], 3.0),
            pen.bold(format!("TEAM ×{factor}"), label_at, 14.0).color(color).align(Align::Center),
        ]);
    } else {
        let tip = around(HUB, SLOT_RADIUS + 39.0, radians);
        let [left, right] = [-0.045, 0.045].map(|aside| around(HUB, SLOT_RADIUS + 30.0, radians + aside));
        shapes.push(Shape::polygon([left, tip, right]).color(color));
    }
    shapes.extend([
        hexagon.clone().color(theme.panel),
        hexagon.stroke(2.0).color(color).glow(4.0),
        pen.emblem(tool, 13.0, color).at(at),
    ]);
    Shape::group(shapes)
}

fn heart(pen: &Pen, effects: &Effects) -> Vec<Shape> {
    let (game, run) = (pen.game, &pen.game.progress.run);
    let is_awake = game.is_open(Gate::Shop, pen.tables);
    let mood = match () {
        () if !is_awake => Mood::Asleep,
        () if game.hearth.is_resting() => Mood::Scorched,
        () if game.hearth.combo >= pen.tables.rules.combo.most => Mood::Glad,
        () => Mood::Awake,
    };
    let light = if is_awake { 1.0 } else { (run.taps as f32 / 10.0).min(1.0) };
    let seed = Seed { mood, light, heat: game.hearth.heat, leaves: run.tasks_done / 2, gaze: 0.0 };
    let grown = ((run.earned.get() + 1.0).log10() / pen.tables.rules.launch.at_sparks.log10()).clamp(0.0, 1.0) as f32;
    let size = if is_awake { 0.86 + 0.2 * grown } else { 1.3 };
    let squash = if pen.is_calm { 0.0 } else { 0.14 * effects.bounce + 0.015 * (pen.seconds * 1.8).sin() };
    let mut shapes =
        vec![seed.shape(pen).scale([size * (1.0 + squash), size * (1.0 - squash)]).at([HUB[0], HUB[1] + 6.0])];
    if !is_awake {
        shapes.extend((0..3_u8).map(|index| {
            let rise = (pen.seconds * 0.2 + (f32::from(index) + 0.5) / 3.0).fract();
            let at = [HUB[0] + 62.0 + 50.0 * rise, HUB[1] - 50.0 - 80.0 * rise];
            pen.bold("z", at, 26.0).color(pen.look.theme.muted.fade(4.0 * rise * (1.0 - rise)))
        }));
    }
    shapes
}
