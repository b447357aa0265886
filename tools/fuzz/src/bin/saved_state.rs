//! Saved state and records: read, carried into a type that has changed, migrated, and printed.
#![no_main]

use keel_abi::{Buffer, Guest};
use keel_contracts::{
    __private::{Instance, Package},
    prelude::*,
    protocol::{Control, SavedFeature, Setup},
    saved::{self, Saved},
};
use keel_runtime::{Wish, decoders, remote::wire::encode};
use std::collections::BTreeMap;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Hold {
    fuel: f32,
    name: String,
    crates: BTreeMap<String, Cargo>,
    tender: Option<Box<Hold>>,
}

#[derive(Clone, Serialize, Deserialize)]
enum Cargo {
    Empty,
    Ore(u64, i8),
    Boats { holds: Vec<Hold> },
}

#[derive(Serialize, Deserialize)]
struct Fleet {
    flagship: Hold,
    docks: BTreeMap<u32, Hold>,
    named: BTreeMap<String, Hold>,
    course: [(f64, char); 2],
}

impl Default for Fleet {
    fn default() -> Self {
        let boats = Cargo::Boats { holds: vec![Hold::default()] };
        let crates = [("a", Cargo::Empty), ("b", Cargo::Ore(300, -1)), ("c", boats)];
        let flagship = Hold { crates: crates.map(|(name, cargo)| (name.to_owned(), cargo)).into(), ..Hold::default() };
        let named = ["a", "b", "c", "d", "e"].map(|name| (name.to_owned(), Hold::default())).into();
        Self { flagship, docks: [(7, Hold::default())].into(), named, course: Default::default() }
    }
}

impl Feature for Fleet {
    fn setup(_: &mut Wiring<Self>) {}

    fn migrate(saved: &Saved) -> Option<Self> {
        saved.read().map(|flagship| Self { flagship, ..Self::default() })
    }
}

impl Package for Fleet {
    type Feature = Self;
    const NAME: &str = "fleet";
    const VERSION: &str = "1.0.0";
    const DESCRIPTION: &str = "";
}

fn samples() -> impl Iterator<Item = Vec<u8>> {
    let games = ["sparks", "outpace", "raid-defender", "terra-range"];
    let real = games.into_iter().flat_map(|game| decoders::saves(keel_fuzz::played(Wish::new(game), 30).game()));
    let real = real.map(|saved| postcard::from_bytes::<SavedFeature>(&saved).unwrap().state.into_vec());
    real.filter(|state| state.len() < 2000).chain([saved::encode(&Fleet::default()), saved::encode(&Hold::default())])
}

libfuzzer_sys::fuzz_target!(init: keel_fuzz::sow("saved_state", samples()), |input: &[u8]| {
    decoders::packed_json(input);
    let mut fleet = Instance::<Fleet>::create(&encode(&Setup::default()), &mut Buffer::default()).unwrap();
    let saved = encode(&SavedFeature { version: 0, rng: Rng::new(0), state: input.to_vec().into() });
    let restore = Control::Restore { saved: saved.into(), view: Default::default(), pending: Vec::new() };
    fleet.control(&encode(&restore), &mut Buffer::default());
});
