//! Topics: a dotted name and a Rust type.
//!
//! `#[topic(KIND = "name")]` on a type that derives `Data` or `Plain` makes it one.
//!
//! | Kind | Who | For |
//! |---|---|---|
//! | `event` | any senders, any listeners | something happened |
//! | `state` | one owner; anyone reads | one value that is so |
//! | `table` | one owner; anyone reads | a row for each [entity](crate::Entity) |
//! | `claim` | each feature holds its own value; anyone reads them all | a pause, an input context, a modifier |
//! | `call` | one provider answers at once; add `reply = Type` | a ray cast, a payment |
//! | `output` | any senders; only the host listens | a picture, a sound |
//! | `request` | a client sends; the authority hears, and knows who sent it | a shot, a step ([halves](crate::topics::net)) |
//!
//! A topic is closed to untrusted mods unless it says `mods = listen` (they may hear and read it)
//! or `mods = open` (they may also send, claim and call it). A topic that carries chat says
//! `private`: recordings leave out its messages, and the state of every feature that uses it.
//!
//! ```
//! use keel_contracts::prelude::*;
//!
//! #[derive(Serialize, Deserialize, Data)]
//! #[topic(call = "map.height", reply = Option<f32>, mods = open)]
//! struct HeightAt {
//!     x: f32,
//! }
//! ```

use crate::{Message, schema::Schema};
use serde::{Deserialize, Serialize};

/// What a topic is for. See the [module's table](self).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// Something happened.
    Event,
    /// One value, with one owner.
    State,
    /// A row for each entity, with one owner.
    Table,
    /// A value for each feature that holds one.
    Claim,
    /// A question that one provider answers at once.
    Call,
    /// Something for the host to show or play.
    Output,
    /// What a client asks of the authority.
    Request,
}

/// Whether a topic goes from the authority to its clients.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Down {
    /// It stays in its world.
    No,
    /// To all who may see it.
    ToAll,
    /// Each row goes to its entity's owner alone.
    ToOwner,
}

/// Whether a topic that goes down is [live](crate::topics::net#over-a-network).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Live {
    /// It keeps its order.
    No,
    /// It is live.
    Exact,
    /// It is live, and while a row keeps changing, its `f32`s are rounded to 1/256.
    Coarse,
}

/// What an untrusted mod may do with a topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ModAccess {
    /// Nothing.
    Closed,
    /// Hear and read.
    Listen,
    /// Also send, claim and call.
    Open,
}

/// A message type with a name.
pub trait Topic: Message {
    /// The dotted name.
    const NAME: &'static str;
    /// What it is for.
    const KIND: Kind;
    /// What an untrusted mod may do with it.
    const MODS: ModAccess;
    /// Whether it carries what players write to each other.
    const PRIVATE: bool;
    /// Whether it goes from the authority to its clients.
    const DOWN: Down;
    /// Whether it is [live](crate::topics::net#over-a-network).
    const LIVE: Live;
    /// Whether it is a [step that both halves work out](crate::topics::net#over-a-network).
    const PREDICTED: bool;
    #[doc(hidden)]
    const ID: u64 = name_hash(Self::NAME);
}

/// An event or an output.
pub trait Sendable: Topic {}
/// State, a table or a claim.
pub trait Held: Topic {}
/// Something happened.
pub trait Event: Sendable {}
/// Something for the host to show or play.
pub trait Output: Sendable {}
/// What a client asks of the authority.
pub trait Request: Sendable {}
/// One value, with one owner.
pub trait State: Held {}
/// A row for each entity, with one owner.
pub trait Table: Held {}
/// A value for each feature that holds one. The host withdraws it with the feature.
pub trait Claim: Held {}
/// A request that one provider answers at once.
pub trait Call: Topic {
    /// The answer.
    type Reply: Message;
}

/// A topic, as the host sees it.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TopicInfo {
    /// The dotted name.
    pub name: String,
    /// What it is for.
    pub kind: Kind,
    /// What an untrusted mod may do with it.
    pub mods: ModAccess,
    /// Whether it carries what players write to each other.
    pub private: bool,
    /// Whether it goes from the authority to its clients.
    pub down: Down,
    /// Whether it is [live](crate::topics::net#over-a-network).
    pub live: Live,
    /// Whether it is a [step that both halves work out](crate::topics::net#over-a-network).
    pub predicted: bool,
    /// Its message's shape.
    pub schema: Schema,
    /// A call's reply's shape.
    pub reply: Option<Schema>,
}

impl TopicInfo {
    /// Whether it crosses between a client's world and the authority's.
    pub fn crosses(&self) -> bool {
        self.kind == Kind::Request || self.down != Down::No
    }

    /// Describes `T`, less any reply.
    pub fn of<T: Topic>() -> Self {
        Self {
            name: T::NAME.to_owned(),
            kind: T::KIND,
            mods: T::MODS,
            private: T::PRIVATE,
            down: T::DOWN,
            live: T::LIVE,
            predicted: T::PREDICTED,
            schema: Schema::of::<T>(),
            reply: None,
        }
    }

    /// Describes a call.
    pub(crate) fn of_call<C: Call>() -> Self {
        Self { reply: Some(Schema::of::<C::Reply>()), ..Self::of::<C>() }
    }
}

/// FNV-1a, which a constant can compute. Never zero.
#[doc(hidden)]
pub const fn name_hash(name: &str) -> u64 {
    let (mut hash, mut rest) = (0xcbf2_9ce4_8422_2325_u64, name.as_bytes());
    while let [byte, tail @ ..] = rest {
        hash = (hash ^ *byte as u64).wrapping_mul(0x100_0000_01b3);
        rest = tail;
    }
    hash | 1 << 63
}
