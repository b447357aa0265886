//! What can go wrong with a server's database, and what to do about each.

use super::schema::VERSION;
use crate::StoreError;
use std::{fmt::Display, io};

pub type Result<T, E = Trouble> = std::result::Result<T, E>;

/// What is wrong with a server's database, or with a backup of one.
#[derive(Debug, thiserror::Error)]
pub enum Trouble {
    /// The URL cannot be used. The reason quotes none of it.
    #[error("cannot use the URL: {0}")]
    Url(&'static str),
    /// The database or the system refused, or did not answer.
    #[error("{cause}; {fix}")]
    Failed {
        /// What it said.
        cause: String,
        /// What to do.
        fix: &'static str,
    },
    /// A newer release made the tables.
    #[error("it is from a newer release (format {0}; this one reads {VERSION}) and is left untouched; update Keel")]
    Newer(i64),
    /// There is no such file, or no server has used the database.
    #[error("no server's records are there; check the name")]
    Missing,
    /// The file is some other database.
    #[error("it is not a Keel server's database and is left untouched; name another file")]
    Foreign,
    /// The database does not read as it was written.
    #[error("it is damaged; move it aside, with any -wal and -shm files, and restore a backup with `keel restore`")]
    Damaged,
    /// The file to restore failed its checks.
    #[error("it is damaged or is not a server's backup, so nothing was restored; use another backup")]
    BadBackup,
    /// A backup would replace a file.
    #[error("it already exists; choose another name, or delete it first")]
    Exists,
    /// A restore would change the records under a server.
    #[error("a server is using it; stop every server first, and after a crash wait ten seconds")]
    Alive,
    /// This server is no longer one of the database's.
    #[error(
        "another server has started with this one's id, or the database was replaced; give each server a data folder \
         of its own, and restart this one"
    )]
    Replaced,
}

impl Trouble {
    pub(super) fn at(self, place: impl Display) -> StoreError {
        StoreError::Server { place: place.to_string(), trouble: self }
    }
}

/// The fix for most of what a file system refuses.
pub const CHECK_THE_FOLDER: &str = "check that the folder exists, has free space, and may be written by this user";

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::Failed { cause: error.to_string(), fix: CHECK_THE_FOLDER }
    }
}
