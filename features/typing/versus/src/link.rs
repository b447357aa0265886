//! What crosses between a client and the server.

use crate::{
    race::{Format, Progress},
    room::Room,
};
use keel_contracts::{prelude::*, topics::store::Owner};
use starfall_contracts::field::Rulebook;
use std::fmt;
use typing_contracts::run::Raced;
use versus_contracts::{Edition, Proof, Refusal};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(request = "versus.wish")]
pub enum Wish {
    Enter(Edition, Way),
    Leave,
    Ready(bool),
    /// Only the room's first seat may.
    Choose(Format),
    /// It names its race by the seed, so one that comes late touches no other.
    InRace(u64, Step),
    /// The profile has been told of the race with this id.
    Banked(String),
}

/// How to come by a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Way {
    Quick(Format),
    Open { format: Format, is_listed: bool },
    Code(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Step {
    Report(Progress),
    Finish(Proof),
    Retire,
}

/// All that a player should know. It comes with each change, and each second, so a client never builds on an old one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "versus.word", down)]
pub struct Word {
    pub you: Owner,
    /// The server's tick.
    pub now: u64,
    pub edition: Option<Edition>,
    /// It has no value if the server does not fly Starfall.
    pub rulebook: Option<Rulebook>,
    pub place: Place,
    /// The results that the client has yet to say are banked.
    pub owed: Vec<Raced>,
}

impl Word {
    pub fn room(&self) -> Option<&Room> {
        if let Place::Room(room) = &self.place { Some(room) } else { None }
    }

    pub fn is_ready(&self) -> bool {
        self.room().and_then(|room| room.seat(self.you)).is_some_and(|seat| seat.is_ready)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Place {
    Hall { pilots: u32, listed: Vec<Listing> },
    Room(Room),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Listing {
    pub code: String,
    pub host: String,
    pub format: Format,
    pub seats: u8,
    pub is_racing: bool,
}

/// Why a wish was not granted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
#[topic(event = "versus.rebuff", down)]
pub enum Rebuff {
    NoSuchRoom,
    NoSuchTier,
    Full,
    Seated,
    NotSeated,
    NotHost,
    Racing,
    NotRacing,
    OtherRules,
    Refused(Refusal),
}

impl fmt::Display for Rebuff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSuchRoom => "No room on this server has that code.",
            Self::NoSuchTier => "There is no such tier.",
            Self::Full => "That room is full.",
            Self::Seated => "You are in a room already.",
            Self::NotSeated => "You are no longer in that room.",
            Self::NotHost => "Only the room's host chooses the race.",
            Self::Racing => "A race is under way. Wait for its end.",
            Self::NotRacing => "Your part in that race is over.",
            Self::OtherRules => {
                "Your Starfall rules differ from this server's, so it can neither race nor rank your flights. Sprints \
                 still count. Use the same version of the game, and the same mods of `starfall`."
            }
            Self::Refused(why) => return why.fmt(f),
        })
    }
}
