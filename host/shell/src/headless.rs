//! Runs a game with no window.

use crate::{
    Game, Options, Outcome,
    audio::{Mixer, Tape},
    output,
    script::Runner,
    session::Session,
};
use keel_contracts::{Problem, TICK_HZ, TICK_SECONDS};
use std::time::{Duration, Instant};

/// Runs a game with no window, and the same way every time.
///
/// It shows a frame after each tick only if the options need frames, and opens a GPU only for a screenshot.
pub fn run(game: &mut impl Game, options: Options) -> Result<Outcome, Problem> {
    let start = options.realtime.then(Instant::now);
    let pace = |ticks: u64| {
        if let Some(start) = start {
            std::thread::sleep(
                Duration::from_secs_f64(ticks as f64 / f64::from(TICK_HZ)).saturating_sub(start.elapsed()),
            );
        }
    };
    if !options.frames && options.script.is_none() && options.screenshot.is_none() && options.sound.is_none() {
        game.set_shown(false);
        let mut ticks = 0;
        while Some(ticks) != options.ticks && !game.finished() {
            game.tick();
            ticks += 1;
            pace(ticks);
        }
        return Ok(Outcome { ticks, frames: 0 });
    }

    let mut session = Session::new(game, &options);
    let mut runner = options.script.as_ref().map(Runner::new);
    let mut mixer = options.sound.as_ref().and_then(|_| Mixer::<Tape>::new(true).ok());
    session.frame(0.0, 1.0, mixer.as_mut());
    loop {
        let script_ended = runner.as_mut().map_or(Ok(false), |runner| runner.advance(&mut session))?;
        if options.ticks.map_or(script_ended, |ticks| ticks == session.outcome.ticks) || session.game.finished() {
            break;
        }
        session.tick();
        session.frame(TICK_SECONDS, 1.0, mixer.as_mut());
        // With no window, nothing answers these.
        session.ui.requests = Default::default();
        mixer.iter_mut().for_each(|mixer| mixer.backend().record_tick());
        pace(session.outcome.ticks);
    }
    if let Some(path) = &options.screenshot {
        session.screenshot(path)?;
    }
    if let (Some(path), Some(mixer)) = (&options.sound, &mut mixer) {
        output::save(path, &mixer.backend().wav())
            .map_err(|error| Problem::new(format!("cannot save the sound {}: {error}", path.display())))?;
    }
    runner.map_or(Ok(()), |runner| runner.finish(session.outcome.ticks))?;
    Ok(session.outcome)
}
