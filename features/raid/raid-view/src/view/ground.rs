//! The ground that people walk on, and what is strewn over it.

use super::{
    model::{Pose, standing},
    scene::{FIRE, Scene, dice},
};
use crate::content::look::Pattern;
use keel_contracts::topics::canvas::{Paint, Point, Shape};

const PROPS: usize = 200;
const RIPPLES: usize = 201;
/// World units between the places where a prop may stand.
const PROP_STEP: f32 = 32.0;
/// The ground runs this far past the screen's edge, for when the screen shakes.
const SKIRT: f32 = 24.0;

pub fn shapes(scene: &Scene) -> Vec<Shape> {
    if scene.ruin >= 1.0 {
        return Vec::new();
    }
    let (camera, soil, terrain) = (&scene.camera, &scene.look.soil, &scene.def.terrain);
    let step = if terrain.heights.len() == 1 { PROP_STEP } else { terrain.step.max(6.0 / camera.scale[0]) };
    let line: Vec<Point> = camera.posts(step).map(|(x, across)| [across, camera.y(scene.def.ground_at(x))]).collect();
    let (highest, bottom) = (terrain.heights.iter().copied().fold(f32::MAX, f32::min), camera.size[1] + SKIRT);
    let fill = Paint::Linear { from: [0.0, camera.y(highest)], to: [0.0, bottom], colors: soil.fill };
    let corners = [[line[line.len() - 1][0], bottom], [line[0][0], bottom]];

    let mut shapes = props(scene);
    shapes.push(Shape::polygon(line.iter().copied().chain(corners)).paint(fill));
    match soil.pattern {
        Pattern::Grid => shapes.extend(grid(scene, &line, bottom)),
        Pattern::Ripples => shapes.extend(ripples(scene)),
    }
    let rim = soil.rim.mix(FIRE, scene.ruin * 4.0);
    shapes.push(Shape::polyline(line, 2.2).color(rim).glow(scene.look.glow * 1.3));
    let sunk = if scene.is_calm { 0.0 } else { 160.0 * scene.ruin * scene.ruin };
    vec![Shape::group(shapes).at([0.0, sunk]).opacity(1.0 - scene.ruin * scene.ruin)]
}

fn props(scene: &Scene) -> Vec<Shape> {
    let (def, camera) = (scene.def, &scene.camera);
    let prop = |(x, across): (f32, f32)| {
        // A wrapping world must show the same props on each lap.
        let x = if def.world.wrap { def.world.confine(x) } else { x };
        let mut dice = dice(PROPS, (x / PROP_STEP).round() as i64);
        let is_built_on = def.sources.iter().any(|source| def.delta(x, source.x).abs() < source.width)
            || def.zones.iter().any(|zone| (zone.x0.min(zone.door) - 40.0..zone.x1.max(zone.door) + 40.0).contains(&x));
        let id = dice.pick(&scene.look.soil.props).filter(|_| !is_built_on && dice.chance(0.5))?;
        let foot = [across, camera.y(def.ground_at(x)) + 4.0];
        let pose = Pose { glow: 0.0, ..scene.pose(dice.unit()) };
        Some(standing(scene.gallery.get(id), pose, foot, dice.range(0.16, 0.3) * camera.zoom()))
    };
    camera.posts(PROP_STEP).filter_map(prop).collect()
}

fn grid(scene: &Scene, line: &[Point], bottom: f32) -> Vec<Shape> {
    let (rim, middle) = (scene.look.soil.rim, scene.camera.size[0] / 2.0);
    // Each line runs toward the viewer, so it spreads from the middle as it comes down the screen.
    let near = |[x, y]: Point, depth: f32| [x + (x - middle) * 0.3 * depth, y + (bottom + 30.0 - y) * depth];
    let contours = [0.1, 0.24, 0.44, 0.7].map(|depth| {
        Shape::polyline(line.iter().map(|point| near(*point, depth)), 1.0).color(rim.fade(0.3 * (1.0 - depth)))
    });
    let struts = scene.camera.posts(16.0).map(|(x, across)| {
        let top = [across, scene.camera.y(scene.def.ground_at(x))];
        Shape::line(top, near(top, 1.0), 1.0).vertical(rim.fade(0.32), rim.fade(0.03))
    });
    contours.into_iter().chain(struts).collect()
}

/// Rows of streaks, each faster than the one behind it.
fn ripples(scene: &Scene) -> Vec<Shape> {
    let (camera, mut shapes) = (&scene.camera, Vec::new());
    for row in 0..5 {
        let depth = (row as f32 + 0.6) / 5.0;
        let (span, scroll) = (f64::from(150.0 + 170.0 * depth), scene.scroll(1.0 + 0.7 * depth));
        for cell in (scroll / span).floor() as i64 - 1..=((scroll + f64::from(camera.size[0])) / span) as i64 {
            let mut dice = dice(RIPPLES + row, cell);
            let x = ((cell as f64 + f64::from(dice.range(0.0, 0.6))) * span - scroll) as f32;
            let y = camera.horizon + (camera.size[1] - camera.horizon) * depth + dice.range(-3.0, 3.0);
            let to = [x + span as f32 * dice.range(0.1, 0.45), y];
            shapes
                .push(Shape::line([x, y], to, 1.0 + 2.0 * depth).color(scene.look.soil.rim.fade(0.24 - 0.14 * depth)));
        }
    }
    shapes
}
