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
use stock_contracts::Menu;

impl Feature for ModsPage {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.may_read::<Mods>().claims::<Menu>().sends::<ModCommand>().sends::<Screen>().sends::<Fill>();
        wiring.on(Self::act).on(Self::edit).on_change(Self::follow).on_frame(view::draw);
    }
}

keel_contracts::export!(ModsPage);
