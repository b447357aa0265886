//! What crosses between the halves of `combat`.

use crate::Input;
use keel_contracts::prelude::*;

/// One tick of a player's input. The authority takes sixty a second, and refuses the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(request = "terra.combat.step")]
pub struct Step {
    /// Greater than in any earlier step.
    pub sequence: u64,
    pub input: Input,
    /// As [`Me::seen_tick`](crate::Me::seen_tick), for a shield bash.
    pub seen_tick: u64,
}
