//! Lays out the SDK: the contracts crates as a workspace of their own, for mods to depend on by path.
//!
//! It uses only `std`, so that a build script can include it with `#[path]`.

use std::{
    collections::BTreeSet,
    fs, io,
    path::{Path, PathBuf},
};

/// Replaces `sdk` with the SDK of the repository at `root`. Its folders keep the places that they have there.
///
/// Returns the files and folders that it was made from, for `cargo::rerun-if-changed`.
pub fn lay_out(root: &Path, sdk: &Path) -> io::Result<Vec<PathBuf>> {
    if sdk.exists() {
        fs::remove_dir_all(sdk).map_err(at(sdk))?;
    }
    let template = Some("tools/template").filter(|template| root.join(template).exists());
    let mut sources = vec![root.join("Cargo.toml")];
    for name in ["contracts", "Cargo.lock"].into_iter().chain(template) {
        copy(&root.join(name), &sdk.join(name))?;
        sources.push(root.join(name));
    }

    let mut members = Vec::new();
    for entry in fs::read_dir(sdk.join("contracts"))? {
        let manifest = entry?.path().join("Cargo.toml");
        if manifest.is_file() {
            members.push(fs::read_to_string(&manifest).map_err(at(&manifest))?);
        }
    }
    let root_manifest = fs::read_to_string(&sources[0]).map_err(at(&sources[0]))?;
    fs::write(sdk.join("Cargo.toml"), workspace_manifest(&root_manifest, &members)).map_err(at(sdk))?;
    Ok(sources)
}

/// Copies a file or a folder, leaving out the `target` folder of any crate in it.
pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        to.parent().map_or(Ok(()), fs::create_dir_all).map_err(at(to))?;
        return fs::copy(from, to).map(drop).map_err(at(from));
    }
    fs::create_dir_all(to).map_err(at(to))?;
    for entry in fs::read_dir(from).map_err(at(from))? {
        let name = entry?.file_name();
        if name != "target" || !from.join("Cargo.toml").exists() {
            copy(&from.join(&name), &to.join(&name))?;
        }
    }
    Ok(())
}

fn at(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

/// The part of the root's manifest that the members inherit.
fn workspace_manifest(root: &str, members: &[String]) -> String {
    let members: Vec<Entry> = members.iter().flat_map(|member| entries(member)).collect();
    let needed: BTreeSet<&str> = members.iter().filter_map(Entry::dependency).collect();

    let mut manifest = String::from(
        "# Keel's SDK. Depend on a crate under contracts/ by path.\n\n\
         [workspace]\nmembers = [\"contracts/*\"]\nexclude = [\"tools/template\"]\n",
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
