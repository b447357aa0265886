//! A world: one router, clock, seed and recording.

mod crossing;
mod door;
mod held;
mod history;
mod jobs;
mod ledger;
mod meter;
mod ports;
mod quarantine;
mod recast;
mod rounds;
mod router;
mod scope;
mod services;
mod shelf;
mod snapshot;
mod summary;
mod table;
mod wiring;

pub use crossing::{Crossing, Told, may_see};
pub use door::{Input, Mail};
pub use held::Held;
pub use history::Segment;
pub use jobs::Pace;
pub use ledger::{Ledger, Records, Writes};
pub use ports::Traced;
pub use quarantine::{Incident, Quarantine, log_fault};
pub use recast::{Recast, Refusal, Retired};
pub use router::{Pulse, Router};
pub use snapshot::{Saves, Snapshot};
pub use summary::{FeatureSummary, Summary, held_json, packed_json, saved_json};

use crate::cast::Cast;
use keel_abi::{Buffer, Clock, Letter};
use keel_contracts::{
    Message,
    protocol::{RecordKey, StoredValue},
    topics::Frame,
};
use std::sync::Arc;

/// The sender of the host's own messages.
pub const HOST_NAME: &str = "keel";

/// A tick handler.
#[derive(Clone, Copy)]
struct Ticker {
    seat: u32,
    handler: u32,
    pauses: bool,
    ends_phase: bool,
}

/// One router, clock, seed and recording. It is on one thread at a time.
pub struct World {
    seed: u64,
    cast: Arc<Cast>,
    router: Router,
    /// What features write in this round, and what they wrote in the last.
    outbox: Buffer,
    inbox: Buffer,
    post: rounds::Post,
    tickers: Vec<Ticker>,
    /// Each frame handler's seat and index.
    painters: Vec<(u32, u32)>,
    /// Whether views run.
    shown: bool,
    door: Vec<Input>,
    jobs: jobs::Runs,
    history: history::History,
    saves: snapshot::Saver,
    incidents: Vec<Incident>,
}

impl World {
    pub(crate) fn new(seed: u64, pace: Pace, records: Records) -> Self {
        let (cast, outbox, inbox, post, tickers, painters, door, history, saves, incidents) = Default::default();
        let (router, jobs) = (Router::new(records), jobs::Runs::new(pace));
        Self {
            seed,
            cast,
            router,
            outbox,
            inbox,
            post,
            tickers,
            painters,
            shown: false,
            door,
            jobs,
            history,
            saves,
            incidents,
        }
    }

    /// Runs one tick: what came in from outside, timers and jobs, then each phase.
    #[inline]
    pub fn tick(&mut self) {
        if self.history.is_replaying() {
            self.replay_steps();
        }
        let paused = self.router.is_paused();
        self.router.step += 1;
        self.router.clock.tick += 1;
        self.router.clock.game_tick += u64::from(!paused);
        if !self.door.is_empty() || self.history.is_replaying() || self.router.ledger.has_pending() {
            self.open_door();
        }
        for index in 0..self.tickers.len() {
            let Ticker { seat, handler, pauses, ends_phase } = self.tickers[index];
            if !(paused && pauses) {
                self.router.deliver(&mut self.outbox, seat, &[Letter { handler, count: 1, start: 0, end: 0 }], &[]);
                self.quarantine_faulted();
                if ends_phase {
                    self.drain();
                }
            }
        }
        if self.router.ledger.has_pending() {
            self.start_jobs();
        }
        if self.router.clock.tick >= self.history.checkpoint_due {
            self.checkpoint(false);
        }
    }

    /// Runs the views once. Their outputs wait for [`take`](Self::take).
    pub fn frame(&mut self, frame: Frame) {
        self.show(true);
        self.router.step += 1;
        self.inbox.clear();
        Frame { paused: frame.paused || self.router.is_paused(), ..frame }.encode(&mut self.inbox);
        let faults = self.incidents.len();
        for (seat, handler) in self.painters.clone() {
            let letter = Letter { handler, count: 1, start: 0, end: self.inbox.len() as u32 };
            self.router.deliver(&mut self.outbox, seat, &[letter], &self.inbox);
            self.quarantine_faulted();
        }
        self.drain();
        if self.incidents.len() > faults {
            // No replay draws frames, so none can reach this state by itself.
            self.checkpoint(true);
        }
    }

    /// Says whether anyone is looking. Views run only if so.
    pub fn show(&mut self, shown: bool) {
        if std::mem::replace(&mut self.shown, shown) != shown {
            self.rewire();
        }
    }

    /// Ticks since the world began.
    pub fn ticks(&self) -> u64 {
        self.router.clock.tick
    }

    /// Whether a feature is here and has not faulted.
    pub fn is_active(&self, feature: &str) -> bool {
        self.router.seats.iter().any(|seat| **seat.member.name() == *feature && seat.quarantine.is_none())
    }

    pub(crate) fn clock(&self) -> Clock {
        self.router.clock
    }

    pub(crate) fn last_entity(&self) -> u64 {
        self.router.ledger.last_entity
    }

    /// Before its first feature starts.
    pub(crate) fn start_at(&mut self, clock: Clock, last_entity: u64) {
        (self.router.clock, self.router.ledger.last_entity) = (clock, last_entity);
    }

    /// Changes records from outside. They do not count as written.
    pub(crate) fn put_records<'a>(&mut self, writes: impl Iterator<Item = (&'a RecordKey, Option<&'a StoredValue>)>) {
        writes.for_each(|(key, value)| _ = self.router.ledger.set_record(key.into(), value.map(Into::into)));
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    pub(crate) fn is_shown(&self) -> bool {
        self.shown
    }

    pub(crate) fn cast(&self) -> &Arc<Cast> {
        &self.cast
    }

    pub(crate) fn pulse(&self) -> Arc<Pulse> {
        self.router.pulse.clone()
    }

    /// Whether the world has left anything for the host since this was last asked.
    #[inline]
    pub(crate) fn wants_attention(&mut self) -> bool {
        std::mem::take(&mut self.router.attention)
    }

    pub(crate) fn take_incidents(&mut self) -> Vec<Incident> {
        std::mem::take(&mut self.incidents)
    }

    pub(crate) fn take_mail(&mut self) -> Vec<Mail> {
        std::mem::take(&mut self.router.mail)
    }

    pub(crate) fn take_writes(&mut self) -> Writes {
        self.router.take_writes()
    }
}
