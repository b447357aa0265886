//! The numbers in `tuning.ron`.

use crate::effort::Effort;
use keel_contracts::prelude::*;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub effort: Effort,
    pub vocabulary: Vocabulary,
    pub waves: Waves,
    pub flight: Flight,
    pub beats: Beats,
    pub gun: Gun,
    pub scrap: Scrap,
    pub powers: Powers,
    pub fights: Fights,
    pub meter: Meter,
    pub race_ms: u32,
    /// Sets the pace and the words of a rehearsed repair.
    pub rehearsal_tier: u8,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vocabulary {
    /// A tier starts one rung higher for each of these that its opening pace reaches.
    pub start_wpms: Vec<f32>,
    pub waves_per_rung: u32,
    /// How many lone words come from the newest rung. The rest come from those before it.
    pub newest_share: f32,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Waves {
    /// A wave's budget is this much typing at its pace, and never fewer keys than `least_keys`.
    pub work_s: f32,
    pub work_s_per_wave: f32,
    pub least_keys: f32,
    /// How long before its turn a ship arrives, so that there is a field to read.
    pub lead_s: f32,
    /// How long after its turn it fires: this, and a share of its own price.
    pub grace_s: f32,
    pub grace_share: f32,
    /// The least time between arrivals, and the most that the field stays empty.
    pub gap_ms: u32,
    pub idle_ms: u32,
    /// How many hostiles may be up at once.
    pub wpm_per_ship: f32,
    pub ships: (u32, u32),
    pub long_ships: usize,
    pub elite_from: u32,
    pub carrier_from: u32,
    pub carrier_chance: f32,
    pub motes: u32,
    pub event_from: u32,
    pub event_chance: f32,
    pub mini_boss_from: u32,
    pub mini_boss_chance: f32,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flight {
    pub lanes: Vec<f32>,
    pub entry_y: f32,
    pub station_y: f32,
    pub base_y: f32,
    /// Between ships in a lane, so that their words stay apart.
    pub spacing: f32,
    /// The share of the time to its first shot that a ship spends approaching.
    pub approach_share: f32,
    /// In heights a second.
    pub top_speed: f32,
    /// What a width counts for in heights, in any distance.
    pub aspect: f32,
    pub orbit: [f32; 2],
    pub orbit_ms: f32,
    pub shot_ms: u32,
    /// A heavy ship's first reload is this share of its price, and each next one is shorter.
    pub reload_share: f32,
    pub reload_decay: f32,
    pub least_warning_ms: f32,
    /// Hidden text shows after this share of the time to its first shot.
    pub reveal_share: f32,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Beats {
    pub preflight_ms: u32,
    pub summary_ms: u32,
    /// When a timed card may be skipped, and when one that waits may be left.
    pub skip_ms: u32,
    pub arm_ms: u32,
    pub falling_ms: u32,
    pub cue_ms: u32,
    /// The cue after a text was typed to its end, when the hands have already stopped.
    pub handoff_ms: u32,
    /// How long a passage that ends with text unread stays in sight, in place of a cue for what follows it.
    pub outgoing_ms: u32,
    /// A cue also waits for this long without a key.
    pub quiet_ms: u32,
    pub resume_ms: u32,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gun {
    /// After a swap, output climbs from the floor to all of it over this long.
    pub swap_ms: f32,
    pub swap_floor: f32,
    pub splash_reach_squared: f32,
    pub most_flares: u8,
    pub zone_combo: u32,
    pub zone_accuracy: f32,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scrap {
    pub per_kill: f32,
    pub per_letter: f32,
    pub event: f32,
    pub mini_boss: f32,
    pub boss: f32,
    pub per_phase: f32,
    pub per_ascension: f32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timed {
    pub ms: u32,
    pub most_ms: u32,
    pub factor: f32,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Powers {
    /// An asteroid comes after this much ordinary combat.
    pub every_ms: f32,
    pub from_wave: u32,
    pub nuke_from: u32,
    pub per_wave: u32,
    pub rock_ms: f32,
    pub rock_damage: f32,
    pub ship_radius: f32,
    /// A pickup shows, and then flies to its slot, or waits for that to empty.
    pub reveal_ms: u32,
    pub collect_ms: u32,
    pub wait_ms: u32,
    pub shield: f32,
    pub shield_cap: f32,
    pub slow: Timed,
    pub focus: Timed,
    pub repair_ms: u32,
    pub repair_share: f32,
    pub repair_typo_ms: u32,
    pub nuke_factor: f32,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fights {
    /// From each pace, the fewest and the most characters in a transmission.
    pub bands: Vec<(f32, f32, f32)>,
    /// Over a fight at the asked pace.
    pub volleys: f32,
    pub mini_boss_volleys: f32,
    pub least_cycle_ms: f32,
    pub hit_gap_ms: u32,
    /// What each lap of the roster adds, as shares.
    pub lap_length: f32,
    pub lap_damage: f32,
    pub phase_repair: f32,
    /// A fight's first cipher, on the first lap, and what each later one adds. A lap adds one.
    pub cipher_keys: (usize, usize),
    /// A probe's length, as a share of a transmission's.
    pub probe_share: f32,
    pub damage_cap: f32,
    pub recovery_keys: u8,
    /// The accuracy at which a fight is priced.
    pub priced_accuracy: f32,
    pub keys_per_shot: f32,
    pub most_escorts: usize,
    /// Projectors take `shield_s` at the design pace, which is a share of the tier's.
    pub design_share: f32,
    pub design_wpms: (f32, f32),
    pub shield_s: f32,
    pub interception_keys: f32,
    pub core_ms: u32,
    pub core_per_wpm: f32,
    pub core_repair: f32,
    /// How many a relay phase is priced at.
    pub openings: f32,
    pub interceptors: u8,
    pub interceptor_gap_ms: u32,
    pub interceptor_ms: f32,
    /// From each pace, the groups in a formation or of weakpoints.
    pub groups: Vec<(f32, u32)>,
    /// Below this pace, each ship of a group has one word.
    pub phrases_from_wpm: f32,
    pub penalties: u8,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Meter {
    pub floor_s: f32,
    pub lost_wpm: f32,
    pub rejoin_share: f32,
    pub ahead_s: f32,
    pub rise_s: f32,
    pub fall_s: f32,
    pub capacity_s: f32,
    /// The pressures at which Busy, Pressed and Overrun begin.
    pub bands: [f32; 3],
    pub escalate_s: f32,
    pub relax_s: f32,
}
