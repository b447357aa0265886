//! Turns the player's actions into the raid's controls.

use keel_contracts::prelude::*;
use raid_contracts::{Controls, Facing, Pilot, RaidInput, RaidState, Side, Start};
use stock_contracts::Held;

pub fn awaits_player(state: &RaidState) -> bool {
    state.is_demo() || state.outcome().is_some()
}

pub fn fly(ctx: &mut Ctx) {
    let held = ctx.get::<Held>().unwrap_or_default();
    if held.triggered("vector.fire") && ctx.get().as_ref().is_some_and(awaits_player) {
        return ctx.send(Start::GAME);
    }
    let x = held.axis("vector.left", "vector.right");
    let steered = (x != 0.0).then(|| Side::of(x).into());
    let input = RaidInput {
        x,
        y: held.axis("vector.up", "vector.down"),
        face: held.is_down("vector.front").then_some(Facing::Front).or(steered),
        fire: held.is_down("vector.fire"),
        smart_bomb: held.is_down("vector.bomb"),
        hyperspace: held.is_down("vector.jump"),
        ..RaidInput::default()
    };
    ctx.send(Controls { pilot: Pilot::Player, input });
}
