//! Opens a library in this process.
#![allow(unsafe_code)]

use keel_abi::{HEADER_SYMBOL, LibHeader, Library, LogSink, VERSION_SYMBOL};
use std::{error::Error, path::Path};

/// Opens `path`, for good: a library is never unloaded, because a later layout check or a
/// thread's exit could still reach into it. A broken file can kill the process.
pub fn open(path: &Path, log: LogSink) -> Result<Library, String> {
    // SAFETY: loading runs the library's initialisers. The host opens only trusted code that a
    // child process has opened first.
    let library = unsafe { dlopen(path) }.map_err(|error| explain(path, &error))?;
    let library = Box::leak(Box::new(library));
    // SAFETY: only the symbols' addresses are taken.
    let symbols =
        unsafe { (library.get::<*const u32>(VERSION_SYMBOL), library.get::<*const LibHeader>(HEADER_SYMBOL)) };
    let (Ok(version), Ok(header)) = symbols else {
        return Err("it is not a Keel feature: it lacks `keel_contracts::export!`".to_owned());
    };
    // SAFETY: these are the two symbols, and the library was leaked above.
    unsafe { Library::new(*version, *header, log) }.map_err(|error| error.to_string())
}

/// Resolves every symbol now, so that a missing one is an error here and not a crash in play.
#[cfg(unix)]
unsafe fn dlopen(path: &Path) -> Result<libloading::Library, libloading::Error> {
    use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
    // SAFETY: the caller's promise.
    unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map(Into::into)
}

#[cfg(not(unix))]
unsafe fn dlopen(path: &Path) -> Result<libloading::Library, libloading::Error> {
    // SAFETY: the caller's promise.
    unsafe { libloading::Library::new(path) }
}

fn explain(path: &Path, error: &libloading::Error) -> String {
    let cause = error.source().map_or_else(|| error.to_string(), ToString::to_string);
    let cause = cause.replace(&format!("{}: ", path.display()), "");
    match cause.split_once(": cannot open shared object file") {
        Some((missing, _)) => format!("it needs the system library {missing}, which cannot be found"),
        None => format!("the system cannot load it: {cause}"),
    }
}

/// Passes a feature's log line to the host's logger, under the feature's name.
pub fn log_line(level: u8, feature: &str, text: &str) {
    let level = log::Level::iter().nth(usize::from(level).saturating_sub(1)).unwrap_or(log::Level::Trace);
    log::log!(target: feature, level, "{text}");
}

/// Each loaded copy may take one of the process's thread keys, and aborts if there is none.
#[cfg(target_os = "linux")]
pub fn has_thread_keys() -> bool {
    const KEYS: libc::pthread_key_t = 1024;
    const RESERVE: libc::pthread_key_t = 128;
    let mut key = 0;
    // SAFETY: the key is made and deleted unused. The lowest free one is handed out.
    unsafe {
        libc::pthread_key_create(&mut key, None) == 0 && libc::pthread_key_delete(key) == 0 && key < KEYS - RESERVE
    }
}

#[cfg(not(target_os = "linux"))]
pub fn has_thread_keys() -> bool {
    true
}
