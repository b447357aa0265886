//! An error that reads like a compiler's: what, where, and what to do.

use crate::Data;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub struct Location {
    /// Its path.
    pub file: String,
    /// From 1.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
}

impl Location {
    /// The place `offset` bytes into `text`, which `file` holds.
    #[doc(hidden)]
    pub fn in_text(file: &str, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let (line, column) =
            (before.bytes().filter(|byte| *byte == b'\n').count() + 1, before[line_start..].chars().count() + 1);
        Self { file: file.to_owned(), line: line as u32, column: column as u32 }
    }

    /// The start of `file`.
    pub fn start_of(file: impl Into<String>) -> Self {
        Self { file: file.into(), line: 1, column: 1 }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// Something that a person must fix.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub struct Problem {
    /// What is wrong.
    pub message: String,
    /// Where.
    pub location: Option<Location>,
    /// What to do.
    pub help: Option<String>,
}

impl Problem {
    /// A problem with no place or help yet.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), location: None, help: None }
    }

    /// Says where it is.
    #[must_use]
    pub fn at(self, location: impl Into<Option<Location>>) -> Self {
        Self { location: location.into(), ..self }
    }

    /// Says what to do.
    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// Everything but the leading `error: `, which the caller adds.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        if let Some(location) = &self.location {
            write!(f, "\n  --> {location}")?;
        }
        if let Some(help) = &self.help {
            write!(f, "\n  help: {help}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Problem {}

/// Help for an unknown name: the nearest of `known`, or else a list of them.
///
/// ```
/// let help = keel_contracts::did_you_mean("lanucher", ["launcher", "settings"]);
/// assert_eq!(help, r#"did you mean "launcher"?"#);
/// ```
pub fn did_you_mean<S: AsRef<str>>(unknown: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<S> = known.into_iter().collect();
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    nearest(unknown, &known)
}

fn nearest(unknown: &str, known: &[&str]) -> String {
    const LISTED: usize = 16;
    let unknown: String = unknown.to_lowercase().chars().take(100).collect();
    let distances = known.iter().map(|name| (strsim::osa_distance(&unknown, &name.to_lowercase()), name));
    match distances.min() {
        None => "there are none to choose from".to_owned(),
        Some((distance, name)) if distance <= unknown.len().div_ceil(3) => format!("did you mean {name:?}?"),
        Some(_) => {
            let more = if known.len() > LISTED { ", ..." } else { "" };
            format!("choose one of: {}{more}", known[..known.len().min(LISTED)].join(", "))
        }
    }
}
