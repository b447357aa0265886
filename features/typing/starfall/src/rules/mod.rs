//! The content tables, as the rules read them.

mod catalogue;
mod check;
mod sector;
pub mod tuning;

pub use sector::Sector;

use keel_contracts::{prelude::*, saved};
use starfall_contracts::field::{Act, Entry, Immunity, Kind, Mechanic, Place, Power, Rulebook, Scene, Vulnerability};
use std::collections::BTreeMap;
use tuning::Tuning;

/// Every id in it resolves, and it has a row for each kind.
#[derive(Clone, Serialize, Deserialize)]
pub struct Rules {
    pub tuning: Tuning,
    pub sectors: BTreeMap<String, Sector>,
    pub enemies: BTreeMap<Kind, Enemy>,
    pub formations: BTreeMap<String, Formation>,
    pub events: BTreeMap<String, Event>,
    pub bosses: BTreeMap<String, Boss>,
    pub voices: BTreeMap<String, Voice>,
    pub scenes: Vec<Staging>,
    pub readings: Readings,
    guide: Guide,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Enemy {
    kind: Kind,
    pub name: String,
    role: String,
    about: String,
    pub reads: Reads,
    #[serde(default)]
    pub attack: Option<Attack>,
    #[serde(default)]
    pub immunity: Immunity,
    /// What it deals if it gets through as a boss's escort.
    #[serde(default)]
    pub escort_damage: f32,
}

/// What a kind carries.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Reads {
    /// Of this many letters.
    Word(usize, usize),
    Phrase,
    /// Of this many words.
    Sentence(usize, usize),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Attack {
    /// It holds a station, fires, and withdraws.
    Station { shots: u8, damage: f32, per_word: f32 },
    /// It comes all the way down. Each shot on the way takes a quarter of the damage with it.
    Dive { shots: u8, damage: f32 },
    /// It fires for as long as it lives: this often in its group's priced time.
    Repeat { shots: f32, damage: f32 },
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Formation {
    pub name: String,
    pub pressure: f32,
    /// Every second ship comes with the one before it.
    #[serde(default)]
    pub is_paired: bool,
    pub mix: Vec<(Kind, f32)>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Event {
    name: String,
    about: String,
    pub window_ms: u32,
    /// These three shape the wave's plan, so they outlast the window.
    pub formation: Option<String>,
    pub extra_letters: usize,
    pub is_hidden: bool,
    /// These four multiply, inside the window.
    pub heat: f32,
    pub clean_charge: f32,
    pub salvage: f32,
    pub rocks: f32,
}

impl Default for Event {
    fn default() -> Self {
        let (name, about, window_ms, formation, extra_letters, is_hidden) = Default::default();
        let [heat, clean_charge, salvage, rocks] = [1.0; 4];
        Self { name, about, window_ms, formation, extra_letters, is_hidden, heat, clean_charge, salvage, rocks }
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boss {
    name: String,
    #[serde(default)]
    pub is_mini: bool,
    taunt: String,
    scan: String,
    /// With none, it transmits the lexicon's prose.
    #[serde(default)]
    voice: Option<String>,
    phases: Vec<Mechanic>,
    /// In turn: the hits, the damage of each, and the escorts.
    pub volleys: Vec<(u8, f32, u8)>,
    pub escort: Kind,
    #[serde(default)]
    pub profile: Vulnerability,
    /// What it is in other sectors.
    #[serde(default)]
    variants: BTreeMap<String, Variant>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Variant {
    name: String,
    phases: Vec<Mechanic>,
    #[serde(default)]
    voice: Option<String>,
}

/// What a boss says. Its lines are plain text, with one space between words.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Voice {
    /// The words that drop its shield.
    pub commands: Vec<String>,
    pub lines: Vec<String>,
}

impl Boss {
    /// Its name and its phases in a sector.
    pub fn in_sector(&self, sector: &str) -> (&str, &[Mechanic]) {
        self.variants.get(sector).map_or((&self.name, &self.phases), |variant| (&variant.name, &variant.phases))
    }

    /// The id of its voice in a sector.
    pub fn voice(&self, sector: &str) -> Option<&str> {
        self.variants.get(sector).and_then(|variant| variant.voice.as_deref()).or(self.voice.as_deref())
    }
}

/// A rehearsal's opening.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Staging {
    pub scene: Scene,
    pub ships: Vec<Prop>,
    /// As a share of the whole.
    #[serde(default)]
    pub hull: Option<f32>,
    #[serde(default)]
    pub charge: f32,
    #[serde(default)]
    pub demo: Vec<Demo>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prop {
    pub kind: Kind,
    pub text: String,
    pub at: Place,
    #[serde(default)]
    pub fires_ms: Option<f32>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Demo {
    Type(String),
    Act(Act),
}

/// Added to the lexicon's own.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Readings {
    pub phrases: Vec<String>,
    pub sentences: Vec<String>,
    /// Each is dealt to the hand that can type it alone.
    pub one_handed: Vec<String>,
    /// They stand in for a player's weak keys.
    pub awkward_keys: String,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Guide {
    mechanics: BTreeMap<Mechanic, Entry>,
    powers: BTreeMap<Power, Entry>,
}

/// FNV-1a, of a value as it is saved.
pub fn digest(value: &impl Serialize) -> u64 {
    keel_contracts::digest(saved::encode(value))
}

impl Rules {
    pub fn rulebook(&self) -> Rulebook {
        Rulebook(digest(self))
    }

    pub fn enemy(&self, kind: Kind) -> &Enemy {
        &self.enemies[&kind]
    }

    /// The name of a boss, a mini-boss or an event.
    pub fn foe_name<'a>(&'a self, id: &'a str, sector: &str) -> &'a str {
        let boss = self.bosses.get(id).map(|boss| boss.in_sector(sector).0);
        boss.or(self.events.get(id).map(|event| event.name.as_str())).unwrap_or(id)
    }

    pub fn staging(&self, scene: Scene) -> Option<&Staging> {
        self.scenes.iter().find(|staging| staging.scene == scene)
    }
}
