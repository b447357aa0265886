//! One body's mind: it thinks a few times a second, and acts in every tick.

use super::{
    arms::Arms,
    legs::Legs,
    manoeuvres::Plan,
    parkour,
    scene::Scene,
    senses::Perception,
    squad::{Board, Call},
    stunt::Outcome,
};
use crate::{
    brain::{Attack, Gait, Manoeuvre, Tactic},
    fuzzy::{self, Blackboard, Readings, Sensor},
    nav::Footwork,
};
use campaign_contracts::{Attention, Temper};
use keel_contracts::{
    glam::{Vec3, Vec3Swizzles},
    prelude::*,
};
use terra_contracts::{Drive, Gesture, Input, ItemKind, Look, Tread, Vitals, wrap_angle};

pub const THINK_TICKS: u64 = 8;
pub const THINK_SECONDS: f32 = THINK_TICKS as f32 * TICK_SECONDS;
/// How much of an intent that the squad has not chosen still reaches its agents, against its score.
const LEAK: f32 = 0.25;
/// What a blow adds to its pressure, and what a second takes.
const PRESSURE: (f32, f32) = (0.6, 0.3);
/// How long after the squad loses a target it is searching, and no longer fighting.
const FIGHTS_SECONDS: f32 = 4.0;
/// How fast one with nothing to aim at turns, in radians a second.
const IDLE_TURN: f32 = 4.0;
const SPRINT_MPS: f32 = 9.0;
const AIMED_AT_DEG: f32 = 12.0;
/// What it aims at over a last known place, and the share of the way there that must be open for that to be of use.
const CHEST: Vec3 = Vec3::new(0.0, 1.2, 0.0);
const NEAR_ENOUGH: f32 = 0.6;
/// How long it keeps to the floor after it has baulked, as it does when it is slowed.
const SHY_SECONDS: f32 = 2.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Agent {
    pub body: Entity,
    pub temper: Temper,
    /// Its place in the squad's line, from -1 to 1.
    pub station: f32,
    pub is_wing: bool,
    pub perception: Perception,
    pub readings: Readings,
    pub tactics: Blackboard,
    pub plan: Plan,
    pub legs: Legs,
    pub arms: Arms,
    /// When it will next try any stunt, and next run a wall that it has no need to.
    stunts_from: u64,
    pub walls_from: u64,
    /// Its row.
    attention: Option<Attention>,
    /// Where it and its target last were in the roll.
    #[serde(skip)]
    indices: [usize; 2],
}

/// A temper comes from another feature's content, or a mod's.
pub fn sane(temper: Temper) -> Temper {
    let within = |value: f32, least: f32, most: f32| if value >= least { value.min(most) } else { least };
    let nearest_m = within(temper.range_m.0, 0.0, 300.0);
    Temper {
        range_m: (nearest_m, within(temper.range_m.1, nearest_m + 0.5, 301.0)),
        speed_mps: within(temper.speed_mps, 0.0, SPRINT_MPS),
        nerve: within(temper.nerve, 0.0, 1.0),
        burst_seconds: (within(temper.burst_seconds.0, 0.05, 60.0), within(temper.burst_seconds.1, 0.0, 60.0)),
    }
}

impl Agent {
    pub fn new(body: Entity) -> Self {
        Self { body, ..Self::default() }
    }

    /// Starts afresh, as when it dies or the level changes.
    pub fn reset(&mut self, ctx: &mut Ctx) {
        self.attend(None, ctx);
        *self = Self { temper: self.temper, ..Self::new(self.body) };
    }

    pub fn attend(&mut self, attention: Option<Attention>, ctx: &mut Ctx) {
        match attention {
            _ if attention == self.attention => {}
            Some(row) => ctx.put(self.body, &row),
            None => ctx.remove::<Attention>(self.body),
        }
        self.attention = attention;
    }

    /// A marcher's step is returned, to be sent with the rest.
    pub fn tick(&mut self, board: &mut Board, scene: &mut Scene) -> Option<Tread> {
        let me = scene.roll.recall(self.body, &mut self.indices[0]).filter(|index| !scene.figure(*index).is_player)?;
        if !scene.figure(me).pose.is_alive() {
            if self.legs.spot.is_some() || self.attention.is_some() {
                self.reset(scene.ctx);
                scene.ctx.send(Drive { body: self.body, input: Input::default() });
            }
            return None;
        }
        let thinks = (scene.now + self.body.0).is_multiple_of(THINK_TICKS);
        self.legs.find_feet(&scene.figure(me).pose, thinks, scene.ground);
        if thinks {
            self.think(me, board, scene);
        }
        let tactic = self.tactics.chosen(&scene.brain.agent.options).map(|(_, tactic)| tactic);
        let target = self.perception.contact.and_then(|contact| scene.roll.recall(contact.body, &mut self.indices[1]));
        let target = target.filter(|target| scene.figure(*target).pose.is_alive());
        let mut input = Input { look: self.turn(me, target, tactic, board, scene), ..Input::default() };
        self.arms.work(me, &self.temper, &mut input, scene);
        let pace = if self.arms.is_poised() { 0.0 } else { tactic.map_or(0.0, |tactic| tactic.pace) };
        input.crouch |= self.plan.hides && self.legs.is_halted() && !self.arms.is_ready(scene.now);
        if self.legs.stunt.is_some() && self.perform(me, &mut input, scene) {
            scene.ctx.send(Drive { body: self.body, input });
            return None;
        }
        let velocity = self.legs.steer(me, pace * self.temper.speed_mps, scene);
        if scene.brain.gait == Gait::March {
            return Some(Tread { body: self.body, to: self.legs.march(velocity, me, scene), input });
        }
        let is_pressed = thinks && self.perception.sighted_at.is_some();
        parkour::drive(
            &mut input,
            velocity,
            &self.legs,
            is_pressed.then_some(self.readings.get(Sensor::Pressure)),
            me,
            scene,
        );
        scene.ctx.send(Drive { body: self.body, input });
        None
    }

    /// Works the controls for its stunt, and returns whether that is underway.
    fn perform(&mut self, me: usize, input: &mut Input, scene: &Scene) -> bool {
        let (pose, Some(stunt)) = (&scene.figure(me).pose, &mut self.legs.stunt) else { return false };
        stunt.begin_if_near(pose);
        if !stunt.is_underway() {
            // It has been thrown off its path, or passed the start in the air.
            if self.legs.corners.is_empty() {
                self.legs.corners.push(stunt.link.start.at.xz());
            }
            return false;
        }
        self.legs.asked_at = None;
        self.legs.corners.clear();
        match stunt.work(input, me, scene) {
            Outcome::Going => return true,
            Outcome::Landed => {}
            Outcome::Baulked => (self.stunts_from, self.legs.footwork) = (scene.after(SHY_SECONDS), Footwork::Walk),
        }
        if stunt.link.takes == Footwork::WallRun {
            self.walls_from = scene.after(scene.profile.wall_rest_seconds);
        }
        self.legs.resume(pose, scene.ground, scene.now);
        false
    }

    fn think(&mut self, me: usize, board: &mut Board, scene: &mut Scene) {
        let mut pressure = (self.readings.get(Sensor::Pressure) - PRESSURE.1 * THINK_SECONDS).max(0.0);
        if let Some(attacker) = scene.roll.figures[me].attacker.take().and_then(|body| scene.roll.living(body)) {
            pressure = (pressure + PRESSURE.0).min(1.0);
            if scene.figure(attacker).team != scene.figure(me).team {
                self.perception.struck(scene.figure(attacker), board, scene.now);
            }
        }
        let round = ((scene.now + self.body.0) / THINK_TICKS) as usize;
        let suspect = board.suspects.get(round % board.suspects.len().max(1)).and_then(|body| scene.roll.living(*body));
        self.perception.sense(me, suspect, THINK_SECONDS, board, scene);
        self.read(me, pressure, board, scene);
        if scene.brain.gait == Gait::Drive {
            self.legs.footwork = if scene.now < self.stunts_from { Footwork::Walk } else { scene.profile.footwork };
            let is_on_wall = self.legs.is_in_stunt() && self.legs.stunt.as_ref().is_some_and(|it| !it.link.is_bridge);
            self.readings.set(Sensor::Wall, is_on_wall || self.find_wall(scene).is_some());
        }

        let (graph, steepness) = (&scene.brain.agent, scene.profile.steepness);
        let scores = graph.options.iter().map(|(_, tactic)| {
            let serves = tactic.serves.iter().map(|(intent, share)| share * board.intents.share(*intent, LEAK));
            let weight = tactic.weight * serves.reduce(f32::max).unwrap_or(1.0);
            fuzzy::score(weight, &tactic.needs, &tactic.likes, &self.readings, steepness)
        });
        let is_new = self.tactics.weigh(scores, graph.hysteresis, THINK_SECONDS, scene.ctx.rng());
        if let Some((_, tactic)) = self.tactics.chosen(&graph.options) {
            let is_blocked = tactic.attacks == Attack::Suppress && self.readings.get(Sensor::Field) == 0.0;
            let attack = if is_blocked { Attack::OnSight } else { tactic.attacks };
            let took_turn = self.arms.consider(me, attack, &self.perception, &self.temper, scene);
            self.manoeuvre(me, tactic.goes, is_new, took_turn, board, scene);
            let is_in_vain = matches!(tactic.goes, Manoeuvre::Cover { .. }) && !self.plan.hides;
            if is_new && !is_in_vain && board.call.is_none() {
                board.call = tactic.call.clone().map(|call| Call { body: self.body, call, is_order: false });
            }
        }
        self.legs.check_path(scene.ground, scene.now);

        let fights = self.readings.get(Sensor::UnseenSeconds) < FIGHTS_SECONDS;
        let in_sight = self.perception.sighted_at.is_some();
        let attention = self.perception.contact.filter(|_| fights).map(|it| Attention { target: it.body, in_sight });
        self.attend(attention, scene.ctx);
    }

    fn read(&mut self, me: usize, pressure: f32, board: &Board, scene: &mut Scene) {
        let vitals = scene.ctx.row::<Vitals>(self.body).unwrap_or_default();
        let (readings, pose, contact) = (&mut self.readings, &scene.figure(me).pose, self.perception.contact);
        let distance_m = contact.map_or(scene.brain.senses.sight_m, |contact| contact.place.distance(pose.position));
        let seen = contact.filter(|_| self.perception.sighted_at.is_some()).and_then(|it| scene.roll.index(it.body));
        let aim_off = |target: usize| {
            let (theirs, way) = (&scene.figure(target).pose, pose.position - scene.figure(target).pose.position);
            wrap_angle(libm::atan2f(-way.x, -way.z) - theirs.look.yaw).abs().to_degrees()
        };
        let (nearest_m, furthest_m) = self.temper.range_m;
        board.read(readings, scene);
        readings.set(Sensor::Alarm, contact.is_some());
        readings.set(Sensor::Sight, seen.is_some());
        readings.set(Sensor::DistanceM, distance_m);
        readings.set(Sensor::Range, (distance_m - nearest_m) / (furthest_m - nearest_m));
        readings.set(Sensor::AimDeg, seen.map_or(180.0, aim_off));
        readings.set(Sensor::Health, vitals.now.total() / vitals.full.total().max(1.0));
        readings.set(Sensor::Pressure, pressure);
        readings.set(Sensor::Nerve, self.temper.nerve + scene.profile.aggression);
        readings.set(Sensor::Gun, pose.hands.holds(ItemKind::Gun));
        readings.set(Sensor::Reloading, pose.acting.is_some_and(|acting| acting.gesture == Gesture::Reload));
        let aimed_at = 1.0 - readings.get(Sensor::AimDeg) / AIMED_AT_DEG;
        readings.set(Sensor::Danger, pressure.max(board.shock).max(readings.get(Sensor::Reloading)).max(aimed_at));
        readings.set(Sensor::Covered, self.plan.hides);
        readings.set(Sensor::Shelter, scene.now >= self.plan.exposed_until);
        let is_open =
            |place: Vec3| scene.ground.terrain.is_clear(pose.eye(), pose.eye().lerp(place + CHEST, NEAR_ENOUGH));
        readings.set(Sensor::Field, seen.is_some() || contact.is_some_and(|contact| is_open(contact.place)));
        readings.set(Sensor::Turn, self.arms.turn.is_some());
        readings.set(Sensor::Wing, self.is_wing);
    }

    /// Turns toward its aim, or else the way that it goes, or else what it last knew of.
    fn turn(
        &mut self,
        me: usize,
        target: Option<usize>,
        tactic: Option<&Tactic>,
        board: &Board,
        scene: &Scene,
    ) -> Look {
        let (pose, attacks) = (&scene.figure(me).pose, tactic.map_or(Attack::Never, |tactic| tactic.attacks));
        let chest = |feet: Vec3| feet + CHEST;
        let known = self.perception.contact.map(|contact| contact.place).or(board.clue.map(|clue| clue.place));
        let seen = target.filter(|_| self.perception.sighted_at.is_some()).map(|target| scene.figure(target));
        let facing = self.legs.stunt.as_ref().and_then(|stunt| stunt.facing());
        let aimed = match (attacks, seen) {
            _ if facing.is_some() => None,
            (Attack::Never, _) | (Attack::OnSight, None) if self.arms.turn.is_none() => None,
            (_, Some(target)) => Some(target.chest() - target.pose.velocity * scene.profile.tracking_seconds),
            (_, None) => known.map(chest),
        };
        let wanted = if let Some(point) = aimed {
            self.arms.aim(point - pose.eye(), target.map(|target| scene.figure(target)), scene)
        } else if let Some(way) = facing.or_else(|| self.legs.heading()) {
            Look { yaw: libm::atan2f(-way.x, -way.y), pitch: 0.0 }
        } else if tactic.is_some_and(|tactic| matches!(tactic.goes, Manoeuvre::Search { .. } | Manoeuvre::Investigate))
        {
            Look { yaw: pose.look.yaw + TICK_SECONDS * 2.0_f32.copysign(self.station), pitch: 0.0 }
        } else {
            let place = known.filter(|place| place.xz().distance_squared(pose.position.xz()) > 1.0);
            place.map_or(Look { pitch: 0.0, ..pose.look }, |place| Look::along(chest(place) - pose.eye()))
        };
        let fastest = scene.profile.turn_deg_per_second.to_radians();
        let most = TICK_SECONDS * if known.is_some() { fastest } else { IDLE_TURN };
        let (yaw, pitch) = (wrap_angle(wanted.yaw - pose.look.yaw), wanted.pitch - pose.look.pitch);
        self.arms.is_laid = aimed.is_some() && yaw.abs().max(pitch.abs()) <= most;
        pose.look.turned(yaw.clamp(-most, most), pitch.clamp(-most, most))
    }
}
