//! The standings during a flight. They sit over the dock, where no word to type ever goes.

use super::art::{STAGE, bold, fitted};
use crate::{client::Heat, content::Palette, race::Fate};
use keel_contracts::{
    text::figures,
    topics::canvas::{Align, Canvas, Font, Shape},
};

const CARD: [f32; 2] = [134.0, 32.0];
const GAP: f32 = 3.0;
const COLUMNS: usize = 3;
/// The bottom right corner of the last row.
const CORNER: [f32; 2] = [STAGE[0] - 8.0, 627.0];
const HULL_WIDTH: f32 = 50.0;

pub fn picture(heat: &Heat, palette: &Palette) -> Canvas {
    let (mut canvas, standings) = (Canvas::new(STAGE).layer(5), heat.race.standings());
    let counts = [standings.len().min(COLUMNS), standings.len().div_ceil(COLUMNS)];
    for (nth, (lane, racer)) in standings.into_iter().enumerate() {
        let (color, progress, is_me) = (palette.lane(lane), racer.progress, racer.account.owner == heat.me);
        let name = if is_me { "You".to_owned() } else { fitted(&racer.account.name, 9) };
        let state = match racer.fate {
            Fate::Running => format!("W{}", progress.reached.clamp(1, 99)),
            Fate::Judging | Fate::Finished(_) => "DONE".to_owned(),
            _ => "OUT".to_owned(),
        };
        let (card, right) = (|| Shape::rect([0.0; 2], CARD).rounded(6.0), CARD[0] - 7.0);
        let hull = |share: f32| Shape::rect([7.0, 22.0], [HULL_WIDTH * share, 4.0]).rounded(2.0);
        let score = Shape::text(figures(racer.mark().score.min(999_999)), [right, 23.0], 14.0);
        let shapes = Shape::group([
            card().color(palette.panel.fade(0.92)),
            card().stroke(if is_me { 2.0 } else { 1.0 }).color(if is_me { color } else { palette.outline }),
            bold((nth + 1).to_string(), [7.0, 10.0], 13.0, Align::Start, color),
            bold(name, [20.0, 10.0], 13.0, Align::Start, palette.text).clip([0.0; 2], [94.0, CARD[1]]),
            bold(state, [right, 9.0], 11.0, Align::End, palette.muted),
            score.font(Font::Mono).align(Align::End).color(color),
            hull(1.0).color(palette.outline),
            hull(f32::from(progress.hull_percent.min(100)) / 100.0).color(color),
        ]);
        let cell = [nth % COLUMNS, nth / COLUMNS];
        let at = [0, 1].map(|axis| CORNER[axis] + GAP - (counts[axis] - cell[axis]) as f32 * (CARD[axis] + GAP));
        canvas.add(shapes.at(at));
    }
    canvas
}
