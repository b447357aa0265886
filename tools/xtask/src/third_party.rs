//! Gathers the licence notices of the libraries and fonts that are built into Keel.

use crate::workspace::Package;
use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// A list of the packages, then each distinct notice once, under the files that it came from.
pub fn notices(packages: &[Package]) -> io::Result<String> {
    let mut page = String::from("Keel is built with these libraries and their fonts. Their notices follow.\n\n");
    let mut notices: Vec<(String, Vec<String>)> = Vec::new();
    for package in packages {
        let [name, version, license, repository] =
            ["name", "version", "license", "repository"].map(|f| package.field(f));
        page += format!("{name} {version} ({license}) {repository}").trim_end();
        page.push('\n');
        for file in notice_files(package.dir())? {
            let text = String::from_utf8_lossy(&fs::read(&file)?).trim_end().to_owned();
            let origin = format!("{name} {version}: {}", file.strip_prefix(package.dir()).unwrap_or(&file).display());
            match notices.iter_mut().find(|(known, _)| *known == text) {
                Some((_, origins)) => origins.push(origin),
                None => notices.push((text, vec![origin])),
            }
        }
    }
    let rule = "-".repeat(79);
    page.extend(notices.iter().map(|(text, origins)| format!("\n{rule}\n{}\n{rule}\n\n{text}\n", origins.join("\n"))));
    Ok(page)
}

fn notice_files(package_dir: &Path) -> io::Result<Vec<PathBuf>> {
    const NAMES: [&str; 6] = ["license", "licence", "unlicense", "copying", "copyright", "notice"];
    let mut files = files_in(package_dir, |name| NAMES.iter().any(|start| name.starts_with(start)))?;
    files.extend(files_in(&package_dir.join("fonts"), |name| name.ends_with(".txt"))?);
    Ok(files)
}

/// The files whose names, in lower case, are wanted.
fn files_in(dir: &Path, wanted: impl Fn(&str) -> bool) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    if dir.is_dir() {
        for entry in fs::read_dir(dir)? {
            let entry = entry?;
            if entry.path().is_file() && wanted(&entry.file_name().to_string_lossy().to_lowercase()) {
                files.push(entry.path());
            }
        }
    }
    files.sort();
    Ok(files)
}
