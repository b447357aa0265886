//! Text that a player brings to a game, and text that they take away. The host keeps both in the data folder.
//!
//! With no data folder, as in a plain `keel run`, there are no files and an export is refused.

use super::Ticket;
use crate::Data;
use serde::{Deserialize, Serialize};

/// Reads the `.txt` files that the player has put in `texts/` in the data folder.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.files.read-texts")]
pub struct ReadTexts {
    /// For the [`Texts`].
    pub ticket: Ticket,
}

/// Answers a [`ReadTexts`], in a later tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.files.texts")]
pub struct Texts {
    /// The question's.
    pub ticket: Ticket,
    /// Where the player puts them.
    pub folder: Option<String>,
    /// In order of name.
    pub files: Vec<TextFile>,
}

/// One of the player's [`Texts`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct TextFile {
    /// Its name in the folder.
    pub name: String,
    /// What it says, with no byte order mark and with `\n` between lines. Or else what to tell the player.
    pub text: Result<String, String>,
}

/// Writes a file to `exports/` in the data folder. It never replaces one: a name that is taken gets a number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.files.export")]
pub struct Export {
    /// For the [`Exported`].
    pub ticket: Ticket,
    /// A file's name with no folder, such as `runs.json`. One that ends in `.gz` is compressed. With `.part` after it,
    /// the text is added to this ticket's draft, which the plain name then finishes.
    pub name: String,
    /// What it holds.
    pub text: String,
}

/// Answers an [`Export`], in a later tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.files.exported")]
pub struct Exported {
    /// The question's.
    pub ticket: Ticket,
    /// Where the file is, or what to tell the player.
    pub path: Result<String, String>,
}
