//! A world's records in memory, laid out so that reading one among millions waits for memory about three times.

mod tree;

use crate::Name;
use keel_contracts::protocol::{RecordKey, StoredValue};
use serde::Serialize;
use serde_bytes::Bytes;
use std::{collections::BTreeMap, sync::Arc};
use tree::Tree;

/// A borrowed [`RecordKey`], which sorts and is serialized as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Place<'a> {
    pub feature: &'a str,
    pub collection: &'a str,
    pub key: &'a str,
}

/// A borrowed [`StoredValue`], which is serialized as one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Contents<'a> {
    pub version: u32,
    pub rank: i64,
    pub bytes: &'a Bytes,
}

impl<'a> From<&'a RecordKey> for Place<'a> {
    fn from(RecordKey { feature, collection, key }: &'a RecordKey) -> Self {
        Self { feature, collection, key }
    }
}

impl From<Place<'_>> for RecordKey {
    fn from(Place { feature, collection, key }: Place) -> Self {
        Self { feature: feature.to_owned(), collection: collection.to_owned(), key: key.to_owned() }
    }
}

impl<'a> From<&'a StoredValue> for Contents<'a> {
    fn from(value: &'a StoredValue) -> Self {
        Self { version: value.version, rank: value.rank, bytes: Bytes::new(&value.bytes) }
    }
}

impl From<Contents<'_>> for StoredValue {
    fn from(Contents { version, rank, bytes }: Contents) -> Self {
        Self { version, rank, bytes: bytes.to_vec().into() }
    }
}

/// A record in one allocation: its version, its rank, its key's length, its key and its bytes.
#[derive(Clone)]
pub struct Packed(Arc<[u8]>);

impl Packed {
    const RANK: usize = 4;
    const KEY_LENGTH: usize = 12;
    const KEY: usize = 16;

    fn new(key: &[u8], Contents { version, rank, bytes }: Contents) -> Self {
        let length = (key.len() as u32).to_ne_bytes();
        Self([&version.to_ne_bytes()[..], &rank.to_ne_bytes(), &length, key, &bytes[..]].concat().into())
    }

    fn bare(key: &[u8]) -> Self {
        Self::new(key, Contents { version: 0, rank: 0, bytes: Bytes::new(&[]) })
    }

    fn field<const N: usize>(&self, start: usize) -> [u8; N] {
        *self.0[start..].first_chunk().expect("it has every field")
    }

    fn key(&self) -> &[u8] {
        &self.0[Self::KEY..][..u32::from_ne_bytes(self.field(Self::KEY_LENGTH)) as usize]
    }

    pub fn contents(&self) -> Contents<'_> {
        let (version, rank) = (u32::from_ne_bytes(self.field(0)), i64::from_ne_bytes(self.field(Self::RANK)));
        Contents { version, rank, bytes: Bytes::new(&self.0[Self::KEY + self.key().len()..]) }
    }

    fn unpack(&self) -> (&str, Contents<'_>) {
        (str::from_utf8(self.key()).expect("it was text"), self.contents())
    }
}

/// By feature and collection. A copy shares all that neither changes, so a snapshot costs nothing however many there are.
#[derive(Clone, Default)]
pub struct Shelf(Arc<BTreeMap<Name, BTreeMap<Name, Tree>>>);

impl Shelf {
    fn tree(&self, place: Place) -> Option<&Tree> {
        self.0.get(place.feature)?.get(place.collection)
    }

    pub fn get(&self, place: Place) -> Option<Contents<'_>> {
        self.tree(place)?.get(place.key.as_bytes()).map(Packed::contents)
    }

    /// Writes a record or erases it, and returns what was there.
    pub fn set(&mut self, place: Place, contents: Option<Contents>) -> Option<Packed> {
        fn made<'a, V: Default>(map: &'a mut BTreeMap<Name, V>, name: &str) -> &'a mut V {
            if !map.contains_key(name) {
                map.insert(name.into(), V::default());
            }
            map.get_mut(name).expect("it was just added")
        }
        if contents.is_none() {
            self.get(place)?;
        }
        let (collections, key) = (made(Arc::make_mut(&mut self.0), place.feature), place.key.as_bytes());
        let tree = made(collections, place.collection);
        let old = match contents {
            Some(contents) => tree.insert(Packed::new(key, contents)),
            None => tree.remove(key),
        };
        if tree.is_empty() {
            collections.remove(place.collection);
        }
        old
    }

    /// One collection's records, in order of key, from this place on.
    pub fn onward<'a>(&'a self, first: Place) -> impl Iterator<Item = (&'a str, Contents<'a>)> + use<'a> {
        self.tree(first).map(|tree| tree.onward(first.key.as_bytes())).unwrap_or_default().map(Packed::unpack)
    }

    /// In order: the collections of each feature that is wanted.
    pub fn collections(&self, is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = Collection<'_>> {
        let features = self.0.iter().filter(move |(feature, _)| is_wanted(feature));
        features.flat_map(|(feature, own)| own.iter().map(move |(name, tree)| Collection(feature, name, tree)))
    }

    /// In order of place: the records of each feature that is wanted.
    pub fn of(&self, is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = (Place<'_>, Contents<'_>)> {
        self.collections(is_wanted).flat_map(|Collection(feature, collection, tree)| {
            let records = tree.onward(&[]).map(Packed::unpack);
            records.map(move |(key, contents)| (Place { feature, collection, key }, contents))
        })
    }
}

/// Its feature, its name and its records.
pub struct Collection<'a>(&'a str, &'a str, &'a Tree);

/// In order of place: the writes that turn some collections into others.
pub fn changes<'a>(
    before: impl Iterator<Item = Collection<'a>>,
    after: impl Iterator<Item = Collection<'a>>,
) -> Vec<(Place<'a>, Option<Contents<'a>>)> {
    let mut pairs = BTreeMap::<_, [Option<&Tree>; 2]>::new();
    before.for_each(|Collection(feature, name, tree)| pairs.entry((feature, name)).or_default()[0] = Some(tree));
    after.for_each(|Collection(feature, name, tree)| pairs.entry((feature, name)).or_default()[1] = Some(tree));
    let mut changes = Vec::new();
    for ((feature, collection), trees) in pairs {
        tree::compare(trees, |record, is_kept| {
            let (key, contents) = record.unpack();
            changes.push((Place { feature, collection, key }, is_kept.then_some(contents)));
        });
    }
    changes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Records;
    use keel_contracts::Rng;

    fn copy(shelf: &Shelf) -> Vec<(RecordKey, StoredValue)> {
        shelf.of(|_| true).map(|(place, contents)| (place.into(), contents.into())).collect()
    }

    #[test]
    fn it_reads_as_an_ordered_map_does_and_its_copies_never_change() {
        let (mut shelf, mut model, mut copies, mut rng) = (Shelf::default(), Records::new(), Vec::new(), Rng::new(1));
        for step in 0..24_000_u32 {
            // Some keys are alike for longer than a node notes, and some differ only by a zero at the end.
            let [start, end] = [["", "a long start that they share/"], ["", "\0"]].map(|it| it[rng.below(2) as usize]);
            let (feature, collection) = ["ab", "a"][usize::from(rng.below(20) == 0)].split_at(1);
            let key = format!("{start}{}{end}", rng.below(700));
            let place = Place { feature, collection, key: &key };
            // It fills, all but empties, and fills again.
            let is_written = rng.below(100) < if (6000..20_000).contains(&step) { 1 } else { 90 };
            let value = StoredValue { version: step, rank: -i64::from(step), bytes: key.clone().into_bytes().into() };
            let old = shelf.set(place, is_written.then(|| (&value).into()));
            let expected = if is_written { model.insert(place.into(), value) } else { model.remove(&place.into()) };
            assert_eq!(old.map(|old| old.contents().into()), expected);
            assert_eq!(shelf.get(place), model.get(&place.into()).map(Contents::from));
            let next = model.range(RecordKey::from(place)..).take_while(|(key, _)| key.collection == collection);
            assert!(shelf.onward(place).take(3).eq(next.take(3).map(|(key, value)| (&*key.key, value.into()))));
            if step % 2000 == 1999 {
                copies.push((shelf.clone(), Vec::from_iter(model.clone())));
            }
        }
        copies.iter().for_each(|(shelf, model)| assert!(copy(shelf) == *model));

        for [(before, then), (after, now)] in copies.array_windows() {
            let (then, now) = (Records::from_iter(then.clone()), Records::from_iter(now.clone()));
            let keys = std::collections::BTreeSet::from_iter(then.keys().chain(now.keys()));
            let expected = keys.into_iter().filter(|key| then.get(*key) != now.get(*key));
            let expected = expected.map(|key| (Place::from(key), now.get(key).map(Contents::from)));
            assert!(changes(before.collections(|_| true), after.collections(|_| true)).into_iter().eq(expected));
        }
    }
}
