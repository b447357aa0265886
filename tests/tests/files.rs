//! RON as people's editors save it, and the limits on what is read.

use keel_contracts::Problem;
use keel_runtime::{Installation, Wish, text::read_ron};
use keel_tests::{
    Bench,
    puppets::{assert_says, listing},
};
use serde_json::json;

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
}

/// Each way of saving `clean`, and how many lines it adds at the top.
fn forms(clean: &str) -> Vec<(&'static str, Vec<u8>, u32)> {
    let windows = clean.replace('\n', "\r\n");
    vec![
        ("clean", clean.into(), 0),
        ("BOM", format!("\u{feff}{clean}").into(), 0),
        ("UTF-16LE", utf16(&windows, u16::to_le_bytes), 0),
        ("UTF-16BE", utf16(clean, u16::to_be_bytes), 0),
        ("CRLF", windows.into(), 0),
        ("CR", clean.replace('\n', "\r").into(), 0),
        ("no final newline", clean.trim_end().into(), 0),
        ("a comment last", format!("{clean}// The end").into(), 0),
        ("a comment first", format!("// A (comment [first\n/* and {{another */\n{clean}").into(), 2),
        ("#![enable] first", format!("#![enable(implicit_some)]\n{clean}").into(), 1),
        ("BOM, comment and #![enable]", format!("\u{feff}// Hi\r\n#![enable(implicit_some)]\r\n{clean}").into(), 2),
    ]
}

const EXPERIENCE: &str = r#"Experience(
    title: "Café",
    include: ["sets/base"],
    settings: {"alpha": (start: [Say("two
lines, é"), SetScore(Some(4))])},
)
"#;
const BASE: &str = "(\n    features: [\"alpha\"],\n)\n";
const WARES: &str = "{\n    \"épée\": (price: 5, metal: Gold),\n    \"axe\": Ware(price: 2, metal: Iron),\n}\n";
const SCRIPT: &str = "[\n    Wait(3),\n    Expect(Equals(\"test.score\", \"points\", 4)),\n]\n";

#[test]
fn every_form_of_every_file_reads_as_the_clean_one_does() {
    let bench = Bench::with(&[("alpha", "owns-score has-wares")]);
    let files = [
        ("experiences/test.ron", EXPERIENCE),
        ("experiences/sets/base.ron", BASE),
        ("content/alpha/wares.ron", WARES),
        ("script.ron", SCRIPT),
    ];
    let state = json!({"test.score": {"points": 4}, "test.wares": ["Iron axe at 2", "Gold épée at 5"]});
    for index in 0..forms("").len() {
        files.iter().for_each(|(path, clean)| _ = bench.write(path, &forms(clean)[index].1));
        let ran = bench.run("run test --script script.ron --json --trace test.note --trace keel.experience.running");
        let (ran, form) = (ran.succeeded(), forms("")[index].0);
        assert_eq!(ran.traced("keel.experience.running")[0]["title"], "Café", "{form}");
        assert_eq!(ran.traced("test.note"), ["two\nlines, é"], "{form}");
        assert_eq!((&ran.summary()["ticks"], &ran.summary()["state"]), (&json!(3), &state), "{form}");
    }
}

fn problem_in(bench: &Bench, experience: impl AsRef<[u8]>) -> Problem {
    bench.write("experiences/test.ron", experience);
    let [problem] = Installation::new(bench.folders()).check(&Wish::new("test")).problems.try_into().unwrap();
    problem
}

#[test]
fn a_typo_in_a_field_is_an_error_at_the_same_place_in_every_form() {
    let bench = Bench::new();
    for (form, bytes, lines_added) in forms("Experience(\n    title: \"é\", featurs: [],\n)\n") {
        let problem = problem_in(&bench, bytes);
        assert_says(&problem.to_string(), &["no field named `featurs`", r#"did you mean "features"?"#]);
        assert_eq!(problem.location.map(|place| (place.line, place.column)), Some((2 + lines_added, 17)), "{form}");
    }
}

#[test]
fn what_is_not_an_experience_is_refused_with_its_place_and_a_fix() {
    let bench = Bench::new();
    for (text, says) in [
        (&b""[..], &["test.ron:1:1", "ends too soon"][..]),
        (b"Expereince(features: [])", &["test.ron:1:1", "expected `Experience(...)`"]),
        (b"(features: [\"a\" \"b\"])", &["test.ron:1:17", "comma"]),
        (b"(features: [alpha])", &["test.ron:1:13", "double quotes"]),
        (b"(features: \"alpha\")", &["test.ron:1:12", "a list"]),
        (b"(hidden: yes)", &["test.ron:1:10", "`true` or `false`"]),
        (b"(title: \"a\", title: \"b\")", &["test.ron:1:14", "twice"]),
        (b"(title: \"a\")\n(title: \"b\")", &["test.ron:2:1", "one value"]),
        (b"(\n title: \"Caf\xe9\")", &["test.ron:2:13", "save it as UTF-8"]),
        ("(title: \u{201c}Raid\u{201d})".as_bytes(), &["test.ron:1:9", "straight"]),
        (b"(include: [\"sets/stcok\"])", &["test.ron:1:12", r#"did you mean "sets/stock"?"#]),
    ] {
        assert_says(&problem_in(&bench, text).to_string(), says);
    }
}

#[test]
fn a_file_may_be_16_mib_and_no_more() {
    let bench = Bench::new();
    let padded = |size: usize| format!("(){}", " ".repeat(size - 2));
    assert!(read_ron(&bench.write("largest.ron", padded(16 << 20))).is_ok());
    assert_says(&problem_in(&bench, padded((16 << 20) + 1)).to_string(), &["larger than 16 MiB"]);
}

#[test]
fn a_file_may_nest_64_deep_and_no_more() {
    let bench = Bench::new();
    for (open, close) in [("[", "]"), ("(", ",)"), ("(a: ", ")"), ("{\"k\": ", "}"), ("Name(a: ", ")"), ("Name(", ")")]
    {
        let read = |depth: usize| {
            read_ron(&bench.write("deep.ron", format!("{}1{}", open.repeat(depth), close.repeat(depth))))
        };
        assert!(read(64).is_ok(), "{open}");
        for depth in [65, 1_000_000] {
            let problem = read(depth).expect_err(open).to_string();
            assert_says(&problem, &["nested more than 64 levels", "deep.ron:1:"]);
        }
    }
}

#[test]
fn settings_that_nest_to_the_limit_reach_their_feature() {
    let bench = Bench::with(&[("alpha", "")]);
    // The experience, its settings, the feature's and its list are four levels, and each trade is two.
    let experience = |trades: usize| {
        let steps = format!("{}Time{}", "Trade([".repeat(trades), "])".repeat(trades));
        format!(r#"(features: ["alpha"], settings: {{"alpha": (start: [{steps}])}})"#)
    };
    assert_eq!(bench.check(&experience(30)), []);
    assert_says(&problem_in(&bench, experience(31)).to_string(), &["nested more than 64 levels"]);
}

#[test]
fn an_include_loop_is_refused_and_its_files_are_named() {
    let bench = Bench::new();
    assert_says(&problem_in(&bench, r#"(include: ["test"])"#).to_string(), &["form a loop", "test.ron:1:12"]);
    bench.write("experiences/sets/a.ron", r#"(include: ["b"])"#);
    bench.write("experiences/sets/b.ron", r#"(include: ["./a.ron"])"#);
    let problem = problem_in(&bench, r#"(include: ["sets/a"])"#).to_string();
    assert_says(&problem, &["a.ron -> ", "b.ron -> ", "b.ron:1:12"]);
}

#[test]
fn includes_that_fan_out_are_each_read_once() {
    let bench = Bench::with(&[("alpha", "")]);
    for level in 0..50 {
        bench.write(format!("experiences/sets/{level}.ron"), format!(r#"(include: ["{0}", "{0}"])"#, level + 1));
    }
    bench.write("experiences/sets/50.ron", listing(["alpha"]));
    assert_eq!(bench.launch(r#"(include: ["sets/0"])"#).summary().features.len(), 1);
}
