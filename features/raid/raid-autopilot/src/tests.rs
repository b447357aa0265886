//! Single decisions under the stock presets. Whole games are flown in the end-to-end tests.

use crate::Autopilot;
use keel_contracts::{
    prelude::*,
    testkit::{Kit, Rig},
};
use raid_contracts::*;

const CONTENT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../content");

/// Stands in for the simulation, to read its presets.
#[derive(Default, Serialize, Deserialize)]
struct Presets(std::collections::BTreeMap<String, Preset>);

impl Content for Presets {
    fn load(loader: &mut Loader) -> Option<Self> {
        Some(Self(loader.table("presets").into_map()))
    }
}

impl Feature for Presets {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Self>();
    }
}

/// The autopilot in a preset, over ground at y = 208.
fn cockpit(id: &str) -> Kit<Autopilot> {
    let presets = Rig::default().content(format!("{CONTENT}/rescue-raid")).build::<Presets>().unwrap();
    let preset = presets.given::<Presets>().0[id].clone();
    let mut kit = Rig::default().content(format!("{CONTENT}/raid-autopilot")).build().unwrap();
    kit.set(&Definition { id: id.to_owned(), preset, terrain: Terrain { step: 1.0, heights: vec![208.0] } });
    kit
}

/// A craft at (1000, 120), facing right.
fn flying() -> RaidState {
    let craft = CraftState { x: 1000.0, y: 120.0, alive: true, ..CraftState::default() };
    RaidState { craft, view_x: 900.0, ..RaidState::default() }
}

fn enemy(kind: &str, x: f32, y: f32) -> EnemyState {
    let (id, kind, mode, dir) = (Id(1), kind.parse().unwrap(), EnemyMode::Seek, Side::Left);
    let (fire_s, timer_s, appear_s, quirk) = (1.0, 0.0, 0.0, 0.5);
    EnemyState { id, kind, x, y, vx: 0.0, vy: 0.0, mode, target: None, fire_s, timer_s, appear_s, hp: 1, dir, quirk }
}

fn target(mode: TargetMode, x: f32, y: f32) -> TargetState {
    let (id, dir, carrier, source) = (Id(2), Side::Left, None, None);
    TargetState { id, x, y, vy: 0.0, mode, dir, carrier, source, home: x, dropped: false, waving: false }
}

fn decision(kit: &mut Kit<Autopilot>, state: &RaidState) -> RaidInput {
    kit.set(state).tick(3).sent::<Controls>().last().unwrap().input
}

#[test]
fn it_flies_a_demo_even_after_a_swap_and_leaves_a_players_game_alone() {
    let mut kit = cockpit("defender");
    let before = decision(&mut kit, &flying());
    assert_eq!(decision(kit.swap(), &flying()), before);
    decision(&mut kit, &RaidState { pilot: Pilot::Player, ..flying() });
    assert_eq!(kit.tick(60).sent::<Controls>(), []);
}

#[test]
fn it_fires_at_a_foe_in_line_but_not_through_a_target() {
    let (mut kit, mut state) = (cockpit("defender"), flying());
    state.enemies.push(enemy("lander", 1100.0, 121.0));
    assert!(decision(&mut kit, &state).fire);
    state.targets.push(target(TargetMode::Captured, 1050.0, 121.0));
    assert!(!decision(&mut kit, &state).fire);
}

#[test]
fn it_leaves_a_fight_to_catch_someone() {
    let (mut kit, mut state) = (cockpit("defender"), flying());
    state.enemies.push(enemy("lander", 1300.0, 60.0));
    state.targets.push(target(TargetMode::Falling, 900.0, 160.0));
    let input = decision(&mut kit, &state);
    assert!(input.x < 0.0 && input.y > 0.0, "{input:?}");
}

#[test]
fn it_does_not_fly_into_a_mine() {
    let (mut kit, mut state) = (cockpit("defender"), flying());
    state.craft.vx = 300.0;
    state.enemies.push(enemy("lander", 1600.0, 121.0));
    assert_eq!(decision(&mut kit, &state).y, 0.0);
    let (id, from, style) = (Id(3), Shooter::Enemy("bomber".parse().unwrap()), ShotStyle::Mine);
    let (x, y, life_s, range) = (1080.0, 122.0, Some(4.0), None);
    let (vx, vy, gravity, width, height) = (0.0, 0.0, 0.0, 4.0, 4.0);
    state.shots.push(ShotState { id, from, style, x, y, vx, vy, gravity, tail: x, life_s, range, width, height });
    assert_eq!(decision(&mut kit, &state).y.abs(), 1.0);
}

#[test]
fn it_lands_beside_a_hostage_and_takes_a_full_load_home() {
    let (mut kit, mut state) = (cockpit("choplifter"), flying());
    state.craft.y = 180.0;
    state.targets.push(target(TargetMode::Walking, 1000.0, 204.0));
    let input = decision(&mut kit, &state);
    assert!(input.x != 0.0 && input.y <= 0.0, "{input:?}");
    state.targets[0].x = 960.0;
    assert!(decision(&mut kit, &state).y > 0.5);
    state.targets.extend([target(TargetMode::Aboard, 1000.0, 180.0); 16]);
    assert_eq!(decision(&mut kit, &state).x, 1.0);
}

#[test]
fn a_skill_out_of_range_is_refused() {
    let rig = Rig::default().content(format!("{CONTENT}/raid-autopilot")).overlay("skill", "(think_ticks: 0)");
    let problems = rig.build::<Autopilot>().err().unwrap();
    assert_eq!(problems[0].help.as_deref(), Some("write a number from 2 to 60"));
}
