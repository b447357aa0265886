//! A client and a server whose line is two queues.

use keel_contracts::topics::ui::SecretHandle;
use keel_runtime::{
    Host, Options, Records, World,
    remote::{Incoming, Line, Network, Quality},
    server::{Bell, Database, Errand, News, Server, ServerOptions},
};
use serde::{Deserialize, Serialize};
use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

#[derive(Clone, Serialize, Deserialize)]
pub struct Packet {
    pub is_datagram: bool,
    pub bytes: Vec<u8>,
}

/// An input is packets, one after another.
pub fn packets(mut input: &[u8]) -> impl Iterator<Item = Packet> {
    std::iter::from_fn(move || {
        let (packet, rest) = postcard::take_from_bytes(input).ok()?;
        input = rest;
        Some(packet)
    })
}

/// One end of a line, which the fuzzer holds too.
#[derive(Clone, Default)]
pub struct End {
    heard: Arc<Mutex<VecDeque<Incoming>>>,
    said: Arc<Mutex<Vec<Packet>>>,
}

impl End {
    pub fn hear(&self, Packet { is_datagram, bytes }: Packet) {
        let incoming = if is_datagram { Incoming::Datagram(bytes) } else { Incoming::Frame(bytes) };
        self.heard.lock().unwrap().push_back(incoming);
    }

    pub fn hang_up(&self) {
        self.heard.lock().unwrap().push_back(Incoming::Closed(String::new()));
    }

    /// Forgets all that is on its way, in both directions.
    pub fn clear(&self) {
        self.heard.lock().unwrap().clear();
        self.said.lock().unwrap().clear();
    }

    fn pass_to(&self, other: &Self, log: &mut Vec<Packet>) {
        for packet in self.said.lock().unwrap().drain(..) {
            log.push(packet.clone());
            other.hear(packet);
        }
    }
}

impl Line for End {
    fn send(&mut self, bytes: Vec<u8>) {
        self.said.lock().unwrap().push(Packet { is_datagram: false, bytes });
    }

    fn send_datagram(&mut self, bytes: Vec<u8>) {
        self.said.lock().unwrap().push(Packet { is_datagram: true, bytes });
    }

    fn receive(&mut self) -> Option<Incoming> {
        self.heard.lock().unwrap().pop_front()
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

/// Nobody signs in, so nothing is stored.
struct NoDatabase;

impl Database for NoDatabase {
    fn ask(&mut self, _: Errand) {}

    fn poll(&mut self) -> Option<News> {
        None
    }

    fn ring_with(&mut self, _: Bell) {}
}

pub fn server() -> Server {
    let (folders, info, database, shared) =
        (crate::folders(), Default::default(), Box::new(NoDatabase), Records::new());
    let options = ServerOptions { folders, watch: false, seed: 0, info, max_players: 8, database, shared };
    Server::start(options, crate::wish("fight"))
        .unwrap_or_else(|problems| panic!("run `cargo build` first: {}", problems[0]))
}

/// A client, and its end of any line that it opens.
pub fn visitor() -> (Host, End) {
    let end = End::default();
    (crate::launch(Options { network: Some(Box::new(end.clone())), ..Options::default() }, crate::wish("fight")), end)
}

/// What went up and what came down in a real visit.
pub fn script(ticks: u32) -> [Vec<Packet>; 2] {
    let ((mut client, near), mut server, far) = (visitor(), server(), End::default());
    let [mut up, mut down] = Default::default();
    client.connect("memory");
    server.accept(Box::new(far.clone()), "memory".to_owned(), false);
    for tick in 0..ticks {
        if tick % 10 == 8 {
            crate::press(&mut client, tick % 20 == 8);
        }
        client.tick();
        near.pass_to(&far, &mut up);
        server.tick();
        far.pass_to(&near, &mut down);
    }
    assert!(up.len() > 1 && down.iter().any(|packet| packet.is_datagram), "{:?}", client.connection());
    [up, down]
}
