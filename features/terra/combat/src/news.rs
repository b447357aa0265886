//! Carries what befalls a body to the clients that may know of it. An event that simply went down would give a cloaked
//! body away to all of them.

use keel_contracts::prelude::*;
use terra_contracts::{Blocked, Healed, Hit, Killed, Missed, Spawned};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.combat.news", down)]
pub enum News {
    Spawned(Spawned),
    Healed(Healed),
    Hit(Hit),
    Missed(Missed),
    Blocked(Blocked),
    Killed(Killed),
}

impl News {
    /// The body that it befell, and the one that did it.
    pub fn parties(self) -> (Entity, Entity) {
        match self {
            Self::Spawned(Spawned { body }) | Self::Healed(Healed { body, .. }) => (body, Entity::NONE),
            Self::Hit(Hit { target, attacker, .. })
            | Self::Missed(Missed { target, attacker, .. })
            | Self::Blocked(Blocked { target, attacker, .. })
            | Self::Killed(Killed { target, attacker, .. }) => (target, attacker),
        }
    }

    /// Sends the event that it holds.
    pub fn announce(self, ctx: &mut Ctx) {
        match self {
            Self::Spawned(it) => ctx.send(it),
            Self::Healed(it) => ctx.send(it),
            Self::Hit(it) => ctx.send(it),
            Self::Missed(it) => ctx.send(it),
            Self::Blocked(it) => ctx.send(it),
            Self::Killed(it) => ctx.send(it),
        }
    }
}
