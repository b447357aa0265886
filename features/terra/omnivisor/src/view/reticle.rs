//! The reticle, about the origin: the gun's own, with its bloom and its charge ring.

use super::{
    Readout,
    chrome::{arc, diamond, inked, polar},
};
use crate::content::{Reticles, Stroke};
use keel_contracts::topics::canvas::Shape;
use std::f32::consts::{PI, TAU};
use terra_contracts::GunReadout;

const LINE: f32 = 1.6;
/// The least and the most that the bloom's rim is drawn from the aim.
const RIM: [f32; 2] = [4.0, 150.0];

pub fn draw(hud: &Readout, reticles: &Reticles) -> Shape {
    let colors = hud.colors;
    if !hud.moment.me.pose.is_alive() {
        return Shape::group([]);
    }
    let Some(gun) = hud.guns.first() else {
        let wings = [0.5, 1.5].map(|side| arc(11.0, PI * side - 0.5, 1.0, LINE));
        let soft = wings.into_iter().chain([Shape::circle([0.0; 2], 1.5)]);
        return Shape::group(soft.map(|shape| inked(shape, colors.text.fade(0.55))));
    };
    let rim = hud.moment.camera.radius_of(gun.bloom, hud.size).clamp(RIM[0], RIM[1]);
    let color = if gun.ally_valid { colors.squad } else { colors.text };
    let color = color.fade(if gun.reload.is_some() { 0.4 } else { 1.0 });
    let strokes = reticles.0.get(&gun.reticle).into_iter().flatten();
    let mut shapes: Vec<_> = strokes.flat_map(|stroke| trace(stroke, rim)).map(|shape| inked(shape, color)).collect();
    let ring = (rim + 20.0).clamp(30.0, 56.0);
    if gun.ally_valid {
        let y = -ring - 14.0;
        let cross = [Shape::line([-5.0, y], [5.0, y], 3.0), Shape::line([0.0, y - 5.0], [0.0, y + 5.0], 3.0)];
        shapes.extend(cross.map(|bar| inked(bar, colors.squad)));
    }
    shapes.extend(hud.guns.iter().enumerate().map(|(index, gun)| rings(hud, gun, ring + 6.0 * index as f32)));
    Shape::group(shapes)
}

fn trace(stroke: &Stroke, rim: f32) -> Vec<Shape> {
    match stroke {
        Stroke::Dot(radius) => vec![Shape::circle([0.0; 2], *radius)],
        Stroke::Ring(radius) => vec![Shape::circle([0.0; 2], *radius).stroke(LINE)],
        Stroke::Fixed(points) => vec![Shape::polyline(points.iter().copied(), LINE)],
        Stroke::Riding { points, turns_deg } => {
            let turned = |turn: &f32| {
                let (sin, cos) = libm::sincosf(turn.to_radians());
                Shape::polyline(
                    points.iter().map(|[x, y]| [x * cos - (y - rim) * sin, x * sin + (y - rim) * cos]),
                    LINE,
                )
            };
            turns_deg.iter().map(turned).collect()
        }
        Stroke::Rim { sweep_deg, turns_deg } => {
            let bow =
                |turn: &f32| arc(rim.max(9.0), (turn - sweep_deg / 2.0).to_radians(), sweep_deg.to_radians(), LINE);
            turns_deg.iter().map(bow).collect()
        }
    }
}

/// The charge ring with its vent pip, or a reload's progress.
fn rings(hud: &Readout, gun: &GunReadout, radius: f32) -> Shape {
    let (colors, mut shapes) = (hud.colors, Vec::new());
    if let Some(progress) = gun.reload {
        shapes.push(inked(arc(radius, PI * 1.25, -PI / 2.0, 1.0), colors.muted.fade(0.6)));
        shapes.push(arc(radius, PI * 1.25, -PI / 2.0 * progress, 3.0).color(colors.gold));
    } else if let Some(charge) = gun.charge {
        let (width, color) = if charge >= 1.0 { (4.0, colors.gold) } else { (2.5, colors.chrome) };
        shapes.push(inked(Shape::circle([0.0; 2], radius).stroke(1.0), colors.chrome.fade(0.35)));
        shapes.extend((charge > 0.0).then(|| inked(arc(radius, 0.0, TAU * charge.min(1.0), width), color)));
    }
    if gun.venting {
        shapes.push(inked(diamond(polar(radius, PI), 5.5), colors.fire));
    }
    Shape::group(shapes)
}
