//! Where each manoeuvre takes an agent.

use super::{agent::Agent, parkour, scene::Scene, squad::Board};
use crate::{
    brain::{Gait, Manoeuvre},
    nav::{Footwork, Ground, Link, Spot},
};
use keel_contracts::{
    glam::{Vec2, Vec3, Vec3Swizzles},
    prelude::*,
};
use std::f32::consts::{PI, TAU};
use terra_contracts::{ItemKind, Pose};

/// How far round the target each leg of a flank or a ring goes, so that it keeps its distance.
const ARC: f32 = 0.6;
/// Between neighbours who walk together.
const FILE_M: f32 = 1.3;
/// How fast a search widens.
const SEARCH_MPS: f32 = 1.0;
/// How long it looks about at each stop.
const LOOKS_SECONDS: f32 = 1.0;
/// No cover this near an enemy is worth having.
const TOO_NEAR_M: f32 = 4.0;
/// How long it does without, having found no cover.
const EXPOSED_SECONDS: f32 = 6.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Plan {
    /// Where it first stood.
    home: Option<Vec3>,
    /// When it thinks again about where to go.
    until: u64,
    /// Its cover, and where it shoots from.
    shelter: Option<(Spot, Option<Spot>)>,
    /// Whether it crouches where it stops.
    pub hides: bool,
    /// Until when it takes it that there is no cover near.
    pub exposed_until: u64,
}

fn lift(flat: Vec2) -> Vec3 {
    flat.extend(0.0).xzy()
}

impl Agent {
    pub fn manoeuvre(
        &mut self,
        me: usize,
        goes: Manoeuvre,
        is_new: bool,
        took_turn: bool,
        board: &Board,
        scene: &mut Scene,
    ) {
        let Some(spot) = self.legs.spot else { return };
        let home = *self.plan.home.get_or_insert(spot.at);
        let has_gun = scene.figure(me).pose.hands.holds(ItemKind::Gun);
        if is_new {
            self.plan = Plan { home: Some(home), exposed_until: self.plan.exposed_until, ..Plan::default() };
        }
        if goes == Manoeuvre::WallRun {
            if let Some(link) = (is_new || self.legs.stunt.is_none()).then(|| self.find_wall(scene)).flatten() {
                self.legs.take(link);
            }
            return;
        }
        let wanders = matches!(goes, Manoeuvre::Search { .. } | Manoeuvre::Retreat { .. });
        if wanders && !is_new && !self.legs.is_halted() {
            self.plan.until = scene.after(LOOKS_SECONDS);
        }
        if scene.now >= self.plan.until || took_turn && !has_gun {
            let (goal, seconds) = self.choose(spot, goes, is_new, has_gun, board, scene);
            self.plan.until = scene.after_about(seconds);
            match goal {
                Some(goal) => self.go(goal, scene),
                None if self.plan.shelter.is_none() => self.legs.halt(),
                None => {}
            }
        }
        if let Some((hide, peek)) = self.plan.shelter {
            self.go(peek.filter(|_| self.arms.is_ready(scene.now)).unwrap_or(hide), scene);
        }
    }

    /// A wall run that is worth making now.
    pub fn find_wall(&self, scene: &Scene) -> Option<Link> {
        let is_able =
            self.legs.footwork == Footwork::WallRun && scene.now >= self.walls_from && !self.legs.is_in_stunt();
        let (spot, contact) = self.legs.spot.zip(self.perception.contact).filter(|_| is_able)?;
        parkour::find_wall(spot, contact.place, &self.temper, scene.ground)
    }

    fn go(&mut self, goal: Spot, scene: &Scene) {
        self.legs.go(goal, scene.ground, scene.now);
        if scene.brain.gait == Gait::Drive {
            parkour::find_vault(&mut self.legs, scene.ground);
        }
    }

    /// Its next goal, and about how long that will do.
    fn choose(
        &mut self,
        spot: Spot,
        goes: Manoeuvre,
        is_new: bool,
        has_gun: bool,
        board: &Board,
        scene: &mut Scene,
    ) -> (Option<Spot>, f32) {
        let ground = scene.ground;
        let footwork = self.legs.footwork;
        let toward = |point: Vec3| ground.toward(spot, point, footwork);
        let spread_m = FILE_M * 0.5 * (board.strength as f32).sqrt() * f32::from(board.strength > 1);
        let in_file = |point: Vec3| Some(ground.stroll(toward(point)?, Vec2::from_angle(self.station * PI) * spread_m));
        let Some(contact) =
            self.perception.contact.filter(|_| !matches!(goes, Manoeuvre::Beat | Manoeuvre::Investigate))
        else {
            let goal = match (goes, board.beat.get(board.leg)) {
                (Manoeuvre::Beat, Some(point)) => in_file(*point),
                (Manoeuvre::Beat, None) => {
                    self.plan.home.filter(|home| home.distance(spot.at) > FILE_M).and_then(toward)
                }
                (Manoeuvre::Investigate, _) => board.clue.and_then(|clue| in_file(clue.place)),
                _ => None,
            };
            return (goal, 0.6);
        };
        let (threat, sees) = (contact.place, self.perception.sighted_at.is_some());
        let (eye, (nearest_m, furthest_m)) = (threat + Vec3::Y * Pose::EYE_M, self.temper.range_m);
        let (away, distance_m) = ((spot.at - threat).xz().normalize_or(board.front), spot.at.distance(threat));
        let round = |bearing: f32, radius_m: f32| {
            let left = away.angle_to(Vec2::from_angle(bearing).rotate(board.front));
            let place = threat + lift(Vec2::from_angle(left.clamp(-ARC, ARC)).rotate(away) * radius_m);
            (left.abs() > 0.12 || (distance_m - radius_m).abs() > 1.5).then_some(place)
        };
        match goes {
            Manoeuvre::Hold | Manoeuvre::Beat | Manoeuvre::Investigate | Manoeuvre::WallRun => (None, 1.0),
            Manoeuvre::Search { spread_m } => {
                let radius_m =
                    if is_new { FILE_M } else { spread_m.min(scene.seconds_since(contact.sensed_at) * SEARCH_MPS) };
                let way =
                    Vec2::from_angle(scene.ctx.rng().range(0.0, TAU)) * radius_m * scene.ctx.rng().range(0.5, 1.0);
                let goal =
                    if is_new { toward(threat).map(|it| ground.stroll(it, way)) } else { toward(threat + lift(way)) };
                (goal, LOOKS_SECONDS)
            }
            Manoeuvre::Close { wait_m } => {
                let gap_m = match (has_gun, self.arms.turn) {
                    _ if !sees => 0.0,
                    (true, _) => nearest_m.max(wait_m),
                    (false, None) => wait_m,
                    (false, Some(_)) => 0.0,
                };
                let goal = toward(threat).map(|there| ground.stroll(there, away * gap_m));
                (goal.filter(|_| distance_m > gap_m || gap_m - distance_m > 1.0), (distance_m * 0.04).clamp(0.15, 1.0))
            }
            Manoeuvre::Skirmish { step_m } => {
                let closer_m = distance_m - distance_m.clamp(nearest_m, furthest_m);
                let side = if scene.ctx.rng().chance(0.5) { step_m } else { -step_m };
                let tries =
                    [1.0, -1.0, 2.0, -2.0].into_iter().map(|steps| away.perp() * side * steps - away * closer_m);
                (
                    vantage(ground, spot, tries, eye).or_else(|| toward(threat)),
                    0.25 + step_m / self.temper.speed_mps.max(1.0),
                )
            }
            Manoeuvre::Flank { degrees } => {
                let radius_m =
                    distance_m.clamp(nearest_m.max(TOO_NEAR_M), nearest_m.midpoint(furthest_m).max(TOO_NEAR_M));
                let place = round(degrees.to_radians().copysign(self.station), radius_m);
                (place.or((!sees).then_some(threat)).and_then(toward), 0.6)
            }
            Manoeuvre::Encircle { ring_m } => {
                let radius_m = if has_gun { nearest_m.midpoint(furthest_m).max(ring_m) } else { ring_m };
                let place = round(self.station * PI, radius_m).filter(|_| sees).or((!sees).then_some(threat));
                (place.and_then(toward), 0.5)
            }
            Manoeuvre::Cover { within_m } => {
                self.plan
                    .shelter
                    .take_if(|(hide, _)| !ground.hides(hide.at, eye) || hide.at.distance(threat) < TOO_NEAR_M);
                if self.plan.shelter.is_none() {
                    self.plan.shelter = self.shelter(spot, (spot.at, within_m), threat, TOO_NEAR_M, scene);
                }
                self.plan.hides = self.plan.shelter.is_some();
                if !self.plan.hides {
                    self.plan.exposed_until = scene.after_about(EXPOSED_SECONDS);
                }
                (None, 1.0)
            }
            Manoeuvre::Retreat { by_m } if is_new || distance_m < by_m => {
                let refuge = spot.at + lift(Vec2::from_angle(self.station * 0.5).rotate(away) * by_m);
                let shelter = self.shelter(spot, (refuge, by_m * 0.5), threat, distance_m + by_m * 0.5, scene);
                self.plan.hides = shelter.is_some();
                (shelter.map(|(hide, _)| hide).or_else(|| toward(refuge)), LOOKS_SECONDS)
            }
            Manoeuvre::Retreat { .. } => (None, 1.0),
            Manoeuvre::Scatter { by_m } => {
                let way = Vec2::from_angle(self.station + scene.ctx.rng().range(-0.5, 0.5)).rotate(away);
                (toward(spot.at + lift(way * by_m)), by_m / self.temper.speed_mps.max(1.0))
            }
        }
    }

    /// The nearest cover that is free, and at least `least_m` from the threat.
    fn shelter(
        &self,
        spot: Spot,
        within: (Vec3, f32),
        threat: Vec3,
        least_m: f32,
        scene: &Scene,
    ) -> Option<(Spot, Option<Spot>)> {
        // Each leans to its own side, so that two who choose at once seldom choose alike.
        let anchor = within.0 + lift((spot.at - threat).xz().normalize_or_zero().perp() * self.station * 2.0 * FILE_M);
        scene.ground.cover(spot, within, threat + Vec3::Y * Pose::EYE_M, |at| {
            let mut others = scene.roll.near(at.xz(), FILE_M).filter(|other| other.body != self.body);
            let is_free =
                at.distance(threat) >= least_m && others.all(|other| other.pose.position.distance(at) > FILE_M);
            is_free.then(|| at.distance(anchor))
        })
    }
}

/// The first of these steps that goes somewhere from which `eye` can be seen.
fn vantage(ground: &Ground, spot: Spot, steps: impl Iterator<Item = Vec2>, eye: Vec3) -> Option<Spot> {
    let mut ends = steps.map(|step| ground.stroll(spot, step));
    ends.find(|end| end.at.distance(spot.at) > 1.0 && ground.terrain.is_clear(end.at + Vec3::Y * Pose::EYE_M, eye))
}
