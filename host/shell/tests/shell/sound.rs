//! What a run sounds like.

use crate::{
    fake::{Fake, Stage},
    gallery, options,
};
use keel_contracts::topics::{
    display::Display,
    sound::{self, Music, Pass, Sound, Track, Voice, Wave},
    ui::{Node, Screen},
};
use keel_shell::Options;

/// Samples in a tick.
pub const TICK: usize = 800;

pub fn wav<M>(game: &mut Fake<M>, script: &str) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    keel_shell::run(game, Options { sound: Some(file.path().into()), ..options(script).unwrap() }).unwrap();
    std::fs::read(file).unwrap()
}

/// The left and the right channel.
pub fn listen<M>(game: &mut Fake<M>, script: &str) -> [Vec<f32>; 2] {
    let samples: Vec<_> = wav(game, script)[44..]
        .as_chunks()
        .0
        .iter()
        .map(|&pair| f32::from(i16::from_le_bytes(pair)) / 32767.0)
        .collect();
    [0, 1].map(|ear| samples.iter().skip(ear).step_by(2).copied().collect())
}

fn each_tick(view: impl Fn(u64, &mut Stage) + 'static) -> Fake<()> {
    Fake::new((), move |(), tick, stage| view(tick, stage))
}

fn once(sound: Sound) -> Fake<()> {
    each_tick(move |tick, stage| {
        if tick == 0 {
            stage.show(sound.clone());
        }
    })
}

fn tone(hz: f32) -> Sound {
    Sound::synth([Voice::new(Wave::Sine, hz, 0.5).envelope(0.001, 0.45)])
}

pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[track_caller]
fn assert_hz(samples: &[f32], expected: f32) {
    let cycles = samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count() as f32;
    assert!(
        (cycles - expected * samples.len() as f32 / 48_000.0).abs() <= 1.5,
        "{cycles} cycles in {} samples",
        samples.len()
    );
}

#[test]
fn a_tone_has_its_pitch_length_and_side() {
    let [left, right] = listen(&mut once(tone(440.0).pitch(2.0).pan(-1.0)), "[Wait(30)]");
    assert_hz(&left[..12 * TICK], 880.0);
    assert_eq!((peak(&left[16 * TICK..]), peak(&right)), (0.0, 0.0));
}

#[test]
fn a_low_pass_filter_dulls_what_is_above_it() {
    let level = |hz| {
        peak(
            &listen(
                &mut once(Sound::synth([Voice::new(Wave::Sine, hz, 0.3).filter(Pass::Low, 500.0, 500.0)])),
                "[Wait(9)]",
            )[0],
        )
    };
    assert!(level(100.0) > 50.0 * level(8000.0));
}

#[test]
fn a_bus_follows_its_own_slider_and_the_master() {
    let level = |bus: &str, slider| {
        let mut game = once(tone(440.0));
        game.states.push(Box::new(Display { volumes: [(bus.to_owned(), slider)].into(), ..Display::default() }));
        (100.0 * peak(&listen(&mut game, "[Wait(9)]")[0])).round() / 100.0
    };
    let levels =
        [level(sound::MUSIC, 0.0), level(sound::EFFECTS, 0.0), level(sound::EFFECTS, 0.6), level(sound::MASTER, 0.6)];
    assert_eq!(levels, [0.5, 0.0, 0.18, 0.18]);
}

#[test]
fn a_loop_follows_its_pitch_and_stops_when_no_longer_shown() {
    let mut game = each_tick(|tick, stage| {
        if tick < 90 {
            stage.show(tone(200.0).pitch(if tick < 45 { 1.0 } else { 2.0 }).held("engine"));
        }
    });
    let [left, _] = listen(&mut game, "[Wait(110)]");
    assert_hz(&left[10 * TICK..40 * TICK], 200.0);
    assert_hz(&left[60 * TICK..85 * TICK], 400.0);
    assert_eq!(peak(&left[100 * TICK..]), 0.0);
    assert!(left.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.03), "it clicks");
}

#[test]
fn music_keeps_time_repeats_and_fades_into_the_next() {
    let score = |pattern: &str| Music {
        bpm: 120.0,
        steps_per_beat: 1,
        tracks: vec![Track { patterns: vec![pattern.into()], ..Track::default() }],
        ..Music::default()
    };
    let mut game = each_tick(move |tick, stage| stage.show(score(if tick < 180 { "A4 A5 ." } else { "A3 - -" })));
    let [left, _] = listen(&mut game, "[Wait(300)]");
    for (tick, hz) in [(30, 880.0), (90, 440.0), (120, 880.0), (272, 220.0)] {
        assert_hz(&left[(tick + 1) * TICK..(tick + 7) * TICK], hz);
    }
    assert_eq!(peak(&left[60 * TICK..89 * TICK]), 0.0);
}

#[test]
fn a_file_plays_and_a_bad_one_is_silent() {
    let recording = wav(&mut once(tone(330.0)), "[Wait(30)]");
    let heard = |path| {
        let mut game = once(Sound::file(path));
        game.assets.extend([("a/good.wav", recording.clone()), ("a/bad.wav", recording[..30].to_vec())]);
        let [left, _] = listen(&mut game, "[Wait(20)]");
        left
    };
    assert_hz(&heard("a/good.wav"), 330.0);
    assert_eq!(["a/bad.wav", "a/absent.wav"].map(|path| peak(&heard(path))), [0.0; 2]);
}

#[test]
fn menus_are_quiet_until_they_are_used() {
    let [left, _] = listen(&mut gallery(), r#"[Wait(10), Tap("ArrowDown"), Wait(10)]"#);
    assert_eq!(peak(&left[..10 * TICK]), 0.0);
    assert!((0.02..0.2).contains(&peak(&left)));
}

#[test]
fn a_menu_that_a_press_opens_or_closes_by_way_of_the_game_is_heard_and_one_that_comes_unasked_is_not() {
    let peaks = |script| {
        let mut game = each_tick(|tick, stage| {
            if (31..61).contains(&tick) {
                stage.show(Screen::new("menu", Node::label("Paused")).modal().closable());
            }
        });
        let [left, _] = listen(&mut game, script);
        [0, 30, 60].map(|tick| peak(&left[tick * TICK..(tick + 10) * TICK]) > 0.01)
    };
    assert_eq!(
        peaks(r#"[Tap("PadStart"), Wait(28), Tap("PadStart"), Wait(28), Tap("PadStart"), Wait(20)]"#),
        [false, true, true]
    );
    assert_eq!(peaks("[Wait(80)]"), [false; 3]);
}
