//! Waves and levels: how one begins, grows harder, and ends.

use crate::{
    raid::{Raid, run_down},
    scoring::Deed,
};
use raid_contracts::{Objective, Outcome, RaidEvent, Status, Tally, TargetMode};

impl Raid<'_> {
    pub fn begin_first_wave(&mut self, wave: u32) {
        self.begin_wave(wave, self.def.targets.count, false);
    }

    pub fn await_next_wave(&mut self) {
        if !run_down(&mut self.state.status_s, self.dt_s) {
            return;
        }
        let (rules, wave) = (&self.def.targets, self.state.wave.saturating_add(1));
        let restored = wave.is_multiple_of(rules.restore_every);
        if restored || self.def.rules.objective != Objective::Destroy {
            self.state.world_lost = false;
            self.begin_wave(wave, rules.count, restored);
        } else {
            let alive = self.state.targets.iter().filter(|it| it.source.is_none() && it.mode != TargetMode::Dead);
            self.begin_wave(wave, alive.count() as u32, false);
        }
    }

    fn begin_wave(&mut self, number: u32, on_ground: u32, restored: bool) {
        let (def, state) = (self.def, &mut *self.state);
        let (wave, ramp) = (def.wave(number), &def.rules.ramp);
        let past_table = number.saturating_sub(def.waves.len() as u32) as f32;
        (state.wave, state.wave_s, state.escalate_s) = (number, 0.0, 0.0);
        (state.status, state.status_s) = (Status::Playing, 0.0);
        (state.tally, state.target_cursor) = (Tally::default(), 0);
        state.speed = raise(wave.speed, ramp.speed * past_table, ramp.max_speed);
        state.fire = lower(wave.fire, ramp.fire * past_table, ramp.min_fire);
        state.spoiler_interval_s =
            wave.spoiler.map_or(0.0, |spoiler| lower(spoiler.interval_s, ramp.spoiler_s * past_table, spoiler.min_s));
        state.spoiler_s = state.spoiler_interval_s;
        state.targets.clear();
        state.sources.clear();
        self.emit(RaidEvent::WaveStart { wave: number, restored });
        self.place_craft_at_start();
        // Each has a stretch of ground to itself, so that they never start in a crowd.
        for stretch in 0..on_ground {
            let share = (stretch as f32 + self.state.random.unit()) / on_ground as f32;
            self.add_target(def.world.confine(share * def.world.width), None);
        }
        def.sources.iter().for_each(|source| self.stock_source(source));
        self.count_targets();
        self.deploy(wave);
    }

    pub fn escalate(&mut self) {
        let (wave, state) = (self.def.wave(self.state.wave), &mut *self.state);
        let Some(step) = wave.escalate else { return };
        state.escalate_s += self.dt_s;
        if state.escalate_s + self.dt_s / 2.0 >= step.every_s {
            state.escalate_s = 0.0;
            state.speed = raise(state.speed, step.speed, step.max_speed);
            state.fire = lower(state.fire, step.fire, step.min_fire);
            if let Some(spoiler) = wave.spoiler {
                state.spoiler_interval_s = lower(state.spoiler_interval_s, spoiler.step_s, spoiler.min_s);
            }
        }
    }

    /// Ends the wave if it is won or lost. A craft that was just wrecked finishes dying first.
    pub fn judge_wave(&mut self) {
        if self.state.status != Status::Playing {
            return;
        }
        let tally = self.state.tally;
        let is_won = match self.def.rules.objective {
            Objective::Destroy => self.def.remaining(self.state) == 0,
            Objective::Rescue { goal: 0, .. } => tally.aboard + tally.remaining == 0,
            Objective::Rescue { goal, .. } => tally.rescued >= goal,
        };
        if is_won {
            self.complete_wave();
        } else if self.is_goal_out_of_reach() {
            self.fail_level();
        }
    }

    pub fn is_goal_out_of_reach(&self) -> bool {
        matches!(self.def.rules.objective, Objective::Rescue { goal, .. } if self.survivors() < goal)
    }

    fn survivors(&self) -> u32 {
        self.state.tally.rescued + self.state.tally.aboard + self.state.tally.remaining
    }

    fn complete_wave(&mut self) {
        let survivors = self.survivors();
        let bonus = self.score(Deed::ClearWave(survivors));
        self.state.last_bonus = bonus;
        self.state.enemies.clear();
        self.halt(Status::WaveComplete, self.def.rules.wave_break_s);
        self.emit(RaidEvent::WaveComplete { wave: self.state.wave, bonus, survivors, tally: self.state.tally });
    }

    pub fn fail_level(&mut self) {
        self.emit(RaidEvent::LevelFailed { tally: self.state.tally });
        self.end_game(Outcome::Failed);
    }

    pub fn end_game(&mut self, reason: Outcome) {
        self.halt(Status::GameOver(reason), 0.0);
        self.emit(RaidEvent::GameOver { reason });
    }

    fn halt(&mut self, status: Status, for_s: f32) {
        let state = &mut *self.state;
        (state.status, state.status_s) = (status, for_s);
        (state.craft.vx, state.craft.vy, state.craft.thrusting) = (0.0, 0.0, false);
        state.shots.clear();
    }
}

/// Up by `step`, as far as `most`. A value that is already past it stays.
fn raise(value: f32, step: f32, most: f32) -> f32 {
    (value + step).min(most).max(value)
}

/// Down by `step`, as far as `least`. A value that is already past it stays.
fn lower(value: f32, step: f32, least: f32) -> f32 {
    -raise(-value, step, -least)
}
