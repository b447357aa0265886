//! Options, patches and bad content.

use super::*;
use keel_contracts::Problem;

fn problems(rig: Rig) -> Vec<Problem> {
    rig.build::<RescueRaid>().err().expect("it was accepted")
}

/// Each problem's line, and whether its message and help hold the expected words.
#[track_caller]
fn assert_problems(rig: Rig, file: &str, expected: &[(u32, &str)]) {
    let mut problems = problems(rig);
    problems.sort_by_key(|problem| problem.location.clone());
    assert_eq!(problems.len(), expected.len(), "{problems:#?}");
    for (problem, (line, words)) in problems.iter().zip(expected) {
        let location = problem.location.as_ref().unwrap();
        assert!((&*location.file, location.line) == (file, *line) && problem.to_string().contains(words), "{problem}");
        assert!(problem.help.is_some());
    }
}

#[test]
fn every_defender_option_changes_its_part() {
    let def = definition(
        r#"(preset: "defender", world_width: 4096, view_width: 304, humanoids: 6, landers: [1, 2], squad_size: 3,
            squad_intervals: [9], bombers: [7, 0], pods: [1, 2, 3, 4, 5, 6], restore_every: 0, lives: 5, smart_bombs: 1,
            award_every: 500, hyperspace_risk: 0, baiter_times: [20, 10], speed: 2, fire: 0.5, carry: 1, seed: 9)"#,
    );
    assert_eq!((def.world.width, def.view.width, def.terrain.heights.len(), def.seed), (4096.0, 304.0, 512, Some(9)));
    assert_eq!((def.targets.count, def.targets.restore_every, def.craft.capacity), (6, 0, 1));
    assert_eq!(def.craft.hyperspace.unwrap().death_chance, 0.0);
    assert_eq!(def.wave(4).squads, [Squad { kind: kind("lander"), total: 2, size: 3, interval_s: 9.0, max_active: 8 }]);
    let state = Play::new(def.clone(), 1, 0).game.state;
    assert_eq!((state.lives, state.smart_bombs, state.next_award), (5, 1, 500));
    assert_eq!((state.speed, state.fire, state.spoiler_s), (2.0, 0.5, 20.0));
    assert_eq!((state.alive(kind("bomber")), state.alive(kind("pod"))), (7, 1));
    let state = Play::new(def, 6, 0).game.state;
    assert_eq!((state.alive(kind("bomber")), state.alive(kind("pod"))), (0, 6));
}

#[test]
fn every_choplifter_option_changes_its_part() {
    let def = definition(
        r#"(preset: "choplifter", barracks: 3, hostages_per: 5, capacity: 4, sorties: 9, rescue_goal: 12,
            world_width: 1280, view_width: 320, tanks: false, jets: true, mines: false, deliver_score: 7)"#,
    );
    assert_eq!(def.sources.iter().map(|it| (it.x, it.count)).collect::<Vec<_>>(), [(265.0, 5), (530.0, 5), (795.0, 5)]);
    assert_eq!((def.craft.capacity, def.craft.lives, def.view.width), (4, 9, 320.0));
    assert!(def.zone_at(def.craft.start_x).is_some() && def.craft.start_x < 1280.0);
    assert!(matches!(
        (def.rules.objective, def.targets.delivery),
        (Objective::Rescue { goal: 12, .. }, Delivery::Zone { score: 7, .. })
    ));
    assert!(def.waves.iter().all(|wave| matches!(wave.spawners[..], [only] if only.kind == "jet")));
}

#[test]
fn a_goal_that_fewer_hostages_could_not_meet_keeps_its_proportion() {
    let def = definition(r#"(preset: "choplifter", barracks: 2)"#);
    assert!(matches!(def.rules.objective, Objective::Rescue { goal: 20, .. }));
}

#[test]
fn bad_options_are_all_reported_where_they_are_written() {
    let settings = r#"(preset: "choplifter",
        landers: [3],
        hyperspace_risk: 0.5,
        speed: NaN,
        view_width: 9000,
        rescue_goal: 65,
        barracks: 4000000000,
        lives: 0,
        sorties: 0,
    )"#;
    let expected = [
        (2, "no squads of abductors"),
        (3, "no hyperspace"),
        (4, "NaN"),
        (5, "from 16 to 2560"),
        (6, "from 0 to 64"),
        (7, "from 1 to 64"),
        (8, "from 1 to 1000"),
        (9, "mean the same"),
    ];
    assert_problems(stock().settings(settings), "settings", &expected);
    assert_problems(stock().settings(r#"(preset: "defnder")"#), "settings", &[(1, r#"did you mean "defender"?"#)]);
    assert_problems(stock().settings(r#"(preset: "defender", pods: [])"#), "settings", &[(1, "from 1 to 256")]);
    assert_problems(
        stock().settings(r#"(preset: "defender", landers: [0])"#),
        "settings",
        &[(1, "nothing to destroy")],
    );
}

#[test]
fn a_mod_patches_one_number() {
    let patch = r#"{"defender": (enemies: {"lander": (behaviour: Abductor(speed: 60))})}"#;
    let patched =
        kit(stock().overlay("presets", patch).settings(r#"(preset: "defender")"#)).given::<Chosen>().0.clone();
    let mut expected = definition(r#"(preset: "defender")"#);
    if let Behaviour::Abductor(rules) = &mut expected.preset.enemies.get_mut(&kind("lander")).unwrap().behaviour {
        rules.speed = 60.0;
    }
    assert_eq!(patched, expected);
}

#[test]
fn bad_content_is_all_reported_where_it_is_written() {
    let patch = r#"{"defender": (
        hz: 0,
        world: (width: -5),
        craft: (height: 0),
        targets: (gravity: NaN,
            delivery: Zone(score: 1, interval_s: 1, walk_speed: 1)),
        enemies: {"lander": (behaviour: Abductor(speed: 30,
            becomes: "mutnat")),
            "pod": (behaviour: Pod(max: 2))},
        waves: [(speed: 1, fire: 1, start: [
            (kind: "pod", count: 4000000000, group: 1, at: Far)])],
    )}"#;
    let expected = [
        (2, "`hz` is 0"),
        (3, "`world.width` is -5"),
        (4, "`craft.height` is 0"),
        (5, "`targets.gravity` is NaN"),
        (6, "add one to `zones`"),
        (6, "give `craft.landing`"),
        (8, r#"did you mean "mutant"?"#),
        (9, "from 3 to 1000"),
        (11, "`waves[0].start[0].count`"),
    ];
    assert_problems(stock().overlay("presets", patch), "presets.ron", &expected);
    assert_problems(stock().overlay("presets", r#"{"defender": (waves: [])}"#), "presets.ron", &[(1, "0 entries")]);
}
