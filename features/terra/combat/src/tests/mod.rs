//! The authority half and its rules, with no host.

mod attacks;
mod movement;
mod pipelines;
mod stalls;
mod stats;
mod targets;
mod wounds;

use crate::authority::Authority;
use keel_contracts::{
    glam::Vec3,
    prelude::*,
    testkit::{Kit, Rig},
    topics::net::{Peer, Peers},
};
use terra_contracts::*;

fn rig() -> Rig {
    Rig::default()
        .file("movement", include_str!("../../../../../content/combat/movement.ron"))
        .file("damage", include_str!("../../../../../content/combat/damage.ron"))
        .file("attributes", include_str!("../../../../../content/combat/attributes.ron"))
        .file("limits", include_str!("../../../../../content/combat/limits.ron"))
        .file("camera", include_str!("../../../../../content/combat/camera.ron"))
        .file("tables", include_str!("../../../../../content/combat/tables.ron"))
        .file("ground", include_str!("../../../../../content/combat/ground.ron"))
}

/// The authority with one player at the origin, and no critical hits.
fn fight() -> (Kit<Authority>, Entity) {
    let mut kit = rig().build::<Authority>().unwrap();
    kit.tick(1).set(&Peers(vec![Peer(1)]));
    kit.send(SetEncounter(Encounter { ruleset: Ruleset::Progressive, ..Encounter::default() })).tick(1);
    let player = kit.call(Identify(Peer(1))).unwrap();
    (kit, player)
}

fn spawn(kit: &mut Kit<Authority>, rank: Rank, position: Vec3) -> Entity {
    let body = kit.call(Spawn { body: Body { rank, ..Body::default() }, position, ..Spawn::default() }).unwrap();
    kit.tick(1);
    body
}

#[track_caller]
fn assert_near(found: f32, expected: f32, slack: f32) {
    assert!((found - expected).abs() <= slack, "{found} is not within {slack} of {expected}");
}

#[test]
fn a_number_out_of_its_range_is_reported_with_the_fix() {
    let problems = rig().overlay("movement", "(sprint_mps: -3)").build::<Authority>().err().unwrap();
    let text = problems[0].to_string();
    assert!(
        text.contains("-3 is out of range") && text.contains("from 1 to 25") && text.contains("movement.ron"),
        "{text}"
    );
}

#[test]
fn each_peer_gets_a_body_and_loses_it_on_leaving() {
    let (mut kit, first) = fight();
    let second = kit.set(&Peers(vec![Peer(1), Peer(2)])).call(Identify(Peer(2))).unwrap();
    assert_eq!(kit.row::<Body>(second).unwrap().peer, Some(Peer(2)));
    kit.set(&Peers(vec![Peer(2)]));
    assert_eq!((kit.call(Identify(Peer(1))), kit.row::<Body>(first)), (None, None));
}
