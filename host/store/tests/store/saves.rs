//! A scratch data folder, and short ways to write records.

use keel_contracts::{
    protocol::{RecordKey, StoredValue},
    topics::Tone,
};
use keel_store::{Pace, Records, Store};
use std::{
    fs,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};
use tempfile::TempDir;

pub const PRIMARY: &str = "saves.db";
pub const BACKUP: &str = "saves.backup.db";

const NEVER: Duration = Duration::from_secs(24 * 60 * 60);
const SOON: Duration = Duration::from_millis(1);

/// After the first of each, only a flush or a close writes or backs up.
pub const IDLE: Pace = Pace { write: NEVER, retry: NEVER, backup: NEVER };
pub const EAGER: Pace = Pace { write: Duration::ZERO, retry: SOON, backup: SOON };

pub type Change = (RecordKey, Option<StoredValue>);

pub fn key(name: &str) -> RecordKey {
    RecordKey { feature: "shop".into(), collection: "goods".into(), key: name.into() }
}

pub fn put(name: &str, text: &str) -> Change {
    (key(name), Some(StoredValue { version: 3, rank: -7, bytes: text.as_bytes().to_vec().into() }))
}

pub fn erase(name: &str) -> Change {
    (key(name), None)
}

pub fn records(pairs: &[(&str, &str)]) -> Records {
    pairs.iter().map(|(name, text)| put(name, text)).map(|(key, value)| (key, value.unwrap())).collect()
}

/// The one notice that is waiting, which must have this severity and these words.
#[track_caller]
pub fn expect_notice(store: &Store, severity: Tone, words: &str) -> String {
    let notices = store.notices();
    assert!(matches!(&notices[..], [one] if one.severity == severity && one.text.contains(words)), "{notices:?}");
    notices[0].text.clone()
}

/// Waits for the background thread. The limit only turns a hang into a failure.
#[track_caller]
pub fn eventually<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    for _ in 0..60_000 {
        match poll() {
            Some(found) => return found,
            None => thread::sleep(SOON),
        }
    }
    panic!("it never happened");
}

pub struct Saves(TempDir);

impl Saves {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder whose primary and backup both hold these changes.
    pub fn holding(changes: Vec<Change>) -> Self {
        let saves = Self::empty();
        saves.save(changes);
        saves
    }

    pub fn dir(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.dir().join(name)
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn open(&self) -> (Store, Records) {
        Store::open_paced(self.dir(), IDLE).unwrap()
    }

    /// The records, from a folder that must give no notice.
    #[track_caller]
    pub fn load(&self) -> Records {
        let (store, records) = self.open();
        assert_eq!(store.notices(), []);
        records
    }

    /// The records that the backup alone would give.
    pub fn backed_up(&self) -> Records {
        let copy = Self::empty();
        fs::copy(self.path(BACKUP), copy.path(PRIMARY)).unwrap();
        copy.load()
    }

    pub fn save(&self, changes: Vec<Change>) {
        let (store, _) = self.open();
        store.commit(changes);
        store.close().unwrap();
    }

    /// Leaves the folder as a crash between two backups would.
    pub fn save_without_backup(&self, changes: Vec<Change>) {
        let backup = self.bytes(BACKUP);
        self.save(changes);
        fs::write(self.path(BACKUP), backup).unwrap();
    }

    /// Flips a bit wherever this text is in the file.
    pub fn spoil(&self, name: &str, text: &str) {
        let mut bytes = self.bytes(name);
        let places: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(text.as_bytes())).collect();
        assert!(!places.is_empty());
        places.into_iter().for_each(|at| bytes[at] ^= 1);
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn sql(&self, name: &str, sql: &str) {
        rusqlite::Connection::open(self.path(name)).unwrap().execute_batch(sql).unwrap();
    }
}
