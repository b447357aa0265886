//! The half that decides: it owns every body, and answers for what touches and hurts them.

mod attacks;
mod boons;
mod equipment;
mod fighter;
mod history;
mod influence;
mod mending;
mod reporting;
mod roster;
mod stepping;
mod wounds;

pub use stepping::{Stepped, Verdict};
pub use wounds::channel_of;

use crate::{arena::Site, content::Rules};
use fighter::Fighter;
use history::History;
use keel_contracts::{prelude::*, topics::net::Peer};
use std::{collections::BTreeMap, sync::Arc};
use terra_contracts::{Encounter, Modifier, Tuning};

#[derive(Default, Serialize, Deserialize)]
pub struct Authority {
    fighters: BTreeMap<Entity, Fighter>,
    players: BTreeMap<Peer, Entity>,
    /// Every claim's modifiers, folded together.
    modifiers: BTreeMap<Entity, Modifier>,
    /// The bodies that have bonuses, each with whether any has a condition.
    endowed: BTreeMap<Entity, bool>,
    history: History,
    encounter: Encounter,
    site: Site,
    /// Whether dead players wait to be revived.
    pub is_mortal: bool,
    tuning: Tuning,
}

impl Authority {
    fn rules(&self, ctx: &mut Ctx) -> Arc<Rules> {
        ctx.cache(&self.tuning)
    }

    pub fn load(&mut self, ctx: &mut Ctx) {
        let rules = ctx.content::<Rules>();
        ctx.claim(&rules.catalogue());
        ctx.claim(&rules.dials());
        ctx.set(&self.encounter);
        self.restat_everyone(ctx);
    }

    pub fn tune(&mut self, tuning: Option<&Tuning>, ctx: &mut Ctx) {
        self.tuning = tuning.cloned().unwrap_or_default();
        self.restat_everyone(ctx);
    }
}

/// A time as a count of ticks.
fn ticks(seconds: f32) -> u64 {
    (seconds.min(1e6) * TICK_HZ as f32).round() as u64
}
