//! What crosses between the halves of `lab`.

use crate::{Assignment, Encounter, Hand, Overrides, Seat, Tuning};
use keel_contracts::prelude::*;

/// A change that a player asks for. An authority whose lab is off refuses them all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(request = "terra.lab.errand")]
pub enum Errand {
    /// Fills or empties one of the player's seats.
    Equip {
        seat: Seat,
        item: Option<String>,
    },
    Fit {
        seat: Seat,
        socket: String,
        part: String,
    },
    /// As [`Override`](crate::Override), for one of the player's guns.
    Override {
        seat: Seat,
        gun: String,
        overrides: Overrides,
    },
    Assign {
        assignment: Assignment,
        seat: Seat,
    },
    ShieldHand(Hand),
    /// Fills the player's bars, Energy and ammunition.
    Restore,
    Turn {
        dial: String,
        value: f32,
    },
    /// Replaces every dial.
    Retune(Tuning),
    SetEncounter(Encounter),
    /// Puts a dummy ahead of the player. `kind` is the id of its row.
    Spawn {
        kind: String,
        level: u8,
        distance_m: f32,
    },
    ClearDummies,
}

/// How many dummies the lab has made and not yet cleared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "terra.lab.dummies", down, mods = listen)]
pub struct Dummies(pub u32);
