//! Where the player looks: the mouse at once, and the stick and recoil over time.

use crate::content::Feel;
use keel_contracts::{glam::Vec2, prelude::*};
use terra_contracts::{AimAssist, Kick, Look};

/// The shares of a kick that are felt, and that come back, in each tick.
const KICK_SHARE: f32 = 0.5;
const RETURN_SHARE: f32 = 0.16;

/// Turns are a yaw and a pitch.
#[derive(Default, Serialize, Deserialize)]
pub struct Aim {
    pub look: Look,
    /// The last tick's turn, less the mouse's.
    pub glide: Look,
    /// Recoil that is still to be felt.
    recoil: Vec2,
    /// Recoil that will come back, once there has been none for a while.
    owed: Vec2,
    rested_seconds: f32,
}

impl Aim {
    pub fn toward(look: Look) -> Self {
        Self { look, ..Self::default() }
    }

    pub fn mouse(&mut self, counts: Vec2, per_count: Vec2) {
        if counts.is_finite() {
            self.turn_by_hand(counts * per_count);
        }
    }

    /// `stick` is right and up, with 1 for the content's own rate.
    pub fn tick<'a>(&mut self, stick: Vec2, assists: impl Iterator<Item = &'a AimAssist>, feel: &Feel) {
        let before = self.look;
        let mut rate = stick * Vec2::new(-feel.stick_yaw_per_second, feel.stick_pitch_per_second);
        for assist in assists.filter(|assist| (assist.friction + assist.turn.yaw + assist.turn.pitch).is_finite()) {
            rate = rate * (1.0 - assist.friction.clamp(0.0, 1.0)) + Vec2::new(assist.turn.yaw, assist.turn.pitch);
        }
        self.turn_by_hand(rate * TICK_SECONDS);
        self.rested_seconds = (self.rested_seconds + TICK_SECONDS).min(feel.recoil_rest_seconds);
        let returns = if self.rested_seconds >= feel.recoil_rest_seconds { RETURN_SHARE } else { 0.0 };
        let turn = take(&mut self.recoil, KICK_SHARE) - take(&mut self.owed, returns);
        self.look = self.look.turned(turn.x, turn.y);
        self.glide = Look::default().turned(self.look.yaw - before.yaw, self.look.pitch - before.pitch);
    }

    pub fn kick(&mut self, kick: &Kick) {
        let turn = Vec2::new(kick.aim.yaw, kick.aim.pitch).clamp_length_max(1.0);
        if turn != Vec2::ZERO {
            self.recoil += turn;
            self.owed += turn * kick.recovery.clamp(0.0, 1.0);
            self.rested_seconds = 0.0;
        }
    }

    /// Recoil that the player pulls against is no longer owed, or its return would overshoot.
    fn turn_by_hand(&mut self, turn: Vec2) {
        self.look = self.look.turned(turn.x, turn.y);
        self.owed = (self.owed + turn).clamp(self.owed.min(Vec2::ZERO), self.owed.max(Vec2::ZERO));
    }
}

/// Takes a share of `pool`, or all of it once it is tiny.
fn take(pool: &mut Vec2, share: f32) -> Vec2 {
    let taken = if pool.length() < 1e-5 { *pool } else { *pool * share };
    *pool -= taken;
    taken
}
