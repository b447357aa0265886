//! How far one run is through the story. It knows missions and steps only by their ids, so content may change under it.

use crate::{
    story::{Flags, Line, Mission, Raid, Step, Story, Task},
    topics::News,
};
use campaign_contracts::{AreaKind, MissionKind, Primary, Whither};
use keel_contracts::prelude::*;
use std::collections::BTreeSet;
use terra_contracts::slots::Comms;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Underway {
    mission: String,
    steps_done: BTreeSet<String>,
    /// Whether a Raid has stood in for it, so that only its scenes are left.
    #[serde(default)]
    is_waived: bool,
}

/// What the player has said about their Primary.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Choice {
    #[default]
    Unsaid,
    Cleared,
    Chosen(Primary),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The number of the run that it is of.
    pub run: u32,
    pub flags: Flags,
    done: BTreeSet<String>,
    /// The newest is last. One whose row has gone waits here, in case the row comes back.
    underway: Vec<Underway>,
    choice: Choice,
    /// The dungeon that the character is in, and its seed.
    dungeon: Option<(String, u64)>,
    /// The last Raid or Vault that was paid for.
    last_sortie: Option<u64>,
}

impl Record for Progress {
    const COLLECTION: &str = "progress";
}

/// An active mission, at the step in hand.
#[derive(Clone, Copy)]
pub struct InHand<'a> {
    pub mission: &'a Mission,
    pub index: usize,
    pub step: &'a Step,
}

/// A step, by its mission's id and its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StepId {
    pub mission: String,
    pub step: String,
}

impl InHand<'_> {
    pub fn id(&self) -> StepId {
        StepId { mission: self.mission.id.clone(), step: self.step.id.clone() }
    }

    pub fn is(&self, id: &StepId) -> bool {
        self.mission.id == id.mission && self.step.id == id.step
    }
}

impl Progress {
    pub fn new(run: u32) -> Self {
        Self { run, ..Self::default() }
    }

    pub fn is_done(&self, mission: &Mission) -> bool {
        self.done.contains(&mission.id)
    }

    pub fn is_complete(&self, story: &Story) -> bool {
        self.flags.contains(&story.rules.finale)
    }

    /// The part that the story is in. There is none once the campaign is complete.
    pub fn part(&self, story: &Story) -> Option<usize> {
        let next = story.missions.iter().find(|it| it.kind == MissionKind::Campaign && !self.is_done(it));
        (!self.is_complete(story)).then(|| next.map_or(0, |mission| mission.part))
    }

    /// The step after the last one that is done, so a step that is written in behind the player is passed over.
    fn next_step<'a>(&self, underway: &Underway, mission: &'a Mission) -> Option<InHand<'a>> {
        let first =
            mission.steps.iter().rposition(|step| underway.steps_done.contains(&step.id)).map_or(0, |at| at + 1);
        let mut ahead = mission.steps.iter().enumerate().skip(first);
        let (index, step) = ahead.find(|(_, step)| match step.task {
            Task::Watch(_) => !self.is_done(mission),
            _ => !underway.is_waived,
        })?;
        Some(InHand { mission, index, step })
    }

    /// Every active mission, the newest first.
    pub fn active<'a>(&self, story: &'a Story) -> impl Iterator<Item = InHand<'a>> {
        self.underway.iter().rev().filter_map(|underway| self.next_step(underway, story.mission(&underway.mission)?))
    }

    pub fn in_hand<'a>(&self, story: &'a Story, mission: &str) -> Option<InHand<'a>> {
        self.active(story).find(|hand| hand.mission.id == mission)
    }

    fn is_waiting(&self, story: &Story, mission: &Mission) -> bool {
        let is_underway = self.underway.iter().any(|underway| underway.mission == mission.id);
        !is_underway && !self.is_done(mission) && story.is_available(mission, &self.flags)
    }

    pub fn is_offered(&self, story: &Story, mission: &Mission) -> bool {
        mission.giver.is_some() && self.is_waiting(story, mission)
    }

    pub fn begin(&mut self, story: &Story, mission: &Mission, news: &mut Vec<News>) {
        self.underway.push(Underway { mission: mission.id.clone(), steps_done: BTreeSet::new(), is_waived: false });
        news.push(News::Began(mission.id.clone()));
        self.introduce(story, mission, news);
    }

    /// Marks a mission's step in hand as done.
    pub fn advance(&mut self, story: &Story, InHand { mission, step, .. }: InHand, news: &mut Vec<News>) {
        for underway in self.underway.iter_mut().filter(|underway| underway.mission == mission.id) {
            underway.steps_done.insert(step.id.clone());
        }
        news.push(News::Stepped);
        news.extend(self.lines(mission, &step.on_done).map(News::Said));
        self.introduce(story, mission, news);
    }

    /// The character has won a Raid or a Vault. Winning the same sortie again changes nothing.
    pub fn win(&mut self, raid: &Raid, sortie: u64, news: &mut Vec<News>) {
        if self.last_sortie.replace(sortie) != Some(sortie) {
            news.push(News::Finished(raid.mission.id.clone()));
            let ends = raid.ends.as_ref().filter(|id| !self.done.contains(*id));
            self.underway.iter_mut().filter(|it| Some(&it.mission) == ends).for_each(|it| it.is_waived = true);
        }
    }

    /// Says what a mission's step in hand opens with.
    pub fn introduce(&self, story: &Story, mission: &Mission, news: &mut Vec<News>) {
        let lines = self.in_hand(story, &mission.id).and_then(|hand| self.lines(mission, &hand.step.on_start));
        news.extend(lines.map(News::Urged));
    }

    /// A replay leaves the story out.
    fn lines(&self, mission: &Mission, lines: &[Line]) -> Option<Vec<Comms>> {
        (!lines.is_empty() && !self.is_done(mission)).then(|| lines.iter().map(Line::comms).collect())
    }

    /// Finishes what has no steps left, and starts what needs no briefing. Doing it again changes nothing.
    pub fn settle(&mut self, story: &Story, news: &mut Vec<News>) {
        let was_complete = self.is_complete(story);
        for underway in std::mem::take(&mut self.underway) {
            match story.mission(&underway.mission).filter(|mission| self.next_step(&underway, mission).is_none()) {
                Some(mission) => {
                    self.done.insert(mission.id.clone());
                    news.push(News::Finished(mission.id.clone()));
                }
                None => self.underway.push(underway),
            }
        }
        // Every finished mission counts, since one may have been given a new flag since.
        let finished = story.missions.iter().filter(|mission| self.done.contains(&mission.id));
        self.flags.extend(finished.flat_map(|mission| mission.sets.clone()));
        if !was_complete && self.is_complete(story) {
            news.push(News::CampaignComplete);
        }
        // Last to first, so that the earliest in the story is the newest, and the Primary.
        for mission in story.missions.iter().rev().filter(|mission| mission.giver.is_none()) {
            if self.is_waiting(story, mission) {
                self.begin(story, mission, news);
            }
        }
        if matches!(&self.choice, Choice::Chosen(Primary::Mission(id)) if !self.can_follow(story, id)) {
            self.choice = Choice::Unsaid;
        }
    }

    /// The character is now in an area. A dungeon that they have left will be generated anew, so its steps start over.
    pub fn arrive(&mut self, story: &Story, area: &str, kind: AreaKind, seed: u64, news: &mut Vec<News>) {
        let dungeon = (kind == AreaKind::Dungeon).then(|| (area.to_owned(), seed));
        if dungeon == self.dungeon {
            return;
        }
        if let Some((left, _)) = std::mem::replace(&mut self.dungeon, dungeon) {
            self.leave(story, &left, news);
        }
        // A replay would draw the player away from a mission that has brought them here.
        if kind != AreaKind::Dungeon || self.active(story).any(|hand| story.is_in(hand.step, area)) {
            return;
        }
        let starts_here = |mission: &Mission| {
            mission.steps.iter().find_map(|step| story.site(step)).is_some_and(|site| site.area == area)
        };
        for mission in story.missions.iter().filter(|it| it.replays && starts_here(it)) {
            if self.is_done(mission) && self.in_hand(story, &mission.id).is_none() {
                self.begin(story, mission, news);
            }
        }
    }

    fn leave(&mut self, story: &Story, dungeon: &str, news: &mut Vec<News>) {
        let is_inside = |step: &Step| story.is_in(step, dungeon);
        for hand in self.active(story).filter(|hand| is_inside(hand.step)).collect::<Vec<_>>() {
            let Some(at) = self.underway.iter().position(|it| it.mission == hand.mission.id) else { continue };
            if self.is_done(hand.mission) {
                self.underway.remove(at);
                continue;
            }
            let steps = &hand.mission.steps;
            let within = (0..hand.index).rev().take_while(|index| story.is_within(&steps[*index], dungeon));
            if let Some(first) = within.filter(|index| is_inside(&steps[*index])).last() {
                self.underway[at].steps_done = steps[..first].iter().map(|step| step.id.clone()).collect();
                news.push(News::Note(format!("You left {}, so it starts over.", hand.mission.title)));
            }
        }
        if matches!(&self.choice, Choice::Chosen(Primary::Site(site)) if site.area == dungeon) {
            self.choice = Choice::Unsaid;
        }
    }

    /// Whether a mission has somewhere for the locator to point.
    pub fn can_follow(&self, story: &Story, id: &str) -> bool {
        self.in_hand(story, id).is_some() || story.mission(id).is_some_and(|mission| self.is_offered(story, mission))
    }

    pub fn choose(&mut self, primary: Option<Primary>) {
        self.choice = primary.map_or(Choice::Cleared, Choice::Chosen);
    }

    /// A site that was the Primary has served its purpose once it is used.
    pub fn used(&mut self, site: &Whither) {
        if matches!(&self.choice, Choice::Chosen(Primary::Site(chosen)) if chosen == site) {
            self.choice = Choice::Unsaid;
        }
    }

    /// The player's choice, or else the newest mission, or else the next briefing.
    pub fn primary(&self, story: &Story) -> Option<Primary> {
        match &self.choice {
            Choice::Cleared => None,
            Choice::Chosen(primary) => Some(primary.clone()),
            Choice::Unsaid => {
                let offered = story.missions.iter().filter(|mission| self.is_offered(story, mission));
                let newest = self.active(story).next().map(|hand| hand.mission);
                Some(Primary::Mission(newest.or_else(|| offered.min_by_key(|mission| mission.kind))?.id.clone()))
            }
        }
    }
}
