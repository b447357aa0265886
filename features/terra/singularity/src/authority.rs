//! The half that decides: it alone changes Flow and the Ultimate, and sets off storms and skills.

use crate::{
    blast,
    content::{Economy, FlowRules, Powers},
    meter::{self, Meter, Takedown, ticks},
};
use keel_contracts::{prelude::*, topics::net::Peer};
use std::collections::BTreeMap;
use terra_contracts::{singularity::*, *};

/// A takedown that begins in the air waits no longer than this for the ground.
const LONGEST_FALL_TICKS: u64 = 120;

/// What an operative's three rows were last written from.
type Shown = (Flow, Ultimate, [(f32, bool); 6]);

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
        for (body, (flow, ultimate, readiness)) in &self.shown {
            ctx.put(*body, flow);
            ctx.put(*body, ultimate);
            ctx.put(*body, &meter::hotbar(ctx.content(), *readiness));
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

    pub fn hear(&mut self, peer: Peer, Cast(slot): &Cast, ctx: &mut Ctx) {
        let Ok(Some(body)) = ctx.call(Identify(peer)) else { return };
        if let Err(why) = self.cast(body, usize::from(*slot), ctx) {
            ctx.send(Refused { body, why });
        }
    }

    fn cast(&mut self, body: Entity, slot: usize, ctx: &mut Ctx) -> Result<(), Refusal> {
        let (powers, now) = (ctx.content::<Powers>(), ctx.game_tick());
        let (id, skill) = powers.slotted(slot).ok_or(Refusal::Unknown)?;
        let pose = ctx.row::<Pose>(body).filter(|pose| !matches!(pose.verb, Verb::Stagger | Verb::Dead));
        let meter = self.meters.get_mut(&body).filter(|meter| meter.takedown.is_none());
        let (pose, meter) = pose.zip(meter).ok_or(Refusal::Unable)?;
        match meter.readiness(slot, powers, f32::MAX, now) {
            (cooldown, _) if cooldown > 0.0 => return Err(Refusal::TooFast),
            (_, false) => return Err(Refusal::Unable),
            _ if ctx.call(SpendEnergy { body, amount: skill.energy }) != Ok(true) => return Err(Refusal::NoEnergy),
            _ => meter.cast[slot] = Some(now),
        }
        if skill.ultimate {
            meter.charge = 0.0;
        }
        ctx.send(Unleashed { body, power: Power::Skill(id.to_owned()), at: pose.position });
        ctx.send(Heal { body, pools: skill.heal, energy: 0.0 });
        blast::strike(body, &pose, Source::Skill, &skill.bands, &skill.channels, ctx);
        Ok(())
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
        let (powers, now, (flow, economy)) = (ctx.content::<Powers>(), ctx.game_tick(), tuned(ctx));
        let mut modifiers = Modifiers::default();
        for (&body, meter) in &self.meters {
            let modifier = meter.modifier(&flow, powers, now);
            if modifier != Modifier::default() {
                modifiers.0.insert(body, modifier);
            }
            let energy = ctx.row::<Energy>(body).map_or(0.0, |energy| energy.now);
            let readiness = std::array::from_fn(|slot| meter.readiness(slot, powers, energy, now));
            let shown = (meter.flow(&flow), meter.ultimate(&economy, now), readiness);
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
        ctx.send(Unleashed { body, power: Power::Storm(id.to_owned()), at: pose.position });
        blast::strike(body, &pose, Source::Takedown, &powers.rules.bands, &storm.channels, ctx);
    }
}

fn publish(body: Entity, (flow, ultimate, readiness): Shown, before: Option<Shown>, ctx: &mut Ctx) {
    if before.is_none_or(|before| before.0 != flow) {
        ctx.put(body, &flow);
    }
    if before.is_none_or(|before| before.1 != ultimate) {
        ctx.put(body, &ultimate);
    }
    if before.is_none_or(|before| before.2 != readiness) {
        ctx.put(body, &meter::hotbar(ctx.content(), readiness));
    }
}
