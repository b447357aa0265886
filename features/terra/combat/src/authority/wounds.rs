//! Hurting bodies: blows, statuses and death.

use super::{Authority, Fighter, ticks};
use crate::{
    content::{Harm, Rules},
    damage::{Channels, Guard, Terms, chance_to_hit, drain, form, mitigate},
    motion::level,
};
use keel_contracts::{glam::Vec3, prelude::*};
use terra_contracts::{
    Blocked, Channel, Credited, Damage, Defences, Heal, Hit, Killed, Level, Missed, Outcome, Part, Pools, Posture,
    Remove, Ruleset, Seat, Source, Stat, Status,
};

/// A status deals its damage this often, counting back from its end.
const PULSE_TICKS: u64 = 30;

impl Authority {
    pub fn damage(&mut self, damage: &Damage, ctx: &mut Ctx) -> Outcome {
        let (rules, now, attacker) = (self.rules(ctx), ctx.game_tick(), self.fighters.get(&damage.attacker));
        let is_foe = |target: &&Fighter| attacker.is_none_or(|attacker| attacker.body.team != target.body.team);
        let target = self.fighters.get(&damage.target).filter(|target| target.is_alive()).filter(is_foe);
        let Some(target) = target.filter(|_| !self.modifier(damage.target).invulnerable) else {
            return Outcome::Ignored;
        };
        let (harm, pose, defences) = (&rules.harm, &target.motion.pose, target.defences(&rules));
        let point = damage.point.unwrap_or_else(|| Posture::of(pose).center());
        let from = damage.from.or(attacker.map(|attacker| attacker.motion.pose.eye())).unwrap_or(point);
        if !is_finite(damage) || !(point + from).is_finite() {
            return Outcome::Ignored;
        }

        let edge = attacker.and_then(|attacker| attacker.edge(damage.seat));
        let sharpened = edge.and_then(|edge| edge.sharpen(damage, target.body.rank, point - from, &rules.feeds));
        let damage = sharpened.as_ref().unwrap_or(damage);

        // Under Ladder, levels count as equal.
        let levelled = attacker.filter(|_| self.encounter.ruleset != Ruleset::Ladder);
        let attacker_level = levelled.map_or(target.body.level, |attacker| attacker.body.level);
        let aimed = damage
            .kinetic
            .attack_rating
            .map(|rating| chance_to_hit(rating, defences.rating, attacker_level, target.body.level));
        let is_evaded =
            target.motion.is_evading(&rules.movement) || defences.evade > 0.0 && ctx.rng().chance(defences.evade);
        if is_evaded || aimed.is_some_and(|chance| !ctx.rng().chance(chance)) {
            ctx.send(Missed { attacker: damage.attacker, target: damage.target, point });
            return Outcome::Missed;
        }
        if target.blocks(from, defences, harm, ctx) {
            let seconds = harm.block_recovery_seconds / (1.0 + defences.faster_block_recovery.max(0.0));
            self.fighters.entry(damage.target).and_modify(|target| target.take_on_shield(seconds, now));
            ctx.send(Blocked { attacker: damage.attacker, target: damage.target, point, from });
            return Outcome::Blocked;
        }

        let terms = Terms::between(attacker.map(|attacker| &attacker.body), &target.body, &self.encounter, &rules);
        let headshots = attacker.map_or(0, |attacker| attacker.headshots);
        let mut blow = form(damage, &terms, target.vitals.now.health, headshots, harm, ctx.rng());
        blow.channels.scale(if target.has(Status::Exposed) { harm.exposed_factor } else { 1.0 });
        if matches!(damage.source, Source::Gun | Source::Melee) {
            blow.channels.scale(self.modifier(damage.attacker).weapon_damage);
        }
        let mut pierce = Channels::energy(damage.pierce);
        if let Some(edge) = edge {
            edge.amplify(&mut blow.channels);
            Channel::ALL.into_iter().for_each(|channel| pierce[channel] += edge.of(Stat::Pierce(channel)));
        }
        let is_steadfast = self.modifier(damage.target).steadfast;
        let guard = Guard { defences, energy: target.energy.now, has_armor: target.vitals.now.armor > 0.0 };
        let (taken, can_freeze) = (mitigate(blow.channels, pierce, guard, &terms, harm), !defences.cannot_be_frozen);
        let target = self.fighters.get_mut(&damage.target).filter(|_| taken.channels.total().is_finite());
        let Some(target) = target else { return Outcome::Ignored };

        let statuses = statuses(damage, &taken.channels, blow.opens_wounds, target, harm);
        for (status, seconds, owed) in statuses.iter().filter(|(status, ..)| *status != Status::Frozen || can_freeze) {
            target.afflict(*status, *seconds, *owed, damage, now);
        }
        if !statuses.is_empty() {
            ctx.put(damage.target, &target.statuses());
        }
        if taken.shifted > 0.0 {
            target.energy.now -= taken.shifted;
            ctx.put(damage.target, &target.energy);
        }
        let mut at_once = taken.channels;
        at_once[Channel::Toxin] = 0.0;
        let reels = terms.hits_operative && at_once.total() >= target.vitals.full.total() * harm.recovery_share;
        let seconds = damage.stagger_seconds.max(if reels { harm.recovery_seconds } else { 0.0 });
        if !is_steadfast && (seconds > 0.0 || damage.knockback != Vec3::ZERO) {
            target.motion.stagger(seconds * target.frailty(), damage.knockback);
            target.publish_pose(damage.target, ctx);
        }
        let hit = Hit {
            part: damage.part,
            point,
            from,
            critical: blow.is_critical,
            ..unplaced_hit(damage.attacker, damage.target, damage.source, blow.channels.strongest(), point)
        };
        let hit = target.suffer(hit, &at_once, harm, ctx);
        self.reward(damage, &hit, terms.effects, ctx);
        let mitigated = (blow.channels.total() * terms.incoming - taken.channels.total()).max(0.0);
        self.credit(Credited { hit, seat: damage.seat, mitigated, outgoing: terms.outgoing }, ctx);
        Outcome::Hit(hit)
    }

    /// Steal comes from what was really lost.
    fn reward(&mut self, damage: &Damage, hit: &Hit, effects: f32, ctx: &mut Ctx) {
        let attacker = self.fighters.get_mut(&damage.attacker).filter(|_| damage.source != Source::Status);
        let Some(attacker) = attacker else { return };
        attacker.headshots = if hit.part == Part::Head { attacker.headshots.saturating_add(1) } else { 0 };
        let [health, energy] =
            [damage.kinetic.life_steal, damage.kinetic.energy_steal].map(|share| share * effects * hit.lost.total());
        if health > 0.0 || energy > 0.0 {
            self.heal(&Heal { body: damage.attacker, pools: Pools { health, ..Pools::default() }, energy }, ctx);
        }
    }

    /// One tick of recharge, statuses and the wait of the dead.
    pub(super) fn recover(&mut self, rules: &Rules, ctx: &mut Ctx) {
        let (harm, mut due, mut losses) = (&rules.harm, Vec::new(), Vec::new());
        for (entity, fighter) in &mut self.fighters {
            let respawn_seconds = fighter.body.peer.map(|_| harm.respawn_seconds).or(fighter.respawn_seconds);
            match fighter.died_at {
                None => {
                    fighter.recharge(*entity, rules, ctx);
                    if !fighter.ailments.is_empty() {
                        let is_invulnerable = self.modifiers.get(entity).is_some_and(|it| it.invulnerable);
                        losses.extend(fighter.ail(*entity, is_invulnerable, harm, ctx));
                    }
                    if fighter.is_alive() && fighter.motion.pose.position.y < Level::ABYSS_M {
                        let all = (Channel::Kinetic, fighter.vitals.now.total() + fighter.vitals.overshield);
                        losses.push((fighter.lose(*entity, Entity::NONE, Source::World, all, harm, ctx), None));
                    }
                }
                Some(_) if self.is_mortal && fighter.body.peer.is_some() => {}
                Some(tick) if ctx.game_tick() >= tick + ticks(respawn_seconds.unwrap_or(harm.corpse_seconds)) => {
                    due.push((*entity, respawn_seconds.is_some()));
                }
                Some(_) => {}
            }
        }
        for (hit, seat) in losses {
            self.credit(Credited { hit, seat, mitigated: 0.0, outgoing: 1.0 }, ctx);
        }
        for (entity, returns) in due {
            if returns { self.revive(entity, ctx) } else { self.remove(&Remove(entity), ctx) }
        }
    }
}

impl Fighter {
    /// A shield that is set stops any blow from the front, with all its pellets. In recovery it takes Dexterity.
    fn blocks(&self, from: Vec3, defences: &Defences, harm: &Harm, ctx: &mut Ctx) -> bool {
        let pose = &self.motion.pose;
        let faces = |toward: Vec3| toward.angle_between(pose.look.forward()) <= harm.block_half_angle;
        let is_set = !self.motion.is_recovering_from_block() || self.blocked_at == ctx.game_tick();
        let chance = harm.block_chance + defences.dexterity.max(0.0) * harm.block_chance_per_dexterity;
        pose.block > 0.5
            && level(from - pose.position).try_normalize().is_some_and(faces)
            && (is_set || ctx.rng().chance(chance.min(harm.block_chance_cap)))
    }

    /// A block in recovery does not lengthen it, or steady fire would pin the shield up for ever.
    fn take_on_shield(&mut self, recovery_seconds: f32, now: u64) {
        if !self.motion.is_recovering_from_block() {
            self.motion.recover_from_block(recovery_seconds);
            (self.blocked_at, self.is_resting) = (now, false);
        }
    }

    /// Returns each hit of its statuses, with the seat of the weapon that began it.
    fn ail(&mut self, entity: Entity, is_invulnerable: bool, harm: &Harm, ctx: &mut Ctx) -> Vec<(Hit, Option<Seat>)> {
        let (now, mut pulses) = (ctx.game_tick(), Vec::new());
        for (status, ailment) in &mut self.ailments {
            let left = ailment.until.saturating_sub(now);
            if ailment.owed > 0.0 && left.is_multiple_of(PULSE_TICKS) && left < ticks(harm.status_seconds) {
                let points = ailment.owed / (left / PULSE_TICKS + 1) as f32;
                ailment.owed -= points;
                pulses.push((ailment.attacker, ailment.seat, (channel_of(*status), points)));
            }
        }
        if self.ailments.extract_if(.., |_, ailment| ailment.until <= now).count() > 0 {
            ctx.put(entity, &self.statuses());
        }
        let pulse = |(attacker, seat, points)| {
            (self.is_alive() && !is_invulnerable)
                .then(|| (self.lose(entity, attacker, Source::Status, points, harm, ctx), seat))
        };
        pulses.into_iter().filter_map(pulse).collect()
    }

    /// Takes points that no defence applies to.
    fn lose(
        &mut self,
        entity: Entity,
        attacker: Entity,
        source: Source,
        (channel, points): (Channel, f32),
        harm: &Harm,
        ctx: &mut Ctx,
    ) -> Hit {
        let mut channels = Channels::default();
        channels[channel] = points;
        self.suffer(
            unplaced_hit(attacker, entity, source, channel, Posture::of(&self.motion.pose).center()),
            &channels,
            harm,
            ctx,
        )
    }

    /// Takes points from its bars, and tells everyone of the hit, with what came of it filled in.
    fn suffer(&mut self, hit: Hit, channels: &Channels, harm: &Harm, ctx: &mut Ctx) -> Hit {
        let lost = drain(&mut self.vitals, channels, harm);
        let broke_shield = lost.shield > 0.0 && self.vitals.now.shield + self.vitals.overshield == 0.0;
        let hit = Hit {
            lost,
            amount: channels.total().max(lost.total()),
            broke_shield,
            killed: self.vitals.now.health == 0.0,
            ..hit
        };
        self.recharges_at = ctx.game_tick() + ticks(harm.recharge_delay_seconds);
        ctx.put(hit.target, &self.vitals);
        ctx.send(hit);
        if hit.killed {
            let Hit { attacker, target, source, part, point, .. } = hit;
            self.died_at = Some(ctx.game_tick());
            self.ailments.clear();
            self.motion.die();
            self.publish_pose(target, ctx);
            ctx.put(target, &self.statuses());
            ctx.send(Killed { attacker, target, rank: self.body.rank, source, part, point });
        }
        hit
    }
}

/// A hit to the body from no direction, that has yet to do anything.
fn unplaced_hit(attacker: Entity, target: Entity, source: Source, channel: Channel, point: Vec3) -> Hit {
    let (part, lost, amount, critical, broke_shield, killed) = Default::default();
    Hit { attacker, target, source, part, channel, point, from: point, lost, amount, critical, broke_shield, killed }
}

/// Each status that a blow gives, with its seconds and the damage that it will deal.
fn statuses(
    damage: &Damage,
    taken: &Channels,
    opens_wounds: bool,
    target: &Fighter,
    harm: &Harm,
) -> Vec<(Status, f32, f32)> {
    let (seconds, has) = (harm.status_seconds, |channel| taken[channel] > 0.0);
    let freezes = target.has(Status::Chilled) && taken[Channel::Cryo] >= target.vitals.full.total() * harm.freeze_share;
    let given = [
        has(Channel::Thermal).then_some((Status::Burning, seconds, taken[Channel::Thermal] * harm.burn_share)),
        has(Channel::Cryo).then_some((Status::Chilled, seconds, 0.0)),
        (has(Channel::Cryo) && freezes).then_some((Status::Frozen, harm.freeze_seconds, 0.0)),
        has(Channel::Arc).then_some((Status::Shocked, harm.recharge_delay_seconds + seconds, 0.0)),
        has(Channel::Toxin).then_some((Status::Poisoned, seconds, taken[Channel::Toxin])),
        opens_wounds.then_some((Status::Bleeding, seconds, taken[Channel::Kinetic] * harm.bleed_share)),
        damage.kinetic.prevents_healing.then_some((Status::Unhealing, seconds, 0.0)),
        damage.status.map(|(status, seconds)| (status, seconds, 0.0)),
    ];
    given.into_iter().flatten().collect()
}

/// The channel that a status is shown in, and deals its damage on.
pub fn channel_of(status: Status) -> Channel {
    match status {
        Status::Burning => Channel::Thermal,
        Status::Chilled | Status::Frozen => Channel::Cryo,
        Status::Shocked => Channel::Arc,
        Status::Poisoned => Channel::Toxin,
        Status::Bleeding => Channel::Kinetic,
        Status::Unhealing | Status::Exposed => Channel::Void,
    }
}

fn is_finite(damage: &Damage) -> bool {
    let it = &damage.kinetic;
    let kinetic = [
        it.base.0,
        it.base.1,
        it.flat.0,
        it.flat.1,
        it.weapon_enhanced,
        it.other_enhanced,
        it.attribute_enhanced,
        it.skill_bonus,
    ];
    let others = [damage.head_multiplier, damage.pierce, damage.stagger_seconds, damage.knockback.element_sum()];
    let shares = damage.energy.iter().chain(&it.convert).map(|(_, points)| *points);
    kinetic.into_iter().chain(others).chain(shares).chain(it.attack_rating).all(f32::is_finite)
}
