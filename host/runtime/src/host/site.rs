//! A world's place in the host.

use super::Host;
use crate::{
    cast::Wish,
    world::{Records, World},
};
use keel_contracts::{
    protocol::{RecordKey, StoredValue},
    topics::{
        ChildWorlds, Launch, Preload, Quit,
        files::{Export, ReadTexts},
        inspect,
        mods::ModCommand,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Game,
    Tools,
    Authority,
    /// On a server, in the authority's place.
    Services,
    /// On a server: what instances of one experience are made from.
    Template,
    Instance,
    /// It has a thread of its own.
    Sibling,
    Child {
        parent: String,
        spec: keel_contracts::topics::ChildWorld,
    },
}

impl Role {
    /// Whether such a world is made once, and stays for as long as the host does.
    pub fn is_lasting(&self) -> bool {
        matches!(self, Self::Game | Self::Tools | Self::Authority)
    }
}

/// A world, and its place in the host.
pub struct Site {
    /// A child's is its parent's and its own, joined by `/`.
    pub path: String,
    pub role: Role,
    pub wish: Wish,
    pub world: World,
}

impl Host {
    pub(super) fn add_site(&mut self, path: String, role: Role, seed: u64) -> usize {
        let prefix = realm(&path, &role);
        let mut world = World::new(seed, self.pace, Records::new());
        let is_own = |key: &RecordKey| key.feature.strip_prefix(&prefix).is_some_and(|feature| !feature.contains('/'));
        let mut put = |mut key: RecordKey, value: &StoredValue| {
            key.feature.drain(..prefix.len());
            world.put_records(std::iter::once((&key, Some(value))));
        };
        if role.is_lasting() {
            self.records.extract_if(.., |key, _| is_own(key)).for_each(|(key, value)| put(key, &value));
        } else {
            self.records.iter().filter(|(key, _)| is_own(key)).for_each(|(key, value)| put(key.clone(), value));
        }
        world.tap::<Launch>();
        world.tap::<Preload>();
        world.tap::<Quit>();
        world.tap::<ChildWorlds>();
        world.tap::<ModCommand>();
        world.tap::<inspect::Command>();
        world.tap::<inspect::Watch>();
        world.tap::<ReadTexts>();
        world.tap::<Export>();
        world.preset(&self.calendar.date(self.pace, self.sites.first().map_or(0, |game| game.world.ticks())));
        world.preset(&self.calendar.zone);
        self.watchdog.watch(&world.pulse());
        self.sites.push(Site { path, role, wish: Wish::default(), world });
        self.sites.len() - 1
    }
}

/// What goes before a feature's name in the records of this world, so that no two worlds share one.
pub fn realm(path: &str, role: &Role) -> String {
    if *role == Role::Game { String::new() } else { format!("{path}/") }
}
