//! Signs, lettered in strokes.

use super::sheet::Overlay;
use crate::scenery::{Mount, Scenery, Sign};
use keel_contracts::glam::{Quat, Vec2, Vec3, vec2};
use std::f32::consts::{FRAC_PI_2, PI};
use terra_contracts::Placement;

/// In cells of the letters' grid.
const LETTER: Vec2 = vec2(4.0, 6.0);
const ADVANCE: f32 = 6.0;

pub fn write(overlay: &mut Overlay, sign: &Sign, scenery: &Scenery) {
    let tilt = if sign.mount == Mount::Floor { -FRAC_PI_2 } else { 0.0 };
    let face = Placement::new(sign.at, Quat::from_rotation_y(sign.yaw_deg.to_radians()) * Quat::from_rotation_x(tilt));
    let cell = sign.height_m / LETTER.y;
    let size = (LETTER + Vec2::X * ADVANCE * (sign.text.chars().count() as f32 - 1.0)) * cell;
    if sign.mount == Mount::Board {
        let board = size + vec2(8.0, 6.0) * cell;
        for face in [face, face.then(Placement::new(Vec3::ZERO, Quat::from_rotation_y(PI)))] {
            let [mut paint, mut neon] = overlay.pens(face, scenery.look.shade, sign.color);
            paint.rect(Vec2::ZERO, board);
            [-0.5, 0.5].into_iter().for_each(|end| neon.rect(Vec2::X * end * board.x, vec2(cell * 0.6, board.y)));
        }
    }
    let [paint, neon] = overlay.pens(face, sign.color, sign.color);
    let mut pen = if sign.mount == Mount::Floor { paint } else { neon };
    for (index, letter) in sign.text.chars().enumerate() {
        let corner = Vec2::X * ADVANCE * cell * index as f32 - size / 2.0;
        for stroke in scenery.letters.get(&letter).into_iter().flatten() {
            pen.stroke(&stroke.iter().map(|point| corner + *point * cell).collect::<Vec<_>>(), cell * 0.95);
        }
    }
}
