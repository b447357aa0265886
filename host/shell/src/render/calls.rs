//! The draw calls of canvases and widgets. A screen has hundreds of each by turns, and most can share a call.

use crate::canvas::{BATCH_WORTH_PX, Batch, Shader};
use egui::Rect;
use std::ops::Range;

/// Past this many pieces in a call, nothing more is checked against them.
const MAX_PIECES: usize = 256;

pub enum Call {
    /// One that `is_small` is of pictures too small to be worth a cheaper shader.
    Canvas {
        batch: Batch,
        is_small: bool,
    },
    Widgets {
        indices: Range<u32>,
        clip: Rect,
    },
}

impl Call {
    /// Takes on the triangles that follow its own, if it can draw them, and says whether it did.
    fn absorb(&mut self, next: &Self) -> bool {
        match (self, next) {
            (Self::Canvas { batch, is_small }, Self::Canvas { batch: next, is_small: is_next_small })
                if batch.indices.end == next.indices.start
                    && (batch.shader == next.shader
                        || *is_small && *is_next_small && batch.shader.max(next.shader) != Shader::Stamped) =>
            {
                (batch.shader, batch.indices.end) = (batch.shader.max(next.shader), next.indices.end);
                *is_small &= is_next_small;
            }
            (Self::Widgets { indices, clip }, Self::Widgets { indices: next, clip: next_clip })
                if indices.end == next.start && clip == next_clip =>
            {
                indices.end = next.end;
            }
            _ => return false,
        }
        true
    }
}

/// From back to front.
#[derive(Default)]
pub struct Calls {
    pub list: Vec<Call>,
    /// Where the last call paints, in pixels.
    pieces: Vec<Rect>,
}

impl Calls {
    /// Adds a picture that lies within `bounds`.
    pub fn picture(&mut self, batches: Vec<Batch>, bounds: Rect) {
        let is_small = bounds.area() < BATCH_WORTH_PX;
        let calls = batches.into_iter().map(|batch| Call::Canvas { batch, is_small });
        let mut whole: Option<Call> = None;
        for call in calls {
            if !whole.as_mut().is_some_and(|whole| whole.absorb(&call)) {
                whole.replace(call).into_iter().for_each(|done| self.add(done, bounds));
            }
        }
        whole.into_iter().for_each(|done| self.add(done, bounds));
    }

    /// What touches nothing that the last call paints may as well be drawn before it.
    pub fn add(&mut self, call: Call, bounds: Rect) {
        if self.list.last_mut().is_some_and(|last| last.absorb(&call)) {
            return self.pieces.push(bounds);
        }
        if let [.., before, _] = &mut self.list[..]
            && self.pieces.len() < MAX_PIECES
            && self.pieces.iter().all(|piece| !piece.intersect(bounds).is_positive())
            && before.absorb(&call)
        {
            return;
        }
        self.list.push(call);
        self.pieces = vec![bounds];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use egui::{pos2, vec2};

    /// Cards in a row, each a plate and then a picture on it.
    fn cards(pitch: f32) -> usize {
        let mut calls = Calls::default();
        for index in 0..50 {
            let bounds = Rect::from_min_size(pos2(index as f32 * pitch, 0.0), vec2(20.0, 20.0));
            let indices = 6 * index..6 * index + 6;
            calls.add(Call::Widgets { indices: indices.clone(), clip: Rect::EVERYTHING }, bounds);
            calls
                .picture(vec![Batch { shader: [Shader::Flat, Shader::Textured][index as usize % 2], indices }], bounds);
        }
        calls.list.len()
    }

    #[test]
    fn cards_share_their_calls_unless_they_overlap() {
        assert_eq!((cards(20.0), cards(19.0)), (2, 100));
    }
}
