//! Reads the format in which each reel had a whole snapshot, and each company all of its content.

use super::tape::{Cue, Player, Reel, Tape};
use crate::{
    Name,
    world::{Held, Ledger, Saves, Writes},
};
use keel_contracts::topics::ExperienceInfo;
use serde::Deserialize;
use serde_bytes::ByteBuf;

#[derive(Deserialize)]
struct OldTape {
    keel_version: String,
    seed: u64,
    shown: bool,
    packed_topics: Vec<ByteBuf>,
    companies: Vec<(ExperienceInfo, Vec<Player>)>,
    reels: Vec<OldReel>,
    is_authority: bool,
}

#[derive(Deserialize)]
struct OldReel {
    company: usize,
    cut: bool,
    tick: u64,
    game_tick: u64,
    saves: Saves,
    quarantined: Vec<(Name, String)>,
    held: Vec<(usize, Held)>,
    ledger: Ledger,
    writes: Writes,
    inputs: Vec<(u64, Cue)>,
}

/// A tape and its authority's.
pub fn read(plain: &[u8]) -> postcard::Result<(Tape, Option<Tape>)> {
    let (tape, authority): (OldTape, Option<OldTape>) = postcard::from_bytes(plain)?;
    Ok((convert(tape), authority.map(convert)))
}

fn convert(OldTape { keel_version, seed, shown, packed_topics, companies, reels, is_authority }: OldTape) -> Tape {
    let mut tape = Tape { keel_version, seed, shown, packed_topics, is_authority, ..Tape::default() };
    for (info, players) in companies {
        let first = tape.players.len();
        tape.players.extend(players.into_iter().map(Into::into));
        tape.lineups.push((info, (first..tape.players.len()).collect()));
    }
    for OldReel { company, cut, tick, game_tick, saves, quarantined, held, ledger, writes, inputs } in reels {
        let reel = Reel { company, cut, tick, game_tick, quarantined, ledger, writes, inputs, ..Reel::default() };
        tape.add(reel, saves, held);
    }
    tape
}
