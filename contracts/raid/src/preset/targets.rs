//! The people to be saved.

use keel_contracts::prelude::*;

/// The rules for every target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Targets {
    pub width: f32,
    pub height: f32,
    /// How many begin on the ground, besides those in sources.
    pub count: u32,
    pub walk_speed: f32,
    /// The chance in each second that a walker turns round.
    pub turn_rate: f32,
    pub gravity: f32,
    /// The fastest that one falls.
    pub max_fall: f32,
    /// The fastest landing that one survives.
    pub safe_speed: f32,
    /// Whether the craft catches a falling one by touching it.
    pub catch: bool,
    /// Points for a catch, by how many are already carried. The last repeats.
    #[serde(default)]
    pub catch_scores: Vec<u32>,
    /// Points when a dropped one lands alive.
    #[serde(default)]
    pub safe_land_score: u32,
    /// With none, they never climb in.
    pub board: Option<Boarding>,
    pub delivery: Delivery,
    /// Whether the craft's fire kills them.
    pub friendly_fire: bool,
    /// Whether the enemy's does.
    pub enemy_fire: bool,
    /// How far from its source a freed one strays.
    #[serde(default)]
    pub wander: f32,
    /// Each wave whose number is a multiple of this brings them all back. 0 is never.
    #[serde(default)]
    pub restore_every: u32,
    /// Whether losing them all destroys the world, and turns every abductor into what it becomes.
    pub world_loss: bool,
}

/// How targets get into a craft that lands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Boarding {
    /// They run to a craft this near.
    pub radius: f32,
    pub run_speed: f32,
    /// Time between two climbing in.
    pub interval_s: f32,
    /// They also gather under a craft that hovers this low.
    pub follow_height: f32,
}

/// Where a target that the craft holds is safe. Each one earns `score`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub enum Delivery {
    /// Anywhere on the ground.
    Ground { score: u32 },
    /// Through a zone's door. One steps out every `interval_s`.
    Zone { score: u32, interval_s: f32, walk_speed: f32 },
}
