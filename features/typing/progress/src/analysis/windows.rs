//! A recording's windows, with what was being typed in each.

use super::{Filter, Transcript};
use keel_contracts::text::shorten;
use typing_contracts::recording::{Cut, Deed, Scope, Window};

const NAMED_LENGTH: usize = 14;

/// With each goes the text of every target that got a key in it. A paragraph's is from the first such key on.
pub fn of(transcript: &Transcript, filter: Filter, window_ms: u32) -> Vec<(Window, Vec<String>)> {
    let cut = Cut { duration_ms: transcript.duration_ms(), window_ms };
    let windows = cut.windows(transcript.steps_in(filter).map(|step| (step.at_ms, &step.deed)));
    let (mut windows, mut named) = (Vec::from_iter(windows.into_iter().map(|window| (window, Vec::new()))), None);
    for step in transcript.steps_in(filter).filter(|step| step.deed.tally().typed > 0) {
        let here = cut.place(step.at_ms);
        if named.replace((here, step.target)) != Some((here, step.target))
            && let Some(target) = transcript.target_of(step)
        {
            let from = match step.deed {
                Deed::Key { position, .. } if target.scope == Scope::Paragraph => position as usize,
                _ => 0,
            };
            let text = shorten(&String::from_iter(target.text.iter().skip(from).take(NAMED_LENGTH + 1)), NAMED_LENGTH);
            let name = if target.part_of.is_some() || text.is_empty() { target.name.clone() } else { text };
            let (_, targets) = &mut windows[here];
            if !targets.contains(&name) {
                targets.push(name);
            }
        }
    }
    windows
}
