//! The half that asks and shows: it reads the controls, predicts the player and carries the camera.

mod aim;
mod controls;
mod ghost;
mod prediction;
pub mod preferences;
mod rig;
mod trails;

pub use prediction::Deed;

use crate::{
    arena::{Arena, Site},
    authority::{Stepped, Verdict},
    content::Rules,
    motion::{Course, ledge},
    targets::{Target, Targets},
};
use aim::Aim;
use controls::Controls;
use keel_contracts::{
    glam::{Vec2, Vec3},
    prelude::*,
    topics::{
        input::Pointer,
        net::{Corrected, Playout},
        ui::UiAction,
    },
};
use prediction::Prediction;
use preferences::Preferences;
use realm_contracts::Drift;
use rig::{Rig, Shoot};
use stock_contracts::{ActionEvent, Contexts, Held, Playing, RestoreDefaults};
use terra_contracts::{
    AimAssist, Body, CameraRig, ChooseStance, Crowd, Hit, Kick, Loadout, Me, Pose, Seen, StickCapture, Tuning, Zoom,
    combat::Step,
    slots::{Interacted, Prompt},
};
use trails::{LONGEST_GLIDE_M, Trails};

#[derive(Default, Serialize, Deserialize)]
pub struct Client {
    pub controls: Controls,
    pub preferences: Preferences,
    pub site: Site,
    pub tuning: Tuning,
    pub on_pad: bool,
    /// Whether something else has the screen, and the controls do nothing.
    pub is_cut_away: bool,
    /// Whether the prompt that is shown is for Interact.
    can_interact: bool,
    aim: Aim,
    rig: Rig,
    prediction: Option<Prediction>,
    /// Where the camera is, while the player is a ghost.
    #[serde(default)]
    ghost_eye: Option<Vec3>,
    pub trails: Trails,
    /// The authority's tick that the crowd was last moved on to.
    shown_tick: u64,
    /// Everyone else, in the tick that the player sees.
    pub targets: Targets,
}

/// The prompt that is shown, if it is for Interact.
fn offered(prompts: Vec<(String, Prompt)>) -> Option<Prompt> {
    prompts.into_iter().next().map(|(_, prompt)| prompt).filter(|prompt| prompt.action == Prompt::INTERACT)
}

impl Client {
    pub fn load(&mut self, ctx: &mut Ctx) {
        let rules = ctx.content::<Rules>();
        ctx.claim(&rules.catalogue());
        ctx.claim(&rules.dials());
        self.preferences.load(ctx);
        self.claim_controls(ctx);
    }

    fn claim_controls(&self, ctx: &mut Ctx) {
        let mut contexts = ctx.content::<Contexts>().clone();
        self.preferences.set_dead_zones(&mut contexts);
        for context in contexts.0.values_mut() {
            let is_interact = context.actions.iter().any(|action| action.id == Prompt::INTERACT);
            context.active &= !self.is_cut_away && (self.can_interact || !is_interact);
        }
        ctx.claim(&contexts);
        ctx.claim_or_release((!self.is_cut_away).then_some(Playing));
    }

    pub fn edit_preferences(&mut self, action: &UiAction, ctx: &mut Ctx) {
        if self.preferences.edit(action, ctx) {
            self.claim_controls(ctx);
        }
    }

    pub fn restore_preferences(&mut self, request: &RestoreDefaults, ctx: &mut Ctx) {
        self.preferences.restore(request, ctx);
        self.claim_controls(ctx);
    }

    pub fn cut_away(&mut self, is_cut_away: bool, ctx: &mut Ctx) {
        if std::mem::replace(&mut self.is_cut_away, is_cut_away) != is_cut_away {
            self.controls = Controls::default();
            self.claim_controls(ctx);
        }
    }

    pub fn prompt(&mut self, prompts: Vec<(String, Prompt)>, ctx: &mut Ctx) {
        let can_interact = offered(prompts).is_some();
        if std::mem::replace(&mut self.can_interact, can_interact) != can_interact {
            self.claim_controls(ctx);
        }
    }

    pub fn action(&mut self, event: &ActionEvent, ctx: &mut Ctx) {
        if event.triggered(Prompt::INTERACT)
            && let Some(prompt) = offered(ctx.claimants())
        {
            ctx.send(Interacted(prompt));
        }
        self.controls.hear(event, ctx.game_tick(), &ctx.cache::<Rules>(&self.tuning).movement);
    }

    pub fn choose_stance(&mut self, &ChooseStance(choice): &ChooseStance, _: &mut Ctx) {
        if !self.is_cut_away {
            self.controls.choose(choice);
        }
    }

    pub fn pointer(&mut self, pointer: &Pointer, ctx: &mut Ctx) {
        if !self.is_cut_away && ctx.claimants::<stock_contracts::Menu>().is_empty() {
            self.aim.mouse(pointer.motion.into(), self.per_count(ctx.content()));
            self.controls.wheel(pointer.wheel[1]);
        }
    }

    fn per_count(&self, rules: &Rules) -> Vec2 {
        self.preferences.look_signs() * rules.feel.radians_per_count * self.preferences.mouse_sensitivity
            / self.rig.zoom()
    }

    /// Takes in the authority's word, then runs this tick's input ahead of it.
    pub fn think(&mut self, ctx: &mut Ctx) {
        let Some((body, verdict)) = ctx.rows::<Verdict>().iter().next() else { return self.lose_body(ctx) };
        self.ghost_eye = None;
        let (rules, arena) = (ctx.cache::<Rules>(&self.tuning), ctx.cache::<Arena>(&self.site));
        let loadout = ctx.row::<Loadout>(body).unwrap_or_default();
        let was_placed =
            self.prediction.as_ref().is_none_or(|known| known.body != body || known.placed != verdict.placed.0);
        if was_placed {
            (self.aim, self.rig) = (Aim::toward(verdict.placed.1), Rig::default());
        }
        let seen_tick = self.follow_crowd(body, was_placed, ctx);
        let course = Course { arena: &arena, rules: &rules.movement, crowd: &self.targets, me: body };
        let prediction = self.prediction.get_or_insert_default();
        if prediction.reconcile(body, &verdict, &loadout, course, was_placed) {
            ctx.send(Corrected);
        }

        let held = ctx.get::<Held>().unwrap_or_default();
        let stick = controls::look_stick(&held);
        let assists = if self.on_pad { ctx.claimants::<AimAssist>() } else { Vec::new() };
        let turning = if ctx.claimants::<StickCapture>().is_empty() { stick } else { Default::default() };
        let rate = -self.preferences.look_signs() * self.preferences.stick_sensitivity / self.rig.zoom();
        self.aim.tick(
            turning * turning.length().min(1.0) * rate,
            assists.iter().map(|(_, assist)| assist),
            &rules.feel,
        );

        let input = self.controls.read(
            &held,
            self.aim.look,
            &prediction.motion.pose,
            self.preferences.auto_sprint,
            course.rules,
        );
        let sequence = prediction.step(input, &loadout, course, ctx.game_tick());
        ctx.send(Step { sequence, input, seen_tick });
        ctx.send(Stepped { step: (body, sequence), motion: prediction.motion });
        let pose = prediction.motion.pose;
        let can_vault = prediction.motion.is_free() && ledge(&pose, course).is_some();
        ctx.set(&Me { body, pose, seen_tick, stick, on_pad: self.on_pad, can_vault });
    }

    fn lose_body(&mut self, ctx: &mut Ctx) {
        let had_body = self.prediction.take().is_some();
        if had_body {
            self.rig = Rig::default();
        }
        if let Some((_, drift)) = ctx.claimants::<Drift>().pop() {
            self.drift(&drift, ctx);
        } else if self.ghost_eye.take().is_some() || had_body {
            ctx.unset::<Me>();
            ctx.unset::<Crowd>();
            ctx.unset::<CameraRig>();
        }
    }

    /// The player's own pose is as it was, until [`present`](Self::present) moves it on. Returns the tick that
    /// the player sees, which is where the others glide from.
    fn follow_crowd(&mut self, me: Entity, was_placed: bool, ctx: &mut Ctx) -> u64 {
        let last = ctx.get::<Crowd>().unwrap_or_default().0;
        let follow = |(body, now): (Entity, Pose)| {
            let before = last.binary_search_by_key(&body, |seen| seen.body).ok().map(|index| last[index].now);
            let glides = |before: &Pose| {
                if body == me { !was_placed } else { before.position.distance(now.position) < LONGEST_GLIDE_M }
            };
            let before = before.filter(glides).unwrap_or(now);
            Seen { body, before, now: if body == me { before } else { now } }
        };
        let (tick, poses) = self.trails.show(ctx.get().map_or(u64::MAX, |Playout { tick }| tick));
        let crowd = Crowd(poses.map(follow).collect());
        let others = crowd.0.iter().filter(|seen| seen.body != me && seen.now.is_alive());
        self.targets = others
            .filter_map(|seen| Some(Target::of(seen.body, ctx.row::<Body>(seen.body)?.team, &seen.before)))
            .collect();
        ctx.set(&crowd);
        std::mem::replace(&mut self.shown_tick, tick).min(tick)
    }

    /// Shows the tick, after the other features have added their lunges and recoil to it.
    pub fn present(&mut self, ctx: &mut Ctx) {
        let (Some(prediction), Some(mut crowd)) = (&self.prediction, ctx.get::<Crowd>()) else { return };
        let (rules, arena, pose) = (ctx.content::<Rules>(), ctx.cache::<Arena>(&self.site), prediction.shown());
        crowd.0.iter_mut().filter(|seen| seen.body == prediction.body).for_each(|seen| seen.now = pose);
        ctx.set(&crowd);
        let shoot = Shoot {
            pose: &pose,
            motion: &prediction.motion,
            arena: &arena,
            feel: &rules.feel,
            fov_y: self.preferences.fov_y(),
            zoom: ctx.claimants::<Zoom>().iter().map(|(_, zoom)| zoom.0).fold(1.0, f32::max).min(20.0),
            is_calm: ctx.reduced_motion(),
        };
        let (before, now) = self.rig.tick(&shoot);
        let (look, glide, shifting_out) = (self.aim.look, self.aim.glide, prediction.motion.is_shifting_out());
        ctx.set(&CameraRig { before, now, look, glide, per_count: self.per_count(rules), shifting_out });
    }

    pub fn foresee(&mut self, deed: Deed, ctx: &mut Ctx) {
        let Some(prediction) = &mut self.prediction else { return };
        prediction.foresee(deed, ctx.game_tick());
        if let Some(me) = ctx.get::<Me>() {
            ctx.set(&Me { pose: prediction.motion.pose, ..me });
        }
    }

    pub fn kick(&mut self, kick: &Kick, _: &mut Ctx) {
        if (kick.aim.yaw + kick.aim.pitch + kick.recovery + kick.shake + kick.hand.map_or(0.0, |(_, back)| back))
            .is_finite()
        {
            self.aim.kick(kick);
            self.rig.kick(kick);
        }
    }

    pub fn flinch(&mut self, hit: &Hit, ctx: &mut Ctx) {
        if self.prediction.as_ref().is_some_and(|prediction| prediction.body == hit.target) {
            self.kick(&Kick { shake: (0.25 + hit.amount / 120.0).min(0.8), ..Kick::default() }, ctx);
        }
    }
}
