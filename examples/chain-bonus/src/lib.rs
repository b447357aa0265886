//! A new rule for Rescue Raid: quick kills pay more, and a long chain earns a smart bomb.
//!
//! It hears what the raid announces and answers on topics that are open to mods, so it runs isolated.

mod chain;

use chain::{Chain, Rules};
use keel_contracts::prelude::*;
use raid_contracts::{AwardPoints, GrantSmartBombs, KillCause, RaidEvent};

impl Feature for Chain {
    const JOINS: &[&str] = &["raid-defender", "raid-choplifter"];

    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Rules>().sends::<AwardPoints>().sends::<GrantSmartBombs>().sends::<Toast>();
        wiring.on(|chain, event: &RaidEvent, ctx| match event {
            // A smart bomb's kills do not count, or bombs would pay for themselves.
            RaidEvent::EnemyKilled { cause: KillCause::Shot, .. } => {
                let reward = chain.add_link(ctx.game_tick(), ctx.content());
                if reward.points > 0 {
                    ctx.send(AwardPoints(reward.points));
                    ctx.send(Toast::new(format!("Chain of {}: +{}", chain.links, reward.points)));
                }
                if reward.smart_bomb {
                    ctx.send(GrantSmartBombs(1));
                }
            }
            RaidEvent::GameStart { .. } | RaidEvent::CraftDestroyed { .. } => chain.links = 0,
            _ => {}
        });
    }
}

keel_contracts::export!(Chain, name = "chain-bonus");
