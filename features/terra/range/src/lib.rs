//! The training deck: a shooting range, a melee pit and a parkour course.
//!
//! The authority publishes the [`layout`] as the level, and keeps its [`residents`] on their marks.

mod layout;
mod residents;

use keel_contracts::prelude::*;
use layout::Layout;
use residents::Residents;
use terra_contracts::{Body, Drive, Level, Pose, Remove, Spawn};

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

/// The client half.
#[derive(Default, Serialize, Deserialize)]
struct Visitor;

impl Feature for Visitor {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Layout>();
    }
}

keel_contracts::export!(Visitor, authority = Residents);
