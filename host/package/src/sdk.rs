//! The SDK: the contracts crates as a workspace of their own, for mods to depend on by path.
//!
//! Its folders keep the places that they have in the repository, so either serves as `root` here.

use crate::files::{at, copy, crates};
use std::{collections::BTreeSet, fs, io, path::Path};

/// What `keel new` starts from.
pub const TEMPLATE: &str = "tools/template";

/// The lints that keep a feature repeatable.
pub const LINTS: &str = "features/clippy.toml";

/// The versions that Keel itself was built with.
pub const LOCK: &str = "Cargo.lock";

/// What a mod's own copy of the SDK holds, beside its manifest.
pub(crate) const VENDORED: [&str; 3] = ["contracts", "LICENSE-MIT", "LICENSE-APACHE"];

/// What else a shipped SDK holds.
pub(crate) const FOR_NEW_MODS: [&str; 3] = [TEMPLATE, LINTS, LOCK];

/// Writes the whole SDK in the folder `sdk`.
pub fn lay_out(root: &Path, sdk: &Path) -> io::Result<()> {
    vendor(root, sdk)?;
    FOR_NEW_MODS.iter().try_for_each(|name| copy(&root.join(name), &sdk.join(name)))
}

/// Writes as much of the SDK as a mod needs to build in the folder `sdk`.
pub fn vendor(root: &Path, sdk: &Path) -> io::Result<()> {
    VENDORED.iter().try_for_each(|name| copy(&root.join(name), &sdk.join(name)))?;
    let members = crates(&sdk.join("contracts"))?;
    let members = members.iter().map(|member| manifest_in(member)).collect::<io::Result<Vec<_>>>()?;
    fs::write(sdk.join("Cargo.toml"), workspace_manifest(&manifest_in(root)?, &members)).map_err(at(sdk))
}

/// For each family of games, the line with which a mod depends on its contracts in `./sdk`.
pub fn family_dependencies(root: &Path) -> io::Result<Vec<String>> {
    let mut lines = Vec::new();
    for folder in crates(&root.join("contracts"))? {
        let family = folder.file_name().unwrap_or_default().display();
        if manifest_in(&folder)?.contains(&format!("name = \"{family}-contracts\"")) {
            lines.push(format!("{family}-contracts = {{ path = \"sdk/contracts/{family}\" }}"));
        }
    }
    Ok(lines)
}

fn manifest_in(folder: &Path) -> io::Result<String> {
    fs::read_to_string(folder.join("Cargo.toml")).map_err(at(folder))
}

/// The part of the root's manifest that the members inherit.
fn workspace_manifest(root: &str, members: &[String]) -> String {
    let members: Vec<Entry> = members.iter().flat_map(|member| entries(member)).collect();
    let needed: BTreeSet<&str> = members.iter().filter_map(Entry::dependency).collect();

    let mut manifest = String::from(
        "# Keel's SDK. Depend on a crate under contracts/ by path.\n\n\
         [workspace]\nmembers = [\"contracts/*\"]\n",
    );
    let mut table = "workspace";
    for entry in entries(root) {
        let wanted = match entry.table {
            "workspace" => entry.key() == "resolver",
            "workspace.package" => true,
            table if table.starts_with("workspace.lints") => true,
            table => table.starts_with("workspace.") && entry.dependency().is_some_and(|name| needed.contains(name)),
        };
        if wanted {
            if entry.table != table {
                table = entry.table;
                manifest += &format!("\n[{table}]\n");
            }
            manifest += &entry.lines.join("\n");
            manifest.push('\n');
        }
    }
    manifest
}

/// One `key = value` of a manifest, as it was written.
struct Entry<'a> {
    table: &'a str,
    lines: Vec<&'a str>,
}

impl<'a> Entry<'a> {
    fn key(&self) -> &'a str {
        self.lines[0].split(['=', '.']).next().unwrap_or_default().trim().trim_matches('"')
    }

    /// The dependency that it declares, in `[dependencies]` or in `[dependencies.name]`, of any kind or target.
    fn dependency(&self) -> Option<&'a str> {
        let (_, rest) = self.table.rsplit_once("dependencies")?;
        Some(rest.strip_prefix('.').unwrap_or_else(|| self.key()))
    }
}

/// Splits a manifest into entries. A value goes on until its brackets close.
fn entries(manifest: &str) -> Vec<Entry<'_>> {
    let mut entries: Vec<Entry> = Vec::new();
    let (mut table, mut depth) = ("", 0);
    for line in manifest.lines().filter(|line| !line.trim().is_empty() && !line.trim().starts_with('#')) {
        match (entries.last_mut(), line.trim().strip_prefix('[')) {
            (Some(entry), _) if depth > 0 => entry.lines.push(line),
            (_, Some(header)) => table = header.split(']').next().unwrap_or_default(),
            _ => entries.push(Entry { table, lines: vec![line] }),
        }
        let outside_strings = line.split('"').step_by(2).flat_map(str::chars);
        for character in outside_strings.take_while(|&character| character != '#') {
            depth += i32::from(matches!(character, '[' | '{')) - i32::from(matches!(character, ']' | '}'));
        }
    }
    entries
}
