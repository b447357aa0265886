//! The player's look and movement settings, in the settings screen's slots.

use crate::client::preferences::{AUTO_SPRINT, DEAD_ZONES, FOV, INVERT, Preferences, SENSITIVITIES, Slider};
use keel_contracts::{
    prelude::*,
    topics::ui::{Fill, Node},
};
use stock_contracts::menu::{CONTROLS_SLOT, DISPLAY_SLOT};

pub fn fill(preferences: Preferences, stage: &mut Stage) {
    let row = |slider: Slider, readout: fn(f32) -> String| {
        let value = *(slider.value)(&mut { preferences });
        Node::slider(slider.id, slider.label, value, slider.range).step(slider.step).readout(readout(value))
    };
    let fov = row(FOV, |degrees| format!("{degrees:.0}°")).tooltip("Across a picture of 16:9. A wider one sees more.");
    stage.show(Fill::new(DISPLAY_SLOT, fov));
    let controls = Node::column([Node::caption("Look and movement")])
        .with(SENSITIVITIES.map(|slider| row(slider, |factor| format!("{factor:.2}×"))))
        .with(DEAD_ZONES.map(|slider| row(slider, |share| format!("{:.0}%", share * 100.0))))
        .with([
            Node::toggle(INVERT, "Invert look", preferences.invert),
            Node::toggle(AUTO_SPRINT, "Auto Sprint", preferences.auto_sprint)
                .tooltip("Sprints whenever you push forward."),
        ]);
    stage.show(Fill::new(CONTROLS_SLOT, controls));
}
