//! The companion API over HTTP on loopback: its answers among many accounts, and what they cost the game's ticks.

use crate::{
    net::{USHER, core},
    report::Report,
    rig::{self, Rig, percentile_ms, time},
};
use anyhow::{Context, Result, anyhow, ensure};
use keel_contracts::{
    Problem, Rng,
    protocol::{RecordKey, StoredValue},
    saved,
    topics::store::Owner,
};
use keel_net::{Porch, private};
use keel_runtime::{Folders, Records};
use keel_store::Site;
use realm_contracts::{Career, LadderForm};
use serde_json::json;
use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, TcpStream},
    sync::mpsc::{self, Sender, TryRecvError},
    thread::{self, Scope},
    time::{Duration, Instant},
};

const SERVICES: [&str; 4] = ["accounts", "companion-api", "ladder", "social"];
const GAME: [&str; 2] = ["combat", "firehand"];
const KEY: &str = "BENCH";
const CLAN_SIZE: u32 = 20;
const BOTS: u32 = 64;
/// The two sizes are asked in turn, so that both share any drift. Each turn is long enough to refill the caches.
const SAMPLE_TURNS: u32 = 10;
const SAMPLES_A_TURN: u32 = 3000;
/// The game is timed with and without requests in turn, so that both share any drift.
const TURNS: u32 = 20;
const TURN: Duration = Duration::from_secs(1);
const REQUESTS_A_SECOND: u32 = 2000;
/// So that those which come during a tick wait side by side.
const CONNECTIONS: u32 = 8;

#[derive(Clone, Copy)]
enum Ask {
    Profile,
    Search,
    Ladder,
}

const ASKS: [(Ask, &str); 3] = [(Ask::Profile, "a profile"), (Ask::Search, "a search"), (Ask::Ladder, "a ladder page")];

pub fn run(report: &mut Report) -> Result<()> {
    let features = [&SERVICES[..], &GAME].concat();
    rig::build(&features)?;
    let rig = &Rig::new()?;
    features.into_iter().chain([USHER]).try_for_each(|feature| rig.install(feature))?;
    fs::create_dir(rig.path("experiences"))?;
    let fight = [&GAME[..], &[USHER]].concat();
    let fight = format!("(features: {fight:?}, settings: {{{USHER:?}: (instances: 0, bots: {BOTS})}})");
    fs::write(rig.path("experiences/fight.ron"), fight)?;

    for ((_, ask), [few, many]) in ASKS.into_iter().zip(serve(rig, &[10_000, 100_000], 0, latencies)?) {
        report.case(&format!("{ask} of 100,000 accounts, 99th percentile"), "ms", many, 5.0);
        report.beside("the same", "ms", many, 1.5, ("10,000 accounts", few));
    }
    let (idle, busy, rate) = serve(rig, &[100_000], 1, tick_times)?;
    let case = format!("a fight of {BOTS}, at {rate:.0} requests a second");
    report.beside(&case, "ms/tick", busy, 1.1, ("no requests", idle));
    Ok(())
}

/// Five letters that no other account has, and that stand for themselves in the index of names.
fn name(account: u32) -> String {
    (0..5).map(|digit| char::from(b"abcdefghjkmnpqrs"[(account >> (4 * digit)) as usize % 16])).collect()
}

/// Each account has one character, who is ranked. Every other twenty are a clan.
fn seed(accounts: u32) -> Records {
    let (mut records, mut rng) = (Records::new(), Rng::new(1));
    let mut put = |feature: &str, collection: &str, key: &str, bytes: Vec<u8>| {
        let key = RecordKey { feature: feature.to_owned(), collection: collection.to_owned(), key: key.to_owned() };
        records.insert(key, StoredValue { version: 1, rank: 0, bytes: bytes.into() });
    };
    put("companion-api", "holders", &private::digest(KEY), saved::encode("bench"));
    let career = saved::encode(&Career { matches: 40, ..Career::default() });
    for account in 1..=accounts {
        let (own, id, clan) = (name(account), Owner(account).id(1), account / CLAN_SIZE);
        let key = format!("{account}/{id:020}");
        put(
            "accounts",
            "members",
            &account.to_string(),
            saved::encode(&json!({"name": own, "tokens": [], "epoch": 0})),
        );
        put("accounts", "names", &own, saved::encode(&account));
        let card = json!({"name": own, "order": "Fist", "level": 30, "classes": [], "armour": []});
        put("companion-api", "cards", &key, saved::encode(&card));
        put("companion-api", "totals", &key, career.clone());
        let card = json!({"name": own, "clan": (clan % 2 == 1).then_some(clan)});
        put("social", "characters", &id.to_string(), saved::encode(&card));
        if account % (2 * CLAN_SIZE) == CLAN_SIZE {
            let members =
                (account..account + CLAN_SIZE).map(|it| json!({"character": Owner(it).id(1), "name": name(it)}));
            put(
                "social",
                "clans",
                &clan.to_string(),
                saved::encode(&json!({"name": own, "members": Vec::from_iter(members)})),
            );
        }
        let form = LadderForm { name: own, score: rng.below(1_000_000).into(), ..LadderForm::default() };
        put("ladder", "entries", &format!("1/{id}"), saved::encode(&json!({"form": form})));
    }
    records
}

/// A server in real time, as `keel serve` runs it, on a core of its own.
struct Served {
    accounts: u32,
    address: String,
    /// Takes the times of the ticks since it last did. The server stops when this goes.
    tallies: Sender<Sender<Vec<Duration>>>,
}

fn start<'s>(rig: &'s Rig, accounts: u32, threads: &'s Scope<'s, '_>) -> Result<Served> {
    let folders = Folders { experiences: vec![rig.path("experiences")], ..rig.options()?.folders };
    let ((opened, address), (tallies, asked)) = (mpsc::channel(), mpsc::channel::<Sender<_>>());
    threads.spawn(move || {
        core::keep_to(core::Which::First);
        let open = || -> Result<_> {
            let said = |problem: Problem| anyhow!("{problem}");
            let station =
                crate::net::open(folders, &Site::Sqlite(rig.path(&format!("{accounts}.db"))), seed(accounts))?;
            let porch = Porch::bind((Ipv4Addr::LOCALHOST, 0).into(), keel_net::Identity::generate().map_err(said)?);
            let porch = porch.map_err(said)?;
            Ok((porch.url().replace("http://", ""), station.with_porch(porch)))
        };
        let (mut ticks, mut station) = match open() {
            Ok((address, station)) => {
                _ = opened.send(Ok(address));
                (Vec::new(), station)
            }
            Err(error) => return drop(opened.send(Err(error))),
        };
        loop {
            station.wait();
            ticks.push(time(|| station.tick()));
            match asked.try_recv() {
                Ok(reply) => _ = reply.send(std::mem::take(&mut ticks)),
                Err(TryRecvError::Empty) => {}
                Err(TryRecvError::Disconnected) => return,
            }
        }
    });
    Ok(Served { accounts, address: address.recv()??, tallies })
}

/// Runs a server for each number of accounts.
fn serve<T: Send>(rig: &Rig, accounts: &[u32], instances: u32, measure: fn(&[Served]) -> Result<T>) -> Result<T> {
    let (features, pace) = ([&SERVICES[..], &[USHER]].concat(), "(burst: 1000000, refill_seconds: 0)");
    let settings = format!("{USHER:?}: (instances: {instances}), \"companion-api\": (reads: {pace}, searches: {pace})");
    let lobby = format!("(features: {features:?}, instances: [\"fight\"], settings: {{{settings}}})");
    fs::write(rig.path("experiences/lobby.ron"), lobby)?;
    thread::scope(|threads| {
        let servers = accounts.iter().map(|accounts| start(rig, *accounts, threads)).collect::<Result<Vec<_>>>()?;
        let client = threads.spawn(move || {
            core::keep_to(core::Which::Last);
            for served in &servers {
                let (mut caller, since) = (Caller::new(served, 0)?, Instant::now());
                while let Err(error) = caller.ask(Ask::Ladder) {
                    ensure!(since.elapsed() < Duration::from_secs(120), "the board was never ready: {error}");
                    thread::sleep(Duration::from_millis(100));
                }
            }
            measure(&servers)
        });
        client.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// One connection, which is kept alive.
struct Caller {
    stream: BufReader<TcpStream>,
    accounts: u32,
    rng: Rng,
}

impl Caller {
    fn new(served: &Served, seed: u32) -> Result<Self> {
        let stream = TcpStream::connect(&served.address)?;
        stream.set_nodelay(true)?;
        Ok(Self { stream: BufReader::new(stream), accounts: served.accounts, rng: Rng::new(seed.into()) })
    }

    /// For any account or page. It fails unless the answer is a full one.
    fn ask(&mut self, ask: Ask) -> Result<Duration> {
        let account = 1 + self.rng.below(self.accounts);
        let (target, mark, count) = match ask {
            Ask::Profile => (format!("profiles/{account}"), "\"matches\":40", 1),
            Ask::Search => (format!("memberships/search?displayname={}", &name(account)[..2]), "\"place\"", 10),
            Ask::Ladder => (format!("leaderboards/ladder?page={}", account.div_ceil(50)), "\"place\"", 50),
        };
        let request = format!("GET /v1/{target} HTTP/1.1\r\nhost: keel\r\nx-api-key: {KEY}\r\n\r\n");
        let (began, mut head, mut body) = (Instant::now(), String::new(), String::new());
        self.stream.get_mut().write_all(request.as_bytes())?;
        while self.stream.read_line(&mut head)? > "\r\n".len() {}
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        self.stream.by_ref().take(length.context("there is no answer")?).read_to_string(&mut body)?;
        let took = began.elapsed();
        ensure!(body.matches(mark).count() == count, "{target} was answered with {body}");
        Ok(took)
    }
}

/// For each kind of request: the 99th percentile of all its times, on each of two servers.
fn latencies(servers: &[Served]) -> Result<Vec<[f64; 2]>> {
    let time = |(ask, _): (Ask, _)| {
        let mut times = [Vec::new(), Vec::new()];
        for turn in 1..=SAMPLE_TURNS {
            for (served, times) in servers.iter().zip(&mut times) {
                let mut caller = Caller::new(served, turn)?;
                (0..SAMPLES_A_TURN).try_for_each(|_| caller.ask(ask).map(|took| times.push(took)))?;
            }
        }
        Ok(times.map(|times| percentile_ms(&times, 99)))
    };
    ASKS.into_iter().map(time).collect()
}

/// Of each ten requests, one is a search and one a ladder page. It says how many were answered in the turn.
fn press(served: &Served, connection: u32, began: Instant) -> Result<u32> {
    let (mut caller, mut sent) = (Caller::new(served, connection)?, 0);
    while began.elapsed() < TURN {
        let due = began + Duration::from_secs(1) * (sent * CONNECTIONS + connection) / REQUESTS_A_SECOND;
        thread::sleep(due.saturating_duration_since(Instant::now()));
        let ask = [Ask::Search, Ask::Ladder].get(caller.rng.below(10) as usize).copied();
        caller.ask(ask.unwrap_or(Ask::Profile))?;
        sent += 1;
    }
    Ok(sent)
}

/// The mean tick in milliseconds with no requests and with them, and how many of those there were a second.
fn tick_times(servers: &[Served]) -> Result<(f64, f64, f64)> {
    let served = &servers[0];
    let tally = || {
        let (reply, ticks) = mpsc::channel();
        _ = served.tallies.send(reply);
        ticks.recv().context("the server has stopped")
    };
    let (mut idle, mut busy, mut answered) = (Vec::new(), Vec::new(), 0);
    tally()?;
    for _ in 0..TURNS {
        thread::sleep(TURN);
        idle.extend(tally()?);
        let began = Instant::now();
        answered += thread::scope(|threads| {
            let callers = Vec::from_iter((0..CONNECTIONS).map(|it| threads.spawn(move || press(served, it, began))));
            callers.into_iter().map(|caller| caller.join().expect("it does not panic")).sum::<Result<u32>>()
        })?;
        busy.extend(tally()?);
    }
    let mean_ms = |ticks: Vec<Duration>| ticks.iter().sum::<Duration>().as_secs_f64() * 1e3 / ticks.len() as f64;
    Ok((mean_ms(idle), mean_ms(busy), f64::from(answered) / (TURN * TURNS).as_secs_f64()))
}
