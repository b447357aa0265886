//! Each game, played by its bot, with saves on disk and with its views running.

use super::gauge::{EARLY, FLAT_MEMORY, LATE, MINUTE_TICKS, MINUTES, Stopwatch, heap_mib};
use crate::{
    report::Report,
    rig::{self, Rig},
};
use anyhow::{Result, anyhow, ensure};
use campaign_contracts::{Journal, Standing};
use keel_contracts::{
    TICK_SECONDS,
    topics::{Frame, Toast, canvas, display, input, scene, sound, ui},
};
use keel_runtime::{Host, Options, Storage};
use keel_store::Store;
use keel_tests::{
    Trace,
    campaign::Saves,
    pilot::Pilot,
    sitting::{Script, click},
    tender::{Habits, Tender},
    terra::FRAME,
};
use starfall_contracts::field::{Command, Field, Summary};
use std::{cell::RefCell, ops::Range, sync::Arc};
use terra_contracts::{Me, Resupply};

/// Views cost more than ticks. A frame any longer would count as a stall.
const FRAME_TICKS: u64 = 6;
const HOUR_TICKS: u64 = MINUTES as u64 * MINUTE_TICKS;
/// What each world aims to keep its recording within.
const RECORDING_MIB: f64 = 64.0;

struct Hour {
    ticks: u64,
    tick: Stopwatch,
    frame: Stopwatch,
    /// At the end of each minute.
    heap_mib: Vec<f64>,
}

impl Hour {
    fn step(&mut self, host: &mut Host) {
        let minute = (self.ticks / MINUTE_TICKS) as usize;
        host.show(true);
        self.tick.time(minute, || host.tick());
        self.ticks += 1;
        if self.ticks.is_multiple_of(FRAME_TICKS) {
            self.frame.time(minute, || host.frame(Frame { delta_seconds: FRAME_TICKS as f32 * TICK_SECONDS, ..FRAME }));
            take_outputs(host);
        }
        if self.ticks.is_multiple_of(MINUTE_TICKS) && minute < MINUTES {
            self.heap_mib.push(heap_mib());
            if super::chosen().is_some() {
                let [tick, frame] = [&self.tick, &self.frame].map(|watch| watch.mean_us(minute..minute + 1));
                eprintln!("minute {minute:2}: {:7.2} MiB, tick {tick:6.1} µs, frame {frame:6.1} µs", heap_mib());
            }
        }
    }

    fn is_over(&self) -> bool {
        self.ticks >= HOUR_TICKS
    }
}

/// As the shell does.
pub fn take_outputs(host: &mut Host) {
    macro_rules! take {
        ($($output:ty),*) => {$(host.take::<$output>();)*};
    }
    take!(canvas::Canvas, display::FrameCap, input::TextEntry, Toast, ui::Screen, ui::Fill, ui::Theme);
    take!(scene::Batch, scene::Camera, scene::Grab, scene::Environment, scene::Light, scene::Effect);
    take!(scene::Burst, scene::Emitter, scene::Trail, scene::Decal, sound::Sound, sound::Loop, sound::Music);
}

/// `play` steps the hour until it is over.
fn soak(report: &mut Report, name: &str, play: impl FnOnce(&mut Host, &RefCell<Hour>) -> Result<()>) -> Result<()> {
    let (rig, before_mib) = (Rig::new()?, heap_mib());
    let (store, records) = Store::open(rig.path("saves"))?;
    let storage: Option<Box<dyn Storage>> = Some(Box::new(Saves(Arc::new(store))));
    let mut options = Options { records, storage, ..rig.options()? };
    options.folders.features = vec![rig::built()?];
    let mut host = rig::launch(options, Script::of(name).wish())?;
    // It keeps the code and content, which the game holds with or without a recording, out of the count below.
    let _opening = host.recording();
    let hour = RefCell::new(Hour { ticks: 0, tick: Stopwatch::new(), frame: Stopwatch::new(), heap_mib: Vec::new() });
    play(&mut host, &hour)?;
    rig::ensure_all_active(&mut host)?;

    let hour = hour.into_inner();
    let mean_mib =
        |minutes: Range<usize>| hour.heap_mib[minutes.clone()].iter().sum::<f64>() / minutes.len() as f64 - before_mib;
    report.beside(&format!("{name}: memory"), "MiB", mean_mib(LATE), FLAT_MEMORY, ("early on", mean_mib(EARLY)));
    hour.tick.report(report, &format!("{name}: a tick"));
    hour.frame.report(report, &format!("{name}: a frame's views"));

    // A recording shares the history's memory, so what it holds once the host has gone is what the history took.
    let has_halves = host.world("authority").is_some_and(|authority| !authority.summary().features.is_empty());
    let recording = host.recording();
    drop(host);
    let held_mib = heap_mib();
    drop(recording);
    let goal_mib = RECORDING_MIB * if has_halves { 2.0 } else { 1.0 };
    report.case(&format!("{name}: of that memory, the recording at the end"), "MiB", held_mib - heap_mib(), goal_mib);
    Ok(())
}

/// A script never fails, so it then has five more minutes to show that it is still in the game.
fn by_hand(report: &mut Report, name: &str, hands: impl Fn(&Script, &mut Host, u64)) -> Result<()> {
    let script = Script::of(name);
    soak(report, name, |host, hour| {
        let step = |host: &mut Host, tick| {
            hands(&script, host, tick);
            hour.borrow_mut().step(host);
        };
        (0..HOUR_TICKS).for_each(|tick| step(host, tick));
        let (trace, (topic, word)) = (Trace::of(host, &[script.sign.0]), script.sign);
        let is_in_play = (HOUR_TICKS..HOUR_TICKS + 5 * MINUTE_TICKS).any(|tick| {
            step(host, tick);
            trace.take(topic).iter().any(|sent| sent.to_string().contains(word))
        });
        ensure!(is_in_play, "its script got stuck");
        Ok(())
    })
}

pub fn scripted(report: &mut Report, name: &str) -> Result<()> {
    by_hand(report, name, |script, host, tick| (script.hands)(host, tick))
}

/// A minute of a player's game, and then four of the autopilot's.
pub fn raid(report: &mut Report, name: &str) -> Result<()> {
    by_hand(report, name, |script, host, tick| match tick % (5 * MINUTE_TICKS) {
        tick @ ..MINUTE_TICKS => (script.hands)(host, tick),
        tick if tick.is_multiple_of(600) => click(host, "raid.title"),
        _ => {}
    })
}

/// The script never visits a crate, so it is handed ammunition.
pub fn range(report: &mut Report, name: &str) -> Result<()> {
    by_hand(report, name, |script, host, tick| {
        let me = tick.is_multiple_of(600).then(|| host.view().get::<Me>()).flatten();
        if let Some((me, authority)) = me.zip(host.world("authority")) {
            authority.post(&Resupply(me.body));
        }
        (script.hands)(host, tick);
    })
}

/// Whole runs, one after another.
pub fn starfall(report: &mut Report, name: &str) -> Result<()> {
    by_hand(report, name, |_, host, tick| {
        let has_ended = tick.is_multiple_of(300) && host.view().get::<Summary>().is_some();
        if let Some(field) = has_ended.then(|| host.view().get::<Field>()).flatten() {
            host.post(&Command::Launch(field.mission));
        }
    })
}

/// Whole campaigns, each with a new character.
pub fn campaign(report: &mut Report, name: &str) -> Result<()> {
    soak(report, name, |host, hour| {
        let is_done = |journal: &Journal| {
            let is_won = journal.campaign_complete && journal.entries.iter().all(|it| it.standing == Standing::Done);
            is_won || hour.borrow().is_over()
        };
        let mut pilot = Pilot::new(host).clocked(|host| hour.borrow_mut().step(host));
        let mut flight = pilot.enlist("Asha").and_then(|()| pilot.play_until(is_done));
        for (slot, letter) in (1..).zip('a'..='i').take_while(|_| !hour.borrow().is_over()) {
            flight = flight.and_then(|()| pilot.start_over(slot, &format!("Ash{letter}n")));
            flight = flight.and_then(|()| pilot.play_until(is_done));
        }
        flight.map_err(|lost| anyhow!("{lost:?}"))?;
        ensure!(hour.borrow().is_over(), "it ran out of characters");
        Ok(())
    })
}

pub fn sparks(report: &mut Report, name: &str) -> Result<()> {
    soak(report, name, |host, hour| {
        let mut tender = Tender::new(host, Habits::TIRELESS).clocked(|host| hour.borrow_mut().step(host));
        let launches = (0..).take_while(|_| !hour.borrow().is_over()).filter_map(|_| tender.tend()).count();
        ensure!(launches > 0, "it never launched");
        Ok(())
    })
}
