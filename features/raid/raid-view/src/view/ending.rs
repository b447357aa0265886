//! The end of a game: its result, the initials and the way to play again.

use super::{
    camera::HUD_HEIGHT,
    legend::{self, Hint},
    lettering::{MUTED, TEXT, caption, centred, entry, panel, plain, shrunk, stage_name, strong},
    scene::{DANGER, GOLD, NIGHT, Scene},
    score_table,
};
use crate::{
    cabinet::{Cabinet, Mode, PLAY, SIGN, TITLE},
    content::look::Look,
    initials::Initials,
};
use keel_contracts::{
    text::{clock, figures},
    topics::{
        canvas::{Color, Point, Shape},
        ui::{Anchor, Node, Screen},
    },
};
use raid_contracts::{Objective, Outcome};
use stock_contracts::Device;

const SIZE: Point = [460.0, score_table::SIZE[1]];
const MIDDLE: f32 = SIZE[0] / 2.0;
const GAP: f32 = 20.0;

pub fn shapes(scene: &Scene, cabinet: &Cabinet, device: Device) -> Vec<Shape> {
    let [width, height] = scene.camera.size;
    let (headline, reason) = match scene.state.outcome() {
        Some(Outcome::Failed) => ("MISSION FAILED", "Too few are left to reach the goal."),
        _ => ("GAME OVER", "Your last craft is down."),
    };
    let top = height / 2.0 - 105.0;
    let mut shapes = vec![
        Shape::rect([0.0, HUD_HEIGHT], [width, height]).color(NIGHT.fade(0.45)),
        centred(strong(headline, [width / 2.0, top - 92.0], 56.0).color(DANGER.mix(Color::WHITE, 0.2)).glow(12.0)),
        centred(plain(reason, [width / 2.0, top - 40.0], 19.0)),
    ];
    let (body, place) = match &cabinet.mode {
        Mode::Signing { initials, place } => (signing(scene, initials, *place, device), Some(*place)),
        Mode::Over { place } => (result(scene, *place, cabinet.scores.best()), *place),
        _ => return shapes,
    };
    let left = ((width - SIZE[0] - GAP - score_table::SIZE[0]) / 2.0).round();
    shapes.push(Shape::group([panel(SIZE, scene.look.accent)].into_iter().chain(body)).at([left, top]));
    shapes.push(score_table::card(scene, &cabinet.scores, place).at([left + SIZE[0] + GAP, top]));
    shapes
}

pub fn menu(look: &Look) -> Screen {
    let again = Node::button(PLAY, "Play again").style("primary").autofocus();
    let buttons = [again, Node::button(TITLE, "Title screen")].map(|button| button.color(look.accent).width(200.0));
    Screen::new("raid.end-menu", Node::row(buttons)).anchor(Anchor::Bottom).margin(32.0).modal()
}

/// For the mouse. It is not modal, since the arrows and the pad are dialling the letters. It keeps clear of where
/// "Play again" comes next, so that a double click starts no game.
pub fn sign_button(look: &Look) -> Screen {
    let done = Node::button(SIGN, "Done").style("primary").color(look.accent).width(200.0);
    Screen::new("raid.sign-menu", done).anchor(Anchor::Bottom).margin(84.0)
}

fn score(scene: &Scene, heading: &str, color: Color) -> Vec<Shape> {
    let score = figures(scene.state.score);
    vec![
        centred(caption(heading, [MIDDLE, 32.0]).color(color)),
        centred(strong(&score, [MIDDLE, 74.0], shrunk(&score, 48.0, SIZE[0] * 0.8))),
    ]
}

fn result(scene: &Scene, place: Option<usize>, best: u64) -> Vec<Shape> {
    let (state, seconds) = (scene.state, scene.state.frame / u64::from(scene.def.hz));
    let reached = match scene.def.rules.objective {
        Objective::Destroy => state.wave.to_string(),
        Objective::Rescue { .. } => format!("{}, with {} rescued", state.wave, state.tally.rescued),
    };
    let rows = [
        (&*format!("Last {}", stage_name(scene.def).to_lowercase()), reached),
        ("Time played", clock(seconds as u32)),
        ("Place", place.map_or("none".to_owned(), |place| format!("No. {}", place + 1))),
        ("Best score", figures(best)),
    ];
    let rows = rows
        .into_iter()
        .zip(0u8..)
        .flat_map(|((label, value), row)| entry(label, value, [48.0, SIZE[0] - 48.0], 146.0 + 38.0 * f32::from(row)));
    score(scene, "FINAL SCORE", MUTED).into_iter().chain(rows).collect()
}

fn signing(scene: &Scene, initials: &Initials, place: usize, device: Device) -> Vec<Shape> {
    let heading = if place == 0 { "NEW BEST: ENTER YOUR INITIALS" } else { "HIGH SCORE: ENTER YOUR INITIALS" };
    let mut shapes = score(scene, heading, GOLD);
    let slots = initials.letters.map(|letter| (letter.to_string(), 44.0)).into_iter().chain([("OK".to_owned(), 24.0)]);
    for (index, (text, size)) in slots.enumerate() {
        let (at, is_chosen) = ([MIDDLE + (index as f32 - 1.5) * 80.0, 176.0], index == initials.cursor);
        let frame = Shape::rect([at[0] - 32.0, at[1] - 36.0], [64.0, 72.0]).rounded(8.0);
        shapes.push(frame.clone().color(NIGHT.mix(TEXT, 0.07)));
        shapes.push(if is_chosen {
            frame.stroke(3.0).color(GOLD).glow(8.0)
        } else {
            frame.stroke(1.0).color(MUTED.fade(0.5))
        });
        shapes.push(centred(strong(text, at, size).color(if is_chosen { GOLD } else { TEXT })));
        if is_chosen && index < initials.letters.len() {
            let arrow = |side: f32| Shape::polygon([[-9.0, 45.0 * side], [9.0, 45.0 * side], [0.0, 55.0 * side]]);
            shapes.extend([-1.0, 1.0].map(|side| arrow(side).color(GOLD).at(at)));
        }
    }
    let hints = match device {
        Device::Keyboard => [("A–Z", "Type"), ("Backspace", "Back"), ("Enter", "Done")],
        Device::Pad => [("↑ ↓", "Letter"), ("A", "Next"), ("B", "Back")],
    };
    let hints = hints.map(|(key, meaning)| Hint(vec![key.to_owned()], meaning));
    shapes.push(legend::strip(&hints, SIZE[0] - 32.0).at([MIDDLE, 268.0]));
    shapes
}
