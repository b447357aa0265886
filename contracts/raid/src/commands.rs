//! What other features may ask of the raid.

use crate::{Id, KindId, Pilot, RaidInput, RaidState};
use keel_contracts::prelude::*;
use std::fmt;

/// Begins a new game in place of the one in progress.
///
/// The raid begins as a demo by itself, and a demo starts over a few seconds after it ends. A
/// player's game stays over until the next `Start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
#[topic(event = "raid.start", mods = open)]
pub struct Start {
    pub pilot: Pilot,
    /// The first wave or level, from 1.
    pub wave: u32,
}

impl Start {
    /// A player's game from the first wave.
    pub const GAME: Self = Self { pilot: Pilot::Player, wave: 1 };
    /// A demo from the first wave.
    pub const DEMO: Self = Self { pilot: Pilot::Autopilot, wave: 1 };
}

/// Adds to the score, with any awards that it earns. A game that is over ignores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
#[topic(event = "raid.award-points", mods = open)]
pub struct AwardPoints(pub u32);

/// Adds lives. A game that is over ignores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
#[topic(event = "raid.grant-lives", mods = open)]
pub struct GrantLives(pub u32);

/// Adds smart bombs, up to the most that the craft holds. A game that is over ignores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
#[topic(event = "raid.grant-smart-bombs", mods = open)]
pub struct GrantSmartBombs(pub u32);

/// Brings in one enemy, at the nearest place inside the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "raid.spawn-enemy", reply = Result<Id, SpawnRefusal>, mods = open)]
pub struct SpawnEnemy {
    pub kind: KindId,
    pub x: f32,
    pub y: f32,
}

/// Why no enemy came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum SpawnRefusal {
    /// The preset has no such kind.
    UnknownKind,
    /// A coordinate is infinite or not a number.
    BadPosition,
    /// As many are alive as the preset allows.
    TooMany,
    /// The wave or the game is over.
    NotPlaying,
}

/// A whole game. Restored under the same definition, it goes on bit for bit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Snapshot {
    /// The id of the preset that it was taken under.
    pub preset: String,
    pub state: RaidState,
    /// Time owed to the next frame, in sixtieths of a frame.
    pub carry: u32,
    /// Controls that came after the last frame, in a preset that runs at under 60 Hz.
    pub unseen: RaidInput,
}

/// Asks for a snapshot of the game in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
#[topic(call = "raid.snapshot", reply = Snapshot, mods = open)]
pub struct TakeSnapshot;

/// Replaces the game in progress. A refusal leaves it untouched.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "raid.restore", reply = Result<(), RestoreRefusal>, mods = open)]
pub struct Restore(pub Snapshot);

/// Why a snapshot does not fit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum RestoreRefusal {
    /// It was taken under this other preset.
    OtherPreset(String),
    /// It holds an enemy of a kind that the preset lacks.
    UnknownKind(KindId),
    /// This part of it cannot be so under the definition in force.
    Misfit(String),
}

impl fmt::Display for RestoreRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OtherPreset(preset) => write!(f, "the snapshot belongs to the preset {preset:?}"),
            Self::UnknownKind(kind) => write!(f, "the snapshot holds a {kind:?}, and the preset has no such enemy"),
            Self::Misfit(part) => write!(f, "the snapshot's `{part}` does not fit the preset"),
        }
    }
}

impl std::error::Error for RestoreRefusal {}
