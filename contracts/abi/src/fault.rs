//! A panic, caught inside the library that raised it.

use abi_stable::{
    StableAbi,
    std_types::{RBox, RResult, RString},
};
use std::{
    backtrace::Backtrace,
    cell::Cell,
    fmt,
    mem::ManuallyDrop,
    panic::{self, AssertUnwindSafe},
};

/// Why a call into a feature did not finish.
#[repr(C)]
#[derive(Clone, Debug, StableAbi)]
pub struct Fault(RBox<Details>);

#[repr(C)]
#[derive(Clone, Debug, StableAbi)]
struct Details {
    message: RString,
    location: RString,
    backtrace: RString,
}

impl Fault {
    /// A fault with no place in the source.
    pub fn new(message: impl Into<String>) -> Self {
        Self::at(message.into(), String::new(), String::new())
    }

    /// A fault raised at `location`.
    pub fn at(message: String, location: String, backtrace: String) -> Self {
        Self(RBox::new(Details { message: message.into(), location: location.into(), backtrace: backtrace.into() }))
    }

    /// What went wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// `file:line:column` of the panic, or nothing.
    pub fn location(&self) -> &str {
        &self.0.location
    }

    /// The feature's own frames, or nothing.
    pub fn backtrace(&self) -> &str {
        &self.0.backtrace
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.location() {
            "" => f.write_str(self.message()),
            location => write!(f, "panicked at {location}: {}", self.message()),
        }
    }
}

impl std::error::Error for Fault {}

thread_local! {
    // No destructor: one would take a thread key, or a hook at thread exit, for each library copy.
    static RAISED: Cell<Option<ManuallyDrop<Fault>>> = const { Cell::new(None) };
}

/// Each library links its own `std`, so this hook sees that library's panics alone.
pub(crate) fn install_hook() {
    panic::set_hook(Box::new(|info| {
        let fault = Fault::at(
            info.payload_as_str().unwrap_or("a panic with no message").to_owned(),
            info.location().map(ToString::to_string).unwrap_or_default(),
            own_frames(&Backtrace::force_capture().to_string()),
        );
        drop(RAISED.replace(Some(ManuallyDrop::new(fault))).map(ManuallyDrop::into_inner));
    }));
}

/// The frames between the panic machinery and the boundary.
fn own_frames(backtrace: &str) -> String {
    let raised = backtrace.split_once("__rust_end_short_backtrace").map_or(backtrace, |(_, rest)| rest);
    let lines = raised.lines().skip(1).skip_while(|line| line.trim_start().starts_with("at "));
    lines.take_while(|line| !line.contains("keel_abi::")).collect::<Vec<_>>().join("\n")
}

#[inline(always)]
pub(crate) fn catch<T>(call: impl FnOnce() -> T) -> RResult<T, Fault> {
    match panic::catch_unwind(AssertUnwindSafe(call)) {
        Ok(value) => RResult::ROk(value),
        Err(payload) => {
            // Dropping a payload may panic again.
            std::mem::forget(payload);
            RResult::RErr(raised())
        }
    }
}

#[cold]
fn raised() -> Fault {
    RAISED.take().map_or_else(|| Fault::new("a panic with no message"), ManuallyDrop::into_inner)
}
