//! Drops in the scene. A quality is told by the height of its beam and the count of its pips, as well as its colour.

use crate::{client::Client, looks::Looks};
use gear_contracts::Quality;
use keel_contracts::{
    glam::{FloatExt, Quat, Vec3},
    prelude::*,
    topics::scene::{Batch, Color, Decal, Instance, Light, Mark, Material, Trail},
};

/// Beyond this a beam and its pips grow with distance, so that they can still be read.
const FULL_SIZE_M: f32 = 14.0;
const MOST_GROWTH: f32 = 3.5;
/// What a player tosses starts at their chest, where it would fill the picture.
const UNSEEN_M: f32 = 0.8;
/// Between these distances a beam and its pips sink under the line of sight, where they would hide a target.
const SINKS_M: (f32, f32) = (3.5, 8.0);
const SUNK_BEAM_M: f32 = 1.2;
/// Sunk, and risen.
const FIRST_PIP_M: (f32, f32) = (0.6, 1.05);
const PIP_STEP_M: (f32, f32) = (0.11, 0.17);

pub fn draw(client: &Client, seconds: f32, eye: Vec3, frame: &Frame, stage: &mut Stage) {
    let (looks, alpha) = (stage.content::<Looks>(), if frame.paused { 0.0 } else { frame.alpha });
    let (spin, mut pips) = (Quat::from_rotation_y(seconds), Vec::new());
    for lying in client.drops.values() {
        let (at, quality, placement) = (lying.drop.at, lying.drop.gear.quality, lying.placement(alpha));
        let (color, beacon) = (quality.color(), &looks.signs.beacons[&quality]);
        if let Some(model) = looks.model(lying.drop.gear.kind).filter(|_| placement.position.distance(eye) > UNSEEN_M) {
            let instance = Instance::new(placement.position, spin * placement.rotation);
            stage.show(Batch::one(&model.body, instance).material(Material::new(Color::WHITE, 0.3, 0.45)));
            stage.show(Batch::one(&model.lights, instance.tint(color).glow(1.6)).shadows(false));
        }
        if lying.progress(alpha) < 1.0 {
            let path = (0..6u8).map(|back| lying.placement(alpha - 1.5 * f32::from(back)).position);
            stage.show(Trail::new(path, 0.07, color).colors([color, color.fade(0.0)]));
            continue;
        }
        let growth = (at.distance(eye) / FULL_SIZE_M).clamp(1.0, MOST_GROWTH);
        let risen = f32::inverse_lerp(SINKS_M.0, SINKS_M.1, at.distance(eye)).clamp(0.0, 1.0);
        let top = at + Vec3::Y * SUNK_BEAM_M.min(beacon.height_m).lerp(beacon.height_m, risen * risen);
        let [first_m, step_m] = [FIRST_PIP_M, PIP_STEP_M].map(|(sunk_m, risen_m)| sunk_m.lerp(risen_m, risen));
        let beam = Trail::beam(at, top, beacon.width_m * growth, color);
        stage.show(beam.colors([color.fade(0.7), color.fade(0.0)]).glow(1.5));
        stage.show(Decal::new(at, Vec3::Y, 0.55, color).mark(Mark::Ring).glow(1.2));
        pips.extend((0..quality.pips()).map(|index| {
            let height_m = first_m + step_m * growth * f32::from(index);
            Instance::new(at + Vec3::Y * height_m, spin).size(growth).tint(color).glow(1.6)
        }));
        if quality >= Quality::Rare {
            stage.show(Light { at: at + Vec3::Y * 0.9, color, intensity: 1.2, range_m: 3.0, seconds: 0.0 });
        }
    }
    stage.show(Batch::new(&looks.signs.pip, pips).shadows(false));
}
