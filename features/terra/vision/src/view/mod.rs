//! Shows the active mode: its post effect, and the traces that it alone can see.

mod traces;

use crate::{
    modes::Modes,
    wearer::{CYCLE, Wearer},
};
use keel_contracts::{
    glam::Vec3,
    prelude::*,
    topics::{
        canvas::{Canvas, Color, Shape},
        scene::{Batch, Effect, Instance, Mesh, Part},
        sound::Sound,
    },
};
use stock_contracts::ActionEvent;
use terra_contracts::{Brick, Cutaway, Fired, Hit, Moment, Signature, VisionMode};
use traces::{Lives, Traces, blob};

/// Under the HUD and a scope.
const SWEEP_LAYER: i32 = -200;
/// Shaders lose precision on a clock that runs for hours.
const CLOCK_WRAP_SECONDS: f32 = 600.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Senses {
    lives: Lives,
    sweep_seconds: f32,
    sweep: Color,
    click: Sound,
    tuned: Sound,
    pulse: Sound,
}

impl Content for Senses {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (senses, place) = loader.value::<Self>("senses")?;
        for (field, seconds) in senses.lives.fields() {
            loader.within(&place.field("lives"), field, seconds, 0.01..=120.0);
        }
        Some(senses)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    mode: VisionMode,
    clock_seconds: f32,
    sweep_left_seconds: f32,
    pulses_heard: u32,
    traces: Traces,
}

impl View {
    pub fn press(&mut self, _: &Wearer, action: &ActionEvent, stage: &mut Stage) {
        if action.triggered(CYCLE) && stage.claimants::<Cutaway>().is_empty() {
            stage.show(stage.content::<Senses>().click.clone());
        }
    }

    pub fn hit(&mut self, _: &Wearer, hit: &Hit, _: &mut Stage) {
        self.traces.wound(hit.target);
    }

    pub fn fired(&mut self, _: &Wearer, fired: &Fired, _: &mut Stage) {
        self.traces.discharge(fired.origin + fired.direction);
    }

    pub fn draw(&mut self, wearer: &Wearer, frame: &Frame, stage: &mut Stage) {
        let Some(moment) = Moment::of(frame, stage) else { return };
        let (modes, senses) = (stage.content::<Modes>(), stage.content::<Senses>());
        let is_calm = stage.reduced_motion();
        let seconds = if frame.paused { 0.0 } else { frame.delta_seconds };
        self.clock_seconds = (self.clock_seconds + seconds) % CLOCK_WRAP_SECONDS;
        self.sweep_left_seconds = (self.sweep_left_seconds - frame.delta_seconds).max(0.0);
        self.traces.follow(&moment, seconds, &senses.lives);
        if wearer.mode != self.mode {
            (self.mode, self.pulses_heard, self.sweep_left_seconds) = (wearer.mode, 0, senses.sweep_seconds);
            stage.show(senses.tuned.clone().pitch(1.0 + 0.12 * f32::from(self.mode as u8)));
        }
        if self.sweep_left_seconds > 0.0 && !is_calm {
            stage.show(sweep(1.0 - self.sweep_left_seconds / senses.sweep_seconds, senses.sweep, frame));
        }
        let range_m = modes.rules.sonar_range_m;
        let alpha = if frame.paused { 0.0 } else { frame.alpha };
        let pulses = wearer.echo(modes).map(|echo| echo.pulses(stage.game_tick(), alpha));
        if let Some(begun) = pulses.map(|pulses| pulses as u32 + 1).filter(|begun| *begun > self.pulses_heard) {
            self.pulses_heard = begun;
            stage.show(senses.pulse.clone());
        }
        let front = pulses.unwrap_or(0.0).fract();
        let marks = match self.mode {
            VisionMode::Normal | VisionMode::Infrared => Vec::new(),
            VisionMode::Heat => self.traces.warmth(&moment),
            VisionMode::Ultraviolet => self.traces.stains(),
            VisionMode::Sonar => traces::echoes(&moment, range_m, front),
            VisionMode::MotionTrace => self.traces.ghosts(&moment),
            VisionMode::AetherSight => stage.rows::<Brick>().iter().map(|(_, brick)| glimmer(&brick)).collect(),
        };
        if !marks.is_empty() {
            stage.show(Batch::new(&Mesh::parts([Part::sphere(0.5)]), marks).shadows(false));
        }
        let mode = modes.of(self.mode);
        if let Some(file) = &mode.effect {
            let clock_seconds = if is_calm { 0.0 } else { self.clock_seconds };
            let clarity = mode.reveals.iter().map(|reveal| reveal.strength).fold(0.0, f32::max);
            stage.show(Effect::new(file, [clock_seconds, front * range_m, range_m, clarity]));
        }
    }
}

fn glimmer(brick: &Brick) -> Instance {
    Instance { mask: [Signature::Pickup as u8, 0, 0, 0], ..blob(brick.position + Vec3::Y * 0.3, Vec3::splat(0.3), 0.0) }
}

/// A band of light that runs down the visor as it retunes.
fn sweep(progress: f32, color: Color, frame: &Frame) -> Canvas {
    let [width, height] = frame.size;
    let (edge, tail) = (progress * height * 1.25, height * 0.25);
    Canvas::new(frame.size).layer(SWEEP_LAYER).with([
        Shape::rect([0.0, edge - tail], [width, tail]).vertical(color.fade(0.0), color.fade(0.3)),
        Shape::rect([0.0, edge], [width, height / 300.0]).color(color),
    ])
}
