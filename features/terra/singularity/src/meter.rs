//! One operative's Flow and Ultimate.

use crate::content::{Economy, FlowRules, Streak};
use keel_contracts::{prelude::*, ticks};
use std::collections::VecDeque;
use terra_contracts::{Flow, FlowTier, Modifier, Ultimate};

/// More kills than any streak's cap can use.
const MOST_KILLS: usize = 99;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Takedown {
    /// Bullet time lasts until this tick. The storm then waits for the ground.
    Gathering(u64),
    /// The storm lasts until this tick.
    Bursting(u64),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Meter {
    pub combo: u32,
    pub takedown: Option<Takedown>,
    /// From 0 to 1.
    pub charge: f32,
    /// The last tick in which it dealt or took damage.
    pub fought: Option<u64>,
    /// A share more for all that charges it.
    pub charge_bonus: f32,
    /// The ticks of its latest kills, newest first.
    kills: VecDeque<u64>,
}

impl Streak {
    /// What the latest of `count` kills pays.
    fn credit(&self, count: u32) -> f32 {
        self.per_kill * (1.0 + count.saturating_sub(1) as f32 * self.step).min(self.cap)
    }
}

impl Meter {
    fn streak(&self, streak: &Streak, now: u64) -> u32 {
        self.kills.iter().take_while(|tick| now - **tick <= ticks(streak.window_seconds)).count() as u32
    }

    /// Charges the Ultimate for a kill, and returns the Energy that it earns.
    pub fn reward(&mut self, economy: &Economy, now: u64) -> f32 {
        self.kills.truncate(MOST_KILLS - 1);
        self.kills.push_front(now);
        self.gain(economy.ultimate.credit(self.streak(&economy.ultimate, now)));
        economy.energy.credit(self.streak(&economy.energy, now))
    }

    pub fn trickle(&mut self, economy: &Economy, now: u64) {
        if self.fought.is_some_and(|tick| now - tick < ticks(economy.combat_seconds)) {
            self.gain(economy.trickle * TICK_SECONDS);
        }
    }

    fn gain(&mut self, percent: f32) {
        self.charge = (self.charge + percent * (1.0 + self.charge_bonus) / 100.0).min(1.0);
    }

    pub fn flow(&self, rules: &FlowRules) -> Flow {
        let tier = match self.takedown {
            Some(_) => FlowTier::Singularity,
            None if self.combo as f32 >= rules.overclock_combo.round() => FlowTier::Overclocked,
            None => FlowTier::Baseline,
        };
        Flow { combo: self.combo, tier, fill: (self.combo as f32 / rules.singularity_combo.round()).min(1.0) }
    }

    pub fn ultimate(&self, economy: &Economy, now: u64) -> Ultimate {
        Ultimate { charge: self.charge, streak: self.streak(&economy.ultimate, now) }
    }

    pub fn modifier(&self, rules: &FlowRules, now: u64) -> Modifier {
        let is_taking_down = self.takedown.is_some();
        let is_slowed = matches!(self.takedown, Some(Takedown::Gathering(until)) if now < until);
        Modifier {
            move_speed: if self.flow(rules).tier == FlowTier::Overclocked { rules.overclock_speed } else { 1.0 },
            time_scale: if is_slowed { rules.bullet_time_scale } else { 1.0 },
            third_person: is_taking_down,
            rooted: is_taking_down,
            invulnerable: is_taking_down,
            ..Modifier::default()
        }
    }
}
