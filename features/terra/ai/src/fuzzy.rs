//! Fuzzy choice: sensors pass through membership curves to scores, and one option is held until another is clearly
//! better. Squads choose intents this way, and agents choose tactics.

use keel_contracts::prelude::*;

/// What a graph can ask. A squad reads the mean of its living members.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Sensor {
    /// 1 while it has a target.
    Alarm,
    /// 1 at a fresh noise or glimpse, fading to 0.
    Suspicion,
    /// 1 while it sees its target.
    Sight,
    /// Since anyone in the squad saw or heard the target.
    UnseenSeconds,
    DistanceM,
    /// The distance against its temper's range: 0 at the nearest that it likes, and 1 at the furthest.
    Range,
    /// How far the target's aim is from it.
    AimDeg,
    /// The share of its Shield, Armor and Health that is left.
    Health,
    /// Rises with each blow, and fades.
    Pressure,
    /// The greatest of its pressure, its squad's shock, reloading, and how nearly it is aimed at.
    Danger,
    /// 1 unless it has lately looked for cover, and found none.
    Shelter,
    /// 1 while it has a place of cover.
    Covered,
    /// 1 while it could shoot at or near its target's last known place.
    Field,
    /// Its temper's nerve, plus the profile's aggression.
    Nerve,
    /// 1 while it holds a gun.
    Gun,
    Reloading,
    /// 1 while it is one of the few who may attack.
    Turn,
    /// 1 while the squad has given it a place on a wing.
    Wing,
    /// 1 while a wall run is near that would take it round its target or into range, and it is able and rested.
    Wall,
    /// How many of the squad live.
    Strength,
    /// The share of the squad that has died.
    Losses,
    /// Rises with each death, and fades.
    Shock,
    /// How long the squad has had a target.
    FightSeconds,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Readings(pub [f32; Sensor::FightSeconds as usize + 1]);

impl Readings {
    pub fn get(&self, sensor: Sensor) -> f32 {
        self.0[sensor as usize]
    }

    pub fn set(&mut self, sensor: Sensor, value: impl Into<f32>) {
        self.0[sensor as usize] = value.into();
    }
}

/// How true something is of a sensor, from 0 to 1.
#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Curve {
    /// From 0 at the first reading to 1 at the second.
    Rises(Sensor, f32, f32),
    Falls(Sensor, f32, f32),
    /// 1 at the middle reading, and 0 at the others.
    Peaks(Sensor, f32, f32, f32),
}

impl Curve {
    pub fn is_in_order(self) -> bool {
        let ascends = |low: f32, high: f32| low < high && (high - low).is_finite();
        match self {
            Self::Rises(_, low, high) | Self::Falls(_, low, high) => ascends(low, high),
            Self::Peaks(_, low, peak, high) => ascends(low, peak) && ascends(peak, high),
        }
    }

    /// `steepness` is its slope half way up, against a straight line's.
    fn membership(self, readings: &Readings, steepness: f32) -> f32 {
        let rise = |sensor: Sensor, low: f32, high: f32| ((readings.get(sensor) - low) / (high - low)).clamp(0.0, 1.0);
        let share = match self {
            Self::Rises(sensor, low, high) => rise(sensor, low, high),
            Self::Falls(sensor, low, high) => rise(sensor, high, low),
            Self::Peaks(sensor, low, peak, high) => rise(sensor, low, peak).min(rise(sensor, high, peak)),
        };
        // Schlick's gain.
        let half = |share: f32| share / (steepness - 2.0 * share * (steepness - 1.0));
        if share < 0.5 { half(share) } else { 1.0 - half(1.0 - share) }
    }
}

/// What an option's score is made of: its weight, times each curve that it needs, times at least half for each that
/// it likes.
pub fn score(weight: f32, needs: &[Curve], likes: &[Curve], readings: &Readings, steepness: f32) -> f32 {
    let mut score = weight;
    for curve in needs {
        if score == 0.0 {
            return 0.0;
        }
        score *= curve.membership(readings, steepness);
    }
    likes.iter().fold(score, |score, curve| score * (0.5 + 0.5 * curve.membership(readings, steepness)))
}

/// How firmly a graph holds its choice.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hysteresis {
    /// How much better another option must score.
    pub margin: f32,
    /// How long a choice is kept, unless its score falls under `exit`, or another's leads by `overrule`.
    pub dwell_seconds: f32,
    pub exit: f32,
    pub overrule: f32,
    /// How long scores take to follow the sensors.
    pub settle_seconds: f32,
}

/// A graph's scores, and what has been chosen by them.
#[derive(Default, Serialize, Deserialize)]
pub struct Blackboard {
    pub scores: Vec<f32>,
    chosen: Option<usize>,
    held_seconds: f32,
}

impl Blackboard {
    /// The option that is held. Content may have been reloaded with fewer.
    pub fn chosen<'a, T>(&self, options: &'a [T]) -> Option<&'a T> {
        options.get(self.chosen?)
    }

    /// How much of each option is in force: all of the chosen one, and `leak` of each other's score.
    pub fn share(&self, option: usize, leak: f32) -> f32 {
        if self.chosen == Some(option) { 1.0 } else { leak * self.scores.get(option).unwrap_or(&0.0) }
    }

    /// Takes new scores after `seconds`, and returns whether the choice changed. Of the options that clearly beat the
    /// one that is held, each is drawn by how far it does.
    pub fn weigh(
        &mut self,
        fresh: impl ExactSizeIterator<Item = f32>,
        rule: Hysteresis,
        seconds: f32,
        rng: &mut Rng,
    ) -> bool {
        if self.scores.len() != fresh.len() {
            *self = Self { scores: vec![0.0; fresh.len()], ..Self::default() };
        }
        let follows = if self.chosen.is_some() { seconds / (seconds + rule.settle_seconds) } else { 1.0 };
        for (score, fresh) in self.scores.iter_mut().zip(fresh) {
            *score += (fresh - *score) * follows;
            // Otherwise it would fade for ever, through the slow denormal numbers.
            if *score < 1e-4 {
                *score = 0.0;
            }
        }
        self.held_seconds += seconds;
        let held = self.chosen.map(|chosen| self.scores[chosen]);
        let best = self.scores.iter().copied().fold(0.0, f32::max);
        if self.held_seconds < rule.dwell_seconds
            && held.is_some_and(|held| held >= rule.exit && best - held < rule.overrule)
        {
            return false;
        }
        let bar = held.map_or(0.0, |held| held + rule.margin).max(best - rule.margin.max(0.01));
        let mut total = 0.0;
        for (option, score) in self.scores.iter().enumerate().filter(|(_, score)| **score > bar) {
            total += score - bar;
            if rng.unit() * total <= score - bar {
                (self.chosen, self.held_seconds) = (Some(option), 0.0);
            }
        }
        total > 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RULE: Hysteresis =
        Hysteresis { margin: 0.1, dwell_seconds: 1.0, exit: 0.05, overrule: 0.4, settle_seconds: 0.0 };

    #[test]
    fn a_curve_runs_from_0_to_1_with_no_jump_at_any_steepness() {
        for steepness in [0.5, 1.0, 3.0] {
            let at = |health: f32| {
                let mut readings = Readings::default();
                readings.set(Sensor::Health, health);
                Curve::Rises(Sensor::Health, 0.25, 0.75).membership(&readings, steepness)
            };
            assert_eq!([0.0, 0.25, 0.5, 0.75, 1.0].map(at), [0.0, 0.0, 0.5, 1.0, 1.0]);
            assert!((0..1000).all(|step| (0.0..0.01).contains(&(at((step + 1) as f32 / 1e3) - at(step as f32 / 1e3)))));
            assert!(((at(0.501) - 0.5) / 0.002 - steepness).abs() < 0.05);
        }
    }

    #[test]
    fn scores_that_waver_round_a_tie_change_nothing() {
        let (mut board, mut rng) = (Blackboard::default(), Rng::new(1));
        let changes = (0..1000).filter(|step| {
            let waver = if step % 2 == 0 { 0.04 } else { -0.04 };
            board.weigh([0.5 + waver, 0.5 - waver].into_iter(), RULE, 0.25, &mut rng)
        });
        assert_eq!(changes.count(), 1);
    }

    #[test]
    fn a_choice_is_kept_for_its_dwell_unless_it_collapses_or_is_overruled() {
        for (scores, steps) in [([0.3, 0.6], 4), ([0.01, 0.3], 1), ([0.3, 0.8], 1)] {
            let (mut board, mut rng) = (Blackboard::default(), Rng::new(1));
            board.weigh([0.9, 0.1].into_iter(), RULE, 0.25, &mut rng);
            assert_eq!((1..10).find(|_| board.weigh(scores.into_iter(), RULE, 0.25, &mut rng)), Some(steps));
        }
    }

    #[test]
    fn near_equals_are_each_chosen_sometimes_and_a_poor_option_never() {
        let mut counts = [0; 3];
        for seed in 0..300 {
            let mut board = Blackboard::default();
            board.weigh([0.8, 0.76, 0.3].into_iter(), RULE, 0.25, &mut Rng::new(seed));
            counts[*board.chosen(&[0, 1, 2]).unwrap()] += 1;
        }
        assert!(counts[0] > counts[1] && counts[1] > 60 && counts[2] == 0, "{counts:?}");
    }
}
