//! Places things between the last two states, the short way round a world that wraps.

use keel_contracts::TICK_HZ;
use raid_contracts::{Definition, Id, RaidState};

/// A move of more than this share of the window is a jump, and is shown as one.
const JUMP: f32 = 0.25;

#[derive(Default)]
pub struct Tween {
    before: RaidState,
    latest: RaidState,
    /// The game tick in which `latest` was first seen.
    latest_tick: u64,
}

impl Tween {
    /// The game as it was one step ago, where a step is a tick or, if it is longer, one of the raid's frames.
    pub fn blend(&mut self, def: &Definition, mut state: RaidState, tick: u64, alpha: f32) -> RaidState {
        if state.frame != self.latest.frame {
            (self.before, self.latest_tick) = (std::mem::replace(&mut self.latest, state.clone()), tick);
        }
        let (before, ticks_per_frame) = (&self.before, TICK_HZ as f32 / def.hz as f32);
        if state.frame <= before.frame || state.wave != before.wave {
            return state;
        }
        let late_ticks = ticks_per_frame.max(1.0) - (tick.saturating_sub(self.latest_tick) as f32 + alpha);
        let back = (late_ticks / ((state.frame - before.frame) as f32 * ticks_per_frame)).clamp(0.0, 1.0);
        let rewind = |x: &mut f32, y: &mut f32, from_x: f32, from_y: f32| {
            let (dx, dy) = (def.delta(*x, from_x), from_y - *y);
            if dx.abs().max(dy.abs()) < def.view.width * JUMP {
                (*x, *y) = (*x + dx * back, *y + dy * back);
            }
        };
        rewind(&mut state.view_x, &mut 0.0, before.view_x, 0.0);
        rewind(&mut state.craft.x, &mut state.craft.y, before.craft.x, before.craft.y);
        for (now, was) in paired(&mut state.enemies, &before.enemies, |enemy| enemy.id) {
            rewind(&mut now.x, &mut now.y, was.x, was.y);
        }
        for (now, was) in paired(&mut state.targets, &before.targets, |target| target.id) {
            rewind(&mut now.x, &mut now.y, was.x, was.y);
        }
        for (now, was) in paired(&mut state.shots, &before.shots, |shot| shot.id) {
            rewind(&mut now.x, &mut now.y, was.x, was.y);
            rewind(&mut now.tail, &mut 0.0, was.tail, 0.0);
        }
        state
    }
}

fn paired<'a, T>(now: &'a mut [T], before: &'a [T], id: fn(&T) -> Id) -> impl Iterator<Item = (&'a mut T, &'a T)> {
    now.iter_mut().filter_map(move |thing| before.iter().find(|was| id(was) == id(thing)).map(|was| (thing, was)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::{DEFENDER, definition};

    fn drawn_x(hz: u32, [from, to]: [f32; 2], ticks_later: u64, alpha: f32) -> f32 {
        let (mut def, mut tween, mut state) = (definition(DEFENDER), Tween::default(), RaidState::default());
        def.preset.hz = hz;
        for (frame, x) in [(1, from), (2, to)] {
            (state.frame, state.craft.x) = (frame, x);
            tween.blend(&def, state.clone(), 10 * frame, 0.0);
        }
        def.world.confine(tween.blend(&def, state, 20 + ticks_later, alpha).craft.x)
    }

    #[test]
    fn crosses_the_seam_the_short_way() {
        assert_eq!([0.0, 0.25, 1.0].map(|alpha| drawn_x(60, [2046.0, 2.0], 0, alpha)), [2046.0, 2047.0, 2.0]);
    }

    #[test]
    fn spreads_a_slow_preset_s_frame_over_its_ticks() {
        assert_eq!([(0, 0.5), (1, 0.5)].map(|(ticks, alpha)| drawn_x(30, [10.0, 18.0], ticks, alpha)), [12.0, 16.0]);
    }

    #[test]
    fn does_not_smear_a_jump() {
        assert_eq!(drawn_x(60, [10.0, 900.0], 0, 0.5), 900.0);
    }
}
