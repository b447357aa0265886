//! What the host and a confined process say to each other: postcard, each with its length first.

use super::system::{Socket, receive_some, send_all};
use serde::{Deserialize, Serialize};
use std::{io, time::Instant};

/// The most that a mod may say at once.
pub const MAX_SAID_BYTES: usize = 16 << 20;

/// From the host.
#[derive(Serialize, Deserialize)]
pub enum Order<'a> {
    Describe,
    Create(#[serde(with = "serde_bytes")] &'a [u8]),
    Work(#[serde(with = "serde_bytes")] &'a [u8]),
    Control(#[serde(with = "serde_bytes")] &'a [u8]),
    Destroy,
    Deliver {
        clock: [u64; 2],
        letters: Vec<[u32; 4]>,
        #[serde(with = "serde_bytes")]
        bytes: &'a [u8],
    },
    Answer {
        clock: [u64; 2],
        handler: u32,
        count: u32,
        #[serde(with = "serde_bytes")]
        requests: &'a [u8],
    },
    Reply {
        status: u8,
        entities: Vec<u64>,
        #[serde(with = "serde_bytes")]
        bytes: &'a [u8],
    },
}

/// From the mod. None of it names a sender: the host knows who is speaking.
#[derive(Serialize, Deserialize)]
pub enum Said<'a> {
    Done {
        #[serde(with = "serde_bytes")]
        outbox: &'a [u8],
        #[serde(with = "serde_bytes")]
        reply: &'a [u8],
        success: bool,
    },
    Ask {
        #[serde(with = "serde_bytes")]
        outbox: &'a [u8],
        #[serde(borrow)]
        ask: Ask<'a>,
    },
    Fault {
        message: &'a str,
        location: &'a str,
        backtrace: &'a str,
    },
    Log {
        level: u8,
        text: &'a str,
    },
}

/// One of the host's [services](keel_abi::Services).
#[derive(Serialize, Deserialize)]
pub enum Ask<'a> {
    Read {
        slot: u32,
        entity: u64,
    },
    Rows {
        slot: u32,
    },
    Call {
        slot: u32,
        count: u32,
        #[serde(with = "serde_bytes")]
        requests: &'a [u8],
    },
    Request(#[serde(with = "serde_bytes")] &'a [u8]),
}

impl Ask<'_> {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Read { .. } | Self::Rows { .. } => 0,
            Self::Call { requests: bytes, .. } | Self::Request(bytes) => bytes.len(),
        }
    }
}

/// One end of the line. Only the host's end has deadlines, and limits what it takes.
pub struct Channel {
    socket: Socket,
    outgoing: Vec<u8>,
    incoming: Vec<u8>,
    filled: usize,
}

impl Channel {
    pub fn new(socket: Socket) -> Self {
        Self { socket, outgoing: Vec::new(), incoming: vec![0; 16 << 10], filled: 0 }
    }

    pub fn send(&mut self, message: &impl Serialize, deadline: Option<Instant>) -> io::Result<()> {
        self.outgoing.clear();
        self.outgoing.extend([0; 4]);
        postcard::to_io(message, &mut self.outgoing).map_err(io::Error::other)?;
        let len = self.outgoing.len() as u32 - 4;
        self.outgoing[..4].copy_from_slice(&len.to_le_bytes());
        send_all(&self.socket, &self.outgoing, deadline)
    }

    pub fn receive(&mut self, frame: &mut Vec<u8>, deadline: Option<Instant>) -> io::Result<()> {
        if deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Err(io::ErrorKind::TimedOut.into());
        }
        loop {
            if let Some(len) = self.incoming[..self.filled].first_chunk().map(|len| u32::from_le_bytes(*len) as usize) {
                if deadline.is_some() && len > MAX_SAID_BYTES {
                    return Err(io::ErrorKind::InvalidData.into());
                }
                let end = 4 + len;
                if end <= self.filled {
                    frame.clear();
                    frame.extend_from_slice(&self.incoming[4..end]);
                    self.incoming.copy_within(end..self.filled, 0);
                    self.filled -= end;
                    return Ok(());
                }
                self.incoming.resize(end.max(self.incoming.len()), 0);
            }
            self.filled += receive_some(&self.socket, &mut self.incoming[self.filled..], deadline)?;
        }
    }
}
