//! Which Sets are worn, and which of them the budget lets be active.

use crate::book::{Book, rule};
use gear_contracts::{Belongings, Denial, WornSet};
use std::collections::BTreeMap;
use terra_contracts::Bonus;

const FEWEST_PIECES: u8 = 2;

/// Counts the worn pieces afresh. Of the active Sets that no longer fit together, one that has just grown turns off.
pub fn review(book: &Book, held: &mut Belongings) {
    let mut counts = BTreeMap::<&str, u8>::new();
    held.worn.values().filter_map(|gear| book.set(gear)).for_each(|(id, _)| *counts.entry(id).or_default() += 1);
    let before = std::mem::take(&mut held.sets);
    let was = |id: &str| before.iter().find(|set| set.id == id);
    held.sets.extend(counts.into_iter().filter_map(|(id, worn)| {
        let row = book.tables.sets.get(id)?;
        let ladder = row.ladder.iter().map(|(pieces, bonuses)| (*pieces, Bonus::list(bonuses))).collect();
        Some(WornSet { id: id.to_owned(), name: row.name.clone(), worn, active: false, ladder })
    }));
    let mut wanted: Vec<_> =
        held.sets.iter().filter_map(|set| Some((set, was(&set.id).filter(|it| it.active)?))).collect();
    wanted.sort_by_key(|(set, old)| set.worn > old.worn);
    for id in wanted.into_iter().map(|(_, old)| &old.id).collect::<Vec<_>>() {
        _ = activate(&mut held.sets, id, true);
    }
}

pub fn activate(sets: &mut [WornSet], id: &str, is_on: bool) -> Result<(), Denial> {
    let spent: u8 = sets.iter().filter(|set| set.active && set.id != id).map(|set| set.worn).sum();
    let set = sets.iter_mut().find(|set| set.id == id).ok_or(Denial::Unknown)?;
    rule(!is_on || set.worn >= FEWEST_PIECES, "A Set does nothing until two of its pieces are worn")?;
    if is_on && spent + set.worn > WornSet::BUDGET {
        return Err(Denial::OverBudget);
    }
    set.active = is_on;
    Ok(())
}
