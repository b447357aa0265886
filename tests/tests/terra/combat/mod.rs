//! `combat` in the real host: controls, movement, stances, the camera and the link.

mod authority;
mod camera;
mod movement;
mod stances;

use keel_contracts::{
    glam::{Vec2, Vec3, vec3},
    topics::{
        Frame,
        input::{Key, MouseButton, PadAxis, PadButton},
        scene,
        sound::Sound,
        ui::{Action, Fill, UiAction},
    },
};
use keel_tests::{
    Trace as HostTrace,
    terra::{Fight, LAG_TICKS, Plan},
};
use terra_contracts::{
    Seat::{Shield, W1, W2, W3, W4, Wrist},
    combat::Step,
    *,
};

/// Stand-ins for what `firehand` and `melee` list, since a stance needs only their traits.
fn armed() -> Plan {
    let items = r#"items: [
        (id: "pistol", kind: Gun, starter: Some(W1)), (id: "smg", kind: Gun, starter: Some(W2)),
        (id: "sword", kind: Melee, starter: Some(W3)), (id: "axe", kind: Melee, starter: Some(W4)),
        (id: "razors", kind: Wrist, starter: Some(Wrist)), (id: "cannon", kind: Gun, two_handed: true),"#;
    Plan::with(&[]).edit("combat/tables.ron", |tables| tables.replace("items: [", items))
}

/// The stance and the seats in the left and right hands, once both worlds agree on them.
#[track_caller]
fn stance(fight: &mut Fight) -> (Stance, Option<Seat>, Option<Seat>) {
    let (predicted, pose) = (fight.settle().me().pose, fight.pose(fight.player));
    assert_eq!((predicted.stance, predicted.hands), (pose.stance, pose.hands));
    (pose.stance, pose.hands.left.map(|held| held.seat), pose.hands.right.map(|held| held.seat))
}

fn verb(fight: &Fight) -> Verb {
    fight.me().pose.verb
}

fn lens(fight: &Fight) -> Lens {
    fight.state::<CameraRig>().now
}

fn sprint(fight: &mut Fight) -> &mut Fight {
    fight.down(Key::KeyW).tap(Key::ShiftLeft).tick(15)
}

fn double_tap(fight: &mut Fight, key: Key) -> &mut Fight {
    fight.tap(key).tap(key)
}

fn wall(x: f32, wall_runnable: bool) -> Solid {
    Solid { wall_runnable, ..Solid::block(vec3(x + x.signum() * 0.5, 10.0, -40.0), vec3(1.0, 20.0, 100.0)) }
}

fn slash(fight: &mut Fight) -> &mut Fight {
    let act = Act { body: fight.player, gesture: Gesture::Slash, hand: Hand::Right, seconds: 0.6 };
    fight.post(act).order(act)
}

const HOLD_TICKS: u32 = 14;
