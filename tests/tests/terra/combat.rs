//! `combat` in the real host: controls, movement, stances, the camera and the link.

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

#[test]
fn every_loadout_key_taps_and_holds() {
    let mut fight = armed().lag(LAG_TICKS).start();
    for (key, ticks, expected) in [
        (Key::Digit1, 1, (Stance::WristMelee, None, Some(Wrist))),
        (Key::Digit2, 11, (Stance::SoloGun, None, Some(W1))),
        (Key::Digit2, HOLD_TICKS, (Stance::DualGun, Some(W2), Some(W1))),
        (Key::Digit2, HOLD_TICKS, (Stance::GunPhysShield, Some(Shield), Some(W1))),
        (Key::Digit2, HOLD_TICKS, (Stance::DualGun, Some(W2), Some(W1))),
        (Key::Digit3, 1, (Stance::SoloGun, None, Some(W2))),
        (Key::Digit4, HOLD_TICKS, (Stance::DualMelee, Some(W4), Some(W3))),
        (Key::Digit4, HOLD_TICKS, (Stance::MeleePhysShield, Some(Shield), Some(W3))),
        (Key::Digit4, 1, (Stance::SoloMelee, None, Some(W3))),
        (Key::Digit5, 1, (Stance::SoloMelee, None, Some(W4))),
        (Key::Digit6, 1, (Stance::Hybrid, Some(W3), Some(W1))),
        (Key::Digit6, HOLD_TICKS, (Stance::Hybrid, Some(W4), Some(W1))),
        (Key::Digit7, 1, (Stance::Hybrid, Some(W3), Some(W2))),
        (Key::Digit7, HOLD_TICKS, (Stance::Hybrid, Some(W4), Some(W2))),
    ] {
        assert_eq!(stance(fight.hold(key, ticks)), expected, "{key:?} for {ticks} ticks");
    }
}

#[test]
fn an_empty_shield_is_skipped_and_two_hands_lock_every_pair() {
    let mut fight = armed().start();
    let body = fight.player;
    fight.equip(W2, "cannon");
    for (key, ticks) in [(Key::Digit6, 1), (Key::Digit7, 1), (Key::Digit2, HOLD_TICKS), (Key::Digit4, HOLD_TICKS)] {
        assert_eq!(stance(fight.hold(key, ticks)), (Stance::TwoHand, None, Some(W2)));
    }
    assert_eq!(
        stance(fight.tap(Key::Digit2).hold(Key::Digit2, HOLD_TICKS)).0,
        Stance::GunPhysShield,
        "stowed, it locks nothing"
    );
    assert_eq!(stance(fight.order(Equip { body, seat: Shield, item: None, draw: false })).0, Stance::SoloGun);
    assert_eq!(stance(fight.hold(Key::Digit2, HOLD_TICKS)).0, Stance::SoloGun);
    assert_eq!(stance(fight.hold(Key::Digit4, HOLD_TICKS).hold(Key::Digit4, HOLD_TICKS)).0, Stance::DualMelee);
    fight.order(Equip { body, seat: Wrist, item: Some("pistol".into()), draw: true }).tick(1);
    assert_eq!(fight.refusals(), [Refusal::DoesNotFit]);
}

#[test]
fn the_wheel_stays_within_the_stances_own_loop() {
    let mut fight = armed().start();
    let turns = |fight: &mut Fight, count| {
        (0..count).map(|_| stance(fight.wheel(-1.0))).map(|(_, left, right)| (left, right.unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(turns(&mut fight, 5), [W2, W3, W4, Wrist, W1].map(|seat| (None, seat)));
    assert_eq!(stance(fight.wheel(1.0)).2, Some(Wrist));
    assert_eq!(turns(fight.hold(Key::Digit2, HOLD_TICKS), 1), [(Some(W2), W1)]);
    assert_eq!(turns(fight.hold(Key::Digit2, HOLD_TICKS), 2), [(Some(Shield), W2), (Some(Shield), W1)]);
    let hybrids = turns(fight.post(ChooseStance(StanceChoice::Tap(6))).tick(1), 4);
    assert_eq!(hybrids, [(Some(W4), W1), (Some(W3), W2), (Some(W4), W2), (Some(W3), W1)]);
}

#[test]
fn the_shields_button_bashes_on_a_tap_and_blocks_on_a_hold() {
    for (key, hand, button) in
        [(Key::Digit2, Hand::Left, MouseButton::Right), (Key::Digit4, Hand::Right, MouseButton::Left)]
    {
        let mut fight = armed().start();
        let (body, foe) = (fight.player, fight.dummy(vec3(0.0, 0.0, -1.5)));
        fight.order(Assign::Shield { body, hand }).settle().hold(key, HOLD_TICKS).hold(key, HOLD_TICKS).tick(20);
        fight.tap(button).tick(30);
        assert_eq!(
            fight.heard::<Hit>().iter().map(|hit| (hit.target, hit.source)).collect::<Vec<_>>(),
            [(foe, Source::Bash)]
        );
        assert!(fight.pose(foe).position.z < -2.5, "it is knocked back");

        let pose = fight.down(button).tick(20).me().pose;
        assert_eq!((pose.block, pose.aim, pose.triggers), (1.0, 0.0, Triggers::default()));
        let shot = Damage::new(foe, body, Source::Gun, Channel::Kinetic, 30.0);
        fight.order(Inflict(shot.clone())).order(Inflict(Damage { from: Some(Vec3::Z * 5.0), ..shot })).tick(1);
        assert_eq!((fight.heard::<Blocked>().len(), fight.pools(body).shield), (1, 70.0), "only the front is covered");
        let pose = fight.up(button).tick(20).me().pose;
        assert_eq!((pose.block, pose.acting), (0.0, None));
    }
}

#[test]
fn only_a_gun_held_alone_aims_down_its_sights() {
    let mut fight = armed().start();
    let aimed = |fight: &mut Fight| {
        let pose = fight.down(MouseButton::Right).tick(30).me().pose;
        fight.up(MouseButton::Right).tick(10);
        (pose.aim, pose.triggers.left)
    };
    assert_eq!(aimed(fight.hold(Key::Digit2, HOLD_TICKS)), (0.0, Pull::Held));
    assert_eq!(aimed(fight.hold(Key::Digit2, HOLD_TICKS)), (0.0, Pull::Up));
    assert_eq!(aimed(fight.tap(Key::Digit6)), (0.0, Pull::Held));
    assert_eq!(aimed(fight.tap(Key::Digit2)), (1.0, Pull::Up));
}

#[test]
fn guns_are_in_first_person_and_melee_in_third() {
    let mut fight = armed().start();
    assert_eq!(lens(fight.tick(20)).third_person, 0.0);
    let across = 2.0 * ((lens(&fight).fov_y / 2.0).tan() * 16.0 / 9.0).atan();
    assert!((across.to_degrees() - 105.0).abs() < 0.01);
    assert_eq!(lens(slash(&mut fight).tick(20)).third_person, 1.0, "a strike pulls out");
    assert_eq!(lens(fight.tick(40)).third_person, 0.0);
    assert_eq!(lens(fight.tap(Key::Digit4).tick(20)).third_person, 1.0);
    assert_eq!(lens(fight.hold(MouseButton::Right, 30)).third_person, 1.0);
}

#[test]
fn shift_out_is_a_fifth_of_a_second_in_first_person_and_bullet_time() {
    let mut fight = armed().start();
    let foe = fight.dummy(vec3(0.0, 0.0, -20.0));
    slash(fight.tap(Key::Digit4).tick(20)).down(MouseButton::Right);
    let is_shifting = |fight: &mut Fight| fight.state::<CameraRig>().shifting_out;
    assert!(fight.until(30, is_shifting) >= 18, "it waits for the follow-through");
    assert_eq!(lens(fight.tick(6)).third_person, 0.0);
    assert!(fight.me().pose.hands.can_aim() && fight.pose(foe).dilation > 0.5);
    assert_eq!(fight.until(20, |fight| !is_shifting(fight)), 6);
    assert_eq!((lens(fight.tick(20)).third_person, stance(&mut fight).0), (1.0, Stance::SoloMelee));

    for expected in [Stance::DualGun, Stance::GunPhysShield] {
        assert_eq!(stance(fight.hold(Key::Digit2, HOLD_TICKS)).0, expected);
        slash(fight.tick(20));
        assert!((0..40).all(|_| !is_shifting(fight.tick(1))));
    }
}

#[test]
fn the_mouse_steers_through_a_somersault_and_in_the_frame_that_it_moves() {
    let mut fight = armed().start();
    fight.tap(Key::Space).tick(10).tap(Key::Space).tick(8);
    let look = Look { yaw: 1.0, pitch: 0.3 };
    assert_eq!(verb(fight.look(look)), Verb::DoubleJump);
    assert!((Posture::of(&fight.me().pose).pelvis.rotation * Vec3::Y).y < 0.0, "the body is upside down");
    let camera = |fight: &mut Fight, pending_look| {
        fight.host.frame(Frame { alpha: 0.5, size: [1280.0, 720.0], pending_look, ..Frame::default() });
        fight.host.take::<scene::Camera>().pop().unwrap().1
    };
    assert!(camera(&mut fight, [0.0; 2]).rotation.abs_diff_eq(look.rotation(), 1e-4));
    assert!(Look::along(camera(&mut fight, [100.0, 0.0]).forward()).yaw < 0.95);
    assert!(!fight.host.take::<scene::Grab>().is_empty());
}

#[test]
fn the_spring_arm_stays_out_of_walls() {
    let mut fight = Plan::with(&[]).solids([Solid::block(vec3(0.0, 3.0, 2.0), vec3(20.0, 6.0, 1.0))]).start();
    let camera_z = |fight: &Fight| {
        fight.state::<CameraRig>().camera(&Frame { alpha: 1.0, ..Frame::default() }).placement.position.z
    };
    assert!((1.0..1.45).contains(&camera_z(fight.tick(30))), "{}", camera_z(&fight));
    assert!(lens(fight.down(Key::KeyW).tick(90)).arm.z > 3.0);
}

#[test]
fn the_camera_swings_clear_of_a_wall_that_is_run_on() {
    for (side, hand) in [(1.0, Hand::Right), (-1.0, Hand::Left)] {
        let mut fight = Plan::with(&[]).solids([wall(0.8 * side, true)]).start();
        sprint(&mut fight).tap(Key::Space).look(Look { yaw: 0.25 * side, pitch: 0.0 }).tick(40);
        assert_eq!(verb(&fight), Verb::WallRun(hand));
        assert!(lens(&fight).arm.z > 3.0, "{:?}", lens(&fight));
    }
}

#[test]
fn the_cursor_is_grabbed_only_while_the_game_runs() {
    let mut fight = Plan::with(&[]).start();
    for paused in [false, true] {
        fight.frame().host.take::<scene::Grab>();
        fight.host.frame(Frame { paused, size: [1280.0, 720.0], ..Frame::default() });
        assert_eq!(fight.host.take::<scene::Grab>().is_empty(), paused);
    }
}

#[test]
fn sprint_is_a_toggle_that_a_full_stick_does_not_work() {
    let mut fight = armed().start();
    assert_eq!(verb(fight.axis(PadAxis::LeftY, 1.0).tick(30)), Verb::Walk);
    assert_eq!(verb(fight.tap(PadButton::LeftStick).tick(30)), Verb::Sprint);
    assert_eq!(verb(fight.tap(Key::ShiftLeft)), Verb::Walk);
    for cancel in [MouseButton::Left, MouseButton::Right] {
        assert_eq!(verb(fight.tap(Key::ShiftLeft)), Verb::Sprint);
        assert_eq!(verb(fight.tap(cancel).tick(5)), Verb::Walk);
    }
    fight.tap(Key::ShiftLeft).axis(PadAxis::LeftY, 0.0).tick(30);
    assert_eq!(verb(fight.axis(PadAxis::LeftY, 1.0).tick(5)), Verb::Walk, "stopping ends it");
    assert_eq!(
        verb(fight.post(UiAction { id: "combat.auto_sprint".into(), kind: Action::Toggle(true) }).tick(2)),
        Verb::Sprint
    );
    assert_eq!(verb(fight.tap(Key::ShiftLeft).tick(5)), Verb::Walk);
}

#[test]
fn the_players_settings_change_the_look() {
    let mut fight = armed().start();
    let mut set = |id: &str, kind| _ = fight.post(UiAction { id: format!("combat.{id}"), kind });
    set("invert", Action::Toggle(true));
    set("look_dead_zone", Action::Slide(0.4));
    set("fov", Action::Slide(90.0));
    assert_eq!(fight.tick(1).axis(PadAxis::RightY, 0.4).tick(10).me().pose.look, Look::default());
    assert!(fight.axis(PadAxis::RightY, 1.0).tick(10).me().pose.look.pitch < -0.3);
    assert!((lens(&fight).fov_y - 2.0 * (9.0_f32 / 16.0).atan()).abs() < 1e-4);
    let fills = fight.frame().host.take::<Fill>();
    assert!(fills.iter().any(|(_, fill)| fill.node.find("combat.mouse_sensitivity").is_some()));
}

#[test]
fn a_double_tap_dodges_or_with_crouch_rolls_and_cannot_chain() {
    let mut fight = armed().start();
    assert_eq!(verb(fight.tap(Key::KeyD).tick(20).tap(Key::KeyD).tick(20)), Verb::Walk);
    let from = fight.me().pose.position;
    assert_eq!(verb(double_tap(&mut fight, Key::KeyD)), Verb::Dodge);
    assert_eq!(verb(double_tap(fight.tick(22), Key::KeyD)), Verb::Walk);
    let moved = fight.tick(40).me().pose.position - from;
    assert!((3.9..4.6).contains(&moved.x) && moved.z == 0.0, "{moved}");
    assert_eq!(verb(double_tap(fight.down(Key::ControlLeft), Key::KeyW)), Verb::Roll);
    assert!((0..40).all(|_| matches!(verb(fight.tick(1)), Verb::Roll | Verb::Crouch)));
}

#[test]
fn a_slide_takes_speed_and_runs_to_its_end() {
    let mut fight = armed().solids([wall(0.8, true)]).start();
    assert_eq!(verb(fight.down(Key::KeyW).tick(20).down(Key::ControlLeft).tick(5)), Verb::Crouch);
    assert_eq!(verb(fight.up(Key::ControlLeft).tick(10)), Verb::Walk);
    assert_eq!(verb(sprint(&mut fight).frame().down(Key::ControlLeft).tick(1)), Verb::Slide);
    assert!(!fight.frame().host.take::<keel_contracts::topics::sound::Loop>().is_empty());
    assert_eq!(fight.up(Key::ControlLeft).until(100, |fight| verb(fight) != Verb::Slide), 75);
    assert_eq!(verb(fight.tick(20).down(Key::ControlLeft).tick(90)), Verb::Crouch);
}

#[test]
fn space_vaults_only_a_tagged_ledge() {
    for vaultable in [true, false] {
        let ledge = Solid { vaultable, ..Solid::block(vec3(0.0, 0.75, -5.0), vec3(6.0, 1.5, 1.0)) };
        let mut fight = armed().solids([ledge, wall(0.8, vaultable)]).start();
        sprint(&mut fight).until(60, |fight| fight.me().pose.position.z < -3.3);
        assert_eq!(fight.me().can_vault, vaultable);
        assert_eq!(matches!(verb(fight.tap(Key::Space)), Verb::Vault(_)), vaultable);
        let pose = fight.tick(30).me().pose;
        assert!(!vaultable || pose.position.z < -6.0 && pose.velocity.z < -8.0, "it keeps its speed: {pose:?}");
    }
}

#[test]
fn a_wall_run_takes_a_sprint_space_and_a_tagged_wall() {
    let mut fight = armed().solids([wall(0.8, false)]).start();
    assert_eq!(verb(sprint(&mut fight).tap(Key::Space)), Verb::Air);
    let mut fight = armed().solids([wall(0.8, true)]).start();
    assert_eq!(verb(fight.down(Key::KeyW).tick(20).tap(Key::Space)), Verb::Air);
    assert_eq!(verb(sprint(fight.tick(50))), Verb::Sprint);
    assert_eq!(verb(fight.tap(Key::Space)), Verb::WallRun(Hand::Right));
    let pose = fight.look(Look { yaw: 1.5, pitch: 0.0 }).tick(60).me().pose;
    assert!(
        pose.verb == Verb::WallRun(Hand::Right) && pose.position.y > 1.0,
        "neither the release nor the look peels it"
    );
    assert_eq!(fight.until(60, |fight| verb(fight) != Verb::WallRun(Hand::Right)), 46);
}

#[test]
fn a_wall_jump_is_followed_by_one_double_jump_along_its_exit() {
    let mut fight = armed().solids([wall(0.8, true)]).start();
    assert_eq!(verb(sprint(&mut fight).tap(Key::Space).tick(20).tap(Key::Space)), Verb::WallJump);
    let way = |fight: &Fight| fight.me().pose.velocity.with_y(0.0).normalize();
    let exit = way(&fight);
    assert!(exit.x < -0.3 && exit.z < -0.3);
    assert_eq!(verb(fight.look(Look { yaw: -2.0, pitch: 0.0 }).tick(5).tap(Key::Space)), Verb::DoubleJump);
    assert!(way(fight.tick(10)).abs_diff_eq(exit, 1e-3));
    let rising_mps = fight.me().pose.velocity.y;
    assert!(fight.tap(Key::Space).me().pose.velocity.y < rising_mps);
}

#[test]
fn a_dash_crosses_to_a_wall_in_range_and_refills_the_timer() {
    for (far_x, crosses) in [(-6.0, true), (-9.0, false)] {
        let mut fight = armed().solids([wall(0.8, true), wall(far_x, true)]).start();
        sprint(&mut fight).tap(Key::Space).tick(40);
        assert_eq!(verb(double_tap(&mut fight, Key::KeyD)), Verb::WallRun(Hand::Right));
        assert_eq!(verb(double_tap(&mut fight, Key::KeyA)) == Verb::WallDash(Hand::Left), crosses);
        let pose = fight.tick(20).me().pose;
        let expected = Verb::WallRun(if crosses { Hand::Left } else { Hand::Right });
        assert_eq!((pose.verb, pose.progress < 0.1, pose.position.x < -5.0), (expected, crosses, crosses), "{pose:?}");
    }
}

/// Sprints, runs two walls, slides and changes stance.
fn run_the_course(fight: &mut Fight, mut between: impl FnMut(&mut Fight)) {
    between(sprint(fight).tap(Key::Space).tick(20));
    between(double_tap(fight, Key::KeyA).tick(30));
    between(fight.tap(Key::Space).tick(70).hold(Key::ControlLeft, 20));
    between(fight.up(Key::KeyW).tap(Key::Digit4).tick(90));
}

#[test]
fn under_lag_the_client_moves_at_once_and_the_authority_agrees() {
    let ends = [0, LAG_TICKS].map(|lag_ticks| {
        let mut fight = armed().lag(lag_ticks).solids([wall(0.8, true), wall(-6.0, true)]).start();
        run_the_course(&mut fight, |fight| {
            let predicted = fight.me().pose;
            fight.tick(lag_ticks);
            assert_eq!(fight.pose(fight.player), predicted);
            fight.tick(LAG_TICKS - lag_ticks);
        });
        fight.me().pose
    });
    assert_eq!(ends[0], ends[1]);
    assert!(ends[0].position.z < -25.0);
}

#[test]
fn a_lunge_that_the_authority_never_makes_is_undone() {
    let mut fight = armed().lag(LAG_TICKS).start();
    let lunge = Lunge { body: fight.player, direction: Vec3::NEG_Z, distance_m: 2.0, seconds: 0.1 };
    assert!(fight.post(lunge).tick(5).me().pose.position.z < -1.0);
    assert_eq!(fight.settle().me().pose.position, Vec3::ZERO);
    assert_eq!(fight.pose(fight.player).position, Vec3::ZERO);
}

#[test]
fn a_body_stops_a_lunge_and_is_walked_round() {
    let mut fight = armed().lag(LAG_TICKS).start();
    let foe = fight.dummy(vec3(0.1, 0.0, -2.0));
    let lunge = Lunge { body: fight.player, direction: Vec3::NEG_Z, distance_m: 4.0, seconds: 0.2 };
    let stopped = fight.order(lunge).tick(18).me().pose.position;
    assert!((-1.4..-1.1).contains(&stopped.z) && stopped.x.abs() < 0.1, "{stopped}");
    assert!(fight.hold(Key::KeyW, 60).settle().me().pose.position.z < -4.0);
    assert_eq!(fight.pose(foe).position, vec3(0.1, 0.0, -2.0));
}

#[test]
fn impossible_steps_are_refused() {
    let mut fight = armed().start();
    let step = |sequence, walk, yaw| Step {
        sequence,
        input: Input { walk, look: Look { yaw, pitch: 0.0 }, ..Input::default() },
        seen_tick: 0,
    };
    fight.request(step(1000, Vec2::NAN, 0.0)).request(step(1001, Vec2::Y * 9.0, 0.0));
    fight.request(step(1002, Vec2::Y, f32::INFINITY)).request(step(1, Vec2::Y, 0.0)).tick(1);
    assert_eq!((fight.refusals(), fight.pose(fight.player).position), (vec![Refusal::Malformed; 4], Vec3::ZERO));
    (2000..3800).for_each(|sequence| _ = fight.request(step(sequence, Vec2::Y, 0.0)));
    assert!(fight.tick(1).refusals().iter().filter(|why| **why == Refusal::TooFast).count() > 570);
    assert!(fight.pose(fight.player).position.length() < 2.0, "half a minute of steps do not move it for as long");
}

#[test]
fn only_the_authority_changes_vitals_and_the_dead_come_back() {
    let mut fight = armed().lag(LAG_TICKS).start();
    let (body, foe) = (fight.player, fight.dummy(vec3(0.0, 0.0, -5.0)));
    let blow = Inflict(Damage::new(foe, body, Source::Gun, Channel::Kinetic, 300.0));
    assert_eq!(fight.post(blow.clone()).settle().told::<Vitals>(body).unwrap().now.total(), 300.0);
    fight.hold(Key::KeyD, 20).host.take::<Sound>();
    assert_eq!(verb(fight.order(blow).settle()), Verb::Dead);
    assert!(!fight.host.take::<Sound>().is_empty());
    let pose = fight.tick(190).me().pose;
    assert_eq!((pose.verb, pose.position, fight.pools(body).total()), (Verb::Walk, Vec3::ZERO, 300.0));
}

#[test]
fn a_swap_in_mid_air_changes_nothing() {
    let ends = [false, true].map(|swaps| {
        let mut fight = armed().lag(LAG_TICKS).solids([wall(0.8, true), wall(-6.0, true)]).start();
        let trace = HostTrace::of(&mut fight.host, &["keel.feature.swapped"]);
        fight.dummy(vec3(-3.0, 0.0, -5.0));
        run_the_course(&mut fight, |fight| _ = swaps.then(|| fight.swap("combat")));
        fight.tick(1);
        assert_eq!(trace.drain().len(), if swaps { 4 } else { 0 });
        (fight.me(), fight.host.summary().state_hash)
    });
    assert_eq!(ends[0], ends[1]);
}
