//! Terra Firma's title, characters, Command Deck, and death.
//!
//! The [`authority`] keeps each player's [`pool`] of [`dossier`]s in records, and puts one on a player's body. The [`client`] walks
//! the screens and asks for changes over the [`link`], and its [`view`] draws them.

mod authority;
mod client;
mod content;
mod dossier;
mod link;
mod name;
mod pool;
mod ships;
#[cfg(test)]
mod tests;
mod view;
mod widget;

use authority::Authority;
use campaign_contracts::*;
use client::Client;
use content::{Look, Names, Orders, Rules};
use gear_contracts::Growth;
use keel_contracts::{
    prelude::*,
    topics::{
        Launch, Pause, Quit,
        canvas::Canvas,
        client::{Connection, Disconnect},
        display::Display,
        sound::{Music, Sound},
        store::Leases,
        ui::{Fill, Screen, Theme},
    },
};
use link::{Answer, Belongings, Bound, Gain, Petition, Plight, Roster};
use market_contracts::finery::{Livery, Mirror, Stand};
use online_contracts::{OpenServers, Standing};
use realm_contracts::{Bodiless, Destination, Disembark, Drift, Embark, Posting, Retired};
use ships::Fleet;
use stock_contracts::{Bindings, CloseMenus, Contexts, Menu, OpenMenu};
use terra_contracts::{
    Assign, Body, Catalogue, Cutaway, Describe, Equip, Exhibits, Identify, Level, Loadout, Modifiers, Moment,
    Mortality, Place, Pose, Revive, Vitals, slots::Prompt,
};
use view::View;

impl Feature for Client {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Rules>().content::<Fleet>().content::<Orders>().content::<Names>();
        wiring.content::<Look>().content::<Contexts>();
        wiring.claims::<Contexts>().claims::<Menu>().claims::<Overlay>().claims::<Pause>();
        wiring.claims::<Cutaway>().claims::<Cast>().claims::<Exhibits>().claims::<Prompt>().may_read::<Overlay>();
        Moment::wire(wiring).may_read::<Body>().may_read::<Pose>();
        wiring.may_read::<Vitals>().may_read::<Loadout>().may_read::<Catalogue>().may_read::<Level>();
        wiring.may_read::<Transit>().may_read::<Bestiary>().may_read::<Stylebook>();
        wiring.may_read::<gear_contracts::Belongings>().may_read::<Bindings>().may_read::<Display>();
        wiring.claims::<Mirror>().may_read::<Livery>();
        wiring.sends::<Petition>().sends::<CloseOverlays>().sends::<OpenMenu>().sends::<CloseMenus>();
        wiring.sends::<Launch>().sends::<Quit>().sends::<OpenServers>().sends::<Disconnect>().sends::<Toast>();
        wiring.shows_scene().sends::<Screen>().sends::<Fill>().sends::<Theme>().sends::<Canvas>();
        wiring.sends::<Sound>().sends::<Music>();
        wiring
            .on_load(Self::load)
            .on(Self::work)
            .on(Self::act)
            .on(Self::press)
            .on(Self::hear)
            .on(Self::die)
            .on(Self::give_aid)
            .on_row(|client, _, _: Option<&Character>, ctx| client.follow(ctx))
            .on_row(|client, _, _: Option<&Belongings>, ctx| client.follow(ctx))
            .on_row(|client, _, _: Option<&Roster>, ctx| client.follow(ctx))
            .on_row(|client, _, _: Option<&Bound>, ctx| client.follow(ctx))
            .on_row(|client, _, _: Option<&Plight>, ctx| client.follow(ctx))
            .on_change(|client, _: Option<&Connection>, ctx| client.follow(ctx))
            .on_change(|client, _: Option<&Standing>, ctx| client.follow(ctx))
            .on_change(|client, _: Option<&Posting>, ctx| client.follow(ctx))
            .on_claims::<Drift>(|client, _, ctx| client.follow(ctx))
            .on_change(|client, _: Option<&Stand>, ctx| client.hold(ctx))
            .on_change(Self::moor)
            .on_claims(Self::pause_under)
            .on_tick(Phase::React, Self::offer_aid);
        wiring
            .view::<View>()
            .on(|view, _, button, _| view.studio.press(button))
            .on(|view, _, pointer, _| view.studio.turntable.drag(pointer))
            .on(|view, _, axis, _| view.studio.turntable.push(axis))
            .on(|_, _, answer, stage| view::answer(answer, stage))
            .on(|view, _, gain: &Gain, _| view.gains.add(gain))
            .on(|view, _, hit, stage| view.gains.feel(hit, stage))
            .on_frame(View::draw);
    }
}

impl Feature for Authority {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Rules>().content::<Fleet>();
        wiring.owns::<Roster>().owns::<Character>().owns::<Belongings>().owns::<Plight>();
        wiring.owns::<Posting>().owns::<Bound>().may_read::<Leases>().may_call::<Destination>();
        wiring.sends::<Embark>().sends::<Disembark>().sends::<Retired>();
        wiring.claims::<Bodiless>().claims::<Mortality>().claims::<Modifiers>();
        wiring.may_read::<Plight>().may_read::<Pose>().may_read::<Foe>();
        wiring.may_call::<Identify>().may_call::<Whereabouts>().may_call::<Chapter>();
        wiring.sends::<Answer>().sends::<Gain>().sends::<Deleted>().sends::<Respawned>();
        wiring.sends::<Describe>().sends::<Equip>().sends::<Assign>().sends::<Revive>().sends::<Place>();
        wiring
            .on_start(|_, ctx| authority::list_soon(ctx))
            .on_load(Self::load)
            .on_request(Self::hear)
            .on_row(|authority, body, row: Option<&Body>, ctx| authority.admit(body, row, ctx))
            .on_row(|authority, body, _: Option<&Loadout>, ctx| authority.keep_kit(body, ctx))
            .on_row(|authority, body, _: Option<&gear_contracts::Belongings>, ctx| authority.collect(body, ctx))
            .on_claims(|authority, _: Vec<(String, Catalogue)>, ctx| authority.reissue(ctx))
            .on_change(|authority, _: Option<&Transit>, ctx| authority.shelter(ctx))
            .on_row(|authority, body, _: Option<&Growth>, ctx| authority.grow(body, ctx))
            .on(Self::commission)
            .on(Self::expect)
            .on(Self::expect_ghost)
            .on(Self::depart)
            .on(Self::reward)
            .on(Self::meet)
            .on(Self::tally)
            .on(Self::fall)
            .on(Self::rise)
            .on_timer("due", Self::fall_due);
    }
}

keel_contracts::export!(Client, authority = Authority);
