//! The best that a player has done on each wave of Starfall, and the way from there to the leaderboards.

use keel_contracts::Data;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The hub's page of leaderboards.
pub const BOARDS_PAGE: &str = "boards";

/// The cleared waves of one tier of one sector.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct WaveRecords {
    /// Its id, and what the player calls it.
    pub sector: String,
    pub sector_name: String,
    pub tier: u8,
    /// Each wave's best score and most scrap, which may come from different runs.
    pub waves: BTreeMap<u32, (u64, u64)>,
}

/// Reads every tier that has a cleared wave, the one that the Arcade has selected first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "typing.waves.records", reply = Vec<WaveRecords>)]
pub struct ReadWaveRecords;

/// Opens the leaderboards at one wave's scores.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "typing.waves.compare")]
pub struct CompareWave {
    pub sector: String,
    pub tier: u8,
    pub wave: u32,
}
