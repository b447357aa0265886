//! The seed itself, drawn about the origin with a body of radius 50.

use super::pen::{Pen, around};
use keel_contracts::topics::canvas::{Color, Shape};
use std::f32::consts::{PI, TAU};

pub const RADIUS: f32 = 50.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Asleep,
    Awake,
    Glad,
    Scorched,
}

pub struct Seed {
    pub mood: Mood,
    /// How brightly it shines, from 0 to 1.
    pub light: f32,
    pub heat: f32,
    pub leaves: usize,
    /// Where it looks, from -1 at the left to 1.
    pub gaze: f32,
}

impl Seed {
    pub const GROWN: Self = Self { mood: Mood::Glad, light: 1.0, heat: 0.0, leaves: 4, gaze: 0.0 };

    pub fn shape(&self, pen: &Pen) -> Shape {
        let look = pen.look;
        let skin = look.theme.outline.mix(look.seed, 0.35 + 0.65 * self.light).mix(look.ember, self.heat * 0.8);
        let outline = (0..48_u8).map(|step| {
            let turn = f32::from(step) / 48.0 * TAU;
            around([0.0; 2], RADIUS * (1.0 + 0.3 * (1.0 - turn.min(TAU - turn) / 1.3).max(0.0).powi(2)), turn)
        });
        let body = Shape::polygon(outline);
        let mut shapes = vec![Shape::halo([0.0; 2], RADIUS * (2.0 + self.light), skin.fade(0.2 + 0.25 * self.light))];
        shapes.extend((0..self.leaves.min(4)).map(|index| leaf(pen, index)));
        shapes.extend([
            body.clone().color(skin).glow(6.0 + 10.0 * self.light),
            body.vertical(skin.mix(Color::WHITE, 0.55 * self.light), skin.mix(look.ember, 0.55)),
            Shape::arc([0.0; 2], 40.0, PI * 1.08, 0.55).stroke(4.0).color(Color::WHITE.fade(0.5)),
            Shape::group(self.face(pen)).at([self.gaze * 9.0, 6.0]),
        ]);
        Shape::group(shapes)
    }

    fn face(&self, pen: &Pen) -> Vec<Shape> {
        let (ink, is_blinking) = (pen.look.theme.on_accent, pen.seconds % 4.3 > 4.15);
        let eye = |x: f32| match self.mood {
            Mood::Awake if !is_blinking => {
                Shape::group([Shape::circle([x, -2.0], 6.0).color(ink), Shape::circle([x + 2.0, -4.0], 2.0)])
            }
            Mood::Asleep | Mood::Awake => Shape::arc([x, -4.0], 7.0, 0.3, PI - 0.6).stroke(3.0).color(ink),
            Mood::Glad => Shape::arc([x, 2.0], 7.0, PI + 0.3, PI - 0.6).stroke(3.4).color(ink),
            Mood::Scorched => Shape::polyline([[x * 1.3, -8.0], [x * 0.7, -2.0], [x * 1.3, 4.0]], 3.2).color(ink),
        };
        let mouth = match self.mood {
            Mood::Asleep => Shape::circle([0.0, 15.0], 3.0),
            Mood::Awake => Shape::arc([0.0, 8.0], 8.0, 0.5, PI - 1.0).stroke(3.0),
            Mood::Glad => Shape::arc([0.0, 10.0], 9.0, 0.0, PI),
            Mood::Scorched => Shape::polyline([[-9.0, 17.0], [-4.0, 13.0], [0.0, 17.0], [4.0, 13.0], [9.0, 17.0]], 2.6),
        };
        let cheek = |x: f32| Shape::circle([x, 11.0], 6.0).color(pen.look.ember.fade(0.45));
        vec![cheek(-28.0), cheek(28.0), eye(-18.0), eye(18.0), mouth.color(ink)]
    }
}

fn leaf(pen: &Pen, index: usize) -> Shape {
    let (lean, length) = [(0.75, 30.0), (-0.85, 26.0), (0.05, 24.0), (1.5, 20.0)][index];
    let edge = (0..20_u8).map(|step| {
        let turn = f32::from(step) / 10.0 * PI;
        [0.28 * length * turn.sin(), -length * (1.0 - (1.0 - turn / PI).abs())]
    });
    let sway = 0.08 * (pen.seconds * 1.4 + lean).sin();
    Shape::polygon(edge).color(pen.look.leaf).glow(4.0).rotate(lean + sway).at([0.0, -RADIUS * 1.24])
}
