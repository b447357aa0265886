//! Checks all that a confined mod sends or asks against its manifest, before the router sees it.

use super::{MESSAGES_PER_STEP, wire::Ask};
use crate::{library::Build, schema::Reader, world::Router};
use keel_abi::{Buffer, CallStatus, Fault, Services};
use keel_contracts::{
    manifest::Use,
    protocol::{self, RowKey},
    topic::Kind,
};

pub(super) fn malformed(topic: &str) -> Fault {
    Fault::new(format!("it sent a malformed message on `{topic}`"))
}

fn undeclared() -> Fault {
    Fault::new("it used a topic in a way that its manifest does not declare")
}

/// Counts the messages in an outbox, each of which a trusted listener could decode.
pub fn check_outbox(uses: &[Use], outbox: &[u8]) -> Result<u64, Fault> {
    let (mut at, mut messages) = (0, 0);
    while at < outbox.len() {
        let (header, payload) =
            protocol::next_run(outbox, &mut at).ok_or_else(|| Fault::new("it sent a malformed message"))?;
        let used = uses.get(header.slot as usize).filter(|used| used.roles.provides && used.topic.kind != Kind::Call);
        let topic = &used.ok_or_else(undeclared)?.topic;
        let payload = match topic.kind {
            Kind::Event | Kind::Output | Kind::Request => Some(&outbox[payload]),
            Kind::Table => outbox[payload].get(size_of::<RowKey>()..).filter(|_| header.count <= 1),
            _ => Some(&outbox[payload]).filter(|_| header.count <= 1),
        };
        messages += u64::from(header.count.max(1));
        if messages > MESSAGES_PER_STEP {
            break;
        }
        payload
            .and_then(|payload| Reader::check(&topic.schema, payload, header.count).ok())
            .ok_or_else(|| malformed(&topic.name))?;
    }
    Ok(messages)
}

pub(super) fn serve_ask(
    build: &Build,
    router: &mut Router,
    outbox: &mut Buffer,
    ask: &Ask,
    reply: &mut Buffer,
) -> Result<(u8, Vec<u64>), Fault> {
    let topic = |slot: u32, kinds: &[Kind]| {
        let is_declared = |used: &&Use| used.roles.consumes || used.roles.provides && used.topic.kind != Kind::Call;
        let used =
            build.manifest.uses.get(slot as usize).filter(is_declared).filter(|used| kinds.contains(&used.topic.kind));
        used.map(|used| &used.topic).ok_or_else(undeclared)
    };
    let status = match *ask {
        Ask::Read { slot, entity } => {
            topic(slot, &[Kind::State, Kind::Table]).map(|_| router.read(outbox, slot, entity, reply).into())?
        }
        Ask::Rows { slot } => {
            let rows = topic(slot, &[Kind::Table]).map(|_| router.rows(outbox, slot))?;
            reply.push(rows.bytes());
            return Ok((0, rows.entities().to_vec()));
        }
        Ask::Call { slot, count, requests } => {
            let topic = topic(slot, &[Kind::Call])?;
            Reader::check(&topic.schema, requests, count).map_err(|_| malformed(&topic.name))?;
            let status: CallStatus = router.call(outbox, slot, count, &Buffer::from(requests), reply);
            status as u8
        }
        Ask::Request(request) => {
            let request = postcard::from_bytes(request).map_err(|_| Fault::new("it sent a malformed request"))?;
            if let protocol::Request::Claims { slot } = request {
                topic(slot, &[Kind::Claim])?;
            }
            router.vet(&request).map_err(Fault::new)?;
            router.serve(outbox, request, reply);
            0
        }
    };
    Ok((status, Vec::new()))
}
