//! Mods: finding them, reading their packages, and remembering the player's choices.

mod archive;
mod choices;
mod package;
mod shelf;
mod workshop;

pub use archive::pack;
pub(crate) use choices::Choices;
pub(crate) use package::{Children, Package, children};
pub use package::{MANIFEST_FILE, describe_folder};
pub(crate) use shelf::{Mod, Shelf};
pub(crate) use workshop::Company;
pub use workshop::Workshop;
