//! What the authority decides, through a slow link and a swap.

use super::*;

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
