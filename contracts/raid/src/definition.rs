//! The definition in force, and the questions that it answers.

use crate::{EnemyKind, KindId, Preset, RaidState, Wave, Zone};
use keel_contracts::prelude::*;
use std::ops::Deref;

/// The chosen preset, with the experience's options applied and its ground built. It derefs to the [`Preset`].
///
/// It is a few kilobytes and changes only with content, so keep a copy and do not read it each tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "raid.definition", mods = listen)]
pub struct Definition {
    /// The preset's row id.
    pub id: String,
    pub preset: Preset,
    pub terrain: Terrain,
}

/// The ground line: `heights[i]` is its y at x = `i * step`, with straight lines between.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Terrain {
    pub step: f32,
    /// Never empty. A wrapping world repeats them, and a bounded one holds the last.
    pub heights: Vec<f32>,
}

impl Deref for Definition {
    type Target = Preset;

    fn deref(&self) -> &Preset {
        &self.preset
    }
}

impl Definition {
    /// The ground's y under `x`.
    pub fn ground_at(&self, x: f32) -> f32 {
        let Terrain { step, heights } = &self.terrain;
        if let [level] = heights[..] {
            return level;
        }
        let along = self.world.confine(x) / step;
        let index = along as usize;
        let height = |index: usize| match heights.get(index) {
            Some(height) => *height,
            None if self.world.wrap => heights[index % heights.len()],
            None => heights[heights.len() - 1],
        };
        height(index) + (height(index + 1) - height(index)) * (along - index as f32)
    }

    /// The y of the centre of something this tall that stands at `x`.
    pub fn standing_y(&self, x: f32, height: f32) -> f32 {
        self.ground_at(x) - height / 2.0
    }
}

impl Preset {
    /// An enemy kind.
    pub fn kind(&self, id: KindId) -> Option<&EnemyKind> {
        self.enemies.get(&id)
    }

    /// The table's entry for a wave, counted from 1. The last entry repeats.
    pub fn wave(&self, number: u32) -> &Wave {
        &self.waves[(number as usize).clamp(1, self.waves.len()) - 1]
    }

    /// The shortest signed distance along x from `from` to `to`.
    #[inline]
    pub fn delta(&self, from: f32, to: f32) -> f32 {
        self.world.delta(from, to)
    }

    /// How far right of the window's left edge, `view_x`, to draw `x`.
    pub fn view_offset(&self, view_x: f32, x: f32) -> f32 {
        let half = self.view.width / 2.0;
        half + self.delta(view_x + half, x)
    }

    /// Whether `x` is in the window, or within `margin` of it.
    pub fn on_screen(&self, view_x: f32, x: f32, margin: f32) -> bool {
        (-margin..=self.view.width + margin).contains(&self.view_offset(view_x, x))
    }

    /// Whether `x` is the enemy's ground.
    pub fn in_territory(&self, x: f32) -> bool {
        self.territory.is_none_or(|territory| (territory.x0..=territory.x1).contains(&self.world.confine(x)))
    }

    /// The delivery zone that holds `x`.
    pub fn zone_at(&self, x: f32) -> Option<&Zone> {
        self.zones.iter().find(|zone| (zone.x0..=zone.x1).contains(&self.world.confine(x)))
    }

    /// The enemies that a destroy wave still waits for, alive or in reserve.
    pub fn remaining(&self, state: &RaidState) -> u32 {
        let counts = |kind| self.kind(kind).is_some_and(|kind| kind.counts);
        let reserves = state.squads.iter().filter(|squad| counts(squad.kind)).map(|squad| squad.reserve);
        state.enemies.iter().filter(|enemy| counts(enemy.kind)).count() as u32 + reserves.sum::<u32>()
    }
}
