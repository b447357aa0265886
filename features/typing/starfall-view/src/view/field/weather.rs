//! What an event or Slow does to the sky. It lies behind every ship, and its bright parts keep to the sides.

use crate::{
    content::weather::{Form, Weather},
    view::{
        ink::{NIGHT, VIOLET, haze, plus, polar, ring},
        scene::Scene,
    },
};
use keel_contracts::{
    prelude::*,
    topics::canvas::{Color, Point, Shape},
};
use starfall_contracts::field::Power;
use std::f32::consts::{PI, TAU};

const FADE_SECONDS: f32 = 0.8;

/// How far each has come in, from 0 to 1.
#[derive(Default, Serialize, Deserialize)]
pub struct Outlook {
    event: String,
    strength: f32,
    slowness: f32,
}

impl Outlook {
    pub fn advance(&mut self, scene: &Scene, delta: f32) {
        let fade =
            |level: f32, is_on: bool| (level + if is_on { delta } else { -delta } / FADE_SECONDS).clamp(0.0, 1.0);
        if let Some(event) = &scene.field.event {
            self.event.clone_from(&event.id);
        }
        let (has_event, is_slowed) = (scene.field.event.is_some(), scene.active(Power::Slow).is_some());
        (self.strength, self.slowness) = match scene.is_still {
            true => (f32::from(has_event), f32::from(is_slowed)),
            false => (fade(self.strength, has_event), fade(self.slowness, is_slowed)),
        };
    }

    /// How fast the sky goes by.
    pub fn pace(&self) -> f32 {
        1.0 - 0.75 * self.slowness
    }

    pub fn draw(&self, scene: &Scene, size: Point) -> Vec<Shape> {
        let weather = scene.content.weather.get(&self.event).filter(|_| self.strength > 0.0);
        let weather = weather.map(|weather| Shape::group(picture(weather, size, scene.seconds)).opacity(self.strength));
        let dial = (self.slowness > 0.0).then(|| Shape::group(dial(size, scene.seconds)).opacity(self.slowness));
        weather.into_iter().chain(dial).collect()
    }
}

/// The rim of a clock as large as the sky.
fn dial([width, height]: Point, seconds: f32) -> Vec<Shape> {
    let (middle, radius) = ([width / 2.0, height * 0.45], height * 0.74);
    let tick = |n: u8| {
        let (turn, length) =
            (f32::from(n) / 60.0 * TAU + seconds * 0.02, if n.is_multiple_of(5) { 46.0 } else { 18.0 });
        let [inner, outer] = [radius, radius + length].map(|reach| plus(middle, polar(turn, reach)));
        Shape::line(inner, outer, 3.0).color(VIOLET.fade(0.4))
    };
    let wash = Shape::rect([0.0; 2], [width, height]).color(VIOLET.fade(0.06));
    [wash, ring(middle, radius, 2.0, VIOLET.fade(0.45)).glow(14.0)].into_iter().chain((0..60).map(tick)).collect()
}

fn picture(weather: &Weather, size: Point, seconds: f32) -> Vec<Shape> {
    let ([width, height], tint, mut rng) = (size, weather.tint, Rng::new(9));
    // Somewhere along one of the two sides, falling at about that many heights a second.
    let mut aside = |index: u8, speed: f32| {
        let (inward, down) = (rng.unit() * 0.17, (rng.unit() + seconds * speed * rng.range(0.6, 1.2)).fract());
        [width * if index.is_multiple_of(2) { inward } else { 1.0 - inward }, (down * 1.4 - 0.2) * height]
    };
    let margins = |color: Color| {
        let side = [width * 0.2, height];
        let left = Shape::rect([0.0; 2], side).horizontal(color, color.fade(0.0));
        [left, Shape::rect([width - side[0], 0.0], side).horizontal(color.fade(0.0), color)]
    };
    let streak = |length: f32, thickness: f32| {
        Shape::polygon([[-thickness, 0.0], [0.0, -length], [thickness, 0.0], [0.0, 2.0 * thickness]])
            .vertical(tint.fade(0.0), tint.fade(0.6))
    };
    match weather.form {
        Form::Contrails => (0..10)
            .map(|index| {
                let flight = [[0.0, 0.0], [-11.0, -14.0], [11.0, -14.0]].map(|at| streak(130.0, 1.6).at(at));
                Shape::group(flight).at(aside(index, 0.35))
            })
            .collect(),
        Form::Crates => (0..12u8)
            .map(|index| {
                let body = Shape::rect([-22.0, -11.0], [44.0, 22.0]).rounded(2.0);
                let ribs = [-11.0, 0.0, 11.0].map(|x| Shape::line([x, -8.0], [x, 8.0], 1.5).color(tint.fade(0.3)));
                let box_ = [body.clone().color(NIGHT.mix(tint, 0.14)), body.color(tint.fade(0.35)).stroke(1.5)];
                Shape::group(box_.into_iter().chain(ribs))
                    .rotate(f32::from(index) + seconds * 0.1)
                    .at(aside(index, 0.03))
            })
            .collect(),
        Form::Darkness => {
            // The yard's searchlights are all that is left.
            let beam = |(x, lean): (f32, f32)| {
                let cone = Shape::polygon([[0.0, 0.0], [-70.0, -height], [70.0, -height]]);
                let sweep = lean * (0.3 + 0.2 * (seconds * 0.4 + lean).sin());
                cone.vertical(tint.fade(0.0), tint.fade(0.2)).rotate(sweep).at([x * width, height])
            };
            let veil = Shape::rect([0.0; 2], size).color(Color::BLACK.fade(0.8));
            [veil].into_iter().chain([(0.04, 1.0), (0.96, -1.0)].map(beam)).collect()
        }
        Form::Glare => {
            let (sun, radius) = ([width + height * 0.42, height * 0.5], height * 0.5);
            let mut shapes = vec![haze(sun, height * 1.5, tint.fade(0.36))];
            shapes.extend((0..5u8).map(f32::from).map(|nth| {
                let reach = height * (0.06 + 0.03 * (seconds * 0.7 + nth * 2.1).sin());
                ring(plus(sun, polar(PI + (nth - 2.0) * 0.27, radius)), reach, 3.0, tint.fade(0.5)).glow(16.0)
            }));
            shapes.push(Shape::circle(sun, radius).color(tint.mix(Color::WHITE, 0.3)).glow(40.0));
            shapes
        }
        Form::Broadcast => (0..8u8)
            .map(|index| {
                let out = (f32::from(index / 2) / 4.0 + seconds * 0.14).fract();
                let mast = [width * f32::from(index % 2), height * 0.45];
                ring(mast, 20.0 + out * width * 0.24, 2.5, tint.fade(0.5 * (1.0 - out)))
            })
            .chain(margins(tint.fade(0.08)))
            .collect(),
        Form::Swell => (0..6u8)
            .map(|index| {
                let (strand, side) = (f32::from(index / 2), f32::from(index % 2));
                let point = |step: u8| {
                    let down = f32::from(step) / 32.0;
                    let inward = 0.05 + 0.04 * (down * 8.0 - seconds * 0.8 + strand * 0.7).sin();
                    [width * (side - inward).abs(), height * down]
                };
                Shape::polyline((0..=32).map(point), 2.0).color(tint.fade(0.45 - 0.12 * strand))
            })
            .chain(margins(tint.fade(0.08)))
            .collect(),
        Form::Meteors => (0..14)
            .map(|index| {
                let [x, y] = aside(index, 0.45);
                streak(110.0, 2.6).additive().rotate(0.2).at([x - (y - height / 2.0) * 0.2, y])
            })
            .collect(),
        Form::Frost => (0..22u8)
            .map(|index| {
                let reach = 4.0 + f32::from(index % 5) * 2.5;
                let spoke =
                    |turn: f32| Shape::line(polar(turn, reach), polar(turn + PI, reach), 1.4).color(tint.fade(0.5));
                Shape::group([0.0, PI / 3.0, -PI / 3.0].map(spoke)).rotate(seconds * 0.3).at(aside(index, 0.05))
            })
            .chain(margins(tint.fade(0.17)))
            .collect(),
    }
}
