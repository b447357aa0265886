//! Starfall Keys for a player: its pages, its field, its sound and its lessons. It decides nothing of a run.
//!
//! The [`cockpit`] holds what the player has open, and turns their choices into commands. [`view`] draws and sounds
//! the run with what is in [`content`].

mod advice;
mod cockpit;
mod content;
mod forecast;
mod layout;
mod preferences;
mod recorder;
#[cfg(test)]
mod tests;
mod tutor;
mod view;

use cockpit::Cockpit;
use content::Presentation;
use keel_contracts::{
    prelude::*,
    topics::{
        canvas::Canvas,
        display::{Display, FrameCap},
        files::Export,
        sound::{Music, Sound},
        ui::{Fill, Screen},
    },
};
use starfall_contracts::{
    field::{Campaign, Catalogue, Command, Field, Hold, Summary, Timeline, WatchTimeline},
    gear::{AskSurvival, Loadout, Look, Pick},
};
use stock_contracts::{Bindings, CloseMenus, Menu};
use typing_contracts::{
    clearing::Clearings,
    hub::{Engaged, GoTo, OpenPage, Pages},
    profile::Profile,
};
use view::View;

impl Feature for Cockpit {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Presentation>().settings::<tutor::Settings>();
        wiring.claims::<Pages>().claims::<Hold>().claims::<WatchTimeline>();
        wiring.may_read::<Field>().may_read::<Summary>().may_read::<Timeline>().may_read::<Profile>();
        wiring.may_read::<Bindings>().may_read::<Menu>().may_read::<Display>().may_read::<Engaged>();
        wiring.sends::<Command>().sends::<Pick>().sends::<AskSurvival>().sends::<GoTo>().sends::<Export>();
        wiring.sends::<CloseMenus>().sends::<Toast>().sends::<Canvas>().sends::<Screen>().sends::<Fill>();
        wiring.sends::<Sound>().sends::<Music>().sends::<FrameCap>();
        wiring
            .on_start(Self::recall)
            .on_load(Self::claim_pages)
            .on_change::<Clearings>(|cockpit, _, ctx| cockpit.preferences.start_afresh(ctx))
            .on_change(|cockpit, catalogue: Option<&Catalogue>, _| {
                cockpit.catalogue = catalogue.cloned().unwrap_or_default();
            })
            .on_change(|cockpit, look: Option<&Look>, _| cockpit.look = look.cloned().unwrap_or_default())
            .on_change(|cockpit, loadout: Option<&Loadout>, ctx| {
                cockpit.loadout = loadout.cloned().unwrap_or_default();
                cockpit.forecast.renew(&cockpit.loadout, ctx);
            })
            .on_change(|cockpit, _: Option<&Campaign>, ctx| cockpit.forecast.renew(&cockpit.loadout, ctx))
            .on_change(|cockpit, _: Option<&OpenPage>, ctx| cockpit.forecast.renew(&cockpit.loadout, ctx))
            .on(|cockpit, answer, ctx| cockpit.forecast.hear(answer, &cockpit.loadout, ctx))
            .on(|cockpit, exported, ctx| cockpit.recorder.report(exported, ctx))
            .on(Self::point)
            .on(Self::follow)
            .on(|cockpit, request, ctx| cockpit.preferences.restore(request, ctx))
            .on(Self::press)
            .on(Self::choose);
        wiring.view::<View>().on(View::react).on(View::audition).on_frame(View::draw);
    }
}

keel_contracts::export!(Cockpit);
