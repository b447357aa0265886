//! Mending bodies: healing, recharge, and the energy that skills spend.

use super::{Authority, Fighter};
use crate::content::Rules;
use keel_contracts::prelude::*;
use terra_contracts::{Heal, Healed, Pools, SpendEnergy, Stat, Status};

impl Authority {
    pub fn heal(&mut self, heal: &Heal, ctx: &mut Ctx) {
        let Some(fighter) = self.fighters.get_mut(&heal.body).filter(|fighter| fighter.is_alive()) else { return };
        if refill(&mut fighter.energy.now, heal.energy, fighter.energy.full) > 0.0 {
            ctx.put(heal.body, &fighter.energy);
        }
        let health = if fighter.has(Status::Unhealing) { 0.0 } else { heal.pools.health };
        let (now, full) = (&mut fighter.vitals.now, fighter.vitals.full);
        let pools = Pools {
            shield: refill(&mut now.shield, heal.pools.shield, full.shield),
            armor: refill(&mut now.armor, heal.pools.armor, full.armor),
            health: refill(&mut now.health, health, full.health),
        };
        if pools.total() > 0.0 {
            ctx.put(heal.body, &fighter.vitals);
            ctx.send(Healed { body: heal.body, pools });
        }
    }

    pub fn spend_energy(&mut self, &SpendEnergy { body, amount }: &SpendEnergy, ctx: &mut Ctx) -> bool {
        let can_pay = |fighter: &&mut Fighter| fighter.is_alive() && (0.0..=fighter.energy.now).contains(&amount);
        let Some(fighter) = self.fighters.get_mut(&body).filter(can_pay) else { return false };
        fighter.energy.now -= amount;
        ctx.put(body, &fighter.energy);
        true
    }
}

impl Fighter {
    pub(super) fn recharge(&mut self, entity: Entity, rules: &Rules, ctx: &mut Ctx) {
        let (harm, full) = (&rules.harm, self.full_energy(rules));
        if self.energy.now != full || self.energy.full != full {
            let per_second = harm.energy_per_second + self.stat(Stat::EnergyRegen);
            self.energy.full = full;
            refill(&mut self.energy.now, per_second * TICK_SECONDS, full);
            ctx.put(entity, &self.energy);
        }
        let (full, mut gained) = (self.vitals.full, 0.0);
        if self.vitals.now.shield < full.shield && ctx.game_tick() >= self.recharges_at && !self.has(Status::Shocked) {
            let per_second = full.shield * harm.recharge_share * (1.0 + self.stat(Stat::ShieldRecharge));
            gained += refill(&mut self.vitals.now.shield, per_second * TICK_SECONDS, full.shield);
        }
        let per_second = self.stat(Stat::HealthRegen);
        if per_second > 0.0 && !self.has(Status::Unhealing) {
            gained += refill(&mut self.vitals.now.health, per_second * TICK_SECONDS, full.health);
        }
        if gained > 0.0 {
            ctx.put(entity, &self.vitals);
        }
    }
}

/// Adds what there is room for, and returns how much that was.
fn refill(pool: &mut f32, points: f32, full: f32) -> f32 {
    let before = *pool;
    *pool = (before + points.max(0.0)).min(full);
    *pool - before
}
