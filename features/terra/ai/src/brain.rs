//! A brain, as content writes it: senses, a Squad graph, an Agent graph and profiles.

use crate::{
    fuzzy::{Curve, Hysteresis},
    nav::Footwork,
};
use keel_contracts::prelude::*;
use serde::Deserializer;
use std::collections::BTreeMap;
use terra_contracts::Difficulty;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Brain {
    pub gait: Gait,
    pub senses: Senses,
    pub squad: Graph<Intent>,
    pub agent: Graph<Tactic>,
    pub profiles: BTreeMap<String, Profile>,
}

impl Brain {
    /// The one that is named, or else the one for the difficulty.
    pub fn profile(&self, named: Option<&str>, difficulty: Difficulty) -> Option<&Profile> {
        let usual = || self.profiles.values().find(|profile| profile.difficulty == Some(difficulty));
        named.and_then(|id| self.profiles.get(id)).or_else(usual)
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Gait {
    /// On the navmesh, which is cheap.
    March,
    /// With a player's controls, and so with a player's moves.
    Drive,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Senses {
    pub sight_m: f32,
    /// The whole width of its view.
    pub view_deg: f32,
    /// How near a body is noticed behind it, or through a cloak.
    pub touch_m: f32,
    /// How long it takes to be sure of someone who walks at half its `sight_m`.
    pub notice_seconds: f32,
    pub hears_shots_m: f32,
    pub hears_sprints_m: f32,
    /// The share of those that is left through a wall.
    pub muffle: f32,
    /// How long it keeps after a target or a noise that it has lost.
    pub memory_seconds: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "T: Deserialize<'de>")]
pub struct Graph<T> {
    pub hysteresis: Hysteresis,
    /// A map by name in content, and in order of name here.
    #[serde(deserialize_with = "listed")]
    pub options: Vec<(String, T)>,
}

fn listed<'de, D: Deserializer<'de>, T: Deserialize<'de>>(map: D) -> Result<Vec<(String, T)>, D::Error> {
    BTreeMap::deserialize(map).map(|map| map.into_iter().collect())
}

/// What a whole squad means to do.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Intent {
    pub weight: f32,
    #[serde(default)]
    pub needs: Vec<Curve>,
    #[serde(default)]
    pub likes: Vec<Curve>,
    /// The share of the squad that is sent to its wings.
    #[serde(default)]
    pub wings: f32,
    /// What one of them calls out as it is taken up: one on a wing, if it has wings.
    #[serde(default)]
    pub call: Option<String>,
}

/// What one agent does.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tactic {
    pub weight: f32,
    #[serde(default)]
    pub needs: Vec<Curve>,
    #[serde(default)]
    pub likes: Vec<Curve>,
    /// How well it serves each of the squad's intents. With none, it serves them all.
    #[serde(default)]
    pub under: BTreeMap<String, f32>,
    /// `under`, by each intent's place in its graph.
    #[serde(skip)]
    pub serves: Vec<(usize, f32)>,
    pub goes: Manoeuvre,
    /// A share of its top speed.
    pub pace: f32,
    #[serde(default)]
    pub attacks: Attack,
    #[serde(default)]
    pub call: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Manoeuvre {
    Hold,
    /// Round the squad's beat, or back to where it arrived.
    Beat,
    /// To a noise or a glimpse.
    Investigate,
    /// To the target's last known place, and then ever wider round it.
    Search {
        spread_m: f32,
    },
    /// At the target. One with no gun waits this far off for its turn.
    Close {
        wait_m: f32,
    },
    /// From side to side, within its range and in sight of the target.
    Skirmish {
        step_m: f32,
    },
    /// Round to the target's side, from where the squad stood.
    Flank {
        degrees: f32,
    },
    /// Along the wall that its `Wall` sensor has found.
    WallRun,
    /// To its own place on a ring round the target, at least this wide.
    Encircle {
        ring_m: f32,
    },
    /// Behind something, and out again to shoot.
    Cover {
        within_m: f32,
    },
    /// Away from the target, into cover if there is any.
    Retreat {
        by_m: f32,
    },
    /// Away from the target and from each other.
    Scatter {
        by_m: f32,
    },
}

impl Manoeuvre {
    /// Its one number, if it has one.
    pub fn extent(self) -> Option<f32> {
        match self {
            Self::Hold | Self::Beat | Self::Investigate | Self::WallRun => None,
            Self::Search { spread_m: extent }
            | Self::Close { wait_m: extent }
            | Self::Skirmish { step_m: extent }
            | Self::Flank { degrees: extent }
            | Self::Encircle { ring_m: extent }
            | Self::Cover { within_m: extent }
            | Self::Retreat { by_m: extent }
            | Self::Scatter { by_m: extent } => Some(extent),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub enum Attack {
    #[default]
    Never,
    /// What it can see.
    OnSight,
    /// In longer bursts, and at the target's last known place too.
    Suppress,
}

/// How well a brain plays.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    /// What players call it.
    pub label: String,
    /// Squads that name no profile get this one at that difficulty.
    #[serde(default)]
    pub difficulty: Option<Difficulty>,
    /// From seeing a target to attacking it. A strike is wound up for as long.
    pub reaction_seconds: f32,
    /// The half angle within which its aim wanders.
    pub aim_cone_deg: f32,
    /// How far its aim trails a target that moves.
    pub tracking_seconds: f32,
    pub turn_deg_per_second: f32,
    /// How often each second it dodges, jumps or slides in a fight, if its gait is `Drive`.
    #[serde(default)]
    pub dodges_per_second: f32,
    /// The hardest stunt that it plans on, if its gait is `Drive`.
    #[serde(default)]
    pub footwork: Footwork,
    /// After a wall run, how long before it makes another that it has no need to.
    #[serde(default)]
    pub wall_rest_seconds: f32,
    /// Added to its temper's nerve.
    pub aggression: f32,
    /// Of every curve. Above 1 its choices are crisper.
    pub steepness: f32,
    /// With none, it gives no quarter.
    #[serde(default)]
    pub mercy: Option<Mercy>,
}

/// What keeps a crowd from killing at once.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mercy {
    /// How many may shoot at one body, and how many may strike at it. A boss does not wait.
    pub shooters: u8,
    pub strikers: u8,
    /// How long its first shots go wide on purpose.
    pub warning_seconds: f32,
    /// While a player has lately lost this share of their bars, shots go wide and strikes wait.
    pub harm: f32,
}
