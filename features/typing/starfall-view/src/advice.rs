//! Whether a build suits a sector and a boss, in words. It is never a lock.

use starfall_contracts::{
    field::{SectorEntry, Vulnerability},
    gear::{Hardpoint, Loadout},
};

/// Each word a minute over the reference pace is worth this much power, since a ship that dies early never fires.
const POWER_PER_WPM: f32 = 1.2;
const REFERENCE_WPM: f32 = 40.0;

/// It has nothing to say of a sector that asks for no power.
pub fn on_sector(loadout: &Loadout, wpm: Option<f32>, sector: &SectorEntry) -> Option<String> {
    let skill = (POWER_PER_WPM * (wpm.unwrap_or(0.0) - REFERENCE_WPM).max(0.0)).round() as i32;
    let short = sector.recommended_power as i32 - loadout.power;
    (sector.recommended_power > 0).then(|| match short {
        ..=0 => "Your gear is up to this sector.".to_owned(),
        _ if skill >= short => format!("Your gear is light for it, but your pace is worth {skill} more."),
        _ => format!("You are {} short, counting your pace. Fit more, or choose a lower tier.", short - skill),
    })
}

/// Above 0 if the boss is weak to what the weapon does best, and below if it resists that.
fn fit(hardpoint: &Hardpoint, profile: Vulnerability) -> f32 {
    let stats = &hardpoint.stats;
    (stats.clean - stats.foul).max(0.0) * (profile.clean - profile.foul)
        + stats.splash * (profile.splash - 1.0)
        + (stats.pierce - 1.0) * (1.0 - profile.pierce)
}

/// Of the hardpoint that suits it better.
pub fn on_boss(loadout: &Loadout, profile: Vulnerability) -> Option<String> {
    let best = loadout.hardpoints().max_by(|a, b| fit(a, profile).total_cmp(&fit(b, profile)))?;
    let fit = fit(best, profile);
    let verdict = if fit > 0.0 { "suits it well" } else { "is a poor match, so expect a longer fight" };
    (fit != 0.0).then(|| format!("Your {} {verdict}.", best.weapon.name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splash_is_advised_against_a_swarm_and_not_against_plating() {
        let mut loadout = Loadout::default();
        let said = |loadout: &Loadout, splash| on_boss(loadout, Vulnerability { splash, ..Vulnerability::default() });
        assert_eq!(said(&loadout, 1.6), None);
        loadout.primary.stats.splash = 0.4;
        assert!(said(&loadout, 1.6).unwrap().contains("suits") && said(&loadout, 0.25).unwrap().contains("poor"));
    }

    #[test]
    fn ten_words_a_minute_stand_in_for_twelve_power() {
        let (id, name, about, recommended_level, toughness, loot, groups, dispatches) = Default::default();
        let sector = SectorEntry {
            id,
            name,
            about,
            recommended_level,
            recommended_power: 28,
            toughness,
            loot,
            groups,
            dispatches,
        };
        let said = |wpm| on_sector(&Loadout::default(), Some(wpm), &sector).unwrap();
        assert!(said(30.0).contains("28 short") && said(50.0).contains("16 short") && said(70.0).contains("worth 36"));
    }
}
