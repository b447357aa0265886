//! Where a drop comes to rest: short of walls, and never over an edge.

use crate::tables::Tables;
use keel_contracts::{glam::Vec3, prelude::*};
use std::f32::consts::PI;
use terra_contracts::{Impact, Look, Pose, Ray};

const CHEST: Vec3 = Vec3::Y;
const WALL_GAP_M: f32 = 0.5;
/// How far below the chest a toss may land, and how far a thing may fall from a body that is in the air.
const STEP_M: f32 = 2.0;
const FALL_M: f32 = 20.0;
/// How far to one side of where a player faces: in view, and clear of the crosshair.
const AHEAD_RAD: (f32, f32) = (0.35, 0.8);

fn wall(origin: Vec3, direction: Vec3, range_m: f32, ctx: &mut Ctx) -> Option<Impact> {
    ctx.call(Ray { origin, direction, range_m, ..Ray::default() }).ok()?.wall
}

/// Where it starts and ends. It goes any way from the fallen, and ahead of its own player. What has no floor under it
/// goes to the player.
pub fn flight(source: Entity, player: Entity, ctx: &mut Ctx) -> (Vec3, Vec3) {
    let Some(pose) = ctx.row::<Pose>(source) else {
        return if source == player { Default::default() } else { flight(player, player, ctx) };
    };
    let (from, (least_m, most_m)) = (pose.position + CHEST, ctx.content::<Tables>().rules.toss_m);
    let ((least_rad, most_rad), roll) =
        (if source == player { AHEAD_RAD } else { (0.0, PI) }, ctx.rng().range(-1.0, 1.0));
    let aside_rad = least_rad.copysign(roll) + (most_rad - least_rad) * roll;
    let way = Look { yaw: pose.look.yaw + aside_rad, pitch: 0.0 }.rotation() * Vec3::NEG_Z;
    let wished_m = ctx.rng().range(least_m, most_m);
    let length_m = wall(from, way, wished_m + WALL_GAP_M, ctx).map_or(wished_m, |it| it.distance_m - WALL_GAP_M);
    let tossed = wall(from + way * length_m.max(0.0), Vec3::NEG_Y, STEP_M, ctx);
    match tossed.or_else(|| wall(from, Vec3::NEG_Y, FALL_M, ctx)) {
        Some(floor) => (from, floor.point),
        None if source == player => (from, pose.position),
        None => flight(player, player, ctx),
    }
}
