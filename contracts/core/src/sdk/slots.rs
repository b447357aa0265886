//! Finds a topic's slot in the manifest from its type, in a few instructions.

use crate::{
    manifest::Roles,
    topic::{Kind, Topic, TopicInfo},
};
use std::any::TypeId;

/// A topic that a feature has declared.
pub(super) struct Declared {
    pub id: u64,
    pub ty: TypeId,
    pub roles: Roles,
    pub describe: fn() -> TopicInfo,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    id: u64,
    slot: u32,
    roles: Roles,
}

/// An open-addressed table that is at most a quarter full.
pub(super) struct Slots(Box<[Entry]>);

impl Slots {
    pub fn new(declared: &[Declared]) -> Self {
        let mut entries = vec![Entry::default(); (declared.len() * 4).next_power_of_two()];
        let mask = entries.len() - 1;
        for (slot, topic) in declared.iter().enumerate() {
            let mut index = topic.id as usize & mask;
            while entries[index].id != 0 {
                index = (index + 1) & mask;
            }
            entries[index] = Entry { id: topic.id, slot: slot as u32, roles: topic.roles };
        }
        Self(entries.into())
    }

    #[inline]
    fn find(&self, id: u64) -> Entry {
        let mut index = id as usize;
        loop {
            let entry = self.0[index & (self.0.len() - 1)];
            if entry.id == id || entry.id == 0 {
                return entry;
            }
            index = index.wrapping_add(1);
        }
    }

    /// The slot of a topic that the feature sends, owns or claims.
    #[inline]
    #[track_caller]
    pub fn provided<T: Topic>(&self) -> u32 {
        let entry = self.find(T::ID);
        if !entry.roles.provides {
            let verb = match T::KIND {
                Kind::State | Kind::Table => "owns",
                Kind::Claim => "claims",
                Kind::Event | Kind::Output | Kind::Call | Kind::Request => "sends",
            };
            undeclared(T::NAME, verb, std::any::type_name::<T>());
        }
        entry.slot
    }

    /// The slot of a topic that the feature reads or calls. It may read what it holds itself.
    #[inline]
    #[track_caller]
    pub fn consumed<T: Topic>(&self) -> u32 {
        let entry = self.find(T::ID);
        let is_call = matches!(T::KIND, Kind::Call);
        if !(entry.roles.consumes || entry.roles.provides && !is_call) {
            undeclared(T::NAME, if is_call { "calls" } else { "reads" }, std::any::type_name::<T>());
        }
        entry.slot
    }
}

#[cold]
#[track_caller]
fn undeclared(topic: &str, verb: &str, ty: &str) -> ! {
    let ty = ty.rsplit("::").next().unwrap_or(ty);
    panic!("the manifest lacks this use of `{topic}`: add `wiring.{verb}::<{ty}>()` to `setup`")
}
