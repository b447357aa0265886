//! Draws and sounds the area that is loaded, and the journey to it.

mod cards;
mod fixtures;
mod scenery;

pub use scenery::{Dressing, Scenery};

use crate::{
    admission::unseen,
    client::{Client, GO, STAY},
    plan::Plan,
};
use campaign_contracts::{Denial, SiteAnswer, SiteKind};
use fixtures::State;
use keel_contracts::{
    prelude::*,
    topics::{display::Display, ui::UiAction},
};
use realm_contracts::Posting;
use std::collections::BTreeMap;
use terra_contracts::{Me, Moment, Vision, ease};

/// How long the loading screen takes to clear.
const CLEARING_SECONDS: f32 = 0.6;
/// The least time that its ring takes to go round. It closes before the screen starts to fade.
const SWEEP_SECONDS: f32 = 0.25;
const TITLE_SECONDS: f32 = 5.0;
const LID_SECONDS: f32 = 0.5;
/// A site that is further than this is not drawn.
const FIXTURE_SIGHT_M: f32 = 160.0;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// Unpaused time.
    seconds: f32,
    /// How much of the loading screen is left, from 1 to 0.
    veil: f32,
    progress: f32,
    /// How long the area's title has yet to show.
    title_seconds: f32,
    /// When each site was first used on this visit.
    used: BTreeMap<String, f32>,
    readout: Option<Readout>,
    is_picking: bool,
    /// Online: the area and the seed of the last frame.
    shown: Option<(String, u64)>,
}

#[derive(Serialize, Deserialize)]
struct Readout {
    name: String,
    text: String,
    until_seconds: f32,
}

impl View {
    fn veiled() -> Self {
        Self { veil: 1.0, title_seconds: TITLE_SECONDS, ..Self::default() }
    }

    pub fn answer(&mut self, client: &Client, answer: &SiteAnswer, stage: &mut Stage) {
        let scenery = stage.content::<Scenery>();
        let Some(site) = client.sites.iter().find(|site| site.id == answer.site) else { return };
        let region = client.plan.as_ref().and_then(|plan| scenery.places.areas.get(&plan.area));
        let row = region.and_then(|region| region.sites.get(&site.id));
        let text = match (&answer.denial, &site.kind) {
            (Some(Denial::Locked(why)), _) => why.clone(),
            (Some(_), _) | (_, SiteKind::Extraction(_) | SiteKind::Gate(_)) => String::new(),
            (_, SiteKind::Cache) if !answer.looted => "There is nothing left in it.".to_owned(),
            (_, SiteKind::Cache) if row.is_some_and(|row| row.weapon.is_some()) => {
                "Ammunition restocked. The weapon's pattern is in your Collections.".to_owned()
            }
            (_, SiteKind::Cache) => "Ammunition restocked.".to_owned(),
            (_, SiteKind::Fabricator) => "Ammunition restocked, and all damage repaired.".to_owned(),
            _ => row.map(|row| row.text.clone()).unwrap_or_default(),
        };
        let until_seconds = self.seconds + 3.0 + 0.05 * text.chars().count() as f32;
        self.readout = (!text.is_empty()).then(|| Readout { name: site.name.clone(), text, until_seconds });
        if answer.denial.is_some() {
            return stage.show(scenery.fixtures.sounds.denied.clone());
        }
        scenery.fixtures.work(site, stage);
        if answer.looted || site.kind == SiteKind::Terminal {
            self.used.entry(site.id.clone()).or_insert(self.seconds);
        }
    }

    pub fn tick_widget(&mut self, _: &Client, action: &UiAction, stage: &mut Stage) {
        if action.id.starts_with(GO) || action.id == STAY {
            stage.show(stage.content::<Scenery>().fixtures.sounds.tick.clone());
        }
    }

    pub fn draw(&mut self, client: &Client, frame: &Frame, stage: &mut Stage) {
        let scenery = stage.content::<Scenery>();
        let step_seconds = if frame.paused { 0.0 } else { frame.delta_seconds };
        self.seconds += step_seconds;
        let area = client.transit.as_ref().map(|transit| &transit.to).or(client.plan.as_ref().map(|plan| &plan.area));
        let Some(place) = area.and_then(|id| Some(scenery.places.areas.get(id)?.destination(id))) else {
            return *self = Self::default();
        };
        let (colors, moment) = (&scenery.fixtures.colors, Moment::of(frame, stage));

        let sweep = frame.delta_seconds / SWEEP_SECONDS;
        if let Some(transit) = &client.transit {
            let progress = if self.veil < 1.0 { 0.0 } else { self.progress };
            *self = Self::veiled();
            self.progress = (progress + sweep).min(transit.progress);
        } else if let Some(plan) = &client.plan {
            // Online, an area is there as the player is seated, with no journey before it.
            let shown = Some((plan.area.clone(), plan.seed));
            if shown != self.shown && stage.get::<Posting>().is_some() {
                *self = Self { shown, progress: if self.veil < 1.0 { 0.0 } else { self.progress }, ..Self::veiled() };
            }
            if self.veil == 1.0 {
                stage.show(scenery.fixtures.sounds.arrival.clone());
            }
            self.progress = (self.progress + sweep).min(1.0);
            self.veil = (self.veil - frame.delta_seconds.max(0.001) / CLEARING_SECONDS).max(0.0);
            scenery.theme(&plan.area).into_iter().for_each(|theme| theme.sounds.play(stage));
            // A scene or a preview has a set of its own.
            if let Some(moment) = &moment {
                self.draw_place(client, plan, &moment.me, frame, stage);
            }
        }
        if self.veil > 0.0 {
            stage.show(cards::loading(&place, self.progress, ease(self.veil * 2.0), frame, colors));
        } else if moment.is_some() && !frame.paused {
            if self.title_seconds > 0.0 {
                let opacity = ease(self.title_seconds.min(TITLE_SECONDS - self.title_seconds) * 2.0);
                let ui_scale = stage.get::<Display>().unwrap_or_default().ui_scale;
                stage.show(cards::title(&place, opacity, frame, ui_scale, colors));
                self.title_seconds -= step_seconds;
            }
            if let Some(readout) = self.readout.as_ref().filter(|readout| readout.until_seconds > self.seconds) {
                stage.show(cards::readout(&readout.name, &readout.text));
            }
        }

        if let Some(site) = &client.picker {
            let atlas = stage.get().unwrap_or_default();
            stage.show(cards::picker(site, &atlas, &client.bars.locks));
        }
        if std::mem::replace(&mut self.is_picking, client.picker.is_some()) != self.is_picking {
            stage.show(scenery.fixtures.sounds.tick.clone());
        }
    }

    fn draw_place(&self, client: &Client, plan: &Plan, me: &Me, frame: &Frame, stage: &mut Stage) {
        let scenery = stage.content::<Scenery>();
        let Some(theme) = scenery.theme(&plan.area) else { return };
        let is_still = stage.reduced_motion();
        let (seconds, eye) = (if is_still { 0.0 } else { self.seconds }, me.pose.eye());
        stage.show(theme.look.environment);
        theme.look.lights.iter().for_each(|light| stage.show(*light));
        if let Some(motes) = theme.motes.filter(|_| !is_still) {
            stage.show(motes.at(eye + motes.at).held());
        }

        let dressing = stage.cache::<Dressing>(plan);
        let rooms = plan
            .rooms
            .iter()
            .zip(&dressing.rooms)
            .filter(|(placed, _)| theme.sight_m.is_none_or(|sight_m| placed.distance_m(eye) <= sight_m));
        rooms.flat_map(|(_, props)| props).chain(&dressing.planet).for_each(|prop| stage.show(prop.at(seconds, frame)));

        let vision = stage.row::<Vision>(me.body);
        let sight_m = theme.sight_m.unwrap_or(FIXTURE_SIGHT_M);
        for site in client.sites.iter().filter(|site| eye.distance(site.position) <= sight_m) {
            let state = match self.used.get(&site.id) {
                _ if unseen(site, vision.as_ref()).is_some() => State::Hidden,
                _ if client.bars.against(site).is_some() => State::Locked,
                Some(since) => State::Used(ease((self.seconds - since) / LID_SECONDS)),
                None if client.is_spent(site) => State::Used(1.0),
                None => State::Ready,
            };
            scenery.fixtures.draw(site, state, seconds, frame, stage);
        }
    }
}
