//! What there is to fly, and how far the player has come.

use super::{Immunity, Kind, Mechanic, Power};
use keel_contracts::Data;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// Tiers count from 1.
pub const TIERS: u8 = 19;
/// The id of the first sector.
pub const HOME: &str = "home";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
pub struct Mission {
    pub sector: String,
    pub tier: u8,
    pub start_wave: u32,
}

impl Default for Mission {
    fn default() -> Self {
        Self { sector: HOME.into(), tier: 1, start_wave: 1 }
    }
}

/// For menus and the guide. It changes only with the content, so keep a copy.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "starfall.catalogue", mods = listen)]
pub struct Catalogue {
    /// Home first. None is ever locked.
    pub sectors: Vec<SectorEntry>,
    pub enemies: BTreeMap<Kind, EnemyEntry>,
    /// Bosses and mini-bosses, by id.
    pub bosses: BTreeMap<String, BossEntry>,
    /// `about` says what to do.
    pub mechanics: BTreeMap<Mechanic, Entry>,
    pub events: BTreeMap<String, Entry>,
    pub powers: BTreeMap<Power, Entry>,
    /// The shares that each lap of the roster adds to a boss's transmissions, and to its hits.
    #[serde(default)]
    pub lap_length: f32,
    #[serde(default)]
    pub lap_damage: f32,
}

impl Catalogue {
    pub fn sector(&self, id: &str) -> Option<&SectorEntry> {
        self.sectors.iter().find(|sector| sector.id == id)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub name: String,
    pub about: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct SectorEntry {
    /// `home`, `belt`, `deep-field` or `rift`.
    pub id: String,
    pub name: String,
    pub about: String,
    /// Both are advice.
    pub recommended_level: u32,
    pub recommended_power: u32,
    /// What it multiplies damage and loot by.
    pub toughness: f32,
    pub loot: f32,
    /// Each ends with a boss.
    pub groups: Vec<Group>,
    /// What Flight Control says of each wave, from the first. Only Home has any.
    pub dispatches: Vec<String>,
}

impl SectorEntry {
    pub fn group(&self, wave: u32) -> Option<&Group> {
        self.groups.iter().find(|group| (group.first_wave..=group.last_wave).contains(&wave))
    }

    /// What a tier asks for in the first group, and in the last.
    pub fn wpm_range(&self, tier: u8) -> (u32, u32) {
        let of = |group: Option<&Group>| group.map_or(0, |group| group.wpm(tier));
        (of(self.groups.first()), of(self.groups.last()))
    }

    /// The highest tier that never asks for more than `wpm`.
    pub fn tier_for(&self, wpm: f32) -> u8 {
        (1..=TIERS).rev().find(|tier| self.wpm_range(*tier).1 as f32 <= wpm).unwrap_or(1)
    }
}

/// Some waves and their boss. A run may start on its first wave once the boss before it is beaten.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Group {
    pub first_wave: u32,
    pub last_wave: u32,
    /// The operation's name and briefing.
    pub operation: Entry,
    /// The boss's id, and its name here.
    pub boss: String,
    pub boss_name: String,
    pub lap: u32,
    /// For each tier, from the first.
    pub wpms: Vec<u32>,
}

impl Group {
    pub fn wpm(&self, tier: u8) -> u32 {
        self.wpms.get(usize::from(tier.saturating_sub(1))).copied().unwrap_or(0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct EnemyEntry {
    pub name: String,
    /// One word for over its warning bar, such as "Raider".
    pub role: String,
    pub about: String,
    pub immunity: Immunity,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct BossEntry {
    pub name: String,
    pub is_mini: bool,
    /// What it says as it arrives.
    pub taunt: String,
    /// What is learned by beating it.
    pub scan: String,
    pub phases: Vec<Mechanic>,
    pub profile: Vulnerability,
    /// The profile in words: what to bring.
    pub advice: String,
}

/// Multipliers on the player's weapon, while its owner holds the field.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
pub struct Vulnerability {
    pub clean: f32,
    pub foul: f32,
    pub splash: f32,
    pub pierce: f32,
}

impl Default for Vulnerability {
    fn default() -> Self {
        Self { clean: 1.0, foul: 1.0, splash: 1.0, pierce: 1.0 }
    }
}

/// What is saved of the player's flights.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "starfall.campaign", mods = listen)]
pub struct Campaign {
    /// What was chosen or flown last. Until then, it has the recommended tier.
    pub selected: Mission,
    /// For the player's pace, in the selected sector.
    pub recommended_tier: u8,
    /// Each sector's start waves that are earned, in order. Wave 1 always is.
    pub checkpoints: BTreeMap<String, Vec<u32>>,
    /// The sectors whose last boss is beaten.
    pub completed: BTreeSet<String>,
    /// The ids of the bosses and mini-bosses that are beaten.
    pub scans: BTreeSet<String>,
    /// The best score and scrap on each wave of the selected sector and tier.
    pub wave_bests: BTreeMap<u32, (u64, u64)>,
}
