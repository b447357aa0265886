//! A world between two ticks, as data, and the way back into it.

use super::{
    HOST_NAME, World,
    held::Held,
    ledger::Ledger,
    quarantine::Quarantine,
    recast::Greeting,
    shelf::{Contents, Place},
};
use crate::{
    Name,
    cast::Cast,
    library::Runner,
    schema::{Topic, short_hash},
};
use keel_abi::Clock;
use keel_contracts::protocol::Control;
use std::{collections::BTreeMap, sync::Arc};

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
    pub held: Vec<(Arc<Topic>, Held)>,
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
    /// The cast, or who is quarantined, has changed.
    pub fn forget(&mut self) {
        self.quarantined = None;
    }
}

impl Snapshot {
    pub fn saved(&self, feature: &str) -> Option<&Arc<[u8]>> {
        self.saves.1.get(feature).or_else(|| self.saves.0.get(feature))
    }

    /// Whether a holder is in what gets hashed and written down.
    pub fn is_public(&self, feature: &str) -> bool {
        !self.cast.member(feature).is_some_and(|member| member.code.is_private())
    }

    /// Each public feature's save, in order of name.
    pub fn public_saves(&self) -> Saves {
        let all = self.saves.0.iter().chain(&self.saves.1);
        all.filter(|(name, _)| self.is_public(name)).map(|(name, saved)| (name.clone(), saved.clone())).collect()
    }

    /// Whether this is a public feature that is here.
    pub fn shows(&self, feature: &str) -> bool {
        self.cast.member(feature).is_some_and(|member| !member.code.is_private())
    }

    pub fn public_records(&self) -> impl Iterator<Item = (Place<'_>, Contents<'_>)> {
        self.ledger.records.of(|feature| self.shows(feature))
    }

    /// The ledger, less all records, and the timers and jobs of private features.
    pub fn public_ledger(&self) -> Ledger {
        let mut ledger = self.ledger.with_records([]);
        let private = self.ledger.deferred.iter().filter(|(_, deferred)| !self.is_public(&deferred.feature));
        private.for_each(|(id, _)| _ = ledger.set_deferred(*id, None));
        ledger
    }

    /// What public features hold, in order of topic.
    pub fn simulated(&self) -> impl Iterator<Item = (&Arc<Topic>, Held)> {
        let public = self.held.iter().map(|(topic, held)| {
            (&topic.name, (topic, held.of(|holder| **holder != *HOST_NAME && self.is_public(holder))))
        });
        public.collect::<BTreeMap<_, _>>().into_values().filter(|(_, held)| !held.is_empty())
    }

    pub fn hash(&self) -> u64 {
        let (held, ledger) =
            (self.simulated().map(|(topic, held)| (&topic.name, held)).collect::<Vec<_>>(), self.public_ledger());
        let records = Vec::from_iter(self.public_records());
        let simulation = (self.clock.tick, self.clock.game_tick, self.public_saves(), held, ledger, records);
        let mut hasher = blake3::Hasher::new();
        postcard::to_io(&simulation, &mut hasher).expect("a hasher takes any write");
        short_hash(hasher.finalize())
    }

    /// Roughly what it adds to those before it.
    pub fn size_bytes(&self, last: Option<&Self>) -> usize {
        let saves: usize = self.saves.1.values().map(|saved| saved.len()).sum();
        saves
            + self.held.iter().map(|(_, held)| held.size_bytes()).sum::<usize>()
            + self.ledger.size_bytes(last.map(|last| &last.ledger))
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
        let held = self
            .router
            .routes
            .iter()
            .filter(|route| !route.held.is_empty())
            .map(|route| (route.topic.clone(), route.held.clone()));
        Snapshot {
            clock: self.router.clock,
            cast: self.cast.clone(),
            saves: (base.clone(), recent.clone()),
            quarantined: quarantined.clone(),
            held: held.collect(),
            ledger: self.router.ledger.clone(),
        }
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
        for route in &mut self.router.routes {
            let provides = |name: &Name| {
                seats.iter().any(|seat| seat.member.name() == name && seat.member.code.provides(&route.topic.name))
            };
            route.held = match snapshot.held.iter().find(|(topic, _)| topic.name == route.topic.name) {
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
