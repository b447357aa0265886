//! What a client sends a server. No feature may fault on it.
#![no_main]

use keel_contracts::topic::Kind;
use keel_fuzz::{End, Packet, packets};
use keel_runtime::{
    remote::wire::{Hello, Parcel, encode},
    server::Server,
};
use std::sync::{LazyLock, Mutex};

static REAL: LazyLock<Vec<Packet>> = LazyLock::new(|| keel_fuzz::script(40).into_iter().next().unwrap());
static SERVER: LazyLock<Mutex<Server>> = LazyLock::new(|| Mutex::new(keel_fuzz::server()));

/// The first byte says whether a real hello goes first. Each kind of request has a sample.
fn samples() -> Vec<Vec<u8>> {
    let sample = |greets: u8, packets: &[Packet]| [vec![greets], packets.iter().flat_map(encode).collect()].concat();
    let hello: Hello = postcard::from_bytes(&REAL[0].bytes).unwrap();
    let uses = Vec::from_iter(keel_fuzz::manifests().into_iter().flat_map(|manifest| manifest.uses));
    let requests = (0..).zip(&hello.terms.topics).filter_map(|(id, (name, _))| {
        let used = uses.iter().find(|used| used.topic.name == *name && used.topic.kind == Kind::Request)?;
        let requests = vec![(id, 1, keel_fuzz::zeros(&used.topic.schema)?.into())];
        Some(sample(1, &[Packet { is_datagram: false, bytes: encode(&Parcel { requests, ..Parcel::default() }) }]))
    });
    let visits = [2, 5, 12].map(|count| sample(1, &REAL[1..count]));
    requests.chain(visits).chain([sample(0, &REAL[..2])]).collect()
}

libfuzzer_sys::fuzz_target!(init: keel_fuzz::sow("packets_up", samples()), |input: &[u8]| {
    let Some((greets, input)) = input.split_first() else { return };
    let (mut server, end) = (SERVER.lock().unwrap(), End::default());
    server.accept(Box::new(end.clone()), "memory".to_owned(), false);
    if *greets != 0 {
        end.hear(REAL[0].clone());
        (0..3).for_each(|_| server.tick());
    }
    packets(input).for_each(|packet| end.hear(packet));
    (0..3).for_each(|_| server.tick());
    end.hang_up();
    (0..2).for_each(|_| server.tick());
    server.take_confided();
    assert!(server.census().faults == 0, "{:?}", server.summary().features);
});
