//! The player's craft and its weapons.

use crate::Facing;
use keel_contracts::prelude::*;

/// The player's craft.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Craft {
    pub width: f32,
    pub height: f32,
    /// Where each wave begins. A craft that can land, and starts at the ground, starts landed.
    pub start_x: f32,
    pub start_y: f32,
    pub start_facing: Facing,
    pub facings: Facings,
    pub thrust_mode: ThrustMode,
    /// Along x, as are `drag` and `max_speed`.
    pub accel: f32,
    /// Each second multiplies the speed by e to the power of minus this.
    pub drag: f32,
    pub max_speed: f32,
    pub vertical: Vertical,
    /// The time for each step of a turn.
    pub turn_s: f32,
    /// The stick, held this long against the facing, turns the craft. 0 is never.
    pub auto_face_s: f32,
    /// With none, it flies through the ground.
    pub landing: Option<Landing>,
    /// Targets carried or aboard at once.
    pub capacity: u32,
    /// How far below its centre a caught target hangs.
    pub carry_offset: f32,
    pub weapons: Weapons,
    pub lives: u32,
    pub awards: Option<Awards>,
    pub smart_bombs: u32,
    pub max_smart_bombs: u32,
    pub hyperspace: Option<Hyperspace>,
    /// How long it explodes.
    pub death_s: f32,
    /// The wait after that.
    pub respawn_s: f32,
    /// Protection after it appears.
    pub invulnerable_s: f32,
    pub respawn: Respawn,
    /// Points for being shot down.
    pub bullet_score: u32,
}

/// The ways that a craft can point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Facings {
    /// Left and right.
    Two,
    /// Left, front and right. A turn passes through front.
    Three,
}

/// What pushes a craft along x.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum ThrustMode {
    /// Thrust, the way that it faces.
    Facing,
    /// The stick, either way.
    Stick,
}

/// How a craft climbs and dives.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub enum Vertical {
    /// At `speed` at once, gaining `ramp` each second that the stick is held, up to `max_speed`.
    Direct { speed: f32, max_speed: f32, ramp: f32 },
    /// With momentum, like a helicopter.
    Inertial { accel: f32, drag: f32, max_speed: f32 },
}

/// How a craft meets the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Landing {
    /// Coming down faster than this wrecks it.
    pub crash_speed: f32,
    /// Whether it kills the targets that it lands on.
    pub crush_targets: bool,
    pub fire_when_landed: bool,
}

/// A weapon for each way of facing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Weapons {
    pub side: Option<Weapon>,
    pub forward: Option<Weapon>,
}

impl Weapons {
    /// The one that fires while the craft faces this way.
    pub fn facing(&self, facing: Facing) -> Option<&Weapon> {
        if facing == Facing::Front { self.forward.as_ref() } else { self.side.as_ref() }
    }
}

/// One of the craft's weapons.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub kind: WeaponKind,
    /// Along the facing.
    pub speed: f32,
    /// The share of the craft's velocity that a shot takes. A beam stays level.
    #[serde(default)]
    pub inherit: f32,
    /// A shot's first downward speed.
    #[serde(default)]
    pub vy: f32,
    #[serde(default)]
    pub gravity: f32,
    /// How far a shot goes.
    pub range: f32,
    /// Its shots in flight at once.
    pub max_active: u32,
    pub cooldown_s: f32,
    /// Whether it repeats while fire is held.
    pub auto: bool,
    pub width: f32,
    pub height: f32,
    /// How far below the craft's centre a shot starts.
    #[serde(default)]
    pub offset_y: f32,
    /// Downward speed for each unit of the craft's forward speed, as its nose dips.
    #[serde(default)]
    pub tilt: f32,
}

/// What a weapon fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum WeaponKind {
    /// A line that grows from the nose, and hits along its length.
    Beam,
    /// A bullet or a bomb.
    Projectile,
}

/// What each `every` points earn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Awards {
    pub every: u32,
    pub lives: u32,
    pub smart_bombs: u32,
}

/// A jump to a random place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Hyperspace {
    /// Time out of the world.
    pub away_s: f32,
    /// The chance of exploding on return.
    pub death_chance: f32,
}

/// Where the next craft appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Respawn {
    Start,
    InPlace,
}
