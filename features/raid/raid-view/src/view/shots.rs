//! Beams, bullets, bombs and laid mines. The craft's are streaks, and the enemy's are ringed.

use super::{
    model::{self, placed},
    scene::{NIGHT, Scene, dice, phase_of},
};
use crate::content::art;
use keel_contracts::topics::canvas::{Color, Paint, Point, Shape};
use raid_contracts::{ShotState, ShotStyle};

const SPARKLE: usize = 300;
/// A shot's trail shows where it was this long ago.
const TRAIL_S: f32 = 0.05;

pub fn shapes(scene: &Scene) -> Vec<Shape> {
    scene.state.shots.iter().flat_map(|it| shot(scene, it)).collect()
}

fn shot(scene: &Scene, shot: &ShotState) -> Vec<Shape> {
    let (camera, look) = (&scene.camera, scene.look);
    let (at, radius) = (camera.at(shot.x, shot.y), shot.height * camera.zoom() / 2.0);
    let color = if shot.from.is_craft() { look.shots[shot.id.0 as usize % look.shots.len()] } else { look.enemy_shots };
    let behind =
        |seconds: f32| [at[0] - shot.vx * camera.scale[0] * seconds, at[1] - shot.vy * camera.scale[1] * seconds];
    let drawn = |id, radians| {
        let art = scene.gallery.get(id);
        let pose = model::Pose { tint: Some(color), ..scene.pose(phase_of(shot.id)) };
        placed(model::draw(art, pose), at, camera.fit(art.size, shot.width, shot.height), 1.0, radians)
    };
    match shot.style {
        ShotStyle::Beam => beam(scene, shot, at, color),
        _ if !camera.sees(at, 100.0) => Vec::new(),
        ShotStyle::Mine => vec![drawn(art::LAID_MINE, 0.0).opacity(0.4 + shot.life_s.unwrap_or(1.0) * 2.0)],
        _ if shot.gravity > 0.0 || shot.style == ShotStyle::Drop => {
            vec![
                streak(behind(TRAIL_S * 2.0), at, radius * 0.6, color.fade(0.5)),
                drawn(art::BOMB, shot.vy.atan2(shot.vx)),
            ]
        }
        ShotStyle::Projectile => {
            vec![streak(behind(TRAIL_S), at, radius * 1.3, color).glow(6.0), Shape::circle(at, radius * 0.7)]
        }
        _ => vec![
            streak(behind(TRAIL_S * 2.0), at, radius * 1.4, color.fade(0.8)),
            Shape::halo(at, radius * 4.0, color.fade(0.6)),
            Shape::circle(at, radius + 2.6).color(NIGHT),
            Shape::circle(at, radius + 1.4).color(color),
            Shape::circle(at, radius * 0.6),
        ],
    }
}

/// A line that fades toward where it came from.
pub fn streak(from: Point, to: Point, width: f32, color: Color) -> Shape {
    Shape::line(from, to, width).paint(Paint::Linear { from, to, colors: [color.fade(0.0), color] }).additive()
}

fn beam(scene: &Scene, shot: &ShotState, head: Point, color: Color) -> Vec<Shape> {
    let length = scene.def.delta(shot.tail, shot.x) * scene.camera.scale[0];
    let (along, width) =
        (|share: f32| [head[0] - length * (1.0 - share), head[1]], shot.height * scene.camera.scale[1]);
    let mut dice = dice(SPARKLE, shot.id.0.into());
    let sparkle = |_| {
        let share = dice.range(0.0, 0.5);
        Shape::line(along(share), along(share + dice.range(0.01, 0.04)), width * 0.4).color(color).additive()
    };
    let lines =
        [streak(along(0.0), head, width * 0.8, color).glow(9.0), streak(along(0.3), head, width * 0.35, Color::WHITE)];
    (0..6).map(sparkle).chain(lines).chain([Shape::halo(head, width * 2.5, color)]).collect()
}
