//! Which part is on each socket, and which others would fit.

use super::Gun;
use crate::content::*;
use keel_contracts::{glam::Vec3, topics::scene::Mesh};
use terra_contracts::{
    MagFamily,
    mesh::{self, Authored, Domain, Role},
};

/// A part on a socket.
#[derive(Clone, Copy)]
pub struct Module<'a> {
    pub socket: &'a Socket,
    pub pack: &'a Pack,
    pub part_id: &'a str,
    pub part: &'a GunPart,
    /// Its place in its pack, from 1.
    variant: u8,
}

impl<'a> Module<'a> {
    pub fn mesh(&self) -> &'a Mesh {
        self.part.mesh.as_ref().unwrap_or(&self.pack.mesh)
    }

    pub fn stretch(&self) -> Vec3 {
        self.part.stretch.unwrap_or(Vec3::ONE)
    }

    pub fn family(&self) -> Option<MagFamily> {
        self.part.family.or(self.pack.family)
    }

    pub fn socket_name(&self) -> String {
        mesh::socket(Domain::Weapon, self.socket.slot.token())
    }

    pub fn mesh_name(&self) -> String {
        let (slot, authored) = (self.socket.slot.token(), Authored::Kit(self.variant));
        mesh::name(Domain::Weapon, Role::Module, slot, &self.pack.host, self.part.corp, authored)
    }
}

impl<'a> Gun<'a> {
    /// The parts that fit a socket.
    pub fn choices(&self, socket: &'a Socket) -> impl Iterator<Item = Module<'a>> + use<'a> {
        let (armory, receiver) = (self.armory, self.receiver);
        armory.packs.get(&socket.pack).into_iter().flat_map(move |pack| {
            pack.parts.iter().zip(1..=u8::MAX).filter_map(move |(part_id, variant)| {
                let part = armory.parts.get(part_id).filter(|part| receiver.takes(socket, part))?;
                Some(Module { socket, pack, part_id, part, variant })
            })
        })
    }

    /// What is on each socket, in the order that they attach.
    pub fn modules(&self) -> impl Iterator<Item = Module<'a>> + use<'a> {
        let gun = *self;
        self.receiver.sockets.iter().filter_map(move |socket| {
            let refit = gun.kit.and_then(|kit| kit.parts.get(socket.slot.token()));
            refit
                .and_then(|id| gun.choices(socket).find(|module| module.part_id == id))
                .or_else(|| gun.choices(socket).next())
        })
    }

    /// What its parts add up to.
    pub fn fittings(&self) -> Fittings {
        let fit = |(deltas, optic): Fittings, Module { part, .. }| (deltas.plus(part.deltas), optic.or(part.optic));
        self.modules().fold(Fittings::default(), fit)
    }

    /// What a part is called among all guns. Its first word is the Class or the Receiver that it fits.
    pub fn part_key(&self, module: &Module) -> String {
        let is_keyed = module.socket.keyed || module.socket.slot == Slot::Barrel;
        format!("{}.{}", if is_keyed { self.receiver_id } else { &self.receiver.class }, module.part_id)
    }

    /// A part, by its socket's name and its [key](Self::part_key), if it fits.
    pub fn part(&self, socket: &str, key: &str) -> Option<Module<'a>> {
        let fitted = self.modules().find(|module| self.frame.unique.is_none() && module.socket_name() == socket)?;
        self.choices(fitted.socket).find(|choice| self.part_key(choice) == key)
    }

    /// The corp that a socket has been finished by, in place of its part's.
    pub fn finish(&self, slot: &str) -> Option<u8> {
        let kit = self.kit.filter(|kit| !kit.finishes.is_empty())?;
        kit.finishes.get(&mesh::socket(Domain::Weapon, slot)).copied()
    }

    /// In the gun's own space.
    pub fn muzzle(&self) -> Vec3 {
        let barrel = || self.modules().find(|module| module.socket.slot == Slot::Barrel);
        let tip = |barrel: Module| barrel.socket.at + Vec3::NEG_Z * barrel.pack.length_m * barrel.stretch().z;
        self.frame.unique.as_ref().map_or_else(|| barrel().map_or(Vec3::ZERO, tip), |unique| unique.muzzle)
    }
}
