//! The feature as others meet it.

use super::*;

fn defender() -> Kit<RescueRaid> {
    kit(stock().settings(r#"(preset: "defender")"#))
}

fn state(kit: &mut Kit<RescueRaid>) -> RaidState {
    kit.get().unwrap()
}

#[test]
fn it_begins_as_a_demo_that_starts_over_but_a_players_game_stays_over() {
    let mut kit = kit(stock().settings(r#"(preset: "defender", lives: 1, award_every: 0)"#));
    assert_eq!(kit.get::<Definition>().unwrap().id, "defender");
    for start in [Start::DEMO, Start::GAME] {
        assert!(state(&mut kit).is_demo() && state(&mut kit).outcome().is_none());
        kit.send(start).tick(121);
        kit.call(SpawnEnemy { kind: kind("swarmer"), x: 70.0, y: 120.0 }).unwrap();
        assert_eq!(state(kit.tick(120)).outcome(), Some(Outcome::Lives));
        assert_eq!(state(kit.tick(240)).outcome().is_some(), start == Start::GAME);
    }
}

#[test]
fn only_the_games_own_pilot_is_heard_and_silence_lets_go() {
    let mut kit = defender();
    for start in [Start::DEMO, Start::GAME] {
        kit.send(start).send(Controls { pilot: Pilot::Player, input: UP });
        kit.send(Controls { pilot: Pilot::Autopilot, input: DOWN }).send(Controls { pilot: start.pilot, input: FIRE });
        let after = state(kit.tick(1));
        assert_eq!((after.craft.vy, after.shots.len()), (if start == Start::GAME { -70.0 } else { 70.0 }, 1));
        assert_eq!(state(kit.tick(1)).craft.vy, 0.0);
    }
}

#[test]
fn each_game_differs_unless_the_options_fix_a_seed() {
    let twice = |mut kit: Kit<_>| [(); 2].map(|()| state(kit.send(Start { pilot: Pilot::Player, wave: 3 })));
    let ([first, second], [third, fourth]) =
        (twice(defender()), twice(kit(stock().settings(r#"(preset: "defender", seed: 7)"#))));
    assert!(first.wave == 3 && first != second && third == fourth);
}

#[test]
fn other_features_can_award_grant_and_spawn() {
    let mut kit = defender();
    kit.sent::<RaidEvent>();
    let after = state(kit.send(AwardPoints(10_000)).send(GrantLives(2)).send(GrantSmartBombs(u32::MAX)));
    assert_eq!((after.score, after.lives, after.smart_bombs, kit.sent::<RaidEvent>().len()), (10_000, 6, 255, 3));
    let pod = SpawnEnemy { kind: kind("pod"), x: -48.0, y: 0.0 };
    let id = kit.call(pod).unwrap();
    assert_eq!(kit.sent::<RaidEvent>(), [RaidEvent::EnemySpawn { id, enemy: pod.kind, x: 2000.0, y: 42.0 }]);
    assert_eq!(kit.call(SpawnEnemy { kind: kind("tank"), ..pod }), Err(SpawnRefusal::UnknownKind));
    assert_eq!(kit.call(SpawnEnemy { x: f32::NAN, ..pod }), Err(SpawnRefusal::BadPosition));
    assert_eq!((0..96).map(|_| kit.call(pod)).last(), Some(Err(SpawnRefusal::TooMany)));
}

#[test]
fn a_snapshot_that_does_not_fit_is_refused_and_changes_nothing() {
    let mut kit = defender();
    let good = kit.tick(100).call(TakeSnapshot);
    let before = state(kit.tick(100));
    let misfit = |part: &str| RestoreRefusal::Misfit(part.to_owned());
    let spoilers: [(fn(&mut Snapshot), _); 9] = [
        (|it| it.preset = "choplifter".to_owned(), RestoreRefusal::OtherPreset("choplifter".to_owned())),
        (|it| it.state.enemies[0].kind = kind("tank"), RestoreRefusal::UnknownKind(kind("tank"))),
        (|it| it.carry = 60, misfit("carry")),
        (|it| it.state.wave = 0, misfit("wave")),
        (|it| it.state.craft.y = f32::NAN, misfit("craft")),
        (|it| it.state.enemies[0].x = 9000.0, misfit("enemies")),
        (|it| it.state.enemies[0].id = it.state.targets[0].id, misfit("next_id")),
        (|it| it.state.squads.clear(), misfit("squads")),
        (|it| it.state.lives = 0, misfit("status")),
    ];
    for (spoil, refusal) in spoilers {
        let mut snapshot = good.clone();
        spoil(&mut snapshot);
        assert_eq!(kit.call(Restore(snapshot)), Err(refusal));
        assert_eq!(state(&mut kit), before);
    }
    assert_eq!(kit.call(Restore(good)), Ok(()));
    assert_eq!(state(kit.tick(100)), before);
    assert!(kit.sent().contains(&RaidEvent::SnapshotRestored));
}

#[test]
fn swaps_leave_the_game_as_it_would_have_been() {
    let (mut swapped, mut untouched) = (defender(), defender());
    (0..10).for_each(|_| _ = swapped.tick(100).swap());
    assert_eq!(state(&mut swapped), state(untouched.tick(1000)));
}
