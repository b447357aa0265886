//! Watches a folder's sources, and builds them off the game thread.

use crate::cargo::{Build, Built};
use keel_contracts::Problem;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _, event::ModifyKind};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
    time::Duration,
};

/// An editor's save is a few steps within about a millisecond. One that takes longer costs a second build.
const QUIET: Duration = Duration::from_millis(5);

pub enum News {
    /// Something that the host reads as it is has changed.
    Edited,
    Building,
    Built(Built),
}

pub struct Builder(Receiver<News>);

impl Builder {
    /// Watches the files in `root`, and those of its folders that are in `only`, or else all of them.
    /// The first build comes after that, so that no save is missed.
    pub fn start(
        root: &Path,
        only: Option<&'static [&'static str]>,
        build: Option<Build>,
    ) -> Result<(Self, Built), Problem> {
        let sources = Sources::watch(root, only).map_err(|error| {
            Problem::new(format!("cannot watch {}: {error}", root.display()))
                .help("close other programs that watch files, or raise the system's limit on watches")
        })?;
        let first = build.as_ref().map_or(Ok(Vec::new()), Build::run);
        let (tell, news) = mpsc::channel();
        std::thread::spawn(move || work(sources, build.as_ref(), &tell));
        Ok((Self(news), first))
    }

    pub fn news(&self) -> Option<News> {
        self.0.try_recv().ok()
    }
}

/// A save during a build waits in the queue, and starts the next.
fn work(mut sources: Sources, build: Option<&Build>, tell: &Sender<News>) -> Option<()> {
    loop {
        let changes = sources.changes()?;
        if changes.contains(&Change::Data) {
            tell.send(News::Edited).ok()?;
        }
        if let Some(build) = build.filter(|_| changes.contains(&Change::Code)) {
            tell.send(News::Building).ok()?;
            tell.send(News::Built(build.run())).ok()?;
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Code,
    Data,
}

/// What a change to a file means, given its path from the root.
fn change(path: &Path) -> Option<Change> {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy().to_lowercase()).collect();
    let is_an_editors = |part: &String| part.starts_with(['.', '#']) || part.ends_with('~');
    let name = parts.last().filter(|_| !parts.iter().any(is_an_editors))?;
    if ["content", "experiences", keel_runtime::mods::MANIFEST_FILE].contains(&parts[0].as_str()) {
        Some(Change::Data)
    } else {
        // Any file under `src` may be one that the code includes.
        (name.ends_with(".rs") || name == "cargo.toml" || parts.iter().any(|part| part == "src"))
            .then_some(Change::Code)
    }
}

struct Sources {
    root: PathBuf,
    only: Option<&'static [&'static str]>,
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
}

impl Sources {
    fn watch(root: &Path, only: Option<&'static [&'static str]>) -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let root = root.canonicalize()?;
        let mut watcher = notify::recommended_watcher(sender)?;
        watcher.watch(&root, RecursiveMode::NonRecursive)?;
        let mut sources = Self { root, only, watcher, events };
        sources.root.read_dir()?.try_for_each(|entry| sources.follow(&entry?.path()))?;
        Ok(sources)
    }

    /// Watches all that is under one of the root's entries, unless it is cargo's output.
    fn follow(&mut self, entry: &Path) -> notify::Result<()> {
        let name = entry.file_name().unwrap_or_default().to_string_lossy();
        let is_source = name != "target" && !name.starts_with('.') && !entry.join("CACHEDIR.TAG").exists();
        if entry.is_dir() && is_source && self.only.is_none_or(|only| only.contains(&&*name)) {
            self.watcher.watch(entry, RecursiveMode::Recursive)?;
        }
        Ok(())
    }

    /// Waits for a change, and then for its files to go quiet.
    fn changes(&mut self) -> Option<BTreeSet<Change>> {
        let mut changes = BTreeSet::new();
        loop {
            let event =
                if changes.is_empty() { Some(self.events.recv().ok()?) } else { self.events.recv_timeout(QUIET).ok() };
            match event {
                None => return Some(changes),
                Some(Ok(event)) if !event.need_rescan() => changes.extend(self.hear(&event)),
                Some(_) => changes.extend([Change::Code, Change::Data]),
            }
        }
    }

    fn hear(&mut self, event: &Event) -> Vec<Change> {
        if event.kind.is_access() {
            return Vec::new();
        }
        if matches!(event.kind, EventKind::Create(_) | EventKind::Modify(ModifyKind::Name(_))) {
            let root = self.root.clone();
            event.paths.iter().filter(|path| path.parent() == Some(&root)).for_each(|entry| _ = self.follow(entry));
        }
        event.paths.iter().filter_map(|path| change(path.strip_prefix(&self.root).ok()?)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_compiler_reads_starts_a_build() {
        let of = |paths: &str| paths.split(' ').map(|path| change(Path::new(path))).collect::<BTreeSet<_>>();
        assert_eq!(
            of("src/lib.rs src/glow.wgsl Cargo.toml build.rs sdk/contracts/core/src/lib.rs"),
            [Some(Change::Code)].into()
        );
        assert_eq!(of("mod.ron content/my-mod/ship.png experiences/duel.ron content"), [Some(Change::Data)].into());
        assert_eq!(
            of("Cargo.lock README.md my-mod-1.0.0.zip dev.log src/.lib.rs.swp src/lib.rs~ src/#lib.rs#"),
            [None].into()
        );
    }
}
