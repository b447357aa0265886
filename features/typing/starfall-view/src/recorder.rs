//! The flight recorder's controls: what stretch of the run it shows, and its export.

use crate::layout;
use keel_contracts::{
    prelude::*,
    topics::{
        Awaiting, Tone,
        display::Display,
        files::{Export, Exported},
        input::Pointer,
        ui::{Action, UiAction},
    },
};
use starfall_contracts::field::{Field, Lane, Summary, Timeline};
use std::{collections::BTreeSet, ops::Range};

pub const SCREEN: &str = "starfall.recorder";
pub const OPEN: &str = "starfall.recorder.open";
pub const CLOSE: &str = "starfall.recorder.close";
pub const ZOOM: &str = "starfall.recorder.zoom";
pub const SCRUB: &str = "starfall.recorder.scrub";
pub const RUN_CHART: &str = "starfall.recorder.run";
pub const LANES_CHART: &str = "starfall.recorder.lanes";
pub const LIVE: &str = "starfall.recorder.live";
pub const EXPORT: &str = "starfall.recorder.export";

pub const LANES: [Lane; 6] = [Lane::Waves, Lane::Enemies, Lane::Typing, Lane::Weapons, Lane::Hull, Lane::Powers];
/// How many seconds show at each zoom.
pub const SPANS_S: [u32; 5] = [2, 10, 30, 60, 180];

pub fn lane_id(lane: Lane) -> String {
    format!("{SCREEN}.{lane:?}").to_lowercase()
}

#[derive(Serialize, Deserialize)]
pub struct Recorder {
    pub is_open: bool,
    /// Whether its last seconds are drawn behind the fighting, while it is shut.
    #[serde(default)]
    pub is_live: bool,
    pub zoom: usize,
    /// The turn of the wheel that has yet to make a whole step.
    #[serde(default)]
    wheel: f32,
    /// When the wheel last changed the zoom. No widget answers that, so the view does.
    #[serde(default)]
    pub wheeled_tick: Option<u64>,
    /// The moment in the middle of the chart. With none, the chart ends at the present.
    pub cursor_ms: Option<u32>,
    /// The pointer as it last moved, and the tick of that. It is forgotten when a key moves the focus.
    #[serde(default)]
    pointer: Option<(Pointer, u64)>,
    pub hidden: BTreeSet<Lane>,
    exports: Awaiting<()>,
}

impl Default for Recorder {
    fn default() -> Self {
        let (is_open, is_live, wheel, wheeled_tick, cursor_ms, pointer, hidden, exports) = Default::default();
        Self { is_open, is_live, zoom: 2, wheel, wheeled_tick, cursor_ms, pointer, hidden, exports }
    }
}

impl Recorder {
    pub fn lanes(&self) -> Vec<Lane> {
        LANES.into_iter().filter(|lane| !self.hidden.contains(lane)).collect()
    }

    pub fn cursor(&self, now_ms: u32) -> u32 {
        self.cursor_ms.unwrap_or(now_ms).min(now_ms)
    }

    /// The stretch of the run that the lanes show.
    pub fn span(&self, now_ms: u32) -> Range<u32> {
        let span_ms = SPANS_S[self.zoom] * 1000;
        let start = self.cursor(now_ms).saturating_sub(span_ms / 2).min((now_ms + 1).saturating_sub(span_ms));
        start..start + span_ms
    }

    /// The wheel zooms, and up goes closer.
    pub fn point(&mut self, pointer: &Pointer, ctx: &Ctx) {
        if self.is_open {
            self.pointer = Some((*pointer, ctx.tick()));
            self.wheel += pointer.wheel[1];
            let zoom = self.zoom.saturating_add_signed(-(self.wheel as isize)).min(SPANS_S.len() - 1);
            if std::mem::replace(&mut self.zoom, zoom) != zoom {
                self.wheeled_tick = Some(ctx.tick());
            }
            self.wheel = self.wheel.fract();
        }
    }

    /// The mouse goes to the moment that it is on. A key or a pad goes back a mark on the lanes, and a wave on the run.
    fn press_chart(&mut self, is_whole_run: bool, ctx: &mut Ctx) {
        let Some(now_ms) = ctx.get::<Field>().map(|field| field.clock_ms) else { return };
        self.cursor_ms = if let Some((pointer, _)) = &self.pointer {
            let span = if is_whole_run { 0..now_ms } else { self.span(now_ms) };
            let along = layout::along_chart(pointer, ctx.get::<Display>().unwrap_or_default().ui_scale);
            Some(span.start + (along * span.len() as f32) as u32)
        } else {
            let lanes = if is_whole_run { vec![Lane::Waves] } else { self.lanes() };
            let marks = timeline(ctx).marks.into_iter().filter(|mark| lanes.contains(&mark.kind.lane()));
            marks.map(|mark| mark.at_ms).filter(|at_ms| *at_ms < self.cursor(now_ms)).max()
        };
    }

    pub fn choose(&mut self, action: &UiAction, ctx: &mut Ctx) {
        match (action.id.as_str(), &action.kind) {
            (OPEN, Action::Click) => (self.is_open, self.cursor_ms) = (true, None),
            (CLOSE, Action::Click) | (SCREEN, Action::Back) => self.is_open = false,
            (LIVE, Action::Toggle(is_on)) => self.is_live = *is_on,
            (ZOOM, Action::Select(zoom)) => self.zoom = (*zoom as usize).min(SPANS_S.len() - 1),
            (SCRUB, Action::Slide(seconds)) => self.cursor_ms = Some((seconds * 1000.0) as u32),
            (RUN_CHART | LANES_CHART, Action::Click) => self.press_chart(action.id == RUN_CHART, ctx),
            // The pointer's move and the focus that it brings are a tick apart at most.
            (_, Action::Focus) => self.pointer = self.pointer.filter(|(_, tick)| tick + 1 >= ctx.tick()),
            (EXPORT, Action::Click) => {
                let (ticket, text) = (self.exports.add(ctx, ()), lines(&timeline(ctx)));
                ctx.send(Export { ticket, name: "starfall-flight.ndjson".to_owned(), text });
            }
            (id, Action::Click) => {
                if let Some(lane) = LANES.into_iter().find(|lane| lane_id(*lane) == id)
                    && !self.hidden.remove(&lane)
                {
                    self.hidden.insert(lane);
                }
            }
            _ => {}
        }
    }

    pub fn report(&mut self, exported: &Exported, ctx: &mut Ctx) {
        if self.exports.take(exported.ticket).is_some() {
            ctx.send(match &exported.path {
                Ok(path) => Toast::new(format!("The flight is in {path}")).tone(Tone::Success),
                Err(why) => Toast::new(format!("The flight was not exported: {why}")).tone(Tone::Error),
            });
        }
    }
}

fn timeline(ctx: &mut Ctx) -> Timeline {
    ctx.get::<Summary>().map(|summary| summary.timeline).or_else(|| ctx.get()).unwrap_or_default()
}

/// One JSON object a line, in order of time. They hold only numbers and the names of variants, so nothing needs escaping.
fn lines(timeline: &Timeline) -> String {
    let marks = timeline.marks.iter().map(|mark| (mark.at_ms, format!("{:?}", mark.kind), mark.value));
    let pauses = timeline.pauses.iter().map(|&(at_ms, length_ms)| (at_ms, "Pause".to_owned(), length_ms));
    let mut records: Vec<_> = marks.chain(pauses).collect();
    records.sort_by_key(|record| record.0);
    let line = |(at_ms, kind, value)| format!("{{\"at_ms\":{at_ms},\"kind\":\"{kind}\",\"value\":{value}}}\n");
    records.into_iter().map(line).collect()
}
