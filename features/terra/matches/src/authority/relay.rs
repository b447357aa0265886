//! The objective of a team match: a place that one team must hold alone.

use super::{contest::Contest, entrant::seconds_until};
use crate::{
    content::Rules,
    link::{Period, Relay},
};
use keel_contracts::{prelude::*, ticks};

/// Progress is shown in steps of this many percent, so that it is not sent in every tick.
const STEP_PERCENT: u64 = 5;

#[derive(Default, Serialize, Deserialize)]
pub struct Capture {
    pub opens_at: u64,
    /// By side.
    pub captures: [u32; 2],
    is_there: [bool; 2],
    /// The side that last held it alone, and for how long.
    side: usize,
    held_ticks: u64,
}

impl Capture {
    pub fn shown(&self, period: Period, ctx: &Ctx) -> Relay {
        let share = 100 * self.held_ticks / ticks(ctx.content::<Rules>().arena.relay.hold_seconds);
        match (seconds_until(self.opens_at, ctx), self.is_there) {
            _ if period != Period::Playing => Relay::Resting { seconds_left: 0 },
            (0, [false, false]) => Relay::Open,
            (0, [true, true]) => Relay::Contested,
            (0, _) => Relay::Held { side: self.side as u8, percent: (share - share % STEP_PERCENT) as u8 },
            (seconds_left, _) => Relay::Resting { seconds_left },
        }
    }
}

impl Contest {
    /// Progress stands while both teams are there, runs down while neither is, and is lost to the other team.
    pub(super) fn contest_relay(&mut self, ctx: &mut Ctx) {
        let (rules, now, capture) = (&ctx.content::<Rules>().arena.relay, ctx.game_tick(), &mut self.capture);
        let Some(grounds) = self.grounds.as_ref().filter(|_| now >= capture.opens_at) else { return };
        let there = self.entrants.iter_mut().filter(|it| it.feet(ctx).is_some_and(|feet| grounds.relay.holds(feet)));
        let there: Vec<_> = there.collect();
        capture.is_there = [0, 1].map(|side| there.iter().any(|entrant| entrant.side == side));
        match capture.is_there {
            [true, true] => return,
            [false, false] => return capture.held_ticks = capture.held_ticks.saturating_sub(1),
            is_there if is_there[capture.side] => capture.held_ticks += 1,
            _ => (capture.side, capture.held_ticks) = (1 - capture.side, 1),
        }
        if capture.held_ticks >= ticks(rules.hold_seconds) {
            there.into_iter().for_each(|entrant| entrant.tally.captures += 1);
            capture.captures[capture.side] += 1;
            self.scores[capture.side] = self.scores[capture.side].saturating_add(rules.team_points);
            (capture.opens_at, capture.held_ticks) = (now + ticks(rules.rest_seconds), 0);
            capture.is_there = [false; 2];
        }
    }
}
