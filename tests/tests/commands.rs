//! The `keel` program, laid out as it is installed.

use keel_tests::{
    Bench, library,
    puppets::{assert_says, dialled, listing},
    root,
};
use serde_json::{Value as Json, json};
use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::mpsc::{Receiver, channel},
    time::Duration,
};

/// Installs `alpha`, and the experience `test` in which it starts with `steps`.
fn starting(dials: &str, steps: &str) -> Bench {
    let bench = Bench::with(&[("alpha", dials)]);
    bench.experience(&format!(r#"(title: "Trial", features: ["alpha"], settings: {{"alpha": (start: [{steps}])}})"#));
    bench
}

/// A program that is still running, and its standard output.
struct Live(Child, Receiver<String>);

impl Live {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
        let ((sender, lines), output) = (channel(), BufReader::new(child.stdout.take().unwrap()));
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self(child, lines)
    }

    /// The next line that has `part`. The limit only keeps a failure from hanging.
    #[track_caller]
    fn until(&self, part: &str) -> String {
        let lines = std::iter::from_fn(|| self.1.recv_timeout(Duration::from_secs(120)).ok());
        let found = lines.inspect(|line| println!("{line}")).find(|line| line.contains(part));
        found.unwrap_or_else(|| panic!("it never printed {part:?}"))
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn run_traces_each_matching_message_and_ends_with_a_summary() {
    let bench = starting("owns-score", r#"After(3, [SetScore(9), SendBlips(1), SendWord("untraced")])"#);
    let ran = bench.run("run test --ticks 5 --json --trace test.blip --trace test.sc --trace keel.feature").succeeded();
    let (hash, version) = (ran.summary()["state_hash"].clone(), env!("CARGO_PKG_VERSION"));
    let lines: Vec<Json> = ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let expected = [
        json!({"tick": 0, "from": "keel", "topic": "keel.feature.activated", "value": {"feature": "alpha", "version": version}}),
        json!({"tick": 3, "from": "alpha", "topic": "test.score", "value": {"points": 9}}),
        json!({"tick": 3, "from": "alpha", "topic": "test.blip", "value": {"number": 1, "half": 0.5}}),
        json!({
            "ticks": 5,
            "state_hash": hash,
            "features": [{"name": "alpha", "version": version, "status": "active"}],
            "state": {"test.score": {"points": 9}},
        }),
    ];
    assert_eq!(lines, expected);
    assert_eq!(ran.stderr, "");
}

#[test]
fn a_run_repeats_exactly_for_its_seed_whether_or_not_it_is_drawn() {
    let bench = starting("shows-a-button", "Roll, Divide(3)");
    bench.write("idle.ron", "[Wait(2)]");
    let run = |more: &str| bench.run(&format!("run test --ticks 70 --json --trace test. {more}")).succeeded().stdout;
    assert_eq!(run("--seed 5"), run("--seed 5 --script idle.ron"));
    assert_eq!(run(""), run("--seed 0"));
    assert_ne!(run(""), run("--seed 5"));
}

#[test]
fn a_run_ends_early_only_if_a_feature_quits() {
    assert_eq!(starting("", "After(7, [Quit])").run("run test --json").succeeded().summary()["ticks"], 7);
    let summary = starting("", "After(7, [Panic])").run("run test --ticks 20 --json").succeeded().summary();
    assert_eq!((&summary["ticks"], &summary["features"][0]["status"]), (&json!(20), &json!("faulted")));
}

#[test]
fn with_and_without_change_the_list() {
    let bench = starting("", "");
    bench.build("beta", "");
    bench.write("elsewhere/libnew.so", fs::read(library("gamma")).unwrap());
    let summary = bench.run("run test --ticks 1 --json --with beta --with elsewhere/libnew.so --without alpha");
    let summary = summary.succeeded().summary();
    assert_eq!(
        Vec::from_iter(summary["features"].as_array().unwrap().iter().map(|own| &own["name"])),
        ["beta", "gamma"]
    );
}

#[test]
fn it_finds_its_folders_from_anywhere_and_takes_an_experience_by_path() {
    let bench = starting("", "");
    bench.write("far/away/mine.ron", r#"(include: ["test"])"#);
    for (experience, verdict) in [("test", "test: ok (alpha)\n"), ("away/mine.ron", "away/mine.ron: ok (alpha)\n")] {
        let output = bench.installed().current_dir(bench.path("far")).args(["check", experience]).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout), verdict);
        assert!(output.status.success());
    }
}

#[test]
fn the_exit_status_is_1_for_a_failure_and_2_for_wrong_usage() {
    let bench = starting("", "");
    bench.write("fails.ron", r#"[Wait(1), Click("nothing")]"#);
    bench.write("typo.ron", r#"[Wait(1), Tap("Spcae")]"#);
    for (args, status, says) in [
        ("--help", 0, ""),
        ("check", 0, ""),
        ("list", 0, ""),
        ("check tset", 1, r#"did you mean "test"?"#),
        ("run tset", 1, r#"did you mean "test"?"#),
        ("run test --with alhpa", 1, r#"did you mean "alpha"?"#),
        ("run test --without alhpa", 1, r#"did you mean "alpha"?"#),
        ("run test --with libnone.so", 1, "libnone.so"),
        ("run test --script none.ron", 1, "cannot read none.ron"),
        ("run test --script fails.ron", 1, "fails.ron:1:11"),
        ("run test --script typo.ron", 1, r#"did you mean "Space"?"#),
        ("play test", 1, "keel run"),
        ("run", 2, "EXPERIENCE"),
        ("run test --ticks many", 2, "--ticks"),
        ("run test --size 0x0", 2, "1920x1080"),
        ("run test --screenshot a.jpg", 2, "end its name with .png"),
        ("run test --ticks 1 --trace zzz", 0, r#"no topic here starts with "zzz""#),
        ("serve tset --data-dir server", 1, r#"did you mean "test"?"#),
        ("chekc", 2, "check"),
        ("sparks", 2, "keel play sparks"),
    ] {
        let ran = bench.run(args);
        assert_eq!(ran.status, Some(status), "keel {args}: {}", ran.stderr);
        assert_says(&ran.stderr, &[says]);
    }
}

#[test]
fn check_with_no_name_checks_every_experience_and_starts_none() {
    let bench = starting("", r#"Log("started")"#);
    bench.write("experiences/broken.ron", listing(["nothing"]));
    let ran = bench.run("check");
    assert_eq!((ran.status, &*ran.stdout), (Some(1), "broken: 1 problem\ntest: ok (alpha)\n"));
    assert!(!ran.stderr.contains("started"));
}

#[test]
fn check_names_a_broken_shader_model_and_texture() {
    let bench = starting("", "");
    bench.write("content/alpha/fine.wgsl", "fn effect(uv: vec2f) -> vec3f { return color_at(uv); }");
    bench.run("check test").succeeded();
    bench.write("content/alpha/glow.wgsl", "fn effect(uv: vec2f) -> vec3f {\n    return colour_at(uv);\n}");
    bench.write("content/alpha/ship.glb", "not a model");
    bench.write("content/alpha/hull.png", "not a picture");
    let ran = bench.run("check test");
    assert_eq!((ran.status, &*ran.stdout), (Some(1), "test: 3 problems\n"));
    assert_says(&ran.stderr, &["alpha/glow.wgsl:2:12", "colour_at", "model alpha/ship.glb", "texture alpha/hull.png"]);
}

#[test]
fn every_stock_experience_passes_check() {
    let ran = Bench::new().keel(&["check"]).succeeded();
    assert_says(&ran.stdout, &["launcher: ok"]);
}

#[test]
fn list_shows_experiences_and_features_and_what_is_wrong_with_them() {
    let bench = starting("", "");
    bench.write_library("hollow", "");
    bench.write("experiences/torn.ron", "(");
    bench.write("experiences/quiet.ron", r#"(title: "A Server", hidden: true, features: [])"#);
    let listed = bench.run("list").succeeded().stdout;
    let line = |name: &str| listed.lines().find(|line| line.trim_start().starts_with(name)).unwrap();
    assert_says(line("test"), &["Trial"]);
    assert_says(listed.split_once("Not in the launcher:").unwrap().1, &["quiet", "A Server"]);
    assert_says(line("torn"), &["cannot start"]);
    assert_says(line("alpha"), &[env!("CARGO_PKG_VERSION"), "Small features that the tests load"]);
    assert_says(line("hollow"), &["the file is empty"]);
}

#[test]
#[cfg(target_os = "linux")]
fn run_neither_reads_nor_writes_the_players_saves_unless_it_is_told_to() {
    let bench = starting("", r#"Load("gold"), Save("gold", 1), Log("hello"), After(1, [Panic])"#);
    let run = |more: &str| bench.run(&format!("run test --ticks 2 --trace test.note {more}")).traced("test.note");
    assert_eq!(run(""), ["Ok(None)"]);
    assert!(!bench.path("home/data").exists());

    run("--data-dir home/data/keel");
    let saves = || fs::read(bench.path("home/data/keel/saves.db")).unwrap();
    let before = saves();
    assert_eq!(run(""), ["Ok(None)"]);
    assert!(saves() == before);
    assert_eq!(run("--data-dir home/data/keel"), ["Ok(Some(1))"]);
}

#[test]
fn a_features_log_lines_reach_stderr_and_a_file_under_its_name() {
    let bench = starting("", r#"Log("hello, log")"#);
    assert_eq!(bench.run("run test --ticks 1 --data-dir data").succeeded().stderr, "INFO  [alpha] hello, log\n");
    assert_says(&fs::read_to_string(bench.path("data/logs/alpha.log")).unwrap(), &["[alpha] hello, log"]);
}

/// Installs a build of `alpha` that has its symbols.
fn build_with_symbols(bench: &Bench, dials: &str) {
    bench.write_library("alpha", dialled(&fs::read(library("alpha")).unwrap(), "alpha", dials));
}

/// `file:line` of the first line of a fixture's source that has `text`.
fn source_line(file: &str, text: &str) -> String {
    let source = fs::read_to_string(root().join("tests/fixtures/src").join(file)).unwrap();
    format!("{file}:{}", source.lines().position(|line| line.contains(text)).unwrap() + 1)
}

#[test]
fn a_fault_gives_its_file_line_and_backtrace() {
    let bench = starting("", "After(1, [Panic])");
    build_with_symbols(&bench, "");
    let stderr = bench.run("run test --ticks 2 --data-dir data").succeeded().stderr;
    let (raised, caller) = (source_line("steps.rs", "Step::Panic"), source_line("puppet.rs", "on_timer"));
    let parts = [&format!("[alpha] panicked at tests/fixtures/src/{raised}:"), "it was told to", "obey", &caller];
    assert_says(&stderr, &parts);
    assert_says(&fs::read_to_string(bench.path("data/logs/alpha.log")).unwrap(), &parts);
}

#[test]
fn a_running_game_notices_a_library_overwritten_in_place_and_new_content() {
    let bench = starting("has-wares", "");
    bench.write("content/alpha/wares.ron", "{}");
    let game = Live::start(bench.installed().args("run test --realtime --trace keel. --trace test.".split(' ')));
    game.until("keel.feature.activated");

    let whole = fs::read(library("alpha")).unwrap();
    bench.write_library("alpha", &whole[..whole.len() / 2]);
    assert_says(&game.until("keel.feature.rejected"), &["alpha"]);
    bench.build("alpha", "has-wares notes-build build=2");
    game.until("keel.feature.swapped");
    game.until("build 2");

    // Cargo removes the old file, and links the new one into its place.
    let built = bench.write("built", dialled(&whole, "alpha", "has-wares notes-build build=3"));
    let installed = bench.path("features").join(keel_runtime::library_file_name("alpha"));
    fs::remove_file(&installed).and_then(|()| fs::hard_link(built, &installed)).unwrap();
    game.until("build 3");

    bench.write("content/alpha/wares/new/axe.ron", r#"{"axe": (price: 5, metal: Iron)}"#);
    game.until("Iron axe at 5");
    bench.write("content/alpha/wares.ron", "{oops");
    game.until("keel.content.rejected");
}

#[test]
#[cfg(target_os = "linux")]
fn a_breakpoint_is_hit_in_code_that_was_swapped_in() {
    if Command::new("gdb").arg("--version").output().is_err() {
        return eprintln!("skipped: gdb is not installed");
    }
    let bench = starting("", "");
    build_with_symbols(&bench, "");
    let (mut gdb, line) = (bench.like_command("gdb"), source_line("puppet.rs", r#"note(ctx, format!("build"#));
    gdb.args(["-nx", "-batch", "-iex", "set debuginfod enabled off", "-ex", "set breakpoint pending on"]);
    gdb.args(["-ex", &format!("break {line}"), "-ex", "run", "-ex", "info sharedlibrary alpha", "--args"]);
    gdb.arg(bench.installed().get_program()).args("run test --realtime --ticks 36000 --trace keel.feature".split(' '));
    let gdb = Live::start(&mut gdb);
    gdb.until("keel.feature.activated");
    build_with_symbols(&bench, "notes-build");
    assert_says(&gdb.until("hit Breakpoint 1"), &["note_build", &line]);
}

#[test]
fn a_server_and_its_game_are_not_taken_for_each_other() {
    let bench = starting("", "");
    bench.write("experiences/lobby.ron", r#"(hidden: true, instances: ["test"])"#);
    for args in ["serve test --data-dir server --listen 0 --ticks 1", "play lobby"] {
        let ran = bench.run(args);
        assert_eq!(ran.status, Some(1), "keel {args}: {}", ran.stderr);
        assert_says(&ran.stderr, &["keel serve lobby"]);
    }
}
