//! The numbers of a race, and how it looks and sounds.

use crate::{race::Format, room::SEATS};
use keel_contracts::{
    prelude::*,
    rate::Pace,
    topics::{canvas::Color, sound::Sound},
};
use typing_contracts::passage;
use versus_contracts::Gate;

pub fn ticks(seconds: u16) -> u64 {
    u64::from(seconds) * u64::from(TICK_HZ)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub countdown_seconds: u16,
    pub last_call_seconds: u16,
    pub grace_seconds: u16,
    pub longest_quote_seconds: u16,
    pub longest_flight_seconds: u16,
    pub slack_ms: u32,
    pub quick_tiers: u8,
    pub wishes: Pace,
    pub gate: Gate,
}

impl Rules {
    pub fn longest_seconds(&self, format: Format) -> u16 {
        match format {
            Format::Sprint(sprint) => sprint.limit_ms().map_or(self.longest_quote_seconds, |ms| (ms / 1000) as u16),
            Format::Starfall { .. } => self.longest_flight_seconds,
        }
    }
}

impl Content for Rules {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (rules, place) = loader.value::<Self>("rules")?;
        rules.wishes.check(&place.field("wishes"), loader);
        loader.within(&place, "grace_seconds", rules.grace_seconds, 1..);
        Some(rules)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    /// From the top of the window to its bottom.
    pub sky: (Color, Color),
    pub panel: Color,
    pub outline: Color,
    pub text: Color,
    pub muted: Color,
    pub accent: Color,
    pub gold: Color,
    lanes: [Color; SEATS],
}

impl Palette {
    pub fn lane(&self, lane: usize) -> Color {
        self.lanes[lane % SEATS]
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sounds {
    pub arrive: Sound,
    pub depart: Sound,
    pub ready: Sound,
    pub refused: Sound,
    pub count: Sound,
    pub go: Sound,
    pub key: Sound,
    pub wrong: Sound,
    pub erase: Sound,
    /// Taking the lead.
    pub ahead: Sound,
    pub line: Sound,
    pub won: Sound,
    pub decided: Sound,
}

pub type Look = passage::Look<Palette, Sounds>;
