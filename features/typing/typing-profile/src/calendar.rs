//! The days on which the player has played: the streak, and what each day has already paid.

use crate::{content::Streak, counts::Totals};
use keel_contracts::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// Enough for this week and the last, with room for days from a wrong clock.
const KEPT_DAYS: usize = 28;

#[derive(Clone, Default, Serialize, Deserialize, Data)]
#[serde(default)]
pub struct Day {
    pub streak: u32,
    pub is_bonus_paid: bool,
    pub totals: Totals,
    /// The ids of the contracts that were finished on it.
    pub finished: BTreeSet<String>,
}

impl Day {
    /// An earlier release kept the days of a cleared profile, with no streak.
    pub fn is_played(&self) -> bool {
        self.streak > 0
    }
}

#[derive(Clone, Default, Serialize, Deserialize, Data)]
#[serde(default)]
pub struct Calendar {
    pub days: BTreeMap<u32, Day>,
    /// The longest absence that no run has yet been paid for.
    pub days_away: u32,
}

/// From 0 for Monday. Day 0 was a Thursday.
pub fn weekday(day: u32) -> u32 {
    (day + 3) % 7
}

impl Calendar {
    /// The day that counts when the clock says `clock`. A clock that is set back stays on the last day played, so no
    /// reward repeats. But a leap far ahead that is then undone was a wrong clock, and must not stop the days.
    pub fn today(&self, clock: u32, rules: &Streak) -> u32 {
        let has_past = self.days.range(..=clock).next().is_some();
        let mut today = clock;
        for later in self.days.range(clock..).map(|(day, _)| *day) {
            if has_past && later - today > rules.wrong_clock_days {
                break;
            }
            today = later;
        }
        today
    }

    /// The streak that a run today would build on, or that it has.
    pub fn streak(&self, today: u32, rules: &Streak) -> u32 {
        match self.days.range(..=today).next_back() {
            Some((last, day)) if today - last <= rules.forgiven_days + 1 => day.streak,
            Some((_, day)) => (day.streak as f32 * rules.kept_share) as u32,
            None => 0,
        }
    }

    /// Marks today as played.
    pub fn visit(&mut self, today: u32, rules: &Streak) -> &mut Day {
        let streak = self.streak(today, rules) + 1;
        if !self.days.contains_key(&today) {
            let away = self.days.range(..today).next_back().map_or(0, |(last, _)| today - last);
            self.days_away = self.days_away.max(away);
            if self.days.len() >= KEPT_DAYS {
                self.days.pop_first();
            }
        }
        let day = self.days.entry(today).or_default();
        if !day.is_played() {
            day.streak = streak;
        }
        day
    }
}
