//! Rescue Raid for a player: controls, pictures, sound, menus and high scores. It knows no preset by name.
//!
//! The [`cabinet`] goes from the title to a game to its end, and is all that is simulated here.
//! [`view`] draws and sounds it with what is in [`content`].

mod cabinet;
mod content;
mod initials;
mod pilot;
mod scores;
#[cfg(test)]
mod tests;
mod view;

use cabinet::Cabinet;
use content::Presentation;
use keel_contracts::{
    prelude::*,
    topics::{
        canvas::Canvas,
        display::Display,
        sound::{Loop, Music, Sound},
        ui::Screen,
    },
};
use raid_contracts::{Controls, Definition, RaidState, Start};
use stock_contracts::{Bindings, Contexts, Held, Menu, OpenMenu, Playing};
use view::View;

impl Feature for Cabinet {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Presentation>().content::<Contexts>().reads::<Definition>().reads::<RaidState>();
        wiring.may_read::<Held>().may_read::<Bindings>().may_read::<Menu>().may_read::<Display>();
        wiring.claims::<Contexts>().claims::<Playing>();
        wiring.sends::<Controls>().sends::<Start>().sends::<OpenMenu>().sends::<Toast>();
        wiring.sends::<Canvas>().sends::<Screen>().sends::<Sound>().sends::<Loop>().sends::<Music>();
        wiring
            .on_load(|_, ctx| pilot::claim_controls(ctx))
            .on_change(Self::adopt)
            .on(Self::follow)
            .on(Self::press)
            .on(|cabinet, pad, _| cabinet.hands.plug(pad))
            .on(Self::write)
            .on(Self::choose)
            .on_tick(Phase::Think, Self::tick);
        wiring.view::<View>().on(View::react).on_frame(View::draw);
    }
}

keel_contracts::export!(Cabinet);
