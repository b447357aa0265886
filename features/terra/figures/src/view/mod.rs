//! Draws every figure, and answers what happens to it.

mod actor;
mod effects;
mod figure;
mod rack;

pub use effects::Effects;

use crate::{skeleton, wardrobe::Wardrobe};
use actor::Actor;
use figure::Figure;
use keel_contracts::{
    glam::Vec3,
    prelude::*,
    topics::{
        display::Display,
        scene::{Burst, Layer},
    },
};
use rack::Rack;
use std::collections::BTreeMap;
use terra_contracts::{
    Blocked, Body, Camera, GunHud, Hit, Moment, Pose, Posture, Signature, Source, Spawned, Statuses, Team, Verb,
    Vision, Vitals,
};

const HEIGHT_M: f32 = 1.8;
/// A figure that is further out of the picture than this casts no shadow into it.
const SHADOW_M: f32 = 5.0;

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    actors: BTreeMap<Entity, Actor>,
}

impl View {
    pub fn hit(&mut self, hit: &Hit, stage: &mut Stage) {
        let (effects, actor) = (stage.content::<Effects>(), self.actors.entry(hit.target).or_default());
        let is_blow = hit.source != Source::Status;
        if hit.lost.shield > 0.0 {
            actor.shimmer = 1.0;
        }
        if is_blow && hit.lost.armor + hit.lost.health > 0.0 {
            actor.flash = 1.0;
        }
        // Sparks from the player's own body would fill a first-person picture.
        if actor.is_seen() {
            let bursts = [
                (hit.broke_shield, effects.shield_break),
                (is_blow && hit.lost.armor > 0.0, effects.armor_hit),
                (hit.killed, effects.death),
            ];
            bursts.into_iter().filter(|(happened, _)| *happened).for_each(|(_, burst)| stage.show(burst.at(hit.point)));
        }
    }

    pub fn blocked(&mut self, blocked: &Blocked, stage: &mut Stage) {
        let actor = self.actors.entry(blocked.target).or_default();
        actor.parry = 1.0;
        if actor.is_seen() {
            let back = (blocked.from - blocked.point).normalize_or(Vec3::Y);
            stage.show(stage.content::<Effects>().block.at(blocked.point + back * 0.4).direction(back));
        }
    }

    pub fn spawned(&mut self, spawned: &Spawned) {
        self.actors.entry(spawned.body).or_default().arrival = 1.0;
    }

    pub fn draw(&mut self, frame: &Frame, stage: &mut Stage) {
        let Some(moment) = Moment::of(frame, stage) else { return };
        let (wardrobe, effects) = (stage.content::<Wardrobe>(), stage.content::<Effects>());
        let team = stage.row::<Body>(moment.me.body).map_or(Team::OPERATIVES, |me| me.team);
        let vision = stage.row::<Vision>(moment.me.body).unwrap_or_default();
        let is_calm = stage.get::<Display>().is_some_and(|display| display.reduced_motion);
        let (camera, mut rack) = (&moment.camera, Rack::default());
        self.actors.retain(|body, _| moment.pose(*body).is_some());
        for (entity, pose) in &moment.poses {
            let actor = self.actors.entry(*entity).or_default();
            actor.age(if frame.paused { 0.0 } else { frame.delta_seconds }, effects);
            let vitals = stage.row::<Vitals>(*entity).unwrap_or_default();
            actor.watch_shield(vitals.now.shield);
            let is_own_view = *entity == moment.me.body && camera.is_first_person();
            let share = share_of_picture(camera, pose, frame).filter(|_| !is_own_view);
            let (layer, joints) = if share.is_some() {
                exhaust(pose, &stage.row::<Statuses>(*entity).unwrap_or_default(), stage);
                (Layer::World, actor.joints(*entity, pose))
            } else {
                actor.go_unseen();
                if !is_own_view || !pose.is_alive() || stage.get().is_some_and(|hud: GunHud| hud.hides_hands(pose.aim))
                {
                    continue;
                }
                (Layer::FirstPerson, skeleton::first_person(camera, pose))
            };
            let Some(body) = stage.row::<Body>(*entity) else { continue };
            let figure = Figure {
                outfit: wardrobe.outfit(&body, body.team == team),
                actor,
                layer,
                signature: Signature::of(&body, team),
                clarity: vision.clarity(team, &body, pose.position.distance(moment.me.pose.position)),
                is_cloaked: body.cloak.is_some(),
                is_alive: pose.is_alive(),
                is_distant: share.is_some_and(|share| share < effects.detail_share),
                has_overshield: vitals.overshield > 0.0,
                is_calm,
            };
            figure.hang(&joints, wardrobe, effects, &mut rack);
        }
        rack.show(frame, stage);
    }
}

/// How much of the picture's height a standing body covers, unless it is well out of the picture.
fn share_of_picture(camera: &Camera, pose: &Pose, frame: &Frame) -> Option<f32> {
    let seen = camera.placement.rotation.inverse() * (pose.position - camera.placement.position);
    let half_height = libm::tanf(camera.lens.fov_y / 2.0);
    let half_width = half_height * frame.size[0] / frame.size[1].max(1.0);
    let outside_m = (seen.x.abs() + seen.z * half_width) / libm::hypotf(1.0, half_width);
    (outside_m < SHADOW_M).then(|| HEIGHT_M / (2.0 * half_height * seen.length().max(0.1)))
}

/// The particles that stream from a body: sparks from a slide, jets from its pack, and what ails it.
fn exhaust(pose: &Pose, statuses: &Statuses, stage: &mut Stage) {
    let (effects, posture) = (stage.content::<Effects>(), Posture::of(pose));
    let behind = (-pose.velocity).normalize_or(Vec3::NEG_Y);
    let moving = match pose.verb {
        Verb::Slide => Some(effects.slide.at(posture.feet).direction(behind + Vec3::Y * 0.4)),
        Verb::Dodge | Verb::Lunge | Verb::DoubleJump | Verb::WallDash(_) if pose.progress < 0.6 => {
            Some(effects.thrust.at(posture.chest.point(Vec3::new(0.0, -0.25, 0.22))).direction(behind))
        }
        _ => None,
    };
    let ailing =
        statuses.0.keys().filter_map(|status| effects.statuses.get(status)).map(|burst| burst.at(posture.center()));
    moving.into_iter().chain(ailing).map(Burst::held).for_each(|emitter| stage.show(emitter));
}
