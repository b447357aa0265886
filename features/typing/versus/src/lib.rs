//! Races between players, on a server: a sprint, or a round of Starfall from one seed.
//!
//! The [`services`] keep each [`room`], and decide its [`race`] from the runs that they replay. The [`client`] asks for
//! things over the [`link`] and plays its own run. A race goes through no funnel, and adds only to the tally of races.

mod client;
mod content;
mod link;
mod race;
mod room;
mod services;
#[cfg(test)]
mod tests;
mod view;
mod widget;

use client::Client;
use content::{Look, Rules};
use keel_contracts::{
    prelude::*,
    topics::{
        Date,
        canvas::Canvas,
        client::Connect,
        display::Display,
        sound::{Music, Sound},
        ui::{Fill, Screen},
    },
};
use link::{Rebuff, Wish, Word};
use online_contracts::OpenServers;
use services::Services;
use starfall_contracts::field::{Campaign, Catalogue, Command, Field, Recording, Rulebook, Verify};
use stock_contracts::{CloseMenus, Menu};
use typing_contracts::{
    hub::{Engaged, GoTo, OpenPage, Page, Pages},
    keyboard::Typing,
    lexicon::Lexicon,
    run::Raced,
};
use versus_contracts::{Edition, Won};
use view::View;

impl Feature for Client {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Rules>().content::<Look>().claims::<Pages>().claims::<Engaged>().claims::<Typing>();
        wiring.may_read::<OpenPage>().may_read::<Menu>().may_read::<Display>();
        wiring.may_read::<Catalogue>().may_read::<Campaign>().may_read::<Field>().may_read::<Recording>();
        wiring.sends::<Wish>().sends::<OpenServers>().sends::<Connect>().sends::<Command>().sends::<Raced>();
        wiring.sends::<GoTo>().sends::<CloseMenus>().sends::<Toast>().sends::<Sound>().sends::<Music>();
        wiring.sends::<Canvas>().sends::<Screen>().sends::<Fill>();
        wiring
            .on_load(|_, ctx| {
                ctx.claim(&Pages(vec![Page { id: widget::PAGE.to_owned(), title: "Versus".to_owned(), order: 70 }]));
            })
            .on_change(|client, lexicon: Option<&Lexicon>, _| client.edition = lexicon.map(Edition::of))
            .on_change(|client, rulebook: Option<&Rulebook>, _| client.rulebook = rulebook.copied())
            .on_change(Self::stand)
            .on_change(Self::follow)
            .on_claims(|client, _: Vec<(String, Engaged)>, ctx| client.step_back_if_engaged(ctx))
            .on(Self::hear)
            .on(Self::rebuffed)
            .on(Self::choose)
            .on(Self::press)
            // A race outlasts any pause.
            .on_tick(Phase::Interface, Self::tick);
        wiring.view::<View>().on_frame(View::draw);
    }
}

impl Feature for Services {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Rules>().may_read::<Date>();
        wiring.sends::<Word>().sends::<Rebuff>().sends::<Verify>().sends::<Won>();
        wiring
            .on_change(|services, lexicon: Option<&Lexicon>, _| services.edition = lexicon.map(Edition::of))
            .on_change(|services, rulebook: Option<&Rulebook>, _| services.rulebook = rulebook.copied())
            .on_change(Self::greet)
            .on_request(Self::hear)
            .on(Self::verified)
            .on_timer("beat", Self::beat);
    }
}

keel_contracts::export!(Client, authority = Services);
