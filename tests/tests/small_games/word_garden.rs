//! Word garden, with the real keyboard, lexicon and profile.

use crate::typist::{Typist, WRONG};
use keel_contracts::topics::{
    Pause,
    input::{Focus, Key},
};
use keel_runtime::Wish;
use keel_tests::Bench;
use typing_contracts::garden::Plot;

const USUAL: f64 = 100.0;

fn plot(typist: &Typist) -> Plot {
    typist.host.view().get().unwrap()
}

fn stages(typist: &Typist) -> Vec<u8> {
    plot(typist).plants.iter().map(|plant| plant.stage).collect()
}

fn water(typist: &mut Typist) -> Vec<u8> {
    typist.click("garden.water").finish(USUAL * 1.2, None);
    stages(typist.click("garden.back"))
}

/// In the garden, after an Outpace warm-up in which the second word was missed and the fourth was slow.
fn gardener() -> (Typist, [String; 2]) {
    let mut typist = Typist::new(Wish::new("outpace"));
    let text = typist.click("outpace.fly").ahead();
    let words: Vec<_> = text.split_inclusive(' ').collect();
    typist.text(words[0], USUAL).key(WRONG, USUAL).text(&words[1..3].concat(), USUAL);
    typist.text(words[3].trim(), USUAL / 3.0).finish(USUAL, None).wait(1).come_back("word-garden", 0);
    (typist, [1, 3].map(|nth| words[nth].trim().to_owned()))
}

#[test]
fn words_that_were_missed_or_slow_in_another_game_are_planted_once() {
    let (mut typist, mut trouble) = gardener();
    trouble.sort();
    for _ in 0..2 {
        let mut planted: Vec<_> = plot(&typist).plants.into_iter().map(|plant| plant.word).collect();
        planted.sort();
        assert_eq!(planted, trouble);
        typist.come_back("word-garden", 0);
    }
}

#[test]
fn outpace_and_the_garden_record_their_runs_key_by_key() {
    let (mut typist, _) = gardener();
    typist.click("garden.water").finish(USUAL, None).click("garden.back").click("garden.gather");
    let text = typist.ahead();
    typist.text(&text[..3], USUAL).click("garden.back").come_back("starfall", 0).wait(3);
    typist.click("hub.progress").wait(1).click("progress.export").wait(120);
    let file = std::fs::read(typist.bench.path("exports/typing-history.json")).unwrap();
    let file: serde_json::Value = serde_json::from_slice(&file).unwrap();
    let (runs, recordings) = (file["runs"].as_array().unwrap(), file["recordings"].as_array().unwrap());
    let seen: Vec<_> = recordings.iter().map(|it| [&it["mode"], &it["status"]]).collect();
    assert_eq!(seen, [["Warm-up", "Completed"], ["Watering", "Completed"], ["Gathering", "Abandoned"]]);
    assert!(runs.iter().zip(recordings).all(|(run, recording)| run["tally"] == recording["tally"]));
}

#[test]
fn a_plant_grows_two_stages_a_day_and_blooms_on_the_second() {
    let (mut typist, _) = gardener();
    assert_eq!([water(&mut typist), water(&mut typist)], [[2, 2]; 2]);
    assert_eq!(water(typist.come_back("word-garden", 0)), [2, 2]);
    assert_eq!(water(typist.come_back("word-garden", 1)), [4, 4]);
    assert_eq!(plot(typist.come_back("word-garden", 2)), Plot { blooms: 2, ..Plot::default() });
}

#[test]
fn a_clock_set_back_or_far_forward_gives_nothing_and_harms_nothing() {
    let (mut typist, _) = gardener();
    water(&mut typist);
    let before = plot(&typist);
    for day in [-1, -400, 0] {
        water(typist.come_back("word-garden", day));
        assert_eq!(plot(&typist), before, "on day {day}");
    }
    assert_eq!(stages(typist.come_back("word-garden", 9000)), [2, 2]);
    // The wrong date is put right, and the garden does not wait for it to come.
    assert_eq!(water(typist.come_back("word-garden", 1)), [4, 4]);
}

#[test]
fn a_word_that_needs_another_try_joins_the_end_and_moves_no_other() {
    let (mut typist, _) = gardener();
    let line = typist.click("garden.water").ahead();
    let words: Vec<_> = line.split(' ').collect();
    let on_line = |typist: &mut Typist| Vec::from_iter(typist.texts().into_iter().filter(|(.., size)| *size == 32.0));
    let before = on_line(&mut typist);
    typist.text(&words[0][..1], USUAL).key(WRONG, USUAL).text(&words[0][1..], USUAL);
    typist.key(' ', USUAL).text(words[1], 30.0);
    assert_eq!(typist.ahead(), format!(" {} {} {} {}", words[2], words[3], words[0], words[1]));
    assert_eq!(stages(&typist), [0, 0]);
    let after = on_line(&mut typist);
    assert_eq!((after.len(), &after[..4]), (6, &before[..]));
    assert_eq!(stages(typist.finish(USUAL, None)), [2, 2]);
}

#[test]
fn losing_the_window_in_the_middle_of_a_word_does_not_make_it_slow() {
    let (mut typist, _) = gardener();
    let line = typist.click("garden.water").ahead();
    typist.text(&line[..1], USUAL).host.post(&Focus { focused: false });
    assert_eq!(typist.wait(2).text(&line[1..2], USUAL).wait(600).ahead(), line[1..]);
    assert_eq!(typist.click("menu.resume").text(&line[1..], USUAL).ahead(), "");
    assert_eq!(stages(&typist), [2, 2]);
}

#[test]
fn ending_a_round_from_the_pause_menu_closes_it() {
    let (mut typist, _) = gardener();
    typist.click("garden.water").tap(Key::Escape).wait(1);
    assert_eq!(typist.host.view().claimants::<Pause>().len(), 1);
    assert_eq!(typist.click("garden.back").host.view().claimants::<Pause>(), []);
}

#[test]
fn a_new_player_gathers_seeds_by_keys_alone() {
    let mut typist = Typist::new(Wish::new("word-garden"));
    let line = typist.click("garden.gather").ahead();
    let bench = Bench::new();
    let (first, _) = line.split_once(' ').unwrap();
    let steps = format!(
        r#"[
            Expect(Text("Nothing is planted yet")), Tap("Enter"), Type({:?}), Wait(2), Type("1"), Type({:?}),
            Until(Text("New seeds: {first}"), 90), Tap("Enter"), Wait(2),
            Expect(Text("1 plant can grow today")), Expect(Focused("garden.water")),
            Click("garden.menu"), Until(Widget("menu.quit"), 3),
        ]"#,
        &line[..1],
        &line[1..],
    );
    bench.write("script.ron", steps);
    bench.keel(&["run", "word-garden", "--script", "script.ron"]).succeeded();
}
