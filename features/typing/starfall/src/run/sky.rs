//! An ordinary wave in play: arrivals, flight, hostile fire and the event's window.

use super::{
    Craft, Run, TICK_MS, Victory,
    craft::{Exit, distance_squared},
};
use crate::{
    library::{Book, initials},
    plan::{Arrival, CHILD_KEYS, SPLINTER, SPLINTERS},
    rules::tuning::Flight,
};
use keel_contracts::prelude::*;
use starfall_contracts::field::{CueReason, Happening, Kind, Place, SHIP_AT};
use typing_contracts::reward::Source;

/// A ship with more words than this is a long one.
const SCOUT_WORDS: usize = 3;
/// How far a ship's station strays from its lane, so that ranks do not look ruled.
const JITTER: f32 = 0.025;

/// A hostile shot in flight.
#[derive(Clone, Serialize, Deserialize)]
pub struct Round {
    pub id: u32,
    pub from: Place,
    pub lands_ms: u32,
    pub damage: f32,
    pub is_from_boss: bool,
}

impl Run {
    fn new_id(&mut self) -> u32 {
        self.next_id += 1;
        self.next_id
    }

    pub(super) fn add(&mut self, mut craft: Craft) -> u32 {
        let id = self.new_id();
        (craft.id, craft.was_at) = (id, craft.at);
        self.news.push(Happening::Arrived { id, kind: craft.kind, at: craft.at });
        self.crafts.push(craft);
        id
    }

    pub(super) fn remove(&mut self, index: usize) -> Craft {
        if self.lock == Some(self.crafts[index].id) {
            self.stop_clock();
            self.lock = None;
        }
        self.crafts.remove(index)
    }

    /// Takes crafts away, with no harm and no reward.
    pub(super) fn sweep(&mut self, is_swept: impl Fn(&Craft) -> bool) {
        while let Some(index) = self.crafts.iter().position(&is_swept) {
            let craft = self.remove(index);
            self.news.push(Happening::Left { id: craft.id, at: craft.at });
        }
    }

    pub(super) fn is_being_typed(&self, index: usize) -> bool {
        self.lock == Some(self.crafts[index].id) && !self.crafts[index].text.is_untouched()
    }

    /// The initial of every word that is still on the field.
    pub(super) fn taken(&self, reserves: impl Fn(&Craft) -> bool) -> Vec<char> {
        self.crafts
            .iter()
            .filter(|craft| reserves(craft))
            .flat_map(|craft| craft.text.words_left())
            .map(|word| word[0])
            .collect()
    }

    /// How fast the enemies' own clocks run.
    pub fn field_speed(&self, book: &Book) -> f32 {
        self.stats().field_speed.max(0.1) * self.powers.slowing(book)
    }

    pub(super) fn launch(&mut self, book: &Book, by: Option<u32>, from: Place, damage: f32, delay_ms: u32) {
        let (id, lands_ms) = (self.new_id(), self.now_ms + book.rules.tuning.flight.shot_ms + delay_ms);
        self.rounds.push(Round { id, from, lands_ms, damage, is_from_boss: by.is_none() });
        self.news.push(Happening::Fired { by, from });
    }

    pub(super) fn step_sky(&mut self, book: &Book) {
        let (flight, ms) = (&book.rules.tuning.flight, TICK_MS * self.field_speed(book));
        let mut index = 0;
        while index < self.crafts.len() {
            let place_of =
                |id| self.crafts.iter().find(|craft| craft.id == id && !craft.is_withdrawing()).map(|craft| craft.at);
            let floor = self.crafts[index].ahead.and_then(place_of).map_or(f32::MAX, |ahead| ahead[1] - flight.spacing);
            let centre = self.crafts[index].orbit.and_then(|(carrier, turn)| Some((place_of(carrier)?, turn)));
            let craft = &mut self.crafts[index];
            craft.was_at = craft.at;
            let shot = craft.fly(flight, ms, floor);
            match centre {
                Some((centre, turn)) => craft.circle(flight, centre, turn),
                None => craft.orbit = None,
            }
            let (id, at) = (craft.id, craft.at);
            let has_struck = !craft.is_hostile() && strikes_ship(book, craft.was_at, at);
            let (has_left, is_hostile) = (craft.has_left() || has_struck, craft.is_hostile());
            if let Some(damage) = shot {
                self.launch(book, Some(id), at, damage, 0);
            }
            if has_struck {
                self.take_hit(book.rules.tuning.powers.rock_damage);
            }
            if !has_left {
                index += 1;
                continue;
            }
            if self.is_being_typed(index) {
                self.cue(book, CueReason::TargetGone);
            }
            self.escaped += u32::from(is_hostile);
            self.sweep(|craft| craft.id == id);
        }
        while let Some(index) = self.rounds.iter().position(|round| round.lands_ms <= self.now_ms) {
            let round = self.rounds.remove(index);
            self.take_hit(round.damage);
        }
    }

    pub(super) fn step_wave(&mut self, book: &Book) {
        if let Some(window) = &mut self.window {
            window.left_ms -= TICK_MS;
            if window.left_ms <= 0.0 {
                self.close_window(book);
            }
        }
        self.plan_ms += TICK_MS;
        let is_empty = !self.crafts.iter().any(Craft::is_hostile);
        let is_mini_boss_due = self.plan.mini_boss.as_ref().is_some_and(|(left, _)| *left >= self.plan.arrivals.len());
        if let Some(next) = self.plan.arrivals.front().filter(|_| !is_mini_boss_due) {
            // Clearing early buys a breath, and not a wait.
            if is_empty {
                self.plan_ms = self.plan_ms.max(next.at_ms.saturating_sub(book.rules.tuning.waves.idle_ms) as f32);
            }
            if self.plan_ms >= next.at_ms as f32 && self.now_ms >= self.admits_ms {
                self.admits_ms = self.now_ms + book.rules.tuning.waves.gap_ms / 2;
                self.admit(book);
            }
            return self.offer_rock(book);
        }
        // A rock never holds a wave open, unless the player is halfway through it.
        let is_busy = self.prompt().is_some_and(|text| text.is_mid_word()) || self.powers.repair.is_some();
        if !is_empty || !self.rounds.is_empty() || is_busy || !self.is_in_combat() {
            return;
        }
        match self.plan.mini_boss.take() {
            Some((_, id)) => {
                if self.meet(book, &id, 0) {
                    self.open_phase(book);
                    self.cue(book, CueReason::MiniBoss);
                }
            }
            None => self.clear_wave(book),
        }
    }

    pub(super) fn close_window(&mut self, book: &Book) {
        let Some(window) = self.window.take() else { return };
        let is_cleared = window.kills >= window.goal;
        let scrap = if is_cleared { self.scrap(book, book.rules.tuning.scrap.event) } else { 0 };
        self.ledger.totals.scrap += scrap;
        self.victories.extend(is_cleared.then(|| Victory {
            source: Source::Event,
            foe: window.id.clone(),
            wave: self.wave,
        }));
        self.news.push(Happening::EventEnded { id: window.id, scrap });
    }

    /// Lets the next ship in, if there is room, and if no initial of its words is on the field.
    fn admit(&mut self, book: &Book) {
        let Some(next) = self.plan.arrivals.front() else { return };
        let hostiles = self.crafts.iter().filter(|craft| craft.is_hostile()).count();
        let long_ships = self.crafts.iter().filter(|craft| craft.text.words_left().count() > SCOUT_WORDS).count();
        let is_long = initials(&next.reading.text).count() > SCOUT_WORDS;
        if hostiles + next.motes as usize >= self.plan.most_ships
            || is_long && long_ships >= book.rules.tuning.waves.long_ships
        {
            return;
        }
        let is_free = |text: &str, taken: &[char]| initials(text).all(|initial| !taken.contains(&initial));
        let (taken, keys) = (self.taken(|_| true), next.reading.keys());
        let mut text = next.reading.text.clone();
        if !is_free(&text, &taken) {
            // It has not been seen yet, so another of the same price may take its place.
            let fits = |text: &str| is_free(text, &taken) && text.chars().count().abs_diff(keys) <= keys / 6;
            match self.spares.whole(book, book.rules.enemy(next.kind).reads, fits) {
                Some(spare) => text = spare.text,
                None if is_free(&text, &self.taken(|craft| craft.is_hostile() || Some(craft.id) == self.lock)) => {
                    self.sweep(|rock| rock.text.initial().is_some_and(|initial| !is_free(&text, &[initial])));
                }
                None => return,
            }
        }
        if let Some(mut arrival) = self.plan.arrivals.pop_front() {
            arrival.reading.text = text;
            self.arrive(book, &arrival);
        }
    }

    fn arrive(&mut self, book: &Book, arrival: &Arrival) {
        let (rules, flight, wpm) = (&book.rules, &book.rules.tuning.flight, self.plan.wpm);
        let reveal_ms = self.stats().reveal_s * 1000.0;
        let fires_ms = (arrival.fires_ms + reveal_ms).max(flight.least_warning_ms);
        let (x, ahead) = self.lane(flight);
        let mut craft = Craft::new(rules, arrival.kind, &arrival.reading, [x, flight.entry_y]);
        let queued_y = ahead.map_or(flight.station_y, |(_, y)| y - flight.spacing);
        craft.goal = [x + self.dice.range(-JITTER, JITTER), queued_y.min(flight.station_y).max(flight.spacing)];
        craft.ahead = ahead.map(|(id, _)| id);
        craft.hidden_until_ms =
            if arrival.is_hidden { arrival.fires_ms * flight.reveal_share - reveal_ms } else { 0.0 };
        let (at, hidden_until_ms) = (craft.at, craft.hidden_until_ms);
        let carrier = self.add(craft.armed(rules, fires_ms, arrival.reading.ms(wpm)));

        let mote_ms = rules.tuning.effort.token.ms(CHILD_KEYS, wpm);
        for mote in 0..arrival.motes {
            let taken = self.taken(|_| true);
            let Some(reading) = self.spares.carried(book, rules.enemy(Kind::Mote).reads, &taken) else { break };
            let turn = (mote as f32 + 0.5) / arrival.motes as f32;
            let mut craft =
                Craft::new(rules, Kind::Mote, &reading, at).armed(rules, fires_ms + mote_ms * (mote + 1) as f32, 0.0);
            (craft.orbit, craft.hidden_until_ms) = (Some((carrier, turn)), hidden_until_ms);
            craft.circle(flight, at, turn);
            self.add(craft);
        }
    }

    /// The lane with the most clear sky at its top, and the last ship in it with its station's depth.
    fn lane(&mut self, flight: &Flight) -> (f32, Option<(u32, f32)>) {
        let first = self.dice.below(flight.lanes.len() as u32) as usize;
        let lanes = flight.lanes.iter().cycle().skip(first).take(flight.lanes.len()).map(|x| {
            let is_near = |craft: &&Craft| (craft.at[0] - x).abs() < flight.spacing + JITTER && craft.is_hostile();
            (*x, self.crafts.iter().filter(is_near).min_by(|a, b| a.at[1].total_cmp(&b.at[1])))
        });
        let room = |last: &Option<&Craft>| last.map_or(f32::MAX, |craft| craft.at[1]);
        let (x, last) = lanes.max_by(|a, b| room(&a.1).total_cmp(&room(&b.1))).unwrap_or((0.5, None));
        (
            x,
            last.filter(|craft| craft.exit != Exit::Stays && !craft.is_withdrawing())
                .map(|craft| (craft.id, craft.goal[1])),
        )
    }

    /// The plan has already paid for these.
    pub(super) fn split(&mut self, book: &Book, splitter: &Craft) {
        let (rules, flight, wpm) = (&book.rules, &book.rules.tuning.flight, self.asked_wpm());
        let mut fires_ms = splitter.fires_in_ms().unwrap_or(0.0).max(rules.tuning.waves.grace_s * 1000.0);
        for side in [-1.0, 1.0].into_iter().take(SPLINTERS as usize) {
            let taken = self.taken(|_| true);
            let Some(reading) = self.spares.carried(book, SPLINTER, &taken) else { break };
            fires_ms += reading.ms(wpm);
            let [x, y] = splitter.at;
            let mut craft = Craft::new(rules, Kind::Drone, &reading, [x + side * flight.spacing / 2.0, y]);
            craft.goal[1] = (y + flight.spacing).min(flight.station_y);
            self.add(craft.armed(rules, fires_ms, 0.0));
        }
    }
}

/// Tests the whole of a rock's move, so that a fast one cannot pass through the hull.
fn strikes_ship(book: &Book, from: Place, to: Place) -> bool {
    let (flight, radius) = (&book.rules.tuning.flight, book.rules.tuning.powers.ship_radius);
    let [start, end, length] =
        [(from, SHIP_AT), (to, SHIP_AT), (from, to)].map(|(a, b)| distance_squared(flight, a, b));
    let along = if length > 0.0 { ((start + length - end) / (2.0 * length)).clamp(0.0, 1.0) } else { 0.0 };
    let nearest = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * along);
    distance_squared(flight, nearest, SHIP_AT) <= radius * radius
}
