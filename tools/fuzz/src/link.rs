//! A client and a server whose line is two queues.

use keel_runtime::{
    Host, Options, Records, Wish,
    remote::loopback::{End, Packet},
    server::{Bell, Database, Errand, News, Server, ServerOptions},
};

/// An input is packets, one after another.
pub fn packets(mut input: &[u8]) -> impl Iterator<Item = Packet> {
    std::iter::from_fn(move || {
        let (packet, rest) = postcard::take_from_bytes(input).ok()?;
        input = rest;
        Some(packet)
    })
}

fn pass(from: &End, to: &End, log: &mut Vec<Packet>) {
    for packet in from.said() {
        log.push(packet.clone());
        to.hear(packet);
    }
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

pub fn serve(wish: Wish, database: Box<dyn Database>, shared: Records) -> Server {
    let (folders, info) = (crate::folders(), Default::default());
    let options = ServerOptions { folders, watch: false, seed: 0, info, max_players: 8, database, shared };
    Server::start(options, wish).unwrap_or_else(|problems| panic!("run `cargo build` first: {}", problems[0]))
}

pub fn server() -> Server {
    serve(crate::wish("fight"), Box::new(NoDatabase), Records::new())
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
        pass(&near, &far, &mut up);
        server.tick();
        pass(&far, &near, &mut down);
    }
    assert!(up.len() > 1 && down.iter().any(|packet| packet.is_datagram), "{:?}", client.connection());
    [up, down]
}
