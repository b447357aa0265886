//! The stock as entries that can be filtered, searched and exported.

use keel_contracts::prelude::*;
use std::collections::BTreeSet;
use typing_contracts::lexicon::{Lexicon, WordTier};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Format {
    Passage,
    Sentence,
    Phrase,
    Word,
}

pub struct Topic {
    pub id: String,
    pub name: String,
    words: BTreeSet<String>,
}

impl Topic {
    fn covers(&self, text: &str) -> bool {
        text.to_lowercase()
            .split(|letter: char| !letter.is_alphabetic())
            .any(|word| self.words.contains(word) || word.strip_suffix('s').is_some_and(|one| self.words.contains(one)))
    }
}

pub struct Topics(pub Vec<Topic>);

impl Topics {
    /// The names of a text's topics.
    pub fn of(&self, text: &str) -> Vec<&str> {
        self.0.iter().filter(|topic| topic.covers(text)).map(|topic| topic.name.as_str()).collect()
    }
}

impl Content for Topics {
    fn load(loader: &mut Loader) -> Option<Self> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Row {
            name: String,
            lines: Vec<String>,
        }
        let topic = |(id, Row { name, lines }): (&str, &Row)| {
            let words = lines.iter().flat_map(|line| line.split_whitespace()).map(str::to_lowercase).collect();
            Topic { id: id.to_owned(), name: name.clone(), words }
        };
        Some(Self(loader.table::<Row>("topics").iter().map(topic).collect()))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub text: String,
    pub format: Format,
    /// A word's.
    pub tier: Option<WordTier>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    pub format: Option<Format>,
    /// It narrows the words, when they alone are shown.
    pub tier: Option<WordTier>,
    /// A topic's id.
    pub topic: Option<String>,
    /// Each of its words must be in the text, in either case.
    pub search: String,
}

impl Filter {
    /// The longest format comes first. A word that is in several tiers is found once, in the easiest.
    pub fn find(&self, lexicon: &Lexicon, Topics(topics): &Topics) -> Vec<Entry> {
        let (search, topic) =
            (self.search.to_lowercase(), topics.iter().find(|it| Some(&it.id) == self.topic.as_ref()));
        let is_wanted = |text: &str| {
            let lower = text.to_lowercase();
            search.split_whitespace().all(|part| lower.contains(part)) && topic.is_none_or(|topic| topic.covers(text))
        };
        let prose = [
            (Format::Passage, None, &lexicon.passages),
            (Format::Sentence, None, &lexicon.sentences),
            (Format::Phrase, None, &lexicon.phrases),
        ];
        let words = lexicon.words.iter().map(|(tier, words)| (Format::Word, Some(*tier), words));
        let wanted_tier = self.tier.filter(|_| self.format == Some(Format::Word));
        let lists = prose.into_iter().chain(words).filter(|(format, tier, _)| {
            self.format.is_none_or(|wanted| wanted == *format) && (wanted_tier.is_none() || wanted_tier == *tier)
        });
        let texts = lists.flat_map(|(format, tier, texts)| texts.iter().map(move |text| (format, tier, text)));
        let entry = |(format, tier, text): (_, _, &String)| Entry { text: text.clone(), format, tier };
        let mut seen = BTreeSet::new();
        texts.filter(|(.., text)| is_wanted(text) && seen.insert(*text)).map(entry).collect()
    }
}

/// One entry to a line, so that the file can be searched as text too.
pub fn json(entries: &[Entry], topics: &Topics) -> String {
    let line = |Entry { text, format, tier }: &Entry| {
        serde_json::json!({"text": text, "format": format, "tier": tier, "topics": topics.of(text)}).to_string()
    };
    format!("{{\"version\":1,\"entries\":[\n{}\n]}}\n", entries.iter().map(line).collect::<Vec<_>>().join(",\n"))
}
