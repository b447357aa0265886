//! Loads the presets, checks them all, and builds the one that the experience chose.

mod check;
mod limits;
mod options;

pub use limits::MOST_TARGETS;

use crate::terrain;
use keel_contracts::prelude::*;
use options::Options;
use raid_contracts::{Definition, Preset};

/// The definition in force.
pub struct Chosen(pub Definition);

impl Content for Chosen {
    fn load(loader: &mut Loader) -> Option<Self> {
        let presets = loader.table::<Preset>("presets");
        let mut sound = Vec::new();
        for (id, preset) in presets.iter() {
            let flaws = limits::flaws(preset);
            sound.extend(flaws.is_empty().then_some(id));
            flaws.iter().for_each(|flaw| loader.reject(flaw.problem(&presets.place(id))));
        }
        let (options, place) = (loader.settings::<Options>()?, loader.settings_place());
        let id = options.preset.clone().or(presets.iter().next().map(|(id, _)| id.to_owned())).unwrap_or_default();
        let chosen = loader.lookup(&presets, &id, &place.field("preset"))?;
        // Options are judged against a sound preset, so that they are not blamed for its flaws.
        let preset = sound.contains(&&*id).then(|| options.apply(chosen, &place))?;
        let preset = preset.map_err(|problems| problems.into_iter().for_each(|it| loader.reject(it))).ok()?;
        Some(Self(Definition { id, terrain: terrain::build(&preset.world), preset }))
    }
}
