//! Settings and content: RON, read into the feature's own types.
//!
//! A table is a map from stable ids to rows, in `content/<feature>/<table>.ron` or in any file
//! under `content/<feature>/<table>/`. A mod's file of the same name overlays rows by id, and
//! needs to give only the fields that it changes.
//!
//! ```
//! use keel_contracts::{content::Rows, prelude::*};
//!
//! #[derive(Deserialize)]
//! #[serde(deny_unknown_fields)]
//! struct Wave {
//!     enemy: String,
//! }
//!
//! #[derive(Deserialize)]
//! #[serde(deny_unknown_fields)]
//! struct Enemy {
//!     speed: f32,
//! }
//!
//! struct Tables {
//!     waves: Rows<Wave>,
//!     enemies: Rows<Enemy>,
//! }
//!
//! impl Content for Tables {
//!     fn load(loader: &mut Loader) -> Option<Self> {
//!         let (waves, enemies) = (loader.table::<Wave>("waves"), loader.table::<Enemy>("enemies"));
//!         for (id, wave) in waves.iter() {
//!             loader.lookup(&enemies, &wave.enemy, &waves.place(id).field("enemy"));
//!         }
//!         for (id, enemy) in enemies.iter() {
//!             loader.within(&enemies.place(id), "speed", enemy.speed, 0.1..=20.0);
//!         }
//!         Some(Self { waves, enemies })
//!     }
//! }
//! ```

mod index;
mod layers;
mod loader;
mod outline;
mod place;

pub use layers::Layers;
pub use loader::{Loader, Rows};
pub use place::{MAX_DEPTH, Place};

/// A feature's settings and content, checked and ready to use.
///
/// It is loaded off the game thread, and again whenever a file changes. If the new files have any
/// problem, the old content stays.
pub trait Content: Send + Sync + Sized + 'static {
    /// Reads what it needs from `loader`, and reports every problem to it.
    fn load(loader: &mut Loader) -> Option<Self>;
}
