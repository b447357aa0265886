//! A complete raid as content writes it.

mod craft;
mod enemy;
mod targets;
mod wave;
mod world;

pub use craft::*;
pub use enemy::*;
pub use targets::*;
pub use wave::*;
pub use world::*;

use crate::KindId;
use keel_contracts::prelude::*;
use std::collections::BTreeMap;

/// One row of the `presets` table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    /// Its name on screen.
    pub title: String,
    /// What the player must do, in a sentence.
    #[serde(default)]
    pub briefing: String,
    /// Simulation frames in a second.
    pub hz: u32,
    /// Makes every game the same. With none, each game draws its own.
    pub seed: Option<u64>,
    pub world: World,
    pub view: View,
    pub craft: Craft,
    pub targets: Targets,
    #[serde(default)]
    pub sources: Vec<Source>,
    #[serde(default)]
    pub zones: Vec<Zone>,
    /// Where tanks roll and territory spawners work. With none, everywhere.
    pub territory: Option<Territory>,
    pub enemies: BTreeMap<KindId, EnemyKind>,
    /// The last repeats, under [`Rules::ramp`].
    pub waves: Vec<Wave>,
    pub rules: Rules,
}

/// How a wave is won, and the budgets.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub objective: Objective,
    /// How long the tally shows.
    pub wave_break_s: f32,
    pub ramp: Ramp,
    /// No enemy appears while this many are alive.
    pub max_enemies: u32,
    /// Nothing fires while this many shots and mines are out.
    pub max_shots: u32,
}

/// What ends a wave.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub enum Objective {
    /// Every enemy that counts is gone.
    Destroy,
    /// `goal` targets are home, or with a goal of 0, none is left to fetch. The game is lost once
    /// the goal is out of reach.
    Rescue { goal: u32, bonus: Option<LevelBonus> },
}

/// The bonus for a rescue level.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct LevelBonus {
    /// Paid (goal - killed) times.
    pub per_saved: u32,
    /// Paid instead when nobody died.
    pub perfect: u32,
}

/// How each wave past the end of the table grows harder.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Ramp {
    /// Added to the speed factor, up to `max_speed`.
    pub speed: f32,
    pub max_speed: f32,
    /// Taken from the fire factor, down to `min_fire`.
    pub fire: f32,
    pub min_fire: f32,
    /// Taken from the spoiler's interval, down to its floor.
    pub spoiler_s: f32,
}
