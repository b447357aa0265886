//! What tells a cheat from an honest player on a bad link. Each answers with words for the case when it trips.

use crate::{case::Rejects, content::Signals};
use keel_contracts::{prelude::*, rate::Allowance};
use terra_contracts::{Look, Refusal};

const MINUTE: u64 = (1 << 60) - 1;
/// A hit counts as a snap's if it comes within this many steps.
const SNAP_STEPS: u64 = 2;
/// After this many steps without a hit, the same victim counts as a new one.
const ENGAGEMENT_STEPS: u64 = 2 * TICK_HZ as u64;
/// An instance that runs fewer ticks than this in a second cannot take every step of an honest client.
const STEADY_HZ: u64 = TICK_HZ as u64 - 2;

/// Tells when the instance itself has fallen behind the date.
#[derive(Default, Serialize, Deserialize)]
pub struct Pulse {
    /// The last second that began, and the tick at which it did.
    last: Option<(u64, u64)>,
}

impl Pulse {
    pub fn is_slow(&mut self, seconds: u64, now: u64) -> bool {
        let last = self.last.replace((seconds, now));
        last.is_some_and(|(then, tick)| now.saturating_sub(tick) < STEADY_HZ * seconds.saturating_sub(then))
    }
}

/// It counts bad seconds and not refusals, since one hitch can bring a hundred of those.
#[derive(Default, Serialize, Deserialize)]
pub struct Refusals {
    pub counts: Rejects,
    stepped_tick: u64,
    /// How many steps came in that tick.
    #[serde(default)]
    bunched: u32,
    #[serde(default)]
    steps: Allowance,
    #[serde(default)]
    is_sped_up: bool,
    excused_until_tick: u64,
    /// Until then, a request may have been meant for the instance that the player came from.
    #[serde(default)]
    settled_tick: u64,
    second: u64,
    in_second: u32,
    /// A bit for each second, with this one lowest.
    malformed: u64,
    refused: u64,
}

impl Refusals {
    pub fn from_arrival(now: u64) -> Self {
        Self { settled_tick: now + u64::from(TICK_HZ), ..Self::default() }
    }

    pub fn excuse(&mut self, now: u64, seconds: u64) {
        self.excused_until_tick = self.excused_until_tick.max(now + seconds * u64::from(TICK_HZ));
    }

    /// A stalled client or link shows as a gap, and a stalled server as a bunch. `clock` is the date, in ticks.
    pub fn step(&mut self, now: u64, clock: u64, signals: &Signals) {
        let gap = now.saturating_sub(std::mem::replace(&mut self.stepped_tick, now));
        self.bunched = if gap == 0 { self.bunched.saturating_add(1) } else { 1 };
        if gap.max(self.bunched.into()) >= signals.hitch_ticks.into() {
            self.excuse(now, 1);
        }
        self.steps.charge(signals.steps, clock);
        self.is_sped_up = self.steps.wait_seconds(signals.steps, clock) > 0.0;
    }

    pub fn count(&mut self, why: Refusal, now: u64, signals: &Signals) -> Option<String> {
        if now < self.settled_tick {
            return None;
        }
        let lag_may_cause =
            matches!(why, Refusal::TooFast | Refusal::FalseOrigin | Refusal::ThroughWall | Refusal::NoAmmo);
        let is_excused = lag_may_cause && now < self.excused_until_tick && !self.is_sped_up;
        let count = self.counts.entry(format!("{why:?}{}", if is_excused { " (in lag)" } else { "" })).or_default();
        *count = count.saturating_add(1);
        let second = now / u64::from(TICK_HZ);
        let passed = second.saturating_sub(std::mem::replace(&mut self.second, second)).min(60);
        if passed > 0 {
            (self.malformed, self.refused) = ((self.malformed << passed) & MINUTE, (self.refused << passed) & MINUTE);
            self.in_second = 0;
        }
        self.malformed |= u64::from(why == Refusal::Malformed);
        self.in_second += u32::from(lag_may_cause && !is_excused);
        self.refused |= u64::from(self.in_second >= signals.refused_a_second.max(1));
        let (seconds, what) = if self.malformed.count_ones() >= signals.malformed_seconds {
            (&mut self.malformed, "Malformed requests")
        } else if self.refused.count_ones() >= signals.refused_seconds {
            (&mut self.refused, "Refused requests, on a steady link,")
        } else {
            return None;
        };
        Some(format!("{what} in {} seconds of a minute.", std::mem::take(seconds).count_ones()))
    }
}

/// It goes by the client's own steps, so lag that bunches them makes no turn look faster.
#[derive(Default, Serialize, Deserialize)]
pub struct Aim {
    look: Option<Look>,
    steps: u64,
    snapped_at: Option<u64>,
    /// Who was last hit, and at which step.
    last_hit: Option<(Entity, u64)>,
    /// A bit for each engagement, with the last lowest. It is set if the first hit came of a snap.
    snaps: u64,
}

impl Aim {
    pub fn step(&mut self, look: Look, signals: &Signals) {
        self.steps += 1;
        let Some(was) = self.look.replace(look) else { return };
        if was.direction().dot(look.direction()) <= libm::cosf(signals.snap_degrees.to_radians()) {
            self.snapped_at = Some(self.steps);
        }
    }

    pub fn hit(&mut self, victim: Entity, signals: &Signals) -> Option<String> {
        let last = self.last_hit.replace((victim, self.steps));
        if last.is_some_and(|(was, at)| at == self.steps || was == victim && self.steps < at + ENGAGEMENT_STEPS) {
            return None;
        }
        let is_snap = self.snapped_at.take().is_some_and(|at| self.steps <= at + SNAP_STEPS);
        self.snaps = ((self.snaps << 1) | u64::from(is_snap)) & ((1 << signals.of_engagements) - 1);
        let Signals { snaps, of_engagements, snap_degrees, .. } = signals;
        (self.snaps.count_ones() >= *snaps).then(|| {
            self.snaps = 0;
            format!("{snaps} first hits of the last {of_engagements} came at once after a turn of {snap_degrees}° or more in one step.")
        })
    }
}
