//! Fireteams, clans, friends and invites.
//!
//! The [`client`] sends petitions over the [`link`], and its [`view`] draws what comes back. The [`authority`] decides
//! them in the services' world, and gives each an [`answer`].

mod answer;
mod authority;
mod client;
mod content;
mod link;
mod news;
mod view;
mod widget;

use answer::Answer;
use authority::{Authority, Census, clans};
use campaign_contracts::{Area, CloseOverlays, Overlay, Transit};
use client::{Client, FollowLink};
use content::{Cues, Rules, Settings};
use keel_contracts::{
    prelude::*,
    topics::{
        Date,
        client::Connection,
        http::{Fetch, Fetched},
        server::ServerInfo,
        sound::Sound,
        store::{Changed, Proposal},
        ui::{Fill, Screen},
    },
};
use link::{Brief, Lists, Petition};
use online_contracts::{DiscordOf, FindAccount, SignedIn};
use realm_contracts::{
    Abroad, ClanOf, Fireteams, Presence,
    slots::{OpenReport, OpenWhisper, TakesReports},
};
use stock_contracts::{Bindings, Menu};

impl Feature for Client {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Rules>().content::<Cues>().settings::<Settings>();
        wiring.claims::<Overlay>().claims::<Menu>().may_read::<Menu>().may_read::<Bindings>().may_read::<Area>();
        wiring.sends::<Petition>().sends::<OpenWhisper>().sends::<OpenReport>().may_read::<TakesReports>();
        wiring.sends::<Screen>().sends::<Fill>().sends::<Sound>().sends::<Toast>();
        wiring
            .on_change(|client, connection: Option<&Connection>, ctx| client.reconnect(connection, ctx))
            .on_change(|client, transit: Option<&Transit>, ctx| transit.into_iter().for_each(|_| client.close(ctx)))
            .on(|client, _: &CloseOverlays, ctx| client.close(ctx))
            .on_claims(Self::give_way)
            .on(Self::work)
            .on(Self::hear)
            .on(Self::brief)
            .on(|client, lists: &Lists, _| client.lists = lists.clone())
            .on_timer("settle", Self::settle)
            .on_timer("follow-link", |client, _: FollowLink, ctx| client.follow_link(ctx))
            .on_frame(view::draw);
    }
}

impl Feature for Authority {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Rules>().settings::<Settings>().owns::<Fireteams>().owns::<Abroad>().may_read::<SignedIn>();
        wiring.may_read::<ServerInfo>().may_read::<Date>().may_call::<FindAccount>().may_call::<DiscordOf>();
        wiring
            .sends::<Answer>()
            .sends::<Brief>()
            .sends::<Lists>()
            .sends::<Census>()
            .sends::<Proposal>()
            .sends::<Fetch>();
        wiring
            .answers(|_, ClanOf(character): &ClanOf, ctx| clans::clan_of(*character, ctx))
            .on_change(|authority, presence: Option<&Presence>, ctx| authority.seat(presence, ctx))
            .on_request(Self::hear)
            .on(Self::decided)
            .on(Self::retire)
            .on(Self::erase)
            .on(Self::count)
            .on(|authority, _: &Changed, ctx| authority.refresh_soon(ctx))
            .on(|authority, fetched: &Fetched, ctx| authority.courier.fetched(fetched, ctx))
            .on_timer("due", Self::fall_due);
    }
}

keel_contracts::export!(Client, authority = Authority);
