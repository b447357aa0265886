//! What Terra Firma's places are built from: solid [pieces](Piece) whose marks say what they are for, [signs](Sign),
//! [props](Prop), a [`Soundscape`], and the [`Turntable`] of its previews. It is a plain library, with no topics.

mod dressing;
mod look;
mod pieces;
mod planet;
mod props;
mod sheet;
mod signs;
mod soundscape;
mod trim;
mod turntable;

pub use dressing::{dress, lettering};
pub use look::*;
pub use pieces::*;
pub use planet::Planet;
pub use props::*;
pub use signs::{Letters, Mount, Sign};
pub use soundscape::Soundscape;
pub use trim::bays;
pub use turntable::Turntable;
