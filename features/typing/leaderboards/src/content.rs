//! The boards' limits, colours and sounds.

use crate::gear::GearLimits;
use keel_contracts::{
    prelude::*,
    rate::Pace,
    topics::{canvas::Color, sound::Sound},
};
use starfall_contracts::gear::Stats;
use versus_contracts::Gate;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub rules_version: String,
    pub leaders: u8,
    pub kept_runs: u8,
    pub asks: Pace,
    pub posts: Pace,
    pub replays_at_once: u8,
    pub replay_seconds: u16,
    pub retry_seconds: u16,
    pub most_level: u16,
    pub most_ascensions: u16,
    pub gate: Gate,
    pub gear: GearLimits,
}

impl Content for Rules {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (rules, place) = loader.value::<Self>("rules")?;
        rules.asks.check(&place.field("asks"), loader);
        rules.posts.check(&place.field("posts"), loader);
        if rules.rules_version.is_empty() || !rules.rules_version.chars().all(|it| it.is_alphanumeric() || it == '-') {
            let problem = place.field("rules_version").problem("it cannot start a record's key");
            loader.reject(problem.help("use letters, digits and dashes"));
        }
        if !rules.gear.hold(&Stats::default()) {
            let problem = place.field("gear").problem("the starter ship would be refused");
            loader.reject(problem.help("widen `least` and `most`"));
        }
        Some(rules)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    /// From the top of a picture to its bottom.
    pub sky: (Color, Color),
    pub accent: Color,
    /// For the first three places.
    pub medals: [Color; 3],
    pub joined: Sound,
    pub withdrawn: Sound,
    pub best: Sound,
    pub refused: Sound,
}

impl Content for Look {
    fn load(loader: &mut Loader) -> Option<Self> {
        loader.value("look").map(|(look, _)| look)
    }
}
