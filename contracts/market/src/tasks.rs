//! Online tasks, and the other deeds that the Season Pass counts. Solo has none of these topics.

use crate::Cents;
use campaign_contracts::Whither;
use keel_contracts::{RecordError, prelude::*, topics::store::Owner};
use realm_contracts::Mode;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Cadence {
    Daily,
    Weekly,
    Hard,
}

impl Cadence {
    pub const ALL: [Self; 3] = [Self::Daily, Self::Weekly, Self::Hard];

    pub fn label(self) -> &'static str {
        ["Daily", "Weekly", "Hard"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum TaskState {
    Open,
    /// It is done, and its BTUCOIN has yet to be minted.
    Owed,
    Paid,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct OnlineTask {
    pub id: String,
    pub title: String,
    pub goal: String,
    pub cadence: Cadence,
    pub state: TaskState,
    pub done: u32,
    pub of: u32,
    /// Where its marker stands now. To follow the task is to make this site the Primary.
    pub whither: Whither,
    /// Of the whole mint.
    pub value: Cents,
    /// Until others are dealt in its place, rounded down.
    pub hours_left: u32,
}

impl OnlineTask {
    pub fn is_open(&self) -> bool {
        self.state == TaskState::Open
    }

    pub fn fraction(&self) -> f32 {
        self.done as f32 / self.of.max(1) as f32
    }

    pub fn reward(&self) -> String {
        format!("${} in BTUCOIN", self.value)
    }
}

/// The tasks of a player's account, the daily ones first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(table = "terra.tasks.agenda", down = owner, mods = listen)]
pub struct Agenda(pub Vec<OnlineTask>);

impl Agenda {
    pub fn get(&self, id: &str) -> Option<&OnlineTask> {
        self.0.iter().find(|task| task.id == id)
    }

    pub fn open(&self) -> impl Iterator<Item = &OnlineTask> {
        self.0.iter().filter(|task| task.is_open())
    }

    /// The task whose marker stands at a site.
    pub fn at(&self, whither: &Whither) -> Option<&OnlineTask> {
        self.open().find(|task| task.whither == *whither)
    }
}

/// In an instance: a player has finished a task, and that is saved with this tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.tasks.done")]
pub struct TaskDone {
    pub body: Entity,
    /// No other task of any player or day has it.
    pub key: String,
    pub cadence: Cadence,
}

/// In a match's instance: `matches` says that a player was there at its end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.matches.played")]
pub struct MatchPlayed {
    pub body: Entity,
    pub mode: Mode,
    pub is_win: bool,
    /// Whether they had a kill, an assist or a capture.
    pub has_scored: bool,
}

/// A kind of deed that earns Season Pass XP.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub enum Merit {
    Daily,
    Weekly,
    Hard,
    /// A match at whose end the player was present, and which they did not win.
    Match,
    Win,
}

impl From<Cadence> for Merit {
    fn from(cadence: Cadence) -> Self {
        [Self::Daily, Self::Weekly, Self::Hard][cadence as usize]
    }
}

/// How often an account has done each. A count only rises, and is kept by the feature that saw the deeds, so whoever
/// rewards them can catch up after any absence.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Merits(pub BTreeMap<Merit, u32>);

/// A feature keeps one for each account, under [`Merits::key`].
impl Record for Merits {
    const COLLECTION: &str = "merits";
}

impl Merits {
    pub fn key(owner: Owner) -> String {
        owner.key("merits")
    }

    /// The calling feature's own.
    pub fn of(owner: Owner, ctx: &mut Ctx) -> Result<Self, RecordError> {
        ctx.load(&Self::key(owner)).map(Option::unwrap_or_default)
    }

    /// Counts one more among the calling feature's own.
    pub fn award(merit: Merit, owner: Owner, ctx: &mut Ctx) -> Result<(), RecordError> {
        let mut merits = Self::of(owner, ctx)?;
        *merits.0.entry(merit).or_default() += 1;
        ctx.save(&Self::key(owner), &merits)
    }
}

/// In the instance that an account is in: the tasks that it has finished.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "terra.tasks.merits", reply = Merits)]
pub struct TaskMerits(pub Owner);

/// The same, for its matches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "terra.matches.merits", reply = Merits)]
pub struct MatchMerits(pub Owner);
