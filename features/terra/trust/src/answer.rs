//! What came of a request, in words for whoever made it.

use keel_contracts::{RecordError, prelude::*};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Done {
    Reported,
    Acted,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Refusal {
    Solo,
    NotInWorld,
    TooFast,
    Yourself,
    NoSuchPlayer,
    TooLong,
    Empty,
    Cooldown,
    TooManyReports,
    NotStaff,
    StudioOnly,
    /// For one that is hidden from the asker too.
    NoSuchCase,
    NoSuchClip,
    CaseClosed,
    CaseFull,
    NotOffered,
    Offline,
    InstanceGone,
    NoAddress,
    InMatch,
    NotGhost,
    Busy,
    Unavailable,
}

pub fn ensure(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl From<RecordError> for Refusal {
    fn from(error: RecordError) -> Self {
        log::error!("a record is of no use: {error}");
        Self::Unavailable
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Solo => "Reports and cases need a server that keeps them.",
            Self::NotInWorld => "Enter the world first.",
            Self::TooFast => "That was too fast. Try again in a moment.",
            Self::Yourself => "You cannot report yourself.",
            Self::NoSuchPlayer => "That is no player of this server.",
            Self::TooLong => "That text is too long.",
            Self::Empty => "Write the note first.",
            Self::Cooldown => "You have just reported this player here. Staff have it.",
            Self::TooManyReports => "You have sent many reports. Wait a few minutes.",
            Self::NotStaff => "That is for staff.",
            Self::StudioOnly => "That is for studio staff. Mark the case Needs studio.",
            Self::NoSuchCase => "There is no such case that you may open.",
            Self::NoSuchClip => "That clip is gone.",
            Self::CaseClosed => "This case is closed.",
            Self::CaseFull => "This case has no room for more notes.",
            Self::NotOffered => "This server does not offer that.",
            Self::Offline => "That player is not online.",
            Self::InstanceGone => "That instance is gone.",
            Self::NoAddress => "That instance is on another server, whose operator has set no address for staff.",
            Self::InMatch => "Leave your own match first.",
            Self::NotGhost => "You are not spectating.",
            Self::Busy => "The server is busy. Try again in a moment.",
            Self::Unavailable => "The server cannot reach its database. Try again in a moment.",
        })
    }
}
