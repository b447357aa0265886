//! Races and leaderboards, on a real server.

use keel_contracts::{
    text::figures,
    topics::{input::Typed, ui::Action},
};
use keel_tests::{
    Trace,
    campaign::Voyage,
    online::{Client, Serve, until},
};
use serde::{Deserialize, de::DeserializeOwned};
use starfall_contracts::{
    field::{Command, Field, Mission, Summary},
    gear::Stats,
};
use std::collections::BTreeMap;
use typing_contracts::{
    keyboard::Stroke,
    keys::KeyModel,
    lexicon::Lexicon,
    passage::{Sprint, Sprinted, TimedKey},
    profile::Profile,
};

const QUOTE: &str = "The tide went out at noon and left the boats leaning on the sand, where the gulls walked about \
                     among them like inspectors.";

/// The game, with these settings for Starfall's scripted typist.
fn game(starfall: &str) -> Voyage {
    let voyage = Voyage::new().without(&["progress", "training"]);
    let ron = format!(r#"Experience(include: ["starfall"], settings: {{"starfall": {starfall}}})"#);
    let file = voyage.bench.write("game.ron", ron);
    voyage.experience(file.to_str().unwrap())
}

fn write(client: &mut Client, letter: char) {
    client.post(Typed { text: letter.to_string(), sub_tick: 0.5, is_repeat: false });
}

#[test]
fn two_players_race_a_quote_and_then_starfall_and_only_their_tallies_change() {
    // The races are short, and typed faster than a person could.
    let server = Serve::of("starfall-online")
        .overlay("versus/rules.ron", "(countdown_seconds: 1, gate: (max_wpm: 900, max_keys_per_second: 90))")
        .overlay("starfall/tuning.ron", "(race_ms: 3000, beats: (preflight_ms: 100))")
        .overlay("lexicon/prose/passages.ron", &format!(r#"{{"passages": (lines: [{QUOTE:?}])}}"#))
        .start();
    let mut asha = server.client(game("()"));
    asha.click("hub.versus").click("versus.connect");
    asha.fill("accounts.address", &server.address()).click("accounts.join");
    let mut bram = server.join_with(game("(typist: (pace: Wpm(500), accuracy: 1, reaction_ms: 0))"));
    asha.register("Asha");
    bram.register("Bram").click("hub.boards").click("boards.join");
    bram.click("hub.versus");
    let traces = [&mut asha, &mut bram].map(|client| Trace::of(&mut client.host, &["typing.run."]));
    let before: (Profile, KeyModel) = (asha.state(), asha.state());

    asha.work("versus.format", Action::Select(2)).click("versus.open-private");
    let code = asha.sees_widget("versus.room-code").widget("versus.room-code").unwrap().text;
    bram.fill("versus.code", "AEIOU").click("versus.join");
    bram.sees("No room on this server has that code").fill("versus.code", &code.to_lowercase()).click("versus.join");
    bram.click("versus.ready");
    asha.click("versus.ready");
    let both = &mut [&mut asha, &mut bram];
    until(both, "both may type", |both| both.iter_mut().all(|client| client.text().contains("Backspace mends")));
    let mut letters = QUOTE.chars();
    until(both, "Asha is through", |[asha, _]| letters.next().map(|letter| write(asha, letter)).is_none());
    until(both, "Bram sees that", |[_, bram]| bram.text().contains("FINISHED"));
    let mut letters = QUOTE.replacen("tide", "tame", 1).chars().collect::<Vec<_>>().into_iter();
    until(both, "Bram is through", |[_, bram]| letters.next().map(|letter| write(bram, letter)).is_none());
    until(both, "it is decided", |[asha, bram]| {
        asha.text().contains("You win") && bram.text().contains("You came 2nd")
    });
    assert!(asha.text().contains("100%\nVerified") && asha.text().contains("98%\nVerified"), "{}", asha.text());

    asha.click("versus.back").work("versus.format", Action::Select(3));
    asha.sees_widget("versus.tier").work("versus.tier", Action::Select(18));
    asha.wait("the tier is set", |asha| format!("{:?}", asha.widget("versus.tier")).contains("selected: 18"));
    asha.click("versus.ready");
    bram.sees("Ready for Starfall: tier 19").click("versus.rematch");
    let both = &mut [&mut asha, &mut bram];
    until(both, "both fly", |both| both.iter().all(|client| client.host.view().get::<Field>().is_some()));
    let [ours, theirs] = [0, 1].map(|nth| both[nth].state::<Field>());
    assert_eq!((ours.seed, ours.mission.tier), (theirs.seed, 19));
    assert!(both[0].text().contains("Bram"));
    until(both, "Bram wins", |[asha, bram]| bram.text().contains("You win") && asha.text().contains("did not score"));

    for (trace, wins) in traces.iter().zip([[true, false], [false, true]]) {
        let mut sent = trace.take("typing.run.raced");
        sent.dedup();
        assert_eq!(sent.iter().map(|raced| raced["has_won"] == true).collect::<Vec<_>>(), wins);
        assert!(trace.drain().is_empty(), "a race went through the funnel");
    }
    assert_eq!((asha.state(), asha.state()), before);

    // Asha has a win too, but never joined.
    bram.click("versus.back").click("hub.boards").work("boards.kind", Action::Select(4));
    assert!(!bram.sees("Bram\nYOU\n1\n").text().contains("Asha"));
}

#[test]
fn other_starfall_rules_are_told_at_sign_in_and_bar_only_a_starfall_race() {
    let server = Serve::of("starfall-online").start();
    let modded = game("()").edit("starfall/tuning.ron", |ron| ron.replace("nuke_factor: 1.2", "nuke_factor: 2"));
    let mut asha = server.join_with(modded);
    let toasts = Trace::of(&mut asha.host, &["keel.ui.toast"]);
    asha.register("Asha").click("hub.versus");
    asha.sees_widget("versus.quick");
    assert!(toasts.take("keel.ui.toast").iter().any(|toast| toast.to_string().contains("Starfall rules differ")));
    asha.click("versus.open-private");
    asha.sees_widget("versus.ready");
    assert!(!asha.widget("versus.ready").unwrap().disabled);
    asha.work("versus.format", Action::Select(3));
    asha.sees_widget("versus.tier").sees("Your Starfall rules differ");
    assert!(asha.widget("versus.ready").unwrap().disabled);
}

/// A 30-second Flight Check with this many keys, evenly spread over some seconds.
fn sprint(client: &mut Client, seed: u64, keys: u32, seconds: u32) {
    let (mode, lexicon) = (Sprint::HalfMinute, client.state::<Lexicon>());
    let key =
        |(nth, letter): (u32, &char)| TimedKey { at_ms: nth * seconds * 1000 / keys, stroke: Stroke::Char(*letter) };
    let keys = (0..keys).zip(mode.passage(&lexicon, seed).text()).map(key).collect();
    client.post(Sprinted { mode, seed, keys }).settle();
}

#[test]
fn runs_reach_the_boards_only_after_joining_and_leave_with_a_withdrawal() {
    let mut server = Serve::of("starfall-online").trace("leaderboards.ask").start();
    let pilot = game("(typist: (pace: Share(0.6)), speed: 600)").without(&["starfall-view"]);
    let mut asha = server.join_with(pilot);
    asha.register("Asha");
    sprint(&mut asha, 1, 150, 30);
    asha.post(Command::Launch(Mission::default()));
    let flown = asha.wait("the run ends", |asha| asha.host.view().get::<Summary>().is_some()).state::<Summary>();
    asha.post(Command::Leave);
    // The page turns back from this tier once the flight has set a best.
    asha.click("hub.boards").work("boards.tier", Action::Select(18));
    asha.sees("wave 1, tier 19").sees("Nobody is on this board yet");
    let asked = server.traced("leaderboards.ask");
    assert!(!asked.is_empty() && asked.iter().all(|ask| ask.to_string().contains("Look")), "{asked:?}");

    asha.click("boards.join");
    asha.sees(&format!("Asha\nYOU\n{}\n", figures(flown.outcome.waves[0].score)));
    // 150 characters in half a minute are 60 WPM.
    asha.work("boards.kind", Action::Select(2));
    asha.sees("Asha\nYOU\n60.0\n");
    sprint(&mut asha, 2, 600, 5);
    asha.sees("Your run was not posted. Its keys came faster than anyone types.");
    let profile: Profile = asha.state();
    assert_eq!(profile.runs, 1);
    asha.work("boards.kind", Action::Select(5));
    asha.sees(&format!("Asha\nYOU\n{}\n0\n{}\n", profile.level, figures(profile.xp)));

    server.restart();
    let other_words = game("()").edit("lexicon/prose/phrases.ron", |ron| ron.replace("kind words", "warm words"));
    let mut bram = server.join_with(other_words);
    bram.register("Bram").click("hub.versus");
    bram.sees("Your word lists differ from this server's");
    bram.click("hub.boards").work("boards.kind", Action::Select(2));
    bram.sees("Asha\n60.0\n").sees("Your word lists differ");

    let mut asha = asha.relaunch();
    asha.wait("it is back", |asha| asha.account().is_some() || asha.widget("accounts.password").is_some());
    if asha.account().is_none() {
        asha.sign_in("Asha");
    }
    assert_eq!(asha.state::<Profile>(), profile);
    asha.click("hub.boards").click("boards.withdraw").click("boards.confirm");
    asha.sees("Nothing of yours is sent").sees("Nobody is on this board yet");
    bram.click("boards.refresh");
    bram.sees("Nobody is on this board yet");
    assert!(server.traced("leaderboards.ask").iter().all(|ask| !ask.to_string().contains("Post")));
}

fn content<T: DeserializeOwned>(file: &str) -> T {
    ron::from_str(&std::fs::read_to_string(keel_tests::root().join("content").join(file)).unwrap()).unwrap()
}

/// A stat's value, by its id in the armory. Its field may end in a unit.
fn stat(stats: &Stats, id: &str) -> f32 {
    let (fields, name) = (serde_json::to_value(stats).unwrap(), id.replace('-', "_"));
    let value = ["", "_s", "_ms", "_per_s"].iter().find_map(|unit| fields[format!("{name}{unit}")].as_f64());
    value.unwrap_or_else(|| panic!("no field is the stat {id:?}")) as f32
}

#[test]
fn the_boards_admit_all_that_the_armory_can_fit() {
    #[derive(Deserialize)]
    struct Rules {
        gear: Gear,
    }
    #[derive(Deserialize)]
    struct Gear {
        least: Stats,
        most: Stats,
        most_gambit_salvage: f32,
    }
    #[derive(Deserialize)]
    struct StatRule {
        limits: (f32, f32),
    }
    #[derive(Deserialize)]
    struct Gambit {
        rules: Vec<Handicap>,
    }
    #[derive(Deserialize)]
    enum Handicap {
        AtMost(String, f32),
        AtLeast(String, f32),
        Times(String, f32),
    }
    #[derive(Deserialize)]
    struct Economy {
        max_gambit_salvage: f32,
    }

    let Rules { gear } = content("leaderboards/rules.ron");
    let rules: BTreeMap<String, StatRule> = content("armory/stats.ron");
    assert_eq!(rules.len(), serde_json::to_value(gear.most).unwrap().as_object().unwrap().len());
    let mut reached: BTreeMap<_, _> =
        rules.into_iter().map(|(id, StatRule { limits: (least, most) })| (id, vec![least, most])).collect();
    // A weapon with no capacitor, and each set of gambits, come after the limits and may pass them.
    for id in ["charge-rate", "charge-cap", "blast", "blast-cost"] {
        reached.get_mut(id).unwrap().push(0.0);
    }
    let gambits: BTreeMap<String, Gambit> = content("armory/gambits.ron");
    for handicap in gambits.values().flat_map(|gambit| &gambit.rules) {
        let (id, apply, by): (_, fn(f32, f32) -> f32, _) = match handicap {
            Handicap::AtMost(id, most) => (id, f32::min, most),
            Handicap::AtLeast(id, least) => (id, f32::max, least),
            Handicap::Times(id, factor) => (id, std::ops::Mul::mul, factor),
        };
        let values = reached.get_mut(id).unwrap();
        values.extend(values.clone().into_iter().map(|value| apply(value, *by)));
    }

    for (id, values) in reached {
        let admitted = stat(&gear.least, &id)..=stat(&gear.most, &id);
        let is_covered = values.iter().all(|value| admitted.contains(value));
        assert!(is_covered, "{id} can be {values:?}, and leaderboards/rules.ron admits only {admitted:?}");
    }
    assert!(content::<Economy>("armory/economy.ron").max_gambit_salvage <= gear.most_gambit_salvage);
}
