//! What a client and a server say to each other, in postcard.
//!
//! A client's first frame is a [`Hello`], and each later one a [`Parcel`]. It repeats its last few parcels in a datagram,
//! as a list, so that a lost packet delays nothing. A server's frames are [`Down`], and its datagrams are a [`Heading`]
//! and then groups of [`Motion`]s: a `Layout`, a byte that counts them, and each packed as a row.

pub use super::terms::Terms;
use keel_contracts::topics::{net::Peer, ui::SecretHandle};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::borrow::Cow;

/// It goes up with any change to this module.
pub const PROTOCOL: u32 = 3;

/// A topic's place in the client's [`Terms`].
pub type TopicId = u16;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hello {
    /// It stays the first field.
    pub protocol: u32,
    /// The experience that it plays.
    pub game: String,
    pub terms: Terms,
}

/// What a client asked in one tick.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Parcel {
    /// From 0.
    pub number: u64,
    pub confided: Vec<(SecretHandle, String)>,
    /// Each run's topic, count and bytes.
    pub requests: Vec<(TopicId, u32, ByteBuf)>,
}

#[derive(Serialize, Deserialize)]
pub enum Down<'a> {
    /// The last frame. It stays the first variant, so that any client can read it.
    Farewell(&'a str),
    Welcome {
        peer: Peer,
        name: &'a str,
        first_entity: u64,
    },
    Entrust {
        label: &'a str,
        secret: &'a str,
    },
    /// All that came from the last instance goes. With none, the client is between instances.
    Moved(Option<Stay>),
    /// [`Item`]s, one after another.
    News(Heading, #[serde(with = "serde_bytes")] &'a [u8]),
}

/// A client's time in one world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stay {
    /// 0 for the services. It tells a late datagram from the last instance apart.
    pub number: u8,
    /// An entity is sent as its distance from this.
    pub first_entity: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Heading {
    pub stay: u8,
    pub tick: u64,
}

/// A row, or the value of a state topic, whose entity is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    pub topic: TopicId,
    pub entity: u64,
}

#[derive(Serialize, Deserialize)]
pub enum Item<'a> {
    Events(TopicId, u32, #[serde(with = "serde_bytes")] &'a [u8]),
    /// So many bytes are kept from the front and the back of the last value, with these between.
    Put(Place, (u32, u32), #[serde(with = "serde_bytes")] &'a [u8]),
    Gone(Place),
    /// The value that a live row's [`Motion`]s are measured from. It is the row's value too, if this one is at rest.
    Base(Place, #[serde(with = "serde_bytes")] &'a [u8], Cow<'a, Motion>),
}

/// How a live row differs from its base: its slot, its epoch and then its difference, as one row of numbers.
#[derive(Clone, Serialize, Deserialize)]
pub struct Motion(pub Vec<i64>);

impl Motion {
    pub fn new(slot: u32, epoch: u8, difference: impl IntoIterator<Item = i64>) -> Self {
        Self([slot.into(), epoch.into()].into_iter().chain(difference).collect())
    }

    /// Stands for the row.
    pub fn slot(&self) -> u32 {
        self.0.first().map_or(0, |slot| *slot as u32)
    }

    /// Stands for the base.
    pub fn epoch(&self) -> u8 {
        self.0.get(1).map_or(0, |epoch| *epoch as u8)
    }

    pub fn difference(&self) -> &[i64] {
        self.0.get(2..).unwrap_or_default()
    }

    /// Whether the base is the value.
    pub fn is_at_rest(&self) -> bool {
        self.difference().is_empty()
    }
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    append(message, &mut bytes);
    bytes
}

pub(crate) fn append(message: &impl Serialize, out: &mut Vec<u8>) {
    *out = postcard::to_extend(message, std::mem::take(out)).expect("it has no custom parts");
}

/// The next message, which it steps past.
pub(crate) fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Option<T> {
    let (message, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(message)
}
