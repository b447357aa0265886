//! Registrations: each one both wires a feature and writes a line of its manifest.

use super::{
    Cache, Ctx, Feature,
    cache::{AnyCache, Memo},
    slots::Declared,
    view::Cosmetic,
};
use crate::{
    Entity, Message, Phase,
    content::{Content, Loader},
    manifest::{Roles, Wake},
    protocol::RowKey,
    saved,
    topic::{Call, Claim, Event, Held, Kind, Request, Sendable, State, Table, Topic, TopicInfo},
    topics::net::Peer,
};
use keel_abi::Buffer;
use serde::{Serialize, de::DeserializeOwned};
use std::any::{Any, TypeId};

/// A feature and its view.
pub(super) struct Parts<F> {
    pub feature: F,
    pub view: Box<dyn Cosmetic>,
}

/// Takes a count of messages and their bytes.
type Listener<F> = Box<dyn Fn(&mut Parts<F>, &mut Ctx, u32, &[u8]) + Send>;
type Provider<F> = Box<dyn Fn(&mut F, &mut Ctx, u32, &[u8], &mut Buffer) + Send>;
type Load = fn(&mut Loader) -> Option<Box<dyn Any + Send + Sync>>;
type Work = Box<dyn Fn(&[u8]) -> Vec<u8> + Send>;

pub(super) enum Handler<F> {
    Listener(Listener<F>),
    Provider(Provider<F>),
}

/// A timer or a job.
pub(super) struct Deferred {
    pub name: &'static str,
    pub payload: TypeId,
    pub handler: u32,
    /// Whether this code can take a payload that older code wrote.
    pub check: fn(&[u8]) -> Result<(), String>,
    pub work: Option<Work>,
}

/// Every registration but the handlers themselves.
#[derive(Default)]
pub(super) struct Registry {
    pub topics: Vec<Declared>,
    pub wakes: Vec<Wake>,
    pub deferred: Vec<Deferred>,
    pub loads: Vec<Load>,
    pub caches: Vec<Box<dyn AnyCache>>,
    pub view: Option<Box<dyn Cosmetic>>,
}

impl Registry {
    /// The topic's slot. Its roles add to any that it already has.
    fn declare(&mut self, name: &str, topic: Declared) -> u32 {
        let Some(slot) = self.topics.iter().position(|known| known.id == topic.id) else {
            self.topics.push(topic);
            return self.topics.len() as u32 - 1;
        };
        let known = &mut self.topics[slot];
        assert!(known.ty == topic.ty, "two types have the topic name `{name}`");
        known.roles.provides |= topic.roles.provides;
        known.roles.consumes |= topic.roles.consumes;
        known.roles.required |= topic.roles.required;
        slot as u32
    }
}

const PROVIDES: Roles = Roles { provides: true, consumes: false, required: false };
pub(super) const HEARS: Roles = Roles { provides: false, consumes: true, required: false };
const NEEDS: Roles = Roles { required: true, ..HEARS };

/// Says what a feature uses and when it runs. Every handler runs on the world's thread.
///
/// A need is for a topic, never for a feature's name. [`reads`](Self::reads) and
/// [`calls`](Self::calls) are required needs; the `may_` forms and the `on` handlers are optional.
pub struct Wiring<F> {
    pub(super) handlers: Vec<Handler<F>>,
    pub(super) registry: Registry,
}

impl<F: Feature> Wiring<F> {
    pub(super) fn collect() -> Self {
        let mut wiring = Self { handlers: Vec::new(), registry: Registry::default() };
        F::setup(&mut wiring);
        wiring
    }

    /// It sends this event or output.
    pub fn sends<E: Sendable>(&mut self) -> &mut Self {
        self.with::<E>(PROVIDES)
    }

    /// It alone writes this state or table.
    pub fn owns<S: Held>(&mut self) -> &mut Self {
        const { assert!(!matches!(S::KIND, Kind::Claim), "a claim has no one owner: use `claims`") };
        self.with::<S>(PROVIDES)
    }

    /// It may hold this claim.
    pub fn claims<C: Claim>(&mut self) -> &mut Self {
        self.with::<C>(PROVIDES)
    }

    /// It reads this state, table or claim, and needs something to provide it.
    pub fn reads<S: Held>(&mut self) -> &mut Self {
        self.with::<S>(NEEDS)
    }

    /// It reads this state, table or claim, and does without.
    pub fn may_read<S: Held>(&mut self) -> &mut Self {
        self.with::<S>(HEARS)
    }

    /// It makes this call, and needs something to answer it.
    pub fn calls<C: Call>(&mut self) -> &mut Self {
        self.slot::<C>(NEEDS, TopicInfo::of_call::<C>);
        self
    }

    /// It makes this call, and does without an answer.
    pub fn may_call<C: Call>(&mut self) -> &mut Self {
        self.slot::<C>(HEARS, TopicInfo::of_call::<C>);
        self
    }

    /// It needs something to send this event.
    pub fn needs<E: Event>(&mut self) -> &mut Self {
        self.with::<E>(NEEDS)
    }

    /// Loads content, for [`Ctx::content`].
    pub fn content<C: Content>(&mut self) -> &mut Self {
        self.registry.loads.push(|loader| Some(Box::new(C::load(loader)?)));
        self
    }

    /// Loads the experience's settings, for [`Ctx::settings`]. To check them against content,
    /// read them in [`Content::load`] instead.
    pub fn settings<S: DeserializeOwned + Default + Send + Sync + 'static>(&mut self) -> &mut Self {
        self.registry.loads.push(|loader| Some(Box::new(loader.settings::<S>()?)));
        self
    }

    /// Keeps a cache, for [`Ctx::cache`].
    pub fn cache<C: Cache>(&mut self) -> &mut Self {
        self.registry.caches.push(Box::new(Memo::<C>(None)));
        self
    }

    /// Runs when the feature is activated, and not again after a swap.
    pub fn on_start(&mut self, start: impl Fn(&mut F, &mut Ctx) + Send + 'static) -> &mut Self {
        self.signal(Wake::Start, start)
    }

    /// Runs after [`on_start`](Self::on_start), and again after each swap or reload. Publish what
    /// comes from code or content here. With equal code and content it must change nothing.
    pub fn on_load(&mut self, load: impl Fn(&mut F, &mut Ctx) + Send + 'static) -> &mut Self {
        self.signal(Wake::Load, load)
    }

    /// Runs before the feature is deactivated. The host withdraws its registrations by itself.
    pub fn on_stop(&mut self, stop: impl Fn(&mut F, &mut Ctx) + Send + 'static) -> &mut Self {
        self.signal(Wake::Stop, stop)
    }

    /// Runs sixty times a second. A feature with no tick handler costs nothing while idle.
    pub fn on_tick(&mut self, phase: Phase, tick: impl Fn(&mut F, &mut Ctx) + Send + 'static) -> &mut Self {
        self.signal(Wake::Tick(phase), tick)
    }

    /// Hears an event.
    pub fn on<E: Event>(&mut self, hear: impl Fn(&mut F, &E, &mut Ctx) + Send + 'static) -> &mut Self {
        self.listen::<E>(move |parts, ctx, count, bytes| {
            E::each(bytes, count, |event| hear(&mut parts.feature, event, ctx))
        })
    }

    /// In an authority half, hears what a client asks, and which client it is. Trust none of it.
    pub fn on_request<R: Request>(&mut self, hear: impl Fn(&mut F, Peer, &R, &mut Ctx) + Send + 'static) -> &mut Self {
        self.listen::<R>(move |parts, ctx, count, mut bytes| {
            let from = Peer(RowKey::decode(&mut bytes).entity.0);
            R::each(bytes, count, |request| hear(&mut parts.feature, from, request, ctx));
        })
    }

    /// Hears a state topic's value when the feature starts, and each time it changes.
    pub fn on_change<S: State>(
        &mut self,
        changed: impl Fn(&mut F, Option<&S>, &mut Ctx) + Send + 'static,
    ) -> &mut Self {
        self.listen::<S>(move |parts, ctx, count, mut bytes| {
            changed(&mut parts.feature, (count > 0).then(|| S::decode(&mut bytes)).as_ref(), ctx);
        })
    }

    /// Hears each row of a table when the feature starts, and each time one changes or goes.
    pub fn on_row<T: Table>(
        &mut self,
        changed: impl Fn(&mut F, Entity, Option<&T>, &mut Ctx) + Send + 'static,
    ) -> &mut Self {
        self.listen::<T>(move |parts, ctx, count, mut bytes| {
            let entity = RowKey::decode(&mut bytes).entity;
            changed(&mut parts.feature, entity, (count > 0).then(|| T::decode(&mut bytes)).as_ref(), ctx);
        })
    }

    /// Hears every claimant and its value when the feature starts, if there are any, and each
    /// time a claim changes or goes.
    pub fn on_claims<C: Claim>(
        &mut self,
        changed: impl Fn(&mut F, Vec<(String, C)>, &mut Ctx) + Send + 'static,
    ) -> &mut Self {
        self.listen::<C>(move |parts, ctx, _, _| changed(&mut parts.feature, ctx.claimants(), ctx))
    }

    /// Answers a call, inside the caller's handler.
    pub fn answers<C: Call>(
        &mut self,
        answer: impl Fn(&mut F, &C, &mut Ctx) -> C::Reply + Send + 'static,
    ) -> &mut Self {
        let slot = self.slot::<C>(PROVIDES, TopicInfo::of_call::<C>);
        assert!(!self.registry.wakes.contains(&Wake::Call(slot)), "`{}` is answered twice", C::NAME);
        self.registry.wakes.push(Wake::Call(slot));
        self.handlers.push(Handler::Provider(Box::new(move |feature, ctx, count, bytes, out| {
            C::each(bytes, count, |request| answer(feature, request, ctx).encode(out));
        })));
        self
    }

    /// Takes each `T` given to [`Ctx::after`] when its time comes. Pending timers find their way
    /// into new code by `name`.
    pub fn on_timer<T: DeserializeOwned + 'static>(
        &mut self,
        name: &'static str,
        fire: impl Fn(&mut F, T, &mut Ctx) + Send + 'static,
    ) -> &mut Self {
        self.defer::<T>(name, None).receive(Wake::Timer(name.to_owned()), fire)
    }

    /// Names slow work. `work` runs on the host's pool for each `I` given to [`Ctx::start_job`],
    /// and `done` takes its result in a later tick. A job that is pending at a swap runs again
    /// in the new code.
    ///
    /// ```
    /// # use keel_contracts::prelude::*;
    /// #[derive(Default, Serialize, Deserialize)]
    /// struct Dungeon {
    ///     rooms: Vec<u32>,
    /// }
    ///
    /// #[derive(Serialize, Deserialize)]
    /// struct Dig {
    ///     seed: u64,
    /// }
    ///
    /// fn dig(dig: Dig) -> Vec<u32> {
    ///     let mut rng = Rng::new(dig.seed);
    ///     (0..100).map(|_| rng.below(8)).collect()
    /// }
    ///
    /// impl Feature for Dungeon {
    ///     fn setup(wiring: &mut Wiring<Self>) {
    ///         wiring.job("dig", dig, |dungeon, rooms, _ctx| dungeon.rooms = rooms).on_start(|_, ctx| {
    ///             let seed = ctx.rng().u64();
    ///             ctx.start_job(Dig { seed });
    ///         });
    ///     }
    /// }
    /// ```
    pub fn job<I, O>(
        &mut self,
        name: &'static str,
        work: fn(I) -> O,
        done: impl Fn(&mut F, O, &mut Ctx) + Send + 'static,
    ) -> &mut Self
    where
        I: DeserializeOwned + 'static,
        O: Serialize + DeserializeOwned + 'static,
    {
        let work = Box::new(move |input: &[u8]| saved::encode(&work(payload(input))));
        self.defer::<I>(name, Some(work)).receive(Wake::Job(name.to_owned()), done)
    }

    fn defer<T: DeserializeOwned + 'static>(&mut self, name: &'static str, work: Option<Work>) -> &mut Self {
        let payload = TypeId::of::<T>();
        let is_taken = self.registry.deferred.iter().any(|other| other.name == name || other.payload == payload);
        assert!(!is_taken, "the timer or job {name:?} shares its name or its type with another");
        let check = |bytes: &[u8]| saved::decode::<T>(bytes).map(drop);
        self.registry.deferred.push(Deferred { name, payload, handler: self.handlers.len() as u32, check, work });
        self
    }

    fn receive<T: DeserializeOwned>(
        &mut self,
        wake: Wake,
        take: impl Fn(&mut F, T, &mut Ctx) + Send + 'static,
    ) -> &mut Self {
        self.handle(wake, move |parts, ctx, _, bytes| take(&mut parts.feature, payload(bytes), ctx))
    }

    fn signal(&mut self, wake: Wake, run: impl Fn(&mut F, &mut Ctx) + Send + 'static) -> &mut Self {
        self.handle(wake, move |parts, ctx, _, _| run(&mut parts.feature, ctx))
    }

    fn listen<T: Topic>(
        &mut self,
        listener: impl Fn(&mut Parts<F>, &mut Ctx, u32, &[u8]) + Send + 'static,
    ) -> &mut Self {
        let slot = self.declare::<T>(HEARS);
        self.handle(Wake::Message(slot), listener)
    }

    pub(super) fn handle(
        &mut self,
        wake: Wake,
        listener: impl Fn(&mut Parts<F>, &mut Ctx, u32, &[u8]) + Send + 'static,
    ) -> &mut Self {
        self.registry.wakes.push(wake);
        self.handlers.push(Handler::Listener(Box::new(listener)));
        self
    }

    fn with<T: Topic>(&mut self, roles: Roles) -> &mut Self {
        self.declare::<T>(roles);
        self
    }

    pub(super) fn declare<T: Topic>(&mut self, roles: Roles) -> u32 {
        self.slot::<T>(roles, TopicInfo::of::<T>)
    }

    fn slot<T: Topic>(&mut self, roles: Roles, describe: fn() -> TopicInfo) -> u32 {
        self.registry.declare(T::NAME, Declared { id: T::ID, ty: TypeId::of::<T>(), roles, describe })
    }
}

fn payload<T: DeserializeOwned>(bytes: &[u8]) -> T {
    saved::decode(bytes).unwrap_or_else(|why| panic!("a timer's or job's data does not fit its type: {why}"))
}
