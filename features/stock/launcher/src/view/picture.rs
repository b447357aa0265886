//! The pictures on an experience's card.

use super::emblem;
use crate::look::Look;
use keel_contracts::topics::{
    ExperienceInfo,
    canvas::{Canvas, Color, Image, Point, Shape},
};

const SIZE: Point = [208.0, 117.0];

pub fn canvas(info: &ExperienceInfo, look: &Look) -> Canvas {
    let canvas = match &info.picture {
        Some(file) => Canvas::new(SIZE).with([Shape::sprite(Image::File(file.as_str().into()), [0.0; 2], SIZE)]),
        None => Canvas::new(SIZE).with(emblem::shapes(&info.name, SIZE, look)),
    };
    canvas.with([Shape::rect([0.5; 2], SIZE.map(|side| side - 1.0)).color(Color::WHITE.fade(0.22)).stroke(1.0)])
}

/// What marks the line of controls.
pub fn key_cap(look: &Look) -> Canvas {
    let keys = [[6.5, 3.0], [0.5, 9.0], [6.5, 9.0], [12.5, 9.0]];
    Canvas::new([18.0, 16.0]).with(keys.map(|at| Shape::rect(at, [5.0; 2]).rounded(1.2).color(look.accent)))
}
