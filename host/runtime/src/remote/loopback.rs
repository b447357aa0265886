//! A network with no socket, for tests and fuzzers: each line is one pair of queues, which they hold too.

use super::{Incoming, Line, Network, Quality};
use crate::World;
use keel_contracts::topics::ui::SecretHandle;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use std::{collections::VecDeque, sync::Arc};

#[derive(Clone, Serialize, Deserialize)]
pub struct Packet {
    pub is_datagram: bool,
    pub bytes: Vec<u8>,
}

/// One end of a line. As a [`Network`], it is every line that it opens.
#[derive(Clone, Default)]
pub struct End {
    heard: Arc<Mutex<VecDeque<Incoming>>>,
    said: Arc<Mutex<Vec<Packet>>>,
}

impl End {
    pub fn hear(&self, Packet { is_datagram, bytes }: Packet) {
        let incoming = if is_datagram { Incoming::Datagram(bytes) } else { Incoming::Frame(bytes) };
        self.heard.lock().push_back(incoming);
    }

    pub fn hang_up(&self) {
        self.heard.lock().push_back(Incoming::Closed(String::new()));
    }

    /// Takes all that has been sent from here.
    pub fn said(&self) -> Vec<Packet> {
        std::mem::take(&mut self.said.lock())
    }

    /// Forgets all that is on its way, in both directions.
    pub fn clear(&self) {
        self.heard.lock().clear();
        self.said.lock().clear();
    }
}

impl Line for End {
    fn send(&mut self, bytes: Vec<u8>) {
        self.said.lock().push(Packet { is_datagram: false, bytes });
    }

    fn send_datagram(&mut self, bytes: Vec<u8>) {
        self.said.lock().push(Packet { is_datagram: true, bytes });
    }

    fn receive(&mut self) -> Option<Incoming> {
        self.heard.lock().pop_front()
    }

    fn close(&mut self, _: &str) {}

    fn quality(&self) -> Quality {
        Quality::default()
    }
}

impl Network for End {
    fn dial(&mut self, _: &str) -> Box<dyn Line> {
        Box::new(self.clone())
    }

    fn host(&mut self, _: &str, _: bool) -> Box<dyn Line> {
        Box::new(self.clone())
    }

    fn reveal(&self, _: SecretHandle) -> Option<String> {
        None
    }

    fn keep(&mut self, _: &str, _: &str, _: &str) {}

    fn attend(&mut self, _: &mut World, _: &str) {}
}
