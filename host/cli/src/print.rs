//! Writes to the terminal. A closed pipe is no error, and nobody's text can steer the terminal.

use keel_contracts::Problem;
use std::io::{self, Write};

/// `text` with its control characters spelt out, but for line ends and tabs.
pub fn inert(text: &str) -> String {
    let mut inert = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() && !matches!(letter, '\n' | '\t') {
            inert.extend(letter.escape_default());
        } else {
            inert.push(letter);
        }
    }
    inert
}

pub fn line(text: &str) {
    _ = writeln!(io::stdout(), "{}", inert(text));
}

pub fn json(value: &impl serde::Serialize) {
    if let Ok(line) = serde_json::to_string(value) {
        _ = writeln!(io::stdout(), "{line}");
    }
}

/// To standard error, as in `error: ...`.
pub fn problem(severity: &str, problem: &Problem) {
    _ = writeln!(io::stderr(), "{severity}: {}\n", inert(&problem.to_string()));
}
