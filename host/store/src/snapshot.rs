//! A set of records, and the checksums that prove it whole.

use keel_contracts::protocol::{RecordKey, StoredValue};
use std::{
    collections::{BTreeMap, btree_map::Entry},
    ops::BitXor,
};

/// Every record, by where it lives.
pub type Records = BTreeMap<RecordKey, StoredValue>;

/// The latest change to each record. `None` erases.
pub type Changes = BTreeMap<RecordKey, Option<StoredValue>>;

/// 128 bits of BLAKE3 over one record, or the XOR of those over a set: its *seal*.
///
/// A record's checksum finds a changed record. The seal finds a missing, stale or extra one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Checksum(pub [u8; 16]);

impl Checksum {
    pub fn of(key: &RecordKey, value: &StoredValue) -> Self {
        let mut hasher = blake3::Hasher::new();
        for field in [key.feature.as_bytes(), key.collection.as_bytes(), key.key.as_bytes(), &value.bytes] {
            hasher.update(&(field.len() as u64).to_le_bytes()).update(field);
        }
        hasher.update(&value.version.to_le_bytes()).update(&value.rank.to_le_bytes());
        let mut sum = Self::default();
        hasher.finalize_xof().fill(&mut sum.0);
        sum
    }
}

impl BitXor for Checksum {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] ^ other.0[i]))
    }
}

/// Records, with a seal that is always theirs.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    records: Records,
    seal: Checksum,
}

impl Snapshot {
    pub fn records(&self) -> &Records {
        &self.records
    }

    pub fn seal(&self) -> Checksum {
        self.seal
    }

    /// The seal that these changes would lead to.
    pub fn seal_after(&self, changes: &Changes) -> Checksum {
        changes.iter().fold(self.seal, |seal, (key, value)| seal ^ self.difference(key, value.as_ref()))
    }

    pub fn set(&mut self, key: RecordKey, value: Option<StoredValue>) {
        self.seal = self.seal ^ self.difference(&key, value.as_ref());
        match value {
            Some(value) => self.records.insert(key, value),
            None => self.records.remove(&key),
        };
    }

    /// As [`set`](Self::set), for a record whose checksum is known to be `sum`.
    pub fn add(&mut self, key: RecordKey, value: StoredValue, sum: Checksum) {
        match self.records.entry(key) {
            Entry::Vacant(free) => _ = free.insert(value),
            Entry::Occupied(mut taken) => {
                let old = taken.insert(value);
                self.seal = self.seal ^ Checksum::of(taken.key(), &old);
            }
        }
        self.seal = self.seal ^ sum;
    }

    fn difference(&self, key: &RecordKey, new: Option<&StoredValue>) -> Checksum {
        let sum = |value: Option<&StoredValue>| value.map(|value| Checksum::of(key, value)).unwrap_or_default();
        sum(self.records.get(key)) ^ sum(new)
    }
}
