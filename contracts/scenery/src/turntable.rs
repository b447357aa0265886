//! Turning what is on show, by two keys, the right stick or a drag.

use keel_contracts::{
    prelude::*,
    topics::input::{Axis, Button, Control, MouseButton, PadAxis, Pointer},
};

const TURN_RAD_PER_SECOND: f32 = 2.4;
/// For a drag as long as the window is high.
const DRAG_RAD: f32 = 8.0;
const DEAD_ZONE: f32 = 0.25;
const EASE_PER_SECOND: f32 = 9.0;

/// How far the player has turned a preview. It is cosmetic, so it belongs to a view.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Turntable {
    turned_rad: f32,
    /// Left and right.
    keys: [bool; 2],
    stick: f32,
    is_gripped: bool,
    pointer_x: f32,
}

impl Turntable {
    /// `turns` is whether this button is one that turns it left, and right.
    pub fn press(&mut self, button: &Button, turns: [bool; 2]) {
        if button.control == Control::Mouse(MouseButton::Left) {
            self.is_gripped = button.down;
        }
        for (is_down, _) in self.keys.iter_mut().zip(turns).filter(|(_, turns)| *turns) {
            *is_down = button.down;
        }
    }

    /// Follows the pointer while the left button is held.
    pub fn drag(&mut self, pointer: &Pointer) {
        let moved = pointer.at[0] - std::mem::replace(&mut self.pointer_x, pointer.at[0]);
        if self.is_gripped {
            self.turned_rad += DRAG_RAD * moved / pointer.window[1].max(1.0);
        }
    }

    /// Follows the right stick.
    pub fn push(&mut self, axis: &Axis) {
        if axis.axis == PadAxis::RightX {
            self.stick = if axis.value.abs() > DEAD_ZONE { axis.value } else { 0.0 };
        }
    }

    /// Goes back to its first side, and forgets keys whose release it might not hear.
    pub fn rest(&mut self) {
        (self.turned_rad, self.keys) = (0.0, [false; 2]);
    }

    /// Runs for a frame, and returns how far round it is, in radians.
    pub fn turn(&mut self, frame: &Frame) -> f32 {
        let push = self.stick + f32::from(self.keys[1]) - f32::from(self.keys[0]);
        self.turned_rad += push * TURN_RAD_PER_SECOND * frame.delta_seconds;
        self.turned_rad
    }

    /// The share of the way to a new framing that a preview's camera goes in a frame.
    pub fn easing(frame: &Frame, reduced_motion: bool) -> f32 {
        if reduced_motion { 1.0 } else { 1.0 - libm::expf(-EASE_PER_SECOND * frame.delta_seconds) }
    }
}
