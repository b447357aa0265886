//! What a feature is and uses. It comes from the registrations that wire it, so it cannot drift.

use crate::{Phase, topic::TopicInfo};
use serde::{Deserialize, Serialize};

/// How a feature uses one topic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roles {
    /// It sends, owns, claims or answers it.
    pub provides: bool,
    /// It hears, reads or calls it.
    pub consumes: bool,
    /// It cannot be active unless something provides it.
    pub required: bool,
}

/// A topic that a feature uses. Its index in the manifest is its *slot*.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Use {
    pub topic: TopicInfo,
    pub roles: Roles,
}

/// What makes a handler run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wake {
    /// The feature was activated.
    Start,
    /// It was activated, or took new code or content.
    Load,
    /// The feature is about to be deactivated.
    Stop,
    /// Each tick.
    Tick(Phase),
    /// Each frame.
    Frame,
    /// An event or a change on this slot.
    Message(u32),
    /// The same, for a view. A world that is not shown skips it.
    ViewMessage(u32),
    /// A call on this slot.
    Call(u32),
    /// A timer of this name.
    Timer(String),
    /// The result of a job of this name.
    Job(String),
}

/// A feature's description of itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    /// The [`protocol::VERSION`](crate::protocol::VERSION) that it speaks.
    pub protocol: u32,
    /// Its crate's name.
    pub name: String,
    /// Its crate's version.
    pub version: String,
    /// Its crate's description.
    pub description: String,
    /// As a mod, the experiences that it joins. `*` is all.
    pub joins: Vec<String>,
    /// As a mod, the feature whose place it takes.
    pub replaces: Option<String>,
    /// Whether it runs beside the game, in the tools world.
    pub tool: bool,
    /// The content files that a client must have as its server does.
    pub predicted_content: Vec<String>,
    /// Its topics, by slot.
    pub uses: Vec<Use>,
    /// Its handlers, by index.
    pub handlers: Vec<Wake>,
    /// Its authority half, if it has one. All of the above is then its client half.
    pub authority: Option<Box<Manifest>>,
}
