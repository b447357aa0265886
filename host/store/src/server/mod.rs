//! A server's records, on SQLite or PostgreSQL.
//!
//! Only `link` knows which of the two it is. `member` holds the rules, and `worker` decides when to apply them.

mod audit;
mod backup;
mod desk;
mod feed;
mod link;
mod member;
mod records;
mod schema;
mod site;
mod trouble;
mod worker;

pub use {site::Site, trouble::Trouble, worker::Pulse};

use crate::{Records, StoreError};
use desk::Desk;
use keel_runtime::server::{Bell, Database, Errand, News};
use link::Purpose;
use member::Member;
use std::{
    path::Path,
    sync::Arc,
    thread::{self, JoinHandle},
};
use worker::Worker;

/// One server's use of a database, which other servers may share. Dropping it saves what waits and ends its leases.
pub struct ServerStore {
    desk: Arc<Desk>,
    worker: Option<JoinHandle<()>>,
}

impl ServerStore {
    /// Joins the database, making its tables if it has none, and returns the shared records that are in no archive.
    ///
    /// An earlier server with this id loses its leases at once, and can save no more.
    pub fn open(site: &Site, server_id: u64) -> Result<(Self, Records), StoreError> {
        Self::open_with(site, server_id, Pulse::default())
    }

    /// [`open`](Self::open), with other times for its leases.
    pub fn open_with(site: &Site, server_id: u64, pulse: Pulse) -> Result<(Self, Records), StoreError> {
        let joined = link::connect(site, Purpose::Create).and_then(|mut link| {
            schema::ensure(&mut *link)?;
            Member::join(&mut *link, server_id, pulse.lease)
        });
        let (member, shared) = joined.map_err(|trouble| trouble.at(site))?;
        let desk = Arc::<Desk>::default();
        let worker = Worker::new(site.clone(), member, desk.clone(), pulse);
        let worker = thread::Builder::new().name("keel-store".into()).spawn(|| worker.run())?;
        Ok((Self { desk, worker: Some(worker) }, shared))
    }

    /// Writes every record, as of one moment, to a new file. Servers may be running.
    pub fn back_up(site: &Site, file: &Path) -> Result<(), StoreError> {
        backup::back_up(site, file)
    }

    /// Replaces every record with a backup's. Any that were there go to a backup of their own, which the log names.
    pub fn restore(site: &Site, file: &Path) -> Result<(), StoreError> {
        backup::restore(site, file)
    }
}

impl Database for ServerStore {
    fn ask(&mut self, errand: Errand) {
        self.desk.ask(errand);
    }

    fn poll(&mut self) -> Option<News> {
        self.desk.next_news()
    }

    fn ring_with(&mut self, bell: Bell) {
        self.desk.ring_with(bell);
    }
}

impl Drop for ServerStore {
    fn drop(&mut self) {
        self.desk.close();
        if self.worker.take().is_some_and(|worker| worker.join().is_err()) {
            log::error!("{}", StoreError::Stopped);
        }
    }
}
