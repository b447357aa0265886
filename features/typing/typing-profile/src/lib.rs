//! One profile for every typing game. A game says what happened, and the [`funnel`] decides what it was worth.
//!
//! The [`pilot`] and the modules that it uses are pure rules. [`books`] and [`archive`] keep them in records, and
//! [`desk`] and [`view`] are the hub's Pilot and Badges pages. The [`recordings`] of each run's keys are kept apart.

mod archive;
mod board;
mod books;
mod calendar;
mod content;
mod counts;
mod desk;
mod funnel;
mod gate;
mod layouts;
mod levels;
mod news;
mod pace;
mod pay;
mod pilot;
mod recordings;
#[cfg(test)]
mod tests;
mod view;

use books::Dossier;
use content::Tables;
use desk::Desk;
use keel_contracts::{
    prelude::*,
    topics::{
        Date, TimeZone,
        display::Display,
        sound::Sound,
        ui::{Fill, Screen},
    },
};
use recordings::Checkpoint;
use typing_contracts::{
    clearing::Clearings,
    history::{ReadModes, ReadRun},
    hub::{GoTo, OpenPage, Pages},
    keys::KeyModel,
    layout::Layouts,
    profile::Profile,
    recording::{LastRecording, ReadReels},
    reward::{Grant, Purse},
};
use view::View;

impl Feature for Desk {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Tables>().owns::<Profile>().owns::<KeyModel>().owns::<Dossier>().claims::<Pages>();
        wiring.may_read::<Dossier>().may_read::<TimeZone>().may_read::<Pages>();
        wiring.owns::<Layouts>().may_read::<Display>().may_call::<Grant>();
        wiring.owns::<LastRecording>().may_read::<LastRecording>().owns::<Clearings>();
        wiring.sends::<Toast>().sends::<Sound>().sends::<Fill>().sends::<Screen>().sends::<GoTo>();
        wiring
            .on_load(Self::load)
            .on_change::<Date>(Self::follow_date)
            .on_change(|desk, _: Option<&OpenPage>, _| (desk.is_confirming, desk.is_asking_to_clear) = (false, false))
            .on_change(|_, purse: Option<&Purse>, ctx| purse.into_iter().for_each(|_| funnel::collect(ctx)))
            .answers(|_, run, ctx| funnel::finish(run, ctx))
            .answers(|_, encounter, ctx| funnel::settle(encounter, ctx))
            .answers(|_, check, ctx| funnel::place(check, ctx))
            .answers(|_, wanted, ctx| archive::history(wanted, ctx).map_err(archive::unreadable))
            .answers(|_, ReadModes(game), ctx| archive::modes(game, ctx))
            .answers(|_, ReadRun(number), ctx| archive::detail(*number, ctx))
            .answers(|desk, jot, ctx| desk.recorder.jot(jot, ctx))
            .answers(|_, wanted, ctx| recordings::list(wanted, ctx))
            .answers(|_, ReadReels(number), ctx| recordings::reels(*number, ctx))
            .answers(|_, wanted, ctx| recordings::delete(*wanted, ctx))
            .on_timer("checkpoint", |desk, Checkpoint, ctx| desk.recorder.checkpoint(ctx))
            .on_stop(|desk, ctx| desk.recorder.checkpoint(ctx))
            .on(|desk, button, ctx| desk.recorder.feel(button, ctx))
            .on(|_, run, ctx| funnel::abandon(run, ctx))
            .on(|_, race, ctx| funnel::raced(race, ctx))
            .on(|_, baseline, ctx| funnel::set_baseline(baseline, ctx))
            .on(Self::choose);
        wiring.view::<View>().on(View::react).on_frame(View::draw);
    }
}

keel_contracts::export!(Desk);
