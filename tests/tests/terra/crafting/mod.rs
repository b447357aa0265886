//! Crafting, worked through the Character screen in the real host.

mod forge;
mod mishaps;
mod rework;
mod smith;

use campaign_contracts::UseSite;
use gear_contracts::{Quality::*, slots::tile_id, *};
use keel_contracts::{
    glam::Vec3,
    topics::{
        input::Key,
        sound::Sound,
        ui::{Action, Node, UiAction, Widget},
    },
};
use keel_tests::{
    Trace,
    campaign::{Campaign, Voyage},
    gear::{Errand, order, print},
    terra::LAG_TICKS,
};
use smith::Smith;
use std::collections::BTreeMap;
use terra_contracts::{Channel, Damage, Fitting, Inflict, Source};

const AUTO: &str = "auto_adaptive";
const PULSE: &str = "pulse_adaptive_burst";
const TRACE: &str = "trace_adaptive";
const BARREL: &str = "w_socket_barrel";
const CELL: &str = "dual-stack-cell";
const STAMPED: [&str; 10] = [
    "ferrospine",
    "weldalloy",
    "optic-lens",
    "helion-prism",
    "sealant-mesh",
    "capacitor-coil",
    "warhead-compound",
    "limb-filament",
    "forge-stamp",
    "telemetry-coda",
];

/// Only what crafting needs, and `more`.
fn voyage(more: &[&str], settings: &str) -> Voyage {
    let features =
        ["input-map", "combat", "frontend", "pause-menu", "firehand", "melee", "character-screen", "crafting"];
    let features: Vec<_> = features.iter().chain(more).collect();
    let voyage = Voyage::new();
    let experience =
        format!(r#"(features: {features:?}, optional: ["world"], settings: {{"crafting": ({settings})}})"#);
    voyage.bench.write("experiences/terra-firma.ron", experience);
    voyage
}

fn indoors() -> Voyage {
    voyage(&[], "").without(&["world"]).geared()
}

/// By the id of each stack on the rail, such as `ferrospine.rare`.
type Counts = BTreeMap<String, i64>;

fn counts(pairs: &[(&str, i64)]) -> Counts {
    pairs.iter().map(|(id, count)| (id.to_string(), *count)).collect()
}

fn ids_under(node: &Node, prefix: &str) -> Vec<String> {
    let own = node.id.strip_prefix(prefix).map(str::to_owned);
    own.into_iter().chain(node.children.iter().flat_map(|child| ids_under(child, prefix))).collect()
}

fn with_barrel(base: &str, part: &str, finish: Option<u8>) -> Roll {
    let part = format!("{}.{part}", base.split('_').next().unwrap());
    Roll { parts: Some([(BARREL.to_owned(), Fitting { part, finish })].into()), ..order(base, Rare) }
}
