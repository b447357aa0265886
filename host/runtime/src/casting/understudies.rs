//! Loads libraries and makes instances on every core, ahead of the audition that takes them one at a time.

use super::{Agency, Call, setup, sources};
use crate::{
    cast::Rank,
    catalog::Catalog,
    library::{Code, Runner, Trust},
};
use keel_abi::Fault;
use keel_contracts::{
    content::Place,
    protocol::{Report, Setup},
};
use parking_lot::Mutex;
use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    path::PathBuf,
};

type Created = Result<(Option<Runner>, Report), Fault>;

/// All that an instance is made from, so that one made earlier is the one that would be made now.
#[derive(PartialEq, Eq, Hash)]
struct Recipe {
    reading: u64,
    is_authority: bool,
    seed: u64,
    setup_hash: blake3::Hash,
}

/// Instances that no world has asked for yet.
#[derive(Default)]
pub struct Understudies(Mutex<HashMap<Recipe, Created>>);

impl Understudies {
    /// An instance of `code`, which is made now unless one is waiting.
    pub fn create(&self, code: &Code, setup: &Setup, setup_hash: blake3::Hash) -> Created {
        let waiting = self.0.lock().remove(&recipe(code, setup, setup_hash));
        waiting.unwrap_or_else(|| code.build.create(setup))
    }
}

fn recipe(code: &Code, setup: &Setup, setup_hash: blake3::Hash) -> Recipe {
    Recipe { reading: code.reading, is_authority: code.is_authority, seed: setup.seed, setup_hash }
}

impl Agency {
    /// Makes the instances that launching `calls` will want, for as long as that `is_wanted`, and drops any others.
    /// Whatever fails here is left for the audition to report. Mods wait for it too, since each may need a process.
    pub fn call_understudies(&mut self, catalog: &Catalog, calls: &[Call], is_wanted: &(dyn Fn() -> bool + Sync)) {
        let mut parts = BTreeMap::<PathBuf, Vec<(&Call, Option<Place>)>>::new();
        for call in calls {
            let experience = self.experience(catalog, call, &mut Vec::new());
            let found = sources::find(self, catalog, call, &experience, &BTreeSet::new()).parts;
            for (name, source) in found.into_iter().filter(|(_, source)| source.rank != Rank::Mod) {
                parts.entry(source.path).or_default().push((call, experience.settings.get(&name).cloned()));
            }
        }
        // The largest are likely to take longest, so they should not be left until last.
        let mut parts = Vec::from_iter(parts);
        parts.sort_by_cached_key(|(path, _)| std::cmp::Reverse(path.metadata().map_or(0, |file| file.len())));

        let earlier = std::mem::take(&mut self.understudies);
        let (loader, ready) = (&self.loader, &self.understudies);
        let make = |code: &Code, call: &Call, settings: Option<Place>| {
            let (setup, unread) = setup::gather(catalog, &code.name, call.seed, settings.map(Ok), &BTreeSet::new());
            let setup_hash = setup::hash(&setup);
            let runs = call.running.member(&code.name);
            if unread.is_empty()
                && runs.is_none_or(|old| (old.code.reading, old.setup_hash) != (code.reading, setup_hash))
            {
                let created = earlier.create(code, &setup, setup_hash);
                ready.0.lock().insert(recipe(code, &setup, setup_hash), created);
            }
        };
        let parts = Mutex::new(parts.into_iter());
        let work = || {
            while let Some((path, halves)) = { parts.lock().next() }.filter(|_| is_wanted()) {
                let Ok(code) = loader.load(&path, Trust::Always) else { continue };
                for (call, settings) in halves {
                    call.side.half(code.clone()).into_iter().for_each(|half| make(&half, call, settings.clone()));
                }
            }
        };
        std::thread::scope(|threads| {
            (1..std::thread::available_parallelism().map_or(1, usize::from)).for_each(|_| _ = threads.spawn(work));
            work();
        });
    }
}
