//! Two forged schemas and a message: checked, printed, compared and converted.
#![no_main]

use keel_abi::Buffer;
use keel_contracts::{
    schema::{Encoding, Schema},
    topic::TopicInfo,
    topics::Quit,
};
use keel_runtime::{
    Wish,
    decoders::{self, Reader, Tolerance, Topic, convert, difference, to_json},
    remote::wire::encode,
};
use std::collections::BTreeMap;

fn samples() -> impl Iterator<Item = Vec<u8>> {
    let messages = decoders::messages(keel_fuzz::played(Wish::new("terra-range"), 30).game());
    let latest = BTreeMap::from_iter(messages.into_iter().map(|(topic, message)| {
        let mut topic = TopicInfo::clone(&topic);
        keel_fuzz::strip_docs(&mut topic);
        (topic.name, [encode(&[&topic.schema; 2]), message].concat())
    }));
    latest.into_values().filter(|sample| sample.len() < 2000)
}

libfuzzer_sys::fuzz_target!(init: keel_fuzz::sow("schema", samples()), |input: &[u8]| {
    let Ok(([from, to], message)) = postcard::take_from_bytes::<[Schema; 2]>(input) else { return };
    _ = to_json(&from, message).to_string();
    let mut converted = Buffer::default();
    if convert(&from, &to, message, 1, &mut converted).is_ok() && to.encoding == Encoding::Serde {
        to_json(&to, &converted);
    }
    let [from, to] = [from, to].map(|schema| Topic::new(TopicInfo { schema, ..TopicInfo::of::<Quit>() }));
    difference((&from, "a"), (&to, "b"), Tolerance::GainedFields);
    if from.fingerprint == to.fingerprint {
        assert_eq!(Reader::check(&from.schema, message, 1), Reader::check(&to.schema, message, 1));
    }
});
