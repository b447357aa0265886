//! What the host's child processes run: a trial of a library, or a confined mod.

use crate::{library::open, sandbox};
use keel_abi::{Buffer, LogSink};
use std::path::PathBuf;

pub(crate) const PROBE: &str = "--keel-child-probe";
pub(crate) const CONFINE: &str = "--keel-child-confined";

/// If the host started this process as its child, serves it and exits. Call it first in `main`.
pub fn serve_if_asked() {
    let mut args = std::env::args_os().skip(1).map(PathBuf::from);
    match (args.next(), args.next(), args.next()) {
        (Some(mode), Some(library), Some(verdict)) if mode == *PROBE => {
            let mut manifest = Buffer::default();
            let outcome = open(&library, LogSink::new(|_, _, _| {}))
                .and_then(|library| library.describe(&mut manifest).map_err(|fault| fault.to_string()))
                .map(|()| manifest.to_vec());
            let written = postcard::to_stdvec(&outcome).is_ok_and(|bytes| std::fs::write(verdict, bytes).is_ok());
            std::process::exit(i32::from(!written))
        }
        (Some(mode), Some(library), None) if mode == *CONFINE => sandbox::serve(&library),
        _ => {}
    }
}
