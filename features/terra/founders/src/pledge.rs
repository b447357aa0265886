//! Brings an account's entitlements into line with a pledge, one ledger entry at a time.
//!
//! An account's latest revision is itself a balance in the ledger, and each entry is bound to it. So once a later
//! revision is in, no entry of an earlier one can be, whichever server makes it and however late.

use crate::upsert::Refusal;
use keel_contracts::{prelude::*, topics::store::Owner};
use ledger_contracts::{
    Account, Post,
    shared::{Holdings, Recall, Submit},
};
use market_contracts::{
    looks::{entitlement, look_of},
    purse, store,
};
use std::collections::BTreeSet;

const REVISION: &str = "revision";
/// Each look takes two legs.
const LOOKS_AN_ENTRY: usize = Post::MAX_LEGS / 2;

#[derive(Serialize, Deserialize)]
pub struct Pledge {
    pub owner: Owner,
    pub revision: i64,
    /// It tells a repeat of its revision from another upsert with the same number.
    pub summary: String,
    pub looks: BTreeSet<String>,
}

pub enum Step {
    Enter(Submit),
    Applied,
    /// By this revision.
    Superseded(i64),
}

impl Pledge {
    /// What to do next, by the books as they now are.
    pub fn step(&self, exclusive: &BTreeSet<String>, ctx: &mut Ctx) -> Result<Step, Refusal> {
        let name = format!("founders/{}", self.owner.0);
        let (counter, key) = (Account::holder(&name), format!("{name}/{}", self.revision));
        let latest = ctx.call(Holdings::Of(counter.clone()))?.first().map_or(0, |leg| leg.amount);
        let entry =
            |key| Submit::new(key).memo(&self.summary).bound(counter.balance(REVISION), self.revision..=self.revision);
        if latest > self.revision {
            return Ok(Step::Superseded(latest));
        } else if latest < self.revision {
            let advance = entry(key).pay(REVISION, self.revision - latest, &Account::issuer(name), &counter);
            return Ok(Step::Enter(advance.recallable()));
        } else if ctx.call(Recall(key.clone()))?.is_none_or(|first| first.memo != self.summary) {
            return Err(Refusal::RevisionTaken);
        }

        let (purse, store) = (purse(self.owner), store());
        let legs = ctx.call(Holdings::Of(purse.clone()))?;
        let held: BTreeSet<_> = legs.iter().filter_map(|leg| look_of(&leg.balance.currency)).collect();
        let grants = self.looks.iter().filter(|look| !held.contains(look.as_str())).map(|it| (it, &store, &purse));
        let spare = exclusive.difference(&self.looks).filter(|look| held.contains(look.as_str()));
        let moves: Vec<_> = grants.chain(spare.map(|it| (it, &purse, &store))).take(LOOKS_AN_ENTRY).collect();
        if moves.is_empty() {
            return Ok(Step::Applied);
        }
        // A look can be held only once and revoked only once, so these need no key that repeats.
        let first = entry(format!("{key}/{:x}", ctx.rng().u64()));
        Ok(Step::Enter(moves.into_iter().fold(first, |it, (look, from, to)| it.entitle(&entitlement(look), from, to))))
    }
}
