//! The exported file. It has one run, or one event of a recording, to a line, so that it can be searched as text too.

use crate::analysis::{Filter, Measured, Patterns, Step, TargetResult, Transcript};
use keel_contracts::{
    prelude::*,
    topics::{CivilTime, Date, TimeZone},
};
use std::collections::BTreeMap;
use typing_contracts::{
    history::{RunDetail, RunSummary},
    keys::{Evidence, KeyModel},
    recording::{Deed, Heading, Scope, Session, Status},
    run::Stretch,
};

const VERSION: u32 = 1;
/// How a recording's speeds are measured. Figures compare only under the same name.
const METRIC: &str = "correct-chars-5-engaged-v1";
/// A piece ends with the first line that takes it past this.
const PIECE_BYTES: usize = 128 << 10;
/// A batch has this many events at most, since the game's thread must take what its job returns.
const BATCH_EVENTS: usize = 4000;
const RUNS_END: &str = "\n],\n\"recordings\":[";

/// JSON's keys are text, so a pair is its two characters.
#[derive(Serialize)]
struct Keys<'a> {
    keys: &'a BTreeMap<char, Evidence>,
    pairs: BTreeMap<String, Evidence>,
}

impl<'a> From<&'a KeyModel> for Keys<'a> {
    fn from(model: &'a KeyModel) -> Self {
        let pairs = model.pairs.iter().map(|((first, second), it)| (String::from_iter([first, second]), *it));
        Self { keys: &model.keys, pairs: pairs.collect() }
    }
}

#[derive(Serialize)]
struct Analysis<'a> {
    #[serde(flatten)]
    keys: Keys<'a>,
    trouble_words: &'a [String],
    facts: &'a BTreeMap<String, u64>,
    timeline: &'a [Stretch],
    xp_parts: &'a [(String, u64)],
    scrap: u64,
    badges: &'a [String],
}

#[derive(Serialize)]
struct Run<'a> {
    #[serde(flatten)]
    summary: &'a RunSummary,
    date: String,
    wpm: f32,
    accuracy: f32,
    #[serde(flatten)]
    analysis: Option<Analysis<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<&'a String>,
}

fn text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every map here has text for keys")
}

fn timestamp(unix_seconds: u64) -> String {
    let CivilTime { year, month, day, hour, minute, second } = TimeZone::default().civil(Date { unix_seconds });
    format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}Z")
}

#[derive(Serialize, Deserialize)]
pub enum Batch {
    /// Each with its analysis, or the reason that it has none.
    Runs { is_first: bool, runs: Vec<(RunSummary, Result<RunDetail, String>)> },
    Recording {
        is_first: bool,
        session: Session,
        reels: Result<Vec<Vec<u8>>, String>,
        /// How many of its events earlier batches wrote.
        from_event: usize,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Written {
    pub pieces: Vec<String>,
    /// Where the next batch of this recording starts, if it needs another.
    pub next_event: Option<usize>,
}

/// A file is its head, the pieces of its runs, those of its recordings, and its tail.
pub fn head(model: &KeyModel) -> String {
    let model = text(&Keys::from(model));
    format!("{{\"format\":\"keel-typing-history\",\"version\":{VERSION},\n\"model\":{model},\n\"runs\":[")
}

pub fn tail(has_recordings: bool) -> String {
    format!("{}\n]}}\n", if has_recordings { "" } else { RUNS_END })
}

pub fn write(batch: Batch) -> Written {
    let mut next_event = None;
    let item = |is_first: bool, line: String| format!("{}\n{line}", if is_first { "" } else { "," });
    let lines: Vec<_> = match batch {
        Batch::Runs { is_first, runs } => runs
            .iter()
            .zip(0..)
            .map(|((summary, detail), nth)| item(is_first && nth == 0, run(summary, detail)))
            .collect(),
        Batch::Recording { is_first, session, reels, from_event } => {
            let (transcript, mut lines) = (reels.and_then(|reels| Transcript::read(&reels)), Vec::new());
            if from_event == 0 {
                let header = text(&Recording::of(&session, transcript.as_ref()));
                lines.extend(is_first.then(|| RUNS_END.to_owned()));
                // The events go inside the header's object, each on a line of its own.
                lines.push(item(is_first, format!("{},\"events\":[", &header[..header.len() - 1])));
            }
            if let Ok(transcript) = &transcript {
                let steps = transcript.steps.iter().enumerate().skip(from_event).take(BATCH_EVENTS);
                lines.extend(steps.map(|(nth, step)| item(nth == 0, text(&Event::of(step, transcript)))));
                next_event = Some(from_event + BATCH_EVENTS).filter(|next| *next < transcript.steps.len());
            }
            lines.extend(next_event.is_none().then(|| "\n]}".to_owned()));
            lines
        }
    };
    let mut pieces = Vec::<String>::new();
    for line in lines {
        match pieces.last_mut().filter(|piece| piece.len() < PIECE_BYTES) {
            Some(piece) => piece.push_str(&line),
            None => pieces.push(line),
        }
    }
    Written { pieces, next_event }
}

fn run(summary: &RunSummary, detail: &Result<RunDetail, String>) -> String {
    let analysis = detail.as_ref().ok().map(|detail| Analysis {
        keys: (&detail.keys).into(),
        trouble_words: &detail.trouble_words,
        facts: &detail.facts,
        timeline: &detail.timeline,
        xp_parts: &detail.xp,
        scrap: detail.scrap,
        badges: &detail.badges,
    });
    let (wpm, accuracy, date) = (summary.tally.wpm(), summary.tally.accuracy(), timestamp(summary.unix_seconds));
    text(&Run { summary, date, wpm, accuracy, analysis, problem: detail.as_ref().err() })
}

#[derive(Serialize)]
struct Findings {
    wpm: Option<f32>,
    accuracy: Option<f32>,
    #[serde(flatten)]
    measured: Measured,
    targets: Vec<TargetResult>,
    patterns: Patterns,
}

#[derive(Serialize)]
struct Recording<'a> {
    number: u32,
    run: Option<u32>,
    date: String,
    #[serde(flatten)]
    heading: &'a Heading,
    status: Status,
    duration_ms: u32,
    is_cut: bool,
    metric: &'static str,
    #[serde(flatten)]
    findings: Option<Findings>,
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<&'a String>,
}

impl<'a> Recording<'a> {
    fn of(session: &'a Session, transcript: Result<&Transcript, &'a String>) -> Self {
        let findings = transcript.ok().map(|transcript| {
            let (measured, mut patterns) = (transcript.measured(Filter::All), Patterns::default());
            patterns.add(transcript, Filter::All);
            let (wpm, accuracy) = (measured.wpm(), measured.tally.charted_accuracy());
            Findings { wpm, accuracy, measured, targets: transcript.results(Filter::All), patterns }
        });
        let Session { number, run, status, duration_ms, is_cut, unix_seconds, ref heading, .. } = *session;
        let (date, problem) = (timestamp(unix_seconds), transcript.err());
        Self { number, run, date, heading, status, duration_ms, is_cut, metric: METRIC, findings, problem }
    }
}

/// What is worked out of a key, so that a reader need not join it to its target.
#[derive(Serialize)]
struct Context {
    scope: Scope,
    before: Option<char>,
    expected: Option<char>,
    after: Option<char>,
    latency_ms: Option<u32>,
}

#[derive(Serialize)]
struct Event<'a> {
    at_ms: u32,
    wall_ms: u64,
    #[serde(flatten)]
    deed: &'a Deed,
    #[serde(flatten)]
    context: Option<Context>,
}

impl<'a> Event<'a> {
    fn of(step: &'a Step, transcript: &Transcript) -> Self {
        let context = matches!(step.deed, Deed::Key { .. }).then(|| {
            let around = transcript.context(step);
            let (before, expected, after) = around.map_or((None, None, None), |(a, b, c)| (a, Some(b), c));
            Context { scope: transcript.scope_of(step), before, expected, after, latency_ms: step.latency_ms }
        });
        Self { at_ms: step.at_ms, wall_ms: step.wall_ms, deed: &step.deed, context }
    }
}
