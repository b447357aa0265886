//! The accounts, as every server of a database shares them. No password or token is here, only hashes.

use crate::{name::Name, refusal::Refusal};
use keel_contracts::{prelude::*, topics::store::Owner};
use online_contracts::ban::Ban;

/// An account, by its number.
#[derive(Default, Serialize, Deserialize)]
pub struct Member {
    pub name: String,
    /// An Argon2 hash. There is none for an account made through Discord, nor from a reset until it is redeemed.
    pub password: Option<String>,
    pub totp: Option<Totp>,
    pub discord: Option<DiscordUser>,
    /// Oldest first.
    pub tokens: Vec<Voucher>,
    pub reset: Option<Voucher>,
    /// Each revocation raises it, which ends every [`Warrant`] from before.
    pub epoch: u32,
    /// The session that the last revocation left standing: its server and its peer.
    pub spared: Option<(u64, u64)>,
}

impl Record for Member {
    const COLLECTION: &str = "members";
}

impl Member {
    pub fn key(owner: Owner) -> String {
        owner.0.to_string()
    }

    pub fn of(owner: Owner, ctx: &mut Ctx) -> Result<Option<Self>, Refusal> {
        Ok(ctx.load(&Self::key(owner))?)
    }

    /// The account that an index has under a key, and a warrant for it as it is now.
    pub fn by<I: Index>(key: &str, ctx: &mut Ctx) -> Result<Option<(Warrant, Self)>, Refusal> {
        let Some(owner) = ctx.load::<I>(key)?.map(I::owner) else { return Ok(None) };
        Ok(Self::of(owner, ctx)?.map(|member| (Warrant { owner, epoch: member.epoch }, member)))
    }

    pub fn named(typed: &str, ctx: &mut Ctx) -> Result<Option<(Warrant, Self)>, Refusal> {
        let Ok(name) = Name::vet(typed) else { return Ok(None) };
        Ok(Self::by::<ByName>(&name.key(), ctx)?.filter(|(_, member)| name.is(&member.name)))
    }
}

/// The right to act as an account, until its next revocation.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Warrant {
    pub owner: Owner,
    pub epoch: u32,
}

impl Warrant {
    pub fn member(self, ctx: &mut Ctx) -> Result<Member, Refusal> {
        Member::of(self.owner, ctx)?.filter(|member| member.epoch == self.epoch).ok_or(Refusal::Lapsed)
    }
}

/// By the account's number. It is apart from the [`Member`], so that nothing its player does can overtake a ban.
#[derive(Serialize, Deserialize)]
pub struct Banned(pub Ban);

impl Record for Banned {
    const COLLECTION: &str = "bans";
}

impl Banned {
    /// One that has run out is none.
    pub fn of(owner: Owner, ctx: &mut Ctx) -> Result<Option<Ban>, Refusal> {
        let ban = ctx.load::<Self>(&Member::key(owner))?.map(|banned| banned.0);
        Ok(ban.filter(|ban| ban.until_seconds.is_none_or(|until| ctx.unix_seconds() < until)))
    }

    pub fn check(owner: Owner, ctx: &mut Ctx) -> Result<(), Refusal> {
        let Some(Ban { until_seconds }) = Self::of(owner, ctx)? else { return Ok(()) };
        Err(Refusal::Banned(until_seconds.map(|until| (until - ctx.unix_seconds()).div_ceil(3600))))
    }
}

/// All that is left of a deleted account, by its number. As the database saves this, it deletes that owner's records.
#[derive(Serialize, Deserialize)]
pub struct Grave {
    pub unix_seconds: u64,
}

impl Record for Grave {
    const COLLECTION: &str = "erased-owners";
}

/// What is kept of a token or a reset code.
#[derive(Clone, Serialize, Deserialize)]
pub struct Voucher {
    pub digest: String,
    pub issued_seconds: u64,
    /// A token that came of signing in with Discord lasts only while Discord still vouches for its holder.
    #[serde(default)]
    pub needs_discord: bool,
}

impl Voucher {
    pub fn honours(&self, digest: &str, life_seconds: u32, now_seconds: u64) -> bool {
        self.digest == digest && now_seconds < self.issued_seconds + u64::from(life_seconds)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Totp {
    pub key: String,
    /// The 30-second step of the last code that was taken. None up to it is taken again.
    pub spent_step: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct DiscordUser {
    pub id: u64,
    pub name: String,
}

/// A record that leads to a [`Member`].
pub trait Index: Record {
    fn owner(self) -> Owner;
}

macro_rules! indexes {
    ($($name:ident = $collection:literal;)*) => {$(
        #[derive(Serialize, Deserialize)]
        pub struct $name(pub Owner);

        impl Record for $name {
            const COLLECTION: &str = $collection;
        }

        impl Index for $name {
            fn owner(self) -> Owner {
                self.0
            }
        }
    )*};
}

indexes! {
    ByName = "names";
    ByDiscord = "discord-users";
    ByToken = "tokens";
}

/// The key of a record of which there is one.
pub const ONLY: &str = "only";

/// The last account number that was given.
#[derive(Default, Serialize, Deserialize)]
pub struct Counter(pub u32);

impl Record for Counter {
    const COLLECTION: &str = "counter";
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Invite(pub String);

impl Record for Invite {
    const COLLECTION: &str = "invite";
}

impl Invite {
    /// Sixty bits of some Base32, in three groups.
    pub fn from_random(random: &str) -> Self {
        Self((0..3).filter_map(|group| random.get(group * 4..group * 4 + 4)).collect::<Vec<_>>().join("-"))
    }

    pub fn current(ctx: &mut Ctx) -> Result<Option<Self>, Refusal> {
        Ok(ctx.load(ONLY)?)
    }

    pub fn admits(&self, typed: &str) -> bool {
        let bare = |code: &str| code.replace(['-', ' '], "");
        bare(&self.0).eq_ignore_ascii_case(&bare(typed))
    }
}
