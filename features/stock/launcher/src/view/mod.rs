//! Shows the backdrop and the menu, and plays the music.

mod boat;
mod emblem;
mod menu;
mod picture;
mod sea;
mod sky;
mod wordmark;

use crate::{choice::Launcher, look::Presentation};
use keel_contracts::{
    prelude::*,
    topics::{Experiences, canvas::Canvas, display::FrameCap},
};
use stock_contracts::Menu;

/// The backdrop's height in its own units. Its width follows the window's shape.
const HEIGHT: f32 = 720.0;
const HORIZON: f32 = 470.0;
/// How long the backdrop moves at the full frame rate with nobody touching anything.
const PATIENCE_SECONDS: f32 = 10.0;

/// The backdrop at one moment.
#[derive(Clone, Copy)]
struct Moment {
    width: f32,
    seconds: f64,
}

impl Moment {
    /// A sine wave that moves at `radians_per_second`.
    fn sway(self, radians_per_second: f32, phase: f32) -> f32 {
        libm::sin(self.seconds * f64::from(radians_per_second) + f64::from(phase)) as f32
    }

    /// The moon and the boat stand in the gap between the menu's two columns.
    fn moon_x(self) -> f32 {
        self.width / 2.0 - 156.0
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// The backdrop's own clock, which reduced motion stops.
    seconds: f64,
    untouched_seconds: f32,
}

impl View {
    pub fn wake(&mut self) {
        self.untouched_seconds = 0.0;
    }

    pub fn draw(&mut self, launcher: &Launcher, frame: &Frame, stage: &mut Stage) {
        let Presentation { look, music } = stage.content();
        let is_still = stage.reduced_motion();
        if !is_still {
            self.seconds += f64::from(frame.delta_seconds);
        }
        self.untouched_seconds += frame.delta_seconds;
        if is_still || self.untouched_seconds > PATIENCE_SECONDS {
            stage.show(FrameCap::IDLE);
        }
        let moment = Moment { width: frame.canvas_size([0.0, HEIGHT])[0], seconds: self.seconds };
        stage.show(Canvas::new([moment.width, HEIGHT]).with(sky::shapes(moment, look)).with(sea::shapes(moment, look)));
        if stage.claimants::<Menu>().is_empty() {
            let experiences = stage.get::<Experiences>().unwrap_or_default();
            stage.show(menu::screen(&experiences.0, launcher.last_played.as_deref(), look));
        }
        stage.show(music.clone());
    }
}
