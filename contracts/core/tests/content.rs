//! Tables, overlays and the places of their problems.

use keel_contracts::{
    content::Place,
    prelude::*,
    testkit::{Kit, Rig},
};
use proptest::{
    collection, option,
    prelude::*,
    test_runner::{Config, RngSeed},
};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
enum Drive {
    #[default]
    Sail,
    Engine {
        power: u32,
        fuel: u32,
    },
    Oars {
        count: u32,
    },
}

/// It does not deny unknown fields, and the loader must.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
struct Ship {
    speed: u32,
    drive: Drive,
    guns: Vec<u32>,
    crew: BTreeMap<String, u32>,
    escort: Option<String>,
    boat: Option<Box<Ship>>,
}

struct Ships(BTreeMap<String, Ship>);

impl Content for Ships {
    fn load(loader: &mut Loader) -> Option<Self> {
        let ships = loader.table::<Ship>("ships");
        for (id, ship) in ships.iter() {
            ship.escort.iter().for_each(|escort| _ = loader.lookup(&ships, escort, &ships.place(id).field("escort")));
        }
        Some(Self(ships.into_map()))
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Harbour;

impl Feature for Harbour {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Ships>();
    }
}

const SLOOP: &str = r#"{
    "sloop": Ship(speed: 5, drive: Engine(power: 1, fuel: 2), guns: [1, 2], crew: {"cook": 1}, boat: Some((speed: 1))),
}"#;

fn sloop_under(overlay: &str) -> Ship {
    let rig = Rig::default().file("ships", SLOOP).overlay("ships/mod", &format!(r#"{{"sloop": {overlay}}}"#));
    rig.build::<Harbour>().unwrap().given::<Ships>().0["sloop"].clone()
}

fn problems(rig: Rig) -> Vec<String> {
    rig.build::<Harbour>().map(|_: Kit<_>| ()).unwrap_err().iter().map(ToString::to_string).collect()
}

#[test]
fn an_overlay_merges_structs_and_maps_and_replaces_the_rest() {
    let crew = |entries: &[(&str, u32)]| entries.iter().map(|(name, count)| (name.to_string(), *count)).collect();
    let boat = |speed, guns: &[u32]| Some(Box::new(Ship { speed, guns: guns.to_vec(), ..Ship::default() }));
    let (drive, guns) = (Drive::Engine { power: 1, fuel: 2 }, vec![1, 2]);
    let sloop = Ship { speed: 5, drive, guns, crew: crew(&[("cook", 1)]), escort: None, boat: boat(1, &[]) };
    for (overlay, expected) in [
        ("Ship(speed: 9)", Ship { speed: 9, ..sloop.clone() }),
        ("(speed: 9)", Ship { speed: 9, ..sloop.clone() }),
        ("()", sloop.clone()),
        ("(guns: [7])", Ship { guns: vec![7], ..sloop.clone() }),
        (r#"(crew: {"mate": 2})"#, Ship { crew: crew(&[("cook", 1), ("mate", 2)]), ..sloop.clone() }),
        ("(drive: Engine(fuel: 8))", Ship { drive: Drive::Engine { power: 1, fuel: 8 }, ..sloop.clone() }),
        ("(drive: Oars(count: 4))", Ship { drive: Drive::Oars { count: 4 }, ..sloop.clone() }),
        ("(drive: Sail, boat: None)", Ship { drive: Drive::Sail, boat: None, ..sloop.clone() }),
        ("(boat: (guns: [3]))", Ship { boat: boat(1, &[3]), ..sloop.clone() }),
        ("(boat: Some((guns: [3])))", Ship { boat: boat(1, &[3]), ..sloop.clone() }),
    ] {
        assert_eq!(sloop_under(overlay), expected, "{overlay}");
    }
}

#[test]
fn a_problem_points_at_the_file_that_caused_it() {
    for (overlay, says) in [
        ("{\n\"sloop\": (speed: \"fast\")}", "whole number\n  --> ships/mod.ron:2:18"),
        ("{\n\"sloop\": (speed: 1, gnus: [])}", "no field named `gnus`\n  --> ships/mod.ron:2:"),
        ("{\n\"sloop\": (escort: \"slop\")}", "no row named \"slop\" in the table `ships`\n  --> ships/mod.ron:2:19"),
        ("{\n\"raft\": (drive: Oars())}", "the field `count` is missing in `Oars`\n  --> ships/mod.ron:2:"),
    ] {
        let found = problems(Rig::default().file("ships", SLOOP).overlay("ships/mod", overlay));
        assert!(found.len() == 1 && found[0].contains(says), "{found:#?}");
    }
}

#[test]
fn a_misspelt_field_is_found_past_its_look_alikes() {
    let table = "{\"sloop\": (\n// Not too spee.\nspeed: 1, escort: \"spee\",\nspee: 2)}";
    let expected = "no field named `spee`\n  --> ships.ron:4:1\n  help: correct its spelling, or remove it";
    assert_eq!(problems(Rig::default().file("ships", table)), [expected]);
}

#[test]
fn a_table_that_is_missing_misnamed_or_malformed_is_a_problem() {
    let table = || Rig::default().file("ships", SLOOP);
    for (rig, says) in [
        (Rig::default(), "ships.ron is missing"),
        (table().file("shpis", "{}"), r#"did you mean "ships"?"#),
        (table().file("ships/more", SLOOP), r#"the row "sloop" is written twice"#),
        (table().file("ships/more", "[(speed: 1)]"), "a table is a map from ids to rows"),
        (table().file("ships/more", "{1: (speed: 1)}"), "a table is a map from ids to rows"),
    ] {
        let found = problems(rig);
        assert!(found.len() == 1 && found[0].contains(says), "{found:#?}");
    }
}

/// A row's speed and its crew, where it gives them.
type Patch = (Option<u32>, Option<BTreeMap<String, u32>>);

fn tables() -> impl Strategy<Value = BTreeMap<String, Patch>> {
    let crews = collection::btree_map("[ab\"(é]", any::<u32>(), 1..3);
    collection::btree_map("[xyz]", (option::of(any::<u32>()), option::of(crews)), 0..3)
}

fn written(table: &BTreeMap<String, Patch>) -> String {
    let row = |(id, (speed, crew)): (&String, &Patch)| {
        let speed = speed.map(|speed| format!("speed: {speed}, // knots (\n")).unwrap_or_default();
        format!(
            "{id:?}: /* a row */ ({speed}{}),",
            crew.as_ref().map(|crew| format!("crew: {crew:?}")).unwrap_or_default()
        )
    };
    format!("{{{}}}", table.iter().map(row).collect::<String>())
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn an_overlay_changes_what_it_gives_and_nothing_else(base in tables(), overlay in tables()) {
        let rig = Rig::default().file("ships", &written(&base)).overlay("ships", &written(&overlay));
        let mut expected = BTreeMap::<String, Ship>::new();
        for (id, (speed, crew)) in base.into_iter().chain(overlay) {
            let ship = expected.entry(id).or_default();
            ship.speed = speed.unwrap_or(ship.speed);
            ship.crew.extend(crew.into_iter().flatten());
        }
        let kit = rig.build::<Harbour>().unwrap();
        prop_assert_eq!(&kit.given::<Ships>().0, &expected);
    }

    #[test]
    fn any_slip_is_read_or_else_refused_with_a_place_and_a_fix(at in 0..SLOOP.len(), cut in 0..3_usize, slip in "[\\[\\](){}:,\"'é/*#\n 1a]{0,2}") {
        let text = format!("{}{slip}{}", &SLOOP[..at], &SLOOP[(at + cut).min(SLOOP.len())..]);
        let read = Place::root("ships.ron", text.clone()).and_then(|root| root.parse::<BTreeMap<String, Ship>>());
        if let Err(problem) = read {
            prop_assert!(problem.help.is_some() && problem.location.unwrap().line as usize <= text.split('\n').count());
        }
    }
}
