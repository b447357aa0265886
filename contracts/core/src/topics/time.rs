//! Frames, pauses and the date.

use crate::Data;
use serde::{Deserialize, Serialize};
use std::fmt;

const DAY_SECONDS: u64 = 86_400;

/// The frame that a view is drawing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Frame {
    /// Real time since the last frame.
    pub delta_seconds: f32,
    /// How far time has gone from the last tick toward the next, from 0 to 1. Draw that far
    /// between the last two ticks' states.
    pub alpha: f32,
    /// Whether the game clock is stopped.
    pub paused: bool,
    /// The surface's width and height in pixels.
    pub size: [f32; 2],
    /// Mouse motion that no tick has heard yet, so that a camera can turn in this very frame.
    pub pending_look: [f32; 2],
    /// The host has every mesh shown under this number or the one before it, which
    /// [`Mesh::kept`](super::scene::Mesh::kept) relies on. At 0 it keeps none.
    pub mesh_lease: u64,
}

impl Frame {
    /// The size of the smallest [canvas](super::canvas::Canvas) that fills the window and has room for `least`. Give a
    /// width of 0 for one that is always as high. A window past 8:1 or 1:4 is taken to have that shape.
    ///
    /// ```
    /// # use keel_contracts::topics::Frame;
    /// let window = |size| Frame { size, ..Frame::default() };
    /// assert_eq!(window([3440.0, 1440.0]).canvas_size([1280.0, 720.0]), [1720.0, 720.0]);
    /// assert_eq!(window([1024.0, 768.0]).canvas_size([1280.0, 720.0]), [1280.0, 960.0]);
    /// assert_eq!(window([1024.0, 768.0]).canvas_size([0.0, 720.0]), [960.0, 720.0]);
    /// ```
    pub fn canvas_size(&self, least: [f32; 2]) -> [f32; 2] {
        let height = self.size[1].max(1.0);
        let width = self.size[0].max(1.0).clamp(height / 4.0, height * 8.0);
        [least[0].max(least[1] * width / height), least[1].max(least[0] * height / width)]
    }
}

/// Stops the game clock for as long as any feature holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(claim = "keel.time.pause", mods = listen)]
pub struct Pause;

/// The date. `keel run` starts it at `--date`, or else at noon on 1 January 2030, UTC, and moves it with the ticks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "keel.time.date", mods = listen)]
pub struct Date {
    /// Seconds since 1970 began, in UTC.
    pub unix_seconds: u64,
}

/// The player's time zone, as it was when Keel started. `keel run` is in UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "keel.time.zone", mods = listen)]
pub struct TimeZone {
    /// How far its clocks are ahead of UTC.
    pub offset_seconds: i32,
}

impl TimeZone {
    /// The number of a date's day, which goes up at the player's midnight. Day 0 is 1 January 1970.
    pub fn day(self, date: Date) -> u32 {
        (self.seconds(date) / DAY_SECONDS) as u32
    }

    /// What its calendars and clocks read at a date. [`TimeZone::default`] is UTC.
    pub fn civil(self, date: Date) -> CivilTime {
        let seconds = (self.seconds(date) % DAY_SECONDS) as u32;
        let (hour, minute, second) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
        CivilTime { hour, minute, second, ..CivilTime::of_day(self.day(date)) }
    }

    fn seconds(self, date: Date) -> u64 {
        date.unix_seconds.saturating_add_signed(self.offset_seconds.into())
    }
}

/// A date as people write it. It displays as in `1 Jan 2030, 12:00`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CivilTime {
    /// In the Gregorian calendar.
    pub year: u32,
    /// From 1 to 12.
    pub month: u32,
    /// From 1 to 31.
    pub day: u32,
    /// From 0 to 23.
    pub hour: u32,
    /// From 0 to 59.
    pub minute: u32,
    /// From 0 to 59.
    pub second: u32,
}

impl CivilTime {
    /// The midnight that starts a [numbered day](TimeZone::day).
    pub(crate) fn of_day(day: u32) -> Self {
        // Counted from 1 March of the year 0, so that a leap day ends its year, in eras of 400 years.
        let days = day.saturating_add(719_468);
        let (era, of_era) = (days / 146_097, days % 146_097);
        let years = (of_era - of_era / 1460 + of_era / 36_524 - of_era / 146_096) / 365;
        let of_year = of_era - (365 * years + years / 4 - years / 100);
        let month = (5 * of_year + 2) / 153;
        let (year, day) = (400 * era + years + u32::from(month >= 10), of_year - (153 * month + 2) / 5 + 1);
        Self { year, month: (month + 2) % 12 + 1, day, hour: 0, minute: 0, second: 0 }
    }

    pub(crate) fn day_text(self) -> String {
        const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
        format!("{} {} {}", self.day, MONTHS[(self.month as usize + 11) % 12], self.year)
    }
}

impl fmt::Display for CivilTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {:02}:{:02}", self.day_text(), self.hour, self.minute)
    }
}
