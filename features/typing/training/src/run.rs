//! One attempt at an exercise, and its clock.

use crate::exercise::{ACADEMY_PAGE, Exercise, SCHOOL_PAGE, SPRINT_GAME};
use keel_contracts::prelude::*;
use typing_contracts::{
    keyboard::{Keystroke, Stroke},
    passage::{Mark, Passage, Pressed, TimedKey},
    recording::{Heading, Scribe, Status, Verdict, Window},
};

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
        self.take(TimedKey { at_ms: at_ms.saturating_sub(first_ms), stroke: key.stroke })
    }

    fn take(&mut self, key: TimedKey) -> Option<Pressed> {
        let caret = self.passage.caret();
        let is_astray = caret > 0 && self.passage.mark(caret - 1) == Mark::Wrong;
        let pressed = self.passage.press(key)?;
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

    /// The finished run as its recording's analysis charts it. The profile has those entries, so it notes them again.
    pub fn timeline(&self) -> Vec<Window> {
        let passage = Passage::new(&String::from_iter(self.passage.text()), self.passage.limit_ms());
        let mut again = Self::new(self.exercise.clone(), String::new(), self.seed, passage);
        self.passage.keys().iter().for_each(|key| _ = again.take(*key));
        again.scribe.paragraph_wait(self.passage.result().active_ms);
        again.scribe.windows()
    }
}
