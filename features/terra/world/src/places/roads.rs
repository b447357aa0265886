//! Which areas lead to which: that none is a trap, and what a mission may count on reaching.

use super::{Region, Rules};
use campaign_contracts::{AreaKind, kinds};
use keel_contracts::{content::Rows, prelude::*};
use std::collections::BTreeSet;

/// `from`, and every area that it leads to.
fn beyond<'a>(areas: &'a Rows<Region>, from: &'a str) -> BTreeSet<&'a str> {
    let (mut found, mut frontier) = (BTreeSet::from([from]), vec![from]);
    while let Some(here) = frontier.pop() {
        let exits = areas.get(here).into_iter().flat_map(Region::exits);
        frontier.extend(exits.filter(|exit| found.insert(exit)));
    }
    found
}

/// A character is saved wherever they are, so an area with no way home would keep them for good.
pub fn refuse_traps(areas: &Rows<Region>, Rules { refuge, .. }: &Rules, loader: &mut Loader) {
    for (id, _) in areas.iter() {
        let found = beyond(areas, id);
        // A misspelt name, and an area with no exit at all, have their own reports.
        let is_sound = found.iter().all(|id| areas.get(id).is_some_and(|region| region.exits().next().is_some()));
        if is_sound && areas.get(refuge).is_some() && !found.contains(refuge.as_str()) {
            let problem = areas.place(id).field("sites").problem(format!("no way leads from {id:?} to {refuge:?}"));
            loader.reject(problem.help("add an `Extraction` or a `Gate` that leads there, or toward it"));
        }
    }
}

/// `missions` plays its story through on these. It reads the last three whole, by its `offered.ron`.
pub fn offer(areas: &Rows<Region>, rules: &Rules, loader: &mut Loader) {
    let reachable = beyond(areas, &rules.first_area);
    let is = |id: &str, kind| areas.get(id).is_some_and(|region| region.kind == kind);
    loader.offer(kinds::REACHABLE_AREA, reachable.iter().copied());
    loader.offer(kinds::COMBAT_AREA, reachable.iter().copied().filter(|id| !is(id, AreaKind::Hub)));
    loader.offer("terra.first-area", [&rules.first_area]);
    loader.offer("terra.dungeon", reachable.iter().copied().filter(|id| is(id, AreaKind::Dungeon)));
    let mut ways = Vec::new();
    for (from, region) in areas.iter() {
        for (site, row) in &region.sites {
            ways.extend(row.kind.exits().iter().map(|to| format!("{from}/{to}/{site}")));
        }
    }
    loader.offer("terra.way", ways);
}
