//! How any page sends the player to practise. `training` picks the exercise and starts it.

use keel_contracts::Data;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "typing.practice.start")]
pub enum Practise {
    /// The Flight Check that places a player.
    Placement,
    /// The Flight Check of 60 seconds.
    Minute,
    /// The Academy's next group.
    Accuracy,
    /// Flight School's next node.
    Pace,
    /// Words that have these keys, or pairs, in them.
    Keys(Vec<String>),
    /// These words, among everyday ones.
    Words(Vec<String>),
}
