//! Hands runs and recordings to the host as one JSON file. A job writes each batch, and the host adds each piece to the
//! file as it comes, so no tick holds more than a little of it.

use crate::{
    content::Tables,
    json::{self, Batch, Written},
    study,
};
use keel_contracts::{
    prelude::*,
    text::figures,
    topics::{
        Ticket, Tone,
        files::{Export, Exported},
    },
};
use std::{collections::VecDeque, ops::Range};
use typing_contracts::{
    history::ReadHistory,
    recording::{ReadSessions, Session},
};

/// The host adds to a draft for as long as a name ends with this.
const UNFINISHED: &str = ".part";

/// The recordings' sessions are read this many numbers at a time.
const SESSIONS_AT_ONCE: u32 = 128;

#[derive(Default, Serialize, Deserialize)]
struct Underway {
    ticket: Ticket,
    name: String,
    /// The numbers of its runs, and the first that has not been read.
    runs: Range<u32>,
    next_run: u32,
    /// The same of its recordings, some of which may have been deleted.
    recordings: Range<u32>,
    next_recording: u32,
    /// Those that have been read and not written, and how many were written before them.
    sessions: VecDeque<Session>,
    sessions_written: usize,
    /// How many events of the first of those are written.
    events_written: usize,
    /// The pieces that wait for the host.
    pieces: VecDeque<String>,
    is_job_running: bool,
    is_host_writing: bool,
    is_ending: bool,
}

impl Underway {
    fn next_batch(&mut self, ctx: &mut Ctx) -> Result<Option<Batch>, String> {
        if self.runs.contains(&self.next_run) {
            let count = ctx.content::<Tables>().rules.export_batch_runs.min(self.runs.end - self.next_run);
            let is_first = self.next_run == self.runs.start;
            self.next_run += count;
            let history = study::history(ReadHistory { game: None, through: self.next_run - 1, count }, ctx)?;
            let runs = history.runs.into_iter().map(|run| (run.clone(), study::detail(run.number, ctx))).collect();
            return Ok(Some(Batch::Runs { is_first, runs }));
        }
        while self.sessions.is_empty() && self.recordings.contains(&self.next_recording) {
            let first = self.next_recording;
            self.next_recording = first.saturating_add(SESSIONS_AT_ONCE).min(self.recordings.end);
            self.sessions = study::sessions(ReadSessions::numbered(first, self.next_recording - 1), ctx)?.listed.into();
        }
        let Some(session) = self.sessions.front().cloned() else { return Ok(None) };
        let (reels, from_event) = (study::reels(session.number, ctx), self.events_written);
        Ok(Some(Batch::Recording { is_first: self.sessions_written == 0, session, reels, from_event }))
    }

    /// A long recording takes several batches.
    fn append(&mut self, Written { pieces, next_event }: Written) {
        self.pieces.extend(pieces);
        self.is_job_running = false;
        self.events_written = next_event.unwrap_or(0);
        if next_event.is_none() && self.sessions.pop_front().is_some() {
            self.sessions_written += 1;
        }
    }

    fn write(&mut self, name: String, text: String, ctx: &mut Ctx) {
        self.is_host_writing = true;
        ctx.send(Export { ticket: self.ticket, name, text });
    }

    /// Keeps both the host and a job busy, and never gets more than a batch ahead of the host.
    fn advance(&mut self, ctx: &mut Ctx) -> Result<(), String> {
        if !self.is_host_writing
            && let Some(text) = self.pieces.pop_front()
        {
            self.write(format!("{}{UNFINISHED}", self.name), text, ctx);
        }
        if !self.pieces.is_empty() || self.is_job_running {
            return Ok(());
        }
        if let Some(batch) = self.next_batch(ctx)? {
            self.is_job_running = true;
            ctx.start_job((self.ticket, batch));
        } else if !self.is_host_writing {
            self.is_ending = true;
            self.write(self.name.clone(), json::tail(self.sessions_written > 0), ctx);
        }
        Ok(())
    }

    fn contents(&self) -> String {
        let counts = [(self.runs.len(), "run"), (self.sessions_written, "recording")];
        let said = counts
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, noun)| format!("{} {noun}{}", figures(count as u64), if count == 1 { "" } else { "s" }));
        said.collect::<Vec<_>>().join(" and ")
    }
}

/// The job.
pub fn write((ticket, batch): (Ticket, Batch)) -> (Ticket, Written) {
    (ticket, json::write(batch))
}

#[derive(Default, Serialize, Deserialize)]
pub struct Exporter {
    underway: Option<Underway>,
}

impl Exporter {
    /// From 0 to 1, while an export is under way.
    pub fn headway(&self) -> Option<f32> {
        let Underway { runs, next_run, recordings, next_recording, sessions, .. } = self.underway.as_ref()?;
        let done = (next_run - runs.start + next_recording - recordings.start) as usize - sessions.len();
        Some(done as f32 / (runs.len() + recordings.len()) as f32)
    }

    pub fn start(&mut self, name: String, runs: Range<u32>, recordings: Range<u32>, ctx: &mut Ctx) {
        if self.underway.is_some() || runs.is_empty() && recordings.is_empty() {
            return;
        }
        // An empty piece starts the draft afresh.
        let pieces = [String::new(), json::head(&ctx.get().unwrap_or_default())].into();
        let (ticket, next_run, next_recording) = (Ticket(ctx.rng().u64()), runs.start, recordings.start);
        self.underway =
            Some(Underway { ticket, name, runs, next_run, recordings, next_recording, pieces, ..Underway::default() });
        self.advance(ctx);
    }

    pub fn append(&mut self, (ticket, written): (Ticket, Written), ctx: &mut Ctx) {
        let Some(underway) = self.underway.as_mut().filter(|underway| underway.ticket == ticket) else { return };
        underway.append(written);
        self.advance(ctx);
    }

    pub fn hear(&mut self, exported: &Exported, ctx: &mut Ctx) {
        let Some(underway) = self.underway.as_mut().filter(|it| it.ticket == exported.ticket) else { return };
        underway.is_host_writing = false;
        match &exported.path {
            Err(why) => self.fail(why, ctx),
            Ok(path) if underway.is_ending => {
                ctx.send(Toast::new(format!("Exported {} to {path}", underway.contents())).tone(Tone::Success));
                ctx.send(ctx.content::<Tables>().look.exported.clone());
                self.underway = None;
            }
            Ok(_) => self.advance(ctx),
        }
    }

    fn advance(&mut self, ctx: &mut Ctx) {
        if let Some(Err(why)) = self.underway.as_mut().map(|underway| underway.advance(ctx)) {
            self.fail(&why, ctx);
        }
    }

    fn fail(&mut self, why: &str, ctx: &mut Ctx) {
        self.underway = None;
        ctx.send(Toast::new(why).tone(Tone::Error));
    }
}
