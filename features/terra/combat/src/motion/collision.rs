//! Moving a body through the level. It is a capsule that floats a step above the ground, which rays
//! find: stairs and slopes then need no cases of their own.

use super::{Course, level};
use crate::arena::{Arena, Piece};
use keel_contracts::glam::{FloatExt, Vec3};
use terra_contracts::{Form, Pose, Verb};

pub const RADIUS_M: f32 = 0.4;
pub const STEP_M: f32 = 0.4;
/// The heights of the capsule's lower centre, and of its upper one when it stands.
const LOW_M: f32 = STEP_M + RADIUS_M;
const HIGH_M: f32 = 1.8 - RADIUS_M;
/// Well under the radius, so that no wall is thin enough to pass through.
const LONGEST_HOP_M: f32 = 0.2;
/// Far more than any true speed needs. A client predicts from whatever speed its server sends.
const MOST_HOPS: f32 = 256.0;
/// The upward part of the normal of the steepest ground, which is a little over 45°.
const WALKABLE: f32 = 0.69;
/// How deep in the level a body may be left.
const SNUG_M: f32 = 0.02;
/// How far past an edge its middle may go before it falls.
const TOE_M: f32 = 0.28;
/// The room that a body of an operative's size keeps from others, round its middle.
pub const ELBOW_M: f32 = 0.35;

/// Moves a pose by `travel`, and takes from its velocity whatever the level stops.
pub fn sweep(pose: &mut Pose, travel: Vec3, course: Course) {
    let (distance_m, middle) = (travel.length(), pose.position + Vec3::Y * 0.7);
    let grown = pose.scale().max(1.0);
    let pieces = course.arena.near(middle, Vec3::new(0.6 * grown, 2.0 * grown - 0.7, 0.6 * grown) + distance_m);
    // A march can take a giant where it has no room. Until it is out again, it squeezes by as an operative would.
    let has_room = || pieces.iter().all(|piece| push_out(&mut { *pose }, grown, piece) < 2.0 * SNUG_M);
    let size = if grown > 1.0 && has_room() { grown } else { 1.0 };
    let is_barging = level(travel) != Vec3::ZERO && pose.is_alive();
    let bodies = if is_barging { neighbours(pose, distance_m, course) } else { Vec::new() };
    let hops = (distance_m / LONGEST_HOP_M).ceil().clamp(1.0, MOST_HOPS);
    for _ in 0..hops as u32 {
        let from = pose.position;
        pose.position += travel / hops;
        bodies.iter().for_each(|(feet, room_m)| give_way(pose, from, *feet, *room_m));
        // A gap that is too narrow holds it, or the last push would be into a wall.
        if !fits(pose, size, &pieces) && fits(&mut Pose { position: from, ..*pose }, size, &pieces) {
            (pose.position, pose.velocity, pose.grounded) = (from, Vec3::ZERO, travel.y <= 0.0);
            return;
        }
        let clings = pose.grounded && pose.velocity.y <= 0.0;
        let floor = floor(pose.position, if clings { STEP_M } else { 0.0 }, &pieces);
        // Rounding must not stir a body that stands still, or its row would be sent for ever.
        pose.position.y = floor.filter(|y| (y - pose.position.y).abs() > 1e-4).unwrap_or(pose.position.y);
        pose.grounded = floor.is_some() && pose.velocity.y <= 0.0;
        if pose.grounded {
            pose.velocity.y = 0.0;
        }
    }
}

/// Where each body that it could meet within `distance_m` stands, and how near their middles may come.
fn neighbours(pose: &Pose, distance_m: f32, course: Course) -> Vec<(Vec3, f32)> {
    let (middle, reach) = (pose.position + Vec3::Y * 0.7 * pose.scale(), Vec3::new(ELBOW_M, 0.6, ELBOW_M));
    let near = course.crowd.near(middle, reach * pose.scale() + distance_m, course.me);
    near.map(|other| (other.position, ELBOW_M * (pose.scale() + other.scale()))).collect()
}

/// Keeps a body from coming nearer to another, which it never pushes. It walks round, and a lunge stops.
fn give_way(pose: &mut Pose, from: Vec3, other: Vec3, room_m: f32) {
    let (away, gap_m) = level(pose.position - other).normalize_and_length();
    let short_m = level(from - other).length().min(room_m) - gap_m;
    if short_m > 0.0 {
        pose.position =
            if pose.verb == Verb::Lunge { from.with_y(pose.position.y) } else { pose.position + away * short_m };
    }
}

/// Pushes a pose out of the level, and returns whether that left it clear.
fn fits(pose: &mut Pose, size: f32, pieces: &[&Piece]) -> bool {
    (0..4).any(|_| pieces.iter().map(|piece| push_out(pose, size, piece)).fold(0.0, f32::max) < SNUG_M)
}

/// Whether there is room to stand up here.
pub fn can_stand(position: Vec3, arena: &Arena) -> bool {
    is_clear(position + Vec3::Y * HIGH_M, arena)
}

pub fn can_crouch(position: Vec3, arena: &Arena) -> bool {
    is_clear(position + Vec3::Y * LOW_M, arena)
}

fn is_clear(center: Vec3, arena: &Arena) -> bool {
    arena.near(center, Vec3::splat(RADIUS_M)).iter().all(|piece| {
        let (nearest, is_inside) = piece.nearest(center);
        !is_inside && nearest.distance(center) > RADIUS_M - 0.03
    })
}

/// Returns how deep it was. `size` is a multiple of an operative's, and leaves the height of a step alone.
fn push_out(pose: &mut Pose, size: f32, piece: &Piece) -> f32 {
    let radius_m = RADIUS_M * size;
    let low_m = STEP_M + radius_m;
    let (low, high) = (pose.position.y + low_m, pose.position.y + (HIGH_M * size).lerp(low_m, pose.crouch));
    let widest = piece.solid.center.y - if piece.solid.form == Form::Ramp { piece.solid.size.y / 2.0 } else { 0.0 };
    let center = pose.position.with_y(widest.max(low).min(high));
    let (nearest, is_inside) = piece.nearest(center);
    let (away, gap_m) = (center - nearest).normalize_and_length();
    let (normal, depth_m) = if is_inside {
        (-away, gap_m + radius_m)
    } else if gap_m >= radius_m {
        return 0.0;
    } else if away.y > 0.0 {
        // An edge below the capsule only ever pushes sideways, or it would be a ladder.
        let (aside, rise_m) = (level(center - nearest), center.y - nearest.y);
        let Some(normal) = aside.try_normalize().filter(|_| aside.length() > 0.01) else { return 0.0 };
        (normal, (radius_m * radius_m - rise_m * rise_m).max(0.0).sqrt() - aside.length())
    } else {
        (away, radius_m - gap_m)
    };
    pose.position += normal * depth_m;
    pose.velocity -= normal * pose.velocity.dot(normal).min(0.0);
    depth_m
}

/// The height of ground that is from a step above the feet to `below_m` under them.
fn floor(feet: Vec3, below_m: f32, pieces: &[&Piece]) -> Option<f32> {
    let above_m = STEP_M + 0.05;
    let under = |offset: Vec3| {
        let origin = feet + offset + Vec3::Y * above_m;
        let impacts = pieces.iter().filter_map(|piece| piece.cast(origin, Vec3::NEG_Y, above_m + below_m));
        impacts
            .filter(|impact| impact.distance_m > 0.0 && impact.normal.y >= WALKABLE)
            .map(|impact| impact.point.y)
            .reduce(f32::max)
    };
    let toes = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
    under(Vec3::ZERO).or_else(|| toes.into_iter().filter_map(|toe| under(toe * TOE_M)).find(|y| *y <= feet.y + 0.01))
}
