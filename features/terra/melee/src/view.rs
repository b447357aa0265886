//! Draws and sounds blades, their trails and their sparks.

use crate::{
    client::{Bit, Client},
    content::{Armory, Slot, WindUp},
    weapon::{self, Bearer, Weapon},
};
use keel_contracts::{
    glam::{FloatExt, Vec3},
    prelude::*,
    topics::scene::{Batch, Burst, Color, Instance, Layer, Light, Material, Mesh, Trail},
};
use market_contracts::finery::{Trappings, Wraps};
use std::collections::BTreeMap;
use terra_contracts::{
    melee::{Build, Sheaths},
    *,
};

/// The share of a swing that its trail reaches back over, and the points that it is drawn through.
const TRAIL_SHARE: f32 = 0.36;
const TRAIL_POINTS: u8 = 12;
/// How solid a cloaked body's weapon is, when it is seen plainly.
const CLOAKED: f32 = 0.6;

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    /// The strikes of the last frame, to tell a new one by.
    strikes: BTreeMap<Entity, Strike>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Strike {
    acting: Acting,
    /// Where it was headed as it began, which is where its lunge goes.
    direction: Vec3,
}

pub fn draw(view: &mut View, _: &Client, frame: &Frame, stage: &mut Stage) {
    let (armory, mut batches) = (stage.content::<Armory>(), Batches::default());
    let wraps = stage.get::<Wraps>().unwrap_or_default();
    for (assembly, grip) in stage.claimants::<Exhibits>().into_iter().flat_map(|(_, exhibits)| exhibits.0) {
        let build = weapon::assemble(&assembly);
        if let Some(weapon) = armory.weapon(&build, armory.rules.feel) {
            let mount = Mount { grip, layer: Layer::World, presence: 1.0, trappings: wraps.exhibited.as_ref() };
            batches.weapon(armory, &build, &weapon, mount);
        }
    }
    let Some(moment) = Moment::of(frame, stage) else { return batches.show(stage) };
    let last = std::mem::take(&mut view.strikes);
    let vision = realm_contracts::sight(moment.me.body, stage);
    let team = stage.row::<Body>(moment.me.body).map_or(Team::OPERATIVES, |body| body.team);
    for (body, pose) in &moment.poses {
        let Some(sheaths) = stage.row::<Sheaths>(*body) else { continue };
        let (who, distance_m) = (stage.row::<Body>(*body), pose.position.distance(moment.me.pose.position));
        let cloaked = who.as_ref().filter(|who| who.cloak.is_some());
        let presence = cloaked.map_or(1.0, |who| CLOAKED * vision.clarity(team, who, distance_m));
        let bearer = Bearer::of(who.as_ref(), pose);
        let is_eye = *body == moment.me.body && moment.camera.is_first_person();
        let layer = if is_eye { Layer::FirstPerson } else { Layer::World };
        for hand in Hand::BOTH {
            let strike = pose.acting.filter(|acting| acting.gesture.is_strike() && acting.hand == hand);
            let is_out = strike.is_some() || weapon::held(pose, hand).is_some() || pose.stance == Stance::WristMelee;
            let build = weapon::wielded(&sheaths, pose, hand).filter(|_| is_out && (pose.is_alive() || !is_eye));
            let Some(build) = build else { continue };
            let Some(weapon) = armory.borne(build, armory.rules.feel, bearer) else { continue };
            let grip = |pose: &Pose| {
                if is_eye { moment.camera.grip(pose, hand) } else { Posture::of(pose).grip(pose, hand) }
            };
            let held = grip(pose);
            // A look's light would give away a body that is cloaked.
            let trappings = wraps.held.get(body).filter(|_| cloaked.is_none());
            batches.weapon(armory, build, &weapon, Mount { grip: held, layer, presence, trappings });
            let Some(strike) = strike else { continue };
            let was = last.get(body).filter(|Strike { acting: was, .. }| {
                (was.gesture, was.hand) == (strike.gesture, hand) && was.progress < strike.progress + 0.3
            });
            let now = Strike { acting: strike, direction: was.map_or(pose.heading(), |was| was.direction) };
            view.strikes.insert(*body, now);
            if strike.progress >= weapon.springs_at() && was.is_none_or(|was| was.acting.progress < weapon.springs_at())
            {
                let pitch = 1.0 + 0.05 * strike.gesture as u8 as f32;
                stage.show(weapon.look.swing.clone().pitch(pitch).at(pose.eye()));
            }
            if let Some(wind_up) = weapon.wind_up.filter(|_| strike.progress < weapon.springs_at()) {
                if was.is_none() {
                    let pitch = 1.0 / (weapon.swing_seconds() * weapon.scale.sqrt());
                    stage.show(wind_up.sound.clone().pitch(pitch).at(pose.eye()));
                }
                telegraph(&weapon, wind_up, now, pose, held.position, stage);
            }
            let earlier = |progress| grip(&Pose { acting: Some(Acting { progress, ..strike }), ..*pose });
            trail(&weapon, strike.progress, earlier, layer, stage);
            if strike.gesture == Gesture::Thrust {
                shock_cone(&weapon, strike.progress, held, layer, stage);
            }
        }
    }
    batches.show(stage);
}

/// Where a weapon is, how solid it looks, and how its holder has adorned it.
struct Mount<'a> {
    grip: Placement,
    layer: Layer,
    presence: f32,
    trappings: Option<&'a Trappings>,
}

/// The copies of each mesh, gathered into one batch for each surface.
#[derive(Default)]
struct Batches(BTreeMap<(u64, Layer), Vec<Batch>>);

impl Batches {
    fn weapon(&mut self, armory: &Armory, build: &Build, weapon: &Weapon, mount: Mount) {
        let Mount { grip, layer, presence, trappings } = mount;
        let (wrap, decal) = trappings.map_or((None, None), |it| (it.wrap.as_ref(), it.decal.as_ref()));
        for (_, part) in &weapon.parts {
            let Some((at, mesh)) = weapon.look.sockets.get(&part.slot) else { continue };
            let model = armory.models.iter().next().and_then(|_| armory.models.get(&part.mesh_name(&build.weapon)));
            let refinished = build.finishes.iter().find(|(socket, _)| **socket == part.slot.socket());
            let finish = armory.rules.corps[usize::from(refinished.map_or(part.corp, |(_, corp)| *corp)) - 1];
            let tint = if part.slot == Slot::Core { weapon.color() } else { finish }.fade(presence);
            let mesh = model.unwrap_or(mesh);
            // The core shows the weapon's element, so nothing covers it.
            let surface = wrap.filter(|_| part.slot != Slot::Core).unwrap_or(&armory.rules.steel);
            let instance = Instance::new(grip.point(*at * weapon.scale), grip.rotation).tint(tint);
            let instance = instance.scale(part.scale * weapon.scale);
            self.add(mesh, surface, layer, instance);
            if let Some((decal, (_, middle, size))) = decal.zip(weapon.look.decal.filter(|spot| spot.0 == part.slot)) {
                let instance = Instance::new(grip.point((*at + middle * part.scale) * weapon.scale), grip.rotation);
                self.add(decal, &armory.rules.steel, layer, instance.scale(size * part.scale * weapon.scale));
            }
        }
    }

    fn add(&mut self, mesh: &Mesh, surface: &Material, layer: Layer, instance: Instance) {
        let batches = self.0.entry((mesh.key(), layer)).or_default();
        match batches.iter_mut().find(|batch| batch.material == *surface) {
            Some(batch) => batch.instances.push(instance),
            None => batches.push(Batch::new(mesh, [instance]).material(surface.clone()).layer(layer)),
        }
    }

    fn show(self, stage: &mut Stage) {
        self.0.into_values().flatten().for_each(|batch| stage.show(batch));
    }
}

/// The path is worked out from the gesture, so it is as smooth at any frame rate.
fn trail(weapon: &Weapon, progress: f32, grip_at: impl Fn(f32) -> Placement, layer: Layer, stage: &mut Stage) {
    let (opens, closes) = weapon.window();
    let (tail, head) = ((progress - TRAIL_SHARE).max(opens), progress.min(closes));
    if tail >= head {
        return;
    }
    let grips: Vec<_> =
        (0..=TRAIL_POINTS).map(|point| grip_at(tail.lerp(head, f32::from(point) / f32::from(TRAIL_POINTS)))).collect();
    let ((hilt_m, tip_m), color, width_m) =
        (weapon.look.edge_m, weapon.color(), weapon.look.trail_width_m * weapon.scale);
    let ribbons = [
        (1.0, width_m, color.mix(Color::WHITE, 0.5)),
        (0.85, width_m * 3.0, color.fade(0.7)),
        (0.55, width_m * 5.0, color.fade(0.3)),
    ];
    for (along, width_m, color) in ribbons {
        let points = grips.iter().map(|grip| grip.point(Vec3::NEG_Z * hilt_m.lerp(tip_m, along) * weapon.scale));
        let ribbon = Trail::new(points, width_m, color).width_m([width_m * 0.5, width_m]);
        stage.show(ribbon.colors([color.fade(0.2), color]).layer(layer));
    }
}

/// A glint on the raised hand, and on the ground the lane that the blow will sweep. An arrow runs down the lane, and
/// reaches its end as the lunge starts.
fn telegraph(weapon: &Weapon, wind_up: &WindUp, strike: Strike, pose: &Pose, hand: Vec3, stage: &mut Stage) {
    let (share, color) = (strike.acting.progress / weapon.springs_at(), wind_up.color);
    let (feet, ahead) = (pose.position + Vec3::Y * 0.06, strike.direction * (weapon.lunge_m() + weapon.reach_m()));
    let aside = strike.direction.cross(Vec3::Y) * weapon.sweep_m();
    let lane = [feet - aside, feet - aside + ahead, feet + aside + ahead, feet + aside];
    for edge in lane.windows(2) {
        stage.show(Trail::beam(edge[0], edge[1], 0.05, color.fade(0.35 + 0.5 * share)));
    }
    let tip = feet + ahead * share;
    for wing in [aside, -aside] {
        stage.show(Trail::beam(tip, tip + wing - strike.direction * weapon.sweep_m() * share, 0.12, color));
    }
    for ray in [Vec3::Y, aside.normalize_or_zero()] {
        let ray = ray * (0.1 + 0.35 * share) * weapon.scale;
        stage.show(Trail::beam(hand - ray, hand + ray, 0.05 * weapon.scale, color.mix(Color::WHITE, 0.25 * share)));
    }
}

/// A thrust is seen end on, so its point throws streaks back and outward.
fn shock_cone(weapon: &Weapon, progress: f32, grip: Placement, layer: Layer, stage: &mut Stage) {
    let ((opens, closes), color) = (weapon.window(), weapon.color());
    let (share, tip) =
        (f32::inverse_lerp(opens, closes, progress), Vec3::NEG_Z * (weapon.look.edge_m.1 * weapon.scale + 0.5));
    if (0.0..=1.0).contains(&share) {
        for way in [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y] {
            let back = tip + Vec3::Z + way * (0.2 + 0.4 * share);
            let streak = Trail::beam(grip.point(tip), grip.point(back), weapon.look.trail_width_m, color);
            stage.show(streak.colors([color, color.fade(0.1)]).layer(layer));
        }
    }
}

pub fn bite(_: &mut View, _: &Client, bit: &Bit, stage: &mut Stage) {
    let armory = stage.content::<Armory>();
    if let Some(weapon) = armory.weapon(&bit.build, armory.rules.feel) {
        impact(&weapon, bit.point, bit.direction, stage);
    }
}

/// Shows the blows of everyone but the player, whose own were shown a round trip ago.
pub fn witness(view: &mut View, _: &Client, hit: &Hit, stage: &mut Stage) {
    if hit.source != Source::Melee || stage.get::<Me>().is_some_and(|me| me.body == hit.attacker) {
        return;
    }
    let (armory, crowd) = (stage.content::<Armory>(), stage.get::<Crowd>().unwrap_or_default());
    let hand = view.strikes.get(&hit.attacker).map_or(Hand::Right, |strike| strike.acting.hand);
    if let Some(seen) = crowd.0.iter().find(|seen| seen.body == hit.attacker)
        && let Some(sheaths) = stage.row::<Sheaths>(hit.attacker)
        && let Some(build) = weapon::wielded(&sheaths, &seen.now, hand)
        && let Some(weapon) = armory.weapon(build, armory.rules.feel)
    {
        impact(&weapon, hit.point, (hit.point - hit.from).normalize_or(Vec3::Y), stage);
    }
}

fn impact(weapon: &Weapon, point: Vec3, direction: Vec3, stage: &mut Stage) {
    let (color, sparks) = (weapon.color(), stage.content::<Armory>().rules.sparks);
    stage.show(Burst { at: point, direction, colors: [color.mix(Color::WHITE, 0.6), color.fade(0.0)], ..sparks });
    stage.show(Light::new(point - direction * 0.3, color, 5.0, 4.0).lasting(0.12));
    stage.show(weapon.look.impact.clone().at(point));
}
