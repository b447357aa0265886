//! Feeds the mapper, keeps the player's rebindings, and publishes the controls in force.

use crate::{
    layout::Layout,
    mapper::{Mapper, NOW},
    stack::{self, Stack},
};
use keel_contracts::{
    RecordError,
    prelude::*,
    topics::{
        Tone,
        input::{Axis, Button, Control},
    },
};
use std::collections::BTreeSet;
use stock_contracts::{Bindings, Bound, BoundAction, BoundContext, Contexts, Device, Held, InputAction, Rebind};

const LAYOUT_KEY: &str = "labels";

/// The player's controls for one action, under its id. It outlasts the feature that claimed it.
#[derive(Serialize, Deserialize)]
struct Rebinding {
    controls: Vec<Control>,
}

impl Record for Rebinding {
    const COLLECTION: &str = "rebindings";
}

#[derive(Default, Serialize, Deserialize)]
pub struct InputMap {
    pub mapper: Mapper,
    pub layout: Layout,
    device: Device,
    rebound: BTreeSet<String>,
    /// The first clash between claims, once it has been reported.
    clash: Option<String>,
    published: Held,
}

impl InputMap {
    pub fn start(&mut self, ctx: &mut Ctx) {
        self.layout.labels = ctx.load(LAYOUT_KEY).ok().flatten().unwrap_or_default();
        ctx.set(&self.published);
        self.publish(ctx);
    }

    pub fn restack(&mut self, claims: Vec<(String, Contexts)>, ctx: &mut Ctx) {
        let (mut stack, clashes) = Stack::new(claims);
        let clash = clashes.into_iter().next();
        if let Some(clash) = clash.as_ref().filter(|_| clash != self.clash) {
            log::warn!("{clash}");
            ctx.send(Toast::new(clash).tone(Tone::Warning));
        }
        self.clash = clash;
        self.rebound.clear();
        for action in stack.0.iter_mut().flat_map(|(_, context)| &mut context.actions) {
            match ctx.load::<Rebinding>(&action.id) {
                Ok(Some(rebinding)) => {
                    action.bindings = rebinding.controls;
                    self.rebound.insert(action.id.clone());
                }
                Ok(None) => {}
                Err(why) => log::warn!("the rebinding of {:?} is not used: {why}", action.id),
            }
        }
        ctx.send_all(&self.mapper.restack(stack));
        self.publish(ctx);
    }

    pub fn rebind(&mut self, rebind: &Rebind, ctx: &mut Ctx) {
        let claims = ctx.claimants();
        if let Err(why) = self.remember(rebind, &Stack::new(claims.clone()).0, ctx) {
            ctx.send(Toast::new(format!("The controls were not changed: {why}")).tone(Tone::Error));
        }
        self.restack(claims, ctx);
    }

    /// Controls that equal the defaults leave no record, so they follow the game's later defaults.
    fn remember(&self, rebind: &Rebind, defaults: &Stack, ctx: &mut Ctx) -> Result<(), RecordError> {
        let Rebind::Set { action, controls } = rebind else {
            return self.rebound.iter().try_for_each(|id| ctx.erase::<Rebinding>(id));
        };
        let mut controls = controls.clone();
        stack::tidy(&mut controls);
        let by_device = |controls: &[Control]| controls.iter().partition::<Vec<Control>, _>(|control| control.is_pad());
        match defaults.action(action) {
            Some(default) if by_device(&default.bindings) == by_device(&controls) => ctx.erase::<Rebinding>(action),
            _ => ctx.save(action, &Rebinding { controls }),
        }
    }

    pub fn button(&mut self, button: &Button, ctx: &mut Ctx) {
        let relabelled = button.down && matches!(button.control, Control::Key(key) if self.layout.press(key));
        if relabelled && let Err(why) = ctx.save(LAYOUT_KEY, &self.layout.labels) {
            log::warn!("the keyboard's labels were not saved: {why}");
        }
        // A release counts too, since it is all that is heard of a press that works a menu.
        let device = Device::of(button.control);
        if std::mem::replace(&mut self.device, device) != device || relabelled {
            self.publish(ctx);
        }
        // A stick's directions follow its axis instead, where each action has its own dead zone.
        if !matches!(button.control, Control::Plus(_) | Control::Minus(_)) {
            ctx.send_all(&self.mapper.work(button.control, button.pad, button.down.into(), button.sub_tick));
        }
    }

    pub fn axis(&mut self, axis: &Axis, ctx: &mut Ctx) {
        let (plus, minus) = (Control::Plus(axis.axis), Control::Minus(axis.axis));
        let (toward, away) = if axis.value < 0.0 { (minus, plus) } else { (plus, minus) };
        ctx.send_all(&self.mapper.work(away, axis.pad, 0.0, NOW));
        ctx.send_all(&self.mapper.work(toward, axis.pad, axis.value.abs().clamp(0.0, 1.0), NOW));
    }

    pub fn tick(&mut self, ctx: &mut Ctx) {
        self.layout.end_tick();
        let (events, held) = self.mapper.tick();
        ctx.send_all(&events);
        if held != self.published {
            ctx.set(&held);
            self.published = held;
        }
    }

    fn publish(&self, ctx: &mut Ctx) {
        let contexts = self.mapper.stack().0.iter().map(|(id, context)| BoundContext {
            id: id.clone(),
            label: context.label.clone(),
            active: context.active,
            actions: context.actions.iter().map(|action| self.describe(action)).collect(),
        });
        ctx.set(&Bindings { device: self.device, contexts: contexts.collect() });
    }

    fn describe(&self, action: &InputAction) -> BoundAction {
        let bound = |&control: &Control| Bound { control, label: self.layout.label(control) };
        BoundAction {
            id: action.id.clone(),
            label: action.label.clone(),
            trigger: action.trigger,
            with: action.with.clone(),
            controls: action.bindings.iter().map(bound).collect(),
            rebound: self.rebound.contains(&action.id),
        }
    }
}
