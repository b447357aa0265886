//! What a view can do.

use super::{Ctx, link::readers};
use crate::topic::Output;

/// A view's way to the world. It reads the simulation and cannot write it.
pub struct Stage<'a, 'b>(pub(super) &'b mut Ctx<'a>);

impl<'a> Stage<'a, '_> {
    readers!('a, 0.0);

    /// Hands the host something to draw or play. A picture or a screen lasts for one frame.
    #[track_caller]
    pub fn show<O: Output>(&mut self, output: O) {
        self.0.send(output);
    }
}
