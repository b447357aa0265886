//! What the tests of mods, recordings and rewinding share with their fixtures.
//!
//! Each example is one library: the game `garden`, the well-behaved mod `visitor`, and the mod `rogue`.

pub mod tag;
pub mod topics;
