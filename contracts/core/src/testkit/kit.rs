//! Driving the feature under test, and reading what it did.

use super::{
    rig::{Rig, UnderTest, create},
    stand_in::{OWN, StandIn},
};
use crate::{
    Entity, Feature, Message, Problem, Record, TICK_SECONDS,
    manifest::{Manifest, Wake},
    message::{decode_serde, encode_serde},
    protocol::{Control, RowKey, Setup, StoredValue},
    saved,
    sdk::Instance,
    topic::{Call, Claim, Event, Request, Sendable, State, Table, Topic},
    topics::{
        Frame, Pause,
        net::Peer,
        store::{Decided, Proposal, Verdict},
    },
};
use keel_abi::{Buffer, Guest, Host, Letter};

/// One feature in a stand-in world. It starts at the first message, tick or frame, so give it
/// what it should find there first.
pub struct Kit<F: Feature> {
    instance: Instance<UnderTest<F>>,
    setup: Setup,
    host: StandIn,
    outbox: Buffer,
    started: bool,
    paused: bool,
}

impl<F: Feature> Default for Kit<F> {
    fn default() -> Self {
        Self::new()
    }
}

impl<F: Feature> Kit<F> {
    /// The feature with no settings or content. [`Rig`] gives it some.
    #[track_caller]
    pub fn new() -> Self {
        Rig::default().build().unwrap_or_else(|problems| panic!("{}", problems[0]))
    }

    pub(super) fn of(setup: Setup) -> Result<Self, Vec<Problem>> {
        let mut manifest = Buffer::default();
        Instance::<UnderTest<F>>::describe(&mut manifest);
        let manifest: Manifest = saved::decode(&manifest).expect("the SDK wrote it");
        let instance = create(&setup)?;
        let (host, outbox) = (StandIn::new(manifest), Buffer::default());
        Ok(Self { instance, setup, host, outbox, started: false, paused: false })
    }

    /// The feature's own state.
    pub fn feature(&mut self) -> &mut F {
        self.instance.feature()
    }

    /// The content or settings that it loaded.
    #[track_caller]
    pub fn given<T: 'static>(&self) -> &T {
        self.instance.given().get()
    }

    /// Sends it an event.
    #[track_caller]
    pub fn send<E: Event>(&mut self, event: E) -> &mut Self {
        let slot = self.slot::<E>();
        self.start().host.queue(slot, 1, bytes(&event));
        self.drain()
    }

    /// Sends an authority half a client's request.
    #[track_caller]
    pub fn request<R: Request>(&mut self, from: Peer, request: R) -> &mut Self {
        let (slot, mut stamped) = (self.slot::<R>(), bytes(&RowKey::new(Entity(from.0))));
        request.encode(&mut stamped);
        self.start().host.queue(slot, 1, stamped);
        self.drain()
    }

    /// Sets state that another feature would own.
    #[track_caller]
    pub fn set<S: State>(&mut self, value: &S) -> &mut Self {
        self.hold(OWN, Entity::NONE, Some(value))
    }

    /// Writes a row that another feature would own, or removes it.
    #[track_caller]
    pub fn put<T: Table>(&mut self, entity: Entity, row: Option<&T>) -> &mut Self {
        self.hold(OWN, entity, row)
    }

    /// Holds a claim in another feature's name, or releases it.
    #[track_caller]
    pub fn claim<C: Claim>(&mut self, feature: &str, value: Option<&C>) -> &mut Self {
        self.hold(feature, Entity::NONE, value)
    }

    /// Stands in for a call's provider.
    #[track_caller]
    pub fn provide<C: Call>(&mut self, mut answer: impl FnMut(&C) -> C::Reply + 'static) -> &mut Self {
        let provider = move |count, requests: &[u8], out: &mut Buffer| {
            C::each(requests, count, |request| answer(request).encode(out))
        };
        self.host.providers.insert(self.slot::<C>(), Box::new(provider));
        self
    }

    /// Puts a call to the feature.
    #[track_caller]
    pub fn call<C: Call>(&mut self, request: C) -> C::Reply {
        let wake = Wake::Call(self.slot::<C>());
        let handler =
            self.start().host.handlers(|other| *other == wake).pop().expect("the feature does not answer this call");
        let (mut reply, clock) = (Buffer::default(), self.host.clock);
        self.instance.answer(
            &mut Host::new(&mut self.host, &mut self.outbox, clock),
            handler,
            1,
            &bytes(&request),
            &mut reply,
        );
        self.host.settle(&mut self.outbox);
        self.drain();
        C::Reply::decode(&mut &reply[..])
    }

    /// Runs ticks. Timers fire, and a job finishes in the tick after it starts.
    pub fn tick(&mut self, ticks: u32) -> &mut Self {
        let mut phases: Vec<_> = self
            .start()
            .host
            .manifest
            .handlers
            .iter()
            .filter_map(|wake| if let Wake::Tick(phase) = wake { Some(*phase) } else { None })
            .collect();
        phases.sort();
        phases.dedup();
        for _ in 0..ticks {
            let paused = self.is_paused();
            for (handler, payload) in self.host.advance(paused, Instance::<UnderTest<F>>::work) {
                self.deliver(handler, 1, &payload);
                self.drain();
            }
            for phase in phases.iter().filter(|phase| !(paused && phase.pauses())) {
                self.wake(&Wake::Tick(*phase), &Buffer::default());
            }
        }
        self
    }

    /// Stops the game clock or starts it again, as a pause menu does.
    pub fn pause(&mut self, paused: bool) -> &mut Self {
        self.paused = paused;
        if self.host.slot(Pause::NAME).is_some() {
            self.claim("pause-menu", paused.then_some(&Pause));
        }
        self
    }

    /// Runs its `on_stop`, as when the player quits. Read what it left with [`sent`](Self::sent) and
    /// [`stored`](Self::stored).
    pub fn stop(&mut self) -> &mut Self {
        self.start().wake(&Wake::Stop, &Buffer::default())
    }

    /// Stands in for a server's database: decides each [`Proposal`] that it has sent, and any that those lead to.
    #[track_caller]
    pub fn decide(&mut self) -> &mut Self {
        let proposals = self.sent::<Proposal>();
        if proposals.is_empty() {
            return self;
        }
        for Proposal { ticket, terms } in proposals {
            let terms: Vec<_> = terms.into_iter().map(|(place, term)| (place, term.values())).collect();
            let records = &mut self.host.ledger.records;
            let holds = terms.iter().all(|(place, [before, _])| records.get(place) == before.as_ref());
            for (place, [_, after]) in terms.into_iter().filter(|_| holds) {
                match after {
                    Some(after) => records.insert(place, after),
                    None => records.remove(&place),
                };
            }
            self.send(Decided { ticket, verdict: if holds { Verdict::Saved } else { Verdict::Overtaken } });
        }
        self.decide()
    }

    /// Writes one of its records or erases it, as an earlier run or another server would have.
    pub fn store<R: Record>(&mut self, key: &str, record: Option<&R>) -> &mut Self {
        let (records, place) = (&mut self.host.ledger.records, (R::COLLECTION.to_owned(), key.to_owned()));
        let value = |it: &R| StoredValue { version: R::VERSION, rank: it.rank(), bytes: saved::encode(it).into() };
        match record {
            Some(record) => records.insert(place, value(record)),
            None => records.remove(&place),
        };
        self
    }

    /// One of its records.
    #[track_caller]
    pub fn stored<R: Record>(&self, key: &str) -> Option<R> {
        let value = self.host.ledger.records.get(&(R::COLLECTION.to_owned(), key.to_owned()))?;
        Some(saved::decode(&value.bytes).expect("the record does not fit the type"))
    }

    /// Draws one frame at 1280x720. Read the result with [`sent`](Self::sent).
    pub fn frame(&mut self) -> &mut Self {
        let paused = self.start().is_paused();
        let frame =
            Frame { delta_seconds: TICK_SECONDS, alpha: 1.0, paused, size: [1280.0, 720.0], ..Frame::default() };
        self.wake(&Wake::Frame, &bytes(&frame))
    }

    /// Saves the feature and restores it in a new instance, as a swap does.
    #[track_caller]
    pub fn swap(&mut self) -> &mut Self {
        let (saved, view) = (self.start().control(&Control::Save), self.control(&Control::SaveView));
        self.instance = create(&self.setup).expect("it loaded before");
        let reply = self.control(&Control::Restore { saved: saved.into(), view: view.into(), pending: Vec::new() });
        let changes = decode_serde::<Result<Vec<String>, String>>(&mut &reply[..]);
        assert_eq!(changes, Ok(Vec::new()), "the feature's state does not survive a swap");
        self.wake(&Wake::Load, &Buffer::default())
    }

    /// The events or outputs of one type that it has sent since this was last asked.
    #[track_caller]
    pub fn sent<E: Sendable>(&mut self) -> Vec<E> {
        let slot = self.slot::<E>();
        let runs = self.start().host.ledger.sent.extract_if(.., |(topic, ..)| *topic == slot);
        runs.flat_map(|(_, count, bytes)| {
            let mut rest = &bytes[..];
            (0..count).map(|_| E::decode(&mut rest)).collect::<Vec<_>>()
        })
        .collect()
    }

    /// A state topic's value.
    #[track_caller]
    pub fn get<S: State>(&mut self) -> Option<S> {
        self.held(Entity::NONE)
    }

    /// A row of a table.
    #[track_caller]
    pub fn row<T: Table>(&mut self, entity: Entity) -> Option<T> {
        self.held(entity)
    }

    /// The feature's own claim.
    #[track_caller]
    pub fn claimed<C: Claim>(&mut self) -> Option<C> {
        self.held(Entity::NONE)
    }

    #[track_caller]
    fn held<T: Topic>(&mut self, entity: Entity) -> Option<T> {
        let key = (self.slot::<T>(), entity, OWN.to_owned());
        self.start().host.ledger.held.get(&key).map(|value| T::decode(&mut &value[..]))
    }

    #[track_caller]
    fn hold<T: Topic>(&mut self, holder: &str, entity: Entity, value: Option<&T>) -> &mut Self {
        self.host.hold(self.slot::<T>(), entity, holder, value.map(bytes));
        if self.started { self.drain() } else { self }
    }

    #[track_caller]
    fn slot<T: Topic>(&self) -> u32 {
        self.host.slot(T::NAME).unwrap_or_else(|| panic!("the feature does not use `{}`", T::NAME))
    }

    fn is_paused(&self) -> bool {
        let is_claimed = |pause| self.host.ledger.held.keys().any(|(slot, ..)| *slot == pause);
        self.paused || self.host.slot(Pause::NAME).is_some_and(is_claimed)
    }

    fn start(&mut self) -> &mut Self {
        if !std::mem::replace(&mut self.started, true) {
            for wake in [Wake::Start, Wake::Load] {
                self.host
                    .handlers(|other| *other == wake)
                    .into_iter()
                    .for_each(|handler| self.deliver(handler, 1, &[]));
            }
            self.drain();
        }
        self
    }

    fn wake(&mut self, wake: &Wake, payload: &Buffer) -> &mut Self {
        self.host.handlers(|other| other == wake).into_iter().for_each(|handler| self.deliver(handler, 1, payload));
        self.drain()
    }

    fn drain(&mut self) -> &mut Self {
        for _ in 0..crate::protocol::MAX_ROUNDS {
            for (slot, count, payload) in std::mem::take(&mut self.host.ledger.queued) {
                let handlers = self
                    .host
                    .handlers(|wake| matches!(wake, Wake::Message(heard) | Wake::ViewMessage(heard) if *heard == slot));
                handlers.into_iter().for_each(|handler| self.deliver(handler, count, &payload));
            }
            if self.host.ledger.queued.is_empty() {
                return self;
            }
        }
        panic!("the feature keeps answering its own events")
    }

    fn deliver(&mut self, handler: u32, count: u32, payload: &[u8]) {
        let (letter, clock) = (Letter { handler, count, start: 0, end: payload.len() as u32 }, self.host.clock);
        self.instance.deliver(&mut Host::new(&mut self.host, &mut self.outbox, clock), &[letter], payload);
        self.host.settle(&mut self.outbox);
    }

    fn control(&mut self, control: &Control) -> Vec<u8> {
        let (mut request, mut reply) = (Buffer::default(), Buffer::default());
        encode_serde(control, &mut request);
        self.instance.control(&request, &mut reply);
        reply.to_vec()
    }
}

fn bytes(message: &impl Message) -> Buffer {
    let mut bytes = Buffer::default();
    message.encode(&mut bytes);
    bytes
}
