//! This process's folder of private library copies.

use crate::folders::entries;
use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::Arc,
};
use tempfile::TempDir;

/// Locked while its process lives, so that a later one can clear what a crash left.
pub struct Scratch {
    _lock: File,
    folder: TempDir,
}

/// A copy that is deleted when it is dropped.
pub struct Copy {
    pub path: PathBuf,
    _scratch: Arc<Scratch>,
}

impl Scratch {
    pub fn new(cache: &Path) -> io::Result<Arc<Self>> {
        let parent = std::path::absolute(cache.join("loaded"))?;
        fs::create_dir_all(&parent)?;
        for folder in entries(&parent) {
            if File::open(folder.join("lock")).is_ok_and(|lock| lock.try_lock().is_ok()) {
                _ = fs::remove_dir_all(folder);
            }
        }
        let folder = tempfile::Builder::new().prefix("run-").tempdir_in(parent)?;
        // It takes its name only once it is locked, so that nobody sees it free.
        let lock = File::create(folder.path().join("locking"))?;
        lock.lock()?;
        fs::rename(folder.path().join("locking"), folder.path().join("lock"))?;
        Ok(Arc::new(Self { _lock: lock, folder }))
    }

    /// Has `make` write the file `name`, which must be new: the system loader knows a library by its path.
    pub fn add(self: &Arc<Self>, name: &str, make: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<Copy> {
        let copy = Copy { path: self.folder.path().join(name), _scratch: self.clone() };
        make(&copy.path).map(|()| copy)
    }
}

impl Drop for Copy {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
