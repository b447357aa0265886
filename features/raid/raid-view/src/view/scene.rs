//! What every part of a frame is drawn from.

use super::camera::Camera;
use crate::content::{
    art::{Art, Gallery},
    look::Look,
};
use keel_contracts::{Rng, topics::canvas::Color};
use raid_contracts::{Definition, Id, RaidState};
use std::f32::consts::TAU;

/// The darkest colour on screen.
pub const NIGHT: Color = Color::hex(0x060716);
pub const DANGER: Color = Color::hex(0xff5470);
pub const GOLD: Color = Color::hex(0xffd45e);
pub const FIRE: Color = Color::hex(0xff8a3c);

pub struct Scene<'a> {
    pub def: &'a Definition,
    /// With its positions between two ticks.
    pub state: &'a RaidState,
    pub look: &'a Look,
    pub gallery: &'a Gallery,
    pub camera: Camera<'a>,
    pub seconds: f64,
    /// How far the window has scrolled in world units, with no seam.
    pub travel: f64,
    /// How far the world has crumbled, from 0 to 1.
    pub ruin: f32,
    /// Whether the player asked for reduced motion.
    pub is_calm: bool,
}

impl Scene<'_> {
    /// Goes from 0 to 1 `hz` times a second, starting at `phase`.
    pub fn cycle(&self, hz: f32, phase: f32) -> f32 {
        (self.seconds * f64::from(hz) + f64::from(phase)).rem_euclid(1.0) as f32
    }

    /// Swings between -1 and 1.
    pub fn swing(&self, hz: f32, phase: f32) -> f32 {
        (self.cycle(hz, phase) * TAU).sin()
    }

    /// How far a layer with this share of the ground's speed has moved on screen.
    pub fn scroll(&self, parallax: f32) -> f64 {
        self.travel * f64::from(self.camera.scale[0] * parallax)
    }

    pub fn craft_art(&self) -> &Art {
        self.gallery.craft(self.look.craft.as_deref(), &self.def.craft)
    }
}

/// The same random numbers each frame, for one cell of one layer of scenery.
pub fn dice(layer: usize, cell: i64) -> Rng {
    Rng::new((cell as u64).wrapping_mul(1021).wrapping_add(layer as u64))
}

/// Eases toward a goal, at any frame rate.
pub fn approach(value: f32, goal: f32, per_second: f32, dt_s: f32) -> f32 {
    goal + (value - goal) * (-per_second * dt_s).exp()
}

/// A phase that keeps things of one kind from moving in step.
pub fn phase_of(id: Id) -> f32 {
    (id.0 % 64) as f32 * 0.382
}
