//! Where the locator points for the Primary.

use crate::topics::Tally;
use campaign_contracts::{Atlas, Errand, Journal, Primary, Site};
use keel_contracts::glam::Vec3;
use terra_contracts::slots::Objective;

/// The pip sits about as high as a chest, clear of the floor.
const LIFT: Vec3 = Vec3::new(0.0, 1.2, 0.0);

/// It points at the Primary's site, at the last enemies or the player's mark in its fight, or at the way toward another area.
/// That way is from the first of `atlases` that has one.
pub fn objective(
    journal: &Journal,
    fight: Option<&Tally>,
    area: &str,
    sites: &[Site],
    atlases: [&Atlas; 2],
) -> Option<Objective> {
    let whither = journal.whither()?;
    let mut site = &whither.site;
    if let Some(Primary::Mission(id)) = &journal.primary {
        let entry = journal.entries.iter().find(|entry| entry.id == *id)?;
        if matches!(entry.next, Some((Errand::Watch, _))) {
            return None;
        }
        let fight = fight.filter(|fight| fight.mission == *id);
        if let Some(feet) = fight.and_then(|fight| fight.straggler) {
            return Some(Objective { name: "Hostile".to_owned(), position: feet + LIFT });
        }
        site = fight.and_then(|fight| fight.marks.iter().find(|mark| mark.is_yours)).map_or(site, |mark| &mark.site);
    }
    let site = if whither.area == area {
        sites.iter().find(|other| other.id == *site)
    } else {
        let next = atlases.into_iter().find_map(|atlas| atlas.next_toward(area, &whither.area))?;
        sites.iter().find(|site| site.kind.exits().iter().any(|exit| exit == next))
    };
    site.map(|site| Objective { name: site.name.clone(), position: site.position + LIFT })
}
