//! Terra Firma's characters, saves, Command Deck and death, through its real screens.

mod characters;
mod death;
mod deck;
mod devices;

use campaign_contracts::*;
use keel_contracts::{
    Entity,
    glam::{Vec3, vec3},
    protocol::{RecordKey, StoredValue},
    saved,
    topics::{
        input::{Key, PadButton},
        scene::Batch,
        ui::{Action, Node, Widget},
    },
};
use keel_store::{Records, Store};
use keel_tests::campaign::{Campaign, SAVES, Voyage};
use serde_json::{Value as Json, json};
use std::{
    collections::BTreeMap,
    fs,
    io::{BufRead, BufReader},
    process::Stdio,
};
use terra_contracts::*;

/// What the front end has no dealings with comes first, and then what brings places.
const OTHERS: [&str; 9] =
    ["inventory", "missions", "enemies", "ai", "omnivisor", "singularity", "vision", "world", "maps"];

/// The front end, on bare ground.
fn bare() -> Voyage {
    Voyage::new().without(&OTHERS)
}

/// With places, but nothing going on in them.
fn quiet() -> Voyage {
    Voyage::new().without(&OTHERS[..7])
}

#[track_caller]
fn assert_shows(game: &mut Campaign, pieces: &[&str]) {
    let text = game.text();
    pieces.iter().for_each(|piece| assert!(text.contains(piece), "{piece:?} is not in:\n{text}"));
}

fn open_deck(game: &mut Campaign, tab: u32) -> &mut Campaign {
    game.tap(Key::KeyK).settle();
    game.work("frontend.tabs", Action::Select(tab))
}

fn strike(game: &mut Campaign, amount: f32) -> &mut Campaign {
    let blow = Inflict(Damage::new(Entity::NONE, game.player, Source::Gun, Channel::Kinetic, amount));
    game.order(blow).settle();
    game
}

fn points(game: &mut Campaign) -> f32 {
    let body = game.player;
    game.pools(body).total()
}

fn feet(game: &mut Campaign) -> Vec3 {
    let body = game.player;
    game.pose(body).position
}
