//! Systems on which Keel cannot confine a process. A mod stays off there until it is trusted.

use super::wire::Channel;
use std::{
    io,
    path::Path,
    process::{Child, ExitStatus},
    time::Instant,
};

pub enum Socket {}

pub fn spawn(_: &Path, _: &Path) -> io::Result<(Child, Channel)> {
    Err(io::Error::other("Keel confines mods only on Linux"))
}

pub fn inherited_socket() -> Option<Socket> {
    None
}

pub fn bring_near(_: &Child, _: &mut Option<usize>) {}

pub fn confine(_: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn send_all(socket: &Socket, _: &[u8], _: Option<Instant>) -> io::Result<()> {
    match *socket {}
}

pub fn receive_some(socket: &Socket, _: &mut [u8], _: Option<Instant>) -> io::Result<usize> {
    match *socket {}
}

pub fn cause_of_death(status: ExitStatus) -> String {
    status.to_string()
}
