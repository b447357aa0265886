//! The shared books, in a server's services. Every server of a database keeps the same ones.
//!
//! An entry is [submitted](Submit), and [`Settled`] once it is durable. [`Balance`] answers from what is durable. The
//! accounts have no [owner](Account::of).
//!
//! An *entitlement* is a currency of which an account has one or none, and a *hold* is an [account](Account::hold). So
//! a sale is one entry, and of two buyers the second finds the hold empty:
//!
//! ```
//! use ledger_contracts::{Account, shared::Submit};
//!
//! let (seller, buyer, listing) = (Account::holder("ann"), Account::holder("bob"), Account::hold("listing/7"));
//! let sale = Submit::new("sale/7").pay("gold", 50, &buyer, &seller).entitle("hat", &listing, &buyer);
//! assert_eq!(sale.post.legs.len(), 4);
//! ```

use crate::{Account, Balance, Leg, Post, Receipt, Refusal};
use keel_contracts::{prelude::*, topics::Ticket};
use std::ops::RangeInclusive;

impl Account {
    pub fn balance(&self, currency: impl Into<String>) -> Balance {
        Balance { account: self.clone(), currency: currency.into() }
    }
}

/// What a holder's balance must be within once an entry is made, whether or not the entry moves it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Bound {
    pub balance: Balance,
    pub min: i64,
    pub max: i64,
}

/// Adds an entry. It must have a key, and no name in it may hold a control character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "ledger.submit")]
pub struct Submit {
    /// For the [`Settled`].
    pub ticket: Ticket,
    pub post: Post,
    /// Up to [`Post::MAX_LEGS`].
    pub bounds: Vec<Bound>,
    /// Whether [`Recall`] finds it. Every server then holds it in memory for good.
    #[serde(default)]
    pub is_recallable: bool,
}

impl Submit {
    pub fn new(key: impl Into<String>) -> Self {
        Self { ticket: Ticket::default(), post: Post::default().key(key), bounds: Vec::new(), is_recallable: false }
    }

    /// It also moves this amount. Legs on one balance are added up, and any that come to nothing are left out. An
    /// amount below zero makes it [malformed](Refusal::Malformed).
    #[must_use]
    pub fn pay(mut self, currency: &str, amount: i64, from: &Account, to: &Account) -> Self {
        if amount < 0 {
            self.post.key = None;
            return self;
        }
        self.add(from.balance(currency), -amount).add(to.balance(currency), amount)
    }

    fn add(mut self, balance: Balance, amount: i64) -> Self {
        let legs = &mut self.post.legs;
        let earlier = legs.extract_if(.., |leg| leg.balance == balance).next().map_or(0, |leg| leg.amount);
        match earlier.checked_add(amount) {
            Some(0) => {}
            Some(amount) => legs.push(Leg { balance, amount }),
            None => self.post.key = None,
        }
        self
    }

    /// It also moves an entitlement, which a holder must not have already.
    #[must_use]
    pub fn entitle(self, entitlement: &str, from: &Account, to: &Account) -> Self {
        let moved = self.pay(entitlement, 1, from, to);
        if to.issues { moved } else { moved.bound(to.balance(entitlement), 1..=1) }
    }

    /// See [`Bound`].
    #[must_use]
    pub fn bound(mut self, balance: Balance, within: RangeInclusive<i64>) -> Self {
        self.bounds.push(Bound { balance, min: *within.start(), max: *within.end() });
        self
    }

    /// See [`is_recallable`](Self::is_recallable).
    #[must_use]
    pub fn recallable(self) -> Self {
        Self { is_recallable: true, ..self }
    }

    #[must_use]
    pub fn memo(self, memo: impl Into<String>) -> Self {
        Self { post: self.post.memo(memo), ..self }
    }

    #[must_use]
    pub fn ticket(self, ticket: Ticket) -> Self {
        Self { ticket, ..self }
    }
}

/// Answers a [`Submit`]. A receipt's number is in the journal of the server that made the entry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "ledger.settled")]
pub struct Settled {
    pub ticket: Ticket,
    pub outcome: Result<Receipt, Refusal>,
}

/// The entry that was made under this key, if it is [recallable](Submit::is_recallable).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "ledger.recall", reply = Option<Post>)]
pub struct Recall(pub String);

/// Holders' balances that are above zero, by account and then by currency. It costs nothing for those left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "ledger.holdings", reply = Vec<Leg>)]
pub enum Holdings {
    /// All of one account's.
    Of(Account),
    /// A page of those whose accounts' names start as this one's does.
    Under { prefix: Account, after: Option<Balance>, limit: u32 },
}

/// These holders' balances have changed, on this server or another. It comes once for each batch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "ledger.moved")]
pub struct Moved(pub Vec<Balance>);
