//! `keel new`.

use crate::{
    Failure,
    args::{Installed, New},
    places::{Access, Places},
    print,
    stock::Stock,
};
use keel_contracts::Problem;
use keel_package::{copy, sdk};
use keel_runtime::library_file_name;
use std::{fs, io, path::Path};

/// The same as for any mod.
const MAX_NAME_BYTES: usize = 64;

/// Crates that Rust or the template already has, words that cannot name a crate, and devices on Windows.
const RESERVED: &str = "alloc core libm proc-macro serde std test crate self super aux con nul prn";

/// The template's files that have blanks to fill, and what each is called in the new crate.
const FORMS: [(&str, &str); 3] = [("Cargo.toml.in", "Cargo.toml"), ("mod.ron", "mod.ron"), ("README.md", "README.md")];

pub fn new(New { name }: &New) -> Result<(), Failure> {
    let Places { stock, .. } = &Places::new(&Installed::default(), Access::Visitor)?;
    check_name(name, stock)?;
    if Path::new(name).symlink_metadata().is_ok() {
        return Err(Problem::new(format!("./{name} already exists"))
            .help("choose another name, or move it away")
            .into());
    }
    write(name, &stock.sdk).map_err(|error| {
        Problem::new(format!("cannot make ./{name}: {error}")).help("run `keel new` in a folder that you can write to")
    })?;
    print::line(&format!(
        "Made the mod ./{name}. In that folder:\n\n  \
         keel dev      play, and swap in each change as you save it\n  \
         cargo build   build target/debug/{}, to drop in a mods folder\n  \
         keel pack     make a zip to share",
        library_file_name(name)
    ));
    Ok(())
}

fn check_name(name: &str, stock: &Stock) -> Result<(), Problem> {
    let lower = name.to_lowercase();
    let words: Vec<_> =
        lower.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let tidied = words.join("-");
    let is_usable = tidied.starts_with(|first: char| first.is_ascii_lowercase()) && tidied.len() <= MAX_NAME_BYTES;
    if tidied != name || !is_usable {
        let example = if is_usable && name.is_ascii() { &tidied } else { "my-mod" };
        let rule = format!("a letter first, then up to {MAX_NAME_BYTES} in all of a-z, 0-9 and single dashes");
        return Err(Problem::new(format!("{name:?} cannot name a mod")).help(format!("use {rule}, as in {example:?}")));
    }
    let is_of_the_sdk = name == "keel" || name.starts_with("keel-") || name.ends_with("-contracts");
    if is_of_the_sdk || RESERVED.split(' ').any(|reserved| reserved == name) {
        return Err(Problem::new(format!("the name {name:?} is reserved")).help("choose another"));
    }
    if stock.libraries.join(library_file_name(name)).exists() {
        return Err(Problem::new(format!("a stock feature is already named {name:?}"))
            .help("choose another name; to take that feature's place, set `REPLACES` in yours"));
    }
    Ok(())
}

/// The crate appears whole or not at all.
fn write(name: &str, sdk_root: &Path) -> io::Result<()> {
    let scratch = tempfile::tempdir_in(".")?;
    let draft = scratch.path().join(name);
    copy(&sdk_root.join(sdk::TEMPLATE), &draft)?;
    let families = sdk::family_dependencies(sdk_root)?.join("\n# ");
    for (form, file) in FORMS {
        let text = fs::read_to_string(draft.join(form))?;
        fs::remove_file(draft.join(form))?;
        fs::write(draft.join(file), text.replace("{{name}}", name).replace("{{families}}", &families))?;
    }
    copy(&sdk_root.join(sdk::LINTS), &draft.join("clippy.toml"))?;
    crate::project::equip(&draft, sdk_root)?;
    fs::rename(draft, name)
}
