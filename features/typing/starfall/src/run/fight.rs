//! A boss in play: its phases, its passages and its volleys.

use super::{
    Craft, Run, TICK_MS, Victory,
    boss::{self, Fight, Group, Passage},
    craft::Exit,
    ship::rack,
};
use crate::library::{Book, Reading};
use starfall_contracts::{
    field::{BOSS_AT, Beat, CueReason, Happening, KeyEffect, Kind, Mechanic, Place, Purpose},
    gear::Stats,
};
use typing_contracts::reward::Source;

/// Health below this is rounding.
pub const SLIVER: f32 = 1e-3;
/// How far down the ships of a group stand, a pair of guards, and what comes out to meet the player.
const GROUP_Y: f32 = 0.44;
const GUARD_Y: f32 = 0.36;
const FORWARD_Y: f32 = 0.6;
/// An escort takes this many times as long to arrive as the typing that would stop it.
const ESCORT_PRICES: f32 = 2.5;
/// The most often that the turret fires, in keys.
const LEAST_TURRET_KEYS: f32 = 2.0;

impl Run {
    /// The boss's text that has the keyboard.
    pub fn passage(&self) -> Option<&Passage> {
        self.fight.as_ref()?.passage.as_ref()
    }

    /// Brings on a boss or a mini-boss. False if a reload has taken it from the book.
    pub(super) fn meet(&mut self, book: &Book, id: &str, lap: u32) -> bool {
        self.sweep(|_| true);
        self.fight = Fight::new(book, &mut self.deck, &self.sector, &self.setup, self.wave, id, lap);
        self.news.extend(self.fight.as_ref().map(|fight| Happening::BossArrived { is_mini: fight.boss.is_mini }));
        self.fight.is_some()
    }

    pub(super) fn open_phase(&mut self, book: &Book) {
        self.stop_clock();
        let Some(fight) = &mut self.fight else { return };
        let fights = &book.rules.tuning.fights;
        fight.work = fight.ahead.pop_front().unwrap_or_default();
        fight.recovery_keys = 0;
        fight.interceptors_left = if fight.mechanic() == Mechanic::Relays { fights.interceptors } else { 0 };
        fight.interceptor_ms = self.now_ms + fights.interceptor_gap_ms;
        self.news.push(Happening::PhaseBegan(fight.mechanic()));
        if let Some(group) = fight.work.groups.pop_front() {
            self.deploy(book, &group, true);
        } else {
            fight.passage = fight.work.command.take().or_else(|| fight.work.passage.take());
            let most = fight.boss.volleys.iter().map(|(_, _, escorts)| *escorts).max().unwrap_or(0);
            let escorts = if fight.boss.is_mini && fight.phase > 0 { 0 } else { most };
            self.send_escorts(book, escorts);
        }
    }

    fn deploy(&mut self, book: &Book, group: &Group, is_paid: bool) {
        let Some(fight) = &self.fight else { return };
        let price_ms = boss::group_ms(group, fight.wpm);
        let is_formation = matches!(fight.mechanic(), Mechanic::Formation | Mechanic::Weakpoints);
        for (place, (kind, reading)) in group.iter().enumerate() {
            let at = [(place as f32 + 0.5) / group.len() as f32, if is_formation { GROUP_Y } else { GUARD_Y }];
            let mut craft = Craft::new(&book.rules, *kind, reading, at).armed(&book.rules, price_ms, 0.0);
            (craft.exit, craft.is_paid) = (Exit::Stays, is_paid);
            self.add(craft);
        }
    }

    /// An echo comes out to one side of its brood, and then to the other.
    pub(super) fn hatch(&mut self, book: &Book, brood: Place, left: u8) {
        let taken = self.taken(|_| true);
        let Some(reading) = self.spares.carried(book, book.rules.enemy(Kind::Echo).reads, &taken) else { return };
        let side = if left.is_multiple_of(2) { 1.0 } else { -1.0 };
        let at = [brood[0] + side * book.rules.tuning.flight.spacing, FORWARD_Y];
        self.add(Craft { is_paid: false, ..Craft::new(&book.rules, Kind::Echo, &reading, at) });
    }

    fn send_escorts(&mut self, book: &Book, count: u8) {
        let (rules, fights) = (&book.rules, &book.rules.tuning.fights);
        let Some(fight) = &self.fight else { return };
        let (kind, prose) = (fight.boss.escort, rules.tuning.effort.prose);
        let command = self.passage().filter(|passage| passage.purpose == Purpose::Command);
        let command_ms = command.map_or(0.0, |command| command.cost.ms(command.text.keys_left(), fight.wpm));
        let each_ms = prose.ms(fights.keys_per_shot as usize, fight.wpm) * ESCORT_PRICES;
        let count = usize::from(count).min(fights.most_escorts.saturating_sub(self.crafts.len()));
        for place in 0..count {
            let spread = (place as f32 + 0.5) / count as f32 - 0.5;
            let at = [BOSS_AT[0] + spread * 0.3, BOSS_AT[1] + rules.tuning.flight.spacing];
            let mut craft = Craft::new(rules, kind, &Reading { text: String::new(), cost: prose }, at);
            (craft.goal[0], craft.is_paid) = (BOSS_AT[0] + spread * 0.7, false);
            let lands_ms = fights.least_cycle_ms + command_ms + each_ms * (self.crafts.len() + 1) as f32;
            craft.dive(&rules.tuning.flight, lands_ms, rules.enemy(kind).escort_damage);
            self.add(craft);
        }
    }

    fn send_interceptor(&mut self, book: &Book) {
        let (rules, reads) = (&book.rules, book.rules.enemy(Kind::Interceptor).reads);
        let (reserved, showing) = (self.taken(|_| true), self.crafts.iter().filter_map(|craft| craft.text.initial()));
        let showing: Vec<_> = showing.collect();
        let reading =
            self.spares.carried(book, reads, &reserved).or_else(|| self.spares.carried(book, reads, &showing));
        if let Some(reading) = reading {
            let mut craft = Craft::new(rules, Kind::Interceptor, &reading, [BOSS_AT[0], GROUP_Y]);
            (craft.goal[1], craft.is_paid) = (FORWARD_Y, false);
            self.add(craft.armed(rules, rules.tuning.fights.interceptor_ms, 0.0));
        }
    }

    pub(super) fn step_fight(&mut self, book: &Book) {
        let (fights, slowing) = (&book.rules.tuning.fights, self.powers.slowing(book));
        let is_intercepting = self.crafts.iter().any(|craft| craft.kind == Kind::Interceptor);
        let Some(fight) = &mut self.fight else { return };
        if is_intercepting || fight.passage.is_some() {
            fight.interceptor_ms = self.now_ms + fights.interceptor_gap_ms;
        }
        let intercepts = fight.interceptors_left > 0 && self.now_ms >= fight.interceptor_ms;
        fight.interceptors_left -= u8::from(intercepts);
        if fight.mechanic() != Mechanic::Batteries {
            fight.volley_in_ms -= TICK_MS * slowing;
        }
        if fight.volley_in_ms <= 0.0 {
            let (hits, damage, escorts) = fight.next_volley();
            fight.volley_in_ms += fight.cycle_ms;
            fight.volleys += 1;
            for hit in 0..hits {
                let from = [BOSS_AT[0] + ((f32::from(hit) + 0.5) / f32::from(hits) - 0.5) * 0.2, BOSS_AT[1]];
                self.launch(book, None, from, damage, u32::from(hit) * fights.hit_gap_ms);
            }
            self.send_escorts(book, escorts);
        }
        if intercepts {
            self.send_interceptor(book);
        }
        self.advance_fight(book);
    }

    /// What a new correct key of a passage deals, before the cap.
    pub(super) fn raw_damage(&self, book: &Book, is_clean: bool, combo: u32) -> f32 {
        let worth = self.output(book, is_clean, combo) * self.stats().pierce * self.profile().pierce;
        worth.max(Stats::MIN_CHARGE)
    }

    pub(super) fn type_passage(&mut self, book: &Book, key: char) {
        let fights = &book.rules.tuning.fights;
        let Some(cost) = self.passage().map(|passage| passage.cost) else { return };
        self.count_right(cost);
        let Some(Fight { passage: Some(passage), recovery_keys, .. }) = &mut self.fight else { return };
        if !passage.text.advance() {
            return self.announce_key(key, BOSS_AT, KeyEffect::Retyped);
        }
        passage.sample.unique += 1;
        let (is_command, is_clean) = (passage.purpose == Purpose::Command, *recovery_keys == 0);
        self.extend_combo(book);
        if is_command {
            return self.announce_key(key, BOSS_AT, KeyEffect::Command);
        }
        let damage = self.raw_damage(book, is_clean, self.ship.combo).min(fights.damage_cap);
        self.announce_key(key, BOSS_AT, KeyEffect::Damage(damage));
        let keys_per_shot = (fights.keys_per_shot / self.stats().fire_rate).max(LEAST_TURRET_KEYS);
        let is_loaded = self.fight.as_ref().is_some_and(|fight| fight.turret_keys + 1.0 >= keys_per_shot);
        let has_fired = is_loaded && self.fire_turret(book);
        let Some(fight) = &mut self.fight else { return };
        fight.turret_keys = if has_fired || self.crafts.is_empty() { 0.0 } else { fight.turret_keys + 1.0 };
        fight.recovery_keys = fight.recovery_keys.saturating_sub(1);
        fight.work.health = (fight.work.health - damage).max(0.0);
    }

    /// Moves on, if what was being typed is finished or its time is up.
    pub(super) fn advance_fight(&mut self, book: &Book) {
        let Some(fight) = self.fight.as_ref().filter(|_| self.is_in_combat()) else { return };
        match &fight.passage {
            None if self.crafts.iter().any(Craft::is_objective) => {}
            None => self.follow_group(book),
            Some(passage) if passage.purpose != Purpose::Command && fight.work.health <= SLIVER => {
                if passage.text.is_word_finished() {
                    self.break_phase(book);
                }
            }
            Some(passage) if passage.text.is_done() => self.follow_passage(book),
            Some(passage) if passage.closes_ms.is_some_and(|at| self.now_ms >= at) && !passage.text.is_mid_word() => {
                self.see_out(book, CueReason::CoreClosed);
            }
            Some(_) => {}
        }
    }

    fn follow_group(&mut self, book: &Book) {
        self.let_go();
        let Some(fight) = &mut self.fight else { return };
        if let Some(group) = fight.work.groups.pop_front() {
            self.deploy(book, &group, true);
            self.cue(book, CueReason::Group);
        } else if let Some(core) = fight.work.passage.take() {
            let closes_ms =
                (fight.mechanic() == Mechanic::Relays).then(|| self.now_ms + book.rules.tuning.fights.core_ms);
            fight.passage = Some(Passage { closes_ms, ..core });
            self.news.push(Happening::ShieldDown);
        } else {
            self.break_phase(book);
        }
    }

    /// A command gives way to its transmission. Any other passage has run out before the boss, and is reissued unpaid.
    fn follow_passage(&mut self, book: &Book) {
        self.stop_clock();
        let Some(fight) = &mut self.fight else { return };
        let Some(done) = fight.passage.take() else { return };
        self.ledger.pay(&done.sample, done.is_paid, 0);
        fight.recovery_keys = 0;
        fight.passage = if done.purpose == Purpose::Command {
            self.news.push(Happening::ShieldDown);
            fight.work.passage.take()
        } else {
            let keys = (fight.work.health * 1.5) as usize;
            let (keys, voice) = (keys..=keys * 2, fight.boss.voice(&self.setup.mission.sector));
            let reading = match done.purpose {
                Purpose::Core => self.spares.prose(book, keys),
                _ if fight.mechanic() == Mechanic::Probe => {
                    self.spares.probe(book, boss::weak_keys(book, &self.setup), keys)
                }
                _ => self.spares.speech(book, voice, keys),
            };
            Some(Passage { is_paid: false, closes_ms: done.closes_ms, ..Passage::new(done.purpose, &reading) })
        };
        self.cue(book, CueReason::Passage);
    }

    /// Brings on what follows a passage that has been seen out.
    pub(super) fn replace_passage(&mut self, book: &Book, reason: CueReason) {
        if reason == CueReason::CoreClosed { self.close_core(book) } else { self.next_phase(book) }
    }

    fn close_core(&mut self, book: &Book) {
        self.stop_clock();
        let Some(fight) = &mut self.fight else { return };
        let work = &mut fight.work;
        work.passage = fight.passage.take();
        work.passage.iter_mut().for_each(|core| core.text.waive());
        work.health = (work.health + work.max_health * book.rules.tuning.fights.core_repair).min(work.max_health);
        let guards = boss::pair(book, &mut self.spares, [Kind::Projector; 2], fight.guard_keys);
        self.news.push(Happening::ShieldUp);
        self.sweep(|_| true);
        self.deploy(book, &guards, false);
    }

    fn break_phase(&mut self, book: &Book) {
        self.stop_clock();
        self.sweep(|_| true);
        let Some(fight) = &mut self.fight else { return };
        let receipt = fight.passage.as_ref().map(|passage| self.ledger.pay(&passage.sample, passage.is_paid, 0));
        self.news.push(Happening::PhaseBroken { receipt });
        if fight.ahead.is_empty() {
            fight.passage = None;
            return self.win(book);
        }
        match fight.passage.as_ref().map(|passage| passage.text.is_done()) {
            Some(false) => self.see_out(book, CueReason::Phase),
            // The hands have already stopped, at the end of a text.
            Some(true) => self.next_phase(book),
            None => {
                self.next_phase(book);
                self.cue(book, CueReason::Phase);
            }
        }
    }

    fn next_phase(&mut self, book: &Book) {
        let Some(fight) = &mut self.fight else { return };
        fight.passage = None;
        fight.phase += 1;
        self.mend(book.rules.tuning.fights.phase_repair);
        self.open_phase(book);
    }

    fn win(&mut self, book: &Book) {
        let Some(fight) = &mut self.fight else { return };
        fight.is_beaten = true;
        let (prices, is_mini, foe) = (&book.rules.tuning.scrap, fight.boss.is_mini, fight.id.clone());
        let base = if is_mini { prices.mini_boss } else { prices.boss + prices.per_phase * fight.phases.len() as f32 };
        let scrap = self.scrap(book, base);
        self.ledger.totals.scrap += scrap;
        self.victories.push(Victory {
            source: if is_mini { Source::MiniBoss } else { Source::Boss },
            foe,
            wave: self.wave,
        });
        self.news.push(Happening::BossDefeated { is_mini, scrap });
        self.rounds.retain(|round| is_mini && !round.is_from_boss);
        if is_mini {
            self.ledger.mini_bosses += 1;
            self.fight = None;
            self.plan_ms = self.plan.arrivals.front().map_or(0.0, |next| next.at_ms as f32);
            return self.cue(book, CueReason::BackToWave);
        }
        self.ledger.bosses += 1;
        let flares = rack(book, self.stats());
        self.flares_restored = flares.saturating_sub(std::mem::replace(&mut self.ship.flares, flares));
        self.close_wave(true);
        self.enter_card(Beat::BossFalling { left_ms: book.rules.tuning.beats.falling_ms });
    }
}
