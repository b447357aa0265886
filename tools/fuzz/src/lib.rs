//! What the targets share: a real game to take samples from, and a link in memory. Nothing here opens a socket.

mod damage;
mod link;
mod twist;

pub use damage::{Blow, Sound};
pub use keel_runtime::remote::loopback::{End, Packet};
pub use link::{packets, script, serve, server, visitor};
pub use twist::mutate_record;

use keel_contracts::{
    manifest::Manifest,
    schema::{Body, Field, Schema},
    topic::TopicInfo,
    topics::input::{Button, Control, Key, MouseButton},
};
use keel_runtime::{Folders, Host, Installation, Options, Wish, World};
use std::{
    env, fs,
    path::{Path, PathBuf},
};

pub fn here() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The checkout, with the libraries in `KEEL_FUZZ_BUILT` or else in `target/debug`.
pub fn folders() -> Folders {
    let root = here().join("../..");
    let built = env::var_os("KEEL_FUZZ_BUILT").map_or(root.join("target/debug"), PathBuf::from);
    Folders {
        child_program: built.join("keel"),
        features: vec![built],
        experiences: vec![here().to_owned(), root.join("experiences")],
        content: vec![root.join("content")],
        cache: here().join("target/cache"),
        ..Folders::default()
    }
}

/// This experience, unless `KEEL_FUZZ_GAME` names another.
pub fn wish(usual: &str) -> Wish {
    Wish::new(env::var("KEEL_FUZZ_GAME").unwrap_or(usual.to_owned()))
}

pub fn launch(options: Options, wish: Wish) -> Host {
    let mut host = Host::new(Options { folders: folders(), ..options });
    host.launch(wish).unwrap_or_else(|problems| panic!("run `cargo build` first: {}", problems[0]));
    host
}

/// The names of the features that have faulted.
pub fn faulted(world: &mut World) -> Vec<String> {
    let features = world.summary().features.into_iter();
    features.filter(|feature| feature.status == "faulted").map(|feature| feature.name.to_string()).collect()
}

/// Runs, jumps and fires.
pub fn press(host: &mut Host, down: bool) {
    for control in [Control::Key(Key::KeyW), Control::Key(Key::Space), Control::Mouse(MouseButton::Left)] {
        host.post(&Button { control, down, pad: 0, sub_tick: 0.5 });
    }
}

/// A game some ticks in.
pub fn played(wish: Wish, ticks: u32) -> Host {
    let mut host = launch(Options::default(), wish);
    for tick in 0..ticks {
        if tick % 20 == 2 {
            press(&mut host, tick % 40 == 2);
        }
        host.tick();
    }
    host
}

/// Each half of each stock feature.
pub fn manifests() -> Vec<Manifest> {
    let mut manifests = Installation::new(folders()).manifests();
    manifests.iter_mut().flat_map(|manifest| &mut manifest.uses).for_each(|used| strip_docs(&mut used.topic));
    manifests
}

/// Docs are most of a schema's bytes, and no decoder looks at them.
pub fn strip_docs(topic: &mut TopicInfo) {
    let strip = |fields: &mut Vec<Field>| fields.iter_mut().for_each(|field| field.doc.clear());
    for Schema { definitions, .. } in std::iter::once(&mut topic.schema).chain(&mut topic.reply) {
        for definition in definitions {
            definition.doc.clear();
            match &mut definition.body {
                Body::Struct(fields) => strip(fields),
                Body::Enum(variants) => variants.iter_mut().for_each(|variant| {
                    variant.doc.clear();
                    strip(&mut variant.fields);
                }),
            }
        }
    }
}

/// The shortest run of zeros that is a message of this shape.
pub fn zeros(schema: &Schema) -> Option<Vec<u8>> {
    (0..1024).map(|len| vec![0; len]).find(|zeros| keel_runtime::decoders::Reader::check(schema, zeros, 1).is_ok())
}

/// Puts samples where `cargo fuzz run` keeps a target's corpus. libFuzzer reads it after `init`.
pub fn sow(target: &str, samples: impl IntoIterator<Item = Vec<u8>>) {
    let corpus = here().join("corpus").join(target);
    fs::create_dir_all(&corpus).unwrap();
    for (number, sample) in samples.into_iter().enumerate() {
        fs::write(corpus.join(format!("sample-{number}")), sample).unwrap();
    }
}
