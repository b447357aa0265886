//! A client's copy of what one of a server's worlds has told it. The server may be hostile.

use super::{
    MAX_FRAME_DOWN_BYTES,
    atoms::{flatten, sum, unflatten},
    columns::Layout,
    wire::{Item, Motion, Place, Stay, take},
};
use crate::{
    schema::{Reader, Topic},
    world::Crossing,
};
use keel_contracts::topic::{Down, Kind};
use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

struct Live {
    place: Place,
    epoch: u8,
    base: Vec<i64>,
    tick: u64,
}

/// Each method that reads bytes gives none if they are malformed.
pub struct Mirror {
    pub stay: Stay,
    /// By id.
    topics: Arc<[Arc<Topic>]>,
    /// Each value as the stream last had it, and its slot if it is live.
    values: BTreeMap<Place, (Arc<[u8]>, Option<u32>)>,
    live: HashMap<u32, Live>,
}

impl Mirror {
    pub fn new(stay: Stay, topics: Arc<[Arc<Topic>]>) -> Self {
        Self { stay, topics, values: BTreeMap::new(), live: HashMap::new() }
    }

    pub fn take_items(&mut self, tick: u64, mut items: &[u8], out: &mut Vec<Crossing>) -> Option<()> {
        // A splice of a few bytes makes a whole new copy of its value.
        let mut room = MAX_FRAME_DOWN_BYTES;
        while !items.is_empty() {
            out.push(match take(&mut items)? {
                Item::Events(topic, count, bytes) => {
                    let topic = self.topic(topic).filter(|topic| topic.kind == Kind::Event)?.clone();
                    Reader::check(&topic.schema, bytes, count).ok()?;
                    Crossing { topic, key: 0, count, bytes: bytes.into() }
                }
                Item::Put(place, (front, back), middle) => {
                    let old = self.forget(place).unwrap_or_default();
                    let (front, rest) = old.split_at_checked(front as usize)?;
                    let back = &rest[rest.len().checked_sub(back as usize)?..];
                    room = room.checked_sub(front.len() + middle.len() + back.len())?;
                    let value: Arc<[u8]> = [front, middle, back].concat().into();
                    self.values.insert(place, (value.clone(), None));
                    self.change(place, Some(value))?
                }
                Item::Gone(place) => {
                    self.forget(place);
                    self.change(place, None)?
                }
                Item::Base(place, value, motion) => {
                    let (slot, epoch) = (motion.slot(), motion.epoch());
                    self.forget(place);
                    let live = Live { place, epoch, base: flatten(self.topic(place.topic)?, value)?, tick };
                    let change = if motion.is_at_rest() {
                        self.change(place, Some(value.into()))
                    } else {
                        self.moved(&live, &motion)
                    };
                    self.values.insert(place, (Arc::default(), Some(slot)));
                    self.live.insert(slot, live);
                    change?
                }
            });
        }
        Some(())
    }

    /// One that is late, or whose base is, is passed over.
    pub fn take_motions(&mut self, tick: u64, mut motions: &[u8], out: &mut Vec<Crossing>) -> Option<()> {
        while !motions.is_empty() {
            let layout = Layout::take(&mut motions)?;
            for _ in 0..*motions.split_off_first()? {
                let motion = Motion(layout.unpack(&mut motions)?);
                let live = self.live.get_mut(&motion.slot());
                if let Some(live) = live.filter(|live| live.epoch == motion.epoch() && live.tick < tick) {
                    live.tick = tick;
                    out.push(self.moved(&self.live[&motion.slot()], &motion)?);
                }
            }
        }
        Some(())
    }

    /// The end of each value and row.
    pub fn clear(self) -> impl Iterator<Item = Crossing> {
        Vec::from_iter(self.values.keys().filter_map(|place| self.change(*place, None))).into_iter()
    }

    fn topic(&self, id: u16) -> Option<&Arc<Topic>> {
        self.topics.get(usize::from(id)).filter(|topic| topic.down != Down::No)
    }

    fn forget(&mut self, place: Place) -> Option<Arc<[u8]>> {
        let (value, slot) = self.values.remove(&place)?;
        slot.iter().for_each(|slot| _ = self.live.remove(slot));
        Some(value)
    }

    fn moved(&self, live: &Live, motion: &Motion) -> Option<Crossing> {
        let value = unflatten(self.topic(live.place.topic)?, &sum(&live.base, motion.difference())?)?;
        self.change(live.place, Some(value.into()))
    }

    fn change(&self, place: Place, value: Option<Arc<[u8]>>) -> Option<Crossing> {
        let topic = self.topic(place.topic)?.clone();
        let key = match topic.kind {
            Kind::Table => self.stay.first_entity.wrapping_add(place.entity),
            Kind::State => 0,
            _ => return None,
        };
        value.iter().try_for_each(|value| Reader::check(&topic.schema, value, 1)).ok()?;
        Some(Crossing { topic, key, count: value.is_some().into(), bytes: value.unwrap_or_default() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::remote::wire::encode;
    use keel_contracts::Data;
    use serde::{Deserialize, Serialize};

    #[derive(Serialize, Deserialize, Data)]
    #[topic(state = "test.notes", down)]
    struct Notes(String, String);

    /// The length of each value that these splices make.
    fn spliced(splices: &[((u32, u32), &[u8])]) -> Option<Vec<usize>> {
        let put = |(kept, middle): &(_, &[u8])| encode(&Item::Put(Place { topic: 0, entity: 0 }, *kept, middle));
        let (mut mirror, mut news) = (Mirror::new(Stay::default(), [Topic::of::<Notes>()].into()), Vec::new());
        mirror.take_items(0, &Vec::from_iter(splices.iter().map(put)).concat(), &mut news)?;
        Some(news.iter().map(|news| news.bytes.len()).collect())
    }

    #[test]
    fn a_splice_cannot_keep_the_same_bytes_at_both_ends() {
        let first = ((0, 0), &b"\x02ab\x00"[..]);
        assert_eq!(spliced(&[first, ((3, 0), b"\x01c")]), Some(vec![4, 5]));
        assert_eq!(spliced(&[first, ((3, 4), b"\x04")]), None);
    }

    #[test]
    fn a_small_frame_cannot_ask_for_endless_copies_of_a_large_value() {
        let value = encode(&Notes("a".repeat(4 << 20), String::new()));
        let copies = |count| [vec![((0, 0), &value[..])], vec![((value.len() as u32, 0), &[][..]); count]].concat();
        assert_eq!(spliced(&copies(1)), Some(vec![value.len(); 2]));
        assert_eq!(spliced(&copies(16)), None);
    }
}
