//! BTUCOIN, LUMENAR and what they buy.
//!
//! In a server's [`services`], each wish on the [`link`] becomes one entry in the ledger's shared books, sized by the
//! [`exchange`]. The [`shopper`] asks, and its [`view`] draws the Marketplace and the chips.

mod content;
mod exchange;
mod link;
mod services;
mod shopper;
#[cfg(test)]
mod tests;
mod view;
mod widget;

pub use content::{Feed, Gates};
pub use services::Services;
pub use shopper::Shopper;
pub use view::View;

use crate::{authority::Authority, client::Client};
use campaign_contracts::CloseOverlays;
use content::Storefront;
use keel_contracts::{
    prelude::*,
    topics::{
        client::{Connection, OpenPage},
        http::Fetch,
        server::{ServerInfo, Sessions},
    },
};
use ledger_contracts::shared::{Holdings, Recall, Submit};
use link::{Browse, Errand, Listings, News, Statement};
use market_contracts::{
    Checkouts, IsOnHold, Minted, OpenWallet, TabsBought, Traded,
    bridge::{Credited, DepositAddress, Release},
    looks::Looks,
};
use online_contracts::{FindAccount, OpenServers, SignedIn, Standing};
use realm_contracts::Ghosts;
use services::Beat;

/// Has the shopper hear something that may open or close its screens.
fn turning<E>(hear: fn(&mut Shopper, &E, &mut Ctx)) -> impl Fn(&mut Client, &E, &mut Ctx) {
    move |client, event, ctx| {
        hear(&mut client.shopper, event, ctx);
        client.cover(ctx);
    }
}

fn follow(client: &mut Client, ctx: &mut Ctx) {
    client.shopper.follow(ctx);
    client.cover(ctx);
}

pub fn wire_client(wiring: &mut Wiring<Client>) {
    wiring.content::<Storefront>().may_read::<gear_contracts::Locker>();
    wiring.sends::<Errand>().sends::<Browse>().sends::<OpenPage>().sends::<OpenServers>();
    wiring
        .on_load(|client, ctx| client.shopper.looks = ctx.get())
        .on_change(|client, looks: Option<&Looks>, _| client.shopper.looks = looks.cloned())
        .on_change(|client, _: Option<&Standing>, ctx| follow(client, ctx))
        .on_change(|client, _: Option<&Connection>, ctx| follow(client, ctx))
        .on(|client, statement: &Statement, _| client.shopper.statement = Some(statement.clone()))
        .on(|client, listings: &Listings, _| client.shopper.listings = Some(listings.clone()))
        .on(turning(Shopper::work))
        .on(turning(Shopper::hear))
        .on(turning(|shopper, _: &OpenWallet, ctx| shopper.open(shopper::Pane::Wallet, ctx)))
        .on(turning(|shopper, _: &CloseOverlays, _| shopper.close()));
}

pub fn wire_services(wiring: &mut Wiring<Authority>) {
    wiring.content::<Storefront>().may_read::<keel_contracts::topics::Date>().may_read::<Sessions>();
    wiring.may_call::<Holdings>().may_call::<Recall>().may_call::<FindAccount>().may_call::<IsOnHold>();
    wiring.may_call::<Checkouts>().may_call::<DepositAddress>().may_read::<Ghosts>();
    wiring.sends::<Submit>().sends::<Fetch>().sends::<Minted>().sends::<Traded>().sends::<TabsBought>();
    wiring.sends::<Statement>().sends::<Listings>().sends::<News>().sends::<Credited>().sends::<Release>();
    wiring
        .on_change(|it, server: Option<&ServerInfo>, ctx| it.marketplace.open(server, ctx))
        .on_change(|it, players: Option<&SignedIn>, ctx| it.marketplace.call_roll(players, ctx))
        .on_change(|it, looks: Option<&Looks>, _| it.marketplace.catalogue(looks))
        .on_timer("marketplace", |it, _: Beat, ctx| it.marketplace.beat(ctx))
        .on(|it, fetched, ctx| it.marketplace.read_feed(fetched, ctx))
        .on(|it, mint, ctx| it.marketplace.mint(mint, ctx))
        .on(|it, unmint, ctx| it.marketplace.unmint(unmint, ctx))
        .on(|it, deposit, ctx| it.marketplace.deposit(deposit, ctx))
        .on(|it, released, ctx| it.marketplace.conclude_withdrawal(released, ctx))
        .on(|it, settled, ctx| it.marketplace.settle(settled, ctx))
        .on(|it, moved, ctx| it.marketplace.follow(moved, ctx))
        .on(|it, erased, ctx| it.marketplace.close_stall(erased, ctx))
        .on(|it, count, ctx| it.marketplace.count_tabs(count, ctx))
        .on_request(|it, peer, errand, ctx| it.marketplace.run(peer, errand, ctx))
        .on_request(|it, peer, browse, ctx| it.marketplace.browse(peer, browse, ctx));
}
