//! Backups: an SQLite file with a server's tables, holding the records and a seal over them, and nothing else.

use super::{
    Site, audit,
    link::{self, Cell, Link, Purpose, Sqlite, Transaction},
    records::{self, Entry},
    schema,
    trouble::{Result, Trouble},
};
use crate::{StoreError, snapshot::Checksum};
use std::{
    fmt::Display,
    fs::File,
    io,
    path::{self, Path, PathBuf},
};

/// Which end of a copy failed.
enum End {
    Source(Trouble),
    Target(Trouble),
}

impl End {
    fn blame(self, source: impl Display, target: impl Display) -> StoreError {
        match self {
            Self::Source(trouble) => trouble.at(source),
            Self::Target(trouble) => trouble.at(target),
        }
    }
}

pub fn back_up(site: &Site, file: &Path) -> Result<(), StoreError> {
    let opened = link::connect(site, Purpose::Copy).and_then(|mut link| {
        link.begin(Transaction::Snapshot)?;
        schema::check(&mut *link).map(|()| link)
    });
    write(&mut *opened.map_err(|trouble| trouble.at(site))?, file).map_err(|end| end.blame(site, file.display()))
}

pub fn restore(site: &Site, file: &Path) -> Result<(), StoreError> {
    let at_site = |trouble: Trouble| trouble.at(site);
    let mut backup = read(file).map_err(|trouble| trouble.at(file.display()))?;
    let link = &mut *link::connect(site, Purpose::Create).map_err(at_site)?;
    take_over(link).map_err(at_site)?;
    let mut kept = None;
    if !records::page(link, &[]).map_err(at_site)?.is_empty() {
        let keepsake = kept.insert(unused_name(if let Site::Sqlite(path) = site { path } else { file }));
        write(link, keepsake).map_err(|end| end.blame(site, keepsake.display()))?;
    }
    link.rows("DELETE FROM keel_records", &[]).map_err(at_site)?;
    copy(&mut backup, |page| records::put(link, page)).map_err(|end| end.blame(file.display(), site))?;
    link.commit().map_err(at_site)?;
    if let Some(kept) = kept {
        log::warn!("the records that were in {site} are kept in {}; restore that to undo this", kept.display());
    }
    Ok(())
}

/// Begins a transaction that no server runs beside. One that was only cut off must restart after it.
fn take_over(link: &mut dyn Link) -> Result<()> {
    schema::ensure(link)?;
    link.begin(Transaction::Write)?;
    schema::take_turn(link, 1)?;
    link.rows("DELETE FROM keel_servers WHERE expires_ms <= NOW_MS", &[])?;
    if link.number("SELECT count(*) FROM keel_servers", &[])? > 0 {
        return Err(Trouble::Alive);
    }
    link.rows("DELETE FROM keel_leases", &[])?;
    link.rows("DELETE FROM keel_mail", &[]).map(drop)
}

fn unused_name(beside: &Path) -> PathBuf {
    let mut names = (1_u64..).map(|n| beside.with_added_extension(format!("replaced-{n}")));
    names.find(|name| !name.exists()).expect("numbers outlast files")
}

/// The file takes its name only when it is complete, synced and checked.
fn write(source: &mut dyn Link, file: &Path) -> Result<(), End> {
    let begun = (|| {
        let path = path::absolute(file)?;
        if path.try_exists()? {
            return Err(Trouble::Exists);
        }
        let folder = path.parent().unwrap_or(&path).to_owned();
        // A temporary file is its owner's alone.
        let draft = tempfile::Builder::new().prefix(".keel-backup-").tempfile_in(&folder)?;
        let mut target = Sqlite::draft(draft.path())?;
        schema::ensure(&mut target)?;
        target.begin(Transaction::Write)?;
        Ok((folder, draft, target))
    })();
    let (folder, draft, mut target) = begun.map_err(End::Target)?;
    let seal = copy(source, |page| records::put(&mut target, page))?;
    let finish = || {
        target.run("CREATE TABLE keel_seal (checksum BYTES NOT NULL)", Vec::new())?;
        target.run("INSERT INTO keel_seal VALUES ($1)", vec![Cell::Bytes(seal)])?;
        <dyn Link>::commit(&mut target)?;
        drop(target);
        draft.as_file().sync_all()?;
        read(draft.path())?;
        draft.persist_noclobber(file).map_err(io::Error::from)?;
        if cfg!(unix) { Ok(File::open(folder)?.sync_all()?) } else { Ok(()) }
    };
    finish().map_err(End::Target)
}

/// Checks a whole backup. The connection goes on seeing what was checked.
fn read(file: &Path) -> Result<Sqlite> {
    let checked = Sqlite::backup(file).and_then(|mut backup| {
        backup.begin(Transaction::Snapshot)?;
        if !backup.has_table("keel_seal")? {
            return Err(Trouble::Damaged);
        }
        audit::structure(&mut backup)?;
        let claimed =
            backup.run("SELECT checksum FROM keel_seal", Vec::new())?.pop().ok_or(Trouble::Damaged)?.bytes()?;
        let seal = copy(&mut backup, |_| Ok(())).map_err(|(End::Source(trouble) | End::Target(trouble))| trouble)?;
        if seal == claimed { Ok(backup) } else { Err(Trouble::Damaged) }
    });
    checked.map_err(|trouble| if matches!(trouble, Trouble::Damaged) { Trouble::BadBackup } else { trouble })
}

/// Hands over every record a page at a time, and returns their seal.
fn copy(source: &mut dyn Link, mut take: impl FnMut(Vec<Entry>) -> Result<()>) -> Result<Vec<u8>, End> {
    let (mut seal, mut last) = (blake3::Hasher::new(), Vec::new());
    loop {
        let mut page = records::page(source, &last).map_err(End::Source)?;
        if page.is_empty() {
            return Ok(seal.finalize().as_bytes().to_vec());
        }
        for Entry { owner, serial, key, value } in &mut page {
            // A serial means nothing in another database.
            *serial = 0;
            last = records::id(*owner, key).into();
            seal.update(&last).update(&value.as_ref().map(|value| Checksum::of(key, value)).unwrap_or_default().0);
        }
        take(page).map_err(End::Target)?;
    }
}
