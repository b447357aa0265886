//! Ids: numbers for the things in play, and short names for the things in content.

use keel_contracts::{
    Data,
    schema::{Type, Types},
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::{fmt, str::FromStr};

/// A target, an enemy or a shot. No two in one game share one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub struct Id(pub u32);

/// The most bytes in a [`KindId`], [`SourceId`] or [`ZoneId`].
pub const MAX_NAME_BYTES: usize = 24;

/// A name was empty, too long, or held a control character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BadName;

impl fmt::Display for BadName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an id is 1 to {MAX_NAME_BYTES} bytes of printable text")
    }
}

impl std::error::Error for BadName {}

/// Text held in place and padded with zeroes, so that the state copies and decodes with no allocation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Name {
    bytes: [u8; MAX_NAME_BYTES],
    len: u8,
}

impl Name {
    fn new(text: &str) -> Result<Self, BadName> {
        if !(1..=MAX_NAME_BYTES).contains(&text.len()) || text.bytes().any(|byte| byte.is_ascii_control()) {
            return Err(BadName);
        }
        let mut bytes = [0; MAX_NAME_BYTES];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Ok(Self { bytes, len: text.len() as u8 })
    }

    fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..usize::from(self.len)]).expect("it was copied from a whole `str`")
    }
}

struct NameVisitor;

impl de::Visitor<'_> for NameVisitor {
    type Value = Name;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an id in double quotes")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Name, E> {
        Name::new(text).map_err(E::custom)
    }
}

macro_rules! names {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(Name);

        impl $name {
            /// The name, as content writes it.
            pub fn as_str(&self) -> &str {
                self.0.as_str()
            }
        }

        impl FromStr for $name {
            type Err = BadName;

            fn from_str(text: &str) -> Result<Self, BadName> {
                Name::new(text).map(Self)
            }
        }

        impl PartialEq<&str> for $name {
            fn eq(&self, text: &&str) -> bool {
                self.as_str() == *text
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{:?}", self.as_str())
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.as_str())
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(NameVisitor).map(Self)
            }
        }

        impl Data for $name {
            fn describe(types: &mut Types) -> Type {
                String::describe(types)
            }
        }
    )*};
}

names! {
    /// An enemy kind's name. It is `Copy`, and travels as text.
    ///
    /// ```
    /// let kind: raid_contracts::KindId = "lander".parse().unwrap();
    /// assert!(kind == "lander");
    /// assert!("".parse::<raid_contracts::KindId>().is_err());
    /// ```
    KindId;
    /// A source's name.
    SourceId;
    /// A delivery zone's name.
    ZoneId;
}
