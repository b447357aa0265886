//! Images, and copies of them.

use super::{Color, Point};
use crate::Data;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What a sprite shows. A clone shares it, so make one image for a crowd.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Data)]
pub enum Image {
    /// Pixel art. A character that the palette lacks is see-through.
    Pixels {
        /// One character for each pixel, from the top down.
        rows: Arc<[String]>,
        /// Each character's colour.
        palette: Arc<[(char, Color)]>,
    },
    /// A PNG file, by its path under `content/`, such as `"my-feature/ship.png"`.
    File(Arc<str>),
}

impl Image {
    /// Pixel art from rows of characters.
    pub fn pixels(rows: &[&str], palette: &[(char, Color)]) -> Self {
        Self::Pixels { rows: rows.iter().map(|&row| row.to_owned()).collect(), palette: palette.into() }
    }
}

/// One of many copies of an image.
///
/// ```
/// use keel_contracts::topics::canvas::{Color, Image, Shape, Stamp};
///
/// let flake = |index: u16| Stamp::new([f32::from(index % 100) * 12.0, f32::from(index / 100) * 7.0], [6.0; 2]);
/// let flakes = (0..10_000).map(|index| flake(index).rotate(f32::from(index)).tint(Color::WHITE.fade(0.5)));
/// let snow = Shape::stamps(Image::File("my-feature/flake.png".into()), flakes);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Stamp {
    /// Where its middle is.
    pub center: Point,
    /// Its width and height. A negative one mirrors.
    pub size: Point,
    /// Clockwise, about its middle.
    #[serde(default)]
    pub radians: f32,
    /// It multiplies the image's colours.
    #[serde(default)]
    pub tint: Color,
}

impl Stamp {
    /// Upright, and in the image's own colours.
    #[inline]
    pub fn new(center: Point, size: Point) -> Self {
        Self { center, size, radians: 0.0, tint: Color::WHITE }
    }

    /// Turned clockwise about its middle.
    #[must_use]
    #[inline]
    pub fn rotate(self, radians: f32) -> Self {
        Self { radians: self.radians + radians, ..self }
    }

    /// With its colours multiplied.
    #[must_use]
    #[inline]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }
}
