use crate::{
    academy::{Blocker, Keys},
    content::Tables,
    grounds::{Activity, Grounds, Underway},
    logbook::{Logbook, ONLY},
};
use keel_contracts::{
    Record,
    testkit::{Kit, Rig},
    topics::{
        Toast,
        ui::{Action, UiAction},
    },
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use typing_contracts::{
    clearing::Clearings,
    keyboard::{Keystroke, Stroke},
    keys::Evidence,
    layout::{Finger, Hand, Layout},
    lexicon::{Lexicon, OwnText, OwnTexts, WordTier},
    measure::Tally,
    passage::Sprinted,
    practice::Practise,
    run::{Dropped, Finish, Format, Receipt},
};

fn rig() -> Rig {
    Rig::default().content(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../content/training"))
}

fn kit() -> Kit<Grounds> {
    rig().build().unwrap()
}

/// A minute of typing.
fn tally(wpm: u32, percent: u32) -> Tally {
    Tally { correct: wpm * 5, typed: (wpm * 500).div_euclid(percent), active_ms: 60_000 }
}

/// Starts an exercise whose text is "go", and types it.
fn type_go(kit: &mut Kit<Grounds>, id: &str) -> Option<Result<Receipt, Dropped>> {
    kit.set(&Lexicon { passages: vec!["go".to_owned()], ..Lexicon::default() });
    kit.send(UiAction { id: id.to_owned(), kind: Action::Click });
    for letter in "go".chars() {
        kit.send(Keystroke { stroke: Stroke::Char(letter), is_shifted: false, is_repeat: false, sub_tick: 0.0 });
        kit.tick(12).swap();
    }
    let Activity::Reading(report) = &kit.feature().activity else { panic!("the run has not ended") };
    report.answer.clone()
}

#[test]
fn twenty_one_groups_in_four_stages_teach_every_key_once() {
    let kit = kit();
    let tables = kit.given::<Tables>();
    assert_eq!((tables.groups.len(), tables.groups.chunk_by(|a, b| a.1.stage == b.1.stage).count()), (21, 4));
    assert_eq!((tables.lessons.len(), tables.lessons.chunk_by(|a, b| a.1.wing == b.1.wing).count()), (20, 5));
    let keys: Vec<_> = tables.groups.iter().flat_map(|(_, group)| group.keys_on(&Layout::default())).collect();
    assert_eq!((keys.len(), BTreeSet::from_iter(&keys).len()), (94, 94));
}

#[test]
fn each_key_has_its_touch_typing_finger_and_shift_is_in_the_other_hand() {
    let spot = |key| Layout::default().spot(key).unwrap();
    for (keys, finger) in [
        ("`1qaz", (Hand::Left, Finger::Little)),
        ("2wsx", (Hand::Left, Finger::Ring)),
        ("3edc", (Hand::Left, Finger::Middle)),
        ("4rfv5tgb", (Hand::Left, Finger::Index)),
        ("6yhn7ujm", (Hand::Right, Finger::Index)),
        ("8ik,", (Hand::Right, Finger::Middle)),
        ("9ol.", (Hand::Right, Finger::Ring)),
        ("0p;/-['=]\\", (Hand::Right, Finger::Little)),
    ] {
        keys.chars().for_each(|key| assert_eq!(spot(key).finger(), finger, "{key}"));
    }
    assert_eq!(['A', '?', 'a'].map(|key| spot(key).shift_hand()), [Some(Hand::Right), Some(Hand::Left), None]);
}

#[test]
fn one_weak_key_holds_a_group_back_whatever_the_average() {
    let kit = kit();
    let academy = &kit.given::<Tables>().rules.academy;
    let evidence = |right, presses| Evidence { presses, right, ..Evidence::default() };
    let known = Keys::from([
        ('a', evidence(900, 900)),
        ('b', evidence(18, 20)),
        ('q', evidence(89, 100)),
        ('z', evidence(11, 11)),
    ]);
    assert_eq!(academy.blockers(&['a', 'b'], &known, Some(0.95)), []);
    assert_eq!(
        academy.blockers(&['a', 'q', 'z', 'x'], &known, Some(0.949)),
        [Blocker::Unpractised(vec!['z', 'x']), Blocker::Shaky(vec!['q']), Blocker::CleanDrill]
    );
}

#[test]
fn stars_go_by_the_ratio_to_ones_own_baseline() {
    let kit = kit();
    let school = &kit.given::<Tables>().rules.school;
    assert_eq!(school.stars(tally(24, 100), Some(18.0)), 3);
    assert_eq!(school.stars(tally(116, 100), Some(100.0)), 3);
    assert_eq!(school.stars(tally(106, 100), Some(100.0)), 2);
    assert_eq!(school.stars(tally(130, 100), None), 1);
    assert_eq!([96, 92, 85].map(|percent| school.stars(tally(60, percent), Some(30.0))), [2, 1, 0]);
}

#[test]
fn a_suggested_drill_is_on_exactly_what_was_named_and_makes_up_no_word() {
    let words = ["quiet", "quay", "zone", "ukulele", "river"].map(str::to_owned).into();
    let lexicon = Lexicon { words: BTreeMap::from([(WordTier::Common, words)]), ..Lexicon::default() };
    let text = |wanted| {
        let mut kit = kit();
        kit.set(&lexicon).send(wanted).get::<Underway>().unwrap().text
    };
    let pair = text(Practise::Keys(vec!["uk".to_owned()]));
    assert_eq!(BTreeSet::from_iter(pair.split(' ')), BTreeSet::from(["uk", "ukulele"]));
    let words = text(Practise::Words(vec!["rhythm".to_owned(), "yacht".to_owned()]));
    assert!(words.split(' ').step_by(2).take(4).eq(["rhythm", "yacht", "rhythm", "yacht"]), "{words}");
    assert!(!text(Practise::Keys(Vec::new())).is_empty());
}

#[test]
fn a_fast_typist_skips_the_home_row_but_not_untried_keys_or_the_adaptive_nodes() {
    let kit = kit();
    let Tables { rules, lessons, .. } = kit.given();
    let next = |grades: &BTreeMap<_, _>, wpm| rules.school.recommend(lessons, grades, wpm).unwrap().0.as_str();
    let fresh = BTreeMap::new();
    assert_eq!([None, Some(110.0), Some(200.0)].map(|wpm| next(&fresh, wpm)), ["home-row", "numbers", "numbers"]);
    let tried = BTreeMap::from(["numbers", "symbols", "code"].map(|id| (id.to_owned(), 1)));
    assert_eq!(next(&tried, Some(200.0)), "trouble-keys");
    let grades = BTreeMap::from([("home-row".to_owned(), 1)]);
    assert_eq!(next(&grades, None), "top-row");
}

#[test]
fn a_run_goes_on_through_a_swap() {
    let mut kit = kit();
    kit.provide(|run: &Finish| {
        assert_eq!(run.tally, Tally { correct: 2, typed: 2, active_ms: 200 });
        Ok(Receipt::default())
    });
    assert!(type_go(&mut kit, "check.quote").unwrap().is_ok());
}

#[test]
fn a_players_own_text_is_a_drill_and_so_sets_no_best() {
    let mut kit = kit();
    kit.provide(|run: &Finish| Ok(Receipt { is_best: run.format != Format::Drill, ..Receipt::default() }));
    let texts = vec![OwnText { name: "easy.txt".to_owned(), passages: vec!["go".to_owned()] }];
    kit.set(&OwnTexts { texts, ..OwnTexts::default() });
    let bests = ["check.quote", "own-text.easy.txt"].map(|id| type_go(&mut kit, id).unwrap().unwrap().is_best);
    assert_eq!(bests, [true, false]);
}

#[test]
fn a_dropped_run_is_neither_kept_nor_announced() {
    let mut kit = kit();
    kit.provide(|_: &Finish| Err(Dropped::Implausible("Too fast.".to_owned())));
    assert!(type_go(&mut kit, "check.quote").unwrap().is_err());
    assert_eq!(kit.stored::<Logbook>(ONLY), None);
    assert_eq!(kit.sent::<Sprinted>(), []);
}

#[test]
fn a_logbook_from_a_newer_release_is_left_alone() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Newer(u8);

    impl Record for Newer {
        const COLLECTION: &str = Logbook::COLLECTION;
        const VERSION: u32 = 2;
    }

    let mut kit = kit();
    kit.store(ONLY, Some(&Newer(7))).provide(|_: &Finish| Ok(Receipt::default()));
    assert!(
        matches!(type_go(&mut kit, "check.quote"), Some(Err(Dropped::Unsaved(why))) if why.contains("newer release"))
    );
    kit.send(UiAction { id: "own-passage.mine.txt".to_owned(), kind: Action::Slide(2.0) });
    assert_eq!(kit.stored(ONLY), Some(Newer(7)));
    assert_eq!(kit.sent::<Toast>().len(), 2);
    assert_eq!((kit.set(&Clearings(1)).tick(1).stored(ONLY), kit.sent::<Toast>().len()), (Some(Newer(7)), 1));
}

#[test]
fn clearing_the_profile_takes_certificates_and_stars() {
    let earned =
        Logbook { certified: ["marks".into()].into(), stars: [("code".into(), 2)].into(), ..Logbook::default() };
    let mut kit = kit();
    kit.store(ONLY, Some(&earned)).feature().logbook = earned.clone();
    assert_eq!(kit.set(&Clearings(1)).tick(1).stored::<Logbook>(ONLY), None);
    assert_eq!(kit.feature().logbook, Logbook::default());
}

#[test]
fn a_curriculum_that_cannot_be_typed_is_refused() {
    for (table, row, message) in [
        ("academy", r#"{"marks": (keys: "!é")}"#, "no key to teach types 'é'"),
        ("academy", r#"{"marks": (keys: "!f")}"#, "'f' is taught twice"),
        ("academy", r#"{"marks": (keys: "")}"#, "a drill needs two keys"),
        ("school", r#"{"code": (material: Words([]))}"#, "it has nothing to type"),
        ("rules", "(academy: (key_accuracy: 90))", "90 is out of range for `academy.key_accuracy`"),
    ] {
        assert_eq!(rig().overlay(table, row).build::<Grounds>().err().unwrap()[0].message, message);
    }
}
