//! The Results of one match. They are stored as they are here, so a new field needs a default.

use campaign_contracts::{CharacterId, Order};
use keel_contracts::{prelude::*, topics::store::Owner};
use market_contracts::finery::Prestige;
use realm_contracts::Mode;
use std::{collections::BTreeMap, ops::AddAssign};
use terra_contracts::{FlowTier, ItemKind, Seat};

/// What a kill was made with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Means {
    Gun,
    Melee,
    Tentacle,
    Ordnance,
    Skill,
    Takedown,
}

/// The counts of a match, which add up to those of a career.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[serde(default)]
pub struct Tally {
    pub kills: BTreeMap<Means, u32>,
    pub assists: u32,
    pub deaths: u32,
    /// Gun kills, to the head.
    pub precision_kills: u32,
    /// They are skill kills too.
    pub ultimate_kills: u32,
    pub best_streak: u32,
    pub captures: u32,
    pub seconds: u32,
    pub alive_seconds: u32,
    pub longest_life_seconds: u32,
    pub lives: u32,
}

impl Tally {
    pub fn kills(&self) -> u32 {
        self.kills.values().sum()
    }

    pub fn kills_by(&self, means: Means) -> u32 {
        self.kills.get(&means).copied().unwrap_or(0)
    }

    pub fn defeats(&self) -> u32 {
        self.kills() + self.assists
    }

    pub fn kill_ratio(&self) -> f32 {
        realm_contracts::kill_ratio(self.kills(), self.deaths)
    }

    /// As the kill ratio, with an assist for half a kill.
    pub fn kda(&self) -> f32 {
        realm_contracts::kill_ratio(2 * self.kills() + self.assists, self.deaths) / 2.0
    }

    pub fn efficiency(&self) -> f32 {
        realm_contracts::efficiency(self.kills(), self.assists, self.deaths)
    }

    pub fn average_life_seconds(&self) -> u32 {
        self.alive_seconds / self.lives.max(1)
    }
}

impl AddAssign<&Self> for Tally {
    fn add_assign(&mut self, more: &Self) {
        more.kills.iter().for_each(|(means, kills)| *self.kills.entry(*means).or_default() += kills);
        self.assists += more.assists;
        self.deaths += more.deaths;
        self.precision_kills += more.precision_kills;
        self.ultimate_kills += more.ultimate_kills;
        self.best_streak = self.best_streak.max(more.best_streak);
        self.captures += more.captures;
        self.seconds += more.seconds;
        self.alive_seconds += more.alive_seconds;
        self.longest_life_seconds = self.longest_life_seconds.max(more.longest_life_seconds);
        self.lives += more.lives;
    }
}

/// What was done with one seat's weapon, or with a whole family's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[serde(default)]
pub struct Usage {
    pub name: String,
    pub kills: u32,
    pub precision_kills: u32,
    pub assists: u32,
    pub damage: f64,
    pub seconds: u32,
    /// The matches in which it was the best weapon.
    pub primaries: u32,
}

impl AddAssign<&Self> for Usage {
    fn add_assign(&mut self, more: &Self) {
        self.name.clone_from(&more.name);
        self.kills += more.kills;
        self.precision_kills += more.precision_kills;
        self.assists += more.assists;
        self.damage += more.damage;
        self.seconds += more.seconds;
        self.primaries += more.primaries;
    }
}

/// A Receiver or a melee family, by its id.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Family {
    Gun(String),
    Melee(String),
}

impl Family {
    pub fn of(kind: ItemKind, id: String) -> Self {
        if kind == ItemKind::Gun { Self::Gun(id) } else { Self::Melee(id) }
    }
}

pub type Mastery = BTreeMap<Family, Usage>;

/// The family with the most kills, and then the most damage, if any has done harm.
pub fn best_of(mastery: &Mastery) -> Option<(&Family, &Usage)> {
    mastery.iter().filter(|(_, usage)| usage.damage > 0.0).max_by_key(|(_, usage)| (usage.kills, usage.damage as u64))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Score {
    pub base: u32,
    pub objective: u32,
    /// Each with its name.
    pub multipliers: Vec<(String, f32)>,
    pub reward: u32,
}

impl Score {
    pub fn total(&self) -> u32 {
        self.base + self.objective
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Outcome {
    Underway,
    Won,
    Drew,
    Lost,
    /// A player who did not stay to the end, or a bot that gave way to one.
    Left,
}

impl Outcome {
    pub fn is_loss(self) -> bool {
        matches!(self, Self::Lost | Self::Left)
    }
}

/// One row of the Results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Line {
    /// It stays the same as rows change places.
    pub number: u8,
    pub name: String,
    /// Their club's tag, if its badge was visible.
    #[serde(default)]
    pub club: Option<String>,
    #[serde(default)]
    pub prestige: Option<Prestige>,
    /// A bot has none.
    pub character: Option<(CharacterId, Order)>,
    pub side: u8,
    pub outcome: Outcome,
    /// An activity that is not scored has neither.
    pub standing: Option<u8>,
    pub score: Option<Score>,
    pub tally: Tally,
    pub peak_flow: FlowTier,
    /// A family's name.
    pub best_weapon: Option<String>,
    pub seats: BTreeMap<Seat, Usage>,
    pub triumphs: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct TeamLine {
    pub name: String,
    pub score: u32,
    pub standing: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Ending {
    ScoreLimit,
    TimeLimit,
    Cleared,
    Failed,
    /// Every player had left.
    Abandoned,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Heading {
    /// No other match has it, on any server. It is never shown.
    pub id: String,
    pub activity: String,
    pub mode: Mode,
    pub size: u8,
    /// Its area's name.
    pub place: String,
    pub began_unix_seconds: u64,
    pub seconds: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Recap {
    pub heading: Heading,
    /// There is none while it is under way, nor in what is kept for a player who left before the end.
    pub ending: Option<Ending>,
    /// By side. A Raid or a Vault has none.
    pub teams: Vec<TeamLine>,
    /// Best first.
    pub lines: Vec<Line>,
}

impl Recap {
    pub fn line_of(&self, character: CharacterId) -> Option<&Line> {
        self.lines.iter().find(|line| line.character.is_some_and(|(id, _)| id == character))
    }
}

impl Line {
    /// Its account, unless it is a bot's or that of this character.
    pub fn other_than(&self, me: Option<CharacterId>) -> Option<Owner> {
        self.character.map(|(id, _)| id.owner()).filter(|owner| Some(*owner) != me.map(|me| me.owner()))
    }
}
