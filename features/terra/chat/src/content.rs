//! Chat's limits, colours and sounds.

use crate::link::Channel;
use keel_contracts::{
    prelude::*,
    rate::Pace,
    topics::{canvas::Color, sound::Sound},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub max_chars: u32,
    pub max_lines: u32,
    /// Of messages.
    pub pace: Pace,
    /// Of mutes and changes of channel.
    pub amend_pace: Pace,
    pub proximity_m: f32,
    pub max_muted: usize,
    /// How many of one player's lines another may quote in a report, and for how long.
    pub quotable_lines: usize,
    pub quotable_seconds: u32,
}

impl Content for Rules {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (rules, place) = loader.value::<Self>("rules")?;
        loader.within(&place, "max_chars", rules.max_chars, 1..=1000);
        loader.within(&place, "max_lines", rules.max_lines, 1..=8);
        loader.within(&place, "quotable_lines", rules.quotable_lines, 0..=50);
        loader.within(&place, "quotable_seconds", rules.quotable_seconds, 0..=3600);
        rules.pace.check(&place.field("pace"), loader);
        rules.amend_pace.check(&place.field("amend_pace"), loader);
        loader.require(
            rules.proximity_m > 0.0,
            &place.field("proximity_m"),
            "nobody would be near enough to hear",
            "write a distance above 0",
        );
        Some(rules)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    /// In the order of the Tab cycle.
    channels: (Color, Color, Color, Color, Color),
    pub whisper: Color,
    pub text: Color,
}

impl Palette {
    pub fn of(&self, channel: Channel) -> Color {
        <[Color; 5]>::from(self.channels)[channel as usize]
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cues {
    pub open: Sound,
    pub switch: Sound,
    pub line: Sound,
    pub whisper: Sound,
    pub declined: Sound,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    pub palette: Palette,
    /// How long a line stays bright on the visor, and how long it stays at all.
    pub linger_seconds: (f32, f32),
    /// How many lines the log keeps.
    pub history: usize,
    /// What a player with a pad can say without typing.
    pub phrases: Vec<String>,
    pub cues: Cues,
}

impl Content for Look {
    fn load(loader: &mut Loader) -> Option<Self> {
        loader.value("look").map(|(look, _)| look)
    }
}
