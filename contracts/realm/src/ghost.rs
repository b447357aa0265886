//! Ghosts: staff who are seated in an instance to watch it, with no body and no place among its players.

use keel_contracts::{
    glam::{Vec2, Vec3},
    prelude::*,
    topics::net::Peer,
};
use std::collections::BTreeSet;
use terra_contracts::{Cloak, Reveal, Vision};

/// In the services' world: makes a ghost of a player in the instance of this name, or with none sends one back to their
/// area. It answers whether it did. A player in a match stays in it, and an instance with no players takes no ghost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "terra.realm.haunt", reply = bool)]
pub struct Haunt {
    pub peer: Peer,
    pub instance: Option<String>,
}

/// In the services' world: this server's ghosts, who are not in the [`Presence`](crate::Presence). One is sent back
/// when the last player has left.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "terra.realm.ghosts")]
pub struct Ghosts(pub BTreeSet<Peer>);

/// From the services to an instance: this client is a ghost there, until it is [expected](crate::Expect).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.realm.expect-ghost")]
pub struct ExpectGhost(pub Peer);

/// In an instance: `combat` gives these clients no body, so nothing that they ask for is done. No cloak hides from them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(claim = "terra.realm.bodiless")]
pub struct Bodiless(pub BTreeSet<Peer>);

/// In a ghost's own world: how `combat` should move the camera. `Me` is then a dead pose whose body is `Entity::NONE`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(claim = "terra.realm.drift")]
pub struct Drift {
    /// The body to ride behind, while it is in sight.
    pub follows: Option<Entity>,
    /// Rightward, upward, and along the look.
    pub fly_mps: Vec3,
    /// The right stick, right and up.
    pub stick: Vec2,
}

/// The vision of the client whose body this is. A ghost has no body, and sees through every cloak. It takes
/// `may_read::<Vision>()`.
pub fn sight(me: Entity, stage: &mut Stage) -> Vision {
    if me != Entity::NONE {
        return stage.row(me).unwrap_or_default();
    }
    let reveals = Cloak::ALL.map(|cloak| Reveal { cloak, strength: 1.0, range_m: f32::INFINITY });
    Vision { reveals: reveals.into(), ..Vision::default() }
}
