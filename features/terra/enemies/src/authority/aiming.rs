//! Lays an attack's shapes on the level.

use super::hazards::Hazard;
use crate::{
    content::{Effect, Harm},
    news::Flourish,
};
use campaign_contracts::{Telegraph, Zone};
use keel_contracts::{glam::Vec3, prelude::*, ticks};
use std::f32::consts::TAU;
use terra_contracts::{Look, Pose, Posture, Ray};

/// An attack runs along the ground at this height, so lower things do not stop it.
pub const WAIST: Vec3 = Vec3::Y;
/// How far off the floor a shape hurts. A jump clears the first, and nothing clears the second.
const LOW_M: f32 = 0.45;
const TALL_M: f32 = 3.5;
/// The room that a body needs between its middle and a wall.
const CLEARANCE_M: f32 = 0.7;
const DEEPEST_FLOOR_M: f32 = 6.0;

/// One volley.
pub struct Aim<'a> {
    pub attacker: Entity,
    pub attack: &'a str,
    pub pose: &'a Pose,
    /// The target's feet.
    pub target: Vec3,
    pub lands_tick: u64,
}

impl Aim<'_> {
    pub fn hazards(&self, effect: &Effect, ctx: &mut Ctx) -> Vec<Hazard> {
        let (feet, shown_tick, lands_tick) = (self.pose.position, ctx.game_tick(), self.lands_tick);
        let toward = Look::along((self.target - feet).with_y(0.0));
        let plain = |zone, position| {
            let (attacker, attack, yaw) = (self.attacker, self.attack.to_owned(), toward.yaw);
            Telegraph {
                attacker,
                attack,
                zone,
                position,
                yaw,
                height_m: TALL_M,
                shown_tick,
                lands_tick,
                ends_tick: lands_tick,
            }
        };
        let armed = |telegraph, harm: Harm| {
            let from = Posture::of(self.pose).chest.position;
            Hazard::new(telegraph, Flourish { style: effect.style(), channel: harm.channel, from }, harm)
        };
        match *effect {
            Effect::Slam { zone, low, delay_seconds, harm } => {
                let (height_m, lands_tick) = (if low { LOW_M } else { TALL_M }, lands_tick + ticks(delay_seconds));
                vec![armed(Telegraph { height_m, lands_tick, ends_tick: lands_tick, ..plain(zone, feet) }, harm)]
            }
            Effect::Beam { length_m, width_m, ref angles_deg, harm } => {
                let lanes = angles_deg.iter().map(|angle| {
                    let look = toward.turned(angle.to_radians(), 0.0);
                    let zone = Zone::Lane { length_m: clear_m(feet + WAIST, look.forward(), length_m, ctx), width_m };
                    armed(Telegraph { yaw: look.yaw, ..plain(zone, feet) }, harm)
                });
                lanes.collect()
            }
            Effect::Lob { radius_m, strays, scatter_m, linger_seconds, harm } => {
                let offsets = [Vec3::ZERO].into_iter().chain(spokes(strays.into(), ctx).map(|way| way * scatter_m));
                let pools = offsets.filter_map(|offset| floor_toward(self.target, offset, ctx)).map(|position| {
                    let ends_tick = lands_tick + ticks(linger_seconds);
                    armed(Telegraph { ends_tick, ..plain(Zone::Disc { radius_m }, position) }, harm)
                });
                pools.collect()
            }
            Effect::Charge { length_m, width_m, speed_mps, harm } => {
                let length_m = runway_m(feet, toward.forward(), length_m, ctx);
                let ends_tick = lands_tick + ticks(length_m / speed_mps).max(1);
                vec![armed(Telegraph { ends_tick, ..plain(Zone::Lane { length_m, width_m }, feet) }, harm)]
            }
            Effect::Summon { .. } | Effect::Shield { .. } => Vec::new(),
        }
    }
}

/// How far it is to a wall, up to `range_m`.
fn clear_m(origin: Vec3, direction: Vec3, range_m: f32, ctx: &mut Ctx) -> f32 {
    let trace = ctx.call(Ray { origin, direction, range_m, ..Ray::default() }).unwrap_or_default();
    trace.wall.map_or(range_m, |wall| wall.distance_m)
}

/// How far a body can run before a wall or a drop, to the nearest metre.
fn runway_m(feet: Vec3, direction: Vec3, most_m: f32, ctx: &mut Ctx) -> f32 {
    let clear = clear_m(feet + WAIST, direction, most_m, ctx);
    let mut steps = (1..=clear as u32).map(|step| step as f32);
    let drop = steps.find(|step| clear_m(feet + WAIST + direction * *step, Vec3::NEG_Y, 2.0, ctx) >= 2.0);
    drop.map_or(clear, |step| (step - 1.5).max(0.0))
}

/// The floor at `offset` from some feet, or short of there if a wall is in the way.
pub fn floor_toward(feet: Vec3, offset: Vec3, ctx: &mut Ctx) -> Option<Vec3> {
    let (mut origin, (way, length_m)) = (feet + WAIST, offset.normalize_and_length());
    if length_m > 0.0 {
        origin += way * (clear_m(origin, way, length_m + CLEARANCE_M, ctx) - CLEARANCE_M).max(0.0);
    }
    let depth_m = clear_m(origin, Vec3::NEG_Y, DEEPEST_FLOOR_M, ctx);
    (depth_m < DEEPEST_FLOOR_M).then_some(origin - Vec3::Y * depth_m)
}

/// Directions along the ground, evenly spaced from one at random.
pub fn spokes(count: usize, ctx: &mut Ctx) -> impl Iterator<Item = Vec3> + use<> {
    let first = ctx.rng().range(0.0, TAU);
    (0..count).map(move |spoke| Look { yaw: first + TAU * spoke as f32 / count as f32, pitch: 0.0 }.forward())
}

/// Up to `count` places to stand, round a body.
pub fn ring(pose: &Pose, count: usize, ctx: &mut Ctx) -> Vec<Vec3> {
    spokes(count, ctx).filter_map(|way| floor_toward(pose.position, way * (2.0 + pose.scale()), ctx)).collect()
}
