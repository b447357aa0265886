//! The launcher's page for installing, enabling, trusting and configuring mods.

mod page;
#[cfg(test)]
mod tests;
mod view;
mod widget;

use keel_contracts::{
    prelude::*,
    topics::{
        mods::{ModCommand, Mods},
        ui::{Fill, Screen},
    },
};
use page::ModsPage;

impl Feature for ModsPage {
    fn setup(wiring: &mut Wiring<Self>) {
        // Its topics are private, so recordings leave it out. A claim such as `Menu` would spoil their replay.
        wiring.may_read::<Mods>().sends::<ModCommand>().sends::<Screen>().sends::<Fill>();
        wiring.on(Self::act).on(Self::edit).on_change(Self::follow).on_frame(view::draw);
    }
}

keel_contracts::export!(ModsPage);
