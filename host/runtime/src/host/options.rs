//! What a program gives a host to run with.

use super::Calendar;
use crate::{
    Folders,
    remote::Network,
    world::{Pace, Records, Writes},
};
use keel_contracts::topics::Toast;

/// Where records go to last.
pub trait Storage: Send {
    /// Queues writes that belong together, and returns at once.
    fn commit(&self, writes: Writes);
    /// News for the player.
    fn notices(&self) -> Vec<Toast>;
}

/// How a host runs.
#[derive(Default)]
pub struct Options {
    pub folders: Folders,
    pub seed: u64,
    pub pace: Pace,
    /// Whether to swap libraries and reload content as their files change.
    pub watch: bool,
    /// The stored records, and where changes to them go.
    pub records: Records,
    pub storage: Option<Box<dyn Storage>>,
    /// With none, no server can be joined.
    pub network: Option<Box<dyn Network>>,
    /// How long the link to the authority delays each message, one way.
    pub lag_ticks: u32,
    pub calendar: Calendar,
}
