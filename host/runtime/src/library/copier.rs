//! Makes private copies of libraries, and keeps them for later starts, which then need not read the files at all.

use super::{
    feature_name, library_file_name,
    scratch::{Copy, Scratch},
    vetting::check_file,
};
use crate::folders::entries;
use parking_lot::Mutex;
use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
    time::Duration,
};

const MAX_LIBRARY_BYTES: u64 = 1 << 30;
/// A file that is newer may be written again with no change to its times.
const SETTLING: Duration = Duration::from_secs(2);

pub struct Copier {
    cache: PathBuf,
    /// The folder of this process's copies, and how many it has made.
    scratch: Mutex<(Option<Arc<Scratch>>, u64)>,
    kept: OnceLock<Option<PathBuf>>,
}

/// What a library file held at one moment.
pub struct Reading {
    pub hash: blake3::Hash,
    pub copy: Copy,
}

/// Where the copy of one file is kept. Its name is `edition`, and then its hash.
struct Slot {
    folder: PathBuf,
    edition: String,
    len: u64,
}

impl Copier {
    pub fn new(cache: &Path) -> Self {
        Self { cache: cache.to_owned(), scratch: Mutex::default(), kept: OnceLock::new() }
    }

    /// It is the copy that is checked and hashed, since the file may be written again at any moment.
    pub fn read(&self, path: &Path) -> Result<Reading, String> {
        let file = File::open(path).map_err(|error| error.to_string())?;
        if file.metadata().is_ok_and(|file| file.len() > MAX_LIBRARY_BYTES) {
            return Err("it is larger than 1 GiB".to_owned());
        }
        let failed = |error: io::Error| format!("it cannot be copied to {}: {error}", self.cache.display());
        let write = |copy: &Path| io::copy(&mut file.take(MAX_LIBRARY_BYTES), &mut File::create(copy)?).map(drop);
        let copy = self.add(path, write).map_err(failed)?;
        let mut written = File::open(&copy.path).map_err(failed)?;
        let hash = blake3::Hasher::new().update_reader(&written).map_err(failed)?.finalize();
        check_file(&mut written).map(|()| Reading { hash, copy })
    }

    /// As [`read`](Self::read), but from the kept copy if the file has not been touched since that was made.
    pub fn recall(&self, path: &Path) -> Result<Reading, String> {
        let Some(Slot { folder, edition, len }) = self.slot(path) else { return self.read(path) };
        let take = |kept: PathBuf| {
            let hash = blake3::Hash::from_hex(kept.file_name()?.to_str()?.strip_prefix(&edition)?).ok()?;
            let copy = self.add(path, |copy| fs::hard_link(&kept, copy)).ok()?;
            (copy.path.metadata().ok()?.len() == len).then_some(Reading { hash, copy })
        };
        let keep = |Reading { hash, copy }: &Reading| {
            _ = fs::remove_dir_all(&folder);
            _ = fs::create_dir_all(&folder)
                .and_then(|()| fs::hard_link(&copy.path, folder.join(format!("{edition}{hash}"))));
        };
        entries(&folder).into_iter().find_map(take).map_or_else(|| self.read(path).inspect(keep), Ok)
    }

    fn add(&self, path: &Path, make: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<Copy> {
        let (scratch, number) = {
            let (scratch, copies) = &mut *self.scratch.lock();
            *copies += 1;
            let folder = scratch.clone().map_or_else(|| Scratch::new(&self.cache), Ok)?;
            (scratch.insert(folder).clone(), *copies)
        };
        scratch.add(&library_file_name(&format!("{}.{number}", feature_name(path).unwrap_or_default())), make)
    }

    fn slot(&self, path: &Path) -> Option<Slot> {
        let (file, path) = (fs::metadata(path).ok()?, std::path::absolute(path).ok()?);
        file.modified().ok()?.elapsed().ok().filter(|age| *age > SETTLING)?;
        let name = blake3::hash(path.as_os_str().as_encoded_bytes()).to_hex();
        Some(Slot { folder: self.kept()?.join(&name[..16]), edition: edition(&file)?, len: file.len() })
    }

    /// Copies are not flushed, so a power cut can damage them. They are good only until the machine starts again.
    fn kept(&self) -> Option<&PathBuf> {
        let of_this_boot = || {
            let (boot, all) = (fs::read_to_string("/proc/sys/kernel/random/boot_id").ok()?, self.cache.join("kept"));
            let own = all.join(boot.trim());
            entries(&all).into_iter().filter(|other| *other != own).for_each(|other| _ = fs::remove_dir_all(other));
            Some(own)
        };
        self.kept.get_or_init(of_this_boot).as_ref()
    }
}

/// Any write changes it, even one that puts the file's time back.
#[cfg(unix)]
fn edition(file: &fs::Metadata) -> Option<String> {
    use std::os::unix::fs::MetadataExt;
    Some(format!("{:x}-{:x}.{:x}-", file.ino(), file.ctime(), file.ctime_nsec()))
}

#[cfg(not(unix))]
fn edition(_: &fs::Metadata) -> Option<String> {
    None
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use std::{os::unix::fs::MetadataExt, time::SystemTime};

    /// In place, and with the same old time, as `cp -p` may leave it.
    fn write(path: &Path, body: &str) {
        let edition_now = || path.metadata().ok().and_then(|file| edition(&file));
        let before = edition_now();
        while edition_now() == before {
            fs::write(path, format!("\x7fELF{body}")).unwrap();
            File::open(path).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        }
    }

    /// What a new process gets, and whether it read the file for it.
    fn start(cache: &Path, path: &Path) -> (String, bool) {
        let inode = |path: &Path| path.metadata().unwrap().ino();
        let kept = Vec::from_iter(crate::folders::files_under(&cache.join("kept")).iter().map(|file| inode(&file.1)));
        let Reading { hash, copy } = Copier::new(cache).recall(path).unwrap();
        let (bytes, was_read) = (fs::read(&copy.path).unwrap(), !kept.contains(&inode(&copy.path)));
        assert_eq!(hash, blake3::hash(&bytes));
        (String::from_utf8_lossy(&bytes[4..]).into_owned(), was_read)
    }

    #[test]
    fn one_copy_is_kept_until_its_file_changes_or_it_is_cut_short() {
        let folder = tempfile::tempdir().unwrap();
        let (cache, path) = (folder.path().join("cache"), folder.path().join("libown.so"));
        let kept = || crate::folders::files_under(&cache.join("kept"));
        write(&path, "one");
        assert_eq!([start(&cache, &path), start(&cache, &path)], [("one".into(), true), ("one".into(), false)]);
        write(&path, "two");
        assert_eq!([start(&cache, &path), start(&cache, &path)], [("two".into(), true), ("two".into(), false)]);
        assert_eq!(kept().len(), 1);
        fs::write(&kept()[0].1, "").unwrap();
        assert_eq!(start(&cache, &path), ("two".into(), true));
    }

    #[test]
    fn copies_from_before_a_restart_are_cleared() {
        let folder = tempfile::tempdir().unwrap();
        let (cache, path) = (folder.path().join("cache"), folder.path().join("libown.so"));
        write(&path, "one");
        start(&cache, &path);
        let earlier = cache.join("kept/earlier");
        fs::rename(&entries(&cache.join("kept"))[0], &earlier).unwrap();
        assert_eq!((start(&cache, &path).0, earlier.exists()), ("one".into(), false));
    }
}
