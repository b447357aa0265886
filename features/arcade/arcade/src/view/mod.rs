//! Draws the cabinets of the area, and takes the camera to the one that is in use.

mod cabinet;
mod cards;

use crate::{
    content::{Cabinet, Hall, Model},
    framing,
    patron::{Patron, Turn},
};
use cabinet::Picture;
use keel_contracts::{
    glam::{FloatExt, Vec3},
    prelude::*,
    topics::{
        display::{Display, FrameCap},
        scene::Camera,
    },
};
use stock_contracts::{Bindings, Menu};
use terra_contracts::{Moment, Placement, ease};

/// Through so narrow a lens, whatever the player holds is out of the picture.
const STOWED_FOV_RAD: f32 = 0.01;
/// How long the invitation takes to flash once.
const FLASH_SECONDS: f32 = 1.4;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// The cabinet that the camera is at, or is on its way to or from.
    subject: Option<String>,
    /// From 0 at the player's own eye to 1 at the screen.
    closeness: f32,
    /// From 0 as a game starts to 1 when the tube is fully on.
    warmth: f32,
    was_in_use: bool,
    flash_seconds: f32,
}

impl View {
    pub fn draw(&mut self, patron: &Patron, frame: &Frame, stage: &mut Stage) {
        let Some(moment) = Moment::of(frame, stage) else { return *self = Self::default() };
        let (hall, display) = (stage.content::<Hall>(), stage.get::<Display>());
        let is_calm = display.as_ref().is_some_and(|display| display.reduced_motion);
        // In third person the camera would glide through the player's own head, so it cuts.
        let cuts = is_calm || !moment.camera.is_first_person();
        self.advance(patron, &hall.model, cuts, frame.delta_seconds, stage);

        let here = hall.cabinets.iter().filter(|(_, cabinet)| Some(&cabinet.area) == patron.area.as_ref());
        for (id, cabinet) in here {
            let is_subject = self.subject.as_deref() == Some(id);
            let picture = match &patron.turn {
                Some(turn) if is_subject && turn.has_started() => Picture::Game { warmth: ease(self.warmth) },
                _ => Picture::Attract { is_calm, is_inviting: is_calm || self.flash_seconds < FLASH_SECONDS * 0.7 },
            };
            cabinet::draw(id, cabinet, hall, picture, frame, stage);
            if is_subject {
                stage.show(camera(&moment, cabinet, &hall.model, ease(self.closeness), frame));
            }
        }

        let Some(cabinet) = patron.cabinet.as_ref().and_then(|id| hall.cabinets.get(id)) else { return };
        let (menus, bindings) = (stage.claimants::<Menu>().len(), stage.get::<Bindings>().unwrap_or_default());
        match &patron.turn {
            None if menus == 0 && self.subject.is_none() => {
                stage.show(cards::about(cabinet, bindings.device, patron.out_of_order == patron.cabinet))
            }
            Some(turn) if turn.is_paused => {
                stage.show(cards::paused(cabinet, bindings.device, display.is_some()));
                if frame.paused {
                    stage.show(FrameCap::IDLE);
                }
            }
            Some(_) if menus == 1 => stage.show(cards::way_out(&bindings.menu_label())),
            _ => {}
        }
    }

    fn advance(&mut self, patron: &Patron, model: &Model, cuts: bool, seconds: f32, stage: &mut Stage) {
        let is_in_use = patron.turn.is_some();
        if std::mem::replace(&mut self.was_in_use, is_in_use) != is_in_use {
            stage.show(if is_in_use { &model.start } else { &model.stop }.clone());
        }
        let step = if cuts { 1.0 } else { seconds / model.shot.glide_seconds.max(0.001) };
        self.closeness = (self.closeness + if is_in_use { step } else { -step }).clamp(0.0, 1.0);
        let is_on = patron.turn.as_ref().is_some_and(Turn::has_started);
        self.warmth = if is_on { (self.warmth + 2.0 * step).min(1.0) } else { 0.0 };
        if is_in_use {
            self.subject.clone_from(&patron.cabinet);
        } else if self.closeness == 0.0 {
            self.subject = None;
        }
        self.flash_seconds = (self.flash_seconds + seconds) % FLASH_SECONDS;
    }
}

/// On the way from the player's own camera to one that is square on to a screen.
fn camera(moment: &Moment, cabinet: &Cabinet, model: &Model, closeness: f32, frame: &Frame) -> Camera {
    let (own, distance_m) = (Camera::default(), framing::distance_m(model, frame.size.into()));
    let screen = model.screen.place(cabinet);
    let close = Placement::new(screen.point(Vec3::Z * distance_m), screen.rotation);
    let Placement { position: at, rotation } = moment.camera.placement.lerp(close, closeness);
    Camera {
        at,
        rotation,
        fov_rad: moment.camera.lens.fov_y.lerp(model.shot.fov_deg.to_radians(), closeness),
        first_person_fov_rad: own.first_person_fov_rad.lerp(STOWED_FOV_RAD, (closeness * 3.0).min(1.0)),
        near_m: own.near_m.lerp(distance_m - model.shot.clear_m, closeness.powi(4)),
        priority: 1,
    }
}
