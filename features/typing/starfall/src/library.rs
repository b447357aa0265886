//! The words of a run: the lexicon sorted into pools, and seeded decks that deal from them.

use crate::{
    effort::Cost,
    rules::{Reads, Rules, Voice, digest},
};
use keel_contracts::prelude::*;
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};
use typing_contracts::lexicon::{Lexicon, WordTier};

/// The ladder of vocabulary. Punctuation, numbers and symbols are for drills.
const RUNGS: [WordTier; 7] = {
    use WordTier::*;
    [HomeRow, TopRow, Short, Common, Long, Capitals, Code]
};
/// The letters of the rungs that keep to part of the keyboard.
const REACHES: [&str; 2] = ["asdfghjkl", "asdfghjklqwertyuiop"];
/// The first rung with every letter.
const OPEN: usize = REACHES.len();
/// Where each family of pools starts. Phrases and sentences have one for each reach, and one for all letters.
const PHRASES: usize = RUNGS.len();
const SENTENCES: usize = PHRASES + OPEN + 1;
const PASSAGES: usize = SENTENCES + OPEN + 1;
const HANDS: usize = PASSAGES + 1;
const POOLS: usize = HANDS + Hand::BOTH.len();
/// A longer phrase would not be a scout's.
const PHRASE_WORDS: usize = 3;
/// The lengths of the words that a reading is made up with.
const WORD_KEYS: (usize, usize) = (3, 9);
/// What drops the shield of a boss that has no words of its own.
const COMMAND: Reads = Reads::Word(5, 9);
/// Each is prime and longer than any pool, so a deck that steps by it visits the whole pool.
const STRIDES: [u64; 6] = [1_000_003, 1_299_709, 2_750_159, 4_256_233, 5_800_079, 7_368_787];

/// On a QWERTY keyboard.
#[derive(Clone, Copy)]
pub enum Hand {
    Left,
    Right,
}

impl Hand {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn has(self, key: char) -> bool {
        ["qwertasdfgzxcvb", "yuiophjklnm"][self as usize].contains(key)
    }
}

/// All that a run is played from, besides its setup and inputs.
pub struct Book {
    pub rules: Rules,
    /// The pools of lone words are never empty.
    pools: [Vec<String>; POOLS],
    /// A digest of the rules and the words.
    pub edition: u64,
}

impl Book {
    /// It has no value for a lexicon with no everyday words.
    pub fn new(rules: Rules, lexicon: &Lexicon) -> Option<Self> {
        let edition = digest(&(&rules, lexicon));
        let mut pools: [Vec<String>; POOLS] = Default::default();
        let solid = |tier| lexicon.tier(tier).iter().filter(|word| !word.is_empty() && !word.contains(' ')).cloned();
        let everyday: Vec<_> = solid(WordTier::Short).chain(solid(WordTier::Common)).collect();
        if everyday.is_empty() {
            return None;
        }
        for (pool, tier) in pools.iter_mut().zip(RUNGS) {
            pool.extend(solid(tier));
            if pool.is_empty() {
                pool.clone_from(&everyday);
            }
        }
        let tidy =
            |text: &String| Some(text.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty());
        let phrases = lexicon.phrases.iter().chain(&rules.readings.phrases).filter_map(tidy);
        let sentences = lexicon.sentences.iter().chain(&rules.readings.sentences).filter_map(tidy);
        for (first, text) in phrases.map(|text| (PHRASES, text)).chain(sentences.map(|text| (SENTENCES, text))) {
            let letters = || text.chars().filter(|key| key.is_alphanumeric()).map(|key| key.to_ascii_lowercase());
            let reach = REACHES.iter().position(|reach| letters().all(|key| reach.contains(key))).unwrap_or(OPEN);
            // Home-row readings are stilted, so they stay on their own rung.
            let pools = &mut pools[first + reach..=first + if reach == 0 { 0 } else { OPEN }];
            pools.iter_mut().for_each(|pool| pool.push(text.clone()));
        }
        pools[PASSAGES].extend(lexicon.passages.iter().filter_map(tidy));
        for hand in Hand::BOTH {
            let words = everyday.iter().chain(&rules.readings.one_handed);
            let words: BTreeSet<_> = words.filter(|word| word.chars().all(|key| hand.has(key))).cloned().collect();
            pools[HANDS + hand as usize].extend(words.into_iter().filter(|word| !word.is_empty()));
        }
        // A list in the order of the alphabet would deal runs of one initial.
        let mut rng = Rng::new(0);
        for pool in &mut pools {
            (1..pool.len()).for_each(|index| pool.swap(index, rng.below(index as u32 + 1) as usize));
        }
        Some(Self { rules, pools, edition })
    }

    /// The rung for a tier that opens at this pace, on this wave.
    pub fn rung(&self, opening_wpm: f32, wave: u32) -> usize {
        let vocabulary = &self.rules.tuning.vocabulary;
        let start = vocabulary.start_wpms.iter().filter(|wpm| opening_wpm >= **wpm).count();
        (start + (wave.saturating_sub(1) / vocabulary.waves_per_rung) as usize).min(RUNGS.len() - 1)
    }
}

/// Some text, and how hard it is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reading {
    pub text: String,
    pub cost: Cost,
}

impl Reading {
    pub fn keys(&self) -> usize {
        self.text.chars().count()
    }

    pub fn ms(&self, wpm: f32) -> f32 {
        self.cost.ms(self.keys(), wpm)
    }
}

/// The first letter of each word.
pub fn initials(text: &str) -> impl Iterator<Item = char> + '_ {
    text.split(' ').filter_map(|word| word.chars().next())
}

/// Goes through each pool in a seeded order, so that nothing returns until the rest has had its turn.
#[derive(Clone, Serialize, Deserialize)]
pub struct Deck {
    pub rung: usize,
    rng: Rng,
    stride: u64,
    cursors: [u32; POOLS],
    /// The same for each voice that has spoken: in its commands, and in its lines.
    #[serde(default)]
    voices: BTreeMap<String, [u32; 2]>,
}

/// The next of the `texts` that fits, in the order that a stride visits them.
fn deal<'a>(texts: &'a [String], stride: u64, cursor: &mut u32, fits: impl Fn(&str) -> bool) -> Option<&'a str> {
    let text = |turn: u32| &texts[(u64::from(turn) * stride % texts.len() as u64) as usize];
    let turn = (0..texts.len() as u32).map(|skip| cursor.wrapping_add(skip)).find(|turn| fits(text(*turn)))?;
    *cursor = turn.wrapping_add(1);
    Some(text(turn))
}

/// Whole texts in a row, until there are enough keys. `next` is told how many more there is room for.
fn in_a_row(keys: &RangeInclusive<usize>, mut next: impl FnMut(usize) -> String) -> String {
    let mut text = next(*keys.end());
    while text.chars().count() < *keys.start() {
        text.push(' ');
        text += &next(keys.end().saturating_sub(text.chars().count()));
    }
    text
}

impl Deck {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let stride = STRIDES[rng.below(STRIDES.len() as u32) as usize];
        Self { rung: 0, stride, cursors: [(); POOLS].map(|()| rng.below(1 << 20)), voices: BTreeMap::new(), rng }
    }

    fn deal<'a>(&mut self, book: &'a Book, pool: usize, fits: impl Fn(&str) -> bool) -> Option<&'a str> {
        deal(&book.pools[pool], self.stride, &mut self.cursors[pool], fits)
    }

    fn reach(&self) -> usize {
        self.rung.min(OPEN)
    }

    /// A word of that many letters if there is one, and otherwise any that `fits`.
    pub fn word(
        &mut self,
        book: &Book,
        letters: RangeInclusive<usize>,
        fits: impl Fn(&str) -> bool,
    ) -> Option<Reading> {
        let tuning = &book.rules.tuning;
        let is_newest = self.rung <= OPEN || self.rng.chance(tuning.vocabulary.newest_share);
        let first = if is_newest { self.rung } else { OPEN + self.rng.below((self.rung - OPEN) as u32) as usize };
        let sized = |word: &str| letters.contains(&word.chars().count()) && fits(word);
        let pools = [first, self.reach()];
        let (pool, word) = (pools.iter().find_map(|pool| Some((*pool, self.deal(book, *pool, sized)?))))
            .or_else(|| pools.iter().find_map(|pool| Some((*pool, self.deal(book, *pool, &fits)?))))?;
        let rate = if RUNGS[pool] == WordTier::Code { tuning.effort.code_rate } else { 1.0 };
        let cost = Cost { rate: tuning.effort.token.rate * rate, ..tuning.effort.token };
        Some(Reading { text: word.to_owned(), cost })
    }

    /// What a kind carries, whole, if any `fits`.
    pub fn whole(&mut self, book: &Book, reads: Reads, fits: impl Fn(&str) -> bool) -> Option<Reading> {
        let effort = &book.rules.tuning.effort;
        let (family, words, cost) = match reads {
            Reads::Word(least, most) => return self.word(book, least..=most, fits),
            Reads::Phrase => (PHRASES, 2..=PHRASE_WORDS, effort.stack),
            Reads::Sentence(least, most) => (SENTENCES, least..=most, effort.line),
        };
        let text =
            self.deal(book, family + self.reach(), |text| fits(text) && words.contains(&initials(text).count()))?;
        Some(Reading { text: text.to_owned(), cost })
    }

    /// The same, but a missing phrase or sentence becomes one word, and is priced as one. It is never assembled.
    pub fn carried(&mut self, book: &Book, reads: Reads, taken: &[char]) -> Option<Reading> {
        let is_free = |text: &str| initials(text).all(|initial| !taken.contains(&initial));
        self.whole(book, reads, is_free).or_else(|| self.word(book, 0..=usize::MAX, is_free))
    }

    /// The same, though it takes an initial that is `taken` if it must.
    pub fn any(&mut self, book: &Book, reads: Reads, taken: &[char]) -> Reading {
        let reading = self.carried(book, reads, taken).or_else(|| self.carried(book, reads, &[]));
        reading.expect("a pool of words is never empty")
    }

    /// A passage of about that many keys, or else whole sentences in a row.
    pub fn prose(&mut self, book: &Book, keys: RangeInclusive<usize>) -> Reading {
        let cost = book.rules.tuning.effort.prose;
        let fits = |text: &str| keys.contains(&text.chars().count());
        if let Some(text) = (self.rung >= OPEN).then(|| self.deal(book, PASSAGES, fits)).flatten() {
            return Reading { text: text.to_owned(), cost };
        }
        let pool = SENTENCES + self.reach();
        let text = in_a_row(&keys, |room| {
            let next = self.deal(book, pool, |next| next.chars().count() <= room);
            let next = next.or_else(|| self.deal(book, pool, |_| true)).map(str::to_owned);
            next.unwrap_or_else(|| self.any(book, Reads::Word(WORD_KEYS.0, WORD_KEYS.1), &[]).text)
        });
        Reading { text, cost }
    }

    /// A voice, and this deck's places in it. It has every letter, so it is silent on the rungs that do not.
    fn voice<'a>(&mut self, book: &'a Book, id: Option<&str>) -> Option<(&'a Voice, &mut [u32; 2])> {
        let (id, voice) = book.rules.voices.get_key_value(id.filter(|_| self.rung >= OPEN)?)?;
        Some((voice, self.voices.entry(id.clone()).or_insert_with(|| [self.rng.below(1 << 20); 2])))
    }

    /// A word that drops a shield.
    pub fn command(&mut self, book: &Book, voice: Option<&str>) -> Reading {
        let (stride, cost) = (self.stride, book.rules.tuning.effort.token);
        let own =
            self.voice(book, voice).and_then(|(voice, [cursor, _])| deal(&voice.commands, stride, cursor, |_| true));
        own.map_or_else(|| self.any(book, COMMAND, &[]), |text| Reading { text: text.to_owned(), cost })
    }

    /// About that many keys in a boss's own words: one line if one fits, and otherwise several.
    pub fn speech(&mut self, book: &Book, voice: Option<&str>, keys: RangeInclusive<usize>) -> Reading {
        let stride = self.stride;
        let Some((Voice { lines, .. }, [_, cursor])) = self.voice(book, voice) else { return self.prose(book, keys) };
        let Some(shortest) = lines.iter().map(|line| line.chars().count()).min() else { return self.prose(book, keys) };
        let whole = deal(lines, stride, cursor, |line| keys.contains(&line.chars().count())).map(str::to_owned);
        let text = whole.unwrap_or_else(|| {
            in_a_row(&keys, |room| {
                let line = deal(lines, stride, cursor, |line| line.chars().count() <= room.max(shortest));
                line.expect("the shortest line fits").to_owned()
            })
        });
        Reading { text, cost: book.rules.tuning.effort.prose }
    }

    /// A word with one of the `weak` keys in it, if this rung has one that `fits`.
    pub fn tricky(&mut self, book: &Book, reads: Reads, weak: &str, fits: impl Fn(&str) -> bool) -> Option<Reading> {
        let tricky = self.whole(book, reads, |word| word.contains(|key| weak.contains(key)) && fits(word));
        tricky.or_else(|| self.whole(book, reads, fits))
    }

    /// About that many keys of such words, which take the weak keys in turn.
    pub fn probe(&mut self, book: &Book, weak: &str, keys: RangeInclusive<usize>) -> Reading {
        let (reads, mut turns) = (Reads::Word(WORD_KEYS.0, WORD_KEYS.1), weak.chars().map(String::from).cycle());
        let is_plain = |word: &str| word.chars().all(char::is_lowercase);
        let text = in_a_row(&keys, |_| {
            let word = self.tricky(book, reads, &turns.next().unwrap_or_default(), is_plain);
            word.unwrap_or_else(|| self.any(book, reads, &[])).text
        });
        Reading { text, cost: book.rules.tuning.effort.stack }
    }

    /// About that many keys of words for one hand. Where a rung has none, they only open on that hand's side. Either
    /// way, no word of the left's shares its initial with a word of the right's.
    pub fn one_handed(&mut self, book: &Book, hand: Hand, keys: usize) -> Reading {
        let (reach, (least, most)) = (REACHES.get(self.rung), WORD_KEYS);
        let is_in_reach = |word: &str| reach.is_none_or(|reach| word.chars().all(|key| reach.contains(key)));
        let (mut words, mut room) = (Vec::new(), keys.max(least));
        while room >= least {
            // A word fills what is left, or leaves room for another.
            let fits = |word: &str| {
                let letters = word.chars().count();
                (least..=most).contains(&letters) && (letters == room || letters + least < room) && is_in_reach(word)
            };
            let word = self.deal(book, HANDS + hand as usize, fits).map(str::to_owned);
            let word = word.unwrap_or_else(|| {
                let word = self.word(book, least..=room.min(most), |word| word.starts_with(|key| hand.has(key)));
                word.unwrap_or_else(|| self.any(book, Reads::Word(least, most), &[])).text
            });
            room = room.saturating_sub(word.chars().count() + 1);
            words.push(word);
        }
        let effort = &book.rules.tuning.effort;
        Reading { cost: if words.len() > 1 { effort.stack } else { effort.token }, text: words.join(" ") }
    }

    /// Letters of this rung that spell nothing.
    pub fn scramble(&mut self, book: &Book, keys: usize) -> Reading {
        let letters = REACHES.get(self.rung).copied().unwrap_or("abcdefghijklmnopqrstuvwxyz");
        // With no vowel, it cannot spell anything rude by chance.
        let letters: Vec<_> = letters.chars().filter(|letter| !"aeiouyk".contains(*letter)).collect();
        let text = (0..keys).filter_map(|_| self.rng.pick(&letters)).collect();
        Reading { text, cost: book.rules.tuning.effort.scramble }
    }
}
