//! More on a server: records and players.

use super::{
    FLAT, LINEAR, compare,
    played::items,
    trial::{Cost, HOARD, Trial},
};
use crate::report::Report;
use anyhow::{Context, Result, ensure};
use keel_contracts::topics::Ticket;
use keel_runtime::server::{Database, Errand, News};
use keel_store::{ServerStore, Site};
use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

const SERVE: &str = "serve game --data-dir server --listen 127.0.0.1:0 --json";

pub fn run(report: &mut Report) -> Result<()> {
    compare(report, (10_000, "server records"), [("start", LINEAR), ("backup", FLAT), ("restore", FLAT)], |count| {
        let trial = Trial::of_hoard("", 1)?;
        let start = || trial.best(&format!("{SERVE} --ticks 1"), ("fingerprint", 1));
        start()?;
        let site = Site::Sqlite(trial.0.path("server/server.db"));
        let terms = items(HOARD, count).map(|(key, value)| (key, [None, Some(value)])).collect();
        let (mut database, _) = ServerStore::open(&site, 1)?;
        database.ask(Errand::Propose { ticket: Ticket(1), terms });
        while !matches!(database.poll(), Some(News::Decided(_))) {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        drop(database);
        ensure!(ServerStore::open(&site, 1)?.1.len() == count, "the records were not stored");
        Ok([
            start()?,
            trial.once("backup all.backup --data-dir server", ("backed up", 1))?,
            trial.once("restore all.backup --data-dir server", ("restored", 1))?,
        ])
    })?;
    compare(report, (4, "players"), [("serve for 3 s", LINEAR)], |count| Ok([host(count)?]))
}

/// What it costs the server to show each player 600 entities.
fn host(players: usize) -> Result<Cost> {
    let trial = Trial::of_hoard("entities: 600", 1)?;
    trial.once("check", ("game: ok", 1))?;
    let mut server = trial.weighed(&format!("{SERVE} --tethered"))?;
    let mut server = server.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let mut lines = BufReader::new(server.stdout.take().context("it has no output")?).lines();
    let greeting: serde_json::Value = serde_json::from_str(&lines.next().context("the server did not start")??)?;
    let join = format!("run game --ticks 180 --connect {}", greeting["join"].as_str().context("it has no address")?);
    let clients = (0..players).map(|_| trial.keel(&join).stdout(Stdio::null()).stderr(Stdio::piped()).spawn());
    for client in clients.collect::<Result<Vec<_>, _>>()? {
        let output = client.wait_with_output()?;
        ensure!(output.status.success(), "a player failed: {}", String::from_utf8_lossy(&output.stderr));
    }
    drop(server.stdin.take());
    lines.for_each(drop);
    ensure!(server.wait()?.success(), "the server failed");
    trial.cost()
}
