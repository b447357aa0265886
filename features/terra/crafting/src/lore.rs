//! What dismantling teaches. Nothing that is learned is ever spent.

use gear_contracts::{Gear, Kind, Quality, Roll};
use keel_contracts::prelude::*;
use std::collections::BTreeSet;
use terra_contracts::{GunSocket, Pattern};

/// A Weapon Frame or an Armor Blueprint.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub struct Recipe {
    pub base: String,
    pub quality: Quality,
    pub package: Option<String>,
}

impl Recipe {
    pub fn of(gear: &Gear) -> Self {
        Self { base: gear.base.clone(), quality: gear.quality, package: gear.package.clone() }
    }

    pub fn roll(&self) -> Roll {
        Roll { base: self.base.clone(), quality: self.quality, package: self.package.clone(), ..Roll::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Lesson {
    Recipe(Recipe),
    /// It fits weapons of its family, from the quality that it came off upward.
    Part {
        family: String,
        socket: String,
        part: String,
        quality: Quality,
    },
    Finish {
        family: String,
        corp: u8,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(table = "terra.crafting.lore", down = owner, mods = listen)]
pub struct Lore(pub BTreeSet<Lesson>);

/// The corps whose finishes there are.
pub const CORPS: std::ops::RangeInclusive<u8> = 1..=5;

pub fn key_word(kind: Kind) -> &'static str {
    if kind.is_weapon() { "Frame" } else { "Blueprint" }
}

impl Lore {
    pub fn recipes(&self) -> impl Iterator<Item = &Recipe> {
        self.0.iter().filter_map(|lesson| if let Lesson::Recipe(recipe) = lesson { Some(recipe) } else { None })
    }

    /// The factory's own part is always known.
    pub fn knows_part(&self, pattern: &Pattern, socket: &GunSocket, part: &str, quality: Quality) -> bool {
        let lesson = |quality| Lesson::Part {
            family: pattern.family.clone(),
            socket: socket.id.clone(),
            part: part.into(),
            quality,
        };
        part == socket.fitted || [Quality::Augmented, quality].into_iter().any(|it| self.0.contains(&lesson(it)))
    }

    /// The id and name of each known part that fits.
    pub fn parts<'a>(&self, pattern: &Pattern, socket: &'a GunSocket, quality: Quality) -> Vec<&'a (String, String)> {
        socket.parts.iter().filter(|(part, _)| self.knows_part(pattern, socket, part, quality)).collect()
    }

    pub fn knows_finish(&self, pattern: &Pattern, corp: u8) -> bool {
        self.0.contains(&Lesson::Finish { family: pattern.family.clone(), corp })
    }

    /// What is new in an item. `pattern` is that of a weapon that takes parts.
    pub fn lessons_in(&self, gear: &Gear, pattern: Option<&Pattern>) -> Vec<Lesson> {
        let mut lessons = BTreeSet::from([Lesson::Recipe(Recipe::of(gear))]);
        let fittings = pattern.into_iter().flat_map(|pattern| {
            pattern.sockets.iter().filter_map(move |socket| Some((pattern, socket, gear.parts.get(&*socket.id)?)))
        });
        for (pattern, socket, fitting) in fittings {
            let (family, part, quality) = (pattern.family.clone(), fitting.part.to_string(), gear.quality);
            lessons.extend(fitting.finish.map(|corp| Lesson::Finish { family: family.clone(), corp }));
            if !self.knows_part(pattern, socket, &part, quality) {
                lessons.insert(Lesson::Part { family, socket: socket.id.clone(), part, quality });
            }
        }
        lessons.difference(&self.0).cloned().collect()
    }
}
