//! Draws and sounds guns, shots and bricks.

mod assembly;
mod effects;
mod scope;

pub use effects::{cue, discharge, land};

use crate::{
    client::Client,
    content::{Armory, Feel, FireMode},
    operator::{self, Drawn},
};
use assembly::{Action, Batches, Mount};
use keel_contracts::{
    glam::{Quat, Vec3, vec3},
    prelude::*,
    topics::scene::{Burst, Color, Instance, Layer, Light, Trail},
};
use market_contracts::finery::Wraps;
use std::f32::consts::{PI, TAU};
use terra_contracts::{firehand::Rack, *};

const FLASH_SECONDS: f32 = 0.045;
/// A rotor coasts for this long after a round.
const COAST_SECONDS: f32 = 0.8;

/// A gun that has lately fired.
#[derive(Serialize, Deserialize)]
struct Smoking {
    body: Entity,
    hand: Hand,
    seconds: f32,
    rotor: f32,
}

/// A burning pool.
#[derive(Serialize, Deserialize)]
struct Fire {
    flames: Burst,
    seconds_left: f32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    seconds: f32,
    smoking: Vec<Smoking>,
    fires: Vec<Fire>,
    /// Where the player's last round left the muzzle, from their eye.
    muzzle_offset: Vec3,
}

pub fn draw(view: &mut View, client: &Client, frame: &Frame, stage: &mut Stage) {
    let (armory, mut batches) = (stage.content::<Armory>(), Batches::default());
    let wraps = stage.get::<Wraps>().unwrap_or_default();
    for (assembly, grip) in stage.claimants::<Exhibits>().into_iter().flat_map(|(_, exhibits)| exhibits.0) {
        if let Some(gun) = armory.assemble(&assembly).as_ref().and_then(|kit| armory.gun(kit, armory.rules.feel)) {
            batches.gun(
                &gun,
                Mount { grip, scale: 1.0, layer: Layer::World, trappings: wraps.exhibited.as_ref() },
                Action::default(),
            );
        }
    }
    let Some(moment) = Moment::of(frame, stage) else { return batches.show(stage) };
    let feel = armory.feel(stage.get());
    for (body, pose) in moment.in_third_person().filter(|(_, pose)| pose.hands.holds(ItemKind::Gun)) {
        let (rack, posture) = (stage.row::<Rack>(body).unwrap_or_default(), Posture::of(pose));
        for drawn in operator::drawn(armory, feel, &rack, &Stats::default(), pose) {
            let reload = pose.acting.filter(|act| act.gesture == Gesture::Reload && act.hand == drawn.hand);
            let action = Action { reload: reload.map(|act| act.progress), ..view.action(body, drawn.hand) };
            let kick = Placement::new(Vec3::Z * 0.04 * action.kick, Quat::from_rotation_x(0.06 * action.kick));
            let (grip, trappings) = (posture.grip(pose, drawn.hand).then(kick), wraps.held.get(&body));
            let mount = Mount { grip, scale: pose.scale(), layer: Layer::World, trappings };
            batches.gun(&drawn.gun, mount, action);
        }
    }
    if moment.camera.is_first_person() && moment.me.pose.is_alive() {
        view.first_person(client, &moment, feel, frame, &mut batches, stage);
    }
    view.flights(client, &moment, frame, &mut batches, stage);
    for (entity, brick) in stage.rows::<Brick>().iter() {
        let (color, mesh) = &armory.effects.bricks[brick.ammo as usize];
        let phase = view.seconds + (entity.0 % 16) as f32;
        let at = brick.position + Vec3::Y * (0.3 + 0.05 * libm::sinf(phase * 2.0));
        batches.solid(mesh, Layer::World, Instance::new(at, Quat::from_rotation_y(phase)));
        let beacon = Trail::beam(at, at + Vec3::Y * 1.2, 0.05, *color);
        stage.show(beacon.colors([color.fade(0.5), color.fade(0.0)]));
    }
    batches.show(stage);

    let delta = if frame.paused { 0.0 } else { frame.delta_seconds };
    view.seconds = (view.seconds + delta) % (TAU * 1000.0);
    view.smoking.retain_mut(|gun| {
        gun.rotor = (gun.rotor + 24.0 * delta * (1.0 - gun.seconds / COAST_SECONDS)) % TAU;
        gun.seconds += delta;
        gun.seconds < COAST_SECONDS
    });
    view.fires.retain_mut(|fire| {
        stage.show(fire.flames.held());
        fire.seconds_left -= delta;
        fire.seconds_left > 0.0
    });
}

impl View {
    fn action(&self, body: Entity, hand: Hand) -> Action {
        let smoking = self.smoking.iter().find(|gun| (gun.body, gun.hand) == (body, hand));
        smoking.map_or_else(Action::default, |gun| Action {
            flash: (gun.seconds < FLASH_SECONDS).then_some(self.seconds * 997.0),
            kick: (1.0 - gun.seconds / 0.15).max(0.0),
            rotor: gun.rotor,
            ..Action::default()
        })
    }

    fn first_person(
        &self,
        client: &Client,
        Moment { camera, me, .. }: &Moment,
        feel: Feel,
        frame: &Frame,
        batches: &mut Batches,
        stage: &mut Stage,
    ) {
        let (armory, rack) = (stage.content::<Armory>(), stage.row::<Rack>(me.body).unwrap_or_default());
        let stats = stage.row::<Stats>(me.body).unwrap_or_default();
        let trappings = stage.get::<Wraps>().and_then(|mut wraps| wraps.held.remove(&me.body));
        for Drawn { hand, seat, gun, .. } in operator::drawn(armory, feel, &rack, &stats, &me.pose) {
            let mechanism = client.operator.mechanism(seat);
            let (wound, reload) = (mechanism.wound(&gun), mechanism.reloading().map(|(progress, _)| progress));
            if wound > 0.0 && !frame.paused {
                let sound = if gun.mode() == FireMode::Draw { &armory.effects.creak } else { &armory.effects.charge };
                let volume = if wound < 1.0 { 0.4 + 0.6 * wound } else { 0.0 };
                stage.show(sound.clone().pitch(1.0 + 1.5 * wound).volume(volume).held(format!("wind-{hand:?}")));
            }
            if gun.optic.is_some_and(|optic| scope::show(optic.kind, gun.zoom(), me.pose.aim, frame, stage)) {
                continue;
            }
            let loose = 1.0 - 0.85 * me.pose.aim;
            let sway = 0.006 * feel.sway / gun.steadiness() * loose;
            let pumping = gun.mode() == FireMode::Pump;
            let pump =
                if pumping { libm::sinf(ease((mechanism.cycled(&gun) - 0.25) / 0.55) * PI) * loose } else { 0.0 };
            // A body makes one gesture at a time, so the second of two guns that reload is tipped here.
            let is_gestured = me.pose.acting.is_some_and(|act| act.gesture == Gesture::Reload && act.hand == hand);
            let tipped =
                reload.filter(|_| !is_gestured).map_or(0.0, |progress| ease(progress.min(1.0 - progress) / 0.2));
            let tilt = pump + 2.0 * tipped;
            let turn = Quat::from_rotation_y(sway * libm::sinf(self.seconds * 1.1))
                * Quat::from_rotation_x(sway * libm::sinf(self.seconds * 1.7) + 0.12 * tilt)
                * Quat::from_rotation_z(-0.25 * tilt * hand.sign());
            let grip = camera.grip(&me.pose, hand).then(Placement::new(Vec3::ZERO, turn));
            let action = Action { wound, reload, ..self.action(me.body, hand) };
            batches.gun(
                &gun,
                Mount { grip, scale: 1.0, layer: Layer::FirstPerson, trappings: trappings.as_ref() },
                action,
            );
        }
    }

    fn flights(&self, client: &Client, moment: &Moment, frame: &Frame, batches: &mut Batches, stage: &mut Stage) {
        let armory = stage.content::<Armory>();
        let behind_seconds = if frame.paused { 0.0 } else { (1.0 - frame.alpha) * TICK_SECONDS };
        for (index, flight) in client.flights.iter().enumerate() {
            let Some(gun) = armory.stock(&flight.gun, armory.rules.feel) else { continue };
            let (projectile, color) = (gun.projectile().unwrap_or_default(), effects::color(&gun));
            let heading = flight.velocity.normalize_or(Vec3::NEG_Z);
            // It flies from the eye, but is seen to leave the muzzle.
            let offset = if flight.owner == moment.me.body { self.muzzle_offset } else { vec3(0.0, -0.3, 0.0) };
            let merged = ease(flight.age_ticks as f32 / 12.0);
            let at = flight.position - flight.velocity * behind_seconds + offset * (1.0 - merged);
            let instance = Instance::new(at, Quat::from_rotation_arc(Vec3::NEG_Z, heading));
            let tail = (flight.velocity.length() * 0.08).min(at.distance(flight.origin + offset));
            let trail =
                Trail::beam(at, at - heading * tail, projectile.size_m, color).width_m([projectile.size_m, 0.0]);
            stage.show(trail.colors([color, color.fade(0.0)]).glow(4.0));
            if projectile.splash_m == 0.0 {
                batches.solid(&armory.effects.arrow, Layer::World, instance);
                continue;
            }
            batches.solid(&armory.effects.shell, Layer::World, instance.size(projectile.size_m));
            let smoke = Color::hex(0x8892a0);
            let puffs = Burst::new(40, smoke.fade(0.25)).at(at).speed_mps([0.1, 0.5]).seconds([0.3, 0.6]).glow(0.0);
            stage.show(puffs.size_m([projectile.size_m, projectile.size_m * 3.0]).held());
            if index == 0 {
                stage.show(Light::new(at, color, 6.0, 5.0));
            }
        }
    }
}
