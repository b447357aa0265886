//! Tentacles and Mechanical Arms: an offensive set mirrors weapon hits, and a defensive one absorbs wounds.

use super::{
    Caster,
    field::{Field, Site},
    kit::Set,
    refuse,
};
use crate::{
    content::{Codex, Kind, Row, Scale},
    link::Figure,
};
use gear_contracts::Denial;
use keel_contracts::{prelude::*, ticks};
use realm_contracts::Witnesses;
use std::collections::BTreeSet;
use terra_contracts::{slots::Polarity, *};

/// However many sets absorb, the rest of a wound gets through.
const MOST_ABSORBED: f32 = 0.6;
const PARRY_M: f32 = 8.0;

/// A deployed set.
struct Pair<'a> {
    index: usize,
    set: Set,
    row: &'a Row,
    /// Of a hit or a wound.
    share: f32,
}

impl Caster {
    pub fn deploy(&mut self, is_deployed: bool, ctx: &mut Ctx) -> Result<(), Denial> {
        if self.kit.sets.is_empty() {
            return Err(Denial::Rule("No tentacles or Mechanical Arms are mounted".to_owned()));
        }
        ctx.row::<Pose>(self.entity).filter(Pose::is_alive).ok_or(refuse(Refusal::Unable))?;
        self.is_deployed = is_deployed;
        Ok(())
    }

    fn pairs<'a>(&self, polarity: Polarity, codex: &'a Codex) -> Vec<Pair<'a>> {
        let pair = |(index, set): (usize, &Set)| {
            let row = codex.skills.get(&set.skill.id)?;
            let Kind::Tentacle { share, .. } = row.kind else { return None };
            Some(Pair { index, set: set.clone(), row, share: share * set.strength * codex.scale(set.skill.rank).help })
        };
        let sets = self.kit.sets.iter().enumerate();
        sets.filter(|(_, set)| self.is_deployed && set.polarity == polarity).filter_map(pair).collect()
    }

    /// Pays for a pair's part in a blow of so many points, and answers whether it could.
    fn work(&self, pair: &Pair, points: f32, ctx: &mut Ctx) -> bool {
        let codex = ctx.content::<Codex>();
        let energy = points * pair.share * codex.rules.limbs.energy_per_point * self.relief(Stat::TentacleCost, codex);
        self.pay(energy, ctx).then(|| self.spent(&pair.set.skill, energy, BTreeSet::new(), ctx)).is_some()
    }

    /// Sets off a pair's own effects, if they are ready and can be paid for.
    fn flourish(&mut self, pair: &Pair, site: impl FnOnce(&mut Ctx) -> Site, field: &mut Field, ctx: &mut Ctx) {
        let (codex, now, skill) = (ctx.content::<Codex>(), ctx.game_tick(), &pair.set.skill);
        let Kind::Tentacle { energy, cooldown_seconds, .. } = pair.row.kind else { return };
        let energy = energy * self.relief(Stat::TentacleCost, codex);
        if now >= self.sets_ready[pair.index] && self.pay(energy, ctx) {
            self.sets_ready[pair.index] = now + ticks(cooldown_seconds * self.relief(Stat::Cooldown, codex));
            let (scale, strength) = (self.scale(skill, Stat::SkillDamage, codex), pair.set.strength);
            let scale = Scale { damage: scale.damage * strength, help: scale.help * strength, ..scale };
            let helped = field.run(&self.cause(skill, pair.row), &scale.apply(&pair.row.effects), site(ctx), ctx);
            self.spent(skill, energy, helped, ctx);
        }
    }

    /// The mirror copies a hit after its critical roll and before the target's defences. It rolls no critical of its
    /// own, and Power Delta is taken out because `combat` applies it again.
    pub fn mirror(&mut self, &Credited { hit, mitigated, outgoing, .. }: &Credited, field: &mut Field, ctx: &mut Ctx) {
        let points = (hit.amount + mitigated) / outgoing.max(f32::EPSILON);
        for pair in self.pairs(Polarity::Offensive, ctx.content()) {
            if !hit.killed && points > 0.0 {
                if !self.work(&pair, points, ctx) {
                    return;
                }
                let mut blow = Damage::new(self.entity, hit.target, Source::Skill, hit.channel, points * pair.share);
                (blow.point, blow.kinetic.critical) = (Some(hit.point), -1.0);
                let cause = self.cause(&pair.set.skill, pair.row);
                cause.deal(blow, ctx);
                if Witnesses::of(hit.target, ctx).is_everyone() {
                    cause.flash(Figure::Lash { set: pair.index as u8, to: hit.point, channel: Some(hit.channel) }, ctx);
                }
            }
            self.flourish(&pair, |ctx| Site::placed(hit.point, hit.point - hit.from, ctx), field, ctx);
        }
    }

    /// `combat` has already taken the [`absorption`](Self::absorption) off the wound. This pays for it, and hits back.
    pub fn absorb(&mut self, &Credited { hit, mitigated, .. }: &Credited, field: &mut Field, ctx: &mut Ctx) {
        let (codex, now) = (ctx.content::<Codex>(), ctx.game_tick());
        let Some(pose) = ctx.row::<Pose>(self.entity).filter(|_| now >= self.slack_until && !hit.killed) else {
            return;
        };
        for pair in self.pairs(Polarity::Defensive, codex) {
            if !self.work(&pair, hit.amount + mitigated, ctx) {
                return self.slack_until = now + ticks(codex.rules.limbs.slack_seconds);
            }
            // The attacker may be cloaked, so a parry shows only which way the blow came from.
            let direction = (hit.from - pose.eye()).normalize_or(pose.look.direction());
            let parry = Figure::Lash { set: pair.index as u8, to: pose.eye() + direction * PARRY_M, channel: None };
            self.cause(&pair.set.skill, pair.row).flash(parry, ctx);
            self.flourish(&pair, |_| Site { direction, ..Site::of(&pose) }, field, ctx);
        }
    }

    pub fn absorption(&self, ctx: &mut Ctx) -> Vec<Bonus> {
        let share: f32 = self.pairs(Polarity::Defensive, ctx.content()).iter().map(|pair| pair.share).sum();
        let bonus = |stat| Bonus { stat, amount: share.min(MOST_ABSORBED), when: When::Always, seat: None };
        let is_taut = share > 0.0 && ctx.game_tick() >= self.slack_until;
        if is_taut { [Stat::Absorb, Stat::Resist(Channel::Kinetic)].map(bonus).into() } else { Vec::new() }
    }
}
