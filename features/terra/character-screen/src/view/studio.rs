//! The lit set behind the screen. The doll or the weapon stands still while the camera and the set go round it, so
//! turning it is only cosmetic.

use super::{Sight, WINDOW_HEIGHT, chrome::*, doll, frame as layout, inspect};
use crate::{
    client::{STUDIO, is_bound},
    content::Studio,
    widget::{Spot, TURN},
};
use gear_contracts::{Gear, Kind, Tab, slots};
use keel_contracts::{
    glam::{Quat, Vec2, Vec3, vec2, vec3},
    prelude::*,
    topics::{
        canvas::{Canvas, Color, Shape},
        display::Display,
        input::Button,
        scene::{Batch, Camera, Instance, Light, Material, Pattern},
    },
};
use std::f32::consts::PI;
use stock_contracts::Bindings;
use terra_scenery::Turntable;

/// Over the title's and the Command Deck's.
const PRIORITY: i32 = 1100;
/// The camera is far off, since the subject is at the side of the picture.
const DISTANCE_M: f32 = 11.0;

/// A point of the subject, where that is from the top left corner of the columns, and the scale.
struct Framing {
    middle: Vec3,
    at: Vec2,
    points_per_m: f32,
    /// The side that it is first seen from.
    start_rad: f32,
}

impl Framing {
    fn of_doll(tab: Tab) -> Self {
        let start_rad = if tab == Tab::Tentacles { PI + 0.4 } else { 0.95 };
        Self { middle: Vec3::Y * 0.92, at: vec2(doll::WIDTH / 2.0, 244.0), points_per_m: 208.0, start_rad }
    }

    /// A weapon's footprint is all that says how long it is.
    fn of_item(gear: &Gear, squeeze: f32) -> Self {
        let length_m = 0.3 * f32::from(gear.footprint.0.max(gear.footprint.1));
        let (ahead, points) = if gear.kind == Kind::Gun { (0.22, 380.0) } else { (0.45, 290.0) };
        let (middle, points_per_m) = (vec3(ahead * length_m, 0.02, 0.0), points / length_m.max(0.6));
        Self { middle, at: inspect::SHOWCASE - Vec2::X * squeeze / 2.0, points_per_m, start_rad: 0.3 }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Showing {
    pub turntable: Turntable,
    /// On its way to the framing's.
    start_rad: Option<f32>,
    is_on_item: bool,
}

impl Showing {
    pub fn press(&mut self, button: &Button, bindings: &Bindings) {
        self.turntable.press(button, TURN.map(|action| is_bound(button.control, action, bindings)));
    }

    pub fn rest(&mut self) {
        self.turntable.rest();
        self.start_rad = None;
    }

    pub fn draw(&mut self, sight: Sight, display: &Display, frame: &Frame, stage: &mut Stage) {
        let item = sight.page.browsing.inspected.and_then(|id| sight.seen.gear(id));
        if std::mem::replace(&mut self.is_on_item, item.is_some()) != item.is_some() {
            self.rest();
        }
        let framing = item
            .map_or_else(|| Framing::of_doll(sight.page.browsing.tab), |gear| Framing::of_item(gear, sight.squeeze()));
        let (turned_rad, eased) = (self.turntable.turn(frame), Turntable::easing(frame, display.reduced_motion));
        let start_rad = self.start_rad.get_or_insert(framing.start_rad);
        *start_rad += (framing.start_rad - *start_rad) * eased;

        let (middle, round) = (STUDIO + framing.middle, Quat::from_rotation_y(-*start_rad - turned_rad));
        let window = sight.live.window;
        let spare = (window - vec2(layout::WIDTH, WINDOW_HEIGHT - 2.0 * layout::MARGIN)) / 2.0;
        let corner = spare.max(Vec2::splat(layout::MARGIN)) + Vec2::Y * (layout::TITLE_HEIGHT + GAP);
        let aside = (window / 2.0 - corner - framing.at) / framing.points_per_m;
        let aim = middle + round * vec3(aside.x, -aside.y, 0.0);
        let fov_rad = 2.0 * (window.y / 2.0 / framing.points_per_m / DISTANCE_M).atan();
        let camera = Camera::looking(aim + round * vec3(0.0, 0.1, 1.0) * DISTANCE_M, aim).fov_rad(fov_rad);
        stage.show(camera.priority(PRIORITY));

        let (studio, color) = (stage.content::<Studio>(), item.map_or(ACCENT, |gear| gear.quality.color()));
        let mut environment = studio.environment;
        (environment.priority, environment.sun.toward) = (PRIORITY, round * environment.sun.toward);
        stage.show(environment);
        stage.show(Light::new(middle + round * vec3(0.6, 0.5, -1.2), color, 3.0, 3.5));
        stage.show(Light::new(middle + round * vec3(1.2, 0.5, 2.2), Color::WHITE, 0.9, 5.0));

        let panels = Material::new(Color::WHITE, 0.9, 0.9).pattern(Pattern::Panels { size_m: 0.8 });
        stage.show(Batch::one(&studio.wall, Instance::new(middle, round)).material(panels).shadows(false));
        if sight.page.shows_doll() {
            stage.show(
                Batch::one(&studio.plinth, Instance::at(STUDIO))
                    .material(Material::new(Color::WHITE, 0.3, 0.6))
                    .shadows(false),
            );
            stage.show(Batch::one(&studio.trim, Instance::at(STUDIO).tint(color)).shadows(false));
            stage.show(Canvas::new(window.to_array()).layer(slots::LAYER).with(leader(sight, &camera, corner, window)));
        }
    }
}

/// A line from the slot that has the focus to its place on the doll.
fn leader(sight: Sight, camera: &Camera, corner: Vec2, window: Vec2) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for (side, column) in doll::CALLOUTS.iter().enumerate() {
        for (row, callout) in column.iter().enumerate() {
            if let Some((slot, _, point)) = callout
                && sight.page.focus == Some(Spot::Slot(*slot))
                && let Some(to) = camera.project(STUDIO + *point, window.to_array())
            {
                let from = corner + doll::anchor(side, row);
                let bend = from + Vec2::X * [16.0, -16.0][side];
                shapes.push(Shape::polyline([from.to_array(), bend.to_array(), to], 1.5).color(ACCENT));
                shapes.push(Shape::circle(to, 3.5).color(ACCENT).glow(6.0));
            }
        }
    }
    shapes
}
