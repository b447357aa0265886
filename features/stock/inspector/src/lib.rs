//! The inspector, on F12: the game's graph, messages, state and timings, and travel through its history.

mod graph;
mod inspector;
mod summons;
#[cfg(test)]
mod tests;
mod view;
mod widget;

use inspector::Inspector;
use keel_contracts::{
    prelude::*,
    topics::{
        inspect::{Command, Watch},
        sound::Sound,
        ui::Screen,
    },
};

impl Feature for Inspector {
    const TOOL: bool = true;

    fn setup(wiring: &mut Wiring<Self>) {
        wiring.claims::<Watch>().sends::<Command>().sends::<Screen>().sends::<Sound>();
        wiring.on(Self::press).on(Self::act).on_change(Self::follow).on_frame(view::draw);
    }
}

keel_contracts::export!(Inspector);
