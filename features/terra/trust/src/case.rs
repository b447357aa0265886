//! A case, and what staff may do with one. These are stored as they are here, so a new field needs a default.

use crate::answer::{Refusal, ensure};
use keel_contracts::{prelude::*, topics::store::Owner};
use realm_contracts::Remark;
use std::{collections::BTreeMap, fmt};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Role {
    Volunteer,
    Studio,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub enum State {
    #[default]
    New,
    Watching,
    NeedsStudio,
    Closed,
}

impl State {
    pub const ALL: [Self; 4] = [Self::New, Self::Watching, Self::NeedsStudio, Self::Closed];

    pub fn name(self) -> &'static str {
        ["New", "Watching", "Needs studio", "Closed"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub enum Category {
    CombatFeel,
    Movement,
    Vision,
    Chat,
    Economy,
    #[default]
    Other,
}

impl Category {
    pub const ALL: [Self; 6] = [Self::CombatFeel, Self::Movement, Self::Vision, Self::Chat, Self::Economy, Self::Other];

    pub fn name(self) -> &'static str {
        ["Combat feel", "Movement", "Vision", "Chat", "Marketplace", "Other"][self as usize]
    }
}

/// The gravest that was done stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Outcome {
    NoFault,
    Held,
    Kicked,
    Banned,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        ["No fault found", "Fraud hold", "Kicked", "Banned"][self as usize]
    }
}

/// An account, and its character's name if the server knew that, or else its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Person {
    pub owner: Owner,
    pub name: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Place {
    pub server: u64,
    pub instance: String,
    pub activity: String,
    pub map: String,
    /// When the instance was known to be open. A server that restarts uses its names again.
    pub seen_seconds: u64,
}

impl Place {
    /// One that is no instance.
    pub fn named(activity: &str) -> Self {
        Self { activity: activity.to_owned(), ..Self::default() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts = [&self.activity, &self.map, &self.instance].map(String::as_str);
        f.write_str(&Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("  ·  "))
    }
}

/// A player's report, or a signal.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Evidence {
    pub at_seconds: u64,
    /// A signal has none.
    pub reporter: Option<Person>,
    pub category: Category,
    pub text: String,
    /// A clip's id is its case's number and its evidence's place there.
    pub has_clip: bool,
    /// What the target had said to the reporter, oldest first.
    #[serde(default)]
    pub remarks: Vec<Remark>,
}

impl Evidence {
    pub fn heading(&self) -> String {
        let source = self.reporter.as_ref().map_or("Signal".to_owned(), |it| format!("Report by {}", it.name));
        format!("{source}  ·  {}", self.category.name())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Act {
    Note(String),
    Move(State),
    /// Whether the case is for studio staff alone.
    Restrict(bool),
    Spectate,
    Kick,
    /// For so many days, or with no end.
    Ban(Option<u16>),
    Unban,
    Hold(bool),
    /// The operator's alone.
    Appoint(Option<Role>),
    /// The server itself writes this one and the next.
    Return,
    BanFailed,
}

impl Act {
    /// Whether a client of this role may ask for it.
    pub fn allow(&self, role: Role) -> Result<(), Refusal> {
        match self {
            Self::Appoint(_) | Self::Return | Self::BanFailed => Err(Refusal::NotOffered),
            Self::Note(_) | Self::Move(State::NeedsStudio) | Self::Spectate => Ok(()),
            _ => ensure(role == Role::Studio, Refusal::StudioOnly),
        }
    }
}

impl fmt::Display for Act {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Note(text) => return write!(f, "Note: {text}"),
            Self::Move(state) => return write!(f, "Moved to {}", state.name()),
            Self::Restrict(true) => "Made studio-only",
            Self::Restrict(false) => "Opened to volunteers",
            Self::Spectate => "Joined as a ghost",
            Self::Return => "Left as a ghost",
            Self::Kick => "Kicked",
            Self::Ban(Some(1)) => "Banned for a day",
            Self::Ban(Some(days)) => return write!(f, "Banned for {days} days"),
            Self::Ban(None) => "Banned with no end",
            Self::Unban => "Lifted the ban",
            Self::BanFailed => "The change to the ban was not saved",
            Self::Hold(true) => "Put on a fraud hold",
            Self::Hold(false) => "Lifted the fraud hold",
            Self::Appoint(Some(Role::Volunteer)) => "Made a volunteer",
            Self::Appoint(Some(Role::Studio)) => "Made studio staff",
            Self::Appoint(None) => "Taken off the staff",
        })
    }
}

/// A line of the audit trail, and of its case's log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Entry {
    pub at_seconds: u64,
    /// An account's name and its role then. The operator has none.
    pub by: Option<(String, Role)>,
    pub case: Option<u32>,
    pub target: Person,
    pub act: Act,
}

impl Entry {
    pub fn author(&self) -> String {
        self.by.as_ref().map_or("The operator".to_owned(), |(name, role)| format!("{name} ({role:?})"))
    }

    pub fn is_for_volunteers(&self) -> bool {
        !matches!((&self.act, &self.by), (Act::Note(_), Some((_, Role::Studio))))
    }
}

/// How many of a player's requests an instance has refused, by reason.
pub type Rejects = BTreeMap<String, u32>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Case {
    pub number: u32,
    pub target: Person,
    pub place: Place,
    pub state: State,
    pub is_studio_only: bool,
    pub touched_seconds: u64,
    /// Oldest first, and never empty.
    pub evidence: Vec<Evidence>,
    pub rejects: Rejects,
    pub log: Vec<Entry>,
    pub outcome: Option<Outcome>,
}

impl Case {
    pub fn summary(&self) -> Summary {
        let first = self.evidence.first().cloned().unwrap_or_default();
        Summary {
            number: self.number,
            target: self.target.clone(),
            category: first.category,
            opened_seconds: first.at_seconds,
            pieces: self.evidence.len() as u32,
            is_studio_only: self.is_studio_only,
        }
    }
}

/// A case's row in its queue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Summary {
    pub number: u32,
    pub target: Person,
    pub category: Category,
    pub opened_seconds: u64,
    pub pieces: u32,
    pub is_studio_only: bool,
}

impl Summary {
    /// No staff see a case about themselves, which would name who reported them.
    pub fn is_open_to(&self, owner: Owner, role: Role) -> bool {
        self.target.owner != owner && (role == Role::Studio || !self.is_studio_only)
    }
}
