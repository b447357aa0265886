//! `keel check`.

use crate::{
    Failure,
    args::Check,
    places::{Access, Places},
    print,
};
use keel_runtime::Installation;

pub fn check(args: &Check) -> Result<(), Failure> {
    let places = Places::new(&args.installed, Access::Visitor)?;
    let mut installation = Installation::new(places.folders.clone());
    let mut all = installation.check_mods();
    let assets = installation.assets();
    let open = |path: &str| std::fs::read(assets.get(path).ok_or(std::io::ErrorKind::NotFound)?);
    let broken = assets.keys().filter_map(|path| Some((path, keel_shell::check_asset(path, open).err()?)));
    let broken: Vec<_> = broken.collect();
    for experience in args.experience.clone().map_or_else(|| installation.experiences(), |one| vec![one]) {
        let mut checked = installation.check(&args.lineup.wish(&experience));
        let is_used = |path: &str| checked.features.iter().any(|feature| path.split('/').next() == Some(feature));
        let used: Vec<_> = broken.iter().filter(|(path, _)| is_used(path)).map(|(_, why)| why.clone()).collect();
        checked.problems.extend(used);
        print::line(&match checked.problems.len() {
            0 => format!("{experience}: ok ({})", checked.features.join(", ")),
            1 => format!("{experience}: 1 problem"),
            count => format!("{experience}: {count} problems"),
        });
        all.problems.extend(checked.problems);
        all.warnings.extend(checked.warnings);
        all.overlaid.extend(checked.overlaid);
    }
    if args.experience.is_none() {
        all.problems.extend(broken.into_iter().map(|(_, problem)| problem));
    }
    // Experiences share files and features.
    all.drop_repeats();
    for (feature, row) in all.overlaid {
        let verb = if row.added { "adds" } else { "changes" };
        print::line(&format!("the mod {:?} {verb} the row {:?} of {feature}/{}", row.by, row.row, row.table));
    }
    all.warnings.iter().for_each(|warning| print::problem("warning", warning));
    if all.problems.is_empty() { Ok(()) } else { Err(all.problems.into()) }
}
