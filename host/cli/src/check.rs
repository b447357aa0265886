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
    for experience in args.experience.clone().map_or_else(|| installation.experiences(), |one| vec![one]) {
        let checked = installation.check(&args.lineup.wish(&experience));
        print::line(&match checked.problems.len() {
            0 => format!("{experience}: ok ({})", checked.features.join(", ")),
            1 => format!("{experience}: 1 problem"),
            count => format!("{experience}: {count} problems"),
        });
        add_new(&mut all.problems, checked.problems);
        add_new(&mut all.warnings, checked.warnings);
        add_new(&mut all.overlaid, checked.overlaid);
    }
    for (feature, row) in all.overlaid {
        print::line(&format!(
            "the mod {:?} {} the row {:?} of {feature}/{}",
            row.by,
            if row.added { "adds" } else { "changes" },
            row.row,
            row.table
        ));
    }
    all.warnings.iter().for_each(|warning| print::problem("warning", warning));
    if all.problems.is_empty() { Ok(()) } else { Err(all.problems.into()) }
}

/// Experiences share files and features, and a problem in one of those is told once.
fn add_new<T: PartialEq>(all: &mut Vec<T>, more: Vec<T>) {
    for item in more {
        if !all.contains(&item) {
            all.push(item);
        }
    }
}
