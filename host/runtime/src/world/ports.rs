//! How the rest of the host sees into a world: outputs, state and traces.

use super::{
    World,
    crossing::Crossing,
    door::Input,
    router::{Router, Run},
};
use crate::{Name, schema::Reader};
use keel_abi::Buffer;
use keel_contracts::{
    Message,
    protocol::RowKey,
    topic::{Claim, Kind, Sendable, State, Topic},
};
use serde::Serialize;
use serde_json::{Value as Json, json};

/// How many runs wait on one topic for a port that is not taking them. Older ones are dropped.
const MAX_KEPT_RUNS: usize = 4096;
const MAX_KEPT_BYTES: usize = 64 << 20;

/// Messages that wait for a port.
pub struct Kept {
    from: Name,
    count: u32,
    bytes: Buffer,
}

/// A message, as `--trace` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Traced {
    pub tick: u64,
    pub from: Name,
    pub topic: String,
    /// For a table, `{"entity", "row"}`. A value, claim or row that has gone is `null`.
    pub value: Json,
}

pub struct Tracer {
    prefixes: Vec<String>,
    sink: Box<dyn FnMut(Traced) + Send>,
}

impl Tracer {
    fn wants(&self, topic: &crate::schema::Topic) -> bool {
        !topic.private && self.prefixes.iter().any(|prefix| topic.name.starts_with(prefix))
    }
}

impl Router {
    pub(super) fn mark_observed(&mut self) {
        for route in &mut self.routes {
            let is_traced = self.tracer.as_ref().is_some_and(|tracer| tracer.wants(&route.topic));
            route.observed = !self.muted
                && (route.kept.is_some() || self.outgoing.carries(&route.topic) || is_traced || self.meter.is_some());
        }
    }

    pub(super) fn observe(&mut self, run: Run, bytes: &[u8]) {
        let topic = &self.routes[run.route as usize].topic;
        let is_keyed = self.is_keyed(topic);
        if self.outgoing.carries(topic) {
            self.send_across(run, bytes);
        }
        let from = self.name(run.from).clone();
        let route = &mut self.routes[run.route as usize];
        if let Some(kept) = &mut route.kept {
            while kept.len() >= MAX_KEPT_RUNS || kept.len() * bytes.len() > MAX_KEPT_BYTES {
                kept.pop_front();
            }
            kept.push_back(Kept { from: from.clone(), count: run.count, bytes: bytes.into() });
            self.attention |= route.kind != Kind::Output;
        }
        if let Some(meter) = &mut self.meter {
            meter.count(self.clock.tick, run, &from, route, is_keyed, bytes);
        }
        if let Some(tracer) = self.tracer.as_mut().filter(|tracer| tracer.wants(&route.topic)) {
            for value in run_json(&route.topic, is_keyed, run.count, bytes) {
                (tracer.sink)(Traced {
                    tick: self.clock.tick,
                    from: from.clone(),
                    topic: route.topic.name.clone(),
                    value,
                });
            }
        }
    }
}

/// Each message or change in a run.
pub fn run_json<'a>(
    topic: &'a crate::schema::Topic,
    is_keyed: bool,
    count: u32,
    mut bytes: &'a [u8],
) -> impl Iterator<Item = Json> + 'a {
    let entity = is_keyed.then(|| RowKey::decode(&mut bytes).entity.0).filter(|_| topic.kind == Kind::Table);
    let mut reader = Reader::new(&topic.schema, bytes);
    (0..count.max(1)).map(move |index| {
        let value = if index < count { reader.message().map_or(Json::Null, Json::from) } else { Json::Null };
        match entity {
            Some(entity) => json!({"entity": entity, "row": value}),
            None => value,
        }
    })
}

impl World {
    /// The outputs, or [tapped](Self::tap) events, sent since this was last asked, with their senders.
    pub fn take<T: Sendable>(&mut self) -> Vec<(Name, T)> {
        let mut messages = Vec::new();
        let kept = self.router.route_of::<T>().and_then(|route| self.router.routes[route].kept.as_mut());
        for Kept { from, count, bytes } in kept.into_iter().flat_map(|kept| kept.drain(..)) {
            let mut rest = &bytes[..];
            messages.extend((0..count).map(|_| (from.clone(), T::decode(&mut rest))));
        }
        messages
    }

    /// Each run that [`take`](Self::take) would decode, with its sender.
    pub(crate) fn waiting<T: Sendable>(&self) -> Vec<(&str, &[u8])> {
        let kept = self.router.route_of::<T>().and_then(|route| self.router.routes[route].kept.as_ref());
        kept.into_iter().flatten().map(|run| (&*run.from, &run.bytes[..])).collect()
    }

    /// Drops all that [`take`](Self::take) would decode.
    pub(crate) fn discard<T: Sendable>(&mut self) {
        if let Some(kept) = self.router.route_of::<T>().and_then(|route| self.router.routes[route].kept.as_mut()) {
            kept.clear();
        }
    }

    /// Keeps a topic's messages for [`take`](Self::take). Outputs are always kept.
    pub fn tap<T: Topic>(&mut self) {
        let route = self.router.open_route(&crate::schema::Topic::of::<T>());
        self.router.routes[route as usize].kept.get_or_insert_default();
        self.router.mark_observed();
    }

    /// Whether a [tapped](Self::tap) claim has changed since this was last asked.
    pub(crate) fn has_changed<C: Claim>(&mut self) -> bool {
        let kept = self.router.route_of::<C>().and_then(|route| self.router.routes[route].kept.as_mut());
        kept.is_some_and(|kept| kept.drain(..).len() > 0)
    }

    /// A state topic's value.
    pub fn get<S: State>(&self) -> Option<S> {
        self.values().pop().map(|(_, value)| value)
    }

    /// Each feature that holds a claim, with its value.
    pub fn claimants<C: Claim>(&self) -> Vec<(Name, C)> {
        self.values()
    }

    fn values<T: Topic>(&self) -> Vec<(Name, T)> {
        let values = self.router.route_of::<T>().into_iter().flat_map(|route| &*self.router.routes[route].held.values);
        values.map(|(holder, value)| (holder.clone(), T::decode(&mut &value[..]))).collect()
    }

    /// Sets state that the host owns, at the start of the next tick.
    pub(crate) fn publish<S: State>(&mut self, value: &S) {
        self.admit(Input::of(value));
    }

    /// Sets state that the host owns before the first feature starts.
    pub(crate) fn preset<S: State>(&mut self, value: &S) {
        self.take_in(&Crossing::of(0, Some(value)));
        self.drain();
    }

    /// Hands each message whose topic starts with one of `prefixes` to `sink`, as it is delivered. A private
    /// topic is never traced.
    pub fn trace(&mut self, prefixes: Vec<String>, sink: impl FnMut(Traced) + Send + 'static) {
        self.router.tracer = Some(Tracer { prefixes, sink: Box::new(sink) });
        self.router.mark_observed();
    }

    /// Whether this world has ever had a topic whose name starts with `prefix`.
    pub(crate) fn has_topic_under(&self, prefix: &str) -> bool {
        self.router.route_ids.keys().any(|name| name.starts_with(prefix))
    }

    /// Shows a toast from the host. It is no part of the simulation.
    pub fn toast(&mut self, toast: &keel_contracts::topics::Toast) {
        self.router.announce(&mut self.outbox, toast);
        self.drain();
    }
}
