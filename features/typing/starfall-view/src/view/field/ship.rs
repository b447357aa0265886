//! The player's ship, with its charge, its shield and its wounds.

use super::effects::Effects;
use crate::{
    layout::{self, SHIP_RADIUS},
    view::{
        ink::{self, AMBER, CYAN, EDGE, EMBER, GREEN, NIGHT, RED, ending, plus, polar, ring, tag, times},
        scene::Scene,
    },
};
use keel_contracts::topics::canvas::{Point, Shape};
use starfall_contracts::field::{Beat, Ending, Power, Purpose, SHIP_AT};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// Where the ship is holed, in radii, as each quarter of its hull goes.
const WOUNDS: [Point; 3] = [[0.42, 0.4], [-0.3, 0.3], [0.05, -0.4]];

pub fn draw(scene: &Scene, effects: &Effects) -> Option<Shape> {
    let (ship, look, halo) = (&scene.field.ship, &scene.cockpit.look, scene.hardpoint().weapon.shot.halo);
    if matches!(scene.field.beat, Beat::Over { ending: Ending::Destroyed, .. }) {
        return None;
    }
    let mut shapes = vec![look.trail.shape(SHIP_RADIUS, scene.seconds), look.ship.shape(SHIP_RADIUS)];
    let lost = 1.0 - ship.hull / ship.max_hull.max(1.0);
    for at in WOUNDS.iter().take((lost * 4.0) as usize).map(|at| times(*at, SHIP_RADIUS)) {
        let rise = (scene.seconds * 0.9 + at[0] * 0.1).rem_euclid(1.0);
        shapes.extend([
            Shape::circle(plus(at, [0.0, 26.0 * rise]), 3.0 + 7.0 * rise).color(EDGE.fade(0.6 * (1.0 - rise))),
            Shape::circle(at, 5.0).color(NIGHT),
            Shape::circle(at, 2.0).color(EMBER).glow(8.0),
        ]);
    }
    let barrel = if ship.jam_ms > 0 { RED } else { halo };
    shapes.push(Shape::line(polar(effects.aim, 4.0), polar(effects.aim, 19.0), 3.5).color(barrel).glow(6.0));
    shapes.push(ring([0.0; 2], 5.0, 2.0, barrel));

    // Charge climbs the right side, and heat the left.
    let gauge = |side: f32, share: f32, width, color| {
        let sweep = 0.5 * PI * share.clamp(0.0, 1.0);
        let from = if side > 0.0 { 0.25 * PI - sweep } else { 0.75 * PI };
        Shape::arc([0.0; 2], SHIP_RADIUS + 24.0, from, sweep).stroke(width).color(color)
    };
    if ship.max_charge > 0.0 {
        let (width, glow) = if ship.can_fire { (6.0, 9.0) } else { (3.0, 0.0) };
        shapes.extend([gauge(1.0, 1.0, 1.0, EDGE), gauge(1.0, ship.charge / ship.max_charge, width, halo).glow(glow)]);
    }
    if ship.heat > 0.0 {
        shapes.extend([
            gauge(-1.0, 1.0, 1.0, EDGE),
            gauge(-1.0, ship.heat, 2.0 + 5.0 * ship.heat, AMBER.mix(RED, ship.heat)),
        ]);
    }
    if ship.shield > 0.0 {
        let width = 1.0 + 3.0 * (ship.shield / ship.max_shield.max(1.0)).min(1.0);
        shapes.push(Shape::circle([0.0; 2], SHIP_RADIUS + 10.0).radial(CYAN.fade(0.0), CYAN.fade(0.25)));
        shapes.push(ring([0.0; 2], SHIP_RADIUS + 10.0, width, CYAN.fade(0.7)).glow(8.0));
    }
    if scene.field.passage.as_ref().is_some_and(|passage| passage.purpose == Purpose::Repair) {
        let corners = (0..6u8).map(|corner| polar(f32::from(corner) / 6.0 * TAU, SHIP_RADIUS + 18.0));
        shapes.push(Shape::polygon(corners).color(GREEN).stroke(3.0).glow(10.0));
    }
    // A power-up's sign rides beside the ship while it lasts.
    for (power, x) in [(Power::Slow, -82.0), (Power::Focus, 82.0)] {
        if let Some(share) = scene.active(power) {
            let color = ink::power(power).1;
            shapes.push(ink::emblem(power, color).at([x, 26.0]));
            shapes.push(Shape::arc([x, 26.0], 15.0, -FRAC_PI_2, TAU * share).stroke(2.5).color(color).glow(6.0));
        }
    }
    if ship.is_in_zone {
        let ray = |n: u8| -FRAC_PI_2 + (f32::from(n) - 3.0) * 0.2;
        let rays =
            (0..7).map(|n| Shape::line(polar(ray(n), SHIP_RADIUS + 8.0), polar(ray(n), SHIP_RADIUS + 16.0), 2.0));
        shapes.extend(rays.map(|ray| ray.color(AMBER).glow(6.0)));
    }
    shapes.extend(states(scene).into_iter().flatten());
    Some(Shape::group(shapes).at(layout::point(SHIP_AT)))
}

/// In words, the hull's state on the left and the gun's on the right.
fn states(scene: &Scene) -> [Option<Shape>; 2] {
    let (ship, purpose) = (&scene.field.ship, scene.field.passage.as_ref().map(|passage| passage.purpose));
    let hull = match ship.hull / ship.max_hull.max(1.0) {
        ..=0.25 => Some(("CRITICAL", RED)),
        ..=0.5 => Some(("HULL LOW", AMBER)),
        _ => None,
    };
    let gun = match purpose {
        _ if ship.jam_ms > 0 => Some(("JAMMED", RED)),
        Some(Purpose::Transmission | Purpose::Core) => Some(("AUTO FIRE", CYAN)),
        _ => ship.can_fire.then_some(("FIRE READY", GREEN)),
    };
    let out = SHIP_RADIUS + 31.0;
    [
        hull.map(|(text, color)| ending(tag(text, [-out, 0.0], color))),
        gun.map(|(text, color)| tag(text, [out, 0.0], color)),
    ]
}
