//! Hands runs and recordings to the host as one JSON file. A job writes each batch, and the host adds each piece to the
//! file as it comes, so no tick holds more than a little of it.

use crate::{
    content::Tables,
    json::{self, Batch},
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
use typing_contracts::{history::ReadHistory, recording::Session};

/// The host adds to a draft for as long as a name ends with this.
const UNFINISHED: &str = ".part";

#[derive(Serialize, Deserialize)]
struct Underway {
    ticket: Ticket,
    name: String,
    /// The numbers of its runs, and the first that has not been read.
    runs: Range<u32>,
    next_run: u32,
    /// Its recordings, and how many have been read.
    sessions: Vec<Session>,
    sessions_read: usize,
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
        let Some(session) = self.sessions.get(self.sessions_read).cloned() else { return Ok(None) };
        self.sessions_read += 1;
        let reels = study::reels(session.number, ctx);
        Ok(Some(Batch::Recording { is_first: self.sessions_read == 1, session, reels }))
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
            self.write(self.name.clone(), json::tail(!self.sessions.is_empty()), ctx);
        }
        Ok(())
    }

    fn contents(&self) -> String {
        let counts = [(self.runs.len(), "run"), (self.sessions.len(), "recording")];
        let said = counts
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, noun)| format!("{} {noun}{}", figures(count as u64), if count == 1 { "" } else { "s" }));
        said.collect::<Vec<_>>().join(" and ")
    }
}

/// The job.
pub fn write((ticket, batch): (Ticket, Batch)) -> (Ticket, Vec<String>) {
    (ticket, json::pieces(batch))
}

#[derive(Default, Serialize, Deserialize)]
pub struct Exporter {
    underway: Option<Underway>,
}

impl Exporter {
    /// From 0 to 1, while an export is under way.
    pub fn headway(&self) -> Option<f32> {
        let Underway { runs, next_run, sessions, sessions_read, .. } = self.underway.as_ref()?;
        Some(((next_run - runs.start) as usize + sessions_read) as f32 / (runs.len() + sessions.len()) as f32)
    }

    pub fn start(&mut self, name: String, runs: Range<u32>, sessions: Vec<Session>, ctx: &mut Ctx) {
        if self.underway.is_some() || runs.is_empty() && sessions.is_empty() {
            return;
        }
        // An empty piece starts the draft afresh.
        let pieces = [String::new(), json::head(&ctx.get().unwrap_or_default())].into();
        let (ticket, next_run) = (Ticket(ctx.rng().u64()), runs.start);
        let (sessions_read, is_job_running, is_host_writing, is_ending) = Default::default();
        self.underway = Some(Underway {
            ticket,
            name,
            runs,
            next_run,
            sessions,
            sessions_read,
            pieces,
            is_job_running,
            is_host_writing,
            is_ending,
        });
        self.advance(ctx);
    }

    pub fn append(&mut self, (ticket, pieces): (Ticket, Vec<String>), ctx: &mut Ctx) {
        let Some(underway) = self.underway.as_mut().filter(|underway| underway.ticket == ticket) else { return };
        underway.pieces.extend(pieces);
        underway.is_job_running = false;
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
