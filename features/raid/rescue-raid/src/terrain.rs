//! Builds the ground line from its recipe.

use keel_contracts::Rng;
use raid_contracts::{Ground, Terrain, World};

/// The most samples in one run uphill or down.
const LONGEST_RUN: u32 = 9;

pub fn build(world: &World) -> Terrain {
    match world.ground {
        Ground::Flat { y } => Terrain { step: world.width, heights: vec![y] },
        Ground::Profile { step, ref heights } => Terrain { step, heights: heights.clone() },
        Ground::Generated { step, min, max, slope, seed } => {
            // The step gives a little, so that a whole number of them spans the world.
            let lengths = ((world.width / step + 0.5) as u32).max(1);
            let mut random = Rng::new(seed);
            let first = random.range(min.midpoint(max), max);
            let (mut y, mut climb, mut run) = (first, 0.0_f32, 0);
            let mut heights = vec![first];
            for index in 1..lengths + u32::from(!world.wrap) {
                if run == 0 {
                    run = 1 + random.below(LONGEST_RUN);
                    // The higher the line is, the likelier it is to fall.
                    let falls = random.range(min, max) > y;
                    climb = slope * random.range(0.25, 1.0) * if falls { 1.0 } else { -1.0 };
                }
                run -= 1;
                y = (y + climb).clamp(min, max);
                if world.wrap {
                    // Never stray further than the remaining samples can come back from.
                    let reach = slope * (lengths - index) as f32;
                    y = y.clamp(first - reach, first + reach);
                }
                heights.push(y);
            }
            Terrain { step: world.width / lengths as f32, heights }
        }
    }
}
