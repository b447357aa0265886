//! Rescue Raid's definitions, state and topics, and the pure queries that its features share.
//!
//! | Topic | Kind | For |
//! |---|---|---|
//! | [`Definition`] | state | the rules and the ground in force; it changes only with content |
//! | [`RaidState`] | state | the whole game, set each tick |
//! | [`RaidEvent`] | event | everything that happens, in order |
//! | [`Controls`] | event | what a pilot holds in this tick |
//! | [`Start`] | event | begins a game or a demo |
//! | [`AwardPoints`], [`GrantLives`], [`GrantSmartBombs`] | event | rewards from another feature's rule |
//! | [`SpawnEnemy`], [`TakeSnapshot`], [`Restore`] | call | |
//!
//! Lengths are world units, and y grows downwards. A name that ends in `_s` is in seconds, and
//! speeds and accelerations are per second.
//!
//! A mod that gives a smart bomb for each catch:
//!
//! ```
//! use keel_contracts::prelude::*;
//! use raid_contracts::{GrantSmartBombs, RaidEvent};
//!
//! #[derive(Default, Serialize, Deserialize)]
//! struct Gratitude;
//!
//! impl Feature for Gratitude {
//!     fn setup(wiring: &mut Wiring<Self>) {
//!         wiring.sends::<GrantSmartBombs>().on(|_, event: &RaidEvent, ctx| {
//!             if let RaidEvent::TargetCaught { .. } = event {
//!                 ctx.send(GrantSmartBombs(1));
//!             }
//!         });
//!     }
//! }
//! ```

mod commands;
mod definition;
mod event;
mod handling;
mod ids;
mod input;
mod preset;
mod scanner;
mod state;

pub use commands::*;
pub use definition::*;
pub use event::*;
pub use ids::*;
pub use input::*;
pub use preset::*;
pub use scanner::*;
pub use state::*;
