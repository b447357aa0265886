//! Where the host finds things, and where it may write.

use std::{
    fs::DirEntry,
    path::{Path, PathBuf},
};

/// The folders of one installation.
#[derive(Clone, Debug, Default)]
pub struct Folders {
    /// Stock libraries. The first folder that has a name wins.
    pub features: Vec<PathBuf>,
    /// Experience files.
    pub experiences: Vec<PathBuf>,
    /// A folder for each feature's content.
    pub content: Vec<PathBuf>,
    /// Mods. New ones are installed in the first.
    pub mods: Vec<PathBuf>,
    /// The file that says which mods are off or trusted.
    pub mod_choices: Option<PathBuf>,
    /// Whether new choices are written to that file.
    pub remembers_mod_choices: bool,
    /// Private copies of libraries, manifests and unpacked mods. Anything in it can be made again.
    pub cache: PathBuf,
    /// The data folder, if it may be written. It holds the player's texts and exports.
    pub data: Option<PathBuf>,
    /// Where a fault's recording goes.
    pub recordings: Option<PathBuf>,
    /// A program whose `main` starts with [`child::serve_if_asked`](crate::child::serve_if_asked).
    pub child_program: PathBuf,
}

/// Each file and folder in `folder`, in order, less hidden ones. A missing folder has none.
pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    list(folder, Links::Follow)
}

/// As [`entries`], with or without the links among them.
pub(crate) fn list(folder: &Path, links: Links) -> Vec<PathBuf> {
    let is_kept = |entry: &DirEntry| links == Links::Follow || entry.file_type().is_ok_and(|kind| !kind.is_symlink());
    let all = folder.read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<_> = all.filter(is_kept).map(|entry| entry.path()).collect();
    paths.retain(|path| !path.file_name().is_some_and(is_hidden));
    // They differ only in their last parts, so their bytes give the same order, and sooner.
    paths.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    paths
}

/// What to make of a symbolic link.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Links {
    Follow,
    /// A mod's link could lead to any of the player's files.
    Skip,
}

/// Each file under a mod's `folder` with its path from there, in order.
pub(crate) fn files_under(folder: &Path) -> Vec<(String, PathBuf)> {
    walk(folder, Links::Skip)
}

fn walk(folder: &Path, links: Links) -> Vec<(String, PathBuf)> {
    let walk =
        walkdir::WalkDir::new(folder).follow_links(links == Links::Follow).min_depth(1).sort_by_file_name().into_iter();
    let files =
        walk.filter_entry(|entry| !is_hidden(entry.file_name())).flatten().filter(|entry| entry.file_type().is_file());
    let relative = |path: &Path| {
        path.strip_prefix(folder)
            .unwrap_or(path)
            .iter()
            .map(|part| part.to_string_lossy())
            .collect::<Vec<_>>()
            .join("/")
    };
    files.map(|file| (relative(file.path()), file.into_path())).collect()
}

/// Each RON file under `folder`, by its path in lower case and without `.ron`.
pub(crate) fn ron_files_under(folder: &Path, links: Links) -> Vec<(String, PathBuf)> {
    let named = |(name, path): (String, PathBuf)| Some((name.to_lowercase().strip_suffix(".ron")?.to_owned(), path));
    walk(folder, links).into_iter().filter_map(named).collect()
}

/// Editors and archivers leave these behind.
fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

/// Writes a file so that a reader sees all of it or none.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    std::io::Write::write_all(&mut draft, bytes)?;
    draft.persist(path).map(drop).map_err(|error| error.error)
}
