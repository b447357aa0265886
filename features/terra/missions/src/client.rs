//! The half that the player meets: the locator, the contacts, briefings, the voice in the ear and the scenes' clock.

use crate::{
    locator,
    story::{
        Contact, Mission, Step, Story, Task,
        scene::{Scene, Who, standing},
        ticks,
    },
    topics::{Ask, Duty, News, Showing},
};
use campaign_contracts::*;
use keel_contracts::{
    prelude::*,
    topics::ui::{Action, UiAction},
};
use std::collections::VecDeque;
use stock_contracts::Menu;
use terra_contracts::{
    Body, Cutaway, Look, Me, Pose, ease,
    slots::{Comms, Interacted, Prompt},
    wrap_angle,
};

pub const ACCEPT: &str = "missions.accept";
pub const LATER: &str = "missions.later";
pub const OFFERS: &str = "missions.offers";
pub const SKIP: &str = "missions.skip";
pub const PLAY_ON: &str = "missions.play-on";
pub const PAGE: &str = "missions.page";
pub const SCENE: &str = "missions.scene";

/// A contact turns toward a player who is nearer than this, and has turned fully at half of it.
const NOTICE_M: f32 = 8.0;
const MOST_LINES: usize = 16;

/// A screen that covers play.
#[derive(Serialize, Deserialize)]
pub enum Page {
    Briefing { contact: String, selected: usize },
    Ending,
}

#[derive(Serialize, Deserialize)]
pub struct Playback {
    pub showing: Showing,
    pub ticks: u32,
    /// How many of its shots have begun.
    shots_begun: usize,
    /// It has run out or was skipped, and the authority has been told.
    pub is_over: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Client {
    pub journal: Journal,
    pub duty: Duty,
    pub area: String,
    /// Without their posts.
    pub sites: Vec<Site>,
    pub atlas: Atlas,
    shut: Vec<String>,
    /// The atlas, less the areas that are shut.
    open_atlas: Atlas,
    pub page: Option<Page>,
    pub playback: Option<Playback>,
    /// Lines to say, each with whether it lapses when the step is done.
    lines: VecDeque<(Comms, bool)>,
    /// Until the line that is being said is over.
    speaking_ticks: u32,
}

fn prompt(contact: &Contact) -> Prompt {
    Prompt::interact(format!("Talk to {}", contact.name))
}

impl Client {
    pub fn journal(&mut self, _: Entity, journal: Option<&Journal>, _: &mut Ctx) {
        self.journal = journal.cloned().unwrap_or_default();
        if journal.is_none() {
            (self.page, self.lines, self.speaking_ticks) = Default::default();
        }
    }

    pub fn duty(&mut self, _: Entity, duty: Option<&Duty>, _: &mut Ctx) {
        self.duty = duty.cloned().unwrap_or_default();
        if self.duty.scene.as_ref() != self.playback.as_ref().map(|playback| &playback.showing) {
            let start = |showing| Playback { showing, ticks: 0, shots_begun: 0, is_over: false };
            self.playback = self.duty.scene.clone().map(start);
        }
    }

    pub fn area(&mut self, area: Option<&Area>, _: &mut Ctx) {
        self.area = area.map(|area| area.info.id.clone()).unwrap_or_default();
        let sites = area.iter().flat_map(|area| &area.sites);
        self.sites = sites.map(|site| Site { posts: Vec::new(), ..site.clone() }).collect();
    }

    pub fn atlas(&mut self, atlas: Option<&Atlas>, _: &mut Ctx) {
        self.atlas = atlas.cloned().unwrap_or_default();
        self.chart_open_areas();
    }

    pub fn locks(&mut self, _: Entity, locks: Option<&Locks>, _: &mut Ctx) {
        self.shut = locks.iter().flat_map(|locks| locks.areas.keys().cloned()).collect();
        self.chart_open_areas();
    }

    fn chart_open_areas(&mut self) {
        self.open_atlas = self.atlas.clone();
        self.open_atlas.0.retain(|area, _| !self.shut.contains(area));
    }

    pub fn news(&mut self, news: &News, ctx: &mut Ctx) {
        match news {
            News::Said(lines) | News::Urged(lines) => {
                self.lines.extend(lines.iter().map(|line| (line.clone(), matches!(news, News::Urged(_)))));
                self.lines.drain(..self.lines.len().saturating_sub(MOST_LINES));
            }
            News::Stepped => self.lines.retain(|(_, lapses)| !lapses),
            News::CampaignComplete => self.page = Some(Page::Ending),
            News::Note(note) => ctx.send(Toast::new(note)),
            News::Began(_) | News::Finished(_) | News::Wiped { .. } => {}
        }
    }

    /// The contacts in this area, with their ids and sites.
    pub fn contacts<'a>(&'a self, story: &'a Story) -> impl Iterator<Item = (&'a str, &'a Contact, &'a Site)> {
        story.contacts.iter().filter_map(|(id, contact)| {
            let whither = &contact.at.as_ref().filter(|spot| spot.0.area == self.area)?.0;
            Some((id.as_str(), contact, self.sites.iter().find(|site| site.id == whither.site)?))
        })
    }

    fn at_hand<'a>(&'a self, story: &'a Story, pose: &Pose) -> Option<(&'a str, &'a Contact, &'a Site)> {
        self.contacts(story).find(|(.., site)| pose.is_alive() && site.holds(pose.position))
    }

    /// The briefings that a contact has waiting, the campaign's first.
    pub fn offers<'a>(&self, story: &'a Story, contact: &str) -> Vec<&'a Mission> {
        let offered = self.journal.entries.iter().filter(|entry| entry.standing == Standing::Offered);
        let missions = offered.filter_map(|entry| story.mission(&entry.id));
        let mut offers: Vec<_> = missions.filter(|mission| mission.giver.as_deref() == Some(contact)).collect();
        offers.sort_by_key(|mission| mission.kind);
        offers
    }

    /// An active mission's step in hand.
    pub fn step<'a>(story: &'a Story, entry: &Entry) -> Option<&'a Step> {
        let mission = story.mission(&entry.id).filter(|_| entry.standing == Standing::Active)?;
        mission.steps.get(entry.goals.len().checked_sub(1)?)
    }

    pub fn is_expected_by(&self, story: &Story, contact: &str) -> bool {
        let mut steps = self.journal.entries.iter().filter_map(|entry| Self::step(story, entry));
        steps.any(|step| matches!(&step.task, Task::Talk(with) if with == contact))
    }

    pub fn interacted(&mut self, Interacted(shown): &Interacted, ctx: &mut Ctx) {
        let (story, Some(me)) = (ctx.content::<Story>(), ctx.get::<Me>()) else { return };
        let Some((id, contact, _)) = self.at_hand(story, &me.pose).filter(|(_, it, _)| prompt(it) == *shown) else {
            return;
        };
        let offers = self.offers(story, id);
        if self.is_expected_by(story, id) {
            ctx.send(Ask::Talk(id.to_owned()));
        } else if !offers.is_empty() {
            let is_primary = |mission: &&Mission| self.journal.primary == Some(Primary::Mission(mission.id.clone()));
            let selected = offers.iter().position(is_primary).unwrap_or(0);
            self.page = Some(Page::Briefing { contact: id.to_owned(), selected });
            ctx.send(story.scenery.style.briefing.clone());
        } else {
            let known = self.journal.entries.iter().filter_map(|entry| story.mission(&entry.id));
            let part =
                known.map(|mission| mission.part).max().unwrap_or(0) + usize::from(self.journal.campaign_complete);
            if let Some(text) = contact.small_talk.get(part).or(contact.small_talk.last()) {
                let line = Comms { speaker: contact.name.clone(), text: text.clone() };
                self.say(line, ctx);
            }
        }
    }

    pub fn operate(&mut self, action: &UiAction, ctx: &mut Ctx) {
        match (action.id.as_str(), &action.kind, &mut self.page) {
            (SKIP, Action::Click, _) | (SCENE, Action::Back, _) => self.end_scene(ctx),
            (LATER | PLAY_ON, Action::Click, page) | (PAGE, Action::Back, page) => *page = None,
            (OFFERS, Action::Select(index), Some(Page::Briefing { selected, .. })) => *selected = *index as usize,
            (ACCEPT, Action::Click, Some(Page::Briefing { contact, selected })) => {
                let (contact, selected) = (contact.clone(), *selected);
                if let Some(mission) = self.offers(ctx.content(), &contact).get(selected) {
                    ctx.send(Ask::Accept(mission.id.clone()));
                }
                self.page = None;
            }
            _ => {}
        }
    }

    fn say(&mut self, line: Comms, ctx: &mut Ctx) {
        self.speaking_ticks = ticks(line.seconds());
        ctx.send(line);
    }

    fn end_scene(&mut self, ctx: &mut Ctx) {
        if let Some(playback) = self.playback.as_mut().filter(|playback| !playback.is_over) {
            (playback.is_over, self.speaking_ticks) = (true, 0);
            ctx.send(Ask::Watched(playback.showing.mission.clone()));
        }
    }

    /// Runs the clocks, which a pause stops.
    pub fn tick(&mut self, ctx: &mut Ctx) {
        self.speaking_ticks = self.speaking_ticks.saturating_sub(1);
        if let Some(playback) = self.playback.as_mut().filter(|playback| !playback.is_over) {
            playback.ticks += 1;
            let scene = ctx.content::<Story>().scenes.get(&playback.showing.scene);
            let Some((scene, (index, _))) = scene.and_then(|it| Some((it, it.shot(playback.seconds())?))) else {
                return self.end_scene(ctx);
            };
            if std::mem::replace(&mut playback.shots_begun, index + 1) <= index {
                scene.shots[index].line.iter().for_each(|line| self.say(line.comms(), ctx));
            }
        } else if self.speaking_ticks == 0
            && !self.lines.is_empty()
            && ctx.claimants::<Cutaway>().is_empty()
            && let Some((line, _)) = self.lines.pop_front()
        {
            self.say(line, ctx);
        }
    }

    /// Brings every claim into line with what is so.
    pub fn claim(&mut self, ctx: &mut Ctx) {
        let story = ctx.content::<Story>();
        if let Some(Page::Briefing { contact, selected }) = &self.page
            && self.offers(story, contact).len() <= *selected
        {
            self.page = None;
        }
        ctx.claim_or_release(self.playback.as_ref().map(|_| Cutaway));
        ctx.claim_or_release(self.page.as_ref().map(|_| Overlay));
        ctx.claim_or_release((self.page.is_some() || self.playback.is_some()).then_some(Menu));
        ctx.claim_or_release(locator::objective(
            &self.journal,
            self.duty.fight.as_ref(),
            &self.area,
            &self.sites,
            [&self.open_atlas, &self.atlas],
        ));

        let me = ctx.get::<Me>();
        let in_play = me.filter(|_| ctx.claimants::<Cutaway>().is_empty());
        ctx.claim_or_release(
            in_play.and_then(|me| self.at_hand(story, &me.pose)).map(|(_, contact, _)| prompt(contact)),
        );
        let extras = match (&self.playback, in_play) {
            (Some(playback), _) => {
                let player = me.and_then(|me| own_guise(me.body, ctx));
                let scene = story.scenes.get(&playback.showing.scene);
                scene.map(|scene| actors(scene, playback.seconds(), player.as_ref(), story)).unwrap_or_default()
            }
            (None, Some(me)) => {
                self.contacts(story).map(|(_, contact, site)| attend(contact, site, &me.pose)).collect()
            }
            (None, None) => Vec::new(),
        };
        ctx.claim_or_release((!extras.is_empty()).then_some(Cast(extras)));
    }
}

impl Playback {
    pub fn seconds(&self) -> f32 {
        self.ticks as f32 * TICK_SECONDS
    }
}

fn own_guise(body: Entity, ctx: &mut Ctx) -> Option<Guise> {
    let (Character { sex, appearance, .. }, weight) = (ctx.row(body)?, ctx.row::<Body>(body)?.weight);
    Some(Guise::Person { sex, appearance: Box::new(appearance), plates: Some(weight), helmet: false })
}

fn actors(scene: &Scene, seconds: f32, player: Option<&Guise>, story: &Story) -> Vec<Extra> {
    let guise = |who: &Who| match who {
        Who::Player => player.cloned(),
        Who::Contact(id) => story.contacts.get(id).map(|contact| contact.guise.clone()),
        Who::Foe(kind) => Some(Guise::Foe(kind.clone())),
    };
    scene
        .actors
        .iter()
        .filter_map(|(who, marks)| Some(Extra { pose: marks.pose(seconds)?, guise: guise(who)? }))
        .collect()
}

fn attend(contact: &Contact, site: &Site, player: &Pose) -> Extra {
    let offset = player.position - site.position;
    let turn = wrap_angle(Look::along(offset).yaw - site.yaw) * ease(2.0 - 2.0 * offset.length() / NOTICE_M);
    Extra { guise: contact.guise.clone(), pose: standing(site.position, site.yaw + turn) }
}
