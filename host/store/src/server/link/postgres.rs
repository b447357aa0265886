//! PostgreSQL.
//!
//! A database that has frozen still acknowledges packets, so no TCP timeout notices, and the client would wait for
//! ever. So each connection has a thread to wait in, which is left behind if an answer is late.

use super::{Cell, Link, Purpose, Row, Transaction, Url, marks};
use crate::server::trouble::{Result, Trouble};
use postgres::{
    Client,
    error::SqlState,
    types::{ToSql, Type},
};
use std::{
    error::Error,
    iter,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
    time::Duration,
};

const NOW_MS: &str = "(extract(epoch FROM clock_timestamp()) * 1000)::bigint";
/// "Keel", as the key of an advisory lock.
const SCHEMA_LOCK: i64 = 0x4b65_656c;
const CONNECT_LIMIT: Duration = Duration::from_secs(5);
const CHECK_THE_HOST: &str = "check that PostgreSQL is running there, and the URL's host, port and sslmode";

/// Connections' threads, those left behind included. Those end when the database thaws or TCP gives up.
static THREADS: AtomicUsize = AtomicUsize::new(0);
const MAX_THREADS: usize = 64;

type Job = Box<dyn FnOnce(&mut Client) -> Result<Vec<Row>> + Send>;

pub struct Postgres {
    jobs: mpsc::Sender<Job>,
    answers: mpsc::Receiver<Result<Vec<Row>>>,
    patience: Duration,
}

impl Postgres {
    pub fn connect(Url { mut config, trust }: Url, purpose: Purpose) -> Result<Self> {
        let patience = Duration::from_secs(if purpose == Purpose::Serve { 3 } else { 120 });
        if let (None, Some(password)) = (config.get_password(), std::env::var_os("PGPASSWORD")) {
            config.password(password.as_encoded_bytes());
        }
        config.application_name("keel").notice_callback(drop).connect_timeout(CONNECT_LIMIT / 2);
        config.tcp_user_timeout(patience).keepalives_idle(patience).keepalives_interval(Duration::from_secs(1));
        let tls = trust.connector()?;

        let ((jobs, inbox), (outbox, answers)) = (mpsc::channel::<Job>(), mpsc::channel());
        let place = Place::take().ok_or_else(silence)?;
        thread::Builder::new().name("keel-postgres".into()).spawn(move || {
            let _place = place;
            match config.connect(tls) {
                Ok(mut client) => _ = inbox.iter().try_for_each(|job| outbox.send(job(&mut client))),
                Err(error) => _ = outbox.send(Err(error.into())),
            }
        })?;

        let mut link = Self { jobs, answers, patience: CONNECT_LIMIT };
        // The locks of a server that is cut off end before those who wait for them give up.
        let [idle_ms, statement_ms] = [4, 5].map(|sixths| (patience * sixths / 6).as_millis());
        // Each join here looks rows up by their keys, though for a small table the planner would rather read it all.
        link.script(format!(
            "SET enable_hashjoin = off; SET enable_mergejoin = off;
             SET idle_in_transaction_session_timeout = {idle_ms}; SET statement_timeout = {statement_ms};
             SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"
        ))?;
        Ok(Self { patience, ..link })
    }

    fn script(&mut self, sql: String) -> Result<()> {
        self.wait_for(Box::new(move |client| Ok(client.batch_execute(&sql).map(|()| Vec::new())?))).map(drop)
    }

    fn wait_for(&mut self, job: Job) -> Result<Vec<Row>> {
        // A thread that has ended has left its reason among the answers.
        let _ = self.jobs.send(job);
        self.answers.recv_timeout(self.patience).map_err(|_| silence())?
    }
}

impl Link for Postgres {
    fn begin(&mut self, transaction: Transaction) -> Result<()> {
        const WRITE: &str = "BEGIN ISOLATION LEVEL READ COMMITTED";
        self.script(match transaction {
            Transaction::Snapshot => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY".into(),
            Transaction::Write => WRITE.into(),
            Transaction::Schema => format!("{WRITE}; SELECT pg_advisory_xact_lock({SCHEMA_LOCK})"),
        })
    }

    fn run(&mut self, sql: &str, cells: Vec<Cell>) -> Result<Vec<Row>> {
        let sql = sql.replace("BYTES", "BYTEA").replace("NOW_MS", NOW_MS);
        self.wait_for(Box::new(move |client| {
            let parameters: Vec<_> = cells.iter().map(parameter).collect();
            // Unlike `query`, this takes one round trip, and never logs its parameters.
            client.query_typed(&sql, &parameters)?.iter().map(row).collect()
        }))
    }

    /// Each column goes as one array, since parsing and planning a parameter for each cell costs more than writing it.
    fn run_on_rows(&mut self, sql: &str, width: usize, cells: Vec<Cell>) -> Result<Vec<Row>> {
        let rows = format!("SELECT * FROM unnest({})", marks('$', width));
        let sql = sql.replace("ROWS", &rows).replace("AMONG", &format!("IN ({rows})"));
        self.wait_for(Box::new(move |client| {
            let columns = Vec::from_iter((0..width).map(|column| array(&cells[column..], width)));
            let parameters = Vec::from_iter(columns.iter().map(|(column, ty)| (&**column, ty.clone())));
            client.query_typed(&sql, &parameters)?.iter().map(row).collect()
        }))
    }

    fn has_table(&mut self, name: &'static str) -> Result<bool> {
        let sql = format!("SELECT FROM pg_tables WHERE tablename = '{name}' AND schemaname = current_schema()");
        Ok(!self.run(&sql, Vec::new())?.is_empty())
    }
}

fn parameter(cell: &Cell) -> (&(dyn ToSql + Sync), Type) {
    match cell {
        Cell::Int(number) => (number, Type::INT8),
        Cell::Bytes(bytes) => (bytes, Type::BYTEA),
        Cell::Null => (&None::<&[u8]>, Type::BYTEA),
    }
}

/// The first cell's column.
fn array(cells: &[Cell], width: usize) -> (Box<dyn ToSql + Sync + '_>, Type) {
    let column = cells.iter().step_by(width);
    if let Cell::Int(_) = cells[0] {
        let numbers = column.map(|cell| if let Cell::Int(number) = cell { Some(*number) } else { None });
        (Box::new(Vec::from_iter(numbers)), Type::INT8_ARRAY)
    } else {
        let bytes = column.map(|cell| if let Cell::Bytes(bytes) = cell { Some(&bytes[..]) } else { None });
        (Box::new(Vec::from_iter(bytes)), Type::BYTEA_ARRAY)
    }
}

fn row(row: &postgres::Row) -> Result<Row> {
    let cells = row.columns().iter().enumerate().map(|(at, column)| match *column.type_() {
        Type::BYTEA => Ok(row.try_get::<_, Option<_>>(at)?.map_or(Cell::Null, Cell::Bytes)),
        _ => Ok(Cell::Int(row.try_get(at)?)),
    });
    Ok(Row(cells.collect::<Result<Vec<_>>>()?.into_iter()))
}

/// One of the [`THREADS`].
struct Place;

impl Place {
    fn take() -> Option<Self> {
        let place = Self;
        (THREADS.fetch_add(1, Ordering::Relaxed) < MAX_THREADS).then_some(place)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        THREADS.fetch_sub(1, Ordering::Relaxed);
    }
}

fn silence() -> Trouble {
    Trouble::Failed { cause: "it does not answer".into(), fix: CHECK_THE_HOST }
}

impl From<postgres::Error> for Trouble {
    fn from(error: postgres::Error) -> Self {
        const CHECK_THE_PASSWORD: &str = "check the URL's user, the password in PGPASSWORD, and pg_hba.conf";
        let Some(refusal) = error.as_db_error() else {
            let causes = iter::successors(Some(&error as &dyn Error), |&error| error.source());
            let cause = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
            let fix = match () {
                () if cause.contains("password") => CHECK_THE_PASSWORD,
                () if cause.contains("certificate") => "check the URL's host, and name its authority with sslrootcert",
                () => CHECK_THE_HOST,
            };
            return Self::Failed { cause, fix };
        };
        let fix = match *refusal.code() {
            SqlState::INVALID_PASSWORD | SqlState::INVALID_AUTHORIZATION_SPECIFICATION => CHECK_THE_PASSWORD,
            SqlState::INVALID_CATALOG_NAME => "make it with `createdb --owner USER NAME`",
            SqlState::INSUFFICIENT_PRIVILEGE => "make the URL's user the owner of the database and its tables",
            _ => "see PostgreSQL's own log",
        };
        // Its detail may quote a record.
        Self::Failed { cause: refusal.message().to_owned(), fix }
    }
}
