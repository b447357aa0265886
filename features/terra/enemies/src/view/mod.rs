//! Enemies' voices, their warnings and what they drop.

mod boss;
mod warnings;

pub use warnings::{landed, shake};

use crate::{
    content::Roster,
    news::{Cried, Cry, Flourish, Salve, Salved, WoundUp},
};
use campaign_contracts::{Foe, Telegraph};
use keel_contracts::{
    glam::{Quat, Vec3},
    prelude::*,
    topics::{
        scene::{Batch, Instance, Light},
        ui::{Align, Fill, Node},
    },
};
use terra_contracts::{Hit, Moment, Rank, Signature, Source, slots};
use warnings::tinted;

/// A shape that is lower than this can be jumped.
const JUMPABLE_M: f32 = 1.0;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    seconds: f32,
    hushed_until: f32,
    mutters: usize,
    next_mutter: f32,
    /// The last attack that a boss wound up, and until when to tell of it.
    call: Option<(WoundUp, f32)>,
    was_in_danger: bool,
}

impl View {
    pub fn cried(&mut self, Cried { kind, cry, position }: &Cried, stage: &mut Stage) {
        let (looks, Some((kind, faction))) = (&stage.content::<Roster>().looks, stage.content::<Roster>().kind(kind))
        else {
            return;
        };
        let (size, light) = (1.0 + kind.growth, kind.light(faction));
        match cry {
            Cry::Death => stage.show(faction.remains.at(*position).scatter_m(faction.remains.scatter_m * size)),
            Cry::Roar => {}
            _ if self.seconds < self.hushed_until => return,
            _ => self.hushed_until = self.seconds + looks.hush_seconds,
        }
        let is_grand = *cry == Cry::Roar || *cry == Cry::Death && kind.rank == Rank::Boss;
        if is_grand {
            self.call = None;
            stage.show(tinted(looks.roar, light).at(*position));
            stage.show(Light::new(*position, light, 14.0, 18.0).lasting(1.5));
        }
        if let Some(sound) = faction.voice.get(if is_grand { &Cry::Roar } else { cry }) {
            stage.show(sound.clone().pitch(kind.pitch).at(*position));
        }
    }

    pub fn hit(&mut self, hit: &Hit, stage: &mut Stage) {
        let is_wound = hit.lost.health > 0.0 && !hit.killed && hit.source != Source::Status;
        if let Some(Foe { kind, .. }) = stage.row(hit.target).filter(|_| is_wound) {
            self.cried(&Cried { kind, cry: Cry::Hurt, position: hit.point }, stage);
        }
    }

    pub fn wound_up(&mut self, wound_up: &WoundUp, stage: &mut Stage) {
        let (roster, looks) = (stage.content::<Roster>(), &stage.content::<Roster>().looks);
        let Some(attack) = roster.attacks.get(&wound_up.attack) else { return };
        stage.show(tinted(looks.gathering, looks.danger).at(wound_up.position));
        if let Some(fanfare) = attack.effects.first().and_then(|effect| looks.styles.get(&effect.style())) {
            stage.show(fanfare.windup.clone().caption(&attack.name).at(wound_up.position));
        }
        let kind = stage.row::<Foe>(wound_up.attacker).and_then(|foe| roster.kinds.get(&foe.kind));
        if kind.is_some_and(|kind| kind.rank == Rank::Boss) {
            self.call = Some((wound_up.clone(), self.seconds + attack.windup_seconds + attack.recover_seconds));
        }
    }

    pub fn draw(&mut self, frame: &Frame, stage: &mut Stage) {
        let Some(moment) = Moment::of(frame, stage) else { return };
        self.seconds += if frame.paused { 0.0 } else { frame.delta_seconds };
        self.warn(&moment, frame, stage);
        self.draw_salves(stage);

        let (roster, looks, here) =
            (stage.content::<Roster>(), &stage.content::<Roster>().looks, moment.me.pose.position);
        let near = moment.others().filter(|(_, pose)| pose.is_alive() && pose.position.distance(here) <= looks.boss_m);
        let near: Vec<_> = near.filter_map(|(body, pose)| Some((body, stage.row::<Foe>(body)?, pose.eye()))).collect();
        let mut kinds = near.iter().filter_map(|(body, foe, _)| Some((*body, foe, roster.kinds.get(&foe.kind)?)));
        if let Some((body, foe, kind)) = kinds.find(|(.., kind)| kind.rank == Rank::Boss && moment.me.pose.is_alive()) {
            let call = self.call.as_ref().filter(|(call, until)| call.attacker == body && self.seconds < *until);
            let attack = call.and_then(|(call, _)| roster.attacks.get(&call.attack));
            boss::present(body, foe, kind, attack.map(|attack| format!("{}: {}", attack.name, attack.hint)), stage);
        }
        if self.seconds >= self.next_mutter && !near.is_empty() {
            (self.mutters, self.next_mutter) = (self.mutters + 1, self.seconds + looks.mutter_seconds);
            let (_, foe, position) = &near[self.mutters % near.len()];
            self.cried(&Cried { kind: foe.kind.clone(), cry: Cry::Mutter, position: *position }, stage);
        }
    }

    /// In first person the ground underfoot is out of sight, so standing in a shape is also said and sounded.
    fn warn(&mut self, moment: &Moment, frame: &Frame, stage: &mut Stage) {
        let tick = moment.me.seen_tick as f64 + f64::from(if frame.paused { 1.0 } else { frame.alpha });
        let (feet, mut tallest_m) = (moment.me.pose.position, None::<f32>);
        for (entity, telegraph) in stage.rows::<Telegraph>().iter() {
            if let Some(flourish) = stage.row::<Flourish>(entity) {
                warnings::draw(&telegraph, &flourish, tick, stage);
            }
            if telegraph.covers(feet) && moment.me.pose.is_alive() {
                tallest_m = Some(telegraph.height_m.max(tallest_m.unwrap_or_default()));
            }
        }
        let looks = &stage.content::<Roster>().looks;
        if let Some(height_m) = tallest_m {
            let text = if height_m < JUMPABLE_M { "↑  JUMP OR MOVE  ↑" } else { "←  MOVE  →" };
            let label = Node::label(text).style("heading").color(looks.danger).align(Align::Center);
            stage.show(Fill::new(slots::BOTTOM, Node::panel([label.id("enemies.danger")]).padding(6.0)).order(-10));
            if !self.was_in_danger {
                stage.show(looks.alarm.clone());
            }
        }
        self.was_in_danger = tallest_m.is_some();
    }

    fn draw_salves(&self, stage: &mut Stage) {
        let seconds = if stage.reduced_motion() { 0.0 } else { self.seconds };
        let (bob, turn) = (Vec3::Y * (0.25 + 0.06 * libm::sinf(seconds * 3.0)), Quat::from_rotation_y(seconds * 1.8));
        let place = |(_, Salve(position))| Instance {
            mask: [Signature::Pickup as u8, 0, 0, 0],
            ..Instance::new(position + bob, turn)
        };
        let salves: Vec<_> = stage.rows::<Salve>().iter().map(place).collect();
        if !salves.is_empty() {
            stage.show(Batch::new(&stage.content::<Roster>().looks.salve, salves).shadows(false));
        }
    }
}

pub fn salved(&Salved(position): &Salved, stage: &mut Stage) {
    let looks = &stage.content::<Roster>().looks;
    stage.show(looks.salve_burst.at(position));
    stage.show(looks.salve_sound.clone().at(position));
}
