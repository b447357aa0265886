//! The few types and calls that cross between the host and a feature's library.
//!
//! Everything here moves instance handles and bytes. What the bytes mean is `keel-contracts`'
//! business, so Keel grows by adding topics and this crate stays at 1.x. Both sides get safe
//! wrappers: a library implements [`Guest`], and the host implements [`Services`].
#![allow(unsafe_code)]
#![deny(missing_docs)]

mod buffer;
mod fault;
mod guest;
mod host;
mod library;

pub use abi_stable::library::LibHeader;
pub use buffer::Buffer;
pub use fault::Fault;
pub use guest::{Guest, header};
pub use host::{CallStatus, Clock, Host, Letter, RowSource, Rows, Services};
pub use library::{Instance, Library, LibraryError, LogSink};

/// Checked before anything else in a library is touched.
pub const VERSION: u32 = 1;

/// The symbol that holds a library's [`VERSION`], as a `u32`.
pub const VERSION_SYMBOL: &str = "KEEL_ABI_VERSION";

/// The symbol that holds a library's [`LibHeader`].
pub const HEADER_SYMBOL: &str = "KEEL_LIBRARY";

/// Exports a [`Guest`] as this library's entry point.
#[macro_export]
macro_rules! export_guest {
    ($guest:ty) => {
        #[unsafe(no_mangle)]
        static KEEL_ABI_VERSION: u32 = $crate::VERSION;
        #[unsafe(no_mangle)]
        static KEEL_LIBRARY: $crate::LibHeader = $crate::header::<$guest>();
    };
}
