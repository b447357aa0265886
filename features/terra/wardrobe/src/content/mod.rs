//! The catalogue of looks, and the feature's own numbers and sounds.

mod picture;
mod recipe;

pub use recipe::{Club, Recipe};

use keel_contracts::{
    prelude::*,
    rate::Pace,
    topics::{canvas::Color, sound::Sound},
};
use market_contracts::{
    finery::Prestige,
    looks::{EXCLUSIVE_LOOK, Kind, LOOK, Look, Looks, LooksOnly, OPEN_LOOK},
};
use std::collections::BTreeMap;

const MAX_ID_BYTES: usize = 64;
/// A title must fit over a nameplate.
const MAX_NAME_CHARS: usize = 24;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: String,
    about: String,
    color: Color,
    #[serde(default)]
    exclusive: bool,
    is: Recipe,
}

pub struct Catalogue {
    pub looks: Looks,
    recipes: BTreeMap<String, Recipe>,
}

impl Catalogue {
    pub fn kind(&self, id: &str) -> Option<Kind> {
        self.recipes.get(id).map(Recipe::kind)
    }

    pub fn recipe(&self, id: &str) -> Option<(Color, &Recipe)> {
        Some((self.looks.0.get(id)?.color, self.recipes.get(id)?))
    }

    pub fn prestige(&self, id: &str) -> Option<Prestige> {
        let (color, &Recipe::Prestige { chevrons }) = self.recipe(id)? else { return None };
        Some(Prestige { label: self.looks.0[id].name.clone(), color, chevrons })
    }

    pub fn club(&self, id: &str) -> Option<&Club> {
        if let Some(Recipe::Club(club)) = self.recipes.get(id) { Some(club) } else { None }
    }
}

impl Content for Catalogue {
    fn load(loader: &mut Loader) -> Option<Self> {
        let rows = loader.table::<LooksOnly<Entry>>("looks");
        for (id, LooksOnly(entry)) in rows.iter() {
            let place = rows.place(id);
            let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte));
            if !is_plain || !(1..=MAX_ID_BYTES).contains(&id.len()) {
                let help = format!("use 1 to {MAX_ID_BYTES} letters, digits, `_`, `-` and `.`");
                loader.reject(place.problem(format!("{id:?} cannot be a look's id")).help(help));
            }
            if !(1..=MAX_NAME_CHARS).contains(&entry.name.chars().count()) {
                let help = format!("give it 1 to {MAX_NAME_CHARS} characters");
                loader.reject(place.field("name").problem("the name is empty or too long").help(help));
            }
            if entry.is.kind() == Kind::Club && !entry.exclusive {
                loader.reject(place.problem("a club is never sold").help("add `exclusive: true`"));
            }
            if let Err((problem, help)) = entry.is.check() {
                loader.reject(place.field("is").problem(problem).help(help));
            }
        }
        let (mut looks, mut recipes) = (BTreeMap::new(), BTreeMap::new());
        for (id, LooksOnly(Entry { name, about, color, exclusive, is })) in rows.into_map() {
            let picture = picture::draw(&name, color, &is);
            looks.insert(id.clone(), Look { name, about, kind: is.kind(), color, is_exclusive: exclusive, picture });
            recipes.insert(id, is);
        }
        loader.offer(LOOK, looks.keys());
        for (kind, is_exclusive) in [(OPEN_LOOK, false), (EXCLUSIVE_LOOK, true)] {
            loader.offer(kind, looks.iter().filter(|(_, look)| look.is_exclusive == is_exclusive).map(|(id, _)| id));
        }
        Some(Self { looks: Looks(looks), recipes })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// How often a player may change what they wear.
    pub changes: Pace,
    pub emotes: Pace,
}

impl Content for Rules {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (rules, place) = loader.value::<Self>("rules")?;
        rules.changes.check(&place.field("changes"), loader);
        rules.emotes.check(&place.field("emotes"), loader);
        Some(rules)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cues {
    pub worn: Sound,
    pub refused: Sound,
    pub unlocked: Sound,
    pub emote: Sound,
}

impl Content for Cues {
    fn load(loader: &mut Loader) -> Option<Self> {
        loader.value("sounds").map(|(cues, _)| cues)
    }
}
