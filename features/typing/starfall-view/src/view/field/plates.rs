//! The plate that each ship carries its words on. Its size follows from its whole text, and its place from the ships'
//! places and ages, so nothing that is typed can move it.

use super::glyphs::{self, advance};
use crate::{
    layout::{INPUT_AT, STAGE, STRIP},
    view::{
        ink::{self, AMBER, CYAN, EDGE, MUTED, RED, TEXT, VIOLET, between, distance, ending, mono, plus, times},
        scene::Scene,
    },
};
use keel_contracts::{
    prelude::*,
    topics::canvas::{Point, Shape},
};
use starfall_contracts::field::{Immunity, Kind, Label, Motion, Target};
use std::collections::BTreeMap;

const COLUMNS: usize = 26;
const LINE_EMS: f32 = 1.36;
const PADDING: Point = [8.0, 4.0];
/// The small print over and under the words.
const NOTE_SIZE: f32 = 12.0;
const NOTE_HEIGHT: f32 = 16.0;
/// The room that is kept between two plates.
const GAP: f32 = 4.0;
/// A plate that has given way stays there, unless that is further than about this from its ship.
const LEASH: f32 = 90.0;
/// A plate goes about this much further to leave a hull in sight.
const HULL_COST: f32 = 700.0;
/// Only what is this near to a plate's home is worth standing beside.
const NEAR: f32 = 110.0;

/// A middle and a size.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Area {
    pub at: Point,
    pub size: Point,
}

impl Area {
    fn clearance(self, other: Self) -> Point {
        [0, 1].map(|axis| (self.size[axis] + other.size[axis]) / 2.0 + GAP)
    }

    fn is_within(self, margin: f32, other: Self) -> bool {
        (0..2).all(|axis| (self.at[axis] - other.at[axis]).abs() < self.clearance(other)[axis] + margin)
    }

    fn overlaps(self, other: Self) -> bool {
        self.is_within(-0.01, other)
    }

    /// The same size at `at`, or as near to it as is clear of the top strip and the input line.
    pub fn placed(self, [x, y]: Point) -> Self {
        let [half_width, half_height] = times(self.size, 0.5);
        let x = x.max(half_width + GAP).min(STAGE[0] - half_width - GAP);
        Self { at: [x, y.max(STRIP + GAP + half_height).min(INPUT_AT[1] - 22.0 - half_height)], ..self }
    }
}

#[derive(Serialize, Deserialize)]
struct Plate {
    area: Area,
    /// From where it would hang if it were alone.
    offset: Point,
    goal: Point,
}

/// By the ids of their ships, so the oldest comes first.
#[derive(Default, Serialize, Deserialize)]
pub struct Plates(BTreeMap<u32, Plate>);

impl Plates {
    /// Hangs each plate under its ship. One that would cover an older plate or hull slides aside, so the oldest never moves.
    pub fn arrange(&mut self, scene: &Scene, delta: f32) {
        let mut ships: Vec<_> =
            scene.field.targets.iter().filter_map(|target| Some((target, target.label.as_ref()?))).collect();
        ships.sort_by_key(|(target, _)| target.id);
        self.0.retain(|id, _| ships.iter().any(|(target, _)| target.id == *id));
        let (mut taken, mut hulls) = (Vec::with_capacity(ships.len()), Vec::with_capacity(ships.len()));
        for (target, label) in ships {
            let (size, radius) = (size(target, label, scene), scene.content.enemy(target.kind).radius);
            let drop = radius + 6.0 + size[1] / 2.0;
            let home = Area { at: [0.0; 2], size }.placed(plus(scene.at(target), [0.0, drop]));
            // At the foot of the sky it rides up its own hull, since a leap over it would lose the reader's place.
            let hull = Area { at: scene.at(target), size: [2.0 * radius; 2] };
            let is_riding = home.overlaps(hull);
            hulls.extend((!is_riding).then_some(hull));
            let known = self.0.get(&target.id);
            let area = clear_place(home, plus(home.at, known.map_or([0.0; 2], |plate| plate.goal)), &taken, &hulls);
            let goal = plus(area.at, times(home.at, -1.0));
            let pace = if scene.is_still { 1.0 } else { (delta * 12.0).min(1.0) };
            let offset = known.map_or(goal, |plate| between(plate.offset, goal, pace));
            self.0.insert(target.id, Plate { area: home.placed(plus(home.at, offset)), offset, goal });
            taken.push(area);
            hulls.extend(is_riding.then_some(hull));
        }
    }

    /// Where something else can be read, at or near where it is. It keeps off the `others` too.
    pub fn beside(&self, area: Area, others: &[Area]) -> Point {
        let taken: Vec<_> = self.0.values().map(|plate| plate.area).chain(others.iter().copied()).collect();
        if taken.iter().any(|plate| plate.overlaps(area)) {
            clear_place(area, area.at, &taken, &[]).at
        } else {
            area.at
        }
    }

    /// Whether any plate or hull reaches into an area.
    pub fn reach(&self, area: Area, scene: &Scene) -> bool {
        let hull =
            |target: &Target| Area { at: scene.at(target), size: [2.0 * scene.content.enemy(target.kind).radius; 2] };
        self.0.values().map(|plate| plate.area).chain(scene.field.targets.iter().map(hull)).any(|it| it.overlaps(area))
    }

    /// The area around all of them.
    pub fn bounds(&self) -> Option<Area> {
        let edge = |side: f32| self.0.values().map(move |plate| plus(plate.area.at, times(plate.area.size, side)));
        let least = edge(-0.5).reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])])?;
        let most = edge(0.5).reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])])?;
        Some(Area { at: between(least, most, 0.5), size: plus(most, times(least, -1.0)) })
    }

    /// The one that has the keyboard is on top.
    pub fn draw(&self, scene: &Scene) -> Vec<Shape> {
        let mut ships: Vec<_> = scene.field.targets.iter().collect();
        ships.sort_by_key(|target| scene.field.lock == Some(target.id));
        let (mut leaders, mut shapes) = (Vec::new(), Vec::new());
        for target in ships {
            let (Some(plate), Some(label)) = (self.0.get(&target.id), &target.label) else { continue };
            if distance(plate.offset, [0.0; 2]) > 8.0 {
                leaders.push(Shape::line(scene.at(target), plate.area.at, 1.0).color(MUTED.fade(0.6)));
            }
            draw(target, label, plate.area, scene, &mut shapes);
        }
        leaders.append(&mut shapes);
        leaders
    }
}

/// The place that is least far from where the plate was, and not too far from `home`. It is clear of all that is
/// `taken`, and of the `hulls` unless the sky is full.
fn clear_place(home: Area, was_at: Point, taken: &[Area], hulls: &[Area]) -> Area {
    let near = || taken.iter().chain(hulls).filter(|other| home.is_within(NEAR, **other));
    let [xs, ys] = [0, 1].map(|axis| {
        let sides =
            near().flat_map(|other| [-1.0, 1.0].map(|side| other.at[axis] + side * home.clearance(*other)[axis]));
        [was_at[axis], home.at[axis]].into_iter().chain(sides).collect::<Vec<_>>()
    });
    let mut best = (f32::MAX, home.placed(was_at));
    for area in xs.iter().flat_map(|x| ys.iter().map(|y| home.placed([*x, *y]))) {
        let travel = distance(area.at, was_at) + distance(area.at, home.at).powi(2) / LEASH;
        if travel < best.0 && !taken.iter().any(|other| area.overlaps(*other)) {
            let cost = travel + HULL_COST * hulls.iter().filter(|hull| area.overlaps(**hull)).count() as f32;
            best = if cost < best.0 { (cost, area) } else { best };
        }
        if best.0 == 0.0 {
            break;
        }
    }
    best.1
}

/// What is said over the words.
fn warning(target: &Target) -> Option<String> {
    let rule = match target.immunity {
        Immunity::None => return None,
        Immunity::NoNuke => "NO NUKE",
        Immunity::TypeOnly => "TYPE ONLY",
    };
    Some(match (target.kind, target.intent) {
        (Kind::Rewind, _) => format!("{rule} · RESETS {}", target.penalties_left),
        (Kind::LightBattery | Kind::HeavyBattery, Some(intent)) => format!("{rule} · HITS {:.0}", intent.damage),
        _ => rule.to_owned(),
    })
}

/// A mote is too small to be named.
fn role<'a>(target: &Target, scene: &'a Scene) -> &'a str {
    let entry = scene.cockpit.catalogue.enemies.get(&target.kind).filter(|_| target.kind != Kind::Mote);
    entry.map_or("", |entry| &entry.role)
}

fn size(target: &Target, label: &Label, scene: &Scene) -> Point {
    let (points, lines) = (scene.cockpit.preferences.word_size.points(), ink::lines(&label.text, COLUMNS));
    let words = lines.iter().map(ExactSizeIterator::len).max().unwrap_or(0) as f32 * advance(points);
    // Room for the longest that each note can be, so that the plate keeps its size as they change.
    let footer = role(target, scene).chars().count() + if label.words() > 1 { 14 } else { 6 };
    let header = match (target.immunity, target.kind) {
        (Immunity::None, _) => 0,
        (_, Kind::Rewind | Kind::LightBattery | Kind::HeavyBattery) => 20,
        _ => 9,
    };
    let notes = NOTE_HEIGHT * if header > 0 { 2.0 } else { 1.0 };
    let width = words.max(footer.max(header) as f32 * advance(NOTE_SIZE));
    plus([width, lines.len() as f32 * points * LINE_EMS + notes + 3.0], times(PADDING, 2.0))
}

fn draw(target: &Target, label: &Label, area: Area, scene: &Scene, shapes: &mut Vec<Shape>) {
    let points = scene.cockpit.preferences.word_size.points();
    let (corner, [width, height]) = (plus(area.at, times(area.size, -0.5)), area.size);
    let [left, mut top] = plus(corner, PADDING);
    let inner = width - 2.0 * PADDING[0];
    let (edge, weight) = match (label.has_keyboard, label.wrong) {
        (true, 0) => (CYAN, 2.0),
        (true, _) => (RED, 3.0),
        (false, _) => (EDGE, 1.0),
    };
    shapes.extend(ink::panel(corner, area.size, edge, weight));

    if let Some(warning) = warning(target) {
        shapes.push(mono(warning, [left, top + 6.0], NOTE_SIZE, VIOLET));
        let rules = [13.0, 15.5].into_iter().take(target.immunity as usize);
        shapes.extend(rules.map(|down| Shape::rect([left, top + down], [inner, 1.0]).color(VIOLET.fade(0.6))));
        top += NOTE_HEIGHT;
    }
    let lines = ink::lines(&label.text, COLUMNS);
    let widest = lines.iter().map(ExactSizeIterator::len).max().unwrap_or(0) as f32 * advance(points);
    let (start, mut characters) = (area.at[0] - widest / 2.0, label.glyphs());
    for line in lines {
        let y = top + points * LINE_EMS / 2.0;
        for (column, (character, glyph)) in characters.by_ref().take(line.len()).enumerate() {
            glyphs::draw(character, glyph, [start + (column as f32 + 0.5) * advance(points), y], points, shapes);
        }
        if target.is_lost {
            shapes.push(Shape::rect([start, y + 1.0], [line.len() as f32 * advance(points), 1.5]).color(RED));
        }
        top += points * LINE_EMS;
    }

    let y = top + NOTE_HEIGHT / 2.0;
    shapes.push(mono(role(target, scene).to_uppercase(), [left, y], NOTE_SIZE, MUTED));
    if label.words() > 1 {
        let at = [left + inner - 6.0 * advance(NOTE_SIZE), y];
        let unit = if label.keys_left() == 1 { "key " } else { "keys" };
        shapes.push(ending(mono(format!("{} {unit}", label.keys_left()), at, NOTE_SIZE, TEXT)));
    }
    if let Some(intent) = target.intent {
        let (color, thickness) = if intent.in_ms < 2500 { (RED, 4.0) } else { (AMBER, 2.0) };
        shapes.push(ending(mono(ink::seconds(intent.in_ms), [left + inner, y], NOTE_SIZE, color)));
        shapes.extend(ink::bar([left, corner[1] + height - 2.0 - thickness], [inner, thickness], intent.filled, color));
    } else if target.motion == Motion::Withdrawing {
        shapes.push(ending(mono("FLEES", [left + inner, y], NOTE_SIZE, MUTED)));
    }
}
