//! The parts of a tick.

use serde::{Deserialize, Serialize};

/// When in a tick a feature runs. Events are delivered after each phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Phase {
    /// Turns devices into intentions. Runs while the game is paused, too.
    Input,
    /// Decides what to do.
    Think,
    /// Moves the world on.
    Simulate,
    /// Follows from what the simulation did.
    React,
    /// Menus and tools. Runs while the game is paused, too.
    Interface,
}

impl Phase {
    /// Whether a pause stops it.
    pub fn pauses(self) -> bool {
        !matches!(self, Self::Input | Self::Interface)
    }
}
