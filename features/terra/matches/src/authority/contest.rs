//! One match, from the first arrival to its end.

use super::{
    SECOND,
    archive::Part,
    arena::Grounds,
    credit::Wounds,
    entrant::{Entrant, seconds_until},
    relay::Capture,
};
use crate::{
    content::{Limits, Rules},
    link::{Fallen, Period, Race, Scoreline},
    recap::{Ending, Heading, Mastery, Recap, best_of},
};
use campaign_contracts::{Area, Character};
use keel_contracts::{prelude::*, ticks, topics::server::ServerInfo};
use realm_contracts::Fixture;
use terra_contracts::{Flow, Loadout, Modifiers, Revive, Spawned};

#[derive(Serialize, Deserialize)]
pub struct Contest {
    pub fixture: Fixture,
    pub(super) heading: Heading,
    pub period: Period,
    /// The tick at which the period ends, if it has an end.
    until: u64,
    /// They keep their places here to the end.
    pub(super) entrants: Vec<Entrant>,
    pub(super) wounds: Wounds<usize>,
    pub(super) scores: [u32; 2],
    pub(super) capture: Capture,
    /// A team match has them from the first arrival.
    pub(super) grounds: Option<Grounds>,
    pub(super) modifiers: Modifiers,
    played_ticks: u64,
    deserted_ticks: u64,
}

fn date(ctx: &mut Ctx) -> u64 {
    ctx.unix_seconds()
}

impl Contest {
    pub fn new(fixture: Fixture, ctx: &mut Ctx) -> Self {
        let (server, began_unix_seconds) = (ctx.get::<ServerInfo>().unwrap_or_default(), date(ctx));
        let heading = Heading {
            id: format!("{:x}/{}/{began_unix_seconds}", server.id, server.instance.unwrap_or_default()),
            activity: fixture.name.clone(),
            mode: fixture.mode,
            size: fixture.size,
            place: String::new(),
            began_unix_seconds,
            seconds: 0,
        };
        if fixture.mode.has_teams() {
            super::arena::lay_down_rules(fixture.mode, ctx);
        }
        let (period, until, entrants, wounds, scores, capture, grounds, modifiers, played_ticks, deserted_ticks) =
            Default::default();
        Self {
            fixture,
            heading,
            period,
            until,
            entrants,
            wounds,
            scores,
            capture,
            grounds,
            modifiers,
            played_ticks,
            deserted_ticks,
        }
    }

    pub fn id(&self) -> &str {
        &self.heading.id
    }

    pub(super) fn find(&self, body: Entity) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.body == Some(body))
    }

    pub(super) fn present(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.iter().filter(|entrant| entrant.body.is_some())
    }

    pub(super) fn limits<'a>(&self, rules: &'a Rules) -> Option<&'a Limits> {
        rules.of(self.fixture.mode).limits.as_ref()
    }

    pub(super) fn team_size(&self) -> usize {
        usize::from(self.fixture.size).div_ceil(2)
    }

    fn score_limit(&self, limits: &Limits) -> u32 {
        limits.score.saturating_mul(self.team_size() as u32)
    }

    /// A player who comes back takes up their own row again.
    pub fn join(&mut self, body: Entity, character: &Character, ctx: &mut Ctx) {
        let (id, area) = (character.run.character, ctx.get::<Area>().unwrap_or_default());
        if self.entrants.is_empty() {
            self.until = ctx.game_tick() + ticks(ctx.content::<Rules>().arena.wait_seconds);
        }
        let known = self.entrants.iter().position(|entrant| entrant.character.is_some_and(|(own, _)| own == id));
        let index = known.unwrap_or_else(|| {
            let players = |side| self.present().filter(|it| it.is_player() && it.side == side).count();
            let matched = self.fixture.teams.iter().position(|team| team.contains(&id)).map(|side| side > 0);
            let side = u8::from(self.fixture.mode.has_teams() && matched.unwrap_or_else(|| players(1) < players(0)));
            let (name, character) = (character.name.clone(), Some((id, character.order)));
            self.entrants.push(Entrant::new(name, character, side));
            self.entrants.len() - 1
        });
        self.entrants[index].embody(body, ctx);
        if self.fixture.mode.has_teams() {
            self.grounds = Some(Grounds::of(&area, ctx.content()));
            self.field(index, ctx);
            self.fill(ctx);
        } else if self.period == Period::Waiting {
            self.begin(ctx);
        }
        self.heading.place = area.info.name;
    }

    /// It gives their part so far, unless the match is over.
    pub fn leave(&mut self, body: Entity, ctx: &mut Ctx) -> Option<Part> {
        let (index, mastery) = self.find(body).zip(self.mastery_of(body))?;
        self.entrants[index].body = None;
        ctx.remove::<Fallen>(body);
        self.fill(ctx);
        (self.period != Period::Over).then(|| Part { recap: self.stamp(None, ctx.content()), mastery })
    }

    pub fn mastery_of(&self, body: Entity) -> Option<Mastery> {
        let mut mastery = self.entrants[self.find(body)?].mastery.clone();
        if let Some(best) = best_of(&mastery).map(|(family, _)| family.clone()) {
            mastery.entry(best).and_modify(|usage| usage.primaries = 1);
        }
        Some(mastery)
    }

    pub fn rearm(&mut self, body: Entity, loadout: Option<&Loadout>, ctx: &mut Ctx) {
        if let Some((index, loadout)) = self.find(body).zip(loadout) {
            self.entrants[index].rearm(loadout, ctx);
        }
    }

    /// One who leaves keeps the tag and the rank that they left with.
    pub fn note_looks(&mut self, body: Entity, ctx: &mut Ctx) {
        if let Some(index) = self.find(body).filter(|_| ctx.row::<Character>(body).is_some()) {
            self.entrants[index].note_looks(body, ctx);
        }
    }

    pub fn note_flow(&mut self, body: Entity, flow: Option<&Flow>) {
        if let Some((index, flow)) = self.find(body).zip(flow) {
            let peak = &mut self.entrants[index].peak_flow;
            *peak = flow.tier.max(*peak);
        }
    }

    pub fn rise(&mut self, &Spawned { body }: &Spawned, ctx: &mut Ctx) {
        let Some(index) = self.find(body) else { return };
        (self.entrants[index].is_alive, self.entrants[index].fall) = (true, None);
        ctx.remove::<Fallen>(body);
        self.field(index, ctx);
    }

    fn begin(&mut self, ctx: &mut Ctx) {
        let (rules, now) = (ctx.content::<Rules>(), ctx.game_tick());
        self.until = self.limits(rules).map_or(now, |limits| now + ticks(limits.seconds));
        (self.period, self.heading.began_unix_seconds) = (Period::Playing, date(ctx));
        self.capture.opens_at = now + ticks(rules.arena.relay.opens_seconds);
    }

    /// It says when the match should end, and why.
    pub fn tick(&mut self, ctx: &mut Ctx) -> Option<Ending> {
        let (rules, now) = (ctx.content::<Rules>(), ctx.game_tick());
        let players = self.present().filter(|entrant| entrant.is_player()).count();
        let (is_full, mut ending) = (players >= self.fixture.teams.iter().map(Vec::len).sum(), None);
        match self.period {
            Period::Waiting if !self.entrants.is_empty() && (is_full || now >= self.until) => {
                (self.period, self.until) = (Period::Countdown, now + ticks(rules.arena.countdown_seconds));
                self.fill(ctx);
            }
            Period::Countdown if now >= self.until => self.begin(ctx),
            Period::Playing => ending = self.play(players, ctx),
            _ => {}
        }
        if self.fixture.mode.has_teams() {
            self.restrain(ctx);
        }
        let race = self.limits(rules).zip(self.grounds.as_ref()).map(|(limits, grounds)| Race {
            scores: self.scores,
            limit: self.score_limit(limits),
            captures: self.capture.captures,
            relay: self.capture.shown(self.period, ctx),
            relay_at: grounds.relay.position,
            relay_radius_m: grounds.relay.radius_m,
        });
        let scoreline = Scoreline { period: self.period, seconds_left: seconds_until(self.until, ctx), race };
        if ctx.get().as_ref() != Some(&scoreline) {
            ctx.set(&scoreline);
        }
        ending
    }

    fn play(&mut self, players: usize, ctx: &mut Ctx) -> Option<Ending> {
        let (rules, now) = (ctx.content::<Rules>(), ctx.game_tick());
        self.played_ticks += 1;
        if self.played_ticks.is_multiple_of(SECOND) {
            self.heading.seconds += 1;
            self.entrants.iter_mut().filter(|entrant| entrant.body.is_some()).for_each(Entrant::count_second);
            self.wounds.heal(now);
        }
        self.deserted_ticks = if players == 0 { self.deserted_ticks + 1 } else { 0 };
        if self.deserted_ticks >= ticks(rules.general.abandon_seconds) {
            return Some(Ending::Abandoned);
        }
        let limit = self.score_limit(self.limits(rules)?);
        self.bring_back(ctx);
        self.contest_relay(ctx);
        let is_won = self.scores.iter().any(|score| *score >= limit);
        is_won.then_some(Ending::ScoreLimit).or((now >= self.until).then_some(Ending::TimeLimit))
    }

    /// Freezes the Results, and raises the players who are down, so that nothing stands between them and the recap.
    pub fn end(&mut self, ending: Ending, ctx: &mut Ctx) -> Recap {
        let recap = self.stamp(Some(ending), ctx.content());
        (self.period, self.until) = (Period::Over, ctx.game_tick());
        let fallen = self.present().filter(|entrant| entrant.is_player() && !entrant.is_alive);
        fallen.filter_map(|entrant| entrant.body).for_each(|body| ctx.send(Revive(body)));
        self.fill(ctx);
        recap
    }
}
