//! Lists the experiences and starts one. It knows no game.

mod choice;
mod look;
#[cfg(test)]
mod tests;
mod view;

use choice::Launcher;
use keel_contracts::{
    prelude::*,
    topics::{
        Experiences, Launch, Preload, Quit,
        canvas::Canvas,
        display::{Display, FrameCap},
        input::Pointer,
        sound::Music,
        ui::{Screen, UiAction},
    },
};
use look::Presentation;
use stock_contracts::Menu;
use view::View;

impl Feature for Launcher {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Presentation>().may_read::<Experiences>().may_read::<Display>().may_read::<Menu>();
        wiring
            .sends::<Launch>()
            .sends::<Preload>()
            .sends::<Quit>()
            .sends::<Canvas>()
            .sends::<Screen>()
            .sends::<Music>()
            .sends::<FrameCap>();
        wiring.on_start(Self::recall).on(Self::choose);
        wiring
            .view::<View>()
            .on(|view, _, _: &UiAction, _| view.wake())
            .on(|view, _, _: &Pointer, _| view.wake())
            .on_frame(View::draw);
    }
}

keel_contracts::export!(Launcher);
