//! The Season Pass, which only a server has.
//!
//! In an instance, [`earning`] turns tasks and matches into XP. In the services, the [`clerk`] keeps each account's
//! [`pass`] in the ledger's shared books, and hands out the rewards of the [`content`]. The [`client`] asks over the
//! [`link`], and its [`view`] draws the page.

mod clerk;
mod client;
mod content;
mod earning;
mod link;
mod pass;
#[cfg(test)]
mod tests;
mod view;

use campaign_contracts::{Character, CloseOverlays, Overlay};
use clerk::Clerk;
use client::Client;
use content::{Seasons, Style};
use keel_contracts::{
    prelude::*,
    topics::{
        client::Connection,
        display::Display,
        sound::Sound,
        ui::{Fill, Screen},
    },
};
use ledger_contracts::{
    Post,
    shared::{Holdings, Submit},
};
use link::{Collect, Drips, Due, Notice, Pursuit, Wish};
use market_contracts::{
    OpenWallet,
    looks::Looks,
    outbox,
    tasks::{MatchMerits, MatchPlayed, TaskDone, TaskMerits},
};
use online_contracts::SignedIn;
use realm_contracts::{Ghosts, Presence};
use stock_contracts::{Bindings, Menu};
use view::View;

impl Feature for Client {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Seasons>().content::<Style>().claims::<Overlay>().claims::<Menu>();
        wiring.may_read::<Pursuit>().may_read::<Bindings>().may_read::<Display>().sends::<Wish>().sends::<OpenWallet>();
        wiring.sends::<Screen>().sends::<Fill>().sends::<Sound>().sends::<Toast>();
        wiring
            .on_load(Self::load)
            .on_change(|client, _: Option<&Looks>, ctx| client.load(ctx))
            .on_change(|client, _: Option<&Connection>, ctx| client.reconnect(ctx))
            .on_row(Self::pursue)
            .on(|client, _: &CloseOverlays, ctx| client.show(false, ctx))
            .on(Self::work)
            .on(Self::hear);
        wiring.view::<View>().on(View::hear).on_frame(View::draw);
    }
}

impl Feature for Clerk {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Seasons>().owns::<Pursuit>().may_read::<Presence>().may_read::<Ghosts>();
        wiring.may_call::<Holdings>().may_call::<Post>().may_call::<TaskMerits>().may_call::<MatchMerits>();
        wiring.sends::<Submit>().sends::<Notice>().sends::<Collect>().sends::<Drips>();
        outbox::wire::<Due, _>(wiring, |_, _| {})
            .on_load(|_, ctx| earning::admit_all(ctx))
            .on_row(|_, body, _: Option<&Character>, ctx| earning::admit(body, ctx))
            .on(|_, done: &TaskDone, ctx| earning::reckon(done.body, ctx))
            .on(|_, played: &MatchPlayed, ctx| earning::reckon(played.body, ctx))
            .on(|_, drips, ctx| earning::pay(drips, ctx))
            .on_timer("reckon", |_, body, ctx| earning::reckon(body, ctx))
            .on_change(|clerk, signed_in: Option<&SignedIn>, ctx| clerk.call_roll(signed_in, ctx))
            .on(|_, Collect { owner, instance }: &Collect, ctx| clerk::send_drips(*owner, instance, ctx))
            .on(Self::credit)
            .on(Self::settle)
            .on(Self::follow)
            .on_request(Self::hear);
    }
}

keel_contracts::export!(Client, authority = Clerk);
