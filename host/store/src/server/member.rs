//! One server's place among a database's servers: its heartbeat, its leases, and the writes that they allow.
//!
//! The fence is the server's own row. Each of its transactions writes that row before any record, and whoever takes a
//! lease from it must write the same row. So the two never overlap, and the second sees what the first did.

use super::{
    desk::{Round, Save, Step},
    feed::{self, Decisions, Feed},
    link::{Cell, Link, Transaction},
    records::{self, Entry, SHARED},
    schema,
    trouble::{Result, Trouble},
};
use crate::Records;
use keel_contracts::topics::store::Owner;
use keel_runtime::server::{Denial, News};
use std::{collections::BTreeSet, mem, time::Duration};

/// A server that has been silent for a week is taken off the list, so that it holds back no sweep.
const FORGET_MS: i64 = 7 * 24 * 3_600_000;

/// What a transaction does besides its errands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chore {
    None,
    Sweep,
    Leave,
}

/// It changes only when a transaction is known to have been committed.
#[derive(Clone)]
pub struct Member {
    run: i64,
    lease_ms: i64,
    round: i64,
    /// The count of leases taken from this server, when `held` was last compared with the database.
    robbed: Option<i64>,
    /// The leases that the game has been granted.
    held: BTreeSet<Owner>,
    /// By the latest transaction. If its commit went unanswered, `rejoin` finds out whether that happened.
    ended: Ended,
    feed: Feed,
}

/// Leases that one transaction took out of `held`.
#[derive(Clone, Default)]
struct Ended {
    released: Vec<Owner>,
    lost: Vec<Owner>,
}

impl Member {
    pub fn join(link: &mut dyn Link, server_id: u64, lease: Duration) -> Result<(Self, Records)> {
        let (id, lease_ms) = (server_id.cast_signed(), lease.as_millis() as i64);
        link.begin(Transaction::Write)?;
        let run = schema::take_turn(link, 1)?;
        link.rows("DELETE FROM keel_servers WHERE id = $1", &[id])?;
        sweep(link)?;
        link.rows("INSERT INTO keel_servers VALUES ($1, $2, NOW_MS + $3, 0, 0, $2)", &[id, run, lease_ms])?;
        link.commit()?;
        // Outside the transaction, so that no other server waits. A change made meanwhile is heard again.
        let shared = records::of_owner(link, SHARED)?;
        let (held, feed) = (BTreeSet::new(), Feed { records: run, mail: run });
        Ok((Self { run, lease_ms, round: 0, robbed: None, held, ended: Ended::default(), feed }, shared))
    }

    /// The first use of each connection. It waits for any transaction that an earlier connection left open.
    pub fn rejoin(&mut self, link: &mut dyn Link) -> Result<()> {
        link.begin(Transaction::Write)?;
        let sql = "UPDATE keel_servers SET expires_ms = NOW_MS + $2 WHERE run = $1 RETURNING round";
        let round = link.rows(sql, &[self.run, self.lease_ms])?.pop().ok_or(Trouble::Replaced)?.int()?;
        if round > self.round {
            self.held.retain(|owner| !self.ended.released.contains(owner));
            // It may have leased them anew, which must not let in the writes from before they were lost.
            self.end_leases(link, &self.ended.lost)?;
        }
        link.commit()?;
        (self.round, self.robbed, self.ended) = (round, None, Ended::default());
        Ok(())
    }

    /// Forgets every lease, and returns them.
    pub fn give_up(&mut self) -> BTreeSet<Owner> {
        mem::take(&mut self.held)
    }

    /// Looks for other servers' changes and mail, and writes nothing.
    pub fn listen(&mut self, link: &mut dyn Link) -> Result<Vec<News>> {
        let (serial, mut feed) = (schema::latest_serial(link)?, self.feed);
        let news = feed.catch_up(link, self.run, serial)?;
        self.feed = feed;
        Ok(news)
    }

    /// Does a round in one transaction. After an error, its saves may be tried again once the server has rejoined.
    pub fn transact(&mut self, link: &mut dyn Link, round: &Round, chore: Chore) -> Result<Vec<News>> {
        let mut after = Self { round: self.round + 1, ended: Ended::default(), ..self.clone() };
        link.begin(Transaction::Write)?;
        let news = after.apply(link, round, chore)?;
        self.ended = mem::take(&mut after.ended);
        link.commit()?;
        *self = after;
        Ok(news)
    }

    fn apply(&mut self, link: &mut dyn Link, round: &Round, chore: Chore) -> Result<Vec<News>> {
        // A round of saves alone waits for no other server.
        let serials = round.mail.len().max(usize::from(!round.proposals.is_empty()));
        if serials > 0 || chore != Chore::None || round.steps.iter().any(|step| matches!(step, Step::Lease(_))) {
            schema::take_turn(link, serials)?;
        }
        let beat = "UPDATE keel_servers SET expires_ms = NOW_MS + $2, round = $3, fed = $4 WHERE run = $1
                    RETURNING robbed, (SELECT serial FROM keel_meta)";
        let mut rows = link.rows(beat, &[self.run, self.lease_ms, self.round, self.feed.records])?;
        let mut row = rows.pop().ok_or(Trouble::Replaced)?;
        let (robbed, serial) = (Some(row.int()?), row.int()?);

        let mut news = if mem::replace(&mut self.robbed, robbed) == robbed { Vec::new() } else { self.audit(link)? };
        for step in &round.steps {
            match step {
                Step::Lease(owner) => news.push(News::Leased(*owner, self.lease(link, *owner)?)),
                Step::Save(save) => {
                    self.save(link, save)?;
                    news.extend(save.batch.map(News::Durable));
                }
            }
        }
        let Decisions { changes, verdicts } = feed::decide(link, &round.proposals, serial)?;
        for owner in changes.iter().filter(|(_, value)| value.is_some()).filter_map(|(key, _)| records::doomed_by(key))
        {
            erase(link, owner)?;
        }
        feed::post(link, self.run, &round.mail, serial)?;
        news.extend(self.feed.follow(link, self.run, serial, serials as i64, changes)?.into_iter().chain(verdicts));

        if chore == Chore::Leave {
            link.rows("DELETE FROM keel_servers WHERE run = $1", &[self.run])?;
        }
        if chore != Chore::None {
            sweep(link)?;
        }
        Ok(news)
    }

    /// Reports the leases that were taken away, and ends those that the game never heard it was granted.
    fn audit(&mut self, link: &mut dyn Link) -> Result<Vec<News>> {
        let rows = link.rows("SELECT owner FROM keel_leases WHERE run = $1", &[self.run])?;
        let listed = rows.into_iter().map(|mut row| row.int().map(Owner)).collect::<Result<BTreeSet<_>>>()?;
        self.end_leases(link, listed.difference(&self.held))?;
        self.ended.lost = self.held.extract_if(.., |owner| !listed.contains(owner)).collect();
        Ok(self.ended.lost.iter().copied().map(News::Lost).collect())
    }

    fn lease(&mut self, link: &mut dyn Link, owner: Owner) -> Result<Result<Records, Denial>> {
        if owner == SHARED {
            return Ok(Err(Denial::Unavailable));
        }
        let ids = [owner.0.into(), self.run];
        let claim = "INSERT INTO keel_leases VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING owner";
        if !self.held.contains(&owner) && link.rows(claim, &ids)?.is_empty() {
            let rob = "UPDATE keel_servers SET robbed = robbed + 1
                       WHERE run = (SELECT run FROM keel_leases WHERE owner = $1) AND expires_ms <= NOW_MS RETURNING run";
            if link.rows(rob, &ids[..1])?.is_empty() {
                return Ok(Err(Denial::Elsewhere));
            }
            link.rows("INSERT INTO keel_leases VALUES ($1, $2) ON CONFLICT (owner) DO UPDATE SET run = $2", &ids)?;
        }
        self.held.insert(owner);
        records::of_owner(link, owner).map(Ok)
    }

    fn save(&mut self, link: &mut dyn Link, save: &Save) -> Result<()> {
        let entries = save.writes.iter().filter_map(|(key, value)| {
            let owner = *self.held.get(&Owner::of_key(&key.key))?;
            Some(Entry { owner, serial: 0, key: key.clone(), value: value.clone() })
        });
        let (written, erased): (Vec<_>, Vec<_>) = entries.partition(|entry| entry.value.is_some());
        records::put(link, written)?;
        records::delete(link, &erased)?;
        let released: Vec<_> = save.releases.iter().filter(|owner| self.held.remove(owner)).collect();
        self.ended.released.extend(released.iter().copied());
        self.end_leases(link, released)
    }

    fn end_leases<'a>(&self, link: &mut dyn Link, owners: impl IntoIterator<Item = &'a Owner>) -> Result<()> {
        let owners = owners.into_iter().map(|owner| [Cell::Int(owner.0.into())]);
        link.spread(&format!("DELETE FROM keel_leases WHERE run = {} AND owner AMONG", self.run), owners).map(drop)
    }
}

/// Takes an owner's lease from whichever server has it, so that no later write brings a record back, and deletes them all.
fn erase(link: &mut dyn Link, owner: Owner) -> Result<()> {
    let steps = [
        "UPDATE keel_servers SET robbed = robbed + 1 WHERE run = (SELECT run FROM keel_leases WHERE owner = $1)",
        "DELETE FROM keel_leases WHERE owner = $1",
        "DELETE FROM keel_records WHERE owner = $1",
    ];
    steps.into_iter().try_for_each(|sql| link.rows(sql, &[owner.0.into()]).map(drop))
}

/// Deletes what is left of servers that have gone.
fn sweep(link: &mut dyn Link) -> Result<()> {
    link.rows("DELETE FROM keel_servers WHERE expires_ms < NOW_MS - $1", &[FORGET_MS])?;
    link.rows("DELETE FROM keel_leases WHERE run NOT IN (SELECT run FROM keel_servers)", &[])?;
    feed::sweep(link)
}
