//! The camera, the cursor and the look.

use super::*;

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
