//! The sky, and the ridges that slide behind the ground.

use super::{
    model::{self, Pose, placed},
    scene::{DANGER, FIRE, NIGHT, Scene, dice},
};
use crate::content::{
    art::Figure,
    look::{Outline, Ridge},
};
use keel_contracts::topics::canvas::{Color, Paint, Point, Shape};
use std::f32::consts::TAU;

const STARS: usize = 100;
const RUBBLE: usize = 101;

pub fn shapes(scene: &Scene) -> Vec<Shape> {
    let mut shapes = sky(scene);
    shapes.extend(stars(scene));
    shapes.extend(ornaments(scene));
    if scene.ruin < 1.0 {
        let ridges = scene.look.ridges.iter().enumerate().flat_map(|(layer, it)| ridge(scene, layer, it));
        shapes.push(Shape::group(ridges).opacity(1.0 - scene.ruin));
    }
    if scene.ruin > 0.0 {
        shapes.push(Shape::group(rubble(scene)).opacity(scene.ruin));
    }
    shapes
}

/// On a very wide screen, shades what is outside the raid's own window, where nothing fires or can be bombed.
pub fn wings(scene: &Scene) -> Vec<Shape> {
    let [width, height] = scene.camera.size;
    let wing = (width - scene.def.view.width * scene.camera.scale[0]) / 2.0;
    if wing < 8.0 {
        return Vec::new();
    }
    let left = Shape::rect([0.0; 2], [wing, height]).horizontal(NIGHT.fade(0.75), NIGHT.fade(0.0));
    vec![placed(left.clone(), [width, 0.0], 1.0, -1.0, 0.0), left]
}

fn sky(scene: &Scene) -> Vec<Shape> {
    let ([width, height], last) = (scene.camera.size, scene.look.sky.len() - 1);
    let color = |stop: usize| {
        let ruined = NIGHT.mix(DANGER, 0.3 * (stop as f32 / last as f32).powi(2));
        scene.look.sky[stop.min(last)].mix(ruined, scene.ruin)
    };
    let y = |stop: usize| if stop > last { height } else { scene.camera.horizon * stop as f32 / last as f32 };
    let hidden = if scene.ruin > 0.0 { height } else { hidden_below(scene, 0) };
    let band = |stop| {
        let paint =
            Paint::Linear { from: [0.0, y(stop)], to: [0.0, y(stop + 1)], colors: [color(stop), color(stop + 1)] };
        // Each band starts under the one before, so that no seam shows.
        Shape::rect([-2.0, y(stop) - 2.0], [width + 4.0, y(stop + 1).min(hidden) - y(stop) + 4.0]).paint(paint)
    };
    (0..=last).filter(|stop| y(*stop) < hidden).map(band).collect()
}

/// Where the ridges from `layer` on, and the ground, cover everything. Software rendering pays for each hidden pixel.
fn hidden_below(scene: &Scene, layer: usize) -> f32 {
    let dips = scene.look.ridges.iter().skip(layer).map(|ridge| ridge.heights[0].min(ridge.heights[1]));
    scene.camera.horizon + dips.map(|dip| 4.0 - dip).fold(16.0, f32::min)
}

/// Where something that began at `share` of the way across is now, on a loop that is `margin` wider than each side.
fn drift(scene: &Scene, share: f32, parallax: f32, margin: f32) -> f32 {
    let width = scene.camera.size[0];
    (f64::from(share * width + margin) - scene.scroll(parallax)).rem_euclid(f64::from(width + 2.0 * margin)) as f32
        - margin
}

fn stars(scene: &Scene) -> impl Iterator<Item = Shape> {
    let count = f32::from(scene.look.stars) * scene.camera.size[0] / 1280.0;
    (0..count as i64).map(|star| {
        let mut dice = dice(STARS, star);
        let (near, down) = (dice.unit().powi(3), dice.unit());
        let at = [drift(scene, dice.unit(), 0.015 + 0.1 * near, 8.0), down * scene.camera.horizon * 0.8];
        let twinkle = if scene.is_calm { 0.8 } else { 0.75 + 0.25 * scene.swing(dice.range(0.1, 0.5), dice.unit()) };
        let color = Color::WHITE.mix(scene.look.accent, dice.range(0.0, 0.5));
        Shape::circle(at, 0.7 + 0.9 * near).color(color.fade((0.45 + 0.4 * near) * twinkle * (1.0 - down * down)))
    })
}

fn ornaments(scene: &Scene) -> impl Iterator<Item = Shape> {
    scene.look.ornaments.iter().map(|ornament| {
        let art = scene.gallery.get(&ornament.art);
        let x = drift(scene, ornament.at[0], ornament.parallax, art.size[0] * ornament.scale / 2.0);
        let shape = model::draw(art, Pose { glow: 0.0, ..scene.pose(0.0) });
        placed(shape, [x, ornament.at[1] * scene.camera.horizon], ornament.scale, 1.0, 0.0)
    })
}

fn ridge(scene: &Scene, layer: usize, ridge: &Ridge) -> Vec<Shape> {
    let (span, scroll) = (f64::from(ridge.span), scene.scroll(ridge.parallax));
    let foot = hidden_below(scene, layer + 1).max(scene.camera.horizon - ridge.heights[0] + 8.0);
    let y = |share: f32| scene.camera.horizon - (ridge.heights[0] + (ridge.heights[1] - ridge.heights[0]) * share);
    let (mut line, mut faces) = (Vec::<Point>::new(), Vec::new());
    for cell in (scroll / span).floor() as i64 - 1..=((scroll + f64::from(scene.camera.size[0])) / span) as i64 + 1 {
        let left = (cell as f64 * span - scroll) as f32;
        let place = |&[along, up]: &Point| [left + along * ridge.span, y(up)];
        let hill: Vec<Point> = hill(ridge.outline, layer, cell).iter().map(place).collect();
        if ridge.outline != Outline::Dunes {
            // The side that faces the light runs from the hill's first point to its top.
            let top = hill.len() / 2;
            let spur = [hill[top][0] - ridge.span * 0.1, hill[top][1].midpoint(foot)];
            let face =
                hill[..=top].iter().copied().chain([spur, [hill[top][0] - ridge.span * 0.04, foot], [left, foot]]);
            faces.push(Shape::polygon(face).vertical(ridge.rim.fade(0.3), ridge.rim.fade(0.0)));
        }
        line.extend(hill);
    }
    let corners = [[line[line.len() - 1][0], foot], [line[0][0], foot]];
    let fill = Paint::Linear { from: [0.0, y(1.0)], to: [0.0, scene.camera.horizon], colors: ridge.fill };
    let body = Shape::polygon(line.iter().copied().chain(corners)).paint(fill);
    [body].into_iter().chain(faces).chain([Shape::polyline(line, 1.3).color(ridge.rim)]).collect()
}

/// One hill's outline, in shares of its span and of its ridge's heights.
fn hill(outline: Outline, layer: usize, cell: i64) -> Vec<Point> {
    let mut dice = dice(layer, cell);
    let (top, dip) = (dice.range(0.45, 1.0), dice.range(0.0, 0.2));
    match outline {
        Outline::Peaks => {
            let peak = dice.range(0.4, 0.6);
            let shoulders = [0; 2].map(|_| dip + (top - dip) * dice.range(0.35, 0.75));
            vec![[0.0, dip], [peak * 0.55, shoulders[0]], [peak, top], [peak + 0.2, shoulders[1]], [0.92, dip]]
        }
        Outline::Mesas => {
            let (from, to, ledge) = (dice.range(0.2, 0.36), dice.range(0.52, 0.78), top * dice.range(0.4, 0.6));
            let cliff = [[0.0, 0.0], [from - 0.06, ledge], [from - 0.02, ledge], [from, top], [from + 0.1, top]];
            cliff.into_iter().chain([[to, top], [to + 0.02, ledge * 1.2], [to + 0.07, ledge], [0.97, 0.0]]).collect()
        }
        Outline::Dunes => {
            let swell = |along: f32| top * (0.5 - 0.5 * (along.powf(0.8 + 2.0 * dip) * TAU).cos());
            (0..16).map(|step| step as f32 / 16.0).map(|along| [along, swell(along)]).collect()
        }
    }
}

/// What is left of a lost world.
fn rubble(scene: &Scene) -> impl Iterator<Item = Shape> {
    (0..28).map(|rock| {
        let mut dice = dice(RUBBLE, rock);
        let near = dice.unit();
        let at = [drift(scene, dice.unit(), 0.15 + 0.5 * near, 40.0), scene.camera.horizon + dice.range(-150.0, 20.0)];
        let outline = model::figure(&Figure::Star(3 + rock as u8 % 2, dice.range(0.6, 0.85), 1.0));
        let rock = Shape::group([outline.clone().color(NIGHT), outline.stroke(0.06).color(FIRE.fade(0.45))]);
        let turn = if scene.is_calm { near } else { scene.cycle(dice.range(-0.06, 0.06), near) };
        placed(rock, at, 7.0 + 24.0 * near, 1.0, turn * TAU)
    })
}
