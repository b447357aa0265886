//! Untrusted mods. Each instance lives in a confined child process, behind the same calls.

mod customs;
mod guest;
#[cfg(target_os = "linux")]
mod linux;
mod process;
#[cfg(all(test, target_os = "linux"))]
mod tests;
#[cfg(not(target_os = "linux"))]
mod unsupported;
mod wire;

pub use customs::check_outbox;
pub use guest::serve;
#[cfg(target_os = "linux")]
use linux as system;
#[cfg(not(target_os = "linux"))]
use unsupported as system;
pub use wire::{Ask, Said};

use crate::{library::Build, schema::Reader, world::Router};
use customs::{malformed, serve_ask};
use keel_abi::{Buffer, Fault, Letter};
use keel_contracts::manifest::Wake;
use process::Process;
use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};
use wire::Order;

/// How long a mod may hold up the game at once. Each tick and frame gives some of it back.
const PATIENCE: Duration = Duration::from_secs(1);
const PATIENCE_PER_STEP: Duration = Duration::from_millis(16);
/// How long it may take to load, or to run a job. Neither holds up the game.
const LOAD_PATIENCE: Duration = Duration::from_secs(10);
const JOB_PATIENCE: Duration = Duration::from_secs(60);
/// What it may send in one tick or frame.
const MESSAGES_PER_STEP: u64 = 10_000;
const BYTES_PER_STEP: u64 = 4 << 20;
const LOG_LINES_PER_STEP: u32 = 16;
/// The host keeps a minute of copies of its saved state, and of its state topics, claims and rows.
const SAVED_BYTES: usize = 4 << 20;
const HELD_BYTES: usize = 16 << 20;

/// How the message opens when a mod fails through no fault of its own.
pub const CANNOT_CONFINE: &str = "this system cannot confine it";

/// A library that is opened only under confinement.
pub struct Confined {
    program: PathBuf,
    library: PathBuf,
}

impl Confined {
    pub fn new(program: &Path, library: &Path) -> Self {
        Self { program: program.to_owned(), library: library.to_owned() }
    }

    pub fn describe(&self) -> Result<Vec<u8>, String> {
        let mut manifest = Buffer::default();
        self.run(&Order::Describe, LOAD_PATIENCE, &mut manifest)
            .map(|_| manifest.to_vec())
            .map_err(|fault| fault.to_string())
    }

    pub fn create(&self, build: Arc<Build>, setup: &[u8], report: &mut Buffer) -> Result<Option<Sandbox>, Fault> {
        let (mut process, created) = self.run(&Order::Create(setup), LOAD_PATIENCE, report)?;
        process.name.clone_from(&build.manifest.name);
        Ok(created.then(|| Sandbox {
            process,
            build,
            patience: PATIENCE,
            step: 0,
            messages: 0,
            bytes: 0,
            batch: Buffer::default(),
            core: None,
        }))
    }

    pub fn work(&self, job: &[u8], result: &mut Buffer) -> Result<(), Fault> {
        self.run(&Order::Work(job), JOB_PATIENCE, result).map(drop)
    }

    fn run(&self, order: &Order, patience: Duration, out: &mut Buffer) -> Result<(Process, bool), Fault> {
        let mut process = Process::spawn(&self.program, &self.library)?;
        let done = process.order(order, Instant::now() + patience, out)?;
        Ok((process, done))
    }
}

/// An instance in a confined process. Nothing that it says reaches the router unchecked.
pub struct Sandbox {
    process: Process,
    build: Arc<Build>,
    patience: Duration,
    /// The tick or frame that the counts below are for.
    step: u64,
    messages: u64,
    bytes: u64,
    batch: Buffer,
    /// The processor core that it was last put on.
    core: Option<usize>,
}

impl Sandbox {
    pub fn deliver(
        &mut self,
        router: &mut Router,
        outbox: &mut Buffer,
        letters: &[Letter],
        bytes: &[u8],
    ) -> Result<(), Fault> {
        // The round's other bytes are not this mod's to see.
        let mut batch = std::mem::take(&mut self.batch);
        batch.clear();
        let own = |letter: &Letter| {
            batch.align();
            let start = batch.len() as u32;
            batch.push(&bytes[letter.start as usize..letter.end as usize]);
            [letter.handler, letter.count, start, batch.len() as u32]
        };
        let letters = letters.iter().map(own).collect();
        let clock = [router.clock.tick, router.clock.game_tick];
        let outcome =
            self.converse(router, outbox, &Order::Deliver { clock, letters, bytes: &batch }, &mut Buffer::default());
        self.batch = batch;
        outcome
    }

    pub fn answer(
        &mut self,
        router: &mut Router,
        outbox: &mut Buffer,
        handler: u32,
        count: u32,
        requests: &[u8],
        out: &mut Buffer,
    ) -> Result<(), Fault> {
        let (clock, start) = ([router.clock.tick, router.clock.game_tick], out.len());
        self.converse(router, outbox, &Order::Answer { clock, handler, count, requests }, out)?;
        let Wake::Call(slot) = self.build.manifest.handlers[handler as usize] else { return Ok(()) };
        let topic = &self.build.topics[slot as usize];
        topic
            .reply
            .iter()
            .try_for_each(|schema| Reader::check(schema, &out[start..], count))
            .map_err(|_| malformed(&topic.name))
    }

    pub fn control(&mut self, request: &[u8], out: &mut Buffer) -> Result<(), Fault> {
        self.timed(|this, deadline| this.process.order(&Order::Control(request), deadline, out).map(drop))?;
        if out.len() > SAVED_BYTES {
            return Err(Fault::new(format!("its saved state is more than {} MiB", SAVED_BYTES >> 20)));
        }
        Ok(())
    }

    pub fn destroy(mut self) -> Result<(), Fault> {
        self.timed(|this, deadline| this.process.order(&Order::Destroy, deadline, &mut Buffer::default()).map(drop))
    }

    fn timed(&mut self, work: impl FnOnce(&mut Self, Instant) -> Result<(), Fault>) -> Result<(), Fault> {
        let started = Instant::now();
        let outcome = work(self, started + self.patience.max(PATIENCE_PER_STEP));
        self.patience = self.patience.saturating_sub(started.elapsed());
        outcome
    }

    fn converse(
        &mut self,
        router: &mut Router,
        outbox: &mut Buffer,
        order: &Order,
        out: &mut Buffer,
    ) -> Result<(), Fault> {
        system::bring_near(&self.process.child, &mut self.core);
        if self.step != router.step {
            let steps = u32::try_from(router.step.wrapping_sub(self.step)).unwrap_or(u32::MAX);
            self.patience = (self.patience + PATIENCE_PER_STEP * steps).min(PATIENCE);
            (self.step, self.messages, self.bytes, self.process.log_lines) = (router.step, 0, 0, 0);
            if router.held_bytes() > HELD_BYTES {
                return Err(Fault::new(format!("its topics hold more than {} MiB", HELD_BYTES >> 20)));
            }
        }
        self.timed(|this, deadline| {
            let Self { process, build, messages, bytes, .. } = this;
            let mut reply = Buffer::default();
            process.send(order, deadline)?;
            loop {
                let (sent, ask) = match process.receive(deadline)? {
                    Some(Said::Done { outbox, reply, .. }) => {
                        out.push(reply);
                        (outbox, None)
                    }
                    Some(Said::Ask { outbox, ask }) => (outbox, Some(ask)),
                    _ => continue,
                };
                *messages += check_outbox(&build.manifest.uses, sent)?;
                if let Some(Ask::Call { count, .. }) = &ask {
                    *messages += u64::from(*count);
                }
                *bytes += (sent.len() + ask.as_ref().map_or(0, Ask::len)) as u64;
                if *messages > MESSAGES_PER_STEP || *bytes > BYTES_PER_STEP {
                    let limit = format!("{MESSAGES_PER_STEP} messages or {} MiB", BYTES_PER_STEP >> 20);
                    return Err(Fault::new(format!("it flooded the router: more than {limit} in one tick")));
                }
                outbox.push(sent);
                outbox.align();
                let Some(ask) = ask else { return Ok(()) };
                reply.clear();
                let (status, entities) = serve_ask(build, router, outbox, &ask, &mut reply)?;
                process.send(&Order::Reply { status, entities, bytes: &reply }, deadline)?;
            }
        })
    }
}
