//! Draws and sounds the garden.

mod beds;
mod effects;
mod flower;
mod plant;
mod scenery;
mod screens;

use crate::{
    content::Tables,
    garden::BEDS,
    gardener::{Gardener, Scene},
    round::{Chore, Cue},
};
use effects::Effects;
use keel_contracts::{
    prelude::*,
    topics::{
        canvas::{Align, Canvas, Color, Font, Point, Shape},
        display::FrameCap,
    },
};
#[cfg(test)]
pub use plant::Species;
use typing_contracts::{garden::BLOOM, line::LineView};

/// The part of the canvas that every window shows.
const STAGE: Point = [1280.0, 720.0];
/// How long the picture takes to come to rest after anything happens.
const SETTLING_SECONDS: f32 = 2.0;
const STAGES_A_SECOND: f32 = 1.5;
/// The notes of the four stages and of the keys, as multiples of the first.
const SCALE: [f32; 5] = [1.0, 1.122, 1.26, 1.498, 1.682];

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    seconds: f32,
    since_cue: f32,
    /// Each bed's stage, on its way to the plant's.
    growth: [f32; BEDS],
    drops: usize,
    line: LineView,
    effects: Effects,
}

impl View {
    pub fn react(&mut self, _: &Gardener, cue: &Cue, stage: &mut Stage) {
        let Tables { look, sounds, .. } = stage.content();
        (self.since_cue, self.drops) = (0.0, self.drops + 1);
        self.effects.react(*cue, look);
        let (sound, note) = match *cue {
            Cue::Began => {
                self.line = LineView::default();
                (&sounds.began, 0)
            }
            Cue::Slip => {
                self.line.flinch();
                (&sounds.slip, 0)
            }
            Cue::Key => (&sounds.key, self.drops * 3),
            Cue::Word => (&sounds.word, 0),
            Cue::Grew { stage: BLOOM, .. } => (&sounds.bloomed, 0),
            Cue::Grew { stage, .. } => (&sounds.grew, stage.into()),
            Cue::Wanting { .. } => (&sounds.wanting, 0),
            Cue::Sown { .. } => (&sounds.sown, 0),
            Cue::Ended => (&sounds.ended, 0),
        };
        stage.show(sound.clone().pitch(SCALE[note % SCALE.len()]));
    }

    pub fn draw(&mut self, gardener: &Gardener, frame: &Frame, stage: &mut Stage) {
        let (Tables { rules, look, music, .. }, garden) = (stage.content(), &gardener.garden);
        let is_calm = stage.reduced_motion();
        let delta = frame.delta_seconds;
        (self.seconds, self.since_cue) = (self.seconds + delta, self.since_cue + delta);
        for (growth, bed) in self.growth.iter_mut().zip(&garden.beds) {
            let grown = bed.as_ref().map_or(0.0, |plant| plant.stage.into());
            *growth =
                if is_calm { grown } else { (*growth + STAGES_A_SECOND * delta * (1.0 + grown - *growth)).min(grown) };
        }
        let round = if let Scene::Tending(round) = &gardener.scene { Some(round) } else { None };
        let watering = round.filter(|round| round.chore == Chore::Watering);
        let watered = watering.and_then(|round| garden.bed_of(&round.line.words_ahead().first()?.text));
        self.effects.advance(watered, delta, is_calm);

        let size = frame.canvas_size(STAGE);
        let margin = [0, 1].map(|axis| (size[axis] - STAGE[axis]) / 2.0);
        let breeze = if is_calm { 0.0 } else { self.seconds };
        let mut shapes = scenery::draw(&garden.meadow, margin, breeze, look);
        shapes.extend(beds::draw(garden, &self.growth, watered, breeze, rules, look));
        shapes.extend(self.effects.draw(is_calm, look));
        let words = |text: String, y: f32, size: f32| Shape::text(text, [STAGE[0] / 2.0, y], size).align(Align::Center);
        if let Some(round) = round {
            let (heading, advice) = screens::progress(round, gardener);
            shapes.push(words(heading, 44.0, 28.0).font(Font::Bold).color(look.ink));
            shapes.push(words(advice, 698.0, 17.0).color(look.wood));
            let line = self.line.draw(&round.line, &look.line, delta);
            shapes.push(line.at([(STAGE[0] - LineView::SIZE[0]) / 2.0, 550.0]));
        } else if matches!(gardener.scene, Scene::Title) {
            shapes.push(words("Word garden".to_owned(), 66.0, 66.0).font(Font::Bold).color(look.ink));
            shapes
                .push(words("The words that trip you up, grown into flowers".to_owned(), 124.0, 20.0).color(look.ink));
        }
        stage.show(Canvas::new(size).with([Shape::group(shapes).at(margin)]));
        screens::show(gardener, self.since_cue, stage);
        stage.show(look.theme.clone());
        stage.show(music.clone());
        if frame.paused || self.since_cue > SETTLING_SECONDS {
            stage.show(FrameCap::IDLE);
        }
    }
}

/// An ellipse about the origin.
fn oval(across: f32, down: f32, color: Color) -> Shape {
    Shape::circle([0.0; 2], across).color(color).scale([1.0, down / across])
}
