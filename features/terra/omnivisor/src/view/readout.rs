//! Everything that the seats read in one frame.

use crate::content::{Palette, Style};
use keel_contracts::{
    glam::{Vec2, Vec3, vec2},
    prelude::*,
    topics::{canvas::Color, display::Display},
};
use market_contracts::finery::{ChipTint, Nameplates};
use std::collections::BTreeMap;
use stock_contracts::{Bindings, Menu};
use terra_contracts::{
    slots::{GearPips, Objective, Prompt},
    *,
};

/// The canvas's height at a UI scale of 1, which is the UI's too.
const HEIGHT: f32 = 720.0;
/// The seats would meet on a smaller canvas.
const SMALLEST: Vec2 = vec2(1000.0, 576.0);

pub struct Readout<'a> {
    pub style: &'a Style,
    pub colors: &'a Palette,
    pub size: Vec2,
    /// The UI's points in one of the canvas's units.
    pub points_per_unit: f32,
    /// The clock for decoration, which reduced motion stops.
    pub seconds: f32,
    pub is_calm: bool,
    pub moment: Moment,
    pub is_shifting_out: bool,
    pub bodies: BTreeMap<Entity, Body>,
    pub team: Team,
    pub vitals: Vitals,
    pub energy: Energy,
    pub statuses: Statuses,
    pub loadout: Loadout,
    pub guns: Vec<GunReadout>,
    pub flow: Option<Flow>,
    pub ultimate: Option<Ultimate>,
    pub hotbar: Option<Hotbar>,
    pub vision: Option<VisionMode>,
    /// A pulse's range, and how far across it the latest is, from 0 to 1.
    pub echo: Option<(f32, f32)>,
    pub objective: Option<Objective>,
    pub prompt: Option<Prompt>,
    pub gear: GearPips,
    pub bindings: Bindings,
    pub nameplates: Nameplates,
    pub chip_tint: Option<ChipTint>,
}

impl<'a> Readout<'a> {
    pub fn of(clock_seconds: f32, frame: &Frame, stage: &mut Stage<'a, '_>) -> Option<Self> {
        fn first<C>(claims: Vec<(String, C)>) -> Option<C> {
            claims.into_iter().next().map(|(_, claim)| claim)
        }
        // A ghost wears no visor.
        let moment = Moment::of(frame, stage).filter(|moment| moment.me.body != Entity::NONE)?;
        let (me, style) = (moment.me.body, stage.content::<Style>());
        let display = stage.get::<Display>().unwrap_or_default();
        let ui_scale = display.ui_scale.clamp(0.5, 2.0);
        let size = Vec2::from(frame.canvas_size([SMALLEST.x, SMALLEST.y.max(HEIGHT / ui_scale)]));
        let bodies: BTreeMap<_, _> = stage.rows::<Body>().iter().collect();
        let echo = first(stage.claimants::<PulseEcho>()).filter(|echo| echo.range_m >= 0.1);
        Some(Self {
            style,
            colors: &style.palette,
            size,
            points_per_unit: frame.canvas_size([HEIGHT * 4.0 / 3.0, HEIGHT])[1] / ui_scale / size.y,
            seconds: if display.reduced_motion { 0.0 } else { clock_seconds },
            is_calm: display.reduced_motion,
            is_shifting_out: stage.get::<CameraRig>().is_some_and(|rig| rig.shifting_out),
            team: bodies.get(&me).map_or(Team::OPERATIVES, |body| body.team),
            vitals: stage.row(me).unwrap_or_default(),
            energy: stage.row(me).unwrap_or_default(),
            statuses: stage.row(me).unwrap_or_default(),
            loadout: stage.row(me).unwrap_or_default(),
            guns: stage.get::<GunHud>().unwrap_or_default().0,
            flow: stage.row(me),
            ultimate: stage.row(me),
            hotbar: stage.row(me),
            vision: stage.row::<Vision>(me).map(|vision| vision.mode),
            echo: echo.map(|echo| (echo.range_m, echo.pulses(stage.game_tick(), frame.alpha).fract())),
            objective: first(stage.claimants::<Objective>()).filter(|objective| objective.position.is_finite()),
            // A menu has its key.
            prompt: first(stage.claimants()).filter(|_| stage.claimants::<Menu>().is_empty()),
            gear: first(stage.claimants()).unwrap_or_default(),
            bindings: stage.get().unwrap_or_default(),
            nameplates: stage.get().unwrap_or_default(),
            chip_tint: stage.get(),
            bodies,
            moment,
        })
    }

    /// Swings from 0 to 1 and back. With reduced motion it rests at 1.
    pub fn pulse(&self, hz: f32) -> f32 {
        0.5 + 0.5 * libm::cosf(self.seconds * hz * std::f32::consts::TAU)
    }

    pub fn is_critical(&self) -> bool {
        self.moment.me.pose.is_alive() && self.vitals.now.health < self.vitals.full.health * self.style.low_share
    }

    /// The colour of the Primary's pips, which a ping brightens.
    pub fn primary(&self, is_pinged: bool) -> Color {
        self.colors.gold.mix(Color::WHITE, if is_pinged { 0.5 } else { 0.0 })
    }

    /// From the aim to the side of the picture.
    pub fn half_fov(&self) -> f32 {
        libm::atanf(libm::tanf(self.moment.camera.lens.fov_y / 2.0) * self.size.x / self.size.y)
    }

    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        self.moment.camera.project(point, self.size)
    }

    /// Where a point lies on a map that has the player in the middle and their look up, in metres.
    pub fn on_map(&self, point: Vec3) -> Vec2 {
        let (offset, look) = (point - self.moment.me.pose.position, self.moment.camera.look);
        vec2(offset.dot(look.right()), -offset.dot(look.forward()))
    }

    /// How far clockwise from straight ahead a point lies.
    pub fn bearing(&self, point: Vec3) -> f32 {
        let mapped = self.on_map(point);
        libm::atan2f(mapped.x, -mapped.y)
    }
}
