//! One SQLite file: its schema, and how it is written and checked.
//!
//! It uses a rollback journal rather than a write-ahead log. So the one file is complete between commits, and
//! reading it needs no free space and no right to write. A connection lasts for one operation, so nothing is ever
//! written to a file that has since been deleted or replaced.

use crate::{
    StoreError,
    snapshot::{Changes, Checksum, Snapshot},
};
use keel_contracts::protocol::{RecordKey, StoredValue};
use rusqlite::{Connection, ErrorCode, OpenFlags, Row, TransactionBehavior, ffi, params};
use std::{collections::BTreeSet, fs::File, io, io::Read, path::Path, time::Duration};

/// Kept in `user_version`. It goes up when the tables or the checksums change.
pub const SCHEMA_VERSION: i32 = 1;

const SCHEMA: &str = "
    CREATE TABLE seal (checksum BLOB NOT NULL) STRICT;
    CREATE TABLE records (
        feature TEXT NOT NULL, collection TEXT NOT NULL, key TEXT NOT NULL,
        version INTEGER NOT NULL, rank INTEGER NOT NULL, bytes BLOB NOT NULL, checksum BLOB NOT NULL,
        PRIMARY KEY (feature, collection, key)
    ) STRICT;";

/// How long to wait for another process's transaction.
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);

/// What a file turned out to hold.
pub enum Reading {
    Missing,
    Sound(Snapshot),
    Damaged(Remains),
}

/// What could be read from a file, sound or not.
#[derive(Default)]
pub struct Remains {
    /// The records that match their checksums.
    pub verified: Snapshot,
    /// The seal that the file claims.
    pub seal: Option<Checksum>,
    /// The keys of the rows that failed, which may themselves be the damaged part.
    pub failed_keys: BTreeSet<RecordKey>,
    /// Likewise, their checksums.
    pub failed_checksums: BTreeSet<Checksum>,
}

/// Reads and checks a whole file. An error says nothing of its health: it is out of reach, or from a newer release.
pub fn read(path: &Path) -> Result<Reading, StoreError> {
    examine(path, true).map(|(reading, _)| reading)
}

/// Checks a whole file as [`read`] does, but holds none of its records. It gives the seal of a sound one.
pub fn verify(path: &Path) -> Result<Option<Checksum>, StoreError> {
    examine(path, false).map(|(reading, seal)| seal.filter(|_| matches!(reading, Reading::Sound(_))))
}

/// Also gives the seal that the file claims.
fn examine(path: &Path, keeps_records: bool) -> Result<(Reading, Option<Checksum>), StoreError> {
    match has_writable_header(path) {
        Ok(true) => {}
        Ok(false) => return Ok((Reading::Damaged(Remains::default()), None)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok((Reading::Missing, None)),
        Err(error) => return Err(error.into()),
    }
    let mut remains = Remains::default();
    let scanned =
        connect(path, OpenFlags::empty()).and_then(|mut db| scan(&db.transaction()?, &mut remains, keeps_records));
    let seal = remains.seal;
    match scanned {
        Ok(Verdict::Sound) => Ok((Reading::Sound(remains.verified), seal)),
        Ok(Verdict::Newer(found)) => Err(StoreError::Newer { path: path.to_owned(), found }),
        Err(error) if !is_damage(&error) => Err(error.into()),
        Ok(Verdict::Damaged) | Err(_) => Ok((Reading::Damaged(remains), seal)),
    }
}

/// Writes a new file. It has no journal, so the caller must check it and sync it before anything relies on it.
pub fn create(path: &Path, snapshot: &Snapshot) -> Result<(), StoreError> {
    let mut db = connect(path, OpenFlags::SQLITE_OPEN_CREATE)?;
    db.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")?;
    let transaction = db.transaction()?;
    transaction.execute_batch(SCHEMA)?;
    transaction.pragma_update(None, "user_version", SCHEMA_VERSION)?;
    transaction.execute("INSERT INTO seal VALUES (?)", [snapshot.seal().0])?;
    write_rows(&transaction, snapshot.records().iter().map(|(key, value)| (key, Some(value))))?;
    Ok(transaction.commit()?)
}

/// Applies changes in one durable transaction, if the file's seal is still `before`.
pub fn update(path: &Path, before: Checksum, changes: &Changes, after: Checksum) -> Result<(), StoreError> {
    let mut db = connect(path, OpenFlags::empty())?;
    // EXTRA also syncs the journal's removal, which is the moment of commit.
    db.execute_batch("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;")?;
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    if transaction.execute("UPDATE seal SET checksum = ? WHERE checksum = ?", [after.0, before.0])? != 1 {
        return Err(StoreError::Superseded);
    }
    write_rows(&transaction, changes.iter().map(|(key, value)| (key, value.as_ref())))?;
    Ok(transaction.commit()?)
}

fn connect(path: &Path, flags: OpenFlags) -> rusqlite::Result<Connection> {
    // SQLite falls back to reading when the file cannot be written.
    let db = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    db.execute_batch("PRAGMA cell_size_check = ON;")?;
    Ok(db)
}

fn write_rows<'a>(
    db: &Connection,
    rows: impl Iterator<Item = (&'a RecordKey, Option<&'a StoredValue>)>,
) -> rusqlite::Result<()> {
    let mut put = db.prepare("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?, ?)")?;
    let mut erase = db.prepare("DELETE FROM records WHERE feature = ? AND collection = ? AND key = ?")?;
    for (at, value) in rows {
        let RecordKey { feature, collection, key } = at;
        match value {
            Some(value @ StoredValue { version, rank, bytes }) => {
                put.execute(params![feature, collection, key, version, rank, &bytes[..], Checksum::of(at, value).0])?
            }
            None => erase.execute([feature, collection, key])?,
        };
    }
    Ok(())
}

/// Finds two faults that SQLite lets by: it takes an empty file for a new database, and one whose "write version"
/// byte is spoiled for a read-only one.
fn has_writable_header(path: &Path) -> io::Result<bool> {
    const WRITE_VERSION_AT: usize = 18;
    let mut header = Vec::new();
    if path.metadata()?.is_file() {
        File::open(path)?.take(WRITE_VERSION_AT as u64 + 1).read_to_end(&mut header)?;
    }
    Ok(matches!(header.get(WRITE_VERSION_AT), Some(1 | 2)))
}

enum Verdict {
    Sound,
    Damaged,
    Newer(i32),
}

/// Fills `remains` as it goes, so that an error halfway still leaves what came before it.
fn scan(db: &rusqlite::Transaction, remains: &mut Remains, keeps_records: bool) -> rusqlite::Result<Verdict> {
    let version: i32 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version > SCHEMA_VERSION {
        return Ok(Verdict::Newer(version));
    }
    remains.seal = Some(Checksum(db.query_row("SELECT checksum FROM seal", [], |row| row.get(0))?));

    let (mut every_row_verified, mut seal) = (true, Checksum::default());
    let mut select = db.prepare("SELECT feature, collection, key, version, rank, bytes, checksum FROM records")?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        match (key_of(row).ok(), value_of(row).ok(), row.get(6).ok().map(Checksum)) {
            (Some(key), Some(value), Some(sum)) if sum == Checksum::of(&key, &value) => {
                seal = seal ^ sum;
                if keeps_records {
                    remains.verified.add(key, value, sum);
                }
            }
            (key, _, sum) => {
                every_row_verified = false;
                remains.failed_keys.extend(key);
                remains.failed_checksums.extend(sum);
            }
        }
    }

    let sound = version == SCHEMA_VERSION
        && every_row_verified
        && remains.seal == Some(seal)
        && db.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0))? == "ok";
    Ok(if sound { Verdict::Sound } else { Verdict::Damaged })
}

fn key_of(row: &Row) -> rusqlite::Result<RecordKey> {
    Ok(RecordKey { feature: row.get(0)?, collection: row.get(1)?, key: row.get(2)? })
}

fn value_of(row: &Row) -> rusqlite::Result<StoredValue> {
    Ok(StoredValue { version: row.get(3)?, rank: row.get(4)?, bytes: row.get::<_, Vec<u8>>(5)?.into() })
}

/// Whether the file's contents are to blame. A missing table is `Unknown`, and a value of the wrong type has no code.
fn is_damage(error: &rusqlite::Error) -> bool {
    use ErrorCode::{DatabaseCorrupt, NotADatabase, TooBig, Unknown};
    // A file that ends within a long record is reported as a failure of the disk.
    let is_cut_short =
        error.sqlite_error().is_some_and(|error| error.extended_code.get() == ffi::SQLITE_IOERR_SHORT_READ);
    is_cut_short || matches!(error.sqlite_error_code(), None | Some(DatabaseCorrupt | NotADatabase | TooBig | Unknown))
}
