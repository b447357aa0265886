//! Whom each blow counts for.

use super::{contest::Contest, entrant::Entrant};
use crate::{
    content::Rules,
    link::Period,
    recap::{Family, Means},
};
use keel_contracts::{prelude::*, ticks};
use realm_contracts::{Art, SkillKill};
use std::collections::BTreeMap;
use terra_contracts::{Credited, Hit, Part, Seat, Source};

/// By target, and then by striker: the tick until which a wound earns an assist, and the seat that dealt it.
#[derive(Default, Serialize, Deserialize)]
pub struct Wounds<K: Ord>(BTreeMap<Entity, BTreeMap<K, (u64, Option<Seat>)>>);

impl<K: Ord + Copy> Wounds<K> {
    pub fn heal(&mut self, now: u64) {
        self.0.retain(|_, wounds| wounds.values().any(|(until, _)| now <= *until));
    }

    /// If the hit kills, it gives those who assisted, each with their seat.
    pub fn note(&mut self, hit: &Hit, by: Option<K>, seat: Option<Seat>, ctx: &mut Ctx) -> Vec<(K, Option<Seat>)> {
        let now = ctx.game_tick();
        if let Some(striker) = by.filter(|_| hit.lost.total() > 0.0) {
            let until = now + ticks(ctx.content::<Rules>().general.assist_seconds);
            self.0.entry(hit.target).or_default().insert(striker, (until, seat));
        }
        let wounds = if hit.killed { self.0.remove(&hit.target) } else { None }.into_iter().flatten();
        let assists = wounds.filter(|(helper, (until, _))| Some(*helper) != by && now <= *until);
        assists.map(|(helper, (_, seat))| (helper, seat)).collect()
    }
}

impl Entrant {
    pub fn assist(&mut self, seat: Option<Seat>) {
        self.tally.assists += 1;
        self.wield(seat, |usage| usage.assists += 1);
    }

    /// Counts a blow of theirs, and the kill if it was one.
    pub fn strike(&mut self, hit: &Hit, seat: Option<Seat>) {
        self.wield(seat, |usage| usage.damage += f64::from(hit.lost.total()));
        if !hit.killed {
            return;
        }
        let family = seat.and_then(|seat| self.weapons.get(&seat)).map(|weapon| &weapon.family);
        let means = match (hit.source, family) {
            (Source::Gun, _) | (Source::Status, Some(Family::Gun(_))) => Means::Gun,
            (Source::Melee | Source::Bash, _) | (Source::Status, Some(Family::Melee(_))) => Means::Melee,
            (Source::Takedown, _) => Means::Takedown,
            (Source::Skill | Source::Status | Source::World, _) => Means::Skill,
        };
        let precise = u32::from(means == Means::Gun && hit.part == Part::Head);
        *self.tally.kills.entry(means).or_default() += 1;
        self.tally.precision_kills += precise;
        self.streak += u32::from(self.is_alive);
        self.tally.best_streak = self.tally.best_streak.max(self.streak);
        self.wield(seat, |usage| {
            usage.kills += 1;
            usage.precision_kills += precise;
        });
    }
}

impl Contest {
    fn involves_player(&self, hit: &Hit) -> bool {
        [hit.attacker, hit.target]
            .into_iter()
            .filter_map(|body| self.find(body))
            .any(|it| self.entrants[it].is_player())
    }

    /// `combat` credits no blow between bots. Each has one gun, and its wrist blades.
    pub fn hit(&mut self, hit: &Hit, ctx: &mut Ctx) {
        if !self.involves_player(hit) {
            self.count(hit, Some(if hit.source == Source::Melee { Seat::Wrist } else { Seat::W1 }), ctx);
        }
    }

    pub fn credit(&mut self, credited: &Credited, ctx: &mut Ctx) {
        if self.involves_player(&credited.hit) {
            self.count(&credited.hit, credited.seat, ctx);
        }
    }

    fn count(&mut self, hit: &Hit, seat: Option<Seat>, ctx: &mut Ctx) {
        let (rules, now, victim) = (ctx.content::<Rules>(), ctx.game_tick(), self.find(hit.target));
        // A decoy is worth nothing.
        if self.period != Period::Playing || self.fixture.mode.has_teams() && victim.is_none() {
            return;
        }
        let striker = self.find(hit.attacker).filter(|_| hit.attacker != hit.target);
        striker.into_iter().for_each(|striker| self.entrants[striker].strike(hit, seat));
        for (helper, seat) in self.wounds.note(hit, striker, seat, ctx) {
            self.entrants[helper].assist(seat);
        }
        if !hit.killed {
            return;
        }
        if let Some(striker) = striker {
            self.scores[usize::from(self.entrants[striker].side)] += rules.general.points.kill;
        }
        if let Some(victim) = victim {
            let by = striker.map(|striker| self.entrants[striker].name.clone());
            self.entrants[victim].die();
            self.entrants[victim].fall = Some((now + ticks(rules.arena.respawn_seconds), by));
        }
    }

    /// Files a skill kill that has just been counted under the kind of skill that made it.
    pub fn refile(&mut self, &SkillKill { attacker, target, art }: &SkillKill) {
        let was_counted =
            self.period == Period::Playing && (!self.fixture.mode.has_teams() || self.find(target).is_some());
        let Some(striker) = self.find(attacker).filter(|_| was_counted) else { return };
        let tally = &mut self.entrants[striker].tally;
        let means = match art {
            Art::Ultimate => return tally.ultimate_kills += 1,
            Art::Tentacle => Means::Tentacle,
            Art::Ordnance => Means::Ordnance,
        };
        if let Some(skill_kills) = tally.kills.get_mut(&Means::Skill).filter(|kills| **kills > 0) {
            *skill_kills -= 1;
            *tally.kills.entry(means).or_default() += 1;
        }
    }
}
