//! What a server sends a client.
#![no_main]

use keel_fuzz::{End, packets};
use keel_runtime::{Host, remote::wire::encode};
use std::sync::{LazyLock, Mutex};

static CLIENT: LazyLock<Mutex<(Host, End)>> = LazyLock::new(|| Mutex::new(keel_fuzz::visitor()));

fn samples() -> impl Iterator<Item = Vec<u8>> {
    let [_, down] = keel_fuzz::script(60);
    [1, 2, 4, 8, 16, 64].map(|count| down.iter().take(count).flat_map(encode).collect()).into_iter()
}

libfuzzer_sys::fuzz_target!(init: keel_fuzz::sow("packets_down", samples()), |input: &[u8]| {
    let (client, end) = &mut *CLIENT.lock().unwrap();
    end.clear();
    client.connect("memory");
    packets(input).for_each(|packet| end.hear(packet));
    client.tick();
});
