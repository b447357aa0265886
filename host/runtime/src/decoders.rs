//! The decoders of bytes from strangers that no public call reaches cheaply, for `tools/fuzz`.

pub use crate::{
    library::read_manifest,
    sandbox::{Ask, Said, check_outbox},
    schema::{Reader, Tolerance, Topic, convert, difference, to_json},
    world::packed_json,
};

use crate::{
    World,
    recording::{Comparer, Recording, Tape},
    world::Input,
};
use std::sync::Arc;

/// A world's recording, not deflated and with no checksum. It leaves out the content, which [`replay`] does not read.
pub fn plain_recording(world: &mut World) -> Vec<u8> {
    let mut tape = Tape::of(&Recording::of(world));
    tape.players.clear();
    tape.lineups.iter_mut().for_each(|(_, lineup)| lineup.clear());
    tape.plain()
}

/// Takes each step of a replay, for some ticks of each reel, with the features that `world` has. It opens no library.
pub fn replay(plain: &[u8], world: &mut World, ticks: u64) -> Result<(), String> {
    let tape = Tape::from_plain(plain)?;
    for reel in &tape.reels {
        let recorded = tape.snapshot(reel, world.cast().clone());
        world.restore(&recorded)?;
        world.follow(tape.inputs(reel), reel.tick + ticks);
        (0..ticks).for_each(|_| world.tick());
        Comparer::default().first(&recorded, &world.snapshot(), reel.tick);
    }
    Ok(())
}

/// Each message that a world holds or has taken in.
pub fn messages(world: &mut World) -> Vec<(Arc<Topic>, Vec<u8>)> {
    let mut messages = Vec::new();
    for (topic, held) in world.snapshot().held.iter() {
        messages.extend(held.iter().map(|(_, value)| (topic.clone(), value.to_vec())));
    }
    for (_, input) in world.segments().into_iter().flat_map(|segment| segment.inputs) {
        match input {
            Input::Crossed(one) if one.count == 1 => messages.push((one.topic, one.bytes.to_vec())),
            _ => {}
        }
    }
    messages
}

/// Each feature's saved state.
pub fn saves(world: &mut World) -> Vec<Arc<[u8]>> {
    world.snapshot().public_saves().into_values().collect()
}
