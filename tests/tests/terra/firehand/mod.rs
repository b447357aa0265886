//! Guns, with `combat`, in the real host.

mod builds;
mod shots;

use keel_contracts::{
    Entity,
    glam::{Vec3, vec3},
    topics::{
        input::{Key, MouseButton, PadButton},
        mods::{Mods, Standing},
        scene::{Batch, Burst, Layer, Mesh, Trail},
        sound::Sound,
        ui::Fill,
    },
};
use keel_runtime::{Wish, library_file_name};
use keel_tests::{
    Bench, library, root, start,
    terra::{Fight, LAG_TICKS, Plan, edit_content},
};
use std::fs;
use terra_contracts::{firehand::*, *};

const FIRE: MouseButton = MouseButton::Left;
const AIM: MouseButton = MouseButton::Right;

fn plan() -> Plan {
    Plan::with(&["firehand"])
}

/// With the starting Auto Rifle up.
fn ready(plan: Plan) -> Fight {
    let mut fight = plan.start();
    fight.tick(40);
    fight
}

fn hud(fight: &Fight) -> GunReadout {
    fight.state::<GunHud>().0.remove(0)
}

fn pouch(fight: &mut Fight) -> Pouch {
    fight.row(fight.player).unwrap()
}

fn sheet(fight: &Fight) -> GunSheet {
    fight.told::<Inspection>(fight.player).unwrap().0.remove(0)
}

fn inspect(fight: &mut Fight, gun: &str) -> GunSheet {
    fight.order(Equip { body: fight.player, seat: Seat::W1, item: Some(gun.to_owned()), draw: true }).settle();
    sheet(fight)
}

#[track_caller]
fn facts<const N: usize>(sheet: &GunSheet, labels: [&str; N]) -> [String; N] {
    labels
        .map(|label| sheet.facts.iter().find(|fact| fact.0 == label).unwrap_or_else(|| panic!("no {label}")).1.clone())
}

const ASSIST: [&str; 4] = ["Magnetism", "Stickiness", "Rotation", "Strafing"];

fn fit(fight: &mut Fight, slot: &str, part: &str) -> Vec<Refusal> {
    let (socket, part) = (format!("w_socket_{slot}"), part.to_owned());
    fight.order(FitPart { body: fight.player, seat: Seat::W1, socket, part }).settle().refusals()
}

/// A body that no test can kill.
fn sturdy(fight: &mut Fight, position: Vec3) -> Entity {
    fight.summon(Spawn { position, pools: Some(Pools { health: 10_000.0, ..Pools::default() }), ..Spawn::default() })
}

/// The authority's tick of each round, with the trigger held or worked as fast as it goes.
fn rounds(fight: &mut Fight, count: usize, taps: bool) -> Vec<u32> {
    let mut ticks = Vec::new();
    fight.heard::<Fired>();
    for tick in 0..2000 {
        if taps && tick % 2 == 1 { fight.up(FIRE) } else { fight.down(FIRE) }.tick(1);
        ticks.extend(fight.heard::<Fired>().iter().map(|_| tick));
        if ticks.len() >= count {
            break;
        }
    }
    fight.up(FIRE).tick(12).settle();
    ticks
}
