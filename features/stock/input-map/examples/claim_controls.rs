//! The least that gives a player actions: it claims what its `controls.ron` holds.

use keel_contracts::prelude::*;
use stock_contracts::Contexts;

#[derive(Default, Serialize, Deserialize)]
struct ClaimControls {}

impl Feature for ClaimControls {
    const JOINS: &[&str] = &["*"];

    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Contexts>().claims::<Contexts>().on_load(|_, ctx| ctx.claim(ctx.content::<Contexts>()));
    }
}

keel_contracts::export!(ClaimControls, name = "claim-controls");
