//! Terra Firma's areas, dungeons and travel.
//!
//! An area is a route through rooms, which [`places`] reads and checks. A seed turns the route into a [`plan`], and both
//! halves build from that: the [`authority`] its [`ground`], and a client's [`view`] its scenery.

mod admission;
mod authority;
mod client;
mod ground;
mod news;
mod places;
mod plan;
mod terrain;
#[cfg(test)]
mod tests;
mod view;

use authority::Authority;
use campaign_contracts::*;
use client::Client;
use ground::Ground;
use keel_contracts::{
    prelude::*,
    topics::{
        Tone,
        display::Display,
        sound::{Loop, Music, Sound},
        ui::{Fill, Screen},
    },
};
use news::{Leaving, Notice};
use places::Places;
use plan::Plan;
use realm_contracts::{Depart, Posting};
use stock_contracts::Menu;
use terra_contracts::{
    Body, Cutaway, Encounter, Heal, Identify, Inflict, Level, Modifiers, Moment, Place, Pose, Resupply, SetEncounter,
    Vision, Vitals, slots::Prompt,
};
use view::{Dressing, Scenery, View};

impl Feature for Authority {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Places>().cache::<Ground>();
        wiring.owns::<Level>().owns::<Area>().owns::<Plan>().owns::<Atlas>().owns::<Leaving>();
        wiring.owns::<Transit>().owns::<Explored>().claims::<Modifiers>();
        wiring.may_read::<Pose>().may_read::<Vitals>().may_read::<Vision>().may_read::<Encounter>();
        wiring.may_read::<Body>().may_read::<Locks>().may_call::<Identify>().may_call::<IsComplete>();
        wiring
            .sends::<Arrived>()
            .sends::<Used>()
            .sends::<SiteAnswer>()
            .sends::<Rewarded>()
            .sends::<Notice>()
            .sends::<Depart>();
        wiring.sends::<Place>().sends::<SetEncounter>().sends::<Inflict>().sends::<Resupply>().sends::<Heal>();
        wiring
            .on_load(Self::reload)
            .on_change(|authority, _: Option<&Posting>, ctx| authority.take_post(ctx))
            .on_row(Self::admit)
            .on(Self::travel)
            .on(Self::set_checkpoint)
            .on(Self::respawn)
            .on(Self::forget)
            .on_request(Self::use_site)
            .on_timer("departure", Self::leave_by)
            .on_timer("stranding", Self::strand)
            .job("plan", plan::draw, Self::arrive)
            .answers(Self::whereabouts)
            .answers(Self::destination)
            .on_tick(Phase::React, Self::follow)
            .on_tick(Phase::Interface, Self::autosave)
            .on_stop(Self::save_all);
    }
}

impl Feature for Client {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Scenery>().cache::<Dressing>();
        Moment::wire(wiring).may_read::<Atlas>().may_read::<Vision>().may_read::<Display>();
        wiring.may_read::<Level>().may_read::<Area>();
        wiring.claims::<Prompt>().claims::<Cutaway>().claims::<Menu>().claims::<Overlay>();
        wiring.sends::<UseSite>().sends::<Toast>();
        wiring.shows_scene().sends::<Fill>().sends::<Screen>().sends::<Sound>().sends::<Music>().sends::<Loop>();
        wiring
            .on_change(Self::see_area)
            .on_change(|client, _: Option<&Transit>, ctx| client.see_journey(ctx))
            .on_row(|client, _, _: Option<&Leaving>, ctx| client.see_journey(ctx))
            .on_change(|client, plan: Option<&Plan>, _| client.plan = plan.cloned())
            .on_change(|client, posting: Option<&Posting>, _| client.bars.is_match = admission::is_match(posting))
            .on_row(|client, _, locks: Option<&Locks>, _| client.bars.locks = locks.cloned().unwrap_or_default())
            .on_row(Self::see_explored)
            .on(Self::interact)
            .on(Self::pick)
            .on(|client, _: &CloseOverlays, ctx| client.set_picker(None, ctx))
            .on(|_, Notice(text): &Notice, ctx| ctx.send(Toast::new(text).tone(Tone::Warning)))
            .answers(Self::survey)
            .on_tick(Phase::Interface, Self::offer);
        wiring.view::<View>().on(View::answer).on(View::tick_widget).on_frame(View::draw);
    }
}

keel_contracts::export!(Client, authority = Authority);
