//! Particles, score pop-ups, banners and shake. Each particle's place follows from its burst's age and seed.

use super::{
    camera::HUD_HEIGHT,
    lettering::{centred, plain, shrunk, strong, tag},
    model::{placed, polar},
    scene::{FIRE, GOLD, Scene},
    shots::streak,
};
use keel_contracts::{
    prelude::*,
    text::figures,
    topics::canvas::{Color, Point, Shape},
};
use std::f32::consts::{PI, TAU};

const MAX_BURSTS: usize = 96;
const MAX_POPUPS: usize = 16;
const POPUP_S: f32 = 1.2;
const BANNER_S: f32 = 2.6;
const WASH_S: f32 = 0.7;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    /// A fireball, a ring, sparks and wreckage.
    Blast,
    Sparks,
    Flash,
    Ring,
    /// Sparks that rush inward.
    Gather,
    /// A column of light.
    Warp,
    Dust,
    /// Motes that rise.
    Cheer,
}

impl Effect {
    fn seconds(self, radius: f32) -> f32 {
        match self {
            Self::Flash => 0.12,
            Self::Sparks => 0.4,
            Self::Ring | Self::Warp => 0.6,
            Self::Gather | Self::Dust | Self::Cheer => 0.8,
            Self::Blast => 0.6 + radius / 70.0,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Burst {
    effect: Effect,
    /// In world units, as is the radius.
    at: Point,
    radius: f32,
    color: Color,
    /// Below zero, it is still to come.
    age_s: f32,
    seed: u64,
}

#[derive(Serialize, Deserialize)]
struct Popup {
    at: Point,
    points: u64,
    age_s: f32,
}

#[derive(Serialize, Deserialize)]
struct Banner {
    headline: String,
    detail: String,
    color: Color,
    age_s: f32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Effects {
    bursts: Vec<Burst>,
    popups: Vec<Popup>,
    banner: Option<Banner>,
    /// A tint over the whole screen, and its age.
    wash: Option<(Color, f32)>,
    /// From 0 to 1. The shake goes by its square.
    jolt: f32,
    dice: Rng,
}

impl Effects {
    pub fn burst(&mut self, effect: Effect, at: Point, radius: f32, color: Color) -> &mut Self {
        self.burst_after(0.0, effect, at, radius, color)
    }

    pub fn burst_after(&mut self, delay_s: f32, effect: Effect, at: Point, radius: f32, color: Color) -> &mut Self {
        make_room(&mut self.bursts, MAX_BURSTS);
        self.bursts.push(Burst { effect, at, radius, color, age_s: -delay_s, seed: self.dice.u64() });
        self
    }

    /// Points that are won close together add up in one pop-up, so that none covers another.
    pub fn points(&mut self, at: Point, points: u32) -> &mut Self {
        let is_near = |popup: &mut Popup| (popup.at[0] - at[0]).abs() < 18.0 && (popup.at[1] - at[1]).abs() < 16.0;
        if points > 0 {
            let points = self.popups.extract_if(.., is_near).map(|popup| popup.points).sum::<u64>() + u64::from(points);
            make_room(&mut self.popups, MAX_POPUPS);
            self.popups.push(Popup { at, points, age_s: 0.0 });
        }
        self
    }

    pub fn announce(&mut self, headline: impl Into<String>, detail: impl Into<String>, color: Color) -> &mut Self {
        self.banner = Some(Banner { headline: headline.into(), detail: detail.into(), color, age_s: 0.0 });
        self
    }

    /// An alert, which gives way to any news that is still fresh.
    pub fn warn(&mut self, headline: &str, color: Color) -> &mut Self {
        if self.banner.is_none() { self.announce(headline, "", color) } else { self }
    }

    pub fn jolt(&mut self, by: f32) -> &mut Self {
        self.jolt = (self.jolt + by).min(1.0);
        self
    }

    /// A second wash waits for the first to fade, so that the screen never strobes.
    pub fn tint(&mut self, color: Color) -> &mut Self {
        self.wash.get_or_insert((color, 0.0));
        self
    }

    pub fn advance(&mut self, dt_s: f32) {
        let age = |age_s: &mut f32, life_s: f32| {
            *age_s += dt_s;
            *age_s < life_s
        };
        self.bursts.retain_mut(|burst| age(&mut burst.age_s, burst.effect.seconds(burst.radius)));
        self.popups.retain_mut(|popup| age(&mut popup.age_s, POPUP_S));
        self.banner.take_if(|banner| !age(&mut banner.age_s, BANNER_S));
        self.wash.take_if(|(_, age_s)| !age(age_s, WASH_S));
        self.jolt = (self.jolt - 1.3 * dt_s).max(0.0);
    }

    pub fn shake(&self, scene: &Scene) -> Point {
        let reach = if scene.is_calm { 0.0 } else { 14.0 * self.jolt * self.jolt };
        [reach * scene.swing(13.0, 0.0), reach * scene.swing(17.0, 0.3)]
    }

    pub fn wash(&self, scene: &Scene) -> Option<Shape> {
        let (color, age_s) = self.wash.filter(|_| !scene.is_calm)?;
        Some(
            Shape::rect([0.0; 2], scene.camera.size).color(color.fade(0.3 * (1.0 - age_s / WASH_S).powi(2))).additive(),
        )
    }

    pub fn shapes(&self, scene: &Scene) -> Vec<Shape> {
        let camera = &scene.camera;
        let bursts = self.bursts.iter().filter(|burst| burst.age_s >= 0.0).filter_map(|burst| {
            let (at, radius) = (camera.at(burst.at[0], burst.at[1]), burst.radius * camera.zoom());
            camera.sees(at, radius * 2.0).then(|| Shape::group(burst.particles(radius, scene.is_calm)).at(at))
        });
        // The demo's would run into the title.
        let popups = self.popups.iter().filter(|_| !scene.state.is_demo()).map(|popup| {
            let ([x, y], age) = (camera.at(popup.at[0], popup.at[1]), popup.age_s / POPUP_S);
            let risen = if scene.is_calm { 44.0 } else { 30.0 + 30.0 * age.sqrt() };
            let text = format!("+{}", figures(popup.points));
            Shape::group(tag(text, [x, (y - risen).max(HUD_HEIGHT + 14.0)], 17.0, GOLD)).opacity(3.0 * (1.0 - age))
        });
        bursts.chain(popups).collect()
    }

    pub fn banner(&self, scene: &Scene) -> Option<Shape> {
        let Banner { headline, detail, color, age_s } = self.banner.as_ref()?;
        let size = if detail.is_empty() { 22.0 } else { 38.0 };
        let rule = Shape::rect([0.0, size * 0.72], [size * 7.0, 1.5]).horizontal(*color, color.fade(0.0));
        let lines = [
            centred(strong(headline, [0.0; 2], size).color(color.mix(Color::WHITE, 0.35)).glow(8.0)),
            rule.clone().scale([-1.0, 1.0]),
            rule,
            centred(plain(detail, [0.0, 52.0], shrunk(detail, 19.0, 1180.0))),
        ];
        let opacity = (age_s * 6.0).min((BANNER_S - age_s) * 3.0);
        Some(Shape::group(lines).at([scene.camera.size[0] / 2.0, HUD_HEIGHT + 56.0 + size]).opacity(opacity))
    }
}

fn make_room<T>(items: &mut Vec<T>, most: usize) {
    items.drain(..(items.len() + 1).saturating_sub(most));
}

impl Burst {
    /// Its shapes around the origin. A calm burst has no flash, and few sparks.
    fn particles(&self, radius: f32, is_calm: bool) -> Vec<Shape> {
        let (age, color) = (self.age_s / self.effect.seconds(self.radius), self.color);
        let (left, spread) = (1.0 - age, 1.0 - (1.0 - age).powi(3));
        let (mut dice, mut shapes) = (Rng::new(self.seed), Vec::new());
        let count = |most: f32| 0..(if is_calm { most / 3.0 } else { most }) as u32;
        let ring = |reach: f32, fade: f32| {
            Shape::circle([0.0; 2], reach)
                .stroke(1.0 + (radius * 0.05).min(9.0) * fade)
                .color(color.fade(fade))
                .additive()
        };
        let spark = |dice: &mut Rng, from: f32, to: f32, fade: f32| {
            let (radians, reach) = (dice.range(0.0, TAU), radius * dice.range(0.25, 1.4));
            let color = color.mix(Color::WHITE, dice.range(0.0, 0.7)).fade(fade);
            streak(polar(radians, reach * from), polar(radians, reach * to), dice.range(1.4, 3.2), color)
        };
        match self.effect {
            Effect::Blast => {
                let fire = (1.0 - age * 2.4).max(0.0);
                if fire > 0.0 && !is_calm {
                    shapes.push(Shape::halo(
                        [0.0; 2],
                        (radius * (0.5 + 0.6 * spread)).min(170.0),
                        color.fade(0.6 * fire),
                    ));
                    let mut dice = Rng::new(!self.seed);
                    shapes.extend((0..5).map(|_| {
                        let at = polar(dice.range(0.0, TAU), radius * (0.12 + 0.3 * spread));
                        Shape::halo(
                            at,
                            (radius * dice.range(0.2, 0.36)).min(70.0),
                            FIRE.mix(GOLD, fire * fire).fade(fire),
                        )
                    }));
                }
                shapes.push(ring(radius * spread, left.powi(4)));
                shapes.extend(
                    count(14.0 + self.radius)
                        .map(|_| spark(&mut dice, spread - 0.3 * left * spread, spread, left * 1.4)),
                );
                shapes.extend(count(3.0 + self.radius / 5.0).map(|_| {
                    let [x, y] = polar(dice.range(0.0, TAU), radius * dice.range(0.3, 1.0) * spread);
                    let shard = Shape::polygon([[-1.0, -0.6], [1.2, 0.0], [-0.5, 0.7]]).color(color.fade(left * 2.0));
                    placed(
                        shard,
                        [x, y + radius * 0.5 * age * age],
                        dice.range(3.0, 6.5),
                        1.0,
                        dice.range(-12.0, 12.0) * age,
                    )
                }));
            }
            Effect::Sparks => shapes.extend(count(10.0).map(|_| spark(&mut dice, spread * 0.6, spread, left))),
            Effect::Flash if is_calm => shapes.push(ring(radius * 0.5, left)),
            Effect::Flash => shapes.push(Shape::halo([0.0; 2], radius, color.mix(Color::WHITE, 0.4).fade(left))),
            Effect::Ring => shapes.push(ring(radius * spread, left)),
            Effect::Gather => {
                shapes.push(ring(radius * left, age * 0.7));
                shapes.extend(count(20.0).map(|_| spark(&mut dice, left * 1.3, left, age * 2.0)));
            }
            Effect::Warp => {
                let column =
                    Shape::circle([0.0; 2], radius).radial(color.mix(Color::WHITE, left).fade(left), color.fade(0.0));
                shapes.extend(
                    [[0.3 * left, 1.0 + 2.0 * spread], [1.0 + 2.0 * spread, 0.1 * left]]
                        .map(|by| column.clone().additive().scale(by)),
                );
                shapes.push(ring(radius * spread, left));
            }
            Effect::Dust => shapes.extend(count(9.0).map(|_| {
                let [x, y] = polar(dice.range(PI, TAU), radius * dice.range(0.4, 1.0) * spread);
                Shape::halo([x, y * 0.45], radius * (0.15 + 0.25 * spread), color.fade(0.5 * left))
            })),
            Effect::Cheer => shapes.extend(count(12.0).map(|_| {
                let at = [radius * dice.range(-0.7, 0.7) * spread, -radius * dice.range(0.2, 1.5) * spread];
                Shape::circle(at, dice.range(1.2, 2.6)).color(color.fade(left * 1.5)).glow(4.0).additive()
            })),
        }
        shapes
    }
}
