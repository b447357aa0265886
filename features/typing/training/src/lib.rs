//! Three pages of the hub that share one surface to type on: the [`academy`] teaches the keys, Flight [`school`] builds
//! pace, and the Flight Check measures it.
//!
//! The [`grounds`] start an [`exercise`], follow its [`run`], and [`report`] it to the profile, which alone pays.

mod academy;
mod content;
mod exercise;
mod grounds;
mod logbook;
mod material;
mod report;
mod run;
mod school;
#[cfg(test)]
mod tests;
mod view;

use content::{Look, Tables};
use grounds::{Activity, Cue, Grounds, Underway};
use keel_contracts::{
    prelude::*,
    topics::{
        Date, Pause, TimeZone,
        canvas::Canvas,
        display::{Display, FrameCap},
        files::Texts,
        input::Typed,
        sound::{Music, Sound},
        ui::{Fill, Screen},
    },
};
use stock_contracts::{CloseMenus, Menu, Playing};
use typing_contracts::{
    clearing::Clearings,
    history::ReadModes,
    hub::{Engaged, FLIGHT_CHECK_PAGE, GoTo, OpenPage, Pages},
    keyboard::Typing,
    keys::KeyModel,
    layout::Layouts,
    lexicon::{Lexicon, OwnTexts, ReadOwnTexts},
    passage::Sprinted,
    profile::Profile,
    recording::Jot,
    run::{Abandon, Finish, Place},
};
use view::View;

impl Feature for Grounds {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Tables>().content::<Look>().owns::<Underway>().may_call::<Finish>().may_call::<Place>();
        wiring.may_call::<ReadModes>().may_read::<Display>().may_read::<Menu>();
        wiring.may_call::<Jot>().may_read::<Pause>().may_read::<Date>().may_read::<TimeZone>();
        wiring.claims::<Pages>().claims::<Engaged>().claims::<Typing>().claims::<Playing>();
        wiring.sends::<Abandon>().sends::<Sprinted>().sends::<ReadOwnTexts>().sends::<GoTo>().sends::<Cue>();
        wiring.sends::<Canvas>().sends::<Screen>().sends::<Fill>().sends::<Sound>().sends::<Music>();
        wiring.sends::<FrameCap>().sends::<Toast>().sends::<CloseMenus>();
        wiring
            .on_start(Self::recall)
            .on_change::<Clearings>(|grounds, _, ctx| grounds.start_afresh(ctx))
            // That page names the folder, and the view may have missed the first reading.
            .on_change(|_, page: Option<&OpenPage>, ctx| {
                if page.is_some_and(|page| page.0 == FLIGHT_CHECK_PAGE) {
                    ctx.send(ReadOwnTexts);
                }
            })
            .on_load(|_, ctx| ctx.claim(&grounds::pages()))
            .on_change(|grounds, lexicon: Option<&Lexicon>, _| grounds.has_lexicon = lexicon.is_some())
            .on_change(|grounds, own: Option<&OwnTexts>, _| grounds.shelf = own.map(Into::into))
            .on_change(|grounds, model: Option<&KeyModel>, ctx| grounds.learn(model, ctx))
            .on_change(|grounds, layouts: Option<&Layouts>, _| grounds.layouts = layouts.cloned().unwrap_or_default())
            .on_change::<Profile>(|grounds, _, ctx| grounds.read_records(ctx))
            .on_stop(|grounds, ctx| grounds.turn_to(Activity::Browsing, ctx))
            .on(Self::choose)
            .on(Self::restore_options)
            .on(Self::practise)
            .on(Self::press)
            .on(|grounds, _: &Typed, _| grounds.is_unheard = true)
            .on(Self::write)
            .on_tick(Phase::Think, Self::tick);
        wiring
            .view::<View>()
            .on(|view, _, texts: &Texts, _| view.folder.clone_from(&texts.folder))
            .on(View::react)
            .on_frame(View::draw);
    }
}

keel_contracts::export!(Grounds);
