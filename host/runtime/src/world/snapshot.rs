//! A world between two ticks, as data, and the way back into it.

use super::{
    HOST_NAME, World,
    held::{Held, map_bytes, shared_bytes},
    ledger::Ledger,
    quarantine::Quarantine,
    recast::Greeting,
    shelf::{self, Contents, Place, Shelf},
};
use crate::{
    Name,
    cast::Cast,
    library::Runner,
    schema::{Topic, short_hash},
};
use keel_abi::Clock;
use keel_contracts::protocol::Control;
use std::{collections::BTreeMap, io::BufWriter, sync::Arc};

/// Each feature's reply to `Control::Save`.
pub type Saves = BTreeMap<Name, Arc<[u8]>>;

/// Cheap to take: it shares whatever has not changed since the last.
#[derive(Clone)]
pub struct Snapshot {
    pub clock: Clock,
    pub cast: Arc<Cast>,
    /// Every active feature as of the last change of cast, and then those that have run since.
    pub saves: (Arc<Saves>, Saves),
    pub quarantined: Arc<BTreeMap<Name, Arc<Quarantine>>>,
    pub held: Arc<[(Arc<Topic>, Held)]>,
    pub ledger: Ledger,
}

/// The latest saves, kept so that an idle feature is never saved twice.
#[derive(Default)]
pub struct Saver {
    base: Arc<Saves>,
    recent: Saves,
    quarantined: Option<Arc<BTreeMap<Name, Arc<Quarantine>>>>,
}

impl Saver {
    fn latest(&self, feature: &str) -> Option<&[u8]> {
        self.recent.get(feature).or_else(|| self.base.get(feature)).map(|saved| &**saved)
    }

    /// The cast, or who is quarantined, has changed.
    pub fn forget(&mut self) {
        self.quarantined = None;
    }
}

impl Snapshot {
    pub fn saved(&self, feature: &str) -> Option<&Arc<[u8]>> {
        self.saves.1.get(feature).or_else(|| self.saves.0.get(feature))
    }

    /// Tells whether a holder is in what gets hashed and written down.
    pub fn publicity(&self) -> impl Fn(&str) -> bool {
        let private = self.cast.members.iter().filter(|member| member.code.is_private());
        let private = Vec::from_iter(private.map(|member| &**member.name()));
        move |feature: &str| !private.contains(&feature)
    }

    /// Each public feature's save, in order of name.
    pub fn public_saves(&self) -> Saves {
        let (all, is_public) = (self.saves.0.iter().chain(&self.saves.1), self.publicity());
        all.filter(|(name, _)| is_public(name)).map(|(name, saved)| (name.clone(), saved.clone())).collect()
    }

    /// Whether this is a public feature that is here.
    pub fn shows(&self, feature: &str) -> bool {
        self.cast.member(feature).is_some_and(|member| !member.code.is_private())
    }

    /// Each public record that is not as `earlier` has it. It takes as long as there are changes, not records.
    pub fn records_since<'a>(&'a self, earlier: Option<&'a Self>) -> Vec<(Place<'a>, Option<Contents<'a>>)> {
        let public = |snapshot: &'a Self| snapshot.ledger.records.collections(|feature| snapshot.shows(feature));
        shelf::changes(earlier.into_iter().flat_map(public), public(self))
    }

    /// The ledger, less all records, and the timers and jobs of private features.
    pub fn public_ledger(&self) -> Ledger {
        let (mut ledger, is_public) = (self.ledger.clone(), self.publicity());
        ledger.records = Shelf::default();
        let private = self.ledger.deferred.iter().filter(|(_, deferred)| !is_public(&deferred.feature));
        private.for_each(|(id, _)| _ = ledger.set_deferred(*id, None));
        ledger
    }

    /// What public features hold, in order of topic.
    pub fn simulated(&self) -> impl Iterator<Item = (&Arc<Topic>, Held)> {
        let is_public = self.publicity();
        let public = self
            .held
            .iter()
            .map(|(topic, held)| (&topic.name, (topic, held.of(|holder| **holder != *HOST_NAME && is_public(holder)))));
        public.collect::<BTreeMap<_, _>>().into_values().filter(|(_, held)| !held.is_empty())
    }

    pub fn hash(&self) -> u64 {
        let (held, ledger) =
            (self.simulated().map(|(topic, held)| (&topic.name, held)).collect::<Vec<_>>(), self.public_ledger());
        let records = Vec::from_iter(self.ledger.records.of(|feature| self.shows(feature)));
        let simulation = (self.clock.tick, self.clock.game_tick, self.public_saves(), held, ledger, records);
        let hasher = postcard::to_io(&simulation, BufWriter::new(blake3::Hasher::new())).ok();
        let hasher = hasher.and_then(|hasher| hasher.into_inner().ok()).expect("a hasher takes any write");
        short_hash(hasher.finalize())
    }

    /// Whether the two have the same [`hash`](Self::hash), which this need not read every record to tell.
    pub fn simulates_as(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|own| own.simulated().map(|(topic, held)| (&topic.name, held)));
        (self.clock.tick, self.clock.game_tick) == (other.clock.tick, other.clock.game_tick)
            && self.public_saves() == other.public_saves()
            && ours.eq(theirs)
            && self.public_ledger().is_like(&other.public_ledger())
            && self.records_since(Some(other)).is_empty()
    }

    /// Roughly what it adds to those before it.
    pub fn size_bytes(&self, last: Option<&Self>) -> usize {
        let is_shared = |name: &Name, saved: &Arc<[u8]>| {
            last.and_then(|last| last.saved(name)).is_some_and(|then| Arc::ptr_eq(then, saved))
        };
        let saves =
            self.saves.1.iter().filter(|(name, saved)| !is_shared(name, saved)).map(|(_, saved)| shared_bytes(saved));
        saves.sum::<usize>()
            + map_bytes(self.saves.1.len())
            + self.held_bytes(last.map_or(&[], |last| &last.held))
            + self.ledger.size_bytes(last.map(|last| &last.ledger))
    }

    fn held_bytes(&self, earlier: &[(Arc<Topic>, Held)]) -> usize {
        if std::ptr::eq(earlier, &*self.held) {
            return 0;
        }
        let earlier = BTreeMap::from_iter(earlier.iter().map(|(topic, held)| (Arc::as_ptr(topic), held)));
        let each = self.held.iter().map(|(topic, held)| {
            earlier.get(&Arc::as_ptr(topic)).map_or_else(|| held.size_bytes(), |then| held.bytes_beyond(then))
        });
        size_of_val(&*self.held) + each.sum::<usize>()
    }
}

impl World {
    /// Saves each feature that has run since it was last saved.
    pub(crate) fn snapshot(&mut self) -> Snapshot {
        while let Some(seat) = self.router.stirred.pop() {
            let own = &mut self.router.seats[seat as usize];
            let name = own.member.name().clone();
            own.stirred = false;
            match own.runner.as_mut().map(|runner| runner.control(&Control::Save)) {
                Some(Ok(saved)) if self.saves.latest(&name) == Some(&saved[..]) => {}
                Some(Ok(saved)) => _ = self.saves.recent.insert(name, saved[..].into()),
                Some(Err(fault)) => {
                    self.fault(&name, fault);
                    self.drain();
                }
                None => {}
            }
        }
        let (seats, Saver { base, recent, quarantined }) = (&self.router.seats, &mut self.saves);
        let quarantined = quarantined.get_or_insert_with(|| {
            let mut all = Saves::clone(base);
            all.append(recent);
            let active = seats.iter().filter(|seat| seat.runner.is_some());
            *base = Arc::new(active.filter_map(|seat| all.remove_entry(seat.member.name())).collect());
            Arc::new(
                seats.iter().filter_map(|seat| Some((seat.member.name().clone(), seat.quarantine.clone()?))).collect(),
            )
        });
        let (saves, quarantined) = ((base.clone(), recent.clone()), quarantined.clone());
        Snapshot {
            clock: self.router.clock,
            cast: self.cast.clone(),
            saves,
            quarantined,
            held: self.all_held(),
            ledger: self.router.ledger.clone(),
        }
    }

    /// It is the latest snapshot's own list if nothing has been written since.
    fn all_held(&self) -> Arc<[(Arc<Topic>, Held)]> {
        let routes = || self.router.routes.iter().filter(|route| !route.held.is_empty());
        let is_current = |then: &&Arc<[(Arc<Topic>, Held)]>| {
            let now = routes().map(|route| (Arc::as_ptr(&route.topic), route.held.identity()));
            now.eq(then.iter().map(|(topic, held)| (Arc::as_ptr(topic), held.identity())))
        };
        let shared = self.history.latest().map(|latest| &latest.held).filter(is_current).cloned();
        shared.unwrap_or_else(|| routes().map(|route| (route.topic.clone(), route.held.clone())).collect())
    }

    /// Puts today's features in the snapshot's state. One that is not in the snapshot starts
    /// afresh. After an error the world is half restored, so restore another.
    pub(crate) fn restore(&mut self, snapshot: &Snapshot) -> Result<(), String> {
        let mut greetings = Vec::new();
        self.router.stirred = (0..self.router.seats.len() as u32).collect();
        self.saves.forget();
        for seat in &mut self.router.seats {
            let name = seat.member.name().clone();
            let blame = |why: String| format!("{name:?} cannot take its state at tick {}: {why}", snapshot.clock.tick);
            let (saved, old) = (snapshot.saved(&name), seat.runner.take());
            (seat.stirred, seat.quarantine) = (true, snapshot.quarantined.get(&name).cloned());
            if seat.quarantine.is_some() {
                continue;
            }
            let created = || seat.member.code.build.create(&seat.member.setup).map_err(|fault| fault.to_string());
            let runner = old
                .filter(|_| saved.is_some())
                .map_or_else(|| created()?.0.ok_or_else(|| "its content was refused".to_owned()), Ok);
            let runner: &mut Runner = seat.runner.insert(runner.map_err(blame)?);
            let is_same_code = snapshot.cast.member(&name).is_some_and(|then| {
                then.code.hash == seat.member.code.hash && then.setup_hash == seat.member.setup_hash
            });
            if let Some(saved) = saved {
                super::recast::carry(&name, runner, saved, &[], &snapshot.ledger.deferred_of(&name)).map_err(blame)?;
            }
            greetings.extend(match saved {
                Some(_) if is_same_code => None,
                Some(_) => Some((
                    name,
                    Greeting::Reloaded(snapshot.held.iter().map(|(topic, _)| topic.name.clone()).collect()),
                )),
                None => Some((name, Greeting::Started)),
            });
        }

        let seats = &self.router.seats;
        let is_here = |name: &Name| seats.iter().any(|seat| seat.member.name() == name && seat.runner.is_some());
        let recorded = BTreeMap::from_iter(snapshot.held.iter().map(|own| (&own.0.name, own)));
        for route in &mut self.router.routes {
            let provides = |name: &Name| {
                seats.iter().any(|seat| seat.member.name() == name && seat.member.code.provides(&route.topic.name))
            };
            route.held = match recorded.get(&route.topic.name) {
                Some((topic, held)) => {
                    held.of(|holder| **holder == *HOST_NAME || is_here(holder) && provides(holder))
                        .reshaped(topic, &route.topic)?
                        .0
                }
                None => route.held.of(|holder| **holder == *HOST_NAME),
            };
        }
        self.router.ledger = snapshot.ledger.clone();
        for (id, _) in snapshot.ledger.deferred.iter().filter(|(_, deferred)| !is_here(&deferred.feature)) {
            self.router.ledger.set_deferred(*id, None);
        }
        self.router.clock = snapshot.clock;
        self.jobs.outcomes.clear();
        self.greet(&greetings);
        self.drain();
        Ok(())
    }
}
