//! The comet, and the rings that it flies through.

use super::{COMET, Picture, glint};
use keel_contracts::topics::canvas::{Align, Color, Font, Shape};

/// How many straight pieces make each side of the tail.
const PIECES: u8 = 7;
const RING: [f32; 2] = [36.0, 98.0];

#[derive(Clone, Copy, PartialEq)]
pub enum Half {
    Far,
    Near,
}

/// All four are from 0 to 1.
pub fn draw(thrust: f32, flare: f32, hurt: f32, brightness: f32, picture: &mut Picture) {
    let (seconds, look) = (picture.seconds, picture.look);
    let fire = look.gold.mix(look.danger, hurt);
    let mut shapes = Vec::new();
    for (length, width, color) in
        [(1.0, 30.0, fire.mix(look.danger, 0.4).fade(0.4)), (0.8, 17.0, fire.fade(0.6)), (0.55, 8.0, Color::WHITE)]
    {
        let length = length * (250.0 + 130.0 * thrust);
        let side = |piece: u8, way: f32| {
            // They are shortest at the head, where it curves most.
            let along = (f32::from(piece) / f32::from(PIECES)).powf(1.7);
            let wave = along * length / 45.0 * (along * length / 70.0 - 4.0 * seconds).sin();
            let girth = width * (1.0 - 0.6 * (-12.0 * along).exp()) * (1.02 - along);
            [COMET[0] - along * length, COMET[1] + wave + way * girth]
        };
        let outline =
            (0..=PIECES).map(|piece| side(piece, -1.0)).chain((0..=PIECES).rev().map(|piece| side(piece, 1.0)));
        shapes.push(Shape::polygon(outline).horizontal(color.fade(0.0), color).additive());
    }
    shapes.push(Shape::halo(COMET, 110.0 + 110.0 * flare, fire.fade(0.22 + 0.2 * flare)));
    shapes.push(Shape::halo(COMET, 42.0 + 8.0 * thrust, fire.fade(0.7)));
    shapes.push(glint(COMET, 32.0 + 8.0 * thrust + 30.0 * flare).color(Color::WHITE.fade(0.55)).additive());
    shapes.push(Shape::circle(COMET, 12.0).color(Color::WHITE).glow(12.0));
    if flare > 0.03 {
        shapes.push(Shape::circle(COMET, 30.0 + 190.0 * (1.0 - flare)).stroke(3.0).color(fire.fade(flare)).additive());
    }
    picture.add(Shape::group(shapes).opacity(brightness));
}

/// Half of the gate at `x` that ends sky `number`. The comet passes between the halves.
pub fn gate(gate: Option<(f32, usize)>, half: Half, picture: &mut Picture) {
    let Some((x, number)) = gate.filter(|(x, _)| (picture.left - 60.0..picture.right + 60.0).contains(x)) else {
        return;
    };
    let (look, radius) = (picture.look, RING[1]);
    let rings = Shape::group([
        Shape::circle([0.0; 2], radius).stroke(13.0).color(look.gold).glow(22.0),
        Shape::circle([0.0; 2], radius + 22.0).stroke(3.0).color(look.ink.fade(0.7)),
    ]);
    let (from, opacity) = if half == Half::Far { (0.0, 0.65) } else { (-2.0 * radius, 1.0) };
    let rings = rings.clip([from, -2.0 * radius], [2.0 * radius, 4.0 * radius]).opacity(opacity);
    picture.add(rings.scale([RING[0] / radius, 1.0]).at([x, COMET[1]]));
    if half == Half::Near && x > COMET[0] {
        picture.write(format!("GATE {number}"), [x, COMET[1] - 142.0], 15.0, Font::Bold, Align::Center, look.ink);
    }
}
