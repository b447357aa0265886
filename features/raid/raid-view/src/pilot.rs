//! The player's actions, and what they ask of the craft.

use keel_contracts::{
    prelude::*,
    topics::input::{Button, Control, Pad},
};
use raid_contracts::{Craft, Definition, Facing, Facings, RaidInput, Side, ThrustMode};
use std::collections::BTreeSet;
use stock_contracts::{Contexts, Device, Held};

pub const UP: &str = "raid.up";
pub const LEFT: &str = "raid.left";
pub const DOWN: &str = "raid.down";
pub const RIGHT: &str = "raid.right";
pub const FIRE: &str = "raid.fire";
pub const SMART_BOMB: &str = "raid.smart-bomb";
pub const HYPERSPACE: &str = "raid.hyperspace";
pub const FACE_FRONT: &str = "raid.face-front";
pub const TURN_LEFT: &str = "raid.turn-left";
pub const TURN_RIGHT: &str = "raid.turn-right";
pub const THRUST: &str = "raid.thrust";
pub const REVERSE: &str = "raid.reverse";

/// Whether an action does anything for this craft.
pub fn can(craft: &Craft, action: &str) -> bool {
    match action {
        FIRE => craft.weapons.side.or(craft.weapons.forward).is_some(),
        SMART_BOMB => craft.max_smart_bombs > 0,
        HYPERSPACE => craft.hyperspace.is_some(),
        FACE_FRONT | TURN_LEFT | TURN_RIGHT => craft.facings == Facings::Three,
        THRUST => craft.thrust_mode == ThrustMode::Facing,
        REVERSE => craft.facings == Facings::Two,
        _ => true,
    }
}

/// Offers the player only what the craft can do.
pub fn claim_controls(ctx: &mut Ctx) {
    let Some(definition) = ctx.get::<Definition>() else { return ctx.release::<Contexts>() };
    let mut contexts = ctx.content::<Contexts>().clone();
    contexts.0.values_mut().for_each(|context| context.actions.retain(|action| can(&definition.craft, &action.id)));
    ctx.claim(&contexts);
}

#[derive(Default, Serialize, Deserialize)]
pub struct Hands {
    /// The device that was last used or plugged in, once one has been. A menu keeps its presses to itself, so
    /// on the title a new pad is the only sign of a player who holds one.
    pub device: Option<Device>,
    down: BTreeSet<Control>,
    /// The controls that went down in this tick.
    tapped: BTreeSet<Control>,
    /// The buttons that the raid was last told are held.
    sent: BTreeSet<String>,
    /// Presses that wait a tick, for the raid to see the release before them.
    owed: BTreeSet<String>,
    /// The way that the player last steered.
    heading: Side,
    was_facing_front: bool,
}

impl Hands {
    pub fn press(&mut self, button: &Button) {
        self.device = Some(Device::of(button.control));
        if button.down {
            self.down.insert(button.control);
            self.tapped.insert(button.control);
        } else {
            self.down.remove(&button.control);
        }
    }

    pub fn plug(&mut self, pad: &Pad) {
        self.device = Some(if pad.plugged { Device::Pad } else { Device::Keyboard });
    }

    pub fn end_tick(&mut self) {
        self.tapped.clear();
    }

    /// The actions under their default controls, for when nothing maps input.
    pub fn unmapped(&self, contexts: &Contexts) -> Held {
        let actions = || contexts.0.values().flat_map(|context| &context.actions);
        let worked = |controls: &BTreeSet<Control>| -> BTreeSet<String> {
            let actions = actions().filter(|action| action.bindings.iter().any(|bound| controls.contains(bound)));
            actions.map(|action| action.id.clone()).collect()
        };
        let values = worked(&(&self.down | &self.tapped)).into_iter().map(|id| (id, 1.0)).collect();
        Held { values, triggered: worked(&self.tapped) }
    }

    pub fn fly(&mut self, held: &Held) -> RaidInput {
        let (x, front) = (held.axis(LEFT, RIGHT), held.is_down(FACE_FRONT));
        let turns = [(TURN_LEFT, Side::Left), (TURN_RIGHT, Side::Right)];
        let turn = turns.map(|(action, side)| self.button(held, action).then_some(side)).into_iter().flatten().next();
        self.heading = turn.or((x != 0.0).then(|| Side::of(x))).unwrap_or(self.heading);
        let was_front = std::mem::replace(&mut self.was_facing_front, front);
        RaidInput {
            x,
            y: held.axis(UP, DOWN),
            thrust: held.is_down(THRUST),
            face: front.then_some(Facing::Front).or(was_front.then(|| self.heading.into())),
            turn,
            reverse: self.button(held, REVERSE),
            fire: self.button(held, FIRE),
            smart_bomb: self.button(held, SMART_BOMB),
            hyperspace: self.button(held, HYPERSPACE),
        }
    }

    /// The raid finds presses by their edges, so two that come a tick apart need a gap made between them.
    fn button(&mut self, held: &Held, action: &str) -> bool {
        let (was_sent, is_owed) = (self.sent.remove(action), self.owed.remove(action));
        if was_sent && held.triggered(action) {
            self.owed.insert(action.to_owned());
            return false;
        }
        (is_owed || held.is_down(action)) && self.sent.insert(action.to_owned())
    }
}
