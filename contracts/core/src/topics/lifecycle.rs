//! The host's reports on features and their content.

use crate::Data;
use serde::{Deserialize, Serialize};

/// A feature began to run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.feature.activated", mods = listen)]
pub struct Activated {
    /// Its name.
    pub feature: String,
    /// Its version.
    pub version: String,
}

/// A feature took new code, or was revived by it after a fault.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.feature.swapped", mods = listen)]
pub struct Swapped {
    /// Its name.
    pub feature: String,
    /// The new code's version.
    pub version: String,
    /// Each field that was dropped, converted or given a default.
    pub changes: Vec<String>,
}

/// A feature, or new code for one, was refused. Any old code runs on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.feature.rejected", mods = listen)]
pub struct Rejected {
    /// Its name.
    pub feature: String,
    /// Why, and what to do.
    pub reason: String,
}

/// A feature panicked and is quarantined.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.feature.faulted", mods = listen)]
pub struct Faulted {
    /// Its name.
    pub feature: String,
    /// The panic's message.
    pub message: String,
    /// The panic's `file:line:column`, when it has one.
    pub location: String,
}

/// A feature stopped, and left nothing behind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.feature.deactivated", mods = listen)]
pub struct Deactivated {
    /// Its name.
    pub feature: String,
}

/// A feature took new content or settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.content.reloaded", mods = listen)]
pub struct ContentReloaded {
    /// Its name.
    pub feature: String,
}

/// A feature's new content was refused, and the old stays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.content.rejected", mods = listen)]
pub struct ContentRejected {
    /// Its name.
    pub feature: String,
    /// Each problem, with its place.
    pub reason: String,
}

/// Events kept causing events within one tick, and the rest were dropped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.router.runaway", mods = listen)]
pub struct Runaway {
    /// The features in the exchange.
    pub features: Vec<String>,
    /// Its topics.
    pub topics: Vec<String>,
}
