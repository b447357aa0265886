//! The Ladder board.
//!
//! In the services' world, the [`registrar`] adds each Ladder match to the season's shared [`records`], and answers each
//! viewer from a [`ranking`] that follows them. The [`client`] asks while a board is on the screen.

mod client;
mod content;
mod link;
mod ranking;
mod records;
mod registrar;
#[cfg(test)]
mod tests;
mod view;

use client::Client;
use content::Season;
use keel_contracts::{
    prelude::*,
    topics::{Date, server::ServerInfo, store::Proposal, ui::Fill},
};
use link::{Board, Consult};
use realm_contracts::{ClanOf, Presence, Retired, RungOf, slots::BoardWatched};
use registrar::{Registrar, Retry};

impl Feature for Client {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Season>().sends::<Consult>().sends::<Fill>();
        wiring
            .on_claims(|client, watchers: Vec<(String, BoardWatched)>, ctx| client.watch(!watchers.is_empty(), ctx))
            .on_timer("poll", Self::poll)
            .on(Self::show)
            .on_frame(view::draw);
    }
}

impl Feature for Registrar {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Season>().may_read::<ServerInfo>().may_read::<Date>().may_call::<ClanOf>();
        wiring.sends::<Proposal>().sends::<Board>();
        wiring
            .on_change(|registrar, presence: Option<&Presence>, _| registrar.call_roll(presence))
            .on(Self::conclude)
            .on(|registrar, &Retired(character): &Retired, ctx| registrar.retire(character, ctx))
            .on(Self::erase)
            .on(Self::decide)
            .on_load(|registrar, ctx| registrar.rankings.open(ctx))
            .on(|registrar, changed, ctx| registrar.rankings.follow(changed, ctx))
            .on_tick(Phase::Interface, |registrar, ctx| registrar.rankings.read_on(ctx))
            .answers(|registrar, page, ctx| registrar.rankings.page(page, ctx))
            .answers(|registrar, &RungOf(character): &RungOf, ctx| registrar.rankings.rung_of(character, ctx))
            .on_timer("retry", |registrar, _: Retry, ctx| registrar.propose(ctx))
            .on_request(Self::consult);
    }
}

keel_contracts::export!(Client, authority = Registrar);
