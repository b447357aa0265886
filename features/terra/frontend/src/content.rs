//! The front end's numbers, words and looks.

use crate::name;
use campaign_contracts::Order;
use keel_contracts::{
    prelude::*,
    topics::{
        canvas::{Color, Point},
        scene::{Environment, Mesh},
        sound::{Music, Sound},
        ui::Theme,
    },
};

const LONGEST_WAIT_SECONDS: f32 = 3600.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// How long a reboot is on offer.
    pub downed_seconds: f32,
    /// The same, while a teammate is on their feet and could help.
    pub aided_seconds: f32,
    pub aid_reach_m: f32,
    pub reboot_cooldown_seconds: f32,
    /// How long a player who has got up cannot be hurt.
    pub grace_seconds: f32,
    /// How long a server has to move a player to another instance.
    pub passage_seconds: f32,
}

impl Content for Rules {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (rules, place) = loader.value::<Self>("rules")?;
        let waits = [
            ("downed_seconds", rules.downed_seconds),
            ("reboot_cooldown_seconds", rules.reboot_cooldown_seconds),
            ("aided_seconds", rules.aided_seconds),
            ("passage_seconds", rules.passage_seconds),
            ("grace_seconds", rules.grace_seconds),
        ];
        for (field, seconds) in waits {
            loader.within(&place, field, seconds, 0.0..=LONGEST_WAIT_SECONDS);
        }
        Some(rules)
    }
}

/// An Order, as Create Character tells of it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Creed {
    pub name: String,
    pub faction: String,
    pub summary: String,
    pub color: Color,
    /// In the order that they open.
    pub subclasses: [String; 5],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Orders {
    fist: Creed,
    magus: Creed,
    hidden: Creed,
}

impl Orders {
    pub fn of(&self, order: Order) -> &Creed {
        [&self.fist, &self.magus, &self.hidden][order as usize]
    }
}

impl Content for Orders {
    fn load(loader: &mut Loader) -> Option<Self> {
        Some(loader.value("orders")?.0)
    }
}

/// What Create Character suggests.
pub struct Names(pub Vec<String>);

impl Content for Names {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (names, place) = loader.value::<Vec<String>>("names")?;
        for (index, name) in names.iter().enumerate() {
            if let Err(why) = name::vet(name, []) {
                loader.reject(place.item(index).problem(format!("{name:?} cannot be a name")).help(why.to_string()));
            }
        }
        if names.len() < usize::from(crate::pool::SLOTS) {
            loader.reject(place.problem("a pad could not fill every slot").help("list at least ten names"));
        }
        Some(Self(names))
    }
}

/// The right half of the horned mark, within 50 units of its middle. Y is down.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    pub outline: Vec<Point>,
    pub eye: Vec<Point>,
    pub lines: Vec<Vec<Point>>,
}

/// The title's backdrop, in which Earth has a radius of 100.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Orbit {
    pub environment: Environment,
    pub earth: Mesh,
    pub ring_radius: f32,
    /// Each is repeated this many times round the Ring, with its X along it and its Z outward.
    pub ring: Vec<(u16, Mesh)>,
}

/// The room in which characters, enemies and ships are shown. It is built for someone 1.8 m tall, seen from +Z.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Studio {
    pub environment: Environment,
    pub room: Mesh,
    pub plinth: Mesh,
    /// What takes the colour of whoever is shown.
    pub trim: Mesh,
    /// What a hangar has with a livery: two banners and a skirt round the plinth, and what the banners hang from.
    pub banners: Mesh,
    pub staves: Mesh,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cues {
    pub granted: Sound,
    pub refused: Sound,
    pub gain: Sound,
    pub deck: Sound,
    pub downed: Sound,
    pub dead: Sound,
    pub risen: Sound,
}

pub struct Look {
    pub theme: Theme,
    pub mark: Mark,
    pub orbit: Orbit,
    pub studio: Studio,
    pub cues: Cues,
    pub music: Music,
}

impl Content for Look {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (theme, mark, orbit) = (loader.value("theme"), loader.value("mark"), loader.value("orbit"));
        let (studio, cues) = (loader.value("studio"), loader.value("sounds"));
        let (music, place) = loader.value::<Music>("music")?;
        music.check(&place, loader);
        Some(Self { theme: theme?.0, mark: mark?.0, orbit: orbit?.0, studio: studio?.0, cues: cues?.0, music })
    }
}
