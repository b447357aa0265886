//! One preset's high scores, kept as a record under the preset's id.

use crate::initials::Letters;
use keel_contracts::{RecordError, prelude::*};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub initials: Letters,
    pub score: u64,
    pub wave: u32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    /// The highest first.
    pub entries: Vec<Entry>,
    pub last_initials: Letters,
}

impl Default for Scores {
    fn default() -> Self {
        Self { entries: Vec::new(), last_initials: ['A'; 3] }
    }
}

impl Record for Scores {
    const COLLECTION: &str = "high-scores";
    const VERSION: u32 = 1;
}

impl Scores {
    pub const PLACES: usize = 8;

    pub fn read(preset: &str, ctx: &mut Ctx) -> Result<Self, RecordError> {
        ctx.load(preset).map(Option::unwrap_or_default)
    }

    /// A record that this code cannot read is never written over.
    pub fn write(&self, preset: &str, ctx: &mut Ctx) -> Result<(), RecordError> {
        Self::read(preset, ctx).and_then(|_| ctx.save(preset, self))
    }

    pub fn best(&self) -> u64 {
        self.entries.first().map_or(0, |entry| entry.score)
    }

    /// Adds a score that earns a place, under the last initials. The earlier of two equal scores stays ahead.
    pub fn enter(&mut self, score: u64, wave: u32) -> Option<usize> {
        let place = self.entries.partition_point(|entry| entry.score >= score);
        (score > 0 && place < Self::PLACES).then(|| {
            self.entries.insert(place, Entry { initials: self.last_initials, score, wave });
            self.entries.truncate(Self::PLACES);
            place
        })
    }

    /// Names an entry, and says whether that changed it.
    pub fn sign(&mut self, place: usize, initials: Letters) -> bool {
        self.last_initials = initials;
        self.entries.get_mut(place).is_some_and(|entry| std::mem::replace(&mut entry.initials, initials) != initials)
    }
}
