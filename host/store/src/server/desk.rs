//! Where errands wait for the worker, and news for the game. Its lock is never held while the database is used.

use crate::snapshot::Changes;
use keel_contracts::{
    protocol::{RecordKey, StoredValue},
    topics::{
        Ticket,
        store::{Decided, Owner, Verdict},
    },
};
use keel_runtime::server::{Bell, Denial, Errand, News};
use parking_lot::{Condvar, Mutex};
use std::{
    collections::{BTreeSet, VecDeque},
    mem,
    time::Instant,
};

/// A transaction takes no further proposal once it has so many terms. Its commit is then a small part of its cost, and
/// the game can work on its verdicts while the database works on the next.
const ENOUGH_TERMS: usize = 1024;

/// Errands for one transaction. Owners' records, shared records and mail do not bear on each other, so each kind keeps
/// only its own order.
#[derive(Default)]
pub struct Round {
    pub steps: Vec<Step>,
    pub proposals: Vec<Proposal>,
    pub mail: Vec<Vec<u8>>,
}

pub enum Step {
    Lease(Owner),
    Save(Save),
}

/// Commits and releases with no lease between them. It has one entry for each record, however often that changed.
#[derive(Default)]
pub struct Save {
    pub batch: Option<u64>,
    pub writes: Changes,
    /// They follow the writes.
    pub releases: BTreeSet<Owner>,
}

pub struct Proposal {
    pub ticket: Ticket,
    pub terms: Vec<(RecordKey, [Option<StoredValue>; 2])>,
}

impl Round {
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty() && self.proposals.is_empty() && self.mail.is_empty()
    }

    /// Gives up the proposals beyond those that are enough, unless that would let later mail pass them.
    fn split_off(&mut self) -> Self {
        let mut terms = 0;
        let last = self.proposals.iter().position(|proposal| {
            terms += proposal.terms.len();
            terms >= ENOUGH_TERMS
        });
        let later = last.filter(|_| self.mail.is_empty()).map(|last| self.proposals.split_off(last + 1));
        Self { proposals: later.unwrap_or_default(), ..Self::default() }
    }

    fn save(&mut self, later: Save) {
        let Some(Step::Save(save)) = self.steps.last_mut() else { return self.steps.push(Step::Save(later)) };
        let is_leased = |key: &RecordKey| !save.releases.contains(&Owner::of_key(&key.key));
        save.writes.extend(later.writes.into_iter().filter(|(key, _)| is_leased(key)));
        save.releases.extend(later.releases);
        save.batch = later.batch.or(save.batch);
    }
}

#[derive(Default)]
pub struct Desk {
    state: Mutex<State>,
    arrived: Condvar,
}

#[derive(Default)]
struct State {
    waiting: Round,
    news: VecDeque<News>,
    bell: Bell,
    is_down: bool,
    is_closed: bool,
}

impl State {
    /// Keeps what outlasts an outage, and refuses the rest. Mail is dropped.
    fn hold(&mut self, round: Round) {
        for step in round.steps {
            match step {
                Step::Lease(owner) => self.news.push_back(News::Leased(owner, Err(Denial::Unavailable))),
                Step::Save(save) => self.waiting.save(save),
            }
        }
        let refuse = |Proposal { ticket, .. }| News::Decided(Decided { ticket, verdict: Verdict::Unavailable });
        self.news.extend(round.proposals.into_iter().map(refuse));
    }
}

impl Desk {
    pub fn ask(&self, errand: Errand) {
        let mut state = self.state.lock();
        let mut unwelcome = Round::default();
        let round = if state.is_down { &mut unwelcome } else { &mut state.waiting };
        match errand {
            Errand::Lease(owner) => round.steps.push(Step::Lease(owner)),
            Errand::Release(owner) => round.save(Save { releases: [owner].into(), ..Save::default() }),
            Errand::Commit { batch, writes } => {
                round.save(Save { batch: Some(batch), writes: writes.into_iter().collect(), ..Save::default() });
            }
            Errand::Propose { ticket, terms } => round.proposals.push(Proposal { ticket, terms }),
            Errand::Broadcast(bytes) => round.mail.push(bytes),
        }
        state.hold(unwelcome);
        self.arrived.notify_one();
    }

    pub fn next_news(&self) -> Option<News> {
        self.state.lock().news.pop_front()
    }

    pub fn ring_with(&self, bell: Bell) {
        self.state.lock().bell = bell;
    }

    pub fn close(&self) {
        self.state.lock().is_closed = true;
        self.arrived.notify_one();
    }

    /// Waits until `due`, or for an errand unless the database is down. Returns the next round, and whether that is
    /// the last.
    pub fn take(&self, due: Instant) -> (Round, bool) {
        let mut state = self.state.lock();
        let is_idle = |state: &mut State| !state.is_closed && (state.is_down || state.waiting.is_empty());
        self.arrived.wait_while_until(&mut state, is_idle, due);
        let later = if state.is_closed { Round::default() } else { state.waiting.split_off() };
        (mem::replace(&mut state.waiting, later), state.is_closed)
    }

    /// Reports on a round that was done. Returns whether that ends an outage.
    pub fn succeed(&self, news: Vec<News>) -> bool {
        let mut state = self.state.lock();
        let was_down = mem::take(&mut state.is_down);
        state.news.extend(news.into_iter().chain(was_down.then_some(News::Up)));
        if !state.news.is_empty() {
            state.bell.ring();
        }
        was_down
    }

    /// Takes back a round that failed, ahead of what has come since.
    pub fn fail(&self, round: Round, lost: BTreeSet<Owner>) {
        let mut state = self.state.lock();
        if !mem::replace(&mut state.is_down, true) {
            state.news.push_back(News::Down);
        }
        state.news.extend(lost.into_iter().map(News::Lost));
        let later = mem::take(&mut state.waiting);
        state.hold(round);
        state.hold(later);
    }
}
