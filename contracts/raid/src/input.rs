//! Directions, and the controls that a pilot holds.

use keel_contracts::prelude::*;

/// Left or right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Side {
    Left,
    #[default]
    Right,
}

impl Side {
    /// The side that a distance along x points to. Zero is right.
    pub fn of(dx: f32) -> Self {
        if dx < 0.0 { Self::Left } else { Self::Right }
    }

    /// -1 for left and 1 for right.
    pub fn sign(self) -> f32 {
        Facing::from(self).sign()
    }

    /// The other side.
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::of(-self.sign())
    }
}

/// Which way the craft points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Facing {
    Left,
    /// Toward the viewer. Only a craft with three facings can.
    Front,
    #[default]
    Right,
}

impl Facing {
    /// -1 for left, 0 for front and 1 for right.
    pub fn sign(self) -> f32 {
        match self {
            Self::Left => -1.0,
            Self::Front => 0.0,
            Self::Right => 1.0,
        }
    }

    /// The side, unless it is front.
    pub fn side(self) -> Option<Side> {
        (self != Self::Front).then(|| Side::of(self.sign()))
    }
}

impl From<Side> for Facing {
    fn from(side: Side) -> Self {
        match side {
            Side::Left => Self::Left,
            Side::Right => Self::Right,
        }
    }
}

/// Who flies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Pilot {
    /// A person: this is a real game.
    Player,
    /// A feature: this is a demo.
    #[default]
    Autopilot,
}

/// The controls as they are held. The simulation finds the presses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct RaidInput {
    /// The stick, from -1 (left) to 1. A craft that thrusts the way it faces turns that way and thrusts.
    pub x: f32,
    /// The stick, from -1 (up) to 1.
    pub y: f32,
    /// Pushes the way the craft faces, in [`ThrustMode::Facing`](crate::ThrustMode::Facing).
    pub thrust: bool,
    /// Asks to face this way.
    pub face: Option<Facing>,
    /// Each press turns one facing toward this side.
    pub turn: Option<Side>,
    /// Each press turns to the opposite side.
    pub reverse: bool,
    /// One shot for each press, or a stream from an automatic weapon.
    pub fire: bool,
    /// Each press sets one off.
    pub smart_bomb: bool,
    /// Each press jumps, unless the craft is landed or has no hyperspace.
    pub hyperspace: bool,
}

/// What a pilot holds. Send it every tick, before `Phase::Simulate`: silence lets go of everything.
///
/// Only the pilot of the game in progress is heard. Several in one tick combine.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "raid.controls", mods = open)]
pub struct Controls {
    pub pilot: Pilot,
    pub input: RaidInput,
}
