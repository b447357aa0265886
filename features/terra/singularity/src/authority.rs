//! The half that decides: it alone changes Flow and the Ultimate, and sets off storms.

use crate::{
    blast,
    content::{Economy, FlowRules, Powers},
    meter::{Meter, Takedown},
};
use keel_contracts::{prelude::*, ticks};
use std::collections::BTreeMap;
use terra_contracts::{singularity::*, *};

/// A takedown that begins in the air waits no longer than this for the ground.
const LONGEST_FALL_TICKS: u64 = 120;

/// What an operative's two rows were last written from.
type Shown = (Flow, Ultimate);

#[derive(Default, Serialize, Deserialize)]
pub struct Authority {
    meters: BTreeMap<Entity, Meter>,
    shown: BTreeMap<Entity, Shown>,
    modifiers: Modifiers,
}

fn tuned(ctx: &mut Ctx) -> (FlowRules, Economy) {
    let (rules, tuning) = (&ctx.content::<Powers>().rules, ctx.get::<Tuning>().unwrap_or_default());
    (tuning.apply(&rules.flow), tuning.apply(&rules.economy))
}

impl Authority {
    pub fn load(&mut self, ctx: &mut Ctx) {
        ctx.claim(&self.modifiers);
        for (body, (flow, ultimate)) in &self.shown {
            ctx.put(*body, flow);
            ctx.put(*body, ultimate);
        }
    }

    pub fn enrol(&mut self, entity: Entity, body: Option<&Body>, _: &mut Ctx) {
        if body.is_some_and(|body| body.rank == Rank::Operative) {
            self.meters.entry(entity).or_default();
        } else {
            self.meters.remove(&entity);
            self.shown.remove(&entity);
        }
    }

    pub fn restat(&mut self, body: Entity, stats: Option<&Stats>, _: &mut Ctx) {
        let bonus = stats.map_or(0.0, |stats| stats.of(Stat::UltimateCharge).max(-1.0));
        self.meters.entry(body).and_modify(|meter| meter.charge_bonus = bonus);
    }

    pub fn hit(&mut self, hit: &Hit, ctx: &mut Ctx) {
        if hit.amount > 0.0 {
            for body in [hit.attacker, hit.target] {
                self.meters.entry(body).and_modify(|meter| meter.fought = Some(ctx.game_tick()));
            }
            self.break_flow(hit.target, false, ctx);
        }
    }

    /// With no Flow to lose there is no stagger, or any gun would hold its target helpless.
    pub fn break_flow(&mut self, body: Entity, whiffed: bool, ctx: &mut Ctx) {
        if let Some(meter) = self.meters.get_mut(&body).filter(|meter| meter.combo > 0 && meter.takedown.is_none()) {
            let seconds = tuned(ctx).0.stagger_seconds;
            ctx.send(Broken { body, combo: std::mem::take(&mut meter.combo), whiffed });
            ctx.send(Stagger { body, seconds, knockback: Default::default() });
        }
    }

    pub fn kill(&mut self, kill: &Killed, ctx: &mut Ctx) {
        if let Some(meter) = self.meters.get_mut(&kill.target) {
            (meter.combo, meter.takedown) = (0, None);
        }
        let (body, now) = (kill.attacker, ctx.game_tick());
        let Some(meter) = self.meters.get_mut(&body) else { return };
        let (flow, economy) = tuned(ctx);
        ctx.send(Heal { body, energy: meter.reward(&economy, now), ..Heal::default() });
        if meter.takedown.is_some() || !ctx.row::<Pose>(body).is_some_and(|pose| pose.is_alive()) {
            return;
        }
        meter.combo += 1;
        if meter.combo as f32 >= flow.singularity_combo.round() {
            meter.takedown = Some(Takedown::Gathering(now + ticks(flow.bullet_time_seconds)));
            // The gesture's blow falls half way through it.
            ctx.send(Act {
                body,
                gesture: Gesture::Takedown,
                hand: Hand::Right,
                seconds: 2.0 * flow.bullet_time_seconds,
            });
        }
    }

    pub fn spend(&mut self, SpendUltimate(body): &SpendUltimate, _: &mut Ctx) -> bool {
        self.meters.get_mut(body).filter(|meter| meter.charge >= 1.0).map(|meter| meter.charge = 0.0).is_some()
    }

    pub fn tick(&mut self, ctx: &mut Ctx) {
        let (now, (_, economy)) = (ctx.game_tick(), tuned(ctx));
        for (&body, meter) in &mut self.meters {
            meter.trickle(&economy, now);
            match meter.takedown {
                Some(Takedown::Gathering(until)) if now >= until => burst(body, meter, now - until, ctx),
                Some(Takedown::Bursting(until)) if now >= until => (meter.combo, meter.takedown) = (0, None),
                _ => {}
            }
        }
    }

    /// Ends the tick, after every kill and whiff in it has been heard.
    pub fn report(&mut self, ctx: &mut Ctx) {
        let (now, (flow, economy)) = (ctx.game_tick(), tuned(ctx));
        let mut modifiers = Modifiers::default();
        for (&body, meter) in &self.meters {
            let modifier = meter.modifier(&flow, now);
            if modifier != Modifier::default() {
                modifiers.0.insert(body, modifier);
            }
            let shown = (meter.flow(&flow), meter.ultimate(&economy, now));
            publish(body, shown, self.shown.insert(body, shown), ctx);
        }
        if modifiers != self.modifiers {
            ctx.claim(&modifiers);
            self.modifiers = modifiers;
        }
    }
}

fn burst(body: Entity, meter: &mut Meter, waited_ticks: u64, ctx: &mut Ctx) {
    let Some(pose) = ctx.row::<Pose>(body).filter(|pose| pose.grounded || waited_ticks >= LONGEST_FALL_TICKS) else {
        return;
    };
    let powers = ctx.content::<Powers>();
    let storms: Vec<_> = powers.storms.iter().collect();
    let storm = ctx.rng().pick(&storms).copied();
    meter.takedown = Some(Takedown::Bursting(ctx.game_tick() + storm.map_or(0, |(_, storm)| ticks(storm.seconds))));
    if let Some((id, storm)) = storm {
        ctx.send(Unleashed { body, storm: id.to_owned(), at: pose.position });
        blast::strike(body, &pose, &powers.rules.bands, &storm.channels, ctx);
    }
}

fn publish(body: Entity, (flow, ultimate): Shown, before: Option<Shown>, ctx: &mut Ctx) {
    if before.is_none_or(|before| before.0 != flow) {
        ctx.put(body, &flow);
    }
    if before.is_none_or(|before| before.1 != ultimate) {
        ctx.put(body, &ultimate);
    }
}
