//! The controls on screen, for the device in the player's hands.

use super::{
    camera::{HUD_HEIGHT, SAFE_SIZE},
    lettering::{TEXT, caption, centred, panel, plain, shrunk, strong, width},
    scene::{NIGHT, Scene},
    score_table,
};
use crate::pilot::{
    self, DOWN, FACE_FRONT, FIRE, HYPERSPACE, LEFT, REVERSE, RIGHT, SMART_BOMB, THRUST, TURN_LEFT, TURN_RIGHT, UP,
};
use keel_contracts::topics::canvas::{Color, Shape};
use raid_contracts::Craft;
use stock_contracts::{Bindings, Contexts, Device, menu};

/// How long into a game the controls stay up.
const REMINDER_S: f32 = 10.0;

const ROWS: [(&[&str], &str); 8] = [
    (&[UP, LEFT, DOWN, RIGHT], "Fly"),
    (&[FIRE], "Fire"),
    (&[FACE_FRONT], "Face front"),
    (&[TURN_LEFT, TURN_RIGHT], "Turn"),
    (&[SMART_BOMB], "Smart bomb"),
    (&[HYPERSPACE], "Hyperspace"),
    (&[THRUST], "Thrust"),
    (&[REVERSE], "Reverse"),
];

/// Key caps, and what they do.
pub struct Hint(pub Vec<String>, pub &'static str);

pub struct Legend {
    pub device: Device,
    hints: Vec<Hint>,
}

impl Legend {
    /// With no `bindings`, it shows the defaults.
    pub fn new(craft: &Craft, defaults: &Contexts, bindings: Option<Bindings>, device: Option<Device>) -> Self {
        let device = device.or(bindings.as_ref().map(|bindings| bindings.device)).unwrap_or_default();
        let label = |id: &&str| match &bindings {
            Some(bindings) => bindings.action(id)?.on(device).next().map(|bound| bound.label.clone()),
            None => {
                let action =
                    defaults.0.values().flat_map(|context| &context.actions).find(|action| action.id == *id)?;
                action.bindings.iter().find(|control| Device::of(**control) == device).map(|control| control.label())
            }
        };
        let has_bombs = craft.smart_bombs > 0 || craft.awards.is_some_and(|awards| awards.smart_bombs > 0);
        let offered = ROWS.iter().filter(|(ids, _)| pilot::can(craft, ids[0]) && (ids[0] != SMART_BOMB || has_bombs));
        let hints = offered.map(|(ids, meaning)| Hint(merged(ids.iter().filter_map(label).collect()), meaning));
        let pause = Hint(vec![menu::CONTROLS[device as usize].label()], "Pause");
        Self { device, hints: hints.filter(|hint| !hint.0.is_empty()).chain([pause]).collect() }
    }

    /// A panel from the origin, as large as the high scores'.
    pub fn card(&self, accent: Color) -> Shape {
        let mut shapes = vec![panel(score_table::SIZE, accent), caption("CONTROLS", [22.0, 26.0]).color(accent)];
        let pitch = (240.0 / self.hints.len() as f32).min(38.0);
        for (index, Hint(keys, meaning)) in self.hints.iter().enumerate() {
            let (y, (caps, wide)) = (48.0 + pitch * (index as f32 + 0.5), caps(keys));
            let scale = (128.0 / wide).min(1.0);
            shapes.push(plain(*meaning, [22.0, y], shrunk(meaning, 17.0, 104.0)));
            shapes.push(caps.scale([scale; 2]).at([score_table::SIZE[0] - 22.0 - wide * scale, y]));
        }
        Shape::group(shapes)
    }

    /// A strip under the instruments, as a game begins.
    pub fn reminder(&self, scene: &Scene) -> Option<Shape> {
        let left_s = REMINDER_S - scene.state.frame as f32 / scene.def.hz as f32;
        let at = [scene.camera.size[0] / 2.0, HUD_HEIGHT + 26.0];
        (left_s > 0.0).then(|| strip(&self.hints, SAFE_SIZE[0] - 48.0).at(at).opacity(left_s))
    }
}

/// Hints in a row that is centred on the origin, and no wider than `room`.
pub fn strip(hints: &[Hint], room: f32) -> Shape {
    const GAP: f32 = 20.0;
    let (mut shapes, mut x) = (Vec::new(), 0.0);
    for Hint(keys, meaning) in hints {
        let (caps, wide) = caps(keys);
        shapes.extend([caps.at([x, 0.0]), plain(*meaning, [x + wide + 8.0, 0.0], 15.0)]);
        x += wide + 8.0 + width(meaning, 15.0) + GAP;
    }
    Shape::group(shapes).at([((GAP - x) / 2.0).round(), 0.0]).scale([(room / x).min(1.0); 2])
}

/// The four directions of one stick are one cap.
fn merged(labels: Vec<String>) -> Vec<String> {
    let stem = |label: &str| label.strip_suffix(['←', '→', '↑', '↓']).map(|stem| stem.trim().to_owned());
    let shared = labels.first().and_then(|first| stem(first)).filter(|stem| !stem.is_empty() && labels.len() == 4);
    match shared.filter(|shared| labels.iter().all(|label| stem(label).as_ref() == Some(shared))) {
        Some(shared) => vec![shared],
        None => labels,
    }
}

/// Key caps from the origin rightward, and their width.
fn caps(keys: &[String]) -> (Shape, f32) {
    const GAP: f32 = 4.0;
    let (mut shapes, mut x) = (Vec::new(), 0.0);
    for key in keys {
        let wide = (width(key, 14.0) + 16.0).max(26.0).round();
        let cap = Shape::rect([x, -12.0], [wide, 24.0]).rounded(5.0);
        shapes.extend([cap.clone().color(NIGHT.mix(TEXT, 0.14)), cap.stroke(1.0).color(TEXT.fade(0.45))]);
        shapes.push(centred(strong(key, [x + wide / 2.0, 0.0], 14.0)));
        x += wide + GAP;
    }
    (Shape::group(shapes), x - GAP)
}
