//! What a run shows and announces, and how it is steered. The `starfall` feature owns the rules.
//!
//! | To | Use |
//! |---|---|
//! | Build a menu or a guide | [`Catalogue`], [`Campaign`] |
//! | Start, steer and leave a run | [`Command`], [`Hold`] |
//! | Draw and sound it | [`Field`], [`Happening`] |
//! | Show how it went | [`Summary`], [`Timeline`] |
//! | Check a score | [`Recording`], [`Rulebook`], [`Verify`] |
//!
//! A place is a pair of fractions of the playfield, from `[0, 0]` at its top left to `[1, 1]`.

mod catalogue;
mod command;
mod happening;
mod replay;
mod state;
mod summary;
mod target;

pub use catalogue::*;
pub use command::*;
pub use happening::*;
pub use replay::*;
pub use state::*;
pub use summary::*;
pub use target::*;

/// Across and down, as fractions of the playfield.
pub type Place = [f32; 2];

/// Where the player's ship sits.
pub const SHIP_AT: Place = [0.5, 0.92];
/// Where a boss or a mini-boss holds.
pub const BOSS_AT: Place = [0.5, 0.16];
