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
        input::{Button, Control, Key},
        scene::{Batch, Camera, Color, Instance, Light, Material, Pattern},
    },
};
use market_contracts::finery::Livery;
use terra_scenery::Turntable;

const FOV_RAD: f32 = 0.52;
/// A three-quarter view.
const START_RAD: f32 = 0.35;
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
pub struct Studio {
    pub turntable: Turntable,
    /// The height that is looked at, the distance and how far aside, on their way to the subject's.
    framing: Option<Vec3>,
}

impl Studio {
    pub fn press(&mut self, button: &Button) {
        self.turntable.press(button, [Key::KeyQ, Key::KeyE].map(|key| button.control == Control::Key(key)));
    }

    pub fn rest(&mut self) {
        self.turntable.rest();
        self.framing = None;
    }

    pub fn draw(&mut self, subject: &Subject, seconds: f32, is_still: bool, frame: &Frame, stage: &mut Stage) {
        let (size, height, distance) = match subject.shot {
            Shot::Whole(size) => (size, 0.92 * size, 4.9 * size),
            Shot::Face => (1.0, 1.63, 1.25),
            Shot::Ship { .. } => (HANGAR_SIZE, 2.3, 24.0),
        };
        let goal = vec3(height, distance, subject.aside * stage.get::<Display>().unwrap_or_default().ui_scale);
        let eased = Turntable::easing(frame, is_still);
        // The room changes size at once, so a camera that eased in from a larger one would be outside it.
        let from = self.framing.filter(|framing| framing.y < 2.0 * distance.max(4.9)).unwrap_or(goal);
        let [height, distance, aside] = self.framing.insert(from.lerp(goal, eased)).to_array();

        let round = Quat::from_rotation_y(-START_RAD - self.turntable.turn(frame));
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
