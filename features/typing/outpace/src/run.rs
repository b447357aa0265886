//! One run or warm-up: the line, the chase through it, and the clock that they share.

use crate::{chase::Chase, content::Rules, cue::Cue, text};
use keel_contracts::prelude::*;
use typing_contracts::{
    keys::KeyModel,
    line::{Line, Press},
    measure::Tally,
    run::Stretch,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub line: Line,
    /// The warm-up has none.
    pub chase: Option<Chase>,
    /// One for each sky that is over.
    pub timeline: Vec<Stretch>,
    /// Whether the game has run slower than real time, which flatters the score and the pace.
    pub has_crawled: bool,
    foci: Vec<Option<String>>,
    /// Since the first key, less pauses.
    seconds: f64,
    /// How much of this tick the clock has counted. It has none while it waits for a right key.
    counted: Option<f32>,
}

impl Run {
    pub fn warm_up(words: &[&str], rules: &Rules, rng: &mut Rng) -> Self {
        Self { line: text::compose(rules.warm_up_chars.into(), words, |_| None, 0.0, rng), ..Self::default() }
    }

    pub fn new(usual_wpm: f32, model: &KeyModel, words: &[&str], rules: &Rules, rng: &mut Rng) -> Self {
        let chase = Chase::new(usual_wpm, rules);
        let foci = text::foci(model, words, chase.skies());
        let focus_at = |position| foci[chase.sky_of(position)].as_deref();
        let line = text::compose(chase.characters(), words, focus_at, rules.focus_share, rng);
        Self { line, chase: Some(chase), foci, ..Self::default() }
    }

    /// A key comes, `sub_tick` of the way through this tick.
    pub fn write(&mut self, letter: char, sub_tick: f32, rules: &Rules) -> Vec<Cue> {
        if self.is_waiting() {
            if self.line.ahead().next() != Some(letter) {
                return vec![Cue::Slip];
            }
            self.counted = Some(sub_tick);
        }
        let mut cues = Vec::from_iter(self.count_to(sub_tick, rules));
        if self.is_over() {
            return cues;
        }
        let Some(press) = self.line.press(letter, self.duration_ms()) else { return cues };
        cues.push(match &press {
            Press::Slip => Cue::Slip,
            Press::Right => Cue::Key,
            Press::Word(word) if word.is_marked && !word.is_missed => Cue::Bonus,
            Press::Word(_) => Cue::Word,
        });
        let Some(chase) = &mut self.chase else { return cues };
        if press == Press::Slip {
            cues.extend(chase.slip(rules).then_some(Cue::Caught));
            return cues;
        }
        let (sky, night_wpm) = (chase.sky_index(), chase.night_wpm());
        let has_passed = chase.advance(rules);
        if cues.contains(&Cue::Bonus) {
            chase.reward(rules);
        }
        if has_passed {
            cues.push(Cue::Gate);
            self.close_stretch(sky, night_wpm, rules);
        }
        cues
    }

    /// The tick ends.
    pub fn tick(&mut self, rules: &Rules) -> Option<Cue> {
        let cue = self.count_to(1.0, rules);
        self.counted = self.counted.map(|_| 0.0);
        cue
    }

    /// Stops the clock, and the night with it, until the next right key.
    pub fn hold(&mut self) {
        self.counted = None;
        self.line.interrupt();
    }

    /// Adds the sky that it was lost in to the timeline.
    pub fn close(&mut self, rules: &Rules) {
        if let Some(chase) = self.chase.as_ref().filter(|chase| !chase.is_won()) {
            self.close_stretch(chase.sky_index(), chase.night_wpm(), rules);
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.counted.is_none()
    }

    pub fn is_lost(&self) -> bool {
        self.chase.as_ref().is_some_and(|chase| chase.lights == 0)
    }

    pub fn is_over(&self) -> bool {
        self.is_lost() || self.chase.as_ref().map_or(self.line.is_finished(), Chase::is_won)
    }

    pub fn focus(&self) -> Option<&str> {
        self.foci[self.chase.as_ref()?.sky_index()].as_deref()
    }

    fn duration_ms(&self) -> u32 {
        (self.seconds * 1000.0).round() as u32
    }

    fn count_to(&mut self, sub_tick: f32, rules: &Rules) -> Option<Cue> {
        let counted = self.counted?;
        let seconds = (sub_tick - counted).max(0.0) * TICK_SECONDS;
        self.counted = Some(sub_tick.max(counted));
        self.seconds += f64::from(seconds);
        self.chase.as_mut()?.wait(seconds, rules).then_some(Cue::Caught)
    }

    fn close_stretch(&mut self, sky: usize, night_wpm: f32, rules: &Rules) {
        let Some(chase) = &self.chase else { return };
        let before = self.timeline.iter().fold(Tally::default(), |sum, stretch| sum + stretch.tally);
        let Tally { correct, typed, active_ms } = self.line.tally();
        let scored: u64 = self.timeline.iter().map(|stretch| stretch.score).sum();
        self.timeline.push(Stretch {
            label: format!("Sky {}", sky + 1),
            tally: Tally {
                correct: correct - before.correct,
                typed: typed - before.typed,
                active_ms: active_ms - before.active_ms,
            },
            asked_wpm: Some(night_wpm),
            health: Some((f32::from(chase.lights) / f32::from(rules.lights)).min(1.0)),
            score: chase.score(rules).saturating_sub(scored),
        });
    }
}
