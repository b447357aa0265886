//! The lab, and the range with each optional feature left out, in the real host.

mod arms;
mod dials;
mod dummies;

use keel_contracts::topics::{
    canvas::Canvas,
    input::{Key, MouseButton},
    ui::{Action, Screen, UiAction},
};
use keel_runtime::Wish;
use keel_tests::terra::{Fight, LAG_TICKS, Plan};
use terra_contracts::{lab::*, melee::Sheaths, *};

const FEATURES: [&str; 4] = ["firehand", "melee", "singularity", "lab"];

fn relaunch(mut fight: Fight, wish: Wish) -> Fight {
    fight.host.launch(wish).unwrap();
    fight.host.show(true);
    fight.listen::<Hit>().listen::<Missed>().listen::<Refused>().tick(2).settle();
    fight.player = fight.me().body;
    fight
}

/// On bare ground, with the lab on and open at one of its tabs.
fn open(tab: u32) -> Fight {
    let fight = Plan::with(&[]).lag(LAG_TICKS).start();
    let features = [&["input-map", "combat", "omnivisor"], &FEATURES[..]].concat();
    let wish = fight.bench.experience(&format!(r#"(features: {features:?}, settings: {{"lab": (enabled: true)}})"#));
    let mut fight = relaunch(fight, wish);
    act(fight.tap(Key::KeyO), "tabs", Action::Select(tab));
    fight
}

fn screen(fight: &mut Fight) -> Option<Screen> {
    fight.frame().host.take::<Screen>().into_iter().map(|(_, screen)| screen).find(|screen| screen.id == "lab.screen")
}

/// Works a widget, which must be on the screen and enabled.
#[track_caller]
fn act(fight: &mut Fight, id: &str, kind: Action) {
    let id = format!("lab.{id}");
    assert!(screen(fight).unwrap().root.find(&id).is_some_and(|node| !node.disabled), "{id} cannot be used");
    fight.post(UiAction { id, kind }).settle();
}

#[track_caller]
fn click(fight: &mut Fight, id: &str) {
    act(fight, id, Action::Click);
}

#[track_caller]
fn text(fight: &mut Fight, id: &str) -> String {
    screen(fight).unwrap().root.find(&format!("lab.{id}")).unwrap().text.clone()
}

fn turned(fight: &Fight) -> Vec<(String, f32)> {
    fight.state::<Tuning>().0.into_iter().collect()
}

#[test]
fn the_lab_is_off_unless_the_experience_turns_it_on() {
    let mut fight = Plan::with(&FEATURES).start();
    assert_eq!(screen(fight.tap(Key::KeyO)), None);
    fight.request(Errand::Turn { dial: "melee.lunge".to_owned(), value: 2.0 }).settle();
    assert_eq!((fight.refusals(), turned(&fight)), (vec![Refusal::Unable], vec![]));
}

#[test]
fn its_key_opens_and_closes_it_and_the_body_ignores_keys_meanwhile() {
    let mut fight = open(0);
    let before = fight.me().pose.position;
    assert_eq!(fight.hold(Key::KeyW, 10).me().pose.position, before);
    assert_eq!(screen(fight.tap(Key::KeyO).tick(2)), None);
    assert_ne!(fight.hold(Key::KeyW, 10).me().pose.position, before);
    assert!(screen(fight.tap(Key::KeyO)).is_some());
}

#[test]
fn impossible_errands_are_refused() {
    let mut fight = open(0);
    let spawn = |kind: &str, distance_m| Errand::Spawn { kind: kind.to_owned(), level: 1, distance_m };
    let errands = [
        (Errand::Turn { dial: "melee.lunge".to_owned(), value: f32::NAN }, Refusal::Malformed),
        (Errand::Retune(Tuning([("melee.lunge".to_owned(), 2.0), ("x".to_owned(), 1.0)].into())), Refusal::Unknown),
        (Errand::SetEncounter(Encounter { player_level: 0, ..Encounter::default() }), Refusal::Malformed),
        (spawn("still", f32::INFINITY), Refusal::Malformed),
        (Errand::Equip { seat: Seat::W3, item: Some("claws".to_owned()) }, Refusal::Unknown),
        (
            Errand::Rearm([(Seat::W1, Overridden { gun: "sabre".to_owned(), ..Overridden::default() })].into()),
            Refusal::DoesNotFit,
        ),
        (spawn("dragon", 10.0), Refusal::Unknown),
    ];
    for (errand, why) in errands {
        assert_eq!(fight.request(errand).tick(1).refusals(), [why]);
    }
    assert_eq!(turned(fight.settle()), []);
}

/// With the overrides of a gun in W1 open.
fn draft(fight: &mut Fight, gun: &str) {
    click(fight.equip(Seat::W1, gun), "override");
}

#[test]
fn the_range_plays_with_any_one_optional_feature_left_out() {
    let optional = ["firehand", "melee", "singularity", "omnivisor", "vision", "lab"];
    for absent in optional {
        let mut fight =
            relaunch(Plan::with(&[]).start(), Wish { without: [absent.to_owned()].into(), ..Wish::new("terra-range") });
        fight.place([0.0, 0.0, -7.0].into(), 0.0).tick(30).hold(MouseButton::Left, 3).frame();
        for key in [Key::KeyB, Key::KeyV, Key::KeyE, Key::Digit4, Key::KeyO] {
            fight.tap(key).tick(15).frame();
        }
        assert!(fight.heard::<Hit>().iter().any(|hit| hit.attacker == fight.player), "without {absent}");
        assert_eq!(screen(&mut fight).is_some(), absent != "lab");
        for feature in optional {
            assert_eq!(fight.host.view().is_active(feature), feature != absent, "{feature} without {absent}");
        }
        for feature in ["combat", "range", "firehand", "melee", "singularity", "vision", "lab"] {
            assert_eq!(fight.authority().is_active(feature), feature != absent, "{feature} without {absent}");
        }
    }
}
