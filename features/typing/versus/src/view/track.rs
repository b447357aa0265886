//! The countdown, and a sprint: a lane for each racer over the passage.

use super::art::{self, STAGE, bold};
use crate::{
    client::{CLOSING_SECONDS, Heat, Play},
    content::{Look, Palette},
    race::{Fate, Racer},
};
use keel_contracts::{
    TICK_HZ,
    topics::canvas::{Align, Canvas, Font, Shape},
};
use typing_contracts::passage::{Glide, Passage};

const LEFT: f32 = 80.0;
const RIGHT: f32 = STAGE[0] - LEFT;
const MIDDLE: f32 = STAGE[0] / 2.0;
/// Where the lanes start and end, and the room that they share.
const START: f32 = 330.0;
const LINE: f32 = 1050.0;
const LANES_TOP: f32 = 118.0;
const LANES_HEIGHT: f32 = 290.0;
const WIDEST_LANE: f32 = 96.0;
/// Of the chequered line.
const SQUARE: f32 = 7.0;
const SHEET_TOP: f32 = 426.0;
const SHEET_HEIGHT: f32 = 206.0;
/// Before this, a pace means nothing.
const SETTLED_MS: u32 = 1500;

/// How far along its lane each racer is. In a timed sprint, the leader reaches the line as time runs out.
pub fn reaches(heat: &Heat) -> Vec<f32> {
    let Play::Sprint(passage) = &heat.play else { return Vec::new() };
    let counts = || heat.race.racers.iter().map(|racer| racer.progress.mark.tally.correct as f32);
    let reach = |(count, racer): (f32, &Racer)| match passage.limit_ms() {
        Some(limit_ms) => count / counts().fold(1.0, f32::max) * heat.now_ms() as f32 / limit_ms as f32,
        None => racer.progress.reached as f32 / passage.text().len() as f32,
    };
    counts().zip(&heat.race.racers).map(|racer| reach(racer).min(1.0)).collect()
}

pub fn picture(heat: &Heat, look: &Look, reaches: &[f32], glide: Glide, is_still: bool) -> Canvas {
    let palette = &look.palette;
    let panel = || Shape::rect([LEFT, SHEET_TOP], [RIGHT - LEFT, SHEET_HEIGHT]).rounded(12.0);
    let mut canvas = Canvas::new(STAGE).with(heading(heat, palette)).with(lanes(heat, reaches, palette));
    canvas.shapes.extend([panel().color(palette.panel), panel().stroke(1.5).color(palette.outline)]);
    let hint = match &heat.play {
        Play::Sprint(passage) => {
            canvas.add(sheet(heat, passage, look, glide));
            match () {
                () if heat.ticks < 0 => "Read ahead. Keys count from GO.",
                () if passage.is_stuck() => "Backspace, or type the letter at the caret.",
                () => "Backspace mends a slip. Esc opens the menu, and the race goes on.",
            }
        }
        _ => {
            let lines = ["One sky and one ship for every pilot.", "The highest score wins."];
            for (line, y) in lines.into_iter().zip([-22.0, 22.0]) {
                canvas.add(bold(line, [MIDDLE, SHEET_TOP + SHEET_HEIGHT / 2.0 + y], 28.0, Align::Center, palette.text));
            }
            "Nothing pauses a race, and it earns no XP or loot."
        }
    };
    canvas.add(Shape::text(hint, [MIDDLE, 676.0], 17.0).align(Align::Center).color(palette.muted));
    canvas.with(countdown(heat.ticks, is_still, palette))
}

fn heading(heat: &Heat, palette: &Palette) -> Vec<Shape> {
    let mut shapes = vec![
        bold("VERSUS", [LEFT, 44.0], 14.0, Align::Start, palette.accent),
        bold(heat.race.format.title(), [LEFT, 78.0], 32.0, Align::Start, palette.text),
    ];
    let Play::Sprint(passage) = &heat.play else { return shapes };
    let mark = heat.race.racer(heat.me).map(Racer::mark).unwrap_or_default();
    let place = heat.race.standings().iter().position(|(_, racer)| racer.account.owner == heat.me);
    let settled = |text: String| if heat.now_ms() < SETTLED_MS { "-".to_owned() } else { text };
    let figures = [
        match heat.seconds_left() {
            Some(left) => {
                (left.to_string(), "SECONDS", if left <= CLOSING_SECONDS { palette.gold } else { palette.text })
            }
            None => ((passage.text().len() - passage.caret()).to_string(), "TO GO", palette.text),
        },
        (mark.accuracy_text(), "ACCURACY", palette.text),
        (settled(format!("{:.0}", mark.tally.wpm())), "WPM", palette.accent),
        (settled(art::ordinal(place.unwrap_or(0) + 1)), "PLACE", palette.gold),
    ];
    for (nth, (value, name, color)) in figures.into_iter().enumerate() {
        let x = RIGHT - nth as f32 * 140.0;
        shapes.push(bold(name, [x, 44.0], 13.0, Align::End, palette.muted));
        shapes.push(Shape::text(value, [x, 78.0], 36.0).font(Font::Mono).align(Align::End).color(color));
    }
    shapes
}

fn lanes(heat: &Heat, reaches: &[f32], palette: &Palette) -> Vec<Shape> {
    let count = heat.race.racers.len() as f32;
    let height = (LANES_HEIGHT / count).min(WIDEST_LANE);
    let top = LANES_TOP + (LANES_HEIGHT - height * count) / 2.0;
    let squares = ((height - 14.0) / SQUARE).floor();
    let mut shapes = Vec::new();
    for (lane, (racer, reach)) in heat.race.racers.iter().zip(reaches).enumerate() {
        let (color, y, is_me) =
            (palette.lane(lane), top + (lane as f32 + 0.5) * height, racer.account.owner == heat.me);
        let x = START + (LINE - START - 30.0) * reach;
        let band = || Shape::rect([LEFT, y - height / 2.0 + 3.0], [RIGHT - LEFT, height - 6.0]).rounded(10.0);
        let name = bold(art::fitted(&racer.account.name, 13), [LEFT + 50.0, y], 19.0, Align::Start, palette.text);
        let pace = match racer.fate {
            Fate::Running if heat.now_ms() < SETTLED_MS => if is_me { "YOU" } else { "" }.to_owned(),
            Fate::Running => format!("{:.0} WPM", racer.mark().tally.wpm().min(999.0)),
            Fate::Judging | Fate::Finished(_) => "FINISHED".to_owned(),
            _ => "OUT".to_owned(),
        };
        let thrust = if racer.fate == Fate::Running { (racer.mark().tally.wpm() / 120.0).min(1.0) } else { 0.0 };
        shapes.extend([
            band().color(palette.panel.fade(0.8)),
            band().stroke(if is_me { 2.0 } else { 1.0 }).color(if is_me { color } else { palette.outline }),
            Shape::circle([LEFT + 26.0, y], 13.0).color(color),
            bold((lane + 1).to_string(), [LEFT + 26.0, y], 16.0, Align::Center, palette.panel),
            name.clip([LEFT, y - 16.0], [START - LEFT - 44.0, 32.0]),
            Shape::line([START, y], [LINE, y], 1.5).color(palette.outline),
            Shape::rect([START, y - 2.0], [x - START, 4.0]).horizontal(color.fade(0.1), color),
            art::chequer(squares as u32, SQUARE, palette.muted).at([LINE, y - squares * SQUARE / 2.0]),
            art::ship(color, thrust).scale([(height / 66.0).max(1.0); 2]).at([x, y]),
            Shape::text(pace, [RIGHT - 18.0, y], 21.0).font(Font::Mono).align(Align::End).color(color),
        ]);
    }
    shapes
}

/// The passage, with each rival's number under the place that they have reached.
fn sheet(heat: &Heat, passage: &Passage, look: &Look, glide: Glide) -> Shape {
    let (size, cells) = (look.sheet.size(), look.sheet.cells(passage.text()));
    let mut shapes = vec![look.sheet.draw(passage, glide)];
    let rivals = heat.race.racers.iter().enumerate();
    for (lane, racer) in rivals.filter(|(_, racer)| racer.account.owner != heat.me && racer.fate == Fate::Running) {
        let Some(&[x, y]) = cells.get(racer.progress.reached as usize) else { continue };
        if (0.0..size[1]).contains(&(y - glide.scroll)) {
            let at = [x, y - glide.scroll + 0.87 * look.sheet.text_size];
            shapes.push(Shape::circle(at, 8.0).color(look.palette.lane(lane)));
            shapes.push(bold((lane + 1).to_string(), at, 12.0, Align::Center, look.palette.panel));
        }
    }
    Shape::group(shapes).at([MIDDLE - size[0] / 2.0, SHEET_TOP + (SHEET_HEIGHT - size[1]) / 2.0])
}

/// It lies over the lanes, and never over the text.
fn countdown(ticks: i64, is_still: bool, palette: &Palette) -> Option<Shape> {
    let second = i64::from(TICK_HZ);
    let (text, color) = match -ticks.div_euclid(second) {
        left @ 1.. => (left.to_string(), palette.gold),
        0 => ("GO".to_owned(), palette.accent),
        _ => return None,
    };
    let gone = if is_still { 0.0 } else { ticks.rem_euclid(second) as f32 / second as f32 };
    let lamp = Shape::group([
        Shape::circle([0.0; 2], 76.0).color(palette.sky.0),
        Shape::circle([0.0; 2], 76.0).stroke(4.0).color(color).glow(16.0),
        Shape::circle([0.0; 2], 76.0 + 50.0 * gone).stroke(2.0).color(color.fade(0.6 * (1.0 - gone))),
        bold(text, [0.0; 2], 72.0, Align::Center, color),
    ]);
    let opacity = if ticks < 0 { 1.0 } else { 1.0 - gone };
    Some(lamp.opacity(opacity).at([(START + LINE) / 2.0, LANES_TOP + LANES_HEIGHT / 2.0]))
}
