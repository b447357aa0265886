//! A run key by key, finished or not. It is for analysis alone, and earns nothing.
//!
//! A game's [`Scribe`] reports what happens, `typing-profile` keeps it packed on [`Reel`]s, and `progress` reads it.

mod reel;
mod scribe;
mod window;

use crate::measure::Tally;
use keel_contracts::Data;
pub use reel::Reel;
pub use scribe::Scribe;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
pub use window::{CHART_WINDOWS, Cut, WINDOWS_MS, Window};

/// A place among the buttons of a run's results, for the one that opens its analysis.
pub const ANALYSIS_SLOT: &str = "typing.recording.analysis";

/// What kind of typing a target asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Scope {
    Enemy,
    Boss,
    MiniBoss,
    Asteroid,
    Repair,
    Paragraph,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Verdict {
    Right,
    Wrong,
    /// Wrong, behind a mistake that was not yet erased. It costs accuracy, and blames no key.
    FollowOn,
    /// The game ignored it, so it is not scored.
    Blocked,
}

/// Something that happened. A `target` of none is typing with nothing chosen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Deed {
    /// Something to type appeared. A boss has no text of its own: its passages and ships are `part_of` it.
    Target {
        id: u32,
        scope: Scope,
        name: String,
        text: String,
        part_of: Option<u32>,
    },
    /// More of a target's text, which a long one tells as the caret nears it.
    Text {
        target: u32,
        more: String,
    },
    /// `position` counts the characters of the target's text, and `engaged_ms` is the time that counts toward speed.
    Key {
        target: Option<u32>,
        position: u32,
        typed: char,
        verdict: Verdict,
        engaged_ms: u32,
    },
    Erase {
        target: Option<u32>,
    },
    /// Time that counts toward speed, and is no key's. An estimate stands in for the gap before a target's first key.
    Engaged {
        target: Option<u32>,
        ms: u32,
        is_estimate: bool,
    },
    /// How a target ended, as the player reads it.
    Fate {
        target: u32,
        fate: String,
    },
    /// Anything else: a setting, a phase, a control or damage.
    Note {
        name: String,
        detail: String,
    },
    /// The run's clock had stood still for this long. The profile adds these.
    Halt {
        ms: u32,
    },
    /// A physical key came up, which has this `KeyCode` name. The profile adds these too.
    Release {
        key: String,
        held_ms: u32,
    },
}

impl Deed {
    /// What it adds to the measure of a run. A character that is erased and typed again counts each time.
    pub fn tally(&self) -> Tally {
        match *self {
            Self::Key { verdict, engaged_ms, .. } => Tally {
                correct: (verdict == Verdict::Right).into(),
                typed: (verdict != Verdict::Blocked).into(),
                active_ms: engaged_ms,
            },
            Self::Engaged { ms, .. } => Tally { active_ms: ms, ..Tally::default() },
            _ => Tally::default(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Entry {
    /// On the run's clock, which leaves out pauses and cards.
    pub at_ms: u32,
    pub deed: Deed,
}

/// What was played. Runs compare only if all of this is the same.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Heading {
    /// These two are as the game reports them to the funnel.
    pub game: String,
    pub mode: String,
    /// Whatever else sets its difficulty, such as "from wave 6". It may be empty.
    pub variant: String,
}

impl Heading {
    pub fn new(game: &str, mode: &str) -> Self {
        Self { game: game.to_owned(), mode: mode.to_owned(), variant: String::new() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Status {
    Completed,
    /// It was played to its end, and the funnel dropped it.
    Uncounted,
    Abandoned,
    /// The game stopped without a word, as in a crash.
    #[default]
    Interrupted,
}

impl Status {
    /// Of a run that was played to its end.
    pub fn ended(has_counted: bool) -> Self {
        if has_counted { Self::Completed } else { Self::Uncounted }
    }
}

/// Adds to the recording that is under way. A [`Scribe`] makes these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "typing.recording.jot", reply = ())]
pub struct Jot {
    /// It starts a new recording.
    pub begins: Option<Heading>,
    pub entries: Vec<Entry>,
    pub ends: Option<Status>,
}

/// A recording, less its entries.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[serde(default)]
pub struct Session {
    /// From 1, and never reused.
    pub number: u32,
    /// When it began.
    pub unix_seconds: u64,
    pub heading: Heading,
    pub status: Status,
    /// Its number in History, if it is there.
    pub run: Option<u32>,
    pub tally: Tally,
    pub duration_ms: u32,
    pub bytes: u32,
    /// Whether its end was left out, as an earlier release did with a long one.
    pub is_cut: bool,
}

/// Which recordings are wanted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Among {
    All,
    /// By the game's id.
    Game(String),
    Like(Heading),
    /// By their numbers in History.
    Runs(Vec<u32>),
}

/// Some of the recordings that were asked for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Sessions {
    /// From the oldest.
    pub listed: Vec<Session>,
    /// These two are of all that match, listed or not.
    pub count: u32,
    pub bytes: u64,
    /// What the player calls each game that has a recording among the numbers, by its id.
    pub game_names: BTreeMap<String, String>,
}

/// Lists some recordings, or else says why they cannot be read. None is ever evicted, so ask only for what is needed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "typing.recording.list", reply = Result<Sessions, String>)]
pub struct ReadSessions {
    pub among: Among,
    /// The first and the last number that are looked at. It costs nothing for the others.
    pub numbers: (u32, u32),
    /// How many of the newest are passed over, and how many before those are listed.
    pub skip: u32,
    pub count: u32,
}

impl ReadSessions {
    pub fn latest(among: Among, count: u32) -> Self {
        Self { among, numbers: (1, u32::MAX), skip: 0, count }
    }

    /// All that there are from one number to another.
    pub fn numbered(first: u32, last: u32) -> Self {
        Self { numbers: (first, last), ..Self::latest(Among::All, u32::MAX) }
    }
}

/// Reads a recording's reels by its number, for [`Reel::unpack`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "typing.recording.read", reply = Result<Vec<Vec<u8>>, String>)]
pub struct ReadReels(pub u32);

/// Deletes recordings. History, and all that was earned, stay.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "typing.recording.delete", reply = Result<(), String>)]
pub enum DeleteRecordings {
    One(u32),
    All,
}

/// The number of the recording that ended last. It has no value once another begins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "typing.recording.last")]
pub struct LastRecording(pub u32);
