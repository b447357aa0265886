//! An Outpace run at 60 frames a second, from its keys to the commands that draw it.

use crate::{
    render::{WINDOW, features},
    report::Report,
    rig::{self, Rig},
    timing::median,
};
use anyhow::{Result, ensure};
use keel_contracts::{
    TICK_HZ,
    topics::{
        input::Typed,
        ui::{Action, UiAction},
    },
};
use keel_hosted::{Attendant, Hosted};
use keel_runtime::{Host, Wish};
use keel_shell::Game;
use std::time::Duration;
use typing_contracts::outpace::Flight;

/// 120 WPM.
const TICKS_A_KEY: usize = 6;
/// It has the aurora, and the night in sight.
const SKY: u8 = 7;
const FRAMES: usize = 8 * TICK_HZ as usize;

pub fn run(report: &mut Report) -> Result<()> {
    let mut names = features(&["stock"])?;
    names.extend(["outpace", "typing-keyboard", "typing-profile", "lexicon"].map(str::to_owned));
    rig::build(&Vec::from_iter(names.iter().map(String::as_str)))?;
    let rig = Rig::new()?;
    names.iter().try_for_each(|name| rig.install(name))?;
    let host = rig::launch(rig.options()?, Wish::new("outpace"))?;
    let mut game = Hosted { host, attendant: Typist::default() };

    // The warm-up, and then the run as far as the sky that is measured.
    for _ in 0..2 {
        game.post(UiAction { id: "outpace.fly".to_owned(), kind: Action::Click });
        game.tick();
        while game.get::<Flight>().is_some_and(|flight| flight.sky < SKY) {
            game.tick();
        }
    }
    game.attendant.ticks.clear();
    let frames = keel_shell::measure(&mut game, WINDOW, FRAMES, 1)?;
    rig::ensure_all_active(&mut game.host)?;
    ensure!(game.get::<Flight>().is_some_and(|flight| flight.sky == SKY), "the run was not under way");

    // The first second fills the atlas. Whole seconds follow, so that each pays for its keys and its snapshot.
    let costs: Vec<_> = frames.iter().zip(&game.attendant.ticks).map(|(frame, tick)| frame.cpu + *tick).collect();
    let seconds = costs.chunks(TICK_HZ as usize).skip(1).map(|second| second.iter().sum::<Duration>().as_secs_f64());
    report.case("an Outpace run at 60 frames a second, rasterising aside", "% of a core", 100.0 * median(seconds), 2.5);
    Ok(())
}

/// A player at the keys.
#[derive(Default)]
struct Typist {
    /// What each tick took.
    ticks: Vec<Duration>,
}

impl Attendant for Typist {
    fn tick(&mut self, host: &mut Host) {
        if self.ticks.len().is_multiple_of(TICKS_A_KEY)
            && let Some(letter) = host.view().get::<Flight>().and_then(|flight| flight.ahead.chars().next())
        {
            host.post(&Typed { text: letter.into(), sub_tick: 0.5, is_repeat: false });
        }
        self.ticks.push(rig::time(|| host.tick()));
    }
}
