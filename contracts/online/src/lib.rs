//! Topics of `accounts`, which signs players in to a server of any game.
//!
//! In a client's world it shows its own screens: the list of servers, sign-in, and the connection-lost screen. A game
//! opens the first with [`OpenServers`], and goes on when its [`Standing`] says so.

pub mod ban;
pub mod discord;
mod erasure;
pub mod signed;

pub use erasure::Erased;

use keel_contracts::{
    prelude::*,
    topics::{net::Peer, store::Owner},
};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Account {
    pub owner: Owner,
    pub name: String,
}

/// In the services' world: each client that has signed in, and holds its records.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "accounts.signed-in")]
pub struct SignedIn(pub BTreeMap<Peer, Account>);

/// In the services' world: finds an account, whether or not it is signed in. A name's letter case does not count.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "accounts.find", reply = Option<Account>)]
pub enum FindAccount {
    Named(String),
    Of(Owner),
}

/// In the services' world: some accounts, at a cost that does not grow with how many there are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "accounts.search", reply = Vec<Account>)]
pub enum SearchAccounts {
    /// The first whose names start with this, or look as if they do. One that has just this name leads.
    Starting { prefix: String, most: u32 },
    /// The one that this Discord user is linked to.
    LinkedTo(u64),
}

/// In the services' world: the id of the Discord user who is linked to an account.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "accounts.discord-of", reply = Option<String>)]
pub struct DiscordOf(pub Owner);

/// In a client's world: how far the player has got with a server.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "accounts.standing", mods = listen)]
pub enum Standing {
    /// They play alone.
    #[default]
    Offline,
    /// One of `accounts`' screens has the player's attention, so the game shows none of its own.
    AtTheDoor,
    SignedIn(Account),
}

/// In a client's world: opens the list of servers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "accounts.open-servers")]
pub struct OpenServers;

/// The UI slot that `accounts` fills with the player's name, their account's page and Log Out.
pub const ACCOUNT_SLOT: &str = "accounts.account";
/// The UI slot that `accounts` fills with the Discord link.
pub const DISCORD_SLOT: &str = "accounts.discord";
