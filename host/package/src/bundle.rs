//! A folder as bytes, for a program that must carry its own files: a key, and then a gzipped tar.

use crate::files::{at, entries};
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use std::{
    fs,
    hash::{DefaultHasher, Hasher},
    io,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

const KEY_BYTES: usize = size_of::<u64>();

/// Lists an unpacked bundle's files, one a line. It is touched at each use.
const INVENTORY: &str = ".inventory";

/// Another version's folder goes once it has not been used for this long.
const KEPT_UNUSED: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// The same files always give the same bytes.
pub fn pack(folder: &Path) -> io::Result<Vec<u8>> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    archive.mode(tar::HeaderMode::Deterministic);
    for file in files_under(folder)? {
        archive.append_path_with_name(&file, inside(folder, &file)).map_err(at(&file))?;
    }
    let packed = archive.into_inner()?.finish()?;
    let mut hasher = DefaultHasher::new();
    hasher.write(&packed);
    Ok([&hasher.finish().to_be_bytes()[..], &packed].concat())
}

/// The folder in `parent` that holds the bundle's files. It is unpacked the first time, and again
/// if a cache cleaner has taken some of it. It appears whole or not at all.
pub fn unpack(bundle: &[u8], parent: &Path) -> io::Result<PathBuf> {
    let (key, packed) = bundle.split_first_chunk::<KEY_BYTES>().ok_or(io::ErrorKind::UnexpectedEof)?;
    let folder = parent.join(format!("{:016x}", u64::from_be_bytes(*key)));
    if is_whole(&folder) {
        _ = fs::File::open(folder.join(INVENTORY)).and_then(|file| file.set_modified(SystemTime::now()));
        return Ok(folder);
    }
    fs::create_dir_all(parent).map_err(at(parent))?;
    // Several copies of the program may start at once. The system frees the lock of one that dies.
    let lock = fs::File::create(parent.join(".lock")).map_err(at(parent))?;
    lock.lock().map_err(at(parent))?;
    if !is_whole(&folder) {
        for old in entries(parent)?.iter().filter(|old| **old == folder || !is_in_use(old)) {
            _ = fs::remove_dir_all(old);
        }
        let draft = parent.join(".draft");
        _ = fs::remove_dir_all(&draft);
        extract(packed, &draft).and_then(|()| fs::rename(&draft, &folder)).map_err(at(&folder))?;
    }
    Ok(folder)
}

fn extract(packed: &[u8], to: &Path) -> io::Result<()> {
    let mut archive = tar::Archive::new(GzDecoder::new(packed));
    // With their dates from the archive, a cache cleaner would take them for long unused.
    archive.set_preserve_mtime(false);
    archive.unpack(to)?;
    // The checksum is at the very end.
    io::copy(&mut archive.into_inner(), &mut io::sink())?;
    let line = |file: &PathBuf| Ok(format!("{} {}\n", file.metadata()?.len(), inside(to, file).display()));
    fs::write(to.join(INVENTORY), files_under(to)?.iter().map(line).collect::<io::Result<String>>()?)
}

fn is_whole(folder: &Path) -> bool {
    let is_there =
        |(bytes, name): (&str, &str)| folder.join(name).metadata().is_ok_and(|file| bytes.parse() == Ok(file.len()));
    fs::read_to_string(folder.join(INVENTORY))
        .is_ok_and(|files| !files.is_empty() && files.lines().all(|line| line.split_once(' ').is_some_and(is_there)))
}

fn is_in_use(folder: &Path) -> bool {
    let used = folder.join(INVENTORY).metadata().and_then(|inventory| inventory.modified());
    used.is_ok_and(|used| used.elapsed().unwrap_or_default() < KEPT_UNUSED)
}

fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in entries(folder)? {
        if entry.is_dir() { files.extend(files_under(&entry)?) } else { files.push(entry) }
    }
    Ok(files)
}

fn inside<'a>(folder: &Path, file: &'a Path) -> &'a Path {
    file.strip_prefix(folder).unwrap_or(file)
}
