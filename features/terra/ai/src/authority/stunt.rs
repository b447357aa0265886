//! Crossing one link with a player's controls: lining up, the run-up, the flight and the landing.

use super::scene::Scene;
use crate::nav::{Feat, Footwork, Ground, Link};
use keel_contracts::{
    glam::{Vec2, Vec3, Vec3Swizzles},
    prelude::*,
};
use terra_contracts::{Input, Pose, Verb};

/// From this near the start, it lines up.
const READY_M: f32 = 0.8;
/// The cosine of how far from the line it may look, as it starts to sprint.
const FACES: f32 = 0.85;
/// How far along the line it steers for.
const LEAD_M: f32 = 0.8;
/// Slower than this or further off the line, it does not take off.
const LEAST_MPS: f32 = 7.5;
const ASTRAY_M: f32 = 0.4;
/// It gives up a run-up, a climb or a crawl that takes longer.
const PATIENCE_TICKS: u32 = 200;
/// Slower than this, it can jump from where it stands.
const POISED_MPS: f32 = 2.5;
/// What a body steps onto, even in the air, and how high it is at its widest.
const STEP_M: f32 = 0.4;
const SHOULDERS_M: f32 = 1.4;
/// In the air: more than it can reach, and a little less than it can brake at.
const FLIGHT_MPS: f32 = 14.0;
const BRAKES_MPS2: f32 = 20.0;
/// How far short of its end it comes off a wall.
const LETS_GO_M: f32 = 3.0;
/// The floor that a jump off a wall needs, along it and away from it.
const JUMP_OFF_M: (f32, f32) = (6.0, 6.0);
const HIPS: Vec3 = Vec3::new(0.0, 0.9, 0.0);
const WALL_REACH_M: f32 = 1.15;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Phase {
    /// Its path leads to the start.
    Approach,
    RunUp,
    Flight {
        has_run: bool,
    },
    /// Sliding or crawling.
    Low,
}

#[derive(Serialize, Deserialize)]
pub struct Stunt {
    pub link: Link,
    phase: Phase,
    /// Since it began its run-up, or took off.
    ticks: u32,
}

pub enum Outcome {
    Going,
    Landed,
    /// It stopped short of the takeoff, or did not get up or through.
    Baulked,
}

impl Stunt {
    pub fn new(link: Link) -> Box<Self> {
        Box::new(Self { link, phase: Phase::Approach, ticks: 0 })
    }

    /// Whether it is too late to go anywhere else.
    pub fn is_underway(&self) -> bool {
        self.phase != Phase::Approach
    }

    /// Where it must look, with its gun down, since only that sprints. From a wall or in a slide it may aim where it likes.
    pub fn facing(&self) -> Option<Vec2> {
        matches!(self.phase, Phase::RunUp | Phase::Flight { has_run: false }).then(|| self.link.way())
    }

    pub fn begin_if_near(&mut self, pose: &Pose) {
        if self.phase == Phase::Approach && pose.grounded && pose.position.distance(self.link.start.at) < READY_M {
            self.phase = Phase::RunUp;
        }
    }

    pub fn work(&mut self, input: &mut Input, me: usize, scene: &Scene) -> Outcome {
        if self.facing().is_some() {
            *input = Input { look: input.look, ..Input::default() };
        }
        input.crouch = false;
        self.ticks += 1;
        let pose = &scene.figure(me).pose;
        match (self.phase, self.link.feat) {
            (Phase::Approach, _) => Outcome::Going,
            (Phase::Flight { .. }, Feat::Leap) => self.fly(pose, input, scene.ground),
            _ if self.ticks > PATIENCE_TICKS => Outcome::Baulked,
            (Phase::RunUp, Feat::Leap | Feat::Slide) => self.run_up(pose, input),
            (Phase::RunUp, Feat::Climb | Feat::Crawl) => self.step_up(pose, input),
            (Phase::Flight { .. }, _) => self.climb(pose, input),
            (Phase::Low, _) => self.stay_low(pose, input),
        }
    }

    /// Presses the button that starts its feat.
    fn take_off(&mut self, input: &mut Input) {
        let is_low = matches!(self.link.feat, Feat::Slide | Feat::Crawl);
        (input.jump, input.crouch, self.ticks) = (!is_low, is_low, 0);
        self.phase = if is_low { Phase::Low } else { Phase::Flight { has_run: false } };
    }

    fn run_up(&mut self, pose: &Pose, input: &mut Input) -> Outcome {
        let (link, way, place) = (self.link, self.link.way(), pose.position.xz());
        let (offset, left_m) = (place - link.takeoff.xz(), (link.takeoff.xz() - place).dot(way));
        if left_m <= 0.0 {
            let is_fit = pose.velocity.xz().dot(way) >= LEAST_MPS && way.perp_dot(offset).abs() < ASTRAY_M;
            if !is_fit || pose.verb != Verb::Sprint {
                return Outcome::Baulked;
            }
            self.take_off(input);
        }
        input.sprint = input.look.forward().xz().dot(way) > FACES && pose.aim < 0.2 && pose.verb != Verb::Slide;
        let mark = link.takeoff.xz() + way * (LEAD_M - left_m);
        push(input, if input.sprint { (mark - place).normalize_or(way) } else { link.start.at.xz() - place });
        Outcome::Going
    }

    /// Comes to a stand at the start of a feat that has no run-up.
    fn step_up(&mut self, pose: &Pose, input: &mut Input) -> Outcome {
        let to_start = (self.link.start.at - pose.position).xz();
        let is_poised = pose.grounded && pose.aim < 0.2 && pose.velocity.length() < POISED_MPS;
        if is_poised && to_start.length() < ASTRAY_M && matches!(pose.verb, Verb::Walk | Verb::Crouch) {
            self.take_off(input);
        }
        push(input, to_start);
        Outcome::Going
    }

    fn climb(&self, pose: &Pose, input: &mut Input) -> Outcome {
        let (ahead, short_m) = ((self.link.end.at - pose.position).xz(), self.link.end.at.y - pose.position.y);
        if pose.grounded && short_m > STEP_M {
            return Outcome::Baulked;
        } else if pose.grounded && ahead.dot(self.link.way()) < ASTRAY_M {
            return Outcome::Landed;
        }
        // It goes straight up until its shoulders are past the edge, which might have room under it.
        push(input, if short_m < SHOULDERS_M { ahead.normalize_or_zero() } else { -pose.velocity.xz() * 0.5 });
        input.jump = pose.verb == Verb::Air && pose.velocity.y <= 0.0 && short_m > STEP_M - 0.1;
        Outcome::Going
    }

    fn stay_low(&self, pose: &Pose, input: &mut Input) -> Outcome {
        let ahead = (self.link.end.at - pose.position).xz();
        input.crouch = true;
        push(input, ahead.normalize_or_zero());
        let is_through = pose.verb != Verb::Slide && ahead.dot(self.link.way()) < ASTRAY_M;
        if is_through { Outcome::Landed } else { Outcome::Going }
    }

    fn fly(&mut self, pose: &Pose, input: &mut Input, ground: &Ground) -> Outcome {
        if pose.grounded {
            return Outcome::Landed;
        }
        let (link, place, velocity) = (self.link, pose.position.xz(), pose.velocity.xz());
        let ahead = link.end.at.xz() - place;
        let is_over_floor =
            || ground.terrain.floor(place + velocity * 0.03, link.end.at.y - 0.6, pose.position.y + 0.1).is_some();
        if matches!(pose.verb, Verb::WallRun(_)) {
            self.phase = Phase::Flight { has_run: true };
            let is_done = ahead.dot(link.way()) < LETS_GO_M && is_over_floor();
            input.jump = is_done && has_room_to_jump_off(&link, ground);
            input.walk = if is_done && !input.jump { Vec2::NEG_Y } else { Vec2::Y };
            return Outcome::Going;
        }
        let hips = pose.position + HIPS;
        let catches_wall = link.takes == Footwork::WallRun
            && self.phase == (Phase::Flight { has_run: false })
            && !ground.terrain.is_clear(hips, hips + link.wall.extend(0.0).xzy() * WALL_REACH_M);
        // The second jump comes as late as it can, and only with nothing to land on.
        let is_short = pose.velocity.y < 0.0 && pose.position.y < link.end.at.y + STEP_M && !is_over_floor();
        let wanted = ahead.normalize_or_zero() * (2.0 * BRAKES_MPS2 * ahead.length()).sqrt().min(FLIGHT_MPS);
        push(input, if is_short { ahead } else { (wanted - velocity) * 0.5 });
        (input.jump, input.sprint) = (catches_wall || is_short, true);
        Outcome::Going
    }
}

/// Pushes the stick one way over the ground, wherever it looks.
fn push(input: &mut Input, way: Vec2) {
    input.walk = Vec2::new(way.dot(input.look.right().xz()), way.dot(input.look.forward().xz())).clamp_length_max(1.0);
}

fn has_room_to_jump_off(link: &Link, ground: &Ground) -> bool {
    let (along, away) = (link.way() * JUMP_OFF_M.0, -link.wall * JUMP_OFF_M.1);
    !link.is_bridge && [away, along + away].iter().all(|by| ground.is_straight(link.end, link.end.at.xz() + *by))
}
