//! Reads the files that people write.

use keel_contracts::{Location, Problem, content::Place};
use parking_lot::Mutex;
use std::{
    collections::HashMap,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

/// The largest RON file that Keel reads.
pub const MAX_BYTES: u64 = 16 << 20;

/// The value in a RON file.
pub fn read_ron(path: &Path) -> Result<Place, Problem> {
    Place::root(shown(path), read_text(path, MAX_BYTES)?)
}

/// The RON files that have been read, so that a reload parses only those whose text has changed.
#[derive(Clone, Default)]
pub(crate) struct Parsed(Arc<Mutex<HashMap<PathBuf, (blake3::Hash, Place)>>>);

impl Parsed {
    /// As [`read_ron`].
    pub fn read(&self, path: &Path) -> Result<Place, Problem> {
        let text = read_text(path, MAX_BYTES)?;
        let hash = blake3::hash(text.as_bytes());
        if let Some((_, place)) = self.0.lock().get(path).filter(|(then, _)| *then == hash) {
            return Ok(place.clone());
        }
        Place::root(shown(path), text).inspect(|place| _ = self.0.lock().insert(path.to_owned(), (hash, place.clone())))
    }
}

/// A file in UTF-8 or, with a byte order mark, UTF-16. Its lines end in `\n`.
pub(crate) fn read_text(path: &Path, max_bytes: u64) -> Result<String, Problem> {
    let name = shown(path);
    let problem = |message: String, help: &str| Problem::new(message).at(Location::start_of(&name)).help(help);
    let mut bytes = Vec::with_capacity(path.metadata().map_or(0, |file| file.len().min(max_bytes)) as usize);
    File::open(path)
        .and_then(|file| file.take(max_bytes + 1).read_to_end(&mut bytes))
        .map_err(|error| problem(format!("cannot read {name}: {error}"), "check the path and its permissions"))?;
    if bytes.len() as u64 > max_bytes {
        return Err(problem(format!("{name} is larger than {} MiB", max_bytes >> 20), "split it into several files"));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let stray = [text.find('\0'), malformed.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten()];
    match stray.into_iter().flatten().min() {
        Some(offset) => Err(Problem::new(format!("{name} is not UTF-8 text"))
            .at(Location::in_text(&name, &text, offset))
            .help("save it as UTF-8, or as UTF-16 with a byte order mark")),
        None if text.contains('\r') => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
        None => Ok(text.into_owned()),
    }
}

/// A path as a message shows it: from the working directory, if it is under that.
pub fn shown(path: &Path) -> String {
    static HERE: LazyLock<Option<PathBuf>> =
        LazyLock::new(|| std::env::current_dir().ok().filter(|here| here.parent().is_some()));
    HERE.as_ref().and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path).display().to_string()
}
