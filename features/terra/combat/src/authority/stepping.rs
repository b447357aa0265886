//! Moving bodies: a player's as its steps arrive, and the rest once a tick.

use super::{Authority, Fighter, fighter::Driver};
use crate::{
    arena::Arena,
    motion::{Course, Motion, is_possible},
    targets::Target,
};
use keel_contracts::{prelude::*, topics::net::Peer};
use terra_contracts::{Drive, Input, Loadout, Look, REWIND_TICKS, Refusal, Refused, combat::Step};

/// A player earns a step each tick. This many may come at once, after a hitch in the link.
const SPARE_STEPS: u32 = 16;
/// With this many unused, the player has gone quiet, and the body moves on with no input.
const QUIET_STEPS: u32 = 2 * SPARE_STEPS;

/// Where the authority has a player, for its client to predict from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(table = "terra.combat.verdict", down = owner)]
pub struct Verdict {
    pub tick: u64,
    /// That of the last step that `motion` includes.
    pub sequence: u64,
    /// How often the body has been put somewhere, and the look that it was last given.
    pub placed: (u32, Look),
    pub motion: Motion,
}

impl Authority {
    pub fn step(&mut self, peer: Peer, step: &Step, ctx: &mut Ctx) {
        let (rules, arena) = (self.rules(ctx), ctx.cache::<Arena>(&self.site));
        let Some(body) = self.body_of(peer) else { return };
        let Some(fighter) = self.fighters.get_mut(&body) else { return };
        let Driver::Player(player) = &mut fighter.driver else { return };
        if !is_possible(&step.input) || step.sequence <= player.sequence {
            return ctx.send(Refused { body, why: Refusal::Malformed });
        } else if player.credit == 0 {
            return ctx.send(Refused { body, why: Refusal::TooFast });
        }
        let is_back = player.credit >= QUIET_STEPS || player.sequence == 0;
        player.credit = if is_back { SPARE_STEPS } else { player.credit - 1 };
        player.sequence = step.sequence;
        // It meets others where its client saw them, as far back as the history goes.
        let crowd = self.history.at(Some(step.seen_tick.max(ctx.game_tick().saturating_sub(REWIND_TICKS))));
        let bashes = fighter.step(&step.input, Course { arena: &arena, rules: &rules.movement, crowd, me: body }, ctx);
        if fighter.has_moved {
            fighter.publish_pose(body, ctx);
        }
        if bashes {
            self.bash(body, Some(step.seen_tick), ctx);
        }
    }

    pub fn drive(&mut self, drive: &Drive, ctx: &mut Ctx) {
        let input = Input {
            look: drive.input.look.turned(0.0, 0.0),
            walk: drive.input.walk.clamp_length_max(1.0),
            ..drive.input
        };
        match self.fighters.get_mut(&drive.body).map(|fighter| &mut fighter.driver) {
            Some(Driver::Script(held)) if is_possible(&input) => *held = input,
            Some(Driver::Script(_)) => ctx.send(Refused { body: drive.body, why: Refusal::Malformed }),
            _ => {}
        }
    }

    /// Changes a body's motion between its steps.
    pub fn nudge(&mut self, body: Entity, ctx: &mut Ctx, change: impl FnOnce(&mut Motion)) {
        if let Some(fighter) = self.fighters.get_mut(&body) {
            change(&mut fighter.motion);
            fighter.publish_pose(body, ctx);
        }
    }

    pub fn simulate(&mut self, ctx: &mut Ctx) {
        let (rules, arena) = (self.rules(ctx), ctx.cache::<Arena>(&self.site));
        let mut bashers = Vec::new();
        self.set_paces(&rules);
        for (entity, fighter) in &mut self.fighters {
            let input = match &mut fighter.driver {
                Driver::Script(held) => {
                    Some(std::mem::replace(held, Input { jump: false, dodge: None, stance: None, ..*held }))
                }
                Driver::Player(player) if player.credit >= QUIET_STEPS => {
                    Some(Input { look: fighter.motion.pose.look, ..Input::default() })
                }
                Driver::Player(player) => {
                    player.credit += 1;
                    None
                }
            };
            let course = Course { arena: &arena, rules: &rules.movement, crowd: self.history.at(None), me: *entity };
            if input.is_some_and(|input| fighter.step(&input, course, ctx)) {
                bashers.push(*entity);
            }
            if fighter.has_moved {
                fighter.publish_pose(*entity, ctx);
            }
        }
        let living = self.fighters.iter().filter(|(_, fighter)| fighter.is_alive());
        let targets = living.map(|(entity, fighter)| Target::of(*entity, fighter.body.team, &fighter.motion.pose));
        self.history.record(ctx.game_tick(), targets.collect());
        bashers.into_iter().for_each(|body| self.bash(body, None, ctx));
        self.recover(&rules, ctx);
    }

    /// Ends the tick, after every feature has had its say.
    pub fn report(&mut self, ctx: &mut Ctx) {
        for (entity, fighter) in &self.fighters {
            if let Driver::Player(player) = &fighter.driver {
                let (tick, motion) = (ctx.game_tick(), fighter.motion);
                ctx.put(*entity, &Verdict { tick, sequence: player.sequence, placed: player.placed, motion });
            }
        }
        self.choose_audiences(ctx);
    }
}

impl Fighter {
    /// Returns whether a shield bash lands.
    fn step(&mut self, input: &Input, course: Course, ctx: &mut Ctx) -> bool {
        let before = self.motion.pose;
        if let Some(choice) = input.stance {
            self.motion.choose_stance(&ctx.row::<Loadout>(course.me).unwrap_or_default(), choice);
        }
        let bashes = self.motion.step(input, course);
        self.has_moved |= self.motion.pose != before;
        bashes
    }
}
