//! What crosses between a client and the server.

use crate::board::{Board, Entry, Level};
use keel_contracts::{prelude::*, topics::store::Owner};
use versus_contracts::{Edition, Proof, Refusal};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(request = "leaderboards.ask")]
pub enum Ask {
    Look(Board),
    Join,
    /// Leaves, and has every entry erased.
    Withdraw,
    Post(Proof),
    Stand(Level),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "leaderboards.word", down)]
pub enum Word {
    /// It comes on signing in, and answers `Join` and `Withdraw`.
    Welcome {
        you: Owner,
        edition: Option<Edition>,
        is_member: bool,
    },
    Sheet(Sheet),
    /// On how many boards the run with this seed is a new best.
    Verdict {
        seed: u64,
        bests: Result<u32, Refusal>,
    },
    Refused(Refusal),
    /// The player has moved up the board of levels. A `Stand` that changes nothing gets no answer.
    Stood,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Sheet {
    pub board: Board,
    /// The best first. Of two that are equal, the earlier leads.
    pub leaders: Vec<Entry>,
    pub own: Option<Entry>,
}
