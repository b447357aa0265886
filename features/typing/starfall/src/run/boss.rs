//! A boss as it arrives: the work in each of its phases, and the cadence that this prices.

use super::{ledger::Sample, text::Text};
use crate::{
    effort::Cost,
    library::{Book, Deck, Hand, Reading, initials},
    rules::{Boss, Reads, Sector, tuning::Fights},
};
use keel_contracts::prelude::*;
use starfall_contracts::field::{Kind, Mechanic, Mode, Purpose, Setup};
use std::{collections::VecDeque, ops::RangeInclusive};
use typing_contracts::measure::chars_per_second;

/// What a ship of a group carries at a slow pace.
const LONE_WORD: Reads = Reads::Word(3, 7);

/// Ships that must all be cleared.
pub type Group = Vec<(Kind, Reading)>;

#[derive(Clone, Serialize, Deserialize)]
pub struct Passage {
    pub purpose: Purpose,
    pub text: Text,
    pub cost: Cost,
    pub sample: Sample,
    pub is_paid: bool,
    /// On the run's clock.
    pub closes_ms: Option<u32>,
}

impl Passage {
    pub fn new(purpose: Purpose, reading: &Reading) -> Self {
        let (text, cost) = (Text::new(&reading.text), reading.cost);
        Self { purpose, text, cost, sample: Sample::default(), is_paid: true, closes_ms: None }
    }
}

/// In the order that it is typed: its command, its groups, and then its passage.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Work {
    pub command: Option<Passage>,
    pub groups: VecDeque<Group>,
    pub passage: Option<Passage>,
    /// Its passage's, or else its groups' keys. It never grows.
    pub max_health: f32,
    pub health: f32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Fight {
    pub id: String,
    pub name: String,
    pub boss: Boss,
    pub lap: u32,
    pub wpm: f32,
    pub phases: Vec<Mechanic>,
    pub phase: usize,
    /// What is left of this phase, less what is on the field, and then each phase to come.
    pub work: Work,
    pub ahead: VecDeque<Work>,
    /// The one that has the keyboard.
    pub passage: Option<Passage>,
    /// The keys of each projector, which its replacements keep.
    pub guard_keys: usize,
    /// It is fixed on arrival, and knows nothing of the player's pace or gear.
    pub cycle_ms: f32,
    pub volley_in_ms: f32,
    pub volleys: usize,
    pub damage_scale: f32,
    pub recovery_keys: u8,
    /// The new correct keys since the turret last fired.
    pub turret_keys: f32,
    pub interceptors_left: u8,
    pub interceptor_ms: u32,
    pub is_beaten: bool,
}

/// What goes with the highest pace that `wpm` reaches.
fn at_pace<T>(rows: impl Iterator<Item = (f32, T)>, wpm: f32) -> Option<T> {
    rows.enumerate().filter(|(index, (from, _))| *index == 0 || wpm >= *from).last().map(|(_, (_, row))| row)
}

/// Deals a fight's text, and keeps a sum of how long it takes at the asked pace.
struct Author<'a> {
    book: &'a Book,
    fights: &'a Fights,
    deck: &'a mut Deck,
    voice: Option<&'a str>,
    weak_keys: &'a str,
    /// The next cipher's length.
    cipher_keys: usize,
    nominal_wpm: f32,
    wpm: f32,
    lap: u32,
    toughness: f32,
    /// What a key deals with starter gear, at the priced accuracy.
    damage: f32,
    priced_ms: f32,
}

impl Author<'_> {
    fn design_wpm(&self) -> f32 {
        (self.nominal_wpm * self.fights.design_share).clamp(self.fights.design_wpms.0, self.fights.design_wpms.1)
    }

    fn guard_keys(&self) -> usize {
        let keys = chars_per_second(self.design_wpm()) * self.fights.shield_s - self.fights.interception_keys;
        ((keys / 2.0) as usize).max(3)
    }

    fn phase(&mut self, mechanic: Mechanic) -> Work {
        let (book, fights) = (self.book, self.fights);
        match mechanic {
            Mechanic::Transmission => self.transmission(None),
            Mechanic::Shielded => {
                let command = self.deck.command(book, self.voice);
                self.transmission(Some(command))
            }
            Mechanic::Cipher => {
                let command = self.deck.scramble(book, self.cipher_keys);
                self.cipher_keys += fights.cipher_keys.1;
                self.transmission(Some(command))
            }
            Mechanic::Probe => {
                let reading = self.deck.probe(book, self.weak_keys, self.band(fights.probe_share));
                self.passage(Purpose::Transmission, &reading, None)
            }
            Mechanic::Relays => {
                self.priced_ms += book.rules.tuning.effort.token.ms(fights.interception_keys as usize, self.wpm);
                self.guarded(Kind::Projector, fights.openings)
            }
            Mechanic::Reactor => self.guarded(Kind::Clamp, 1.0),
            Mechanic::Formation => self.groups(&[Kind::Ward, Kind::Brood, Kind::Runner]),
            Mechanic::Weakpoints => self.groups(&[Kind::Rewind, Kind::Weakpoint]),
            // The volleys are suspended meanwhile, so it adds nothing to their price.
            Mechanic::Batteries => {
                let keys = self.guard_keys();
                grouped([pair(book, self.deck, [Kind::LightBattery, Kind::HeavyBattery], keys)].into())
            }
        }
    }

    fn passage(&mut self, purpose: Purpose, reading: &Reading, health: Option<f32>) -> Work {
        let health = health.unwrap_or(reading.keys() as f32) * self.toughness;
        self.priced_ms += reading.cost.ms((health / self.damage) as usize, self.wpm);
        Work { passage: Some(Passage::new(purpose, reading)), max_health: health, health, ..Work::default() }
    }

    /// That share of a transmission's keys, at this pace and on this lap.
    fn band(&self, share: f32) -> RangeInclusive<usize> {
        let band =
            at_pace(self.fights.bands.iter().map(|(from, least, most)| (*from, [*least, *most])), self.nominal_wpm);
        let longer = 1.0 + self.fights.lap_length * self.lap as f32;
        let [least, most] = band.unwrap_or_default().map(|keys| (keys * longer * share) as usize);
        least..=most
    }

    fn transmission(&mut self, command: Option<Reading>) -> Work {
        let reading = self.deck.speech(self.book, self.voice, self.band(1.0));
        self.priced_ms += command.as_ref().map_or(0.0, |command| command.ms(self.wpm));
        let command = command.map(|command| Passage::new(Purpose::Command, &command));
        Work { command, ..self.passage(Purpose::Transmission, &reading, None) }
    }

    fn guarded(&mut self, kind: Kind, openings: f32) -> Work {
        let keys = self.guard_keys();
        let guards = pair(self.book, self.deck, [kind; 2], keys);
        self.priced_ms += openings * group_ms(&guards, self.wpm);
        let health = (self.design_wpm() * self.fights.core_per_wpm).round();
        // There is text enough for the core's repairs, and for a weak key or two.
        let least =
            (health * self.toughness * (1.0 + self.fights.core_repair * openings) / self.damage.min(1.0)) as usize;
        let reading = self.deck.prose(self.book, least..=least * 3 / 2);
        Work { groups: [guards].into(), ..self.passage(Purpose::Core, &reading, Some(health)) }
    }

    fn groups(&mut self, kinds: &[Kind]) -> Work {
        let count = at_pace(self.fights.groups.iter().copied(), self.nominal_wpm).unwrap_or(1);
        let mut groups = VecDeque::new();
        for _ in 0..count {
            let mut group = Group::new();
            for kind in kinds {
                let taken: Vec<_> = group.iter().flat_map(|(_, reading)| initials(&reading.text)).collect();
                let is_slow = self.nominal_wpm < self.fights.phrases_from_wpm;
                let reads = if is_slow { LONE_WORD } else { self.book.rules.enemy(*kind).reads };
                group.push((*kind, self.deck.any(self.book, reads, &taken)));
            }
            // A mistake here costs a reset or an echo, which is about half of a ship's work each time.
            let fragile = group.iter().filter(|(kind, _)| matches!(kind, Kind::Brood | Kind::Rewind));
            let slips = |reading: &Reading| {
                (reading.keys() as f32 * (1.0 - self.fights.priced_accuracy)).min(self.fights.penalties.into())
            };
            self.priced_ms += fragile.map(|(_, reading)| slips(reading) * reading.ms(self.wpm) / 2.0).sum::<f32>();
            self.priced_ms += group_ms(&group, self.wpm);
            groups.push_back(group);
        }
        grouped(groups)
    }
}

/// A pilot who is not known yet is given the keys that most people find awkward, and so is every racer.
pub fn weak_keys<'a>(book: &'a Book, setup: &'a Setup) -> &'a str {
    let own = Some(&setup.weak_keys).filter(|keys| !keys.is_empty() && setup.mode == Mode::Solo);
    own.unwrap_or(&book.rules.readings.awkward_keys)
}

fn grouped(groups: VecDeque<Group>) -> Work {
    let health = groups.iter().flatten().map(|(_, reading)| reading.keys() as f32).sum();
    Work { groups, max_health: health, health, ..Work::default() }
}

/// Two readings of about that many keys, one for each hand, so that a key never has to choose between them.
pub fn pair(book: &Book, deck: &mut Deck, kinds: [Kind; 2], keys: usize) -> Group {
    kinds.into_iter().zip(Hand::BOTH).map(|(kind, hand)| (kind, deck.one_handed(book, hand, keys))).collect()
}

pub fn group_ms(group: &Group, wpm: f32) -> f32 {
    group.iter().map(|(_, reading)| reading.ms(wpm)).sum()
}

impl Fight {
    /// It has no value if the book has no such boss.
    pub fn new(
        book: &Book,
        deck: &mut Deck,
        sector: &Sector,
        setup: &Setup,
        wave: u32,
        id: &str,
        lap: u32,
    ) -> Option<Self> {
        let (boss, fights) = (book.rules.bosses.get(id)?, &book.rules.tuning.fights);
        let (mission, weak_keys) = (&setup.mission, weak_keys(book, setup));
        let (name, phases) = boss.in_sector(&mission.sector);
        let (nominal_wpm, wpm) =
            (sector.nominal_wpm(mission.tier, sector.group(wave)), sector.wave_wpm(mission.tier, wave));
        let clean_share = libm::powf(fights.priced_accuracy, fights.recovery_keys.into());
        let [clean, foul] =
            [boss.profile.clean, boss.profile.foul].map(|worth| (worth * boss.profile.pierce).min(fights.damage_cap));
        let damage = clean * clean_share + foul * (1.0 - clean_share);
        let mut author = Author {
            book,
            fights,
            deck,
            voice: boss.voice(&mission.sector),
            weak_keys,
            cipher_keys: fights.cipher_keys.0 + lap as usize,
            nominal_wpm,
            wpm,
            lap,
            toughness: sector.toughness,
            damage,
            priced_ms: 0.0,
        };
        let ahead = phases.iter().map(|mechanic| author.phase(*mechanic)).collect();

        let damage_scale = 1.0 + fights.lap_damage * lap as f32;
        let volley = boss.volleys.iter().map(|(hits, damage, _)| f32::from(*hits) * damage).sum::<f32>()
            / boss.volleys.len() as f32;
        let volleys = match sector.gentle {
            _ if boss.is_mini => fights.mini_boss_volleys,
            // Its phases' repairs come back to the hull, so they are added to what it may take.
            Some(gentle) => {
                (gentle.boss_damage + fights.phase_repair * (phases.len() - 1) as f32) / (volley * damage_scale)
            }
            None => fights.volleys,
        };
        let cycle_ms = (author.priced_ms / volleys).max(fights.least_cycle_ms);
        let delay = sector.gentle.filter(|_| boss.is_mini).map(|gentle| author.priced_ms * gentle.mini_boss_delay);
        Some(Self {
            id: id.to_owned(),
            name: name.to_owned(),
            boss: boss.clone(),
            lap,
            wpm,
            phases: phases.to_vec(),
            phase: 0,
            work: Work::default(),
            ahead,
            passage: None,
            guard_keys: author.guard_keys(),
            cycle_ms,
            volley_in_ms: delay.unwrap_or(cycle_ms),
            volleys: 0,
            damage_scale,
            recovery_keys: 0,
            turret_keys: 0.0,
            interceptors_left: 0,
            interceptor_ms: 0,
            is_beaten: false,
        })
    }

    pub fn mechanic(&self) -> Mechanic {
        self.phases[self.phase]
    }

    /// The hits of the next volley, the damage of each, and its escorts.
    pub fn next_volley(&self) -> (u8, f32, u8) {
        let (hits, damage, escorts) = self.boss.volleys[self.volleys % self.boss.volleys.len()];
        // Only a transmission leaves the turret free to answer escorts, and a mini-boss's come with its first alone.
        let has_escorts =
            !self.boss.is_mini && self.passage.as_ref().is_some_and(|passage| passage.purpose == Purpose::Transmission);
        (hits, damage * self.damage_scale, if has_escorts { escorts } else { 0 })
    }
}
