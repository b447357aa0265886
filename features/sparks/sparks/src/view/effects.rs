//! What comes and goes: bursts, rising numbers and banners.

use super::pen::{Pen, around, star};
use keel_contracts::{
    prelude::*,
    topics::canvas::{Align, Color, Point, Shape},
};
use std::{collections::VecDeque, f32::consts::TAU};

const BURST_S: f32 = 0.7;
const NOTE_S: f32 = 1.1;
const BANNER_S: f32 = 3.5;
/// Of each kind, at once.
const MOST: usize = 24;

#[derive(Serialize, Deserialize)]
struct Burst {
    at: Point,
    color: Color,
    size: f32,
    seed: u64,
    age_s: f32,
}

#[derive(Serialize, Deserialize)]
struct Note {
    text: String,
    at: Point,
    color: Color,
    age_s: f32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Effects {
    /// How squashed the seed is, from 1 at a tap to 0.
    pub bounce: f32,
    bursts: Vec<Burst>,
    notes: Vec<Note>,
    /// A heading and a line for each. They show in turn.
    banners: VecDeque<(String, String)>,
    banner_age_s: f32,
    rng: Rng,
}

impl Effects {
    pub fn burst(&mut self, at: Point, color: Color, size: f32) {
        if self.bursts.len() < MOST {
            self.bursts.push(Burst { at, color, size, seed: self.rng.u64(), age_s: 0.0 });
        }
    }

    pub fn note(&mut self, text: impl Into<String>, at: Point, color: Color) {
        self.unsay(at);
        if self.notes.len() < MOST {
            self.notes.push(Note { text: text.into(), at, color, age_s: 0.0 });
        }
    }

    pub fn unsay(&mut self, at: Point) {
        self.notes.retain(|note| note.at != at);
    }

    pub fn announce(&mut self, heading: impl Into<String>, line: impl Into<String>) {
        if self.banners.len() < MOST {
            self.banners.push_back((heading.into(), line.into()));
        }
    }

    /// Banners wait while there is no room for them.
    pub fn advance(&mut self, dt_s: f32, shows_banners: bool) {
        self.bounce *= (-11.0 * dt_s).exp();
        self.bursts.iter_mut().for_each(|burst| burst.age_s += dt_s);
        self.bursts.retain(|burst| burst.age_s < BURST_S);
        self.notes.iter_mut().for_each(|note| note.age_s += dt_s);
        self.notes.retain(|note| note.age_s < NOTE_S);
        if shows_banners && !self.banners.is_empty() {
            // A queue hurries them, so that none is stale when it shows.
            self.banner_age_s += dt_s * if self.banners.len() > 2 { 2.0 } else { 1.0 };
            if self.banner_age_s >= BANNER_S {
                self.banners.pop_front();
                self.banner_age_s = 0.0;
            }
        }
    }

    pub fn shapes(&self, pen: &Pen) -> Vec<Shape> {
        let bursts = self.bursts.iter().filter(|_| !pen.is_calm).flat_map(Burst::shapes);
        let notes = self.notes.iter().flat_map(|note| {
            let life = note.age_s / NOTE_S;
            let (y, opacity) = (note.at[1] - if pen.is_calm { 0.0 } else { 34.0 * life }, 3.0 * (1.0 - life));
            [(1.5, pen.look.theme.panel), (0.0, note.color)].map(|(drop, color)| {
                pen.bold(&note.text, [note.at[0] + drop, y + drop], 20.0)
                    .align(Align::Center)
                    .color(color.fade(opacity))
            })
        });
        bursts.chain(notes).collect()
    }

    pub fn banner(&self, pen: &Pen) -> Option<Shape> {
        let (heading, line) = self.banners.front()?;
        let shown = (self.banner_age_s.min(BANNER_S - self.banner_age_s) * 6.0).min(1.0);
        let banner = Shape::group([
            pen.plate([-290.0, -29.0], [580.0, 58.0], pen.look.seed),
            pen.bold(heading, [0.0, -11.0], 17.0).align(Align::Center).color(pen.look.seed),
            Shape::text(line, [0.0, 13.0], 15.0).align(Align::Center).color(pen.look.theme.text),
            star([-262.0, 0.0], 11.0, 4, 0.0).color(pen.look.seed),
            star([262.0, 0.0], 11.0, 4, 0.0).color(pen.look.seed),
        ]);
        Some(banner.at([0.0, 320.0 + if pen.is_calm { 0.0 } else { 14.0 * (1.0 - shown) }]).opacity(shown))
    }
}

impl Burst {
    fn shapes(&self) -> Vec<Shape> {
        let (left, mut rng) = (1.0 - self.age_s / BURST_S, Rng::new(self.seed));
        let reach = self.size * (1.0 - 0.65 * left.powi(3));
        let sparks = (0..(self.size / 14.0) as usize + 3).map(|_| {
            let at = around(self.at, reach * rng.range(0.7, 1.2), rng.range(0.0, TAU));
            star(at, rng.range(4.0, 8.0) * left, 4, rng.unit()).color(self.color).glow(5.0)
        });
        let wave = Shape::circle(self.at, reach * 0.85).stroke(2.0).color(self.color.fade(0.5 * left * left));
        sparks.chain([wave]).collect()
    }
}
