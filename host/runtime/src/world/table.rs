//! A table's rows: written one at a time, and read all at once in place.

use keel_abi::{Buffer, RowSource};
use serde::{Deserialize, Serialize};
use serde_bytes::{ByteBuf, Bytes};
use std::{collections::HashMap, ops::Range};

/// A row that keeps its size is written where it lies. Any other change leaves the table untidy,
/// and the next reading of the whole table puts it in order again.
#[derive(Clone, Default)]
pub struct Table {
    spans: HashMap<u64, Range<usize>>,
    /// Ascending while tidy. Otherwise it may also hold repeats, and entities that have gone.
    entities: Vec<u64>,
    bytes: Buffer,
    live_bytes: usize,
    untidy: bool,
}

impl Table {
    pub fn get(&self, entity: u64) -> Option<&[u8]> {
        self.spans.get(&entity).map(|span| &self.bytes[span.clone()])
    }

    /// Writes a row, or removes it.
    pub fn put(&mut self, entity: u64, row: Option<&[u8]>) {
        let old = self.spans.get(&entity).cloned();
        if let Some((span, row)) = old.clone().zip(row).filter(|(span, row)| span.len() == row.len()) {
            return self.bytes[span].copy_from_slice(row);
        }
        self.untidy |= old.is_some() || self.entities.last() >= Some(&entity);
        self.live_bytes -= old.as_ref().map_or(0, Range::len);
        match row {
            Some(row) => {
                self.spans.insert(entity, self.bytes.len()..self.bytes.len() + row.len());
                self.entities.extend(old.is_none().then_some(entity));
                self.bytes.push(row);
                self.live_bytes += row.len();
            }
            None => _ = self.spans.remove(&entity),
        }
        if self.bytes.len() + self.entities.len() > 2 * (self.live_bytes + self.spans.len()) + 4096 {
            self.tidy();
        }
    }

    pub fn is_tidy(&self) -> bool {
        !self.untidy
    }

    pub fn tidy(&mut self) {
        self.entities = self.ordered();
        let mut bytes = Buffer::default();
        for entity in &self.entities {
            let span = self.spans.get_mut(entity).expect("`ordered` lists only entities with rows");
            let start = bytes.len();
            bytes.push(&self.bytes[span.clone()]);
            *span = start..bytes.len();
        }
        (self.bytes, self.untidy) = (bytes, false);
    }

    fn ordered(&self) -> Vec<u64> {
        if self.is_tidy() {
            return self.entities.clone();
        }
        let mut entities: Vec<_> =
            self.entities.iter().copied().filter(|entity| self.spans.contains_key(entity)).collect();
        entities.sort();
        entities.dedup();
        entities
    }

    /// Each entity and its row, in order.
    pub fn iter(&self) -> impl Iterator<Item = (u64, &[u8])> {
        self.ordered().into_iter().filter_map(|entity| Some((entity, self.get(entity)?)))
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    pub fn size_bytes(&self) -> usize {
        // A buffer doubles as it grows, and a copy of a map has as much spare room as the map.
        size_of::<Self>() + self.bytes.len() * 3 / 2 + self.spans.capacity() * 32 + self.entities.len() * 8 + 128
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        // Rows of one topic say where they end, so the same bytes are the same rows.
        if self.is_tidy() && other.is_tidy() { self.rows() == other.rows() } else { self.iter().eq(other.iter()) }
    }
}

impl Eq for Table {}

impl RowSource for Table {
    fn rows(&self) -> (&[u64], &[u8]) {
        debug_assert!(self.is_tidy());
        (&self.entities, &self.bytes)
    }
}

impl<R: AsRef<[u8]>> FromIterator<(u64, R)> for Table {
    fn from_iter<I: IntoIterator<Item = (u64, R)>>(rows: I) -> Self {
        let mut table = Self::default();
        rows.into_iter().for_each(|(entity, row)| table.put(entity, Some(row.as_ref())));
        table
    }
}

impl Serialize for Table {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.iter().map(|(entity, row)| (entity, Bytes::new(row))).collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Table {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<(u64, ByteBuf)>::deserialize(deserializer).map(Self::from_iter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use std::collections::BTreeMap;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn holds_what_an_ordered_map_would(steps in prop::collection::vec((0..24_u64, prop::option::of(prop::collection::vec(any::<u8>(), 0..4)), any::<bool>()), 0..200)) {
            let (mut table, mut model) = (Table::default(), BTreeMap::new());
            for (entity, row, read) in steps {
                table.put(entity, row.as_deref());
                match row {
                    Some(row) => model.insert(entity, row),
                    None => model.remove(&entity),
                };
                prop_assert_eq!(table.get(entity), model.get(&entity).map(Vec::as_slice));
                if read && !table.is_tidy() {
                    table.tidy();
                }
                if table.is_tidy() {
                    let (entities, bytes): (Vec<u64>, Vec<u8>) = (model.keys().copied().collect(), model.values().flatten().copied().collect());
                    prop_assert_eq!(table.rows(), (&entities[..], &bytes[..]));
                }
            }
        }
    }
}
