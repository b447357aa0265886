//! Crossing one link with a player's controls: lining up, the run-up, the flight and the landing.

use super::scene::Scene;
use crate::nav::{Footwork, Ground, Link};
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
const RUN_UP_TICKS: u32 = 150;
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
    RunUp {
        ticks: u32,
    },
    Flight {
        has_run: bool,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Stunt {
    pub link: Link,
    phase: Phase,
}

pub enum Outcome {
    Going,
    Landed,
    /// It stopped short of the takeoff.
    Baulked,
}

impl Stunt {
    pub fn new(link: Link) -> Box<Self> {
        Box::new(Self { link, phase: Phase::Approach })
    }

    /// Whether it is too late to go anywhere else.
    pub fn is_underway(&self) -> bool {
        self.phase != Phase::Approach
    }

    /// Where it must look, with its gun down, since only that sprints. From a wall it may aim where it likes.
    pub fn facing(&self) -> Option<Vec2> {
        matches!(self.phase, Phase::RunUp { .. } | Phase::Flight { has_run: false }).then(|| self.link.way())
    }

    pub fn begin_if_near(&mut self, pose: &Pose) {
        if self.phase == Phase::Approach && pose.grounded && pose.position.distance(self.link.start.at) < READY_M {
            self.phase = Phase::RunUp { ticks: 0 };
        }
    }

    pub fn work(&mut self, input: &mut Input, me: usize, scene: &Scene) -> Outcome {
        let (pose, link, way) = (&scene.figure(me).pose, self.link, self.link.way());
        if self.facing().is_some() {
            *input = Input { look: input.look, ..Input::default() };
        }
        let (forward, right) = (input.look.forward().xz(), input.look.right().xz());
        let stick = |push: Vec2| Vec2::new(push.dot(right), push.dot(forward)).clamp_length_max(1.0);
        let (place, velocity) = (pose.position.xz(), pose.velocity.xz());
        input.crouch = false;
        match &mut self.phase {
            Phase::Approach => {}
            Phase::RunUp { ticks } => {
                *ticks += 1;
                let (offset, left_m) = (place - link.takeoff.xz(), (link.takeoff.xz() - place).dot(way));
                if *ticks > RUN_UP_TICKS {
                    return Outcome::Baulked;
                } else if left_m <= 0.0 {
                    let is_fit = velocity.dot(way) >= LEAST_MPS && way.perp_dot(offset).abs() < ASTRAY_M;
                    if !is_fit || pose.verb != Verb::Sprint {
                        return Outcome::Baulked;
                    }
                    (input.jump, self.phase) = (true, Phase::Flight { has_run: false });
                }
                input.sprint = forward.dot(way) > FACES && pose.aim < 0.2 && pose.verb != Verb::Slide;
                let mark = link.takeoff.xz() + way * (LEAD_M - left_m);
                input.walk =
                    stick(if input.sprint { (mark - place).normalize_or(way) } else { link.start.at.xz() - place });
            }
            Phase::Flight { .. } if pose.grounded => return Outcome::Landed,
            Phase::Flight { has_run } => {
                let (ahead, ground) = (link.end.at.xz() - place, scene.ground);
                let is_over_floor = || {
                    ground.terrain.floor(place + velocity * 0.03, link.end.at.y - 0.6, pose.position.y + 0.1).is_some()
                };
                if matches!(pose.verb, Verb::WallRun(_)) {
                    *has_run = true;
                    let is_done = ahead.dot(way) < LETS_GO_M && is_over_floor();
                    input.jump = is_done && has_room_to_jump_off(&link, ground);
                    input.walk = if is_done && !input.jump { Vec2::NEG_Y } else { Vec2::Y };
                    return Outcome::Going;
                }
                let wanted = ahead.normalize_or_zero() * (2.0 * BRAKES_MPS2 * ahead.length()).sqrt().min(FLIGHT_MPS);
                (input.walk, input.sprint) = (stick((wanted - velocity) * 0.5), true);
                let hips = pose.position + HIPS;
                let catches_wall = link.takes == Footwork::WallRun
                    && !*has_run
                    && !ground.terrain.is_clear(hips, hips + link.wall.extend(0.0).xzy() * WALL_REACH_M);
                // The second jump comes as late as it can, and only with nothing to land on.
                let is_short = pose.velocity.y < 0.0 && pose.position.y < link.end.at.y + 0.4 && !is_over_floor();
                input.jump = catches_wall || is_short;
                if is_short {
                    input.walk = stick(ahead);
                }
            }
        }
        Outcome::Going
    }
}

fn has_room_to_jump_off(link: &Link, ground: &Ground) -> bool {
    let (along, away) = (link.way() * JUMP_OFF_M.0, -link.wall * JUMP_OFF_M.1);
    !link.is_bridge && [away, along + away].iter().all(|by| ground.is_straight(link.end, link.end.at.xz() + *by))
}
