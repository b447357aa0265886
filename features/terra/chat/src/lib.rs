//! Text chat on six channels.
//!
//! The [`client`] composes a line and sends it over the [`link`]. The [`authority`] cleans its [`text`] and works out who
//! hears it. Every topic that carries a line is private. Only a report takes one to another feature.

mod authority;
mod client;
mod content;
mod link;
mod text;
mod view;
mod widget;

use authority::{Carried, Carry, Relayed, Switchboard, earshot, transcript::Fade};
use campaign_contracts::{CloseOverlays, Overlay, Transit};
use client::Client;
use content::{Look, Rules};
use keel_contracts::{
    prelude::*,
    topics::{
        Date,
        client::Connection,
        display::Display,
        sound::Sound,
        store::{Changed, Proposal},
        ui::{Fill, Screen},
    },
};
use link::{Amend, Declined, Heard, Say, Tuning};
use realm_contracts::{
    Abroad, ClanOf, Fireteams, Overheard, Presence,
    slots::{OpenReport, TakesReports},
};
use stock_contracts::{Bindings, Contexts, Menu, OpenMenu};
use terra_contracts::{Body, Cutaway, Me, Pose};

impl Feature for Client {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Rules>().content::<Look>().content::<Contexts>();
        wiring.claims::<Contexts>().claims::<Menu>().may_read::<Menu>().may_read::<Overlay>().may_read::<Cutaway>();
        wiring.may_read::<Me>().may_read::<Transit>().may_read::<Bindings>().may_read::<Display>();
        wiring.sends::<Say>().sends::<Amend>().sends::<CloseOverlays>().sends::<OpenMenu>();
        wiring.sends::<OpenReport>().may_read::<TakesReports>();
        wiring.sends::<Screen>().sends::<Fill>().sends::<Sound>();
        wiring
            .on_load(|client, ctx| client.offer_controls(ctx))
            .on_change(|client, connection: Option<&Connection>, ctx| client.reconnect(connection, ctx))
            .on(Self::tune)
            .on(Self::hear)
            .on(Self::declined)
            .on(Self::act)
            .on(Self::whisper)
            .on(Self::edit)
            .on(Self::work)
            .on(Self::press)
            .on(Self::scroll)
            .on_tick(Phase::Interface, Self::tick)
            .on_frame(view::draw);
    }
}

impl Feature for Switchboard {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Rules>().may_read::<Fireteams>().may_read::<Abroad>();
        wiring.may_read::<Date>().may_read::<Body>().may_read::<Pose>().may_call::<ClanOf>();
        wiring.sends::<Heard>().sends::<Declined>().sends::<Tuning>().sends::<Proposal>();
        wiring.sends::<Relayed>().sends::<Carry>().sends::<Carried>();
        wiring
            .on_change(|board, presence: Option<&Presence>, ctx| board.seat(presence, ctx))
            .on(|board, _: &Changed, ctx| board.retune_soon(ctx))
            .on_timer("retune", Self::retune)
            .on_timer("fade", |board, _: Fade, ctx| board.transcript.fade(ctx))
            .answers(|board, overheard: &Overheard, ctx| board.transcript.quote(overheard, ctx.game_tick()))
            .on_request(Self::say)
            .on_request(Self::amend)
            .on(Self::decided)
            .on(Self::erase)
            .on(|board, relayed: &Relayed, ctx| board.pass_on(relayed, ctx))
            .on(Self::carried)
            .on(|_, carry: &Carry, ctx| earshot::carry(carry, ctx));
    }
}

keel_contracts::export!(Client, authority = Switchboard);
