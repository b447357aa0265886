//! The campaign as content: missions and their steps, encounters, contacts, and what opens each area.

mod check;
mod order;
mod rehearsal;
mod roads;
pub mod scene;

use campaign_contracts::{Errand, Guise, MissionKind, Reward, Whither};
use keel_contracts::{content::Layers, prelude::*};
use scene::Scene;
use std::collections::{BTreeMap, BTreeSet};
use terra_contracts::slots::Comms;

pub type Flags = BTreeSet<String>;

pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICK_HZ as f32).round() as u32
}

/// A site, written as `"area/site"`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Spot(pub Whither);

impl TryFrom<String> for Spot {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (area, site) = text.split_once('/').ok_or_else(|| format!("write {text:?} as \"area/site\""))?;
        Ok(Self(Whither { area: area.to_owned(), site: site.to_owned() }))
    }
}

/// A speaker, and what they say.
#[derive(Clone, Debug, Deserialize)]
pub struct Line(pub String, pub String);

impl Line {
    pub fn comms(&self) -> Comms {
        Comms { speaker: self.0.clone(), text: self.1.clone() }
    }
}

#[derive(Clone, Debug, Deserialize)]
pub enum Task {
    Reach(Spot),
    /// To a contact.
    Talk(String),
    Use(Spot),
    /// Every wave of an encounter.
    Fight(Spot, String),
    /// An encounter's waves, over and over, for this many seconds.
    Hold(Spot, String, u32),
    /// A hold whose clock runs only while several of these sites of the same area are stood in at once.
    HoldAll(Spot, Vec<String>, String, u32),
    /// Under the same attack, different players use several of these sites within this many seconds.
    UseAll(Spot, Vec<String>, String, u32),
    /// A scene.
    Watch(String),
}

impl Task {
    pub fn errand(&self) -> Errand {
        match self {
            Self::Reach(_) => Errand::Reach,
            Self::Talk(_) => Errand::Talk,
            Self::Use(_) => Errand::Use,
            Self::Fight(..) => Errand::Fight,
            Self::Hold(..) | Self::HoldAll(..) | Self::UseAll(..) => Errand::Hold,
            Self::Watch(_) => Errand::Watch,
        }
    }

    pub fn encounter(&self) -> Option<&str> {
        match self {
            Self::Fight(_, encounter) | Self::Hold(_, encounter, _) => Some(encounter),
            Self::HoldAll(_, _, encounter, _) | Self::UseAll(_, _, encounter, _) => Some(encounter),
            _ => None,
        }
    }
}

/// Input actions, and what they do. It is shown only while one of them has a control on the device in use.
#[derive(Clone, Debug, Deserialize)]
pub struct Hint(pub Vec<String>, pub String);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// What saves know it by.
    pub id: String,
    pub goal: String,
    pub task: Task,
    #[serde(default)]
    pub hints: Vec<Hint>,
    #[serde(default)]
    pub on_start: Vec<Line>,
    #[serde(default)]
    pub on_done: Vec<Line>,
    /// Locks the site of a `Use` during the steps that lead up to it, and says why.
    #[serde(default)]
    pub sealed: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mission {
    #[serde(skip)]
    pub id: String,
    pub title: String,
    pub summary: String,
    pub kind: MissionKind,
    /// An index of [`Rules::parts`].
    pub part: usize,
    /// The contact who briefs it. With none, it starts by itself.
    pub giver: Option<String>,
    pub briefing: Vec<String>,
    pub needs: Vec<String>,
    pub sets: Vec<String>,
    pub steps: Vec<Step>,
    pub reward: Reward,
    /// Whether, once it is done, entering the dungeon of its first step starts it again, without its story.
    pub replays: bool,
}

/// A Raid or a Vault: a mission that one party plays in a match, in the area of the same id.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Raid {
    /// It is lost with this many wipes.
    pub attempts: u8,
    /// The mission that it stands in for, for those who have that one in hand. A Vault has none.
    #[serde(default)]
    pub ends: Option<String>,
    pub mission: Mission,
}

/// Enemies that arrive together and fight as one squad: how many of each kind.
pub type Group = BTreeMap<String, u32>;

pub fn headcount(group: &Group) -> u32 {
    group.values().fold(0, |sum, count| sum.saturating_add(*count))
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wave {
    pub groups: Vec<Group>,
    #[serde(default)]
    pub on_start: Vec<Line>,
}

impl Wave {
    pub fn headcount(&self) -> u32 {
        self.groups.iter().map(headcount).fold(0, u32::saturating_add)
    }

    pub fn headcount_for(&self, party: u8, direction: &Direction) -> u32 {
        self.groups.iter().flat_map(Group::values).map(|count| direction.scale(*count, party)).sum()
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    pub waves: Vec<Wave>,
}

/// A patrol or a pack that may be met in an open sector.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roamers {
    pub area: String,
    /// The parts of the story in which it is met. After the campaign, all are.
    pub parts: Vec<usize>,
    pub group: Group,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contact {
    pub name: String,
    pub role: String,
    pub guise: Guise,
    /// Where they stand. With none, they are seen only in scenes.
    #[serde(default)]
    pub at: Option<Spot>,
    /// What they say with nothing to brief, in each part. The last serves for those that follow.
    #[serde(default)]
    pub small_talk: Vec<String>,
}

/// What keeps an area shut.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gate {
    pub needs: Vec<String>,
    /// What the player is told until then.
    pub locked: String,
}

impl Gate {
    pub fn is_open(&self, flags: &Flags) -> bool {
        self.needs.iter().all(|flag| flags.contains(flag))
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// Each part's name, from the prologue.
    pub parts: Vec<String>,
    /// The flag that completes the campaign.
    pub finale: String,
    /// The words of the end screen.
    pub epilogue: Vec<String>,
    /// The wait between a step and a scene that follows it.
    pub breath_seconds: f32,
}

/// The director's numbers. `content/missions/director.ron` explains each.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Direction {
    pub budget: u32,
    pub strain_per_life: f32,
    pub strain_per_kill: f32,
    pub recovery_per_second: f32,
    pub peak_strain: f32,
    pub calm_strain: f32,
    pub relax_seconds: f32,
    pub overlap: u32,
    pub wave_gap_seconds: f32,
    pub longest_lull_seconds: f32,
    pub approach_m: f32,
    pub indoor_approach_m: f32,
    pub abandon_m: f32,
    pub keep_off_m: f32,
    pub stragglers: u32,
    pub recall_seconds: f32,
    pub withdraw_seconds: f32,
    pub roaming_groups: u32,
    pub roaming_gap_seconds: f32,
    pub roaming_nearest_m: f32,
    pub roaming_furthest_m: f32,
    pub forget_m: f32,
    pub growth_per_player: f32,
    pub largest_party: u8,
    pub regroup_seconds: f32,
}

impl Direction {
    /// How many bodies a party meets in place of this many. One that comes alone still does.
    pub fn scale(&self, count: u32, party: u8) -> u32 {
        let factor = 1.0 + self.growth_per_player * f32::from(party.saturating_sub(1));
        if count > 1 { (count as f32 * factor) as u32 } else { count }
    }
}

/// Somewhere that a mission takes the player.
#[derive(Clone, Copy)]
pub struct Stop<'a> {
    pub site: &'a Whither,
    /// The index of its step. A briefing has none.
    pub step: Option<usize>,
}

impl Stop<'_> {
    /// Where it is written, within its mission.
    pub fn written(&self, mission: &Layers) -> Layers {
        self.step.map_or_else(|| mission.field("giver"), |index| mission.field("steps").item(index).field("task"))
    }
}

pub struct Story {
    /// In an order in which their flags let them start.
    pub missions: Vec<Mission>,
    pub raids: BTreeMap<String, Raid>,
    pub encounters: BTreeMap<String, Encounter>,
    pub roamers: BTreeMap<String, Roamers>,
    pub contacts: BTreeMap<String, Contact>,
    pub gates: BTreeMap<String, Gate>,
    pub scenes: BTreeMap<String, Scene>,
    pub scenery: crate::scenery::Scenery,
    pub rules: Rules,
    pub direction: Direction,
}

impl Story {
    pub fn mission(&self, id: &str) -> Option<&Mission> {
        self.missions.iter().find(|mission| mission.id == id).or_else(|| Some(&self.raids.get(id)?.mission))
    }

    pub fn contact_site(&self, contact: &str) -> Option<&Whither> {
        Some(&self.contacts.get(contact)?.at.as_ref()?.0)
    }

    /// Where a step is done. A scene is watched anywhere.
    pub fn site<'a>(&'a self, step: &'a Step) -> Option<&'a Whither> {
        match &step.task {
            Task::Reach(spot) | Task::Use(spot) | Task::Fight(spot, _) | Task::Hold(spot, ..) => Some(&spot.0),
            Task::HoldAll(spot, ..) | Task::UseAll(spot, ..) => Some(&spot.0),
            Task::Talk(contact) => self.contact_site(contact),
            Task::Watch(_) => None,
        }
    }

    pub fn is_in(&self, step: &Step, area: &str) -> bool {
        self.site(step).is_some_and(|site| site.area == area)
    }

    /// Whether a step can be done without leaving an area.
    pub fn is_within(&self, step: &Step, area: &str) -> bool {
        self.site(step).is_none_or(|site| site.area == area)
    }

    pub fn is_shut(&self, area: &str, flags: &Flags) -> bool {
        self.gates.get(area).is_some_and(|gate| !gate.is_open(flags))
    }

    /// Where a mission takes the player, from its briefing on.
    pub fn stops<'a>(&'a self, mission: &'a Mission) -> impl Iterator<Item = Stop<'a>> {
        let briefing = mission.giver.as_deref().and_then(|giver| self.contact_site(giver));
        let steps = mission.steps.iter().enumerate();
        let steps = steps.filter_map(|(index, step)| Some(Stop { site: self.site(step)?, step: Some(index) }));
        briefing.map(|site| Stop { site, step: None }).into_iter().chain(steps)
    }

    /// Whether a mission can be taken on with these flags. The check and the game share this rule.
    pub fn is_available(&self, mission: &Mission, flags: &Flags) -> bool {
        mission.needs.iter().all(|flag| flags.contains(flag))
            && !self.stops(mission).any(|stop| self.is_shut(&stop.site.area, flags))
    }
}
