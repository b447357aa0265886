//! Zips: making one to share, and unpacking a stranger's.

use crate::{folders::write_whole, library::Stamp, text::shown};
use keel_contracts::{Location, Problem};
use std::{
    fs::{self, File},
    io::{self, Cursor, Read, Write},
    path::{Component, Path, PathBuf},
};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

const MAX_FILES: usize = 10_000;
const MAX_UNPACKED_BYTES: u64 = 1 << 30;
/// Beyond its first few MiB, an honest archive does not grow this many times over.
const MAX_GROWTH: u64 = 100;
const FREE_BYTES: u64 = 32 << 20;

/// Writes `files`, each a name in the archive and its bytes, as the zip `to`.
pub fn pack(files: &[(String, Vec<u8>)], to: &Path) -> io::Result<()> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    write_whole(to, zip.finish()?.get_ref())
}

/// The folder in `cache` that holds the zip's files. It is unpacked once for each version of the file.
pub fn unpack(zip: &Path, cache: &Path) -> Result<PathBuf, Problem> {
    let problem = |error: io::Error| {
        let problem = Problem::new(format!("cannot unpack {}: {error}", shown(zip))).at(Location::start_of(shown(zip)));
        problem.help("get it again, or make it with `keel pack`")
    };
    let hash = |text: String| blake3::hash(text.as_bytes()).to_hex()[..12].to_owned();
    let stem = zip.file_stem().unwrap_or_default().display();
    let versions =
        cache.join("mods").join(format!("{stem}-{}", hash(format!("{:?}", zip.canonicalize().map_err(problem)?))));
    let folder = versions.join(hash(format!("{:?}", Stamp::of(zip).map_err(problem)?)));
    if !folder.is_dir() {
        fs::create_dir_all(&versions).map_err(problem)?;
        let draft = tempfile::tempdir_in(&versions).map_err(problem)?;
        extract(zip, draft.path()).map_err(problem)?;
        crate::folders::entries(&versions)
            .iter()
            .filter(|old| **old != folder)
            .for_each(|old| _ = fs::remove_dir_all(old));
        // Another copy of the game may have got there first.
        fs::rename(draft.path(), &folder)
            .or_else(|error| if folder.is_dir() { Ok(()) } else { Err(problem(error)) })?;
    }
    Ok(folder)
}

fn extract(zip: &Path, to: &Path) -> io::Result<()> {
    let file = File::open(zip)?;
    let mut room = (FREE_BYTES + file.metadata()?.len().saturating_mul(MAX_GROWTH)).min(MAX_UNPACKED_BYTES);
    let too_large =
        || io::Error::other(format!("it unpacks to more than {MAX_GROWTH} times its size, or to more than 1 GiB"));
    let mut archive = ZipArchive::new(io::BufReader::new(file))?;
    if archive.len() > MAX_FILES {
        return Err(io::Error::other(format!("it holds more than {MAX_FILES} files")));
    }
    if archive.decompressed_size().is_some_and(|claimed| claimed > room.into()) {
        return Err(too_large());
    }
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        let name = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
        let stays_inside =
            Path::new(&name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
                && !name.contains(':');
        if !stays_inside || entry.is_symlink() {
            return Err(io::Error::other(format!("{name:.200?} leads out of the mod's folder")));
        }
        if !name.ends_with('/') {
            let path = to.join(name);
            fs::create_dir_all(path.parent().unwrap_or(to))?;
            let written = io::copy(&mut entry.take(room + 1), &mut File::create_new(path)?)?;
            room = room.checked_sub(written).ok_or_else(too_large)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::folders::files_under;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn nothing_lands_outside_the_folder(name in r"(\.\.|\.|a|b|/|\\|C:){1,8}", damage in prop::option::of((any::<prop::sample::Index>(), any::<u8>()))) {
            let scratch = tempfile::tempdir().unwrap();
            let (zip, inside) = (scratch.path().join("mod.zip"), scratch.path().join("x/y/z/inside"));
            pack(&[(name, b"text".to_vec())], &zip).unwrap();
            if let Some((at, byte)) = damage {
                let mut bytes = fs::read(&zip).unwrap();
                *at.get_mut(&mut bytes) = byte;
                fs::write(&zip, bytes).unwrap();
            }
            _ = extract(&zip, &inside);
            prop_assert!(files_under(scratch.path()).iter().all(|(_, path)| *path == zip || path.starts_with(&inside)));
        }
    }
}
