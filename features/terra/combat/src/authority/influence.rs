//! What other features' claims and tables do to bodies: modifiers, bullet time and who is told of a cloak.

use super::{Authority, Fighter};
use crate::{content::Rules, motion::Pace, news::News};
use keel_contracts::{
    prelude::*,
    topics::{Address, net::Audience},
};
use std::collections::BTreeMap;
use terra_contracts::{Modifier, Modifiers, Status, Vision};

impl Authority {
    pub fn modify(&mut self, claims: Vec<(String, Modifiers)>, ctx: &mut Ctx) {
        let mut folded = BTreeMap::<Entity, Modifier>::new();
        for (entity, modifier) in claims.into_iter().flat_map(|(_, claim)| claim.0) {
            let sum = folded.entry(entity).or_default();
            *sum = fold(*sum, modifier);
        }
        let overshield =
            |modifiers: &BTreeMap<Entity, Modifier>, entity| modifiers.get(entity).map_or(0.0, |it| it.overshield);
        for (entity, fighter) in &mut self.fighters {
            let (before, now) = (overshield(&self.modifiers, entity), overshield(&folded, entity));
            if now != before {
                fighter.vitals.overshield = (fighter.vitals.overshield + (now - before).max(0.0)).min(now);
                ctx.put(*entity, &fighter.vitals);
            }
        }
        self.modifiers = folded;
    }

    pub(super) fn modifier(&self, entity: Entity) -> Modifier {
        self.modifiers.get(&entity).copied().unwrap_or_default()
    }

    pub(super) fn set_paces(&mut self, rules: &Rules) {
        let slowing = self.fighters.iter().filter_map(|(entity, fighter)| {
            let time_scale = self.modifier(*entity).time_scale.min(fighter.motion.own_time_scale(&rules.movement));
            (time_scale < 1.0).then_some((*entity, fighter.motion.pose.position, time_scale))
        });
        let slowing: Vec<_> = slowing.collect();
        for (entity, fighter) in &mut self.fighters {
            let modifier = self.modifiers.get(entity).copied().unwrap_or_default();
            let near = slowing.iter().filter(|(source, position, _)| {
                let is_scripted = fighter.body.peer.is_none() && source != entity;
                is_scripted && position.distance(fighter.motion.pose.position) <= rules.movement.bullet_time_m
            });
            fighter.motion.pace = Pace {
                moving: modifier.move_speed * if fighter.has(Status::Chilled) { rules.harm.chill_pace } else { 1.0 },
                drawing: modifier.draw_speed,
                aiming: modifier.aim_speed,
                time_scale: near.map(|(.., time_scale)| *time_scale).fold(modifier.time_scale, f32::min),
                rooted: modifier.rooted || fighter.has(Status::Frozen),
                third_person: modifier.third_person,
            };
        }
    }

    pub(super) fn choose_audiences(&self, ctx: &mut Ctx) {
        let mut cloaked = self.fighters.iter().filter(|(_, fighter)| fighter.body.cloak.is_some()).peekable();
        if cloaked.peek().is_none() {
            return;
        }
        let viewers = self.players.iter().filter_map(|(peer, entity)| {
            Some((*peer, self.fighters.get(entity)?, ctx.row::<Vision>(*entity).unwrap_or_default()))
        });
        let viewers: Vec<_> = viewers.collect();
        for (entity, hidden) in cloaked {
            let seeing = viewers.iter().filter(|(_, viewer, vision)| viewer.sees(hidden, vision));
            let audience = Audience { owner: hidden.body.peer, only: Some(seeing.map(|(peer, ..)| *peer).collect()) };
            if ctx.row(*entity).as_ref() != Some(&audience) {
                ctx.put(*entity, &audience);
            }
        }
    }

    /// It asks who sees the body now, since a new body has no audience until the end of the tick.
    pub fn report_news(&self, news: News, ctx: &mut Ctx) {
        let (body, attacker) = news.parties();
        let subject = self.fighters.get(&body);
        if subject.is_some_and(|subject| subject.body.cloak.is_none()) {
            return ctx.send(news);
        }
        for (peer, player) in &self.players {
            let (pair, vision) = (self.fighters.get(player).zip(subject), ctx.row(*player).unwrap_or_default());
            if *player == attacker || pair.is_some_and(|(viewer, subject)| viewer.sees(subject, &vision)) {
                ctx.post(Address::Peer(*peer), news);
            }
        }
    }
}

impl Fighter {
    fn sees(&self, other: &Self, vision: &Vision) -> bool {
        let distance_m = self.motion.pose.position.distance(other.motion.pose.position);
        vision.clarity(self.body.team, &other.body, distance_m) > 0.0
    }
}

/// A claim may come from a mod, so a number that makes no sense counts for nothing.
fn fold(sum: Modifier, next: Modifier) -> Modifier {
    let factor = |sum: f32, next: f32| if next.is_nan() { sum } else { (sum * next).clamp(0.05, 4.0) };
    Modifier {
        move_speed: factor(sum.move_speed, next.move_speed),
        draw_speed: factor(sum.draw_speed, next.draw_speed),
        aim_speed: factor(sum.aim_speed, next.aim_speed),
        time_scale: sum.time_scale.min(next.time_scale).max(0.01),
        overshield: sum.overshield.max(next.overshield).min(1e6),
        third_person: sum.third_person || next.third_person,
        rooted: sum.rooted || next.rooted,
        invulnerable: sum.invulnerable || next.invulnerable,
    }
}
