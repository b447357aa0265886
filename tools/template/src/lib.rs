//! Fireflies that gather in a corner of any game.

mod view;

use keel_contracts::prelude::*;
use keel_contracts::topics::{canvas::Canvas, display::Display};

const MOST_FIREFLIES: usize = 24;

/// The feature's state. Keel carries it into your new code, so change anything while you play.
#[derive(Default, Serialize, Deserialize)]
struct Swarm {
    ticks: u64,
    fireflies: Vec<Firefly>,
}

#[derive(Serialize, Deserialize)]
struct Firefly {
    born_tick: u64,
    /// From 0 to 1. It gives each firefly its own path and colour.
    quirk: f32,
}

impl Feature for Swarm {
    /// The experiences that the mod joins. "*" is all of them.
    const JOINS: &[&str] = &["*"];

    /// Says which topics the feature uses, and what runs when.
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.sends::<Canvas>().may_read::<Display>();
        wiring.on_tick(Phase::Simulate, gather);
        wiring.on_frame(view::draw);
    }
}

/// Runs 60 times a second, and adds a firefly once a second.
fn gather(swarm: &mut Swarm, ctx: &mut Ctx) {
    let is_due = swarm.ticks.is_multiple_of(TICK_HZ.into());
    if is_due && swarm.fireflies.len() < MOST_FIREFLIES {
        swarm.fireflies.push(Firefly {
            born_tick: swarm.ticks,
            // Keel seeds this generator, so a recording replays exactly.
            quirk: ctx.rng().unit(),
        });
    }
    swarm.ticks += 1;
}

keel_contracts::export!(Swarm);

#[cfg(test)]
mod tests {
    use super::*;
    use keel_contracts::testkit::Kit;

    #[test]
    fn a_firefly_comes_each_second_and_survives_a_swap() {
        let mut kit = Kit::<Swarm>::new();
        kit.tick(3 * TICK_HZ).swap().frame();
        assert_eq!(kit.feature().fireflies.len(), 3);
        assert_eq!(kit.sent::<Canvas>().len(), 1);
    }
}
