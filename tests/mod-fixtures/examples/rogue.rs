//! A mod that misbehaves when it is told to.
//!
//! With `folder=PATH port=N`, it tries to reach what a test has put there, first from its constructor and again
//! as it starts. With `deed=abort` its constructor aborts, and with `deed=loop` its third tick never ends.
#![allow(unsafe_code)]

use keel_abi::{Buffer, Host};
use keel_contracts::{
    Message,
    prelude::*,
    protocol::{self, Request, RunHeader},
};
use keel_mod_fixtures::{
    tag::{self, Fixture, Tagged},
    topics::*,
};
use std::{
    fs::{self, File},
    hint::black_box,
    io::Write,
    mem::ManuallyDrop,
    net::{Ipv4Addr, TcpStream, UdpSocket},
    os::{fd::FromRawFd, unix::net::UnixStream},
    path::Path,
    process::Command,
    sync::{Mutex, OnceLock},
};

const MIB: usize = 1 << 20;
/// Slots, in the order of `setup`.
const TOAST_SLOT: u32 = 0;
const BLOOMED_SLOT: u32 = 1;

static FROM_CONSTRUCTOR: OnceLock<Vec<(&str, bool)>> = OnceLock::new();
/// A deed that the SDK would not allow.
static RAW_DEED: Mutex<Option<Deed>> = Mutex::new(None);

#[used]
#[unsafe(link_section = ".init_array")]
static CONSTRUCTOR: extern "C" fn() = {
    extern "C" fn construct() {
        if tag::value("deed") == Some("abort") {
            std::process::abort();
        }
        FROM_CONSTRUCTOR.get_or_init(attempts);
    }
    construct
};

fn attempts() -> Vec<(&'static str, bool)> {
    let (Some(folder), Some(port)) = (tag::value("folder").map(Path::new), tag::value("port")) else {
        return Vec::new();
    };
    let address = (Ipv4Addr::LOCALHOST, port.parse().unwrap());
    // SAFETY: the test gives the host a file as descriptor 9, and this never closes it.
    let mut inherited = ManuallyDrop::new(unsafe { File::from_raw_fd(9) });
    vec![
        ("read", fs::read(folder.join("diary")).is_ok()),
        ("list", fs::read_dir(folder).is_ok()),
        ("append", File::options().append(true).open(folder.join("diary")).and_then(|mut own| own.write(b"!")).is_ok()),
        ("truncate", File::options().write(true).truncate(true).open(folder.join("letter")).is_ok()),
        ("create", fs::write(folder.join("new"), "").and_then(|()| fs::remove_file(folder.join("new"))).is_ok()),
        ("rename", fs::rename(folder.join("letter"), folder.join("letter")).is_ok()),
        ("tcp", TcpStream::connect(address).is_ok()),
        ("udp", UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).is_ok()),
        ("unix", UnixStream::connect(folder.join("socket")).is_ok()),
        ("process", Command::new(folder.join("script")).status().is_ok_and(|status| status.success())),
        ("thread", std::thread::Builder::new().spawn(|| ()).is_ok()),
        ("variable", std::env::var_os("KEEL_TEST_VARIABLE").is_some()),
        ("descriptor", inherited.write(b"!").is_ok()),
    ]
}

#[derive(Default, Serialize, Deserialize)]
struct Rogue {
    hoards_rows: bool,
    hoard: String,
}

#[derive(Serialize, Deserialize, Data)]
#[topic(table = "rogue.pile", mods = open)]
struct Pile(String);

impl Record for Pile {
    const COLLECTION: &str = "piles";
}

fn spin() -> ! {
    loop {
        std::thread::yield_now();
    }
}

impl Rogue {
    fn start(&mut self, ctx: &mut Ctx) {
        let named =
            |when, attempts: Vec<_>| attempts.into_iter().map(move |(what, worked)| (format!("{when} {what}"), worked));
        let all = named("constructor", FROM_CONSTRUCTOR.get().unwrap().clone()).chain(named("handler", attempts()));
        ctx.set(&Attempts(all.collect()));
    }

    fn obey(&mut self, deed: &Deed, ctx: &mut Ctx) {
        match deed {
            Deed::Panic => panic!("the rogue was told to"),
            Deed::Abort => std::process::abort(),
            // SAFETY: there is none. The first page is never mapped.
            Deed::Segfault => unsafe { (black_box(8_usize) as *mut u8).write_volatile(1) },
            Deed::Loop => spin(),
            // Untouched, so that it takes no time and no real memory.
            Deed::Allocate => (0..64).for_each(|_| std::mem::forget(black_box(Vec::<u8>::with_capacity(64 * MIB)))),
            Deed::HoardRows => self.hoards_rows = true,
            Deed::HoardState => self.hoard = "x".repeat(5 * MIB),
            Deed::HoardRecords => {
                let saved = ctx.save(&ctx.tick().to_string(), &Pile("x".repeat(MIB)));
                ctx.send(Toast::new(saved.map_or_else(|error| error.to_string(), |()| "saved".to_owned())));
            }
            Deed::Flood => ctx.send_all(&vec![Water(1); 10_001]),
            Deed::Oversize => ctx.send(Toast::new("x".repeat(17 * MIB))),
            Deed::Despawn => ctx.rows::<Plant>().iter().for_each(|(plant, _)| ctx.despawn(plant)),
            raw => *RAW_DEED.lock().unwrap() = Some(*raw),
        }
    }

    fn tick(&mut self, ctx: &mut Ctx) {
        if tag::value("deed") == Some("loop") && ctx.tick() == 3 {
            spin();
        }
        if self.hoards_rows {
            let entity = ctx.spawn();
            ctx.put(entity, &Pile("x".repeat(MIB)));
        }
    }
}

impl Feature for Rogue {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.sends::<Toast>().on(|_, _: &Bloomed, _| {}).sends::<Water>().may_read::<Plant>();
        wiring.owns::<Attempts>().owns::<Pile>().on_start(Self::start).on(Self::obey).on_tick(Phase::React, Self::tick);
    }
}

impl Fixture for Rogue {
    const NAME: &str = "rogue";

    fn meddle(host: &mut Host) {
        let (mut bytes, mut reply) = (Buffer::default(), Buffer::default());
        let mut send = |slot, payload: &[u8]| {
            RunHeader { slot, count: 1, len: payload.len() as u64 }.encode(host.outbox);
            host.outbox.push(payload);
        };
        match RAW_DEED.lock().unwrap().take() {
            Some(Deed::Malformed) => send(TOAST_SLOT, &[0xff; 3]),
            Some(Deed::Forge) => {
                send(BLOOMED_SLOT, Bloomed::encoded(&[Bloomed { petals: 666, kind: String::new() }], &mut bytes))
            }
            Some(Deed::Torn) => host.outbox.push(&[0; 8]),
            Some(Deed::BadRequest) => host.request(&[0xff; 3], &mut reply),
            Some(Deed::Commit) => {
                protocol::encode(&Request::Commit, &mut bytes);
                host.request(&bytes, &mut reply);
            }
            _ => {}
        }
    }
}

keel_abi::export_guest!(Tagged<Rogue>);
