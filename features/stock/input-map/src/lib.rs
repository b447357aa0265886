//! Turns keys, buttons and sticks into the named actions that other features claim.

mod layout;
mod map;
mod mapper;
mod stack;
#[cfg(test)]
mod tests;

use keel_contracts::{
    prelude::*,
    topics::input::{Focus, KeyLabel, Pad},
};
use map::InputMap;
use stock_contracts::{ActionEvent, Bindings, Contexts, Held, Menu};

impl Feature for InputMap {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.sends::<ActionEvent>().sends::<Toast>().owns::<Held>().owns::<Bindings>();
        wiring
            .on_start(Self::start)
            .on_stop(|map, ctx| ctx.send_all(&map.mapper.forget(|_pad| true)))
            .on_claims::<Contexts>(Self::restack)
            .on_claims::<Menu>(|map, menus, ctx| ctx.send_all(&map.mapper.cover(!menus.is_empty())))
            .on(Self::rebind)
            .on(Self::button)
            .on(Self::axis)
            .on(|map, label: &KeyLabel, _| map.layout.announce(label))
            .on(|map, focus: &Focus, ctx| ctx.send_all(&map.mapper.forget(|_pad| !focus.focused)))
            .on(|map, pad: &Pad, ctx| ctx.send_all(&map.mapper.forget(|on| !pad.plugged && on == Some(pad.pad))))
            .on_tick(Phase::Input, Self::tick);
    }
}

keel_contracts::export!(InputMap);
