//! The flight recorder's controls: what stretch of the run it shows, and its export.

use keel_contracts::{
    prelude::*,
    topics::{
        Awaiting, Tone,
        files::{Export, Exported},
        ui::{Action, UiAction},
    },
};
use starfall_contracts::field::{Lane, Summary, Timeline};
use std::collections::BTreeSet;

pub const SCREEN: &str = "starfall.recorder";
pub const OPEN: &str = "starfall.recorder.open";
pub const CLOSE: &str = "starfall.recorder.close";
pub const ZOOM: &str = "starfall.recorder.zoom";
pub const SCRUB: &str = "starfall.recorder.scrub";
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
    /// The moment in the middle of the chart. With none, the chart ends at the present.
    pub cursor_ms: Option<u32>,
    pub hidden: BTreeSet<Lane>,
    exports: Awaiting<()>,
}

impl Default for Recorder {
    fn default() -> Self {
        let (is_open, is_live, wheel, cursor_ms, hidden, exports) = Default::default();
        Self { is_open, is_live, zoom: 2, wheel, cursor_ms, hidden, exports }
    }
}

impl Recorder {
    pub fn lanes(&self) -> Vec<Lane> {
        LANES.into_iter().filter(|lane| !self.hidden.contains(lane)).collect()
    }

    /// Up goes closer.
    pub fn turn_wheel(&mut self, notches: f32) {
        if self.is_open {
            self.wheel += notches;
            self.zoom = self.zoom.saturating_add_signed(-(self.wheel as isize)).min(SPANS_S.len() - 1);
            self.wheel = self.wheel.fract();
        }
    }

    pub fn choose(&mut self, action: &UiAction, ctx: &mut Ctx) {
        match (action.id.as_str(), &action.kind) {
            (OPEN, Action::Click) => (self.is_open, self.cursor_ms) = (true, None),
            (CLOSE, Action::Click) | (SCREEN, Action::Back) => self.is_open = false,
            (LIVE, Action::Toggle(is_on)) => self.is_live = *is_on,
            (ZOOM, Action::Select(zoom)) => self.zoom = (*zoom as usize).min(SPANS_S.len() - 1),
            (SCRUB, Action::Slide(seconds)) => self.cursor_ms = Some((seconds * 1000.0) as u32),
            (EXPORT, Action::Click) => {
                let timeline = ctx.get::<Summary>().map(|summary| summary.timeline).or_else(|| ctx.get());
                let (ticket, text) = (self.exports.add(ctx, ()), lines(&timeline.unwrap_or_default()));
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

/// One JSON object a line, in order of time. They hold only numbers and the names of variants, so nothing needs escaping.
fn lines(timeline: &Timeline) -> String {
    let marks = timeline.marks.iter().map(|mark| (mark.at_ms, format!("{:?}", mark.kind), mark.value));
    let pauses = timeline.pauses.iter().map(|&(at_ms, length_ms)| (at_ms, "Pause".to_owned(), length_ms));
    let mut records: Vec<_> = marks.chain(pauses).collect();
    records.sort_by_key(|record| record.0);
    let line = |(at_ms, kind, value)| format!("{{\"at_ms\":{at_ms},\"kind\":\"{kind}\",\"value\":{value}}}\n");
    records.into_iter().map(line).collect()
}
