//! The flight recorder's pictures. Each lane has its own row, and each kind of mark its own shape.

use crate::view::ink::{self, AMBER, CYAN, EDGE, GREEN, MUTED, RED, TEXT, VIOLET, centred, tag};
use keel_contracts::topics::canvas::{Canvas, Color, Point, Shape};
use starfall_contracts::field::{Lane, Mark, MarkKind, Power, Timeline};
use std::ops::Range;

/// The room on a chart before its time begins, and after it ends.
pub const LABELS: f32 = 78.0;
pub const TAIL: f32 = 16.0;
/// The room for the caption over the bars.
const CAPTION: f32 = 20.0;
/// Clear of the ring that a chart has while it has the focus.
const LABEL_AT: f32 = 7.0;
const AXIS: f32 = 20.0;
const WIDEST_BAR: f32 = 14.0;
/// Marks of one kind that are closer than this, in time or on the chart, are drawn as one with a count.
const TOGETHER_MS: u32 = 250;
const TOGETHER_POINTS: f32 = 9.0;
/// The room that a wave needs for all its marks, and for its number alone.
const WAVE_POINTS: f32 = 50.0;
const NUMBER_POINTS: f32 = 24.0;

/// A bar for each second's Required WPM, in its band's colour, under the line of the hull.
pub fn pressure(timeline: &Timeline, [width, height]: Point) -> Canvas {
    let per_bar = timeline.seconds.len().div_ceil((width / 3.0) as usize).max(1);
    let worst = timeline
        .seconds
        .chunks(per_bar)
        .filter_map(|chunk| chunk.iter().max_by(|a, b| a.required_wpm.total_cmp(&b.required_wpm)));
    let bars: Vec<_> = worst.collect();
    let peak = bars.iter().map(|second| second.required_wpm).fold(1.0, f32::max);
    let (step, top) = (width / bars.len().max(1) as f32, CAPTION);
    let mut shapes = vec![tag(format!("BARS: REQUIRED WPM, UP TO {peak:.0} · LINE: HULL"), [0.0, 7.0], MUTED)];
    shapes.extend(bars.iter().enumerate().map(|(index, second)| {
        let tall = 1.0 + (height - top - 1.0) * second.required_wpm / peak;
        let (middle, wide) = ((index as f32 + 0.4) * step, (step * 0.8).min(WIDEST_BAR));
        Shape::rect([middle - wide / 2.0, height - tall], [wide, tall]).color(ink::band(second.band).1.fade(0.7))
    }));
    let hull = bars
        .iter()
        .enumerate()
        .map(|(index, second)| [(index as f32 + 0.4) * step, height - (height - top) * second.hull]);
    shapes.push(Shape::polyline(hull, 1.5).color(TEXT));
    Canvas::new([width, height]).with(shapes)
}

/// The whole run, above the lanes and as wide as their time, with a frame round the stretch that they show.
pub fn overview(timeline: &Timeline, span: &Range<u32>, cursor_ms: u32, now_ms: u32, [width, height]: Point) -> Canvas {
    let (wide, top) = (width - LABELS - TAIL, CAPTION - 3.0);
    let x = |ms: u32| LABELS + wide * ms.min(now_ms) as f32 / now_ms.max(1) as f32;
    let frame = Shape::rect([x(span.start), top], [(x(span.end) - x(span.start)).max(2.0), height - top - 1.0]);
    Canvas::new([width, height]).with([
        tag("THE RUN", [LABEL_AT, (top + height) / 2.0], MUTED),
        Shape::group(pressure(timeline, [wide, height - 1.0]).shapes).at([LABELS, 0.0]),
        frame.clone().color(TEXT.fade(0.12)),
        frame.color(TEXT.fade(0.8)).stroke(1.2),
        Shape::rect([x(cursor_ms) - 0.75, top], [1.5, height - top]).color(AMBER),
    ])
}

/// What a mark says, in words.
pub fn decode(mark: &Mark) -> String {
    let value = mark.value;
    let power = Power::ALL.get(value as usize).map_or("power-up", |power| ink::power(*power).0);
    match mark.kind {
        MarkKind::Wave => format!("Wave {value} began"),
        MarkKind::Event => "An event began".to_owned(),
        MarkKind::Boss => "A boss arrived".to_owned(),
        MarkKind::Phase => "A phase began".to_owned(),
        MarkKind::Victory => "A boss fell".to_owned(),
        MarkKind::Arrival => format!("Ship {value} arrived"),
        MarkKind::Kill => format!("Ship {value} destroyed"),
        MarkKind::Escape => format!("Ship {value} got away"),
        MarkKind::Word if value == 0 => "A word".to_owned(),
        MarkKind::Word => format!("A word in {value} ms"),
        MarkKind::Mistake => "A mistake".to_owned(),
        MarkKind::Jam => "The gun jammed".to_owned(),
        MarkKind::Discharge => format!("A discharge saved {value} letters"),
        MarkKind::Flare => "A flare".to_owned(),
        MarkKind::Swap => "Weapons swapped".to_owned(),
        MarkKind::Hit => format!("Hit for {value}"),
        MarkKind::Collected => format!("{power} stored"),
        MarkKind::Used => format!("{power} used"),
    }
}

fn chip(mark: &Mark, [x, y]: Point) -> Shape {
    let polygon =
        |points: &[Point], color: Color| Shape::polygon(points.iter().map(|[dx, dy]| [x + dx, y + dy])).color(color);
    let diamond = |color| polygon(&[[0.0, -6.0], [5.0, 0.0], [0.0, 6.0], [-5.0, 0.0]], color);
    let letter = |text: String, color| centred(tag(text, [x, y], color));
    match mark.kind {
        MarkKind::Wave => tag(mark.value.to_string(), [x, y], TEXT),
        // It begins with its wave, so it follows the wave's number.
        MarkKind::Event => tag("E", [x + NUMBER_POINTS - 4.0, y], AMBER),
        MarkKind::Boss => Shape::rect([x - 5.0, y - 8.0], [3.0, 16.0]).color(RED),
        MarkKind::Phase => diamond(RED).stroke(1.2),
        // The next wave begins at the same moment, so this stands clear of its number.
        MarkKind::Victory => diamond(GREEN).at([-7.0, 0.0]),
        MarkKind::Arrival => Shape::rect([x - 0.5, y - 5.0], [1.0, 10.0]).color(MUTED),
        MarkKind::Kill => Shape::circle([x, y], 3.2).color(GREEN),
        MarkKind::Escape => polygon(&[[0.0, -5.0], [5.0, 4.0], [-5.0, 4.0]], AMBER).stroke(1.2),
        MarkKind::Word | MarkKind::Mistake => letter("×".into(), RED),
        MarkKind::Jam => letter("J".into(), AMBER),
        MarkKind::Discharge => diamond(CYAN),
        MarkKind::Flare => letter("F".into(), AMBER),
        MarkKind::Swap => letter("↔".into(), MUTED),
        MarkKind::Hit => polygon(&[[0.0, 6.0], [5.0, -5.0], [-5.0, -5.0]], RED),
        MarkKind::Collected => ink::ring([x, y], 4.0, 1.2, VIOLET),
        MarkKind::Used => Shape::rect([x - 4.0, y - 4.0], [8.0; 2]).color(VIOLET),
    }
}

pub fn lanes(
    timeline: &Timeline,
    lanes: &[Lane],
    span: Range<u32>,
    cursor_ms: Option<u32>,
    [width, height]: Point,
) -> Canvas {
    let scale = (width - LABELS - TAIL) / span.len().max(1) as f32;
    let x = |ms: u32| LABELS + ms.saturating_sub(span.start) as f32 * scale;
    let (pitch, floor) = ((height - AXIS) / lanes.len().max(1) as f32, height - AXIS);
    let mut shapes = Vec::new();
    for (row, lane) in lanes.iter().enumerate() {
        let y = (row as f32 + 0.5) * pitch;
        shapes.push(
            Shape::rect([LABELS - 6.0, y - pitch / 2.0 + 1.0], [width - LABELS, pitch - 2.0])
                .rounded(3.0)
                .color(EDGE.fade(0.25)),
        );
        shapes.push(tag(format!("{lane:?}").to_uppercase(), [LABEL_AT, y], MUTED));
        let mut marks: Vec<_> =
            timeline.marks.iter().filter(|mark| mark.kind.lane() == *lane && span.contains(&mark.at_ms)).collect();
        marks.sort_by_key(|mark| mark.kind != MarkKind::Word);
        let (words, mut rest) = marks.split_at(marks.partition_point(|mark| mark.kind == MarkKind::Word));
        shapes.extend(words.iter().map(|word| {
            let from = x(word.at_ms.saturating_sub(word.value));
            Shape::rect([from, y - 4.0], [(x(word.at_ms) - from - 1.0).max(0.6), 8.0]).color(CYAN.fade(0.6))
        }));
        // A wave's number needs the room up to the next one, so a crowded chart has only those.
        let numbers: Vec<_> = rest.iter().copied().filter(|mark| mark.kind == MarkKind::Wave).collect();
        if numbers.len() as f32 * WAVE_POINTS > width - LABELS {
            let mut clear_from = 0.0;
            for wave in numbers {
                if x(wave.at_ms) >= clear_from {
                    shapes.push(chip(wave, [x(wave.at_ms), y]));
                    clear_from = x(wave.at_ms) + NUMBER_POINTS;
                }
            }
            continue;
        }
        while let Some(first) = rest.first() {
            let is_near = |gap_ms: u32| gap_ms <= TOGETHER_MS || gap_ms as f32 * scale < TOGETHER_POINTS;
            let count = rest
                .iter()
                .take_while(|mark| mark.kind == first.kind && is_near(mark.at_ms.abs_diff(first.at_ms)))
                .count();
            shapes.push(chip(first, [x(first.at_ms), y]));
            if count > 1 && pitch > 30.0 && first.kind != MarkKind::Arrival {
                shapes.push(centred(ink::text(format!("×{count}"), [x(first.at_ms), y - 12.0], 10.0, MUTED)));
            }
            rest = &rest[count..];
        }
    }
    for (at_ms, length_ms) in timeline.pauses.iter().filter(|(at_ms, _)| span.contains(at_ms)) {
        let hatch = |n: u8| {
            Shape::line(
                [x(*at_ms) - 3.0, f32::from(n) * floor / 14.0 + 6.0],
                [x(*at_ms) + 3.0, f32::from(n) * floor / 14.0],
                1.0,
            )
        };
        shapes.extend((0..14).map(|n| hatch(n).color(MUTED)));
        let label =
            |dx| ink::text(format!("paused {}", ink::clock(*length_ms)), [x(*at_ms) + dx, floor - 7.0], 10.0, MUTED);
        shapes.push(if x(*at_ms) > width / 2.0 { ink::ending(label(-6.0)) } else { label(6.0) });
    }
    shapes.extend((0..=4).map(|quarter| {
        let ms = span.start + span.len() as u32 * quarter / 4;
        centred(ink::text(ink::clock(ms), [x(ms), height - 8.0], 12.0, MUTED))
    }));
    shapes.extend(cursor_ms.map(|ms| Shape::rect([x(ms) - 0.75, 0.0], [1.5, floor]).color(AMBER)));
    Canvas::new([width, height]).with(shapes)
}
