//! Terra Firma's looks, and who wears which.
//!
//! The catalogue is [`content`]. On a server, the [`keeper`] checks each character's [`outfit`] against the ledger, and
//! tells their instance what they wear. The [`client`] turns that into the [`finery`] that other features draw, keeps a
//! copy of the unlocks for Solo, and its [`view`] fills the Command Deck's Wardrobe tab.

mod client;
mod content;
mod finery;
mod instance;
mod keeper;
mod link;
mod outfit;
#[cfg(test)]
mod tests;
mod view;

use campaign_contracts::{Character, Deleted};
use client::Client;
use content::{Catalogue, Cues, Rules};
use gear_contracts::Browsing;
use keel_contracts::{
    prelude::*,
    topics::{client::Connection, server::ServerInfo, sound::Sound, store::Proposal, ui::Fill},
};
use keeper::Keeper;
use ledger_contracts::shared::Holdings;
use link::*;
use market_contracts::{finery::*, looks::Looks};
use online_contracts::SignedIn;
use realm_contracts::{Presence, Retired};
use stock_contracts::{Bindings, CloseMenus, Contexts, Menu};
use terra_contracts::{Body, Exhibits, Loadout, Pose};

impl Feature for Client {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Catalogue>().content::<Rules>().content::<Cues>().content::<Contexts>();
        wiring.owns::<Looks>().owns::<Stand>().owns::<Raiments>().owns::<Nameplates>().owns::<Wraps>();
        wiring.owns::<ChipTint>().owns::<Livery>().claims::<Exhibits>().claims::<Contexts>();
        wiring.may_read::<Loadout>().may_read::<Pose>().may_read::<Bindings>().may_read::<Menu>();
        wiring.sends::<Wish>().sends::<Emote>().sends::<Gestured>().sends::<CloseMenus>();
        wiring.sends::<Fill>().sends::<Sound>().sends::<Toast>();
        wiring
            .on_load(Self::load)
            .on_change(|client, _: Option<&Connection>, ctx| client.reconnect(ctx))
            .on_row(|client, _, _: Option<&Character>, ctx| client.refresh(ctx))
            .on_row(|client, _, _: Option<&Worn>, ctx| client.refresh(ctx))
            .on_change(|client, _: Option<&Browsing>, ctx| client.refresh(ctx))
            .on_claims(Self::face)
            .on(Self::sync)
            .on(Self::hear)
            .on(Self::work)
            .on(Self::act)
            .on(Self::watch)
            .on(Self::forget)
            .on_frame(view::draw);
    }
}

impl Feature for Keeper {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Catalogue>().content::<Rules>().owns::<Looks>().may_call::<Holdings>();
        wiring.sends::<Proposal>().sends::<Synced>().sends::<Answer>().sends::<Dressed>();
        wiring
            .on_load(|_, ctx| keeper::offer(ctx))
            .on_change(|_, _: Option<&ServerInfo>, ctx| keeper::offer(ctx))
            .on_change(|keeper, _: Option<&SignedIn>, ctx| keeper.call_roll(ctx))
            .on_change(|keeper, _: Option<&Presence>, ctx| keeper.call_roll(ctx))
            .on(Self::greet)
            .on(Self::follow_books)
            .on(Self::follow_records)
            .on(Self::decide)
            .on(|keeper, &Retired(character): &Retired, ctx| keeper.retire(character, ctx))
            .on(Self::erase)
            .on_request(Self::hear)
            .answers(keeper::worn_by);

        wiring.owns::<Worn>().owns::<ClubTag>().owns::<Prestige>().may_read::<Body>();
        wiring.sends::<Entered>().sends::<Emoted>().sends::<Forgotten>();
        wiring
            .on_row(|_, body, character, ctx| instance::embody(body, character, ctx))
            .on(|_, dressed, ctx| instance::dress(dressed, ctx))
            .on(|_, deleted: &Deleted, ctx| instance::forget(deleted, ctx))
            .on_request(|keeper, peer, _: &Emote, ctx| instance::emote(peer, &mut keeper.emoters, ctx));
    }
}

keel_contracts::export!(Client, authority = Keeper);
