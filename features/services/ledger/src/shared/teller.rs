//! Takes entries, and has the database make them in batches. One is drafted while the one before is being saved.

use super::{
    draft::{Draft, Forecast},
    records::{Entry, Held, balance_of},
};
use crate::entry;
use keel_contracts::{
    prelude::*,
    topics::{
        Ticket,
        store::{Changed, Decided, Owner, Proposal, Verdict},
    },
};
use ledger_contracts::{
    Balance, Post, Receipt, Refusal,
    shared::{Moved, Settled, Submit},
};
use std::collections::{BTreeSet, VecDeque};

const MAX_WAITING: usize = 16_384;
/// It bounds the time that one step takes.
const MAX_BATCH: usize = 512;

/// From the ledger to itself. It is heard in the next round, so all that came in this one is dealt with together.
#[derive(Serialize, Deserialize, Data)]
#[topic(event = "ledger.turn")]
pub struct Turn;

/// Entries that are with the database.
#[derive(Serialize, Deserialize)]
struct Batch {
    ticket: Ticket,
    submits: Vec<Submit>,
    /// What comes of each if it is saved. Even a refusal waits for that, since it may rest on a balance that another
    /// server has changed, or be of a key that is in the archive.
    outcomes: Vec<Result<Receipt, Refusal>>,
    forecast: Forecast,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Teller {
    /// This server's id, if this is its services' world.
    pub server: Option<u64>,
    waiting: VecDeque<Submit>,
    /// They go first, and with no newcomers, whose repeats could otherwise fail them for ever.
    overtaken: VecDeque<Submit>,
    /// Two at most, in order.
    batches: Vec<Batch>,
    /// The keys of the balances that have changed since the last turn.
    moved: BTreeSet<String>,
}

impl Teller {
    pub fn take(&mut self, submit: &Submit, ctx: &mut Ctx) {
        let place = match self.server {
            None => Err(Refusal::Unavailable),
            Some(_) if self.waiting.len() >= MAX_WAITING => Err(Refusal::Busy),
            Some(_) => vet(submit),
        };
        match place {
            Ok(()) => {
                self.waiting.push_back(submit.clone());
                ctx.send(Turn);
            }
            Err(refusal) => answer(submit, Err(refusal), ctx),
        }
    }

    pub fn note(&mut self, changed: &Changed, ctx: &mut Ctx) {
        if changed.collection == Held::COLLECTION {
            self.moved.insert(changed.key.clone());
            ctx.send(Turn);
        }
    }

    pub fn work(&mut self, ctx: &mut Ctx) {
        if !self.moved.is_empty() {
            let balances = std::mem::take(&mut self.moved).into_iter().map(|key| balance_of(&key));
            ctx.send(Moved(balances.filter(|balance| !balance.account.issues).collect()));
        }
        loop {
            // A batch behind one that was overtaken will fail too, so nothing is built on it.
            let queue = match (self.batches.len(), self.overtaken.is_empty()) {
                (0, false) => &mut self.overtaken,
                (0 | 1, true) => &mut self.waiting,
                _ => return,
            };
            let Some(server) = self.server.filter(|_| !queue.is_empty()) else { return };
            let submits = queue.drain(..queue.len().min(MAX_BATCH)).collect();
            self.propose(server, submits, ctx);
        }
    }

    fn propose(&mut self, server: u64, submits: Vec<Submit>, ctx: &mut Ctx) {
        let ahead = self.batches.last().map(|batch| &batch.forecast);
        let drafted = Draft::new(server, ahead, ctx).and_then(|mut draft| {
            let outcomes = submits.iter().map(|submit| draft.enter(submit, ctx)).collect();
            Ok((draft.finish(ctx)?, outcomes))
        });
        match drafted {
            Ok(((proposal, forecast), outcomes)) => {
                let ticket = Ticket(ctx.rng().u64());
                ctx.send(Proposal { ticket, ..proposal });
                self.batches.push(Batch { ticket, submits, outcomes, forecast });
            }
            Err(why) => submits.iter().for_each(|submit| answer(submit, Err(why.clone().into()), ctx)),
        }
    }

    /// A batch that was overtaken is drafted again from the records as they now are, less any repeats that the database
    /// has found.
    pub fn settle(&mut self, decided: &Decided, ctx: &mut Ctx) {
        let Some(batch) = self.batches.extract_if(.., |batch| batch.ticket == decided.ticket).next() else { return };
        for (submit, outcome) in batch.submits.into_iter().zip(batch.outcomes) {
            match decided.verdict {
                Verdict::Saved => answer(&submit, outcome, ctx),
                Verdict::Unavailable => answer(&submit, Err(Refusal::Unavailable), ctx),
                Verdict::Overtaken => match ctx.load::<Entry>(submit.post.key.as_deref().unwrap_or_default()) {
                    Ok(None) => self.overtaken.push_back(submit),
                    Ok(Some(first)) => answer(&submit, first.repeat(&submit.post), ctx),
                    Err(why) => answer(&submit, Err(why.into()), ctx),
                },
            }
        }
        ctx.send(Turn);
    }
}

fn answer(submit: &Submit, outcome: Result<Receipt, Refusal>, ctx: &mut Ctx) {
    ctx.send(Settled { ticket: submit.ticket, outcome });
}

fn vet(Submit { post, bounds, .. }: &Submit) -> Result<(), Refusal> {
    let is_plain = |Balance { account, currency }: &Balance| {
        [&account.name, currency].iter().all(|name| name.len() <= Post::MAX_BYTES && !name.contains(char::is_control))
    };
    let is_formed = post.key.is_some()
        && entry::vet(post)? == Owner::LOCAL
        && post.legs.iter().all(|leg| is_plain(&leg.balance))
        && bounds.len() <= Post::MAX_LEGS
        && bounds.iter().all(|bound| is_plain(&bound.balance) && !bound.balance.account.issues);
    if is_formed { Ok(()) } else { Err(Refusal::Malformed) }
}
