//! Along the bottom: the hull, the weapon and the power-ups.

use crate::{
    content::lessons::When,
    layout::{self, Help, SLOT_SIZE},
    view::{
        field::plates::Area,
        ink::{self, AMBER, CYAN, EDGE, GREEN, MUTED, RED, TEXT, bold, centred, ending, plus, tag, times},
        scene::Scene,
    },
};
use keel_contracts::topics::canvas::{Color, Point, Shape};
use starfall_contracts::{
    field::{Entry, Mode, Power, action},
    gear::Stats,
};

pub const HULL: Area = Area { at: [134.0, 668.0], size: [240.0, 76.0] };
pub const WEAPON: Area = Area { at: [382.0, 668.0], size: [240.0, 76.0] };
pub const KEYS: Area = Area { at: [862.0, 668.0], size: [180.0, 76.0] };
/// Where the keys for a discharge, a flare and the other weapon end.
const KEYS_X: f32 = 866.0;

pub fn draw(scene: &Scene) -> Vec<Shape> {
    let (ship, look) = (&scene.field.ship, &scene.cockpit.look);
    let mut shapes = Vec::new();
    for area in [HULL, WEAPON] {
        shapes.extend(ink::panel(plus(area.at, times(area.size, -0.5)), area.size, EDGE, 1.0));
    }
    let hull = ship.hull / ship.max_hull.max(1.0);
    let color = [(0.5, GREEN), (0.25, AMBER)].into_iter().find(|(line, _)| hull > *line).map_or(RED, |(_, it)| it);
    shapes.extend(gauge(HULL, 0, "HULL", hull, format!("{:.0}", ship.hull.ceil()), color));
    shapes.extend(gauge(
        HULL,
        1,
        "SHIELD",
        ship.shield / ship.max_shield.max(1.0),
        format!("{:.0}", ship.shield),
        CYAN,
    ));
    let heat = if ship.jam_ms > 0 { "JAM".to_owned() } else { ink::percent(ship.heat) };
    shapes.extend(gauge(HULL, 2, "HEAT", ship.heat, heat, AMBER.mix(RED, ship.heat)));
    if !look.title.is_empty() {
        shapes.push(look.plate.shape(&look.title, [HULL.size[0], 22.0]).at(plus(HULL.at, [0.0, -53.0])));
    }
    weapon(scene, &mut shapes);
    controls(scene, &mut shapes);
    if scene.field.mode == Mode::Solo {
        Help::ALL.into_iter().for_each(|button| help(button, scene, &mut shapes));
    }
    for power in Power::ALL {
        slot(power, scene, &mut shapes);
    }
    shapes
}

/// Where a row of a panel starts.
fn row(area: Area, index: u8) -> Point {
    plus(area.at, [10.0 - area.size[0] / 2.0, 22.0 * (f32::from(index) - 1.0)])
}

const BAR_LEFT: f32 = 58.0;
const BAR_WIDTH: f32 = 118.0;

fn gauge(area: Area, index: u8, name: &str, share: f32, value: String, color: Color) -> [Shape; 4] {
    let at = row(area, index);
    let [track, fill] = ink::bar(plus(at, [BAR_LEFT, -4.5]), [BAR_WIDTH, 9.0], share, color);
    [tag(name, at, MUTED), track, fill, ending(bold(value, plus(at, [area.size[0] - 20.0, 0.0]), 14.0, TEXT))]
}

fn weapon(scene: &Scene, shapes: &mut Vec<Shape>) {
    let (ship, weapon) = (&scene.field.ship, &scene.hardpoint().weapon);
    let name = if scene.field.mode == Mode::Solo { &weapon.name } else { "Standard issue" };
    shapes.push(bold(name, row(WEAPON, 0), 14.0, weapon.shot.halo.mix(TEXT, 0.4)));
    if !ship.is_clean {
        shapes.push(ending(tag("FOULED", plus(row(WEAPON, 0), [WEAPON.size[0] - 20.0, 0.0]), AMBER)));
    }
    if ship.max_charge > 0.0 {
        let charge = format!("{:.0}", ship.charge.floor());
        shapes.extend(gauge(WEAPON, 1, "CHARGE", ship.charge / ship.max_charge, charge, weapon.shot.halo));
        let notch =
            |cost: f32| plus(row(WEAPON, 1), [BAR_LEFT + BAR_WIDTH * (cost / ship.max_charge).min(1.0) - 1.0, -8.0]);
        shapes.extend(ship.shot_cost.map(|cost| Shape::rect(notch(cost), [2.0, 16.0]).color(TEXT)));
    } else {
        shapes.push(tag("NO CAPACITOR", row(WEAPON, 1), MUTED));
    }
    match ship.streak_bonus {
        Some(bonus) => shapes.extend(gauge(
            WEAPON,
            2,
            if scene.field.passage.as_ref().is_some_and(|passage| passage.damage > 0.0) { "DAMAGE" } else { "STREAK" },
            bonus / Stats::MAX_STREAK,
            format!("+{}", ink::percent(bonus)),
            AMBER,
        )),
        None => shapes.push(tag("NO STREAK BONUS", row(WEAPON, 2), MUTED)),
    }
    let (combo, color) = if ship.is_in_zone { ("IN THE ZONE · COMBO", AMBER) } else { ("COMBO", MUTED) };
    // The combo at which the streak's bonus is whole.
    let full = ship.streak_bonus.map(|_| (Stats::MAX_STREAK / scene.hardpoint().stats.combo_gain).ceil() as u32);
    let full = full.filter(|full| ship.combo < *full).map_or(String::new(), |full| format!(" OF {full}"));
    shapes.push(bold(format!("{combo} {}{full}", ship.combo), plus(row(WEAPON, 0), [0.0, -31.0]), 14.0, color));
}

/// The keys that this build has a use for, lit while they would work.
fn controls(scene: &Scene, shapes: &mut Vec<Shape>) {
    let (ship, keys) = (&scene.field.ship, scene.keys);
    let has_other = scene.cockpit.loadout.secondary.is_some() && scene.field.mode == Mode::Solo;
    let other = has_other.then(|| (keys.of(action::SWAP), "SWAP".to_owned(), true));
    let fire = (ship.max_charge > 0.0).then(|| ("Shift+Space", "FIRE".to_owned(), ship.can_fire));
    let flare =
        (ship.max_flares > 0).then(|| (keys.of(action::FLARE), format!("FLARE × {}", ship.flares), ship.flares > 0));
    for (index, (key, meaning, is_ready)) in [fire, flare, other].into_iter().flatten().enumerate() {
        let y = 642.0 + 26.0 * index as f32;
        let half_cap = (key.chars().count() as f32 * 3.5 + 5.0).max(11.5);
        let cap = scene.cockpit.look.keycap.shape(key, 23.0).at([KEYS_X - half_cap, y]);
        let hint = [cap, tag(meaning, [KEYS_X + 8.0, y], TEXT)];
        shapes.push(Shape::group(hint).opacity(if is_ready { 1.0 } else { 0.45 }));
    }
}

fn help(button: Help, scene: &Scene, shapes: &mut Vec<Shape>) {
    let (sign, name) = match button {
        Help::Relay => ("↔", "PRACTISE SWITCHING TARGETS"),
        Help::Index => ("?", "HOW TO USE YOUR ABILITIES"),
    };
    let (at, is_pointed_at) = (button.place(), Help::at(scene.cockpit.pointer) == Some(button));
    let (edge, color) = if is_pointed_at { (CYAN, CYAN) } else { (EDGE, MUTED) };
    shapes.extend(ink::panel(plus(at, times(Help::SIZE, -0.5)), Help::SIZE, edge, 1.0));
    shapes.push(centred(bold(sign, at, 15.0, color)));
    shapes.extend(is_pointed_at.then(|| tag(name, plus(at, [-Help::SIZE[0] / 2.0, -24.0]), CYAN)));
}

fn slot(power: Power, scene: &Scene, shapes: &mut Vec<Shape>) {
    let (ship, offered) = (&scene.field.ship, &scene.cockpit.preferences.offered);
    let (slot, at, (name, color)) = (ship.slots[power as usize], layout::slot(power), ink::power(power));
    let mut lessons = scene.content.lessons.iter();
    if power == Power::Nuke
        && !slot.is_stored
        && !lessons.any(|(id, lesson)| lesson.when == When::Collected(power) && offered.contains(id))
    {
        return;
    }
    let corner = plus(at, times(SLOT_SIZE, -0.5));
    let (edge, width, sign) = if slot.is_stored { (color, 2.5, color) } else { (EDGE, 1.0, EDGE) };
    shapes.extend(ink::panel(corner, SLOT_SIZE, edge, width));
    let nuke = ship.nuke.filter(|_| power == Power::Nuke);
    let state = match (slot.active, nuke) {
        (Some((left_ms, _)), _) => Some(format!("{}s", left_ms.div_ceil(1000))),
        (None, Some((0, _))) => Some("WAIT".to_owned()),
        (None, Some((words, charge))) => Some(format!("{words} FOR {:.0}", charge.ceil())),
        (None, None) => slot.is_stored.then(|| "READY".to_owned()),
    };
    shapes.extend(state.map(|state| centred(bold(state, plus(at, [0.0, 22.0]), 11.0, color))));
    if layout::slot_at(scene.cockpit.pointer) == Some(power) {
        shapes.extend(scene.cockpit.catalogue.powers.get(&power).into_iter().flat_map(|entry| tip(entry, color)));
    }
    shapes.extend([
        ink::emblem(power, if slot.active.is_some() { color } else { sign }).at(plus(at, [0.0, -8.0])),
        centred(bold(name, plus(at, [0.0, 10.0]), 11.0, if slot.is_stored { TEXT } else { MUTED })),
        scene.cockpit.look.keycap.shape(scene.keys.of(action::POWERS[power as usize]), 23.0).at([at[0], corner[1]]),
    ]);
    if let Some((_, share)) = slot.active {
        shapes.extend(ink::bar(plus(corner, [3.0, SLOT_SIZE[1] - 4.5]), [SLOT_SIZE[0] - 6.0, 3.0], share, color));
    }
}

/// What a slot's power-up does, while it is pointed at.
fn tip(entry: &Entry, color: Color) -> Vec<Shape> {
    let (corner, size) = ([972.0, 500.0], [290.0, 104.0]);
    let about = ink::paragraph(&entry.about, plus(corner, [12.0, 38.0]), size[0] - 24.0, 14.0, TEXT);
    let words = [tag(entry.name.to_uppercase(), plus(corner, [12.0, 16.0]), color), about];
    ink::panel(corner, size, color, 1.5).into_iter().chain(words).collect()
}
