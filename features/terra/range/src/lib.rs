//! The training deck: a shooting range, a melee pit and a parkour course.
//!
//! The authority publishes the [`layout`] as the level, and keeps its [`residents`] on their marks.
//! A client's [`view`] draws the same layout in its [`scenery`].

mod layout;
mod residents;
mod scenery;
#[cfg(test)]
mod tests;
mod view;

use keel_contracts::{
    prelude::*,
    topics::{
        canvas::Canvas,
        display::Display,
        sound::{Loop, Music},
    },
};
use layout::Layout;
use residents::Residents;
use scenery::Scenery;
use stock_contracts::{Bindings, Contexts};
use terra_contracts::{Body, Drive, Level, Pose, Remove, Spawn, slots::Objective};
use view::{Dressing, View};

impl Feature for Residents {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Layout>().owns::<Level>().may_read::<Body>().may_read::<Pose>();
        wiring.may_call::<Spawn>().sends::<Drive>().sends::<Remove>();
        wiring
            .on_load(|_, ctx| ctx.set(&ctx.content::<Layout>().level))
            .on_tick(Phase::Think, Self::tick)
            .on_stop(Self::dismiss);
    }
}

/// The client half, which simulates nothing.
#[derive(Default, Serialize, Deserialize)]
struct Visitor;

impl Feature for Visitor {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Layout>().content::<Scenery>().content::<Contexts>().cache::<Dressing>();
        wiring.may_read::<Bindings>().may_read::<Display>().claims::<Contexts>().claims::<Objective>();
        wiring.shows_scene().sends::<Canvas>().sends::<Music>().sends::<Loop>();
        wiring.on_load(|_, ctx| {
            ctx.claim(ctx.content::<Contexts>());
            ctx.claim(&ctx.content::<Layout>().objective);
        });
        wiring
            .view::<View>()
            .on(|view, _, action, _| view.press(action))
            .on_frame(|view, _, frame, stage| view.draw(frame, stage));
    }
}

keel_contracts::export!(Visitor, authority = Residents);
