//! Along the top: the wave, the boss and the score.

use crate::{
    layout::{MIDDLE, STAGE},
    view::{
        ink::{self, AMBER, CYAN, EDGE, MUTED, RED, TEXT, bold, centred, ending, tag, text},
        scene::Scene,
    },
};
use keel_contracts::{text::figures, topics::canvas::Shape};
use starfall_contracts::field::{Beat, Boss, Mode};

const MARGIN: f32 = 20.0;
const BOSS_WIDTH: f32 = 500.0;

pub fn draw(scene: &Scene) -> Vec<Shape> {
    let (field, totals) = (scene.field, scene.field.totals);
    let (heading, progress) = match field.mode {
        Mode::Rehearsal(_) => {
            return vec![
                bold("PRACTICE", [MARGIN, 24.0], 20.0, TEXT),
                tag("NOTHING IS SPENT OR EARNED", [MARGIN, 46.0], MUTED),
            ];
        }
        Mode::Solo => (format!("WAVE {}", field.wave.number), field.wave.progress),
        Mode::Race { duration_ms } => {
            let left = duration_ms.saturating_sub(field.clock_ms);
            (format!("RACE {}", ink::clock(left + 999)), left as f32 / duration_ms.max(1) as f32)
        }
    };
    let sector = scene.sector().map_or("", |sector| &sector.name);
    let mut shapes = vec![
        bold(heading, [MARGIN, 24.0], 20.0, TEXT),
        text(format!("{sector} · Tier {} · {}", field.mission.tier, field.wave.title), [MARGIN, 46.0], 14.0, MUTED),
    ];
    shapes.extend(ink::bar([MARGIN + 122.0, 21.0], [130.0, 6.0], progress, CYAN));

    // Each with the room that it takes. A race earns no scrap.
    let columns = [
        Some(("SCORE", figures(totals.score), 108.0, TEXT)),
        (!scene.is_race()).then(|| ("SCRAP", figures(totals.scrap), 84.0, AMBER)),
        Some(("ACCURACY", ink::percent(totals.tally.accuracy()), 84.0, TEXT)),
        Some(("YOUR WPM", format!("{:.0}", totals.tally.wpm()), 0.0, TEXT)),
    ];
    let mut x = STAGE[0] - MARGIN;
    for (name, value, width, color) in columns.into_iter().flatten() {
        shapes.extend([ending(bold(value, [x, 24.0], 20.0, color)), ending(tag(name, [x, 46.0], MUTED))]);
        x -= width;
    }
    if let Some(boss) = field.boss.as_ref().filter(|_| matches!(field.beat, Beat::Combat | Beat::Cue { .. })) {
        shapes.extend(boss_bar(boss));
    }
    shapes
}

/// A segment for each phase, which empty from the right.
fn boss_bar(boss: &Boss) -> Vec<Shape> {
    let (left, count) = (MIDDLE - BOSS_WIDTH / 2.0, boss.phases.len().max(1));
    let lap = if boss.lap > 0 { format!(" · MARK {}", boss.lap + 1) } else { String::new() };
    let state = if boss.is_shielded { "SHIELDED · " } else { "" };
    let mut shapes = vec![
        bold(format!("{}{lap}", boss.name.to_uppercase()), [left, 17.0], 15.0, TEXT),
        ending(tag(format!("{state}PHASE {} OF {count}", boss.phase + 1), [left + BOSS_WIDTH, 17.0], MUTED)),
    ];
    let width = (BOSS_WIDTH + 4.0) / count as f32;
    for phase in 0..count {
        let health = (phase as f32 - f32::from(boss.phase) + boss.phase_health).min(1.0);
        let color = if boss.is_shielded { CYAN.mix(EDGE, 0.3) } else { RED };
        shapes.extend(ink::bar([left + (count - 1 - phase) as f32 * width, 29.0], [width - 4.0, 9.0], health, color));
    }
    if let Some(volley) = boss.volley {
        let color = if volley.in_ms < 2500 { RED } else { AMBER };
        let escorts = if boss.escorts > 0 { format!(" · ESCORTS {}", boss.escorts) } else { String::new() };
        let wait = match volley.in_ms.div_ceil(1000) {
            seconds @ ..60 => format!("{seconds}s"),
            seconds => ink::clock(seconds * 1000),
        };
        let warning = format!("VOLLEY {} × {:.0}{escorts} · IN {wait}", volley.hits, volley.damage);
        shapes.extend(ink::bar([left, 41.0], [BOSS_WIDTH, 3.0], volley.filled, color));
        shapes.push(centred(tag(warning, [MIDDLE, 54.0], color)));
    }
    shapes
}
