//! A forged recording with a good checksum: read, restored in real features, played and compared.
#![no_main]

use keel_fuzz::{played, wish};
use keel_runtime::{Host, decoders};
use std::sync::{LazyLock, Mutex};

static HOST: LazyLock<Mutex<Host>> = LazyLock::new(|| Mutex::new(played(wish("walk"), 1)));

fn samples() -> impl Iterator<Item = Vec<u8>> {
    [1, 4, 30].into_iter().map(|ticks| decoders::plain_recording(played(wish("walk"), ticks).game()))
}

libfuzzer_sys::fuzz_target!(init: keel_fuzz::sow("recording", samples()), |input: &[u8]| {
    _ = decoders::replay(input, HOST.lock().unwrap().game(), 2);
});
