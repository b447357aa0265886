//! Top right: Energy, the Mechanical Arms pip and the combat hotbar.

use super::{
    Readout,
    chrome::{Bar, MARGIN, SEAT, diamond, figure, fit, label, polar, share},
};
use keel_contracts::topics::canvas::{Align, Color, Shape};
use std::f32::consts::TAU;
use stock_contracts::Device;
use terra_contracts::{Ability, Hotbar};

const PLATE: f32 = 48.0;
const SLOT: [f32; 2] = [44.5, 46.0];
const GAP: f32 = 5.0;

/// How far down the seat reaches from its margin.
pub fn height(hud: &Readout) -> f32 {
    if hud.hotbar.is_some() { PLATE + GAP + SLOT[1] } else { PLATE }
}

pub fn draw(hud: &Readout) -> Shape {
    let (colors, full) = (hud.colors, share(hud.energy.now, hud.energy.full));
    let (arms, lamp) =
        if hud.gear.arms_active { ("Arms active", colors.gold) } else { ("Arms inactive", colors.muted) };
    let mut shapes = vec![
        hud.plate([0.0; 2], [SEAT, PLATE], colors.chrome).scale([-1.0, 1.0]).at([SEAT, 0.0]),
        label("Energy", [16.0, 17.0], 12.0, colors.energy),
        hud.gauge(Bar { at: [80.0, 12.5], size: [156.0, 9.0], cells: 10 }, full, colors.energy),
        figure(hud.energy.now.floor(), [SEAT - 14.0, 17.0], 16.0, colors.text),
        diamond([21.0, 35.0], 4.0).stroke(if hud.gear.arms_active { 0.0 } else { 1.2 }).color(lamp),
        label(arms, [31.0, 35.0], 10.0, lamp),
    ];
    if hud.energy.full > 0.0 && full < hud.style.low_share {
        shapes.push(figure("Brownout", [SEAT - 14.0, 35.0], 10.0, colors.foe.fade(0.6 + 0.4 * hud.pulse(1.0))));
    } else if let Some(ultimate) = hud.ultimate.filter(|ultimate| ultimate.streak > 1) {
        shapes.push(figure(format!("Streak {}", ultimate.streak), [SEAT - 14.0, 35.0], 10.0, colors.gold));
    }
    for (index, ability) in hud.hotbar.iter().flat_map(|hotbar| hotbar.0.iter().enumerate()) {
        shapes.push(slot(hud, index, ability.as_ref()).at([(SLOT[0] + GAP) * index as f32, PLATE + GAP]));
    }
    Shape::group(shapes).at([hud.size.x - MARGIN - SEAT, MARGIN])
}

fn slot(hud: &Readout, index: usize, ability: Option<&Ability>) -> Shape {
    let (colors, middle, color) = (hud.colors, SLOT[0] / 2.0, tint(hud, ability));
    let key = hud.bindings.label(Hotbar::ACTIONS[index]).filter(|_| hud.bindings.device != Device::Pad);
    let key = key.map_or_else(|| (index + 1).to_string(), |key| fit(key, 4));
    let is_ready = ability.is_some_and(|ability| ability.ready);
    let mut shapes = vec![hud.cell([0.0; 2], SLOT, color.fade(if is_ready { 0.9 } else { 0.35 }))];
    if let Some(left) = ability.map(|ability| ability.cooldown.min(1.0)).filter(|left| *left > 0.0) {
        let height = (SLOT[1] - 6.0) * left;
        shapes
            .push(Shape::rect([3.0, SLOT[1] - 3.0 - height], [SLOT[0] - 6.0, height]).color(colors.chrome.fade(0.25)));
    }
    shapes.push(emblem(hud, index, ability).at([middle, 17.0]));
    shapes
        .push(label(key, [middle, 38.0], 11.0, if is_ready { colors.text } else { colors.muted }).align(Align::Center));
    Shape::group(shapes)
}

fn tint(hud: &Readout, ability: Option<&Ability>) -> Color {
    match ability {
        Some(Ability { ready: true, ultimate: true, .. }) => hud.colors.fire,
        Some(Ability { ready: true, .. }) => hud.colors.chrome,
        _ => hud.colors.muted,
    }
}

/// A star whose points tell the slots apart. It is solid while the ability is ready, and ringed for an Ultimate.
pub fn emblem(hud: &Readout, index: usize, ability: Option<&Ability>) -> Shape {
    let color = tint(hud, ability);
    let Some(ability) = ability else { return Shape::line([-5.0, 0.0], [5.0, 0.0], 1.5).color(color.fade(0.5)) };
    let corners = 2 * (index + 4);
    let star = (0..corners).map(|corner| polar([11.0, 4.5][corner % 2], TAU * corner as f32 / corners as f32));
    let star = Shape::polygon(star).stroke(if ability.ready { 0.0 } else { 1.1 }).color(color);
    let ring = ability.ultimate.then(|| Shape::circle([0.0; 2], 12.5).stroke(1.1).color(color));
    Shape::group(ring.into_iter().chain([star]))
}
