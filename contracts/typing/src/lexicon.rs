//! The words and passages that every typing game draws on.

use keel_contracts::Data;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// How long a passage is. A player's text that is shorter than this is one passage all the same.
pub const PASSAGE_CHARS: RangeInclusive<usize> = 120..=400;

/// The word tiers, from the easiest. Each stays within its own characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum WordTier {
    /// Lower case, from the home row alone.
    HomeRow,
    /// Lower case, from the home and top rows.
    TopRow,
    /// Everyday words of two to four letters.
    Short,
    /// Everyday words of four to six letters.
    Common,
    /// Seven letters or more.
    Long,
    /// Proper nouns.
    Capitals,
    Punctuation,
    Numbers,
    Symbols,
    Code,
}

impl WordTier {
    pub const ALL: [Self; 10] = [
        Self::HomeRow,
        Self::TopRow,
        Self::Short,
        Self::Common,
        Self::Long,
        Self::Capitals,
        Self::Punctuation,
        Self::Numbers,
        Self::Symbols,
        Self::Code,
    ];
}

/// The stock text. It is the same for every player, so a seed picks the same words everywhere. It is large: read it
/// as a run starts, and not each tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "typing.lexicon.stock", mods = listen)]
pub struct Lexicon {
    pub words: std::collections::BTreeMap<WordTier, Vec<String>>,
    /// Two to four lower-case words that belong together, with no punctuation.
    pub phrases: Vec<String>,
    /// Four to eight words, with a capital and an end mark.
    pub sentences: Vec<String>,
    /// Paragraphs of 120 to 400 characters.
    pub passages: Vec<String>,
}

impl Lexicon {
    pub fn tier(&self, tier: WordTier) -> &[String] {
        self.words.get(&tier).map_or(&[], Vec::as_slice)
    }
}

/// One of the player's own files, made ready to type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct OwnText {
    pub name: String,
    pub passages: Vec<String>,
}

/// The player's own text. The folder's path is no part of a game's state: a view hears it in the host's `Texts`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "typing.lexicon.own")]
pub struct OwnTexts {
    pub texts: Vec<OwnText>,
    /// Why each other file was left out.
    pub problems: Vec<String>,
}

/// Has the player's files read again. They are read once at the start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "typing.lexicon.read-own")]
pub struct ReadOwnTexts;
