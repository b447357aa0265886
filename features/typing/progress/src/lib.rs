//! The hub's Progress page. It stores nothing: `typing-profile` keeps the runs, the keys and the recordings.
//!
//! The [`study`] is what the player has open, and a [`review`] is one recording within that. [`trends`], [`advice`],
//! [`analysis`] and [`json`] are pure, and [`view`] draws.

mod advice;
mod analysis;
mod content;
mod export;
mod json;
mod review;
mod study;
#[cfg(test)]
mod tests;
mod trends;
mod view;
mod widget;

use content::Tables;
use keel_contracts::{
    prelude::*,
    topics::{
        Date, TimeZone,
        files::Export,
        sound::Sound,
        ui::{Fill, Screen},
    },
};
use study::Study;
use typing_contracts::{
    history::{ReadHistory, ReadRun},
    hub::{Engaged, OpenPage, Pages},
    keys::KeyModel,
    layout::Layouts,
    practice::Practise,
    profile::Profile,
    recording::{DeleteRecordings, LastRecording, ReadReels, ReadSessions},
    waves::{CompareWave, ReadWaveRecords},
};

impl Feature for Study {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Tables>().claims::<Pages>().may_call::<ReadHistory>().may_call::<ReadRun>();
        wiring
            .may_read::<Layouts>()
            .may_read::<Pages>()
            .may_read::<KeyModel>()
            .may_read::<Date>()
            .may_read::<TimeZone>();
        wiring.sends::<Fill>().sends::<Practise>().sends::<Export>().sends::<Toast>().sends::<Sound>();
        wiring.may_call::<ReadSessions>().may_call::<ReadReels>().may_call::<DeleteRecordings>();
        wiring.may_call::<ReadWaveRecords>().sends::<CompareWave>().sends::<Screen>().may_read::<Engaged>();
        wiring
            .on_load(Self::load)
            .on_change::<OpenPage>(|study, _, ctx| study.turn(ctx))
            .on_change::<LastRecording>(|study, _, ctx| study.turn(ctx))
            .on_change::<Profile>(|study, _, ctx| study.refresh(ctx))
            .on(Self::choose)
            .on(|study, exported, ctx| study.exporter.hear(exported, ctx))
            .job("export", export::write, |study, written, ctx| study.exporter.append(written, ctx))
            .job("analysis", analysis::examine, |study, answer, _| {
                if let Some(review) = &mut study.review {
                    review.answer(answer);
                }
            })
            .on_frame(view::draw);
    }
}

keel_contracts::export!(Study);
