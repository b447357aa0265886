//! From a file to loaded code: copy it, try it in a child process, then open it.

use super::{
    Build, Code, Place,
    copier::{Copier, Reading},
    feature_name, log_line,
    open::{has_thread_keys, open},
    probe::probe,
    scratch::Copy,
    vetting::read_manifest,
};
use crate::{
    Folders,
    experience::plain_name,
    folders::write_whole,
    sandbox::{CANNOT_CONFINE, Confined},
    text::shown,
};
use keel_abi::LogSink;
use keel_contracts::{
    Problem,
    manifest::{Manifest, Use},
    topic::Kind,
};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    fs, io,
    path::{Path, PathBuf},
    sync::{Arc, Weak},
    time::SystemTime,
};

/// Which libraries may run inside the host.
#[derive(Clone, Copy)]
pub enum Trust<'a> {
    Always,
    /// Those whose hashes, in hex, are listed. The others are confined.
    Listed(&'a BTreeSet<String>),
}

impl Trust<'_> {
    fn covers(self, hash: &blake3::Hash) -> bool {
        match self {
            Self::Always => true,
            Self::Listed(hashes) => hashes.contains(hash.to_hex().as_str()),
        }
    }
}

/// Tells whether a file has been written, without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    len: u64,
    modified: SystemTime,
    created: Option<SystemTime>,
}

impl Stamp {
    pub fn of(path: &Path) -> io::Result<Self> {
        let file = fs::metadata(path)?;
        Ok(Self { len: file.len(), modified: file.modified()?, created: file.created().ok() })
    }
}

/// Enough about a library to list it, and to decide whether to load it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Listed {
    pub hash: String,
    pub name: String,
    pub version: String,
    pub description: String,
    pub joins: Vec<String>,
    pub replaces: Option<String>,
    /// What it does with each topic, and the topic's name.
    pub topics: Vec<(String, String)>,
    /// Why it could not be confined, and so was never opened. Only its hash and file name are known.
    #[serde(skip)]
    pub unopened: Option<Problem>,
}

impl Listed {
    fn new(manifest: &Manifest, hash: &blake3::Hash) -> Self {
        let verbs = |used: &Use| {
            let (provides, consumes) = match used.topic.kind {
                Kind::Event | Kind::Output | Kind::Request => ("sends", "hears"),
                Kind::State | Kind::Table => ("owns", "reads"),
                Kind::Claim => ("claims", "reads"),
                Kind::Call => ("answers", "calls"),
            };
            let verbs = [used.roles.provides.then_some(provides), used.roles.consumes.then_some(consumes)];
            verbs.into_iter().flatten().map(|verb| (verb.to_owned(), used.topic.name.clone())).collect::<Vec<_>>()
        };
        Self {
            hash: hash.to_hex().to_string(),
            name: plain_name(&manifest.name),
            version: manifest.version.clone(),
            description: manifest.description.clone(),
            joins: manifest.joins.iter().map(|name| plain_name(name)).collect(),
            replaces: manifest.replaces.as_deref().map(plain_name),
            topics: std::iter::once(manifest)
                .chain(manifest.authority.as_deref())
                .flat_map(|half| &half.uses)
                .flat_map(verbs)
                .collect(),
            unopened: None,
        }
    }

    pub fn provides(&self, topic: &str) -> bool {
        self.topics
            .iter()
            .any(|(verb, name)| name == topic && ["sends", "owns", "claims", "answers"].contains(&verb.as_str()))
    }
}

type Index = HashMap<PathBuf, (Stamp, Arc<Listed>)>;

type Opened = BTreeMap<PathBuf, (Stamp, Weak<Build>)>;

/// What is open in this process. No copy is ever unloaded, so a second host takes the first one's.
static OPENED: Mutex<Opened> = Mutex::new(BTreeMap::new());

/// Loads libraries, and remembers what it has learnt of each file until the file changes. Several threads may each
/// load a different one.
pub struct Loader {
    cache: PathBuf,
    program: PathBuf,
    copier: Copier,
    known: Mutex<Known>,
    /// Kept on disk, so that installed mods cost a start next to nothing.
    index: Option<Index>,
    index_changed: bool,
}

#[derive(Default)]
struct Known {
    readings: u64,
    loaded: HashMap<PathBuf, (Stamp, Arc<Code>)>,
    /// Files that failed, and how many libraries were trusted at the time.
    failed: HashMap<PathBuf, (Stamp, usize, Problem)>,
    builds: HashMap<(blake3::Hash, bool), Weak<Build>>,
}

impl Loader {
    pub fn new(folders: &Folders) -> Self {
        let (known, index, index_changed) = Default::default();
        let (cache, program) = (folders.cache.clone(), folders.child_program.clone());
        Self { copier: Copier::new(&cache), cache, program, known, index, index_changed }
    }

    /// The code in `path`. It is the same `Arc` until the file is written or its trust changes.
    pub fn load(&self, path: &Path, trust: Trust) -> Result<Arc<Code>, Problem> {
        self.attempt(path, trust, |stamp| {
            let before = self.known.lock().loaded.get(path).cloned();
            let is_current =
                |(known, code): &&(Stamp, Arc<Code>)| *known == stamp && code.is_confined() != trust.covers(&code.hash);
            if let Some((_, code)) = before.as_ref().filter(is_current) {
                return Ok(code.clone());
            }
            let build = self.build(path, stamp, trust, before.as_ref().map(|(_, code)| &*code.build))?;
            let mut known = self.known.lock();
            known.readings += 1;
            let code = Code::new(plain_name(&build.manifest.name).into(), path, known.readings, build);
            known.loaded.insert(path.to_owned(), (stamp, code.clone()));
            Ok(code)
        })
    }

    /// What is in `path`, without opening it in this process.
    pub fn list(&mut self, path: &Path, trust: Trust) -> Result<Arc<Listed>, Problem> {
        let indexed = self.index().get(path).cloned();
        let (stamp, listed) = self.attempt(path, trust, |stamp| {
            if let Some(indexed) = indexed.clone().filter(|(known, _)| *known == stamp) {
                return Ok(indexed);
            }
            let Reading { hash, copy } = self.copier.read(path)?;
            let listed = match self.manifest(&copy, &hash, trust.covers(&hash)) {
                // The player needs its hash to trust it.
                Err(why) if why.starts_with(CANNOT_CONFINE) => {
                    let (hash, name) = (hash.to_hex().to_string(), feature_name(path).unwrap_or_default());
                    Listed { hash, name, unopened: Some(refusal(path, &why)), ..Listed::default() }
                }
                manifest => Listed::new(&manifest?, &hash),
            };
            Ok((stamp, Arc::new(listed)))
        })?;
        if listed.unopened.is_none() && indexed.is_none_or(|(known, _)| known != stamp) {
            self.index().insert(path.to_owned(), (stamp, listed.clone()));
            self.index_changed = true;
        }
        Ok(listed)
    }

    /// Writes down what [`list`](Self::list) has learnt.
    pub fn save_index(&mut self) {
        if let Some(index) = self.index.as_mut().filter(|_| std::mem::take(&mut self.index_changed)) {
            index.retain(|path, _| path.exists());
            _ = postcard::to_stdvec(index).map(|bytes| write_whole(&self.cache.join(INDEX_FILE), &bytes));
        }
    }

    fn index(&mut self) -> &mut Index {
        self.index.get_or_insert_with(|| {
            fs::read(self.cache.join(INDEX_FILE))
                .ok()
                .and_then(|bytes| postcard::from_bytes(&bytes).ok())
                .unwrap_or_default()
        })
    }

    fn attempt<T>(
        &self,
        path: &Path,
        trust: Trust,
        work: impl FnOnce(Stamp) -> Result<T, String>,
    ) -> Result<T, Problem> {
        let problem = |why: String| refusal(path, &why);
        let stamp = Stamp::of(path).map_err(|error| problem(error.to_string()))?;
        let trusted = if let Trust::Listed(hashes) = trust { hashes.len() } else { usize::MAX };
        if let Some((.., problem)) =
            self.known.lock().failed.get(path).filter(|(known, then, _)| (*known, *then) == (stamp, trusted))
        {
            return Err(problem.clone());
        }
        let note = |problem: &Problem| {
            self.known.lock().failed.insert(path.to_owned(), (stamp, trusted, problem.clone()));
        };
        work(stamp).map_err(problem).inspect_err(note)
    }

    fn build(&self, path: &Path, stamp: Stamp, trust: Trust, before: Option<&Build>) -> Result<Arc<Build>, String> {
        let opened =
            OPENED.lock().get(path).filter(|(known, _)| *known == stamp).and_then(|(_, build)| build.upgrade());
        if let Some(build) = opened.filter(|build| trust.covers(&build.hash)) {
            return Ok(build);
        }
        let Reading { hash, copy } = match trust {
            Trust::Always => self.copier.recall(path)?,
            Trust::Listed(_) => self.copier.read(path)?,
        };
        let trusted = trust.covers(&hash);
        if let Some(build) = self.known.lock().builds.get(&(hash, trusted)).and_then(Weak::upgrade) {
            return Ok(build);
        }
        let manifest = self.manifest(&copy, &hash, trusted)?;
        let place = match trusted {
            true if !has_thread_keys() => return Err(OUT_OF_KEYS.to_owned()),
            true => Place::InProcess { library: open(&copy.path, LogSink::new(log_line))?, _copy: copy },
            false => Place::Confined { confined: Confined::new(&self.program, &copy.path), _copy: copy },
        };
        let build = Build::new(manifest, hash, Arc::new(place), false, before);
        let builds = &mut self.known.lock().builds;
        builds.retain(|_, build| build.strong_count() > 0);
        builds.insert((hash, trusted), Arc::downgrade(&build));
        OPENED.lock().extend(trusted.then(|| (path.to_owned(), (stamp, Arc::downgrade(&build)))));
        Ok(build)
    }

    /// A cached manifest also says that these bytes have passed their trial.
    fn manifest(&self, copy: &Copy, hash: &blake3::Hash, trusted: bool) -> Result<Manifest, String> {
        let cached = self.cache.join(format!("manifests-{}", keel_abi::VERSION)).join(hash.to_hex().as_str());
        if let Some(manifest) = fs::read(&cached).ok().and_then(|bytes| read_manifest(&bytes).ok()) {
            return Ok(manifest);
        }
        let bytes = if trusted {
            probe(&self.program, &copy.path)
        } else {
            Confined::new(&self.program, &copy.path).describe()
        }?;
        read_manifest(&bytes).inspect(|_| _ = write_whole(&cached, &bytes))
    }
}

const INDEX_FILE: &str = concat!("libraries-", env!("CARGO_PKG_VERSION"));
const OUT_OF_KEYS: &str = "this process is running out of thread keys, which loaded libraries take for good";

fn refusal(path: &Path, why: &str) -> Problem {
    Problem::new(format!("cannot load {}: {why}", shown(path))).help(help(why))
}

fn help(why: &str) -> &'static str {
    match why {
        OUT_OF_KEYS => "restart the game; calling `std::thread::current()` in a feature uses up a key at each swap",
        _ if why.contains("system library") => {
            "install it; an isolated mod may use only the libraries that Keel itself uses"
        }
        _ if why.contains("was built for") => "rebuild it with this Keel's SDK",
        _ if why.contains("panicked") => "fix the panic, and build it again",
        _ if why.starts_with(CANNOT_CONFINE) => "it stays off unless you trust it in your list of mods",
        _ => "build or copy it again",
    }
}
