//! Names: over the drops that are near, and in the feed of what was picked up.

use crate::{
    client::{Client, HOVER, Lying},
    link::Picked,
};
use gear_contracts::Denial;
use keel_contracts::{
    glam::{Vec2, Vec3},
    prelude::*,
    topics::{
        canvas::{Align, Canvas, Color, Font, Shape},
        ui::Node,
    },
};
use std::collections::VecDeque;
use terra_contracts::Camera;

const PANEL: Color = Color::hex(0x0b1219);
const MUTED: Color = Color::hex(0xb7c6d3);
const WARNING: Color = Color::hex(0xffb53d);
const POINTS_HIGH: f32 = 720.0;
const LABEL_HIGH: f32 = 38.0;
/// How far the crosshair reaches, and how much is left of a label under it.
const CROSSHAIR: f32 = 20.0;
const FAINTEST: f32 = 0.25;
const ABOVE: Vec3 = Vec3::new(0.0, 0.22, 0.0);

/// About how wide text is, since a canvas does not measure it.
fn width(text: &str, size: f32) -> f32 {
    0.57 * size * text.chars().count() as f32
}

/// With its middle at the origin, and its width.
fn label(lying: &Lying, is_offered: bool) -> (Shape, f32) {
    let (gear, color) = (&lying.drop.gear, lying.drop.gear.quality.color());
    let (note, ink) = match lying.has_room {
        true => (format!("{:?} · Level {}", gear.quality, gear.level), MUTED),
        false => (Denial::BagFull(gear.kind.bag()).to_string(), WARNING),
    };
    let width = width(&gear.name, 14.0).max(width(&note, 11.0)) + 16.0;
    let plate = Shape::rect([-width / 2.0, -LABEL_HIGH / 2.0], [width, LABEL_HIGH]).rounded(3.0);
    let shapes = [
        plate.clone().color(PANEL.fade(if is_offered { 0.92 } else { 0.7 })),
        if is_offered { plate.color(color).stroke(2.0) } else { plate.color(color.fade(0.4)).stroke(1.0) },
        Shape::text(&gear.name, [0.0, -7.0], 14.0).font(Font::Bold).align(Align::Center).color(color),
        Shape::text(note, [0.0, 9.0], 11.0).align(Align::Center).color(ink),
    ];
    (Shape::group(shapes), width)
}

/// A label that would cover a nearer one moves up until it is clear. One that would hide a target fades.
pub fn over_drops(client: &Client, camera: &Camera, frame: &Frame) -> Canvas {
    let size = Vec2::from(frame.canvas_size([0.0, POINTS_HIGH]));
    let (mut canvas, mut taken) = (Canvas::new(size.into()).layer(-1), Vec::<(Vec2, f32)>::new());
    for (id, lying) in client.labelled.iter().filter_map(|id| Some((*id, client.drops.get(id)?))) {
        let Some(mut at) = camera.project(lying.drop.at + HOVER + ABOVE, size) else { continue };
        at.y -= LABEL_HIGH / 2.0;
        let (shape, width) = label(lying, client.offered == Some(id));
        let covers = |at: Vec2, (other, its_width): &(Vec2, f32)| {
            (at - other).abs().cmplt(Vec2::new((width + its_width) / 2.0, LABEL_HIGH)).all()
        };
        for _ in 0..taken.len() {
            at.y = taken.iter().find(|other| covers(at, other)).map_or(at.y, |(other, _)| other.y - LABEL_HIGH - 3.0);
        }
        taken.push((at, width));
        let gap = ((at - size / 2.0).abs() - Vec2::new(width, LABEL_HIGH) / 2.0).max_element();
        let opacity = if client.offered == Some(id) { 1.0 } else { (gap / CROSSHAIR).clamp(FAINTEST, 1.0) };
        canvas.add(shape.opacity(opacity).at(at.into()));
    }
    canvas
}

pub fn feed(feed: &VecDeque<(Picked, f32)>) -> Node {
    let line = |(Picked { name, quality, .. }, left): &(Picked, f32)| {
        let (name, grade) = (format!("+ {name}"), format!("{quality:?}"));
        let size = [width(&name, 14.0) + width(&grade, 11.0) + 24.0, 22.0];
        let shapes = [
            Shape::rect([0.0; 2], size).rounded(3.0).color(PANEL.fade(0.75)),
            Shape::text(name, [7.0, 11.0], 14.0).font(Font::Bold).color(quality.color()),
            Shape::text(grade, [size[0] - 7.0, 11.0], 11.0).align(Align::End).color(MUTED),
        ];
        Node::canvas(Canvas::new(size).with([Shape::group(shapes).opacity((2.0 * left).min(1.0))])).width(size[0])
    };
    Node::column(feed.iter().map(line)).gap(2.0).align(Align::Start)
}
