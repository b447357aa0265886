//! Everything that happens in a raid.

use crate::{Facing, Id, KindId, Outcome, Pilot, SourceId, Tally, WeaponKind, ZoneId};
use keel_contracts::prelude::*;

/// Something happened. The [state](crate::RaidState) already shows the result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "raid.event", mods = listen)]
pub enum RaidEvent {
    /// A new game replaced the last. `WaveStart` follows.
    GameStart {
        pilot: Pilot,
    },
    /// A snapshot replaced the game.
    SnapshotRestored,
    /// `restored` says that the targets, and the world if it was lost, are back.
    WaveStart {
        wave: u32,
        restored: bool,
    },
    WaveComplete {
        wave: u32,
        bonus: u32,
        survivors: u32,
        tally: Tally,
    },
    /// The craft fired.
    Fire {
        weapon: WeaponKind,
        x: f32,
        y: f32,
        dir: Facing,
    },
    EnemyFire {
        enemy: KindId,
        x: f32,
        y: f32,
    },
    EnemySpawn {
        id: Id,
        enemy: KindId,
        x: f32,
        y: f32,
    },
    EnemyKilled {
        id: Id,
        enemy: KindId,
        x: f32,
        y: f32,
        score: u32,
        cause: KillCause,
    },
    /// An abductor became something else, and kept its id.
    EnemyConverted {
        id: Id,
        from: KindId,
        to: KindId,
        x: f32,
        y: f32,
    },
    PodBurst {
        x: f32,
        y: f32,
        released: u32,
    },
    MineLaid {
        x: f32,
        y: f32,
    },
    TargetCaptured {
        id: Id,
        by: Id,
        x: f32,
        y: f32,
    },
    /// Its abductor let go.
    TargetDropped {
        id: Id,
        x: f32,
        y: f32,
    },
    TargetCaught {
        id: Id,
        x: f32,
        y: f32,
        score: u32,
    },
    TargetSetDown {
        id: Id,
        x: f32,
        y: f32,
        score: u32,
    },
    /// It fell and lived.
    TargetLanded {
        id: Id,
        x: f32,
        y: f32,
        score: u32,
    },
    TargetKilled {
        id: Id,
        x: f32,
        y: f32,
        cause: LossCause,
    },
    TargetBoarded {
        id: Id,
        aboard: u32,
    },
    /// The last seat was taken.
    TargetFull {
        aboard: u32,
    },
    /// It reached a zone's door. `rescued` counts this level's.
    TargetRescued {
        id: Id,
        score: u32,
        rescued: u32,
    },
    SourceOpened {
        id: SourceId,
        x: f32,
        score: u32,
    },
    /// It was hit, and is still shut.
    SourceHit {
        id: SourceId,
        x: f32,
        hp: u32,
    },
    /// The last target was lost, and the world with it.
    WorldDestroyed,
    Landed {
        x: f32,
        zone: Option<ZoneId>,
    },
    Takeoff {
        x: f32,
    },
    /// The craft brought passengers home.
    Trip {
        trips: u32,
    },
    ShotImpact {
        x: f32,
        y: f32,
        on: Surface,
    },
    SmartBomb {
        killed: u32,
    },
    /// The craft left the world from here.
    Hyperspace {
        x: f32,
        y: f32,
    },
    HyperspaceExit {
        x: f32,
        y: f32,
        survived: bool,
    },
    CraftDestroyed {
        x: f32,
        y: f32,
        cause: WreckCause,
    },
    CraftRespawn {
        x: f32,
        y: f32,
    },
    /// An award or a grant. The counts are the new totals.
    ExtraLife {
        lives: u32,
        smart_bombs: u32,
    },
    /// The rescue goal is out of reach. `GameOver` follows.
    LevelFailed {
        tally: Tally,
    },
    GameOver {
        reason: Outcome,
    },
}

/// What destroyed an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum KillCause {
    Shot,
    SmartBomb,
    Collision,
}

/// What killed a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum LossCause {
    /// The craft's own fire.
    Shot,
    EnemyShot,
    Fall,
    /// The craft landed on it.
    Crushed,
    Abducted,
    /// It went down with the craft.
    CraftLost,
}

/// What destroyed the craft.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum WreckCause {
    Enemy,
    Shot,
    Mine,
    Hyperspace,
    Crash,
}

/// What stopped a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Surface {
    Ground,
    Source,
}
