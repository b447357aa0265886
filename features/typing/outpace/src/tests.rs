use crate::{
    chase::Chase,
    content::{Rules, Tables},
    cue::Cue,
    game::Game,
    report::Best,
    run::Run,
    text,
};
use keel_contracts::{
    Rng,
    testkit::{Kit, Rig},
    topics::ui::{Action, UiAction},
};
use typing_contracts::{
    clearing::Clearings,
    keyboard::{Keystroke, Stroke},
    keys::KeyModel,
    outpace::Flight,
    profile::Profile,
};

fn rig() -> Rig {
    Rig::default().content(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../content/outpace"))
}

fn with_rules(test: impl FnOnce(&Rules)) {
    test(&rig().build::<Game>().unwrap().given::<Tables>().rules);
}

fn words(rules: &Rules) -> Vec<&str> {
    rules.spare_words.iter().map(String::as_str).collect()
}

/// A run by a typist whose keys come evenly, at `pace` times their usual speed. A `slip_every` of 0 is never.
fn play(usual_wpm: f32, pace: f32, slip_every: u32, rules: &Rules) -> Run {
    let mut run = Run::new(usual_wpm, &KeyModel::default(), &words(rules), rules, &mut Rng::new(1));
    let (mut keys, mut next) = (0_u32, 0.0);
    while !run.is_over() {
        if next < 1.0 {
            keys += 1;
            let letter = if keys.is_multiple_of(slip_every) { '§' } else { run.line.ahead().next().unwrap() };
            run.write(letter, next, rules);
            next += 720.0 / (usual_wpm * pace);
        } else {
            run.tick(rules);
            next -= 1.0;
        }
    }
    run
}

fn cleared(usual_wpm: f32, pace: f32, slip_every: u32, rules: &Rules) -> usize {
    play(usual_wpm, pace, slip_every, rules).chase.unwrap().cleared()
}

/// A player who misses `i` most and then `o`, and is slowest from `e` to `r`.
fn hands() -> KeyModel {
    let mut model = KeyModel::default();
    for nth in 0..12 {
        model.note(None, 'i', nth % 2 == 0, Some(200));
        model.note(None, 'o', nth % 4 != 0, Some(200));
        model.note(Some('e'), 'r', true, Some(600));
        model.note(Some('t'), 'h', true, Some(100));
        model.note(None, '#', false, None);
    }
    model
}

#[test]
fn it_is_the_same_run_at_20_and_150_wpm_for_the_same_pace_and_accuracy() {
    with_rules(|rules| {
        for (pace, slip_every) in [0.85, 1.0, 1.15].into_iter().flat_map(|pace| [0, 50, 20].map(|every| (pace, every)))
        {
            let [slow, fast] = [20.0, 150.0].map(|wpm| cleared(wpm, pace, slip_every, rules));
            assert!(slow.abs_diff(fast) <= 1, "{slow} and {fast} skies at {pace}, slipping every {slip_every}");
        }
    });
}

#[test]
fn typing_faster_than_usual_goes_further_and_slipping_goes_less_far() {
    with_rules(|rules| {
        for wpm in [20.0, 60.0, 150.0] {
            let usual = cleared(wpm, 1.0, 0, rules);
            assert!(cleared(wpm, 1.12, 0, rules) > usual && cleared(wpm, 1.0, 15, rules) < usual);
            assert_eq!(cleared(wpm, 1.4, 0, rules), 10);
        }
    });
}

#[test]
fn a_run_lasts_about_three_minutes_at_most() {
    with_rules(|rules| {
        let mut rng = Rng::new(3);
        for _ in 0..12 {
            let run = play(rng.range(10.0, 200.0), rng.range(1.0, 1.2), 0, rules);
            assert!(run.line.tally().active_ms < 190_000, "{:?}", run.line.tally());
        }
    });
}

#[test]
fn a_sky_is_18_seconds_of_text_at_a_pace_that_rises_from_80_to_134_percent() {
    with_rules(|rules| {
        let first_sky = |wpm| (0..).find(|position| Chase::new(wpm, rules).sky_of(*position) == 1);
        assert_eq!([20.0, 150.0].map(first_sky), [Some(24), Some(180)]);
        let run = play(100.0, 1.4, 0, rules);
        let asked: Vec<_> = run.timeline.iter().map(|sky| sky.asked_wpm.unwrap().round()).collect();
        assert_eq!(asked, [80.0, 86.0, 92.0, 98.0, 104.0, 110.0, 116.0, 122.0, 128.0, 134.0]);
        assert!(run.line.is_finished());
        assert_eq!(run.chase.unwrap().score(rules), 11_500);
    });
}

#[test]
fn costs_and_rewards_are_in_characters_and_the_lead_cannot_be_banked() {
    with_rules(|rules| {
        // The night types four characters a second, and then 4.3.
        let mut chase = Chase::new(60.0, rules);
        let is_near = |chase: &Chase, seconds: f32| (chase.lead_seconds() - seconds).abs() < 0.001;
        assert!(is_near(&chase, 4.0));
        assert!(!chase.slip(rules) && is_near(&chase, 3.5));
        chase.reward(rules);
        assert!(is_near(&chase, 3.75));
        assert!((0..71).all(|_| !chase.advance(rules)) && is_near(&chase, 5.0));
        assert!(chase.wait(5.0, rules) && chase.lights == 2 && is_near(&chase, 2.5));
        assert!(chase.advance(rules) && is_near(&chase, 11.0 / 4.3 + 0.5));
    });
}

#[test]
fn weak_keys_and_slow_pairs_take_turns_as_the_focus() {
    with_rules(|rules| {
        let foci = text::foci(&hands(), &words(rules), 4);
        assert_eq!(foci, ["i", "er", "o", "er"].map(|focus| Some(focus.to_owned())));
    });
}

#[test]
fn only_a_clean_word_with_the_focus_pushes_the_night_back() {
    with_rules(|rules| {
        let mut run = Run::new(150.0, &hands(), &words(rules), rules, &mut Rng::new(2));
        let mut bonuses = 0;
        for nth in 0..24 {
            let word = run.line.words_ahead()[0].text.clone();
            let is_clean = nth % 3 != 2;
            let keys = format!("{}{word} ", if is_clean { "" } else { "§" });
            let cues: Vec<_> = keys.chars().flat_map(|letter| run.write(letter, 0.0, rules)).collect();
            assert_eq!(cues.contains(&Cue::Bonus), is_clean && word.contains('i'), "{word}");
            bonuses += usize::from(cues.contains(&Cue::Bonus));
        }
        assert!(bonuses > 2);
    });
}

#[test]
fn the_warm_up_is_always_45_characters() {
    with_rules(|rules| {
        assert!((0..200).all(|seed| Run::warm_up(&words(rules), rules, &mut Rng::new(seed)).line.characters() == 45));
    });
}

#[test]
fn a_run_goes_on_through_a_swap_and_a_held_key_types_once() {
    let mut kit: Kit<Game> = rig().build().unwrap();
    kit.set(&Profile { usual_wpm: Some(60.0), ..Profile::default() }).tick(1);
    kit.send(UiAction { id: "outpace.fly".to_owned(), kind: Action::Click });
    let text = kit.get::<Flight>().unwrap().ahead;
    for (letter, is_repeat) in text.chars().zip([false, false, true]) {
        kit.send(Keystroke { stroke: Stroke::Char(letter), is_shifted: false, is_repeat, sub_tick: 0.0 })
            .frame()
            .swap();
    }
    let flight = kit.tick(60).get::<Flight>().unwrap();
    assert!(flight.ahead.starts_with(&text[2..]) && (flight.lead_seconds - 3.5).abs() < 0.001, "{flight:?}");
}

#[test]
fn a_rule_that_would_break_the_race_is_refused_with_its_place() {
    let problems = rig().overlay("rules", "(first_pace: 0)").build::<Game>().err().unwrap();
    let problem = problems[0].to_string();
    assert!(problem.contains("rules.ron:1") && problem.contains("from 0.1 to 3"), "{problem}");
}

#[test]
fn clearing_the_profile_takes_the_best_score_once() {
    let (mut kit, best) = (rig().build::<Game>().unwrap(), Best { score: 900, skies: 1 });
    assert_eq!(kit.store("best", Some(&best)).set(&Clearings(1)).tick(1).stored::<Best>("best"), None);
    assert_eq!(kit.store("best", Some(&best)).swap().set(&Clearings(1)).tick(1).stored("best"), Some(best));
}
