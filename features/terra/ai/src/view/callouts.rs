//! Callouts: a sound from the caller, and a small marker over its head.

use super::{PLATE, overhead};
use crate::{content::Doctrine, topics::Called};
use keel_contracts::{
    prelude::*,
    topics::canvas::{Align, Canvas, Font, Shape},
};
use terra_contracts::{Moment, Pose, ease};

const LASTS_SECONDS: f32 = 1.8;
const POPS_SECONDS: f32 = 0.15;
const FADES_SECONDS: f32 = 0.4;
/// Above the head, clear of a target's plate.
const RAISED: f32 = 44.0;
const TEXT_SIZE: f32 = 13.0;

/// Each, and its age in seconds.
#[derive(Default, Serialize, Deserialize)]
pub struct Callouts(Vec<(Called, f32)>);

impl Callouts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A cloaked caller has no pose here, and so is neither heard nor marked.
    pub fn hear(&mut self, called: &Called, stage: &mut Stage) {
        let callout = stage.content::<Doctrine>().callouts.get(&called.call);
        let Some((callout, pose)) = callout.zip(stage.row::<Pose>(called.body)) else { return };
        // Each body has a voice of its own, and a large one's is deeper.
        let voice = (0.9 + (called.body.0 % 5) as f32 * 0.05) / pose.scale().sqrt();
        stage.show(callout.sound.clone().at(pose.eye()).pitch(voice).caption(&callout.text));
        self.0.retain(|(other, _)| other.body != called.body);
        self.0.push((called.clone(), 0.0));
    }

    pub fn age(&mut self, frame: &Frame) {
        self.0.retain_mut(|(_, seconds)| {
            *seconds += if frame.paused { 0.0 } else { frame.delta_seconds };
            *seconds < LASTS_SECONDS
        });
    }

    pub fn draw(&self, moment: &Moment, canvas: &mut Canvas, stage: &mut Stage) {
        let is_still = stage.reduced_motion();
        for (called, seconds) in &self.0 {
            let place =
                moment.pose(called.body).filter(|pose| pose.is_alive()).and_then(|it| overhead(it, moment, canvas));
            let Some((place, callout)) = place.zip(stage.content::<Doctrine>().callouts.get(&called.call)) else {
                continue;
            };
            let (text, color) = (callout.text.to_uppercase(), callout.color);
            let width = text.chars().count() as f32 * TEXT_SIZE * 0.68 + 16.0;
            let marker = Shape::group([
                Shape::polygon([[0.0, -11.0], [11.0, 0.0], [0.0, 11.0], [-11.0, 0.0]]).color(color).glow(6.0),
                Shape::text(callout.sign, [0.0, 0.0], TEXT_SIZE).font(Font::Bold).align(Align::Center).color(PLATE),
                Shape::rect([-width / 2.0, -34.0], [width, 19.0]).rounded(3.0).color(PLATE),
                Shape::text(text, [0.0, -24.5], TEXT_SIZE).font(Font::Bold).align(Align::Center).color(color),
            ]);
            let size = if is_still { 1.0 } else { 0.4 + 0.6 * ease(seconds / POPS_SECONDS) };
            let opacity = ease((LASTS_SECONDS - seconds) / FADES_SECONDS);
            canvas.add(marker.scale([size; 2]).at([place.x, place.y - RAISED]).opacity(opacity));
        }
    }
}
