//! Everything that is seen, heard and taught, from `content/starfall-view/`.

pub mod craft;
pub mod lessons;
pub mod sky;
pub mod sounds;
pub mod weather;

use craft::{Craft, Fleet};
use keel_contracts::{content::Layers, prelude::*, topics::sound::Music};
use lessons::Lesson;
use sky::{Region, Sky};
use sounds::Sounds;
use starfall_contracts::field::{HOME, Kind};
use std::collections::BTreeMap;
use weather::Weather;

/// The scores that play in every sector.
pub const BOSS_MUSIC: &str = "boss";
pub const DEBRIEF_MUSIC: &str = "debrief";

pub struct Presentation {
    /// It has every craft that the fleet names.
    craft: BTreeMap<String, Craft>,
    fleet: Fleet,
    /// It has Home, and each has a sky.
    regions: BTreeMap<String, Region>,
    /// By the id of its event.
    pub weather: BTreeMap<String, Weather>,
    pub sounds: Sounds,
    /// It has every score that a region names, and the two above.
    pub music: BTreeMap<String, Music>,
    /// Each has a step.
    pub lessons: BTreeMap<String, Lesson>,
}

impl Presentation {
    pub fn enemy(&self, kind: Kind) -> &Craft {
        &self.craft[self.fleet.enemies.get(&kind).unwrap_or(&self.fleet.any_enemy)]
    }

    /// A boss flies the craft of its own id, unless its sector has another for it.
    pub fn boss(&self, id: &str, sector: &str) -> &Craft {
        let id = self.region(sector).refits.get(id).map_or(id, String::as_str);
        self.craft.get(id).unwrap_or_else(|| &self.craft[&self.fleet.any_boss])
    }

    pub fn region(&self, sector: &str) -> &Region {
        self.regions.get(sector).unwrap_or_else(|| &self.regions[HOME])
    }

    /// The sky over a sector's `group`, counting from 0.
    pub fn sky(&self, sector: &str, group: usize) -> &Sky {
        let skies = &self.region(sector).skies;
        &skies[group % skies.len()]
    }
}

impl Content for Presentation {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (craft, music) = (loader.table::<Craft>("craft"), loader.table::<Music>("music"));
        let (regions, lessons) = (loader.table::<Region>("sectors"), loader.table::<Lesson>("lessons"));
        let (sounds, fleet) = (loader.value("sounds"), loader.value::<Fleet>("fleet"));
        let (fleet, place) = fleet?;
        for id in fleet.enemies.values().chain([&fleet.any_enemy, &fleet.any_boss]) {
            loader.lookup(&craft, id, &place);
        }
        craft.iter().for_each(|(id, row)| loader.within(&craft.place(id), "radius", row.radius, 4.0..=160.0));
        loader.lookup(&regions, HOME, &Layers::default());
        for (id, region) in regions.iter() {
            let place = regions.place(id);
            loader.lookup(&music, &region.music, &place.field("music"));
            for refit in region.refits.values() {
                loader.lookup(&craft, refit, &place.field("refits"));
            }
            if region.skies.is_empty() {
                loader.reject(place.field("skies").problem("it has no sky").help("give it one or more"));
            }
        }
        for id in [BOSS_MUSIC, DEBRIEF_MUSIC] {
            loader.lookup(&music, id, &Layers::default());
        }
        music.iter().for_each(|(id, score)| score.check(&music.place(id), loader));
        for (id, _) in lessons.iter().filter(|(_, lesson)| lesson.steps.is_empty()) {
            loader.reject(lessons.place(id).field("steps").problem("it teaches nothing").help("give it a step"));
        }
        Some(Self {
            craft: craft.into_map(),
            fleet,
            regions: regions.into_map(),
            weather: loader.table("weather").into_map(),
            sounds: sounds?.0,
            music: music.into_map(),
            lessons: lessons.into_map(),
        })
    }
}
