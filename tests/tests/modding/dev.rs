//! `keel dev`, with a stand-in for cargo. The tutorial's test uses the real one.

use crate::{game::Game, shipped::Shipped};
use keel_tests::library;
use std::fs;

/// A mod whose source says `source`.
fn workshop(name: &str, source: &str) -> Shipped {
    let shipped = Shipped::new();
    shipped.example(name);
    shipped.stand_in_for_cargo();
    shipped.write(&format!("{name}/src/lib.rs"), source);
    shipped
}

fn good(name: &str) -> String {
    library(name).to_str().unwrap().to_owned()
}

fn dev(shipped: &Shipped, folder: &str, args: &[&str]) -> Game {
    Game::start(shipped.keel_command(folder, &["dev", "--headless", "--trace", "keel.feature"]).args(args))
}

#[test]
fn a_failing_first_build_opens_the_game_with_a_panel_that_stays_until_the_fix() {
    let shipped = workshop("chain-bonus", "a missing brace");
    // Each key tells the test how far the script has come.
    shipped.write(
        "chain-bonus/watch.ron",
        r#"[Wait(30), Expect(Text("a missing brace")), Expect(Above("raid.state", "frame", 10)), Tap("F7"),
            Until(NoWidget("keel.dev.panel"), 20000), Tap("F8")]"#,
    );
    let game =
        dev(&shipped, "chain-bonus", &["raid-defender", "--script", "watch.ron", "--trace", "keel.input.button"]);
    game.traces(&["F7"]);
    shipped.write("chain-bonus/src/lib.rs", good("chain-bonus"));
    game.traces(&["F8"]);
    assert!(!shipped.path("home/data").exists(), "it leaves the player's saves alone");
}

#[test]
fn an_experience_that_needs_the_mod_starts_at_the_first_good_build() {
    let shipped = workshop("chain-bonus", "a missing brace");
    shipped.write("chain-bonus/experiences/trial.ron", r#"(title: "Trial", features: ["rescue-raid", "chain-bonus"])"#);
    let game = dev(&shipped, "chain-bonus", &["trial"]);
    game.logs(r#"no feature named "chain-bonus""#);
    shipped.write("chain-bonus/src/lib.rs", good("chain-bonus"));
    game.traces(&["activated", "chain-bonus"]);
}

#[test]
fn a_save_during_a_build_is_built_next() {
    let shipped = workshop("chain-bonus", &good("chain-bonus"));
    let game = dev(&shipped, "chain-bonus", &["raid-defender"]);
    game.traces(&["activated", "chain-bonus"]);
    shipped.write("chain-bonus/hold", "");
    shipped.write("chain-bonus/src/lib.rs", "half a thought");
    game.logs("read half a thought");
    shipped.write("chain-bonus/src/lib.rs", good("chain-bonus"));
    fs::remove_file(shipped.path("chain-bonus/hold")).unwrap();
    game.logs("error: half a thought");
    game.logs("Swapped chain-bonus");
}

#[test]
fn the_mod_is_trusted_and_hides_its_installed_copy() {
    let shipped = workshop("vector-view", &good("vector-view"));
    shipped.write("keel/mods/libvector_view.so", fs::read(library("vector-view")).unwrap());
    let ran =
        shipped.keel("vector-view/src", &["dev", "raid-defender", "--headless", "--ticks", "2", "--json"]).succeeded();
    let features = ran.summary()["features"].to_string();
    assert!(
        features.contains(r#""vector-view","version":"0.1.0","status":"active""#) && !features.contains("raid-view"),
        "{ran:?}"
    );
}

#[test]
fn content_is_live_even_in_a_folder_that_is_made_later() {
    let shipped = Shipped::new();
    shipped.write("patch/mod.ron", r#"(name: "patch", version: "1.0.0")"#);
    let game = dev(&shipped, "patch", &["raid-defender", "--trace", "raid.definition"]);
    game.traces(&["raid.definition"]);
    for title in ["First Title", "Second Title"] {
        shipped.write("patch/content/rescue-raid/presets.ron", format!(r#"{{"defender": (title: {title:?})}}"#));
        game.traces(&["raid.definition", title]);
    }
}

#[test]
fn with_nothing_to_work_on_it_says_how_to_begin() {
    let ran = Shipped::new().keel("", &["dev", "--headless"]);
    assert!(ran.status == Some(1) && ran.stderr.contains("`keel new NAME`"), "{ran:?}");
}

#[test]
fn in_a_checkout_a_saved_feature_is_swapped_and_that_checkouts_content_plays() {
    let shipped = Shipped::new();
    shipped.stand_in_for_cargo();
    for file in
        ["Cargo.toml", "contracts/core/Cargo.toml", "host/cli/Cargo.toml", "features/raid/chain-bonus/Cargo.toml"]
    {
        shipped.write(&format!("checkout/{file}"), "");
    }
    shipped.write("checkout/src/lib.rs", good("chain-bonus"));
    shipped.write("checkout/experiences/trial.ron", r#"(title: "Trial", features: ["chain-bonus"])"#);
    shipped.write("checkout/content/chain-bonus/rules.ron", "(window_s: 1, points_per_link: 1, links_per_bomb: 1)");
    let game = dev(&shipped, "checkout/features/raid", &["trial"]);
    game.traces(&["activated", "chain-bonus"]);
    shipped.write("checkout/features/raid/chain-bonus/lib.rs", "// An edit.");
    game.traces(&["swapped", "chain-bonus"]);
}
