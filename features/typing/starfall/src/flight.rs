//! A run as it is flown: its inputs go on tape, a pause stops it, and the meter and the recorder watch it.

use crate::{
    library::Book,
    meter::Gauge,
    recorder::Recorder,
    run::{Input, LATEST_MS, Run, TICK_MS},
    tape::Tape,
    transcript::Transcript,
    typist::Typist,
};
use keel_contracts::prelude::*;
use starfall_contracts::{
    field::{Act, Beat, Field, Halt, Happening, Mode, Recording},
    gear::Loadout,
};
use typing_contracts::{
    keyboard::{Keystroke, Stroke},
    recording::Status,
};

/// Something that the player did in this tick.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Press {
    Key(Keystroke),
    Act(Act, f32),
}

impl Press {
    pub fn sub_tick(&self) -> f32 {
        match self {
            Self::Key(key) => key.sub_tick,
            Self::Act(_, sub_tick) => *sub_tick,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Flight {
    pub run: Run,
    tape: Tape,
    refits: Vec<Loadout>,
    /// It has no value once the book has changed under the run, which can then not be replayed.
    edition: Option<u64>,
    pub typist: Option<Typist>,
    pub gauge: Option<Gauge>,
    pub recorder: Recorder,
    #[serde(default)]
    transcript: Option<Transcript>,
    pub halt: Option<Halt>,
    paused_ms: f32,
    /// A key may be down from before a card or a pause. Its repeats count for nothing until there is a fresh press.
    is_carrying: bool,
    /// Whoever ticks the flight takes these.
    pub news: Vec<Happening>,
}

impl Flight {
    pub fn new(book: &Book, run: Run, typist: Option<Typist>, has_meter: bool) -> Self {
        let (tape, refits, recorder, halt, paused_ms, news) = Default::default();
        let (edition, gauge) = (Some(book.edition), has_meter.then(Gauge::default));
        let transcript = Transcript::new(book, &run);
        let mut flight = Self {
            run,
            tape,
            refits,
            edition,
            typist,
            gauge,
            recorder,
            transcript,
            halt,
            paused_ms,
            is_carrying: true,
            news,
        };
        flight.pass_on_news();
        flight
    }

    pub fn is_race(&self) -> bool {
        matches!(self.run.setup.mode, Mode::Race { .. })
    }

    /// Whether the player is reading or typing, and so needs a countdown after a pause.
    pub fn is_live(&self) -> bool {
        matches!(self.run.beat, Beat::Combat | Beat::Cue { .. })
    }

    /// Spends a tick paused, or counting down. False if the run may be stepped instead.
    pub fn wait(&mut self, book: &Book, is_held: bool) -> bool {
        let counts_down = self.is_live() && self.run.setup.mode == Mode::Solo;
        let resume_ms = book.rules.tuning.beats.resume_ms;
        self.halt = match self.halt {
            _ if is_held => {
                self.paused_ms += TICK_MS;
                Some(Halt::Paused)
            }
            None => return false,
            Some(Halt::Paused) => {
                self.recorder.pauses.push((self.run.now_ms, std::mem::take(&mut self.paused_ms) as u32));
                counts_down.then_some(Halt::Resuming { left_ms: resume_ms })
            }
            Some(Halt::Resuming { left_ms }) => {
                let left_ms = left_ms.checked_sub(TICK_MS.round() as u32);
                self.news.extend(left_ms.is_none().then_some(Happening::Ready));
                left_ms.map(|left_ms| Halt::Resuming { left_ms })
            }
        };
        self.is_carrying = true;
        true
    }

    pub fn press(&mut self, book: &Book, press: Press) {
        self.is_carrying |= !self.run.is_in_combat();
        let input = match press {
            Press::Act(act, _) => Input::Act(act),
            Press::Key(key) if key.is_repeat && self.is_carrying => return,
            Press::Key(key) => {
                self.is_carrying = false;
                // Where there is nothing to fire, Shift is only a hand getting ready for a capital.
                let may_fire = self.run.stats().has_capacitor()
                    && self.run.passage().is_none()
                    && self.run.powers.repair.is_none();
                match key.stroke {
                    Stroke::Backspace => Input::Backspace,
                    Stroke::Char(' ') if key.is_shifted && key.is_repeat => return,
                    Stroke::Char(' ') if key.is_shifted && may_fire => Input::Act(Act::Discharge),
                    Stroke::Char(key) if key.is_control() => return,
                    Stroke::Char(key) => Input::Char(key),
                }
            }
        };
        self.input(book, input, ((press.sub_tick() * TICK_MS) as u32).min(LATEST_MS));
    }

    fn input(&mut self, book: &Book, input: Input, late_ms: u32) {
        if self.run.hears(input) {
            self.tape.note(self.run.frame, late_ms, input);
            self.watch(book, Some(input), |run| run.input(book, input, late_ms));
        }
    }

    /// Gives the run an input, or else a step.
    fn watch(&mut self, book: &Book, input: Option<Input>, advance: impl FnOnce(&mut Run)) {
        let before = self.transcript.as_mut().map(|transcript| transcript.before(&self.run, input));
        advance(&mut self.run);
        if let Some((transcript, before)) = self.transcript.as_mut().zip(before) {
            transcript.after(book, &self.run, &before);
        }
        self.pass_on_news();
    }

    /// Hands its latest keys to the profile's recording.
    pub fn record(&mut self, ends: Option<Status>, ctx: &mut Ctx) {
        self.transcript.iter_mut().for_each(|transcript| transcript.report(&self.run, ends, ctx));
    }

    pub fn step(&mut self, book: &Book) {
        self.edition = self.edition.filter(|edition| *edition == book.edition);
        while let Some((input, late_ms)) = self.typist.as_mut().and_then(|typist| typist.next(book, &self.run)) {
            self.input(book, input, late_ms);
        }
        let is_in_combat = self.run.is_in_combat();
        self.is_carrying |= !is_in_combat;
        self.watch(book, None, |run| run.step(book));
        if is_in_combat {
            let band = self.gauge.as_mut().and_then(|gauge| gauge.tick(book, &self.run));
            self.news.extend(band.filter(|_| self.run.fight.is_none()).map(Happening::BandChanged));
            self.recorder.tick(&self.run, self.gauge.as_ref().map(|gauge| gauge.meter).unwrap_or_default());
        }
    }

    pub fn refit(&mut self, loadout: Loadout) {
        if loadout != self.run.loadout {
            self.tape.note_refit(self.run.frame);
            self.refits.push(loadout.clone());
            self.run.refit(loadout);
            self.transcript.iter_mut().for_each(|transcript| transcript.note_gear(&self.run));
            self.pass_on_news();
        }
    }

    fn pass_on_news(&mut self) {
        self.run.news.iter().for_each(|happening| self.recorder.hear(happening, self.run.now_ms));
        self.news.append(&mut self.run.news);
    }

    pub fn field(&self, book: &Book) -> Field {
        let mut field = Field { halt: self.halt, ..self.run.field(book) };
        if let Some(gauge) = self.gauge.as_ref().filter(|_| field.boss.is_none()) {
            field.meter = Some(gauge.meter);
            field.targets.iter_mut().for_each(|target| target.is_lost = gauge.lost.contains(&target.id));
        }
        if self.halt.is_some() {
            field.targets.iter_mut().for_each(|target| target.was_at = target.at);
        }
        field
    }

    pub fn recording(&self) -> Option<Recording> {
        let (setup, refits, inputs) = (self.run.setup.clone(), self.refits.clone(), self.tape.bytes.clone());
        Some(Recording { setup, edition: self.edition?, refits, inputs })
    }
}
