//! The burst that marks a new level. It waits for the player to be back in the fight.

use super::ink;
use crate::{link::Milestone, look::Look, rules::Classes};
use keel_contracts::{
    prelude::*,
    topics::{
        canvas::{Align, Canvas, Color, Shape},
        display::Display,
    },
};
use std::f32::consts::TAU;
use terra_contracts::Cutaway;

const SECONDS: f32 = 4.0;
const FADE_SECONDS: f32 = 0.5;
const BURST_SECONDS: f32 = 0.9;
/// Over the HUD.
const LAYER: i32 = 50;
const HEIGHT: f32 = 720.0;
/// Between the prompt and the comms line. The card of the mission that gave the level is up too, above the reticle.
const MIDDLE: f32 = 526.0;
/// How much lower it is on a HUD that has grown all that it can, which is by a quarter, and has moved the prompt down.
const MOST_DROP: f32 = 16.0;
const HALF_WIDTH: f32 = 188.0;
const BADGE: [f32; 2] = [38.0 - HALF_WIDTH, 0.0];
const WORDS_X: f32 = 36.0;
const LINE: f32 = 21.0;

/// What has yet to be marked, and how long it has been shown. Levels that come together are marked as one.
#[derive(Default, Serialize, Deserialize)]
pub struct Flourishes(Option<(Milestone, f32)>);

impl Flourishes {
    pub fn add(&mut self, new: &Milestone) {
        let (all, age) = self.0.get_or_insert_default();
        all.level = new.level.or(all.level);
        all.subclasses.extend(&new.subclasses);
        all.tentacle_sets.extend(&new.tentacle_sets);
        *age = 0.0;
    }

    pub fn draw(&mut self, frame: &Frame, stage: &mut Stage) {
        self.0.take_if(|(_, age)| *age >= SECONDS);
        let Some((milestone, age)) = self.0.as_mut().filter(|_| !frame.paused) else { return };
        if !stage.claimants::<Cutaway>().is_empty() {
            return;
        }
        let (look, classes) = (stage.content::<Look>(), stage.content::<Classes>());
        if *age == 0.0 {
            stage.show(look.cues.levelled.clone());
        }
        *age += frame.delta_seconds;
        let (colors, gold) = (&look.colors, look.colors.gold);
        let burst = if stage.reduced_motion() { 1.0 } else { 1.0 - (1.0 - (*age / BURST_SECONDS).min(1.0)).powi(3) };
        let ray = |step: u8| {
            let (near, far) = (44.0 + 70.0 * burst, 60.0 + if step.is_multiple_of(2) { 130.0 } else { 90.0 } * burst);
            Shape::line([near, 0.0], [far, 0.0], 2.0).color(gold).rotate(f32::from(step) * TAU / 20.0)
        };
        let ring = Shape::circle([0.0; 2], 40.0 + 110.0 * burst).color(gold).stroke(3.0).glow(12.0);
        let wing = |side: f32| {
            let blade = [[6.0, -4.0], [6.0 + 90.0 * burst, 0.0], [6.0, 4.0]].map(|[x, y]| [side * (HALF_WIDTH + x), y]);
            Shape::polygon(blade).color(gold).glow(6.0)
        };
        let (number, title) =
            milestone.level.map_or(("+".to_owned(), "NEW SUBCLASS"), |level| (level.to_string(), "LEVEL UP"));
        let subclasses =
            milestone.subclasses.iter().map(|&(class, tier)| format!("{} is open", classes.subclass(class, tier)));
        let sets = milestone.tentacle_sets.iter().map(|set| format!("Tentacle Set {set} is open"));
        let mut notes: Vec<_> = subclasses.chain(sets).collect();
        notes.drain(..notes.len().saturating_sub(2));
        notes.push("Train on the Character screen".to_owned());
        let top = -(42.0 + LINE * notes.len() as f32) / 2.0;
        let card = Shape::rect([BADGE[0], top], [HALF_WIDTH - BADGE[0], -2.0 * top]).rounded(4.0);
        let note = |(note, row): (String, u8)| {
            ink::centred(note, [WORDS_X, top + 46.0 + LINE * f32::from(row)], 15.0, colors.text)
        };
        let badge = Shape::group([
            ink::ngon(6, 38.0).radial(colors.well.mix(gold, 0.35), colors.well),
            ink::ngon(6, 38.0).color(gold).stroke(2.5).glow(12.0),
            ink::bold(number, [0.0; 2], 32.0, Color::WHITE).align(Align::Center),
        ]);
        let shapes = [
            Shape::group((0..20).map(ray).chain([ring])).additive().opacity(1.0 - burst).at(BADGE),
            card.color(colors.well.fade(0.78)),
            wing(-1.0),
            wing(1.0),
            badge.scale([1.6 - 0.6 * burst; 2]).at(BADGE),
            ink::bold(title, [WORDS_X, top + 19.0], 22.0, gold).align(Align::Center),
        ];
        let whole = Shape::group(shapes.into_iter().chain(notes.into_iter().zip(0..).map(note)));
        let [width, _] = frame.canvas_size([0.0, HEIGHT]);
        let opacity = ((SECONDS - *age) / FADE_SECONDS).clamp(0.0, 1.0);
        let growth = (4.0 * (stage.get::<Display>().unwrap_or_default().ui_scale - 1.0)).clamp(0.0, 1.0);
        let middle = [width / 2.0, MIDDLE + MOST_DROP * growth];
        stage.show(Canvas::new([width, HEIGHT]).layer(LAYER).with([whole.opacity(opacity).at(middle)]));
    }
}
