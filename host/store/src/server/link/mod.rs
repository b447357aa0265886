//! A connection to either database, and all that differs between them.
//!
//! Statements are written once, with `$1` for a parameter, `BYTES` for the type, and `NOW_MS` for the database's clock.

mod postgres;
mod sqlite;
mod tls;
mod url;

pub use {sqlite::Sqlite, url::Url};

use super::{
    Site,
    trouble::{Result, Trouble},
};

/// About the most that goes in one statement, so that each is answered well within a server's patience.
const SPREAD_BYTES: usize = 512 << 10;

/// Text is kept as bytes, since PostgreSQL's own cannot hold every string.
#[derive(Clone)]
pub enum Cell {
    Int(i64),
    Bytes(Vec<u8>),
    /// In a column of bytes.
    Null,
}

/// One row of an answer, read from left to right.
pub struct Row(std::vec::IntoIter<Cell>);

impl Row {
    pub fn int<T: TryFrom<i64>>(&mut self) -> Result<T> {
        match self.0.next() {
            Some(Cell::Int(number)) => number.try_into().map_err(|_| Trouble::Damaged),
            _ => Err(Trouble::Damaged),
        }
    }

    pub fn bytes_or_null(&mut self) -> Result<Option<Vec<u8>>> {
        match self.0.next() {
            Some(Cell::Bytes(bytes)) => Ok(Some(bytes)),
            Some(Cell::Null) => Ok(None),
            _ => Err(Trouble::Damaged),
        }
    }

    pub fn bytes(&mut self) -> Result<Vec<u8>> {
        self.bytes_or_null()?.ok_or(Trouble::Damaged)
    }

    pub fn text(&mut self) -> Result<String> {
        String::from_utf8(self.bytes()?).map_err(|_| Trouble::Damaged)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A running server's, which would rather hear of an outage than wait.
    Serve,
    /// Reading a whole database.
    Copy,
    /// Likewise, or writing one, and making the file if there is none.
    Create,
}

#[derive(Clone, Copy)]
pub enum Transaction {
    /// Sees one moment, and holds up no writer.
    Snapshot,
    /// Each statement sees all that was committed before it.
    Write,
    /// A write that no other of its kind runs beside, even with no table to lock.
    Schema,
}

/// After any error, drop it: that undoes its transaction.
pub trait Link: Send {
    fn begin(&mut self, transaction: Transaction) -> Result<()>;
    fn run(&mut self, sql: &str, cells: Vec<Cell>) -> Result<Vec<Row>>;
    /// For [`spread`](#method.spread). The cells are of one row or more, one after another.
    fn run_on_rows(&mut self, sql: &str, width: usize, cells: Vec<Cell>) -> Result<Vec<Row>>;
    fn has_table(&mut self, name: &'static str) -> Result<bool>;
}

impl dyn Link + '_ {
    pub fn commit(&mut self) -> Result<()> {
        self.run("COMMIT", Vec::new()).map(drop)
    }

    /// Runs a statement whose parameters are all numbers.
    pub fn rows(&mut self, sql: &str, numbers: &[i64]) -> Result<Vec<Row>> {
        self.run(sql, numbers.iter().copied().map(Cell::Int).collect())
    }

    /// The number that a statement answers with.
    pub fn number(&mut self, sql: &str, numbers: &[i64]) -> Result<i64> {
        self.rows(sql, numbers)?.pop().ok_or(Trouble::Damaged)?.int()
    }

    /// Runs a statement on many rows. It says `ROWS` for those to insert, or `COLUMN AMONG` to match their one cell.
    pub fn spread<const N: usize>(&mut self, sql: &str, rows: impl IntoIterator<Item = [Cell; N]>) -> Result<Vec<Row>> {
        let (mut rows, mut answer) = (rows.into_iter().peekable(), Vec::new());
        while rows.peek().is_some() {
            let (mut cells, mut size_bytes) = (Vec::new(), 0);
            while let Some(row) = rows.next_if(|_| size_bytes < SPREAD_BYTES) {
                size_bytes +=
                    row.iter().map(|cell| if let Cell::Bytes(it) = cell { 8 + it.len() } else { 8 }).sum::<usize>();
                cells.extend(row);
            }
            answer.extend(self.run_on_rows(sql, N, cells)?);
        }
        Ok(answer)
    }
}

/// A statement's first parameters, as a list.
fn marks(sign: char, count: usize) -> String {
    Vec::from_iter((1..=count).map(|number| format!("{sign}{number}"))).join(",")
}

pub fn connect(site: &Site, purpose: Purpose) -> Result<Box<dyn Link>> {
    Ok(match site {
        Site::Sqlite(path) => Box::new(Sqlite::database(path, purpose)?),
        Site::Postgres(url) => Box::new(postgres::Postgres::connect(Url::parse(url)?, purpose)?),
    })
}
