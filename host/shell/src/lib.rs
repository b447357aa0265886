//! The window, renderer, UI, sound and input devices.
#![allow(dead_code)]

mod game;
mod options;
mod secrets;

pub use game::{FeatureName, Game};
use keel_contracts::{Problem, content::Place};
pub use options::{Options, Outcome};
pub use secrets::Secrets;

/// Steps of input and expectations.
#[derive(Clone, Debug)]
pub struct Script(Place);

impl Script {
    /// Reads a list of steps.
    pub fn parse(place: &Place) -> Result<Self, Problem> {
        Ok(Self(place.clone()))
    }
}

/// Plays a game in a window.
pub fn play(_game: &mut impl Game, _options: Options) -> Result<Outcome, Problem> {
    Err(Problem::new("this build has no window"))
}

/// Runs a game with no window.
pub fn run(game: &mut impl Game, options: Options) -> Result<Outcome, Problem> {
    let mut outcome = Outcome::default();
    game.set_shown(false);
    while Some(outcome.ticks) != options.ticks && !game.finished() {
        game.tick();
        outcome.ticks += 1;
    }
    Ok(outcome)
}
