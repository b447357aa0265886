//! Runs one feature against scripted messages, with no host.
//!
//! ```
//! use keel_contracts::{prelude::*, testkit::Kit};
//!
//! #[derive(Serialize, Deserialize, Data)]
//! #[topic(event = "arena.killed")]
//! struct Killed;
//!
//! #[derive(Default, Serialize, Deserialize)]
//! struct Cheer {
//!     kills: u32,
//! }
//!
//! impl Feature for Cheer {
//!     fn setup(wiring: &mut Wiring<Self>) {
//!         wiring.sends::<Toast>().on(|cheer, _: &Killed, ctx| {
//!             cheer.kills += 1;
//!             ctx.send(Toast::new("Nice shot"));
//!         });
//!     }
//! }
//!
//! let mut kit = Kit::<Cheer>::new();
//! kit.send(Killed).tick(60);
//! assert_eq!(kit.feature().kills, 1);
//! assert_eq!(kit.sent::<Toast>(), [Toast::new("Nice shot")]);
//! ```

mod kit;
mod rig;
mod stand_in;

pub use kit::Kit;
pub use rig::Rig;
