//! An SQLite database that does not read as it was written.

use super::*;
use rusqlite::{Connection, config::DbConfig};

/// A stopped server's database, with a shared record and a purse, and a backup of it.
fn stocked() -> (Place, std::path::PathBuf) {
    let place = Place::sqlite();
    let mut server = place.open(1);
    server.propose(&[("vault", None, Some(1))]);
    server.hears([changed("vault", Some(1)), decided(Verdict::Saved)]);
    server.lease(ANN).unwrap();
    server.pay_durably(&[(ANN, 5)]);
    drop(server);
    ServerStore::back_up(&place.site, &place.folder.path().join("backup")).unwrap();
    let path = place.folder.path().join("data/server.db");
    (place, path)
}

/// The change stays in the log, as a killed server's last ones do.
fn run_unfinished(path: &Path, sql: &str) {
    let db = Connection::open(path).unwrap();
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).unwrap();
    db.execute_batch(sql).unwrap();
}

#[track_caller]
fn assert_refused_and_untouched(place: &Place, path: &Path) {
    let [backup, copy] = ["backup", "copy"].map(|name| place.folder.path().join(name));
    let on_disk = || [fs::read(path).unwrap(), fs::read(path.with_extension("db-wal")).unwrap_or_default()];
    let before = on_disk();
    refusal(ServerStore::open(&place.site, 1), "it is damaged; move it aside");
    refusal(ServerStore::back_up(&place.site, &copy), "it is damaged; move it aside");
    refusal(ServerStore::restore(&place.site, &backup), "it is damaged; move it aside");
    assert!(on_disk() == before && !copy.exists());
}

#[test]
fn a_row_or_a_table_that_no_server_wrote_is_refused_and_left_untouched() {
    for sql in [
        "UPDATE keel_records SET owner = 2 WHERE owner = 1",
        "UPDATE keel_records SET key = x'41' WHERE owner = 0",
        "UPDATE keel_records SET id = NULL WHERE owner = 1",
        "UPDATE keel_records SET rank = 'first' WHERE owner = 1",
        "UPDATE keel_records SET serial = -1 WHERE owner = 1",
        "UPDATE keel_meta SET serial = 2",
        "UPDATE keel_meta SET serial = 9223372036854775806",
        "ALTER TABLE keel_leases RENAME run TO ruin",
    ] {
        let (place, path) = stocked();
        run_unfinished(&path, sql);
        assert_refused_and_untouched(&place, &path);
    }
}

#[test]
fn damaged_bytes_are_refused_and_left_untouched() {
    const PAGE_BYTES: usize = 4096;
    let (place, path) = stocked();
    let index = place.sql("SELECT rootpage FROM sqlite_schema WHERE name = 'keel_records_by_owner'") as usize;
    let sound = fs::read(&path).unwrap();
    // The index's count of entries, which leaves out the purse, and the version of SQLite that may write.
    for (at, byte) in [((index - 1) * PAGE_BYTES + 4, 1), (18, 3)] {
        let mut bytes = sound.clone();
        bytes[at] = byte;
        fs::write(&path, bytes).unwrap();
        assert_refused_and_untouched(&place, &path);
    }
    for len in [1, sound.len() - 1, 0] {
        fs::write(&path, &sound).unwrap();
        run_unfinished(&path, "UPDATE keel_meta SET serial = serial + 1");
        fs::write(&path, &sound[..len]).unwrap();
        assert_refused_and_untouched(&place, &path);
    }
}

#[test]
fn an_operators_own_table_and_index_are_no_damage() {
    let (place, path) = stocked();
    run_unfinished(&path, "CREATE TABLE notes (text); CREATE INDEX by_rank ON keel_records (rank)");
    assert_eq!(place.open(1).lease(ANN), Ok(purse(ANN, 5)));
}
