//! The line to the host during one call into a feature: the outbox, reads and requests.

use super::{
    Cache, Given, Table,
    cache::{AnyCache, Memo},
    slots::Slots,
};
use crate::{
    Entity, Message, Rng,
    message::{decode_serde, encode_serde},
    protocol::{Request, RunHeader},
    topic::{self, Claim, Sendable, Topic},
};
use keel_abi::{Buffer, Host};
use serde::de::DeserializeOwned;
use serde_bytes::ByteBuf;
use std::{
    any::{Any, TypeId, type_name},
    sync::Arc,
};

/// The part of an instance that never changes.
pub(super) struct Fixed {
    pub slots: Slots,
    pub given: Given,
    /// The handler for each timer's or job's payload type.
    pub deferred: Vec<(TypeId, u32)>,
}

/// The part of an instance that the SDK changes.
#[derive(Default)]
pub(super) struct Local {
    pub rng: Rng,
    pub caches: Vec<Box<dyn AnyCache>>,
    pub request: Buffer,
    pub reply: Buffer,
}

const NO_RUN: u64 = 0;

pub(super) struct Link<'a> {
    pub host: Host<'a>,
    pub fixed: &'a Fixed,
    pub local: &'a mut Local,
    /// The topic whose run is still taking messages, its slot, where its payload starts, and its count.
    open: u64,
    slot: u32,
    start: usize,
    count: u32,
}

impl<'a> Link<'a> {
    #[inline(always)]
    pub fn new(host: Host<'a>, fixed: &'a Fixed, local: &'a mut Local) -> Self {
        Self { host, fixed, local, open: NO_RUN, slot: 0, start: 0, count: 0 }
    }

    /// Makes room for `count` more messages on `T`, which the caller appends.
    #[inline(always)]
    #[track_caller]
    pub fn run<T: Sendable>(&mut self, count: u32) -> &mut Buffer {
        if self.open != T::ID {
            self.begin::<T>();
        }
        self.count += count;
        self.host.outbox
    }

    /// Writes one change to state, a claim or a table.
    #[track_caller]
    pub fn change<T: Topic>(&mut self, key: Option<impl Message>, value: Option<&T>) {
        self.begin::<T>();
        if let Some(key) = key {
            key.encode(self.host.outbox);
        }
        if let Some(value) = value {
            value.encode(self.host.outbox);
            self.count = 1;
        }
        self.close();
    }

    #[inline]
    #[track_caller]
    fn begin<T: Topic>(&mut self) {
        let slot = self.fixed.slots.provided::<T>();
        self.close();
        self.host.outbox.extend(size_of::<RunHeader>());
        (self.open, self.slot, self.start, self.count) = (T::ID, slot, self.host.outbox.len(), 0);
    }

    /// Ends the open run. The host may look at the outbox only after this.
    #[inline]
    pub fn close(&mut self) {
        if self.open != NO_RUN {
            self.open = NO_RUN;
            let outbox = &mut *self.host.outbox;
            let header = RunHeader { slot: self.slot, count: self.count, len: (outbox.len() - self.start) as u64 };
            outbox[self.start - size_of::<RunHeader>()..self.start].copy_from_slice(bytemuck::bytes_of(&header));
            outbox.align();
        }
    }

    pub fn request<R: DeserializeOwned>(&mut self, request: &Request) -> R {
        self.close();
        self.local.request.clear();
        self.local.reply.clear();
        encode_serde(request, &mut self.local.request);
        self.host.request(&self.local.request, &mut self.local.reply);
        decode_serde(&mut &self.local.reply[..])
    }

    #[track_caller]
    pub fn read<T: Topic>(&mut self, entity: Entity) -> Option<T> {
        let slot = self.fixed.slots.consumed::<T>();
        self.close();
        self.local.reply.clear();
        self.host.read(slot, entity.0, &mut self.local.reply).then(|| T::decode(&mut &self.local.reply[..]))
    }

    #[track_caller]
    pub fn rows<T: topic::Table>(&mut self) -> Table<T> {
        let slot = self.fixed.slots.consumed::<T>();
        self.close();
        Table::new(self.host.rows(slot))
    }

    #[track_caller]
    pub fn claims<T: Claim>(&mut self) -> Vec<(String, T)> {
        let claims: Vec<(String, ByteBuf)> = self.request(&Request::Claims { slot: self.fixed.slots.consumed::<T>() });
        claims.into_iter().map(|(feature, value)| (feature, T::decode(&mut &value[..]))).collect()
    }

    #[track_caller]
    pub fn cache<C: Cache>(&mut self, key: &C::Key) -> Arc<C> {
        match self.local.caches.iter_mut().find_map(|cache| (&mut **cache as &mut dyn Any).downcast_mut::<Memo<C>>()) {
            Some(memo) => memo.get(key, &self.fixed.given),
            None => panic!("add `wiring.cache::<{}>()` to `setup`", type_name::<C>()),
        }
    }
}

/// The methods that read the world, which [`Ctx`](super::Ctx) and [`Stage`](super::Stage) share.
macro_rules! readers {
    ($life:lifetime, $($link:tt)+) => {
        /// Ticks since the world began. This clock never stops.
        pub fn tick(&self) -> u64 {
            self.$($link)+.host.clock.tick
        }

        /// Ticks for which the game has not been [paused](crate::topics::Pause).
        pub fn game_tick(&self) -> u64 {
            self.$($link)+.host.clock.game_tick
        }

        /// The content that [`Wiring::content`](crate::Wiring::content) loaded.
        #[track_caller]
        pub fn content<C: crate::content::Content>(&self) -> &$life C {
            self.$($link)+.fixed.given.get()
        }

        /// The settings that [`Wiring::settings`](crate::Wiring::settings) loaded.
        #[track_caller]
        pub fn settings<S: 'static>(&self) -> &$life S {
            self.$($link)+.fixed.given.get()
        }

        /// The cached value for `key`, built now unless `key` was the last one asked for.
        #[track_caller]
        pub fn cache<C: crate::Cache>(&mut self, key: &C::Key) -> std::sync::Arc<C> {
            self.$($link)+.cache(key)
        }

        /// A state topic's value, if its owner is active and has set one.
        #[track_caller]
        pub fn get<S: crate::topic::State>(&mut self) -> Option<S> {
            self.$($link)+.read(crate::Entity::NONE)
        }

        /// Whether the player asked for less motion. It takes `may_read::<Display>()`.
        #[track_caller]
        pub fn reduced_motion(&mut self) -> bool {
            self.get::<crate::topics::display::Display>().is_some_and(|display| display.reduced_motion)
        }

        /// The [date](crate::topics::Date), or 0 until the host has given one. It takes `may_read::<Date>()`.
        #[track_caller]
        pub fn unix_seconds(&mut self) -> u64 {
            self.get::<crate::topics::Date>().map_or(0, |date| date.unix_seconds)
        }

        /// One row of a table.
        #[track_caller]
        pub fn row<T: crate::topic::Table>(&mut self, entity: crate::Entity) -> Option<T> {
            self.$($link)+.read(entity)
        }

        /// A whole table as it is now, read in place. Later writes do not disturb it.
        #[track_caller]
        pub fn rows<T: crate::topic::Table>(&mut self) -> crate::Table<T> {
            self.$($link)+.rows()
        }

        /// Each feature that holds a claim, in order of name, with its value.
        #[track_caller]
        pub fn claimants<C: crate::topic::Claim>(&mut self) -> Vec<(String, C)> {
            self.$($link)+.claims()
        }
    };
}
pub(super) use readers;
