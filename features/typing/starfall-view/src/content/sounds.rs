//! A sound for each thing that happens.

use keel_contracts::{prelude::*, topics::sound::Sound};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sounds {
    /// At 440 Hz. It is tuned to the charge, and takes the weapon's timbre.
    pub key: Sound,
    /// At 220 Hz. It is tuned to the streak's bonus.
    pub streak: Sound,
    pub separator: Sound,
    /// A key of a boss's command word.
    pub command: Sound,
    /// A key that repairs the hull.
    pub mend: Sound,
    pub mistake: Sound,
    /// At 220 Hz. It glides from the old bonus's note to the new one's.
    pub streak_lost: Sound,
    pub blocked: Sound,
    pub erase: Sound,
    pub lock: Sound,
    pub refused: Sound,
    pub jam: Sound,
    pub unjam: Sound,
    pub zone: Sound,
    pub zone_lost: Sound,
    pub full: Sound,
    pub swap: Sound,
    pub arrive: Sound,
    /// A word came off a ship that flies on.
    pub breach: Sound,
    pub explosion: Sound,
    pub rewind: Sound,
    pub discharge: Sound,
    pub splash: Sound,
    pub blast: Sound,
    pub enemy_fire: Sound,
    pub hull_hit: Sound,
    pub shield_hit: Sound,
    pub alarm: Sound,
    pub reveal: Sound,
    pub collect: Sound,
    /// Each power-up as it is used. A nuke is a `blast`.
    pub shield: Sound,
    pub slow: Sound,
    pub repair: Sound,
    pub focus: Sound,
    /// A power-up wore off or was lost.
    pub fade: Sound,
    pub wave: Sound,
    pub cleared: Sound,
    pub event: Sound,
    pub boss: Sound,
    pub mini_boss: Sound,
    pub shield_down: Sound,
    pub shield_up: Sound,
    pub boss_down: Sound,
    pub loot: Sound,
    /// A step of a countdown.
    pub count: Sound,
    pub ready: Sound,
    pub pressure: Sound,
    pub victory: Sound,
    pub defeat: Sound,
}
