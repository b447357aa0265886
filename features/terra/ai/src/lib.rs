//! Senses, navigation and the brains of Terra Firma's enemies and bots.
//!
//! It runs the squads that other features claim. It knows no kind of enemy and no weapon: an agent moves and attacks
//! only through its body's controls.

mod authority;
mod brain;
mod client;
mod content;
mod fuzzy;
mod nav;
mod topics;
mod view;

use authority::Authority;
use campaign_contracts::{Attention, Squads};
use client::Client;
use content::Doctrine;
use keel_contracts::{
    prelude::*,
    topics::{canvas::Canvas, display::Display, net::Audience, server::ServerInfo, sound::Sound, ui::Fill},
};
use nav::{Baked, Ground};
use terra_contracts::*;
use topics::*;
use view::View;

impl Feature for Client {
    fn setup(wiring: &mut Wiring<Self>) {
        Moment::wire(wiring).content::<Doctrine>().may_read::<Pose>().may_read::<Display>();
        wiring.may_read::<Partners>().may_read::<Minds>().may_read::<Chart>().sends::<Spar>().sends::<Watch>();
        wiring.shows_scene().sends::<Canvas>().sends::<Fill>().sends::<Sound>();
        wiring.on(Self::operate).on_frame(Self::offer);
        wiring.view::<View>().on(View::called).on_frame(View::draw);
    }
}

impl Feature for Authority {
    const STATE_VERSION: u32 = 2;

    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Doctrine>().cache::<Ground>().claims::<Squads>();
        wiring.owns::<Attention>().owns::<Partners>().owns::<Minds>().owns::<Chart>();
        wiring.may_read::<Pose>().may_read::<Vitals>().may_read::<Loadout>().may_read::<Catalogue>();
        wiring.may_read::<ServerInfo>().may_call::<Identify>().may_call::<Spawn>().sends::<Remove>().sends::<Refused>();
        wiring.sends::<March>().sends::<Drive>().sends::<Resupply>().sends::<Called>().may_read::<Audience>();
        wiring
            .job("bake", Baked::of, Self::baked)
            .on_change(Self::enter)
            .on_change(|ai, rules: Option<&Encounter>, _| ai.difficulty = rules.copied().unwrap_or_default().difficulty)
            .on_claims(Self::muster)
            .on_row(|ai, body, row, _| ai.roll.enter(body, row))
            .on(|ai, fired, ctx| ai.roll.fired(fired, ctx.game_tick()))
            .on(|ai, hit, ctx| ai.roll.hit(hit, ctx))
            .on_request(Self::spar)
            .on_request(Self::watch)
            .on_tick(Phase::Think, Self::think)
            .on_tick(Phase::Interface, Self::serve)
            .on_stop(Self::stop);
    }
}

keel_contracts::export!(Client, authority = Authority);
