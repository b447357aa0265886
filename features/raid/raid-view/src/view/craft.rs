//! The player's craft: how it turns, leans and burns.

use super::{
    model::{self, Pose, placed},
    scene::{NIGHT, Scene, approach},
};
use keel_contracts::{
    prelude::*,
    topics::canvas::{Point, Shape},
};
use raid_contracts::{Craft, CraftState, Status, ThrustMode};

/// How far a craft that flies by its stick leans at full speed.
const LEAN_RADIANS: f32 = 0.3;

/// The craft's state, eased.
#[derive(Default, Serialize, Deserialize)]
pub struct Attitude {
    /// From -1 for left, through front, to 1.
    yaw: f32,
    lean_radians: f32,
    /// From 0 to 1.
    pub thrust: f32,
}

impl Attitude {
    pub fn follow(&mut self, rules: &Craft, craft: &CraftState, dt_s: f32) {
        let lean = match rules.thrust_mode {
            _ if craft.landed => 0.0,
            ThrustMode::Stick => LEAN_RADIANS * craft.vx / rules.max_speed.max(1.0),
            ThrustMode::Facing => (craft.vy * 0.0014).clamp(-0.16, 0.16) * craft.facing.sign(),
        };
        self.yaw = approach(self.yaw, craft.facing.sign(), 24.0, dt_s);
        self.lean_radians = approach(self.lean_radians, lean, 12.0, dt_s);
        self.thrust = approach(self.thrust, craft.thrusting.into(), 14.0, dt_s);
    }
}

pub fn shapes(scene: &Scene, attitude: &Attitude) -> Vec<Shape> {
    let (craft, rules, camera) = (&scene.state.craft, &scene.def.craft, &scene.camera);
    if !craft.is_present() {
        return Vec::new();
    }
    let side = scene.craft_art();
    let scale = camera.fit(side.size, rules.width, rules.height);
    let (mut at, mut shapes) = (camera.at(craft.x, craft.y), Vec::new());
    if rules.landing.is_some() {
        // Its skids must meet the ground when its hit box does.
        at[1] += (rules.height * camera.scale[1] - side.size[1] * scale) / 2.0;
        shapes.extend(downwash(scene, at, side.size[0] * scale));
    }
    let front = side.front.as_ref().filter(|_| attitude.yaw.abs() < 0.5);
    let (art, facing) = match front {
        Some(front) => (scene.gallery.get(front), 1.0),
        None => (side, attitude.yaw.abs().max(0.3).copysign(attitude.yaw)),
    };
    let pose = Pose { thrust: attitude.thrust, ..scene.pose(0.0) };
    shapes.push(placed(model::draw(art, pose), at, scale, facing, attitude.lean_radians));
    if craft.invulnerable_s > 0.0 && scene.state.status == Status::Playing {
        let (radius, color) = (side.size[0] * scale * 0.68, scene.look.accent.fade(craft.invulnerable_s * 1.5));
        shapes.push(Shape::circle(at, radius).radial(color.fade(0.0), color.fade(0.16)).additive());
        shapes.push(Shape::circle(at, radius).stroke(1.4).color(color.fade(0.6)));
    }
    shapes
}

/// A shadow, and the dust that a low craft blows outward.
fn downwash(scene: &Scene, at: Point, width: f32) -> Vec<Shape> {
    let craft = &scene.state.craft;
    let ground = scene.camera.on_ground(craft.x);
    let nearness = (1.0 - (ground[1] - at[1]) / 220.0).clamp(0.0, 1.0);
    let shadow = Shape::circle([0.0; 2], width * 0.55).radial(NIGHT.fade(0.8 * nearness), NIGHT.fade(0.0));
    let strength = nearness.powi(3) * if craft.landed { 0.25 } else { 0.6 };
    let puff = |index: u8| {
        let (age, side) = (scene.cycle(1.3, f32::from(index) * 0.123), f32::from(index % 2) * 2.0 - 1.0);
        let at = [ground[0] + side * width * (0.2 + 0.8 * age), ground[1] - 3.0 - 14.0 * age * age];
        Shape::halo(at, 8.0 + 16.0 * age, scene.look.soil.rim.fade(strength * (1.0 - age) * (age * 6.0).min(1.0)))
    };
    let shadow = shadow.scale([1.0, 0.12]).at([ground[0], ground[1] + 8.0]);
    (0..8).filter(|_| strength > 0.02).map(puff).chain([shadow]).collect()
}
