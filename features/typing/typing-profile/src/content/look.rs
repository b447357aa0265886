//! What the pages are drawn and sounded with.

use keel_contracts::{
    prelude::*,
    topics::{
        canvas::{Color, Point},
        sound::Sound,
    },
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Metal {
    pub name: String,
    pub light: Color,
    pub dark: Color,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    /// One for each grade.
    pub metals: Vec<Metal>,
    pub accent: Color,
    pub flame: Color,
    pub text: Color,
    /// What is not yet earned.
    pub faint: Color,
    pub well: Color,
}

/// A row of the Badges page. Its medals share an outline and an enamel.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub name: String,
    pub order: u32,
    pub enamel: Color,
    /// Within 30 of the middle.
    pub outline: Vec<Point>,
}

/// What a medal shows, within 10 of its middle.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Emblem {
    pub lines: Vec<Vec<Point>>,
    pub fills: Vec<Vec<Point>>,
    /// Each is an x, a y and a radius.
    pub rings: Vec<[f32; 3]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sounds {
    pub level: Sound,
    pub badge: Sound,
    pub contract: Sound,
    pub claim: Sound,
    pub ascend: Sound,
    pub clear: Sound,
    pub pick: Sound,
}
