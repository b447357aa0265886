//! A family with its five parts and the dials: the numbers that a swing uses.

use crate::content::{Armory, Family, Feel, Fitting, Look, Slot};
use keel_contracts::{glam::Vec3, prelude::*, topics::scene::Color};
use terra_contracts::{
    melee::{Build, Sheaths},
    *,
};

pub struct Weapon<'a> {
    pub family: &'a Family,
    pub look: &'a Look,
    /// The id and row of the part on each socket, in order.
    pub parts: Vec<(&'a str, &'a Fitting)>,
    pub feel: Feel,
}

impl Armory {
    pub fn weapon(&self, build: &Build, feel: Feel) -> Option<Weapon<'_>> {
        let part = |slot: Slot| {
            let (chosen, fitting) = (build.parts.get(&slot.socket()), || self.fitting(slot));
            fitting().find(|(id, _)| chosen.is_some_and(|it| it == id)).or_else(|| fitting().find(|(_, it)| it.stock))
        };
        let parts = Slot::ALL.into_iter().filter_map(part).collect();
        Some(Weapon { family: self.families.get(&build.weapon)?, look: self.looks.get(&build.weapon)?, parts, feel })
    }

    pub fn fitting(&self, slot: Slot) -> impl Iterator<Item = (&str, &Fitting)> {
        self.parts.iter().filter(move |(_, part)| part.slot == slot)
    }
}

/// The seat of the melee weapon that a hand holds.
pub fn held(pose: &Pose, hand: Hand) -> Option<Seat> {
    pose.hands.get(hand).filter(|held| matches!(held.kind, ItemKind::Melee | ItemKind::Wrist)).map(|held| held.seat)
}

/// What a hand strikes with: the melee weapon in it, or else the wrist's.
pub fn wielded<'a>(sheaths: &'a Sheaths, pose: &Pose, hand: Hand) -> Option<&'a Build> {
    let is_shielded = pose.hands.with(ItemKind::Shield) == Some(hand);
    sheaths.0.get(&held(pose, hand).unwrap_or(Seat::Wrist)).filter(|_| !is_shielded)
}

impl Weapon<'_> {
    fn factor(&self, of: impl Fn(&Fitting) -> f32) -> f32 {
        self.parts.iter().map(|(_, part)| of(part)).product()
    }

    pub fn damage(&self) -> f32 {
        self.family.damage * self.feel.damage * self.factor(|part| part.damage)
    }

    pub fn attack_rating(&self) -> f32 {
        self.family.attack_rating * self.factor(|part| part.attack_rating)
    }

    pub fn swing_seconds(&self) -> f32 {
        self.family.swing_seconds / (self.feel.speed * self.factor(|part| part.speed))
    }

    pub fn lunge_m(&self) -> f32 {
        self.family.lunge_m * self.feel.lunge
    }

    pub fn reach_m(&self) -> f32 {
        self.family.reach_m * self.feel.reach
    }

    pub fn knockback_mps(&self) -> f32 {
        self.family.knockback_mps * self.factor(|part| part.knockback)
    }

    pub fn guard_points(&self) -> f32 {
        self.parts.iter().map(|(_, part)| part.guard_points).sum()
    }

    pub fn bias(&self) -> Option<(Channel, f32)> {
        self.parts.iter().find_map(|(_, part)| part.bias)
    }

    pub fn color(&self) -> Color {
        self.bias().map_or(self.look.color, |(channel, _)| channel.color())
    }

    pub fn blow(&self, attacker: Entity, contact: &Contact, direction: Vec3) -> Damage {
        let plain = Damage::new(attacker, contact.body, Source::Melee, Channel::Kinetic, self.damage());
        Damage {
            point: Some(contact.point),
            kinetic: Kinetic { attack_rating: Some(self.attack_rating()), convert: self.bias(), ..plain.kinetic },
            knockback: direction * self.knockback_mps(),
            stagger_seconds: self.family.stagger_seconds,
            ..plain
        }
    }
}
