//! Copies files and folders, with errors that name them.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// Copies a file or a folder, leaving out the `target` folder of any crate in it. The copy can be
/// written even if the original cannot.
pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        to.parent().map_or(Ok(()), fs::create_dir_all).map_err(at(to))?;
        fs::copy(from, to).map_err(at(from))?;
        return let_owner_write(to).map_err(at(to));
    }
    fs::create_dir_all(to).map_err(at(to))?;
    for entry in entries(from)? {
        let name = entry.file_name().unwrap_or_default();
        if name != "target" || !from.join("Cargo.toml").exists() {
            copy(&entry, &to.join(name))?;
        }
    }
    Ok(())
}

fn let_owner_write(file: &Path) -> io::Result<()> {
    let mut permissions = file.metadata()?.permissions();
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        permissions.set_mode(permissions.mode() | 0o200);
    }
    #[cfg(not(unix))]
    permissions.set_readonly(false);
    fs::set_permissions(file, permissions)
}

/// What is in a folder, in order.
pub fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = paths.map_err(at(folder))?;
    paths.sort();
    Ok(paths)
}

/// The folders in `folder` that are crates.
pub fn crates(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(entries(folder)?.into_iter().filter(|path| path.join("Cargo.toml").is_file()).collect())
}

pub fn at(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}
