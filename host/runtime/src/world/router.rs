//! Features and topics, and the act of calling into a feature.

use super::{
    HOST_NAME,
    crossing::Outgoing,
    door::Mail,
    held::Held,
    ledger::{Ledger, Records},
    meter::Meter,
    ports::{Kept, Tracer},
    quarantine::Quarantine,
    scope::{Scope, Undo},
};
use crate::{
    Name,
    cast::Member,
    library::Runner,
    schema::{HOST_TOPICS, Topic},
};
use keel_abi::{Buffer, Clock, Fault, Host, Letter};
use keel_contracts::{
    protocol::{self, RecordKey},
    topic::{self, Kind, Topic as _},
    topics::Pause,
};
use parking_lot::Mutex;
use std::{
    collections::{BTreeSet, HashMap, VecDeque},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

/// In place of a seat's index.
pub const HOST_SEAT: u32 = u32::MAX;

/// A feature in a world.
pub struct Seat {
    pub member: Member,
    /// Away while it is being called, and gone once it has faulted.
    pub runner: Option<Runner>,
    pub quarantine: Option<Arc<Quarantine>>,
    /// The route of each slot in its manifest.
    pub routes: Vec<u32>,
    /// Whether it has run since it was last saved.
    pub stirred: bool,
}

#[derive(Clone)]
pub struct Listener {
    pub seat: u32,
    pub handler: u32,
    /// The older shape that it hears the topic in, if it does.
    pub shape: Option<Arc<Topic>>,
}

/// A topic in a world.
pub struct Route {
    pub topic: Arc<Topic>,
    pub kind: Kind,
    pub listeners: Vec<Listener>,
    /// The seat and handler that answer it.
    pub provider: Option<(u32, u32)>,
    pub held: Held,
    /// Messages that wait for a port, if one wants them.
    pub kept: Option<VecDeque<Kept>>,
    /// Whether a port, a trace or a tool looks at its messages.
    pub observed: bool,
}

/// Messages on one topic from one sender, back to back in the outbox.
///
/// The fields that go into a [`Letter`] lie apart, since one wide load of what was just written piecemeal would stall.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Run {
    pub count: u32,
    pub route: u32,
    pub start: u32,
    pub from: u32,
    pub end: u32,
}

/// Tells a watchdog which feature is running: the step above, and the seat plus one in the low 16 bits.
#[derive(Default)]
pub struct Pulse {
    pub beat: AtomicU64,
    pub names: Mutex<Vec<Name>>,
}

/// All of a world that a running feature can reach.
pub struct Router {
    pub clock: Clock,
    /// Counts ticks and frames together.
    pub step: u64,
    pub(super) seats: Vec<Seat>,
    pub(super) routes: Vec<Route>,
    pub(super) route_ids: HashMap<String, u32>,
    pause_route: usize,
    pub(super) host_name: Name,
    /// The seat that is running.
    pub(super) current: u32,
    /// What has been sent for the next round, and how much of the outbox that covers.
    pub(super) runs: Vec<Run>,
    pub(super) settled: usize,
    pub(super) ledger: Ledger,
    pub(super) written: BTreeSet<RecordKey>,
    pub(super) mail: Vec<Mail>,
    pub(super) outgoing: Outgoing,
    pub(super) scopes: Vec<Scope>,
    pub(super) undo: Vec<Undo>,
    /// Seats that have run since they were last saved.
    pub(super) stirred: Vec<u32>,
    /// Faults whose features are not yet quarantined.
    pub(super) faults: Vec<(u32, Fault)>,
    pub(super) tracer: Option<Tracer>,
    pub(super) meter: Option<Box<Meter>>,
    pub(super) muted: bool,
    pub(super) attention: bool,
    pub(super) pulse: Arc<Pulse>,
}

impl Router {
    pub(super) fn new(records: Records) -> Self {
        let mut router = Self {
            clock: Clock::default(),
            step: 0,
            seats: Vec::new(),
            routes: Vec::new(),
            route_ids: HashMap::new(),
            pause_route: 0,
            host_name: HOST_NAME.into(),
            current: HOST_SEAT,
            runs: Vec::new(),
            settled: 0,
            ledger: Ledger::new(records),
            written: BTreeSet::new(),
            mail: Vec::new(),
            outgoing: Outgoing::default(),
            scopes: Vec::new(),
            undo: Vec::new(),
            stirred: Vec::new(),
            faults: Vec::new(),
            tracer: None,
            meter: None,
            muted: false,
            attention: false,
            pulse: Arc::default(),
        };
        for (topic, _) in HOST_TOPICS.values() {
            router.open_route(topic);
        }
        router.pause_route = router.route_ids[Pause::NAME] as usize;
        router
    }

    /// The route for a topic's name, made if it is new. A route's index never changes.
    pub(super) fn open_route(&mut self, topic: &Arc<Topic>) -> u32 {
        if let Some(id) = self.route_ids.get(&topic.name) {
            return *id;
        }
        let (id, kept) = (self.routes.len() as u32, (topic.kind == Kind::Output).then(VecDeque::new));
        self.routes.push(Route {
            topic: topic.clone(),
            kind: topic.kind,
            listeners: Vec::new(),
            provider: None,
            held: Held::default(),
            kept,
            observed: true,
        });
        self.route_ids.insert(topic.name.clone(), id);
        id
    }

    /// The route for a type that the host links, unless the features have another shape for it.
    pub(super) fn route_of<T: topic::Topic>(&self) -> Option<usize> {
        let id = *self.route_ids.get(T::NAME)? as usize;
        (self.routes[id].topic.fingerprint == Topic::of::<T>().fingerprint).then_some(id)
    }

    #[inline]
    pub(super) fn is_paused(&self) -> bool {
        !self.routes[self.pause_route].held.values.is_empty()
    }

    pub(super) fn name(&self, seat: u32) -> &Name {
        self.seats.get(seat as usize).map_or(&self.host_name, |seat| seat.member.name())
    }

    pub(super) fn seat_of(&self, name: &str) -> Option<u32> {
        self.seats.iter().position(|seat| **seat.member.name() == *name).map(|seat| seat as u32)
    }

    #[inline(always)]
    pub(super) fn deliver(&mut self, outbox: &mut Buffer, seat: u32, letters: &[Letter], bytes: &[u8]) {
        self.invoke(outbox, seat, |runner, router, outbox| match runner {
            Runner::Local(instance) => {
                let clock = router.clock;
                instance.deliver(&mut Host::new(router, outbox, clock), letters, bytes)
            }
            Runner::Confined(sandbox) => sandbox.deliver(router, outbox, letters, bytes),
        });
    }

    /// Runs a feature and takes in what it sent. False if it is quarantined, or faults now.
    #[inline(always)]
    pub(super) fn invoke(
        &mut self,
        outbox: &mut Buffer,
        seat: u32,
        call: impl FnOnce(&mut Runner, &mut Self, &mut Buffer) -> Result<(), Fault>,
    ) -> bool {
        let own = &mut self.seats[seat as usize];
        let Some(mut runner) = own.runner.take() else { return false };
        if !own.stirred {
            own.stirred = true;
            self.stirred.push(seat);
        }
        let (caller, scopes) = (std::mem::replace(&mut self.current, seat), self.scopes.len());
        self.beat();
        let started = self.meter.as_ref().map(|_| std::time::Instant::now());
        let outcome = call(&mut runner, self, outbox);
        if let Some((meter, started)) = self.meter.as_mut().zip(started) {
            meter.spend(seat, started.elapsed());
        }
        let succeeded = match outcome {
            Ok(()) => {
                self.settle(outbox);
                if self.scopes.len() > scopes {
                    self.abort_to(scopes);
                }
                // The seat is empty, so there is nothing to drop.
                std::mem::forget(self.seats[seat as usize].runner.replace(runner));
                true
            }
            Err(fault) => self.fail(outbox, runner, scopes, fault),
        };
        self.current = caller;
        self.beat();
        succeeded
    }

    #[inline(always)]
    fn beat(&self) {
        self.pulse.beat.store(self.step << 16 | u64::from(self.current.wrapping_add(1) as u16), Ordering::Relaxed);
    }

    /// Discards the faulted feature's scopes, and dooms those of its callers.
    #[cold]
    fn fail(&mut self, outbox: &mut Buffer, runner: Runner, scopes: usize, fault: Fault) -> bool {
        outbox.truncate(self.settled);
        self.abort_to(scopes);
        self.scopes.iter_mut().for_each(|scope| scope.doomed = true);
        self.faults.push((self.current, fault));
        drop(runner);
        false
    }

    /// Takes in what the running feature has written since this last ran.
    #[inline(always)]
    pub(super) fn settle(&mut self, outbox: &Buffer) {
        while let Some((header, payload)) = protocol::next_run(outbox, &mut self.settled) {
            let route = self.seats[self.current as usize].routes[header.slot as usize];
            let run = Run {
                route,
                from: self.current,
                count: header.count,
                start: payload.start as u32,
                end: payload.end as u32,
            };
            if matches!(self.routes[route as usize].kind, Kind::Event | Kind::Output | Kind::Request)
                || self.apply(run, outbox)
            {
                self.runs.push(run);
            }
        }
    }

    /// Queues bytes that the host writes. The outbox must be settled.
    pub(super) fn append(
        &mut self,
        outbox: &mut Buffer,
        route: u32,
        from: u32,
        count: u32,
        write: impl FnOnce(&mut Buffer),
    ) {
        let start = outbox.len() as u32;
        write(outbox);
        self.runs.push(Run { route, from, count, start, end: outbox.len() as u32 });
        outbox.align();
        self.settled = outbox.len();
    }

    /// Sends one of the host's own events or outputs.
    pub(super) fn announce<E: topic::Sendable>(&mut self, outbox: &mut Buffer, message: &E) {
        self.append(outbox, self.route_ids[E::NAME], HOST_SEAT, 1, |outbox| message.encode(outbox));
    }
}
