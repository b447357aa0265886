//! Checks a library's bytes and its manifest before either is relied on.

use keel_contracts::{
    manifest::{Manifest, Wake},
    protocol, saved,
    topic::Kind,
};
use serde::Deserialize;
use std::{
    collections::BTreeSet,
    io::{Read, Seek, SeekFrom},
};

const MAX_MANIFEST_BYTES: usize = 4 << 20;
const MAX_REGISTRATIONS: usize = 4096;

/// Refuses what is plainly not a whole library. A cut in the last loaded page would otherwise
/// read as zeros, and pass the trial in a child process.
pub fn check_file(file: &mut (impl Read + Seek)) -> Result<(), String> {
    let mut piece = |at: u64, len: u64| {
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(at)).and_then(|_| file.by_ref().take(len).read_to_end(&mut bytes)).ok().map(|_| bytes)
    };
    let head = piece(0, 64).unwrap_or_default();
    let number = |at: usize, len: usize| {
        head.get(at..at + len).map(|field| field.iter().rfold(0_u64, |sum, byte| sum << 8 | u64::from(*byte)))
    };
    // A 64-bit ELF file ends with its section table: at 40 its offset, at 58 and 60 an entry's size and their count.
    let mut is_whole = || {
        let (size, count) = (number(58, 2)?, number(60, 2)?);
        let Some(others) = count.checked_sub(1) else { return Some(true) };
        let last = piece(number(40, 8)?.checked_add(size * others)?, size)?;
        Some(last.len() as u64 == size && last.iter().any(|byte| *byte != 0))
    };
    let is_cut = head.starts_with(b"\x7fELF\x02\x01") && is_whole() != Some(true);
    match head[..] {
        [] => Err("the file is empty".to_owned()),
        _ if is_cut => Err("the file is only partly written".to_owned()),
        _ if cfg!(target_os = "linux") && !head.starts_with(b"\x7fELF") => {
            Err("it is not a library for this system".to_owned())
        }
        _ => Ok(()),
    }
}

/// Reads a manifest that may be forged. The host can index by its slots and handlers afterwards.
pub fn read_manifest(bytes: &[u8]) -> Result<Manifest, String> {
    #[derive(Deserialize)]
    struct Versioned {
        protocol: u32,
    }
    let malformed = |why: String| format!("its manifest is malformed: {why}");
    if bytes.len() > MAX_MANIFEST_BYTES {
        return Err(malformed("it is too large".to_owned()));
    }
    let manifest = match saved::decode::<Manifest>(bytes) {
        Ok(manifest) if manifest.protocol == protocol::VERSION => manifest,
        unusable => {
            return Err(match saved::decode::<Versioned>(bytes) {
                Ok(Versioned { protocol }) if protocol != protocol::VERSION => {
                    format!("it was built for SDK protocol {protocol}, and this host speaks {}", protocol::VERSION)
                }
                _ => malformed(unusable.err().unwrap_or_default()),
            });
        }
    };
    check_manifest(&manifest, false).map_err(malformed)?;
    manifest.authority.iter().try_for_each(|half| check_manifest(half, true)).map_err(malformed)?;
    let mut halves = std::iter::once(&manifest).chain(manifest.authority.as_deref());
    match halves.any(|half| (&half.name, &half.version) != (&manifest.name, &manifest.version)) {
        true => Err(malformed("its halves have different names".to_owned())),
        false => Ok(manifest),
    }
}

fn check_manifest(manifest: &Manifest, is_authority: bool) -> Result<(), String> {
    if is_authority && manifest.authority.is_some() {
        return Err("it has more than two halves".to_owned());
    }
    let is_name = |name: &str, extra: &[u8]| {
        (1..=128).contains(&name.len())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || extra.contains(&byte))
    };
    if !is_name(&manifest.name, b"-_") || manifest.name == crate::world::HOST_NAME {
        return Err(format!("{:.64?} cannot be a feature's name", manifest.name));
    }
    semver::Version::parse(&manifest.version).map_err(|error| format!("its version: {error}"))?;
    if manifest.uses.len().max(manifest.handlers.len()) > MAX_REGISTRATIONS {
        return Err("it has too many registrations".to_owned());
    }
    let mut names = BTreeSet::new();
    for (slot, used) in (0..).zip(&manifest.uses) {
        let topic = &used.topic;
        let answers = manifest.handlers.contains(&Wake::Call(slot));
        let is_sound = is_name(&topic.name, b"-_.")
            && names.insert(&topic.name)
            && topic.reply.is_some() == (topic.kind == Kind::Call)
            && answers == (topic.kind == Kind::Call && used.roles.provides)
            && !(topic.kind == Kind::Output && used.roles.consumes);
        if topic.kind == Kind::Request && if is_authority { used.roles.provides } else { used.roles.consumes } {
            return Err(format!(
                "only a client half sends the request {:.128?}, and only an authority half hears it",
                topic.name
            ));
        }
        if !is_sound {
            return Err(format!("its use of {:.128?}", topic.name));
        }
    }
    let is_declared = |wake: &Wake| match wake {
        Wake::Message(slot) | Wake::ViewMessage(slot) => {
            manifest.uses.get(*slot as usize).is_some_and(|used| used.roles.consumes && used.topic.kind != Kind::Call)
        }
        Wake::Call(slot) => (*slot as usize) < manifest.uses.len(),
        _ => true,
    };
    manifest
        .handlers
        .iter()
        .all(is_declared)
        .then_some(())
        .ok_or_else(|| "a handler is for a topic that it does not declare".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_bytes_panic_the_checks(tail in prop::collection::vec(any::<u8>(), 0..200)) {
            _ = check_file(&mut std::io::Cursor::new([b"\x7fELF\x02\x01", &tail[..]].concat()));
            prop_assert!(read_manifest(&tail).is_err());
        }
    }
}
