//! Loads libraries and makes instances on every core, ahead of the audition that takes them one at a time.

use super::{
    Agency, Call,
    references::{self, Offer},
    setup, sources,
};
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
    sync::Arc,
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
        let mut parts = BTreeMap::<PathBuf, Vec<(usize, Option<Place>)>>::new();
        for (index, call) in calls.iter().enumerate() {
            let experience = self.experience(catalog, call, &mut Vec::new());
            let found = sources::find(self, catalog, call, &experience, &BTreeSet::new()).parts;
            for (name, source) in found.into_iter().filter(|(_, source)| source.rank != Rank::Mod) {
                parts.entry(source.path).or_default().push((index, experience.settings.get(&name).cloned()));
            }
        }
        // The largest are likely to take longest, so they should not be left until last.
        let mut parts = Vec::from_iter(parts);
        parts.sort_by_cached_key(|(path, _)| std::cmp::Reverse(path.metadata().map_or(0, |file| file.len())));

        let earlier = std::mem::take(&mut self.understudies);
        let (loader, ready) = (&self.loader, &self.understudies);
        let offers = Vec::from_iter(calls.iter().map(|_| Mutex::new(Vec::<Offer>::new())));
        let make = |(code, index, settings): (Arc<Code>, usize, Option<Place>)| {
            let call = &calls[index];
            let (mut setup, unread) = setup::gather(catalog, &code.name, call.seed, settings.map(Ok), &BTreeSet::new());
            references::fill_in(&mut setup.content, offers[index].lock().iter());
            let setup_hash = setup::hash(&setup);
            match call.running.member(&code.name) {
                Some(old) if (old.code.reading, old.setup_hash) == (code.reading, setup_hash) => {
                    offers[index].lock().extend_from_slice(&old.mentions.offers);
                }
                _ if unread.is_empty() => {
                    let created = earlier.create(&code, &setup, setup_hash);
                    offers[index].lock().extend(created.iter().flat_map(|(_, report)| report.offers.clone()));
                    ready.0.lock().insert(recipe(&code, &setup, setup_hash), created);
                }
                _ => {}
            }
        };
        let last = Mutex::new(Vec::new());
        on_every_core(parts, is_wanted, |(path, halves)| {
            let Ok(code) = loader.load(&path, Trust::Always) else { return };
            let halves = halves
                .into_iter()
                .filter_map(|(index, settings)| Some((calls[index].side.half(code.clone())?, index, settings)));
            if references::reads_offers(catalog, &code.name) {
                last.lock().extend(halves)
            } else {
                halves.for_each(make)
            }
        });
        on_every_core(last.into_inner(), is_wanted, make);
    }
}

/// It has threads of its own, so that a launch never waits behind the features' jobs.
fn on_every_core<T: Send>(jobs: Vec<T>, is_wanted: &(dyn Fn() -> bool + Sync), work: impl Fn(T) + Sync) {
    let helpers = std::thread::available_parallelism().map_or(1, usize::from).min(jobs.len()).saturating_sub(1);
    let jobs = Mutex::new(jobs.into_iter());
    let work = || std::iter::from_fn(|| jobs.lock().next()).take_while(|_| is_wanted()).for_each(&work);
    std::thread::scope(|threads| {
        (0..helpers).for_each(|_| _ = threads.spawn(work));
        work();
    });
}
