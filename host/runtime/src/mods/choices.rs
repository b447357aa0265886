//! Which mods the player has switched off or trusted, and their settings.

use crate::{folders::write_whole, text::read_ron};
use keel_contracts::Problem;
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choices {
    format: u32,
    pub disabled: BTreeSet<String>,
    /// The hashes of trusted libraries.
    pub trusted: BTreeSet<String>,
    /// RON, by feature.
    pub settings: BTreeMap<String, String>,
}

impl Choices {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let root = read_ron(path)?;
        match root.field("format").map(|format| format.parse::<u32>()).transpose()? {
            Some(format) if format > FORMAT => Err(root.problem("a newer Keel wrote this file").help("update Keel")),
            _ => root.parse(),
        }
    }

    pub fn write(&mut self, path: &Path) -> Result<(), Problem> {
        self.format = FORMAT;
        let text = ron::ser::to_string_pretty(self, ron::ser::PrettyConfig::default()).map_err(std::io::Error::other);
        text.and_then(|text| write_whole(path, text.as_bytes()))
            .map_err(|error| Problem::new(format!("cannot write {}: {error}", path.display())))
    }
}
