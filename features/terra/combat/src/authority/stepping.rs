//! Moving bodies: a player's as its steps arrive, and the rest once a tick.

use super::{Authority, Fighter, fighter::Driver, roster::is_sane};
use crate::{
    arena::Arena,
    motion::{Course, Motion, is_possible},
    targets::Target,
};
use keel_contracts::{
    glam::Vec3,
    prelude::*,
    rate::Pace,
    topics::{Date, net::Peer},
};
use terra_contracts::{
    Drive, Input, Loadout, Look, March, REWIND_TICKS, Refusal, Refused, Stagger, Tread, combat::Step,
};

/// A player earns a step each tick. This many may come at once, after a hitch in the link.
const SPARE_STEPS: u32 = 16;
/// With this many unused, the player has gone quiet, and the body moves on with no input.
const QUIET_STEPS: u32 = 2 * SPARE_STEPS;
/// A stall anywhere makes steps late, and then bunches them, but never puts them ahead of the date. The burst is longer
/// than any stall that a link survives, and the pace allows for a clock that runs a little fast.
const HONEST_PACE: Pace = Pace { burst: 20 * TICK_HZ, refill_seconds: 1.0 / (TICK_HZ + 1) as f32 };
/// A body at rest still steps once in this many ticks, in case a dial or the content has changed under it.
const REST_TICKS: u64 = 32;

/// Where the authority has a player, for its client to predict from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(table = "terra.combat.verdict", down = owner, live)]
pub struct Verdict {
    /// That of the last step that `motion` includes.
    pub sequence: u64,
    /// How often the body has been put somewhere, and the look that it was last given.
    pub placed: (u32, Look),
    pub motion: Motion,
}

/// What one of a player's steps came to, in the client's world and again in the authority's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.combat.stepped", predicted)]
pub struct Stepped {
    /// Its body and its sequence.
    pub step: (Entity, u64),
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
        }
        // Ticks will not do, since a server that stalls gives some up.
        let now = ctx.get::<Date>().map_or(ctx.game_tick(), |date| date.unix_seconds * u64::from(TICK_HZ));
        player.pace.charge(HONEST_PACE, now);
        if player.credit == 0 {
            if player.pace.wait_seconds(HONEST_PACE, now) > 0.0 {
                ctx.send(Refused { body, why: Refusal::TooFast });
            }
            return;
        }
        let is_back = player.credit >= QUIET_STEPS || player.sequence == 0;
        player.credit = if is_back { SPARE_STEPS } else { player.credit - 1 };
        player.sequence = step.sequence;
        // It meets others where its client saw them, as far back as the history goes.
        let crowd = self.history.at(Some(step.seen_tick.max(ctx.game_tick().saturating_sub(REWIND_TICKS))));
        let course = Course { arena: &arena, rules: &rules.movement, crowd, me: body };
        let bashes = fighter.step(&step.input, None, course, ctx);
        ctx.send(Stepped { step: (body, step.sequence), motion: fighter.motion });
        if fighter.has_moved {
            fighter.publish_pose(body, ctx);
        }
        if bashes {
            self.bash(body, Some(step.seen_tick), ctx);
        }
    }

    pub fn drive(&mut self, &Drive { body, input }: &Drive, ctx: &mut Ctx) {
        self.direct(body, Input { walk: input.walk.clamp_length_max(1.0), ..input }, None, ctx);
    }

    pub fn march(&mut self, March(treads): &March, ctx: &mut Ctx) {
        for &Tread { body, to, input: Input { look, crouch, attack, aim, strike, stance, .. } } in treads {
            self.direct(body, Input { look, crouch, attack, aim, strike, stance, ..Input::default() }, Some(to), ctx);
        }
    }

    fn direct(&mut self, body: Entity, input: Input, to: Option<Vec3>, ctx: &mut Ctx) {
        let Some(Fighter { driver: Driver::Script(held, tread), is_resting, .. }) = self.fighters.get_mut(&body) else {
            return;
        };
        let input = Input { look: input.look.turned(0.0, 0.0), ..input };
        if !is_possible(&input) || to.is_some_and(|to| !is_sane(to, 0.0)) {
            return ctx.send(Refused { body, why: Refusal::Malformed });
        }
        *is_resting &= *held == input && to.is_none();
        (*held, *tread) = (input, to);
    }

    /// Changes a body's motion between its steps.
    pub fn nudge(&mut self, body: Entity, ctx: &mut Ctx, change: impl FnOnce(&mut Motion)) {
        if let Some(fighter) = self.fighters.get_mut(&body) {
            change(&mut fighter.motion);
            fighter.publish_pose(body, ctx);
        }
    }

    pub fn stagger(&mut self, &Stagger { body, seconds, knockback }: &Stagger, ctx: &mut Ctx) {
        let frailty = self.fighters.get(&body).map_or(1.0, Fighter::frailty);
        self.nudge(body, ctx, |motion| motion.stagger(seconds * frailty, knockback));
    }

    pub fn simulate(&mut self, ctx: &mut Ctx) {
        let (rules, arena) = (self.rules(ctx), ctx.cache::<Arena>(&self.site));
        let mut bashers = Vec::new();
        self.set_paces(&rules);
        let (now, crowd) = (ctx.game_tick(), self.history.at(None));
        let mut targets = Vec::with_capacity(self.fighters.len());
        for (&me, fighter) in &mut self.fighters {
            if fighter.take_turn(now, Course { arena: &arena, rules: &rules.movement, crowd, me }, ctx) {
                bashers.push(me);
            }
            if fighter.has_moved {
                fighter.publish_pose(me, ctx);
            }
            targets.extend(fighter.is_alive().then(|| Target::of(me, fighter.body.team, &fighter.motion.pose)));
        }
        self.history.record(now, targets.into_iter().collect());
        bashers.into_iter().for_each(|body| self.bash(body, None, ctx));
        self.recover(&rules, ctx);
    }

    /// Ends the tick, after every feature has had its say.
    pub fn report(&mut self, ctx: &mut Ctx) {
        self.watch_conditions(ctx);
        for entity in self.players.values() {
            if let Some(Fighter { driver: Driver::Player(player), motion, .. }) = self.fighters.get(entity) {
                ctx.put(*entity, &Verdict { sequence: player.sequence, placed: player.placed, motion: *motion });
            }
        }
        self.choose_audiences(ctx);
    }
}

impl Fighter {
    /// Steps it, unless its client does or it is at rest. Returns whether a shield bash lands.
    fn take_turn(&mut self, now: u64, course: Course, ctx: &mut Ctx) -> bool {
        match &mut self.driver {
            Driver::Script(..) if self.is_resting && now % REST_TICKS != course.me.0 % REST_TICKS => false,
            Driver::Script(held, tread) => {
                let input = std::mem::replace(held, Input { jump: false, dodge: None, stance: None, ..*held });
                let to = tread.take();
                let is_idle = to.is_none() && input == *held && input.walk.length_squared() == 0.0;
                let before = is_idle.then_some(self.motion);
                let bashes = self.step(&input, to, course, ctx);
                self.is_resting = before.is_some_and(|before| before == self.motion);
                bashes
            }
            Driver::Player(player) if player.credit >= QUIET_STEPS => {
                self.step(&Input { look: self.motion.pose.look, ..Input::default() }, None, course, ctx)
            }
            Driver::Player(player) => {
                player.credit += 1;
                false
            }
        }
    }

    /// With `to`, it marches there. Returns whether a shield bash lands.
    fn step(&mut self, input: &Input, to: Option<Vec3>, course: Course, ctx: &mut Ctx) -> bool {
        let before = self.motion.pose;
        if let Some(choice) = input.stance {
            self.motion.choose_stance(&ctx.row::<Loadout>(course.me).unwrap_or_default(), choice);
        }
        let bashes = match to {
            Some(to) => self.motion.tread(to, input, course),
            None => self.motion.step(input, course),
        };
        self.has_moved |= self.motion.pose != before;
        bashes
    }
}
