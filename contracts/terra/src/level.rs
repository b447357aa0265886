//! The level, as collision sees it.

use crate::{Ammo, Team};
use keel_contracts::{
    glam::{Quat, Vec3},
    prelude::*,
};

/// The ground that is fought over. Until a feature sets one, `combat` has a bare floor at a height of 0.
///
/// An operative is 1.8 m tall and 0.8 m wide, and 1.2 m tall crouched. It steps up 0.4 m, walks up
/// slopes of 45°, jumps 1.3 m high (2.4 m with the double jump) and vaults ledges from 0.5 to 1.6 m.
/// It walks at 6 m/s and sprints at 9 m/s, so a sprinting jump clears 5 m and a double jump 9 m. A wall
/// run lasts 1.8 s or about 18 m, and a dash reaches a wall 8 m away.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
#[topic(state = "terra.level.current", down, mods = listen)]
pub struct Level {
    /// What players call it.
    pub name: String,
    pub solids: Vec<Solid>,
    /// Where players arrive, in turn.
    pub spawns: Vec<SpawnPoint>,
    /// Where `firehand` keeps ammunition.
    pub bricks: Vec<BrickSpot>,
}

impl Level {
    /// A body that falls below this height dies.
    pub const ABYSS_M: f32 = -30.0;
}

/// A convex piece of the level. It stops bodies, shots and the camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
pub struct Solid {
    pub form: Form,
    /// The middle of its bounding box.
    pub center: Vec3,
    /// The whole of its width, height and depth, before it is turned.
    pub size: Vec3,
    pub yaw: f32,
    /// Whether its top edge can be vaulted.
    pub vaultable: bool,
    /// Whether its sides can be run along.
    pub wall_runnable: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Form {
    #[default]
    Box,
    /// A wedge that rises from nothing at its +Z edge to its full height at its -Z edge.
    Ramp,
}

impl Solid {
    /// An untagged box.
    pub fn block(center: Vec3, size: Vec3) -> Self {
        Self { center, size, ..Self::default() }
    }

    /// Whether a point of the level is inside it.
    pub fn contains(&self, point: Vec3) -> bool {
        let unit = Quat::from_rotation_y(-self.yaw) * (point - self.center) / self.size;
        unit.abs().cmple(Vec3::splat(0.5)).all() && (self.form == Form::Box || unit.y <= -unit.z)
    }

    /// Its corners, in the level's space.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        let sign = |corner: u8, bit: u8| if corner & bit == 0 { -0.5 } else { 0.5 };
        (0..8)
            .map(move |corner| Vec3::new(sign(corner, 1), sign(corner, 2), sign(corner, 4)))
            .filter(|unit| self.form == Form::Box || unit.y < 0.0 || unit.z < 0.0)
            .map(|unit| self.center + Quat::from_rotation_y(self.yaw) * (unit * self.size))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
pub struct SpawnPoint {
    /// Where the feet go.
    pub position: Vec3,
    pub yaw: f32,
    /// The team of a player who arrives here.
    pub team: Team,
}

/// A place where an ammo brick lies, and comes back some time after it is taken.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct BrickSpot {
    pub position: Vec3,
    pub ammo: Ammo,
    pub rounds: u32,
}
