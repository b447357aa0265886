//! Kinds of enemy: how each moves and fires.

use crate::KindId;
use keel_contracts::prelude::*;

/// A kind of enemy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct EnemyKind {
    pub score: u32,
    pub width: f32,
    pub height: f32,
    /// Hits to destroy it.
    pub hp: u32,
    pub behaviour: Behaviour,
    pub shot: Option<ShotRules>,
    /// Whether it leaves by the top to come in at the bottom, and the reverse.
    #[serde(default)]
    pub wrap_y: bool,
    /// Whether a destroy wave waits for it.
    pub counts: bool,
    /// Whether a smart bomb destroys it.
    pub smart_bomb: bool,
    /// How long it materialises, still and intangible.
    #[serde(default)]
    pub appear_s: f32,
    /// Whether touching the craft destroys both.
    #[serde(default = "yes")]
    pub contact: bool,
}

fn yes() -> bool {
    true
}

/// How a kind moves. The wave's speed factor scales every speed and acceleration here.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Behaviour {
    Abductor(Abductor),
    Hunter(Hunter),
    Baiter(Baiter),
    Bomber(Bomber),
    Pod(Pod),
    Swarmer(Swarmer),
    Tank(Tank),
    Jet(Jet),
    Mine(Mine),
}

/// Skims the ground until it is over its target, then drops, seizes it and climbs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Abductor {
    pub speed: f32,
    /// Its vertical speed, but for the drop.
    pub climb: f32,
    /// Its height over the ground.
    pub hover: f32,
    /// It drops once it is this near along x.
    pub align: f32,
    /// The speed of the drop.
    pub grab_speed: f32,
    /// How far under it the target hangs.
    pub grab_offset: f32,
    /// At this y the target is lost, and the abductor changes.
    pub lift_to: f32,
    pub becomes: KindId,
}

/// Closes on the craft, but keeps out of its line of fire until it is near.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Hunter {
    pub speed_x: f32,
    pub speed_y: f32,
    /// Within this along x, it goes straight for the craft.
    pub close: f32,
    /// Until then it stays this far above or below.
    pub avoid: f32,
    /// The speed of its random jitter.
    pub hop: f32,
}

/// Flies at the craft's own velocity, plus a closing speed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Baiter {
    pub speed: f32,
    pub speed_y: f32,
    /// The mean time between changes of course.
    pub retarget_s: f32,
}

/// Cruises one way, and leaves mines behind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Bomber {
    pub speed: f32,
    /// The range of y that it cruises in, while off screen.
    pub cruise_min: f32,
    pub cruise_max: f32,
    /// On screen, it flies this far above or below the craft.
    pub keep_away: f32,
    /// Mines in a second, on average, while on screen.
    pub mine_rate: f32,
    pub mine_life_s: f32,
    /// The most that this kind has out at once.
    pub max_mines: u32,
    pub mine_size: f32,
}

/// Drifts, and bursts into from `min` to `max` others when it is destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Pod {
    pub speed: f32,
    pub releases: KindId,
    pub min: u32,
    pub max: u32,
    /// It releases none while this many are alive.
    pub cap: u32,
}

/// Rushes the craft, swinging about its height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Swarmer {
    pub speed: f32,
    /// Vertical, toward the craft.
    pub accel: f32,
    pub max_speed_y: f32,
    /// How far it overshoots before it turns.
    pub pass: f32,
}

/// Rolls toward the craft, inside the territory.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Tank {
    pub speed: f32,
    /// It moves for a craft this near.
    pub engage: f32,
    /// It stops this far short, plus its own share of `spread`.
    pub standoff: f32,
    pub spread: f32,
}

/// Makes one pass at the craft's height, and leaves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Jet {
    pub speed: f32,
    /// Its vertical speed on the way in.
    pub track: f32,
    /// Whether it drops bombs on a landed craft.
    pub bomb_landed: bool,
}

/// Homes on the craft.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Mine {
    pub speed: f32,
    pub accel: f32,
}

/// How a kind fires. It does so only while on screen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct ShotRules {
    pub style: Aim,
    /// The longest gap between shots, before the wave's fire factor.
    pub interval_s: f32,
    pub speed: f32,
    /// The most that it misses its mark by.
    #[serde(default)]
    pub spread: f32,
    /// The chance that it allows for the craft's velocity.
    #[serde(default)]
    pub lead: f32,
    pub life_s: f32,
    /// It fires at a craft this near along x.
    pub range: f32,
    /// And this near along y, if given.
    pub reach: Option<f32>,
    pub size: f32,
}

/// Where an enemy's shot goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Aim {
    /// At the craft.
    Aimed,
    /// Along its own heading.
    Forward,
    /// Down.
    Drop,
}
