//! The way to the Primary objective: a heading tape under the brow, and a quiet pip in the world.

use super::{
    Readout,
    chrome::{diamond, fit, inked, polar, width_of},
    glyph,
};
use keel_contracts::topics::canvas::Shape;
use std::f32::consts::{FRAC_PI_3, PI};

const TAPE_Y: f32 = glyph::BOTTOM + 13.0;
const TAPE_HALF: f32 = 150.0;
/// The bearing at each end of the tape.
const TAPE_SPAN: f32 = FRAC_PI_3;
const TICK_GAP: f32 = PI / 24.0;
/// The pip fades within this distance of the aim, and its name stays beyond it.
const RETICLE_ROOM: f32 = 70.0;
/// A greater difference in height earns an arrow.
const STOREY_M: f32 = 3.0;

/// `ping` falls from 1 to 0 over a ping.
pub fn draw(hud: &Readout, ping: f32) -> Vec<Shape> {
    let (gold, middle, is_pinged) = (hud.colors.gold, hud.size / 2.0, ping > 0.0);
    let Some(objective) = &hud.objective else {
        return Vec::from_iter(is_pinged.then(|| hud.tag("No objective", [middle.x, TAPE_Y + 2.0], 10.0, gold)));
    };
    let bearing = hud.bearing(objective.position);
    let mut shapes = vec![tape(hud, bearing, is_pinged).at([middle.x, TAPE_Y])];
    let in_view = hud.project(objective.position).filter(|at| (*at - middle).abs().cmplt(middle - 12.0).all());
    let Some(at) = in_view else {
        let [x, y] = polar(1.0, bearing);
        let tick = inked(Shape::line([0.0, -5.0], [0.0, 5.0], 2.5), gold).rotate(bearing);
        shapes.push(tick.at([middle.x + x * (middle.x - 8.0), middle.y + y * (middle.y - 8.0)]));
        return shapes;
    };
    shapes.push(inked(diamond(at.into(), 5.5), gold.fade((at.distance(middle) / RETICLE_ROOM).clamp(0.25, 1.0))));
    if is_pinged {
        let offset = objective.position - hud.moment.me.pose.position;
        let arrow = if offset.y.abs() <= STOREY_M {
            ""
        } else if offset.y > 0.0 {
            " ↑"
        } else {
            " ↓"
        };
        let text = format!("{} · {:.0} m{arrow}", fit(&objective.name, 28), offset.length());
        let (half, way) = (width_of(&text, 11.0) / 2.0 + 9.0, if at.x < middle.x { -1.0 } else { 1.0 });
        let x = middle.x + way * (((at.x - middle.x).abs() + 12.0).max(RETICLE_ROOM) + half);
        shapes.push(hud.tag(&text, [x.clamp(half, hud.size.x - half), at.y], 11.0, gold));
    }
    shapes
}

fn tape(hud: &Readout, bearing: f32, is_pinged: bool) -> Shape {
    let (colors, phase) = (hud.colors, hud.moment.camera.look.yaw.rem_euclid(TICK_GAP));
    let along = |bearing: f32| bearing / TAPE_SPAN * TAPE_HALF;
    let mut shapes = vec![Shape::rect([-TAPE_HALF, -6.0], [2.0 * TAPE_HALF, 12.0]).color(colors.backing.fade(0.6))];
    let ticks = (-8..8i8).map(|tick| along(f32::from(tick) * TICK_GAP + phase));
    shapes.extend(ticks.map(|x| Shape::rect([x, -3.0], [1.2, 6.0]).color(colors.chrome.fade(0.7))));
    let x = along(bearing.clamp(-TAPE_SPAN, TAPE_SPAN));
    shapes.push(inked(diamond([x, 0.0], if is_pinged { 8.0 } else { 5.0 }), colors.gold));
    if bearing.abs() > TAPE_SPAN {
        let [near, far] = [10.0, 16.0].map(|by| x + by * bearing.signum());
        shapes.push(inked(Shape::polyline([[near, -5.0], [far, 0.0], [near, 5.0]], 2.0), colors.gold));
    }
    Shape::group(shapes)
}
