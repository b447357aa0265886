//! Plays the whole story through on the world's roads, to find a step that no player could get to.
//!
//! Flags are never unset, so a step that is a round trip away is never worth putting off: all of those are taken, up
//! to a fixpoint. Only a way with no way back is a choice, and each of those is tried.

use super::{
    Flags, Mission, Stop, Story, Task,
    roads::{Areas, Roads},
};
use keel_contracts::{content::Rows, log, prelude::*};
use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Debug,
};

/// How many outcomes of such choices are tried, which bounds the time that loading takes.
const MOST_PLAYS: usize = 20_000;

/// The `granted` flags are set from the start.
pub fn check(story: &Story, roads: &Roads, granted: &Flags, rows: &Rows<Mission>, loader: &mut Loader) {
    let Some(first) = &roads.first else { return };
    let rehearsal = Rehearsal::new(story, roads, granted);
    // An area that is misspelt, or that nothing leads to, has its own report.
    let known = roads.beyond(first, |_| true);
    if rehearsal.tours.iter().flat_map(|tour| &tour.calls).any(|call| !known.contains(call.area())) {
        return;
    }
    let mut reject = |mission: &Mission, stop: Stop, why: String, help: String| {
        let message = format!("{:?} can never be finished: {why}", mission.id);
        loader.reject(stop.written(&rows.place(&mission.id)).problem(message).help(help));
    };
    for Tour { mission, calls } in &rehearsal.tours {
        for pair in calls.windows(2).filter(|pair| pair[0].undoes(&pair[1], roads)) {
            let why = format!("this leaves {:?} with a step still to do there, so it starts over", pair[0].area());
            reject(mission, pair[0].stop, why, "make this the last of its steps in the dungeon".to_owned());
        }
    }
    let Some(play) = rehearsal.dead_end(first) else { return };
    let flags = rehearsal.flags(&play);
    // A mission that only waits on a stuck one is not worth a word.
    for (index, call) in rehearsal.in_hand(&play, &flags) {
        let mission = rehearsal.tours[index].mission;
        let (why, help) = rehearsal.explain(mission, call, play.here, &flags);
        reject(mission, call.stop, why, help);
    }
}

struct Call<'a> {
    stop: Stop<'a>,
    /// For the `Use` of a way out, where it can take the player.
    exits: Vec<&'a str>,
}

impl Call<'_> {
    fn area(&self) -> &str {
        &self.stop.site.area
    }

    /// A dungeon is generated anew for one who leaves it between two of its steps.
    fn undoes(&self, next: &Self, roads: &Roads) -> bool {
        let follows = self.stop.step.map(|index| index + 1) == next.stop.step;
        let is_in_dungeon = roads.dungeons.contains(&self.stop.site.area);
        !self.exits.is_empty() && is_in_dungeon && follows && self.area() == next.area()
    }
}

struct Tour<'a> {
    mission: &'a Mission,
    calls: Vec<Call<'a>>,
}

/// How far one way of playing has come.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Play<'a> {
    here: &'a str,
    /// For each mission, how many of its calls are made. One more than all of them is done.
    made: Vec<usize>,
}

struct Rehearsal<'a> {
    story: &'a Story,
    roads: &'a Roads,
    granted: &'a Flags,
    tours: Vec<Tour<'a>>,
}

impl<'a> Rehearsal<'a> {
    fn new(story: &'a Story, roads: &'a Roads, granted: &'a Flags) -> Self {
        let tour = |mission: &'a Mission| {
            let call = |stop: Stop<'a>| {
                let is_used = stop.step.is_some_and(|index| matches!(mission.steps[index].task, Task::Use(_)));
                Call { stop, exits: roads.exits(stop.site).filter(|_| is_used).collect() }
            };
            Tour { mission, calls: story.stops(mission).map(call).collect() }
        };
        Self { story, roads, granted, tours: story.missions.iter().map(tour).collect() }
    }

    /// The play that gets furthest, unless one finishes every mission.
    fn dead_end(&self, first: &'a str) -> Option<Play<'a>> {
        let (mut open, mut seen) = (vec![Play { here: first, made: vec![0; self.tours.len()] }], BTreeSet::new());
        while let Some(mut play) = open.pop() {
            let (flags, near) = self.exhaust(&mut play);
            if self.done(&play).count() == self.tours.len() {
                return None;
            } else if seen.len() == MOST_PLAYS {
                log::warn!("the roads have too many ways with no way back to prove that every mission can be finished");
                return None;
            } else if !seen.insert(play.clone()) {
                continue;
            }
            let ways = self.roads.ways.iter().filter(|way| near.contains(way.from.area.as_str()));
            for way in ways.filter(|way| !near.contains(way.to.as_str()) && !self.story.is_shut(&way.to, &flags)) {
                let mut onward = Play { here: &way.to, made: play.made.clone() };
                for (index, call) in self.in_hand(&play, &flags) {
                    onward.made[index] += usize::from(!call.exits.is_empty() && *call.stop.site == way.from);
                }
                open.push(onward);
            }
        }
        seen.into_iter().max_by_key(|play| play.made.iter().sum::<usize>())
    }

    /// Does all that is a round trip away. It returns the flags that are then set, and the areas that are that near.
    fn exhaust(&self, play: &mut Play<'a>) -> (Flags, Areas<'a>) {
        let mut flags = self.flags(play);
        loop {
            let near = self.roads.round_trips(play.here, |area| !self.story.is_shut(area, &flags));
            let known = flags.len();
            for (Tour { mission, calls }, made) in self.tours.iter().zip(&mut play.made) {
                if *made > calls.len() || !self.story.is_available(mission, &flags) {
                    continue;
                }
                let returns = |exit: &&str| near.contains(exit) && !self.story.is_shut(exit, &flags);
                let is_near = |call: &&Call| {
                    near.contains(call.area()) && (call.exits.is_empty() || call.exits.iter().any(returns))
                };
                *made += calls[*made..].iter().take_while(is_near).count();
                if *made == calls.len() {
                    *made += 1;
                    flags.extend(mission.sets.iter().cloned());
                }
            }
            if flags.len() == known {
                return (flags, near);
            }
        }
    }

    fn done(&self, play: &Play) -> impl Iterator<Item = &'a Mission> {
        self.tours.iter().zip(&play.made).filter(|(tour, made)| **made > tour.calls.len()).map(|(tour, _)| tour.mission)
    }

    fn flags(&self, play: &Play) -> Flags {
        self.done(play).flat_map(|mission| &mission.sets).chain(self.granted).cloned().collect()
    }

    /// The next call of each mission that can be taken on, with the mission's index.
    fn in_hand(&self, play: &Play, flags: &Flags) -> impl Iterator<Item = (usize, &Call<'a>)> {
        let tours = self.tours.iter().zip(&play.made).enumerate();
        let available = tours.filter(|(_, (tour, _))| self.story.is_available(tour.mission, flags));
        available.filter_map(|(index, (tour, made))| Some((index, tour.calls.get(*made)?)))
    }

    /// Why a call cannot be made from a dead end, and what to do about it.
    fn explain(&self, mission: &Mission, call: &Call, here: &str, flags: &Flags) -> (String, String) {
        let (area, reach) = (call.area(), self.roads.beyond(here, |area| !self.story.is_shut(area, flags)));
        let (why, bars): (_, Areas) = if reach.contains(area) {
            ("every area that this leads to is shut until it is done".to_owned(), call.exits.iter().copied().collect())
        } else {
            let ways = self.roads.ways.iter().filter(|way| reach.contains(way.from.area.as_str()));
            let leads_on = |bar: &&str| self.roads.beyond(bar, |next| !reach.contains(next)).contains(area);
            let bars = ways.map(|way| way.to.as_str()).filter(|to| !reach.contains(to)).filter(leads_on);
            (format!("no open way leads to {area:?} by then"), bars.collect())
        };
        let mut locks: BTreeMap<Vec<&String>, Vec<&str>> = BTreeMap::new();
        for (bar, gate) in bars.into_iter().filter_map(|bar| Some((bar, self.story.gates.get(bar)?))) {
            locks.entry(gate.needs.iter().filter(|flag| !flags.contains(*flag)).collect()).or_default().push(bar);
        }
        let keys: Vec<_> = locks.iter().map(|(lacking, bars)| key(lacking, bars, mission)).collect();
        let help = if keys.is_empty() {
            format!(
                "the player is in {here:?} by then: add a `Gate` or an `Extraction` that leads back, or do this sooner"
            )
        } else {
            format!("have an earlier mission set {}; or add another way", keys.join("; or "))
        };
        (why, help)
    }
}

/// Flags that would open some areas, and which of them the mission that is shut out holds back itself.
pub fn key(lacking: &[&String], bars: &[&str], mission: &Mission) -> String {
    let own: Vec<_> = lacking.iter().filter(|flag| mission.sets.contains(flag)).collect();
    let key = format!("{}, which would open {}", listed(lacking), listed(bars));
    if own.is_empty() {
        return key;
    }
    let own = if lacking.len() == 1 { "it".to_owned() } else { listed(&own) };
    format!("{key} (this mission sets {own}, but only as it ends)")
}

fn listed(ids: &[impl Debug]) -> String {
    Vec::from_iter(ids.iter().map(|id| format!("{id:?}"))).join(" and ")
}
