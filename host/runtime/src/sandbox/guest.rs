//! Inside a confined process: opens the mod, and stands in for the host.

use super::{
    CANNOT_CONFINE, system,
    wire::{Ask, Channel, Order, Said},
};
use crate::library::open;
use keel_abi::{Buffer, CallStatus, Clock, Fault, Host, Instance, Letter, Library, LogSink, RowSource, Rows, Services};
use parking_lot::Mutex;
use std::{
    path::Path,
    process::exit,
    sync::{Arc, OnceLock},
};

static CHANNEL: OnceLock<Mutex<Channel>> = OnceLock::new();

/// Confines this process, and only then opens `library` and obeys the host until it goes.
pub fn serve(library: &Path) -> ! {
    let Some(socket) = system::inherited_socket() else { exit(1) };
    CHANNEL.get_or_init(|| Mutex::new(Channel::new(socket)));
    let opened = system::confine(library)
        .map_err(|error| format!("{CANNOT_CONFINE}: {error}"))
        .and_then(|()| open(library, LogSink::new(|level, _, text| say(&Said::Log { level, text }))));
    let (mut guest, mut frame, mut reply) = (Guest::default(), Vec::new(), Buffer::default());
    loop {
        let order = hear(&mut frame);
        reply.clear();
        guest.outbox.clear();
        match opened.clone().map_err(Fault::new).and_then(|library| guest.obey(library, order, &mut reply)) {
            Ok(success) => say(&Said::Done { outbox: &guest.outbox, reply: &reply, success }),
            Err(fault) => {
                say(&Said::Fault { message: fault.message(), location: fault.location(), backtrace: fault.backtrace() })
            }
        }
    }
}

fn say(said: &Said) {
    if CHANNEL.wait().lock().send(said, None).is_err() {
        exit(0);
    }
}

fn hear(frame: &mut Vec<u8>) -> Order<'_> {
    let received = CHANNEL.wait().lock().receive(frame, None);
    received.ok().and_then(|()| postcard::from_bytes(frame).ok()).unwrap_or_else(|| exit(0))
}

#[derive(Default)]
struct Guest {
    instance: Option<Instance>,
    outbox: Buffer,
    /// The order's bytes, aligned.
    inbox: Buffer,
    proxy: Proxy,
}

impl Guest {
    fn obey(&mut self, library: Library, order: Order, reply: &mut Buffer) -> Result<bool, Fault> {
        let Self { instance, outbox, inbox, proxy } = self;
        let at = |[tick, game_tick]: [u64; 2]| Clock { tick, game_tick };
        inbox.clear();
        match (order, instance.as_mut()) {
            (Order::Describe, _) => library.describe(reply)?,
            (Order::Work(job), _) => library.work(job, reply)?,
            (Order::Create(setup), _) => *instance = library.create(setup, reply)?,
            (Order::Destroy, _) => instance.take().map_or(Ok(()), Instance::destroy)?,
            (Order::Control(request), Some(instance)) => instance.control(request, reply)?,
            (Order::Deliver { clock, letters, bytes }, Some(instance)) => {
                let letters: Vec<_> = letters
                    .into_iter()
                    .map(|[handler, count, start, end]| Letter { handler, count, start, end })
                    .collect();
                inbox.push(bytes);
                instance.deliver(&mut Host::new(proxy, outbox, at(clock)), &letters, inbox)?;
            }
            (Order::Answer { clock, handler, count, requests }, Some(instance)) => {
                inbox.push(requests);
                instance.answer(&mut Host::new(proxy, outbox, at(clock)), handler, count, inbox, reply)?;
            }
            _ => exit(1),
        }
        Ok(instance.is_some())
    }
}

/// Each service is a round trip to the host.
#[derive(Default)]
struct Proxy(Vec<u8>);

struct Copied(Vec<u64>, Buffer);

impl RowSource for Copied {
    fn rows(&self) -> (&[u64], &[u8]) {
        (&self.0, &self.1)
    }
}

impl Proxy {
    fn ask(&mut self, outbox: &mut Buffer, ask: Ask, out: &mut Buffer) -> (u8, Vec<u64>) {
        say(&Said::Ask { outbox, ask });
        outbox.clear();
        let Order::Reply { status, entities, bytes } = hear(&mut self.0) else { exit(1) };
        out.push(bytes);
        (status, entities)
    }
}

impl Services for Proxy {
    fn read(&mut self, outbox: &mut Buffer, slot: u32, entity: u64, out: &mut Buffer) -> bool {
        self.ask(outbox, Ask::Read { slot, entity }, out).0 != 0
    }

    fn rows(&mut self, outbox: &mut Buffer, slot: u32) -> Rows {
        let mut bytes = Buffer::default();
        let (_, entities) = self.ask(outbox, Ask::Rows { slot }, &mut bytes);
        Rows::new(Arc::new(Copied(entities, bytes)))
    }

    fn call(&mut self, outbox: &mut Buffer, slot: u32, count: u32, requests: &[u8], out: &mut Buffer) -> CallStatus {
        let (status, _) = self.ask(outbox, Ask::Call { slot, count, requests }, out);
        [CallStatus::Answered, CallStatus::Absent]
            .into_iter()
            .find(|known| *known as u8 == status)
            .unwrap_or(CallStatus::Faulted)
    }

    fn request(&mut self, outbox: &mut Buffer, request: &[u8], out: &mut Buffer) {
        self.ask(outbox, Ask::Request(request), out);
    }
}
