//! The tables, and their version.

use super::{
    link::{Link, Transaction},
    trouble::{Result, Trouble},
};

pub const VERSION: i64 = 1;

/// The table whose one row holds the version and the counter.
pub const META: &str = "keel_meta";

pub const TABLES: [&str; 7] = [
    "CREATE TABLE keel_meta (version BIGINT NOT NULL, serial BIGINT NOT NULL)",
    // `run` tells one start of a server from the next. `round` is its last transaction, `robbed` counts the leases
    // taken from it, and `fed` is how far it has read the changes.
    "CREATE TABLE keel_servers (
        id BIGINT PRIMARY KEY, run BIGINT NOT NULL UNIQUE, expires_ms BIGINT NOT NULL,
        round BIGINT NOT NULL, robbed BIGINT NOT NULL, fed BIGINT NOT NULL)",
    "CREATE TABLE keel_leases (owner BIGINT PRIMARY KEY, run BIGINT NOT NULL)",
    "CREATE TABLE keel_mail (
        serial BIGINT PRIMARY KEY, run BIGINT NOT NULL, expires_ms BIGINT NOT NULL, bytes BYTES NOT NULL)",
    // A shared record has owner 0, the serial of its last change (-1 in an archive), and no bytes once it is erased.
    "CREATE TABLE keel_records (
        id BYTES PRIMARY KEY, owner BIGINT NOT NULL, serial BIGINT NOT NULL,
        feature BYTES NOT NULL, collection BYTES NOT NULL, key BYTES NOT NULL,
        version BIGINT NOT NULL, rank BIGINT NOT NULL, bytes BYTES)",
    "CREATE INDEX keel_records_by_owner ON keel_records (owner, serial)",
    "CREATE INDEX keel_records_erased ON keel_records (serial) WHERE bytes IS NULL",
];

/// Makes the tables, unless they are there.
pub fn ensure(link: &mut dyn Link) -> Result<()> {
    link.begin(Transaction::Schema)?;
    if !link.has_table(META)? {
        TABLES.into_iter().try_for_each(|table| link.rows(table, &[]).map(drop))?;
        // From the clock, so that a database which takes another's place repeats none of its serials.
        link.rows("INSERT INTO keel_meta VALUES ($1, NOW_MS * 1000)", &[VERSION])?;
    }
    check(link)?;
    link.commit()
}

pub fn check(link: &mut dyn Link) -> Result<()> {
    if !link.has_table(META)? {
        return Err(Trouble::Missing);
    }
    match link.number("SELECT version FROM keel_meta", &[])? {
        VERSION => Ok(()),
        found if found > VERSION => Err(Trouble::Newer(found)),
        _ => Err(Trouble::Damaged),
    }
}

/// The last serial that was taken.
pub fn latest_serial(link: &mut dyn Link) -> Result<i64> {
    link.number("SELECT serial FROM keel_meta", &[])
}

/// Takes `count` serials and returns the last. Other servers wait for theirs until this transaction ends, so serials
/// are committed in order. To rule out deadlock, it comes before the transaction's other writes.
pub fn take_turn(link: &mut dyn Link, count: usize) -> Result<i64> {
    link.number("UPDATE keel_meta SET serial = serial + $1 RETURNING serial", &[count as i64])
}
