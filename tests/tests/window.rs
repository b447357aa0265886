//! The game in a real window, under Xvfb, with keys from xdotool.
#![cfg(target_os = "linux")]

use keel_tests::{Bench, library};
use serde_json::Value as Json;
use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    time::Duration,
};

/// Only a failure waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// A process, and the lines that it prints. It ends with the test.
struct Running(Child, Receiver<String>);

impl Running {
    fn start(command: &mut Command) -> Self {
        let mut child =
            command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("`cargo xtask test` installs it");
        let (lines, (sender, printed)) = (BufReader::new(child.stdout.take().unwrap()).lines(), mpsc::channel());
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self(child, printed)
    }

    /// The value of the next traced message on `topic` that is wanted.
    #[track_caller]
    fn wait_for(&self, topic: &str, is_wanted: impl Fn(&Json) -> bool) -> Json {
        let deadline = std::time::Instant::now() + PATIENCE;
        let lines = std::iter::from_fn(|| {
            self.1.recv_timeout(deadline.checked_duration_since(std::time::Instant::now())?).ok()
        });
        let mut traced = lines.map(|line| serde_json::from_str::<Json>(&line).unwrap());
        let found = traced.find(|line| line["topic"] == topic && is_wanted(&line["value"]));
        found.unwrap_or_else(|| panic!("nothing came on {topic}"))["value"].take()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// An X server of the test's own, and its name.
fn desktop() -> (Running, String) {
    let server =
        Running::start(Command::new("Xvfb").args("-displayfd 1 -nolisten tcp -screen 0 800x600x24".split(' ')));
    let display = format!(":{}", server.1.recv_timeout(PATIENCE).unwrap());
    (server, display)
}

fn xdotool(display: &str, words: &str) -> String {
    let output = Command::new("xdotool").env("DISPLAY", display).args(words.split(' ')).output().unwrap();
    assert!(output.status.success(), "xdotool {words}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_paused_game_draws_fifteen_frames_a_second_and_a_hidden_one_none_while_its_ticks_go_on() {
    let ((_server, display), bench) = (desktop(), Bench::new());
    let xdotool = |words: &str| xdotool(&display, words);
    bench.experience(r#"(features: ["pause-menu"])"#);
    let mut play = bench.command();
    play.env("DISPLAY", &display).args([
        "play",
        "experiences/test.ron",
        "--size",
        "160x90",
        "--date",
        "2030-01-01T00:00:00Z",
    ]);
    let game = Running::start(play.args(["--trace=keel.time.date", "--trace=keel.display.frame-cap"]));
    // The menu shows a cap in each frame, and the date changes every sixty ticks.
    let mut seconds = std::iter::repeat_with(|| {
        let lines = std::iter::repeat_with(|| game.1.recv_timeout(PATIENCE).unwrap());
        lines.take_while(|line| !line.contains("keel.time.date")).count()
    });
    seconds.nth(1);
    let window = xdotool(&format!("search --onlyvisible --pid {}", game.0.id())).trim().to_owned();
    xdotool(&format!("windowfocus --sync {window} key Escape"));
    game.wait_for("keel.display.frame-cap", |_| true);
    // The key lifts the cap for half a second.
    let paused = seconds.nth(1).unwrap();
    assert!((1..=16).contains(&paused), "{paused} frames");

    xdotool(&format!("windowmove --sync {window} 2000 2000"));
    assert!(seconds.by_ref().take(30).any(|frames| frames == 0));
    xdotool(&format!("windowmove --sync {window} 0 0"));
    game.wait_for("keel.display.frame-cap", |_| true);
}

#[test]
fn the_game_hears_of_a_stall_and_of_a_window_that_is_hidden_with_the_focus() {
    let ((_server, display), bench) = (desktop(), Bench::new());
    let xdotool = |words: &str| xdotool(&display, words);
    bench.experience(r#"(features: ["pause-menu"])"#);
    let mut play = bench.command();
    play.env("DISPLAY", &display).args(["play", "experiences/test.ron", "--size", "160x90"]);
    let game = Running::start(play.args(["--trace=keel.time.date", "--trace=keel.input.focus"]));
    let hears = |focused: bool| game.wait_for("keel.input.focus", |focus| focus["focused"] == focused);
    (0..3).for_each(|_| _ = game.wait_for("keel.time.date", |_| true));
    let pid = game.0.id();
    let window = xdotool(&format!("search --onlyvisible --pid {pid}")).trim().to_owned();
    xdotool(&format!("windowfocus --sync {window}"));
    hears(true);

    Command::new("sh").args(["-c", &format!("kill -STOP {pid}; sleep 0.3; kill -CONT {pid}")]).status().unwrap();
    hears(true);
    xdotool(&format!("windowmove --sync {window} 2000 2000"));
    hears(false);
    xdotool(&format!("windowmove --sync {window} 0 0"));
    hears(true);
}

#[test]
fn the_raid_is_flown_swapped_shrunk_and_unfocused_in_a_window() {
    let (_server, display) = desktop();
    let xdotool = |words: &str| xdotool(&display, words);
    let bench = Bench::new();
    let raid = bench.install("rescue-raid", "rescue-raid");
    let mut play = bench.command();
    play.env("DISPLAY", &display).args(["play", "raid-defender", "--size", "640x360", "--with"]).arg(&raid);
    let game = Running::start(
        play.args(["keel.feature", "keel.input", "raid.state"].map(|prefix| format!("--trace={prefix}"))),
    );
    let early = game.1.iter().take_while(|line| !line.contains(r#""frame":30,"#));
    assert!(early.into_iter().all(|line| !line.contains(r#""focused":false"#)), "a new window has lost no focus");
    let window = xdotool(&format!("search --onlyvisible --pid {}", game.0.id())).trim().to_owned();

    xdotool(&format!("windowfocus --sync {window}"));
    assert_eq!(game.wait_for("keel.input.focus", |_| true)["focused"], true);
    xdotool("key Return");
    let before = game.wait_for("raid.state", |state| state["pilot"] == "Player" && state["frame"].as_u64() > Some(30));

    fs::write(&raid, [fs::read(library("rescue-raid")).unwrap(), vec![0]].concat()).unwrap();
    game.wait_for("keel.feature.swapped", |swapped| swapped["feature"] == "rescue-raid");
    let after = game.wait_for("raid.state", |_| true);
    assert!(after["pilot"] == "Player" && after["frame"].as_u64() > before["frame"].as_u64(), "the game started over");

    for size in ["1 1", "700 500"] {
        xdotool(&format!("windowsize --sync {window} {size}"));
    }
    let is_w = |down: bool| move |button: &Json| button["control"]["Key"] == "KeyW" && button["down"] == down;
    xdotool("keydown w");
    game.wait_for("keel.input.button", is_w(true));
    xdotool(&format!("windowunmap --sync {window}"));
    game.wait_for("keel.input.button", is_w(false));
    xdotool(&format!("keyup w windowmap --sync {window} windowfocus --sync {window} key w"));
    game.wait_for("keel.input.button", is_w(true));
}

#[test]
fn a_pad_copies_a_field_and_pastes_it() {
    let ((_server, display), bench) = (desktop(), Bench::new());
    let script = bench.write(
        "copy.ron",
        r#"[Until(Widget("launcher.mods"), 60), Click("launcher.mods"), Until(Widget("mods.path"), 60), Click("mods.path"),
            Type("kelp"), Tap("PadSouth"), Tap("PadLeftStick"), Until(Text("Copied"), 60), Wait(10),
            Tap("PadRightStick"), Until(Text("kelpkelp"), 120)]"#,
    );
    let mut play = bench.command();
    play.env("DISPLAY", &display).args(["play", "--size", "320x180", "--ticks", "180", "--script"]).arg(script);
    let output = play.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
