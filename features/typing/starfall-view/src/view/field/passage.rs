//! The reading panel, for a boss's passage or a repair's, and the card for a command word.

use super::glyphs::{self, advance};
use crate::{
    layout::{INPUT_AT, MIDDLE},
    view::{
        ink::{self, AMBER, CYAN, GREEN, MUTED, RED, VIOLET, centred, ending, tag},
        scene::Scene,
    },
};
use keel_contracts::topics::canvas::Shape;
use starfall_contracts::field::{Glyph, Mechanic, Passage, Power, Purpose, action};

const WIDTH: f32 = 960.0;
const PADDING: f32 = 20.0;
const BOTTOM: f32 = INPUT_AT[1] - 26.0;
const NOTES: f32 = 26.0;
/// A longer passage writes its later lines over those that are done, so that nothing ever scrolls.
const MOST_ROWS: usize = 5;
const LAST_MS: u32 = 3000;
const OUTGOING_OPACITY: f32 = 0.7;
const COMMAND_SIZE: f32 = 46.0;

pub fn draw(scene: &Scene) -> Vec<Shape> {
    match &scene.field.passage {
        Some(passage) if passage.purpose == Purpose::Command => command(passage, scene),
        Some(passage) if scene.is_outgoing() => vec![Shape::group(panel(passage, scene)).opacity(OUTGOING_OPACITY)],
        Some(passage) => panel(passage, scene),
        None => Vec::new(),
    }
}

fn command(passage: &Passage, scene: &Scene) -> Vec<Shape> {
    let length = passage.label.text.chars().count() as f32;
    let size = COMMAND_SIZE.min((WIDTH - 2.0 * PADDING) / advance(length.max(1.0)));
    let width = (length * advance(size) + 4.0 * PADDING).max(380.0);
    let mut shapes = Vec::from(ink::panel([MIDDLE - width / 2.0, 330.0], [width, 112.0], VIOLET, 2.0));
    let is_cipher = scene.mechanic() == Some(Mechanic::Cipher);
    let title = if is_cipher { "CIPHER KEY · TYPE ONLY" } else { "SHIELD COMMAND · TYPE ONLY" };
    shapes.push(centred(tag(title, [MIDDLE, 350.0], VIOLET)));
    for (column, (character, glyph)) in passage.label.glyphs().enumerate() {
        let x = MIDDLE + (column as f32 + 0.5 - length / 2.0) * advance(size);
        glyphs::draw(character, glyph, [x, 398.0], size, &mut shapes);
    }
    shapes
}

fn panel(passage: &Passage, scene: &Scene) -> Vec<Shape> {
    let (label, ship) = (&passage.label, &scene.field.ship);
    let size = scene.cockpit.preferences.word_size.points() + 2.0;
    let (left, right, pitch) = (MIDDLE - WIDTH / 2.0 + PADDING, MIDDLE + WIDTH / 2.0 - PADDING, size * 1.45);
    let lines = ink::lines(&label.text, ((right - left) / advance(size)) as usize - 1);
    let rows = lines.len().min(MOST_ROWS);
    let top = BOTTOM - 2.0 * NOTES - rows as f32 * pitch;
    let (title, color) = match passage.purpose {
        Purpose::Repair => ("REPAIR · INVULNERABLE".to_owned(), GREEN),
        Purpose::Core if scene.is_outgoing() => ("CORE".to_owned(), AMBER),
        Purpose::Core => ("CORE EXPOSED · TYPE ONLY".to_owned(), AMBER),
        _ if scene.mechanic() == Some(Mechanic::Probe) => ("YOUR WEAK KEYS · TYPE ONLY".to_owned(), VIOLET),
        Purpose::Command | Purpose::Transmission => {
            let speaker = scene.field.boss.as_ref().map_or(String::new(), |boss| boss.name.to_uppercase());
            (format!("{speaker} TRANSMITS · TYPE ONLY"), CYAN)
        }
    };
    // The word that should end the phase.
    let last_word = passage.goal.map(usize::from).map(|end| {
        let before: Vec<_> = label.text.chars().take(end).collect();
        before.iter().rposition(|character| *character == ' ').map_or(0, |space| space + 1)..end
    });
    let edge = if label.wrong > 0 { RED } else { color.fade(0.7) };
    let mut shapes = Vec::from(ink::panel([left - PADDING, top], [WIDTH, BOTTOM - top], edge, 1.5));

    let caret_line = lines.iter().position(|line| usize::from(label.caret) < line.end).unwrap_or(lines.len() - 1);
    let first = caret_line.saturating_sub(1).min(lines.len() - rows);
    let mut characters = label.glyphs().enumerate().skip(lines[first].start);
    for (number, line) in lines.iter().enumerate().skip(first).take(rows) {
        let y = top + NOTES + ((number % rows) as f32 + 0.5) * pitch;
        if number == caret_line {
            shapes.push(Shape::polygon([[left - 13.0, y - 5.0], [left - 6.0, y], [left - 13.0, y + 5.0]]).color(color));
            // The last seconds burn down under the line that is being read.
            let fuse = passage.left_ms.filter(|ms| *ms < LAST_MS).map(|ms| (right - left) * ms as f32 / LAST_MS as f32);
            shapes.extend(fuse.map(|length| Shape::rect([left, y + pitch / 2.0], [length, 2.0]).color(RED)));
        }
        for (index, (character, glyph)) in characters.by_ref().take(line.len()) {
            let x = left + ((index - line.start) as f32 + 0.5) * advance(size);
            // A caret would ask for a key that no longer counts.
            let glyph = if glyph == Glyph::Caret && scene.is_outgoing() { Glyph::Waiting } else { glyph };
            match last_word.as_ref().filter(|_| glyph == Glyph::Waiting) {
                Some(word) if index >= word.end => {
                    shapes.push(centred(ink::mono(character, [x, y], size, MUTED.fade(0.6))))
                }
                _ => glyphs::draw(character, glyph, [x, y], size, &mut shapes),
            }
            if last_word.as_ref().is_some_and(|word| word.contains(&index)) {
                shapes.push(Shape::rect([x - advance(size) / 2.0, y + size * 0.66], [advance(size), 2.0]).color(AMBER));
            }
            if passage.goal.is_some_and(|goal| usize::from(goal) == index + 1) {
                let x = x + advance(size) / 2.0 + 2.0;
                let flag = [[x, y + 13.0], [x, y - 15.0], [x + 8.0, y - 11.0], [x, y - 7.0]];
                shapes.push(Shape::polyline(flag, 1.8).color(AMBER));
            }
        }
    }

    let (head, foot) = (top + 15.0, BOTTOM - 14.0);
    shapes.push(tag(title, [left, head], color));
    let (time, ink) = match passage.left_ms {
        _ if scene.is_outgoing() => ("ENDED: LEAVE THE REST".to_owned(), AMBER),
        _ if passage.is_closing => ("CLOSING: FINISH THIS WORD".to_owned(), RED),
        Some(ms) => (format!("ENDS IN {}", ink::seconds(ms)), if ms < LAST_MS { RED } else { color }),
        None if passage.goal.is_some() => ("THE FLAG ENDS THIS PHASE".to_owned(), AMBER),
        None => ("THIS PHASE MAY NEED ANOTHER PASSAGE".to_owned(), MUTED),
    };
    shapes.push(ending(tag(time, [right, head], ink)));
    let output = match (passage.purpose, passage.recovery_keys) {
        (Purpose::Repair, _) => {
            format!(
                "EACH KEY MENDS THE HULL · A MISTAKE COSTS A SECOND · {} STOPS",
                scene.keys.of(action::POWERS[Power::Repair as usize])
            )
        }
        (_, 0) => {
            format!("DAMAGE {:.2} A KEY{}", passage.damage, if passage.is_damage_capped { " · CAPPED" } else { "" })
        }
        (_, keys) => format!("DAMAGE {:.2} A KEY · CLEAN AGAIN IN {keys} KEYS", passage.damage),
    };
    shapes.push(tag(output, [left, foot], if passage.recovery_keys > 0 { AMBER } else { MUTED }));
    shapes.push(ending(tag(format!("HULL {:.0} · SHIELD {:.0}", ship.hull.ceil(), ship.shield), [right, foot], MUTED)));
    shapes
}
