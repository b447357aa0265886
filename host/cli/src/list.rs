//! `keel list`.

use crate::{
    Failure,
    args::Installed,
    places::{Access, Places},
    print,
};
use keel_contracts::topics::ExperienceInfo;
use keel_contracts::topics::mods::{ModInfo, Standing};
use keel_runtime::Installation;

pub fn list(installed: &Installed) -> Result<(), Failure> {
    let places = Places::new(installed, Access::Visitor)?;
    let listing = Installation::new(places.folders.clone()).list();
    let row = |own: ExperienceInfo| {
        [own.name, own.title, own.problem.map_or(own.description, |problem| format!("(cannot start) {problem}"))]
    };
    section("Experiences", listing.experiences.into_iter().map(row).collect());
    section("Not in the launcher", listing.hidden.into_iter().map(row).collect());
    let features = listing
        .features
        .into_iter()
        .map(|own| [own.name, own.version, own.problem.map_or(own.description, |problem| problem.message)]);
    section("Features", features.collect());
    if let Some(folder) = places.folders.mods.first() {
        let mods = listing.mods.iter().map(|own| {
            [
                own.name.clone(),
                own.version.clone(),
                format!("({}) {}", standing(own), own.problems.first().unwrap_or(&own.description)),
            ]
        });
        section(&format!("Mods, in {}", folder.display()), mods.collect());
    }
    Ok(())
}

fn standing(own: &ModInfo) -> &'static str {
    match &own.features[..] {
        _ if !own.enabled => "off",
        _ if !own.problems.is_empty() => "broken",
        [] => "content",
        features if features.iter().all(|feature| feature.standing == Standing::Trusted) => "trusted",
        _ => "isolated",
    }
}

fn section(title: &str, rows: Vec<[String; 3]>) {
    print::line(&format!("{title}:{}", if rows.is_empty() { " none" } else { "" }));
    let [first, second] = [0, 1].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    for [name, detail, about] in &rows {
        print::line(
            format!("  {name:first$}  {detail:second$}  {}", about.lines().next().unwrap_or_default()).trim_end(),
        );
    }
}
