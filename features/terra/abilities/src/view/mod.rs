//! Shows skills as they happen, what they leave behind, the limbs, and why something was refused.

mod brush;
mod lasting;
mod limbs;

use crate::{
    client::Client,
    content::{Codex, Kind},
    link::{Figure, Flash, NAME, Presence, Rigging},
};
use brush::Brush;
use gear_contracts::Denied;
use keel_contracts::{
    glam::{Vec3, vec3},
    prelude::*,
    topics::ui::Color,
};
use limbs::Limbs;
use std::collections::BTreeMap;
use terra_contracts::{Aside, Cutaway, Me, Moment};

/// Past this many at once, the oldest flash gives way.
const MOST_FLASHES: usize = 96;
/// A skill makes one sound in this long, however many things it strikes.
const HUSH_SECONDS: f32 = 0.12;
/// The clock for decoration starts again before it loses precision.
const CLOCK_WRAP_SECONDS: f32 = 3600.0;
/// From the eye to the hand that casts, in the look's own space.
const HAND: Vec3 = vec3(-0.25, -0.3, -0.6);

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    clock_seconds: f32,
    /// With how many seconds ago.
    flashes: Vec<(Flash, f32)>,
    /// By skill, the seconds until it may sound again.
    hushed: BTreeMap<String, f32>,
    limbs: BTreeMap<Entity, Limbs>,
    notice: Option<Aside>,
    charges: Option<u32>,
}

fn player(stage: &mut Stage) -> Option<Me> {
    stage.get::<Me>().filter(|_| stage.claimants::<Cutaway>().is_empty())
}

/// What leaves the player's own eye would be seen end on, so it is drawn from their hand.
fn from_hand(figure: &mut Figure, me: &Me) {
    let from = match figure {
        Figure::Cone { from, .. } | Figure::Beam { from, .. } => Some(from),
        Figure::Chain(points) => points.first_mut(),
        _ => None,
    };
    if let Some(from) = from.filter(|from| from.distance(me.pose.eye()) < 1.5) {
        *from = me.pose.eye() + me.pose.look.rotation() * HAND;
    }
}

impl View {
    fn announce(&mut self, text: String, color: Color, stage: &mut Stage) {
        self.notice = Some(Aside { text, color, seconds_left: stage.content::<Codex>().cues.notice_seconds });
    }

    pub fn deny(&mut self, _: &Client, denied: &Denied, stage: &mut Stage) {
        if denied.by == NAME && player(stage).is_some() {
            stage.show(stage.content::<Codex>().cues.denied.clone());
            self.announce(denied.why.to_string(), Color::WHITE, stage);
        }
    }

    pub fn flash(&mut self, _: &Client, flash: &Flash, stage: &mut Stage) {
        let Some((me, brush)) = player(stage).zip(Brush::of(&flash.skill, stage)) else { return };
        let (cues, mut flash) = (&stage.content::<Codex>().cues, flash.clone());
        from_hand(&mut flash.figure, &me);
        let sound = match (&flash.figure, brush.row.kind) {
            (&Figure::Lash { set, to, channel }, _) => {
                let is_new = self.limbs.entry(flash.body).or_default().lash(set, to, channel);
                let sound = if channel.is_some() { &cues.lash } else { &cues.parry };
                if is_new {
                    stage.show(sound.clone().pitch(brush.row.look.1).at(to));
                }
                return;
            }
            (Figure::Cast(at), Kind::Grenade(_)) => return stage.show(cues.thrown.clone().at(*at)),
            (_, _) => brush.sound(cues).volume(if flash.is_faint { 0.35 } else { 1.0 }),
        };
        if !self.hushed.contains_key(&flash.skill) {
            self.hushed.insert(flash.skill.clone(), HUSH_SECONDS);
            stage.show(sound.at(brush::focus(&flash.figure)));
        }
        if matches!(flash.figure, Figure::Cast(_)) && flash.body == me.body {
            self.announce(brush.row.name.clone(), brush.color.mix(Color::WHITE, 0.4), stage);
        }
        brush.erupt(&flash, stage);
        self.flashes.drain(..self.flashes.len().saturating_sub(MOST_FLASHES));
        self.flashes.push((flash, 0.0));
    }

    pub fn draw(&mut self, client: &Client, frame: &Frame, stage: &mut Stage) {
        let Some(moment) = Moment::of(frame, stage) else { return *self = Self::default() };
        let delta = if frame.paused { 0.0 } else { frame.delta_seconds };
        self.clock_seconds = (self.clock_seconds + delta) % CLOCK_WRAP_SECONDS;
        self.hushed.values_mut().for_each(|left| *left -= delta);
        self.hushed.retain(|_, left| *left > 0.0);
        self.flashes.retain_mut(|(flash, seconds)| {
            *seconds += delta;
            Brush::of(&flash.skill, stage).is_some_and(|brush| brush.draw(flash, *seconds, stage))
        });
        for (_, presence) in stage.rows::<Presence>().iter() {
            lasting::presence(&presence, &moment, self.clock_seconds, frame, stage);
        }
        let mut limbs = std::mem::take(&mut self.limbs);
        for (body, rigging) in stage.rows::<Rigging>().iter() {
            let Some(pose) = moment.pose(body) else { continue };
            let eyes = Some(&moment.camera).filter(|camera| body == moment.me.body && camera.is_first_person());
            lasting::glows(&rigging.glows, pose, self.clock_seconds, stage);
            let limbs = self.limbs.entry(body).or_insert(limbs.remove(&body).unwrap_or_default());
            limbs.advance(&rigging, pose, delta, stage);
            limbs.draw(&rigging, pose, eyes, self.clock_seconds, stage);
        }
        if !frame.paused {
            self.tell(client, delta, stage);
        }
    }

    fn tell(&mut self, client: &Client, delta: f32, stage: &mut Stage) {
        let (cues, grenade) = (&stage.content::<Codex>().cues, client.readout.pips.grenade.as_ref());
        let charges = grenade.map(|(_, charges)| *charges);
        if std::mem::replace(&mut self.charges, charges).is_some_and(|before| Some(before) < charges) {
            stage.show(cues.restocked.clone());
        }
        if let Some((name, _)) = grenade.filter(|_| client.is_cooking) {
            stage.show(cues.cooking.clone().held("abilities.cooking"));
            self.notice = Some(Aside { text: format!("Cooking {name}"), color: Color::WHITE, seconds_left: 0.1 });
        }
        if let Some(fill) = Aside::advance(&mut self.notice, "abilities.notice", delta) {
            stage.show(fill);
        }
    }
}
