//! Every number in `rules.ron`, which says what each one does.

use keel_contracts::{content::Layers, prelude::*};
use std::{
    collections::BTreeMap,
    ops::Bound::{Excluded, Unbounded},
};
use typing_contracts::run::Milestone;

/// The step up from `n` costs `base + scale * n ^ exponent`, rounded.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Curve {
    pub base: f64,
    pub scale: f64,
    pub exponent: f64,
    pub last: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recordings {
    pub checkpoint_seconds: u16,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gate {
    pub max_wpm: f32,
    pub max_keys_per_second: u32,
    pub max_hours: u32,
    pub max_scrap_per_character: u64,
    pub max_milestones: usize,
    pub min_placement_ms: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pay {
    pub reference_wpm: f32,
    pub exponent: f32,
    pub min_factor: f32,
    pub max_factor: f32,
    pub scrap_per_minute: f32,
    pub max_scrap_factor: f32,
    pub first_run_xp: u64,
    pub first_of_day_xp: u64,
    pub best_xp: u64,
    pub milestone_xp: BTreeMap<Milestone, u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    pub min_characters: u32,
    pub min_weight: f32,
    pub full_run_ms: u32,
    pub usual_rounds: usize,
    pub own_pace_accuracy: f32,
    pub own_pace_rise: f32,
    pub own_pace_fall: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feats {
    pub min_characters: u32,
    pub speed_accuracy: f32,
    pub clean_accuracy: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placing {
    pub min_wpm: f32,
    pub zero_wpm: f32,
    pub wpm_per_level: f32,
    pub accuracy_exponent: f32,
    pub max_level: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Streak {
    pub forgiven_days: u32,
    pub kept_share: f32,
    pub xp_per_day: u64,
    pub flat_after_days: u32,
    pub wrong_clock_days: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Comeback {
    pub after_days: u32,
    pub xp_per_day: u64,
    pub max_xp: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ascension {
    pub bonus: f32,
    pub scrap: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub levels: Curve,
    pub game_ranks: Curve,
    /// By the level at which each begins.
    pub titles: BTreeMap<u32, String>,
    pub gate: Gate,
    pub pay: Pay,
    pub skill: Skill,
    pub feats: Feats,
    pub placing: Placing,
    pub streak: Streak,
    pub comeback: Comeback,
    pub ascension: Ascension,
    pub daily_contracts: usize,
    pub badge_xp: Vec<u64>,
    pub recordings: Recordings,
}

impl Rules {
    pub(super) fn check(&self, place: &Layers, loader: &mut Loader) {
        for (name, curve) in [("levels", &self.levels), ("game_ranks", &self.game_ranks)] {
            let place = place.field(name);
            loader.within(&place, "last", curve.last, 2..=1000);
            loader.within(&place, "base", curve.base, 1.0..=1e6);
            loader.within(&place, "scale", curve.scale, 0.0..=1e6);
            loader.within(&place, "exponent", curve.exponent, 0.0..=3.0);
        }
        let is_titled = self.titles.contains_key(&1);
        loader.require(is_titled, &place.field("titles"), "a new pilot has no title", "give level 1 a title");
        loader.within(place, "pay.reference_wpm", self.pay.reference_wpm, (Excluded(0.0), Unbounded));
        loader.within(place, "pay.min_factor", self.pay.min_factor, ..=self.pay.max_factor);
        loader.within(place, "skill.full_run_ms", self.skill.full_run_ms, 1..);
        loader.within(place, "placing.wpm_per_level", self.placing.wpm_per_level, (Excluded(0.0), Unbounded));
        loader.within(place, "placing.max_level", self.placing.max_level, 1..=self.levels.last);
        loader.within(place, "recordings.checkpoint_seconds", self.recordings.checkpoint_seconds, 1..);
    }
}
