//! The records that every server of a database shares.

use super::code::Code;
use crate::link::Privacy;
use campaign_contracts::CharacterId;
use keel_contracts::{
    RecordError,
    prelude::*,
    topics::store::{Owner, Proposal},
};
use std::collections::BTreeSet;

/// A record, and what it is looked up by. One that is absent reads as the default, and the default is never stored.
pub trait Page: Record + Default + PartialEq {
    type Key<'a>: Copy;

    fn key(key: Self::Key<'_>) -> String;

    fn read(key: Self::Key<'_>, ctx: &mut Ctx) -> Result<Self, RecordError> {
        ctx.load(&Self::key(key)).map(Option::unwrap_or_default)
    }
}

macro_rules! pages {
    ($($page:ty: $collection:literal by $key:ident: $ty:ty => $text:expr;)*) => {$(
        impl Record for $page {
            const COLLECTION: &str = $collection;
        }

        impl Page for $page {
            type Key<'a> = $ty;

            fn key($key: Self::Key<'_>) -> String {
                $text
            }
        }
    )*};
}

pages! {
    Profile: "profiles" by owner: Owner => owner.0.to_string();
    Card: "characters" by character: CharacterId => character.0.to_string();
    Namesakes: "character-names" by name: &'a str => folded(name);
    Charter: "clans" by id: u64 => id.to_string();
    Title: "clan-names" by name: &'a str => folded(name);
}

/// Letter case and spacing do not count.
fn folded(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().to_uppercase()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub character: CharacterId,
    pub name: String,
}

impl Member {
    pub fn owner(&self) -> Owner {
        self.character.owner()
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ClanInvite {
    pub clan: u64,
    pub from: String,
    pub code: Code,
    pub until_unix_seconds: u64,
}

/// An account's.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    /// The character that it last played.
    pub last: Option<Member>,
    pub privacy: Privacy,
    pub friends: BTreeSet<Owner>,
    /// Who has asked to be its friend, and whom it has asked.
    pub requests: BTreeSet<Owner>,
    pub asked: BTreeSet<Owner>,
    /// Oldest first.
    pub favourites: Vec<Owner>,
    pub invites: Vec<ClanInvite>,
}

impl Profile {
    /// Forgets the invites that have expired, or whose clan is gone.
    pub fn prune(&mut self, ctx: &mut Ctx) {
        let now = unix_seconds(ctx);
        let stands = |clan, ctx: &mut Ctx| Charter::read(clan, ctx).is_ok_and(|charter| !charter.members.is_empty());
        self.invites.retain(|invite| now < invite.until_unix_seconds && stands(invite.clan, ctx));
    }
}

pub fn unix_seconds(ctx: &mut Ctx) -> u64 {
    ctx.unix_seconds()
}

/// A character's.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    pub name: String,
    pub clan: Option<u64>,
}

/// The characters that have one name. It need be unique only within an account.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Namesakes(pub BTreeSet<CharacterId>);

/// A clan's.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Charter {
    pub name: String,
    /// Oldest first. The first leads.
    pub members: Vec<Member>,
}

/// A [`Charter`], read without its roster, as for each row of a board. It is never written.
#[derive(Serialize, Deserialize)]
pub struct Letterhead {
    pub name: String,
}

impl Record for Letterhead {
    const COLLECTION: &str = Charter::COLLECTION;
    const VERSION: u32 = Charter::VERSION;
}

/// The clan that has a name.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Title(pub Option<u64>);

/// A change in the making. It holds only if nothing that it has read is changed first. It does not read its own writes.
pub struct Draft<'c, 'w> {
    pub ctx: &'c mut Ctx<'w>,
    pub proposal: Proposal,
}

impl<'c, 'w> Draft<'c, 'w> {
    pub fn new(ctx: &'c mut Ctx<'w>) -> Self {
        Self { ctx, proposal: Proposal::default() }
    }

    pub fn read<P: Page>(&mut self, key: P::Key<'_>) -> Result<P, RecordError> {
        self.proposal.rely_on::<P>(self.ctx, &P::key(key))?;
        P::read(key, self.ctx)
    }

    pub fn write<P: Page>(&mut self, key: P::Key<'_>, page: &P) -> Result<(), RecordError> {
        if *page == P::default() {
            self.proposal.erase::<P>(self.ctx, &P::key(key))
        } else {
            self.proposal.save(self.ctx, &P::key(key), page)
        }
    }

    pub fn change<P: Page>(&mut self, key: P::Key<'_>, change: impl FnOnce(&mut P)) -> Result<(), RecordError> {
        let mut page = self.read(key)?;
        change(&mut page);
        self.write(key, &page)
    }
}
