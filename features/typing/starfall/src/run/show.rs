//! A run, as a view reads it. Nothing here writes to it.

use super::{
    Craft, Run,
    boss::{self, Fight},
    fight::SLIVER,
    ship::rack,
};
use crate::library::Book;
use starfall_contracts::field::{
    Beat, Boss, Event, Field, Intent, Label, Mechanic, Motion, Passage, Pickup, Power, Purpose, Ship, Shot, Slot,
    Target, Wave,
};

impl Run {
    /// What lies outside the run, such as the meter, is left for its owner to fill in.
    pub fn field(&self, book: &Book) -> Field {
        let (tuning, aim) = (&book.rules.tuning, self.aim(book).ok());
        let marked = aim.as_ref().map_or(&[][..], |aim| &aim.marked);
        let shots = self.rounds.iter().map(|round| Shot {
            id: round.id,
            from: round.from,
            flown: (1.0 - round.lands_ms.saturating_sub(self.now_ms) as f32 / tuning.flight.shot_ms as f32).max(0.0),
            damage: self.blow(round.damage),
            is_from_boss: round.is_from_boss,
        });
        let pickups = self.powers.loose.iter().map(|loose| Pickup {
            power: loose.power,
            at: loose.at,
            flown: (loose.flown_ms.unwrap_or(0.0) / tuning.powers.collect_ms as f32).min(1.0),
            expires_in_ms: (loose.flown_ms.is_none() && self.powers.has(loose.power))
                .then_some((tuning.powers.wait_ms as f32 - loose.age_ms) as u32),
        });
        Field {
            mode: self.setup.mode,
            mission: self.setup.mission.clone(),
            seed: self.setup.seed,
            clock_ms: self.now_ms,
            wave: self.show_wave(book),
            beat: self.beat.clone(),
            halt: None,
            targets: self.crafts.iter().map(|craft| self.show_craft(book, craft, marked.contains(&craft.id))).collect(),
            shots: shots.collect(),
            pickups: pickups.collect(),
            lock: self.lock,
            passage: self.show_repair().or_else(|| self.show_passage(book)),
            errors: self.errors.iter().collect(),
            ship: self.show_ship(book, aim.map(|aim| aim.cost)),
            boss: self.fight.as_ref().map(|fight| self.show_boss(fight)),
            event: self.window.as_ref().map(|window| Event {
                id: window.id.clone(),
                left_ms: window.left_ms as u32,
                kills: window.kills,
                goal: window.goal,
            }),
            meter: None,
            totals: self.ledger.totals,
        }
    }

    fn show_wave(&self, book: &Book) -> Wave {
        let mut wave = self.briefing(book, self.wave);
        if self.plan.planned > 0 {
            let aloft = self.crafts.iter().filter(|craft| craft.is_hostile() && craft.text.keys() > 0).count();
            wave.progress = (1.0 - (self.plan.arrivals.len() + aloft) as f32 / self.plan.planned as f32).max(0.0);
            wave.title.clone_from(&self.plan.formation);
        } else if let Some(fight) = &self.fight {
            wave.progress = 1.0 - self.show_boss(fight).health;
        }
        wave
    }

    fn show_craft(&self, book: &Book, craft: &Craft, is_marked: bool) -> Target {
        let has_keyboard = self.lock == Some(craft.id) && self.powers.repair.is_none();
        let label = (craft.text.keys() > 0).then(|| Label {
            splashed: craft.splashed as u8,
            is_hidden: craft.age_ms < craft.hidden_until_ms,
            ..craft.text.label(has_keyboard, self.errors.len())
        });
        let intent = craft.shots.front().map(|(at_ms, damage)| Intent {
            in_ms: ((at_ms - craft.age_ms) / self.field_speed(book)) as u32,
            filled: (craft.age_ms - craft.aimed_ms) / (at_ms - craft.aimed_ms).max(1.0),
            damage: self.blow(*damage),
            hits: craft.shots.len() as u8,
        });
        let motion = if craft.is_withdrawing() {
            Motion::Withdrawing
        } else if craft.age_ms < craft.arrives_ms {
            Motion::Approaching
        } else {
            Motion::Holding
        };
        Target {
            id: craft.id,
            kind: craft.kind,
            at: craft.at,
            was_at: if self.is_in_combat() { craft.was_at } else { craft.at },
            motion,
            label,
            immunity: craft.immunity,
            intent,
            is_lost: false,
            is_marked,
            penalties_left: craft.penalties_left,
            parent: craft.orbit.map(|(carrier, _)| carrier),
            power: craft.power,
        }
    }

    fn show_ship(&self, book: &Book, shot_cost: Option<f32>) -> Ship {
        let (ship, stats, powers) = (&self.ship, self.stats(), &book.rules.tuning.powers);
        let slot = |power: Power| {
            let (left_ms, most_ms) = match power {
                Power::Slow => (self.powers.slow_ms, powers.slow.most_ms),
                Power::Focus => (self.powers.focus_ms, powers.focus.most_ms),
                Power::Repair => (self.powers.repair.as_ref().map_or(0.0, |repair| repair.left_ms), powers.repair_ms),
                Power::Shield | Power::Nuke => (0.0, 1),
            };
            Slot {
                is_stored: self.powers.has(power),
                active: (left_ms > 0.0).then(|| (left_ms as u32, left_ms / most_ms as f32)),
            }
        };
        let nuke = self.powers.has(Power::Nuke).then(|| self.nuke_plan(book));
        let is_fouled = match &self.fight {
            Some(Fight { passage: Some(_), recovery_keys, .. }) => *recovery_keys > 0,
            _ => self.locked().is_some_and(|craft| craft.is_fouled),
        };
        Ship {
            hull: ship.hull,
            max_hull: stats.hull,
            shield: ship.shield,
            max_shield: stats.shield.max(powers.shield_cap),
            charge: ship.charge,
            max_charge: stats.charge_cap,
            shot_cost,
            can_fire: shot_cost.is_some() && self.ready_shot(book).is_ok(),
            heat: (ship.heat / stats.heat_cap).min(1.0),
            jam_ms: ship.jam_ms as u32,
            combo: ship.combo,
            streak_bonus: (stats.combo_gain > 0.0).then(|| self.streak()),
            is_in_zone: ship.is_in_zone,
            is_clean: !is_fouled,
            flares: ship.flares,
            max_flares: rack(book, stats),
            mount: ship.is_on_secondary.into(),
            slots: Power::ALL.map(slot),
            nuke: nuke.map(|(words, cost)| (words.len() as u32, cost)),
        }
    }

    fn show_repair(&self) -> Option<Passage> {
        let repair = self.powers.repair.as_ref()?;
        Some(Passage {
            purpose: Purpose::Repair,
            label: repair.text.label(true, 0),
            goal: None,
            left_ms: Some(repair.left_ms as u32),
            is_closing: false,
            recovery_keys: 0,
            damage: 0.0,
            is_damage_capped: false,
        })
    }

    fn show_passage(&self, book: &Book) -> Option<Passage> {
        let (fight, passage, cap) = (self.fight.as_ref()?, self.passage()?, book.rules.tuning.fights.damage_cap);
        let is_command = passage.purpose == Purpose::Command;
        let raw = if is_command { 0.0 } else { self.raw_damage(book, fight.recovery_keys == 0, self.ship.combo + 1) };
        let left_ms = passage.closes_ms.map(|at| at.saturating_sub(self.now_ms));
        Some(Passage {
            purpose: passage.purpose,
            label: passage.text.label(true, self.errors.len()),
            goal: if is_command { None } else { self.goal(book, fight, passage).map(|end| end as u16) },
            left_ms,
            is_closing: !is_command && (left_ms == Some(0) || fight.work.health <= SLIVER),
            recovery_keys: fight.recovery_keys,
            damage: raw.min(cap),
            is_damage_capped: raw > cap,
        })
    }

    /// Where the phase would end, were there no more mistakes.
    fn goal(&self, book: &Book, fight: &Fight, passage: &boss::Passage) -> Option<usize> {
        let (mut health, cap) = (fight.work.health, book.rules.tuning.fights.damage_cap);
        if health <= SLIVER {
            return Some(passage.text.word_end_at(passage.text.caret().saturating_sub(1)));
        }
        // With no streak to grow, each key deals one of two amounts.
        let steady = [false, true].map(|is_clean| self.raw_damage(book, is_clean, 0));
        let has_streak = self.stats().combo_gain > 0.0;
        let (_, last) = (0..).zip(passage.text.unreached()).find(|(keys, _)| {
            let is_clean = *keys >= u32::from(fight.recovery_keys);
            let raw = if has_streak {
                self.raw_damage(book, is_clean, self.ship.combo + keys + 1)
            } else {
                steady[usize::from(is_clean)]
            };
            health -= raw.min(cap);
            health <= SLIVER
        })?;
        Some(passage.text.word_end_at(last))
    }

    fn show_boss(&self, fight: &Fight) -> Boss {
        let (work, mechanic) = (&fight.work, fight.mechanic());
        let is_arriving = matches!(self.beat, Beat::BossIntro { .. });
        let phase_health = match mechanic {
            _ if fight.is_beaten => 0.0,
            _ if is_arriving => 1.0,
            Mechanic::Formation | Mechanic::Weakpoints | Mechanic::Batteries => {
                let aloft = self.crafts.iter().filter(|craft| craft.is_paid).map(|craft| craft.text.keys_left());
                let keys = work.groups.iter().flatten().map(|(_, reading)| reading.keys()).chain(aloft).sum::<usize>();
                keys as f32 / work.max_health
            }
            _ => work.health / work.max_health,
        };
        let (hits, damage, escorts) = fight.next_volley();
        let volley = Intent {
            in_ms: fight.volley_in_ms as u32,
            filled: (1.0 - fight.volley_in_ms / fight.cycle_ms).max(0.0),
            damage: self.blow(damage),
            hits,
        };
        Boss {
            id: fight.id.clone(),
            name: fight.name.clone(),
            is_mini: fight.boss.is_mini,
            lap: fight.lap,
            phases: fight.phases.clone(),
            phase: fight.phase as u8,
            phase_health,
            health: ((fight.phases.len() - fight.phase - 1) as f32 + phase_health) / fight.phases.len() as f32,
            is_shielded: work.passage.is_some(),
            volley: (mechanic != Mechanic::Batteries && !fight.is_beaten).then_some(volley),
            escorts,
        }
    }
}
