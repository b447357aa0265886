//! Waves and levels: who comes, and when.

use crate::KindId;
use keel_contracts::prelude::*;

/// One wave or level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Wave {
    #[serde(default)]
    pub squads: Vec<Squad>,
    /// Enemies that are there from the start.
    #[serde(default)]
    pub start: Vec<Group>,
    pub spoiler: Option<Spoiler>,
    #[serde(default)]
    pub spawners: Vec<Spawner>,
    /// The factor on enemy speeds.
    pub speed: f32,
    /// The factor on the gaps between enemy shots.
    pub fire: f32,
    pub escalate: Option<Escalation>,
    /// Points for each target alive at the end of a destroy wave.
    #[serde(default)]
    pub bonus_per_target: u32,
}

/// A reserve of `total` enemies, sent `size` at a time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Squad {
    pub kind: KindId,
    pub total: u32,
    pub size: u32,
    /// Time between squads. One comes at once when none of the kind is left.
    pub interval_s: f32,
    /// None comes while this many are alive.
    pub max_active: u32,
}

/// `count` enemies, placed in rows of `group`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub kind: KindId,
    pub count: u32,
    pub group: u32,
    pub at: Placement,
}

/// Where a group starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Placement {
    /// Across the world from the craft.
    Far,
    Random,
}

/// A harasser that punishes a slow wave.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Spoiler {
    pub kind: KindId,
    pub interval_s: f32,
    /// With this many enemies left or fewer, the wait is halved.
    pub fast_below: u32,
    /// With this many, it is quartered.
    pub faster_below: u32,
    /// The most alive at once.
    pub cap: u32,
    /// Taken from the interval at each escalation, down to `min_s`.
    pub step_s: f32,
    pub min_s: f32,
}

/// Sends enemies for as long as a condition holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Spawner {
    pub kind: KindId,
    /// The most alive at once.
    pub max: u32,
    pub interval_s: f32,
    /// It waits for this many deliveries.
    #[serde(default)]
    pub after_trips: u32,
    pub when: Trigger,
    /// How long the condition must hold first.
    #[serde(default)]
    pub delay_s: f32,
    pub at: Entry,
}

/// A spawner's condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Trigger {
    Always,
    /// The craft is over the territory.
    Territory,
    /// The craft sits in the territory.
    Landed,
}

/// Where a spawner's enemy comes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Entry {
    /// Just off screen, at the craft's height.
    Edge,
    /// Just off screen, on the ground.
    GroundEdge,
    /// High over the craft.
    Above,
}

/// How a wave grows harder as it goes on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Escalation {
    /// Time between steps.
    pub every_s: f32,
    /// Added to the speed factor, up to `max_speed`.
    pub speed: f32,
    pub max_speed: f32,
    /// Taken from the fire factor, down to `min_fire`.
    pub fire: f32,
    pub min_fire: f32,
}
