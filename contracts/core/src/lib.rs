//! The SDK for Keel features, and the host's own topics.
//!
//! A feature is a type that implements [`Feature`], in a `cdylib` crate that calls [`export!`]:
//!
//! ```
//! use keel_contracts::prelude::*;
//!
//! /// An enemy went down.
//! #[derive(Serialize, Deserialize, Data)]
//! #[topic(event = "arena.killed")]
//! struct Killed {
//!     bounty: u64,
//! }
//!
//! /// Pays a bounty for each kill.
//! #[derive(Default, Serialize, Deserialize)]
//! struct Bounty {
//!     earned: u64,
//! }
//!
//! impl Feature for Bounty {
//!     fn setup(wiring: &mut Wiring<Self>) {
//!         wiring.sends::<Toast>().on(|bounty, kill: &Killed, ctx| {
//!             bounty.earned += kill.bounty;
//!             ctx.send(Toast::new(format!("Bounty: {}", bounty.earned)));
//!         });
//!     }
//! }
//!
//! keel_contracts::export!(Bounty);
//! ```
//!
//! [`Wiring`] says what a feature uses and when it runs. [`Ctx`] is what a handler can do.
//! [`topic`] explains the kinds of topic, and [`topics`] holds the host's. [`text`] words numbers and dates.
#![deny(missing_docs)]

extern crate self as keel_contracts;

pub mod content;
mod entity;
mod message;
mod phase;
mod problem;
pub mod rate;
mod rng;
pub mod saved;
pub mod schema;
mod sdk;
pub mod testkit;
pub mod text;
pub mod topic;
pub mod topics;

// Only the host needs these.
#[doc(hidden)]
pub mod manifest;
#[doc(hidden)]
pub mod protocol;

pub use entity::Entity;
pub use glam;
pub use keel_derive::{Data, Plain};
pub use log;
pub use message::{Message, Plain};
pub use phase::Phase;
pub use problem::{Location, Problem, did_you_mean};
pub use rng::{Rng, digest};
pub use schema::Data;
pub use sdk::{Cache, CallError, Ctx, Feature, Given, Record, RecordError, Stage, Table, TimerId, ViewWiring, Wiring};

/// Ticks in a second.
pub const TICK_HZ: u32 = 60;

/// The length of a tick.
pub const TICK_SECONDS: f32 = 1.0 / TICK_HZ as f32;

/// A time as the nearest whole number of ticks.
///
/// ```
/// assert_eq!([0.25, 0.01, -1.0].map(keel_contracts::ticks), [15, 1, 0]);
/// ```
pub fn ticks(seconds: f32) -> u64 {
    (seconds * TICK_HZ as f32).round() as u64
}

/// What most features need.
pub mod prelude {
    pub use crate::{
        CallError, Ctx, Data, Entity, Feature, Phase, Plain, Record, Rng, Stage, TICK_HZ, TICK_SECONDS, Wiring,
        content::{Content, Loader},
        log,
        topics::{Frame, Toast},
    };
    pub use serde::{Deserialize, Serialize};
}

#[doc(hidden)]
pub mod __private {
    pub use crate::{
        message::{decode_serde, encode_serde},
        sdk::{Halves, Instance, NoClient, Package},
    };
    pub use bytemuck::{Pod, Zeroable, bytes_of, cast_slice, pod_read_unaligned};
    pub use keel_abi::{Buffer, export_guest};
}
