//! The shared books as records.
//!
//! Each server has a journal of its own, and its own part of each issuer's balance. So two servers get in each other's
//! way only when they move the same holder's money at the same moment.

use keel_contracts::prelude::*;
use ledger_contracts::{Account, Balance, Leg, Post, Receipt, Refusal, shared::Holdings};

/// No name holds it, and it sorts before any character that one does.
const SEPARATOR: char = '\u{1f}';
const HOLDER: char = 'h';
const ISSUER: char = 'i';

/// It is written once, under its idempotency key. It is in an archive, so no server holds it in memory.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub server: u64,
    /// Its place in that server's journal, from 1.
    pub number: u64,
    pub unix_seconds: u64,
    pub memo: String,
    /// Each [`key_of`] a balance, and what was added to it.
    pub legs: Vec<(String, i64)>,
}

impl Record for Entry {
    const COLLECTION: &str = "archive/entries";
}

impl Entry {
    pub fn post(&self, key: &str) -> Post {
        let legs = self.legs.iter().map(|(key, amount)| Leg { balance: balance_of(key), amount: *amount });
        Post { key: Some(key.to_owned()), memo: self.memo.clone(), legs: legs.collect() }
    }

    /// What comes of another entry under this one's key.
    pub fn repeat(&self, other: &Post) -> Result<Receipt, Refusal> {
        let receipt = Receipt { entry: self.number, is_repeat: true };
        if self.post("").legs == other.legs { Ok(receipt) } else { Err(Refusal::KeyTaken) }
    }
}

/// An entry that is in memory. The archive has it too, unless it was made before there was one.
#[derive(Serialize, Deserialize)]
pub struct Recallable(pub Entry);

impl Record for Recallable {
    const COLLECTION: &str = "shared-journal";
}

/// The keys of one batch's entries. An archive cannot be scanned, so this is how an audit finds them.
#[derive(Serialize, Deserialize)]
pub struct Folio(pub Vec<String>);

impl Record for Folio {
    const COLLECTION: &str = "archive/folios";
}

impl Folio {
    pub fn key(server: u64, first_number: u64) -> String {
        format!("{server}/{first_number}")
    }
}

/// A balance that is not zero.
#[derive(Serialize, Deserialize)]
pub struct Held(pub i64);

impl Record for Held {
    const COLLECTION: &str = "shared-balances";
}

/// How long a server's journal is, under its id.
#[derive(Serialize, Deserialize)]
pub struct Length(pub u64);

impl Record for Length {
    const COLLECTION: &str = "shared-lengths";
}

fn start_of(account: &Account) -> String {
    format!("{}{}", if account.issues { ISSUER } else { HOLDER }, account.name)
}

/// Where a server keeps its part of this balance, which for a holder is all of it.
pub fn key_of(Balance { account, currency }: &Balance, server: u64) -> String {
    let key = format!("{}{SEPARATOR}{currency}", start_of(account));
    if account.issues { format!("{key}{SEPARATOR}{server}") } else { key }
}

pub fn balance_of(key: &str) -> Balance {
    let mut names = key.get(1..).unwrap_or_default().split(SEPARATOR);
    let (name, currency) = (names.next().unwrap_or_default(), names.next().unwrap_or_default());
    if key.starts_with(ISSUER) { Account::issuer(name) } else { Account::holder(name) }.balance(currency)
}

pub fn amount(balance: &Balance, ctx: &mut Ctx) -> Result<i64, Refusal> {
    let key = key_of(balance, 0);
    if !balance.account.issues {
        return Ok(ctx.load(&key)?.map_or(0, |Held(amount)| amount));
    }
    let parts = ctx.scan(&key[..key.len() - 1], None, u32::MAX)?;
    parts.into_iter().try_fold(0_i64, |sum, (_, Held(part))| sum.checked_add(part)).ok_or(Refusal::Overflow)
}

pub fn recall(key: &str, ctx: &mut Ctx) -> Option<Post> {
    Some(ctx.load::<Recallable>(key).ok()??.0.post(key))
}

pub fn holdings(holdings: &Holdings, ctx: &mut Ctx) -> Vec<Leg> {
    let found = match holdings {
        Holdings::Of(account) => ctx.scan(&format!("{}{SEPARATOR}", start_of(account)), None, u32::MAX),
        Holdings::Under { prefix, after, limit } => {
            ctx.scan(&start_of(prefix), after.as_ref().map(|after| key_of(after, u64::MAX)).as_deref(), *limit)
        }
    };
    let found = found.inspect_err(|why| log::error!("a balance cannot be read: {why}")).unwrap_or_default();
    let legs = found.into_iter().map(|(key, Held(amount))| Leg { balance: balance_of(&key), amount });
    legs.filter(|leg| !leg.balance.account.issues).collect()
}
