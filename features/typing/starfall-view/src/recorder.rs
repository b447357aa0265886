//! The flight recorder's controls: what stretch of the run it shows, and its export.

use keel_contracts::{
    prelude::*,
    topics::{
        Awaiting, Tone,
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
    /// The moment that is read out. With none, it is the present.
    cursor_ms: Option<u32>,
    /// Where the lanes begin while the cursor is moved along them, since they must not slide from under the pointer. With
    /// none, they have the cursor in their middle.
    #[serde(default)]
    pinned_ms: Option<u32>,
    pub hidden: BTreeSet<Lane>,
    exports: Awaiting<()>,
}

impl Default for Recorder {
    fn default() -> Self {
        let (is_open, is_live, wheel, wheeled_tick, cursor_ms, pinned_ms, hidden, exports) = Default::default();
        Self { is_open, is_live, zoom: 2, wheel, wheeled_tick, cursor_ms, pinned_ms, hidden, exports }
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
        let cursor_ms = self.cursor(now_ms);
        let start = match self.pinned_ms {
            Some(start) => start.clamp((cursor_ms + 1).saturating_sub(span_ms), cursor_ms),
            None => cursor_ms.saturating_sub(span_ms / 2),
        };
        let start = start.min((now_ms + 1).saturating_sub(span_ms));
        start..start + span_ms
    }

    /// It opens on the present.
    pub fn set_open(&mut self, is_open: bool) {
        (self.is_open, self.cursor_ms, self.pinned_ms) = (is_open, None, None);
    }

    /// The wheel zooms, and up goes closer.
    pub fn point(&mut self, pointer: &Pointer, ctx: &Ctx) {
        if self.is_open {
            self.wheel += pointer.wheel[1];
            let zoom = self.zoom.saturating_add_signed(-(self.wheel as isize)).min(SPANS_S.len() - 1);
            if std::mem::replace(&mut self.zoom, zoom) != zoom {
                (self.wheeled_tick, self.pinned_ms) = (Some(ctx.tick()), None);
            }
            self.wheel = self.wheel.fract();
        }
    }

    /// Goes to the mark before the cursor, and from the first round to the present.
    fn step_back(&mut self, lanes: &[Lane], ctx: &mut Ctx) {
        let cursor_ms = self.cursor(now_ms(ctx));
        let marks = timeline(ctx).marks.into_iter().filter(|mark| lanes.contains(&mark.kind.lane()));
        (self.cursor_ms, self.pinned_ms) =
            (marks.map(|mark| mark.at_ms).filter(|at_ms| *at_ms < cursor_ms).max(), None);
    }

    pub fn choose(&mut self, action: &UiAction, ctx: &mut Ctx) {
        match (action.id.as_str(), &action.kind) {
            (OPEN, Action::Click) => self.set_open(true),
            (CLOSE, Action::Click) | (SCREEN, Action::Back) => self.is_open = false,
            (LIVE, Action::Toggle(is_on)) => self.is_live = *is_on,
            (ZOOM, Action::Select(zoom)) => {
                (self.zoom, self.pinned_ms) = ((*zoom as usize).min(SPANS_S.len() - 1), None);
            }
            (id @ (SCRUB | RUN_CHART | LANES_CHART), Action::Slide(seconds)) => {
                self.pinned_ms = (id == LANES_CHART).then(|| self.span(now_ms(ctx)).start);
                self.cursor_ms = Some((seconds * 1000.0) as u32);
            }
            (RUN_CHART, Action::Submit) => self.step_back(&[Lane::Waves], ctx),
            (LANES_CHART, Action::Submit) => self.step_back(&self.lanes(), ctx),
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

fn now_ms(ctx: &mut Ctx) -> u32 {
    ctx.get::<Field>().map_or(0, |field| field.clock_ms)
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
