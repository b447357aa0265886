//! What the player's keyboard prints on its keys, learned as they are pressed.

use keel_contracts::{
    prelude::*,
    topics::input::{Control, Key, KeyLabel},
};
use std::collections::BTreeMap;

/// The labels that differ from a US keyboard's, by key name.
#[derive(Default, Serialize, Deserialize)]
pub struct Labels(BTreeMap<String, String>);

impl Record for Labels {
    const COLLECTION: &str = "layout";
}

#[derive(Default, Serialize, Deserialize)]
pub struct Layout {
    pub labels: Labels,
    /// Labels whose presses have yet to be heard.
    announced: Vec<KeyLabel>,
}

impl Layout {
    pub fn announce(&mut self, label: &KeyLabel) {
        self.announced.push(label.clone());
    }

    /// Whether the press changed the key's label. An unannounced press means the US label.
    pub fn press(&mut self, key: Key) -> bool {
        let index = self.announced.iter().position(|label| label.key == key);
        match index.map(|index| self.announced.remove(index).label) {
            Some(label) => self.labels.0.insert(key.name().to_owned(), label.clone()) != Some(label),
            None => self.labels.0.remove(key.name()).is_some(),
        }
    }

    pub fn end_tick(&mut self) {
        self.announced.clear();
    }

    pub fn label(&self, control: Control) -> String {
        let learned = if let Control::Key(key) = control { self.labels.0.get(key.name()) } else { None };
        learned.cloned().unwrap_or_else(|| control.label())
    }
}
