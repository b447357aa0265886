//! The rules of Starfall Keys. It draws nothing.
//!
//! A [`run::Run`] is a pure value, played from a [`library::Book`] of content and words. A [`flight::Flight`] tapes and
//! watches one, and the [`hangar::Hangar`] joins that to the rest of the game. On a server, the [`referee::Referee`]
//! plays a tape again.

mod effort;
mod flight;
mod hangar;
mod library;
mod logbook;
mod meter;
mod plan;
mod recorder;
mod referee;
mod rewards;
mod rules;
mod run;
mod settings;
mod survival;
mod tape;
#[cfg(test)]
mod tests;
mod transcript;
mod typist;

use hangar::Hangar;
use keel_contracts::{prelude::*, topics::Pause};
use referee::Referee;
use rules::Rules;
use settings::Settings;
use starfall_contracts::{
    field::{Campaign, Catalogue, Field, Happening, Hold, Recording, Rulebook, Summary, Timeline, WatchTimeline},
    gear::{AskSurvival, Loadout, Survival},
};
use stock_contracts::{Contexts, Playing};
use survival::Forecast;
use typing_contracts::{
    clearing::Clearings,
    hub::Engaged,
    keyboard::Typing,
    keys::KeyModel,
    lexicon::Lexicon,
    profile::Profile,
    recording::Jot,
    run::{Abandon, Finish, Settle},
    waves::ReadWaveRecords,
};

impl Feature for Hangar {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Rules>().content::<Contexts>().settings::<Settings>().may_read::<Loadout>();
        wiring.owns::<Catalogue>().owns::<Campaign>().owns::<Field>().owns::<Summary>().owns::<Timeline>();
        wiring.owns::<Rulebook>().may_read::<KeyModel>();
        wiring.owns::<Recording>().sends::<Happening>().sends::<Survival>().sends::<Toast>();
        wiring.claims::<Contexts>().claims::<Engaged>().claims::<Typing>().claims::<Playing>();
        wiring.may_call::<Finish>().may_call::<Settle>().may_call::<Jot>().sends::<Abandon>();
        wiring
            .on_load(Self::load)
            .on_stop(Self::leave)
            .on_change(|hangar, _: Option<&Lexicon>, _| hangar.book = None)
            .on_change::<Clearings>(|_, _, ctx| logbook::start_afresh(ctx))
            .on_change(|_, _: Option<&Profile>, ctx| logbook::publish(ctx))
            .on_claims(|hangar, holders: Vec<(String, Pause)>, _| hangar.is_paused = !holders.is_empty())
            .on_claims(|hangar, holders: Vec<(String, Hold)>, _| hangar.is_held = !holders.is_empty())
            .on_claims(|hangar, holders: Vec<(String, WatchTimeline)>, _| hangar.is_watched = !holders.is_empty())
            .on(|hangar, key, _| hangar.hear_key(key))
            .on(|hangar, action, _| hangar.hear_action(action))
            .on(Self::command)
            .answers(|_, ReadWaveRecords, ctx| logbook::wave_records(ctx))
            .on_tick(Phase::Simulate, Self::tick)
            // The host stops the phase above for a pause, which the run must show, and a race must outlast.
            .on_tick(Phase::Interface, |hangar, ctx| {
                if hangar.is_paused {
                    hangar.tick(ctx);
                }
            })
            .job("survival", survival::estimate, |_, survival, ctx| ctx.send_all(survival.as_slice()))
            .on(|_, ask: &AskSurvival, ctx| {
                let (rules, lexicon) = (ctx.content::<Rules>().clone(), ctx.get().unwrap_or_default());
                let mission = logbook::campaign(ctx).selected;
                ctx.start_job(Forecast { rules, lexicon, mission, ask: ask.clone() });
            });
    }
}

keel_contracts::export!(Hangar, authority = Referee);
