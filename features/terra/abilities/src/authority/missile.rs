//! Bolts and grenades in flight.

use super::field::{Cause, Site};
use crate::{
    content::{Effect, Fuse},
    link::{Form, Presence},
};
use keel_contracts::{glam::Vec3, prelude::*, ticks};
use terra_contracts::{Pose, Ray};

/// How near a foe it need pass.
const RADIUS_M: f32 = 0.25;
/// How far from a wall it rests.
const SKIN_M: f32 = 0.08;
/// The shares of its speed that it keeps, off the level.
const BOUNCE: f32 = 0.35;
const SKIP: f32 = 0.7;

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Hold {
    Level,
    /// With the offset from its feet.
    Body(Entity, Vec3),
}

#[derive(Serialize, Deserialize)]
pub struct Missile {
    pub cause: Cause,
    pub payload: Vec<Effect>,
    pub entity: Entity,
    pub is_spent: bool,
    position: Vec3,
    velocity: Vec3,
    /// The way that it set out, which its payload faces.
    course: Vec3,
    gravity_mps2: f32,
    fuse: Fuse,
    due: u64,
    hold: Option<Hold>,
}

impl Missile {
    /// It flies straight, and goes off on impact or after `seconds`.
    pub fn new(
        cause: Cause,
        payload: Vec<Effect>,
        position: Vec3,
        velocity: Vec3,
        seconds: f32,
        ctx: &mut Ctx,
    ) -> Self {
        Self {
            cause,
            payload,
            entity: ctx.spawn(),
            is_spent: false,
            position,
            velocity,
            course: velocity.with_y(0.0),
            gravity_mps2: 0.0,
            fuse: Fuse::Impact,
            due: ctx.game_tick() + ticks(seconds),
            hold: None,
        }
    }

    pub fn thrown(self, fuse: Fuse, gravity_mps2: f32) -> Self {
        Self { fuse, gravity_mps2, ..self }
    }

    /// One tick. It answers where it goes off, if it does.
    pub fn step(&mut self, ctx: &mut Ctx) -> Option<Site> {
        let skips = match self.hold {
            None => self.fly(ctx),
            Some(Hold::Body(body, offset)) => {
                self.position = ctx.row::<Pose>(body).map_or(self.position, |pose| pose.position + offset);
                false
            }
            Some(Hold::Level) => false,
        };
        self.is_spent = ctx.game_tick() >= self.due;
        let form = Form::Missile { velocity: self.velocity };
        ctx.put(self.entity, &Presence { skill: self.cause.skill.clone(), at: self.position, form });
        (skips || self.is_spent).then(|| Site::placed(self.position, self.course, ctx))
    }

    /// It answers whether it skipped off the level.
    fn fly(&mut self, ctx: &mut Ctx) -> bool {
        self.velocity.y -= self.gravity_mps2 * TICK_SECONDS;
        let (origin, now, Some(direction)) = (self.position, ctx.game_tick(), self.velocity.try_normalize()) else {
            return false;
        };
        let range_m = self.velocity.length() * TICK_SECONDS;
        let ray = Ray { origin, direction, range_m, radius_m: RADIUS_M, ignore: Some(self.cause.owner), tick: None };
        let trace = ctx.call(ray).unwrap_or_default();
        let is_timed = matches!(self.fuse, Fuse::Timed { .. });
        let foe = trace.bodies.iter().find(|contact| contact.team != self.cause.team);
        if is_timed && foe.is_some() {
            self.velocity *= Vec3::Y;
        }
        let foe = foe.filter(|_| !is_timed);
        let wall = trace.wall.filter(|_| foe.is_none());
        let touched = foe.map(|foe| foe.point).or(wall.map(|wall| wall.point + wall.normal * SKIN_M));
        self.position = touched.unwrap_or(origin + direction * range_m);
        match (&mut self.fuse, wall) {
            _ if touched.is_none() => {}
            (Fuse::Timed { .. }, Some(wall)) => self.velocity = self.velocity.reflect(wall.normal) * BOUNCE,
            (Fuse::Skip { times: times @ 2.. }, Some(wall)) => {
                (*times, self.velocity) = (*times - 1, self.velocity.reflect(wall.normal) * SKIP);
                return true;
            }
            (Fuse::Sticky { seconds }, _) => {
                let on = |body| Some(Hold::Body(body, self.position - ctx.row::<Pose>(body)?.position));
                self.hold = foe.map(|foe| foe.body).and_then(on).or(Some(Hold::Level));
                (self.due, self.velocity) = (now + ticks(*seconds), Vec3::ZERO);
            }
            _ => self.due = now,
        }
        false
    }
}
