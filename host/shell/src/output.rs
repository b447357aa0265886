//! Saves the files that a run was asked for.

use std::{fs, io, path::Path};

/// Writes a file, and first any folder that it needs.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)
}
