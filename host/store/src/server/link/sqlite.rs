//! SQLite, with a write-ahead log so that a backup holds up no commit.

use super::{Cell, Link, Purpose, Row, Transaction, marks};
use crate::server::{
    audit,
    schema::META,
    trouble::{CHECK_THE_FOLDER, Result, Trouble},
};
use rusqlite::{
    Connection, ErrorCode, MAIN_DB, OpenFlags, Statement, config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE,
    params_from_iter, types::ValueRef,
};
use std::{
    fs, io,
    path::{self, Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

const NOW_MS: &str = "CAST(unixepoch('subsec') * 1000 AS INTEGER)";

/// A whole file is a multiple of this.
const SMALLEST_PAGE_BYTES: u64 = 512;

pub struct Sqlite {
    db: Connection,
    path: PathBuf,
}

impl Sqlite {
    pub fn database(path: &Path, purpose: Purpose) -> Result<Self> {
        if is_cut_short(path) {
            return Err(Trouble::Damaged);
        }
        if purpose == Purpose::Create {
            create(path)?;
        }
        let patience = Duration::from_secs(if purpose == Purpose::Serve { 2 } else { 20 });
        let mut link = Self::open(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        link.db.busy_timeout(patience)?;
        // Closing would copy the log into a file that has been refused.
        link.db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        let was_read_only = link.db.is_readonly(MAIN_DB)?;
        let is_foreign = "SELECT count(*) > 0 AND total(name = ?) = 0 FROM sqlite_schema";
        if link.db.query_row(is_foreign, [META], |row| row.get(0))? {
            return Err(Trouble::Foreign);
        }
        // It has now read the header, one byte of which can forbid writing.
        if link.db.is_readonly(MAIN_DB)? != was_read_only {
            return Err(Trouble::Damaged);
        }
        if purpose != Purpose::Serve {
            audit::database(&mut link)?;
        }
        link.db.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        link.db.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = FAST;")?;
        if purpose == Purpose::Serve {
            // One batch can touch more pages than the usual cache and log hold: 2 MiB and 4 MiB. These are 32 MiB each.
            link.db.execute_batch("PRAGMA cache_size = -32768; PRAGMA wal_autocheckpoint = 8192;")?;
        }
        if purpose == Purpose::Create {
            // SQLite gives the log the database's mode.
            #[cfg(unix)]
            fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
            link.use_a_log(Instant::now() + patience)?;
        }
        Ok(link)
    }

    /// An empty file that is to become a backup. It has no journal, so the caller syncs it and checks it.
    pub fn draft(path: &Path) -> Result<Self> {
        let link = Self::open(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        link.db.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")?;
        Ok(link)
    }

    /// A backup, to read.
    pub fn backup(path: &Path) -> Result<Self> {
        Self::open(path, OpenFlags::SQLITE_OPEN_READ_ONLY)
    }

    /// Whether every page is in order, and every index agrees with its table.
    pub fn check_pages(&self) -> Result<()> {
        let verdict: String = self.db.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
        if verdict == "ok" { Ok(()) } else { Err(Trouble::Damaged) }
    }

    /// The statements that made its tables and indexes.
    pub fn definitions(&self) -> Result<Vec<String>> {
        let mut statement = self.db.prepare("SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL")?;
        Ok(statement.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
    }

    /// Hands over an answer's rows one by one, for it may not fit in memory.
    pub fn each_row(&self, sql: &str, take: impl FnMut(Row) -> Result<()>) -> Result<()> {
        query(&mut self.db.prepare(sql)?, &[], take)
    }

    /// A statement in SQLite's own words.
    pub fn spell(sql: &str) -> String {
        sql.replace('$', "?").replace("BYTES", "BLOB").replace("NOW_MS", NOW_MS)
    }

    fn open(path: &Path, flags: OpenFlags) -> Result<Self> {
        // SQLite would read a relative path that starts with `file:` as a URI.
        let path = path::absolute(path)?;
        if !path.try_exists()? {
            return Err(Trouble::Missing);
        }
        let db = Connection::open_with_flags(&path, flags)?;
        db.set_prepared_statement_cache_capacity(64);
        db.execute_batch("PRAGMA cell_size_check = ON;")?;
        Ok(Self { db, path })
    }

    /// SQLite does not wait for this one change, when two make it at once.
    fn use_a_log(&self, deadline: Instant) -> Result<()> {
        loop {
            match self.db.execute_batch("PRAGMA journal_mode = WAL;") {
                Err(error)
                    if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) && Instant::now() < deadline =>
                {
                    thread::sleep(Duration::from_millis(10));
                }
                result => return Ok(result?),
            }
        }
    }
}

impl Link for Sqlite {
    fn begin(&mut self, transaction: Transaction) -> Result<()> {
        // SQLite would go on committing to a file that has been deleted.
        if !self.path.try_exists()? {
            return Err(Trouble::Missing);
        }
        Ok(self.db.execute_batch(match transaction {
            Transaction::Snapshot => "BEGIN",
            Transaction::Write | Transaction::Schema => "BEGIN IMMEDIATE",
        })?)
    }

    fn run(&mut self, sql: &str, cells: Vec<Cell>) -> Result<Vec<Row>> {
        let mut answer = Vec::new();
        query(&mut *self.db.prepare_cached(&Self::spell(sql))?, &cells, keep_in(&mut answer)).map(|()| answer)
    }

    fn run_on_rows(&mut self, sql: &str, width: usize, cells: Vec<Cell>) -> Result<Vec<Row>> {
        let sql = sql.replace("ROWS", &format!("VALUES ({})", marks('?', width))).replace("AMONG", "= ?1");
        let (mut statement, mut answer) = (self.db.prepare_cached(&sql)?, Vec::new());
        cells.chunks(width).try_for_each(|row| query(&mut statement, row, keep_in(&mut answer))).map(|()| answer)
    }

    fn has_table(&mut self, name: &'static str) -> Result<bool> {
        Ok(self.db.query_row("SELECT count(*) FROM sqlite_schema WHERE name = ?", [name], |row| row.get(0))?)
    }
}

fn keep_in(answer: &mut Vec<Row>) -> impl FnMut(Row) -> Result<()> {
    |row| {
        answer.push(row);
        Ok(())
    }
}

fn query(statement: &mut Statement, cells: &[Cell], mut take: impl FnMut(Row) -> Result<()>) -> Result<()> {
    let columns = statement.column_count();
    let mut rows = statement.query(params_from_iter(cells.iter().map(|cell| match cell {
        Cell::Int(number) => ValueRef::Integer(*number),
        Cell::Bytes(bytes) => ValueRef::Blob(bytes),
        Cell::Null => ValueRef::Null,
    })))?;
    while let Some(row) = rows.next()? {
        let cells = (0..columns).map(|column| match row.get_ref(column)? {
            ValueRef::Integer(number) => Ok(Cell::Int(number)),
            ValueRef::Blob(bytes) => Ok(Cell::Bytes(bytes.to_vec())),
            ValueRef::Null => Ok(Cell::Null),
            ValueRef::Real(_) | ValueRef::Text(_) => Err(Trouble::Damaged),
        });
        take(Row(cells.collect::<Result<Vec<_>>>()?.into_iter()))?;
    }
    Ok(())
}

/// SQLite would read zeros for the end of a page. It would take an empty file for a new one, and delete its log.
fn is_cut_short(path: &Path) -> bool {
    let mut log = path.as_os_str().to_owned();
    log.push("-wal");
    // The log is looked at first, since a server that is making the file writes it last.
    let has_log = fs::metadata(log).is_ok_and(|log| log.len() > 0);
    fs::metadata(path).is_ok_and(|file| {
        file.is_file() && (!file.len().is_multiple_of(SMALLEST_PAGE_BYTES) || (file.len() == 0 && has_log))
    })
}

/// Makes a private, empty file unless there is one. It opens no other, as closing that would end SQLite's locks on it.
fn create(path: &Path) -> io::Result<()> {
    let (mut folder, mut file) = (fs::DirBuilder::new(), fs::File::options());
    #[cfg(unix)]
    {
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    }
    folder.recursive(true).create(path.parent().unwrap_or(path))?;
    match file.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

impl From<rusqlite::Error> for Trouble {
    fn from(error: rusqlite::Error) -> Self {
        let fix = match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown) | None => {
                log::debug!("SQLite: {error}");
                return Self::Damaged;
            }
            Some(ErrorCode::DatabaseBusy) => "close the program that is writing to it",
            _ => CHECK_THE_FOLDER,
        };
        Self::Failed { cause: error.to_string(), fix }
    }
}
