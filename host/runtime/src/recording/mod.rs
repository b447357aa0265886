//! Recordings: a world's history as a file, and playing one back.

mod divergence;
mod file;
mod format2;
mod misprediction;
mod replay;
mod tape;
mod tracks;

pub use divergence::Divergence;
pub use misprediction::{Comparison, Misprediction};
pub use replay::{Replay, Replayed};
pub(crate) use {divergence::Comparer, tape::Tape};

use crate::world::{Segment, World};
use keel_contracts::{Location, Problem};
use std::path::Path;

/// A world's history up to some moment. It is cheap to take, and can be written on any thread.
pub struct Recording {
    seed: u64,
    shown: bool,
    segments: Vec<Segment>,
    is_authority: bool,
    authority: Option<Box<Recording>>,
}

impl Recording {
    pub(crate) fn of(world: &mut World) -> Self {
        Self {
            seed: world.seed(),
            shown: world.is_shown(),
            segments: world.segments(),
            is_authority: world.is_authority(),
            authority: None,
        }
    }

    /// Adds the authority's, if it has run any feature.
    pub(crate) fn with_authority(self, authority: Self) -> Self {
        let has_run = authority.segments.iter().any(|segment| !segment.snapshot.cast.members.is_empty());
        Self { authority: has_run.then(|| Box::new(authority)), ..self }
    }

    /// Writes it, less private topics and the features that use them.
    pub fn write(&self, path: &Path) -> Result<(), Problem> {
        let written = tape::Tape::of(self).encode().and_then(|bytes| crate::folders::write_whole(path, &bytes));
        written.map_err(|error| {
            Problem::new(format!("cannot write the recording {}: {error}", path.display()))
                .help("choose a folder that can be written")
        })
    }
}

fn unreadable(path: &Path, why: &str) -> Problem {
    let name = crate::text::shown(path);
    Problem::new(format!("cannot replay {name}: {why}"))
        .at(Location::start_of(name))
        .help("get the file again, whole, from whoever recorded it")
}
