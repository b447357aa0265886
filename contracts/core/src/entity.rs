//! Entity ids.

use crate::Plain;
use serde::{Deserialize, Serialize};

/// A thing in a world, and the key of every table. The host never hands an id out twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Plain)]
#[repr(C)]
pub struct Entity(pub u64);

impl Entity {
    /// No entity, for plain data, which has no `Option`.
    pub const NONE: Self = Self(0);
}
