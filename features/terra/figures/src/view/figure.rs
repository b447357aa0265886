//! Dresses one skeleton.

use super::{
    Effects,
    actor::Actor,
    rack::{Coat, Rack},
};
use crate::{
    skeleton::{Bone, Joint},
    wardrobe::{Outfit, Wardrobe},
};
use keel_contracts::{
    glam::vec3,
    topics::scene::{Color, Instance, Layer},
};
use terra_contracts::Signature;

/// With no plates, a distant figure's undersuit is thickened to keep its outline.
const DISTANT_GIRTH: f32 = 1.3;
/// What a corpse's colours, and so its lights, are multiplied by.
const POWERED_DOWN: Color = Color::hex(0x70747c);

pub struct Figure<'a> {
    pub outfit: &'a Outfit,
    pub actor: &'a Actor,
    pub layer: Layer,
    pub signature: Signature,
    /// How well the player sees it, from 0 to 1.
    pub clarity: f32,
    pub is_cloaked: bool,
    pub is_alive: bool,
    pub is_distant: bool,
    pub has_overshield: bool,
    /// Whether the player asked for reduced motion.
    pub is_calm: bool,
}

impl Figure<'_> {
    pub fn hang(&self, joints: &[Joint], wardrobe: &Wardrobe, effects: &Effects, rack: &mut Rack) {
        let (suit, finish) = (&wardrobe.undersuit, &wardrobe.finishes[&self.outfit.corp]);
        let is_faint = self.is_calm || self.layer == Layer::FirstPerson;
        let glow = self.actor.flash * effects.flash_glow * if is_faint { 0.25 } else { 1.0 };
        let (tint, shell) = (self.tint(effects), self.shell(effects));
        for joint in joints {
            let bare =
                Instance::new(joint.placement.position, joint.placement.rotation).scale(vec3(1.0, joint.stretch, 1.0));
            let solid = Instance { mask: [self.signature as u8, 0, 0, 0], glow, ..bare };
            let mut hang = |coat, mesh, instance| rack.hang(self.layer, coat, mesh, instance);
            let light =
                |mesh, instance: Instance, color: Color| (mesh, instance.tint(color).data(f32::from(self.is_calm)));
            let mut lights = Vec::new();
            let is_plated = !self.is_distant || matches!(joint.bone, Bone::Head | Bone::Shoulder | Bone::Board);
            if let Some(mesh) = suit.bones.get(&joint.bone) {
                let (color, girth) = if is_plated { (suit.color, 1.0) } else { (finish.paint, DISTANT_GIRTH) };
                let size = vec3(girth, joint.stretch, girth);
                hang((Coat::Undersuit, &suit.material), mesh, solid.scale(size).tint(multiply(color, tint)));
                lights.extend(
                    shell
                        .filter(|_| !is_plated)
                        .map(|color| light(mesh, bare.scale(size).size(effects.shell_size), color)),
                );
            }
            let plates = self
                .outfit
                .plates
                .values()
                .filter(|plate| is_plated && plate.side.is_none_or(|side| Some(side) == joint.side));
            for mesh in plates.filter_map(|plate| plate.meshes.get(&joint.bone)) {
                hang((Coat::Corp(self.outfit.corp), &finish.material), mesh, solid.tint(tint));
                lights.extend(shell.map(|color| light(mesh, bare.size(effects.shell_size), color)));
            }
            if joint.bone == Bone::Board {
                lights.push(light(&effects.pane, bare, finish.lights.fade(0.25 + 0.75 * self.actor.parry)));
            }
            lights.into_iter().for_each(|(mesh, instance)| hang((Coat::Shell, &effects.shell), mesh, instance));
        }
    }

    /// What its own colours are multiplied by.
    fn tint(&self, effects: &Effects) -> Color {
        let color = match () {
            () if !self.is_alive => POWERED_DOWN.mix(Color::WHITE, self.actor.flash),
            () if self.has_overshield => effects.overshield.mix(Color::WHITE, 0.4),
            () => Color::WHITE,
        };
        let presence = if self.is_cloaked { 0.6 * self.clarity } else { 1.0 };
        color.fade(presence * (1.0 - self.actor.arrival))
    }

    /// The colour of the light round it, if there is any.
    fn shell(&self, effects: &Effects) -> Option<Color> {
        let shimmer = self.actor.shimmer.max(self.actor.arrival);
        let (color, strength) = match () {
            () if self.has_overshield => (effects.overshield, shimmer.max(0.45)),
            () if self.is_cloaked && self.is_alive => (effects.cloak, shimmer.max(0.5) * self.clarity),
            () => (effects.shield, shimmer),
        };
        (strength > 0.0).then(|| color.fade(strength))
    }
}

fn multiply(color: Color, by: Color) -> Color {
    Color(std::array::from_fn(|channel| (u16::from(color.0[channel]) * u16::from(by.0[channel]) / 255) as u8))
}
