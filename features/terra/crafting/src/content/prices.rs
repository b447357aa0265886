//! What each kind of work costs.

use super::Material;
use gear_contracts::{Quality, Side};
use keel_contracts::{
    content::{Layers, Rows},
    prelude::*,
};
use std::collections::BTreeMap;

/// Counts by material, yet to be stamped.
pub type Price = BTreeMap<String, u32>;

/// `prices.ron` says what each is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prices {
    pub forge: BTreeMap<Quality, Price>,
    pub affixes: BTreeMap<Quality, Price>,
    pub chosen_part: Price,
    pub salvage_percent: u8,
    pub station_percent: u8,
    pub station_reach_m: f32,
    pub combat_seconds: u16,
    pub install: Price,
    pub part_count: u32,
    pub finish: Price,
    pub etch: BTreeMap<Side, Price>,
    pub bands: Vec<[u8; 3]>,
    pub trait_change: Price,
    pub trait_unlock: Price,
    pub shiv_spec: Price,
    pub bore: Price,
    pub bore_per_well: Price,
    pub masterwork: Price,
    pub unsocket: Price,
    pub artifact_in: Price,
    pub artifact_out: Price,
    pub chord: Price,
    pub upgrade: Price,
    pub repair: Price,
    pub repair_broken: Price,
    pub sandbox_count: u32,
}

impl Prices {
    pub(super) fn check(&self, place: &Layers, materials: &Rows<Material>, loader: &mut Loader) {
        let flat = [
            ("chosen_part", &self.chosen_part),
            ("install", &self.install),
            ("finish", &self.finish),
            ("trait_change", &self.trait_change),
            ("trait_unlock", &self.trait_unlock),
            ("shiv_spec", &self.shiv_spec),
            ("bore", &self.bore),
            ("bore_per_well", &self.bore_per_well),
            ("masterwork", &self.masterwork),
            ("unsocket", &self.unsocket),
            ("artifact_in", &self.artifact_in),
            ("artifact_out", &self.artifact_out),
            ("chord", &self.chord),
            ("upgrade", &self.upgrade),
            ("repair", &self.repair),
            ("repair_broken", &self.repair_broken),
        ];
        let forge = self.forge.values().map(|price| ("forge", price));
        let affixes = self.affixes.values().map(|price| ("affixes", price));
        let etch = self.etch.values().map(|price| ("etch", price));
        for (field, price) in flat.into_iter().chain(forge).chain(affixes).chain(etch) {
            price.keys().for_each(|id| _ = loader.lookup(materials, id, &place.field(field).field(id)));
        }
        let is_fair = |odds: &[u8; 3]| odds.iter().map(|it| u32::from(*it)).sum::<u32>() == 100 && !odds.contains(&100);
        let faults = [
            (self.forge.len() < Quality::ALL.len(), "forge", "a quality has no price", "give all seven one"),
            (self.etch.len() < 2, "etch", "a side has no price", "give `Prefix` and `Suffix` one each"),
            (
                self.salvage_percent.saturating_add(self.station_percent) >= 100,
                "salvage_percent",
                "forging at a station and dismantling would lose nothing",
                "keep `salvage_percent` and `station_percent` under 100 together",
            ),
            (
                self.bands.is_empty() || !self.bands.iter().all(is_fair),
                "bands",
                "these are not the odds of a roll",
                "list at least one row, each of three chances under 100 that add up to 100",
            ),
        ];
        for (_, field, problem, help) in faults.into_iter().filter(|fault| fault.0) {
            loader.reject(place.field(field).problem(problem).help(help));
        }
    }
}
