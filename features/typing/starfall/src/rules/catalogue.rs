//! The tables, as menus and the guide read them.

use super::{Rules, Sector};
use starfall_contracts::field::{
    BossEntry, Catalogue, EnemyEntry, Entry, Group, HOME, SectorEntry, TIERS, Vulnerability,
};

impl Rules {
    pub fn catalogue(&self) -> Catalogue {
        let mut sectors: Vec<_> = self.sectors.iter().map(|(id, sector)| self.sector_entry(id, sector)).collect();
        sectors.sort_by_key(|sector| (sector.id != HOME, sector.recommended_power));
        let enemies = self.enemies.iter().map(|(kind, enemy)| {
            let [name, role, about] = [&enemy.name, &enemy.role, &enemy.about].map(String::clone);
            (*kind, EnemyEntry { name, role, about, immunity: enemy.immunity })
        });
        let bosses = self.bosses.iter().map(|(id, boss)| {
            let [name, taunt, scan] = [&boss.name, &boss.taunt, &boss.scan].map(String::clone);
            let (is_mini, phases, profile) = (boss.is_mini, boss.phases.clone(), boss.profile);
            (id.clone(), BossEntry { name, is_mini, taunt, scan, phases, profile, advice: advice(profile) })
        });
        let events = self.events.iter();
        let events =
            events.map(|(id, event)| (id.clone(), Entry { name: event.name.clone(), about: event.about.clone() }));
        Catalogue {
            sectors,
            enemies: enemies.collect(),
            bosses: bosses.collect(),
            mechanics: self.guide.mechanics.clone(),
            events: events.collect(),
            powers: self.guide.powers.clone(),
            lap_length: self.tuning.fights.lap_length,
            lap_damage: self.tuning.fights.lap_damage,
        }
    }

    pub fn sector_entry(&self, id: &str, sector: &Sector) -> SectorEntry {
        let group = |group: u32| {
            let (boss, lap) = sector.boss(group);
            Group {
                first_wave: group * sector.cadence() + 1,
                last_wave: (group + 1) * sector.cadence(),
                operation: sector.operations[group as usize % sector.operations.len()].clone(),
                boss: boss.to_owned(),
                boss_name: self.bosses[boss].in_sector(id).0.to_owned(),
                lap,
                wpms: (1..=TIERS).map(|tier| sector.nominal_wpm(tier, group) as u32).collect(),
            }
        };
        SectorEntry {
            id: id.to_owned(),
            name: sector.name.clone(),
            about: sector.about.clone(),
            recommended_level: sector.recommended_level,
            recommended_power: sector.recommended_power,
            toughness: sector.toughness,
            loot: sector.loot,
            groups: (0..sector.groups).map(group).collect(),
            dispatches: sector.dispatches.clone(),
        }
    }
}

/// Comes from the numbers, so that it cannot drift from them.
fn advice(profile: Vulnerability) -> String {
    let lines = [
        (profile.clean > profile.foul, "Clean typing hurts it most, so precision weapons shine."),
        (profile.clean < profile.foul, "Precision is wasted on it."),
        (profile.splash > 1.0, "Splash tears through its escorts."),
        (profile.splash < 1.0, "Splash rolls off it."),
        (profile.pierce < 1.0, "Its plating calls for piercing."),
    ];
    let said: Vec<_> = lines.into_iter().filter_map(|(holds, line)| holds.then_some(line)).collect();
    if said.is_empty() { "It has no weakness and no armour: any weapon will do.".to_owned() } else { said.join(" ") }
}
