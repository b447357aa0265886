//! A replaced view for Rescue Raid: the same game, in glowing lines.
//!
//! The simulation draws nothing, so any feature that reads its state can show it. `raid-view` also
//! takes the player's input, so this does too.

mod pilot;
mod view;

use keel_contracts::{prelude::*, topics::canvas::Canvas};
use raid_contracts::{Controls, Definition, RaidState, Start};
use stock_contracts::{Contexts, Held};
use view::Bursts;

#[derive(Default, Serialize, Deserialize)]
struct VectorView {
    /// It is large and seldom changes, so it is kept and not read each frame.
    definition: Option<Definition>,
}

impl Feature for VectorView {
    /// It runs wherever `raid-view` would, once the player trusts it.
    const REPLACES: Option<&str> = Some("raid-view");

    fn setup(wiring: &mut Wiring<Self>) {
        wiring.reads::<RaidState>().may_read::<Held>().content::<Contexts>().claims::<Contexts>();
        wiring.sends::<Controls>().sends::<Start>().sends::<Canvas>();
        wiring.on_load(|_, ctx| ctx.claim(ctx.content::<Contexts>()));
        wiring.on_change(|view, definition: Option<&Definition>, _| view.definition = definition.cloned());
        wiring.on_tick(Phase::Think, |_, ctx| pilot::fly(ctx));
        wiring.view::<Bursts>().on(view::react).on_frame(view::draw);
    }
}

keel_contracts::export!(VectorView, name = "vector-view");
