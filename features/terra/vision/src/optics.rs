//! The authority's record of each player's mode.

use crate::modes::Modes;
use keel_contracts::{prelude::*, topics::net::Peer};
use std::collections::BTreeMap;
use terra_contracts::{Body, Identify, VisionMode};

#[derive(Default, Serialize, Deserialize)]
pub struct Optics {
    dials: BTreeMap<Entity, Dial>,
}

/// Quick presses all count, but the modes that they pass over are never active.
#[derive(Default, Serialize, Deserialize)]
struct Dial {
    active: VisionMode,
    wanted: VisionMode,
    settled_at: u64,
}

impl Optics {
    pub fn load(&mut self, ctx: &mut Ctx) {
        self.dials.iter().for_each(|(body, dial)| ctx.put(*body, &ctx.content::<Modes>().vision(dial.active)));
    }

    /// Gives each player's body its optics.
    pub fn fit(&mut self, entity: Entity, body: Option<&Body>, ctx: &mut Ctx) {
        if body.is_some_and(|body| body.peer.is_some()) {
            ctx.put(entity, &ctx.content::<Modes>().vision(self.dials.entry(entity).or_default().active));
        } else {
            self.dials.remove(&entity);
        }
    }

    pub fn cycle(&mut self, from: Peer, ctx: &mut Ctx) {
        if let Some(dial) = ctx.call(Identify(from)).ok().flatten().and_then(|body| self.dials.get_mut(&body)) {
            dial.wanted = dial.wanted.next();
        }
    }

    pub fn settle(&mut self, ctx: &mut Ctx) {
        let (modes, now) = (ctx.content::<Modes>(), ctx.game_tick());
        for (body, dial) in &mut self.dials {
            if dial.wanted != dial.active && now >= dial.settled_at {
                (dial.active, dial.settled_at) = (dial.wanted, now + u64::from(modes.rules.settle_ticks));
                ctx.put(*body, &modes.vision(dial.active));
            }
        }
    }
}
