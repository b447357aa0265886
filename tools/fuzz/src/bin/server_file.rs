//! A killed server's SQLite database, its log and a backup, damaged in their rows and their bytes.
//!
//! Opening, backing up and restoring each give what was committed, or refuse and change nothing. The database has no
//! checksum on a record's value, so there each blow may change one record. A backup has no such allowance.
#![no_main]

use keel_contracts::{
    protocol::{RecordKey, StoredValue},
    topics::{Ticket, store::Owner},
};
use keel_fuzz::{Blow, Sound};
use keel_runtime::server::{Database, Denial, Errand, News};
use keel_store::{Pulse, Records, ServerStore, Site, StoreError};
use rusqlite::{Connection, config::DbConfig};
use std::{fs, path::Path, sync::LazyLock, thread, time::Duration};

const FILES: [&str; 3] = ["server.db", "server.db-wal", "backup"];
const PLAYERS: [Owner; 2] = [Owner(1), Owner(2)];
/// A killed server's leases are free at once.
const PULSE: Pulse = Pulse { beat: Duration::from_secs(3600), lease: Duration::ZERO };

/// What a blow to a row changes. The first three are a record's value.
const COLUMNS: [(&str, &[&str]); 5] = [
    ("keel_records", &["bytes", "version", "rank", "id", "owner", "serial", "feature", "collection", "key"]),
    ("keel_meta", &["version", "serial"]),
    ("keel_servers", &["id", "run", "expires_ms", "round", "robbed", "fed"]),
    ("keel_leases", &["owner", "run"]),
    ("keel_seal", &["checksum"]),
];
/// What it changes that to. `@` is what was there.
const VALUES: [&str; 12] =
    ["NULL", "0", "-1", "2", "@ + 1", "9223372036854775807", "1.5", "'text'", "x''", "x'ff'", "x'41'", "zeroblob(32)"];

fn key(collection: &str, key: String) -> RecordKey {
    RecordKey { feature: "bank".into(), collection: collection.into(), key }
}

fn value(len: usize) -> Option<StoredValue> {
    Some(StoredValue { version: 1, rank: len as i64, bytes: vec![7; len].into() })
}

fn archived() -> RecordKey {
    key("archive/receipts", "first".into())
}

/// Does an errand, and returns its news. A database that opened may not go down.
fn ask(store: &mut ServerStore, errand: Errand) -> Vec<News> {
    store.ask(errand);
    let mut heard = Vec::new();
    while !matches!(heard.last(), Some(News::Leased(..) | News::Durable(_) | News::Decided(_))) {
        match store.poll() {
            Some(News::Down) => panic!("it opened, and then failed"),
            Some(news) => heard.push(news),
            None => thread::sleep(Duration::from_micros(100)),
        }
    }
    heard
}

fn propose(
    store: &mut ServerStore,
    key: RecordKey,
    before: Option<StoredValue>,
    after: Option<StoredValue>,
) -> Vec<News> {
    ask(store, Errand::Propose { ticket: Ticket(1), terms: vec![(key, [before, after])] })
}

/// A server, and every record that it is given. There are none if another server seems to be alive.
fn serve(path: &Path) -> Result<(ServerStore, Option<Records>), StoreError> {
    let (mut store, mut records) = ServerStore::open_with(&Site::Sqlite(path.into()), 1, PULSE)?;
    let mut heard = propose(&mut store, archived(), None, None);
    heard.extend(PLAYERS.into_iter().flat_map(|owner| ask(&mut store, Errand::Lease(owner))));
    for news in heard {
        match news {
            News::Lent(more) | News::Leased(_, Ok(more)) => records.extend(more),
            News::Leased(_, Err(Denial::Elsewhere)) => return Ok((store, None)),
            News::Decided(_) => {}
            other => panic!("{other:?}"),
        }
    }
    Ok((store, Some(records)))
}

fn served(path: &Path) -> Option<Records> {
    serve(path).unwrap().1
}

/// What a backup gives an empty database.
fn restored(backup: &Path) -> Records {
    let path = backup.with_added_extension("db");
    ServerStore::restore(&Site::Sqlite(path.clone()), backup).unwrap();
    served(&path).unwrap()
}

struct Kept {
    files: [Sound; 3],
    /// The records in the backup, in the database alone, and with its log.
    states: [Records; 3],
}

static KEPT: LazyLock<Kept> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let paths = FILES.map(|name| folder.path().join(name));
    let pay = |store: &mut ServerStore, name: &str, len| {
        let writes = PLAYERS.map(|owner| (key("coins", owner.key(name)), value(len))).into();
        ask(store, Errand::Commit { batch: 1, writes });
    };
    let (mut store, _) = serve(&paths[0]).unwrap();
    propose(&mut store, archived(), None, value(4));
    ["rate", "vault"].into_iter().for_each(|name| _ = propose(&mut store, key("books", name.into()), None, value(3)));
    pay(&mut store, "purse", 5);
    ServerStore::back_up(&Site::Sqlite(paths[0].clone()), &paths[2]).unwrap();
    // Enough for several pages of the table, and for one that spills over.
    (0..24).for_each(|number| pay(&mut store, &number.to_string(), 30));
    propose(
        &mut store,
        key("books", "long".into()),
        None,
        Some(StoredValue { bytes: vec![0; 5000].into(), ..value(0).unwrap() }),
    );
    drop(store);

    let (mut store, before) = serve(&paths[0]).unwrap();
    pay(&mut store, "purse", 6);
    let files = paths.each_ref().map(|path| Sound::read(path));
    drop(store);
    Kept { files, states: [restored(&paths[2]), before.unwrap(), served(&paths[0]).unwrap()] }
});

/// Whether it changed a record's value. SQLite refuses some changes, and those are no damage.
fn strike_a_row(path: &Path, [_, column, row, value]: Blow) -> bool {
    let columns = COLUMNS.iter().flat_map(|(table, columns)| columns.iter().map(move |column| (table, column)));
    let (nth, (table, column)) = columns.enumerate().cycle().nth(column.into()).unwrap();
    let value = VALUES[usize::from(value) % VALUES.len()].replace('@', column);
    let row = format!("SELECT rowid FROM {table} LIMIT 1 OFFSET {row} % max(1, (SELECT count(*) FROM {table}))");
    let db = Connection::open(path).unwrap();
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).unwrap();
    db.execute(&format!("UPDATE {table} SET {column} = {value} WHERE rowid = ({row})"), []).is_ok() && nth < 3
}

/// Each four bytes are a blow to one of the files' bytes, or else to a row. Returns how many records they may change.
fn damage(folder: &Path, blows: &[Blow]) -> usize {
    let paths = FILES.map(|name| folder.join(name));
    paths.iter().zip(&KEPT.files).for_each(|(path, sound)| fs::write(path, &sound.bytes).unwrap());
    let mut allowance = 0;
    for blow in blows.iter().filter(|blow| blow[0] & 3 == 3) {
        let file = usize::from(blow[0] & 4) / 2;
        allowance += usize::from(strike_a_row(&paths[file], *blow) && file == 0);
    }
    for (file, (path, sound)) in paths.iter().zip(&KEPT.files).enumerate() {
        let mut bytes = fs::read(path).unwrap();
        blows.iter().filter(|blow| usize::from(blow[0] & 3) == file).for_each(|blow| sound.strike(&mut bytes, *blow));
        fs::write(path, bytes).unwrap();
    }
    allowance + blows.iter().filter(|blow| blow[0] & 3 == 0).count()
}

/// A log that is damaged looks like one that was cut short by a crash, so the commits from there on are lost.
#[track_caller]
fn assert_committed(records: &Records, allowance: usize, is_log_whole: bool) {
    let is_near = |state: &Records| {
        let changed = state.iter().filter(|(key, value)| records.get(key) != Some(value)).count();
        records.keys().all(|key| state.contains_key(key)) && changed <= allowance
    };
    assert!(KEPT.states[1 + usize::from(is_log_whole)..].iter().any(is_near), "{} records", records.len());
}

fn samples() -> Vec<Vec<u8>> {
    let bytes = (0..).zip(&KEPT.files).flat_map(|(kind, sound)| sound.samples(kind, 40));
    bytes.chain((0..20).flat_map(|column| [3, 7].map(|kind| vec![kind, column, column, column]))).collect()
}

libfuzzer_sys::fuzz_target!(init: keel_fuzz::sow("server_file", samples()), |input: &[u8]| {
    let (folder, blows) = (tempfile::tempdir().unwrap(), input.as_chunks().0);
    let allowance = damage(folder.path(), &blows[..blows.len().min(8)]);
    let [path, log, backup, copy] = [FILES[0], FILES[1], FILES[2], "copy"].map(|name| folder.path().join(name));
    let (site, is_log_whole) = (Site::Sqlite(path.clone()), blows.iter().all(|blow| blow[0] & 3 != 1));
    let on_disk = || [&path, &log].map(|path| fs::read(path).unwrap_or_default());
    let damaged = on_disk();
    // Nothing tells that from a new database.
    if damaged.iter().all(Vec::is_empty) {
        return;
    }

    let is_copied = ServerStore::back_up(&site, &copy).is_ok();
    assert_eq!(is_copied, copy.exists());
    let (mut store, before) = match serve(&path) {
        Ok(opened) => opened,
        Err(refusal) => {
            assert!(ServerStore::restore(&site, &backup).is_err() && !is_copied, "{refusal}");
            return assert!(on_disk() == damaged, "it was changed, though {refusal}");
        }
    };
    let Some(mut before) = before else { return };
    assert_committed(&before, allowance, is_log_whole);
    assert!(is_copied && restored(&copy) == before);

    // The server goes on from there.
    let (own, shared) = (key("coins", PLAYERS[0].key("new")), key("books", "new".into()));
    ask(&mut store, Errand::Commit { batch: 1, writes: vec![(own.clone(), value(1))] });
    assert!(matches!(propose(&mut store, shared.clone(), None, value(1))[..], [News::Shared(_), _]));
    before.extend([own, shared].map(|key| (key, value(1).unwrap())));
    drop(store);

    let is_restored = ServerStore::restore(&site, &backup).is_ok();
    assert!(served(&path).unwrap() == *if is_restored { &KEPT.states[0] } else { &before });
    assert!(!is_restored || restored(&path.with_added_extension("replaced-1")) == before);
});
