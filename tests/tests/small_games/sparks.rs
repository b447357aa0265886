//! Sparks as a player meets it, through the `keel` program. The save's own tests are in its crate.

use keel_contracts::topics::{
    Frame,
    display::FrameCap,
    input::{Axis, Button, Control, Key, PadAxis, Pointer},
    ui::{Action, UiAction},
};
use keel_runtime::{Host, Options, Wish};
use keel_tests::{
    Bench, Ran, Trace,
    tender::{Habits, Tender},
};

const NOON: &str = "2030-01-01T12:00:00Z";

#[track_caller]
fn play(bench: &Bench, date: &str, steps: &str) -> Ran {
    bench.write("script.ron", format!("[Wait(2), {steps}]"));
    let flags = ["--script", "script.ron", "--data-dir", "saves", "--date", date, "--trace", "sparks."];
    bench.keel(&[&["run", "sparks"], &flags[..]].concat()).succeeded()
}

/// Taps slowly enough not to overheat.
fn taps(button: &str, count: usize) -> String {
    format!(r#"Tap("{button}"), Wait(9),"#).repeat(count)
}

fn first_hand() -> String {
    format!(r#"Click("sparks.play"), Wait(2), {} Click("sparks.hire.hand"), Wait(2)"#, taps("Space", 16))
}

/// What the run's first event of this kind carried.
fn first(ran: &Ran, kind: &str) -> Option<serde_json::Value> {
    ran.traced("sparks.happened").iter().find_map(|happened| happened.get(kind).cloned())
}

#[test]
fn a_mouse_alone_passes_five_gates() {
    let steps = format!(
        r#"Click("sparks.play"), Wait(2), Expect(Text("WAKE THE SEED")), MoveTo(413, 378), {}
        Expect(Text("7 / 8")), {} Expect(Text("HIRE A HAND")), Click("sparks.hire.hand"), Wait(2), MoveTo(413, 378), {}
        Select("sparks.tabs", 1), Wait(2), Click("sparks.unlock.wand"), Wait(2), Click("sparks.fit.2.wand"), Wait(2),
        Expect(NoText("TEAM ×2")), MoveTo(610, 378), Tap("MouseLeft"), Expect(Text("TEAM ×2")),
        Click("sparks.rush"), Wait(2), MoveTo(600, 300), Wait(600), MoveTo(700, 300), Until(Text("GROW A STAR"), 700)"#,
        taps("MouseLeft", 7),
        taps("MouseLeft", 9),
        taps("MouseLeft", 62),
    );
    let bench = Bench::new();
    assert!(first(&play(&bench, NOON, &steps), "Caught").is_some());
}

#[test]
fn a_keyboard_or_a_pad_alone_reaches_a_team_and_a_rush() {
    let keys = ["Enter", "Space", "ArrowUp", "ArrowDown", "ArrowRight", "KeyQ", "KeyR"];
    let pad = ["PadSouth", "PadWest", "PadDPadUp", "PadDPadDown", "PadRightBumper", "PadLeftTrigger", "PadNorth"];
    for [accept, tap, up, down, next_tab, turn, rush] in [keys, pad] {
        let steps = format!(
            r#"Tap("{accept}"), Wait(2), {} {} Expect(Focused("sparks.hire.hand")), Tap("{accept}"), {}
            Tap("{up}"), Tap("{next_tab}"), Tap("{down}"), Tap("{accept}"), Wait(2), Tap("{accept}"),
            Expect(Text("MAKE A TEAM")), Tap("{turn}"), Expect(Text("TEAM ×2")), Tap("{rush}"), Expect(Text("Tilt left"))"#,
            taps(tap, 16),
            taps(up, 7),
            taps(tap, 62),
        );
        play(&Bench::new(), NOON, &steps);
    }
}

#[test]
fn the_stick_the_arrows_and_the_mouse_each_roll_the_seed() {
    let bench = Bench::new();
    let mut host = keel_tests::start(bench.options(), Wish::new("sparks"));
    let tapping = ["tap"; 90];
    for id in [&["play"][..], &tapping, &["hire.hand", "unlock.wand", "fit.1.wand", "turn-left", "rush"]].concat() {
        host.post(&UiAction { id: format!("sparks.{id}"), kind: Action::Click });
        keel_tests::tick(&mut host, 15);
    }
    let roll = |host: &mut Host| {
        keel_tests::tick(host, 180);
        host.game().feature_json("sparks").unwrap()["game"]["rush"]["x"].as_f64().unwrap()
    };
    let stick = |value| Axis { pad: 0, axis: PadAxis::LeftX, value };
    let arrow = |down| Button { control: Control::Key(Key::ArrowRight), down, pad: 0, sub_tick: 0.0 };

    host.post(&stick(-0.6));
    assert!(roll(&mut host) < -450.0);
    host.post(&stick(0.0));
    host.post(&arrow(true));
    assert!(roll(&mut host) > 450.0);
    host.post(&arrow(false));
    host.post(&Pointer { at: [880.0, 700.0], window: [2560.0, 1440.0], ..Pointer::default() });
    assert!((roll(&mut host) + 200.0).abs() < 10.0, "the seed comes to rest under the pointer");
}

#[test]
fn an_hour_away_pays_and_a_clock_set_back_or_past_the_cap_does_not() {
    let bench = Bench::new();
    play(&bench, NOON, &first_hand());
    let back = |date, words| play(&bench, date, &format!(r#"Click("sparks.play"), Wait(2), Expect(Text("{words}"))"#));
    let returned = first(&back("2030-01-01T13:00:00Z", "WELCOME BACK"), "Returned").unwrap();
    // A quarter of one HAND's 0.3 a second, for the hour less the first sitting.
    assert!((269.0..=270.0).contains(&returned["sparks"].as_f64().unwrap()), "{returned}");
    for (date, words) in [(NOON, "The clock went back"), ("2030-02-01T12:00:00Z", "It was over 7 d")] {
        assert_eq!(first(&back(date, words), "Returned"), None);
    }
    back("2030-02-01T12:00:00Z", "HAND 1");
}

#[test]
fn quitting_saves_and_a_factory_reset_is_not_undone_by_it() {
    let bench = Bench::new();
    play(&bench, NOON, &format!(r#"Click("sparks.play"), Wait(2), {}"#, taps("Space", 5)));
    let steps = r#"Expect(Text("Continue")), Click("sparks.play"), Wait(2), Expect(Text("5 / 8")),
        Tap("Escape"), Click("menu.settings"), Wait(2), Select("settings.tabs", 1), Wait(2),
        Click("sparks.erase"), Wait(2), Click("sparks.confirm"), Wait(2)"#;
    play(&bench, NOON, steps);
    play(&bench, NOON, r#"Expect(Text("Begin")), Click("sparks.play"), Wait(2), Expect(Text("0 / 8"))"#);
}

#[test]
fn a_pause_caps_the_frames_at_once() {
    let bench = Bench::new();
    let mut host = keel_tests::start(bench.options(), Wish::new("sparks"));
    host.show(true);
    let caps = [Key::Space, Key::Escape].map(|key| {
        host.post(&Button { control: Control::Key(key), down: true, pad: 0, sub_tick: 0.0 });
        keel_tests::tick(&mut host, 2);
        host.frame(Frame { size: [1280.0, 720.0], paused: host.is_paused(), ..Frame::default() });
        Vec::from_iter(host.take::<FrameCap>().into_iter().filter(|(from, _)| &**from == "sparks").map(|(_, cap)| cap))
    });
    assert_eq!(caps, [vec![], vec![FrameCap::IDLE]]);
}

#[track_caller]
fn launches_twice(habits: Habits) {
    let bench = Bench::new();
    let wish = Wish { without: ["inspector".to_owned()].into(), ..Wish::new("sparks") };
    let mut host = keel_tests::start(Options { seed: 7, ..bench.options() }, wish);
    let trace = Trace::of(&mut host, &["sparks.happened"]);
    let mut tender = Tender::new(&mut host, habits);
    let [first, second] = [(); 2].map(|()| {
        let minutes = (0..2 * 3600).find_map(|_| tender.tend()).expect("no launch in two hours");
        let news = trace.take("sparks.happened");
        let gates = Vec::from_iter(news.iter().filter_map(|news| news["TaskDone"]["task"].as_str()));
        assert_eq!(gates, ["wake", "hand", "tool", "team", "rush", "launch"]);
        minutes
    });
    println!("{first:.1} minutes, then {second:.1}");
    assert!((30.0..=60.0).contains(&first) && second < 0.7 * first);
}

#[test]
fn a_tireless_player_launches_in_30_to_60_minutes_and_then_much_sooner() {
    launches_twice(Habits::TIRELESS);
}

#[test]
fn so_does_one_who_looks_in_twice_a_minute() {
    launches_twice(Habits { taps_s: 10, shops_every_s: 30, steers_every_ticks: 15 });
}
