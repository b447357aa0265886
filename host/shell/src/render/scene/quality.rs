//! The quality steps, and the choice among them when frames run slow.

use keel_contracts::topics::display::Quality;
use std::time::Duration;

/// How finely the scene is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// Of the window's width and height.
    pub sixths: u32,
    /// The shadow map's side, or 0 for no shadows.
    pub shadow_side: u32,
    /// Whether light is kept above white until bloom has been taken from it.
    pub bloom: bool,
    pub samples: u32,
    pub lights: usize,
}

const LADDER: [Quality; 4] = [Quality::Lowest, Quality::Low, Quality::Medium, Quality::High];

impl Step {
    /// `Auto` is the best.
    pub fn of(quality: Quality) -> Self {
        let (sixths, shadow_side, bloom, samples, lights) = match quality {
            Quality::Lowest => (3, 0, false, 1, 3),
            Quality::Low => (4, 1024, false, 1, 3),
            Quality::Medium => (6, 2048, true, 1, 12),
            Quality::High | Quality::Auto => (6, 4096, true, 4, 32),
        };
        Self { sixths, shadow_side, bloom, samples, lights }
    }

    pub fn size(self, window: [u32; 2]) -> [u32; 2] {
        window.map(|side| (side * self.sixths).div_ceil(6))
    }
}

/// Frames are judged by their median over this long, so that one stall changes nothing.
const SPELL: Duration = Duration::from_millis(750);
const MIN_SPELL_FRAMES: usize = 5;
/// How long frames must be quick before a better step is first tried. It grows each time that the step fails.
const FIRST_PATIENCE: Duration = Duration::from_secs(3);
const PATIENCE_GROWTH: u32 = 4;

/// Picks the step for [`Quality::Auto`].
pub struct Governor {
    rung: usize,
    /// The longest that a frame should take.
    budget: Duration,
    frames: Vec<Duration>,
    quick_for: Duration,
    patience: [Duration; LADDER.len()],
}

impl Governor {
    /// A GPU starts at the top and should hold 45 frames a second. Software starts at the bottom, and holds 30.
    pub fn new(is_software: bool) -> Self {
        let (rung, budget_ms) = if is_software { (0, 33) } else { (LADDER.len() - 1, 22) };
        let (budget, patience) = (Duration::from_millis(budget_ms), [FIRST_PATIENCE; LADDER.len()]);
        Self { rung, budget, frames: Vec::new(), quick_for: Duration::ZERO, patience }
    }

    /// What a setting comes to now.
    pub fn quality(&self, setting: Quality) -> Quality {
        if setting == Quality::Auto { LADDER[self.rung] } else { setting }
    }

    /// Notes how long a frame took. No frame can be quicker than `pace`, which the monitor sets.
    pub fn note(&mut self, frame: Duration, pace: Duration) {
        self.frames.push(frame);
        let spell: Duration = self.frames.iter().sum();
        if spell < SPELL || self.frames.len() < MIN_SPELL_FRAMES {
            return;
        }
        self.frames.sort();
        let (median, budget) = (self.frames[self.frames.len() / 2], self.budget.max(pace.mul_f32(1.3)));
        self.frames.clear();
        let is_quick = median <= (budget / 2).max(pace.mul_f32(1.08));
        self.quick_for = if is_quick { self.quick_for + spell } else { Duration::ZERO };
        if median > budget && self.rung > 0 {
            self.patience[self.rung] = self.patience[self.rung].saturating_mul(PATIENCE_GROWTH);
            self.rung -= 1;
        } else if self.patience.get(self.rung + 1).is_some_and(|patience| self.quick_for >= *patience) {
            (self.rung, self.quick_for) = (self.rung + 1, Duration::ZERO);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The quality in each frame of a play whose frames cost these milliseconds at each step.
    fn play(governor: &mut Governor, seconds: u64, costs_ms: [u64; 4]) -> Vec<Quality> {
        let (mut left, mut seen, pace) = (Duration::from_secs(seconds), Vec::new(), Duration::from_micros(16_667));
        while !left.is_zero() {
            let frame = Duration::from_millis(costs_ms[governor.rung]).max(pace);
            governor.note(frame, pace);
            seen.push(governor.quality(Quality::Auto));
            left = left.saturating_sub(frame);
        }
        seen
    }

    #[test]
    fn slow_frames_step_down_and_quick_ones_step_back_up() {
        let mut governor = Governor::new(false);
        assert_eq!(play(&mut governor, 4, [12, 20, 50, 120]).last(), Some(&Quality::Low));
        assert_eq!(play(&mut governor, 30, [2, 3, 5, 8]).last(), Some(&Quality::High));
    }

    #[test]
    fn a_step_that_is_too_slow_is_tried_less_and_less() {
        let seen = play(&mut Governor::new(false), 600, [4, 6, 10, 30]);
        assert!(seen.windows(2).filter(|pair| pair[0] != pair[1]).count() <= 7);
        assert_eq!(seen.last(), Some(&Quality::Medium));
    }

    #[test]
    fn a_stall_changes_nothing_and_a_fixed_setting_is_kept() {
        let mut governor = Governor::new(false);
        governor.note(Duration::from_secs(5), Duration::ZERO);
        assert!(play(&mut governor, 5, [8; 4]).iter().all(|&quality| quality == Quality::High));
        assert_eq!(governor.quality(Quality::Low), Quality::Low);
    }
}
