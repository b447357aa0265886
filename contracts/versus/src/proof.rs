//! A run as it is sent to a server.

use keel_contracts::{prelude::*, saved};
use starfall_contracts::field::{Recording, Totals};
use typing_contracts::{lexicon::Lexicon, measure::Tally, passage::Sprinted};

/// With these, a proof fits in one request. The host disconnects a client that sends more.
const MOST_KEYS: usize = 6000;
const MOST_INPUT_BYTES: usize = 160 << 10;
const MOST_REFITS: usize = 48;

/// A digest of the stock text. Where two differ, a seed gives different words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub struct Edition(pub u64);

impl Edition {
    pub fn of(lexicon: &Lexicon) -> Self {
        Self(keel_contracts::digest(saved::encode(lexicon)))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Run {
    Sprint(Sprinted),
    Flight(Box<Recording>),
}

impl Run {
    /// It leaves out the gear's descriptions, which a replay does not read.
    pub fn flight(recording: &Recording) -> Self {
        let mut recording = recording.clone();
        recording.refits.iter_mut().chain([&mut recording.setup.loadout]).for_each(|loadout| loadout.kit.clear());
        Self::Flight(Box::new(recording))
    }

    pub fn seed(&self) -> u64 {
        match self {
            Self::Sprint(sprint) => sprint.seed,
            Self::Flight(flight) => flight.setup.seed,
        }
    }

    pub fn is_oversized(&self) -> bool {
        match self {
            Self::Sprint(sprint) => sprint.keys.len() > MOST_KEYS,
            Self::Flight(flight) => flight.inputs.len() > MOST_INPUT_BYTES || flight.refits.len() > MOST_REFITS,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Proof {
    pub edition: Edition,
    pub run: Run,
    /// The [`Mark::score`] that the client saw. A replay must come to the same.
    pub score: u64,
}

/// What a run is ranked by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub struct Mark {
    /// Points, or for a sprint hundredths of a word a minute.
    pub score: u64,
    pub tally: Tally,
}

impl Mark {
    pub fn of_sprint(tally: Tally) -> Self {
        Self { score: (tally.wpm() * 100.0).round() as u64, tally }
    }

    pub fn of_flight(totals: Totals) -> Self {
        Self { score: totals.score, tally: totals.tally }
    }

    /// It rounds down, so that only a run with no slip shows 100%.
    pub fn accuracy_text(self) -> String {
        match self.tally.typed {
            0 => "-".to_owned(),
            typed => format!("{}%", u64::from(self.tally.correct.min(typed)) * 100 / u64::from(typed)),
        }
    }
}
