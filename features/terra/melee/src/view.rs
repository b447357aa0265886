//! Draws and sounds blades, their trails and their sparks.

use crate::{
    client::{Bit, Client},
    content::{Armory, Slot},
    weapon::{self, Weapon},
};
use keel_contracts::{
    glam::{FloatExt, Vec3},
    prelude::*,
    topics::scene::{Batch, Burst, Color, Instance, Layer, Light, Trail},
};
use std::collections::BTreeMap;
use terra_contracts::{melee::Sheaths, *};

/// The share of a swing that its trail reaches back over, and the points that it is drawn through.
const TRAIL_SHARE: f32 = 0.36;
const TRAIL_POINTS: u8 = 12;

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    /// The strikes of the last frame, to tell a new one by.
    strikes: BTreeMap<Entity, Acting>,
}

pub fn draw(view: &mut View, _: &Client, frame: &Frame, stage: &mut Stage) {
    let Some(moment) = Moment::of(frame, stage) else { return };
    let (armory, last) = (stage.content::<Armory>(), std::mem::take(&mut view.strikes));
    let mut batches = BTreeMap::<(u64, Layer), Batch>::new();
    for (body, pose) in &moment.poses {
        let Some(sheaths) = stage.row::<Sheaths>(*body) else { continue };
        let is_eye = *body == moment.me.body && moment.camera.is_first_person();
        let layer = if is_eye { Layer::FirstPerson } else { Layer::World };
        for hand in Hand::BOTH {
            let strike = pose.acting.filter(|acting| acting.gesture.is_strike() && acting.hand == hand);
            let is_out = strike.is_some() || weapon::held(pose, hand).is_some() || pose.stance == Stance::WristMelee;
            let build = weapon::wielded(&sheaths, pose, hand).filter(|_| is_out && (pose.is_alive() || !is_eye));
            let Some(weapon) = build.and_then(|build| armory.weapon(build, armory.rules.feel)) else { continue };
            let grip = |pose: &Pose| {
                if is_eye { moment.camera.grip(pose, hand) } else { Posture::of(pose).grip(pose, hand) }
            };
            let held = grip(pose);
            for (_, part) in &weapon.parts {
                let Some((at, mesh)) = weapon.look.sockets.get(&part.slot) else { continue };
                let tint = if part.slot == Slot::Core { weapon.color() } else { Color::WHITE };
                let empty = || Batch::new(mesh, []).material(armory.rules.steel.clone()).layer(layer);
                let instance = Instance::new(held.point(*at), held.rotation).scale(part.scale).tint(tint);
                batches.entry((mesh.key(), layer)).or_insert_with(empty).instances.push(instance);
            }
            let Some(strike) = strike else { continue };
            let goes_on = |was: &Acting| {
                (was.gesture, was.hand) == (strike.gesture, hand) && was.progress < strike.progress + 0.3
            };
            if !last.get(body).is_some_and(goes_on) {
                let pitch = 1.0 + 0.05 * strike.gesture as u8 as f32;
                stage.show(weapon.look.swing.clone().pitch(pitch).at(pose.eye()));
            }
            view.strikes.insert(*body, strike);
            let earlier = |progress| grip(&Pose { acting: Some(Acting { progress, ..strike }), ..*pose });
            trail(&weapon, strike.progress, earlier, layer, stage);
            if strike.gesture == Gesture::Thrust {
                shock_cone(&weapon, strike.progress, held, layer, stage);
            }
        }
    }
    batches.into_values().for_each(|batch| stage.show(batch));
}

/// The path is worked out from the gesture, so it is as smooth at any frame rate.
fn trail(weapon: &Weapon, progress: f32, grip_at: impl Fn(f32) -> Placement, layer: Layer, stage: &mut Stage) {
    let (opens, closes) = weapon.family.window;
    let (tail, head) = ((progress - TRAIL_SHARE).max(opens), progress.min(closes));
    if tail >= head {
        return;
    }
    let grips: Vec<_> =
        (0..=TRAIL_POINTS).map(|point| grip_at(tail.lerp(head, f32::from(point) / f32::from(TRAIL_POINTS)))).collect();
    let ((hilt_m, tip_m), color, width_m) = (weapon.look.edge_m, weapon.color(), weapon.look.trail_width_m);
    let ribbons = [
        (1.0, width_m, color.mix(Color::WHITE, 0.5)),
        (0.85, width_m * 3.0, color.fade(0.7)),
        (0.55, width_m * 5.0, color.fade(0.3)),
    ];
    for (along, width_m, color) in ribbons {
        let points = grips.iter().map(|grip| grip.point(Vec3::NEG_Z * hilt_m.lerp(tip_m, along)));
        let ribbon = Trail::new(points, width_m, color).width_m([width_m * 0.5, width_m]);
        stage.show(ribbon.colors([color.fade(0.2), color]).layer(layer));
    }
}

/// A thrust is seen end on, so its point throws streaks back and outward.
fn shock_cone(weapon: &Weapon, progress: f32, grip: Placement, layer: Layer, stage: &mut Stage) {
    let ((opens, closes), color) = (weapon.family.window, weapon.color());
    let (share, tip) = (f32::inverse_lerp(opens, closes, progress), Vec3::NEG_Z * (weapon.look.edge_m.1 + 0.5));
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
    let hand = view.strikes.get(&hit.attacker).map_or(Hand::Right, |strike| strike.hand);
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
