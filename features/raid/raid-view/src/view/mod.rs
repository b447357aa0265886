//! Draws and sounds the raid, from the sky at the back to the menus in front.

mod audio;
mod backdrop;
mod camera;
mod craft;
mod effects;
mod ending;
mod enemies;
mod ground;
mod hud;
mod legend;
mod lettering;
mod model;
mod people;
mod places;
mod reactions;
mod scanner;
mod scene;
mod score_table;
mod shots;
mod tally;
mod title;
mod tween;

use crate::{
    cabinet::{Cabinet, Mode},
    content::Presentation,
    initials::Letters,
};
use camera::Camera;
use craft::Attitude;
use effects::Effects;
use keel_contracts::{
    prelude::*,
    topics::{
        canvas::{Canvas, Shape},
        display::Display,
    },
};
use legend::Legend;
use raid_contracts::{Definition, RaidEvent, RaidState, Status};
use scene::{Scene, approach};
use stock_contracts::Menu;
use tween::Tween;

/// A longer frame is a stall, which should not skip an explosion.
const MAX_FRAME_S: f32 = 0.1;

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    /// The preset that all the rest belongs to.
    preset: String,
    seconds: f64,
    /// How far the window has scrolled in world units, with no seam.
    travel: f64,
    last_view_x: f32,
    /// How far the world has crumbled, from 0 to 1.
    ruin: f32,
    /// The score as it rolls up.
    score: f64,
    /// The initials and their cursor, as they last sounded.
    dialled: Option<(Letters, usize)>,
    attitude: Attitude,
    effects: Effects,
    #[serde(skip)]
    tween: Tween,
}

impl View {
    pub fn react(&mut self, _: &Cabinet, event: &RaidEvent, stage: &mut Stage) {
        let Some((def, state)) = self.watch(stage) else { return };
        let content = stage.content();
        reactions::show(event, &def, &state, content, &mut self.effects);
        stage.show(audio::cue(event, &def, &state, &content.sounds));
    }

    pub fn draw(&mut self, cabinet: &Cabinet, frame: &Frame, stage: &mut Stage) {
        let (content, size) = (stage.content::<Presentation>(), frame.canvas_size(camera::SAFE_SIZE));
        let Some((def, state)) = self.watch(stage) else {
            return stage.show(Canvas::new(size).with(title::standby(size, content.look(&self.preset), content)));
        };
        let state = self.tween.blend(&def, state, stage.game_tick(), if frame.paused { 1.0 } else { frame.alpha });
        self.advance(&def, &state, if frame.paused { 0.0 } else { frame.delta_seconds.min(MAX_FRAME_S) });
        let display = stage.get::<Display>();
        let scene = &Scene {
            def: &def,
            state: &state,
            look: content.look(&def.id),
            gallery: &content.gallery,
            camera: Camera::new(&def, state.view_x, size),
            seconds: self.seconds,
            travel: self.travel,
            ruin: self.ruin,
            is_calm: display.as_ref().is_some_and(|display| display.reduced_motion),
        };
        let mut canvas = Canvas::new(size).with(self.world(scene));
        if !matches!(cabinet.mode, Mode::Title) {
            canvas.shapes.extend(hud::shapes(scene, self.score.round() as u64, cabinet.scores.best()));
        }
        if stage.claimants::<Menu>().is_empty() {
            let legend = &Legend::new(&def.craft, stage.content(), stage.get(), cabinet.hands.device);
            canvas.shapes.extend(self.overlay(scene, cabinet, legend));
        }
        stage.show(canvas);
        match cabinet.mode {
            // Only the settings screen publishes the display's settings.
            Mode::Title => stage.show(title::menu(scene.look, display.is_some())),
            Mode::Signing { .. } => stage.show(ending::sign_button(scene.look)),
            Mode::Over { .. } => stage.show(ending::menu(scene.look)),
            _ => {}
        }
        self.sound(scene, &cabinet.mode, frame.paused, stage);
    }

    /// The raid, if it is there. Nothing is carried from one preset into another.
    fn watch(&mut self, stage: &mut Stage) -> Option<(Definition, RaidState)> {
        let (def, state) = stage.get::<Definition>().zip(stage.get::<RaidState>())?;
        if def.id != self.preset {
            *self = Self { preset: def.id.clone(), last_view_x: state.view_x, ..Self::default() };
        }
        Some((def, state))
    }

    fn advance(&mut self, def: &Definition, state: &RaidState, dt_s: f32) {
        self.seconds += f64::from(dt_s);
        self.travel += f64::from(def.delta(std::mem::replace(&mut self.last_view_x, state.view_x), state.view_x));
        self.ruin = if state.world_lost { (self.ruin + dt_s / 2.0).min(1.0) } else { 0.0 };
        self.score = state.score as f64
            - f64::from(approach((state.score as f64 - self.score).max(0.0) as f32, 0.0, 16.0, dt_s));
        self.attitude.follow(&def.craft, &state.craft, dt_s);
        self.effects.advance(dt_s);
    }

    fn world(&self, scene: &Scene) -> Vec<Shape> {
        let layers = [
            ground::shapes(scene),
            places::shapes(scene),
            enemies::shapes(scene),
            craft::shapes(scene, &self.attitude),
            people::shapes(scene),
            shots::shapes(scene),
            self.effects.shapes(scene),
        ];
        let action = Shape::group(layers.into_iter().flatten()).at(self.effects.shake(scene));
        backdrop::shapes(scene)
            .into_iter()
            .chain([action])
            .chain(self.effects.wash(scene))
            .chain(backdrop::wings(scene))
            .collect()
    }

    fn overlay(&self, scene: &Scene, cabinet: &Cabinet, legend: &Legend) -> Vec<Shape> {
        match cabinet.mode {
            Mode::Title => vec![title::page(scene, legend, &cabinet.scores)],
            Mode::Playing if scene.state.status == Status::WaveComplete => vec![tally::panel(scene)],
            Mode::Playing => [self.effects.banner(scene), legend.reminder(scene), places::signpost(scene)]
                .into_iter()
                .flatten()
                .collect(),
            _ => ending::shapes(scene, cabinet, legend.device),
        }
    }

    fn sound(&mut self, scene: &Scene, mode: &Mode, paused: bool, stage: &mut Stage) {
        let content = stage.content::<Presentation>();
        if let Some(music) = audio::music(scene.look, content, mode, paused) {
            stage.show(music);
        }
        if let Some(engine) = audio::engine(scene, &self.attitude, &content.sounds).filter(|_| !paused) {
            stage.show(engine);
        }
        let dialled =
            if let Mode::Signing { initials, .. } = mode { Some((initials.letters, initials.cursor)) } else { None };
        if std::mem::replace(&mut self.dialled, dialled) != dialled {
            stage.show(content.sounds.dial.clone());
        }
    }
}
