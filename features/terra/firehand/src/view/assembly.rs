//! Puts guns together from their parts, and gathers the copies of each mesh into one batch.

use super::effects;
use crate::{
    content::{FireMode, Slot},
    gun::{Gun, Module},
};
use keel_contracts::{
    glam::{Quat, Vec3, vec3},
    prelude::*,
    topics::scene::{Batch, Color, Instance, Layer, Material, Mesh},
};
use market_contracts::finery::Trappings;
use std::{collections::BTreeMap, f32::consts::PI};
use terra_contracts::{Placement, ease};

/// How far a full draw pulls a bowstring.
const DRAW_M: f32 = 0.16;
const CORD_M: f32 = 0.0015;

/// What a gun's moving parts are doing.
#[derive(Clone, Copy, Default)]
pub struct Action {
    /// The roll of its muzzle flash, while it has one.
    pub flash: Option<f32>,
    pub kick: f32,
    pub rotor: f32,
    /// How far it is charged or drawn.
    pub wound: f32,
    pub reload: Option<f32>,
}

#[derive(Default)]
pub struct Batches(BTreeMap<(Layer, u64), Vec<Batch>>);

/// Where a gun is held, how large its holder is, and how they have adorned it.
#[derive(Clone, Copy)]
pub struct Mount<'a> {
    pub grip: Placement,
    pub scale: f32,
    pub layer: Layer,
    pub trappings: Option<&'a Trappings>,
}

impl Mount<'_> {
    /// Something that is placed and stretched in the gun's own space.
    fn instance(&self, local: Placement, stretch: Vec3) -> Instance {
        let placed = self.grip.then(Placement::new(local.position * self.scale, local.rotation));
        Instance::new(placed.position, placed.rotation).scale(stretch * self.scale)
    }
}

impl Batches {
    pub fn solid(&mut self, mesh: &Mesh, layer: Layer, instance: Instance) {
        self.add(mesh, layer, instance, Material::new(Color::WHITE, 0.2, 0.42));
    }

    fn add(&mut self, mesh: &Mesh, layer: Layer, instance: Instance, material: Material) {
        let batches = self.0.entry((layer, mesh.key())).or_default();
        match batches.iter_mut().find(|batch| batch.material == material) {
            Some(batch) => batch.instances.push(instance),
            None => {
                batches.push(Batch::one(mesh, instance).material(material).layer(layer).shadows(layer == Layer::World))
            }
        }
    }

    fn wrapped(&mut self, mesh: &Mesh, mount: Mount, instance: Instance) {
        match mount.trappings.and_then(|it| it.wrap.as_ref()) {
            Some(wrap) => self.add(mesh, mount.layer, instance, wrap.clone()),
            None => self.solid(mesh, mount.layer, instance),
        }
    }

    pub fn gun(&mut self, gun: &Gun, mount: Mount, action: Action) {
        let (layer, whole) = (mount.layer, mount.instance(Placement::default(), Vec3::ONE));
        if let Some(unique) = &gun.frame.unique {
            self.wrapped(&unique.model, mount, whole);
        } else {
            self.wrapped(&gun.class.spine, mount, whole);
            let finished = gun.finish("receiver").map(|corp| whole.tint(gun.armory.effects.finish(corp)));
            self.wrapped(&gun.receiver.body, mount, finished.unwrap_or(whole));
            gun.modules().for_each(|module| self.module(gun, &module, mount, action));
        }
        let spot = gun.frame.unique.as_ref().map_or(gun.class.decal, |unique| unique.decal);
        if let Some((decal, (at, size))) = mount.trappings.and_then(|it| it.decal.as_ref()).zip(spot) {
            self.solid(decal, layer, mount.instance(Placement::new(at, Quat::IDENTITY), size));
        }
        let charge = if gun.mode() == FireMode::Charge { action.wound } else { 0.0 };
        let size_m = gun.class.flash_m * if action.flash.is_some() { 1.0 } else { 0.45 * charge };
        if size_m > 0.0 {
            let roll = Quat::from_rotation_z(action.flash.unwrap_or(charge * 20.0));
            let flash =
                mount.instance(Placement::new(gun.muzzle(), roll), Vec3::splat(size_m)).tint(effects::color(gun));
            self.add(&gun.armory.effects.flash, layer, flash, Material::additive(Color::WHITE, 2.5));
        }
    }

    fn module(&mut self, gun: &Gun, module: &Module, mount: Mount, action: Action) {
        let mut seat = Placement::new(module.socket.at, Quat::IDENTITY);
        if module.pack.spins {
            seat.rotation = Quat::from_rotation_z(action.rotor);
        }
        if let Some(progress) = action.reload.filter(|_| module.socket.slot == Slot::Mag) {
            let out = libm::sinf(ease((progress - 0.08) / 0.8) * PI);
            seat = seat.then(Placement::new(vec3(-0.03, -0.2, 0.03) * out, Quat::from_rotation_x(-0.4 * out)));
        }
        let (layer, effects) = (mount.layer, &gun.armory.effects);
        let finish = effects.finish(gun.finish(module.socket.slot.token()).unwrap_or(module.part.corp));
        self.wrapped(module.mesh(), mount, mount.instance(seat, module.stretch()).tint(finish));
        let Some(tips) = module.pack.string.map(|tips| <[Vec3; 2]>::from(tips).map(|tip| tip * module.stretch()))
        else {
            return;
        };
        let nock = tips[0].midpoint(tips[1]) + Vec3::Z * DRAW_M * action.wound;
        for tip in tips {
            let (along, length) = (nock - tip).normalize_and_length();
            let cord = seat.then(Placement::new(tip.midpoint(nock), Quat::from_rotation_arc(Vec3::Z, along)));
            self.solid(&effects.cord, layer, mount.instance(cord, vec3(CORD_M, CORD_M, length)));
        }
        if action.kick == 0.0 && action.reload.is_none() {
            self.solid(
                &effects.arrow,
                layer,
                mount.instance(seat.then(Placement::new(nock, Quat::IDENTITY)), Vec3::ONE),
            );
        }
    }

    pub fn show(self, stage: &mut Stage) {
        self.0.into_values().flatten().for_each(|batch| stage.show(batch));
    }
}
