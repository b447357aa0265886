//! Loads the tables, and refuses any that a run could not be played from.

use super::{Attack, Boss, Enemy, Event, Formation, Rules, Sector, Staging, Voice, sector::Scale, tuning::Tuning};
use crate::settings::Settings;
use keel_contracts::{
    content::{Layers, Rows},
    prelude::*,
};
use starfall_contracts::field::{HOME, Kind, TIERS};
use std::collections::BTreeMap;

/// The kinds that a wave's plan may hold.
const SHIPS: [Kind; 8] = {
    use Kind::*;
    [Drone, Courier, Cruiser, Elite, Carrier, Splitter, Sentry, Drill]
};

impl Content for Rules {
    fn load(loader: &mut Loader) -> Option<Self> {
        let sectors = loader.table::<Sector>("sectors");
        let enemies = loader.table::<Enemy>("enemies");
        let formations = loader.table::<Formation>("formations");
        let events = loader.table::<Event>("events");
        let bosses = loader.table::<Boss>("bosses");
        let voices = loader.table::<Voice>("voices");
        let scenes = loader.table::<Staging>("scenes");
        let (tuning, readings, guide) =
            (loader.value::<Tuning>("tuning"), loader.value("readings"), loader.value("guide"));
        let (tuning, tuning_place) = tuning?;

        let mut check = Check { loader, place: tuning_place };
        check.tuning(&tuning);
        check.loader.lookup(&sectors, HOME, &check.place);
        check.rows(&sectors, |check, sector| check.sector(sector, &formations, &bosses));
        check.rows(&enemies, Check::enemy);
        check.rows(&formations, Check::formation);
        check.rows(&bosses, |check, boss| check.boss(boss, &sectors, &voices));
        check.rows(&voices, Check::voice);
        check.rows(&events, |check, event| {
            check.positive("window_ms", event.window_ms as f32);
            if let Some(formation) = &event.formation {
                check.lookup(&formations, formation, |row| row.field("formation"));
            }
        });
        check.rows(&scenes, |check, staging| {
            let holds = staging.ships.iter().all(|ship| is_typable(&ship.text));
            check.that(holds, "ships", "a ship's text cannot be typed", "write words with one space between them");
        });
        check.start(&sectors);

        let enemies: BTreeMap<_, _> = enemies.into_map().into_values().map(|enemy| (enemy.kind, enemy)).collect();
        for kind in Kind::ALL.into_iter().filter(|kind| !enemies.contains_key(kind)) {
            let problem = keel_contracts::Problem::new(format!("no row of starfall's enemies has the kind {kind:?}"));
            loader.reject(problem.help("add one to enemies.ron"));
        }
        Some(Self {
            tuning,
            sectors: sectors.into_map(),
            enemies,
            formations: formations.into_map(),
            events: events.into_map(),
            bosses: bosses.into_map(),
            voices: voices.into_map(),
            scenes: scenes.into_map().into_values().collect(),
            readings: readings?.0,
            guide: guide?.0,
        })
    }
}

fn is_typable(text: &str) -> bool {
    text.split(' ').all(|word| !word.is_empty() && !word.contains(char::is_control))
}

/// Reports problems with the fields of what is written at `place`.
struct Check<'a> {
    loader: &'a mut Loader,
    place: Layers,
}

impl Check<'_> {
    fn rows<T>(&mut self, rows: &Rows<T>, check: impl Fn(&mut Self, &T)) {
        for (id, row) in rows.iter() {
            self.place = rows.place(id);
            check(self, row);
        }
    }

    /// `path` has dots between fields.
    fn that(&mut self, holds: bool, path: &str, problem: &str, help: &str) {
        if !holds {
            let place = path.split('.').fold(self.place.clone(), |place, field| place.field(field));
            self.loader.reject(place.problem(problem).help(help));
        }
    }

    /// Finding a place parses its row again, so that waits until there is something to say of it.
    fn lookup<'r, T>(&mut self, table: &'r Rows<T>, id: &str, place: impl Fn(&Layers) -> Layers) -> Option<&'r T> {
        table.get(id).or_else(|| self.loader.lookup(table, id, &place(&self.place)))
    }

    fn positive(&mut self, path: &str, value: f32) {
        self.that(value > 0.0 && value.is_finite(), path, &format!("{value} is out of range"), "make it above 0");
    }

    fn some<T>(&mut self, path: &str, list: &[T]) {
        self.that(!list.is_empty(), path, "this list is empty", "give it at least one entry");
    }

    fn ship(&mut self, path: &str, kind: Kind) {
        let problem = format!("{kind:?} does not fly in a wave");
        self.that(SHIPS.contains(&kind), path, &problem, &format!("use one of {SHIPS:?}"));
    }

    fn tuning(&mut self, tuning: &Tuning) {
        let Tuning { effort, vocabulary, waves, flight, gun, powers, fights, meter, .. } = tuning;
        for (path, value) in [
            ("effort.prose.rate", effort.prose.rate),
            ("effort.line.rate", effort.line.rate),
            ("effort.stack.rate", effort.stack.rate),
            ("effort.token.rate", effort.token.rate),
            ("effort.scramble.rate", effort.scramble.rate),
            ("effort.code_rate", effort.code_rate),
            ("vocabulary.waves_per_rung", vocabulary.waves_per_rung as f32),
            ("waves.work_s", waves.work_s),
            ("waves.wpm_per_ship", waves.wpm_per_ship),
            ("waves.long_ships", waves.long_ships as f32),
            ("flight.top_speed", flight.top_speed),
            ("flight.orbit_ms", flight.orbit_ms),
            ("flight.shot_ms", flight.shot_ms as f32),
            ("gun.swap_ms", gun.swap_ms),
            ("powers.collect_ms", powers.collect_ms as f32),
            ("powers.repair_ms", powers.repair_ms as f32),
            ("powers.nuke_factor", powers.nuke_factor),
            ("fights.volleys", fights.volleys),
            ("fights.mini_boss_volleys", fights.mini_boss_volleys),
            ("fights.least_cycle_ms", fights.least_cycle_ms),
            ("fights.cipher_keys", fights.cipher_keys.0 as f32),
            ("fights.damage_cap", fights.damage_cap),
            ("fights.core_per_wpm", fights.core_per_wpm),
            ("meter.floor_s", meter.floor_s),
            ("race_ms", tuning.race_ms as f32),
        ] {
            self.positive(path, value);
        }
        self.some("flight.lanes", &flight.lanes);
        self.some("fights.bands", &fights.bands);
        self.some("fights.groups", &fights.groups);
        fights.bands.iter().for_each(|band| self.positive("fights.bands", band.1.min(band.2)));
        fights.groups.iter().for_each(|groups| self.positive("fights.groups", groups.1 as f32));
        let help = "write the least, which is above 0, and then the most";
        for (path, least, most) in [
            ("waves.ships", waves.ships.0 as f32, waves.ships.1 as f32),
            ("fights.design_wpms", fights.design_wpms.0, fights.design_wpms.1),
        ] {
            self.that(least > 0.0 && least <= most, path, "this is not a range", help);
        }
    }

    fn sector(&mut self, sector: &Sector, formations: &Rows<Formation>, bosses: &Rows<Boss>) {
        self.that((1..=200).contains(&sector.groups), "groups", "it is out of range", "write from 1 to 200");
        self.some("stages", &sector.stages);
        self.some("formations", &sector.formations);
        self.some("bosses", &sector.bosses);
        self.some("operations", &sector.operations);
        sector.stages.iter().for_each(|stage| self.positive("stages", *stage));
        self.positive("boss_stage", sector.boss_stage);
        self.positive("toughness", sector.toughness);
        self.that((0.0..1.0).contains(&sector.reserve), "reserve", "it is not a share of the hull", "write 0 to 0.99");
        sector.gentle.iter().for_each(|gentle| self.positive("gentle", gentle.boss_damage));
        let wpms = match &sector.scale {
            Scale::Rising { lowest, highest } => vec![lowest.0, lowest.1, highest.0, highest.1],
            Scale::Fixed(wpms) => {
                let problem = format!("it has {} paces for {TIERS} tiers", wpms.len());
                self.that(wpms.len() == usize::from(TIERS), "scale", &problem, "write one for each tier");
                wpms.clone()
            }
        };
        let is_human = wpms.iter().all(|wpm| (1.0..=400.0).contains(wpm));
        self.that(is_human, "scale", "a pace is out of range", "write from 1 to 400 WPM");
        sector.refits.iter().for_each(|(_, kind, _)| self.ship("refits", *kind));
        for (index, id) in sector.formations.iter().enumerate() {
            self.lookup(formations, id, |row| row.field("formations").item(index));
        }
        for (field, ids, is_mini) in [("bosses", &sector.bosses, false), ("mini_bosses", &sector.mini_bosses, true)] {
            for (index, id) in ids.iter().enumerate() {
                let boss = self.lookup(bosses, id, |row| row.field(field).item(index));
                let fits = boss.is_none_or(|boss| boss.is_mini == is_mini);
                self.that(fits, field, &format!("{id:?} is in the wrong list"), "move it, or change its `is_mini`");
            }
        }
    }

    fn enemy(&mut self, enemy: &Enemy) {
        match enemy.attack {
            Some(Attack::Repeat { shots, .. }) => self.positive("attack", shots),
            Some(Attack::Station { shots, .. }) => self.positive("attack", shots.into()),
            Some(Attack::Dive { shots, .. }) => {
                self.that(shots < 4, "attack", "each shot takes a quarter of its damage", "write 3 shots at most");
            }
            None => {}
        }
    }

    fn formation(&mut self, formation: &Formation) {
        self.positive("pressure", formation.pressure);
        self.some("mix", &formation.mix);
        for (kind, weight) in &formation.mix {
            self.ship("mix", *kind);
            self.positive("mix", *weight);
        }
    }

    fn voice(&mut self, voice: &Voice) {
        for (path, texts) in [("commands", &voice.commands), ("lines", &voice.lines)] {
            for text in texts.iter().filter(|text| !is_typable(text)) {
                self.that(false, path, &format!("{text:?} cannot be typed"), "write words with one space between them");
            }
        }
    }

    fn boss(&mut self, boss: &Boss, sectors: &Rows<Sector>, voices: &Rows<Voice>) {
        if let Some(voice) = &boss.voice {
            self.lookup(voices, voice, |row| row.field("voice"));
        }
        self.some("phases", &boss.phases);
        self.some("volleys", &boss.volleys);
        boss.volleys.iter().for_each(|(hits, damage, _)| self.positive("volleys", f32::from(*hits) * damage));
        self.positive("profile", boss.profile.clean.min(boss.profile.foul).min(boss.profile.pierce));
        self.ship("escort", boss.escort);
        for (sector, variant) in &boss.variants {
            self.lookup(sectors, sector, |row| row.field("variants"));
            if let Some(voice) = &variant.voice {
                self.lookup(voices, voice, |row| row.field("variants").field(sector).field("voice"));
            }
            self.some("variants", &variant.phases);
        }
    }

    fn start(&mut self, sectors: &Rows<Sector>) {
        let Some(settings) = self.loader.settings::<Settings>() else { return };
        self.place = self.loader.settings_place();
        self.positive("speed", settings.speed as f32);
        if let Some(typist) = &settings.typist {
            self.positive("typist.pace", typist.pace.wpm(1.0));
            let is_share = (0.5..=1.0).contains(&typist.accuracy);
            self.that(is_share, "typist.accuracy", "it is out of range", "write from 0.5 to 1");
        }
        let Some(mission) = &settings.start else { return };
        let is_tier = (1..=TIERS).contains(&mission.tier);
        self.that(is_tier, "start.tier", "there is no such tier", &format!("write from 1 to {TIERS}"));
        if let Some(sector) = self.loader.lookup(sectors, &mission.sector, &self.place.field("start").field("sector")) {
            let (is_wave, last) = ((1..=sector.last_wave()).contains(&mission.start_wave), sector.last_wave());
            self.that(is_wave, "start.start_wave", "there is no such wave", &format!("write from 1 to {last}"));
        }
    }
}
