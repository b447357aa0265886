//! Asteroids, and the five power-ups that only they hold.

use super::{Craft, Run, TICK_MS, boss::weak_keys, text::Text};
use crate::{
    library::{Book, initials},
    rules::tuning::Timed,
};
use keel_contracts::prelude::*;
use starfall_contracts::field::{Happening, KeyEffect, Kind, Place, Power, Refusal, SHIP_AT};
use typing_contracts::measure::chars_per_second;

/// However slow the tier, a rock lasts this many times what its word takes.
const ROCK_PRICES: f32 = 4.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Powers {
    stored: [bool; 5],
    /// What is left of each.
    pub slow_ms: f32,
    pub focus_ms: f32,
    pub repair: Option<Repair>,
    pub loose: Vec<Loose>,
    /// The combat since the last rock, and the rocks in this wave.
    rock_ms: f32,
    pub rocks: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Repair {
    pub text: Text,
    pub left_ms: f32,
    per_key: f32,
    /// What it may still restore.
    hull_left: f32,
}

/// A power-up between its rock and its slot.
#[derive(Clone, Serialize, Deserialize)]
pub struct Loose {
    pub power: Power,
    pub at: Place,
    pub age_ms: f32,
    /// How long it has been flying to its slot.
    pub flown_ms: Option<f32>,
}

impl Powers {
    pub fn has(&self, power: Power) -> bool {
        self.stored[power as usize]
    }

    pub fn store(&mut self, power: Power) {
        self.stored[power as usize] = true;
    }

    pub fn is_focused(&self) -> bool {
        self.focus_ms > 0.0
    }

    pub fn slowing(&self, book: &Book) -> f32 {
        if self.slow_ms > 0.0 { book.rules.tuning.powers.slow.factor } else { 1.0 }
    }
}

fn extend(left_ms: &mut f32, timed: Timed) -> Result<(), Refusal> {
    // Less than a second more is not worth an item.
    if *left_ms + 1000.0 > timed.most_ms as f32 {
        return Err(Refusal::AtLongest);
    }
    *left_ms = (*left_ms + timed.ms as f32).min(timed.most_ms as f32);
    Ok(())
}

impl Run {
    /// Rocks come on a cadence of ordinary combat, and never by chance.
    pub(super) fn offer_rock(&mut self, book: &Book) {
        let (rules, tuning) = (&book.rules, &book.rules.tuning.powers);
        let rate = self.window.as_ref().map_or(1.0, |window| window.event.rocks);
        self.powers.rock_ms += TICK_MS * rate;
        if self.powers.rock_ms < tuning.every_ms || self.wave < tuning.from_wave {
            return;
        }
        let is_shower = rate > 1.0;
        let aloft = self.crafts.iter().filter(|craft| !craft.is_hostile()).count();
        if aloft > usize::from(is_shower) || self.powers.rocks >= tuning.per_wave && !is_shower {
            return;
        }
        self.powers.rock_ms = 0.0;
        let mut taken = self.taken(|_| true);
        taken.extend(self.plan.arrivals.iter().flat_map(|arrival| initials(&arrival.reading.text)));
        // A capital sets it apart, and keeps it off the initials that the ships need.
        let is_free = |word: &str| {
            word.chars().all(|key| key.is_ascii_lowercase())
                && initials(word).all(|initial| !taken.contains(&initial.to_ascii_uppercase()))
        };
        let (reads, weak_keys) = (rules.enemy(Kind::Asteroid).reads, weak_keys(book, &self.setup));
        let Some(mut reading) = self.spares.tricky(book, reads, weak_keys, is_free) else { return };
        reading.text[..1].make_ascii_uppercase();
        self.powers.rocks += 1;

        // It starts between two lanes, clear of the ships' words.
        let lanes = &rules.tuning.flight.lanes;
        let gap = self.dice.below(lanes.len() as u32 - 1) as usize;
        let x = (lanes[gap] + lanes.get(gap + 1).unwrap_or(&0.5)) / 2.0;
        let mut rock = Craft::new(rules, Kind::Asteroid, &reading, [x, rules.tuning.flight.entry_y]);
        rock.goal = [x + self.dice.range(-0.16, 0.16), 1.1];
        rock.arrives_ms = tuning.rock_ms.max(reading.ms(self.plan.wpm) * ROCK_PRICES);
        let may_nuke =
            self.wave >= tuning.nuke_from && self.loadout.hardpoints().any(|point| point.stats.has_capacitor());
        rock.power = self.dice.pick(&Power::ALL[..Power::ALL.len() - usize::from(!may_nuke)]).copied();
        self.add(rock);
    }

    pub(super) fn reveal(&mut self, power: Power, at: Place) {
        self.news.push(Happening::Revealed { power, at });
        // One in the slot and one spare is all that there can be.
        let held =
            usize::from(self.powers.has(power)) + self.powers.loose.iter().filter(|loose| loose.power == power).count();
        self.powers.loose.extend((held < 2).then_some(Loose { power, at, age_ms: 0.0, flown_ms: None }));
    }

    pub(super) fn step_powers(&mut self, book: &Book) {
        let (tuning, powers) = (&book.rules.tuning.powers, &mut self.powers);
        for (left_ms, power) in [(&mut powers.slow_ms, Power::Slow), (&mut powers.focus_ms, Power::Focus)] {
            if *left_ms > 0.0 {
                *left_ms = (*left_ms - TICK_MS).max(0.0);
                self.news.extend((*left_ms == 0.0).then_some(Happening::WoreOff(power)));
            }
        }
        let mut claimed = powers.stored;
        powers
            .loose
            .iter()
            .filter(|loose| loose.flown_ms.is_some())
            .for_each(|loose| claimed[loose.power as usize] = true);
        powers.loose.retain_mut(|loose| {
            loose.age_ms += TICK_MS;
            let slot = loose.power as usize;
            match &mut loose.flown_ms {
                Some(flown_ms) if *flown_ms >= tuning.collect_ms as f32 => {
                    powers.stored[slot] = true;
                    self.ledger.power_ups += 1;
                    self.news.push(Happening::Collected(loose.power));
                    return false;
                }
                Some(flown_ms) => *flown_ms += TICK_MS,
                None if loose.age_ms < tuning.reveal_ms as f32 => {}
                None if !claimed[slot] => (loose.flown_ms, claimed[slot]) = (Some(0.0), true),
                None if loose.age_ms >= tuning.wait_ms as f32 => {
                    self.news.push(Happening::PickupExpired(loose.power));
                    return false;
                }
                None => loose.at[1] += (SHIP_AT[1] - loose.at[1]) * TICK_MS / tuning.wait_ms as f32,
            }
            true
        });
        self.shorten_repair(TICK_MS);
    }

    /// A power that would do nothing stays in its slot.
    pub(super) fn use_power(&mut self, book: &Book, power: Power) -> Result<(), Refusal> {
        let tuning = &book.rules.tuning.powers;
        if power == Power::Repair && self.powers.repair.is_some() {
            self.end_repair();
            return Ok(());
        }
        if !self.powers.has(power) {
            return Err(Refusal::EmptySlot);
        }
        let announced = self.news.len();
        match power {
            Power::Shield if self.ship.shield >= tuning.shield_cap => return Err(Refusal::ShieldFull),
            Power::Shield => self.ship.shield = (self.ship.shield + tuning.shield).min(tuning.shield_cap),
            Power::Slow => extend(&mut self.powers.slow_ms, tuning.slow)?,
            Power::Focus => extend(&mut self.powers.focus_ms, tuning.focus)?,
            Power::Repair if self.ship.hull >= self.stats().hull => return Err(Refusal::HullFull),
            Power::Repair => self.begin_repair(book),
            Power::Nuke => self.nuke(book)?,
        }
        self.powers.stored[power as usize] = false;
        self.news.insert(announced, Happening::Used(power));
        Ok(())
    }

    /// At the asked pace, its time is just enough for its whole share of the hull.
    fn begin_repair(&mut self, book: &Book) {
        let tuning = &book.rules.tuning.powers;
        let keys = (chars_per_second(self.asked_wpm()) * tuning.repair_ms as f32 / 1000.0).ceil();
        let text = Text::new(&self.spares.prose(book, keys as usize..=keys as usize * 2).text);
        let hull_left = self.stats().hull * tuning.repair_share;
        self.stop_clock();
        self.powers.repair =
            Some(Repair { text, left_ms: tuning.repair_ms as f32, per_key: hull_left / keys, hull_left });
    }

    /// It is practice: the model of the hands learns from it, and the fighting's measures do not.
    pub(super) fn type_repair(&mut self, book: &Book, character: char, is_right: bool) {
        let streak = self.streak();
        let Some(repair) = &mut self.powers.repair else { return };
        if let Some(wanted) = repair.text.wanted() {
            self.ledger.keys.note(None, wanted, is_right, None);
        }
        if !is_right {
            self.news.push(Happening::Mistake { character, is_first: false, streak_before: streak, streak });
            return self.shorten_repair(book.rules.tuning.powers.repair_typo_ms as f32);
        }
        repair.text.advance();
        let hull = repair.per_key.min(repair.hull_left);
        repair.hull_left -= hull;
        let is_spent = repair.text.is_done() || repair.hull_left < repair.per_key / 2.0;
        let mended = self.mend(hull);
        self.announce_key(character, SHIP_AT, KeyEffect::Repair(mended));
        if is_spent || self.ship.hull >= self.stats().hull {
            self.end_repair();
        }
    }

    fn shorten_repair(&mut self, ms: f32) {
        let Some(repair) = &mut self.powers.repair else { return };
        repair.left_ms -= ms;
        if repair.left_ms <= 0.0 {
            self.end_repair();
        }
    }

    pub(super) fn end_repair(&mut self) {
        self.news.extend(self.powers.repair.take().map(|_| Happening::WoreOff(Power::Repair)));
    }
}
