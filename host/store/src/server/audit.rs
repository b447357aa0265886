//! Finds damage in an SQLite file before anything is written to it.
//!
//! SQLite reads a damaged index without complaint. A player's records would then seem not to exist, and be made anew.

use super::{
    link::{Link, Sqlite, Transaction},
    records,
    schema::{self, META, TABLES},
    trouble::{Result, Trouble},
};

/// Reads a whole database through. It may be empty, and other servers may be using it.
pub fn database(db: &mut Sqlite) -> Result<()> {
    db.begin(Transaction::Snapshot)?;
    if db.has_table(META)? {
        structure(db)?;
        records::check_all(db)?;
    } else {
        db.check_pages()?;
    }
    <dyn Link>::commit(db)
}

/// Whether it has this release's tables, and its pages and indexes agree. An operator may have added others.
pub fn structure(db: &mut Sqlite) -> Result<()> {
    schema::check(db)?;
    let found = db.definitions()?;
    let is_there =
        |table: &&str| found.iter().any(|sql| sql.split_whitespace().eq(Sqlite::spell(table).split_whitespace()));
    if TABLES.iter().all(is_there) { db.check_pages() } else { Err(Trouble::Damaged) }
}
