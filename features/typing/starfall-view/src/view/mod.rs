//! Everything that is seen and heard. It reads the run, and its randomness is its own.

mod audio;
mod field;
mod hud;
mod ink;
mod menus;
mod scene;

use crate::{cockpit::Cockpit, content::Presentation, layout, tutor::Part};
use field::{effects::Effects, plates::Plates, weather::Outlook};
use hud::Hud;
use keel_contracts::{
    prelude::*,
    topics::{
        canvas::{Canvas, Point, Shape},
        display::{Display, FrameCap},
        ui::{Action, UiAction},
    },
};
use scene::{Keys, Scene};
use starfall_contracts::field::{Field, Halt, Happening, Mode, Timeline};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    seconds: f32,
    /// How far the stars have gone by.
    travel: f32,
    effects: Effects,
    plates: Plates,
    outlook: Outlook,
    hud: Hud,
    /// The step of the countdown that was last sounded.
    count: Option<u32>,
    /// Whether the last frame was of a practice, and whether it had a lesson, their list or the recorder.
    was_practice: bool,
    was_covered: bool,
    /// The turn of the wheel in the recorder that was last sounded.
    wheeled_tick: Option<u64>,
}

impl View {
    /// Sounds a happening in its own tick, and starts its effects.
    pub fn react(&mut self, cockpit: &Cockpit, happening: &Happening, stage: &mut Stage) {
        let content = stage.content::<Presentation>();
        if *happening == Happening::Began {
            (self.effects, self.plates, self.outlook, self.hud) = Default::default();
        }
        self.effects.react(happening, cockpit, content);
        self.hud.react(happening, cockpit);
        let weapon = &scene::hardpoint(&cockpit.loadout, self.effects.mount).weapon;
        audio::cues(happening, &weapon.shot, cockpit, content).into_iter().for_each(|sound| stage.show(sound));
    }

    pub fn audition(&mut self, cockpit: &Cockpit, action: &UiAction, stage: &mut Stage) {
        if action.kind == Action::Click {
            let notes = audio::preview(&action.id, &cockpit.loadout, &stage.content::<Presentation>().sounds);
            notes.into_iter().for_each(|note| stage.show(note));
        }
    }

    pub fn draw(&mut self, cockpit: &Cockpit, frame: &Frame, stage: &mut Stage) {
        let content = stage.content::<Presentation>();
        let Display { reduced_motion: is_still, ui_scale, .. } = stage.get().unwrap_or_default();
        let keys = Keys(stage.get().unwrap_or_default());
        menus::show_always(cockpit, &keys, stage);
        let is_covered =
            cockpit.recorder.is_open || cockpit.tutor.is_index_open || cockpit.tutor.class(content).is_some();
        let wheeled_tick = cockpit.recorder.wheeled_tick;
        let has_zoomed = std::mem::replace(&mut self.wheeled_tick, wheeled_tick) != wheeled_tick;
        if !std::mem::replace(&mut self.was_covered, is_covered) && is_covered || has_zoomed {
            stage.show(content.sounds.lock.clone());
        }
        let Some(field) = stage.get::<Field>() else {
            self.was_practice = false;
            return menus::show_page(cockpit, &keys, stage);
        };
        // What a practice left in the sky is no part of the run that it interrupted.
        let is_practice = matches!(field.mode, Mode::Rehearsal(_));
        if std::mem::replace(&mut self.was_practice, is_practice) && !is_practice {
            (self.effects, self.plates, self.hud) = Default::default();
        }
        let delta = if frame.paused { 0.0 } else { frame.delta_seconds.min(0.1) };
        if !is_still {
            self.seconds += delta;
            self.travel += delta * self.outlook.pace() * if field.ship.is_in_zone { 5.0 } else { 1.0 };
        }
        let (seconds, alpha) = (self.seconds, frame.alpha);
        let scene = Scene { field: &field, cockpit, content, keys: &keys, seconds, alpha, is_still };
        self.plates.arrange(&scene, delta);
        self.effects.advance(&scene, &self.plates, delta);
        self.outlook.advance(&scene, delta);
        self.hud.advance(&scene, &self.plates, delta);
        let is_tailing = cockpit.recorder.is_live && field.mode == Mode::Solo && field.halt != Some(Halt::Paused);
        let timeline = is_tailing.then(|| stage.get::<Timeline>()).flatten();
        let tail = timeline.map(|timeline| menus::tail(&cockpit.recorder, &timeline, field.clock_ms));
        stage.show(self.picture(&scene, tail, frame.canvas_size(layout::STAGE)));
        menus::show_run(&scene, frame.canvas_size([0.0, layout::STAGE[1]])[0] / ui_scale, stage);

        stage.show(audio::music(&scene));
        let count = match field.halt {
            Some(Halt::Resuming { left_ms }) => Some(hud::count(left_ms)),
            _ => None,
        };
        if std::mem::replace(&mut self.count, count) != count && count.is_some() {
            stage.show(content.sounds.count.clone());
        }
        if frame.paused {
            stage.show(FrameCap::IDLE);
        }
    }

    /// Text is drawn last, and never shakes.
    fn picture(&self, scene: &Scene, tail: Option<Shape>, size: Point) -> Canvas {
        let (field, corner) = (scene.field, layout::corner(size));
        let sky = scene.content.sky(&field.mission.sector, scene::group_index(scene.sector(), field.wave.number));
        let mut canvas = Canvas::new(size).with(field::sky::picture(sky, size, self.travel, field.ship.is_in_zone));
        canvas.shapes.extend(self.outlook.draw(scene, size));
        canvas.shapes.extend(self.hud.edges(scene, size));
        canvas.add(Shape::group(tail).at(corner));

        let mut world = field::fleet::draw(scene);
        world.extend(field::ship::draw(scene, &self.effects));
        world.extend(self.effects.draw(scene));
        canvas.add(Shape::group(world).at(ink::plus(corner, self.effects.shake(scene))));

        let mut readings = self.hud.draw(scene);
        readings.extend(self.plates.draw(scene));
        readings.extend(field::passage::draw(scene));
        readings.extend(self.hud.input(scene));
        if let Some((lesson, Part::Step(step))) = scene.cockpit.tutor.class(scene.content) {
            readings.extend(lesson.steps.get(step).and_then(|(spot, _)| hud::spotlight(*spot, &self.plates)));
        }
        canvas.add(Shape::group(readings).at(corner));
        canvas
    }
}
