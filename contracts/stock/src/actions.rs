//! What the player is doing, in the game's own words.

use keel_contracts::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// What happened to an action. Every `Started` gets one `Ended`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Edge {
    /// The first of its controls went down.
    Started,
    /// Its [`Trigger`](crate::Trigger) was met.
    Triggered,
    /// A stick or trigger moved while it was down.
    Changed,
    /// The last of its controls came up, or its context was covered or withdrawn.
    Ended,
}

/// An action changed. It comes in the same tick as the key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "stock.input.action", mods = listen)]
pub struct ActionEvent {
    /// The action's id.
    pub id: String,
    /// What happened.
    pub edge: Edge,
    /// How far it is down, from 0 to 1. A key gives 1.
    pub value: f32,
    /// When, from 0 at the last tick to 1 at this one.
    pub sub_tick: f32,
}

impl ActionEvent {
    /// Whether this says that the action `id` was triggered.
    pub fn triggered(&self, id: &str) -> bool {
        self.edge == Edge::Triggered && self.id == id
    }
}

/// The actions that are down, for a game that polls. Read it in `Phase::Think` or later.
///
/// An action that starts and ends inside one tick is down for that tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "stock.input.held", mods = listen)]
pub struct Held {
    /// How far each is down, above 0 and up to 1.
    pub values: BTreeMap<String, f32>,
    /// Those that were triggered in this tick.
    pub triggered: BTreeSet<String>,
}

impl Held {
    /// How far an action is down, from 0 to 1.
    pub fn value(&self, id: &str) -> f32 {
        self.values.get(id).copied().unwrap_or(0.0)
    }

    /// Whether an action is down.
    pub fn is_down(&self, id: &str) -> bool {
        self.values.contains_key(id)
    }

    /// Whether an action was triggered in this tick.
    pub fn triggered(&self, id: &str) -> bool {
        self.triggered.contains(id)
    }

    /// Two opposite actions as one number from -1 to 1.
    pub fn axis(&self, minus: &str, plus: &str) -> f32 {
        self.value(plus) - self.value(minus)
    }
}
