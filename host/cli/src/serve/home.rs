//! A server's data folder, which only its owner can read, and which one server uses at a time.

use directories::ProjectDirs;
use keel_contracts::Problem;
use keel_net::{DeskKey, private};
use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    time::Duration,
};

pub const CONFIG: &str = "server.ron";
pub const DATABASE: &str = "server.db";
pub const CERTIFICATE: &str = "server.pem";
const ID: &str = "server.id";
const LOCK: &str = "server.lock";
const KEY: &str = "operator.json";

pub struct Home {
    pub folder: PathBuf,
}

/// While this lasts, no other server uses the folder.
pub struct Tenancy<'a> {
    home: &'a Home,
    _lock: File,
}

impl Home {
    /// From here on, nobody else can read a file that this process makes.
    pub fn at(given: Option<&Path>) -> Result<Self, Problem> {
        keep_new_files_private();
        let usual = || Some(ProjectDirs::from("", "", "keel")?.data_dir().join("server"));
        let folder = given.map(Path::to_owned).or_else(usual);
        let folder =
            folder.ok_or_else(|| Problem::new("there is no home folder").help("name one with `--data-dir`"))?;
        Ok(Self { folder })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn occupy(&self) -> Result<Tenancy<'_>, Problem> {
        let shown = self.folder.display();
        let lock = make_private(&self.folder).and_then(|()| File::create(self.path(LOCK))).map_err(|error| {
            Problem::new(format!("cannot keep a server's data in {shown}: {error}"))
                .help("give `--data-dir` a folder of your own")
        })?;
        // `keel admin` holds the lock for an instant, to see whether anyone else does.
        let is_free =
            (0..10).any(|_| lock.try_lock().inspect_err(|_| std::thread::sleep(Duration::from_millis(20))).is_ok());
        is_free.then(|| Tenancy { home: self, _lock: lock }).ok_or_else(|| {
            Problem::new(format!("a server is already using {shown}"))
                .help("stop it first; a second server needs a `--data-dir` of its own")
        })
    }

    /// The way in to the server that is running here.
    pub fn key(&self) -> Result<DeskKey, Problem> {
        // A killed server leaves its key behind, and another program may have its port by now.
        let is_held = |lock: File| matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        let key = fs::read(self.path(KEY)).ok().filter(|_| File::open(self.path(LOCK)).is_ok_and(is_held));
        key.and_then(|key| serde_json::from_slice(&key).ok()).ok_or_else(|| {
            Problem::new(format!("no server is running in {}", self.folder.display()))
                .help("start one with `keel serve`, or give the `--data-dir` that it has, as the same user")
        })
    }
}

impl Tenancy<'_> {
    /// It is made at the first start.
    pub fn server_id(&self) -> Result<u64, Problem> {
        let file = self.home.path(ID);
        if !file.exists() {
            // It fits a database's signed integers, and JSON's.
            let id = (u64::from_le_bytes(private::random()) >> 12) + 1;
            private::write(&file, format!("{id}\n").as_bytes())?;
        }
        fs::read_to_string(&file).ok().and_then(|id| id.trim().parse().ok()).ok_or_else(|| {
            Problem::new(format!("{} holds no id", file.display())).help("remove it, and the server makes a new one")
        })
    }

    pub fn leave_key(&self, key: &DeskKey) -> Result<(), Problem> {
        private::write(&self.home.path(KEY), &serde_json::to_vec(key).unwrap_or_default())
    }
}

impl Drop for Tenancy<'_> {
    fn drop(&mut self) {
        _ = fs::remove_file(self.home.path(KEY));
    }
}

#[allow(unsafe_code)]
fn keep_new_files_private() {
    // SAFETY: it only sets a mask.
    #[cfg(unix)]
    unsafe {
        libc::umask(0o077);
    }
}

fn make_private(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        const STICKY: u32 = 0o1000;
        if folder.metadata()?.permissions().mode() & STICKY != 0 {
            return Err(io::Error::other("every user shares it"));
        }
        fs::set_permissions(folder, fs::Permissions::from_mode(0o700))?;
    }
    Ok(())
}

/// Whether anyone but its owner can read a file.
pub fn is_exposed(file: &Path) -> bool {
    #[cfg(unix)]
    return file.metadata().is_ok_and(|file| std::os::unix::fs::MetadataExt::mode(&file) & 0o044 != 0);
    #[cfg(not(unix))]
    false
}
