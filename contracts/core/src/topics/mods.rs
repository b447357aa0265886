//! Installed mods, and what a player may do with them.

use crate::Data;
use serde::{Deserialize, Serialize};

/// Where a mod's code stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Standing {
    /// It runs in a confined process, and only on topics that are open to mods.
    Isolated,
    /// The player trusts these very bytes, so it runs inside the game.
    Trusted,
}

/// A library in a mod.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct ModFeature {
    /// The feature's name.
    pub name: String,
    /// The hash of the library's bytes, which trust is tied to.
    pub hash: String,
    /// Whether it is trusted.
    pub standing: Standing,
    /// The experiences that it joins. `*` is all.
    pub joins: Vec<String>,
    /// The feature whose place it takes.
    pub replaces: Option<String>,
    /// Each topic that it uses, after what it does with it, as in `hears raid.event`.
    pub topics: Vec<String>,
    /// The player's settings for it, as RON. Empty means its defaults.
    pub settings: String,
}

/// An installed mod.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct ModInfo {
    /// Its name.
    pub name: String,
    /// Its version.
    pub version: String,
    /// Who made it.
    pub author: String,
    /// What it does.
    pub description: String,
    /// The mods that it requires.
    pub requires: Vec<String>,
    /// Whether the player has it switched on.
    pub enabled: bool,
    /// Its libraries.
    pub features: Vec<ModFeature>,
    /// The content files and experiences that it brings.
    pub files: Vec<String>,
    /// What is wrong with it, or last went wrong.
    pub problems: Vec<String>,
}

/// Every installed mod, in order of name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "keel.mods.installed", private)]
pub struct Mods {
    /// The folder to drop mods into. There is none when mods are switched off.
    pub folder: Option<String>,
    /// The mods.
    pub mods: Vec<ModInfo>,
}

/// A player's decision about a mod. It takes effect between ticks, and is remembered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.mods.command", private)]
pub enum ModCommand {
    /// Copies the library, folder or zip at this path into the mods folder.
    Install(String),
    /// Switches a mod on or off.
    Enable {
        /// The mod.
        name: String,
        /// Whether it is on.
        enabled: bool,
    },
    /// Trusts a library, or isolates it again.
    Trust {
        /// Its [`ModFeature::hash`].
        hash: String,
        /// Whether it is trusted.
        trusted: bool,
    },
    /// Changes a mod feature's settings.
    Configure {
        /// The feature.
        feature: String,
        /// RON, or nothing for its defaults.
        settings: String,
    },
}
