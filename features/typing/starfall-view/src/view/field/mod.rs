//! The playfield: its sky, its ships, their fire, and the text that they carry.

pub mod craft;
pub mod effects;
pub mod fleet;
mod glyphs;
pub mod passage;
pub mod plates;
mod reactions;
pub mod receipts;
pub mod rounds;
pub mod ship;
pub mod sky;
pub mod weather;
