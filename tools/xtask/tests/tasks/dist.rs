//! The distributed folder, its archive and its SDK.

use crate::machine::Machine;
use keel_package::sdk;
use serde_json::{Value, json};
use std::{fs, process::Command};

const ROOT_MANIFEST: &str = r#"
[workspace]
resolver = "3"
members = [
    "contracts/*",
    "host/*",
]

[workspace.package]
version = "0.3.0"

[workspace.dependencies]
keel-runtime = { path = "host/runtime" }
# A comment, with a [bracket
serde = { version = "1", features = [
    "derive", # and another ]
] }
serde_json = "1"
libc = "0.2"

[workspace.lints.rust]
unsafe_code = "deny"

[profile.dev]
opt-level = 1
"#;

/// A repository that has been built, with one feature, one fixture library and two outside packages.
fn built_repository() -> Machine {
    let machine = Machine::complete();
    machine.borrow_program("tar");
    machine.borrow_program("gzip");
    let package = |name: &str, dir: &str, kind: &str| {
        json!({
            "id": name, "name": name, "version": "0.3.0", "license": "MIT",
            "source": dir.starts_with("registry").then_some("registry"),
            "manifest_path": machine.path(dir).join("Cargo.toml"),
            "targets": [{"name": name.replace('-', "_"), "kind": [kind]}],
        })
    };
    let edge = |name: &str, kind: Value| json!({"pkg": name, "dep_kinds": [{"kind": kind}]});
    let metadata = json!({
        "workspace_root": machine.path("repo"),
        "target_directory": machine.path("out"),
        "packages": [
            package("keel", "repo/host/cli", "bin"),
            package("air-hockey", "repo/features/toys/air-hockey", "cdylib"),
            package("fixture", "repo/tests", "cdylib"),
            package("typeface", "registry/typeface", "lib"),
            package("checker", "registry/checker", "lib"),
        ],
        "resolve": {"nodes": [{"id": "keel", "deps": [edge("typeface", Value::Null), edge("checker", json!("dev"))]}]},
    });
    machine.write("metadata", &metadata.to_string());
    machine.write("repo/Cargo.toml", ROOT_MANIFEST);
    let member = "[dependencies]\nserde.workspace = true\n[target.'cfg(unix)'.dependencies.libc]\nworkspace = true";
    machine.write("repo/contracts/core/Cargo.toml", member);
    let files = "out/release/keel out/release/libair_hockey.so out/release/libfixture.so out/dist/keel/stale
        repo/README.md repo/CHANGELOG.md repo/LICENSE-MIT repo/LICENSE-APACHE repo/Cargo.lock repo/docs/map.md
        repo/experiences/hockey.ron repo/content/air-hockey/target/goal.ron repo/contracts/core/src/lib.rs
        repo/tools/template/Cargo.toml.in repo/features/clippy.toml repo/features/toys/air-hockey/Cargo.toml
        repo/examples/Cargo.toml repo/examples/puck/Cargo.toml repo/examples/puck/target/junk
        registry/typeface/LICENSE registry/typeface/fonts/OFL.txt registry/checker/LICENSE";
    for file in files.split_whitespace() {
        machine.write(file, &format!("text of {file}"));
    }
    machine
}

#[test]
fn the_archive_holds_the_game_its_features_and_the_sdk_and_nothing_else() {
    let machine = built_repository();
    let outcome = machine.xtask(&["dist"]);
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    assert_eq!(outcome.calls, ["KEEL_DIST=1 cargo build --workspace --profile release"]);

    let archive = machine.path(&format!("out/dist/keel-0.3.0-linux-{}.tar.gz", std::env::consts::ARCH));
    let listing = String::from_utf8(Command::new("tar").arg("-tzf").arg(archive).output().unwrap().stdout).unwrap();
    let mut files: Vec<_> = listing.lines().filter(|name| !name.ends_with('/')).collect();
    files.sort_unstable();
    let expected =
        "CHANGELOG.md LICENSE-APACHE LICENSE-MIT README.md THIRD-PARTY.txt content/air-hockey/target/goal.ron
        docs/map.md examples/puck/Cargo.toml experiences/hockey.ron features/libair_hockey.so keel mods/README.txt
        sdk/Cargo.lock sdk/Cargo.toml sdk/LICENSE-APACHE sdk/LICENSE-MIT sdk/contracts/core/Cargo.toml
        sdk/contracts/core/src/lib.rs sdk/features/clippy.toml sdk/tools/template/Cargo.toml.in";
    assert_eq!(files, expected.split_whitespace().map(|name| format!("keel/{name}")).collect::<Vec<_>>());

    let notices = fs::read_to_string(machine.path("out/dist/keel/THIRD-PARTY.txt")).unwrap();
    assert!(notices.contains("text of registry/typeface/LICENSE"));
    assert!(notices.contains("text of registry/typeface/fonts/OFL.txt"));
    assert!(!notices.contains("checker"));
}

#[test]
fn a_missing_library_fails_the_dist_by_name() {
    let outcome = built_repository().without_file("out/release/libair_hockey.so").xtask(&["dist"]);
    assert_eq!(outcome.code, 1);
    assert!(outcome.stderr.contains("libair_hockey.so"));
}

#[test]
fn the_sdks_manifest_carries_only_what_its_crates_inherit() {
    let machine = built_repository();
    sdk::lay_out(&machine.path("repo"), &machine.path("sdk")).unwrap();
    let manifest = fs::read_to_string(machine.path("sdk/Cargo.toml")).unwrap();
    let expected = r#"[workspace]
members = ["contracts/*"]
resolver = "3"

[workspace.package]
version = "0.3.0"

[workspace.dependencies]
serde = { version = "1", features = [
    "derive", # and another ]
] }
libc = "0.2"

[workspace.lints.rust]
unsafe_code = "deny"
"#;
    assert!(manifest.ends_with(expected), "{manifest}");
}
