//! The window, renderer, UI, sound and input devices.
//!
//! The shell knows a game only as a [`Game`]. It posts it the player's input, steps it, and shows
//! what its views send. [`play`] does that in a window, and [`run`] with none.
#![deny(missing_docs)]

mod assets;
mod audio;
mod bounds;
mod canvas;
mod devices;
mod fonts;
mod game;
mod headless;
mod measure;
mod options;
mod output;
mod render;
mod scene;
mod script;
mod secrets;
mod session;
mod ui;
mod window;

pub use game::{FeatureName, Game};
pub use headless::run;
pub use measure::{Cost, frames, measure};
pub use options::{Options, Outcome};
pub use scene::check_asset;
pub use script::Script;
pub use secrets::Secrets;
pub use window::play;
