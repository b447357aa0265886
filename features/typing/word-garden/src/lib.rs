//! Word garden: the words that a player misses or slows on become plants, and typing them well makes them grow.
//!
//! [`garden`] is what lasts, [`round`] is one sitting at the line, and [`gardener`] joins them to the other games.

mod content;
mod garden;
mod gardener;
mod round;
#[cfg(test)]
mod tests;
mod view;

use content::Tables;
use gardener::Gardener;
use keel_contracts::{
    prelude::*,
    topics::{
        Date, Pause, TimeZone,
        canvas::Canvas,
        display::{Display, FrameCap},
        sound::{Music, Sound},
        ui::{Fill, Screen, Theme},
    },
};
use round::Cue;
use stock_contracts::{CloseMenus, OpenMenu, Playing};
use typing_contracts::{
    clearing::Clearings,
    garden::Plot,
    history::{ReadHistory, ReadRun},
    keyboard::Typing,
    lexicon::Lexicon,
    profile::Profile,
    recording::Jot,
    run::{Abandon, Finish},
};
use view::View;

impl Feature for Gardener {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Tables>().owns::<Plot>().claims::<Typing>().claims::<Playing>();
        wiring.may_read::<TimeZone>().may_read::<Display>();
        wiring.may_call::<Finish>().may_call::<Jot>().may_call::<ReadHistory>().may_call::<ReadRun>();
        wiring.sends::<Abandon>().sends::<Cue>().sends::<OpenMenu>().sends::<CloseMenus>().sends::<Toast>();
        wiring.sends::<Canvas>().sends::<Screen>().sends::<Fill>().sends::<FrameCap>();
        wiring.sends::<Theme>().sends::<Sound>().sends::<Music>();
        wiring
            .on_start(Self::open)
            .on_change::<Clearings>(|gardener, _, ctx| gardener.start_afresh(ctx))
            .on_change(|gardener, _: Option<&Date>, ctx| gardener.wake(ctx))
            .on_change(|gardener, profile: Option<&Profile>, ctx| gardener.meet(profile, ctx))
            .on_change(|gardener, lexicon: Option<&Lexicon>, _| gardener.can_gather = lexicon.is_some())
            .on_claims(|gardener, pauses: Vec<(String, Pause)>, _| gardener.hold(!pauses.is_empty()))
            .on(Self::choose)
            .on(Self::write)
            .on_tick(Phase::Simulate, |gardener, _| gardener.tick())
            .on_stop(Self::abandon);
        wiring.view::<View>().on(View::react).on_frame(View::draw);
    }
}

keel_contracts::export!(Gardener);
