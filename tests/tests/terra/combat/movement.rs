//! Sprints, dodges, slides, vaults and walls.

use super::*;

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
