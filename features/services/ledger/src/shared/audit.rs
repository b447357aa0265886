//! Proves the shared books, a page at a time, while trade goes on.
//!
//! It reads the balances first, and notes with each page how long each journal then was. It then takes from each
//! balance the entries that had been made by the time it was read. Nothing may be left. The entries that are in memory
//! come first, and then those of the archive, each page of which it borrows with a proposal that writes nothing.

use super::{
    records::{Entry, Folio, Held, Length, Recallable, balance_of},
    terms,
};
use crate::entry;
use keel_contracts::{
    RecordError,
    prelude::*,
    topics::{
        Ticket,
        server::Report,
        store::{Decided, Proposal, Verdict},
    },
};
use std::collections::BTreeMap;

const PAGE: u32 = if cfg!(test) { 3 } else { 1000 };

/// By server.
type Lengths = BTreeMap<u64, u64>;

/// What it has to say, once it has read everything.
type Step = Result<Option<String>, Finding>;

#[derive(Serialize, Deserialize)]
pub struct ReadOn;

/// The keys of the archived records that it waits for.
#[derive(Serialize, Deserialize)]
enum Asked {
    Folios(Vec<String>),
    Entries(Vec<String>),
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Audit {
    /// The operator's commands that wait for it.
    pub tickets: Vec<Ticket>,
    /// The last key of each page of balances but the final one, and the lengths when that page was read.
    pages: Vec<(String, Lengths)>,
    /// The lengths when the final page was read. Later entries are no part of this audit.
    end: Option<Lengths>,
    last_entry: Option<String>,
    /// The numbers up to which it has asked for folios.
    searched: Lengths,
    asked: Option<(Ticket, Asked)>,
    /// What the entries so far do not explain of each balance.
    unexplained: BTreeMap<String, i64>,
    /// For each server, a bit for each entry that has been seen.
    seen: BTreeMap<u64, Vec<u64>>,
    balances: u64,
    /// What each issuer has, by its name and currency.
    issued: BTreeMap<(String, String), i64>,
}

/// What is wrong with the books.
struct Finding(String);

impl From<RecordError> for Finding {
    fn from(error: RecordError) -> Self {
        Self(format!("a record is damaged: {error}"))
    }
}

impl Audit {
    pub fn begin(ctx: &mut Ctx) -> Self {
        ctx.after_real(1, ReadOn);
        Self::default()
    }

    /// Reads a page of what is in memory. It is given back unless it has reported.
    pub fn read_on(mut self, ctx: &mut Ctx) -> Option<Self> {
        let step = match self.end.clone() {
            None => self.read_balances(ctx).map(|()| None),
            Some(end) => self.read_recallable(&end, ctx),
        };
        if self.asked.is_none() && matches!(step, Ok(None)) {
            ctx.after_real(1, ReadOn);
        }
        self.report(step, ctx)
    }

    /// Reads what the archive has lent with this verdict, if it asked. It is given back unless it has reported.
    pub fn hear(mut self, decided: &Decided, ctx: &mut Ctx) -> Option<Self> {
        let Some((_, asked)) = self.asked.take_if(|(ticket, _)| *ticket == decided.ticket) else { return Some(self) };
        let end = self.end.clone().unwrap_or_default();
        let step = match asked {
            _ if decided.verdict == Verdict::Unavailable => Err(Finding("the database is out of reach".to_owned())),
            Asked::Folios(keys) => self.read_folios(&keys, ctx).map(|()| None),
            Asked::Entries(keys) => self.read_archived(keys, &end, ctx),
        };
        self.report(step, ctx)
    }

    fn report(self, step: Step, ctx: &mut Ctx) -> Option<Self> {
        let Some(outcome) = step.transpose() else { return Some(self) };
        let outcome =
            outcome.map(|text| vec![text.as_str().into()]).map_err(|Finding(why)| format!("The audit failed: {why}."));
        match &outcome {
            Ok(_) => log::info!("the audit passed"),
            Err(why) => log::error!("{why}"),
        }
        self.tickets.into_iter().for_each(|ticket| ctx.send(Report { ticket, outcome: outcome.clone() }));
        None
    }

    fn read_balances(&mut self, ctx: &mut Ctx) -> Result<(), Finding> {
        let lengths = ctx.scan("", None, u32::MAX)?.into_iter();
        let lengths = lengths.filter_map(|(server, Length(length))| Some((server.parse().ok()?, length))).collect();
        let page = ctx.scan::<Held>("", self.pages.last().map(|(key, _)| key.as_str()), PAGE)?;
        match page.get(PAGE as usize - 1) {
            Some((last, _)) => self.pages.push((last.clone(), lengths)),
            None => self.end = Some(lengths),
        }
        for (key, Held(amount)) in page {
            let balance = balance_of(&key);
            if balance.account.issues {
                let issued = self.issued.entry((balance.account.name, balance.currency)).or_default();
                *issued = issued.saturating_add(amount);
            } else if amount < 0 {
                return Err(Finding(format!("{} is below zero", name(&key))));
            }
            self.balances += 1;
            self.unexplained.insert(key, amount);
        }
        Ok(())
    }

    fn read_recallable(&mut self, end: &Lengths, ctx: &mut Ctx) -> Step {
        let page = ctx.scan::<Recallable>("", self.last_entry.as_deref(), PAGE)?;
        let Some((last, _)) = page.last() else { return self.ask_for_folios(end, ctx) };
        self.last_entry = Some(last.clone());
        page.iter().try_for_each(|(key, Recallable(entry))| self.count(key, entry, end, ctx)).map(|()| None)
    }

    fn ask<R: Record>(&mut self, keys: Vec<String>, asked: fn(Vec<String>) -> Asked, ctx: &mut Ctx) {
        let mut proposal = Proposal { ticket: Ticket(ctx.rng().u64()), ..Proposal::default() };
        keys.iter().for_each(|key| terms::rely_on_none::<R>(&mut proposal, key));
        self.asked = Some((proposal.ticket, asked(keys)));
        ctx.send(proposal);
    }

    /// For any that start at one of the next page of numbers.
    fn ask_for_folios(&mut self, end: &Lengths, ctx: &mut Ctx) -> Step {
        let searched = |server: &u64| self.searched.get(server).copied().unwrap_or(0);
        let Some((server, length)) = end.iter().find(|(server, length)| searched(server) < **length) else {
            return self.conclude(end).map(Some);
        };
        let numbers = searched(server) + 1..=(searched(server) + u64::from(PAGE)).min(*length);
        self.searched.insert(*server, *numbers.end());
        self.ask::<Folio>(numbers.map(|number| Folio::key(*server, number)).collect(), Asked::Folios, ctx);
        Ok(None)
    }

    fn read_folios(&mut self, keys: &[String], ctx: &mut Ctx) -> Result<(), Finding> {
        let mut listed = Vec::new();
        for key in keys {
            listed.extend(ctx.load(key)?.into_iter().flat_map(|Folio(keys)| keys));
        }
        self.ask::<Entry>(listed, Asked::Entries, ctx);
        Ok(())
    }

    fn read_archived(&mut self, keys: Vec<String>, end: &Lengths, ctx: &mut Ctx) -> Step {
        for key in keys {
            match (ctx.load::<Entry>(&key)?, ctx.load::<Recallable>(&key)?) {
                (Some(entry), None) => self.count(&key, &entry, end, ctx)?,
                (Some(entry), Some(Recallable(counted))) if entry == counted => {}
                (Some(_), Some(_)) => return Err(Finding(format!("the entry {key:?} differs from its copy"))),
                (None, _) => return Err(Finding(format!("the entry {key:?} is missing"))),
            }
        }
        self.ask_for_folios(end, ctx)
    }

    fn count(&mut self, key: &str, entry: &Entry, end: &Lengths, ctx: &mut Ctx) -> Result<(), Finding> {
        let is_within = |lengths: &Lengths| lengths.get(&entry.server).is_some_and(|last| entry.number <= *last);
        if !is_within(end) {
            let length = ctx.load(&entry.server.to_string())?.map_or(0, |Length(length)| length);
            if entry.number > length {
                return Err(Finding(format!("the entry {key:?} is beyond the end of its journal")));
            }
            return Ok(());
        }
        entry::vet(&entry.post(key)).map_err(|why| Finding(format!("the entry {key:?} is unlawful: {why}")))?;
        let words = self.seen.entry(entry.server).or_insert_with(|| vec![0; end[&entry.server] as usize / 64 + 1]);
        let (word, bit) = (&mut words[entry.number as usize / 64], 1 << (entry.number % 64));
        if *word & bit != 0 || entry.number == 0 {
            return Err(Finding(format!("the entry {key:?} has no number of its own")));
        }
        *word |= bit;
        for (balance, amount) in &entry.legs {
            let page = self.pages.get(self.pages.partition_point(|(last, _)| last < balance));
            if page.is_none_or(|(_, lengths)| is_within(lengths)) {
                // Entries do not come in order of time, so a sum may pass the limits on its way.
                let left = self.unexplained.remove(balance).unwrap_or(0).wrapping_sub(*amount);
                self.unexplained.extend((left != 0).then(|| (balance.clone(), left)));
            }
        }
        Ok(())
    }

    fn conclude(&self, end: &Lengths) -> Result<String, Finding> {
        for (server, length) in end {
            let seen: u64 = self.seen.get(server).into_iter().flatten().map(|word| u64::from(word.count_ones())).sum();
            if seen != *length {
                return Err(Finding(format!("the journal of server {server} has {seen} of its {length} entries")));
            }
        }
        if let Some((key, left)) = self.unexplained.first_key_value() {
            return Err(Finding(format!("{} differs from the journal by {left}", name(key))));
        }
        let (entries, balances) = (end.values().sum::<u64>(), self.balances);
        let issuers =
            self.issued.iter().map(|((issuer, currency), amount)| format!("\n  {issuer}: {amount} {currency}"));
        Ok(format!("The audit passed: {entries} entries balance, and match {balances} balances.")
            + &String::from_iter(issuers))
    }
}

fn name(key: &str) -> String {
    let balance = balance_of(key);
    format!("the {:?} of {:?}", balance.currency, balance.account.name)
}
