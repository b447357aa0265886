//! A confined process: orders go in, and what it says comes out, each by a deadline.

use super::{
    CANNOT_CONFINE, LOG_LINES_PER_STEP, system,
    wire::{self, Channel, Order, Said},
};
use crate::library::log_line;
use keel_abi::{Buffer, Fault};
use std::{path::Path, time::Instant};

pub(super) struct Process {
    pub child: std::process::Child,
    channel: Channel,
    pub name: String,
    pub log_lines: u32,
    frame: Vec<u8>,
}

impl Process {
    pub(super) fn spawn(program: &Path, library: &Path) -> Result<Self, Fault> {
        let (child, channel) =
            system::spawn(program, library).map_err(|error| Fault::new(format!("{CANNOT_CONFINE}: {error}")))?;
        let name = crate::feature_name(library).unwrap_or_default().split('.').next().unwrap_or_default().to_owned();
        Ok(Self { child, channel, name, log_lines: 0, frame: Vec::new() })
    }

    /// Gives an order that needs no services.
    pub(super) fn order(&mut self, order: &Order, deadline: Instant, out: &mut Buffer) -> Result<bool, Fault> {
        self.send(order, deadline)?;
        loop {
            match self.receive(deadline)? {
                Some(Said::Done { reply, success, .. }) => {
                    out.push(reply);
                    return Ok(success);
                }
                Some(_) => return Err(Fault::new("it spoke out of turn")),
                None => {}
            }
        }
    }

    pub(super) fn send(&mut self, order: &Order, deadline: Instant) -> Result<(), Fault> {
        self.channel.send(order, Some(deadline)).map_err(|error| obituary(&mut self.child, &error))
    }

    /// The next thing that it says, or nothing if that was a log line.
    pub(super) fn receive(&mut self, deadline: Instant) -> Result<Option<Said<'_>>, Fault> {
        self.channel.receive(&mut self.frame, Some(deadline)).map_err(|error| obituary(&mut self.child, &error))?;
        match postcard::from_bytes(&self.frame).map_err(|_| Fault::new("it sent a malformed message"))? {
            Said::Log { level, text } => {
                self.log_lines += 1;
                if self.log_lines <= LOG_LINES_PER_STEP {
                    log_line(level, &self.name, clip(text, 2000));
                }
                Ok(None)
            }
            Said::Fault { message, location, backtrace } => Err(Fault::at(
                clip(message, 2000).to_owned(),
                clip(location, 500).to_owned(),
                clip(backtrace, 16_000).to_owned(),
            )),
            said => Ok(Some(said)),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn clip(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

fn obituary(child: &mut std::process::Child, error: &std::io::Error) -> Fault {
    use std::io::ErrorKind;
    Fault::new(match error.kind() {
        ErrorKind::TimedOut => "it held up the game for too long, and was ended".to_owned(),
        ErrorKind::InvalidData => format!("it sent a message of more than {} MiB", wire::MAX_SAID_BYTES >> 20),
        _ => child.kill().and_then(|()| child.wait()).map_or_else(|error| error.to_string(), system::cause_of_death),
    })
}
