//! Boards of the runs that a server has played again. No run leaves a player's computer until they join.
//!
//! The [`client`] keeps the latest and best runs, and posts them over the [`link`] with the player's consent. The
//! [`services`] replay each, and rank it on every [`board`] where it is a best.

mod board;
mod client;
mod content;
mod gear;
mod link;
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
        client::Connection,
        sound::Sound,
        store::Proposal,
        ui::{Fill, Screen},
    },
};
use link::{Ask, Word};
use online_contracts::OpenServers;
use services::Services;
use starfall_contracts::field::{Campaign, Catalogue, Summary, Verify};
use typing_contracts::{
    clearing::Clearings,
    hub::{GoTo, Page, Pages},
    lexicon::Lexicon,
    profile::Profile,
};
use versus_contracts::Edition;

impl Feature for Client {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Rules>().content::<Look>().claims::<Pages>().may_read::<Connection>().may_read::<Date>();
        wiring.may_read::<Catalogue>().may_read::<Campaign>().may_read::<Summary>();
        wiring.sends::<Ask>().sends::<OpenServers>().sends::<Toast>().sends::<Sound>();
        wiring.sends::<Fill>().sends::<Screen>().sends::<GoTo>();
        wiring
            .on_load(|_, ctx| {
                ctx.claim(&Pages(vec![Page { id: widget::PAGE.to_owned(), title: "Boards".to_owned(), order: 71 }]));
            })
            .on_change(|client, lexicon: Option<&Lexicon>, _| client.edition = lexicon.map(Edition::of))
            .on_change::<Clearings>(|client, _, ctx| client.start_afresh(ctx))
            .on_change(Self::stand)
            .on_change(Self::turn)
            .on_change(Self::flown)
            .on_change::<Profile>(|client, _, ctx| client.tell_level(ctx))
            .on(Self::compare)
            .on(Self::sprinted)
            .on(Self::hear)
            .on(Self::choose)
            .on_timer("retry", Self::retry)
            .on_frame(view::draw);
    }
}

impl Feature for Services {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Rules>().may_read::<Date>().sends::<Word>().sends::<Verify>().sends::<Proposal>();
        wiring
            .on_change(|services, lexicon: Option<&Lexicon>, _| services.edition = lexicon.map(Edition::of))
            .on_change(Self::greet)
            .on_request(Self::hear)
            .on(Self::verified)
            .on(Self::won)
            .on(|_, erased, ctx| services::erase(erased, ctx))
            .on(Self::decided)
            .on_timer("overdue", Self::overdue);
    }
}

keel_contracts::export!(Client, authority = Services);
