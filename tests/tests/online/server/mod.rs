//! `keel serve` and the way to it: trust, bad clients, live swaps, and running one.

mod joining;
mod operating;
mod policing;

use keel_contracts::{
    Entity,
    topic::Topic,
    topics::{
        client::{HostGame, Status},
        input::{Key, MouseButton},
        scene::{Burst, Layer},
    },
};
use keel_net::{ClientOptions, Identity, Listener, Metronome};
use keel_runtime::{
    Options,
    remote::{
        Incoming, Line, MAX_FRAME_UP_BYTES, Network,
        loopback::End,
        wire::{self, Down, Hello, Parcel},
    },
};
use keel_tests::{
    Bench,
    campaign::Voyage,
    online::{Client, Relay, Serve, Server, get, until},
    start,
    terra::rows_of,
};
use serde_json::Value as Json;
use std::{fs, os::unix::fs::PermissionsExt, path::Path, time::Duration};
use terra_contracts::{
    Body, Crowd, Fired, Flow, Gesture, Hit, Seat, Vitals,
    firehand::{Deed, Order, Shot},
};

/// A range that is quick to start.
const BARE: &str = r#"Experience(features: ["input-map", "combat", "range", "firehand", "melee", "singularity"])"#;

fn bare() -> Serve {
    let serve = Serve::of("bare.ron");
    serve.bench.write("bare.ron", BARE);
    serve
}

fn has_body(client: &mut Client) -> bool {
    client.told::<Body>(client.player).is_some()
}

fn player(server: &Server) -> Client {
    let mut client = server.join();
    client.wait("it has a body", has_body);
    client
}

/// The walker backs away, and the watcher sees them do it.
#[track_caller]
fn plays_on(walker: &mut Client, watcher: &mut Client, key: Key) {
    let body = walker.player;
    until(&mut [walker, watcher], "each is seen", |[_, watcher]| watcher.told::<Body>(body).is_some());
    let from = watcher.tick(10).posture(body).center();
    walker.down(key);
    until(&mut [walker, watcher], "it moves", |[_, watcher]| watcher.posture(body).center().distance(from) > 1.0);
    walker.up(key).tick(1);
}
