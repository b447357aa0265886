//! Barracks, bases, the border, and the sign that points to the next of them.

use super::{
    lettering::{caption, centred, tag},
    model::standing,
    scene::{FIRE, GOLD, NIGHT, Scene},
};
use crate::content::art::{self, Art};
use keel_contracts::topics::canvas::{Color, Point, Shape};
use raid_contracts::{Delivery, Source, SourceState, TargetMode, Zone};

/// Canvas units to a unit of art, for each canvas unit to a world unit.
const BUILDING_SCALE: f32 = 0.25;

pub fn shapes(scene: &Scene) -> Vec<Shape> {
    let (def, scale) = (scene.def, scene.camera.zoom() * BUILDING_SCALE);
    let borders = def.territory.iter().flat_map(|territory| [territory.x0, territory.x1]);
    let fences = borders
        .filter(|x| (1.0..def.world.width - 1.0).contains(x))
        .map(|x| building(scene, scene.gallery.get(art::FENCE), x, scale));
    let sources = def.sources.iter().zip(&scene.state.sources).flat_map(|(rules, state)| source(scene, rules, state));
    fences.chain(def.zones.iter().flat_map(|it| zone(scene, it))).chain(sources).collect()
}

/// It stands on the lowest ground under it, so that no corner hangs in the air.
fn building(scene: &Scene, art: &Art, x: f32, scale: f32) -> Shape {
    let reach = art.size[0] * scale / scene.camera.scale[0] / 2.0;
    let lowest = [-reach, 0.0, reach].map(|dx| scene.def.ground_at(x + dx)).into_iter().fold(f32::MIN, f32::max);
    standing(art, scene.pose(0.0), scene.camera.at(x, lowest), scale)
}

fn source(scene: &Scene, rules: &Source, state: &SourceState) -> Vec<Shape> {
    let art = scene.gallery.get(if state.open { art::OPEN_SOURCE } else { art::SOURCE });
    let (foot, scale) = (scene.camera.on_ground(rules.x), scene.camera.fit(art.size, rules.width, rules.height));
    if !scene.camera.sees(foot, art.size[0] * scale) {
        return Vec::new();
    }
    let roof = [foot[0], foot[1] - art.size[1] * scale];
    let mut shapes =
        if state.hp < rules.hp { smoke(scene, roof, if state.open { 1.0 } else { 0.5 }) } else { Vec::new() };
    shapes.push(building(scene, art, rules.x, scale));
    if state.remaining > 0 {
        shapes.extend(tag(format!("{} INSIDE", state.remaining), [roof[0], roof[1] - 64.0], 14.0, scene.look.people));
    }
    shapes
}

fn smoke(scene: &Scene, from: Point, size: f32) -> Vec<Shape> {
    let puff = |index: u8| {
        let age = scene.cycle(0.3, f32::from(index) / 7.0);
        let at = [from[0] + 50.0 * age * age + 8.0 * f32::from(index % 3), from[1] + 12.0 - 150.0 * age * size];
        let color = FIRE.mix(NIGHT, age * 5.0).fade(0.7 * (1.0 - age));
        Shape::circle(at, (16.0 + 30.0 * age) * size).radial(color, color.fade(0.0))
    };
    (0..7).map(puff).collect()
}

fn zone(scene: &Scene, zone: &Zone) -> Vec<Shape> {
    let (camera, accent) = (&scene.camera, scene.look.accent);
    let scale = camera.zoom() * BUILDING_SCALE;
    let mut shapes = vec![building(scene, scene.gallery.get(art::DEPOT), zone.door, scale)];
    let lamps = ((zone.x1 - zone.x0) / 12.0).clamp(2.0, 64.0) as u8;
    let lamp = |index: u8| camera.on_ground(zone.x0 + (zone.x1 - zone.x0) * f32::from(index) / f32::from(lamps));
    for index in (0..=lamps).filter(|index| camera.sees(lamp(*index), 100.0)) {
        let ([x, y], next) = (lamp(index), lamp(index + 1));
        if index < lamps && next[0] > x {
            let slab = [[x - 0.5, y], [next[0] + 0.5, next[1]], [next[0] + 0.5, next[1] + 13.0], [x - 0.5, y + 13.0]];
            shapes.push(Shape::polygon(slab).vertical(accent.mix(NIGHT, 0.6), accent.mix(NIGHT, 0.9)));
            shapes.push(Shape::line([x, y], next, 2.4).color(accent));
        }
        // The lamps chase toward the middle of the pad.
        let lit = 0.6 + 0.4 * scene.swing(0.8, (f32::from(index) / f32::from(lamps) - 0.5).abs() * 2.0);
        shapes.push(Shape::halo([x, y], 15.0, accent.fade(0.6 * lit)));
        shapes.push(Shape::circle([x, y], 2.6).color(Color::WHITE.fade(lit)));
    }
    shapes
}

/// At the screen's edge: the way home once the craft is full or has everyone, and else the way to the nearest people.
pub fn signpost(scene: &Scene) -> Option<Shape> {
    let (def, state) = (scene.def, scene.state);
    if !matches!(def.targets.delivery, Delivery::Zone { .. }) || !state.craft.is_present() {
        return None;
    }
    let (label, places): (_, Vec<f32>) = if state.load() >= def.craft.capacity || state.tally.remaining == 0 {
        ("BASE", def.zones.iter().map(|zone| zone.x0.midpoint(zone.x1)).collect())
    } else {
        let waiting = state.targets.iter().filter(|it| it.mode.is_afoot() || it.mode == TargetMode::Held);
        ("RESCUE", waiting.map(|target| target.x).collect())
    };
    let distance = |x: &f32| def.delta(state.craft.x, *x).abs();
    let x = places.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let (side, [width, height]) = (def.delta(state.craft.x, x).signum(), scene.camera.size);
    let nudge = if scene.is_calm { 0.0 } else { 3.0 * scene.swing(1.0, 0.0) };
    let arrow = [[-7.0, -13.0], [7.0, 0.0], [-7.0, 13.0]].map(|[x, y]| [(x + nudge) * side, y]);
    let sign = [Shape::polyline(arrow, 4.0).color(GOLD).glow(6.0), centred(caption(label, [0.0, 30.0]).color(GOLD))];
    (!def.on_screen(state.view_x, x, 0.0))
        .then(|| Shape::group(sign).at([width / 2.0 + side * (width / 2.0 - 48.0), height * 0.42]))
}
