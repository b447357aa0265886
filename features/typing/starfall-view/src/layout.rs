//! Where things sit. Everything is placed on a 1,280 by 720 stage in the middle of the window, and the sky fills the rest.

use keel_contracts::topics::{canvas::Point, input::Pointer};
use starfall_contracts::field::{Place, Power};

pub const STAGE: Point = [1280.0, 720.0];
pub const MIDDLE: f32 = STAGE[0] / 2.0;
/// The strip along the top ends here.
pub const STRIP: f32 = 62.0;
pub const FIELD_SIZE: Point = [1000.0, 644.0];
pub const SHIP_RADIUS: f32 = 32.0;
/// The middle of the line that shows what has been typed.
pub const INPUT_AT: Point = [MIDDLE, 578.0];
/// The corner and the size of the flight recorder's live lanes.
pub const TAIL: [Point; 2] = [[14.0, 250.0], [318.0, 150.0]];
pub const SLOT_SIZE: Point = [54.0, 64.0];

/// Where the stage's corner is on a canvas of that size.
pub fn corner(size: Point) -> Point {
    [0, 1].map(|axis| (size[axis] - STAGE[axis]) / 2.0)
}

pub fn point([x, y]: Place) -> Point {
    [MIDDLE + (x - 0.5) * FIELD_SIZE[0], 56.0 + y * FIELD_SIZE[1]]
}

/// The middle of a power-up's slot in the dock.
pub fn slot(power: Power) -> Point {
    [995.0 + 60.0 * f32::from(power as u8), 674.0]
}

pub fn slot_at(at: Point) -> Option<Power> {
    Power::ALL.into_iter().find(|power| is_within(at, slot(*power), SLOT_SIZE))
}

/// The buttons over the slots, which bring lessons back.
#[derive(Clone, Copy, PartialEq)]
pub enum Help {
    Relay,
    Index,
}

impl Help {
    pub const ALL: [Self; 2] = [Self::Relay, Self::Index];
    pub const SIZE: Point = [30.0, 22.0];

    /// Its middle.
    pub fn place(self) -> Point {
        [983.0 + 36.0 * f32::from(self as u8), 614.0]
    }

    pub fn at(at: Point) -> Option<Self> {
        Self::ALL.into_iter().find(|help| is_within(at, help.place(), Self::SIZE))
    }
}

fn is_within(at: Point, middle: Point, size: Point) -> bool {
    [0, 1].iter().all(|&axis| (middle[axis] - at[axis]).abs() < size[axis] / 2.0)
}

pub fn pointed_at(pointer: &Pointer) -> Point {
    pointer.on_canvas(STAGE)
}
