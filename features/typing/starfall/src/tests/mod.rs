//! The rules, played under the stock content with a small lexicon.

mod barrier;
mod bosses;
mod funnel;
mod pace;
mod powers;
mod replay;
mod typing;
mod weapons;

use crate::{
    hangar::Hangar,
    library::Book,
    rules::{Prop, Rules, Staging},
    run::{Input, Run},
    typist::{Hands, Pace, Typist},
};
use keel_contracts::testkit::{Kit, Rig};
use starfall_contracts::{
    field::*,
    gear::{Hardpoint, Loadout, Stats},
};
use typing_contracts::{
    keyboard::{Keystroke, Stroke},
    lexicon::{Lexicon, WordTier},
};

fn lexicon() -> Lexicon {
    let split = |text: &str, by| text.split(by).map(str::to_owned).collect::<Vec<_>>();
    let words = [
        (WordTier::HomeRow, "add all ask dad dash fall flag glad half has jag kasha lad salad"),
        (WordTier::TopRow, "area deer east fire good high idea just kite lake oak quiet red star tide use year"),
        (
            WordTier::Short,
            "ant bee cat dog elk fox gnu hen ivy jay kit log map net owl pig rat sun top van wax yak zoo",
        ),
        (WordTier::Common, "amber brick cloud dream eagle flame grape house ivory lemon maple night ocean plant river"),
    ];
    Lexicon {
        words: words.into_iter().map(|(tier, words)| (tier, split(words, ' '))).collect(),
        phrases: split(
            "blue moon|can opener|nice view|very warm|just in case|under cover|young zebra|my kind|big wave",
            '|',
        ),
        sentences: split(
            "Bring maps back home.|Nobody came very near.|Many big birds can climb very high.|Vans come by.",
            '|',
        ),
        passages: Vec::new(),
    }
}

fn stock() -> Rig {
    Rig::default().content(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../content/starfall"))
}

#[track_caller]
fn kit(settings: &str) -> Kit<Hangar> {
    let mut kit = stock().settings(settings).build().unwrap_or_else(|problems| panic!("{problems:#?}"));
    kit.set(&lexicon());
    kit
}

fn book() -> Book {
    Book::new(kit("()").given::<Rules>().clone(), &lexicon()).unwrap()
}

fn field(kit: &mut Kit<Hangar>) -> Field {
    kit.get().unwrap()
}

#[track_caller]
fn tick_until(kit: &mut Kit<Hangar>, holds: impl Fn(&Field) -> bool) -> Field {
    (0..20_000).map(|_| field(kit.tick(1))).find(holds).expect("it never came")
}

fn key(character: char) -> Keystroke {
    Keystroke { stroke: Stroke::Char(character), is_shifted: false, is_repeat: false, sub_tick: 0.5 }
}

fn mission(sector: &str, tier: u8, start_wave: u32) -> Mission {
    Mission { sector: sector.to_owned(), tier, start_wave }
}

fn fitted(stats: Stats) -> Loadout {
    Loadout { primary: Hardpoint { stats, ..Hardpoint::default() }, ..Loadout::default() }
}

fn flawless() -> Hands {
    Hands { accuracy: 1.0, card_ms: Some(0.0), ..Hands::default() }
}

/// A run with no host about it.
struct Game {
    book: Book,
    run: Run,
}

impl Game {
    fn solo(mission: Mission, stats: Stats) -> Self {
        let (book, loadout) = (book(), fitted(stats));
        let run = Run::new(
            &book,
            Setup { mode: Mode::Solo, mission, seed: 7, loadout, ascensions: 0, weak_keys: String::new() },
        )
        .unwrap();
        Self { book, run }
    }

    /// These ships hold still in a row, the first the lowest, and fire in turn after ten minutes.
    fn staged(scene: Scene, ships: &[(Kind, &str)], stats: Stats) -> Self {
        let mut book = book();
        let prop = |(place, (kind, text)): (u8, &(Kind, &str))| {
            let step = f32::from(place) * 0.1;
            Prop {
                kind: *kind,
                text: (*text).to_owned(),
                at: [0.2 + step, 0.6 - step],
                fires_ms: Some(600_000.0 + step * 1000.0),
            }
        };
        let ships = (0..).zip(ships).map(prop).collect();
        book.rules.scenes = vec![Staging { scene, ships, hull: None, charge: 0.0, demo: Vec::new() }];
        let setup = Setup {
            mode: Mode::Rehearsal(scene),
            mission: mission(HOME, 13, 1),
            seed: 7,
            loadout: fitted(stats),
            ascensions: 0,
            weak_keys: String::new(),
        };
        let mut run = Run::new(&book, setup).unwrap();
        run.refit(fitted(stats));
        Self { book, run }
    }

    fn drones(words: &[&str], stats: Stats) -> Self {
        Self::staged(Scene::Typing, &words.iter().map(|word| (Kind::Drone, *word)).collect::<Vec<_>>(), stats)
    }

    fn field(&self) -> Field {
        self.run.field(&self.book)
    }

    /// What is left to type of each target.
    fn left(&self) -> Vec<String> {
        let labels = self.field().targets.into_iter().filter_map(|target| target.label);
        labels.map(|label| label.text.chars().skip(label.caret.into()).collect()).collect()
    }

    fn step(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.run.step(&self.book));
        self
    }

    /// One key every so many ticks. `<` is Backspace.
    fn type_every(&mut self, ticks: u32, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.run.input(&self.book, if key == '<' { Input::Backspace } else { Input::Char(key) }, 0);
            self.step(ticks);
        }
        self
    }

    fn type_in(&mut self, keys: &str) -> &mut Self {
        self.type_every(0, keys)
    }

    /// Why it was refused, if it was.
    fn act(&mut self, act: Act) -> Option<Refusal> {
        let heard = self.run.news.len();
        self.run.input(&self.book, Input::Act(act), 0);
        self.run.news[heard..]
            .iter()
            .find_map(|news| if let Happening::Refused(why) = news { Some(*why) } else { None })
    }

    fn count(&self, is_counted: impl Fn(&Happening) -> bool) -> usize {
        self.run.news.iter().filter(|news| is_counted(news)).count()
    }

    fn receipts(&self) -> Vec<KillReceipt> {
        let receipt = |news: &Happening| if let Happening::Destroyed { receipt, .. } = news { *receipt } else { None };
        self.run.news.iter().filter_map(receipt).collect()
    }

    /// `holds` is asked after each input and each step.
    #[track_caller]
    fn play_until(&mut self, hands: Hands, mut holds: impl FnMut(&Run) -> bool) -> &mut Self {
        let mut typist = Typist::new(hands, 1);
        while !holds(&self.run) {
            assert!(self.run.ending().is_none() && self.run.frame < 1_000_000, "it never came: {:?}", self.run.beat);
            match typist.next(&self.book, &self.run) {
                Some((input, late_ms)) => self.run.input(&self.book, input, late_ms),
                None => self.run.step(&self.book),
            }
        }
        self
    }

    /// Nobody types, but cards are confirmed.
    #[track_caller]
    fn idle_until(&mut self, mut holds: impl FnMut(&Run) -> bool) -> &mut Self {
        while !holds(&self.run) {
            assert!(self.run.ending().is_none() && self.run.frame < 1_000_000, "it never came: {:?}", self.run.beat);
            self.act(Act::Confirm);
            self.step(1);
        }
        self
    }
}

/// Starter gear that nothing can destroy.
fn sturdy() -> Stats {
    Stats { hull: 100_000.0, ..Stats::default() }
}

#[track_caller]
fn assert_near(actual: f32, expected: f32, within: f32) {
    assert!((actual - expected).abs() <= within, "{actual} is not within {within} of {expected}");
}
