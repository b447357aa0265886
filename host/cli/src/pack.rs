//! `keel pack`.

use crate::{
    Failure,
    args::Installed,
    places::{Access, Places},
    print, project,
};
use keel_contracts::Problem;
use keel_runtime::{
    mods::{Workshop, describe_folder},
    text::shown,
};

pub fn pack(installed: &Installed) -> Result<(), Failure> {
    let folder = project::enclosing(project::is_mod).ok_or_else(project::not_in_a_mod)?;
    let (name, version) = describe_folder(&folder)?;
    let places = Places::new(installed, Access::Visitor)?;
    let libraries = match project::prepare(&folder, &places.stock.sdk)?.map(|build| build.args(["--release"]).run()) {
        None => Vec::new(),
        Some(Ok(libraries)) if libraries.is_empty() => {
            let problem = Problem::new("the crate builds no library that Keel can load");
            return Err(problem.help(r#"put `crate-type = ["cdylib"]` under `[lib]` in Cargo.toml"#).into());
        }
        // The compiler has already shown each error.
        Some(built) => built.map_err(|errors| match &errors[..] {
            [only] if only.location.is_none() => only.clone(),
            _ => Problem::new(format!("{name} does not build")).help("fix the errors above"),
        })?,
    };

    let zip = folder.join(format!("{name}-{version}.zip"));
    let warnings = Workshop { path: folder, libraries }.pack(&places.folders, &zip)?;
    warnings.iter().for_each(|warning| print::problem("warning", warning));
    let size_kib = zip.metadata().map_or(0, |zip| zip.len().div_ceil(1024));
    print::line(&format!("Packed {} ({size_kib} KiB). Players drop it in their mods folder.", shown(&zip)));
    Ok(())
}
