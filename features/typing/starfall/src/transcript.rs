//! A solo run key by key, for the profile's recordings. It only watches, so it changes no replay.

use crate::{
    library::Book,
    run::{Input, Run},
};
use keel_contracts::prelude::*;
use starfall_contracts::field::{Cause, Happening, Kind, Mode};
use std::collections::BTreeSet;
use typing_contracts::recording::{Deed, Heading, Scope, Scribe, Status, Verdict};

/// A craft keeps its id, as an even one. The odd ones are for bosses, passages and repairs, which have none.
fn craft_target(id: u32) -> u32 {
    id * 2
}

/// How the keyboard stood just before an input or a step.
pub struct Before {
    input: Option<Input>,
    target: Option<u32>,
    caret: usize,
    /// The carets of the crafts that this key could lock.
    offers: Vec<(u32, usize)>,
    has_errors: bool,
    is_repairing: bool,
    last_key_ms: Option<u32>,
    active_ms: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Transcript {
    scribe: Scribe,
    /// How many odd ids have been given.
    given: u32,
    /// The targets that have yet to meet their fate.
    open: BTreeSet<u32>,
    boss: Option<u32>,
    /// The id and the text of the boss's passage, and the id of the repair with the time of its last key.
    passage: Option<(u32, String)>,
    repair: Option<(u32, Option<u32>)>,
}

impl Transcript {
    /// It has no value for a race or a rehearsal, which are not recorded.
    pub fn new(book: &Book, run: &Run) -> Option<Self> {
        let (mut transcript, setup) = (Self::default(), &run.setup);
        transcript.note(run, "Seed", format!("{:016x}", setup.seed));
        transcript.note(run, "Rules edition", format!("{:016x}", book.edition));
        transcript.note_gear(run);
        (setup.mode == Mode::Solo).then_some(transcript)
    }

    /// What History calls a run's mode.
    pub fn mode(run: &Run) -> String {
        format!("{}, Tier {}", run.sector.name, run.setup.mission.tier)
    }

    pub fn report(&mut self, run: &Run, ends: Option<Status>, ctx: &mut Ctx) {
        if ends == Some(Status::Abandoned) {
            self.note(run, "End", "Abandoned");
        }
        let variant = || format!("from wave {}", run.setup.mission.start_wave);
        self.scribe.report(|| Heading { variant: variant(), ..Heading::new("starfall", &Self::mode(run)) }, ends, ctx);
    }

    fn note(&mut self, run: &Run, name: &str, detail: impl ToString) {
        self.scribe.note(run.now_ms, Deed::Note { name: name.to_owned(), detail: detail.to_string() });
    }

    pub fn note_gear(&mut self, run: &Run) {
        let kit: Vec<_> = run.loadout.kit.iter().map(|fitted| fitted.name.as_str()).collect();
        let weapons: Vec<_> = run.loadout.hardpoints().map(|hardpoint| hardpoint.weapon.name.as_str()).collect();
        for (name, list) in
            [("Weapons", weapons.join(", ")), ("Kit", kit.join(", ")), ("Gambits", run.loadout.gambits.join(", "))]
        {
            if !list.is_empty() {
                self.note(run, name, list);
            }
        }
        self.note(run, "Hull and shield", format!("{:.0} and {:.0}", run.stats().hull, run.stats().shield));
    }

    fn open(&mut self, run: &Run, id: Option<u32>, scope: Scope, name: String, text: String) -> u32 {
        self.given += u32::from(id.is_none());
        let id = id.unwrap_or(self.given * 2 + 1);
        let part_of = self.boss.filter(|_| matches!(scope, Scope::Boss | Scope::MiniBoss));
        self.scribe.note(run.now_ms, Deed::Target { id, scope, name, text, part_of });
        self.open.insert(id);
        id
    }

    fn close(&mut self, run: &Run, target: Option<u32>, fate: &str) {
        if let Some(target) = target.filter(|target| self.open.remove(target)) {
            self.scribe.note(run.now_ms, Deed::Fate { target, fate: fate.to_owned() });
        }
    }

    fn scope(run: &Run) -> Scope {
        run.fight.as_ref().map_or(Scope::Enemy, |fight| if fight.boss.is_mini { Scope::MiniBoss } else { Scope::Boss })
    }

    /// The target that has the keyboard. A passage or a repair is announced by the first key that could go to it.
    fn target(&mut self, run: &Run, is_key: bool) -> Option<u32> {
        let text = || run.prompt().map(|text| text.label(false, 0).text).unwrap_or_default();
        if run.powers.repair.is_some() {
            if is_key && self.repair.is_none() {
                self.repair = Some((self.open(run, None, Scope::Repair, "Repair".to_owned(), text()), None));
            }
            return self.repair.map(|(id, _)| id);
        }
        let Some(fight) = run.fight.as_ref().filter(|fight| fight.passage.is_some()) else {
            return run.lock.map(craft_target);
        };
        if let Some(text) = is_key.then(text).filter(|text| self.passage.as_ref().is_none_or(|(_, old)| old != text)) {
            self.close(run, self.passage.as_ref().map(|(id, _)| *id), "Replaced");
            let name = format!("Phase {}", fight.phase + 1);
            self.passage = Some((self.open(run, None, Self::scope(run), name, text.clone()), text));
        }
        self.passage.as_ref().map(|(id, _)| *id)
    }

    /// `input` has no value for a step.
    pub fn before(&mut self, run: &Run, input: Option<Input>) -> Before {
        let key = if let Some(Input::Char(key)) = input { Some(key) } else { None };
        let offering = run.crafts.iter().filter(|craft| key.is_some() && craft.text.initial() == key);
        Before {
            input,
            target: self.target(run, key.is_some() && run.is_in_combat()),
            caret: run.prompt().map_or(0, |text| text.caret()),
            offers: offering.map(|craft| (craft.id, craft.text.caret())).collect(),
            has_errors: !run.errors.is_empty(),
            is_repairing: run.powers.repair.is_some(),
            last_key_ms: run.ledger.last_key_ms,
            active_ms: run.ledger.totals.tally.active_ms,
        }
    }

    /// Call it while the run still holds the news of that input or step.
    pub fn after(&mut self, book: &Book, run: &Run, before: &Before) {
        let counted_ms = run.ledger.totals.tally.active_ms - before.active_ms;
        // The run counts a target's first gap twice, for the key that had none before it.
        let measured_ms = counted_ms.min(before.last_key_ms.map_or(0, |last_ms| run.now_ms.saturating_sub(last_ms)));
        let key = self.key(run, before, measured_ms);
        let unspent_ms = measured_ms.saturating_sub(key.as_ref().map_or(0, |key| key.tally().active_ms));
        for (ms, is_estimate) in [(unspent_ms, false), (counted_ms - measured_ms, true)] {
            if ms > 0 {
                self.scribe.note(run.now_ms, Deed::Engaged { target: before.target, ms, is_estimate });
            }
        }
        key.into_iter().for_each(|key| self.scribe.note(run.now_ms, key));
        run.news.iter().for_each(|happening| self.hear(book, run, happening, before));
    }

    fn key(&mut self, run: &Run, before: &Before, measured_ms: u32) -> Option<Deed> {
        let Some(Input::Char(typed)) = before.input else { return None };
        let verdict = run.news.iter().find_map(|happening| match happening {
            Happening::Key { .. } => Some(Verdict::Right),
            Happening::Mistake { .. } if before.has_errors && !before.is_repairing => Some(Verdict::FollowOn),
            Happening::Mistake { .. } => Some(Verdict::Wrong),
            Happening::Blocked => Some(Verdict::Blocked),
            _ => None,
        })?;
        let locked = before.offers.iter().find(|(id, _)| run.news.contains(&Happening::Locked(*id)));
        let (target, caret, engaged_ms) = match (locked, self.repair.as_mut().filter(|_| before.is_repairing)) {
            // The time before a lock was spent on whatever had the keyboard until then.
            (Some(&(id, caret)), _) => (Some(craft_target(id)), caret, 0),
            // The run does not time a repair, since that earns nothing.
            (_, Some((_, key_ms))) => {
                (before.target, before.caret, run.now_ms - key_ms.replace(run.now_ms).unwrap_or(run.now_ms))
            }
            _ => (before.target, before.caret, measured_ms),
        };
        Some(Deed::Key { target, position: caret as u32, typed, verdict, engaged_ms })
    }

    fn hear(&mut self, book: &Book, run: &Run, happening: &Happening, before: &Before) {
        match happening {
            Happening::Erased => self.scribe.note(run.now_ms, Deed::Erase { target: before.target }),
            Happening::Arrived { id, kind, .. } => {
                // An escort carries no text.
                if let Some(craft) = run.crafts.iter().find(|craft| craft.id == *id && craft.text.keys() > 0) {
                    let scope = if *kind == Kind::Asteroid { Scope::Asteroid } else { Self::scope(run) };
                    let (name, text) = (book.rules.enemy(*kind).name.clone(), craft.text.label(false, 0).text);
                    self.open(run, Some(craft_target(*id)), scope, name, text);
                }
            }
            Happening::Destroyed { id, by, .. } => self.close(run, Some(craft_target(*id)), cause(*by)),
            Happening::Left { id, .. } => self.close(run, Some(craft_target(*id)), "Left"),
            Happening::BossArrived { .. } => {
                let name = run.fight.as_ref().map(|fight| fight.name.clone()).unwrap_or_default();
                self.boss = None;
                self.boss = Some(self.open(run, None, Self::scope(run), name, String::new()));
            }
            Happening::PhaseBroken { .. } => {
                let passage = self.passage.take();
                self.close(run, passage.map(|(id, _)| id), "Broken");
            }
            Happening::BossDefeated { .. } => {
                let boss = self.boss.take();
                self.close(run, boss, "Defeated");
            }
            Happening::WaveBegan(wave) => self.note(run, "Wave", wave),
            Happening::WaveCleared(wave) => self.note(run, "Wave cleared", wave),
            Happening::PhaseBegan(mechanic) => self.note(run, "Phase", format!("{mechanic:?}")),
            Happening::EventBegan(id) => self.note(run, "Event", book.rules.foe_name(id, &run.setup.mission.sector)),
            Happening::WordCleared { by, .. } => self.note(run, "Word cleared", cause(*by)),
            Happening::Swapped { mount } => self.note(run, "Weapon", mount + 1),
            Happening::Discharged { letters, .. } => self.note(run, "Discharge", format!("{letters} letters")),
            Happening::Flared { .. } => self.note(run, "Flare", ""),
            Happening::Hit { hull, shield } => self.note(run, "Damage", format!("{:.0}", hull + shield)),
            Happening::Jammed => self.note(run, "Jam", ""),
            Happening::Used(power) => self.note(run, "Power-up", format!("{power:?}")),
            Happening::Refused(why) => self.note(run, "Refused", why.reason()),
            Happening::Ended(ending) => self.note(run, "End", format!("{ending:?}")),
            _ => {}
        }
        if run.powers.repair.is_none() {
            let repair = self.repair.take();
            self.close(run, repair.map(|(id, _)| id), "Ended");
        }
    }
}

fn cause(cause: Cause) -> &'static str {
    match cause {
        Cause::Typing => "Typed",
        Cause::Discharge => "Discharge",
        Cause::Splash => "Splash",
        Cause::Flare => "Flare",
        Cause::Nuke => "Nuke",
        Cause::Turret => "Turret",
    }
}
