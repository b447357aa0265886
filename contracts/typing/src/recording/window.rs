//! A run's timeline, in windows of equal length on its own clock. Results, History and the analysis all cut it so.
//!
//! A window's speed divides by its whole length, and not by the engaged time in it. A sliver of that, left over at a
//! window's edge, would make a few keys look like thousands of words a minute.

use super::Deed;
use crate::{measure::Tally, run::Stretch};
use serde::{Deserialize, Serialize};

/// The lengths that a window may have.
pub const WINDOWS_MS: [u32; 3] = [5000, 10_000, 30_000];
/// A chart shows this many windows at once.
pub const CHART_WINDOWS: usize = 60;
/// Past this many, the last window takes the rest. It is twelve hours of the shortest.
const MOST_WINDOWS: u32 = 8640;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub from_ms: u32,
    pub length_ms: u32,
    /// Its time is the engaged time that fell within it, with no estimates.
    pub tally: Tally,
}

impl Window {
    /// It has no value if nothing was typed, which leaves a gap in the line.
    pub fn wpm(&self) -> Option<f32> {
        self.over_its_length().charted_wpm()
    }

    pub fn to_ms(&self) -> u32 {
        self.from_ms + self.length_ms
    }

    /// As History keeps it.
    pub fn stretch(&self) -> Stretch {
        let label = format!("{}–{} s", self.from_ms / 1000, self.to_ms().div_ceil(1000));
        Stretch { label, tally: self.over_its_length(), asked_wpm: None, health: None, score: 0 }
    }

    fn over_its_length(&self) -> Tally {
        Tally { active_ms: self.length_ms, ..self.tally }
    }
}

/// Where a run's windows fall.
#[derive(Clone, Copy, Debug)]
pub struct Cut {
    pub duration_ms: u32,
    pub window_ms: u32,
}

impl Cut {
    /// Into the shortest windows that fit on one chart.
    pub fn fitting(duration_ms: u32) -> Self {
        let fits = |ms: &u32| duration_ms.div_ceil(*ms) as usize <= CHART_WINDOWS;
        Self { duration_ms, window_ms: WINDOWS_MS.into_iter().find(fits).unwrap_or(WINDOWS_MS[2]) }
    }

    fn last(self) -> u32 {
        self.duration_ms.div_ceil(self.window_ms).clamp(1, MOST_WINDOWS) - 1
    }

    /// The window that a moment is in. What happens at the very end belongs to the last.
    pub fn place(self, at_ms: u32) -> usize {
        (at_ms / self.window_ms).min(self.last()) as usize
    }

    /// Each deed comes with its time, which is within the duration.
    pub fn windows<'a>(self, deeds: impl IntoIterator<Item = (u32, &'a Deed)>) -> Vec<Window> {
        let window = |place: u32| {
            let from_ms = place * self.window_ms;
            let length_ms = if place == self.last() { self.duration_ms - from_ms } else { self.window_ms };
            Window { from_ms, length_ms, tally: Tally::default() }
        };
        let mut windows: Vec<_> = (0..=self.last()).map(window).collect();
        for (at_ms, deed) in deeds {
            if matches!(deed, Deed::Engaged { is_estimate: true, .. }) {
                continue;
            }
            let (tally, here) = (deed.tally(), self.place(at_ms));
            let since_ms = at_ms.saturating_sub(tally.active_ms);
            for window in &mut windows[self.place(since_ms)..=here] {
                window.tally.active_ms += at_ms.min(window.to_ms()).saturating_sub(since_ms.max(window.from_ms));
            }
            windows[here].tally = windows[here].tally + Tally { active_ms: 0, ..tally };
        }
        windows
    }
}
