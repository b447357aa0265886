//! The whole world in miniature. Each kind of blip has a shape of its own.

use super::{
    model,
    scene::{DANGER, GOLD, NIGHT, Scene},
};
use crate::content::art::Figure;
use keel_contracts::topics::canvas::{Color, Point, Shape};
use raid_contracts::{Role, TargetMode};

pub const SIZE: Point = [560.0, 76.0];
const INSET: f32 = 7.0;
const SAMPLES: u32 = 96;

pub fn shapes(scene: &Scene) -> Vec<Shape> {
    let (scan, accent) = (scene.def.scanner(scene.state, SAMPLES), scene.look.accent);
    let at = |u: f32, v: f32| [INSET + u * (SIZE[0] - 2.0 * INSET), INSET + v * (SIZE[1] - 2.0 * INSET)];
    let (frame, [from, to]) = (Shape::rect([0.0; 2], SIZE).rounded(6.0), [scan.u0, scan.u1].map(|u| at(u, 0.0)[0]));
    let mut shapes = vec![
        frame.clone().vertical(NIGHT, NIGHT.mix(accent, 0.1)),
        frame.stroke(1.2).color(accent.fade(0.55)),
        Shape::rect([from, 1.0], [to - from, SIZE[1] - 2.0]).color(accent.fade(0.12)),
    ];
    for (edge, inward) in [(0.0, 7.0), (SIZE[1], -7.0)] {
        shapes.push(Shape::polyline([[from, edge + inward], [from, edge], [to, edge], [to, edge + inward]], 2.0));
    }
    for run in scan.terrain.chunk_by(|a, b| a.u <= b.u) {
        shapes.push(Shape::polyline(run.iter().map(|it| at(it.u, it.v)), 1.2).color(scene.look.soil.rim.fade(0.65)));
    }
    if let Some(territory) = scene.def.territory.filter(|_| !scene.def.world.wrap) {
        let borders = [territory.x0, territory.x1].map(|x| x / scene.def.world.width);
        let dashes =
            borders.into_iter().filter(|u| (0.01..0.99).contains(u)).flat_map(|u| [0.1, 0.4, 0.7].map(|v| (u, v)));
        shapes.extend(dashes.map(|(u, v)| Shape::line(at(u, v), at(u, v + 0.15), 1.2).color(DANGER.fade(0.7))));
    }
    shapes.extend(scan.blips.iter().filter_map(|it| Some(blip(scene, it.role)?.at(at(it.u, it.v)))));
    shapes
}

fn blip(scene: &Scene, role: Role) -> Option<Shape> {
    let person = |color| Shape::line([0.0, -2.5], [0.0, 2.5], 2.2).color(color);
    Some(match role {
        Role::Craft if !scene.state.craft.alive => return None,
        Role::Craft => {
            let arrow = Shape::polygon([[7.0, 0.0], [-6.0, -4.5], [-3.0, 0.0], [-6.0, 4.5]]).glow(5.0);
            arrow.rotate(scene.state.craft.facing.sign().acos())
        }
        Role::Enemy(_, kind) => {
            let (art, tint) = scene.gallery.enemy(scene.def, kind)?;
            model::figure(art.blip.as_ref().unwrap_or(&Figure::Disc(3.5))).color(tint)
        }
        Role::Target(_, TargetMode::Captured | TargetMode::Falling) => {
            let radius = if scene.is_calm { 7.5 } else { 7.5 + 1.5 * scene.swing(1.5, 0.0) };
            Shape::group([person(Color::WHITE), Shape::circle([0.0; 2], radius).stroke(1.5).color(GOLD)])
        }
        Role::Target(..) => person(scene.look.people),
        Role::Source(id) => {
            let hut = Shape::polygon([[-6.0, 0.0], [-6.0, -6.0], [0.0, -11.0], [6.0, -6.0], [6.0, 0.0]]);
            let is_empty = scene.state.sources.iter().any(|source| source.id == id && source.remaining == 0);
            if is_empty { hut.stroke(1.2).color(GOLD.fade(0.6)) } else { hut.color(GOLD) }
        }
        Role::Zone(_) => {
            let flag = [[-1.0, 0.0], [-1.0, -16.0], [10.0, -12.0], [1.0, -8.0], [1.0, 0.0]];
            Shape::group(
                [Shape::polygon(flag), Shape::line([-12.0, 0.0], [12.0, 0.0], 3.0)]
                    .map(|it| it.color(scene.look.accent)),
            )
        }
        Role::Mine(_) => Shape::circle([0.0; 2], 1.3).color(scene.look.enemy_shots),
    })
}
