//! A server's store. Whatever is not peculiar to one database runs on both.

mod backups;
mod connections;
mod damage;

use keel_contracts::{
    protocol::{RecordKey, StoredValue},
    topics::{
        Ticket,
        store::{Decided, Owner, Verdict},
    },
};
use keel_runtime::server::{Database, Denial, Errand, News};
use keel_store::{Pulse, Records, ServerStore, Site, StoreError};
use keel_tests::postgres::{PASSWORD, Postgres};
use std::{
    fs,
    io::{self, Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    os::unix::fs::PermissionsExt,
    path::Path,
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};
use tempfile::TempDir;

const ANN: Owner = Owner(1);
const BOB: Owner = Owner(u32::MAX);
/// A server with this pulse writes only when asked, and between times looks as if it were cut off.
const FAINT: Pulse = Pulse { beat: Duration::from_secs(3600), lease: Duration::ZERO };
/// Its leases hold however slow the machine is.
const STRONG: Pulse = Pulse { beat: Duration::from_secs(2), lease: Duration::from_secs(3600) };

fn key(owner: Owner, name: &str) -> RecordKey {
    RecordKey { feature: "bank".into(), collection: "coins".into(), key: owner.key(name) }
}

fn shared(name: &str) -> RecordKey {
    key(Owner::LOCAL, name)
}

fn coins(count: u32) -> StoredValue {
    StoredValue { version: u32::MAX, rank: -i64::from(count), bytes: count.to_le_bytes().to_vec().into() }
}

fn purse(owner: Owner, count: u32) -> Records {
    [(key(owner, "purse"), coins(count))].into()
}

fn decided(verdict: Verdict) -> News {
    News::Decided(Decided { ticket: Ticket(7), verdict })
}

fn changed(name: &str, count: Option<u32>) -> News {
    News::Shared(vec![(shared(name), count.map(coins))])
}

#[track_caller]
fn until<T>(mut found: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(Instant::now() < deadline, "it never happened");
        thread::sleep(Duration::from_millis(1));
    }
}

#[track_caller]
fn refusal<T>(result: Result<T, StoreError>, says: &str) -> String {
    let message = result.err().expect("it was not refused").to_string();
    assert!(message.contains(says), "{message}");
    message
}

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().permissions().mode() & 0o777
}

struct Server {
    store: ServerStore,
    shared: Records,
    batch: u64,
}

impl Server {
    fn open(site: &Site, id: u64, pulse: Pulse) -> Self {
        let (store, shared) = ServerStore::open_with(site, id, pulse).unwrap();
        Self { store, shared, batch: 0 }
    }

    #[track_caller]
    fn next(&mut self) -> News {
        let news = until(|| self.store.poll());
        if let News::Shared(writes) = news.clone() {
            for (key, value) in writes {
                self.shared.remove(&key);
                self.shared.extend(value.map(|value| (key, value)));
            }
        }
        news
    }

    #[track_caller]
    fn hears<const N: usize>(&mut self, expected: [News; N]) {
        for news in expected {
            assert_eq!(self.next(), news);
        }
    }

    #[track_caller]
    fn lease(&mut self, owner: Owner) -> Result<Records, Denial> {
        self.store.ask(Errand::Lease(owner));
        match self.next() {
            News::Leased(leased, answer) if leased == owner => answer,
            other => panic!("{other:?}"),
        }
    }

    /// Returns the news to expect.
    fn commit(&mut self, writes: impl IntoIterator<Item = (RecordKey, Option<StoredValue>)>) -> News {
        self.batch += 1;
        self.store.ask(Errand::Commit { batch: self.batch, writes: writes.into_iter().collect() });
        News::Durable(self.batch)
    }

    fn pay(&mut self, purses: &[(Owner, u32)]) -> News {
        self.commit(purses.iter().map(|&(owner, count)| (key(owner, "purse"), Some(coins(count)))))
    }

    #[track_caller]
    fn pay_durably(&mut self, purses: &[(Owner, u32)]) {
        let durable = self.pay(purses);
        self.hears([durable]);
    }

    fn propose(&mut self, terms: &[(&str, Option<u32>, Option<u32>)]) {
        let terms = terms.iter().map(|&(name, before, after)| (shared(name), [before.map(coins), after.map(coins)]));
        self.store.ask(Errand::Propose { ticket: Ticket(7), terms: terms.collect() });
    }
}

/// An empty database.
struct Place {
    site: Site,
    folder: TempDir,
    postgres: Option<Postgres>,
}

impl Place {
    fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { site: Site::Sqlite(folder.path().join("data/server.db")), folder, postgres: None }
    }

    fn postgres() -> Self {
        let postgres = Postgres::start();
        Self { site: Site::Postgres(postgres.url()), folder: tempfile::tempdir().unwrap(), postgres: Some(postgres) }
    }

    fn open(&self, id: u64) -> Server {
        Server::open(&self.site, id, STRONG)
    }

    /// Runs SQL as an operator would, and returns the number that it answers with.
    fn sql(&self, sql: &str) -> i64 {
        match &self.site {
            Site::Sqlite(path) => {
                rusqlite::Connection::open(path).unwrap().query_row(sql, [], |row| row.get(0)).unwrap()
            }
            Site::Postgres(url) => {
                postgres::Client::connect(url, postgres::NoTls).unwrap().query_one(sql, &[]).unwrap().get(0)
            }
        }
    }

    fn during_outage(&mut self, meanwhile: impl FnOnce()) {
        if let Some(postgres) = &mut self.postgres {
            postgres.stop();
            meanwhile();
            postgres.resume();
        } else {
            let intruder = rusqlite::Connection::open(self.folder.path().join("data/server.db")).unwrap();
            intruder.execute_batch("BEGIN IMMEDIATE").unwrap();
            meanwhile();
        }
    }
}

macro_rules! on_both {
    ($($test:ident),* $(,)?) => {
        mod on_sqlite { $(#[test] fn $test() { super::$test(super::Place::sqlite()) })* }
        mod on_postgres { $(#[test] fn $test() { super::$test(super::Place::postgres()) })* }
    };
}

on_both!(
    an_owner_is_live_on_one_server_and_takes_their_records_along,
    a_lapsed_or_replaced_server_cannot_write,
    an_erased_owner_loses_their_records_and_their_lease,
    servers_share_records_and_mail,
    an_archive_is_only_ever_lent_and_outlasts_a_restore,
    an_outage_refuses_new_business_and_loses_no_commit,
);

fn an_owner_is_live_on_one_server_and_takes_their_records_along(place: Place) {
    // They race to make the tables.
    let site = &place.site;
    let [mut a, mut b, _] = thread::scope(|scope| {
        [1, 2, u64::MAX].map(|id| scope.spawn(move || Server::open(site, id, STRONG))).map(|it| it.join().unwrap())
    });
    assert_eq!(a.lease(ANN), Ok(Records::new()));
    assert_eq!(b.lease(ANN), Err(Denial::Elsewhere));
    assert_eq!(b.lease(BOB), Ok(Records::new()));

    let long: String = (0..4000_u64).map(|n| (n * n * n % 9973).to_string()).collect();
    let names = (0..250).map(|n| n.to_string()).chain(["nul\0'; DROP TABLE keel_records; --é".into(), long]);
    let mut records: Records = names.zip(0..).map(|(name, count)| (key(ANN, &name), coins(count))).collect();
    records.insert(key(ANN, "empty"), StoredValue { version: 0, rank: i64::MIN, bytes: Vec::new().into() });
    let durable = a.commit(records.clone().into_iter().map(|(key, value)| (key, Some(value))));
    a.hears([durable]);

    // With no wait between them: what follows the release, or is another server's, is not written.
    a.commit(records.extract_if(.., |_, value| value.rank % 2 == -1).map(|(key, _)| (key, None)));
    a.store.ask(Errand::Release(ANN));
    let durable = a.pay(&[(ANN, 99), (BOB, 99)]);
    while a.next() != durable {}
    assert_eq!(b.lease(ANN), Ok(records));

    // Stopping saves what waits, and ends the leases.
    b.commit([(key(BOB, "hat"), Some(coins(5)))]);
    drop(b);
    assert_eq!(a.lease(BOB), Ok([(key(BOB, "hat"), coins(5))].into()));
    if let Site::Sqlite(path) = site {
        let files = fs::read_dir(path.parent().unwrap()).unwrap();
        assert_eq!(files.map(|file| mode(&file.unwrap().path())).collect::<Vec<_>>(), [0o600; 3]);
    }

    drop(a);
    place.sql("UPDATE keel_meta SET version = 2 RETURNING version");
    refusal(ServerStore::open(site, 1), "update Keel");
    refusal(ServerStore::back_up(site, &place.folder.path().join("backup")), "update Keel");
}

fn an_erased_owner_loses_their_records_and_their_lease(place: Place) {
    let (mut a, mut b) = (place.open(1), place.open(2));
    assert!(a.lease(ANN).is_ok() && a.lease(BOB).is_ok());
    a.pay_durably(&[(ANN, 1), (BOB, 1)]);
    // 0 is no owner, but where the shared records are.
    let grave = |name| (RecordKey { collection: "erased-owners".into(), ..shared(name) }, [None, Some(coins(0))]);
    b.store.ask(Errand::Propose { ticket: Ticket(7), terms: vec![grave("0"), grave("1")] });
    while b.next() != decided(Verdict::Saved) {}

    let durable = a.pay(&[(ANN, 2), (BOB, 2)]);
    let news = Vec::from_iter(std::iter::repeat_with(|| a.next()).take_while(|news| *news != durable));
    assert!(news.contains(&News::Lost(ANN)), "{news:?}");
    drop(a);
    assert_eq!((b.lease(ANN), b.lease(BOB)), (Ok(Records::new()), Ok(purse(BOB, 2))));
    assert_eq!(place.open(3).shared.len(), 2);
}

fn a_lapsed_or_replaced_server_cannot_write(place: Place) {
    let (mut a, mut b) = (Server::open(&place.site, 1, FAINT), place.open(2));
    assert!(a.lease(ANN).is_ok() && a.lease(BOB).is_ok());
    a.pay_durably(&[(ANN, 1), (BOB, 1)]);
    assert_eq!(b.lease(ANN), Ok(purse(ANN, 1)));
    b.pay_durably(&[(ANN, 2)]);
    b.store.ask(Errand::Release(ANN));
    b.pay_durably(&[]);

    // The lease is free again, but `a` has missed a change. It keeps the lease that nobody took.
    let durable = a.pay(&[(ANN, 3), (BOB, 3)]);
    a.hears([News::Lost(ANN), durable]);
    assert_eq!((b.lease(ANN), b.lease(BOB)), (Ok(purse(ANN, 2)), Ok(purse(BOB, 3))));

    // A restart does not wait for its old leases to lapse.
    let mut restarted = place.open(2);
    assert_eq!(restarted.lease(ANN), Ok(purse(ANN, 2)));
    b.pay(&[(ANN, 4), (BOB, 4)]);
    b.hears([News::Down, News::Lost(ANN), News::Lost(BOB)]);
    drop(b);
    assert_eq!(restarted.lease(BOB), Ok(purse(BOB, 3)));

    // With nothing to save, a server still renews its leases.
    let expiry = || place.sql("SELECT expires_ms FROM keel_servers WHERE id = 3");
    let _idle = Server::open(&place.site, 3, Pulse { beat: Duration::ZERO, ..STRONG });
    for _ in 0..3 {
        let before = expiry();
        until(|| (expiry() > before).then_some(()));
    }
}

fn servers_share_records_and_mail(place: Place) {
    let (mut a, mut b) = (place.open(1), place.open(2));
    a.propose(&[("name", None, Some(1))]);
    a.hears([changed("name", Some(1)), decided(Verdict::Saved)]);
    b.propose(&[("name", None, Some(2)), ("other", None, Some(2))]);
    b.hears([changed("name", Some(1)), decided(Verdict::Overtaken)]);
    b.propose(&[("name", Some(1), None), ("other", None, None)]);
    b.store.ask(Errand::Broadcast(b"one".to_vec()));
    b.store.ask(Errand::Broadcast(b"two".to_vec()));
    b.hears([changed("name", None), decided(Verdict::Saved)]);
    a.hears([changed("name", None), News::Mail(b"one".to_vec()), News::Mail(b"two".to_vec())]);

    // Both count as fast as they can, and no step is lost or made twice.
    let count = |server: &mut Server| {
        let mut saved = 0;
        while saved < 25 {
            let before = server.shared.get(&shared("count")).map(|value| -value.rank as u32);
            server.propose(&[("count", before, Some(before.unwrap_or(0) + 1))]);
            let answer = until(|| Some(server.next()).filter(|news| !matches!(news, News::Shared(_))));
            assert!([Verdict::Saved, Verdict::Overtaken].map(decided).contains(&answer), "{answer:?}");
            saved += u32::from(answer == decided(Verdict::Saved));
        }
    };
    thread::scope(|scope| {
        scope.spawn(|| count(&mut a));
        count(&mut b);
    });

    // A newcomer has the records, and no mail from before it came.
    let mut c = place.open(3);
    assert_eq!(c.shared, [(shared("count"), coins(50))].into());
    c.propose(&[("name", None, Some(3))]);
    c.propose(&[("name", None, Some(4))]);
    c.hears([changed("name", Some(3)), decided(Verdict::Saved), decided(Verdict::Overtaken)]);
    c.propose(&[("name", Some(3), None)]);

    drop((a, b, c));
    assert_eq!(place.sql("SELECT count(*) FROM keel_mail"), 0);
    assert_eq!(place.sql("SELECT count(*) FROM keel_records"), 1);
}

fn an_archive_is_only_ever_lent_and_outlasts_a_restore(place: Place) {
    let receipt = RecordKey { collection: "archive/receipts".into(), ..shared("first") };
    let file = |server: &mut Server, count| {
        let terms = [&receipt, &shared("count")].map(|key| (key.clone(), [None, Some(coins(count))]));
        server.store.ask(Errand::Propose { ticket: Ticket(7), terms: terms.into() });
    };
    let refusal = [News::Lent([(receipt.clone(), coins(1))].into()), decided(Verdict::Overtaken)];
    let (mut a, mut b) = (place.open(1), place.open(2));
    file(&mut a, 1);
    a.hears([changed("count", Some(1)), decided(Verdict::Saved)]);
    b.hears([changed("count", Some(1))]);
    file(&mut b, 2);
    b.hears(refusal.clone());

    drop((a, b));
    let (backup, other) = (place.folder.path().join("backup"), Place::sqlite());
    ServerStore::back_up(&place.site, &backup).unwrap();
    ServerStore::restore(&other.site, &backup).unwrap();
    for mut server in [place.open(1), other.open(1)] {
        assert_eq!(server.shared, [(shared("count"), coins(1))].into());
        file(&mut server, 3);
        server.hears(refusal.clone());
    }
}

fn an_outage_refuses_new_business_and_loses_no_commit(mut place: Place) {
    let mut a = place.open(1);
    assert!(a.lease(ANN).is_ok() && a.lease(BOB).is_ok());
    a.pay_durably(&[(BOB, 1)]);
    place.during_outage(|| {
        a.pay(&[(ANN, 1)]);
        a.store.ask(Errand::Lease(Owner(3)));
        a.hears([News::Down, News::Leased(Owner(3), Err(Denial::Unavailable))]);
        a.store.ask(Errand::Lease(Owner(4)));
        assert_eq!(a.store.poll(), Some(News::Leased(Owner(4), Err(Denial::Unavailable))));
        a.propose(&[("name", None, Some(1))]);
        assert_eq!(a.store.poll(), Some(decided(Verdict::Unavailable)));
        (2..=10_000).for_each(|count| _ = a.pay(&[(ANN, count)]));
        a.store.ask(Errand::Release(ANN));
        a.store.ask(Errand::Release(BOB));
        a.pay(&[(ANN, 0)]);
    });
    let last = News::Durable(a.batch);
    let mut news = Vec::new();
    while !news.contains(&last) || !news.contains(&News::Up) {
        news.push(a.next());
    }
    assert!(news.iter().all(|news| matches!(news, News::Durable(_) | News::Up)), "{news:?}");

    let mut b = place.open(2);
    assert_eq!((b.lease(ANN), b.lease(BOB)), (Ok(purse(ANN, 10_000)), Ok(purse(BOB, 1))));
    assert_eq!((b.lease(Owner(3)), b.shared), (Ok(Records::new()), Records::new()));
}
