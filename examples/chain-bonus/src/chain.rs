//! What a chain of kills earns.

use keel_contracts::prelude::*;
use std::num::NonZeroU32;

/// From `content/chain-bonus/rules.ron`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    window_s: f32,
    points_per_link: u32,
    links_per_bomb: NonZeroU32,
}

impl Content for Rules {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (rules, place) = loader.value::<Self>("rules")?;
        if !(0.1..=60.0).contains(&rules.window_s) {
            loader.reject(place.field("window_s").problem("`window_s` is out of range").help("write 0.1 to 60"));
        }
        Some(rules)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Chain {
    pub links: u32,
    /// In game time, so a pause does not break the chain.
    last_kill_tick: u64,
}

pub struct Reward {
    pub points: u32,
    pub smart_bomb: bool,
}

impl Chain {
    pub fn add_link(&mut self, tick: u64, rules: &Rules) -> Reward {
        let gap_s = tick.saturating_sub(self.last_kill_tick) as f32 / TICK_HZ as f32;
        self.links = if gap_s <= rules.window_s { self.links + 1 } else { 1 };
        self.last_kill_tick = tick;
        Reward {
            points: (self.links - 1).saturating_mul(rules.points_per_link),
            smart_bomb: self.links % rules.links_per_bomb == 0,
        }
    }
}
