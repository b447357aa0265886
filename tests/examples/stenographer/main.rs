//! Stands in for the typing games, and reports runs to the profile.

mod dictation;

use dictation::Dictation;
use keel_contracts::prelude::*;
use typing_contracts::{
    keys::KeyModel,
    measure::Tally,
    profile::Profile,
    recording::{Heading, Jot, Scribe, Status, Verdict},
    run::{Finish, Format, Settle, Stretch, fact, target_xp},
};

const TEXT: &str = "the quiet beacon keeps watch over every ship and crew, while six brave pilots jump from the dark \
                    zone to guard their home. Night falls quickly there.";
/// The keys that this typist misses, and is slow to reach.
const WEAK: &str = "qzpb";

#[derive(Default, Serialize, Deserialize)]
struct Stenographer;

/// For a script, which cannot dictate: how many runs and recordings to report at the start.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Settings {
    runs: u32,
    recordings: u32,
}

impl Feature for Stenographer {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.settings::<Settings>().reads::<Profile>().calls::<Finish>().calls::<Settle>().sends::<Dictation>();
        wiring.calls::<Jot>().on(obey).on_start(|_, ctx| {
            let Settings { runs, recordings } = *ctx.settings();
            ctx.send_all(&[Dictation::Runs(runs), Dictation::Recordings(recordings)]);
        });
    }
}

fn obey(_: &mut Stenographer, dictation: &Dictation, ctx: &mut Ctx) {
    match dictation {
        Dictation::Encounter(encounter) => _ = ctx.call(encounter.clone()),
        Dictation::Recordings(count) => (0..*count).for_each(|_| record(ctx)),
        Dictation::Runs(count) => {
            let first = ctx.get::<Profile>().map_or(0, |profile| profile.runs);
            (first..first + count).for_each(|index| _ = ctx.call(run(index)));
        }
    }
}

fn record(ctx: &mut Ctx) {
    let (mut scribe, mut at_ms) = (Scribe::default(), 0);
    for (position, wanted) in (0..1000).zip(TEXT.chars().cycle()) {
        let text_from = |position: u32| TEXT.chars().cycle().skip(position as usize);
        if WEAK.contains(wanted) && ctx.rng().chance(0.2) {
            scribe.paragraph_key(at_ms, (position, 'x', Verdict::Wrong), text_from);
            scribe.paragraph_erase(at_ms + 300);
            at_ms += 500;
        }
        scribe.paragraph_key(at_ms, (position, wanted, Verdict::Right), text_from);
        at_ms += 120 + ctx.rng().below(160);
    }
    scribe.report(|| Heading::new("sprint", "Passage"), Some(Status::Abandoned), ctx);
}

/// Sprints and Starfall runs take turns.
fn run(index: u32) -> Finish {
    let (mut rng, mut keys, is_arcade) = (Rng::new(index.into()), KeyModel::default(), index % 2 == 1);
    let wpm = 70.0 - 1600.0 / (index as f32 + 40.0) + rng.range(-4.0, 4.0);
    let (mut text, mut previous) = (TEXT.chars().cycle(), None);
    let mut stretch = |number: u32| {
        let (mut tally, pace) = (Tally::default(), wpm * rng.range(0.85, 1.15));
        for wanted in text.by_ref().take(30) {
            let is_weak = WEAK.contains(wanted);
            let gap_ms = (12_000.0 / pace * if is_weak { 1.6 } else { 0.8 + (wanted as u32 % 7) as f32 * 0.06 }) as u32;
            let is_missed = rng.chance(if is_weak { 0.2 } else { 0.008 * (wanted as u32 % 9) as f32 });
            if is_missed {
                keys.note(previous, wanted, false, None);
            }
            keys.note(previous.replace(wanted), wanted, true, Some(gap_ms));
            tally = tally + Tally { correct: 1, typed: 1 + u32::from(is_missed), active_ms: gap_ms };
        }
        Stretch {
            label: if is_arcade { format!("Wave {number}") } else { format!("Line {number}") },
            tally,
            asked_wpm: is_arcade.then_some(35.0 + number as f32 * 1.5),
            health: is_arcade.then_some(1.0 - (number * number) as f32 / 100.0),
            score: if is_arcade { (target_xp(30, tally.typed - 30, tally.active_ms) * 10.0) as u64 } else { 0 },
        }
    };
    let timeline: Vec<_> = (1..=10).map(&mut stretch).collect();
    let tally = timeline.iter().fold(Tally::default(), |sum, stretch| sum + stretch.tally);
    let score = timeline.iter().map(|stretch| stretch.score).sum();
    let facts =
        [(fact::WAVE, 9), (fact::WAVES_CLEARED, 9), (fact::KILLS, 48), (fact::BOSSES, 1), (fact::ZONE_MS, 14_000)];
    Finish {
        game: if is_arcade { "starfall" } else { "sprint" }.to_owned(),
        mode: if is_arcade { "Home, tier 10" } else { "Passage" }.to_owned(),
        format: if is_arcade { Format::Performance { xp: score as f32 / 10.0, scrap: 240 } } else { Format::Round },
        tally,
        duration_ms: tally.active_ms * if is_arcade { 3 } else { 1 },
        score,
        keys,
        trouble_words: ["quiet", "pilots", "zone"].map(str::to_owned).into(),
        facts: facts.into_iter().filter(|_| is_arcade).map(|(name, amount)| (name.to_owned(), amount)).collect(),
        milestones: Vec::new(),
        timeline,
    }
}

keel_contracts::export!(Stenographer, name = "stenographer");
