//! 2D pictures. A view shows its canvases anew each frame.
//!
//! Coordinates are in the canvas's own units, from its top left corner, with y down. Angles are in
//! radians, clockwise from the x axis. Later shapes cover earlier ones.
//!
//! ```
//! use keel_contracts::topics::canvas::{Align, Canvas, Color, Font, Shape};
//!
//! let cyan = Color::hex(0x4de1ff);
//! let mut canvas = Canvas::new([1280.0, 720.0]);
//! canvas.add(Shape::rect([0.0, 0.0], [1280.0, 720.0]).vertical(Color::hex(0x050816), Color::hex(0x1b1240)));
//! canvas.add(Shape::circle([640.0, 360.0], 40.0).color(cyan).stroke(3.0).glow(16.0));
//! canvas.add(Shape::polygon([[12.0, 0.0], [-8.0, 7.0], [-4.0, 0.0], [-8.0, -7.0]]).rotate(0.3).at([200.0, 90.0]));
//! canvas.add(Shape::text("WAVE 1", [640.0, 60.0], 32.0).font(Font::Bold).align(Align::Center));
//! assert_eq!(canvas.shapes.len(), 4);
//! // In a view: stage.show(canvas);
//! ```

mod gather;
mod image;
mod shape;

pub use super::color::Color;
use crate::Data;
use gather::gather;
pub use image::{Image, Stamp};
use serde::{Deserialize, Serialize};
pub use shape::{Form, Shape};

/// An x and a y, or a width and a height.
pub type Point = [f32; 2];

/// A picture that is scaled to fit the window, centred, and cut off at its own edges.
///
/// To fill a window of any shape, take its size from [`Frame::canvas_size`](super::Frame::canvas_size).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(output = "keel.canvas.picture", mods = open)]
pub struct Canvas {
    /// Higher layers cover lower ones. Every canvas lies under the UI.
    #[serde(default)]
    pub layer: i32,
    /// Its width and height in its own units.
    pub size: Point,
    /// What it shows, from back to front.
    pub shapes: Vec<Shape>,
}

impl Canvas {
    /// An empty, see-through canvas on layer 0.
    pub fn new(size: Point) -> Self {
        Self { layer: 0, size, shapes: Vec::new() }
    }

    /// The same canvas on another layer.
    #[must_use]
    pub fn layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// The same canvas with these shapes in front.
    #[must_use]
    pub fn with(mut self, shapes: impl IntoIterator<Item = Shape>) -> Self {
        gather(&mut self.shapes, shapes);
        self
    }

    /// Draws a shape in front of the others. Sprites in a row that share an image become [stamps](Shape::stamps).
    #[inline]
    pub fn add(&mut self, shape: Shape) {
        gather(&mut self.shapes, [shape]);
    }
}

/// A typeface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Data)]
pub enum Font {
    /// For reading.
    #[default]
    Regular,
    /// For titles.
    Bold,
    /// Of even width, for scores and code.
    Mono,
}

impl Font {
    /// How wide each Latin, Greek or Cyrillic character of [`Mono`](Self::Mono) is, as a share of the text's size.
    pub const MONO_ADVANCE: f32 = 1233.0 / 2048.0;
}

/// Where something sits along a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Align {
    /// At the left, or the top.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// At the right, or the bottom.
    End,
}

impl Align {
    /// The share of any spare room that lies before the thing.
    pub fn fraction(self) -> f32 {
        self as u8 as f32 / 2.0
    }
}

/// What a shape is coloured with. A gradient's points are in the shape's own coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
pub enum Paint {
    /// One colour.
    Solid(Color),
    /// From the shape's top to its bottom.
    Vertical(Color, Color),
    /// From the shape's left to its right.
    Horizontal(Color, Color),
    /// Between two points.
    Linear { from: Point, to: Point, colors: [Color; 2] },
    /// From the shape's middle to its edge.
    Radial(Color, Color),
}

impl Default for Paint {
    fn default() -> Self {
        Self::Solid(Color::WHITE)
    }
}

/// Scales, then turns, then moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default)]
pub struct Transform {
    /// Along x and y. A negative scale mirrors.
    pub scale: Point,
    /// Clockwise, about the origin.
    pub radians: f32,
    /// Where the origin goes.
    pub offset: Point,
}

impl Default for Transform {
    fn default() -> Self {
        Self { scale: [1.0; 2], radians: 0.0, offset: [0.0; 2] }
    }
}
