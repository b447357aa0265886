//! Daily, weekly and hard tasks, which only a server has.
//!
//! In an instance, the [`authority`] keeps each account's [`docket`] of tasks from the [`content`], and counts each deed
//! toward its [`goal`]. In the services, it has each finished task's BTUCOIN minted. The [`client`] keeps the Primary on
//! the task that it follows, and the [`view`] draws the markers and the progress. `maps` lists the tasks.

mod authority;
mod client;
mod content;
mod docket;
mod goal;
mod link;
#[cfg(test)]
mod tests;
mod view;

use authority::{Authority, Round};
use campaign_contracts::{Area, Character, Foe, Journal, Locks, Overlay, SetPrimary};
use client::Client;
use content::{Catalogue, Style};
use gear_contracts::Hunters;
use keel_contracts::{
    prelude::*,
    topics::{Date, canvas::Canvas, display::Display, sound::Sound, ui::Fill},
};
use link::{Due, News};
use market_contracts::{
    Mint, outbox,
    tasks::{Agenda, Merits, TaskDone, TaskMerits},
};
use terra_contracts::{Body, Moment, Pose};
use view::View;

impl Feature for Client {
    fn setup(wiring: &mut Wiring<Self>) {
        Moment::wire(wiring).content::<Catalogue>().content::<Style>().may_read::<Display>().may_read::<Overlay>();
        wiring.shows_scene().sends::<SetPrimary>().sends::<Canvas>().sends::<Fill>().sends::<Sound>().sends::<Toast>();
        wiring
            .on_row(|client, _, agenda: Option<&Agenda>, ctx| client.read(agenda, ctx))
            .on_row(|client, _, journal: Option<&Journal>, ctx| client.note(journal, ctx))
            .on_change(|client, area: Option<&Area>, _| client.ground = area.into())
            .on_timer("follow", Self::follow)
            .on(client::announce);
        wiring.view::<View>().on(View::hear).on_frame(View::draw);
    }
}

impl Feature for Authority {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Catalogue>().owns::<Agenda>().may_read::<Agenda>().may_read::<Date>();
        wiring.may_read::<Locks>().may_read::<Body>().may_read::<Pose>().may_read::<Foe>();
        wiring.sends::<News>().sends::<TaskDone>().sends::<Mint>();
        outbox::wire::<Due, _>(wiring, authority::publish_to);
        Hunters::wire(wiring, |authority| &mut authority.hunters, authority::kill)
            .on_load(Self::survey)
            .on_change(|authority, _: Option<&Area>, ctx| authority.survey(ctx))
            .on_row(|_, body, character: Option<&Character>, ctx| authority::see_off(body, character, ctx))
            .on(Self::arrive)
            .on(Self::used)
            .on(|_, rewarded, ctx| authority::reward(rewarded, ctx))
            .on(|_, played, ctx| authority::finish_match(played, ctx))
            .on_timer("round", |authority, _: Round, ctx| authority.make_round(ctx))
            .on_timer("count", |_, (body, deed), ctx| authority::count(body, Some(deed), ctx))
            .answers(|_, TaskMerits(owner): &TaskMerits, ctx| Merits::of(*owner, ctx).unwrap_or_default())
            .on(Self::mint)
            .on(Self::minted);
    }
}

keel_contracts::export!(Client, authority = Authority);
