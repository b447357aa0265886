//! The steady line: words that keep their place and size while they are read and typed.
//!
//! The text does not scroll. It is set in rows, of which two show, and a row that is finished gives its place to the
//! one after the next. A wrong key does not move the caret, so there is nothing to erase.
//!
//! ```
//! use typing_contracts::line::{Line, Press};
//!
//! let mut line = Line::default();
//! line.push("to", false);
//! line.push("be", false);
//! assert_eq!(line.press('t', 0), Some(Press::Right));
//! assert_eq!(line.press('p', 200), Some(Press::Slip));
//! assert_eq!(line.ahead().collect::<String>(), "o be");
//! ```

mod view;

use crate::{
    keys::KeyModel,
    measure::{Tally, wpm},
    recording::{Scribe, Verdict},
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
pub use view::{LineLook, LineView};

/// The most characters in a row, and so in a word.
pub const COLUMNS: u32 = 56;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Word {
    pub text: String,
    /// Whether it is picked out from the others.
    pub is_marked: bool,
    pub is_missed: bool,
    /// How many characters of the line come before it, and before its end.
    start: u32,
    end: u32,
    row: u32,
    column: u32,
    /// How many of its letters were timed, and what they took.
    timed: u32,
    ms: u32,
}

impl Word {
    /// Whether a key of it took more than `slack` times as long as one does at `usual_wpm`.
    pub fn is_slow(&self, usual_wpm: f32, slack: f32) -> bool {
        self.ms > 0 && wpm(self.timed, self.ms) * slack < usual_wpm
    }
}

/// What a key did.
#[derive(Clone, Debug, PartialEq)]
pub enum Press {
    Slip,
    Right,
    /// It was the last letter of this word.
    Word(Word),
}

/// Words with a space between each two, and how they have been typed so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Line {
    words: Vec<Word>,
    /// Its time runs to the last key.
    tally: Tally,
    keys: KeyModel,
    /// Whether the time since the last key says anything of the next.
    is_flowing: bool,
    /// It has each key. The game has it report them.
    #[serde(default)]
    pub scribe: Scribe,
}

impl Line {
    /// Whether each character of a word takes one cell, as in the Latin, Greek and Cyrillic scripts, and it fits a row.
    pub fn can_set(word: &str) -> bool {
        let has_cell = |letter| matches!(letter, '!'..='~' | '¡'..='ɏ' | 'Ά'..='ԯ' | 'Ḁ'..='ῼ');
        (1..=COLUMNS as usize).contains(&word.chars().count()) && word.chars().all(has_cell)
    }

    /// Adds a word that it [can set](Self::can_set) at the end. No other word changes.
    pub fn push(&mut self, text: &str, is_marked: bool) {
        let length = text.chars().count() as u32;
        let (start, row, column) = self.words.last().map_or((0, 0, 0), |last| {
            let column = last.column + last.end - last.start + 1;
            if column + length > COLUMNS { (last.end + 1, last.row + 1, 0) } else { (last.end + 1, last.row, column) }
        });
        let (text, end) = (text.to_owned(), start + length);
        self.words.push(Word { text, is_marked, is_missed: false, start, end, row, column, timed: 0, ms: 0 });
    }

    /// Takes a key, on a clock that starts with the first and leaves out pauses. A finished line takes none.
    pub fn press(&mut self, letter: char, at_ms: u32) -> Option<Press> {
        let (wanted, caret) = (self.ahead().next()?, self.caret());
        let previous = caret.checked_sub(1).and_then(|before| self.text_from(before).next());
        let gap_ms = self.is_flowing.then(|| at_ms.saturating_sub(self.tally.active_ms));
        let is_right = letter == wanted;
        self.keys.note(previous, wanted, is_right, gap_ms);
        self.tally = Tally { correct: caret + u32::from(is_right), typed: self.tally.typed + 1, active_ms: at_ms };
        self.is_flowing = true;
        let (mut scribe, verdict) =
            (std::mem::take(&mut self.scribe), if is_right { Verdict::Right } else { Verdict::Wrong });
        scribe.paragraph_key(at_ms, (caret, letter, verdict), |position| self.text_from(position));
        self.scribe = scribe;

        let index = self.word_at(caret);
        let word = &mut self.words[index];
        // The space after a word is not held against it.
        if caret < word.end {
            word.is_missed |= !is_right;
            word.timed += u32::from(is_right && gap_ms.is_some());
            word.ms += gap_ms.unwrap_or(0);
        }
        Some(match is_right {
            false => Press::Slip,
            true if caret + 1 == word.end => Press::Word(word.clone()),
            true => Press::Right,
        })
    }

    /// Leaves the next key untimed, as after a pause.
    pub fn interrupt(&mut self) {
        self.is_flowing = false;
    }

    /// How many characters are behind the caret.
    pub fn caret(&self) -> u32 {
        self.tally.correct
    }

    /// How many characters there are, spaces included.
    pub fn characters(&self) -> u32 {
        self.words.last().map_or(0, |last| last.end)
    }

    pub fn is_finished(&self) -> bool {
        self.caret() == self.characters()
    }

    /// The text from the caret on.
    pub fn ahead(&self) -> impl Iterator<Item = char> {
        self.text_from(self.caret())
    }

    /// The word that is being typed, and those after it.
    pub fn words_ahead(&self) -> &[Word] {
        &self.words[self.words.partition_point(|word| word.end <= self.caret())..]
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    pub fn keys(&self) -> &KeyModel {
        &self.keys
    }

    /// The words that were missed, or finished [slowly](Word::is_slow), once each.
    pub fn trouble_words(&self, usual_wpm: f32, slack: f32) -> Vec<String> {
        let is_trouble = |word: &&Word| word.is_missed || word.end <= self.caret() && word.is_slow(usual_wpm, slack);
        let mut seen = BTreeSet::new();
        let words = self.words.iter().filter(is_trouble).map(|word| &word.text);
        words.filter(|text| seen.insert(*text)).cloned().collect()
    }

    /// The index of the word that a position is in, or is just after.
    fn word_at(&self, position: u32) -> usize {
        self.words.partition_point(|word| word.end < position)
    }

    fn text_from(&self, position: u32) -> impl Iterator<Item = char> {
        let words = &self.words[self.word_at(position)..];
        let skipped = words.first().map_or(0, |word| position - word.start);
        let spaced = words.iter().flat_map(|word| word.text.chars().chain([' ']));
        spaced.skip(skipped as usize).take((self.characters() - position) as usize)
    }
}
