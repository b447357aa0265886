//! The materials that kills, caches and missions give.

use super::Material;
use gear_contracts::Quality;
use keel_contracts::{
    content::{Layers, Rows},
    prelude::*,
};
use std::collections::BTreeMap;
use terra_contracts::Rank;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Source {
    Kill(Rank),
    Cache,
    Mission,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Find {
    /// Its chance, by source.
    pub from: BTreeMap<Source, f32>,
    pub one_of: Vec<String>,
    /// The least and the most.
    pub count: (u16, u16),
    pub stamps: BTreeMap<Quality, u16>,
}

impl Default for Find {
    fn default() -> Self {
        Self { from: BTreeMap::new(), one_of: Vec::new(), count: (1, 1), stamps: BTreeMap::new() }
    }
}

impl Find {
    pub(super) fn check(&self, place: &Layers, materials: &Rows<Material>, loader: &mut Loader) {
        let mut is_stamped = false;
        for (index, id) in self.one_of.iter().enumerate() {
            is_stamped |= loader.lookup(materials, id, &place.field("one_of").item(index)).is_some_and(|it| it.stamped);
        }
        let has_stamps = self.stamps.values().any(|weight| *weight > 0);
        let faults = [
            (self.one_of.is_empty(), "one_of", "it gives nothing", "list at least one material"),
            (self.count.0 > self.count.1, "count", "the least is above the most", "swap them"),
            (is_stamped && !has_stamps, "stamps", "its materials need a stamp", "write such as `stamps: {Rare: 1}`"),
            (
                self.from.values().any(|it| !(0.0..=1.0).contains(it)),
                "from",
                "a chance is out of range",
                "write 0 to 1",
            ),
        ];
        for (_, field, problem, help) in faults.into_iter().filter(|fault| fault.0) {
            loader.reject(place.field(field).problem(problem).help(help));
        }
    }

    pub(super) fn draw_stamp(&self, rng: &mut Rng) -> Quality {
        let mut left = rng.below(self.stamps.values().map(|weight| u32::from(*weight)).sum());
        let mut is_drawn = |weight: u16| left.checked_sub(weight.into()).map(|rest| left = rest).is_none();
        self.stamps.iter().find(|(_, weight)| is_drawn(**weight)).map(|(quality, _)| *quality).unwrap_or_default()
    }
}
