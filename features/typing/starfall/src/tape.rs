//! A run's inputs in a few bytes each, and playing them again.

use crate::{
    library::Book,
    run::{Input, LATEST_MS, Run},
};
use keel_contracts::prelude::*;
use starfall_contracts::field::{Act, HOME, Mode, Outcome, Power, Recording, Setup, TIERS, Unverified};

/// Eight hours, and many times the keys of the longest run.
const MOST_FRAMES: u32 = 8 * 3600 * TICK_HZ;
const MOST_WEAK_KEYS: usize = 26;
const MOST_BYTES: usize = 1 << 20;
/// Control characters are never typed, so their codes stand for the other inputs.
const BACKSPACE: u32 = 0;
const REFIT: u32 = 1;
const FIRST_ACT: u32 = 2;
const ACTS: [Act; 9] = [
    Act::Confirm,
    Act::Discharge,
    Act::Flare,
    Act::Swap,
    Act::Use(Power::Shield),
    Act::Use(Power::Slow),
    Act::Use(Power::Repair),
    Act::Use(Power::Focus),
    Act::Use(Power::Nuke),
];

/// Each entry is two numbers of seven bits a byte: the time since the last entry's tick, and what came.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tape {
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    frame: u32,
}

impl Tape {
    pub fn note(&mut self, frame: u32, late_ms: u32, input: Input) {
        let code = match input {
            Input::Char(key) => key.into(),
            Input::Backspace => BACKSPACE,
            Input::Act(act) => FIRST_ACT + ACTS.iter().take_while(|other| **other != act).count() as u32,
        };
        self.write(frame, late_ms, code);
    }

    pub fn note_refit(&mut self, frame: u32) {
        self.write(frame, 0, REFIT);
    }

    fn write(&mut self, frame: u32, late_ms: u32, code: u32) {
        let frames = frame - std::mem::replace(&mut self.frame, frame);
        for mut number in [frames * (LATEST_MS + 1) + late_ms.min(LATEST_MS), code] {
            while number >= 0x80 {
                self.bytes.push(number as u8 | 0x80);
                number >>= 7;
            }
            self.bytes.push(number as u8);
        }
    }
}

fn read(bytes: &mut &[u8]) -> Result<u32, Unverified> {
    let mut number = 0;
    for shift in [0, 7, 14, 21] {
        let byte = *bytes.split_off_first().ok_or(Unverified::BadInputs)?;
        number |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Ok(number);
        }
    }
    Err(Unverified::BadInputs)
}

fn is_launchable(book: &Book, setup: &Setup) -> bool {
    let mission = &setup.mission;
    let fits_mode = match setup.mode {
        Mode::Solo => true,
        Mode::Race { duration_ms } => {
            duration_ms == book.rules.tuning.race_ms && mission.sector == HOME && mission.start_wave == 1
        }
        Mode::Rehearsal(_) => false,
    };
    let starts_group =
        book.rules.sectors.get(&mission.sector).is_some_and(|sector| sector.is_group_start(mission.start_wave));
    fits_mode && setup.weak_keys.len() <= MOST_WEAK_KEYS && starts_group && (1..=TIERS).contains(&mission.tier)
}

/// Trusts nothing in the recording, and does a bounded amount of work.
pub fn replay(book: &Book, recording: Recording) -> Result<Outcome, Unverified> {
    let Recording { setup, edition, refits, inputs } = recording;
    if edition != book.edition {
        return Err(Unverified::OtherEdition);
    }
    let may_refit = setup.mode == Mode::Solo;
    let mut run = is_launchable(book, &setup).then(|| Run::new(book, setup)).flatten().ok_or(Unverified::BadSetup)?;
    let step = |run: &mut Run| {
        run.step(book);
        run.news.clear();
    };
    let (mut bytes, mut refits) = (inputs.as_slice(), refits.into_iter().filter(|_| may_refit));
    while !bytes.is_empty() {
        let (time, code) = (read(&mut bytes)?, read(&mut bytes)?);
        let frame = run.frame + time / (LATEST_MS + 1);
        while run.frame < frame.min(MOST_FRAMES) && !run.is_waiting() {
            step(&mut run);
        }
        if run.frame != frame || run.ending().is_some() || inputs.len() > MOST_BYTES {
            return Err(Unverified::BadInputs);
        }
        let input = match code {
            REFIT => {
                run.refit(refits.next().ok_or(Unverified::BadInputs)?);
                continue;
            }
            BACKSPACE => Some(Input::Backspace),
            _ => (ACTS.get((code - FIRST_ACT) as usize).copied().map(Input::Act))
                .or(char::from_u32(code).filter(|key| !key.is_control()).map(Input::Char)),
        };
        run.input(book, input.ok_or(Unverified::BadInputs)?, time % (LATEST_MS + 1));
    }
    while !run.is_waiting() && run.frame < MOST_FRAMES {
        step(&mut run);
    }
    run.outcome().ok_or(Unverified::Unfinished)
}
