//! The end-to-end harness: real libraries, in the real host.
//!
//! A [`Bench`] is a scratch installation laid over the checkout. Run its [`Host`] in the test's
//! own process, or run the `keel` program in it.

pub mod campaign;
pub mod discord;
pub mod gardens;
pub mod gear;
pub mod links;
pub mod online;
pub mod pilot;
pub mod postgres;
pub mod puppets;
pub mod realm;
pub mod sitting;
pub mod tender;
pub mod terra;

use keel_contracts::Problem;
use keel_runtime::{Folders, Host, Installation, Options, Traced, Wish, library_file_name};
use links::{bill, lore};
use serde_json::Value as Json;
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::{Arc, LazyLock, Mutex},
};
use tempfile::TempDir;

/// The checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Where cargo put the program and the libraries. `cargo test` alone builds no library, so this does.
pub fn built() -> &'static Path {
    static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
        if std::env::var_os("KEEL_TEST_BUILT").is_none() {
            let build = Command::new(env!("CARGO"))
                .args(["build", "--workspace", "--lib", "--bins", "--examples"])
                .current_dir(root())
                .status();
            assert!(build.unwrap().success(), "the workspace does not build");
        }
        std::env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned()
    });
    &BUILT
}

/// The `keel` program.
pub fn program() -> PathBuf {
    built().join(format!("keel{}", std::env::consts::EXE_SUFFIX))
}

/// A stock feature's library, or a fixture's by the name of its example.
pub fn library(name: &str) -> PathBuf {
    let paths = [built().to_owned(), built().join("examples")].map(|folder| folder.join(library_file_name(name)));
    paths.into_iter().find(|path| path.exists()).unwrap_or_else(|| panic!("no library named {name} has been built"))
}

/// Holds every stock library open, so that this process's hosts share one copy of each.
pub fn share_libraries() {
    static KEEPER: LazyLock<Mutex<Installation>> = LazyLock::new(|| {
        let (features, cache) = (vec![built().to_owned()], built().join("test-cache"));
        let mut stock = Installation::new(Folders { features, cache, child_program: program(), ..Folders::default() });
        stock.manifests();
        Mutex::new(stock)
    });
    LazyLock::force(&KEEPER);
}

/// A scratch folder with `features`, `experiences`, `content` and `mods`, which come before the checkout's.
pub struct Bench(TempDir);

impl Default for Bench {
    fn default() -> Self {
        Self::new()
    }
}

impl Bench {
    pub fn new() -> Self {
        let bench = Self(tempfile::tempdir().unwrap());
        ["features", "experiences", "content", "mods"]
            .into_iter()
            .for_each(|folder| fs::create_dir(bench.path(folder)).unwrap());
        bench
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(relative)
    }

    /// Writes a file in place, as `cp` does.
    pub fn write(&self, relative: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let last_written = path.metadata().and_then(|file| file.modified());
        fs::write(&path, contents).unwrap();
        // A test can write twice within one step of the file system's clock.
        if let Ok(last_written) = last_written {
            let later =
                path.metadata().unwrap().modified().unwrap().max(last_written + std::time::Duration::from_micros(1));
            fs::File::open(&path).unwrap().set_modified(later).unwrap();
        }
        path
    }

    /// Installs the [`library`] named `source` as `feature`, or swaps it for the one that is there.
    pub fn install(&self, feature: &str, source: &str) -> PathBuf {
        self.write(format!("features/{}", library_file_name(feature)), fs::read(library(source)).unwrap())
    }

    pub fn folders(&self) -> Folders {
        Folders {
            features: vec![self.path("features"), built().to_owned()],
            experiences: vec![self.path("experiences"), root().join("experiences")],
            content: vec![self.path("content"), root().join("content")],
            mods: vec![self.path("mods")],
            mod_choices: Some(self.path("mods.ron")),
            remembers_mod_choices: true,
            cache: self.path("cache"),
            data: Some(self.path("")),
            recordings: Some(self.path("recordings")),
            child_program: program(),
        }
    }

    /// Exact pace, seed 0, no store and no watching: call [`Host::reload`] after changing a file.
    pub fn options(&self) -> Options {
        Options { folders: self.folders(), ..Options::default() }
    }

    /// Writes the experience `test`, and wishes for it.
    pub fn experience(&self, ron: &str) -> Wish {
        self.write("experiences/test.ron", ron);
        Wish::new("test")
    }

    /// A host that runs the experience `ron`.
    #[track_caller]
    pub fn launch(&self, ron: &str) -> Host {
        start(self.options(), self.experience(ron))
    }

    /// What `keel check` finds in the experience `ron`.
    pub fn check(&self, ron: &str) -> Vec<Problem> {
        let wish = self.experience(ron);
        Installation::new(self.folders()).check(&wish).problems
    }

    /// The `keel` program, in this folder, with no display and with the user's folders inside this one.
    pub fn command(&self) -> Command {
        let mut command = Command::new(program());
        command.current_dir(self.0.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.env("XDG_DATA_HOME", self.path("home/data")).env("XDG_CACHE_HOME", self.path("home/cache"));
        command
    }

    /// Runs `keel` to its end.
    pub fn keel(&self, args: &[&str]) -> Ran {
        let output = self.command().args(args).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

/// A host that has launched `wish`.
#[track_caller]
pub fn start(options: Options, wish: Wish) -> Host {
    let mut host = Host::new(options);
    if let Err(problems) = host.launch(wish) {
        panic!("{}", problems.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"));
    }
    host
}

pub fn tick(host: &mut Host, ticks: u64) {
    (0..ticks).for_each(|_| host.tick());
}

/// Messages on some topics, as `--trace` would print them. A host has one trace at a time.
#[derive(Clone, Default)]
pub struct Trace(Arc<Mutex<Vec<Traced>>>);

impl Trace {
    pub fn of(host: &mut Host, prefixes: &[&str]) -> Self {
        let trace = Self::default();
        let (sink, prefixes) = (trace.clone(), prefixes.iter().map(ToString::to_string).collect::<Vec<_>>());
        host.trace(&prefixes, move |traced| sink.0.lock().unwrap().push(traced));
        trace
    }

    /// Takes the values that have been sent on one topic.
    pub fn take(&self, topic: &str) -> Vec<Json> {
        self.0.lock().unwrap().extract_if(.., |traced| traced.topic == topic).map(|traced| traced.value).collect()
    }

    /// Takes everything.
    pub fn drain(&self) -> Vec<Traced> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

/// What a run of `keel` did.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn succeeded(self) -> Self {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self
    }

    /// The last line, from `--json`.
    #[track_caller]
    pub fn summary(&self) -> Json {
        serde_json::from_str(self.stdout.lines().last().expect("it printed nothing")).unwrap()
    }

    /// The values that `--trace` printed for one topic.
    pub fn traced(&self, topic: &str) -> Vec<Json> {
        let lines = self.stdout.lines().map(|line| serde_json::from_str::<Json>(line).unwrap());
        lines.filter(|line| line["topic"] == topic).map(|mut line| line["value"].take()).collect()
    }
}
