//! Match rules, Results, History and Career.
//!
//! In an instance that has a fixture, the [`authority`] runs the match and stamps its [`recap`]. In every instance it
//! keeps each character's [`journey`]. The [`client`] opens the pages that the [`view`] draws.

mod authority;
mod client;
mod content;
mod journey;
mod link;
mod recap;
mod view;
mod widget;

use authority::Authority;
use campaign_contracts::*;
use client::Client;
use content::{Look, Rules};
use journey::Journey;
use keel_contracts::{
    prelude::*,
    topics::{
        Date,
        server::ServerInfo,
        sound::Sound,
        ui::{Action, Fill, Screen, UiAction},
    },
};
use link::*;
use market_contracts::finery::{ClubTag, Prestige};
use market_contracts::tasks::{MatchMerits, MatchPlayed, Merits};
use realm_contracts::{slots::*, *};
use stock_contracts::{Bindings, CloseMenus, Menu};
use terra_contracts::{slots::Objective, *};
use view::View;

impl Feature for Client {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Rules>().content::<Look>().shows_scene();
        wiring.claims::<Overlay>().claims::<Menu>().claims::<BoardWatched>().claims::<Objective>();
        wiring.may_read::<Character>().may_read::<Fallen>().may_read::<Body>().may_read::<Me>();
        wiring.may_read::<Cutaway>().may_read::<Bindings>().may_read::<Armoury>().may_read::<Vitals>();
        wiring.sends::<Ask>().sends::<CloseOverlays>().sends::<OpenWhisper>().sends::<UiAction>().sends::<CloseMenus>();
        wiring.sends::<OpenReport>().may_read::<TakesReports>().may_read::<SideTriumphs>();
        wiring.sends::<Screen>().sends::<Fill>().sends::<Sound>().sends::<Toast>();
        wiring
            .on_load(|client, ctx| client.hold(ctx))
            .on_row(Self::follow)
            .on_row(Self::read)
            .on_change(Self::keep_score)
            .on(Self::recall)
            .on(Self::give_way)
            .on(Self::operate)
            .on(|_, _: &OpenLastMatch, ctx| ctx.send(UiAction { id: widget::LAST_MATCH.into(), kind: Action::Click }))
            .on_tick(Phase::Interface, Self::insist);
        wiring.view::<View>().on_frame(View::draw);
    }
}

impl Feature for Authority {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Rules>().owns::<Journey>().owns::<Sheet>().owns::<Scoreline>().owns::<Fallen>();
        wiring.claims::<Squads>().claims::<Modifiers>().claims::<Mortality>();
        wiring.may_read::<ServerInfo>().may_read::<Date>().may_read::<Atlas>().may_read::<Area>();
        wiring.may_read::<Body>().may_read::<Pose>().may_read::<Armoury>().may_read::<Catalogue>();
        wiring.may_call::<Spawn>().may_call::<Ray>().sends::<Showcase>().sends::<Definitions>().sends::<MatchPlayed>();
        wiring.sends::<SetEncounter>().sends::<Enrol>().sends::<Place>().sends::<Revive>().sends::<Remove>();
        wiring.sends::<Resupply>().sends::<Depart>().sends::<Concluded>().sends::<Recalled>();
        wiring
            .on_load(|_, ctx| Self::define_triumphs(ctx))
            .on_claims(|_, _: Vec<(String, SideTriumphCatalog)>, ctx| Self::define_triumphs(ctx))
            .on_row(Self::show_off)
            .on_row(|it, body, _: Option<&SideTriumphs>, ctx| it.show_off(body, ctx.row(body).as_ref(), ctx))
            .on_claims(|_, armouries, ctx| Self::define_weapons(armouries, ctx))
            .on_change(Self::commission)
            .on_row(Self::embody)
            .on(Self::arrive)
            .on(Self::forget)
            .on(Self::resolve)
            .on_row(Self::rearm)
            .on_row(|it, body, flow, _| it.in_contest(|contest| contest.note_flow(body, flow)))
            .on_row(|it, body, _: Option<&ClubTag>, ctx| it.in_contest(|contest| contest.note_looks(body, ctx)))
            .on_row(|it, body, _: Option<&Prestige>, ctx| it.in_contest(|contest| contest.note_looks(body, ctx)))
            .on(|it, hit, ctx| it.in_contest(|contest| contest.hit(hit, ctx)))
            .on(Self::credit)
            .on(|it, kill, _| it.in_contest(|contest| contest.refile(kill)))
            .on(|it, spawned, ctx| it.in_contest(|contest| contest.rise(spawned, ctx)))
            .answers(|_, MatchMerits(owner): &MatchMerits, ctx| Merits::of(*owner, ctx).unwrap_or_default())
            .on_request(Self::hear)
            .on_tick(Phase::React, Self::tick)
            .on_stop(|it, ctx| it.in_contest(|contest| contest.dismiss_bots(ctx)));
    }
}

keel_contracts::export!(Client, authority = Authority);
