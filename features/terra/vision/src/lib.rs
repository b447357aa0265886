//! Seven ways of seeing, and which cloaks each sees through.
//!
//! The authority's [`optics`] hold each player's mode, and `combat` tells a client of a cloaked body only while that
//! mode reveals it. A client's [`wearer`] asks for the next mode, and its [`view`] shows the one that it was given.

mod modes;
mod optics;
#[cfg(test)]
mod tests;
mod view;
mod wearer;

use keel_contracts::{
    prelude::*,
    topics::{canvas::Canvas, display::Display, sound::Sound},
};
use modes::Modes;
use optics::Optics;
use stock_contracts::Contexts;
use terra_contracts::{Body, Brick, CycleVision, Identify, Moment, PulseEcho, Vision};
use view::{Senses, View};
use wearer::Wearer;

impl Feature for Optics {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Modes>().owns::<Vision>().may_call::<Identify>();
        wiring
            .on_load(Self::load)
            .on_row(Self::fit)
            .on_request(|optics, from, _: &CycleVision, ctx| optics.cycle(from, ctx))
            .on_tick(Phase::Think, Self::settle);
    }
}

impl Feature for Wearer {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Modes>().content::<Senses>().content::<Contexts>();
        wiring.claims::<Contexts>().claims::<PulseEcho>().sends::<CycleVision>();
        wiring.may_read::<Body>().may_read::<Brick>().may_read::<Display>();
        Moment::wire(wiring).shows_scene().sends::<Canvas>().sends::<Sound>();
        wiring.on_load(Self::load).on(Self::press).on_row(Self::adopt);
        wiring.view::<View>().on(View::press).on(View::hit).on(View::fired).on_frame(View::draw);
    }
}

keel_contracts::export!(Wearer, authority = Optics);
