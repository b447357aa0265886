//! What a feature may ask of the host while it runs.

use crate::Buffer;
use abi_stable::{StableAbi, std_types::RSlice};
use std::{ffi::c_void, sync::Arc};

/// A world's two clocks, in ticks.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StableAbi)]
pub struct Clock {
    /// Never stops.
    pub tick: u64,
    /// Stops while the game is paused.
    pub game_tick: u64,
}

/// A batch of messages for one handler: a range of the bytes that are delivered with it.
#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub struct Letter {
    /// The handler's index in the manifest.
    pub handler: u32,
    /// How many messages the range holds.
    pub count: u32,
    /// The range's start, a multiple of [`Buffer::ALIGN`].
    pub start: u32,
    /// The range's end.
    pub end: u32,
}

/// How a call went.
#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, StableAbi)]
pub enum CallStatus {
    /// The reply is written.
    Answered,
    /// No active feature answers the topic.
    Absent,
    /// The provider is quarantined.
    Faulted,
}

/// A table that the host lends out. It must not change while it is shared.
pub trait RowSource: Send + Sync + 'static {
    /// The entities in ascending order, and their rows back to back.
    fn rows(&self) -> (&[u64], &[u8]);
}

/// A table, read in place. Later writes do not disturb it.
#[repr(C)]
#[derive(StableAbi)]
pub struct Rows {
    entities: RSlice<'static, u64>,
    bytes: RSlice<'static, u8>,
    source: *const c_void,
    release: unsafe extern "C" fn(*const c_void),
}

impl Rows {
    /// Lends `source` until the result is dropped.
    pub fn new<T: RowSource>(source: Arc<T>) -> Self {
        unsafe extern "C" fn release<T>(source: *const c_void) {
            // SAFETY: `source` came from `Arc::into_raw` below, and is released once.
            drop(unsafe { Arc::from_raw(source.cast::<T>()) });
        }
        let source = Arc::into_raw(source);
        // SAFETY: the count taken above keeps `source` alive, and the slices are lent only for
        // as long as `self` is borrowed.
        let (entities, bytes) = unsafe { &*source }.rows();
        Self { entities: entities.into(), bytes: bytes.into(), source: source.cast(), release: release::<T> }
    }

    /// The entities, in ascending order.
    pub fn entities(&self) -> &[u64] {
        &self.entities
    }

    /// Their rows, back to back.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

impl Drop for Rows {
    fn drop(&mut self) {
        // SAFETY: `release` was paired with `source` in `new`.
        unsafe { (self.release)(self.source) }
    }
}

/// The host's side of a running feature. Each method runs on the world's thread, inside a call to
/// that feature, and first takes in whatever the feature has written to `outbox`.
///
/// A `slot` is a topic's index in the feature's manifest. A panic here aborts the process.
pub trait Services {
    /// Appends a state value, or `entity`'s row, to `out`. False when there is none.
    fn read(&mut self, outbox: &mut Buffer, slot: u32, entity: u64, out: &mut Buffer) -> bool;
    /// Lends a whole table.
    fn rows(&mut self, outbox: &mut Buffer, slot: u32) -> Rows;
    /// Puts `count` requests to the topic's provider, who appends the replies to `out`.
    fn call(&mut self, outbox: &mut Buffer, slot: u32, count: u32, requests: &[u8], out: &mut Buffer) -> CallStatus;
    /// Serves a request to the host itself, and appends the reply to `out`.
    fn request(&mut self, outbox: &mut Buffer, request: &[u8], out: &mut Buffer);
}

#[repr(C)]
#[derive(StableAbi)]
struct Calls {
    read: unsafe extern "C" fn(*mut c_void, &mut Buffer, u32, u64, &mut Buffer) -> bool,
    rows: unsafe extern "C" fn(*mut c_void, &mut Buffer, u32) -> Rows,
    call: unsafe extern "C" fn(*mut c_void, &mut Buffer, u32, u32, &RSlice<'_, u8>, &mut Buffer) -> CallStatus,
    request: unsafe extern "C" fn(*mut c_void, &mut Buffer, RSlice<'_, u8>, &mut Buffer),
}

impl Calls {
    /// Each call's first argument must point to an `S` that nothing else is using.
    const fn of<S: Services>() -> Self {
        unsafe extern "C" fn read<S: Services>(
            s: *mut c_void,
            outbox: &mut Buffer,
            slot: u32,
            entity: u64,
            out: &mut Buffer,
        ) -> bool {
            // SAFETY: see `Calls::of`.
            unsafe { &mut *s.cast::<S>() }.read(outbox, slot, entity, out)
        }
        unsafe extern "C" fn rows<S: Services>(s: *mut c_void, outbox: &mut Buffer, slot: u32) -> Rows {
            // SAFETY: see `Calls::of`.
            unsafe { &mut *s.cast::<S>() }.rows(outbox, slot)
        }
        unsafe extern "C" fn call<S: Services>(
            s: *mut c_void,
            outbox: &mut Buffer,
            slot: u32,
            count: u32,
            requests: &RSlice<'_, u8>,
            out: &mut Buffer,
        ) -> CallStatus {
            // SAFETY: see `Calls::of`.
            unsafe { &mut *s.cast::<S>() }.call(outbox, slot, count, requests, out)
        }
        unsafe extern "C" fn request<S: Services>(
            s: *mut c_void,
            outbox: &mut Buffer,
            request: RSlice<'_, u8>,
            out: &mut Buffer,
        ) {
            // SAFETY: see `Calls::of`.
            unsafe { &mut *s.cast::<S>() }.request(outbox, &request, out);
        }
        Self { read: read::<S>, rows: rows::<S>, call: call::<S>, request: request::<S> }
    }
}

/// The host, as lent to a feature for the length of one call.
#[repr(C)]
#[derive(StableAbi)]
pub struct Host<'a> {
    /// Exclusively borrowed for `'a`, and of the type that `calls` was made for.
    services: *mut c_void,
    calls: &'a Calls,
    /// Where the feature writes its messages.
    pub outbox: &'a mut Buffer,
    /// The time.
    pub clock: Clock,
}

impl<'a> Host<'a> {
    /// Lends `services` and `outbox`.
    #[inline(always)]
    pub fn new<S: Services>(services: &'a mut S, outbox: &'a mut Buffer, clock: Clock) -> Self {
        Self { services: std::ptr::from_mut(services).cast(), calls: &const { Calls::of::<S>() }, outbox, clock }
    }

    /// Lends the same host for a shorter time.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Host<'_> {
        Host { services: self.services, calls: self.calls, outbox: self.outbox, clock: self.clock }
    }

    /// See [`Services::read`].
    #[inline]
    pub fn read(&mut self, slot: u32, entity: u64, out: &mut Buffer) -> bool {
        // SAFETY: see `services`.
        unsafe { (self.calls.read)(self.services, self.outbox, slot, entity, out) }
    }

    /// See [`Services::rows`].
    #[inline]
    pub fn rows(&mut self, slot: u32) -> Rows {
        // SAFETY: see `services`.
        unsafe { (self.calls.rows)(self.services, self.outbox, slot) }
    }

    /// See [`Services::call`].
    #[inline]
    pub fn call(&mut self, slot: u32, count: u32, requests: &[u8], out: &mut Buffer) -> CallStatus {
        // SAFETY: see `services`.
        unsafe { (self.calls.call)(self.services, self.outbox, slot, count, &requests.into(), out) }
    }

    /// See [`Services::request`].
    #[inline]
    pub fn request(&mut self, request: &[u8], out: &mut Buffer) {
        // SAFETY: see `services`.
        unsafe { (self.calls.request)(self.services, self.outbox, request.into(), out) }
    }
}
