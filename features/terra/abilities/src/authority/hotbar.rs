//! What the six slots do: active skills, auras, and Ultimates with what the dock adds.

use super::{
    Caster,
    field::{Cause, Field, Site},
    kit::{Learned, Slotted},
};
use crate::{
    content::{Blow, Codex, Effect, Empowerment, Kind, Mending, Row, Scale},
    link::{Figure, NAME},
};
use gear_contracts::{Denial, Denied};
use keel_contracts::{prelude::*, ticks};
use std::collections::BTreeSet;
use terra_contracts::*;

/// An aura pulses, and pays, this often.
const PULSE_SECONDS: f32 = 1.0;
/// A cooldown is shown in this many steps, so that the row is not sent in every tick.
const COOLDOWN_STEPS: u64 = 40;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Readiness {
    energy: f32,
    /// The share that is left.
    cooldown: f32,
    is_ready: bool,
    is_active: bool,
}

impl Caster {
    fn slotted<'a>(&self, slot: usize, codex: &'a Codex) -> Option<(&Slotted, &'a Row)> {
        let slotted = self.kit.slots.get(slot)?.as_ref()?;
        Some((slotted, codex.skills.get(&slotted.skill.id)?))
    }

    /// The Energy that a cast takes, and the seconds until the next.
    fn price(&self, row: &Row, codex: &Codex) -> (f32, f32) {
        match row.kind {
            Kind::Active { energy, cooldown_seconds } => {
                (energy, cooldown_seconds * self.relief(Stat::Cooldown, codex))
            }
            Kind::Aura { upkeep } => (upkeep * PULSE_SECONDS * self.relief(Stat::AuraUpkeep, codex), PULSE_SECONDS),
            _ => (0.0, codex.rules.ultimate_cooldown_seconds),
        }
    }

    pub fn readiness(&self, ctx: &mut Ctx) -> [Readiness; 6] {
        let (codex, now) = (ctx.content::<Codex>(), ctx.game_tick());
        let has = ctx.row::<Energy>(self.entity).unwrap_or_default().now;
        let is_charged = ctx.row::<Ultimate>(self.entity).is_some_and(|meter| meter.charge >= 1.0);
        std::array::from_fn(|slot| {
            let Some((Slotted { skill, .. }, row)) = self.slotted(slot, codex) else { return Readiness::default() };
            let (from, until) = self.cooldowns.get(&skill.id).copied().unwrap_or_default();
            let steps = (until.saturating_sub(now) * COOLDOWN_STEPS).div_ceil((until - from).max(1));
            let (energy, is_active) = (self.price(row, codex).0, self.auras.contains_key(&skill.id));
            let is_paid = has >= energy && (is_charged || !matches!(row.kind, Kind::Ultimate));
            let cooldown = steps as f32 / COOLDOWN_STEPS as f32;
            Readiness { energy, cooldown, is_ready: is_active || steps == 0 && is_paid, is_active }
        })
    }

    pub fn hotbar(&self, readiness: &[Readiness; 6], codex: &Codex) -> Hotbar {
        Hotbar(std::array::from_fn(|slot| {
            let ((_, row), it) = (self.slotted(slot, codex)?, readiness[slot]);
            Some(Ability {
                name: row.name.clone(),
                ultimate: matches!(row.kind, Kind::Ultimate),
                energy: it.energy,
                cooldown: it.cooldown,
                ready: it.is_ready,
                active: it.is_active,
                color: row.color(),
                glyph: codex.glyph(row),
            })
        }))
    }

    pub fn cast(&mut self, slot: u8, site: Site, field: &mut Field, ctx: &mut Ctx) -> Result<(), Denial> {
        let (codex, now) = (ctx.content::<Codex>(), ctx.game_tick());
        let (slotted, row) = self.slotted(slot.into(), codex).ok_or(Denial::Unknown)?;
        let (Slotted { skill, empowered_by }, (energy, seconds)) = (slotted.clone(), self.price(row, codex));
        let rule = |broken: &str| Err(Denial::Rule(format!("{} {broken}", row.name)));
        if self.auras.remove(&skill.id).is_some() {
            field.lift(self.entity, &skill.id);
            return Ok(());
        } else if self.cooldowns.get(&skill.id).is_some_and(|(_, until)| now < *until) {
            return rule("is cooling down");
        } else if matches!(row.kind, Kind::Ultimate) && !ctx.call(SpendUltimate(self.entity))? {
            return rule("needs a full Ultimate meter");
        } else if !self.pay(energy, ctx) {
            return rule(&format!("needs {energy:.0} Energy"));
        }
        self.cooldowns.insert(skill.id.clone(), (now, now + ticks(seconds)));
        let cause = self.cause(&skill, row);
        cause.flash(Figure::Cast(site.at), ctx);
        let helped = if matches!(row.kind, Kind::Ultimate) {
            self.unleash(&skill, empowered_by.as_ref(), site, field, ctx).unwrap_or_default()
        } else {
            field.run(&cause, &self.scale(&skill, Stat::SkillDamage, codex).apply(&row.effects), site, ctx)
        };
        self.spent(&skill, energy, helped, ctx);
        if matches!(row.kind, Kind::Aura { .. }) {
            self.auras.insert(skill.id, now + ticks(PULSE_SECONDS));
        }
        Ok(())
    }

    /// Sets off an Ultimate, and answers whom it helped.
    fn unleash(
        &self,
        skill: &Learned,
        by: Option<&Learned>,
        site: Site,
        field: &mut Field,
        ctx: &mut Ctx,
    ) -> Option<BTreeSet<Entity>> {
        let codex = ctx.content::<Codex>();
        let row = codex.skills.get(&skill.id)?;
        let (cause, mut scale) = (self.cause(skill, row), self.scale(skill, Stat::UltimateDamage, codex));
        if let Some((by, own)) = by.and_then(|by| Some((by, codex.skills.get(&by.id)?))) {
            let mut add = |effect, ctx: &mut Ctx| _ = field.run(&self.cause(by, own), &[effect], site, ctx);
            match own.empowers?.times(codex.scale(by.rank).help) {
                Empowerment::Damage(share) => scale.damage *= 1.0 + share,
                Empowerment::Size(share) => scale.size *= 1.0 + share,
                Empowerment::Duration(share) => scale.seconds *= 1.0 + share,
                Empowerment::Energy(energy) => add(Effect::Heal(Mending { energy, ..Mending::default() }), ctx),
                Empowerment::Discharge(damage) => {
                    let blow = Blow { damage: damage * scale.damage, ..Blow::default() };
                    add(Effect::Strike(codex.rules.discharge, blow), ctx);
                }
                Empowerment::Pressure(seconds) => {
                    let then = self.scale(by, Stat::SkillDamage, codex).apply(&own.effects);
                    add(Effect::Zone { seconds, every_seconds: PULSE_SECONDS, follows: true, then }, ctx);
                }
                Empowerment::Encore(share) => {
                    let strikes = row.effects.iter().filter(|effect| effect.deals_damage());
                    // A second dash would move the player unasked.
                    let strikes = strikes.flat_map(|effect| match effect {
                        Effect::Dash { then, .. } => then.clone(),
                        _ => vec![effect.clone()],
                    });
                    let again = Scale { damage: scale.damage * share, ..scale }.apply(&strikes.collect::<Vec<_>>());
                    field.later(&cause, again, codex.rules.encore_seconds, ctx);
                }
            }
        }
        Some(field.run(&cause, &scale.apply(&row.effects), site, ctx))
    }

    /// Pulses the auras that are due. One that cannot be paid for, or has left the hotbar, goes down.
    pub fn keep_auras(&mut self, field: &mut Field, ctx: &mut Ctx) {
        let (codex, now) = (ctx.content::<Codex>(), ctx.game_tick());
        for (id, _) in self.auras.extract_if(.., |_, due| *due <= now).collect::<Vec<_>>() {
            let mut slots = (0..self.kit.slots.len()).filter_map(|slot| self.slotted(slot, codex));
            let Some((Slotted { skill, .. }, row)) = slots.find(|(slotted, _)| slotted.skill.id == id) else {
                continue;
            };
            let (energy, Some(pose)) = (self.price(row, codex).0, ctx.row::<Pose>(self.entity)) else { continue };
            if !self.pay(energy, ctx) {
                Denied::tell(ctx, self.entity, NAME, Denial::Rule(format!("{} has run out of Energy", row.name)));
                continue;
            }
            let cause = Cause { is_pulse: true, ..self.cause(skill, row) };
            let effects = self.scale(skill, Stat::SkillDamage, codex).apply(&row.effects);
            let helped = field.run(&cause, &effects, Site::of(&pose), ctx);
            self.spent(skill, energy, helped, ctx);
            self.auras.insert(id, now + ticks(PULSE_SECONDS));
        }
    }
}
