//! Works out a batch of entries, and the conditional write that makes them.

use super::{
    records::{Entry, Folio, Held, Length, Recallable, key_of},
    terms,
};
use crate::entry;
use keel_contracts::{RecordError, prelude::*, topics::store::Proposal};
use ledger_contracts::{
    Receipt, Refusal,
    shared::{Bound, Submit},
};
use std::collections::BTreeMap;

/// What a batch leaves in the books, if it is saved.
#[derive(Default, Serialize, Deserialize)]
pub struct Forecast {
    length: u64,
    /// Every balance that it read.
    amounts: BTreeMap<String, i64>,
    entries: BTreeMap<String, Entry>,
}

pub struct Draft<'a> {
    server: u64,
    unix_seconds: u64,
    /// That of the batch which is still with the database. If that one adds entries and fails, the journal has another
    /// length than this one relies on, so this one fails too.
    ahead: Option<&'a Forecast>,
    own: Forecast,
    /// The keys of its entries, in order.
    folio: Vec<String>,
    proposal: Proposal,
}

impl<'a> Draft<'a> {
    pub fn new(server: u64, ahead: Option<&'a Forecast>, ctx: &mut Ctx) -> Result<Self, RecordError> {
        let stored = ctx.load(&server.to_string())?.map_or(0, |Length(length)| length);
        let own = Forecast { length: ahead.map_or(stored, |ahead| ahead.length), ..Forecast::default() };
        let unix_seconds = ctx.unix_seconds();
        Ok(Self { server, unix_seconds, ahead, own, folio: Vec::new(), proposal: Proposal::default() })
    }

    fn amount(&mut self, key: &str, ctx: &mut Ctx) -> Result<i64, RecordError> {
        if let Some(amount) = self.own.amounts.get(key) {
            return Ok(*amount);
        }
        let amount = match self.ahead.and_then(|ahead| ahead.amounts.get(key)) {
            Some(amount) => *amount,
            None => ctx.load(key)?.map_or(0, |Held(amount)| amount),
        };
        self.own.amounts.insert(key.to_owned(), amount);
        Ok(amount)
    }

    /// A key that is not in memory is taken to be new, and the database holds the batch to that.
    pub fn enter(&mut self, submit: &Submit, ctx: &mut Ctx) -> Result<Receipt, Refusal> {
        let (post, key) = (&submit.post, submit.post.key.as_deref().unwrap_or_default());
        let stored = ctx.load(key)?.map(|Recallable(entry)| entry);
        let unsaved = || self.own.entries.get(key).or_else(|| self.ahead?.entries.get(key));
        if let Some(first) = stored.as_ref().or_else(unsaved) {
            return first.repeat(post);
        }
        let keys: Vec<_> = post.legs.iter().map(|leg| key_of(&leg.balance, self.server)).collect();
        let amounts =
            self.try_out(submit, &keys, ctx).inspect_err(|_| terms::rely_on_none::<Entry>(&mut self.proposal, key))?;
        let legs = keys.iter().cloned().zip(post.legs.iter().map(|leg| leg.amount)).collect();
        let (server, unix_seconds, number) = (self.server, self.unix_seconds, self.own.length + 1);
        let entry = Entry { server, number, unix_seconds, memo: post.memo.clone(), legs };
        if submit.is_recallable {
            self.proposal.save(ctx, key, &Recallable(entry.clone()))?;
        }
        terms::add(&mut self.proposal, key, &entry);
        self.own.length = number;
        self.own.amounts.extend(keys.into_iter().zip(amounts));
        self.own.entries.insert(key.to_owned(), entry);
        self.folio.push(key.to_owned());
        Ok(Receipt { entry: number, is_repeat: false })
    }

    /// What each leg would leave in its balance.
    fn try_out(&mut self, submit: &Submit, keys: &[String], ctx: &mut Ctx) -> Result<Vec<i64>, Refusal> {
        let legs = submit.post.legs.iter().zip(keys);
        let amounts =
            legs.map(|(leg, key)| entry::apply(leg, self.amount(key, ctx)?)).collect::<Result<Vec<_>, _>>()?;
        for Bound { balance, min, max } in &submit.bounds {
            let key = key_of(balance, self.server);
            let amount = match keys.iter().position(|moved| *moved == key) {
                Some(leg) => amounts[leg],
                None => self.amount(&key, ctx)?,
            };
            if !(*min..=*max).contains(&amount) {
                return Err(Refusal::Bound(balance.clone()));
            }
        }
        Ok(amounts)
    }

    pub fn finish(self, ctx: &mut Ctx) -> Result<(Proposal, Forecast), RecordError> {
        let Self { server, ahead, own, folio, mut proposal, .. } = self;
        if !folio.is_empty() {
            terms::add(&mut proposal, &Folio::key(server, own.length + 1 - folio.len() as u64), &Folio(folio));
        }
        let held = |amount: &i64| (*amount != 0).then_some(Held(*amount));
        for (key, amount) in &own.amounts {
            match (ahead.and_then(|ahead| ahead.amounts.get(key)), held(amount)) {
                (Some(before), after) => terms::change(&mut proposal, key, held(before).as_ref(), after.as_ref()),
                (None, Some(after)) => proposal.save(ctx, key, &after)?,
                (None, None) => proposal.erase::<Held>(ctx, key)?,
            }
        }
        let (key, length) = (server.to_string(), Length(own.length));
        match ahead {
            Some(ahead) => terms::change(&mut proposal, &key, Some(&Length(ahead.length)), Some(&length)),
            None => proposal.save(ctx, &key, &length)?,
        }
        Ok((proposal, own))
    }
}
