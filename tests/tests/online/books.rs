//! The ledger's shared books on real servers, which race each other and are killed.

use keel_contracts::Rng;
use keel_store::{ServerStore, Site};
use keel_tests::{
    online::{Serve, Server},
    postgres::Postgres,
};
use std::{collections::BTreeSet, time::Duration};

const TRADED: &str = "bench.traded";

fn serve(postgres: Option<&Postgres>, settings: &str) -> Server {
    let serve = Serve::of("books.ron").with_copy("bench-trader").settings("bench-trader", settings).trace(TRADED);
    serve.bench.write("books.ron", r#"(features: ["ledger"])"#);
    postgres.into_iter().fold(serve, |serve, postgres| serve.store(&postgres.url())).start()
}

/// Since its last start: the transfers that it has confirmed as new, and how many it found made, and how many refused.
fn traded(server: &Server) -> (Vec<u64>, u64, u64) {
    let ticks = server.traced(TRADED);
    let made = ticks.iter().flat_map(|tick| tick["made"].as_array().unwrap()).map(|n| n.as_u64().unwrap());
    let sum = |field| ticks.iter().map(|tick| tick[field].as_u64().unwrap()).sum();
    (made.collect(), sum("repeated"), sum("refused"))
}

fn finish(server: &Server, transfers: u64) -> (Vec<u64>, u64, u64) {
    server.until("every transfer is settled", |server| {
        let (made, repeated, refused) = traded(server);
        made.len() as u64 + repeated + refused == transfers
    });
    traded(server)
}

#[track_caller]
fn says(server: &Server, command: &[&str], text: &str) {
    let said = server.admin(command).succeeded().stdout;
    assert!(said.contains(text), "{said}");
}

/// Each start submits every transfer again. So one that was confirmed and lost would be confirmed as new twice.
fn confirmed_transfers_outlive_kills(postgres: Option<&Postgres>, seed: u64) {
    let mut server = serve(postgres, "(accounts: 20, funds: 1000, transfers: 3000, in_flight: 96)");
    let (mut confirmed, mut rng) = (BTreeSet::new(), Rng::new(seed));
    let mut confirm =
        |made: Vec<u64>| made.into_iter().for_each(|n| assert!(confirmed.insert(n), "{n} was made twice"));
    let mut kills_in_flight = 0;
    for _ in 0..4 {
        server.admin(&["trade", "run"]).succeeded();
        let enough = 1 + rng.below(300) as usize;
        server.until("it has made some", |server| {
            let (made, repeated, _) = traded(server);
            made.len() >= enough || made.len() as u64 + repeated == 3000
        });
        std::thread::sleep(Duration::from_micros(rng.below(20_000).into()));
        let (made, repeated, _) = traded(server.kill());
        kills_in_flight += u32::from(made.len() as u64 + repeated < 3000);
        confirm(made);
        says(server.restart(), &["audit"], "The audit passed");
    }
    server.admin(&["trade", "run"]).succeeded();
    let (made, _, refused) = finish(&server, 3000);
    confirm(made);
    assert!(refused == 0 && kills_in_flight > 0);
    says(&server, &["audit"], "3020 entries balance");
    says(&server, &["holdings", "payer/7"], "850 coin");
}

#[test]
fn a_server_on_sqlite_is_killed_in_mid_trade_and_loses_nothing() {
    confirmed_transfers_outlive_kills(None, 1);
}

#[test]
fn a_server_on_postgres_is_killed_in_mid_trade_and_loses_nothing() {
    confirmed_transfers_outlive_kills(Some(&Postgres::start()), 2);
}

#[test]
fn trade_between_ticks_is_replayed_exactly_and_stays_out_of_memory() {
    let mut server = serve(None, "(accounts: 2, funds: 100, transfers: 150, in_flight: 3)");
    server.admin(&["trade", "run"]).succeeded();
    assert_eq!(finish(&server, 150).0.len(), 150);
    says(&server, &["audit"], "152 entries balance");
    let recording = server.stop().data().join("recordings").read_dir().unwrap().next().unwrap().unwrap().path();
    let trader = server.bench().install("bench-trader", "bench-trader");
    let replayed = server.bench().keel(&["replay", recording.to_str().unwrap(), "--with", trader.to_str().unwrap()]);
    assert!(replayed.succeeded().stdout.starts_with("verified"));
    // Two payers, two payees, the mint, and the journal's length.
    assert_eq!(ServerStore::open(&Site::Sqlite(server.data().join("server.db")), 1).unwrap().1.len(), 6);
}

#[test]
fn one_account_that_spends_on_two_servers_spends_each_coin_once() {
    let postgres = Postgres::start();
    let servers = [(); 2].map(|()| serve(Some(&postgres), "(accounts: 1, funds: 120, transfers: 120, in_flight: 2)"));
    std::thread::scope(|threads| {
        for (server, run) in servers.iter().zip(["east", "west"]) {
            threads.spawn(move || server.admin(&["trade", run]).succeeded());
        }
    });
    let [(east, _, east_refused), (west, _, west_refused)] = servers.each_ref().map(|server| finish(server, 120));
    assert_eq!((east.len() + west.len(), east_refused + west_refused), (120, 120));
    for server in &servers {
        says(server, &["audit"], "121 entries balance");
        says(server, &["holdings", "payer/0"], "has anything");
    }
}
