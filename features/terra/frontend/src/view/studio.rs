//! The room in which a character, an enemy or a ship is shown.
//!
//! The figure stands still, while the camera, the room and the lights go round it together. So turning it is only
//! cosmetic, and is as smooth as the frames are.

use super::{orbit::PRIORITY, ship};
use crate::{client::STUDIO, content::Look, ships::Ship};
use keel_contracts::{
    glam::{Quat, Vec3, vec3},
    prelude::*,
    topics::{
        display::Display,
        input::{Axis, Button, Control, Key, MouseButton, PadAxis, Pointer},
        scene::{Batch, Camera, Color, Instance, Light, Material, Pattern},
    },
};
use market_contracts::finery::Livery;

const FOV_RAD: f32 = 0.52;
const TURN_RAD_PER_SECOND: f32 = 2.4;
/// For a drag as long as the window is high.
const DRAG_RAD: f32 = 7.0;
const DEAD_ZONE: f32 = 0.25;
/// A three-quarter view.
const START_RAD: f32 = 0.35;
const EASE_PER_SECOND: f32 = 9.0;
/// The room is this many times larger round a ship.
const HANGAR_SIZE: f32 = 5.4;

#[derive(Clone, Copy)]
pub enum Shot<'a> {
    /// Of someone this many times an operative's size.
    Whole(f32),
    Face,
    /// One that is not owned is a silhouette.
    Ship {
        ship: &'a Ship,
        is_owned: bool,
    },
}

pub struct Subject<'a> {
    pub shot: Shot<'a>,
    /// How far right of the window's middle it stands, as a share of the window's height, at a UI scale of 1.
    pub aside: f32,
    pub color: Color,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Turntable {
    turned_rad: f32,
    /// Q and E.
    keys: [bool; 2],
    stick: f32,
    is_gripped: bool,
    pointer_x: f32,
    /// The height that is looked at, the distance and how far aside, on their way to the subject's.
    framing: Option<Vec3>,
}

impl Turntable {
    pub fn press(&mut self, button: &Button) {
        match button.control {
            Control::Key(Key::KeyQ) => self.keys[0] = button.down,
            Control::Key(Key::KeyE) => self.keys[1] = button.down,
            Control::Mouse(MouseButton::Left) => self.is_gripped = button.down,
            _ => {}
        }
    }

    pub fn drag(&mut self, pointer: &Pointer) {
        let moved = pointer.at[0] - std::mem::replace(&mut self.pointer_x, pointer.at[0]);
        if self.is_gripped {
            self.turned_rad += DRAG_RAD * moved / pointer.window[1].max(1.0);
        }
    }

    pub fn push(&mut self, axis: &Axis) {
        if axis.axis == PadAxis::RightX {
            self.stick = if axis.value.abs() > DEAD_ZONE { axis.value } else { 0.0 };
        }
    }

    pub fn rest(&mut self) {
        (self.turned_rad, self.framing) = (0.0, None);
    }

    pub fn draw(&mut self, subject: &Subject, seconds: f32, is_still: bool, frame: &Frame, stage: &mut Stage) {
        let push = self.stick + f32::from(self.keys[1]) - f32::from(self.keys[0]);
        self.turned_rad += push * TURN_RAD_PER_SECOND * frame.delta_seconds;
        let (size, height, distance) = match subject.shot {
            Shot::Whole(size) => (size, 0.92 * size, 4.9 * size),
            Shot::Face => (1.0, 1.63, 1.25),
            Shot::Ship { .. } => (HANGAR_SIZE, 2.3, 24.0),
        };
        let goal = vec3(height, distance, subject.aside * stage.get::<Display>().unwrap_or_default().ui_scale);
        let eased = if is_still { 1.0 } else { 1.0 - (-EASE_PER_SECOND * frame.delta_seconds).exp() };
        // The room changes size at once, so a camera that eased in from a larger one would be outside it.
        let from = self.framing.filter(|framing| framing.y < 2.0 * distance.max(4.9)).unwrap_or(goal);
        let [height, distance, aside] = self.framing.insert(from.lerp(goal, eased)).to_array();

        let round = Quat::from_rotation_y(-START_RAD - self.turned_rad);
        let place = |point: Vec3| STUDIO + round * point;
        let aim = vec3(-aside * 2.0 * distance * (FOV_RAD / 2.0).tan(), height, 0.0);
        let lift = if matches!(subject.shot, Shot::Ship { .. }) { 0.36 } else { 0.06 };
        let camera = Camera::looking(place(aim + vec3(0.0, lift, 1.0) * distance), place(aim));
        stage.show(camera.fov_rad(FOV_RAD).priority(PRIORITY));

        let studio = &stage.content::<Look>().studio;
        let mut environment = studio.environment;
        (environment.priority, environment.sun.toward) = (PRIORITY, round * environment.sun.toward);
        environment.sun.shadow_m *= size;
        environment.fog.half_m *= size;
        stage.show(environment);
        stage.show(Light::new(place(vec3(1.5, 2.0, -1.3) * size), subject.color, 4.0, 4.0 * size));
        stage.show(Light::new(place(vec3(1.2, 1.4, 2.2) * size), Color::WHITE, 0.9, 5.0 * size));

        let (fixed, steel) = (Instance::new(STUDIO, round).size(size), Material::new(Color::WHITE, 0.3, 0.6));
        let panels = steel.clone().pattern(Pattern::Panels { size_m: 1.1 * size });
        stage.show(Batch::one(&studio.room, fixed).material(panels).shadows(false));
        stage.show(Batch::one(&studio.trim, fixed.tint(subject.color)).shadows(false));
        if let Some(livery) = stage.get::<Livery>().filter(|_| matches!(subject.shot, Shot::Ship { .. })) {
            stage.show(Batch::one(&studio.banners, fixed).material(livery.hull));
            stage.show(Batch::one(&studio.staves, fixed).material(steel.clone()));
        }
        stage.show(Batch::one(&studio.plinth, Instance::at(STUDIO).size(size)).material(steel).shadows(false));

        if let Shot::Ship { ship, is_owned } = subject.shot {
            let (bob, sway) = ship::hover(seconds);
            let (at, rotation) = (STUDIO + Vec3::Y * (2.8 + bob), Quat::from_rotation_y(3.4) * sway);
            if is_owned {
                ship::draw(ship, at, rotation, 1.0, frame, stage);
            } else {
                stage.show(ship::hull(ship, Instance::new(at, rotation).tint(Color::hex(0x39434f)), frame));
            }
        }
    }
}
