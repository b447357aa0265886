//! Where this `keel` finds its features and content, and where it writes.

use crate::{args::Installed, stock::Stock};
use directories::ProjectDirs;
use keel_contracts::Problem;
use keel_runtime::Folders;
use std::{fs, path::PathBuf};
use tempfile::TempDir;

/// Whether a command may write to the player's own data folder.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Player,
    /// It may read the player's mods. It writes only to a folder that `--data-dir` names.
    Visitor,
    /// It only reads, whatever `--data-dir` names.
    Onlooker,
}

pub struct Places {
    pub folders: Folders,
    pub stock: Stock,
    /// With none, records last only as long as the process.
    pub saves: Option<PathBuf>,
    pub logs: PathBuf,
    /// Stands in for a cache folder that cannot be written.
    _temporary: Option<TempDir>,
}

impl Places {
    pub fn new(installed: &Installed, access: Access) -> Result<Self, Problem> {
        let program = std::env::current_exe()
            .map_err(|error| Problem::new(format!("cannot find this program's own folder: {error}")))?;
        let user = ProjectDirs::from("", "", "keel");
        let is_writable =
            |folder: &PathBuf| fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).is_ok();
        let (cache, temporary) = match user.as_ref().map(|user| user.cache_dir().to_owned()).filter(is_writable) {
            Some(cache) => (cache, None),
            None => {
                let temporary = tempfile::tempdir().map_err(|error| {
                    Problem::new(format!("there is nowhere to write: {error}")).help("free some disk space")
                })?;
                (temporary.path().to_owned(), Some(temporary))
            }
        };
        let stock = Stock::find(&program, &cache)?;
        let Stock { root, libraries, .. } = &stock;
        let data = installed.data_dir.clone().or_else(|| user.map(|user| user.data_dir().to_owned()));
        let written = data.clone().filter(|_| match access {
            Access::Player => true,
            Access::Visitor => installed.data_dir.is_some(),
            Access::Onlooker => false,
        });

        if let Some(missing) = installed.mods.iter().find(|folder| !folder.is_dir()) {
            return Err(Problem::new(format!("there is no folder {}", missing.display()))
                .help("`--mods` takes the folder that holds the mods"));
        }
        let mods = match &installed.mods[..] {
            _ if installed.no_mods => Vec::new(),
            [] => {
                // It must be there to be watched.
                written.iter().for_each(|data| _ = fs::create_dir_all(data.join("mods")));
                data.iter()
                    .map(|data| data.join("mods"))
                    .chain(Some(root.join("mods")).filter(|mods| mods.is_dir()))
                    .collect()
            }
            given => given.to_vec(),
        };
        let notes = written.as_ref().unwrap_or(&cache);
        let folders = Folders {
            features: vec![libraries.clone()],
            experiences: vec![root.join("experiences")],
            content: vec![root.join("content")],
            mods: distinct(mods),
            mod_choices: data.map(|data| data.join("mods.ron")),
            remembers_mod_choices: written.is_some(),
            data: written.clone(),
            recordings: Some(notes.join("recordings")),
            cache: cache.clone(),
            child_program: stable_path(program),
        };
        Ok(Self { folders, stock, logs: notes.join("logs"), saves: written, _temporary: temporary })
    }
}

fn distinct(folders: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut seen = std::collections::BTreeSet::new();
    folders.into_iter().filter(|folder| seen.insert(folder.canonicalize().unwrap_or_else(|_| folder.clone()))).collect()
}

/// A path to this very program, even after a build has replaced its file.
fn stable_path(program: PathBuf) -> PathBuf {
    Some(PathBuf::from("/proc/self/exe")).filter(|own| own.exists()).unwrap_or(program)
}
