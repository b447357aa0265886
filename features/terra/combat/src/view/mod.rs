//! What `combat` shows: the scene's camera, its rows in the settings screen, and its cues.

mod cues;
mod settings;

pub use cues::{Cues, Watcher};

use crate::client::Client;
use keel_contracts::{prelude::*, topics::scene};
use terra_contracts::Moment;

pub fn draw(watcher: &mut Watcher, client: &Client, frame: &Frame, stage: &mut Stage) {
    settings::fill(client.preferences, stage);
    let Some(moment) = Moment::of(frame, stage) else { return };
    let (at, rotation) = (moment.camera.placement.position, moment.camera.placement.rotation);
    stage.show(scene::Camera { at, rotation, fov_rad: moment.camera.lens.fov_y, ..scene::Camera::default() });
    stage.show(scene::Grab);
    if !frame.paused {
        watcher.watch(&moment, stage);
    }
}
