//! What a body is told to do in one tick, by a player or by anything else.

use crate::{Hand, Look, StanceChoice};
use keel_contracts::{glam::Vec2, prelude::*};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Input {
    /// Right and forward of the look, no longer than 1.
    pub walk: Vec2,
    pub look: Look,
    /// Held: it sprints whenever it may.
    pub sprint: bool,
    /// Held.
    pub crouch: bool,
    /// Pressed: a vault, a wall run, a wall jump, a jump or a double jump, by what is at hand.
    pub jump: bool,
    /// A double tap: a dodge, a roll or a wall-to-wall dash.
    pub dodge: Option<Heading>,
    /// Held: the left mouse button or the right trigger, which works the right hand.
    pub attack: bool,
    /// Held: the right mouse button or the left trigger, which aims or works the left hand.
    pub aim: bool,
    /// Held: Melee Strike.
    pub strike: bool,
    pub stance: Option<StanceChoice>,
}

/// A way to move, from where a body looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Heading {
    Forward,
    Back,
    Left,
    Right,
}

impl Heading {
    /// As [`Input::walk`].
    pub fn walk(self) -> Vec2 {
        [Vec2::Y, Vec2::NEG_Y, Vec2::NEG_X, Vec2::X][self as usize]
    }
}

/// A button in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Pull {
    #[default]
    Up,
    Pressed,
    Held,
    Released,
}

impl Pull {
    /// Whether it is pressed or held.
    pub fn is_down(self) -> bool {
        matches!(self, Self::Pressed | Self::Held)
    }

    /// What it is one tick on.
    #[must_use]
    pub fn next(self, down: bool) -> Self {
        match (self.is_down(), down) {
            (false, false) => Self::Up,
            (false, true) => Self::Pressed,
            (true, true) => Self::Held,
            (true, false) => Self::Released,
        }
    }
}

/// The attack buttons, after the stance has routed them. A hand's trigger is down only while the hand
/// holds a gun or a melee weapon and is free to use it: not while drawing it, blocking, vaulting,
/// staggered, rooted or dead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub struct Triggers {
    pub left: Pull,
    pub right: Pull,
    /// Melee Strike, in any stance. With no melee weapon in hand, it strikes with the wrist's.
    pub strike: Pull,
}

impl Triggers {
    pub fn of(self, hand: Hand) -> Pull {
        match hand {
            Hand::Left => self.left,
            Hand::Right => self.right,
        }
    }
}
