//! Entities, timers, jobs and records: the part of a world that is neither a feature nor a topic.

use super::shelf::{Contents, Packed, Place, Shelf};
use crate::Name;
use keel_abi::Clock;
use keel_contracts::protocol::{Pending, RecordKey, StoredValue};
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

/// A player's records.
pub type Records = BTreeMap<RecordKey, StoredValue>;

/// Changes to records that belong together. No value erases the record.
pub type Writes = Vec<(RecordKey, Option<StoredValue>)>;

/// When something deferred comes due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Due {
    AtTick(u64),
    AtGameTick(u64),
    /// When the job that was started in this tick is done.
    Job(u64),
}

/// A timer or a job.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deferred {
    pub feature: Name,
    pub due: Due,
    pub pending: Pending,
}

/// What one feature takes up.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub entities: usize,
    pub jobs: usize,
    pub deferred_bytes: usize,
    pub record_bytes: usize,
}

/// Cheap to copy: each part is shared until it is next written.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ledger {
    /// Each entity and the feature that spawned it.
    pub entities: Arc<BTreeMap<u64, Name>>,
    pub deferred: Arc<BTreeMap<u64, Deferred>>,
    pub last_entity: u64,
    pub last_deferred: u64,
    /// A recording stores them apart, because they seldom change.
    #[serde(skip)]
    pub records: Shelf,
    #[serde(skip)]
    queue: Arc<BTreeSet<(Due, u64)>>,
    #[serde(skip)]
    usage: Arc<BTreeMap<String, Usage>>,
    /// The size of every record that has been written over or erased.
    #[serde(skip)]
    replaced_bytes: usize,
}

/// What an entry costs beyond its own bytes.
const OVERHEAD_BYTES: usize = 64;

pub fn record_size(key: Place, value: Contents) -> usize {
    OVERHEAD_BYTES + key.collection.len() + key.key.len() + value.bytes.len()
}

impl Ledger {
    pub fn new(records: Records) -> Self {
        let mut ledger = Self::default();
        records.into_iter().for_each(|(key, value)| _ = ledger.set_record((&key).into(), Some((&value).into())));
        ledger
    }

    /// The same with its indexes made afresh, and with the records of one that holds nothing else.
    pub fn with_records_of(&self, other: &Self) -> Self {
        let mut ledger = Self { last_entity: self.last_entity, last_deferred: self.last_deferred, ..other.clone() };
        ledger.entities = self.entities.clone();
        self.entities.values().for_each(|owner| ledger.usage_mut(owner).entities += 1);
        self.deferred.iter().for_each(|(id, deferred)| _ = ledger.set_deferred(*id, Some(deferred.clone())));
        ledger
    }

    /// Whether they agree in all but their records.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.last_entity, self.last_deferred, &self.entities, &self.deferred)
            == (other.last_entity, other.last_deferred, &other.entities, &other.deferred)
    }

    pub fn usage(&self, feature: &str) -> Usage {
        self.usage.get(feature).copied().unwrap_or_default()
    }

    /// Roughly what a copy of it adds to the history, in which `earlier` keeps alive the records that it has replaced.
    pub fn size_bytes(&self, earlier: Option<&Self>) -> usize {
        let total = |ledger: &Self, part: fn(&Usage) -> usize| ledger.usage.values().map(part).sum::<usize>();
        let replaced = earlier.map_or(0, |earlier| {
            self.replaced_bytes.saturating_sub(earlier.replaced_bytes).min(total(earlier, |usage| usage.record_bytes))
        });
        let is_shared = earlier.is_some_and(|earlier| Arc::ptr_eq(&earlier.entities, &self.entities));
        let entities = if is_shared { 0 } else { 48 * self.entities.len() };
        entities + total(self, |usage| usage.deferred_bytes) + replaced
    }

    fn usage_mut(&mut self, feature: &str) -> &mut Usage {
        let usage = Arc::make_mut(&mut self.usage);
        if !usage.contains_key(feature) {
            usage.insert(feature.to_owned(), Usage::default());
        }
        usage.get_mut(feature).expect("it was just added")
    }

    pub fn set_entity(&mut self, entity: u64, owner: Option<Name>) -> Option<Name> {
        owner.iter().for_each(|owner| self.usage_mut(owner).entities += 1);
        replace(&mut self.entities, entity, owner).inspect(|owner| self.usage_mut(owner).entities -= 1)
    }

    pub fn set_deferred(&mut self, id: u64, new: Option<Deferred>) -> Option<Deferred> {
        let cost = |deferred: &Deferred| {
            (usize::from(matches!(deferred.due, Due::Job(_))), OVERHEAD_BYTES + deferred.pending.payload.len())
        };
        let old = replace(&mut self.deferred, id, new.clone());
        if let Some(old) = &old {
            Arc::make_mut(&mut self.queue).remove(&(old.due, id));
            let ((jobs, bytes), usage) = (cost(old), self.usage_mut(&old.feature));
            (usage.jobs, usage.deferred_bytes) = (usage.jobs - jobs, usage.deferred_bytes - bytes);
        }
        if let Some(new) = &new {
            Arc::make_mut(&mut self.queue).insert((new.due, id));
            let ((jobs, bytes), usage) = (cost(new), self.usage_mut(&new.feature));
            (usage.jobs, usage.deferred_bytes) = (usage.jobs + jobs, usage.deferred_bytes + bytes);
        }
        old
    }

    pub fn set_record(&mut self, key: Place, value: Option<Contents>) -> Option<Packed> {
        let (old, usage) = (self.records.set(key, value), self.usage_mut(key.feature));
        usage.record_bytes += value.map_or(0, |value| record_size(key, value));
        let old_bytes = old.as_ref().map_or(0, |old| record_size(key, old.contents()));
        usage.record_bytes -= old_bytes;
        self.replaced_bytes += old_bytes;
        old
    }

    #[inline]
    pub fn has_pending(&self) -> bool {
        !self.queue.is_empty()
    }

    /// The timers that are due, in the order that they were started.
    pub fn due_timers(&self, clock: Clock) -> Vec<u64> {
        let until = |first, last| self.queue.range((first, 0)..=(last, u64::MAX)).map(|(_, id)| *id);
        let mut due: Vec<_> = until(Due::AtTick(0), Due::AtTick(clock.tick))
            .chain(until(Due::AtGameTick(0), Due::AtGameTick(clock.game_tick)))
            .collect();
        due.sort_unstable();
        due
    }

    /// Each pending job's id and the tick in which it was started.
    pub fn jobs(&self) -> impl Iterator<Item = (u64, u64)> {
        self.queue
            .range((Due::Job(0), 0)..)
            .filter_map(|(due, id)| if let Due::Job(started) = due { Some((*id, *started)) } else { None })
    }

    pub fn deferred_of(&self, feature: &str) -> Vec<(u64, Deferred)> {
        self.deferred
            .iter()
            .filter(|(_, deferred)| *deferred.feature == *feature)
            .map(|(id, deferred)| (*id, deferred.clone()))
            .collect()
    }
}

fn replace<K: Ord + Clone, V: Clone>(map: &mut Arc<BTreeMap<K, V>>, key: K, value: Option<V>) -> Option<V> {
    match value {
        Some(value) => Arc::make_mut(map).insert(key, value),
        None => Arc::make_mut(map).remove(&key),
    }
}
