//! The whole game at one moment.

use crate::{Facing, Id, KindId, Pilot, Side, SourceId};
use keel_contracts::prelude::*;

/// The game in progress. Positions are centres.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "raid.state", mods = listen)]
pub struct RaidState {
    /// Who flies, and so whether this is a demo.
    pub pilot: Pilot,
    /// Simulation frames since the game began.
    pub frame: u64,
    /// The wave or level, from 1.
    pub wave: u32,
    /// Time played in this wave.
    pub wave_s: f32,
    pub status: Status,
    /// Time left while dying or showing the tally, and otherwise 0.
    pub status_s: f32,
    pub score: u64,
    /// The craft in play is one of them.
    pub lives: u32,
    pub smart_bombs: u32,
    /// The score that earns the next award, or 0 if there are none.
    pub next_award: u64,
    pub craft: CraftState,
    /// This wave's targets, the dead and the rescued included.
    pub targets: Vec<TargetState>,
    pub enemies: Vec<EnemyState>,
    /// Shots, beams, bombs and laid mines.
    pub shots: Vec<ShotState>,
    /// One for each of the preset's sources, in order.
    pub sources: Vec<SourceState>,
    /// One for each of the wave's squads, in order.
    pub squads: Vec<SquadState>,
    /// Time to the next spoiler.
    pub spoiler_s: f32,
    /// The time between spoilers, which escalation shortens.
    pub spoiler_interval_s: f32,
    /// One for each of the wave's spawners, in order.
    pub spawners: Vec<SpawnerState>,
    /// The factor on enemy speeds.
    pub speed: f32,
    /// The factor on the gaps between enemy shots.
    pub fire: f32,
    /// Time since the last escalation step.
    pub escalate_s: f32,
    /// Every target was lost, and the ground is gone until a restoring wave.
    pub world_lost: bool,
    /// The visible window's left edge.
    pub view_x: f32,
    pub tally: Tally,
    /// The bonus for the last wave that was completed.
    pub last_bonus: u32,
    /// The index in `targets` where the next abductor starts looking.
    pub target_cursor: u32,
    /// The buttons as they were in the last frame.
    pub held: Held,
    pub next_id: Id,
    /// The stream behind every random choice.
    pub random: Rng,
}

impl RaidState {
    /// Whether the autopilot flies.
    pub fn is_demo(&self) -> bool {
        self.pilot == Pilot::Autopilot
    }

    /// Why the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        if let Status::GameOver(outcome) = self.status { Some(outcome) } else { None }
    }

    /// How many targets are in this mode.
    pub fn targets_in(&self, mode: TargetMode) -> u32 {
        self.targets.iter().filter(|target| target.mode == mode).count() as u32
    }

    /// How many targets the craft holds, carried or aboard.
    pub fn load(&self) -> u32 {
        self.targets.iter().filter(|target| target.mode.is_load()).count() as u32
    }

    /// How many of this kind are alive.
    pub fn alive(&self, kind: KindId) -> u32 {
        self.enemies.iter().filter(|enemy| enemy.kind == kind).count() as u32
    }
}

/// What the game is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Status {
    #[default]
    Playing,
    /// The craft explodes, and then the next is awaited.
    Dying,
    /// The tally shows.
    WaveComplete,
    GameOver(Outcome),
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Outcome {
    /// The last craft was lost.
    Lives,
    /// The rescue goal went out of reach.
    Failed,
}

/// Where this wave's targets are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub struct Tally {
    pub rescued: u32,
    pub killed: u32,
    /// Carried, aboard, or walking from the craft to a door.
    pub aboard: u32,
    /// All the others.
    pub remaining: u32,
    /// Deliveries made.
    pub trips: u32,
}

/// The buttons whose presses count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub struct Held {
    pub fire: bool,
    pub smart_bomb: bool,
    pub hyperspace: bool,
    pub reverse: bool,
    pub turn: Option<Side>,
}

/// The craft.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct CraftState {
    pub x: f32,
    pub y: f32,
    pub vx: f32,
    pub vy: f32,
    pub facing: Facing,
    /// Where it is turning to, or else `facing`.
    pub turn_to: Facing,
    /// Time left in this step of a turn.
    pub turn_s: f32,
    /// False from its destruction until the next appears.
    pub alive: bool,
    /// False in hyperspace, and once its explosion has ended.
    pub visible: bool,
    pub landed: bool,
    /// The engine pushed it along x in the last frame.
    pub thrusting: bool,
    /// Time left in hyperspace.
    pub hyper_s: f32,
    /// Protection left.
    pub invulnerable_s: f32,
    /// How far it is from the window's left edge.
    pub screen_x: f32,
    /// How long the stick has pushed against the facing.
    pub stick_s: f32,
    /// Front was asked for, so the stick does not turn it until a side is.
    pub front_held: bool,
    /// Time until it may fire.
    pub cooldown_s: f32,
    /// Time until a target may board or leave.
    pub board_s: f32,
    /// This landing has been counted as a trip.
    pub trip_counted: bool,
    /// How long it has sat in the territory.
    pub landed_s: f32,
}

impl CraftState {
    /// Alive, and not in hyperspace.
    pub fn is_present(&self) -> bool {
        self.alive && self.hyper_s <= 0.0
    }
}

/// Someone to protect or bring home.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct TargetState {
    pub id: Id,
    pub x: f32,
    pub y: f32,
    pub vy: f32,
    pub mode: TargetMode,
    /// The way it walks.
    pub dir: Side,
    /// The abductor that holds it.
    pub carrier: Option<Id>,
    /// Where it came from, unless it began on the ground.
    pub source: Option<SourceId>,
    /// The x that it mills around, or the door that it walks to.
    pub home: f32,
    /// It fell from an abductor, so a safe landing scores.
    pub dropped: bool,
    /// It waves at a craft with no room.
    pub waving: bool,
}

/// Where a target is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum TargetMode {
    /// Inside a source.
    Held,
    Walking,
    /// Toward the craft.
    Running,
    /// By an abductor.
    Captured,
    Falling,
    /// Hanging under the craft.
    Carried,
    /// Inside the craft.
    Aboard,
    /// From the craft to a zone's door.
    Leaving,
    Rescued,
    Dead,
}

impl TargetMode {
    /// Whether it is out in the open, to be drawn.
    pub fn is_visible(self) -> bool {
        !matches!(self, Self::Held | Self::Aboard | Self::Rescued | Self::Dead)
    }

    /// Whether the craft holds it.
    pub fn is_load(self) -> bool {
        matches!(self, Self::Carried | Self::Aboard)
    }

    /// Whether it is on foot and still to be picked up.
    pub fn is_afoot(self) -> bool {
        matches!(self, Self::Walking | Self::Running)
    }
}

/// One enemy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct EnemyState {
    pub id: Id,
    pub kind: KindId,
    pub x: f32,
    pub y: f32,
    pub vx: f32,
    pub vy: f32,
    pub mode: EnemyMode,
    /// The target that an abductor is after, or holds.
    pub target: Option<Id>,
    /// Time to its next shot.
    pub fire_s: f32,
    /// Its behaviour's own timer.
    pub timer_s: f32,
    /// Time left materialising, still and intangible.
    pub appear_s: f32,
    pub hp: u32,
    /// Its heading.
    pub dir: Side,
    /// From 0 to 1, drawn at its birth: a bomber's cruising height, a tank's distance, a swarmer's pace.
    pub quirk: f32,
}

/// The part of its behaviour that an enemy is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum EnemyMode {
    /// Looking for a target, or closing on the craft.
    Seek,
    /// An abductor, going down for a target.
    Descend,
    /// An abductor, climbing with a target.
    Lift,
    /// A swarmer or a jet that has overshot the craft.
    Pass,
    /// A jet that is leaving.
    Away,
    /// A tank that has reached its distance.
    Hold,
}

/// A shot, a beam, a bomb or a laid mine.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct ShotState {
    pub id: Id,
    pub from: Shooter,
    pub style: ShotStyle,
    /// For a beam, its leading end.
    pub x: f32,
    pub y: f32,
    pub vx: f32,
    pub vy: f32,
    pub gravity: f32,
    /// The x of a beam's trailing end. Measure the beam with [`World::delta`](crate::World::delta).
    pub tail: f32,
    /// Time left, for an enemy's shot.
    pub life_s: Option<f32>,
    /// Distance left, for the craft's.
    pub range: Option<f32>,
    pub width: f32,
    pub height: f32,
}

/// What fired a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Shooter {
    /// The craft, facing a side.
    CraftSide,
    /// The craft, facing front.
    CraftForward,
    Enemy(KindId),
}

impl Shooter {
    /// Whether the shot is the craft's.
    pub fn is_craft(self) -> bool {
        !matches!(self, Self::Enemy(_))
    }
}

/// How a shot moves. The first two are the craft's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum ShotStyle {
    Beam,
    Projectile,
    Aimed,
    Forward,
    Drop,
    Mine,
}

/// A source.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct SourceState {
    pub id: SourceId,
    /// Hits left before it opens.
    pub hp: u32,
    pub open: bool,
    /// Targets still inside.
    pub remaining: u32,
    /// Time until the next comes out.
    pub release_s: f32,
}

/// A squad's reserve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct SquadState {
    pub kind: KindId,
    /// Enemies not yet sent.
    pub reserve: u32,
    /// Time until more are.
    pub next_s: f32,
}

/// A spawner's clocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct SpawnerState {
    /// How long its condition has held.
    pub held_s: f32,
    /// Time until it may spawn again.
    pub next_s: f32,
}
