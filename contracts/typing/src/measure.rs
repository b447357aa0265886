//! The one definition of speed and accuracy.

use keel_contracts::Data;
use serde::{Deserialize, Serialize};

/// A word is this many characters, spaces included.
pub const CHARS_PER_WORD: f32 = 5.0;

/// Words a minute. With no time, it is 0.
pub fn wpm(characters: u32, ms: u32) -> f32 {
    if ms == 0 { 0.0 } else { characters as f32 / CHARS_PER_WORD * 60_000.0 / ms as f32 }
}

/// What a pace comes to in characters.
pub fn chars_per_second(wpm: f32) -> f32 {
    wpm * CHARS_PER_WORD / 60.0
}

/// A stretch of typing. A wrong key stays in `typed` after it is corrected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub struct Tally {
    pub correct: u32,
    pub typed: u32,
    /// Time spent typing, less any pause.
    pub active_ms: u32,
}

impl Tally {
    /// Net speed: only correct characters count.
    pub fn wpm(self) -> f32 {
        wpm(self.correct, self.active_ms)
    }

    /// The speed of a part of a run, for a chart. One that is idle, or under a second, has none worth showing.
    pub fn charted_wpm(self) -> Option<f32> {
        (self.active_ms >= 1000 && self.typed > 0).then(|| self.wpm())
    }

    /// The accuracy, unless nothing was typed.
    pub fn charted_accuracy(self) -> Option<f32> {
        (self.typed > 0).then(|| self.accuracy())
    }

    /// From 0 to 1. With nothing typed, it is 1.
    pub fn accuracy(self) -> f32 {
        if self.typed == 0 { 1.0 } else { self.correct as f32 / self.typed as f32 }
    }
}

impl std::ops::Add for Tally {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self {
            correct: self.correct.saturating_add(more.correct),
            typed: self.typed.saturating_add(more.typed),
            active_ms: self.active_ms.saturating_add(more.active_ms),
        }
    }
}

/// The middle value, or the mean of the middle two.
pub fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    let mut values = Vec::from_iter(values);
    values.sort_by(f32::total_cmp);
    Some((values.get(values.len() / 2)? + values[(values.len() - 1) / 2]) / 2.0)
}
