//! The front of a typing game: its title screen, and the tabs under which other features show their pages.

mod look;
mod tabs;
mod view;

use keel_contracts::{
    prelude::*,
    topics::{
        Running,
        canvas::Canvas,
        display::{Display, FrameCap},
        sound::{Music, Sound},
        ui::{Screen, Theme},
    },
};
use look::Look;
use stock_contracts::{Bindings, Menu, OpenMenu};
use tabs::Hub;
use typing_contracts::{
    clearing::Clearings,
    hub::{Engaged, GoTo, OpenPage, Pages},
    profile::Profile,
    reward::Purse,
};
use view::View;

impl Feature for Hub {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Look>().owns::<OpenPage>().sends::<OpenMenu>().sends::<Toast>();
        wiring.may_read::<Profile>().may_read::<Purse>().may_read::<Running>().may_read::<Display>().may_read::<Menu>();
        wiring.sends::<Canvas>().sends::<Screen>().sends::<Theme>().sends::<FrameCap>();
        wiring.may_read::<Bindings>().sends::<Music>().sends::<Sound>();
        wiring
            .on_start(Self::recall)
            .on_change::<Clearings>(|hub, _, ctx| hub.start_afresh(ctx))
            .on_claims(|hub, claims: Vec<(String, Pages)>, ctx| hub.gather(claims, ctx))
            .on_claims(|hub, claims: Vec<(String, Engaged)>, ctx| hub.engage(!claims.is_empty(), ctx))
            .on(|hub, GoTo(page): &GoTo, ctx| hub.turn_to(Some(page.clone()), ctx))
            .on(Self::choose)
            .on(Self::press);
        wiring.view::<View>().on_frame(View::draw);
    }
}

keel_contracts::export!(Hub);
