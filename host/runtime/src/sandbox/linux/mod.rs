//! Starts a child process with nothing but a socket, and talks over that socket.

mod confine;

pub use confine::{bring_near, confine, inherited_socket};

use super::wire::Channel;
use std::{
    io::{self, ErrorKind, Read, Write},
    os::{
        fd::{AsFd, OwnedFd},
        unix::{net::UnixStream, process::ExitStatusExt},
    },
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
    sync::{LazyLock, mpsc},
    time::{Duration, Instant},
};

/// The host's end does not block, so that it can poll for the reply that is about to come.
pub type Socket = UnixStream;

/// Waking from sleep costs more than most replies take.
const POLLING: Duration = Duration::from_micros(200);

pub fn spawn(program: &Path, library: &Path) -> io::Result<(Child, Channel)> {
    // A child is killed when the thread that started it ends, so one thread that never ends starts them all.
    type Job = (Command, mpsc::Sender<io::Result<Child>>);
    static STARTER: LazyLock<mpsc::Sender<Job>> = LazyLock::new(|| {
        let (sender, jobs) = mpsc::channel::<Job>();
        std::thread::spawn(move || jobs.into_iter().for_each(|(mut command, reply)| _ = reply.send(command.spawn())));
        sender
    });
    let (ours, theirs) = UnixStream::pair()?;
    ours.set_nonblocking(true)?;
    let mut command = Command::new(program);
    command.arg(crate::child::CONFINE).arg(library).env_clear().current_dir("/");
    command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).stderr(Stdio::null());
    let (reply, started) = mpsc::channel();
    STARTER.send((command, reply)).map_err(io::Error::other)?;
    Ok((started.recv().map_err(io::Error::other)??, Channel::new(ours)))
}

pub fn send_all(mut socket: &Socket, mut bytes: &[u8], deadline: Option<Instant>) -> io::Result<()> {
    while !bytes.is_empty() {
        bytes = &bytes[patiently(socket, libc::POLLOUT, deadline, || socket.write(bytes))?..];
    }
    Ok(())
}

pub fn receive_some(mut socket: &Socket, room: &mut [u8], deadline: Option<Instant>) -> io::Result<usize> {
    patiently(socket, libc::POLLIN, deadline, || socket.read(room))
}

fn patiently(
    socket: &Socket,
    ready: i16,
    deadline: Option<Instant>,
    mut attempt: impl FnMut() -> io::Result<usize>,
) -> io::Result<usize> {
    let mut started = None;
    loop {
        match (attempt(), deadline) {
            (Ok(0), _) => return Err(ErrorKind::UnexpectedEof.into()),
            (Err(error), _) if error.kind() == ErrorKind::Interrupted => {}
            (Err(error), Some(deadline)) if error.kind() == ErrorKind::WouldBlock => match Instant::now() {
                now if now > deadline => return Err(ErrorKind::TimedOut.into()),
                now if now < *started.get_or_insert(now) + POLLING => std::thread::yield_now(),
                now => confine::wait_for(socket.as_fd(), ready, deadline - now),
            },
            (outcome, _) => return outcome,
        }
    }
}

pub fn cause_of_death(status: ExitStatus) -> String {
    match status.signal() {
        Some(libc::SIGABRT) => format!("it aborted, or ran out of its {} MiB of memory", confine::MEMORY_BYTES >> 20),
        Some(libc::SIGSEGV | libc::SIGBUS) => "it crashed with a segmentation fault".to_owned(),
        _ => format!("its process ended ({status})"),
    }
}
