//! Enemies: how each behaviour carries itself, and an abductor's beam.

use super::{
    model::{self, Pose, placed},
    scene::{Scene, phase_of},
};
use keel_contracts::topics::canvas::{Color, Point, Shape};
use raid_contracts::{Behaviour, EnemyMode, EnemyState};

pub fn shapes(scene: &Scene) -> Vec<Shape> {
    scene.state.enemies.iter().filter_map(|it| enemy(scene, it)).flatten().collect()
}

fn enemy(scene: &Scene, enemy: &EnemyState) -> Option<Vec<Shape>> {
    let (kind, (art, tint)) = scene.def.kind(enemy.kind).zip(scene.gallery.enemy(scene.def, enemy.kind))?;
    let (camera, phase) = (&scene.camera, phase_of(enemy.id));
    let (mut at, scale) = (camera.at(enemy.x, enemy.y), camera.fit(art.size, kind.width, kind.height));
    if !camera.sees(at, art.size[0] * scale * 2.0) {
        return None;
    }
    let mut pose = Pose { tint: Some(tint), ..scene.pose(phase) };
    let (facing, radians) = match kind.behaviour {
        Behaviour::Abductor(_) | Behaviour::Hunter(_) => (1.0, (enemy.vx * 0.003).clamp(-0.25, 0.25)),
        Behaviour::Baiter(_) => (1.0, 0.1 * scene.swing(1.5, phase)),
        Behaviour::Bomber(_) | Behaviour::Pod(_) | Behaviour::Mine(_) => (1.0, 0.0),
        Behaviour::Swarmer(_) | Behaviour::Jet(_) => (
            enemy.dir.sign(),
            enemy.dir.sign() * (enemy.vy * camera.scale[1]).atan2(enemy.vx.abs() * camera.scale[0] + 1.0),
        ),
        Behaviour::Tank(_) => {
            let craft = camera.at(scene.state.craft.x, scene.state.craft.y);
            at[1] += (kind.height * camera.scale[1] - art.size[1] * scale) / 2.0;
            pose.aim_radians = (craft[1] - at[1]).atan2((craft[0] - at[0]).abs()).clamp(-0.7, 0.0);
            // Its wheels turn with the ground that it covers.
            let facing = (craft[0] - at[0]).signum();
            pose.seconds = f64::from(enemy.x * facing / 10.0);
            let [behind, ahead] = [-0.5, 0.5].map(|end| camera.on_ground(enemy.x + kind.width * end)[1]);
            (facing, (ahead - behind).atan2(kind.width * camera.scale[0]))
        }
    };
    let mut shapes: Vec<_> = tractor_beam(scene, enemy, at, tint).into_iter().flatten().collect();
    let body = model::draw(art, pose);
    if enemy.appear_s > 0.0 {
        let absent = (enemy.appear_s / kind.appear_s.max(enemy.appear_s)).powi(2);
        let stretched = body.scale([1.0 - 0.9 * absent, 1.0 + 2.0 * absent]).opacity(0.75 * (1.0 - absent));
        shapes.push(placed(stretched, at, scale, facing, radians));
    } else {
        shapes.push(placed(body, at, scale, facing, radians));
    }
    if enemy.hp < kind.hp {
        let (from, width) = ([at[0] - 16.0, at[1] - art.size[1] * scale], 32.0 * enemy.hp as f32 / kind.hp as f32);
        shapes.push(Shape::rect(from, [32.0, 3.0]).color(tint.fade(0.3)));
        shapes.push(Shape::rect(from, [width, 3.0]).color(tint));
    }
    Some(shapes)
}

fn tractor_beam(scene: &Scene, enemy: &EnemyState, from: Point, tint: Color) -> Option<Vec<Shape>> {
    let target = scene.state.targets.iter().find(|target| Some(target.id) == enemy.target)?;
    let strength = match enemy.mode {
        EnemyMode::Descend => 0.5,
        EnemyMode::Lift => 1.0,
        _ => return None,
    };
    let (to, zoom) = (scene.camera.at(target.x, target.y + scene.def.targets.height * 0.7), scene.camera.zoom());
    let edges = |along: f32| {
        [-1.0, 1.0].map(|side| {
            [
                from[0] + (to[0] - from[0]) * along + side * zoom * (1.5 + 4.0 * along),
                from[1] + (to[1] - from[1]) * along,
            ]
        })
    };
    let ([a, b], [c, d]) = (edges(0.0), edges(1.0));
    let cone = Shape::polygon([a, b, d, c]).vertical(tint.fade(0.55 * strength), tint.fade(0.06)).additive();
    let rung = |index: u8| {
        let along = 1.0 - scene.cycle(1.0, f32::from(index) / 3.0);
        let [left, right] = edges(along);
        Shape::line(left, right, 1.4).color(tint.fade(strength * (1.0 - along))).additive()
    };
    Some([cone].into_iter().chain((0..3).map(rung)).collect())
}
