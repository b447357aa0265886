//! What the SDK and the host say to each other through the ABI's bytes. Features never use it.
//!
//! Manifests are MessagePack with field names, so that any host can read the version in one.
//! The rest is postcard.

use crate::{Entity, Location, Plain, Problem, TimerId, content::Place, topics::Address};
use keel_abi::Buffer;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::ops::Range;

pub use crate::message::encode_serde as encode;

/// Goes up when anything in this module changes other than by a new last variant.
pub const VERSION: u32 = 2;

/// How many rounds of events one step of a tick may take before the rest are dropped.
pub const MAX_ROUNDS: u32 = 64;

/// Precedes each run of messages in an outbox, at a 16-byte boundary.
///
/// On a state, claim or table topic, `count` is 1 for a new value and 0 for none. A table's
/// payload opens with a [`RowKey`].
#[derive(Clone, Copy, Debug, Plain)]
#[repr(C)]
pub struct RunHeader {
    /// The topic's slot in the sender's manifest.
    pub slot: u32,
    /// How many messages follow.
    pub count: u32,
    /// How many bytes follow.
    pub len: u64,
}

/// The run at offset `at` of an outbox, and its payload's range. It moves `at` to the next run.
/// There is none at the end, or where the bytes are not a whole run.
#[inline]
pub fn next_run(outbox: &[u8], at: &mut usize) -> Option<(RunHeader, Range<usize>)> {
    let start = *at + size_of::<RunHeader>();
    let header: RunHeader = bytemuck::pod_read_unaligned(outbox.get(*at..start)?);
    let end = start.checked_add(header.len as usize).filter(|end| *end <= outbox.len())?;
    *at = end.next_multiple_of(Buffer::ALIGN);
    Some((header, start..end))
}

/// Names the row that a change to a table is for or, before a request, the peer who sent it.
#[derive(Clone, Copy, Debug, Plain)]
#[repr(C)]
pub struct RowKey {
    /// The row's entity.
    pub entity: Entity,
    padding: u64,
}

impl RowKey {
    /// The key of `entity`'s row.
    pub fn new(entity: Entity) -> Self {
        Self { entity, padding: 0 }
    }
}

/// A request to the host, with the type of its reply.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    /// `Entity`
    Spawn,
    Despawn(Entity),
    /// `Vec<(String, ByteBuf)>`: each claimant and its value.
    Claims {
        slot: u32,
    },
    /// `TimerId`
    StartTimer {
        handler: u32,
        ticks: u32,
        pauses: bool,
        payload: ByteBuf,
    },
    CancelTimer(TimerId),
    StartJob {
        handler: u32,
        input: ByteBuf,
    },
    Post {
        to: Address,
        slot: u32,
        message: ByteBuf,
    },
    Begin,
    /// `bool`: false if a provider panicked in the scope, which was therefore discarded.
    Commit,
    Abort,
    /// `Option<StoredValue>`
    Load {
        collection: String,
        key: String,
    },
    /// `Result<(), RecordError>`. No value erases the record.
    Save {
        collection: String,
        key: String,
        version: u32,
        value: Option<(i64, ByteBuf)>,
    },
    /// `Vec<(String, StoredValue)>`
    List {
        collection: String,
        limit: u32,
    },
    /// `Vec<(String, StoredValue)>`: from the key `first`, for as long as keys start with `prefix`.
    Scan {
        collection: String,
        prefix: String,
        first: String,
        limit: u32,
    },
}

/// A record's contents.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredValue {
    /// The format of `bytes`.
    pub version: u32,
    /// Its place in its collection's index.
    pub rank: i64,
    /// MessagePack with field names.
    pub bytes: ByteBuf,
}

/// The reply to [`Request::List`], from a collection in order of key.
pub fn ranked<'a>(
    records: impl Iterator<Item = (&'a String, &'a StoredValue)>,
    limit: u32,
) -> Vec<(&'a String, &'a StoredValue)> {
    let mut records: Vec<_> = records.collect();
    records.sort_by_key(|(_, value)| value.rank);
    records.truncate(limit as usize);
    records
}

/// Where a record lives.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RecordKey {
    pub feature: String,
    pub collection: String,
    pub key: String,
}

/// A content file, decoded.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ContentFile {
    /// Its path under the feature's content folder, in lower case, with `/` and no `.ron`.
    pub name: String,
    /// The mod that it comes from, or none for the feature's own.
    pub overlay: Option<String>,
    /// Its text.
    pub place: Place,
}

/// What an instance is made from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Setup {
    /// Whether it is for the authority half. This stays the first field.
    pub authority: bool,
    /// The world's seed.
    pub seed: u64,
    /// What the experience says under the feature's name.
    pub settings: Option<Place>,
    /// The feature's own files, then overlays: each mod after those that it requires.
    pub content: Vec<ContentFile>,
    /// Each overlaying mod and the mods that it requires, and so may override.
    pub overrides: Vec<(String, Vec<String>)>,
    /// The reply to [`Control::CacheKeys`] from the instance that this one will replace.
    pub cache_keys: Vec<(String, ByteBuf)>,
}

/// A row that a mod added or changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overlaid {
    pub by: String,
    pub table: String,
    pub row: String,
    pub added: bool,
}

/// How making an instance went. There is an instance only if there are no `problems`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub problems: Vec<Problem>,
    /// Rows that unrelated mods both change. Neither change is applied.
    pub conflicts: Vec<Problem>,
    pub overlaid: Vec<Overlaid>,
    /// The ids that it offers to other features' content, by kind.
    pub offers: Vec<(String, Vec<String>)>,
    pub references: Vec<Reference>,
}

/// An id in one feature's content that another feature offers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reference {
    pub kind: String,
    pub id: String,
    pub location: Option<Location>,
}

/// A named timer's or job's data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pending {
    pub name: String,
    pub payload: ByteBuf,
}

/// A job to run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    /// Whether it is the authority half's. This stays the first field.
    pub authority: bool,
    /// Its name and input.
    pub pending: Pending,
}

/// A request to an instance between ticks, with the type of its reply.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Control {
    /// [`SavedFeature`]
    Save,
    /// The view's cosmetic state, as bare MessagePack.
    SaveView,
    /// `Vec<(String, ByteBuf)>`
    CacheKeys,
    /// `Result<Vec<String>, String>`: what changed, or why the state cannot be carried.
    Restore {
        /// A [`SavedFeature`].
        saved: ByteBuf,
        /// The reply to `SaveView`, or nothing.
        view: ByteBuf,
        /// The feature's timers and jobs, which the new code must be able to take.
        pending: Vec<Pending>,
    },
}

/// A feature's part of the simulation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedFeature {
    /// Its [`Feature::STATE_VERSION`](crate::Feature::STATE_VERSION).
    pub version: u32,
    /// Its stream of random numbers.
    pub rng: crate::Rng,
    /// The feature itself, as MessagePack with field names.
    pub state: ByteBuf,
}
