//! Terra Firma's missions, encounters and story.
//!
//! The [`story`] is content. The [`authority`] keeps each run's [`progress`] through it, publishes the [`journal`], and
//! has a [`director`] stage the fights, which players share. The [`client`] points the [`locator`], and its [`view`] draws the goal, the
//! briefings and the scenes.

mod authority;
mod client;
mod director;
mod journal;
mod locator;
mod progress;
mod scenery;
mod story;
#[cfg(test)]
mod tests;
mod topics;
mod view;

use authority::Authority;
use campaign_contracts::*;
use client::Client;
use keel_contracts::{
    prelude::*,
    topics::{
        canvas::Canvas,
        display::Display,
        sound::{Music, Sound},
        ui::{Fill, Screen},
    },
};
use realm_contracts::{Posting, Resolved};
use stock_contracts::{Bindings, Menu};
use story::Story;
use terra_contracts::{
    Body, Catalogue, Cutaway, Identify, Modifiers, Moment, Place, Pose, Ray, Remove, Revive, Vitals,
    slots::{Comms, Objective, Prompt},
};
use topics::{Ask, Duty, News};
use view::View;

impl Feature for Client {
    fn setup(wiring: &mut Wiring<Self>) {
        Moment::wire(wiring).content::<Story>().may_read::<Character>().may_read::<Body>().may_read::<Catalogue>();
        wiring.may_read::<Bindings>().may_read::<Display>().sends::<Ask>().sends::<Comms>().sends::<Toast>();
        wiring.claims::<Objective>().claims::<Prompt>().claims::<Cast>().claims::<Cutaway>();
        wiring.claims::<Overlay>().claims::<Menu>();
        wiring.shows_scene().sends::<Screen>().sends::<Fill>().sends::<Canvas>().sends::<Sound>().sends::<Music>();
        wiring
            .on_row(Self::journal)
            .on_row(Self::duty)
            .on_change(Self::area)
            .on_change(Self::atlas)
            .on_row(Self::locks)
            .on(Self::news)
            .on(Self::interacted)
            .on(Self::operate)
            .on(|client, _: &CloseOverlays, _| client.page = None)
            .on_tick(Phase::React, Self::tick)
            .on_tick(Phase::Interface, Self::claim);
        wiring.view::<View>().on(View::news).on_frame(View::draw);
    }
}

impl Feature for Authority {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Story>().owns::<Journal>().owns::<Duty>().owns::<Locks>().claims::<Modifiers>();
        wiring.may_read::<Area>().may_read::<Atlas>().may_read::<Explored>();
        wiring.may_read::<Body>().may_read::<Pose>().may_read::<Vitals>();
        wiring.may_call::<Identify>().may_call::<Ray>().may_call::<Deploy>();
        wiring.sends::<News>().sends::<Rewarded>().sends::<Checkpoint>().sends::<Remove>().sends::<Place>();
        wiring.sends::<Revive>().sends::<Respawned>().sends::<Resolved>();
        wiring
            .on_load(Self::load)
            .on_change(|authority, _: Option<&Posting>, ctx| authority.take_post(ctx))
            .on_row(Self::enrol)
            .on_change(Self::transit)
            .on(Self::arrive)
            .on(Self::used)
            .on(Self::hit)
            .on(Self::respawned)
            .on(Self::deleted)
            .on_request(Self::ask)
            .on_request(Self::set_primary)
            .answers(Self::chapter)
            .answers(Self::is_complete)
            .on_tick(Phase::React, Self::tick)
            .on_stop(Self::stop);
    }
}

keel_contracts::export!(Client, authority = Authority);
