//! One attempt at an exercise, and its clock.

use crate::exercise::{ACADEMY_PAGE, Exercise, SCHOOL_PAGE, SPRINT_GAME};
use keel_contracts::prelude::*;
use typing_contracts::{
    keyboard::{Keystroke, Stroke},
    measure::Tally,
    passage::{Mark, Passage, Pressed, TimedKey},
    recording::{Heading, Scribe, Status, Verdict},
    run::Stretch,
};

/// A timeline's stretches are this long, or longer if there would be too many.
const STRETCH_MS: u32 = 5000;
const MAX_STRETCHES: u32 = 24;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub exercise: Exercise,
    pub title: String,
    pub seed: u64,
    pub passage: Passage,
    /// Ticks since the first key's, less any pause.
    ticks: u32,
    /// When in its tick the first key came. The clock waits for it.
    first_ms: Option<u32>,
    #[serde(default)]
    scribe: Scribe,
}

impl Run {
    pub fn new(exercise: Exercise, title: String, seed: u64, passage: Passage) -> Self {
        Self { exercise, title, seed, passage, ticks: 0, first_ms: None, scribe: Scribe::default() }
    }

    pub fn has_begun(&self) -> bool {
        self.first_ms.is_some()
    }

    pub fn now_ms(&self) -> u32 {
        ((u64::from(self.ticks) * 1000 / u64::from(TICK_HZ)) as u32).saturating_sub(self.first_ms.unwrap_or(0))
    }

    /// What is left of a timed run, rounded up.
    pub fn seconds_left(&self) -> Option<u32> {
        self.passage.limit_ms().map(|limit| limit.saturating_sub(self.now_ms()).div_ceil(1000))
    }

    pub fn is_over(&self) -> bool {
        self.passage.is_over(self.now_ms())
    }

    pub fn tick(&mut self) {
        self.ticks += u32::from(self.has_begun());
    }

    /// Only Backspace may be held down.
    pub fn press(&mut self, key: &Keystroke) -> Option<Pressed> {
        let at_ms = key.at_ms(self.ticks);
        let first_ms = match key.stroke {
            Stroke::Backspace => self.first_ms?,
            Stroke::Char(_) if key.is_repeat => return None,
            Stroke::Char(_) => *self.first_ms.get_or_insert(at_ms),
        };
        let caret = self.passage.caret();
        let is_astray = caret > 0 && self.passage.mark(caret - 1) == Mark::Wrong;
        let pressed = self.passage.press(TimedKey { at_ms: at_ms.saturating_sub(first_ms), stroke: key.stroke })?;
        match *self.passage.keys().last()? {
            TimedKey { at_ms, stroke: Stroke::Backspace } => self.scribe.paragraph_erase(at_ms),
            TimedKey { at_ms, stroke: Stroke::Char(typed) } => {
                let verdict = match pressed {
                    Pressed::Right => Verdict::Right,
                    _ if is_astray => Verdict::FollowOn,
                    _ => Verdict::Wrong,
                };
                let text_from = |position: u32| self.passage.text()[position as usize..].iter().copied();
                self.scribe.paragraph_key(at_ms, (caret as u32, typed, verdict), text_from);
            }
        }
        Some(pressed)
    }

    /// The game and the mode that the profile knows it by.
    pub fn heading(&self) -> Heading {
        let game = match self.exercise {
            Exercise::Group(_) => ACADEMY_PAGE,
            Exercise::Lesson(_) => SCHOOL_PAGE,
            _ => SPRINT_GAME,
        };
        // A file's name is the player's own business, and History is exported.
        Heading::new(game, if matches!(self.exercise, Exercise::Own(_)) { "Own text" } else { &self.title })
    }

    /// Hands its latest keys to the profile's recording.
    pub fn record(&mut self, ends: Option<Status>, ctx: &mut Ctx) {
        if ends.is_some() {
            self.scribe.paragraph_wait(self.passage.tally(self.now_ms()).active_ms);
        }
        let heading = self.heading();
        self.scribe.report(|| heading, ends, ctx);
    }

    /// The finished run in stretches of equal length, so that a short last one cannot show a freak pace.
    pub fn timeline(&self) -> Vec<Stretch> {
        let whole_ms = self.passage.result().active_ms;
        let count = (whole_ms / STRETCH_MS).clamp(1, MAX_STRETCHES);
        let mut again = Passage::new(&String::from_iter(self.passage.text()), self.passage.limit_ms());
        let (mut keys, mut before) = (self.passage.keys().iter().peekable(), Tally::default());
        let stretch = |nth: u32| {
            let end_ms = (u64::from(whole_ms) * u64::from(nth) / u64::from(count)) as u32;
            while let Some(key) = keys.next_if(|key| key.at_ms <= end_ms) {
                again.press(*key);
            }
            let now = again.tally(end_ms);
            let correct = now.correct.saturating_sub(before.correct);
            let wrong = (now.typed - now.correct) - (before.typed - before.correct);
            let tally = Tally { correct, typed: correct + wrong, active_ms: end_ms - before.active_ms };
            before = now;
            Stretch { label: format!("{} s", (end_ms + 500) / 1000), tally, asked_wpm: None, health: None, score: 0 }
        };
        (1..=count).map(stretch).collect()
    }
}
