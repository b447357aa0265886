//! Durable transfers through a server's shared books, beside one SQL transaction for each.

use crate::{
    report::Report,
    rig::{self, Rig},
};
use anyhow::{Result, anyhow, ensure};
use keel_bench_fixtures::Traded;
use keel_contracts::{
    Problem,
    topics::{Ticket, server::Order},
};
use keel_net::{Identity, Listener, Station};
use keel_runtime::{
    Wish,
    server::{Server, ServerOptions},
};
use keel_store::{ServerStore, Site};
use keel_tests::postgres::Postgres;
use std::{
    net::Ipv4Addr,
    path::Path,
    time::{Duration, Instant},
};

const ACCOUNTS: i64 = 10_000;
const FUNDS: i64 = 1_000_000;
const IN_FLIGHT: u32 = 1024;
const MEASURED: Duration = Duration::from_secs(5);
/// The baseline's pool. They share PostgreSQL's flushes, which one connection could not.
const CONNECTIONS: i64 = 16;

const TABLES: &str = "CREATE TABLE balances (id BIGINT PRIMARY KEY, amount BIGINT NOT NULL CHECK (amount >= 0));
                      CREATE TABLE journal (key TEXT PRIMARY KEY, payer BIGINT, payee BIGINT, amount BIGINT);";
const ENTER: &str = "INSERT INTO journal VALUES ($1, $2, $3, 1)";
const MOVE: &str = "UPDATE balances SET amount = amount + $1 WHERE id = $2";

pub fn run(report: &mut Report) -> Result<()> {
    rig::build(&["ledger"])?;
    let rig = Rig::new()?;
    ["ledger", "bench-trader"].into_iter().try_for_each(|feature| rig.install(feature))?;
    let mut case = |database: &str, keel, baseline| {
        let case = format!("a durable transfer, {IN_FLIGHT} in flight, on {database}");
        report.beside(&case, "µs", keel, 0.5, ("a transaction each", baseline));
    };
    case("SQLite", served(&rig, &Site::Sqlite(rig.path("server.db")))?, on_sqlite(&rig.path("baseline.db"))?);
    let mut postgres = Postgres::start();
    postgres.sync_commits();
    case("PostgreSQL", served(&rig, &Site::Postgres(postgres.url()))?, on_postgres(&postgres.url())?);
    Ok(())
}

fn microseconds_each(since: Instant, transfers: usize) -> f64 {
    since.elapsed().as_secs_f64() * 1e6 / transfers as f64
}

/// The server in the loop that `keel serve` runs. The trader reports at each tick.
fn served(rig: &Rig, site: &Site) -> Result<f64> {
    let (experience, said) = (rig.path("trade.ron"), |problem: Problem| anyhow!("{problem}"));
    let settings = format!("(accounts: {ACCOUNTS}, funds: {FUNDS}, transfers: {}, in_flight: {IN_FLIGHT})", u32::MAX);
    let text = format!(r#"(features: ["ledger", "bench-trader"], settings: {{"bench-trader": {settings}}})"#);
    std::fs::write(&experience, text)?;
    let ((database, shared), folders) = (ServerStore::open(site, 1)?, rig.options()?.folders);
    let (database, info) = (Box::new(database), Default::default());
    let options = ServerOptions { folders, watch: false, seed: 0, info, max_players: 1, database, shared };
    let server =
        Server::start(options, Wish::new(experience.to_string_lossy())).map_err(|mut it| said(it.remove(0)))?;
    let listener =
        Listener::bind((Ipv4Addr::LOCALHOST, 0).into(), Identity::generate().map_err(said)?).map_err(said)?;
    let mut station = Station::new(server, listener, Default::default(), None);
    station.tick();
    station.server().services().tap::<Traded>();
    station.server().services().post(&Order { ticket: Ticket(0), name: "trade".into(), arguments: vec!["run".into()] });
    let mut tick = || {
        station.wait();
        station.tick();
        station.server().services().take::<Traded>().into_iter().map(|(_, traded)| traded.made.len()).sum::<usize>()
    };
    // The clock starts with the first batch of transfers, once the payers have their funds, and stops with a batch too.
    let (started, mut made, mut since) = (Instant::now(), 0, None);
    loop {
        ensure!(started.elapsed() < 20 * MEASURED, "the transfers do not settle");
        match (tick(), since) {
            (0, _) => {}
            (_, None) => since = Some(Instant::now()),
            (batch, Some(since)) if since.elapsed() >= MEASURED => return Ok(microseconds_each(since, made + batch)),
            (batch, _) => made += batch,
        }
    }
}

/// A transfer's key, payer and payee, as `bench-trader` picks them.
fn transfer(n: i64) -> (String, i64, i64) {
    (format!("run/{n}"), n % ACCOUNTS, ACCOUNTS + (7 * n + n / ACCOUNTS) % ACCOUNTS)
}

fn schema() -> String {
    let rows: Vec<_> = (0..2 * ACCOUNTS).map(|id| format!("({id}, {FUNDS})")).collect();
    format!("{TABLES} INSERT INTO balances VALUES {};", rows.join(","))
}

/// SQLite has one writer, however many wait. It is as durable as the server's own.
fn on_sqlite(path: &Path) -> Result<f64> {
    let mut db = rusqlite::Connection::open(path)?;
    db.execute_batch(&format!("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; {}", schema()))?;
    let (since, mut made) = (Instant::now(), 0);
    while since.elapsed() < MEASURED {
        let ((key, payer, payee), transaction) = (transfer(made as i64), db.transaction()?);
        transaction.prepare_cached(ENTER)?.execute((key, payer, payee))?;
        transaction.prepare_cached(MOVE)?.execute((-1, payer))?;
        transaction.prepare_cached(MOVE)?.execute((1, payee))?;
        transaction.commit()?;
        made += 1;
    }
    Ok(microseconds_each(since, made))
}

fn on_postgres(url: &str) -> Result<f64> {
    let connect = || postgres::Client::connect(url, postgres::NoTls);
    connect()?.batch_execute(&schema())?;
    let pool = (0..CONNECTIONS).map(|_| connect()).collect::<Result<Vec<_>, _>>()?;
    let since = Instant::now();
    let work = move |(mut db, first): (postgres::Client, i64)| -> Result<usize> {
        let (enter, change, mut made) = (db.prepare(ENTER)?, db.prepare(MOVE)?, 0);
        while since.elapsed() < MEASURED {
            let ((key, payer, payee), mut transaction) = (transfer(first + made * CONNECTIONS), db.transaction()?);
            transaction.execute(&enter, &[&key, &payer, &payee])?;
            transaction.execute(&change, &[&-1_i64, &payer])?;
            transaction.execute(&change, &[&1_i64, &payee])?;
            transaction.commit()?;
            made += 1;
        }
        Ok(made as usize)
    };
    let workers: Vec<_> = pool.into_iter().zip(0..).map(|share| std::thread::spawn(move || work(share))).collect();
    let made = workers.into_iter().map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
    Ok(microseconds_each(since, made.sum::<Result<usize>>()?))
}
