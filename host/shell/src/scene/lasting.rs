//! Things that are shown once and stay for a while.

use crate::{FeatureName, bounds::bound};
use std::collections::VecDeque;

/// Nothing outlasts this.
pub const MAX_SECONDS: f32 = 120.0;

struct Entry<T> {
    from: FeatureName,
    age_seconds: f32,
    seconds: f32,
    item: T,
}

/// At most `MAX` things. The oldest makes way for a new one.
pub struct Lasting<T, const MAX: usize>(VecDeque<Entry<T>>);

impl<T, const MAX: usize> Default for Lasting<T, MAX> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T, const MAX: usize> Lasting<T, MAX> {
    /// With no `seconds`, it lasts until the next [`age`](Self::age).
    pub fn add(&mut self, from: FeatureName, seconds: f32, item: T) {
        if self.0.len() == MAX {
            self.0.pop_front();
        }
        self.0.push_back(Entry { from, age_seconds: 0.0, seconds: bound(seconds, 0.0, MAX_SECONDS), item });
    }

    /// Drops what has run out, and what is from a feature that no longer `stays`.
    pub fn age(&mut self, seconds: f32, stays: impl Fn(&FeatureName) -> bool) {
        let mut asked: Vec<(FeatureName, bool)> = Vec::new();
        self.0.retain_mut(|entry| {
            entry.age_seconds += seconds;
            let known = asked.iter().find(|(from, _)| *from == entry.from).map(|(_, stays)| *stays);
            let answer = known.unwrap_or_else(|| asked.push_mut((entry.from.clone(), stays(&entry.from))).1);
            answer && entry.age_seconds < entry.seconds
        });
    }

    /// Each thing, its age in seconds, and the share of its life that is left.
    pub fn iter(&self) -> impl Iterator<Item = (&T, f32, f32)> {
        self.0.iter().map(|entry| (&entry.item, entry.age_seconds, 1.0 - entry.age_seconds / entry.seconds.max(1e-6)))
    }
}
