//! A run as it stands.

use super::{Intent, Label, Mission, Pickup, Scene, Shot, Target};
use keel_contracts::Data;
use serde::{Deserialize, Serialize};
use typing_contracts::{measure::Tally, reward::Granted};

/// The run, or the rehearsal over it. It has no value in the menus. While it has one, `starfall` holds the hub's
/// `Engaged`, and during play `Typing` and `Playing`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "starfall.field", mods = listen)]
pub struct Field {
    pub mode: Mode,
    pub mission: Mission,
    pub seed: u64,
    /// Time in combat. It stands still on every card, cue and pause.
    pub clock_ms: u32,
    pub wave: Wave,
    pub beat: Beat,
    pub halt: Option<Halt>,
    pub targets: Vec<Target>,
    pub shots: Vec<Shot>,
    pub pickups: Vec<Pickup>,
    /// The target that has the keyboard.
    pub lock: Option<u32>,
    /// While there is one, it has the keyboard instead.
    pub passage: Option<Passage>,
    /// The wrong characters that Backspace must remove: three at most.
    pub errors: String,
    pub ship: Ship,
    pub boss: Option<Boss>,
    pub event: Option<Event>,
    /// It has no value during an encounter, or when it is switched off.
    pub meter: Option<Meter>,
    pub totals: Totals,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Mode {
    #[default]
    Solo,
    /// It ends when `clock_ms` reaches this.
    Race { duration_ms: u32 },
    /// It is done when `beat` is `Over`.
    Rehearsal(Scene),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Wave {
    pub number: u32,
    pub asked_wpm: f32,
    /// It asks for more than the rest of its group. Warn of it.
    pub is_boosted: bool,
    /// The formation's name, or the boss's.
    pub title: String,
    pub is_boss: bool,
    /// The share of its ships, or of its boss, that is gone, from 0 to 1.
    pub progress: f32,
}

/// Where in the wave cycle a run is. In all but `Combat`, its clock is stopped and typing does nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Beat {
    /// The opening briefing. Once it is armed, Confirm skips it.
    Preflight {
        left_ms: u32,
        is_armed: bool,
    },
    Combat,
    /// What to type is changing. Either the new prompt is showing, for reading, or else a passage that has ended with
    /// text unread is, while the hands stop. What follows such a passage takes keys as soon as it appears.
    Cue {
        reason: CueReason,
        left_ms: u32,
    },
    WaveSummary {
        left_ms: u32,
        is_armed: bool,
        cleared: WaveResult,
        next: Wave,
    },
    /// `Field::boss` has arrived. It waits for Confirm.
    BossIntro {
        is_armed: bool,
    },
    /// `Field::boss` is breaking up.
    BossFalling {
        left_ms: u32,
    },
    /// It waits for Confirm.
    BossVictory {
        is_armed: bool,
        spoils: Spoils,
    },
    /// See the [`Summary`](super::Summary). It waits for `Leave` or `Launch`, which the view sends. Until it is armed,
    /// offer neither.
    Over {
        ending: Ending,
        is_armed: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum CueReason {
    MiniBoss,
    Phase,
    Group,
    Passage,
    CoreClosed,
    BackToWave,
    TargetGone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Ending {
    /// The sector's last boss is beaten, or the scene is played.
    Cleared,
    Destroyed,
    TimeUp,
}

/// Why the run is not being stepped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Halt {
    Paused,
    /// 3, 2, 1, over 1,800 ms.
    Resuming {
        left_ms: u32,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct WaveResult {
    pub wave: u32,
    pub asked_wpm: f32,
    pub tally: Tally,
    pub score: u64,
    pub scrap: u64,
    pub kills: u32,
    pub escaped: u32,
    pub damage: f32,
    /// What was left at its end, from 0 to 1.
    pub hull: f32,
    /// It is not, if the run ended in it.
    pub is_cleared: bool,
}

/// What a boss paid. It is already banked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Spoils {
    pub result: WaveResult,
    pub flares_restored: u8,
    /// The wave on which a run may now start.
    pub checkpoint: Option<u32>,
    pub is_first_clear: bool,
    /// The loot, or why there is none. A race has no value.
    pub loot: Option<Result<Granted, String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Power {
    Shield,
    Slow,
    Repair,
    Focus,
    Nuke,
}

impl Power {
    /// In the order of their slots, F1 to F5.
    pub const ALL: [Self; 5] = [Self::Shield, Self::Slow, Self::Repair, Self::Focus, Self::Nuke];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Slot {
    pub is_stored: bool,
    /// While its effect lasts: the time left, and that as a share of the most it can be.
    pub active: Option<(u32, f32)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Ship {
    pub hull: f32,
    pub max_hull: f32,
    pub shield: f32,
    pub max_shield: f32,
    /// In letters. The starter weapon's capacity is 0.
    pub charge: f32,
    pub max_charge: f32,
    /// What a discharge would cost now, if it has a target.
    pub shot_cost: Option<f32>,
    pub can_fire: bool,
    /// From 0 to 1, where it jams.
    pub heat: f32,
    pub jam_ms: u32,
    pub combo: u32,
    /// What the combo adds to charge or damage, from 0 to 0.6. It has no value for a build with no such stat.
    pub streak_bonus: Option<f32>,
    pub is_in_zone: bool,
    /// Whether keys earn the clean rate.
    pub is_clean: bool,
    pub flares: u8,
    pub max_flares: u8,
    /// The live hardpoint: 0 or 1.
    pub mount: u8,
    /// In the order of [`Power::ALL`].
    pub slots: [Slot; 5],
    /// The words that a stored nuke would take now, and the charge that it would spend.
    pub nuke: Option<(u32, f32)>,
}

/// A long text, which is typed in a reading panel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Passage {
    pub purpose: Purpose,
    pub label: Label,
    /// Just past the word that should finish the phase. It has no value if this text cannot.
    pub goal: Option<u16>,
    /// Until the core closes, or the repair ends.
    pub left_ms: Option<u32>,
    /// The current word is the last.
    pub is_closing: bool,
    /// The new correct keys that will restore clean damage.
    pub recovery_keys: u8,
    /// What the next new correct key deals.
    pub damage: f32,
    pub is_damage_capped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Purpose {
    /// One word that drops a shield. It goes on a large card.
    Command,
    Transmission,
    Core,
    /// The ship cannot be harmed meanwhile.
    Repair,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Mechanic {
    Transmission,
    /// A command word, and then a transmission.
    Shielded,
    /// The same, with a scrambled command.
    Cipher,
    /// Two projectors, and a core that opens for a while.
    Relays,
    /// Two clamps, and a core that stays open.
    Reactor,
    Formation,
    Weakpoints,
    Batteries,
    /// A transmission of words that have the player's weak keys in them.
    Probe,
}

/// A boss or a mini-boss.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Boss {
    /// `sentinel`, `hive-mind`, `dreadnought` or `oracle`; for a mini-boss, `raider`, `harvester` or `warden`.
    pub id: String,
    pub name: String,
    pub is_mini: bool,
    /// 0 the first time round the roster.
    pub lap: u32,
    pub phases: Vec<Mechanic>,
    /// Which of them this is, from 0.
    pub phase: u8,
    /// What is left of the phase, and of the whole, from 0 to 1.
    pub phase_health: f32,
    pub health: f32,
    pub is_shielded: bool,
    /// It has none while batteries fire for it.
    pub volley: Option<Intent>,
    /// How many come with that volley.
    pub escorts: u8,
}

/// An event's bonus window.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Event {
    /// In [`Catalogue::events`](super::Catalogue::events).
    pub id: String,
    pub left_ms: u32,
    /// It pays if `kills` reaches `goal`.
    pub kills: u32,
    pub goal: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Band {
    #[default]
    Calm,
    Busy,
    Pressed,
    Overrun,
}

/// The pace that would clear every winnable threat before it fires.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Meter {
    /// Smoothed, and not rounded.
    pub required_wpm: f32,
    /// That, over what this player has been producing.
    pub pressure: f32,
    pub band: Band,
    pub peak_wpm: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Totals {
    pub score: u64,
    pub scrap: u64,
    /// Over the time that a target had the keyboard.
    pub tally: Tally,
    pub kills: u32,
    pub waves_cleared: u32,
    pub best_combo: u32,
}
