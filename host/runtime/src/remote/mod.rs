//! The link between a client and a server, as bytes. It has no socket: a port brings the [`Line`]s.

mod atoms;
mod broadcast;
mod columns;
mod line;
#[doc(hidden)]
pub mod loopback;
mod mirror;
mod playout;
mod terms;
pub mod wire;

pub use line::*;
pub(crate) use {
    broadcast::{Broadcast, Shapes, Waiting},
    mirror::Mirror,
    playout::PlayoutClock,
};

/// A server sends an update every so many ticks.
pub const UPDATE_TICKS: u64 = 2;
