//! What the crowdfunding site sends, and why it may be refused.

use crate::{pledge::Pledge, tiers::Tiers};
use keel_contracts::prelude::*;
use online_contracts::{FindAccount, signed::Unsigned};
use std::{collections::BTreeSet, fmt};

/// The greatest whole number that every JSON library carries exactly.
const MAX_REVISION: i64 = (1 << 53) - 1;

/// All that one account is owed, in place of whatever an earlier revision said.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Upsert {
    account: String,
    revision: i64,
    /// It must be given, so that leaving it out by mistake revokes nothing.
    #[serde(deserialize_with = "Option::deserialize")]
    tier: Option<String>,
    /// Any besides the tier's.
    #[serde(default)]
    looks: BTreeSet<String>,
}

#[derive(Debug, PartialEq)]
pub enum Refusal {
    NoSuchPath,
    NotPost,
    TooLong(usize),
    Unsigned(Unsigned),
    Malformed(String),
    Revision,
    NoSuchTier(String),
    NotALook(String),
    NoSuchAccount(String),
    RevisionTaken,
    /// It is worth sending again.
    Unavailable(String),
}

impl Refusal {
    pub fn status(&self) -> u16 {
        match self {
            Self::Malformed(_) | Self::Revision => 400,
            Self::Unsigned(_) => 401,
            Self::NoSuchPath | Self::NoSuchAccount(_) => 404,
            Self::NotPost => 405,
            Self::RevisionTaken => 409,
            Self::TooLong(_) => 413,
            Self::NoSuchTier(_) | Self::NotALook(_) => 422,
            Self::Unavailable(_) => 503,
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchPath | Self::NotPost => write!(f, "POST upserts to /founders/upsert."),
            Self::TooLong(bytes) => write!(f, "An upsert is {bytes} bytes at most."),
            Self::Unsigned(why) => write!(f, "{why}"),
            Self::Malformed(why) => write!(f, "This is not an upsert, which gives nothing but looks: {why}."),
            Self::Revision => write!(f, "A revision is from 1 to {MAX_REVISION}."),
            Self::NoSuchTier(id) => write!(f, "There is no tier named {id:?}."),
            Self::NotALook(id) => write!(f, "{id:?} is not a founders' look, and an upsert gives nothing else."),
            Self::NoSuchAccount(name) => write!(f, "There is no account named {name:?}."),
            Self::RevisionTaken => write!(f, "This revision has already said something else. Send a higher one."),
            Self::Unavailable(why) => write!(f, "Send it again later: {why}."),
        }
    }
}

impl From<CallError> for Refusal {
    fn from(error: CallError) -> Self {
        Self::Unavailable(error.to_string())
    }
}

/// `exclusive` is the ids of the founders' looks. A tier's are checked too, since content may name anything while
/// there is no catalogue to check it against.
pub fn read(body: &str, exclusive: &BTreeSet<String>, ctx: &mut Ctx) -> Result<Pledge, Refusal> {
    let Upsert { account, revision, tier, mut looks } =
        serde_json::from_str(body).map_err(|why| Refusal::Malformed(why.to_string()))?;
    if !(1..=MAX_REVISION).contains(&revision) {
        return Err(Refusal::Revision);
    }
    let summary = format!("tier {:.100}, extras {:x}", tier.as_deref().unwrap_or("none"), hash(&looks));
    if let Some(tier) = &tier {
        looks.extend(ctx.content::<Tiers>().looks(tier).ok_or_else(|| Refusal::NoSuchTier(tier.clone()))?.cloned());
    }
    if let Some(other) = looks.iter().find(|look| !exclusive.contains(*look)) {
        return Err(Refusal::NotALook(other.clone()));
    }
    let owner = ctx.call(FindAccount::Named(account.clone()))?.ok_or(Refusal::NoSuchAccount(account))?.owner;
    Ok(Pledge { owner, revision, summary, looks })
}

/// FNV-1a. It is kept in the journal, so it must never change.
fn hash(looks: &BTreeSet<String>) -> u64 {
    keel_contracts::digest(looks.iter().flat_map(|look| look.bytes().chain([0])))
}
