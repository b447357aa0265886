//! Dials, and the sets that keep them.

use super::*;

const SETS: u32 = 4;

fn import(fight: &mut Fight, ron: &str) {
    act(fight, "text", Action::Edit(ron.to_owned()));
    click(fight, "import");
}

#[test]
fn a_dial_changes_the_game_until_it_is_reset() {
    let mut fight = open(1);
    for group in ["Movement", "Gunfeel", "Kinetic Flow", "Melee"] {
        click(&mut fight, &format!("panel.{group}"));
    }
    act(&mut fight, "dial.melee.lunge", Action::Slide(3.0));
    click(&mut fight, "close");
    fight.tap(Key::KeyB).tick(40);
    let stop = fight.pose(fight.player).position;
    assert!((7.2..7.9).contains(&-stop.z), "three times the razors' 2.4 m, not {stop}");
    click(fight.tap(Key::KeyO), "reset.melee.lunge");
    assert_eq!(turned(&fight), []);
}

#[test]
fn dials_export_import_and_keep_under_a_name() {
    let mut fight = open(SETS);
    import(&mut fight, r#"{"singularity.overclock_combo": 3, "melee.speed": 1.5,}"#);
    let both = turned(&fight);
    click(&mut fight, "export");
    assert_eq!(
        text(&mut fight, "text"),
        r#"(dials: {"melee.speed": 1.5, "singularity.overclock_combo": 3.0}, guns: {})"#
    );

    act(&mut fight, "name", Action::Edit(" v1.2 quick ".to_owned()));
    click(&mut fight, "save");
    import(&mut fight, "{}");
    assert_eq!(turned(&fight), []);
    click(&mut fight, "load.v1.2 quick");
    assert_eq!(turned(&fight), both);
    click(&mut fight, "delete.v1.2 quick");
    click(&mut fight, "delete.v1.2 quick");
    assert!(screen(&mut fight).unwrap().root.find("lab.load.v1.2 quick").is_none());
}

#[test]
fn bad_ron_gets_its_place_and_a_fix_and_loses_nothing() {
    let mut fight = open(SETS);
    import(&mut fight, r#"{"melee.speed": 1.5}"#);
    let cases = [
        ("{\"melee.reach\": 2,\n \"melee.lugne\": 2}", "Line 2, column 17", r#"did you mean "melee.lunge"?"#),
        (r#"{"melee.lunge": 99}"#, "Line 1, column 17", "from 0 to 3"),
        (r#"{"melee.lunge": NaN}"#, "Line 1, column 17", ""),
        (r#"{"melee.lunge": 1, "melee.lunge": 2}"#, "Line 1, column", "remove"),
        (r#"{"melee.lunge": "far"}"#, "Line 1, column 17", ""),
        (r#"{"melee.lunge" 2"#, "Line 1, column", ""),
        ("[1, 2]", "Line 1, column 1", ""),
        (r#"(dials: {"melee.lunge": 99})"#, "Line 1, column 25, at `99})`", "from 0 to 3"),
        (r#"(guns: {"W1": (gun: "auto_adaptiv")})"#, "Line 1, column 21", "auto_adaptive"),
        (r#"(guns: {"Wrist": (gun: "auto_adaptive")})"#, "Line 1, column 24", "W4"),
        (r#"(guns: {"W1": (gun: "hc_adaptive", overrides: (optic: ScopeLong))})"#, "Line 1, column 47", "optics"),
        (r#"(guns: {"W1": (gun: "hc_adaptive", overrides: (magazin: 3))})"#, "Line 1, column 48", "magazine"),
    ];
    for (ron, place, fix) in cases {
        import(&mut fight, ron);
        let said = text(&mut fight, "status");
        assert!(said.starts_with(place) && said.split_once("Fix: ").is_some_and(|(_, it)| it.contains(fix)), "{said}");
        assert_eq!((text(&mut fight, "text"), turned(&fight)), (ron.to_owned(), vec![("melee.speed".to_owned(), 1.5)]));
    }
}

#[test]
fn the_ruleset_and_levels_are_set() {
    let mut fight = open(2);
    act(&mut fight, "ruleset", Action::Select(2));
    act(&mut fight, "difficulty", Action::Select(1));
    act(&mut fight, "player-level", Action::Slide(12.0));
    act(&mut fight, "recommended-level", Action::Slide(17.0));
    let (ruleset, difficulty) = (Ruleset::Ladder, Difficulty::Veteran);
    assert_eq!(fight.state::<Encounter>(), Encounter { ruleset, difficulty, recommended_level: 17, player_level: 12 });
}

#[test]
fn counterweight_dials_are_on_heavy_guns_alone_and_travel_in_a_set_with_the_dials() {
    let mut fight = open(0);
    let overrides = |fight: &mut Fight| {
        fight.tick(3);
        let kit = fight.told::<firehand::Rack>(fight.player).unwrap().0.remove(&Seat::W1).unwrap();
        (kit.gun, kit.overrides.tip_settle, kit.overrides.kickback, kit.overrides.stability)
    };
    click(&mut fight, "override");
    assert!(screen(&mut fight).unwrap().root.find("lab.kickback").is_none());
    click(&mut fight, "cancel");
    draft(&mut fight, "heavy_adaptive");
    for (id, value) in [("tip-settle", 0.9), ("kickback", 0.5), ("stability", 2.0)] {
        act(&mut fight, id, Action::Slide(value));
    }
    click(&mut fight, "ok");
    let heavy = ("heavy_adaptive".to_owned(), Some(0.9), Some(0.5), Some(2.0));
    assert_eq!(overrides(&mut fight), heavy);

    act(fight.request(Errand::Turn { dial: "melee.lunge".to_owned(), value: 2.0 }), "tabs", Action::Select(SETS));
    click(&mut fight, "export");
    let exported = text(&mut fight, "text");
    let gun = r#"(gun: "heavy_adaptive", overrides: (tip_settle: 0.9, kickback: 0.5, stability: 2.0))"#;
    assert_eq!(exported, format!(r#"(dials: {{"melee.lunge": 2.0}}, guns: {{"W1": {gun}}})"#));
    act(&mut fight, "name", Action::Edit("heavy".to_owned()));
    click(&mut fight, "save");
    import(&mut fight, "()");
    assert_eq!((overrides(&mut fight), turned(&fight)), ((heavy.0.clone(), None, None, None), vec![]));
    for back in ["undo", "load.heavy", "import"] {
        act(&mut fight, "text", Action::Edit(exported.clone()));
        if back != "undo" {
            click(&mut fight, "preset.Drum rifle");
            assert_eq!(overrides(&mut fight).0, "auto_adaptive");
        }
        click(&mut fight, back);
        assert_eq!((overrides(&mut fight), turned(&fight).len()), (heavy.clone(), 1), "{back}");
    }
    assert_eq!(fight.refusals(), []);
}
