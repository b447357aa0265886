//! Untrusted mods. Each instance lives in a confined child process, behind the same calls.

mod guest;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(all(test, target_os = "linux"))]
mod tests;
#[cfg(not(target_os = "linux"))]
mod unsupported;
mod wire;

pub use guest::serve;
#[cfg(target_os = "linux")]
use linux as system;
#[cfg(not(target_os = "linux"))]
use unsupported as system;
pub use wire::{Ask, Said};

use crate::{
    library::{Build, log_line},
    schema::Reader,
    world::Router,
};
use keel_abi::{Buffer, CallStatus, Fault, Letter, Services};
use keel_contracts::{
    manifest::{Use, Wake},
    protocol::{self, RowKey},
    topic::Kind,
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};
use wire::{Channel, Order};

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
        let (child, channel) = system::spawn(&self.program, &self.library)
            .map_err(|error| Fault::new(format!("{CANNOT_CONFINE}: {error}")))?;
        let name =
            crate::feature_name(&self.library).unwrap_or_default().split('.').next().unwrap_or_default().to_owned();
        let mut process = Process { child, channel, name, log_lines: 0, frame: Vec::new() };
        let done = process.order(order, Instant::now() + patience, out)?;
        Ok((process, done))
    }
}

struct Process {
    child: std::process::Child,
    channel: Channel,
    name: String,
    log_lines: u32,
    frame: Vec<u8>,
}

impl Process {
    /// Gives an order that needs no services.
    fn order(&mut self, order: &Order, deadline: Instant, out: &mut Buffer) -> Result<bool, Fault> {
        self.send(order, deadline)?;
        loop {
            match self.receive(deadline)? {
                Some(Said::Done { reply, success, .. }) => {
                    out.push(reply);
                    return Ok(success);
                }
                Some(_) => return Err(Fault::new("it spoke out of turn")),
                None => {}
            }
        }
    }

    fn send(&mut self, order: &Order, deadline: Instant) -> Result<(), Fault> {
        self.channel.send(order, Some(deadline)).map_err(|error| obituary(&mut self.child, &error))
    }

    /// The next thing that it says, or nothing if that was a log line.
    fn receive(&mut self, deadline: Instant) -> Result<Option<Said<'_>>, Fault> {
        self.channel.receive(&mut self.frame, Some(deadline)).map_err(|error| obituary(&mut self.child, &error))?;
        match postcard::from_bytes(&self.frame).map_err(|_| Fault::new("it sent a malformed message"))? {
            Said::Log { level, text } => {
                self.log_lines += 1;
                if self.log_lines <= LOG_LINES_PER_STEP {
                    log_line(level, &self.name, clip(text, 2000));
                }
                Ok(None)
            }
            Said::Fault { message, location, backtrace } => Err(Fault::at(
                clip(message, 2000).to_owned(),
                clip(location, 500).to_owned(),
                clip(backtrace, 16_000).to_owned(),
            )),
            said => Ok(Some(said)),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn clip(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

fn obituary(child: &mut std::process::Child, error: &std::io::Error) -> Fault {
    use std::io::ErrorKind;
    Fault::new(match error.kind() {
        ErrorKind::TimedOut => "it held up the game for too long, and was ended".to_owned(),
        ErrorKind::InvalidData => format!("it sent a message of more than {} MiB", wire::MAX_SAID_BYTES >> 20),
        _ => child.kill().and_then(|()| child.wait()).map_or_else(|error| error.to_string(), system::cause_of_death),
    })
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

fn malformed(topic: &str) -> Fault {
    Fault::new(format!("it sent a malformed message on `{topic}`"))
}

fn undeclared() -> Fault {
    Fault::new("it used a topic in a way that its manifest does not declare")
}

/// Counts the messages in an outbox, each of which a trusted listener could decode.
pub fn check_outbox(uses: &[Use], outbox: &[u8]) -> Result<u64, Fault> {
    let (mut at, mut messages) = (0, 0);
    while at < outbox.len() {
        let (header, payload) =
            protocol::next_run(outbox, &mut at).ok_or_else(|| Fault::new("it sent a malformed message"))?;
        let used = uses.get(header.slot as usize).filter(|used| used.roles.provides && used.topic.kind != Kind::Call);
        let topic = &used.ok_or_else(undeclared)?.topic;
        let payload = match topic.kind {
            Kind::Event | Kind::Output | Kind::Request => Some(&outbox[payload]),
            Kind::Table => outbox[payload].get(size_of::<RowKey>()..).filter(|_| header.count <= 1),
            _ => Some(&outbox[payload]).filter(|_| header.count <= 1),
        };
        messages += u64::from(header.count.max(1));
        if messages > MESSAGES_PER_STEP {
            break;
        }
        payload
            .and_then(|payload| Reader::check(&topic.schema, payload, header.count).ok())
            .ok_or_else(|| malformed(&topic.name))?;
    }
    Ok(messages)
}

fn serve_ask(
    build: &Build,
    router: &mut Router,
    outbox: &mut Buffer,
    ask: &Ask,
    reply: &mut Buffer,
) -> Result<(u8, Vec<u64>), Fault> {
    let topic = |slot: u32, kinds: &[Kind]| {
        let is_declared = |used: &&Use| used.roles.consumes || used.roles.provides && used.topic.kind != Kind::Call;
        let used =
            build.manifest.uses.get(slot as usize).filter(is_declared).filter(|used| kinds.contains(&used.topic.kind));
        used.map(|used| &used.topic).ok_or_else(undeclared)
    };
    let status = match *ask {
        Ask::Read { slot, entity } => {
            topic(slot, &[Kind::State, Kind::Table]).map(|_| router.read(outbox, slot, entity, reply).into())?
        }
        Ask::Rows { slot } => {
            let rows = topic(slot, &[Kind::Table]).map(|_| router.rows(outbox, slot))?;
            reply.push(rows.bytes());
            return Ok((0, rows.entities().to_vec()));
        }
        Ask::Call { slot, count, requests } => {
            let topic = topic(slot, &[Kind::Call])?;
            Reader::check(&topic.schema, requests, count).map_err(|_| malformed(&topic.name))?;
            let status: CallStatus = router.call(outbox, slot, count, &Buffer::from(requests), reply);
            status as u8
        }
        Ask::Request(request) => {
            let request = postcard::from_bytes(request).map_err(|_| Fault::new("it sent a malformed request"))?;
            if let protocol::Request::Claims { slot } = request {
                topic(slot, &[Kind::Claim])?;
            }
            router.vet(&request).map_err(Fault::new)?;
            router.serve(outbox, request, reply);
            0
        }
    };
    Ok((status, Vec::new()))
}
