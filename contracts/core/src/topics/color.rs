//! Colours, written as `"#rrggbb"` in content and as `Color::hex(0xrrggbb)` in code.

use crate::Data;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;

/// Red, green, blue (sRGB) and opacity, not premultiplied.
///
/// Content writes `"#f80"`, `"#ff8800"`, `"#ff880080"`, `(255, 136, 0)` or `(255, 136, 0, 128)`.
///
/// ```
/// use keel_contracts::topics::canvas::Color;
///
/// let amber = Color::hex(0xff8800);
/// assert_eq!(ron::from_str(r##""#ff880080""##), Ok(amber.fade(0.5)));
/// assert_eq!(ron::from_str("(255, 136, 0)"), Ok(amber));
/// assert_eq!(Color::BLACK.mix(amber, 0.5), Color::rgb(128, 68, 0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Data)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0);
    /// Nothing at all.
    pub const CLEAR: Self = Self([0; 4]);

    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    /// An opaque colour from `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// The same colour with its opacity multiplied by `opacity`, from 0 to 1.
    #[must_use]
    pub const fn fade(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (alpha as f32 * opacity.clamp(0.0, 1.0) + 0.5) as u8])
    }

    /// The colour that is `amount`, from 0 to 1, of the way to `other`.
    #[must_use]
    pub fn mix(self, other: Self, amount: f32) -> Self {
        let mix = |from: f32, to: f32| (from + (to - from) * amount.clamp(0.0, 1.0) + 0.5) as u8;
        Self(std::array::from_fn(|channel| mix(self.0[channel].into(), other.0[channel].into())))
    }

    fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#')?.chars().map(|digit| Some(digit.to_digit(16)? as u8));
        let digits: Vec<u8> = digits.collect::<Option<_>>()?;
        let width = match digits.len() {
            3 | 4 => 1,
            6 | 8 => 2,
            _ => return None,
        };
        let mut channels = digits.chunks(width).map(|pair| pair[0] * 16 + pair[width - 1]);
        Some(Self(std::array::from_fn(|_| channels.next().unwrap_or(255))))
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(Written)
        } else {
            <[u8; 4]>::deserialize(deserializer).map(Self)
        }
    }
}

struct Written;

impl<'de> de::Visitor<'de> for Written {
    type Value = Color;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(r##"a colour such as "#ff8800" or (255, 136, 0)"##)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Color, E> {
        Color::parse(text).ok_or_else(|| E::invalid_value(de::Unexpected::Str(text), &self))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Color, A::Error> {
        let mut channels = Vec::new();
        while let Some(channel) = items.next_element()? {
            channels.push(channel);
        }
        match channels[..] {
            [red, green, blue] => Ok(Color::rgb(red, green, blue)),
            [red, green, blue, alpha] => Ok(Color([red, green, blue, alpha])),
            _ => Err(de::Error::invalid_length(channels.len(), &self)),
        }
    }
}
