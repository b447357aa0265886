//! Draws and sounds the game. The comet holds its place, and everything else lies as many seconds from it as it is.

mod audio;
mod cards;
mod comet;
mod hud;
mod land;
mod night;
mod quality;
mod sky;
mod sparks;

use crate::{
    content::{Look, Tables},
    cue::Cue,
    game::{Game, Scene},
};
use keel_contracts::{
    prelude::*,
    topics::{
        canvas::{Align, Canvas, Color, Font, Point, Shape},
        display::{Display, FrameCap},
    },
};
use quality::Quality;
use sparks::Sparks;
use typing_contracts::line::LineView;

/// The part of the canvas that every window shows.
const STAGE: Point = [1280.0, 720.0];
const COMET: Point = [860.0, 290.0];
/// How far behind the comet the night is at the longest lead.
const LEASH: f32 = 720.0;
const HORIZON: f32 = 500.0;
/// How long the picture takes to come to rest after anything happens.
const SETTLING_SECONDS: f32 = 2.5;

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    seconds: f32,
    since_cue: f32,
    /// These three follow the run, smoothly: how far the comet has come and which sky shows, in skies, and the lead
    /// as a share of the longest.
    progress: f32,
    sky: f32,
    lead: f32,
    /// How far the land has gone by.
    scroll: f32,
    /// These four die away from about 1.
    thrust: f32,
    flare: f32,
    hurt: f32,
    banner: f32,
    /// How many right keys have come in a row.
    streak: u32,
    line: LineView,
    sparks: Sparks,
    quality: Quality,
}

/// One frame's picture, in the making.
struct Picture<'a> {
    shapes: Vec<Shape>,
    look: &'a Look,
    /// The window's edges, which lie outside the stage unless it has the stage's shape.
    left: f32,
    right: f32,
    top: f32,
    bottom: f32,
    /// For what sways and twinkles. With reduced motion it stands still.
    seconds: f32,
}

impl Picture<'_> {
    fn add(&mut self, shape: Shape) {
        self.shapes.push(shape);
    }

    /// A band as wide as the window.
    fn band(&self, top: f32, bottom: f32) -> Shape {
        Shape::rect([self.left - 8.0, top], [self.right - self.left + 16.0, bottom - top])
    }

    fn write(&mut self, text: impl Into<String>, at: Point, size: f32, font: Font, align: Align, color: Color) {
        self.add(Shape::text(text, at, size).font(font).align(align).color(color));
    }

    /// Text in the middle of the stage's width.
    fn centre(&mut self, text: impl Into<String>, y: f32, size: f32, font: Font, color: Color) {
        self.write(text, [STAGE[0] / 2.0, y], size, font, Align::Center, color);
    }
}

impl View {
    pub fn react(&mut self, _: &Game, cue: &Cue, stage: &mut Stage) {
        let Tables { look, sounds, .. } = stage.content();
        stage.show(audio::answer(*cue, self.streak, sounds));
        self.since_cue = 0.0;
        let (count, speed, color) = match cue {
            Cue::Launch => {
                (self.progress, self.banner, self.streak) = (0.0, 1.0, 0);
                (self.line, self.quality) = Default::default();
                (16, 220.0, look.gold)
            }
            Cue::Key | Cue::Word => {
                (self.streak, self.thrust) = (self.streak + 1, 1.0);
                (if *cue == Cue::Word { 7 } else { 2 }, 90.0, look.gold)
            }
            Cue::Bonus => {
                (self.streak, self.thrust, self.flare) = (self.streak + 1, 1.0, 0.6);
                (22, 240.0, look.line.marked)
            }
            Cue::Slip => {
                (self.streak, self.hurt) = (0, self.hurt.max(0.25));
                self.line.flinch();
                (5, 130.0, look.danger)
            }
            Cue::Gate | Cue::Won => {
                (self.flare, self.banner) = (1.0, 1.0);
                (56, 420.0, look.ink)
            }
            Cue::Caught => {
                (self.streak, self.hurt) = (0, 1.0);
                (44, 340.0, look.danger)
            }
            Cue::Lost | Cue::Choice => return,
        };
        self.sparks.burst(self.quality.sparks(count), speed, color);
    }

    pub fn draw(&mut self, game: &Game, frame: &Frame, stage: &mut Stage) {
        let (tables, delta) = (stage.content::<Tables>(), frame.delta_seconds);
        let Display { reduced_motion: is_calm, ui_scale, .. } = stage.get().unwrap_or_default();
        let is_racing = matches!(&game.scene, Scene::Flying(run) if !run.is_waiting());
        if is_racing {
            self.quality.note(delta);
        }
        self.follow(game, tables, delta, is_calm);

        let size = frame.canvas_size(STAGE);
        let [x, y] = [0, 1].map(|axis| (size[axis] - STAGE[axis]) / 2.0);
        let mut picture = Picture {
            shapes: Vec::with_capacity(512),
            look: &tables.look,
            left: -x,
            right: STAGE[0] + x,
            top: -y,
            bottom: STAGE[1] + y,
            seconds: if is_calm { 0.0 } else { self.seconds },
        };
        self.draw_world(game, tables, is_calm, &mut picture);
        let shake = if is_calm { 0.0 } else { 7.0 * self.hurt * self.hurt * (self.seconds * 70.0).sin() };
        let world = Shape::group(std::mem::take(&mut picture.shapes)).at([x + shake, y]);
        match &game.scene {
            Scene::Title => cards::title(game, &tables.rules, &mut picture),
            Scene::Flying(run) => {
                hud::draw(run, &tables.rules, &mut picture);
                hud::prompt(run, self.banner, &mut picture);
                let line = self.line.draw(&run.line, &tables.look.line, delta);
                picture.add(line.at([(STAGE[0] - LineView::SIZE[0]) / 2.0, 544.0]));
            }
            Scene::Paused(run) => {
                cards::pause(&mut picture);
                hud::draw(run, &tables.rules, &mut picture);
            }
            Scene::Over(run, outcome) => cards::ending(run, outcome, game, &tables.rules, &mut picture),
        }
        cards::menu(game, &tables.look, ui_scale).into_iter().for_each(|menu| stage.show(menu));
        stage.show(tables.look.theme.clone());
        stage.show(Canvas::new(size).with([world, Shape::group(picture.shapes).at([x, y])]));

        let is_at_rest = matches!(game.scene, Scene::Paused(_)) || self.since_cue > SETTLING_SECONDS;
        if let Some(cap) = if is_racing { self.quality.cap() } else { is_at_rest.then_some(FrameCap::IDLE) } {
            stage.show(cap);
        }
        audio::accompany(game, is_racing, tables, stage);
    }

    fn follow(&mut self, game: &Game, tables: &Tables, delta: f32, is_calm: bool) {
        let (rules, run) = (&tables.rules, game.scene.run());
        let (progress, sky, lead) = match (run, run.and_then(|run| run.chase.as_ref())) {
            (None, _) => (self.progress, 0, 0.85),
            (Some(run), None) => (0.6 * run.line.caret() as f32 / run.line.characters() as f32, 0, 1.6),
            (_, Some(chase)) if chase.lights == 0 => (chase.progress(), chase.sky_index(), -1.4),
            (_, Some(chase)) if chase.is_won() => (chase.progress() + 0.5, chase.sky_index(), 2.0),
            (_, Some(chase)) => (chase.progress(), chase.sky_index(), chase.lead_seconds() / rules.max_lead_seconds),
        };
        let toward = |from: f32, to: f32, rate: f32| from + (to - from) * (1.0 - (-rate * delta).exp());
        let flown = toward(self.progress, progress, 5.0) - self.progress;
        let drift = if is_calm { 0.0 } else { flown * span(tables) };
        let is_over = matches!(game.scene, Scene::Over(..));
        self.lead = if self.seconds == 0.0 { lead } else { toward(self.lead, lead, if is_over { 1.8 } else { 8.0 }) };
        self.sky = toward(self.sky, sky as f32, 1.6);
        self.progress += flown;
        self.scroll += drift;
        self.seconds += delta;
        self.since_cue += delta;
        self.thrust = toward(self.thrust, 0.0, 1.5);
        self.flare = toward(self.flare, 0.0, 3.0);
        self.hurt = toward(self.hurt, 0.0, 3.0);
        self.banner = (self.banner - delta / 2.4).max(0.0);
        self.sparks.fly(delta, drift);
    }

    fn draw_world(&self, game: &Game, tables: &Tables, is_calm: bool, picture: &mut Picture) {
        let air = sky::Air::at(self.sky, &tables.look);
        sky::draw(&air, self.scroll, self.quality.has_aurora(), picture);
        land::draw(&air, self.scroll, picture);
        let edge = COMET[0] - self.lead * LEASH;
        night::draw(edge, self.scroll, picture);

        let chase = game.scene.run().filter(|run| !run.is_lost()).and_then(|run| run.chase.as_ref());
        let gate = chase.map(|chase| self.progress.round().clamp(1.0, chase.skies() as f32));
        let gate = gate.map(|gate| (COMET[0] + (gate - self.progress) * span(tables), gate as usize));
        comet::gate(gate, comet::Half::Far, picture);
        if !is_calm {
            self.sparks.draw(picture);
        }
        let (flare, hurt) = if is_calm { (0.0, 0.0) } else { (self.flare, self.hurt) };
        comet::draw(self.thrust, flare, hurt, (1.0 + self.lead).clamp(0.0, 1.0), picture);
        comet::gate(gate, comet::Half::Near, picture);
        if let (Scene::Flying(_), Some(chase)) = (&game.scene, chase) {
            hud::lead(edge, chase.lead_seconds(), picture);
        }
    }
}

/// How long a sky is on the canvas.
fn span(tables: &Tables) -> f32 {
    LEASH * tables.rules.sky_seconds / tables.rules.max_lead_seconds
}

/// A star of four points.
fn glint([x, y]: Point, radius: f32) -> Shape {
    let (far, near) = (radius, 0.24 * radius);
    let points = [[0.0, -far], [near, -near], [far, 0.0], [near, near], [0.0, far], [-near, near], [-far, 0.0]];
    Shape::polygon(points.into_iter().chain([[-near, -near]]).map(|[dx, dy]| [x + dx, y + dy]))
}
