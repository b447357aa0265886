//! What many runs come to. However many there are, the result is small.

use crate::content::Rules;
use keel_contracts::prelude::*;
use typing_contracts::{
    history::{Career, RunSummary},
    measure::{Tally, median},
};

/// The medians of some runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Form {
    pub wpm: f32,
    pub accuracy: f32,
}

impl Form {
    fn of(runs: &[Tally]) -> Self {
        let middle = |measure: fn(Tally) -> f32| median(runs.iter().copied().map(measure)).unwrap_or(0.0);
        Self { wpm: middle(Tally::wpm), accuracy: middle(Tally::accuracy) }
    }
}

/// The latest few runs of one mode, against the few before them.
#[derive(Debug, Serialize, Deserialize)]
pub struct Comparison {
    pub game: String,
    pub mode: String,
    pub now: Form,
    pub before: Option<Form>,
}

impl Comparison {
    /// It is for the mode that was played last, of those with enough long runs.
    fn of(runs: &[RunSummary], rules: &Rules) -> Option<Self> {
        let long = || runs.iter().rev().filter(|run| run.tally.active_ms >= rules.compared_min_ms);
        long().take(rules.recent_runs).find_map(|last| {
            let alike = long().filter(|run| (&run.game, &run.mode) == (&last.game, &last.mode));
            Self::among(&last.game, &last.mode, alike.map(|run| run.tally), rules)
        })
    }

    /// `runs` are all of one mode, from the newest.
    pub fn among(game: &str, mode: &str, runs: impl Iterator<Item = Tally>, rules: &Rules) -> Option<Self> {
        let long: Vec<_> =
            runs.filter(|run| run.active_ms >= rules.compared_min_ms).take(2 * rules.compared_runs).collect();
        let mut forms = long.chunks_exact(rules.compared_runs).map(Form::of);
        Some(Self { now: forms.next()?, before: forms.next(), game: game.to_owned(), mode: mode.to_owned() })
    }

    pub fn trades_accuracy_for_speed(&self, rules: &Rules) -> bool {
        self.before.is_some_and(|before| {
            self.now.wpm > before.wpm && before.accuracy - self.now.accuracy > rules.tolerated_accuracy_drop
        })
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Trends {
    pub career: Career,
    /// The latest runs together, so that a long one weighs more.
    pub recent: Tally,
    /// From today back.
    pub daily_ms: Vec<u64>,
    pub comparison: Option<Comparison>,
}

impl Trends {
    /// `latest` go from the oldest.
    pub fn of(career: Career, latest: &[RunSummary], today: u32, rules: &Rules) -> Self {
        let on = |ago| today.checked_sub(ago).and_then(|day| career.daily_ms.get(&day)).copied().unwrap_or(0);
        Self {
            recent: latest.iter().rev().take(rules.recent_runs).fold(Tally::default(), |sum, run| sum + run.tally),
            daily_ms: (0..rules.activity_days).map(on).collect(),
            comparison: Comparison::of(latest, rules),
            career,
        }
    }

    /// A measure from the first run to the last. Each point stands at the place of its last run, from 1.
    pub fn plot(&self, measure: fn(Tally) -> f32) -> Vec<[f32; 2]> {
        let place = |nth: u32| (nth * self.career.runs_per_point()).min(self.career.runs) as f32;
        (1..).zip(&self.career.points).map(|(nth, point)| [place(nth), measure(*point)]).collect()
    }
}

/// Each point's mean with those just before it.
pub fn smoothed(points: &[[f32; 2]], span: usize) -> Vec<[f32; 2]> {
    let mean = |(index, [x, _]): (usize, &[f32; 2])| {
        let window = &points[(index + 1).saturating_sub(span)..=index];
        [*x, window.iter().map(|[_, y]| y).sum::<f32>() / window.len() as f32]
    };
    points.iter().enumerate().map(mean).collect()
}
