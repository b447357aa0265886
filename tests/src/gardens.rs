//! Sets up the garden and its mods, from `tests/mod-fixtures`.

use crate::{Bench, library};
use keel_contracts::topics::{
    Toast,
    input::{Button, Control, Key},
    mods::{ModCommand, ModInfo},
};
use keel_mod_fixtures::{
    tag,
    topics::{Diary, Weather},
};
use keel_runtime::{
    Host, Installation, library_file_name,
    recording::{Replay, Replayed},
};
use std::path::{Path, PathBuf};

/// The experience that most of these tests run.
pub const GARDEN: &str = r#"(features: ["garden"])"#;

/// A fixture's library with a [`tag`]. `recipe` is the fixture's name, and then the tag's words.
pub fn build(recipe: &str) -> Vec<u8> {
    let (fixture, words) = recipe.split_once(' ').unwrap_or((recipe, ""));
    tag::write(std::fs::read(library(fixture)).unwrap(), words)
}

impl Bench {
    /// A bench whose stock features include the garden.
    pub fn garden() -> Self {
        let bench = Self::new();
        bench.put("features", "garden");
        bench
    }

    /// Writes a [`build`] in `folder`, as the file that cargo would have made for its feature.
    pub fn put(&self, folder: &str, recipe: &str) -> PathBuf {
        let name = recipe.split(' ').find_map(|word| word.strip_prefix("name=")).or(recipe.split(' ').next());
        self.write(format!("{folder}/{}", library_file_name(name.unwrap())), build(recipe))
    }

    /// Trusts what each of the mods' libraries now holds, for hosts that start later.
    pub fn trust_mods(&self) {
        let features = Installation::new(self.folders()).list().mods.into_iter().flat_map(|own| own.features);
        self.write("mods.ron", format!("(trusted: {:?})", features.map(|own| own.hash).collect::<Vec<_>>()));
    }
}

/// `active`, `faulted`, `rejected` or `absent`.
pub fn status(host: &mut Host, feature: &str) -> &'static str {
    host.summary().features.iter().find(|own| *own.name == *feature).map_or("absent", |own| own.status)
}

pub fn weather(host: &Host) -> Weather {
    host.view().get().expect("the garden is not running")
}

#[track_caller]
pub fn diary(host: &Host) -> Diary {
    host.view().claimants().pop().expect("the visitor is not running").1
}

/// A mod as the Mods page would show it after the next tick.
#[track_caller]
pub fn listed(host: &mut Host, name: &str) -> ModInfo {
    host.tick();
    let mods = host.view().get::<keel_contracts::topics::mods::Mods>().unwrap().mods;
    mods.into_iter().find(|own| own.name == name).expect("there is no such mod")
}

/// Does what the Mods page would.
pub fn manage(host: &mut Host, command: ModCommand) {
    host.game().post(&command);
    host.tick();
}

pub fn trust(host: &mut Host, name: &str, trusted: bool) {
    let hash = listed(host, name).features.remove(0).hash;
    manage(host, ModCommand::Trust { hash, trusted });
}

/// The toasts since this was last asked, one to a line.
pub fn toasts(host: &mut Host) -> String {
    host.take::<Toast>().into_iter().map(|(_, toast)| toast.text + "\n").collect()
}

pub fn record(bench: &Bench, host: &mut Host) -> PathBuf {
    let path = bench.path("run.keelrec");
    host.recording().write(&path).unwrap();
    path
}

pub fn replay(bench: &Bench, file: &Path, with: &[PathBuf]) -> Replayed {
    Replay { folders: bench.folders(), with: with.to_vec(), ..Replay::default() }.run(file).unwrap()
}

#[track_caller]
pub fn assert_replays(bench: &Bench, host: &mut Host) -> Replayed {
    let replayed = replay(bench, &record(bench, host), &[]);
    assert_eq!((&replayed.divergence, &replayed.summary.state_hash), (&None, &host.summary().state_hash));
    replayed
}

pub fn key(key: Key, down: bool) -> Button {
    Button { control: Control::Key(key), down, pad: 0, sub_tick: 0.0 }
}

#[track_caller]
pub fn assert_says(text: impl ToString, words: &str) {
    let text = text.to_string();
    assert!(text.contains(words), "expected {words:?} in:\n{text}");
}
