//! The host's own topics. Their names start with `keel.`.

pub mod canvas;
pub mod client;
mod color;
pub mod display;
mod experience;
pub mod files;
pub mod http;
pub mod input;
pub mod inspect;
mod lifecycle;
pub mod mods;
pub mod net;
mod registry;
pub mod scene;
pub mod secret;
pub mod server;
pub mod sound;
pub mod store;
mod ticket;
mod time;
mod toast;
pub mod ui;
mod worlds;

pub use experience::{ExperienceInfo, Experiences, Launch, Preload, Quit, Running};
pub use lifecycle::{Activated, ContentRejected, ContentReloaded, Deactivated, Faulted, Rejected, Runaway, Swapped};
#[doc(hidden)]
pub use registry::{HostTopic, all};
pub use ticket::{Awaiting, Ticket};
pub use time::{CivilTime, Date, Frame, Pause, TimeZone};
pub use toast::{Toast, Tone};
pub use worlds::{Address, ChildFailed, ChildWorld, ChildWorlds};
