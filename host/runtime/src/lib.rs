//! Keel's runtime: discovery, experiences, the loader, the router, hot swap, mods and recordings.
//!
//! It knows no game, and has no window, GPU, socket or database. A [`Host`] runs [`World`]s. A
//! port plugs in by [posting](World::post) events to a world and [taking](World::take) its outputs.

mod cast;
mod casting;
mod catalog;
mod check;
pub mod child;
#[doc(hidden)]
pub mod decoders;
mod experience;
mod folders;
mod host;
mod library;
pub mod mods;
mod plan;
pub mod recording;
pub mod reference;
pub mod remote;
mod sandbox;
mod schema;
pub mod text;
mod world;

pub use cast::Wish;
pub use check::{Checked, FeatureListing, Installation, Listing};
pub use folders::Folders;
pub use host::{Calendar, Host, Options, Storage, restrain, server};
pub use library::{feature_name, library_file_name};
pub use world::{FeatureSummary, Pace, Records, Summary, Traced, World, Writes};

/// A feature's name, shared rather than copied.
pub type Name = std::sync::Arc<str>;

/// Property tests run the same cases each time.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
