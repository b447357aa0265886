//! Flies Rescue Raid's demo with the controls that a player has. It knows no preset by name.
//!
//! Each time it thinks, it picks an [`errand`], works out the [`steering`] for it, bends that
//! clear of danger in [`evasion`], and lets [`gunnery`] decide whether to fire.

mod errand;
mod evasion;
mod gunnery;
mod sight;
mod skill;
mod steering;
#[cfg(test)]
mod tests;

use keel_contracts::prelude::*;
use raid_contracts::{Controls, Definition, Pilot, RaidInput, RaidState};
use sight::Sight;
use skill::Skill;

#[derive(Default, Serialize, Deserialize)]
struct Autopilot {
    /// What it holds until it next thinks, while it is flying.
    held: Option<RaidInput>,
    /// A copy, to spare decoding it each time. It is read again whenever it is missing.
    #[serde(skip)]
    definition: Option<Definition>,
}

impl Feature for Autopilot {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring
            .content::<Skill>()
            .reads::<Definition>()
            .reads::<RaidState>()
            .sends::<Controls>()
            .on_change(|this, definition: Option<&Definition>, _| this.definition = definition.cloned())
            .on_tick(Phase::Think, |this, ctx| {
                let skill = ctx.content::<Skill>();
                if ctx.game_tick().is_multiple_of(skill.think_ticks.into()) {
                    this.definition = this.definition.take().or_else(|| ctx.get());
                    let state = ctx.get().filter(RaidState::is_demo);
                    let seen = this.definition.as_ref().zip(state.as_ref());
                    this.held = seen.map(|(def, state)| Sight { def, state, skill }.decide());
                }
                if let Some(held) = &mut this.held {
                    ctx.send(Controls { pilot: Pilot::Autopilot, input: *held });
                    // Letting go makes the next one a new press.
                    (held.fire, held.smart_bomb, held.hyperspace) = (false, false, false);
                }
            });
    }
}

keel_contracts::export!(Autopilot);
