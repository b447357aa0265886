//! A passage that is typed from left to right: its rule, its [drawing](Sheet) and the standard [sprints](Sprint).
//!
//! A wrong key marks its cell and moves on. Backspace takes it back, but it counts against accuracy for good. The rule
//! is pure, so the same text and timed keys give the same result anywhere.
//!
//! ```
//! use typing_contracts::{keyboard::Stroke, passage::{Passage, TimedKey}};
//!
//! let strokes = [Stroke::Char('t'), Stroke::Char('p'), Stroke::Backspace, Stroke::Char('o'), Stroke::Char('p')];
//! let keys = strokes.into_iter().zip(0..).map(|(stroke, nth)| TimedKey { at_ms: nth * 200, stroke });
//! let passage = Passage::new("top", None).replay(keys);
//! let tally = passage.result();
//! assert!(passage.is_complete());
//! assert_eq!((tally.correct, tally.typed, tally.active_ms), (3, 4, 800));
//! ```

mod look;
mod sheet;
mod sprint;

use crate::{keyboard::Stroke, keys::KeyModel, measure::Tally};
use keel_contracts::Data;
pub use look::Look;
use serde::{Deserialize, Serialize};
pub use sheet::{Glide, Ink, Sheet};
pub use sprint::{Sprint, Sprinted};

/// After this many wrong cells in a row, the caret waits for the right key or for Backspace.
pub const MAX_WRONG_IN_A_ROW: usize = 3;

/// A key, on the passage's own clock, which leaves out pauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub struct TimedKey {
    pub at_ms: u32,
    pub stroke: Stroke,
}

/// What a key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Pressed {
    Right,
    Wrong,
    Erased,
}

/// How a character of the text stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Ahead,
    Right,
    /// Right, where a slip began.
    Mended,
    Wrong,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    text: Vec<char>,
    limit_ms: Option<u32>,
    /// For each character behind the caret, whether it is right.
    behind: Vec<bool>,
    /// For each character, whether a slip ever began at it.
    missed: Vec<bool>,
    wrong_keys: u32,
    model: KeyModel,
    keys: Vec<TimedKey>,
}

impl Passage {
    /// It ends with its last character, or else at `limit_ms`.
    pub fn new(text: &str, limit_ms: Option<u32>) -> Self {
        let text: Vec<char> = text.chars().collect();
        Self { missed: vec![false; text.len()], text, limit_ms, ..Self::default() }
    }

    /// Takes a key, unless it comes after the end or has nothing to erase. Time never runs back.
    pub fn press(&mut self, key: TimedKey) -> Option<Pressed> {
        let at_ms = key.at_ms.max(self.last_key_ms());
        if self.is_over(at_ms) {
            return None;
        }
        let pressed = match key.stroke {
            Stroke::Backspace => self.behind.pop().map(|_| Pressed::Erased)?,
            Stroke::Char(letter) => self.write(letter, at_ms),
        };
        self.keys.push(TimedKey { at_ms, ..key });
        Some(pressed)
    }

    fn write(&mut self, letter: char, at_ms: u32) -> Pressed {
        let caret = self.caret();
        let is_right = letter == self.text[caret];
        // The time since a Backspace is no reach from the character before.
        let before = self.keys.last().filter(|key| key.stroke != Stroke::Backspace);
        let previous = caret.checked_sub(1).map(|index| self.text[index]);
        // Wrong keys that follow a wrong one come of being out of step, so they blame no key and no word.
        if is_right || self.behind.last() != Some(&false) {
            self.model.note(previous, self.text[caret], is_right, before.map(|key| at_ms - key.at_ms));
            self.missed[caret] |= !is_right;
        }
        if is_right {
            self.behind.push(true);
            return Pressed::Right;
        }
        self.wrong_keys += 1;
        // Only the right key ends a passage, so that the last word can be mended like any other.
        if !self.is_stuck() && caret + 1 < self.text.len() {
            self.behind.push(false);
        }
        Pressed::Wrong
    }

    /// The passage after all of these keys.
    #[must_use]
    pub fn replay(mut self, keys: impl IntoIterator<Item = TimedKey>) -> Self {
        keys.into_iter().for_each(|key| _ = self.press(key));
        self
    }

    pub fn text(&self) -> &[char] {
        &self.text
    }

    pub fn limit_ms(&self) -> Option<u32> {
        self.limit_ms
    }

    /// How many characters are behind the caret.
    pub fn caret(&self) -> usize {
        self.behind.len()
    }

    /// The character at the caret.
    pub fn wanted(&self) -> Option<char> {
        self.text.get(self.caret()).copied()
    }

    pub fn mark(&self, index: usize) -> Mark {
        match self.behind.get(index) {
            None => Mark::Ahead,
            Some(false) => Mark::Wrong,
            Some(true) if self.missed[index] => Mark::Mended,
            Some(true) => Mark::Right,
        }
    }

    /// Whether a wrong key would leave the caret where it is.
    pub fn is_stuck(&self) -> bool {
        self.behind.ends_with(&[false; MAX_WRONG_IN_A_ROW])
    }

    pub fn is_complete(&self) -> bool {
        self.caret() == self.text.len()
    }

    pub fn is_over(&self, now_ms: u32) -> bool {
        self.is_complete() || self.limit_ms.is_some_and(|limit| now_ms >= limit)
    }

    /// How it stands at a time. Each character counts once, however often it was erased and typed again.
    pub fn tally(&self, now_ms: u32) -> Tally {
        let correct = self.behind.iter().filter(|is_right| **is_right).count() as u32;
        let until_ms = if self.is_complete() { self.last_key_ms() } else { now_ms };
        Tally { correct, typed: correct + self.wrong_keys, active_ms: until_ms.min(self.limit_ms.unwrap_or(u32::MAX)) }
    }

    /// How it stands once it is over.
    pub fn result(&self) -> Tally {
        self.tally(self.limit_ms.unwrap_or(self.last_key_ms()))
    }

    /// The keys that it took.
    pub fn keys(&self) -> &[TimedKey] {
        &self.keys
    }

    /// What those keys say of the typist's hands.
    pub fn model(&self) -> &KeyModel {
        &self.model
    }

    /// The words in which a slip began, once each, less any punctuation around them.
    pub fn missed_words(&self) -> Vec<String> {
        let (mut words, mut start) = (Vec::new(), 0);
        for word in self.text.split(|letter| *letter == ' ') {
            if self.missed[start..start + word.len()].contains(&true) {
                let bare = String::from_iter(word).trim_matches(|letter: char| !letter.is_alphanumeric()).to_owned();
                if !bare.is_empty() && !words.contains(&bare) {
                    words.push(bare);
                }
            }
            start += word.len() + 1;
        }
        words
    }

    fn last_key_ms(&self) -> u32 {
        self.keys.last().map_or(0, |key| key.at_ms)
    }
}
