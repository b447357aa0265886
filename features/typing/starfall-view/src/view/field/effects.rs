//! Sparks, wreckage, rounds and figures: what plays out after something has happened.

use super::{
    plates::{Area, Plates},
    receipts::Receipts,
    rounds,
};
use crate::view::{
    ink::{self, AMBER, EMBER, haze, plus, polar, ring, times},
    scene::{self, Scene},
};
use keel_contracts::{
    prelude::*,
    topics::canvas::{Color, Point, Shape},
};
use std::f32::consts::{FRAC_PI_2, TAU};

/// The oldest give way past this many, so that a nuke costs a bounded time to draw.
const MOST: usize = 220;
const FIGURE_SIZE: f32 = 15.0;
const FIGURE_RISE: f32 = 19.0;

#[derive(Serialize, Deserialize)]
pub enum Form {
    Spark {
        velocity: Point,
    },
    /// A piece of a hull.
    Shard {
        velocity: Point,
        size: f32,
    },
    Ring {
        radius: f32,
    },
    Flash {
        radius: f32,
    },
    Round {
        to: Point,
        mount: u8,
        weight: f32,
    },
    /// Splash, on its way to the next ship.
    Jump {
        to: Point,
    },
    Figure(String),
}

impl Form {
    pub fn figure(text: impl Into<String>) -> Self {
        Self::Figure(text.into())
    }
}

#[derive(Serialize, Deserialize)]
struct Effect {
    form: Form,
    at: Point,
    color: Color,
    /// It waits while this is under 0.
    age: f32,
    life: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Effects {
    all: Vec<Effect>,
    pub receipts: Receipts,
    rng: Rng,
    /// From 0 to 1.
    pub jolt: f32,
    /// Where the turret points.
    pub aim: f32,
    /// What the last frame knew, for the happenings that do not say.
    pub mount: u8,
    pub boss_paint: Color,
    /// How long what is added next waits before it shows.
    pub delay: f32,
}

impl Default for Effects {
    fn default() -> Self {
        let (all, receipts, rng, jolt, mount, boss_paint, delay) = Default::default();
        Self { all, receipts, rng, jolt, aim: -FRAC_PI_2, mount, boss_paint, delay }
    }
}

impl Effects {
    pub fn add(&mut self, form: Form, at: Point, color: Color, life: f32) {
        if self.all.len() == MOST {
            self.all.remove(0);
        }
        if let Form::Figure(_) = form {
            // A volley's figures stack, so that each can be read.
            let is_here = |older: &&mut Effect| matches!(older.form, Form::Figure(_)) && older.at[0] == at[0];
            self.all.iter_mut().filter(is_here).for_each(|older| older.at[1] -= FIGURE_RISE);
        }
        self.all.push(Effect { form, at, color, age: -self.delay, life });
    }

    /// Somewhere within `reach` of a point.
    pub fn near(&mut self, at: Point, reach: Point) -> Point {
        plus(at, reach.map(|side| self.rng.range(-side, side)))
    }

    fn fling(&mut self, speed: f32) -> Point {
        polar(self.rng.unit() * TAU, speed * self.rng.range(0.35, 1.0))
    }

    pub fn sparks(&mut self, at: Point, count: u32, speed: f32, color: Color) {
        for _ in 0..count {
            let (velocity, life) = (self.fling(speed), self.rng.range(0.2, 0.5));
            self.add(Form::Spark { velocity }, at, color, life);
        }
    }

    /// A hull of this radius and paint coming apart.
    pub fn wreck(&mut self, at: Point, radius: f32, paint: Color) {
        self.add(Form::Flash { radius: radius * 2.6 }, at, EMBER, 0.4);
        self.add(Form::Flash { radius: radius * 1.4 }, at, Color::WHITE, 0.18);
        self.sparks(at, 4 + radius as u32 / 5, 90.0 + radius * 5.0, AMBER);
        for _ in 0..3 + radius as u32 / 8 {
            let (velocity, size) = (self.fling(40.0 + radius * 2.6), radius * self.rng.range(0.15, 0.36));
            let from = self.near(at, [radius * 0.5; 2]);
            self.add(Form::Shard { velocity, size }, from, paint, 0.6 + radius * 0.008);
        }
    }

    pub fn advance(&mut self, scene: &Scene, plates: &Plates, delta: f32) {
        self.all.retain_mut(|effect| {
            effect.age += delta;
            if let Form::Figure(text) = &effect.form {
                // It is kept clear of the plates over the whole of its rise.
                let size = [text.chars().count() as f32 * FIGURE_SIZE * 0.6, 2.0 * FIGURE_RISE + FIGURE_SIZE];
                effect.at = plates.beside(Area { at: effect.at, size }, &[]);
            }
            effect.age < effect.life
        });
        self.receipts.advance(plates, delta);
        self.jolt = (self.jolt - delta * 2.5).max(0.0);
        self.mount = scene.field.ship.mount;
        if let Some(boss) = &scene.field.boss {
            self.boss_paint = scene.content.boss(&boss.id, &scene.field.mission.sector).paint;
        }
    }

    pub fn shake(&self, scene: &Scene) -> Point {
        if scene.is_still { [0.0; 2] } else { polar(scene.seconds * 83.0, 9.0 * self.jolt * self.jolt) }
    }

    /// Under reduced motion nothing flies or swells: each effect fades where it is.
    pub fn draw(&self, scene: &Scene) -> impl Iterator<Item = Shape> {
        let effects = self.all.iter().filter(|effect| effect.age >= 0.0).filter_map(|effect| {
            let (at, done) = (effect.at, effect.age / effect.life);
            let (color, eased) = (effect.color.fade(1.0 - done * done), 1.0 - (1.0 - done).powi(2));
            let moved = if scene.is_still { 0.0 } else { eased };
            let flung = |velocity: Point| plus(at, times(velocity, effect.life * moved * 0.7));
            Some(match effect.form {
                Form::Spark { .. } | Form::Flash { .. } if scene.is_still => return None,
                Form::Spark { velocity } => {
                    let head = flung(velocity);
                    Shape::line(head, plus(head, times(velocity, -0.04 * (1.0 - done))), 1.8).color(color).additive()
                }
                Form::Shard { velocity, size } => {
                    let corner =
                        |turn: f32| plus(flung(velocity), polar(turn + velocity[0] * (1.0 + moved * 0.04), size));
                    Shape::polygon([0.0, 1.7, 3.6].map(corner))
                        .vertical(color, color.mix(ink::NIGHT.fade(1.0 - done), 0.6))
                }
                Form::Ring { radius } => ring(
                    at,
                    radius * if scene.is_still { 1.0 } else { 0.3 + 0.7 * eased },
                    1.0 + 3.0 * (1.0 - done),
                    color,
                ),
                Form::Flash { radius } => haze(at, radius * (0.6 + 0.4 * eased), effect.color.fade(1.0 - done)),
                Form::Round { to, mount, weight } => {
                    let shot = &scene::hardpoint(&scene.cockpit.loadout, mount).weapon.shot;
                    rounds::draw(shot, at, to, if scene.is_still { 0.8 } else { done }, weight)
                }
                Form::Jump { to } => {
                    let bow = |n: f32| plus(ink::between(at, to, n / 6.0), [0.0, -4.0 * n * (6.0 - n)]);
                    Shape::polyline((0..=6u8).map(|n| bow(n.into())), 2.0).color(color).glow(5.0)
                }
                Form::Figure(ref text) => {
                    ink::centred(ink::bold(text, plus(at, [0.0, -FIGURE_RISE * moved]), FIGURE_SIZE, color))
                }
            })
        });
        effects.chain(self.receipts.draw(scene))
    }
}
