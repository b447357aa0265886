//! Outpace, with the real keyboard, lexicon and profile.

use crate::typist::{Typist, WRONG};
use keel_contracts::{
    TICK_SECONDS,
    topics::{
        input::{Button, Control, Focus, Key, TextEntry, Typed},
        sound::Sound,
        ui::{Action, Screen, UiAction},
    },
};
use keel_runtime::Wish;
use keel_tests::{Bench, Trace};
use typing_contracts::{outpace::Flight, profile::Profile};

/// At the start of a run, for a player whose only round is a warm-up at `wpm`.
fn warmed_up(wish: Wish, wpm: f64) -> Typist {
    let mut typist = Typist::new(wish);
    assert_eq!(typist.click("outpace.fly").ahead().len(), 45);
    // The clock starts with the first key, so 45 keys take 44 keys' time.
    typist.finish(wpm * 44.0 / 45.0, None).click("outpace.fly");
    typist
}

fn flying(wpm: f64) -> Typist {
    let mut typist = warmed_up(Wish::new("outpace"), wpm);
    let start = typist.ahead();
    typist.text(&start[..20], wpm);
    typist
}

fn flight(typist: &Typist) -> Flight {
    typist.host.view().get().expect("no run is under way")
}

fn usual_wpm(typist: &Typist) -> f32 {
    typist.host.view().get::<Profile>().unwrap().usual_wpm.unwrap()
}

fn skies_cleared(wpm: f64, slip_every: u32) -> u64 {
    let mut typist = warmed_up(Wish::new("outpace"), wpm);
    assert!((f64::from(usual_wpm(&typist)) - wpm).abs() < 0.05);
    assert_eq!(flight(&typist).focus, None);
    let trace = Trace::of(&mut typist.host, &["typing.outpace.ended"]);
    typist.finish(wpm, Some(slip_every));
    trace.take("typing.outpace.ended")[0]["skies"].as_u64().unwrap()
}

#[test]
fn at_98_percent_every_speed_clears_seven_skies() {
    assert_eq!([20.0, 40.0, 60.0, 120.0, 150.0].map(|wpm| skies_cleared(wpm, 50)), [7; 5]);
}

#[test]
fn at_96_percent_every_speed_ends_within_a_sky() {
    assert_eq!([20.0, 40.0, 60.0, 120.0, 150.0].map(|wpm| skies_cleared(wpm, 25)), [5, 6, 6, 6, 6]);
}

#[test]
fn leaving_or_pausing_costs_no_light_no_lead_and_no_speed() {
    let leaves: [fn(&mut Typist); 2] =
        [|typist| typist.host.post(&Focus { focused: false }), |typist| _ = typist.tap(Key::Escape)];
    let mut typist = flying(60.0);
    for leave in leaves {
        let before = flight(&typist);
        leave(&mut typist);
        assert!(typist.wait(900).sees("Paused"));
        assert_eq!(typist.frame(TICK_SECONDS).1, Some(15));
        typist.text(&before.ahead[..3], 60.0);
        // Even after Resume, the night waits for a right key.
        typist.click("outpace.resume").key(WRONG, 60.0).wait(900);
        assert_eq!(flight(&typist), before);
        typist.text(&before.ahead[..20], 60.0);
    }
    // Sixty keys, of which three started the clock.
    assert!(typist.sees("63 WPM") && typist.sees("100% accurate"), "{:?}", typist.texts());
}

#[test]
fn a_long_stall_costs_no_light_however_close_the_night_is() {
    let mut typist = flying(60.0);
    while flight(&typist).lead_seconds > 0.02 {
        typist.wait(1);
    }
    let before = flight(&typist);
    // As the window has it: the keys that were typed meanwhile, word of the stall, and the ticks that catch up.
    for letter in [before.ahead.chars().next().unwrap(), WRONG, WRONG] {
        typist.host.post(&Typed { text: letter.into(), sub_tick: 1.0, is_repeat: false });
    }
    typist.host.post(&Focus { focused: true });
    let after = flight(typist.wait(600));
    assert!(after.lights == 3 && after.lead_seconds > before.lead_seconds, "{after:?}");
    assert!(after.ahead.starts_with(&before.ahead[1..20]) && !typist.sees("Paused"));
    assert_eq!(flight(typist.text(&after.ahead[..1], 60.0).wait(60)).lights, 2, "the next key starts the night again");
}

#[test]
fn the_night_still_comes_when_every_frame_is_a_stall_and_the_run_is_not_counted() {
    let mut typist = flying(60.0);
    let letter = flight(&typist).ahead[..1].to_owned();
    for frame in 0..150 {
        if frame == 5 {
            typist.host.post(&Typed { text: letter.clone(), sub_tick: 1.0, is_repeat: false });
        }
        typist.host.post(&Focus { focused: true });
        typist.wait(6);
    }
    assert!(typist.sees("Night fell") && typist.sees("too slow to time"));
    assert!((usual_wpm(&typist) - 60.0).abs() < 0.05);
}

#[test]
fn a_player_who_stops_is_timed_to_their_last_key_and_keeps_their_best() {
    let mut typist = flying(60.0);
    let trace = Trace::of(&mut typist.host, &["typing.outpace.ended"]);
    // The lead of just under 5 seconds, and 2.5 after each of two catches.
    assert_eq!(flight(typist.wait(60 * 9)).lights, 1);
    assert!(typist.wait(60).sees("Night fell"));
    let ended = trace.take("typing.outpace.ended").remove(0);
    // Twenty keys, of the 72 in the first sky.
    assert_eq!((&ended["tally"]["active_ms"], &ended["score"]), (&3800.into(), &277.into()));
    assert!((usual_wpm(&typist) - (60.0 + 63.16) / 2.0).abs() < 0.05);
    assert!(typist.come_back("outpace", 0).sees("62 WPM   ·   Best 277"));
}

#[test]
fn the_profile_gives_later_runs_a_focus() {
    let mut typist = warmed_up(Wish::new("outpace"), 150.0);
    typist.finish(150.0, Some(9)).click("outpace.fly");
    assert_eq!(flight(&typist).focus.unwrap().chars().count(), 1);
    assert!(typist.sees("FOCUS"));
}

#[test]
fn no_word_moves_or_changes_size_while_it_is_ahead() {
    let mut typist = flying(150.0);
    let words = |typist: &mut Typist| {
        Vec::from_iter(typist.texts().into_iter().filter(|(_, [_, y], _)| (570.0..660.0).contains(y)))
    };
    let (mut before, mut refills) = (words(&mut typist), 0);
    for nth in 0..130 {
        let wanted = typist.ahead().chars().next().unwrap();
        typist.key(if nth % 40 == 7 { WRONG } else { wanted }, 150.0);
        let now = words(&mut typist);
        let gone: Vec<_> = before.iter().filter(|word| !now.contains(word)).collect();
        // A row goes only when the space after it is typed, and it goes whole.
        if let Some((_, [_, row], _)) = gone.first() {
            refills += 1;
            assert!(wanted == ' ' && gone.iter().all(|(_, [_, y], _)| (y - row).abs() < 3.0), "{gone:?}");
        }
        assert!(now.iter().all(|(text, _, size)| *size == 32.0 || text == "↓" || text == "↑"));
        before = now;
    }
    assert_eq!(refills, 2);
}

#[test]
fn slow_frames_step_the_quality_down_until_the_next_run() {
    let mut typist = flying(60.0);
    let cap_after = |typist: &mut Typist, frames, seconds| (0..frames).map(|_| typist.frame(seconds).1).last().unwrap();
    assert_eq!(cap_after(&mut typist, 40, TICK_SECONDS), None);
    assert_eq!(cap_after(&mut typist, 40, 0.04), None);
    assert_eq!(cap_after(&mut typist, 40, 0.04), Some(30));
    assert_eq!(cap_after(&mut typist, 80, TICK_SECONDS), Some(30));
    typist.tap(Key::Escape).click("outpace.restart");
    assert_eq!(cap_after(&mut typist, 30, 0.1), Some(15));
    let first = typist.ahead();
    assert_eq!(cap_after(typist.text(&first[..1], 60.0), 1, TICK_SECONDS), None);
}

#[test]
fn no_key_is_lost_or_mistimed_at_260_wpm() {
    let mut typist = warmed_up(Wish::new("outpace"), 30.0);
    let trace = Trace::of(&mut typist.host, &["typing.outpace.ended"]);
    typist.finish(260.0, None);
    let tally = trace.take("typing.outpace.ended")[0]["tally"].take();
    let [correct, typed, ms] = ["correct", "typed", "active_ms"].map(|field| tally[field].as_f64().unwrap());
    assert!(correct > 450.0 && typed == correct);
    assert!((ms - (correct - 1.0) * 12_000.0 / 260.0).abs() < 2.0, "{tally}");
}

#[test]
fn a_whole_row_in_one_tick_is_typed_and_heard_in_that_tick_and_opens_no_menu() {
    let with_menu = Wish { with: vec!["pause-menu".to_owned()], ..Wish::new("outpace") };
    let mut typist = warmed_up(with_menu, 60.0);
    typist.frame(TICK_SECONDS);
    assert_eq!(typist.host.take::<TextEntry>().len(), 1);
    typist.host.take::<Sound>();
    let row = typist.ahead();
    for (nth, letter) in row[..40].chars().enumerate() {
        let key = *Key::ALL.iter().find(|key| key.us_char(false) == Some(letter)).unwrap();
        let sub_tick = nth as f32 / 40.0;
        typist.host.post(&Button { control: Control::Key(key), down: true, pad: 0, sub_tick });
        typist.host.post(&Typed { text: letter.to_string(), sub_tick, is_repeat: false });
    }
    assert!(typist.wait(1).ahead().starts_with(&row[40..]));
    assert_eq!(typist.host.take::<Sound>().len(), 40);
    for key in Key::ALL.iter().filter(|key| key.us_char(false).is_some()) {
        typist.tap(*key).frame(TICK_SECONDS);
    }
    assert!(typist.host.take::<Screen>().is_empty() && !typist.host.is_paused());
}

#[test]
fn alone_it_has_words_of_its_own_and_says_what_it_cannot_keep() {
    let without = ["typing-profile", "lexicon"].map(str::to_owned).into();
    let mut typist = warmed_up(Wish { without, ..Wish::new("outpace") }, 100.0);
    assert!(typist.sees("the night types 80 WPM"));
    assert!(typist.finish(100.0, Some(4)).sees("There is no profile"));
}

#[test]
fn a_player_reaches_the_settings_and_the_launcher_by_keys() {
    let bench = Bench::new();
    let steps = r#"[
        Expect(Text("OUTPACE")), Tap("Enter"), Expect(Text("0 of 45 characters")), Tap("Escape"), Expect(Text("Paused")),
        Tap("ArrowRight"), Tap("ArrowRight"), Tap("ArrowRight"), Tap("Enter"), Expect(Widget("settings.close")),
        Tap("Escape"), Expect(NoWidget("settings.close")), Expect(Text("Paused")),
        Tap("ArrowRight"), Tap("Enter"), Until(Widget("launcher.quit"), 10),
    ]"#;
    bench.write("script.ron", steps);
    bench.keel(&["run", "outpace", "--script", "script.ron"]).succeeded();
}

#[test]
fn the_menus_answer_a_mouse_and_a_pad() {
    let bench = Bench::new();
    let steps = r#"[
        Click("outpace.fly"), Tap("PadStart"), Expect(Focused("outpace.resume")), Tap("PadEast"), Expect(NoText("Paused")),
        Tap("PadStart"), Tap("PadDPadRight"), Axis(LeftX, 1), Wait(2), Axis(LeftX, 0), Expect(Focused("outpace.title")),
        Tap("PadSouth"), Expect(Text("OUTPACE")), Click("outpace.settings"), Until(Widget("settings.close"), 3),
    ]"#;
    bench.write("script.ron", steps);
    bench.keel(&["run", "outpace", "--script", "script.ron"]).succeeded();
}

#[test]
fn with_reduced_motion_the_picture_stands_still_and_a_slip_and_the_lead_are_still_told() {
    let mut typist = flying(60.0);
    let mut is_still = |reduced_motion| {
        typist.tap(Key::Escape).click("outpace.settings").wait(1);
        typist.host.post(&UiAction { id: "settings.reduced_motion".into(), kind: Action::Toggle(reduced_motion) });
        typist.wait(1).click("settings.close").wait(1).click("outpace.resume");
        (0..100).for_each(|_| _ = typist.frame(0.1));
        typist.frame(0.1).0 == typist.frame(0.1).0
    };
    assert_eq!([is_still(false), is_still(true)], [false, true]);
    let next = typist.ahead();
    assert!(typist.text(&next[..1], 60.0).key(WRONG, 60.0).sees("95% accurate") && typist.sees("s ahead"));
}

#[test]
fn the_warm_ups_toasts_make_way_for_the_runs_words() {
    let bench = Bench::new();
    let run = |steps: &str| {
        bench.write("script.ron", format!(r#"[Click("outpace.fly"), Wait(1), {steps}]"#));
        bench.keel(&["run", "outpace", "--script", "script.ron", "--trace", "typing.outpace.flight"]).succeeded()
    };
    let line = run("").traced("typing.outpace.flight").remove(0)["ahead"].take();
    let keys = String::from_iter(line.as_str().unwrap().chars().map(|letter| format!(r#"Type("{letter}"), Wait(9),"#)));
    run(&format!(
        r#"{keys} Wait(30), Expect(Text("Badge earned")), Tap("Enter"), Wait(20), Expect(NoText("Badge earned"))"#
    ));
}
