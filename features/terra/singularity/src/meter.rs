//! One operative's Flow, Ultimate and cooldowns.

use crate::content::{Economy, FlowRules, Powers, Streak};
use keel_contracts::prelude::*;
use std::collections::VecDeque;
use terra_contracts::{Ability, Flow, FlowTier, Hotbar, Modifier, Ultimate};

/// More kills than any streak's cap can use.
const MOST_KILLS: usize = 99;

pub fn ticks(seconds: f32) -> u64 {
    (seconds * TICK_HZ as f32).round() as u64
}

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
    /// The tick in which each hotbar slot was last used.
    pub cast: [Option<u64>; 6],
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
        self.charge = (self.charge + percent / 100.0).min(1.0);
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

    /// The share of a slot's cooldown that is left, and whether it can be cast.
    pub fn readiness(&self, slot: usize, powers: &Powers, energy: f32, now: u64) -> (f32, bool) {
        let Some((_, skill)) = powers.slotted(slot) else { return (0.0, false) };
        let span = ticks(skill.cooldown_seconds);
        let left = self.cast[slot].map_or(0, |tick| (tick + span).saturating_sub(now));
        let is_paid = energy >= skill.energy && (!skill.ultimate || self.charge >= 1.0);
        (left as f32 / span as f32, left == 0 && is_paid)
    }

    pub fn modifier(&self, rules: &FlowRules, powers: &Powers, now: u64) -> Modifier {
        let is_taking_down = self.takedown.is_some();
        let is_slowed = matches!(self.takedown, Some(Takedown::Gathering(until)) if now < until);
        let mut modifier = Modifier {
            move_speed: if self.flow(rules).tier == FlowTier::Overclocked { rules.overclock_speed } else { 1.0 },
            time_scale: if is_slowed { rules.bullet_time_scale } else { 1.0 },
            third_person: is_taking_down,
            rooted: is_taking_down,
            invulnerable: is_taking_down,
            ..Modifier::default()
        };
        let boons =
            self.cast.iter().enumerate().filter_map(|(slot, tick)| Some(((*tick)?, powers.slotted(slot)?.1.boon?)));
        for (_, boon) in boons.filter(|(tick, boon)| now < tick + ticks(boon.seconds)) {
            modifier.move_speed *= boon.move_speed;
            modifier.overshield += boon.overshield;
        }
        modifier
    }
}

pub fn hotbar(powers: &Powers, readiness: [(f32, bool); 6]) -> Hotbar {
    Hotbar(std::array::from_fn(|slot| {
        let ((_, skill), (cooldown, ready)) = (powers.slotted(slot)?, readiness[slot]);
        Some(Ability { name: skill.name.clone(), ultimate: skill.ultimate, energy: skill.energy, cooldown, ready })
    }))
}
