//! The one funnel. A game says what happened, and `typing-profile` decides what it was worth.

use crate::{
    keys::KeyModel,
    measure::Tally,
    reward::{Drop, Granted},
};
use keel_contracts::Data;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Which rules pay for a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Format {
    /// Ordinary text, paid by its pace: a sprint, Outpace.
    Round,
    /// A lesson or a drill. It is paid like a round, and is no measure of usual speed.
    Drill,
    /// Paid target by target, with no bonus: Starfall. The game sums [`target_xp`] and its combat scrap.
    Performance { xp: f32, scrap: u64 },
}

/// A first or a milestone that pays a flat amount outside [`Format::Performance`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Milestone {
    NodeCleared,
    Star,
    GroupCertified,
    Graduated,
}

/// One stretch of a run's timeline: a wave, a sky, or some seconds of a sprint.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Stretch {
    pub label: String,
    pub tally: Tally,
    /// The pace that the game asked for.
    pub asked_wpm: Option<f32>,
    /// What was left of the hull or the lights at its end, from 0 to 1.
    pub health: Option<f32>,
    pub score: u64,
}

/// Reports a complete run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "typing.run.finish", reply = Result<Receipt, Dropped>)]
pub struct Finish {
    /// Such as `starfall`, `sprint`, `academy`, `flight-school`, `outpace` or `word-garden`.
    pub game: String,
    /// What was played, as History shows it. Bests are kept for each.
    pub mode: String,
    pub format: Format,
    pub tally: Tally,
    /// From start to end, less pauses.
    pub duration_ms: u32,
    pub score: u64,
    pub keys: KeyModel,
    /// The words that were missed or slow.
    pub trouble_words: Vec<String>,
    /// The game's own counts, by the names in [`fact`], for badges and contracts.
    pub facts: BTreeMap<String, u64>,
    pub milestones: Vec<Milestone>,
    pub timeline: Vec<Stretch>,
}

/// The names of a run's [facts](Finish::facts).
pub mod fact {
    /// The highest wave that was cleared.
    pub const WAVE: &str = "wave";
    pub const WAVES_CLEARED: &str = "waves-cleared";
    pub const TIER: &str = "tier";
    /// From 1 for Home.
    pub const SECTOR: &str = "sector";
    pub const KILLS: &str = "kills";
    pub const BOSSES: &str = "bosses";
    pub const MINI_BOSSES: &str = "mini-bosses";
    pub const BEST_COMBO: &str = "best-combo";
    pub const ZONE_MS: &str = "zone-ms";
    pub const SNAP_SHOTS: &str = "snap-shots";
    pub const POWER_UPS: &str = "power-ups";
    pub const GAMBITS: &str = "gambits";
    pub const FLAWLESS_WAVES: &str = "flawless-waves";
    /// These three are totals so far, and not the run's own.
    pub const GROUPS_CERTIFIED: &str = "groups-certified";
    pub const NODES_CLEARED: &str = "nodes-cleared";
    pub const STARS: &str = "stars";
    /// How many this run cleared.
    pub const SKIES: &str = "skies";
    /// How many plants came into bloom in this run.
    pub const BLOOMS: &str = "blooms";
}

/// What a run was worth.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Receipt {
    /// Each part of its XP, with what it was for.
    pub xp: Vec<(String, u64)>,
    pub granted: Granted,
    /// The level, if it rose.
    pub new_level: Option<u32>,
    /// The names of the badges that it earned.
    pub badges: Vec<String>,
    pub is_best: bool,
    /// The player's own pace in this mode, as it was before this run. It rises six times as readily as it falls.
    pub own_pace_wpm: Option<f32>,
}

/// Why a run counted for nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Dropped {
    /// It claims what no person does. This says what.
    Implausible(String),
    /// It could not be saved, and why.
    Unsaved(String),
}

/// A run that the player walked out of. It earns nothing, and its keys still teach the model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "typing.run.abandon")]
pub struct Abandon(pub KeyModel);

/// Pays for an encounter as it is cleared. The same `id` again gets the same answer, and pays nothing more.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "typing.run.settle", reply = Result<Granted, Dropped>)]
pub struct Settle {
    /// The run's own seed, and which of its encounters.
    pub id: String,
    pub drop: Drop,
}

/// Places the player by a Flight Check. It only ever raises.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "typing.run.place", reply = Result<Placement, Dropped>)]
pub struct Place {
    pub tally: Tally,
    pub keys: KeyModel,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Placement {
    /// What the measurement deserves.
    pub level: u32,
    pub granted_xp: u64,
}

/// A race ended. It touches nothing but the tally of races, once for each `id`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "typing.run.raced")]
pub struct Raced {
    pub id: String,
    pub has_won: bool,
}

/// What a defeated target pays in XP, for the positions of its text that were typed. Its score is ten times this.
pub fn target_xp(unique_correct: u32, wrong: u32, active_ms: u32) -> f32 {
    if active_ms == 0 || unique_correct == 0 {
        return 0.0;
    }
    let wpm = crate::measure::wpm(unique_correct, active_ms.max(1000)).min(260.0);
    let accuracy = unique_correct as f32 / (unique_correct + wrong) as f32;
    unique_correct as f32 / crate::measure::CHARS_PER_WORD * wpm / 40.0 * accuracy * accuracy
}
