//! The Academy's diploma.

use super::pieces::star;
use crate::{content::Palette, logbook::Diploma};
use keel_contracts::{
    text::day_text,
    topics::{
        canvas::{Canvas, Color, Shape},
        ui::Node,
    },
};
use std::f32::consts::TAU;

const SEAL: [f32; 2] = [64.0, 76.0];
const SEAL_POINTS: u8 = 16;

pub fn certificate(diploma: Diploma, palette: &Palette) -> Node {
    let minutes = diploma.drilled_ms.div_ceil(60_000);
    let lines = [
        Node::caption("Academy diploma").color(palette.gold),
        Node::label("The whole keyboard").style("heading"),
        Node::label(format!("On {}, after {minutes} min of drills", day_text(diploma.day))).style("small"),
    ];
    let row = Node::row([seal(palette), Node::column(lines).gap(2.0).fill()]).gap(14.0);
    Node::panel([row]).style("inset").color(palette.gold).padding(12.0)
}

fn seal(palette: &Palette) -> Node {
    let ribbon = |side: f32| {
        let corners = [[0.0, 10.0], [18.0, 8.0], [27.0, 38.0], [17.0, 36.0], [10.0, 45.0]];
        Shape::polygon(corners.map(|[x, y]| [x * side, y])).color(palette.accent)
    };
    let rim = (0..2 * SEAL_POINTS).map(|point| {
        let (angle, reach) =
            (f32::from(point) * TAU / f32::from(2 * SEAL_POINTS), if point % 2 == 0 { 29.0 } else { 25.0 });
        [reach * angle.sin(), -reach * angle.cos()]
    });
    let shapes = [
        ribbon(-1.0),
        ribbon(1.0),
        Shape::polygon(rim).color(palette.gold),
        Shape::circle([0.0; 2], 20.0).color(palette.gold.mix(Color::BLACK, 0.75)),
        star(15.0).color(palette.gold),
    ];
    let picture = Canvas::new(SEAL).with([Shape::group(shapes).at([SEAL[0] / 2.0, 30.0])]);
    Node::canvas(picture).width(SEAL[0]).height(SEAL[1])
}
