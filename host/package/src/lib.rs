//! Lays out what ships with the program: features, content and the SDK.
//!
//! `cargo xtask dist`, the program's build script and the program itself all use it. It knows no
//! other crate of Keel's, so that none is ever built for a build script.

pub mod bundle;
mod files;
pub mod sdk;
pub mod stock;

pub use files::copy;
