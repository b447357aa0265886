//! Plays the story's flags through. That puts the missions in order, and finds those that can never be finished.

use super::{Flags, Gate, Mission, Story, rehearsal, roads::Roads};
use keel_contracts::{
    content::{Layers, Rows},
    did_you_mean,
    prelude::*,
};
use std::collections::BTreeSet;

pub fn arrange(
    story: &mut Story,
    roads: &Roads,
    loader: &mut Loader,
    missions: &Rows<Mission>,
    gates: &Rows<Gate>,
    rules: &Layers,
) {
    let settable: Flags = story.missions.iter().flat_map(|mission| mission.sets.clone()).collect();
    // What has been reported is taken as set from the start, so that it neither hides a mistake nor causes one.
    let mut granted = Flags::new();
    let mut require = |flag: &String, place: &dyn Fn() -> Layers| {
        if !settable.contains(flag) {
            granted.insert(flag.clone());
            let help = format!("add it to a mission's `sets`, or {}", did_you_mean(flag, &settable));
            loader.reject(place().problem(format!("no mission sets the flag {flag:?}")).help(help));
        }
    };
    require(&story.rules.finale, &|| rules.field("finale"));
    for (id, mission) in missions.iter() {
        let place = |index| missions.place(id).field("needs").item(index);
        mission.needs.iter().enumerate().for_each(|(index, flag)| require(flag, &|| place(index)));
    }
    for (id, gate) in gates.iter() {
        let place = |index| gates.place(id).field("needs").item(index);
        gate.needs.iter().enumerate().for_each(|(index, flag)| require(flag, &|| place(index)));
    }

    let (mut waiting, mut flags) = (std::mem::take(&mut story.missions), granted.clone());
    waiting.sort_by_key(|mission| (mission.part, mission.kind));
    while let Some(index) = waiting.iter().position(|mission| story.is_available(mission, &flags)) {
        flags.extend(waiting[index].sets.clone());
        story.missions.push(waiting.remove(index));
    }
    // A mission that only waits on a broken one is not worth a word.
    for mission in &waiting {
        let place = missions.place(&mission.id);
        if mission.needs.iter().all(|flag| flags.contains(flag)) {
            shut_out(story, mission, &flags, &place, loader);
        } else if let Some(index) = mission.needs.iter().position(|flag| waits_on(flag, mission, &waiting, &flags)) {
            let (id, flag) = (&mission.id, &mission.needs[index]);
            let message = format!("{id:?} can never start: the flag {flag:?} is set only after it, in a cycle");
            let help = "remove this need, or have an earlier mission set the flag";
            loader.reject(place.field("needs").item(index).problem(message).help(help));
        }
    }
    granted.extend(waiting.into_iter().flat_map(|mission| mission.sets));
    rehearsal::check(story, roads, &granted, missions, loader);
}

/// Reports the first place of a mission that is in an area which never opens in time.
fn shut_out(story: &Story, mission: &Mission, flags: &Flags, place: &Layers, loader: &mut Loader) {
    if let Some(stop) = story.stops(mission).find(|stop| story.is_shut(&stop.site.area, flags)) {
        let (id, area) = (&mission.id, &stop.site.area);
        let message = format!("{id:?} can never be finished: only it or a later mission unlocks {area:?}");
        let lacking: Vec<_> = story.gates[area].needs.iter().filter(|flag| !flags.contains(*flag)).collect();
        let help =
            format!("have an earlier mission set {}; or go somewhere else", rehearsal::key(&lacking, &[area], mission));
        loader.reject(stop.written(place).problem(message).help(help));
    }
}

/// Whether a flag that is not set waits, through any number of missions, on `mission`.
fn waits_on(flag: &String, mission: &Mission, waiting: &[Mission], flags: &Flags) -> bool {
    let (mut open, mut seen) = (vec![flag], BTreeSet::new());
    while let Some(flag) = open.pop() {
        if flags.contains(flag) || !seen.insert(flag) {
            continue;
        }
        if mission.sets.contains(flag) {
            return true;
        }
        open.extend(waiting.iter().filter(|other| other.sets.contains(flag)).flat_map(|other| &other.needs));
    }
    false
}
