//! What a server needs of a database.

use super::Bell;
use crate::{Records, Writes};
use keel_contracts::{
    protocol::{RecordKey, StoredValue},
    topics::{
        Ticket,
        store::{Decided, Owner},
    },
};

/// Whether a shared record is in an *archive*: a collection that stays in the database, so that it may grow without end.
///
/// No server holds it or hears of its changes. To a world it is absent, but for the moment that it is [lent](News::Lent).
pub fn is_archived(key: &RecordKey) -> bool {
    key.collection.starts_with("archive/")
}

/// It does its errands in order, off the game thread. Dropping it finishes them if it can, and ends every lease.
pub trait Database: Send {
    fn ask(&mut self, errand: Errand);
    fn poll(&mut self) -> Option<News>;
    /// From now on, it rings this when it has news.
    fn ring_with(&mut self, bell: Bell);
}

#[derive(Clone, Debug, PartialEq)]
pub enum Errand {
    /// Gets one [`News::Leased`].
    Lease(Owner),
    /// It is kept through an outage, as a commit is.
    Release(Owner),
    /// Writes to leased owners' records, all or none. It is kept through an outage, and gets a [`News::Durable`].
    Commit { batch: u64, writes: Writes },
    /// Each shared record, what it must be, and what it becomes. Gets one [`News::Decided`].
    Propose { ticket: Ticket, terms: Vec<(RecordKey, [Option<StoredValue>; 2])> },
    /// Becomes [`News::Mail`] on each other server of this database.
    Broadcast(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Leased(Owner, Result<Records, Denial>),
    /// Another server took the lease while this one was cut off. Later writes for that owner are dropped. It comes
    /// before the `Durable` of any batch that lost some.
    Lost(Owner),
    /// This batch and all before it.
    Durable(u64),
    /// Shared records as they now are, whichever server changed them. It comes before a `Decided` that it bears on.
    Shared(Writes),
    /// The [archived](is_archived) records that overtook a proposal. It comes before that proposal's `Decided`.
    Lent(Records),
    Decided(Decided),
    Mail(Vec<u8>),
    /// The database is out of reach, and then back.
    Down,
    Up,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Denial {
    /// A server that is alive holds the lease.
    Elsewhere,
    Unavailable,
}
