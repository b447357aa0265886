//! Melee and Kinetic Flow, with `combat`, in the real host.

mod blades;
mod streaks;
mod strokes;

use keel_contracts::{
    Entity,
    glam::{Vec3, vec3},
    topics::{
        input::{Key, MouseButton},
        scene::{Batch, Trail},
        sound::Sound,
    },
};
use keel_tests::{
    Bench,
    terra::{Fight, LAG_TICKS, Plan, edit_content},
};
use std::collections::BTreeSet;
use stock_contracts::Contexts;
use terra_contracts::{melee::*, singularity::*, *};

const ATTACK: MouseButton = MouseButton::Left;
const FAMILIES: [(Seat, &str); 8] = [
    (Seat::Wrist, "wrist-razors"),
    (Seat::Wrist, "wrist-claws"),
    (Seat::W3, "sabre"),
    (Seat::W3, "axe"),
    (Seat::W3, "dagger"),
    (Seat::W3, "greatsword"),
    (Seat::W3, "maul"),
    (Seat::W3, "glaive"),
];

fn plan() -> Plan {
    Plan::with(&["melee", "singularity"])
}

/// With the sabre drawn: a swing of 29 ticks, a lunge of 3 m and a reach of 2 m.
fn ready(plan: Plan) -> Fight {
    let mut fight = plan.start();
    fight.listen::<Unleashed>().listen::<Broken>().listen::<Heal>().equip(Seat::W3, "sabre");
    fight
}

fn ahead(distance_m: f32) -> Vec3 {
    Vec3::NEG_Z * distance_m
}

fn sturdy(fight: &mut Fight, position: Vec3) -> Entity {
    fight.summon(Spawn { position, pools: Some(Pools { health: 10_000.0, ..Pools::default() }), ..Spawn::default() })
}

fn flow(fight: &mut Fight) -> Flow {
    fight.row(fight.player).unwrap()
}

/// Credits the player with kills by gunfire, far away.
fn kill(fight: &mut Fight, count: u32) {
    for _ in 0..count {
        let grunt = fight.dummy(vec3(0.0, 0.0, 200.0));
        fight.order(Inflict(Damage::new(fight.player, grunt, Source::Gun, Channel::Kinetic, 500.0))).tick(1);
    }
}

fn own<O: keel_contracts::topic::Output>(fight: &mut Fight, feature: &str) -> Vec<O> {
    fight.host.take().into_iter().filter(|(from, _)| &**from == feature).map(|(_, output)| output).collect()
}
