//! The flight recorder's screen.

use super::{chart, styled};
use crate::{
    layout::TAIL,
    recorder::{CLOSE, EXPORT, LANES, LANES_CHART, LIVE, RUN_CHART, Recorder, SCREEN, SCRUB, SPANS_S, ZOOM, lane_id},
    view::ink,
};
use keel_contracts::topics::{
    canvas::{Canvas, Shape},
    ui::{Node, Screen},
};
use starfall_contracts::field::Timeline;
use std::ops::Range;
use stock_contracts::menu::{PAGE_LAYER, hints};

const CHART_WIDTH: f32 = 1060.0;
/// Around the charts, and around their panel.
const PADDING: f32 = 24.0;
/// How many of the marks nearest the cursor are put into words.
const DECODED: usize = 4;
/// How much of the run the live lanes show at most.
const TAIL_MS: u32 = 10_000;

/// The lanes as the run goes on. They lie behind the ships and their words.
pub fn tail(recorder: &Recorder, timeline: &Timeline, now_ms: u32) -> Shape {
    let ([corner, size], span_ms) = (TAIL, TAIL_MS.min(SPANS_S[recorder.zoom] * 1000));
    let start = (now_ms + 1).saturating_sub(span_ms);
    let lanes =
        chart::lanes(timeline, &recorder.lanes(), start..start + span_ms, None, ink::plus(size, [-16.0, -10.0]));
    let lanes = Shape::group(lanes.shapes).at([8.0, 8.0]);
    Shape::group(ink::panel([0.0; 2], size, ink::EDGE, 1.0).into_iter().chain([lanes])).at(corner).opacity(0.8)
}

/// A chart as a slider of seconds. Its range runs on under the chart's margins, so that a press means the time under it.
fn scrubbed(id: &str, picture: Canvas, span: Range<u32>, cursor_ms: u32) -> Node {
    let [start_s, end_s, cursor_s] = [span.start, span.end, cursor_ms].map(|ms| ms as f32 / 1000.0);
    let per_point = (end_s - start_s) / (CHART_WIDTH - chart::LABELS - chart::TAIL);
    let range = start_s - chart::LABELS * per_point..=end_s + chart::TAIL * per_point;
    Node::slider(id, "", cursor_s, range).with([Node::canvas(picture)])
}

pub fn screen(recorder: &Recorder, timeline: &Timeline, now_ms: u32) -> Screen {
    let (cursor_ms, span) = (recorder.cursor(now_ms), recorder.span(now_ms));
    let step_s = span.len() as f32 / 20_000.0;
    let lanes = recorder.lanes();

    let mut near: Vec<_> = timeline.marks.iter().filter(|mark| lanes.contains(&mark.kind.lane())).collect();
    near.sort_by_key(|mark| mark.at_ms.abs_diff(cursor_ms));
    near.truncate(DECODED);
    near.sort_by_key(|mark| mark.at_ms);
    let decoded = near
        .into_iter()
        .map(|mark| format!("{}.{}  {}", ink::clock(mark.at_ms), mark.at_ms / 100 % 10, chart::decode(mark)))
        .map(|text| styled("small", text).fill());

    let filters = LANES.map(|lane| {
        let button = Node::button(lane_id(lane), format!("{lane:?}")).fill();
        button.style(if lanes.contains(&lane) { "selected" } else { "ghost" })
    });
    let scrub = Node::slider(SCRUB, "Time", cursor_ms as f32 / 1000.0, 0.0..=now_ms as f32 / 1000.0);
    let overview = chart::overview(timeline, &span, cursor_ms, now_ms, [CHART_WIDTH, 84.0]);
    let detail = chart::lanes(timeline, &lanes, span.clone(), Some(cursor_ms), [CHART_WIDTH, 250.0]);
    let panel = Node::panel([
        Node::row([
            Node::caption("Flight recorder").fill(),
            Node::toggle(LIVE, "Show in flight", recorder.is_live).width(280.0),
            Node::button(EXPORT, "Export"),
            Node::button(CLOSE, "Close").style("primary").autofocus(),
        ]),
        scrubbed(RUN_CHART, overview, 0..now_ms, cursor_ms),
        scrubbed(LANES_CHART, detail, span, cursor_ms),
        Node::row(decoded).height(24.0),
        Node::row([
            scrub.step(step_s).readout(ink::clock(cursor_ms)).fill(),
            Node::choice(ZOOM, "Span", SPANS_S.map(|span| format!("{span} s")), recorder.zoom).width(320.0),
        ]),
        Node::row(filters).gap(6.0),
        hints(&[(&["←", "→"], "Along a chart"), (&["Enter", "A"], "Back a wave or a mark"), (&["Esc", "B"], "Close")]),
    ]);
    let panel = panel.padding(PADDING).width(CHART_WIDTH + 2.0 * PADDING);
    Screen::new(SCREEN, panel).margin(PADDING).layer(PAGE_LAYER).modal().backdrop().closable()
}
