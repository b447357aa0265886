//! The one door by which everything from outside enters a world, and is recorded.

use super::{
    Pace, World,
    crossing::Crossing,
    held::shared_bytes,
    ledger::{Deferred, record_size},
};
use keel_abi::Letter;
use keel_contracts::{
    Message,
    manifest::Wake,
    protocol::{RecordKey, StoredValue},
    topic::{self, Kind, Topic as _},
    topics::{Address, Date, input::Button, net::Playout},
};
use std::sync::Arc;

/// Something from outside.
#[derive(Clone)]
pub enum Input {
    /// From a device, the host or another world.
    Crossed(Crossing),
    /// A job is done. Being pure, it gives the same result whenever it runs.
    JobDone(u64),
    /// On a server: records that arrive, leave, or were changed elsewhere.
    Records(Arc<[(RecordKey, Option<StoredValue>)]>),
    /// The client has left its authority, so all that came down goes.
    Forget,
    /// Only in a history: the input before it came in a [step](World::step), ahead of its tick.
    Step,
}

/// An event on its way to another world.
pub struct Mail {
    pub to: Address,
    pub crossing: Crossing,
}

impl Input {
    pub fn of<T: topic::Topic>(message: &T) -> Self {
        Self::Crossed(Crossing::of(0, Some(message)))
    }

    pub fn size_bytes(&self) -> usize {
        match self {
            Self::Crossed(crossing) => shared_bytes(&crossing.bytes),
            Self::Records(writes) => writes
                .iter()
                .map(|(key, value)| value.as_ref().map_or(key.key.len(), |value| record_size(key.into(), value.into())))
                .sum(),
            Self::JobDone(_) | Self::Forget | Self::Step => 0,
        }
    }

    /// Live input is dropped while a recording plays, but for the host's news, and for releases:
    /// a key that is down as the recording ends would otherwise stick.
    fn outlasts_a_replay(&self) -> bool {
        match self {
            Self::Crossed(Crossing { topic, bytes, .. }) if topic.name == Button::NAME => {
                !Button::decode(&mut &bytes[..]).down
            }
            Self::Crossed(Crossing { topic, .. }) => {
                topic.kind == Kind::State && !topic.crosses() && ![Date::NAME, Playout::NAME].contains(&&*topic.name)
            }
            Self::JobDone(_) | Self::Records(_) | Self::Forget | Self::Step => false,
        }
    }
}

impl World {
    /// Queues an event for the start of the next tick.
    pub fn post<E: topic::Event>(&mut self, event: &E) {
        self.admit(Input::of(event));
    }

    /// Lets in what waits now, between two ticks, and says whether anything did. No time passes, so no timer fires and
    /// no tick handler runs.
    pub(crate) fn step(&mut self) -> bool {
        let is_due = !self.door.is_empty();
        if is_due {
            self.door.push(Input::Step);
            let inputs = std::mem::take(&mut self.door);
            self.step_on(inputs);
        }
        is_due
    }

    /// Takes the steps that the recording has ahead of the next tick.
    #[cold]
    pub(super) fn replay_steps(&mut self) {
        while let Some(inputs) = self.history.replay_step(self.router.clock.tick + 1) {
            self.step_on(inputs);
        }
    }

    fn step_on(&mut self, inputs: Vec<Input>) {
        self.router.step += 1;
        self.let_in(inputs, self.router.clock.tick + 1);
        self.drain();
    }

    fn let_in(&mut self, inputs: Vec<Input>, tick: u64) {
        for input in inputs {
            match &input {
                Input::Crossed(crossing) => self.take_in(crossing),
                Input::JobDone(job) => self.finish_job(*job),
                Input::Records(writes) => self.put_records(writes.iter().map(|(key, value)| (key, value.as_ref()))),
                Input::Forget => self.forget_replicas(),
                Input::Step => {}
            }
            self.history.record(tick, input);
        }
    }

    pub(crate) fn admit(&mut self, input: Input) {
        self.door.push(input);
    }

    /// Lets in what waits, or what the recording has for this tick, and then what has come due.
    pub(super) fn open_door(&mut self) {
        let mut inputs = std::mem::take(&mut self.door);
        if self.history.is_replaying() {
            self.door = inputs.into_iter().filter(Input::outlasts_a_replay).collect();
            // At the exact pace, a job's tick follows from its start, whatever id today's code gives it.
            let retimes = self.history.rewound && self.jobs.pace == Pace::Exact;
            let mut jobs = self.finished_jobs();
            jobs.retain(|job| retimes || self.history.lacks(*job));
            inputs = self.history.replay(self.router.clock.tick);
            inputs.retain(|input| !(retimes && matches!(input, Input::JobDone(_))));
            inputs.extend(jobs.into_iter().map(Input::JobDone));
        } else {
            inputs.extend(self.finished_jobs().into_iter().map(Input::JobDone));
        }
        self.let_in(inputs, self.router.clock.tick);
        for timer in self.router.ledger.due_timers(self.router.clock) {
            // An earlier timer's handler may have cancelled this one.
            if let Some(Deferred { feature, pending, .. }) = self.router.ledger.set_deferred(timer, None) {
                self.wake(&feature, &Wake::Timer(pending.name), &pending.payload);
            }
        }
        self.drain();
    }

    /// Runs a feature's handlers for `wake`.
    pub(super) fn wake(&mut self, feature: &str, wake: &Wake, payload: &[u8]) {
        let Some(seat) = self.router.seat_of(feature) else { return };
        let handlers = (0..)
            .zip(&self.router.seats[seat as usize].member.code.manifest.handlers)
            .filter(|(_, other)| *other == wake);
        let letters: Vec<_> =
            handlers.map(|(handler, _)| Letter { handler, count: 1, start: 0, end: payload.len() as u32 }).collect();
        if !letters.is_empty() {
            self.router.deliver(&mut self.outbox, seat, &letters, payload);
            self.quarantine_faulted();
        }
    }
}
