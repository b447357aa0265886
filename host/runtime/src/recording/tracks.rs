//! Values over the length of a recording. Most never change, and each is written only when it does.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// By key: each reel at which a value changed or went. One key's values lie side by side in the file, where they
/// deflate best.
#[derive(Serialize, Deserialize)]
pub struct Tracks<K: Ord, V>(BTreeMap<K, Vec<(usize, Option<V>)>>);

impl<K: Ord, V> Default for Tracks<K, V> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord, V: PartialEq> Tracks<K, V> {
    /// Adds all that there is at the next reel.
    pub fn note(&mut self, reel: usize, values: impl IntoIterator<Item = (K, V)>) {
        let mut values = BTreeMap::from_iter(values);
        for (key, track) in &mut self.0 {
            let value = values.remove(key);
            if track.last().is_none_or(|(_, last)| *last != value) {
                track.push((reel, value));
            }
        }
        self.0.extend(values.into_iter().map(|(key, value)| (key, vec![(reel, Some(value))])));
    }

    /// All that there is at one reel.
    pub fn at(&self, reel: usize) -> impl Iterator<Item = (&K, &V)> {
        self.0.iter().filter_map(move |(key, track)| {
            let (_, value) = track[..track.partition_point(|(from, _)| *from <= reel)].last()?;
            Some((key, value.as_ref()?))
        })
    }

    /// Every value that there ever is.
    pub fn all(&self) -> impl Iterator<Item = (&K, &V)> {
        self.0.iter().flat_map(|(key, track)| track.iter().filter_map(move |(_, value)| Some((key, value.as_ref()?))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{collection, prelude::*};

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn each_reel_reads_back_as_it_was_noted(reels in collection::vec(collection::btree_map(0..4_u8, 0..2_u8, 0..4), 0..12)) {
            let mut tracks = Tracks::default();
            reels.iter().enumerate().for_each(|(reel, values)| tracks.note(reel, values.clone()));
            for (reel, values) in reels.iter().enumerate() {
                prop_assert!(tracks.at(reel).eq(values));
            }
        }
    }
}
