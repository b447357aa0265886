//! The one door by which everything from outside enters a world, and is recorded.

use super::{World, held::Spot, ledger::Deferred, router::HOST_SEAT};
use crate::schema::{Topic, convert};
use keel_abi::{Buffer, Letter};
use keel_contracts::{
    Message,
    manifest::Wake,
    topic::{self, Kind, Topic as _},
    topics::{Address, Date, input::Button},
};
use std::sync::Arc;

/// Something from outside.
#[derive(Clone)]
pub enum Input {
    /// An event, or a new value for state that the host owns.
    Message(Arc<Topic>, Arc<[u8]>),
    /// A job is done. Being pure, it gives the same result whenever it runs.
    JobDone(u64),
}

/// An event on its way to another world.
pub struct Mail {
    pub to: Address,
    pub input: Input,
}

impl Input {
    pub fn of<T: topic::Topic>(message: &T) -> Self {
        let mut bytes = Buffer::default();
        message.encode(&mut bytes);
        Self::Message(Topic::of::<T>(), bytes[..].into())
    }

    /// Live input is dropped while a recording plays, but for the host's news, and for releases:
    /// a key that is down as the recording ends would otherwise stick.
    fn outlasts_a_replay(&self) -> bool {
        match self {
            Self::Message(topic, bytes) if topic.name == Button::NAME => !Button::decode(&mut &bytes[..]).down,
            Self::Message(topic, _) => topic.kind == Kind::State && topic.name != Date::NAME,
            Self::JobDone(_) => false,
        }
    }
}

impl World {
    /// Queues an event for the start of the next tick.
    pub fn post<E: topic::Event>(&mut self, event: &E) {
        self.admit(Input::of(event));
    }

    pub(crate) fn admit(&mut self, input: Input) {
        self.door.push(input);
    }

    /// Lets in what waits, or what the recording has for this tick, and then what has come due.
    pub(super) fn open_door(&mut self) {
        let mut inputs = std::mem::take(&mut self.door);
        if self.history.is_replaying() {
            self.door = inputs.into_iter().filter(Input::outlasts_a_replay).collect();
            let unforeseen: Vec<_> = self.finished_jobs().into_iter().filter(|job| self.history.lacks(*job)).collect();
            inputs = self.history.replay(self.router.clock.tick);
            inputs.extend(unforeseen.into_iter().map(Input::JobDone));
        } else {
            inputs.extend(self.finished_jobs().into_iter().map(Input::JobDone));
        }
        for input in inputs {
            match &input {
                Input::Message(topic, bytes) => self.take_in(topic, bytes),
                Input::JobDone(job) => self.finish_job(*job),
            }
            self.history.record(self.router.clock.tick, input);
        }
        for timer in self.router.ledger.due_timers(self.router.clock) {
            // An earlier timer's handler may have cancelled this one.
            if let Some(Deferred { feature, pending, .. }) = self.router.ledger.set_deferred(timer, None) {
                self.wake(&feature, &Wake::Timer(pending.name), &pending.payload);
            }
        }
        self.drain();
    }

    pub(super) fn take_in(&mut self, topic: &Topic, bytes: &[u8]) {
        let Some(&route) = self.router.route_ids.get(&topic.name) else { return };
        let (ours, mut message) = (&self.router.routes[route as usize].topic, Buffer::default());
        if ours.fingerprint == topic.fingerprint {
            message.push(bytes);
        } else if ours.kind != topic.kind || convert(&topic.schema, &ours.schema, bytes, 1, &mut message).is_err() {
            return log::warn!(target: super::HOST_NAME, "a message on `{}` from outside this world has another shape, and was dropped", topic.name);
        }
        match topic.kind {
            Kind::State => {
                self.router.change(&mut self.outbox, route, Spot::Value(self.router.host_name.clone()), Some(&message))
            }
            Kind::Event => self.router.append(&mut self.outbox, route, HOST_SEAT, 1, |outbox| outbox.push(&message)),
            Kind::Table | Kind::Claim | Kind::Call | Kind::Output | Kind::Request => {}
        }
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
