//! Working a player's controls: walking, sprinting, vaulting, jumping, sliding and dodging, and choosing a wall to run.

use super::{agent::THINK_SECONDS, legs::Legs, scene::Scene};
use crate::nav::{Footwork, Ground, Link, Spot};
use campaign_contracts::Temper;
use keel_contracts::glam::{Vec2, Vec3, Vec3Swizzles};
use terra_contracts::{Heading, Input, Pose, Verb};

const WALK_MPS: f32 = 6.0;
/// From this speed a crouch is a slide.
const SLIDE_MPS: f32 = 8.0;
/// How far a slide goes, since nothing stops one.
const SLIDE_M: u8 = 11;
/// How far ahead it looks for a brink: in seconds, and in metres more.
const BRAKES: (f32, f32) = (0.1, 0.25);
/// The floor that a dodge, a jump or a slide needs.
const RUNWAY_M: f32 = 4.5;
/// Just over a step, and just over the highest ledge.
const KNEE: Vec3 = Vec3::new(0.0, 0.45, 0.0);
const LEDGE: Vec3 = Vec3::new(0.0, 1.65, 0.0);
/// How near a ledge it vaults, and how far past the mesh's edge it may land.
const VAULT_M: (f32, f32) = (1.2, 3.5);
/// The chance of a second jump at each thought on the way down, and that a dodge is a roll.
const FLIPS: f32 = 0.2;
const ROLLS: f32 = 0.25;
/// With no way made for this long, it tries a jump.
const BAULKED_TICKS: u32 = 20;
/// How far it will go to the start of a wall run, and the least that one must change its bearing on a target, in radians.
const WALL_NEAR_M: f32 = 10.0;
const LEAST_SWING: f32 = 0.35;

/// The nearest wall run that takes it round a target or in toward it, and leaves it in range with a clear shot.
pub fn find_wall(spot: Spot, threat: Vec3, temper: &Temper, ground: &Ground) -> Option<Link> {
    let (from, (nearest_m, furthest_m)) = ((spot.at - threat).xz(), temper.range_m);
    let suits = |link: &&Link| {
        let to = (link.end.at - threat).xz();
        link.start.at.distance(spot.at) < WALL_NEAR_M
            && (link.start.at.y - spot.at.y).abs() < 1.0
            && (nearest_m * 0.5..=furthest_m).contains(&to.length())
            && (from.angle_to(to).abs() > LEAST_SWING || from.length() > furthest_m)
            && ground.joins(spot, link.end, Footwork::WallRun)
            && ground.is_straight(spot, link.start.at.xz())
            && ground.terrain.is_clear(link.end.at + Vec3::Y * Pose::EYE_M, threat + Vec3::Y * Pose::EYE_M)
    };
    let suitable = ground.links.wall_runs.iter().filter(suits);
    suitable.min_by_key(|link| link.start.at.distance_squared(spot.at).to_bits()).copied()
}

/// Where a path is needed only to go round something that can be vaulted, goes straight over it.
pub fn find_vault(legs: &mut Legs, ground: &Ground) {
    let Some((spot, goal)) = legs.spot.zip(legs.goal).filter(|_| legs.asked_at.is_some()) else { return };
    let (edge, way) =
        (ground.stroll(spot, (goal.at - spot.at).xz()), (goal.at - spot.at).with_y(0.0).normalize_or_zero());
    let beyond = edge.at + way * VAULT_M.1;
    let is_hurdle = ground.terrain.obstacle(edge.at + KNEE, beyond + KNEE).is_some_and(|block| block.solid.vaultable)
        && ground.terrain.is_clear(edge.at + LEDGE, beyond + LEDGE);
    let landing = is_hurdle.then(|| ground.toward(spot, beyond, Footwork::Walk)).flatten();
    if landing.is_some_and(|landing| landing.at.distance(beyond) < 0.3 && ground.is_straight(landing, goal.at.xz())) {
        (legs.corners, legs.asked_at, legs.vaults) = (vec![goal.at.xz(), beyond.xz()], None, true);
        legs.stunt = None;
    }
}

/// `pressure` is given as it thinks with an enemy in sight, which is when it may evade.
pub fn drive(input: &mut Input, velocity: Vec2, legs: &Legs, pressure: Option<f32>, me: usize, scene: &mut Scene) {
    let (pose, ground) = (scene.figure(me).pose, scene.ground);
    let (forward, right, way) = (input.look.forward().xz(), input.look.right().xz(), velocity.normalize_or_zero());
    input.walk = (Vec2::new(velocity.dot(right), velocity.dot(forward)) / WALK_MPS).clamp_length_max(1.0);
    input.sprint = velocity.length() > WALK_MPS;
    input.crouch |= pose.verb == Verb::Slide;
    let knee = pose.position + KNEE;
    let is_at_ledge = || !ground.terrain.is_clear(knee, knee + way.extend(0.0).xzy() * VAULT_M.0);
    input.jump = pose.grounded && (legs.vaults && is_at_ledge() || legs.stuck_ticks == BAULKED_TICKS);
    let is_brink = |by: Vec2| {
        let beyond = knee + by.extend(0.0).xzy();
        ground.terrain.floor(beyond.xz(), knee.y - 1.5, knee.y + 1.0).is_none() && ground.terrain.is_clear(knee, beyond)
    };
    // Its speed would carry it past the mesh's rim.
    let overruns = |velocity: Vec2| is_brink(velocity * BRAKES.0 + velocity.normalize_or_zero() * BRAKES.1);
    if pose.grounded && !legs.vaults && (overruns(velocity) || overruns(pose.velocity.xz())) {
        input.walk = Vec2::ZERO;
    }
    // A wall that it has caught by chance might carry it anywhere.
    if matches!(pose.verb, Verb::WallRun(_)) {
        input.walk = Vec2::NEG_Y;
    }

    let Some((pressure, spot)) = pressure.zip(legs.spot).filter(|_| !legs.vaults && legs.stunt.is_none()) else {
        return;
    };
    let has_room = |way: Vec2| way != Vec2::ZERO && ground.is_straight(spot, spot.at.xz() + way * RUNWAY_M);
    if !pose.grounded {
        let is_able = legs.footwork >= Footwork::DoubleJump && pose.verb == Verb::Air && pose.velocity.y < 2.0;
        input.jump = is_able && has_room(way * 2.0) && scene.ctx.rng().chance(FLIPS);
        return;
    }
    if !scene.ctx.rng().chance(scene.profile.dodges_per_second * THINK_SECONDS * (1.0 + pressure)) {
        return;
    }
    let slides_off =
        || (1..=SLIDE_M).any(|along_m| is_brink(pose.velocity.xz().normalize_or_zero() * f32::from(along_m)));
    if pose.velocity.length() > SLIDE_MPS && has_room(way) && !slides_off() {
        input.crouch = true;
    } else if scene.ctx.rng().chance(0.25) && has_room(way) {
        input.jump = true;
    } else {
        let sides = if input.walk.x < 0.0 { [Heading::Left, Heading::Right] } else { [Heading::Right, Heading::Left] };
        input.dodge = sides.into_iter().find(|side| has_room(right * side.walk().x));
        input.crouch |= input.dodge.is_some() && scene.ctx.rng().chance(ROLLS);
    }
}
