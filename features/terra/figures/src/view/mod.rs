//! Draws every figure, and answers what happens to it.

mod actor;
mod adornments;
mod closet;
mod effects;
mod figure;
mod rack;
mod signs;

pub use effects::Effects;

use crate::{
    Figures,
    attire::Ensembles,
    people::{Likeness, People},
    skeleton,
    wardrobe::{Outfit, Wardrobe},
};
use actor::Actor;
use adornments::Adornments;
use campaign_contracts::{Cast, Character, Extra, Foe, Guise};
use closet::Closet;
use figure::{Dress, Figure};
use keel_contracts::{
    glam::Vec3,
    prelude::*,
    topics::scene::{Burst, Layer},
};
use rack::Rack;
use signs::Signs;
use std::{collections::BTreeMap, sync::Arc};
use terra_contracts::{
    Attire, Blocked, Body, Camera, GunHud, Hit, Moment, Pose, Posture, Signature, Source, Spawned, Statuses, Team,
    Verb, Vitals,
};

const HEIGHT_M: f32 = 1.8;
/// A figure that is further out of the picture than this casts no shadow into it.
const SHADOW_M: f32 = 5.0;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    actors: BTreeMap<Entity, Actor>,
    /// In the order of the cast.
    extras: Vec<Actor>,
    pub signs: Signs,
    #[serde(skip)]
    adornments: Adornments,
    #[serde(skip)]
    closet: Closet,
    #[serde(skip)]
    people: People,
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
        self.actors.entry(spawned.body).or_insert_with(|| Actor::new(spawned.body.0)).arrival = 1.0;
    }

    pub fn draw(&mut self, figures: &Figures, frame: &Frame, stage: &mut Stage) {
        let cast: Vec<_> = stage.claimants::<Cast>().into_iter().flat_map(|(_, cast)| cast.0).collect();
        let characters: Vec<_> = stage.rows::<Character>().iter().collect();
        let extras = cast.iter().filter_map(|extra| match &extra.guise {
            Guise::Person { sex, appearance, .. } => Some((*sex, (**appearance).clone())),
            Guise::Double(_) | Guise::Foe(_) => None,
        });
        let sitters = characters.iter().map(|(_, character)| (character.sex, character.appearance.clone()));
        let people = self.people.sit(sitters.chain(extras), stage.content());
        let (players, extras) = people.split_at(characters.len());
        let (wearers, attires): (Vec<_>, _) = stage.rows::<Attire>().iter().unzip();
        let ensembles = stage.cache::<Ensembles>(&attires);
        let players = Players {
            likenesses: characters.iter().map(|(body, _)| *body).zip(players.iter().map(Arc::as_ref)).collect(),
            ensembles: wearers.into_iter().zip(&ensembles.0).collect(),
            helmets: !figures.is_at_ease,
            is_calm: stage.reduced_motion(),
        };

        self.closet.stock(figures.costumes_edition, stage);
        self.adornments.stock(figures.raiments_edition, stage);
        self.signs.age(frame.delta_seconds);
        let mut rack = Rack::default();
        self.draw_cast(&cast, extras, &players, frame, stage, &mut rack);
        if let Some(moment) = Moment::of(frame, stage) {
            self.draw_crowd(&moment, &players, frame, stage, &mut rack);
        }
        rack.show(frame, stage);
    }

    /// They breathe through a pause, since they are in no fight.
    fn draw_cast(
        &mut self,
        cast: &[Extra],
        people: &[Arc<Likeness>],
        players: &Players,
        frame: &Frame,
        stage: &mut Stage,
        rack: &mut Rack,
    ) {
        let (wardrobe, effects, mut people) = (stage.content::<Wardrobe>(), stage.content::<Effects>(), people.iter());
        self.extras.truncate(cast.len());
        self.extras.extend((self.extras.len()..cast.len()).map(|index| Actor::new(index as u64)));
        for (extra, actor) in cast.iter().zip(&mut self.extras) {
            let (dress, signature) = match &extra.guise {
                &Guise::Person { plates, helmet, .. } => {
                    let outfit = plates.map(|weight| wardrobe.uniform(weight));
                    (people.next().map(|likeness| Dress::Person { likeness, outfit, helmet }), Signature::Friendly)
                }
                &Guise::Double(entity) => {
                    // A helm that is equipped always shows. One that only comes with the uniform would hide the face.
                    let helmet = players.ensembles.contains_key(&entity);
                    let dress = |body: Body| players.dress(entity, wardrobe.outfit(&body, true), helmet);
                    (stage.row(entity).map(dress), Signature::Friendly)
                }
                Guise::Foe(kind) => (self.closet.dress(kind), Signature::Hostile),
            };
            actor.age(frame.delta_seconds, effects);
            let (mut joints, mut adornment) = (actor.joints(&extra.pose), None);
            if let Guise::Double(body) = extra.guise {
                self.signs.bend(body, &extra.pose, Layer::World, &mut joints, stage);
                adornment = self.adornments.of(body);
            }
            if let Some(dress) = dress {
                let plain = Figure::plain(dress, actor, signature, extra.pose.is_alive());
                Figure { adornment, is_calm: players.is_calm, ..plain }.hang(&joints, stage, rack);
            }
        }
    }

    fn draw_crowd(&mut self, moment: &Moment, players: &Players, frame: &Frame, stage: &mut Stage, rack: &mut Rack) {
        let (wardrobe, effects, camera) = (stage.content::<Wardrobe>(), stage.content::<Effects>(), &moment.camera);
        let team = stage.row::<Body>(moment.me.body).map_or(Team::OPERATIVES, |me| me.team);
        let vision = realm_contracts::sight(moment.me.body, stage);
        self.actors.retain(|body, _| moment.pose(*body).is_some());
        for (entity, pose) in &moment.poses {
            let actor = self.actors.entry(*entity).or_insert_with(|| Actor::new(entity.0));
            actor.age(if frame.paused { 0.0 } else { frame.delta_seconds }, effects);
            let vitals = stage.row::<Vitals>(*entity).unwrap_or_default();
            actor.watch_shield(vitals.now.shield);
            let is_own_view = *entity == moment.me.body && camera.is_first_person();
            let share = share_of_picture(camera, pose, frame).filter(|_| !is_own_view);
            let (layer, mut joints) = if share.is_some() {
                exhaust(pose, &stage.row::<Statuses>(*entity).unwrap_or_default(), stage);
                (Layer::World, actor.joints(pose))
            } else {
                actor.go_unseen();
                if !is_own_view || !pose.is_alive() || stage.get().is_some_and(|hud: GunHud| hud.hides_hands(pose.aim))
                {
                    continue;
                }
                (Layer::FirstPerson, skeleton::first_person(camera, pose))
            };
            let Some(body) = stage.row::<Body>(*entity) else { continue };
            if body.cloak.is_none() {
                self.signs.bend(*entity, pose, layer, &mut joints, stage);
            }
            let dress = match players.dress(*entity, wardrobe.outfit(&body, body.team == team), players.helmets) {
                armor @ Dress::Armor(_) => {
                    stage.row(*entity).and_then(|foe: Foe| self.closet.dress(&foe.kind)).unwrap_or(armor)
                }
                person => person,
            };
            let figure = Figure {
                layer,
                clarity: vision.clarity(team, &body, pose.position.distance(moment.me.pose.position)),
                is_cloaked: body.cloak.is_some(),
                is_distant: share.is_some_and(|share| share < effects.detail_share),
                has_overshield: vitals.overshield > 0.0,
                is_calm: players.is_calm,
                adornment: self.adornments.of(*entity),
                ..Figure::plain(dress, actor, Signature::of(&body, team), pose.is_alive())
            };
            figure.hang(&joints, stage, rack);
        }
    }
}

/// The bodies that are characters, those that have armour equipped, and whether they have their helmets on.
struct Players<'a> {
    likenesses: BTreeMap<Entity, &'a Likeness>,
    ensembles: BTreeMap<Entity, &'a Outfit>,
    helmets: bool,
    /// Whether the player asked for reduced motion.
    is_calm: bool,
}

impl<'a> Players<'a> {
    /// `uniform` is for a body with no attire.
    fn dress(&self, body: Entity, uniform: &'a Outfit, helmet: bool) -> Dress<'a> {
        let outfit = self.ensembles.get(&body).copied().unwrap_or(uniform);
        let person = |likeness: &&'a Likeness| Dress::Person { likeness, outfit: Some(outfit), helmet };
        self.likenesses.get(&body).map_or(Dress::Armor(outfit), person)
    }
}

/// How much of the picture's height a standing body covers, unless it is well out of the picture.
fn share_of_picture(camera: &Camera, pose: &Pose, frame: &Frame) -> Option<f32> {
    let seen = camera.placement.rotation.inverse() * (pose.position - camera.placement.position);
    let half_height = libm::tanf(camera.lens.fov_y / 2.0);
    let half_width = half_height * frame.size[0] / frame.size[1].max(1.0);
    let outside_m = (seen.x.abs() + seen.z * half_width) / libm::hypotf(1.0, half_width);
    (outside_m < SHADOW_M * pose.scale())
        .then(|| HEIGHT_M * pose.scale() / (2.0 * half_height * seen.length().max(0.1)))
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
