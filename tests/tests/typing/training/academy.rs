use super::Typist;
use keel_contracts::topics::ui::Action;
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use typing_contracts::lexicon::Lexicon;

/// The id and the keys of each group, in order.
fn groups() -> Vec<(String, String)> {
    #[derive(serde::Deserialize)]
    struct Group {
        order: i32,
        keys: String,
    }
    let table = std::fs::read_to_string(keel_tests::root().join("content/training/academy.ron")).unwrap();
    let mut groups = Vec::from_iter(ron::from_str::<BTreeMap<String, Group>>(&table).unwrap());
    groups.sort_by_key(|(_, group)| group.order);
    groups.into_iter().map(|(id, group)| (format!("academy.{id}"), group.keys)).collect()
}

#[test]
fn every_drill_is_open_at_once_and_keeps_to_the_keys_taught_so_far() {
    let mut typist = Typist::new();
    let lexicon: Lexicon = typist.host.view().get().unwrap();
    let words: BTreeSet<_> = lexicon.words.values().flatten().map(String::as_str).collect();
    let mut pool = " ".to_owned();
    for (nth, (id, keys)) in groups().into_iter().enumerate() {
        pool += &keys;
        let text = typist.click(&id).text().unwrap();
        let items: Vec<_> = text.split(' ').collect();
        assert!(text.chars().all(|key| pool.contains(key)) && keys.chars().all(|key| text.contains(key)), "{text}");
        assert!(2 * items.iter().filter(|item| item.contains(|key| keys.contains(key))).count() >= items.len());
        assert!(items.windows(2).all(|pair| pair[0] != pair[1]), "{text}");
        assert!(nth < 3 || 2 * items.iter().filter(|item| words.contains(*item)).count() >= items.len(), "{text}");
    }
    assert_eq!(typist.click("training.back").act("layout.academy", Action::Select(3)).text(), None);
    assert!(typist.click("academy.home-index").text().unwrap().chars().all(|key| "uh ".contains(key)));
}

#[test]
fn a_slow_typist_certifies_as_a_fast_one_does_and_sees_no_speed() {
    for wpm in [22.0, 90.0] {
        let mut typist = Typist::new();
        assert!(!typist.click("academy.home-index").write("f", wpm).sees().contains("WPM"));
        typist.fly("academy.home-index", wpm);
        let results = typist.sees();
        assert!(results.contains("Group certified") && results.contains("+300 XP") && !results.contains("WPM"));
        typist.fly("academy.home-index", 200.0);
        let milestones: Vec<_> = typist.finished().iter().map(|run| run["milestones"].clone()).collect();
        assert_eq!(milestones, [json!(["GroupCertified"]), json!([])]);
    }
}

#[test]
fn a_sloppy_drill_says_which_key_is_in_the_way() {
    let mut typist = Typist::new();
    let text = typist.click("academy.home-index").text().unwrap();
    let (body, last) = text.split_at(text.len() - 1);
    let results = typist.write(&(body.replacen('j', "k", 20) + last), 200.0).sees();
    for expected in ["Not certified yet", "Still under 90%: j\"", "One drill at 95% or better"] {
        assert!(results.contains(expected), "{expected}");
    }
}

#[test]
fn certifying_the_whole_keyboard_graduates_once() {
    let mut typist = Typist::new();
    typist.fly("academy.home-index", 240.0);
    let mut runs = typist.finished();
    while runs.last().unwrap()["facts"]["groups-certified"] != 21 {
        let is_certified = runs.last().unwrap()["milestones"] != json!([]);
        typist.fly(if is_certified { "training.next" } else { "training.again" }, 240.0);
        runs.extend(typist.finished());
        assert!(runs.len() < 60);
    }
    assert_eq!(runs.last().unwrap()["milestones"], json!(["GroupCertified", "Graduated"]));
    let results = typist.sees();
    assert!(results.contains("+3,000 XP") && results.contains("ACADEMY DIPLOMA") && results.contains("On 1 Jan 2030"));
    typist.fly("academy.home-index", 240.0);
    assert_eq!(typist.finished()[0]["milestones"], json!([]));
}
