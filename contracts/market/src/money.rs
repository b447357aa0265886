//! The two currencies, and how BTUCOIN is made. These topics are in the services' world.

use keel_contracts::{
    prelude::*,
    topics::{Ticket, store::Owner},
};
use ledger_contracts::{Account, shared::Submit};

/// Counted in [`Coins`](crate::Coins).
pub const BTUCOIN: &str = "btucoin";
/// Its smallest unit is one.
pub const LUMENAR: &str = "lumenar";

/// The BTUCOIN that a player owes for a payment that was taken back. Whatever BTUCOIN they get repays it first.
pub const DEBT: &str = "btucoin-debt";

pub fn purse(owner: Owner) -> Account {
    Account::holder(format!("player/{}", owner.0))
}

/// Whose [`purse`] this is.
pub fn owner_of(account: &Account) -> Option<Owner> {
    account.name.strip_prefix("player/")?.parse().ok().map(Owner)
}

/// Where LUMENAR and entitlements come from, and where what is spent goes.
pub fn store() -> Account {
    Account::issuer("store")
}

/// The same entry, refused while the player has a [`DEBT`]. All that a player spends goes through this.
pub fn unless_in_debt(submit: Submit, owner: Owner) -> Submit {
    submit.bound(purse(owner).balance(DEBT), 0..=0)
}

/// A value in dollars.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
#[serde(transparent)]
pub struct Cents(pub u32);

/// Has `economy` mint this value of BTUCOIN at the settlement price, for the treasury and a player. It is minted once
/// under each key, whatever the price has done since.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.market.mint")]
pub struct Mint {
    /// For the [`Minted`].
    pub ticket: Ticket,
    /// Up to 150 bytes, as in `task/7/daily-sweep/21915`.
    pub key: String,
    pub owner: Owner,
    pub value: Cents,
    /// What it was for. `economy` tells the player this, with what they got.
    pub cause: String,
    /// Whether an [`Unmint`] may follow, however much later.
    pub is_returnable: bool,
}

/// Has `economy` take back a share of a [`Mint`], from the treasury and the player alike, or give some of that back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.market.unmint")]
pub struct Unmint {
    /// For the [`Minted`].
    pub ticket: Ticket,
    /// The mint's.
    pub key: String,
    /// It starts at 1. The highest stands, in whatever order they come.
    pub revision: u32,
    /// How much has been returned in all, of how much was paid.
    pub returned: Cents,
    pub paid: Cents,
}

/// Answers a [`Mint`] or an [`Unmint`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.market.minted")]
pub struct Minted {
    pub ticket: Ticket,
    /// It is durable, or why not. After a refusal, ask again later under the same key.
    pub outcome: Result<(), String>,
}

/// Where a player can pay cash for a mint. With nobody to answer, no cash is taken.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "terra.market.checkouts", reply = Vec<Checkout>)]
pub struct Checkouts(pub Owner);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Checkout {
    pub value: Cents,
    pub url: String,
}

/// From an instance to the services: a player has opened their Secure Locker.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.market.count-tabs")]
pub struct CountTabs(pub Owner);

/// From the services to a player's instance: it answers a [`CountTabs`], and follows each purchase.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.market.tabs-bought")]
pub struct TabsBought {
    pub owner: Owner,
    pub count: u16,
}
