//! Decides which records a folder holds, whatever state its files are in. It writes nothing.
//!
//! The answer is always a state that was once committed. Newer records are never mixed with older ones on trust,
//! since that could keep half of a trade.

use crate::{
    StoreError,
    database::{Reading, Remains},
    folder::{BACKUP, Folder, PRIMARY},
    snapshot::{Checksum, Snapshot},
};

/// Where a survey's records came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// Nothing was ever saved here.
    Fresh,
    /// The primary, which is sound.
    Primary,
    /// The primary is damaged, but its latest state was pieced together in full.
    Repaired,
    /// The backup, so later changes are lost.
    Backup,
    /// There were saves, but no whole state is left.
    Lost,
}

pub struct Survey {
    pub snapshot: Snapshot,
    pub source: Source,
    /// Only ever set when the primary is not sound, since the backup is not read otherwise.
    pub backup_damaged: bool,
}

pub fn survey(folder: &Folder) -> Result<Survey, StoreError> {
    let primary = match folder.read(PRIMARY)? {
        Reading::Sound(snapshot) => return Ok(Survey { snapshot, source: Source::Primary, backup_damaged: false }),
        Reading::Damaged(remains) => Some(remains),
        Reading::Missing => None,
    };
    let (backup, backup_damaged) = match folder.read(BACKUP)? {
        Reading::Sound(verified) => (Remains { seal: Some(verified.seal()), verified, ..Remains::default() }, false),
        Reading::Damaged(remains) => (remains, true),
        Reading::Missing => (Remains::default(), false),
    };
    let fresh = primary.is_none() && backup.seal.is_none() && !backup_damaged;
    let primary = primary.unwrap_or_default();
    let (snapshot, source) = piece_together(&primary, &backup.verified)
        .map(|snapshot| (snapshot, Source::Repaired))
        .or_else(|| Some((piece_together(&backup, &primary.verified)?, Source::Backup)))
        .unwrap_or((Snapshot::default(), if fresh { Source::Fresh } else { Source::Lost }));
    Ok(Survey { snapshot, source, backup_damaged })
}

/// Fills a file's gaps from `spares`, and accepts the result only if it has the file's own seal.
///
/// A spare that the file lacks was either erased or lost. Those that resemble a failed row are tried first, and then
/// all of them, which covers rows that could not be read at all.
fn piece_together(remains: &Remains, spares: &Snapshot) -> Option<Snapshot> {
    let seal = remains.seal?;
    let (likely, others): (Vec<_>, Vec<_>) =
        spares.records().iter().filter(|(key, _)| !remains.verified.records().contains_key(key)).partition(
            |(key, value)| {
                remains.failed_keys.contains(key) || remains.failed_checksums.contains(&Checksum::of(key, value))
            },
        );
    let mut candidate = remains.verified.clone();
    for filling in [Vec::new(), likely, others] {
        for (key, value) in filling {
            candidate.set(key.clone(), Some(value.clone()));
        }
        if candidate.seal() == seal {
            return Some(candidate);
        }
    }
    None
}
