//! Draws a skill's look in the shape of a flash.

use crate::{
    content::{Codex, Cues, Kind, Look, Motion, Row},
    link::{Figure, Flash},
};
use keel_contracts::{
    glam::{Quat, Vec3, vec3},
    prelude::*,
    topics::{
        scene::{Batch, Burst, Color, Instance, Light, Material, Trail},
        sound::Sound,
    },
};
use std::f32::consts::TAU;
use terra_contracts::ease;

/// Successive turns by this never line up.
pub const GOLDEN_ANGLE: f32 = 2.399_963;
/// The length of each kink of a jagged line.
const KINK_M: f32 = 0.7;
/// How far under a cone's start its slabs break the ground.
const HAND_HEIGHT_M: f32 = 1.2;

/// A skill's look, in its colour.
pub struct Brush<'a> {
    pub row: &'a Row,
    pub look: &'a Look,
    pub color: Color,
    /// Whether to leave out flashes and flicker.
    pub is_calm: bool,
}

/// Where a flash is heard.
pub fn focus(figure: &Figure) -> Vec3 {
    match figure {
        Figure::Cast(at) | Figure::Gift(at) | Figure::Blast { at, .. } | Figure::Lash { to: at, .. } => *at,
        Figure::Cone { from, .. } | Figure::Beam { from, .. } => *from,
        Figure::Chain(points) => points.first().copied().unwrap_or_default(),
    }
}

/// Level, and a unit long.
pub fn spoke(radians: f32) -> Vec3 {
    Quat::from_rotation_y(radians) * Vec3::NEG_Z
}

/// A piece that points along a direction.
pub fn pointing(at: Vec3, direction: Vec3) -> Instance {
    Instance::new(at, Quat::from_rotation_arc(Vec3::Y, direction.normalize_or(Vec3::Y)))
}

impl<'a> Brush<'a> {
    pub fn of(skill: &str, stage: &mut Stage<'a, '_>) -> Option<Self> {
        let codex = stage.content::<Codex>();
        let (row, is_calm) = (codex.skills.get(skill)?, stage.reduced_motion());
        Some(Self { row, look: codex.looks.get(&row.look.0)?, color: row.color(), is_calm })
    }

    pub fn sound(&self, cues: &Cues) -> Sound {
        let mut sound = self.look.sound.clone().pitch(self.row.look.1);
        sound.voices.extend(cues.channels.get(&self.row.channel).cloned());
        sound.half_m *= if matches!(self.row.kind, Kind::Ultimate | Kind::Grenade(_)) { 3.0 } else { 1.5 };
        sound
    }

    /// With a factor on its count.
    pub fn spray(&self, at: Vec3, factor: f32) -> Burst {
        let spray = self.look.spray.at(at).colors([self.color.mix(Color::WHITE, 0.35), self.color.fade(0.0)]);
        Burst { count: (spray.count as f32 * factor).ceil() as u32, ..spray }
    }

    /// `left` falls from 1 to 0 as they go.
    pub fn pieces(&self, pieces: impl Iterator<Item = Instance>, left: f32, stage: &mut Stage) {
        let batch = if self.look.solid {
            let shrunk = pieces.map(|piece| piece.scale(Vec3::from(piece.scale) * left.max(0.01)));
            Batch::new(&self.look.piece, shrunk).material(Material::new(self.color, 0.3, 0.3).glow(0.6))
        } else {
            let faded = pieces.map(|piece| piece.tint(Color::WHITE.fade(0.75 * left)));
            Batch::new(&self.look.piece, faded).material(Material::additive(self.color, 1.6))
        };
        stage.show(batch.shadows(false));
    }

    pub fn ring(&self, at: Vec3, radius_m: f32, left: f32, stage: &mut Stage) {
        let rim = (0..=40u8).map(|step| at + Vec3::Y * 0.1 + spoke(TAU * f32::from(step) / 40.0) * radius_m);
        stage.show(Trail::new(rim, 0.04 + 0.012 * radius_m, self.color.fade(left)).glow(3.0));
    }

    /// Shows what happens once.
    pub fn erupt(&self, flash: &Flash, stage: &mut Stage) {
        let amount = if flash.is_faint { 0.35 } else { 1.0 };
        let (lit, range_m) = match flash.figure {
            Figure::Blast { at, radius_m } => {
                let scatter_m = vec3(0.6, 0.03, 0.6) * radius_m;
                stage.show(self.spray(at + Vec3::Y * 0.5, amount * (0.4 + radius_m / 3.0)).scatter_m(scatter_m));
                (at + Vec3::Y * 1.5, radius_m + 3.0)
            }
            Figure::Cone { from, to, half_angle } => {
                let spray = self.spray(from.lerp(to, 0.15), amount * 1.5).toward(to - from, half_angle * 0.8);
                stage.show(spray.speed_mps([1.0, 2.4].map(|pace| pace * from.distance(to))).seconds([0.25, 0.45]));
                (from.lerp(to, 0.4), from.distance(to))
            }
            Figure::Beam { to, .. } => return stage.show(self.spray(to, amount)),
            Figure::Chain(ref points) => {
                return points.iter().skip(1).for_each(|point| stage.show(self.spray(*point, amount * 0.5)));
            }
            _ => return,
        };
        if !self.is_calm && !flash.is_faint {
            stage.show(Light::new(lit, self.color, 10.0, range_m).lasting(0.35));
        }
    }

    /// Shows one frame, and answers whether there are more.
    pub fn draw(&self, flash: &Flash, seconds: f32, stage: &mut Stage) -> bool {
        let (length, plenty) = match flash.figure {
            Figure::Blast { radius_m, .. } => (0.45 + 0.05 * radius_m, 0.5 + radius_m / 6.0),
            Figure::Gift(_) => (0.8, 1.0),
            _ => (0.4, 1.0),
        };
        let share = (seconds / length).min(1.0);
        let (spread, left) = (1.0 - (1.0 - share).powi(4), ease((1.0 - share) / 0.45));
        let count = (f32::from(self.look.count) * if flash.is_faint { plenty / 2.0 } else { plenty }) as u8;
        // Each piece's turn about the axis, and how far along the row it is.
        let each = (0..count)
            .map(|index| (f32::from(index) * GOLDEN_ANGLE + self.row.look.1, f32::from(index + 1) / f32::from(count)));
        match flash.figure {
            Figure::Cast(at) => self.ring(at, 0.5 + 1.5 * spread, left, stage),
            Figure::Blast { at, radius_m } => {
                let is_inward = matches!(self.look.motion, Motion::Inward);
                self.ring(at, radius_m * if is_inward { 1.0 - 0.9 * share } else { spread }, left, stage);
                let piece = |(turn, along): (f32, f32)| {
                    let piece = self.moved(at, turn, radius_m * (0.35 + 0.65 * along), share, spread);
                    piece.size((0.45 + 0.16 * radius_m) * (0.6 + 0.4 * along))
                };
                self.pieces(each.map(piece), left, stage);
            }
            Figure::Gift(at) => {
                let piece = |(turn, along): (f32, f32)| {
                    let place = at + spoke(turn + 2.0 * share) * 1.2 + Vec3::Y * (0.1 + 1.7 * spread * along);
                    Instance::new(place, Quat::from_rotation_y(turn + 2.0 * share)).size(0.22)
                };
                self.pieces(each.map(piece), left, stage);
            }
            Figure::Cone { from, to, half_angle } if self.look.solid && matches!(self.look.motion, Motion::Rise) => {
                let (ground, ahead) = (from - Vec3::Y * HAND_HEIGHT_M, (to - from).with_y(0.0));
                let piece = |(turn, along): (f32, f32)| {
                    let way = Quat::from_rotation_y(half_angle * turn.sin()) * ahead;
                    let risen = ease((spread - 0.8 * along) / 0.2);
                    pointing(ground + way * (0.2 + 0.8 * along), Vec3::Y + way * 0.04).size((0.6 + 1.4 * along) * risen)
                };
                self.pieces(each.map(piece), left, stage);
            }
            Figure::Cone { from, to, half_angle } => {
                let axis = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
                let piece = |(turn, along): (f32, f32)| {
                    let way = axis * (Vec3::Y + spoke(turn) * half_angle * along.sqrt()) * vec3(1.0, 0.6, 1.0);
                    let out_m = from.distance(to) * (0.15 + 0.85 * share) * (1.0 - 0.3 * (turn * 0.7).fract());
                    pointing(from + way.normalize() * out_m, way).size(0.2 + 0.1 * out_m)
                };
                self.pieces(each.map(piece), left, stage);
            }
            Figure::Beam { from, to, width_m } => {
                self.line(&[from, to], width_m * 0.3 * left, share, left, stage);
                let axis = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
                let piece = |(turn, along): (f32, f32)| {
                    let place = from.lerp(to, along * along * 0.9 + 0.1) + axis * spoke(turn) * width_m * 0.6 * spread;
                    Instance::new(place, axis).size(0.3 + 0.3 * width_m)
                };
                self.pieces(each.map(piece), left, stage);
            }
            Figure::Chain(ref points) => {
                self.line(points, 0.12, share, left, stage);
                let marks = points.windows(2).map(|link| pointing(link[1], link[1] - link[0]).size(0.4 + spread * 0.5));
                self.pieces(marks, left, stage);
            }
            Figure::Lash { .. } => {}
        }
        share < 1.0
    }

    /// One piece of a blast, whose place is `out_m` along a spoke.
    fn moved(&self, at: Vec3, turn: f32, out_m: f32, share: f32, spread: f32) -> Instance {
        let (way, up) = (spoke(turn), Vec3::Y);
        match self.look.motion {
            Motion::Rise => pointing(at + way * out_m + up * (1.3 * spread - 0.9), up + way * 0.3),
            Motion::Fall => pointing(at + way * out_m + up * (0.5 + 9.0 * (1.0 - spread)), way * 0.12 - up),
            Motion::Outward => pointing(at + way * out_m * spread + up * (0.5 + 0.6 * turn.fract()), way),
            Motion::Inward => pointing(at + way * out_m * (1.0 - share * share) + up * (0.4 + turn.fract()), -way),
            Motion::Whirl => {
                let way = spoke(turn + 3.5 * share);
                pointing(
                    at + way * out_m * (0.4 + 0.6 * spread) + up * (0.3 + 2.0 * share * turn.fract()),
                    up.cross(way),
                )
            }
        }
    }

    /// A bright core in a wider glow.
    fn line(&self, points: &[Vec3], width_m: f32, share: f32, left: f32, stage: &mut Stage) {
        let mut rng = Rng::new(if self.is_calm { 0 } else { (share * 6.0) as u64 });
        for link in points.windows(2) {
            let kinks = (link[0].distance(link[1]) / KINK_M).clamp(2.0, 40.0) as u8;
            let kink = |step: u8| {
                let stray_m = if step == 0 || step == kinks { 0.0 } else { self.look.jag_m };
                let stray = vec3(rng.unit(), rng.unit(), rng.unit()) - 0.5;
                link[0].lerp(link[1], f32::from(step) / f32::from(kinks)) + stray * stray_m
            };
            let path: Vec<_> = (0..=kinks).map(kink).collect();
            for (width_m, color) in [(width_m, self.color.fade(0.7 * left)), (width_m * 0.3, Color::WHITE.fade(left))] {
                stage.show(Trail::new(path.clone(), width_m, color).width_m([width_m.min(0.06), width_m]).glow(3.0));
            }
        }
    }
}
