//! What a test has the steward do to a player, in their instance.

use keel_contracts::{glam::Vec3, prelude::*};

#[derive(Clone, Serialize, Deserialize, Data)]
#[topic(request = "test.steward.bidding")]
pub enum Bidding {
    Travel(String),
    Place(Vec3),
    Strike(f32),
    /// Kills this body, as the player's doing if that is said.
    Slay(Entity, bool),
    /// Kills every enemy, seen or not.
    Purge,
    /// Stands a dummy in front of them, which holds its trigger down.
    Dummy,
    /// Stands an enemy of this kind in front of them.
    Enemy(String),
    Panic,
    /// Stands a cloaked dummy in front of them.
    Lurker,
}

/// Send it in the client's world.
#[derive(Serialize, Deserialize, Data)]
#[topic(event = "test.steward.bid")]
pub struct Bid(pub Bidding);
