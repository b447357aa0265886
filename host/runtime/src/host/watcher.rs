//! Notices when a library, content, an experience or a mod is written.

use crate::{Folders, library::feature_name, world::HOST_NAME};
use notify::{
    EventKind, RecursiveMode, Watcher as _,
    event::{AccessKind, AccessMode, ModifyKind},
};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

/// How long files must stay quiet: after one is finished, and while one is still being written.
/// A file that is taken too soon is refused, and taken again when it next changes.
const AFTER_FINISH: Duration = Duration::from_millis(3);
const AFTER_WRITE: Duration = Duration::from_millis(150);

pub struct Watcher {
    watcher: notify::RecommendedWatcher,
    trees: Vec<PathBuf>,
    folders: BTreeSet<PathBuf>,
    epoch: Instant,
    /// Microseconds from `epoch` until the files have settled, or 0 if none has changed.
    settles_at: Arc<AtomicU64>,
}

impl Watcher {
    pub fn new(folders: &Folders) -> Option<Self> {
        let trees: Vec<_> = [&folders.content, &folders.experiences, &folders.mods]
            .into_iter()
            .flatten()
            .filter_map(|tree| tree.canonicalize().ok())
            .collect();
        let (epoch, settles_at) = (Instant::now(), Arc::new(AtomicU64::new(0)));
        let (due, whole) = (settles_at.clone(), trees.clone());
        let matters = move |path: &PathBuf| {
            let is_in_tree = whole.iter().any(|tree| {
                path.strip_prefix(tree)
                    .is_ok_and(|inside| !inside.iter().any(|part| part == "target" || part == ".git"))
            });
            is_in_tree
                || feature_name(path).is_some()
                || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
        };
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let quiet = match event {
                Ok(event) if !event.need_rescan() && !event.paths.iter().any(&matters) => return,
                Ok(event) => match event.kind {
                    EventKind::Access(AccessKind::Close(AccessMode::Write))
                    | EventKind::Modify(ModifyKind::Name(_) | ModifyKind::Metadata(_)) => AFTER_FINISH,
                    EventKind::Access(_) => return,
                    // Cargo links a finished library into place. Any other new file is still empty.
                    EventKind::Create(_)
                        if event.paths.iter().all(|path| path.metadata().is_ok_and(|file| file.len() > 0)) =>
                    {
                        AFTER_FINISH
                    }
                    _ => AFTER_WRITE,
                },
                Err(_) => AFTER_WRITE,
            };
            due.store((epoch.elapsed() + quiet).as_micros() as u64, Ordering::Relaxed);
        });
        let watcher = watcher
            .inspect_err(
                |error| log::warn!(target: HOST_NAME, "files cannot be watched, so nothing will swap: {error}"),
            )
            .ok()?;
        let mut this = Self { watcher, trees: trees.clone(), folders: BTreeSet::new(), epoch, settles_at };
        trees.iter().for_each(|tree| this.start(tree, RecursiveMode::Recursive));
        folders.features.iter().for_each(|folder| this.follow_folder(folder));
        Some(this)
    }

    /// Watches these files too, wherever they are.
    pub fn follow(&mut self, files: &BTreeSet<PathBuf>) {
        files
            .iter()
            .filter_map(|file| file.parent())
            .for_each(|folder| self.follow_folder(if folder == "" { Path::new(".") } else { folder }));
    }

    fn follow_folder(&mut self, folder: &Path) {
        let is_new = self.folders.insert(folder.to_owned());
        if let Some(folder) = is_new
            .then(|| folder.canonicalize().ok())
            .flatten()
            .filter(|folder| !self.trees.iter().any(|tree| folder.starts_with(tree)))
        {
            self.start(&folder, RecursiveMode::NonRecursive);
        }
    }

    fn start(&mut self, folder: &Path, mode: RecursiveMode) {
        if let Err(error) = self.watcher.watch(folder, mode) {
            log::warn!(target: HOST_NAME, "{} cannot be watched: {error}", folder.display());
        }
    }

    /// True once for each burst of changes.
    #[inline]
    pub fn has_settled(&self) -> bool {
        let due = self.settles_at.load(Ordering::Relaxed);
        due != 0
            && self.epoch.elapsed().as_micros() as u64 >= due
            && self.settles_at.compare_exchange(due, 0, Ordering::Relaxed, Ordering::Relaxed).is_ok()
    }
}
