//! Whatever bytes a mod sends, the host takes whole, well-formed messages or refuses them.

use super::{
    wire::{Channel, MAX_SAID_BYTES},
    *,
};
use keel_contracts::{
    Message,
    manifest::{Roles, Use},
    protocol::{self, RunHeader},
    topic::TopicInfo,
    topics::{Launch, Toast},
};
use proptest::{prelude::*, sample::Index};
use std::{
    io::{ErrorKind, Write},
    os::unix::net::UnixStream,
};

/// Slot 0 is sent, and slot 1 only heard.
fn uses() -> [Use; 2] {
    let roles = |provides: bool| Roles { provides, consumes: !provides, required: false };
    [
        Use { topic: TopicInfo::of::<Toast>(), roles: roles(true) },
        Use { topic: TopicInfo::of::<Launch>(), roles: roles(false) },
    ]
}

fn outbox(runs: &[Vec<String>]) -> Buffer {
    let mut outbox = Buffer::default();
    for texts in runs {
        let mut payload = Buffer::default();
        texts.iter().for_each(|text| Toast::new(text).encode(&mut payload));
        RunHeader { slot: 0, count: texts.len() as u32, len: payload.len() as u64 }.encode(&mut outbox);
        outbox.push(&payload);
        outbox.align();
    }
    outbox
}

fn runs() -> impl Strategy<Value = Vec<Vec<String>>> {
    prop::collection::vec(prop::collection::vec(".{0,8}", 1..4), 1..4)
}

/// The frames that the host takes from `bytes`, and the error that ends them.
fn frames(bytes: &[u8]) -> (Vec<Vec<u8>>, ErrorKind) {
    let (ours, mut theirs) = UnixStream::pair().unwrap();
    theirs.write_all(bytes).unwrap();
    drop(theirs);
    let (mut channel, mut frames) = (Channel::new(ours), Vec::new());
    loop {
        let mut frame = Vec::new();
        match channel.receive(&mut frame, Some(Instant::now() + Duration::from_secs(3600))) {
            Ok(()) => frames.push(frame),
            Err(error) => return (frames, error.kind()),
        }
    }
}

fn framed(frames: &[Vec<u8>]) -> Vec<u8> {
    frames.iter().flat_map(|frame| [&(frame.len() as u32).to_le_bytes()[..], frame].concat()).collect()
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn an_honest_outbox_is_counted(runs in runs()) {
        let count = runs.iter().map(Vec::len).sum::<usize>() as u64;
        prop_assert_eq!(check_outbox(&uses(), &outbox(&runs)).ok(), Some(count));
    }

    #[test]
    fn a_damaged_outbox_passes_only_if_its_listeners_can_decode_it(runs in runs(), changes: [(Index, u8); 2], cut: Option<Index>) {
        let mut bytes = outbox(&runs).to_vec();
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        if check_outbox(&uses(), &bytes).is_ok_and(|count| count <= MESSAGES_PER_STEP) {
            let mut at = 0;
            while let Some((header, payload)) = protocol::next_run(&bytes, &mut at) {
                let mut rest = &bytes[payload];
                (0..header.count).for_each(|_| drop(Toast::decode(&mut rest)));
                prop_assert_eq!((header.slot, rest.len()), (0, 0));
            }
            prop_assert!(at >= bytes.len());
        }
    }

    #[test]
    fn a_cut_stream_gives_its_whole_frames_and_no_more(sent: Vec<Vec<u8>>, cut: Index) {
        let bytes = framed(&sent);
        let kept = cut.index(bytes.len() + 1);
        let whole = (0..=sent.len()).rfind(|count| sent[..*count].iter().map(|frame| 4 + frame.len()).sum::<usize>() <= kept);
        prop_assert_eq!(frames(&bytes[..kept]), (sent[..whole.unwrap()].to_vec(), ErrorKind::UnexpectedEof));
    }

    #[test]
    fn an_oversized_frame_is_refused_by_its_length_alone(len in MAX_SAID_BYTES as u32 + 1..) {
        prop_assert_eq!(frames(&len.to_le_bytes()), (Vec::new(), ErrorKind::InvalidData));
    }

    #[test]
    fn what_is_decoded_is_never_larger_than_what_was_said(variant in 0..5_u8, tail in prop::collection::vec(prop_oneof![0..8_u8, any::<u8>()], 0..40)) {
        let frame = [&[variant], &tail[..]].concat();
        if let Ok(said) = postcard::from_bytes::<Said>(&frame) {
            prop_assert!(postcard::to_stdvec(&said).unwrap().len() <= frame.len());
        }
        if let Ok(request) = postcard::from_bytes::<protocol::Request>(&tail) {
            prop_assert!(postcard::to_stdvec(&request).unwrap().len() <= tail.len());
        }
    }
}
