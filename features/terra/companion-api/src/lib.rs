//! A read-only HTTP API of Online players' profiles and the Ladder.
//!
//! In an instance, the [`herald`] tells the [`services`] of each character. They keep that in shared records, and
//! answer each [`request`] with the [`answers`] that the [`openapi`] document describes. The [`client`] has the
//! [`privacy`] rows of Settings.

mod answers;
mod client;
mod content;
mod herald;
mod link;
mod openapi;
mod privacy;
mod refusal;
mod request;
mod services;
#[cfg(test)]
mod tests;
mod view;

use campaign_contracts::Character;
use client::Client;
use content::{Cues, Rules};
use gear_contracts::Growth;
use herald::{Herald, Introduced, Survey};
use keel_contracts::{
    prelude::*,
    topics::{
        Date,
        client::Connection,
        http::{Answer, Routes},
        secret::Task,
        server::{Commands, Report, ServerInfo},
        sound::Sound,
        store::Proposal,
        ui::Fill,
    },
};
use link::{Choose, Chosen};
use market_contracts::looks::{Looks, WornBy};
use online_contracts::{DiscordOf, FindAccount, SearchAccounts, SignedIn};
use realm_contracts::{ClanOf, Definitions, LadderPage, Retired, RungOf, Showcase};
use services::{Chore, Clerk, Confidant, Gateway, Locksmith};
use stock_contracts::Menu;
use terra_contracts::{Attire, Body};

#[derive(Default, Serialize, Deserialize)]
struct Authority {
    herald: Herald,
    gateway: Gateway,
    locksmith: Locksmith,
    confidant: Confidant,
    clerk: Clerk,
}

impl Feature for Client {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Rules>().content::<Cues>().may_read::<Menu>();
        wiring.sends::<Choose>().sends::<Fill>().sends::<Sound>().sends::<Toast>();
        wiring
            .on_change(|client, connection: Option<&Connection>, _| client.reconnect(connection))
            .on(Self::work)
            .on(Self::hear)
            .on_timer("settle", Self::settle)
            .on_frame(view::draw);
    }
}

impl Feature for Authority {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Rules>().claims::<Routes>().claims::<Commands>().may_read::<ServerInfo>().may_read::<Date>();
        wiring.may_call::<FindAccount>().may_call::<SearchAccounts>().may_call::<DiscordOf>().may_call::<ClanOf>();
        wiring.may_call::<LadderPage>().may_call::<RungOf>().may_call::<WornBy>();
        wiring.sends::<Introduced>().sends::<Chosen>().sends::<Answer>();
        wiring.sends::<Proposal>().sends::<Task>().sends::<Report>();
        wiring
            .on_row(|it, body, _: Option<&Character>, ctx| it.herald.notice(body, ctx))
            .on_row(|it, body, _: Option<&Body>, ctx| it.herald.notice(body, ctx))
            .on_row(|it, body, _: Option<&Growth>, ctx| it.herald.notice(body, ctx))
            .on_row(|it, body, _: Option<&Attire>, ctx| it.herald.notice(body, ctx))
            .on_timer("survey", |it, _: Survey, ctx| it.herald.survey(ctx));
        wiring
            .on_load(|_, ctx| services::open(ctx))
            .on(|it, asked, ctx| it.gateway.serve(asked, ctx))
            .on(|it, order, ctx| it.locksmith.obey(order, &mut it.clerk, ctx))
            .on(|it, done, ctx| it.locksmith.minted(done, &mut it.clerk, ctx))
            .on_change(|it, signed_in: Option<&SignedIn>, ctx| it.confidant.greet(signed_in, ctx))
            .on_request(|it, peer, choose, ctx| it.confidant.hear(peer, choose, &mut it.clerk, ctx))
            .on(|it, told: &Introduced, ctx| it.clerk.take(Chore::Introduce(told.clone()), ctx))
            .on(|it, told: &Showcase, ctx| it.clerk.take(Chore::Show(Box::new(told.clone())), ctx))
            .on(|it, told: &Definitions, ctx| it.clerk.take(Chore::Define(told.clone()), ctx))
            .on(|it, &Retired(character): &Retired, ctx| it.clerk.take(Chore::Retire(character), ctx))
            .on(|it, erased, ctx| it.clerk.erase(erased, ctx))
            .on_change(|it, looks: Option<&Looks>, ctx| it.clerk.define_looks(looks, ctx))
            .on(|it, decided, ctx| it.clerk.decide(decided, ctx))
            .on_timer("retry", |it, retry, ctx| it.clerk.retry(retry, ctx));
    }
}

keel_contracts::export!(Client, authority = Authority);
