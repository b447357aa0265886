//! Keeps a folder's files equal to the records that were last saved, and tells the player when it cannot.
//!
//! Those records are also held here, in memory. Backups and repairs are written from that copy, so damage to one
//! file never spreads to the other.

use crate::{
    StoreError,
    database::{self, Reading},
    folder::{BACKUP, Folder, Lock, PRIMARY},
    notice::Notices,
    recovery::{self, Source, Survey},
    snapshot::{Changes, Checksum, Records, Snapshot},
};
use keel_contracts::{protocol::RecordKey, topics::Tone};
use std::{collections::BTreeSet, mem};

/// A smaller backup is written whole each time, which also mends any damage to it.
const LARGE_BYTES: u64 = 1 << 20;

/// The records that have been saved since the saves had some seal.
#[derive(Default)]
struct Arrears {
    since: Checksum,
    keys: BTreeSet<RecordKey>,
}

impl Arrears {
    fn since(saved: &Snapshot) -> Self {
        Self { since: saved.seal(), keys: BTreeSet::new() }
    }
}

/// What the player was last told about saving.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Health {
    Working,
    Failing,
    /// Final: the game's records and the disk's have parted.
    Superseded,
}

pub struct Disk {
    folder: Folder,
    notices: Notices,
    saved: Snapshot,
    /// Held only once `saved` is known to be the folder's latest state.
    lock: Option<Lock>,
    /// Whether the primary held `saved` when it was last used.
    primary_current: bool,
    /// The seal of a write that reported failure, and may have landed all the same.
    in_doubt: Option<Checksum>,
    /// The backup's seal, once it has been checked.
    backed_up: Option<Checksum>,
    arrears: Arrears,
    health: Health,
    backup_failing: bool,
}

impl Disk {
    pub fn open(folder: Folder, notices: Notices) -> Result<Self, StoreError> {
        let lock = folder.lock();
        let survey = recovery::survey(&folder);
        let mut disk = Self {
            folder,
            notices,
            saved: Snapshot::default(),
            lock: None,
            primary_current: false,
            in_doubt: None,
            backed_up: None,
            arrears: Arrears::default(),
            health: Health::Working,
            backup_failing: false,
        };
        let opened = match survey {
            Ok(survey) => disk.load(survey, lock),
            Err(error @ StoreError::Newer { .. }) => return Err(error),
            Err(error) => {
                disk.load_backup_instead(&error);
                Ok(())
            }
        };
        if let Err(error) = opened {
            disk.report_failure(&error);
        }
        disk.arrears = Arrears::since(&disk.saved);
        Ok(disk)
    }

    pub fn records(&self) -> &Records {
        self.saved.records()
    }

    /// Writes the changes in one transaction and empties them. After a failure they are left for the next attempt.
    pub fn save(&mut self, changes: &mut Changes) -> Result<(), StoreError> {
        changes.retain(|key, value| self.saved.records().get(key) != value.as_ref());
        if changes.is_empty() && self.in_doubt.is_none() {
            return Ok(());
        }
        // A first failure may be damage, which the second attempt finds and mends before the player is warned.
        let first_failure = self.primary_current;
        let result = self.write(changes).or_else(|error| if first_failure { self.write(changes) } else { Err(error) });
        match &result {
            Ok(()) => {
                self.arrears.keys.extend(changes.keys().cloned());
                mem::take(changes).into_iter().for_each(|(key, value)| self.saved.set(key, value));
                if mem::replace(&mut self.health, Health::Working) != Health::Working {
                    self.notices.post(Tone::Success, "Saving works again, and nothing was lost.".into());
                }
            }
            Err(error) => self.report_failure(error),
        }
        result
    }

    pub fn needs_backup(&self) -> bool {
        self.primary_current && self.backed_up != Some(self.saved.seal())
    }

    pub fn back_up(&mut self) {
        let result = self.refresh_backup();
        if let (Err(error), false) = (&result, mem::replace(&mut self.backup_failing, result.is_err())) {
            self.notices.post(Tone::Warning, format!("Your progress is saved, but cannot be backed up: {error}."));
        }
    }

    fn load(&mut self, survey: Survey, lock: Result<Lock, StoreError>) -> Result<(), StoreError> {
        self.saved = survey.snapshot;
        self.primary_current = lock.is_ok() && survey.source == Source::Primary;
        let locked = lock.map(|lock| self.lock = Some(lock));
        let (severity, news) = match survey.source {
            Source::Fresh | Source::Primary => return locked,
            Source::Repaired => (Tone::Warning, "Your saves were damaged and have been repaired. Nothing was lost."),
            Source::Backup => (
                Tone::Warning,
                "Your saves were damaged or missing, so the backup was loaded. The latest changes may be lost.",
            ),
            Source::Lost => {
                (Tone::Error, "Your saves are damaged and there is no usable backup, so they start afresh.")
            }
        };
        let rebuilt = locked.and_then(|()| self.rebuild(survey.backup_damaged));
        self.report_damage(severity, news, rebuilt.as_deref().unwrap_or_default());
        rebuilt.map(drop)
    }

    /// The primary may be sound, so it is left alone, and the lock is not kept.
    fn load_backup_instead(&mut self, error: &StoreError) {
        let mut instead = "without them";
        if let Ok(Reading::Sound(backup)) = self.folder.read(BACKUP) {
            self.saved = backup;
            instead = "from the backup";
        }
        self.health = Health::Failing;
        let text = format!("Your saves cannot be read: {error}. The game starts {instead}, and is not being saved.");
        self.notices.post(Tone::Error, text);
    }

    fn write(&mut self, changes: &Changes) -> Result<(), StoreError> {
        if !self.primary_current {
            self.reconcile()?;
        }
        let seal = self.saved.seal_after(changes);
        let result = database::update(&self.folder.path(PRIMARY), self.saved.seal(), changes, seal);
        self.primary_current = result.is_ok();
        self.in_doubt = result.is_err().then_some(seal);
        result
    }

    /// Takes the lock, and makes the primary hold `saved`, unless that would undo someone else's work.
    fn reconcile(&mut self) -> Result<(), StoreError> {
        if self.health == Health::Superseded {
            return Err(StoreError::Superseded);
        }
        let new_lock = if self.lock.is_some() { None } else { Some(self.folder.lock()?) };
        let Survey { snapshot, source, backup_damaged } = recovery::survey(&self.folder)?;
        let unchanged = snapshot.seal() == self.saved.seal();
        let ours = unchanged || self.in_doubt == Some(snapshot.seal());
        if !ours && (new_lock.is_some() || source == Source::Primary) {
            self.lock = None;
            self.in_doubt = None;
            return Err(StoreError::Superseded);
        }
        self.lock = self.lock.take().or(new_lock);
        match source {
            Source::Primary if unchanged => {}
            Source::Primary => self.folder.draft(&self.saved)?.install(PRIMARY)?,
            _ => {
                let kept = self.rebuild(backup_damaged)?;
                if !kept.is_empty() {
                    self.report_damage(Tone::Warning, "Your saves were damaged and have been written anew.", &kept);
                }
            }
        }
        Ok(())
    }

    /// Replaces a damaged or missing primary, and returns the new names of the files that it set aside.
    fn rebuild(&mut self, backup_damaged: bool) -> Result<Vec<String>, StoreError> {
        // The draft comes first: on a full disk, the damaged files stay where the next start can salvage from them.
        let draft = self.folder.draft(&self.saved)?;
        let mut kept = Vec::from_iter(self.folder.set_aside(PRIMARY)?);
        draft.install(PRIMARY)?;
        if backup_damaged {
            kept.extend(self.folder.set_aside(BACKUP)?);
        }
        self.primary_current = true;
        self.backed_up = None;
        Ok(kept)
    }

    fn refresh_backup(&mut self) -> Result<(), StoreError> {
        // Reading it first also keeps a newer release's backup from being replaced.
        let found = match self.backed_up.take() {
            None => database::verify(&self.folder.path(BACKUP))?,
            known => known,
        };
        if found != Some(self.saved.seal()) && !(found == Some(self.arrears.since) && self.amend_backup()) {
            let draft = self.folder.draft(&self.saved)?;
            self.folder.discard_journal(BACKUP)?;
            draft.install(BACKUP)?;
        }
        (self.backed_up, self.arrears) = (Some(self.saved.seal()), Arrears::since(&self.saved));
        Ok(())
    }

    /// Brings a large backup up to date in one transaction, since writing it whole would hold up saving.
    fn amend_backup(&self) -> bool {
        let path = self.folder.path(BACKUP);
        let changes = || self.arrears.keys.iter().map(|key| (key.clone(), self.saved.records().get(key).cloned()));
        path.metadata().is_ok_and(|file| file.len() > LARGE_BYTES)
            && database::update(&path, self.arrears.since, &changes().collect(), self.saved.seal()).is_ok()
    }

    fn report_damage(&self, severity: Tone, news: &str, kept: &[String]) {
        let text = match kept {
            [] => news.to_owned(),
            _ => format!("{news} What was damaged is kept as {}.", kept.join(" and ")),
        };
        self.notices.post(severity, text);
    }

    fn report_failure(&mut self, error: &StoreError) {
        let (health, severity, outlook) = match error {
            StoreError::Superseded => (Health::Superseded, Tone::Error, ""),
            _ => (Health::Failing, Tone::Warning, " The game will keep trying."),
        };
        if mem::replace(&mut self.health, health) != health {
            self.notices.post(severity, format!("Your progress is not being saved: {error}.{outlook}"));
        }
    }
}
