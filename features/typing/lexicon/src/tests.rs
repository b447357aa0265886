use crate::{
    Authority, Shelf,
    catalogue::{Filter, Format, Topics},
    own,
    stock::Stock,
};
use keel_contracts::{Rng, testkit::Rig, topics::files::TextFile};
use std::collections::BTreeSet;
use typing_contracts::lexicon::{Lexicon, OwnTexts, WordTier};

fn rig() -> Rig {
    Rig::default().content(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../content/lexicon"))
}

fn stock(rig: Rig) -> Lexicon {
    rig.build::<Authority>().unwrap().get().unwrap()
}

fn prepared(text: &str) -> OwnTexts {
    let files = vec![TextFile { name: "mine.txt".into(), text: Ok(text.to_owned()) }];
    own::prepare(files)
}

fn passages(text: &str) -> Vec<String> {
    prepared(text).texts.remove(0).passages
}

#[test]
fn the_stock_has_three_thousand_words_and_three_hundred_sentences_and_passages() {
    let lexicon = stock(rig());
    let spelt = WordTier::ALL.into_iter().filter(|tier| *tier <= WordTier::Capitals);
    let words: BTreeSet<_> = spelt.flat_map(|tier| lexicon.tier(tier)).map(|word| word.to_lowercase()).collect();
    assert!(words.len() >= 3000, "{}", words.len());
    assert!(lexicon.sentences.len() + lexicon.passages.len() >= 300);
    assert_eq!(lexicon.words.len(), 10);
    assert_eq!(rig().build::<Shelf>().unwrap().get(), Some(lexicon));
}

#[test]
fn the_easy_tiers_start_with_many_letters_at_many_lengths() {
    let lexicon = stock(rig());
    for (tier, letters, lengths) in
        [(WordTier::HomeRow, 9, 5), (WordTier::TopRow, 19, 6), (WordTier::Short, 25, 3), (WordTier::Common, 26, 3)]
    {
        let words = lexicon.tier(tier).iter();
        assert_eq!(words.clone().map(|word| &word[..1]).collect::<BTreeSet<_>>().len(), letters, "{tier:?}");
        assert!(words.map(String::len).collect::<BTreeSet<_>>().len() >= lengths, "{tier:?}");
    }
}

#[test]
fn a_word_outside_its_tier_is_refused_by_name_and_line() {
    let strays = ["HomeRow:hat", "TopRow:can", "Short:a", "Common:Apple", "Long:little", "Capitals:mars"];
    let more = ["Punctuation:plain", "Numbers:5%", "Symbols:well-known", "Code:café"];
    for stray in strays.into_iter().chain(more) {
        let (tier, word) = stray.split_once(':').unwrap();
        let row = format!("{{\"more\": (tier: {tier}, lines: [\n\"\",\n\"{word}\"])}}");
        let problem = rig().overlay("words", &row).build::<Authority>().err().unwrap().remove(0);
        assert_eq!(problem.message, format!("{word:?} does not belong in the tier {tier}"));
        assert_eq!(problem.location.unwrap().line, 3);
    }
}

#[test]
fn prose_of_the_wrong_shape_and_an_emptied_tier_are_refused() {
    for (table, row, message) in [
        ("prose", r#"{"more": (kind: Phrase, lines: ["Hello there"])}"#, "this is no Phrase"),
        ("prose", r#"{"more": (kind: Sentence, lines: ["It has no end mark"])}"#, "this is no Sentence"),
        ("prose", r#"{"more": (kind: Sentence, lines: ["It isn’t plain enough."])}"#, "this is no Sentence"),
        ("prose", r#"{"more": (kind: Passage, lines: ["Too short."])}"#, "this is no Passage"),
        ("prose", r#"{"phrases": (lines: [])}"#, "there is no Phrase"),
        ("words", r#"{"code": (lines: [])}"#, "the tier Code has no words"),
    ] {
        assert_eq!(rig().overlay(table, row).build::<Authority>().err().unwrap()[0].message, message);
    }
}

#[test]
fn a_mod_adds_words_and_repeats_none() {
    let more = stock(rig().overlay("words", r#"{"more": (tier: Short, lines: ["the yurt"])}"#));
    assert_eq!(more.tier(WordTier::Short).len(), stock(rig()).tier(WordTier::Short).len() + 1);
}

#[test]
fn typography_becomes_what_a_keyboard_types() {
    let typeset = "\n\t“It’s ﬁne…”\u{a0}— she said.\u{200b}\n\n\n• 1½ cafe\u{301}s 🚀 to\u{ad}day \u{1a}";
    assert_eq!(passages(typeset), ["\"It's fine...\" - she said. - 1 1/2 cafés today"]);
    assert_eq!(passages("\u{1b}[1;32m№ 5\u{1b}[0m is 9 ㎞ off"), ["No 5 is 9 km off"]);
    assert_eq!(passages("Привет, мир. 你好，世界。"), ["Привет, мир. 你好，世界。"]);
}

#[test]
fn a_long_text_is_cut_into_passages_and_loses_nothing() {
    let (lexicon, mut rng) = (stock(rig()), Rng::new(5));
    let unspaced = vec!["字".to_owned()];
    for round in 0..60 {
        let (pieces, joint) = [(&lexicon.sentences, " "), (&lexicon.phrases, " "), (&unspaced, "")][round % 3];
        let count = if joint.is_empty() { 120 + rng.below(1500) } else { 15 + rng.below(80) };
        let text = (0..count).map(|_| rng.pick(pieces).unwrap().as_str()).collect::<Vec<_>>().join(joint);
        let cut = passages(&text);
        assert_eq!(cut.join(joint), text);
        assert!(cut.iter().all(|passage| (120..=400).contains(&passage.chars().count())), "{cut:?}");
        assert!(pieces != &lexicon.sentences || cut.iter().all(|passage| passage.ends_with(['.', '!', '?'])));
    }
}

#[test]
fn a_file_with_nothing_to_type_says_why() {
    for (text, cause) in [(" \n\n---\n", "no words"), ("{\\rtf1 hi}", "rich text"), ("one\ncaf\u{fffd}", "line 2")] {
        let own = prepared(text);
        assert!(own.texts.is_empty() && own.problems[0].starts_with("mine.txt") && own.problems[0].contains(cause));
    }
}

#[test]
fn the_library_filters_by_format_topic_tier_and_every_word_of_a_search() {
    let kit = rig().build::<Shelf>().unwrap();
    let find = |format, tier, topic: Option<&str>, search: &str| {
        let filter = Filter { format, tier, topic: topic.map(str::to_owned), search: search.to_owned() };
        let found = filter.find(&kit.given::<Stock>().0, kit.given::<Topics>());
        found.into_iter().map(|entry| entry.text).collect::<Vec<_>>()
    };
    let (sentence, home_row) = (Some(Format::Sentence), Some(WordTier::HomeRow));
    assert_eq!(find(sentence, None, None, " MOONS  three"), ["Three moons hung over the ridge."]);
    assert_eq!(find(sentence, home_row, Some("animals"), "ice"), ["Penguins slid across the ice."]);
    assert_eq!(find(Some(Format::Word), home_row, None, "").len(), 73);
    assert_eq!(find(Some(Format::Word), None, None, "query"), ["query"]);
    assert!(find(None, None, Some("space"), "penguin").is_empty());
    for topic in &kit.given::<Topics>().0 {
        assert!(find(sentence, None, Some(&topic.id), "").len() >= 5, "{}", topic.name);
    }
}
