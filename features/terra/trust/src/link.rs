//! What passes between a client, the instances and the services. All that has a case's contents is private.

use crate::{
    answer::{Done, Refusal},
    case::{Act, Case, Category, Entry, Person, Rejects, Role, State, Summary},
    clip::Clip,
};
use keel_contracts::{prelude::*, topics::store::Owner};
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Complaint {
    pub target: Owner,
    pub category: Category,
    pub text: String,
    pub has_clip: bool,
    /// Whether the server should quote what the target has said to the reporter.
    pub has_chat: bool,
    /// The id of the match from whose Results it comes.
    pub of_match: Option<String>,
}

/// A tab of the Trust page.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Shelf {
    Queue(State),
    Trail,
}

impl Default for Shelf {
    fn default() -> Self {
        Self::Queue(State::New)
    }
}

/// What a member of staff is looking at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Outlook {
    pub shelf: Shelf,
    /// The list starts under this number.
    pub before: Option<u32>,
    pub case: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(request = "terra.trust.ask", private)]
pub enum Ask {
    /// The sheet has opened on this player, so the instance cuts a clip before the moment is lost.
    Cut(Owner),
    Report(Complaint),
    /// The [`Desk`] comes again with each change, until this is asked with nothing.
    Browse(Option<Outlook>),
    /// Of a case, by the place of its evidence.
    Clip(u32, u8),
    Act(u32, Act),
    StopSpectating,
}

/// Where a case's instance is now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Scene {
    Here,
    /// On another server of the database.
    Abroad(Neighbour),
    Gone,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Neighbour {
    pub name: String,
    /// As players would type it, if its operator has said.
    pub address: Option<String>,
}

/// A case as one member of staff may see it, and how things stand with its player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct File {
    pub case: Case,
    pub scene: Scene,
    pub is_on_hold: bool,
    pub is_banned: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Desk {
    pub outlook: Outlook,
    /// The server's date, to the minute.
    pub now_seconds: u64,
    pub cases: Vec<Summary>,
    pub trail: Vec<Entry>,
    /// The [`Outlook::before`] of the next page.
    pub older: Option<u32>,
    pub file: Option<File>,
}

/// What a ghost has come to watch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Vigil {
    pub case: u32,
    pub target: Person,
}

/// From the services, to one client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.trust.notice", down, private)]
pub enum Notice {
    /// It comes at sign-in, and with each change of role.
    Welcome(Option<Role>),
    Answer(Result<Done, Refusal>),
    Desk(Box<Desk>),
    Clip(u32, u8, Clip),
    Ghost(Option<Vigil>),
}

/// From the services to an instance: what it has on a player, for a report that is now in a case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.trust.subpoena", private)]
pub struct Subpoena {
    pub case: u32,
    pub piece: u8,
    pub target: Owner,
    /// The reporter, if they have asked for a clip.
    pub clip_for: Option<Owner>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Testimony {
    pub rejects: Rejects,
    pub clip: Option<Clip>,
}

/// Answers a [`Subpoena`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.trust.footage", private)]
pub struct Footage {
    pub case: u32,
    pub piece: u8,
    pub testimony: Testimony,
}

/// From an instance to the services: a signal has tripped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.trust.alarm", private)]
pub struct Alarm {
    pub instance: String,
    pub target: Owner,
    pub category: Category,
    pub text: String,
    pub testimony: Testimony,
}

/// From one server's services to the others': this account is kicked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.trust.expel")]
pub struct Expel(pub Owner);

/// From one server's services to the others': the one with this id should answer with a [`Beacon`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.trust.hail")]
pub struct Hail(pub u64);

/// From one server's services to the others': where it is, and which of its instances have players.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.trust.beacon")]
pub struct Beacon {
    pub server: u64,
    pub neighbour: Neighbour,
    /// An instance that was seen before this is of an earlier run.
    pub started_seconds: u64,
    pub instances: BTreeSet<String>,
}
