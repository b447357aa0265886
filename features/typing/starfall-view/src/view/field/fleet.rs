//! The enemy: its ships and bosses, their aim and their fire, and the power-ups that rocks let go.

use super::craft::{self, Pose};
use crate::{
    layout,
    view::{
        ink::{self, AMBER, CYAN, EMBER, GREEN, NIGHT, RED, VIOLET, between, brackets, centred, plus, ring, tag},
        scene::Scene,
    },
};
use keel_contracts::topics::canvas::{Color, Point, Shape};
use starfall_contracts::field::{BOSS_AT, Beat, Boss, Intent, Kind, Motion, Pickup, Power, SHIP_AT, Shot, Target};
use std::f32::consts::{FRAC_PI_2, TAU};

/// A warning's last part, in which guns glow and the line of aim shows.
const AIMING: f32 = 0.7;
/// A falling boss has come apart when this much of its fall is left.
pub const RUPTURE_LEFT_MS: u32 = 900;

pub fn draw(scene: &Scene) -> Vec<Shape> {
    let field = scene.field;
    let mut shapes: Vec<_> = field.targets.iter().filter_map(|target| link(target, scene)).collect();
    if let Some(boss) = &field.boss {
        flagship(boss, scene, &mut shapes);
    }
    for target in &field.targets {
        ship(target, scene, &mut shapes);
    }
    shapes.extend(field.shots.iter().flat_map(shot));
    shapes.extend(field.pickups.iter().map(|drop| pickup(drop, scene)));
    shapes
}

fn aim(intent: Option<Intent>) -> f32 {
    intent.map_or(0.0, |intent| ((intent.filled - AIMING) / (1.0 - AIMING)).max(0.0))
}

/// Dashes that reach further toward the ship as the shot comes nearer.
fn line_of_aim(from: Point, aim: f32) -> impl Iterator<Item = Shape> {
    let along = move |share: f32| between(from, layout::point(SHIP_AT), share);
    let dash = move |n: u8| Shape::line(along(f32::from(n) / 9.0), along((f32::from(n) + 0.45) / 9.0), 1.5);
    (1..=(aim * 8.0).ceil() as u8).map(move |n| dash(n).color(RED.fade(0.25 + 0.35 * aim)))
}

/// What ties a mote to its carrier, or a projector to its boss.
fn link(target: &Target, scene: &Scene) -> Option<Shape> {
    let (to, width) = match target.kind {
        Kind::Projector | Kind::Clamp => (layout::point(BOSS_AT), 3.0),
        Kind::LightBattery | Kind::HeavyBattery => (layout::point(BOSS_AT), 1.0),
        _ => (scene.at(scene.field.targets.iter().find(|other| Some(other.id) == target.parent)?), 1.0),
    };
    let light = scene.content.enemy(target.kind).light;
    Some(Shape::line(scene.at(target), to, width).color(light.fade(0.4)).glow(width * 2.0))
}

fn ship(target: &Target, scene: &Scene, shapes: &mut Vec<Shape>) {
    let (craft, at) = (scene.content.enemy(target.kind), scene.at(target));
    let damage =
        target.label.as_ref().map_or(0.0, |label| 1.0 - label.words_left() as f32 / label.words().max(1) as f32);
    let thrust = if target.motion == Motion::Approaching { 1.0 } else { 0.3 };
    let pose = Pose { damage, thrust, aim: aim(target.intent), seconds: scene.seconds + target.id as f32 };
    shapes.extend(line_of_aim(at, pose.aim));
    let body = craft::draw(craft, pose).at(at);
    shapes.push(if target.motion == Motion::Withdrawing { body.opacity(0.6) } else { body });
    if let Some(share) = scene.active(Power::Slow).filter(|_| target.intent.is_some()) {
        let hand = Shape::arc(at, craft.radius * 1.2 + 9.0, -FRAC_PI_2, TAU * (2.0 * share).min(1.0));
        shapes.push(hand.color(VIOLET.fade(0.8)).stroke(2.0));
    }
    if let Some(power) = target.power {
        shapes.push(ink::emblem(power, ink::power(power).1).glow(6.0).at(at));
    }
    if scene.field.lock == Some(target.id) {
        shapes.push(ring(at, craft.radius * 1.2 + 4.0, 1.5, scene.hardpoint().weapon.shot.halo.fade(0.8)));
    }
    if target.is_marked {
        let (width, color) = if scene.field.ship.can_fire { (3.0, GREEN) } else { (1.0, VIOLET) };
        shapes.extend(brackets(at, [craft.radius + 10.0, craft.radius + 4.0], width, color));
    }
}

fn flagship(boss: &Boss, scene: &Scene, shapes: &mut Vec<Shape>) {
    let damage = match scene.field.beat {
        Beat::BossVictory { .. } | Beat::BossFalling { left_ms: ..RUPTURE_LEFT_MS } => return,
        Beat::Over { .. } if boss.health <= 0.0 => return,
        // A first scratch leaves it whole.
        _ => (0.85 - boss.health) / 0.85,
    };
    let (craft, home) = (scene.content.boss(&boss.id, &scene.field.mission.sector), layout::point(BOSS_AT));
    let at = plus(home, [0.0, 3.0 * (scene.seconds * 0.9).sin()]);
    let pose = Pose { damage: damage.max(0.0), thrust: 0.5, aim: aim(boss.volley), seconds: scene.seconds };
    shapes.extend(line_of_aim(at, pose.aim));
    // In its last phase it burns.
    let is_last = usize::from(boss.phase) + 1 == boss.phases.len() && !boss.is_mini;
    let glow = if is_last { EMBER.fade(0.4 + 0.08 * (scene.seconds * 3.0).sin()) } else { craft.paint.fade(0.2) };
    shapes.extend([ink::haze(at, craft.radius * 2.0, glow), craft::refitted(craft, pose, boss.lap).at(at)]);
    if boss.is_shielded {
        let disc = Shape::circle([0.0; 2], craft.radius * 1.12);
        let bubble =
            [disc.clone().radial(CYAN.fade(0.0), CYAN.fade(0.2)), disc.color(CYAN.fade(0.8)).stroke(2.0).glow(10.0)];
        shapes.push(Shape::group(bubble).scale([1.7, 1.0]).at(at));
    }
}

/// A diamond, which no round of the player's is.
fn shot(shot: &Shot) -> [Shape; 2] {
    let along = |share: f32| between(layout::point(shot.from), layout::point(SHIP_AT), share.max(0.0));
    let (at, size) = (along(shot.flown), if shot.is_from_boss { 11.0 } else { 7.0 });
    let corners = [[0.0, -size], [size, 0.0], [0.0, size], [-size, 0.0]].map(|corner| plus(at, corner));
    [
        Shape::line(along(shot.flown - 0.1), at, size * 0.6).color(RED.fade(0.5)).additive(),
        Shape::polygon(corners).radial(Color::WHITE, EMBER).glow(12.0),
    ]
}

fn pickup(pickup: &Pickup, scene: &Scene) -> Shape {
    let (name, color) = ink::power(pickup.power);
    let flown = if scene.is_still { 0.0 } else { pickup.flown * pickup.flown };
    let name = pickup.expires_in_ms.map_or(name.to_owned(), |ms| format!("{name} {}s", ms.div_ceil(1000)));
    Shape::group([
        Shape::circle([0.0; 2], 17.0).color(NIGHT),
        ring([0.0; 2], 17.0, 2.0, color).glow(12.0),
        ink::emblem(pickup.power, color),
        centred(tag(name, [0.0, 30.0], if pickup.expires_in_ms.is_some() { AMBER } else { color })),
    ])
    .at(between(layout::point(pickup.at), layout::slot(pickup.power), flown))
}
