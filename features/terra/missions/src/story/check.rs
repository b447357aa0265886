//! Loads the story, and refuses what names a thing that is not there or could not be played.

use super::{
    Contact, Direction, Encounter, Gate, Group, Hint, Mission, Raid, Roamers, Rules, Spot, Step, Story, Task,
    headcount, order, roads::Roads, scene::Scene,
};
use crate::scenery::Scenery;
use campaign_contracts::{Guise, MissionKind, Whither, kinds};
use keel_contracts::{
    content::{Layers, Rows},
    prelude::*,
};
use std::collections::BTreeSet;
use terra_contracts::Item;

const LONGEST_HOLD_SECONDS: u32 = 600;
const LARGEST_BUDGET: u32 = 200;

impl Content for Story {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (missions, encounters) = (loader.table::<Mission>("missions"), loader.table::<Encounter>("encounters"));
        let (contacts, scenes) = (loader.table::<Contact>("contacts"), loader.table::<Scene>("scenes"));
        let (roamers, gates) = (loader.table::<Roamers>("roamers"), loader.table::<Gate>("areas"));
        let (raids, actions) = (loader.table::<Raid>("raids"), loader.table::<()>("actions"));
        let roads = Roads::load(loader);
        let (rules, direction) = (loader.value::<Rules>("rules"), loader.value::<Direction>("director"));
        let scenery = Scenery::load(loader, &scenes, &contacts);
        let ((rules, rules_place), (direction, direction_place)) = (rules?, direction?);

        let mut check = Check { loader, rules: &rules, direction: &direction, areas: &roads.areas, raid: None };
        check.direction(&direction_place);
        check.loader.within(&rules_place, "breath_seconds", rules.breath_seconds, 0.0..=1000.0);
        check.loader.require(
            !rules.parts.is_empty(),
            &rules_place.field("parts"),
            "there are no parts",
            "name at least one",
        );
        encounters.iter().for_each(|(id, encounter)| check.encounter(encounter, &encounters.place(id)));
        roamers.iter().for_each(|(id, group)| check.roamers(group, &roamers.place(id)));
        contacts.iter().for_each(|(id, contact)| check.contact(contact, &contacts.place(id)));
        gates.iter().for_each(|(id, _)| check.loader.refer(kinds::AREA, id, &gates.place(id)));
        let tables = Tables { encounters: &encounters, contacts: &contacts, scenes: &scenes, actions: &actions };
        missions.iter().for_each(|(id, mission)| check.mission(mission, &missions.place(id), &tables));
        for (id, raid) in raids.iter() {
            check.raid = Some(id);
            check.raid(id, raid, &raids.place(id), &missions, &tables);
        }

        let named = |(id, raid): (&str, &Raid)| {
            let mission = Mission { id: id.to_owned(), kind: MissionKind::Sub, ..raid.mission.clone() };
            (id.to_owned(), Raid { mission, ..raid.clone() })
        };
        let mut story = Self {
            missions: missions.iter().map(|(id, row)| Mission { id: id.to_owned(), ..row.clone() }).collect(),
            raids: raids.iter().map(named).collect(),
            encounters: encounters.into_map(),
            roamers: roamers.into_map(),
            contacts: contacts.into_map(),
            gates: gates.clone().into_map(),
            scenes: scenes.into_map(),
            scenery: scenery?,
            rules,
            direction,
        };
        order::arrange(&mut story, &roads, loader, &missions, &gates, &rules_place);
        Some(story)
    }
}

struct Tables<'a> {
    encounters: &'a Rows<Encounter>,
    contacts: &'a Rows<Contact>,
    scenes: &'a Rows<Scene>,
    actions: &'a Rows<()>,
}

struct Check<'a> {
    loader: &'a mut Loader,
    rules: &'a Rules,
    direction: &'a Direction,
    areas: &'a [String],
    /// The Raid whose steps are being checked.
    raid: Option<&'a str>,
}

impl Check<'_> {
    fn direction(&mut self, place: &Layers) {
        let direction = self.direction;
        self.loader.within(place, "budget", direction.budget, 1..=LARGEST_BUDGET);
        macro_rules! amounts {
            ($($field:ident)*) => { $(self.loader.within(place, stringify!($field), direction.$field, 0.0..=1000.0);)* };
        }
        amounts!(strain_per_life strain_per_kill recovery_per_second peak_strain calm_strain relax_seconds);
        amounts!(wave_gap_seconds longest_lull_seconds approach_m indoor_approach_m abandon_m keep_off_m);
        amounts!(recall_seconds withdraw_seconds roaming_gap_seconds roaming_nearest_m roaming_furthest_m forget_m);
        amounts!(regroup_seconds);
        self.loader.within(place, "growth_per_player", direction.growth_per_player, 0.0..=1.0);
        self.loader.require(
            direction.largest_party > 0,
            &place.field("largest_party"),
            "nobody counts",
            "write 1 or more",
        );
        for (field, value, least) in [
            ("abandon_m", direction.abandon_m, direction.approach_m.max(direction.indoor_approach_m)),
            ("forget_m", direction.forget_m, direction.roaming_furthest_m),
        ] {
            let help = format!("make it more than {least}");
            self.loader.require(value > least, &place.field(field), "enemies would leave as they arrive", &help);
        }
    }

    fn site(&mut self, Spot(Whither { area, site }): &Spot, area_kind: &str, site_kind: &str, place: &Layers) {
        match self.raid {
            Some(raid) => {
                self.loader.require(area == raid, place, "a Raid has one area", format!("use a site of {raid:?}"))
            }
            None => self.loader.refer(area_kind, area, place),
        }
        self.mark(area, site, site_kind, place);
    }

    /// An area that does not exist has its own report, which its sites would only repeat.
    fn mark(&mut self, area: &str, site: &str, kind: &str, place: &Layers) {
        if self.areas.iter().any(|known| known == area) {
            self.loader.refer(kind, &format!("{area}/{site}"), place);
        }
    }

    fn part(&mut self, part: usize, place: &Layers) {
        let help = "count from 0 along `parts` in rules.ron, or add one there";
        self.loader.require(part < self.rules.parts.len(), place, format!("there is no part {part}"), help);
    }

    fn group(&mut self, group: &Group, place: &Layers) {
        let help = r#"give it an enemy, as in {"corp-guard": 2}"#;
        self.loader.require(headcount(group) > 0, place, "this group is empty", help);
        group.keys().for_each(|kind| self.loader.refer(kinds::ENEMY, kind, &place.field(kind)));
    }

    fn affordable(&mut self, bodies: u32, place: &Layers) {
        let message = format!("{bodies} bodies at once are over the budget of {}", self.direction.budget);
        self.loader.require(
            bodies <= self.direction.budget,
            place,
            &message,
            "send fewer, or raise `budget` in director.ron",
        );
    }

    fn encounter(&mut self, encounter: &Encounter, place: &Layers) {
        let place = place.field("waves");
        self.loader.require(!encounter.waves.is_empty(), &place, "this fight is empty", "give it a wave");
        for (index, wave) in encounter.waves.iter().enumerate() {
            let place = place.item(index).field("groups");
            self.loader.require(!wave.groups.is_empty(), &place, "this wave is empty", "give it a group");
            self.affordable(wave.headcount(), &place);
            wave.groups.iter().enumerate().for_each(|(index, group)| self.group(group, &place.item(index)));
        }
    }

    fn roamers(&mut self, roamers: &Roamers, place: &Layers) {
        self.loader.refer(kinds::AREA, &roamers.area, &place.field("area"));
        roamers.parts.iter().for_each(|part| self.part(*part, &place.field("parts")));
        self.group(&roamers.group, &place.field("group"));
        self.affordable(headcount(&roamers.group), &place.field("group"));
    }

    fn contact(&mut self, contact: &Contact, place: &Layers) {
        if let Some(spot) = &contact.at {
            self.site(spot, kinds::REACHABLE_AREA, kinds::SITE, &place.field("at"));
        }
        if let Guise::Foe(kind) = &contact.guise {
            self.loader.refer(kinds::ENEMY, kind, &place.field("guise"));
        }
    }

    fn speaker(&mut self, id: &str, place: &Layers, tables: &Tables) {
        let stands = self.loader.lookup(tables.contacts, id, place).is_none_or(|contact| contact.at.is_some());
        self.loader.require(stands, place, format!("{id:?} stands nowhere"), "give that contact an `at`");
    }

    fn mission(&mut self, mission: &Mission, place: &Layers, tables: &Tables) {
        self.loader.require(!mission.title.trim().is_empty(), place, "this mission has no title", "give it a `title`");
        self.part(mission.part, &place.field("part"));
        if let Some(giver) = &mission.giver {
            self.speaker(giver, &place.field("giver"), tables);
        }
        let reward = &mission.reward;
        for (field, kind, id) in [("weapon", Item::KIND, &reward.weapon), ("ship", kinds::SHIP, &reward.ship)] {
            id.iter().for_each(|id| self.loader.refer(kind, id, &place.field("reward").field(field)));
        }
        let (steps, mut ids) = (place.field("steps"), BTreeSet::new());
        self.loader.require(!mission.steps.is_empty(), &steps, "this mission has no steps", "give it at least one");
        for (index, step) in mission.steps.iter().enumerate() {
            let place = steps.item(index);
            let message = format!("two steps have the id {:?}", step.id);
            self.loader.require(
                ids.insert(&step.id),
                &place,
                &message,
                "rename one: saves tell steps apart by their ids",
            );
            self.step(step, &place, tables);
        }
    }

    fn raid(&mut self, id: &str, raid: &Raid, place: &Layers, missions: &Rows<Mission>, tables: &Tables) {
        let Raid { attempts, ends, mission } = raid;
        self.loader.refer(kinds::AREA, id, place);
        self.loader.require(missions.get(id).is_none(), place, "a mission has this id too", "rename one of them");
        self.loader.require(*attempts > 0, &place.field("attempts"), "this cannot be attempted", "write 1 or more");
        ends.iter().for_each(|id| _ = self.loader.lookup(missions, id, &place.field("ends")));
        let place = place.field("mission");
        let is_apart = mission.giver.is_none() && mission.needs.is_empty() && mission.sets.is_empty();
        self.loader.require(is_apart, &place, "a Raid has no `giver`, `needs` or `sets`", "name a mission in `ends`");
        let is_shared = mission.steps.iter().all(|step| !matches!(step.task, Task::Talk(_) | Task::Watch(_)));
        self.loader.require(
            is_shared,
            &place.field("steps"),
            "a party cannot `Talk` or `Watch`",
            "use `on_start` lines",
        );
        self.mission(mission, &place, tables);
    }

    fn marks(&mut self, spot: &Spot, marks: &[String], site_kind: &str, place: &Layers) {
        self.site(spot, kinds::COMBAT_AREA, kinds::SITE, place);
        let is_several = marks.len() > 1 && marks.iter().collect::<BTreeSet<_>>().len() == marks.len();
        self.loader.require(is_several, place, "this needs several different sites", "list two or more");
        marks.iter().for_each(|mark| self.mark(&spot.0.area, mark, site_kind, place));
    }

    fn hint(&mut self, Hint(actions, _): &Hint, place: &Layers, tables: &Tables) {
        self.loader.require(!actions.is_empty(), place, "this hint would never be shown", "name an action");
        for (index, action) in actions.iter().enumerate() {
            self.loader.lookup(tables.actions, action, &place.item(index));
        }
    }

    fn step(&mut self, step: &Step, place: &Layers, tables: &Tables) {
        let task = place.field("task");
        match &step.task {
            Task::Reach(spot) => self.site(spot, kinds::REACHABLE_AREA, kinds::SITE, &task),
            Task::Fight(spot, _) | Task::Hold(spot, ..) => self.site(spot, kinds::COMBAT_AREA, kinds::SITE, &task),
            Task::HoldAll(spot, marks, ..) => self.marks(spot, marks, kinds::SITE, &task),
            Task::UseAll(spot, marks, ..) => self.marks(spot, marks, kinds::USABLE_SITE, &task),
            Task::Use(spot) => self.site(spot, kinds::REACHABLE_AREA, kinds::USABLE_SITE, &task),
            Task::Talk(contact) => self.speaker(contact, &task, tables),
            Task::Watch(scene) => _ = self.loader.lookup(tables.scenes, scene, &task),
        }
        if let Some(encounter) = step.task.encounter() {
            self.loader.lookup(tables.encounters, encounter, &task);
        }
        if let Task::Hold(.., seconds) | Task::HoldAll(.., seconds) | Task::UseAll(.., seconds) = step.task {
            self.loader.within(&task, "seconds", seconds, 1..=LONGEST_HOLD_SECONDS);
        }
        for (index, hint) in step.hints.iter().enumerate() {
            self.hint(hint, &place.field("hints").item(index).item(0), tables);
        }
        let is_apt = step.sealed.is_none() || matches!(step.task, Task::Use(_));
        self.loader.require(is_apt, place, "only the site of a `Use` can be sealed", "remove `sealed`");
    }
}
