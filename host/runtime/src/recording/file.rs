//! The file: a magic word, a format version and a checksum, then deflated postcard.

use super::{
    format2,
    tape::{Tape, damaged},
};
use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use std::io::{self, Read, Write};

const MAGIC: &[u8] = b"KEELREC\n";
const FORMAT: u32 = 3;
const MAX_BYTES: u64 = 2 << 30;
/// Snapshots of a world that barely moves deflate well, but not this well.
const MAX_GROWTH: u64 = 400;
const FREE_BYTES: u64 = 64 << 20;

impl Tape {
    pub fn encode(&self) -> io::Result<Vec<u8>> {
        seal(&self.plain())
    }

    /// What the file holds, before it is deflated.
    pub fn plain(&self) -> Vec<u8> {
        postcard::to_stdvec(&(self, &self.authority)).expect("its paths are text")
    }

    /// Reads bytes that may be cut short or forged. Every index in the result is in range.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let rest = bytes.strip_prefix(MAGIC).ok_or_else(|| {
            if MAGIC.starts_with(bytes) { damaged() } else { "it is not a Keel recording".to_owned() }
        })?;
        let (format, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
        match u32::from_le_bytes(*format) {
            FORMAT => Self::from_plain(&unseal(rest)?),
            2 => Self::from_halves(format2::read(&unseal(rest)?)),
            other => Err(format!("it is in format {other}, and this Keel reads formats 2 and {FORMAT}")),
        }
    }

    pub fn from_plain(plain: &[u8]) -> Result<Self, String> {
        Self::from_halves(postcard::from_bytes(plain))
    }

    fn from_halves(halves: postcard::Result<(Self, Option<Self>)>) -> Result<Self, String> {
        let (tape, authority) = halves.map_err(|_| damaged())?;
        Ok(Self { authority: authority.map(Self::unpack).transpose()?.map(Box::new), ..tape.unpack()? })
    }
}

fn seal(plain: &[u8]) -> io::Result<Vec<u8>> {
    let mut deflater = DeflateEncoder::new(Vec::new(), Compression::fast());
    deflater.write_all(plain)?;
    let deflated = deflater.finish()?;
    Ok([MAGIC, &FORMAT.to_le_bytes(), blake3::hash(&deflated).as_bytes(), &deflated].concat())
}

/// `sealed` starts at the checksum.
fn unseal(sealed: &[u8]) -> Result<Vec<u8>, String> {
    let (_, deflated) =
        sealed.split_first_chunk::<32>().filter(|(hash, rest)| blake3::hash(rest) == **hash).ok_or_else(damaged)?;
    let (room, mut plain) = ((FREE_BYTES + deflated.len() as u64 * MAX_GROWTH).min(MAX_BYTES), Vec::new());
    if DeflateDecoder::new(deflated).take(room + 1).read_to_end(&mut plain).map_err(|_| damaged())? as u64 > room {
        return Err(format!("it unpacks to more than {MAX_GROWTH} times its size, or to more than 2 GiB"));
    }
    Ok(plain)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        recording::Recording,
        world::{Pace, Records, World},
    };
    use keel_contracts::topics::Date;
    use proptest::prelude::*;
    use std::sync::Arc;

    fn sample() -> Tape {
        let mut world = World::new(1, Pace::Exact, Records::new());
        for unix_seconds in 0..200 {
            world.publish(&Date { unix_seconds });
            world.tick();
        }
        Tape::of(&Recording::of(&mut world))
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_cut_or_changed_file_is_refused(at: prop::sample::Index, change in 1..=255_u8) {
            let mut bytes = sample().encode().unwrap();
            prop_assert!(Tape::decode(&bytes).is_ok());
            prop_assert!(Tape::decode(&bytes[..at.index(bytes.len())]).is_err());
            *at.get_mut(&mut bytes) ^= change;
            prop_assert!(Tape::decode(&bytes).is_err());
        }

        #[test]
        fn a_forged_file_with_a_good_checksum_is_refused_or_usable(changes: [(prop::sample::Index, u8); 3]) {
            let mut plain = sample().plain();
            changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut plain) = byte);
            if let Ok(tape) = Tape::decode(&seal(&plain).unwrap()) {
                for reel in &tape.reels {
                    prop_assert_eq!(tape.snapshot(reel, Arc::default()).clock.tick, reel.tick);
                    prop_assert_eq!(tape.inputs(reel).len(), reel.inputs.len());
                }
            }
        }
    }
}
