//! Bottom right: what is in each hand, its ammunition, the stance, the grenade and the guard.

use super::{
    Readout,
    chrome::{Bar, MARGIN, SEAT, figure, label, share},
};
use keel_contracts::{
    text::shorten,
    topics::canvas::{Color, Point, Shape},
};
use terra_contracts::{Ammo, GunReadout, Hand, ItemKind, Stance};

const PLATE: f32 = 100.0;
const STRIP: f32 = 30.0;
const GAP: f32 = 5.0;
const INSET: f32 = 16.0;
/// A larger magazine shares its rounds among this many cells.
const MOST_CELLS: u32 = 40;

/// How far up the seat reaches from its margin.
pub fn height(hud: &Readout) -> f32 {
    if hud.moment.me.pose.hands.left.is_some() { PLATE + GAP + STRIP } else { PLATE }
}

pub fn draw(hud: &Readout) -> Shape {
    let (colors, pose) = (hud.colors, &hud.moment.me.pose);
    let main = if pose.hands.with(ItemKind::Shield) == Some(Hand::Right) { Hand::Left } else { Hand::Right };
    let item = hud.loadout.in_hand(pose.hands, main).map(|(_, item)| item);
    let mut shapes = vec![hud.plate([0.0; 2], [SEAT, PLATE], colors.chrome)];
    if let Some(gun) = gun_in(hud, main) {
        shapes.extend(firearm(hud, gun));
    } else {
        let name = item.map_or("Unarmed", |item| &item.name);
        let size = if name.chars().count() > 20 { 13.0 } else { 17.0 };
        shapes.push(label(shorten(name, 29), [INSET, 26.0], size, colors.text));
        shapes.extend(item.map(|item| label(shorten(&item.group, 28), [INSET, 47.0], 11.0, colors.muted)));
        let swing = pose.acting.filter(|acting| acting.gesture.is_strike()).map_or(1.0, |acting| acting.progress);
        // A gun has no readout while its owner is down, and a full bar would pass for a full magazine.
        let is_gun = item.is_some_and(|item| item.kind == ItemKind::Gun);
        shapes.extend((!is_gun).then(|| hud.gauge(long_bar(1), swing, colors.chrome)));
    }
    let grenade =
        hud.gear.grenade.as_ref().map(|(name, count)| (format!("{} ×{count}", shorten(name, 14)), colors.text));
    let (grenade, color) = grenade.unwrap_or(("No grenade".to_owned(), colors.muted));
    let hands = Hand::BOTH.map(|hand| icon(pose.hands.get(hand).map(|held| held.kind), colors.chrome));
    shapes.extend(hands.into_iter().zip([INSET + 6.0, INSET + 23.0]).map(|(icon, x)| icon.at([x, 86.0])));
    shapes.push(label(stance_name(pose.stance), [INSET + 37.0, 86.0], 11.0, colors.chrome));
    shapes.push(figure(grenade, [SEAT - INSET, 86.0], 10.0, color));
    if pose.hands.left.is_some() {
        shapes.push(off_hand(hud, main.other()).at([0.0, -GAP - STRIP]));
    }
    Shape::group(shapes).at([hud.size.x - MARGIN - SEAT, hud.size.y - MARGIN - PLATE])
}

fn gun_in<'a>(hud: &'a Readout, hand: Hand) -> Option<&'a GunReadout> {
    hud.guns.iter().find(|gun| gun.hand == hand)
}

fn long_bar(cells: u32) -> Bar {
    Bar { at: [INSET, 65.0], size: [SEAT - 2.0 * INSET - 2.0, 8.0], cells }
}

/// A magazine's rounds, or how far its reload has got.
fn rounds(hud: &Readout, gun: &GunReadout, bar: Bar) -> Shape {
    match gun.reload {
        Some(progress) => hud.gauge(Bar { cells: 1, ..bar }, progress, hud.colors.gold),
        None => {
            let bar = Bar { cells: gun.magazine_size.clamp(1, bar.cells), ..bar };
            hud.gauge(bar, fullness(gun), warning(hud, gun).unwrap_or(hud.colors.chrome))
        }
    }
}

fn fullness(gun: &GunReadout) -> f32 {
    share(gun.magazine as f32, gun.magazine_size as f32)
}

fn warning(hud: &Readout, gun: &GunReadout) -> Option<Color> {
    (fullness(gun) <= hud.style.low_share).then_some(hud.colors.foe)
}

fn firearm(hud: &Readout, gun: &GunReadout) -> Vec<Shape> {
    let colors = hud.colors;
    let (brick, color) = match gun.ammo {
        Ammo::Field => ("Field", colors.text),
        Ammo::Specialist => ("Specialist", colors.squad),
        Ammo::Siege => ("Siege", colors.overshield),
    };
    let (note, note_color) = match gun.reload {
        Some(_) => ("Reloading", colors.gold),
        None => (gun.magazine_family.as_str(), colors.muted),
    };
    let stack =
        (0..=gun.ammo as u8).map(|tier| Shape::rect([INSET, 39.0 - 4.5 * f32::from(tier)], [12.0, 3.0]).color(color));
    let mut shapes = vec![
        label(shorten(&gun.name, 29), [INSET, 16.0], 13.0, colors.text),
        label(brick, [INSET + 18.0, 37.0], 11.0, color),
        label(shorten(note, 12), [INSET, 53.0], 10.0, note_color),
        figure(gun.magazine, [SEAT - 82.0, 44.0], 36.0, warning(hud, gun).unwrap_or(colors.text)),
        Shape::line([SEAT - 74.0, 57.0], [SEAT - 66.0, 33.0], 1.2).color(colors.muted),
        figure(gun.reserve, [SEAT - INSET, 49.0], 19.0, if gun.reserve == 0 { colors.foe } else { colors.chrome }),
        rounds(hud, gun, long_bar(MOST_CELLS)),
    ];
    shapes.extend(stack);
    shapes
}

/// A second gun, a second blade, or the Physical Shield's guard pip.
fn off_hand(hud: &Readout, hand: Hand) -> Shape {
    let (colors, pose, y) = (hud.colors, &hud.moment.me.pose, STRIP / 2.0);
    let item = hud.loadout.in_hand(pose.hands, hand).map(|(_, item)| item);
    let kind = item.map(|item| item.kind);
    let bar = Bar { at: [166.0, y - 4.0], size: [74.0, 8.0], cells: 12 };
    let mut shapes =
        vec![hud.cell([0.0; 2], [SEAT, STRIP], colors.chrome.fade(0.4)), icon(kind, colors.chrome).at([20.0, y])];
    let name = |text: &str, most| label(shorten(text, most), [34.0, y], 11.0, colors.text);
    match (gun_in(hud, hand), kind) {
        (Some(gun), _) => shapes.extend([
            name(&gun.name, 17),
            rounds(hud, gun, bar),
            figure(gun.magazine, [SEAT - INSET, y], 16.0, warning(hud, gun).unwrap_or(colors.text)),
        ]),
        (None, Some(ItemKind::Shield)) => shapes.extend([
            name(if pose.block > 0.5 { "Guard up" } else { "Guard down" }, 17),
            hud.gauge(Bar { size: [108.0, 8.0], cells: 4, ..bar }, pose.block, colors.gold),
        ]),
        (None, _) => shapes.extend(item.map(|item| name(&item.name, 30))),
    }
    Shape::group(shapes)
}

fn stance_name(stance: Stance) -> &'static str {
    match stance {
        Stance::Unarmed => "Empty",
        Stance::SoloGun | Stance::SoloMelee => "Solo",
        Stance::WristMelee => "Wrist",
        Stance::DualGun | Stance::DualMelee => "Dual",
        Stance::GunPhysShield | Stance::MeleePhysShield => "Shield",
        Stance::Hybrid => "Hybrid",
        Stance::TwoHand => "2H",
    }
}

/// A kind of item, about 14 units across.
pub fn icon(kind: Option<ItemKind>, color: Color) -> Shape {
    let outline: &[Point] = match kind {
        Some(ItemKind::Gun) => {
            &[[-6.0, -5.0], [7.0, -5.0], [7.0, -1.5], [0.0, -1.0], [-2.0, 6.0], [-6.5, 6.0], [-4.5, -1.0]]
        }
        Some(ItemKind::Melee) => &[
            [7.0, -7.0],
            [5.5, -2.0],
            [0.0, 2.5],
            [1.5, 5.5],
            [-2.0, 3.5],
            [-5.5, 7.0],
            [-7.0, 5.5],
            [-3.5, 2.0],
            [-5.5, -1.5],
            [-2.5, 0.0],
            [2.0, -5.5],
        ],
        Some(ItemKind::Wrist) => {
            &[[-5.0, 6.0], [-5.0, -7.0], [-1.5, 1.0], [0.0, -7.0], [1.5, 1.0], [5.0, -7.0], [5.0, 6.0]]
        }
        Some(ItemKind::Shield) => &[[0.0, -7.0], [6.0, -5.0], [5.0, 3.0], [0.0, 7.0], [-5.0, 3.0], [-6.0, -5.0]],
        None => return Shape::circle([0.0; 2], 3.0).stroke(1.1).color(color.fade(0.5)),
    };
    Shape::polygon(outline.iter().copied()).color(color)
}
