//! A library's description of itself.
#![no_main]

use keel_contracts::{manifest::Wake, saved};
use keel_runtime::decoders::{Tolerance, Topic, difference, read_manifest, to_json};

fn samples() -> impl Iterator<Item = Vec<u8>> {
    keel_fuzz::manifests().into_iter().map(|manifest| saved::encode(&manifest)).filter(|bytes| bytes.len() < 12_000)
}

libfuzzer_sys::fuzz_target!(init: keel_fuzz::sow("manifest", samples()), |input: &[u8]| {
    let Ok(manifest) = read_manifest(input) else { return };
    for half in std::iter::once(&manifest).chain(manifest.authority.as_deref()) {
        let topics = Vec::from_iter(half.uses.iter().map(|used| Topic::new(used.topic.clone())));
        for wake in &half.handlers {
            if let Wake::Message(slot) | Wake::ViewMessage(slot) | Wake::Call(slot) = wake {
                to_json(&topics[*slot as usize].schema, &[0; 64]);
            }
        }
        topics.array_windows().for_each(|[one, other]| _ = difference((one, "a"), (other, "b"), Tolerance::Exact));
    }
});
