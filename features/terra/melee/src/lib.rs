//! Terra Firma's melee weapons.
//!
//! The client starts a [`swing`] in the tick of the input, and tells the authority of it and of each tick of
//! its window. The authority makes the same swings for bodies that no client plays, and judges them all alike.

mod authority;
mod client;
mod content;
mod inspection;
mod sheaths;
mod swing;
mod view;
mod weapon;

use authority::Authority;
use client::{Bit, Client};
use content::Armory;
use keel_contracts::{prelude::*, topics::sound::Sound};
use market_contracts::finery::Wraps;
use terra_contracts::{melee::*, *};
use view::View;

/// What both halves use and offer.
fn wire_shared<F: Feature>(wiring: &mut Wiring<F>) -> &mut Wiring<F> {
    wiring.content::<Armory>().claims::<Catalogue>().claims::<Armoury>().claims::<Dials>();
    wiring.may_read::<Tuning>().may_read::<Body>().may_read::<Sheaths>().may_read::<Stats>();
    wiring.may_call::<Ray>().may_call::<Reach>().sends::<Act>().sends::<Lunge>();
    wiring.on_load(|_, ctx| {
        let armory = ctx.content::<Armory>();
        ctx.claim(&inspection::catalogue(armory));
        ctx.claim(&inspection::armoury(armory));
        ctx.claim(&Dials::of("Melee", &armory.rules.feel));
    })
}

impl Feature for Client {
    const PREDICTED_CONTENT: &[&str] = &["families", "parts", "rules"];

    fn setup(wiring: &mut Wiring<Self>) {
        Moment::wire(wire_shared(wiring)).sends::<Stroke>().sends::<Connected>().sends::<Kick>().sends::<Bit>();
        wiring.may_read::<Vision>().shows_scene().sends::<Sound>().on_tick(Phase::Simulate, Self::tick);
        wiring.may_read::<Wraps>().may_read::<Exhibits>().answers(|_, appraise: &AppraiseMelee, ctx| {
            let armory = ctx.content::<Armory>();
            inspection::plate(appraise, armory, armory.feel(ctx.get()))
        });
        wiring.view::<View>().on(view::bite).on(view::witness).on_frame(view::draw);
    }
}

impl Feature for Authority {
    fn setup(wiring: &mut Wiring<Self>) {
        wire_shared(wiring).may_read::<Pose>().may_read::<Loadout>().may_read::<Statuses>();
        wiring.may_call::<Identify>().may_call::<Vouch>().may_call::<Damage>();
        wiring.owns::<Sheaths>().owns::<Sheets>().claims::<Modifiers>().sends::<Whiffed>().sends::<Refused>();
        wiring
            .on_load(Self::load)
            .on_change(|authority, _: Option<&Tuning>, ctx| authority.load(ctx))
            .on_row(Self::arm)
            .on_row(Self::boost)
            .on_claims(Self::assemble)
            .on(|_, Refit(fit): &Refit, ctx| sheaths::refit(fit, ctx))
            .on_request(Self::hear)
            .on_tick(Phase::React, Self::tick);
    }
}

keel_contracts::export!(Client, authority = Authority);
