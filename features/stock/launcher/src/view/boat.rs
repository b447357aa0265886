//! A sloop, with its origin amidships on the waterline.

use super::Moment;
use crate::look::Look;
use keel_contracts::topics::canvas::{Color, Point, Shape};

pub fn shape(moment: Moment, look: &Look) -> Shape {
    let (dark, lamp) = (look.sea[1], look.moon.mix(Color::hex(0xffa030), 0.7));
    let (lit, shaded) = (look.moon.mix(look.sky[1], 0.12), look.moon.mix(look.sky[1], 0.62));
    let wind = 9.0 + 1.5 * moment.sway(0.9, 0.0);
    let mainsail = curve([1.0, -158.0], [-62.0, -30.0], -wind).chain([[1.0, -27.0]]);
    let jib = curve([8.0, -140.0], [66.0, -22.0], wind * 0.6).chain(curve([12.0, -25.0], [8.0, -130.0], wind * 0.6));
    let hull = [[-68.0, -15.0], [0.0, -13.0], [76.0, -20.0], [58.0, 2.0], [40.0, 16.0], [-48.0, 16.0], [-62.0, 0.0]];
    let pennant = [[4.0, -170.0], [-17.0, -166.0 + 2.0 * moment.sway(3.0, 0.0)], [4.0, -162.0]];
    let porthole = |x| Shape::circle([x, -6.5], 1.8).color(lamp).glow(7.0);
    Shape::group([
        Shape::polygon(mainsail).horizontal(shaded, lit),
        Shape::polygon(jib).horizontal(shaded, lit),
        Shape::line([4.0, -12.0], [4.0, -170.0], 2.4).color(dark),
        Shape::line([4.0, -25.0], [-65.0, -28.0], 2.2).color(dark),
        Shape::polygon(pennant).color(look.accent),
        Shape::polygon(hull).color(dark),
        Shape::polyline(hull.into_iter().take(3), 1.4).color(look.accent.fade(0.8)).glow(4.0),
        porthole(-14.0),
        porthole(0.0),
        porthole(14.0),
    ])
}

/// A line that bellies out to the right by `belly`, or to the left when that is negative.
fn curve(from: Point, to: Point, belly: f32) -> impl Iterator<Item = Point> {
    (0..=10).map(move |step| {
        let along = step as f32 / 10.0;
        [from[0] + (to[0] - from[0]) * along + 4.0 * belly * along * (1.0 - along), from[1] + (to[1] - from[1]) * along]
    })
}
