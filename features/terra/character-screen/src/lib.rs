//! Terra Firma's Character screen: the paper doll, the bags, Inspect, Channels and the Secure Locker.
//!
//! It has no authority half. The [`client`] keeps which [`page`] is up and what it has [`seen`] of the character, turns
//! each use of a [`widget`] into a wish, and sends that to `inventory`. The [`view`] draws it, round the slots that other
//! features fill.

mod client;
mod compare;
mod content;
mod page;
mod placing;
mod seen;
#[cfg(test)]
mod tests;
mod view;
mod widget;

use campaign_contracts::{Cast, Character, CloseOverlays, Overlay, Transit};
use client::Client;
use content::{Cues, Icons, Resistance, Studio};
use gear_contracts::{
    Appraise, Ask, Belongings, Browsing, Compendium, Growth, InspectPane, Locker, Tallies, Unwearable,
    slots::{Depict, Hire, Open},
};
use keel_contracts::{
    prelude::*,
    topics::{
        canvas::Canvas,
        display::Display,
        sound::Sound,
        ui::{Fill, Screen},
    },
};
use stock_contracts::{Bindings, CloseMenus, Contexts, Menu};
use terra_contracts::{Cutaway, Encounter, Exhibits, Loadout, Me, Stats, Vitals};
use view::View;

impl Feature for Client {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Icons>().content::<Studio>().content::<Cues>().content::<Resistance>().content::<Contexts>();
        wiring.owns::<Browsing>().claims::<Contexts>().claims::<Overlay>().claims::<Menu>().claims::<Cutaway>();
        wiring.claims::<Cast>().claims::<Exhibits>().may_call::<Appraise>().may_call::<Unwearable>();
        wiring.may_read::<Me>().may_read::<Character>().may_read::<Vitals>().may_read::<Encounter>();
        wiring.may_read::<gear_contracts::Training>();
        wiring.may_read::<Transit>().may_read::<Cutaway>().may_read::<Menu>().may_read::<Display>();
        wiring.sends::<Ask>().sends::<Hire>().sends::<CloseMenus>().sends::<Sound>();
        wiring.shows_scene().sends::<Screen>().sends::<Fill>().sends::<Canvas>();
        wiring
            .on_load(Self::load)
            .on(Self::act)
            .on(Self::press)
            .on(Self::work)
            .on(Self::deny)
            .on(|client, Open(browsing): &Open, ctx| client.open(browsing.clone(), ctx))
            .on(|client, _: &CloseOverlays, ctx| client.close(ctx))
            .answers(|_, item: &Depict, ctx| view::depict(item, ctx.content()))
            .on_timer("menu-held", Self::open_from_pause)
            .on_row(Self::visit_locker)
            .on_row(Self::follow_body)
            .on_row(|client, body, _: Option<&Belongings>, ctx| client.notice(body, ctx))
            .on_row(|client, body, _: Option<&Locker>, ctx| client.notice(body, ctx))
            .on_row(|client, body, _: Option<&Tallies>, ctx| client.notice(body, ctx))
            .on_row(|client, body, _: Option<&Growth>, ctx| client.notice(body, ctx))
            .on_row(|client, body, _: Option<&Loadout>, ctx| client.notice(body, ctx))
            .on_row(|client, body, _: Option<&Stats>, ctx| client.notice(body, ctx))
            .on_change(|client, _: Option<&Bindings>, ctx| client.look_again(ctx))
            .on_change(|client, _: Option<&Compendium>, ctx| client.look_again(ctx))
            .on_claims(|client, panes: Vec<(String, InspectPane)>, ctx| client.adopt(panes, ctx));
        wiring
            .view::<View>()
            .on(|view, client, button, _| view.showing.press(button, &client.seen.bindings))
            .on(|view, _, axis, _| view.showing.turntable.push(axis))
            .on(|view, _, pointer, _| view.point(pointer))
            .on_frame(View::draw);
    }
}

keel_contracts::export!(Client);
