//! What a test has the accomplice do on a server.

use crate::links::{crafting::Order, loot::PickUp};
use gear_contracts::{Ask, Quality, Roll};
use keel_contracts::prelude::*;

/// Send it in the client's world. It goes up as a request, and an [`Echo`] follows whatever comes of it.
#[derive(Clone, Serialize, Deserialize, Data)]
#[topic(event = "test.accomplice.plot")]
pub enum Plot {
    Ask(Ask),
    Order(Order),
    PickUp(PickUp),
    Favour(Favour),
}

/// What only a feature on the server could do to the player who asks.
#[derive(Clone, Serialize, Deserialize, Data)]
#[topic(request = "test.accomplice.favour")]
pub enum Favour {
    Nothing,
    Grant(Roll),
    /// Five hundred of each.
    Supply(Vec<(String, Option<Quality>)>),
    Travel(String),
    /// Stands at a site, and uses it.
    Use(String),
    /// Hits the accomplice's dummy, which appears at the player's feet if it is not alive.
    Strike(f32),
    /// Is hit by the dummy.
    Suffer(f32),
    /// Has the dummy go on firing, or stop.
    Barrage(bool),
}

#[derive(Serialize, Deserialize, Data)]
#[topic(event = "test.accomplice.echo", down)]
pub struct Echo;

/// In an instance: its database has gone out of reach, or is within it.
#[derive(Serialize, Deserialize, Data)]
#[topic(state = "test.accomplice.outage")]
pub struct Outage(pub bool);
