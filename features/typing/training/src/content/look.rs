//! Colours and sounds.

use keel_contracts::{
    prelude::*,
    topics::{canvas::Color, sound::Sound},
};
use typing_contracts::passage;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    /// From the top of the window to its bottom.
    pub sky: (Color, Color),
    pub panel: Color,
    pub cap: Color,
    pub outline: Color,
    pub text: Color,
    pub muted: Color,
    pub accent: Color,
    pub good: Color,
    pub gold: Color,
    pub bad: Color,
    /// From the little finger to the thumb.
    pub fingers: [Color; 5],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sounds {
    pub start: Sound,
    pub key: Sound,
    pub space: Sound,
    pub wrong: Sound,
    pub erase: Sound,
    /// Each of a timed run's last seconds.
    pub countdown: Sound,
    pub finish: Sound,
    /// A finish that won a star, a certificate, a best or a level.
    pub honour: Sound,
}

pub type Look = passage::Look<Palette, Sounds>;
