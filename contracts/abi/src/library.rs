//! The host's side: a checked library, and instances of its feature.
// `abi_stable` generates the undocumented accessors of `ExportsRef`, and unsafe blocks in them.
#![allow(missing_docs, clippy::undocumented_unsafe_blocks)]

use crate::{Buffer, Fault, Host, Letter, VERSION};
use abi_stable::{
    StableAbi,
    library::{AbiHeaderRef, LibHeader, RootModule},
    sabi_types::VersionStrings,
    std_types::{RResult, RSlice, RStr},
};
use std::{ffi::c_void, fmt, ptr::NonNull};

pub(crate) type Outcome = RResult<(), Fault>;

/// Where a library's log lines go. It may be called from any thread.
#[repr(transparent)]
#[derive(Clone, Copy, StableAbi)]
pub struct LogSink(extern "C" fn(u8, RStr<'_>, RStr<'_>));

impl LogSink {
    /// A sink that hands each line's level (1 for errors, to 5), feature and text to `write`,
    /// which must be a function or a closure that captures nothing.
    pub fn new<W: Fn(u8, &str, &str) + Copy + Sync + 'static>(_write: W) -> Self {
        extern "C" fn forward<W: Fn(u8, &str, &str) + Copy>(level: u8, feature: RStr<'_>, text: RStr<'_>) {
            // SAFETY: `W` has no size, and `new` was given one, so this is a copy of it.
            let write: W = unsafe { NonNull::dangling().read() };
            write(level, &feature, &text);
        }
        const { assert!(size_of::<W>() == 0) };
        Self(forward::<W>)
    }

    /// Logs a line.
    pub fn write(self, level: u8, feature: &str, text: &str) {
        (self.0)(level, feature.into(), text.into());
    }
}

/// The hot calls take slices by reference: by value they are copied to the stack, which stalls the processor.
#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = ExportsRef)))]
pub struct Exports {
    pub attach: extern "C" fn(LogSink) -> Outcome,
    pub describe: extern "C" fn(&mut Buffer) -> Outcome,
    pub create: extern "C" fn(RSlice<'_, u8>, &mut Buffer) -> RResult<*mut c_void, Fault>,
    pub work: extern "C" fn(RSlice<'_, u8>, &mut Buffer) -> Outcome,
    pub deliver: unsafe extern "C" fn(*mut c_void, &mut Host<'_>, &RSlice<'_, Letter>, &RSlice<'_, u8>) -> Outcome,
    pub answer: unsafe extern "C" fn(*mut c_void, &mut Host<'_>, u32, u32, &RSlice<'_, u8>, &mut Buffer) -> Outcome,
    pub control: unsafe extern "C" fn(*mut c_void, RSlice<'_, u8>, &mut Buffer) -> Outcome,
    #[sabi(last_prefix_field)]
    pub destroy: unsafe extern "C" fn(*mut c_void) -> Outcome,
}

impl RootModule for ExportsRef {
    abi_stable::declare_root_module_statics! {ExportsRef}
    const BASE_NAME: &'static str = "keel";
    const NAME: &'static str = "keel";
    const VERSION_STRINGS: VersionStrings = abi_stable::package_version_strings!();
}

/// Why a library cannot be used.
#[derive(Debug)]
pub enum LibraryError {
    /// It was built for this other ABI version.
    Version(u32),
    /// Its boundary types differ: what was expected and what was found.
    Layout(String),
    /// It panicked.
    Fault(Fault),
}

impl fmt::Display for LibraryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version(found) => {
                write!(f, "it was built for ABI version {found}, and this host speaks version {VERSION}")
            }
            Self::Layout(difference) => write!(f, "it was built for another ABI: {difference}"),
            Self::Fault(fault) => fault.fmt(f),
        }
    }
}

/// A feature's library, checked against this crate's layout.
#[derive(Clone, Copy)]
pub struct Library(ExportsRef);

impl Library {
    /// Checks a loaded library through its own header, and attaches `log`.
    ///
    /// # Safety
    ///
    /// `version` and `header` must be the library's [`VERSION_SYMBOL`](crate::VERSION_SYMBOL) and
    /// [`HEADER_SYMBOL`](crate::HEADER_SYMBOL), and the library must never be unloaded.
    pub unsafe fn new(version: *const u32, header: *const LibHeader, log: LogSink) -> Result<Self, LibraryError> {
        // SAFETY: the caller's promise.
        let version = unsafe { *version };
        if version != VERSION {
            return Err(LibraryError::Version(version));
        }
        // SAFETY: `AbiHeaderRef` is a transparent reference to the first field of a `LibHeader`.
        let header = unsafe { std::mem::transmute::<*const LibHeader, AbiHeaderRef>(header) };
        let exports: ExportsRef = header
            .upgrade()
            .and_then(LibHeader::init_root_module)
            .map_err(|error| LibraryError::Layout(first_difference(&error.to_string())))?;
        exports.attach()(log).into_result().map_err(LibraryError::Fault)?;
        Ok(Self(exports))
    }

    /// See [`Guest::describe`](crate::Guest::describe).
    pub fn describe(self, out: &mut Buffer) -> Result<(), Fault> {
        self.0.describe()(out).into_result()
    }

    /// See [`Guest::create`](crate::Guest::create).
    pub fn create(self, setup: &[u8], out: &mut Buffer) -> Result<Option<Instance>, Fault> {
        let guest = self.0.create()(setup.into(), out).into_result()?;
        Ok(NonNull::new(guest).map(|guest| Instance { exports: self.0, guest }))
    }

    /// See [`Guest::work`](crate::Guest::work).
    pub fn work(self, job: &[u8], out: &mut Buffer) -> Result<(), Fault> {
        self.0.work()(job.into(), out).into_result()
    }
}

/// A layout error runs to hundreds of lines. This keeps the first "expected" and "found".
fn first_difference(report: &str) -> String {
    let difference = report.split_once("Error:").map_or(report, |(_, difference)| difference);
    let head = |part: &str, lines| {
        part.lines().map(str::trim).filter(|line| !line.is_empty()).take(lines).collect::<Vec<_>>().join(" ")
    };
    match difference.split_once("Expected:").and_then(|(what, rest)| Some((what, rest.split_once("Found:")?))) {
        Some((what, (expected, found))) => {
            format!("{}: expected {}, found {}", what.trim(), head(expected, 2), head(found, 2))
        }
        None => head(difference, 5),
    }
}

/// One instance of a feature, inside its library.
pub struct Instance {
    exports: ExportsRef,
    guest: NonNull<c_void>,
}

// SAFETY: `Guest` requires `Send`.
unsafe impl Send for Instance {}

impl Instance {
    /// See [`Guest::deliver`](crate::Guest::deliver).
    #[inline(always)]
    pub fn deliver(&mut self, host: &mut Host<'_>, letters: &[Letter], bytes: &[u8]) -> Result<(), Fault> {
        // SAFETY: `guest` came from this library's `create`.
        unsafe { self.exports.deliver()(self.guest.as_ptr(), host, &letters.into(), &bytes.into()) }.into_result()
    }

    /// See [`Guest::answer`](crate::Guest::answer).
    #[inline(always)]
    pub fn answer(
        &mut self,
        host: &mut Host<'_>,
        handler: u32,
        count: u32,
        requests: &[u8],
        out: &mut Buffer,
    ) -> Result<(), Fault> {
        // SAFETY: `guest` came from this library's `create`.
        unsafe { self.exports.answer()(self.guest.as_ptr(), host, handler, count, &requests.into(), out) }.into_result()
    }

    /// See [`Guest::control`](crate::Guest::control).
    pub fn control(&mut self, request: &[u8], out: &mut Buffer) -> Result<(), Fault> {
        // SAFETY: `guest` came from this library's `create`.
        unsafe { self.exports.control()(self.guest.as_ptr(), request.into(), out) }.into_result()
    }

    /// Drops the instance, and reports a panic that dropping it would hide.
    pub fn destroy(self) -> Result<(), Fault> {
        let this = std::mem::ManuallyDrop::new(self);
        // SAFETY: `guest` came from this library's `create`, and `this` is not dropped.
        unsafe { this.exports.destroy()(this.guest.as_ptr()) }.into_result()
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: `guest` came from this library's `create`, and is not used again.
        drop(unsafe { self.exports.destroy()(self.guest.as_ptr()) });
    }
}
