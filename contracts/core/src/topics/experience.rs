//! Which experiences there are, and which one runs.

use crate::Data;
use serde::{Deserialize, Serialize};

/// An experience, as a launcher shows it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct ExperienceInfo {
    /// What [`Launch`] and the command line call it.
    pub name: String,
    /// What players call it.
    pub title: String,
    /// A line or two about it.
    pub description: String,
    /// How it is played, in a line.
    pub controls: String,
    /// A PNG of it, by its path under `content/`.
    pub picture: Option<String>,
    /// What is wrong with its file, if anything.
    pub problem: Option<String>,
}

/// The experiences that a player may launch, in order of name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "keel.experience.installed", mods = listen)]
pub struct Experiences(pub Vec<ExperienceInfo>);

/// The experience that this world runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "keel.experience.running", mods = listen)]
pub struct Running(pub ExperienceInfo);

/// Changes this world's experience between ticks. Only the features that differ change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.experience.launch")]
pub struct Launch {
    /// An installed experience's name.
    pub experience: String,
}

/// Says that a [`Launch`] may follow. The host gets that experience's code and content ready off the game thread, so
/// that the change is quick. Nothing in it runs, and a later one takes its place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.experience.preload")]
pub struct Preload {
    /// An installed experience's name.
    pub experience: String,
}

/// Closes the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.experience.quit")]
pub struct Quit;
