//! Short notices that the host shows over any game.

use crate::Data;
use serde::{Deserialize, Serialize};

/// What kind of news a toast brings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Tone {
    /// Neither good nor bad.
    #[default]
    Info,
    /// Something worked.
    Success,
    /// Something needs attention.
    Warning,
    /// Something failed.
    Error,
}

/// A notice that shows for a few seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(output = "keel.ui.toast", mods = open)]
pub struct Toast {
    /// What it says.
    pub text: String,
    /// What kind of news it is.
    pub tone: Tone,
}

impl Toast {
    /// A plain notice.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), tone: Tone::Info }
    }

    /// The same notice in another tone.
    #[must_use]
    pub fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }
}
