//! A game's end of a recording.

use super::{Cut, Deed, Entry, Heading, Jot, Scope, Status, Verdict, Window};
use keel_contracts::Ctx;
use serde::{Deserialize, Serialize};

/// The one target of a game that has only a paragraph.
const PARAGRAPH: u32 = 0;
/// A paragraph is told this many characters at a time, so that the text that is never reached is never stored.
const TOLD_AT_ONCE: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Stage {
    #[default]
    Fresh,
    Begun,
    Ended,
}

/// Gathers one run's entries until they are [reported](Self::report). Its feature must `may_call::<Jot>()`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scribe {
    stage: Stage,
    waiting: Vec<Entry>,
    /// How much of the paragraph's text has been told, and up to when its time is counted.
    told: u32,
    counted_ms: u32,
}

impl Scribe {
    pub fn note(&mut self, at_ms: u32, deed: Deed) {
        if self.stage != Stage::Ended {
            self.waiting.push(Entry { at_ms, deed });
        }
    }

    /// Notes a key of a paragraph, whose clock starts with its first. `text_from` gives the text from a position on.
    pub fn paragraph_key<T: Iterator<Item = char>>(
        &mut self,
        at_ms: u32,
        (position, typed, verdict): (u32, char, Verdict),
        text_from: impl FnOnce(u32) -> T,
    ) {
        // A key's context includes the character after it.
        if position + 2 > self.told {
            let text: String = text_from(self.told).take(TOLD_AT_ONCE).collect();
            let (length, name) = (text.chars().count() as u32, "Paragraph".to_owned());
            if self.told == 0 {
                self.note(at_ms, Deed::Target { id: PARAGRAPH, scope: Scope::Paragraph, name, text, part_of: None });
            } else if length > 0 {
                self.note(at_ms, Deed::Text { target: PARAGRAPH, more: text });
            }
            self.told += length;
        }
        let engaged_ms = self.count_to(at_ms);
        self.note(at_ms, Deed::Key { target: Some(PARAGRAPH), position, typed, verdict, engaged_ms });
    }

    pub fn paragraph_erase(&mut self, at_ms: u32) {
        self.paragraph_wait(at_ms);
        self.note(at_ms, Deed::Erase { target: Some(PARAGRAPH) });
    }

    /// Counts the time since a paragraph's last key, as when a timed run ends.
    pub fn paragraph_wait(&mut self, until_ms: u32) {
        let ms = self.count_to(until_ms);
        if ms > 0 {
            self.note(until_ms, Deed::Engaged { target: Some(PARAGRAPH), ms, is_estimate: false });
        }
    }

    fn count_to(&mut self, at_ms: u32) -> u32 {
        let ms = at_ms.saturating_sub(self.counted_ms);
        self.counted_ms += ms;
        ms
    }

    /// What has been noted and not reported, as the analysis would chart it.
    pub fn windows(&self) -> Vec<Window> {
        let duration_ms = self.waiting.iter().map(|entry| entry.at_ms).max().unwrap_or(0);
        Cut::fitting(duration_ms).windows(self.waiting.iter().map(|entry| (entry.at_ms, &entry.deed)))
    }

    /// Hands over what has been noted. Call it after each key, and once more with the run's status: for a run that was
    /// played to its end, after the funnel has answered. With no profile, the entries are dropped.
    pub fn report(&mut self, heading: impl FnOnce() -> Heading, ends: Option<Status>, ctx: &mut Ctx) {
        if self.waiting.is_empty() && (ends.is_none() || self.stage != Stage::Begun) {
            return;
        }
        let begins = (self.stage == Stage::Fresh).then(heading);
        self.stage = if ends.is_some() { Stage::Ended } else { Stage::Begun };
        _ = ctx.call(Jot { begins, entries: std::mem::take(&mut self.waiting), ends });
    }
}
