//! Checking a score by playing its run again.

use super::{Mission, Mode, Outcome};
use crate::gear::Loadout;
use keel_contracts::{Data, topics::Ticket};
use serde::{Deserialize, Serialize};

/// All that a finished run was given. It has a value for as long as the [`Summary`](super::Summary) does, unless the
/// rules or the words changed during the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "starfall.recording")]
pub struct Recording {
    pub setup: Setup,
    /// A digest of the rules and the words that it was played with.
    pub edition: u64,
    /// The gear that was fitted along the way, in order.
    pub refits: Vec<Loadout>,
    /// Each key and act with its time, in about three bytes.
    pub inputs: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Setup {
    pub mode: Mode,
    pub mission: Mission,
    pub seed: u64,
    /// A race ignores it. For a solo run it is the player's word, as are the refits and the start wave's checkpoint.
    pub loadout: Loadout,
    pub ascensions: u32,
    /// The letters that the player is worst at, which rocks and one boss seek out. A race ignores them.
    #[serde(default)]
    pub weak_keys: String,
}

/// A digest of the rules, in the player's world and in the authority's. Where the two differ, no flight can be verified.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
#[topic(state = "starfall.rulebook")]
pub struct Rulebook(pub u64);

/// Asks for a replay, which a job answers with [`Verified`]. The authority half of `starfall` hears it, and needs the
/// `Lexicon` in its own world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "starfall.verify")]
pub struct Verify {
    pub ticket: Ticket,
    pub recording: Recording,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "starfall.verified")]
pub struct Verified {
    pub ticket: Ticket,
    /// Rank by this, and not by what the player claimed.
    pub outcome: Result<Outcome, Unverified>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Unverified {
    /// This world has no lexicon.
    NoWords,
    /// It was played with other rules or words.
    OtherEdition,
    /// No player can launch it: a rehearsal, or a sector, tier, start wave or length that there is not.
    BadSetup,
    /// Its inputs are damaged, too long, or go on past its end.
    BadInputs,
    /// Its inputs stop while the run is still going.
    Unfinished,
}
