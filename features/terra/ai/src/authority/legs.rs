//! Following a path, and keeping clear of others on the way.

use super::{scene::Scene, stunt::Stunt};
use crate::nav::{Footwork, Ground, Link, Spot};
use keel_contracts::{
    glam::{Vec2, Vec3, Vec3Swizzles},
    prelude::*,
};
use terra_contracts::Pose;

/// How near a corner counts as there.
const ARRIVED_M: f32 = 0.3;
/// A goal that moves less than this is the same goal.
const SAME_M: f32 = 0.6;
/// Further than this from where it should be, it has been put somewhere, and not pushed.
const SHOVED_M: f32 = 2.0;
/// The gap that it likes to keep from other bodies.
const ROOM_M: f32 = 0.45;
const MOST_NEIGHBOURS: usize = 6;
/// How fast a crowd pushes it, and how fast it walks back to the mesh.
const JOSTLE_MPS: f32 = 3.0;
const ACCELERATION_MPS2: f32 = 30.0;
/// It gives up a goal that it has made no way toward for this long.
const PATIENCE_TICKS: u32 = 50;

#[derive(Default, Serialize, Deserialize)]
pub struct Legs {
    /// Where it is on the mesh, or the nearest place if it has been knocked off.
    pub spot: Option<Spot>,
    pub goal: Option<Spot>,
    /// What is left of its path, with the next corner last.
    pub corners: Vec<Vec2>,
    /// Since when it has been waiting for a path.
    pub asked_at: Option<u64>,
    /// Whether its path leaves the mesh, to vault something.
    pub vaults: bool,
    /// The link that its path ends at, or that it is on.
    pub stunt: Option<Box<Stunt>>,
    /// What its paths may ask of it.
    pub footwork: Footwork,
    pub stuck_ticks: u32,
    velocity: Vec2,
}

impl Legs {
    pub fn is_halted(&self) -> bool {
        self.corners.is_empty() && self.asked_at.is_none() && self.stunt.is_none()
    }

    pub fn is_in_stunt(&self) -> bool {
        self.stunt.as_ref().is_some_and(|stunt| stunt.is_underway())
    }

    /// Which way it is going, if it is.
    pub fn heading(&self) -> Option<Vec2> {
        Some(self.velocity).filter(|velocity| !self.corners.is_empty() && velocity.length_squared() > 0.04)
    }

    /// Follows its body, which may have been slowed, knocked back or put somewhere else.
    pub fn find_feet(&mut self, pose: &Pose, thinks: bool, ground: &Ground) {
        let feet = pose.position;
        if self.spot.is_some_and(|spot| spot.at.xz() == feet.xz() && (spot.at.y - feet.y).abs() < 1.0) {
            return;
        }
        let near = self.spot.filter(|spot| spot.at.xz().distance_squared(feet.xz()) < SHOVED_M * SHOVED_M);
        let stepped = near.map(|spot| ground.step(spot, feet.xz() - spot.at.xz()));
        let is_there = |spot: &Spot| {
            spot.at.xz().distance_squared(feet.xz()) < 1e-4 && (!pose.grounded || (spot.at.y - feet.y).abs() < 1.0)
        };
        // A full search is dear, so one that is off the mesh makes it only as it thinks.
        self.spot = if thinks { stepped.filter(is_there).or_else(|| ground.footing(feet)) } else { stepped };
    }

    pub fn halt(&mut self) {
        (self.goal, self.asked_at, self.vaults, self.stuck_ticks) = (None, None, false, 0);
        self.corners.clear();
        self.stunt.take_if(|stunt| !stunt.is_underway());
    }

    /// Makes straight for a link, and stops at its end.
    pub fn take(&mut self, link: Link) {
        self.halt();
        (self.goal, self.corners, self.stunt) = (Some(link.end), vec![link.start.at.xz()], Some(Stunt::new(link)));
    }

    /// Goes on to its goal from wherever a stunt has left it.
    pub fn resume(&mut self, pose: &Pose, ground: &Ground, now: u64) {
        let (goal, stunt) = (self.goal, self.stunt.take());
        self.halt();
        (self.spot, self.velocity) = (ground.footing(pose.position), Vec2::ZERO);
        if let Some(goal) = goal.filter(|goal| stunt.is_none_or(|stunt| stunt.link.end != *goal)) {
            self.go(goal, ground, now);
        }
    }

    /// Sets out at once if the way is straight, and otherwise keeps to its old path until it is given a new one.
    pub fn go(&mut self, goal: Spot, ground: &Ground, now: u64) {
        if self.is_in_stunt() {
            self.goal = Some(goal);
            return;
        }
        let Some(spot) = self.spot.filter(|_| !self.vaults) else { return };
        if self.goal.is_some_and(|old| old.at.distance(goal.at) < SAME_M) && !self.is_halted() {
            return;
        }
        if spot.at.distance(goal.at) < SAME_M {
            return self.halt();
        }
        self.goal = Some(goal);
        let walk = ground.mesh.walk(spot, goal.at.xz());
        if walk.wall.is_none() && walk.polygon == goal.polygon {
            (self.asked_at, self.stunt) = (None, None);
            self.corners.clear();
            self.corners.push(goal.at.xz());
        } else {
            self.asked_at.get_or_insert(now);
        }
    }

    /// Cuts a corner that it no longer needs, and asks again if it has been pushed behind a wall.
    pub fn check_path(&mut self, ground: &Ground, now: u64) {
        let Some(spot) = self.spot.filter(|_| !self.vaults) else { return };
        let end = self.stunt.as_ref().map(|stunt| stunt.link.start).or(self.goal);
        let is_level = end.is_some_and(|goal| (goal.at.y - spot.at.y).abs() < 1.0);
        match self.corners[..] {
            [.., after, _] if is_level && ground.is_straight(spot, after) => drop(self.corners.pop()),
            [.., next] if !ground.is_straight(spot, next) => drop(self.asked_at.get_or_insert(now)),
            _ => {}
        }
    }

    /// The velocity that it wants in this tick.
    pub fn steer(&mut self, me: usize, speed_mps: f32, scene: &Scene) -> Vec2 {
        let me = scene.figure(me);
        let (place, radius_m) = (me.place(), me.radius_m());
        if self.corners.pop_if(|corner| corner.distance_squared(place) < ARRIVED_M * ARRIVED_M).is_some() {
            self.vaults = false;
        }
        let way = self.corners.last().map_or(Vec2::ZERO, |corner| (*corner - place).normalize_or_zero());
        let is_slow = speed_mps > 0.0 && me.pose.velocity.xz().dot(way) < 0.15 * speed_mps;
        self.stuck_ticks = if is_slow && way != Vec2::ZERO { self.stuck_ticks + 1 } else { 0 };
        if self.stuck_ticks > PATIENCE_TICKS {
            self.halt();
        }

        let (mut wanted, mut push, mut met) = (way * speed_mps, Vec2::ZERO, 0);
        for other in scene.roll.near(place, radius_m + ROOM_M) {
            let (apart, touching_m) = (place - other.place(), radius_m + other.radius_m());
            let is_clear = apart.length_squared() >= (touching_m + ROOM_M) * (touching_m + ROOM_M);
            if is_clear || other.body == me.body || (other.pose.position.y - me.pose.position.y).abs() > 1.5 {
                continue;
            }
            // Two on one spot part along a line that both work out alike.
            let tie =
                || Vec2::from_angle((me.body.0 + other.body.0) as f32) * if me.body < other.body { 1.0 } else { -1.0 };
            let (away, gap_m) = (apart.try_normalize().unwrap_or_else(tie), apart.length() - touching_m);
            let crowding = (1.0 - gap_m / ROOM_M).min(2.0);
            // What it would spend walking into the other goes to stepping round it.
            let into = (-wanted.dot(away)).max(0.0) * crowding.min(1.0);
            wanted += (away + away.perp() * 0.7_f32.copysign(away.perp().dot(way))) * into;
            push += away * (crowding - 0.3).max(0.0);
            met += 1;
            if met == MOST_NEIGHBOURS {
                break;
            }
        }
        let wanted = (wanted.clamp_length_max(speed_mps) + push.clamp_length_max(1.0) * JOSTLE_MPS)
            .clamp_length_max(speed_mps.max(JOSTLE_MPS));
        self.velocity = self.velocity.move_towards(wanted, ACCELERATION_MPS2 * TICK_SECONDS);
        self.velocity
    }

    /// Where a marcher's feet go.
    pub fn march(&mut self, velocity: Vec2, me: usize, scene: &Scene) -> Vec3 {
        let feet = scene.figure(me).pose.position;
        let Some(spot) = self.spot else { return feet };
        if spot.at.xz().distance_squared(feet.xz()) > 0.01 {
            self.velocity = Vec2::ZERO;
            let flat = feet.xz().move_towards(spot.at.xz(), JOSTLE_MPS * TICK_SECONDS);
            let floor = scene.ground.terrain.floor(flat, spot.at.y.min(feet.y) - 0.5, feet.y + 0.5);
            return flat.extend(floor.unwrap_or(spot.at.y)).xzy();
        }
        let spot = if velocity == Vec2::ZERO { spot } else { scene.ground.step(spot, velocity * TICK_SECONDS) };
        self.spot = Some(spot);
        spot.at
    }
}
