//! A run's timeline, in windows of equal length on its own clock.
//!
//! A window's speed divides by its whole length, and not by the engaged time in it. A sliver of that, left over at a
//! window's edge, would make a few keys look like thousands of words a minute.

use super::{Filter, Transcript};
use keel_contracts::{prelude::*, text::shorten};
use typing_contracts::{
    measure::{Tally, wpm},
    recording::{Deed, Scope},
};

/// A window that is shorter than this has no speed worth showing.
const SHORTEST_MS: u32 = 1000;
/// Past this many, the last window takes the rest. It is twelve hours of the shortest.
const MOST_WINDOWS: u32 = 8640;
const NAMED_LENGTH: usize = 14;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub from_ms: u32,
    pub length_ms: u32,
    /// Its time is the engaged time that fell within it, with no estimates.
    pub tally: Tally,
    /// The text of each target that got a key in it. A paragraph's is from the first such key on.
    pub targets: Vec<String>,
}

impl Window {
    /// It has no value if nothing was typed, which leaves a gap in the line.
    pub fn wpm(&self) -> Option<f32> {
        (self.length_ms >= SHORTEST_MS && self.tally.typed > 0).then(|| wpm(self.tally.correct, self.length_ms))
    }

    pub fn to_ms(&self) -> u32 {
        self.from_ms + self.length_ms
    }
}

pub fn of(transcript: &Transcript, filter: Filter, window_ms: u32) -> Vec<Window> {
    let duration_ms = transcript.duration_ms();
    let last = duration_ms.div_ceil(window_ms).clamp(1, MOST_WINDOWS) - 1;
    let window = |place: u32| {
        let from_ms = place * window_ms;
        Window {
            from_ms,
            length_ms: if place == last { duration_ms - from_ms } else { window_ms },
            ..Window::default()
        }
    };
    let mut windows: Vec<_> = (0..=last).map(window).collect();
    // What happens at the very end belongs to the last window.
    let place = |at_ms: u32| (at_ms / window_ms).min(last) as usize;
    let mut named = None;
    for step in transcript.steps_in(filter).filter(|step| !matches!(step.deed, Deed::Engaged { is_estimate: true, .. }))
    {
        let (tally, here) = (step.deed.tally(), place(step.at_ms));
        let since_ms = step.at_ms.saturating_sub(tally.active_ms);
        for window in &mut windows[place(since_ms)..=here] {
            window.tally.active_ms += step.at_ms.min(window.to_ms()) - since_ms.max(window.from_ms);
        }
        let window = &mut windows[here];
        window.tally = window.tally + Tally { active_ms: 0, ..tally };
        if tally.typed > 0
            && named.replace((here, step.target)) != Some((here, step.target))
            && let Some(target) = transcript.target_of(step)
        {
            let from = match step.deed {
                Deed::Key { position, .. } if target.scope == Scope::Paragraph => position as usize,
                _ => 0,
            };
            let text = shorten(&String::from_iter(target.text.iter().skip(from).take(NAMED_LENGTH + 1)), NAMED_LENGTH);
            let name = if target.part_of.is_some() || text.is_empty() { target.name.clone() } else { text };
            if !window.targets.contains(&name) {
                window.targets.push(name);
            }
        }
    }
    windows
}
