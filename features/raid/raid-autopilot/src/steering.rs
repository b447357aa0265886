//! From an errand to a place to be, and from that to the stick.

use crate::{
    errand::Errand,
    sight::{Body, Sight},
};
use raid_contracts::{Facing, Side, ThrustMode, Vertical};

/// A speed this far from the wanted one takes the whole stick.
const FULL_STICK_ERROR: f32 = 25.0;

/// A craft that must turn round to brake coasts instead, until it is this much too fast.
const WORTH_TURNING_FOR: f32 = 70.0;

/// A place to be, relative to the craft, and how that place moves.
#[derive(Default)]
pub struct Course {
    dx: f32,
    dy: f32,
    vx: f32,
    vy: f32,
    face: Option<Facing>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Stick {
    pub x: f32,
    pub y: f32,
}

impl Sight<'_> {
    pub fn course(self, errand: Errand) -> Course {
        let (def, craft) = (self.def, &self.state.craft);
        let dy_to_ground = def.standing_y(craft.x, def.craft.height) - craft.y;
        let cruise = |dx: f32| Course {
            dx,
            dy: dy_to_ground - self.skill.cruising_height,
            face: (dx.abs() > def.view.width / 4.0).then(|| Side::of(dx).into()),
            ..Course::default()
        };
        let course = match errand {
            Errand::Shoot(foe) => self.firing_position(foe),
            Errand::Bomb(foe, _) if foe.dx.abs() > def.view.width / 2.0 => cruise(foe.dx),
            Errand::Bomb(foe, height) => {
                Course { dx: foe.dx, dy: foe.dy - height, vx: foe.vx, vy: 0.0, face: Some(Facing::Front) }
            }
            Errand::Catch(target) => Course { dx: target.dx, dy: target.dy, vy: target.vy, ..Course::default() },
            Errand::SetDown => Course { dy: dy_to_ground + def.craft.height, ..Course::default() },
            Errand::Land(dx) => {
                let is_over_it = dx.abs() < self.skill.landing_room / 2.0 + 1.0 && craft.vx.abs() < FULL_STICK_ERROR;
                let lowest = def.targets.board.map_or(0.0, |board| board.follow_height) + def.craft.height;
                let height = (dx.abs() / 3.0).max(lowest).min(self.skill.cruising_height.max(lowest));
                return Course { dy: dy_to_ground - if is_over_it { -2.0 * lowest } else { height }, ..cruise(dx) };
            }
            Errand::Patrol if def.world.wrap => cruise(def.view.width * craft.facing.side().unwrap_or_default().sign()),
            Errand::Patrol => cruise(self.dx(def.world.width / 2.0)),
        };
        match (def.craft.landing, errand) {
            (None, _) | (_, Errand::SetDown) => course,
            _ => Course { dy: course.dy.min(dy_to_ground - 1.0), ..course },
        }
    }

    /// Level with the foe, and a good way off.
    fn firing_position(self, foe: Body) -> Course {
        let rules = &self.def.craft;
        let (side, distance) = (Side::of(foe.dx), self.def.view.width * self.skill.firing_distance);
        let dy = foe.dy - rules.weapons.side.map_or(0.0, |weapon| weapon.offset_y);
        let (gap, vx) = (foe.dx.abs() - distance, if foe.vx * foe.dx > 0.0 { foe.vx } else { 0.0 });
        let course = Course { dx: side.sign() * gap, dy, vx, vy: foe.vy, face: Some(side.into()) };
        let is_under_or_over = foe.dx.abs() < 2.0 * rules.width && dy.abs() > foe.height;
        match rules.thrust_mode {
            // Such a craft cannot back away with its gun on the foe, so it does so only when it has no shot.
            ThrustMode::Facing if is_under_or_over => Course { vx: 0.0, face: Some(side.opposite().into()), ..course },
            ThrustMode::Facing if gap < 0.0 => Course { dx: 0.0, ..course },
            _ => course,
        }
    }

    pub fn steer(self, course: &Course) -> Stick {
        let (rules, craft, eagerness) = (&self.def.craft, &self.state.craft, self.skill.eagerness);
        // No faster than the engine could stop from in the distance left.
        let approach = (eagerness * course.dx.abs()).min((rules.accel * course.dx.abs()).sqrt());
        let wanted_vx = course.vx + approach.copysign(course.dx);
        let error = wanted_vx - craft.vx;
        let mut x = (error / FULL_STICK_ERROR + wanted_vx * rules.drag / rules.accel).clamp(-1.0, 1.0);
        let ahead = course.face.unwrap_or(craft.facing).sign();
        let may_coast = course.face.is_some() || craft.vx * course.dx > 0.0;
        if rules.thrust_mode == ThrustMode::Facing && x * ahead < 0.0 && may_coast && error.abs() < WORTH_TURNING_FOR {
            x = 0.0;
        }
        let y = match rules.vertical {
            Vertical::Direct { speed, .. } => (course.vy + 3.0 * eagerness * course.dy) / speed,
            Vertical::Inertial { accel, drag, .. } => {
                let wanted_vy = course.vy + eagerness * course.dy;
                (wanted_vy - craft.vy) / FULL_STICK_ERROR + wanted_vy * drag / accel
            }
        };
        Stick { x, y: y.clamp(-1.0, 1.0).min(self.steepest_dive()) }
    }

    /// The most down stick that keeps the craft slow enough to land.
    pub fn steepest_dive(self) -> f32 {
        let rules = &self.def.craft;
        let Some(safe) = rules.landing.map(|landing| landing.crash_speed * 0.75) else { return 1.0 };
        let stick = match rules.vertical {
            Vertical::Direct { max_speed, .. } => safe / max_speed,
            Vertical::Inertial { accel, drag, .. } => {
                (safe - self.state.craft.vy) / FULL_STICK_ERROR + safe * drag / accel
            }
        };
        stick.clamp(-1.0, 1.0)
    }

    pub fn facing_for(self, course: &Course, stick: Stick) -> Option<Facing> {
        match self.def.craft.thrust_mode {
            ThrustMode::Facing if stick.x != 0.0 => Some(Side::of(stick.x).into()),
            _ => course.face,
        }
    }
}
