//! The Armory of Starfall Keys: gear, loot, vendors and cosmetics.
//!
//! The [`locker`] is all that the player has, and [`sheet`] totals it for the game. [`loot`] and [`shops`] add to it,
//! through the [`vault`]. The [`counter`] takes the player's choices, and [`view`] shows them.

mod browse;
mod catalogue;
mod counter;
mod forecast;
mod locker;
mod loot;
mod sheet;
mod shops;
mod stat;
#[cfg(test)]
mod tests;
mod vault;
mod view;
mod widget;
mod words;

use catalogue::Catalogue;
use counter::Counter;
use keel_contracts::{
    prelude::*,
    topics::{
        TimeZone,
        display::Display,
        sound::Sound,
        ui::{Fill, Screen},
    },
};
use locker::Locker;
use starfall_contracts::{
    field::Campaign,
    gear::{AskSurvival, Loadout, Look, Pick, UnlockEverything},
};
use stock_contracts::Menu;
use typing_contracts::{
    clearing::Clearings,
    hub::{OpenPage, Pages},
    profile::Profile,
    reward::Purse,
};
use view::View;

impl Feature for Counter {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Catalogue>().owns::<Locker>().owns::<Purse>().owns::<Loadout>().owns::<Look>();
        wiring.may_read::<TimeZone>().may_read::<Display>().may_read::<Menu>();
        wiring.claims::<Pages>().sends::<AskSurvival>();
        wiring.sends::<Fill>().sends::<Screen>().sends::<Sound>().sends::<Toast>();
        wiring
            .on_load(Self::open)
            .answers(Self::bank)
            .on_change::<Clearings>(|counter, _, ctx| counter.start_afresh(ctx))
            .on_change(|_, _: Option<&Profile>, ctx| vault::honour(ctx))
            .on_change(Self::keep_time)
            .on_change(|counter, _: Option<&OpenPage>, ctx| counter.turn_page(ctx))
            .on_change(|counter, _: Option<&Campaign>, ctx| counter.ask(ctx))
            .on(|counter, Pick(mount): &Pick, ctx| counter.pick(*mount, None, ctx))
            .on(|counter, _: &UnlockEverything, ctx| counter.cheat(ctx))
            .on(Self::hear_estimate)
            .on(Self::choose);
        wiring.view::<View>().on_frame(View::draw);
    }
}

keel_contracts::export!(Counter);
