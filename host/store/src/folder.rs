//! The files in a data folder: their names, the lock, and how one is replaced or set aside.

use crate::{
    StoreError,
    database::{self, Reading},
    snapshot::Snapshot,
};
use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

pub const PRIMARY: &str = "saves.db";
pub const BACKUP: &str = "saves.backup.db";
const DRAFT: &str = "saves.draft";
const LOCK: &str = "saves.lock";

/// A database and the files that SQLite may keep beside it. A journal left behind would be played into the next
/// database of that name, so they move together.
const SUFFIXES: [&str; 4] = ["-journal", "-wal", "-shm", ""];

pub struct Folder(PathBuf);

/// The right to write in a folder. The system releases it if the process dies.
pub struct Lock(File);

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is starting shares the descriptor.
        let _ = self.0.unlock();
    }
}

/// A database that is complete, checked and synced, but not yet in place. Dropping it removes it.
pub struct Draft<'a>(&'a Folder);

impl Draft<'_> {
    /// Replaces the named file in one step.
    pub fn install(self, name: &str) -> io::Result<()> {
        fs::rename(self.0.path(DRAFT), self.0.path(name))?;
        if cfg!(unix) { File::open(&self.0.0)?.sync_all() } else { Ok(()) }
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        let _ = fs::remove_file(self.0.path(DRAFT));
    }
}

impl Folder {
    pub fn new(dir: &Path) -> Self {
        // SQLite would read a relative path that starts with `file:` as a URI.
        Self(std::path::absolute(dir).unwrap_or_else(|_| dir.to_owned()))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn read(&self, name: &str) -> Result<Reading, StoreError> {
        database::read(&self.path(name))
    }

    pub fn lock(&self) -> Result<Lock, StoreError> {
        fs::create_dir_all(&self.0)?;
        let file = File::options().write(true).create(true).truncate(false).open(self.path(LOCK))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(StoreError::InUse),
            Err(TryLockError::Error(error)) if error.kind() != io::ErrorKind::Unsupported => Err(error.into()),
            _ => Ok(Lock(file)),
        }
    }

    pub fn draft(&self, snapshot: &Snapshot) -> Result<Draft<'_>, StoreError> {
        let path = self.path(DRAFT);
        fs::create_dir_all(&self.0)?;
        // A killed process may have left one.
        unless_missing(fs::remove_file(&path))?;
        let draft = Draft(self);
        database::create(&path, snapshot)?;
        File::options().write(true).open(&path)?.sync_all()?;
        if database::verify(&path)? == Some(snapshot.seal()) { Ok(draft) } else { Err(StoreError::Unverified) }
    }

    /// Removes what an unfinished write to a database has left, before another takes that database's name.
    pub fn discard_journal(&self, name: &str) -> io::Result<()> {
        unless_missing(fs::remove_file(self.path(&format!("{name}-journal"))))
    }

    /// Moves a database and its journal to an unused name, which is returned if the database was there.
    pub fn set_aside(&self, name: &str) -> io::Result<Option<String>> {
        let is_free = |name: &String| SUFFIXES.iter().all(|suffix| !self.path(&format!("{name}{suffix}")).exists());
        let new_name = (1_u64..).map(|n| format!("{name}.damaged-{n}")).find(is_free).expect("numbers outlast files");
        let was_there = self.path(name).exists();
        for suffix in SUFFIXES {
            let [from, to] = [name, &new_name].map(|name| self.path(&format!("{name}{suffix}")));
            unless_missing(fs::rename(from, to))?;
        }
        Ok(was_there.then_some(new_name))
    }
}

fn unless_missing(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
