//! Everything that is seen and heard, from `content/raid-view/`.

pub mod art;
pub mod look;
pub mod sounds;

use art::Gallery;
use keel_contracts::{content::Layers, prelude::*, topics::sound::Music};
use look::Look;
use sounds::Sounds;
use std::{collections::BTreeMap, ops::RangeInclusive};

/// The look for a preset that has none of its own.
const DEFAULT_LOOK: &str = "default";

pub struct Presentation {
    pub gallery: Gallery,
    pub sounds: Sounds,
    /// It has every score that a look names.
    pub music: BTreeMap<String, Music>,
    looks: BTreeMap<String, Look>,
}

impl Presentation {
    pub fn look(&self, preset: &str) -> &Look {
        self.looks.get(preset).unwrap_or_else(|| &self.looks[DEFAULT_LOOK])
    }
}

impl Content for Presentation {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (art, looks, music) = (loader.table("art"), loader.table::<Look>("looks"), loader.table::<Music>("music"));
        loader.lookup(&looks, DEFAULT_LOOK, &Layers::default());
        for (id, look) in looks.iter() {
            look.check(&looks.place(id), &art, &music, loader);
        }
        for (id, score) in music.iter() {
            for (index, track) in score.tracks.iter().enumerate() {
                if let Err(why) = track.notes() {
                    let help = "a step is a note such as `F#4`, a chord such as `D3+A3`, `-` to hold or `.` to rest";
                    loader.reject(music.place(id).field("tracks").item(index).problem(why).help(help));
                }
            }
        }
        let gallery = Gallery::new(art, loader);
        Some(Self { gallery, sounds: loader.value("sounds")?.0, music: music.into_map(), looks: looks.into_map() })
    }
}

/// Reports a field of what is written at `place`, unless its value is in range.
fn limit(loader: &mut Loader, place: &Layers, field: &str, value: f32, range: RangeInclusive<f32>) {
    if !range.contains(&value) {
        let help = format!("keep it from {} to {}", range.start(), range.end());
        loader.reject(place.field(field).problem(format!("{value} is out of range for `{field}`")).help(help));
    }
}
