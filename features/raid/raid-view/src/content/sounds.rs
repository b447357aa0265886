//! A sound for each thing that happens.

use keel_contracts::{prelude::*, topics::sound::Sound};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sounds {
    pub game_start: Sound,
    pub wave_start: Sound,
    pub wave_complete: Sound,
    pub level_failed: Sound,
    pub game_over: Sound,
    pub extra_life: Sound,
    pub beam: Sound,
    pub gun: Sound,
    pub bomb: Sound,
    pub impact: Sound,
    pub smart_bomb: Sound,
    pub warp_out: Sound,
    pub warp_in: Sound,
    pub wreck: Sound,
    pub land: Sound,
    pub take_off: Sound,
    pub enemy_fire: Sound,
    pub materialise: Sound,
    pub explosion: Sound,
    pub mutate: Sound,
    pub pod_burst: Sound,
    pub mine_laid: Sound,
    pub captured: Sound,
    pub falling: Sound,
    pub caught: Sound,
    pub safe: Sound,
    pub lost: Sound,
    pub board: Sound,
    pub full: Sound,
    pub trip: Sound,
    pub wall_hit: Sound,
    pub breach: Sound,
    pub world_lost: Sound,
    /// A letter of the initials changed.
    pub dial: Sound,
    /// The loop for a craft with a jet.
    pub thruster: Sound,
    /// The loop for a craft with a rotor.
    pub rotor: Sound,
}
