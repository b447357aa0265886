//! What a confined mod says to the host. What passes the checks must be readable.
#![no_main]

use keel_abi::Buffer;
use keel_contracts::{
    Entity, Message,
    manifest::{Roles, Use},
    protocol::{self, Report, Request, RowKey, RunHeader},
    topic::Kind,
};
use keel_runtime::{
    decoders::{Ask, Reader, Said, check_outbox},
    remote::wire::encode,
};
use std::{collections::BTreeMap, sync::LazyLock};

/// The mod may send on every stock topic.
static USES: LazyLock<Vec<Use>> = LazyLock::new(|| {
    let uses = keel_fuzz::manifests().into_iter().flat_map(|manifest| manifest.uses);
    let topics = BTreeMap::from_iter(uses.map(|used| (used.topic.name.clone(), used.topic)));
    topics.into_values().map(|topic| Use { topic, roles: Roles { provides: true, ..Roles::default() } }).collect()
});

fn outbox(slot: usize, message: &[u8]) -> Buffer {
    let (mut payload, mut outbox) = (Buffer::default(), Buffer::default());
    if USES[slot].topic.kind == Kind::Table {
        RowKey::new(Entity(1)).encode(&mut payload);
    }
    payload.push(message);
    RunHeader { slot: slot as u32, count: 1, len: payload.len() as u64 }.encode(&mut outbox);
    outbox.push(&payload);
    outbox.align();
    outbox
}

fn samples() -> Vec<Vec<u8>> {
    let real = keel_runtime::decoders::messages(keel_fuzz::played(keel_fuzz::wish("fight"), 30).game());
    let messages = USES.iter().enumerate().filter_map(|(slot, Use { topic, .. })| {
        let real = real.iter().rfind(|(own, _)| own.name == topic.name).map(|(_, message)| message.clone());
        let message = real.or_else(|| keel_fuzz::zeros(&topic.schema))?;
        Some(match topic.kind {
            Kind::Call => {
                encode(&Said::Ask { outbox: &[], ask: Ask::Call { slot: slot as u32, count: 1, requests: &message } })
            }
            _ => encode(&Said::Done {
                outbox: &outbox(slot, &message),
                reply: &encode(&Report::default()),
                success: true,
            }),
        })
    });
    let request = encode(&Request::Load { collection: "scores".to_owned(), key: "best".to_owned() });
    messages.chain([encode(&Said::Ask { outbox: &[], ask: Ask::Request(&request) })]).collect()
}

libfuzzer_sys::fuzz_target!(init: keel_fuzz::sow("mod_message", samples()), |input: &[u8]| {
    let outbox = match postcard::from_bytes(input) {
        Ok(Said::Done { outbox, reply, .. }) => {
            _ = postcard::from_bytes::<Report>(reply);
            outbox
        }
        Ok(Said::Ask { outbox, ask }) => {
            match ask {
                Ask::Request(request) => _ = postcard::from_bytes::<Request>(request),
                Ask::Call { slot, count, requests } => {
                    _ = USES.get(slot as usize).map(|used| Reader::check(&used.topic.schema, requests, count));
                }
                Ask::Read { .. } | Ask::Rows { .. } => {}
            }
            outbox
        }
        _ => return,
    };
    // The host ends a mod that sends more.
    if check_outbox(&USES, outbox).is_ok_and(|messages| messages <= 10_000) {
        let mut at = 0;
        while let Some((RunHeader { slot, count, .. }, payload)) = protocol::next_run(outbox, &mut at) {
            let topic = &USES[slot as usize].topic;
            let key_bytes = if topic.kind == Kind::Table { size_of::<RowKey>() } else { 0 };
            let mut reader = Reader::new(&topic.schema, &outbox[payload][key_bytes..]);
            (0..count).for_each(|_| _ = reader.message().expect("it passed the check"));
        }
    }
});
