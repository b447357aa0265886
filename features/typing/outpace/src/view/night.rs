//! The night, which rolls in from the left.

use super::{COMET, HORIZON, Picture, sky};
use keel_contracts::topics::canvas::{Paint, Shape};
use std::f32::consts::PI;

/// How many straight pieces make its front.
const PIECES: usize = 22;
/// How far ahead of it the light fails.
const DUSK: f32 = 170.0;

/// `edge` is where its front is, at the comet's height.
pub fn draw(edge: f32, scroll: f32, picture: &mut Picture) {
    let Picture { look, left, top, bottom, seconds, .. } = *picture;
    if edge + DUSK < left {
        return;
    }
    let front = |behind: f32| {
        (0..=PIECES).map(move |piece| {
            let y = top - 4.0 + (bottom - top + 8.0) * piece as f32 / PIECES as f32;
            let off = y - COMET[1];
            let ripple = 16.0 * (y / 84.0 + 1.1 * seconds + behind).sin();
            [edge - behind - off * off / 2400.0 + ripple * ((off.abs() + behind) / 110.0).min(1.0), y]
        })
    };
    let veil = |behind: f32, back: f32| Shape::polygon(front(behind).chain([[back, bottom + 4.0], [back, top - 4.0]]));
    let back = left.min(edge - 400.0) - 10.0;
    let shade = look.night.mix(look.rim, 0.2);
    picture.add(Shape::rect([back, top], [edge - back, bottom - top]).color(shade.fade(0.4)));
    picture.add(Shape::rect([edge, top], [DUSK, bottom - top]).horizontal(shade.fade(0.4), shade.fade(0.0)));
    picture.add(veil(0.0, back).color(shade.fade(0.74)));
    picture.add(veil(52.0, back).color(look.night.fade(0.72)));
    for (end, reach) in [(110.0, 110.0..COMET[1] + 34.0), (HORIZON, COMET[1]..HORIZON)] {
        let fading = Paint::Linear { from: COMET, to: [COMET[0], end], colors: [look.rim, look.rim.fade(0.0)] };
        let rim = Shape::polyline(front(0.0).filter(|[_, y]| reach.contains(y)), 1.5);
        picture.add(rim.paint(fading).glow(10.0));
    }
    sky::stars(3, 80, edge - 30.0, 1.0, scroll, picture);
    moon([(edge - 150.0).min(190.0), 185.0], picture);
}

fn moon([x, y]: [f32; 2], picture: &mut Picture) {
    let limb = |step: u8, bulge: f32| {
        let angle = PI * f32::from(step) / 14.0;
        [-bulge * angle.sin(), -27.0 * angle.cos()]
    };
    let outline = (0..=14).map(|step| limb(step, 27.0)).chain((1..14).rev().map(|step| limb(step, 13.0)));
    picture.add(Shape::halo([x - 10.0, y], 90.0, picture.look.rim.fade(0.16)));
    picture.add(Shape::polygon(outline).color(picture.look.ink.mix(picture.look.rim, 0.2)).rotate(-0.4).at([x, y]));
}
