//! Fitting a game to a definition: after content changes, and before a snapshot is let in.

use crate::{raid::Raid, reinforcements::full_reserve};
use keel_contracts::TICK_HZ;
use raid_contracts::{
    Definition, Facing, Facings, RaidState, RestoreRefusal, Snapshot, SpawnerState, SquadState, Status, TargetMode,
};
use std::collections::BTreeSet;

/// No number in a game that was really played comes near this, and no arithmetic on one overflows.
const LARGEST: f32 = 1e12;

impl Raid<'_> {
    /// Keeps all of the game that the definition still has room for. A game that fits is unchanged.
    pub fn refit(&mut self) {
        let (def, state) = (self.def, &mut *self.state);
        let wave = def.wave(state.wave);
        state.enemies.retain(|enemy| def.kind(enemy.kind).is_some());
        state.enemies.truncate(def.rules.max_enemies as usize);
        state.shots.truncate(def.rules.max_shots as usize);
        state.smart_bombs = state.smart_bombs.min(def.craft.max_smart_bombs);
        state.spawners.resize(wave.spawners.len(), SpawnerState::default());
        let mut old = std::mem::take(&mut state.squads);
        for squad in &wave.squads {
            let kept = old.iter().position(|old| old.kind == squad.kind).map(|index| old.remove(index));
            let kept = kept.unwrap_or_else(|| full_reserve(squad));
            state.squads.push(SquadState { reserve: kept.reserve.min(squad.total), ..kept });
        }
        if let Some(spoiler) = wave.spoiler.filter(|_| state.spoiler_interval_s <= 0.0) {
            (state.spoiler_interval_s, state.spoiler_s) = (spoiler.interval_s, spoiler.interval_s);
        }
        self.refit_sources();
        self.refit_positions();
        self.count_targets();
        self.aim_for_next_award();
    }

    fn refit_sources(&mut self) {
        let def = self.def;
        let still_stands = |id| def.sources.iter().any(|source| source.id == id);
        self.state.targets.retain(|target| target.mode != TargetMode::Held || target.source.is_some_and(still_stands));
        let old = std::mem::take(&mut self.state.sources);
        for source in &def.sources {
            match old.iter().find(|old| old.id == source.id) {
                Some(kept) => self.state.sources.push(*kept),
                None => self.stock_source(source),
            }
        }
    }

    fn refit_positions(&mut self) {
        let (def, state) = (self.def, &mut *self.state);
        let craft = &mut state.craft;
        craft.landed &= def.craft.landing.is_some();
        if def.craft.facings == Facings::Two && [craft.facing, craft.turn_to].contains(&Facing::Front) {
            (craft.facing, craft.turn_to, craft.front_held) = (Facing::Right, Facing::Right, false);
        }
        let enemies = state.enemies.iter_mut().map(|enemy| &mut enemy.x);
        let targets = state.targets.iter_mut().flat_map(|target| [&mut target.x, &mut target.home]);
        let shots = state.shots.iter_mut().flat_map(|shot| [&mut shot.x, &mut shot.tail]);
        for x in enemies.chain(targets).chain(shots).chain([&mut craft.x, &mut state.view_x]) {
            *x = def.world.confine(*x);
        }
    }
}

/// Whether a snapshot could have been taken under `def`.
pub fn check(def: &Definition, snapshot: &Snapshot) -> Result<(), RestoreRefusal> {
    let state = &snapshot.state;
    if snapshot.preset != def.id {
        return Err(RestoreRefusal::OtherPreset(snapshot.preset.clone()));
    }
    if let Some(enemy) = state.enemies.iter().find(|enemy| def.kind(enemy.kind).is_none()) {
        return Err(RestoreRefusal::UnknownKind(enemy.kind));
    }
    require([("carry", snapshot.carry < TICK_HZ)])?;
    check_numbers(state)?;
    check_links(state)?;
    let mut fitted = state.clone();
    Raid { def, state: &mut fitted, events: &mut Vec::new(), dt_s: 0.0 }.refit();
    require([
        ("sources", fitted.sources == state.sources),
        ("targets", fitted.targets == state.targets && state.targets.len() <= crate::content::MOST_TARGETS as usize),
        ("enemies", fitted.enemies == state.enemies),
        ("shots", fitted.shots == state.shots),
        ("squads", fitted.squads == state.squads),
        ("spawners", fitted.spawners == state.spawners),
        ("craft", fitted.craft == state.craft),
        ("smart_bombs", fitted.smart_bombs == state.smart_bombs),
        ("tally", fitted.tally == state.tally),
        ("next_award", fitted.next_award == state.next_award),
        ("state", fitted == *state),
    ])
}

fn require<const N: usize>(parts: [(&str, bool); N]) -> Result<(), RestoreRefusal> {
    parts.iter().find(|(_, fits)| !fits).map_or(Ok(()), |(part, _)| Err(RestoreRefusal::Misfit((*part).to_owned())))
}

fn check_numbers(state: &RaidState) -> Result<(), RestoreRefusal> {
    let sane = |numbers: &[f32]| numbers.iter().all(|number| number.abs() <= LARGEST);
    let times = |times: &[f32]| times.iter().all(|time| (0.0..=LARGEST).contains(time));
    let factor = |factor: f32| (1e-6..=1e6).contains(&factor);
    let craft = &state.craft;
    let craft_times = [
        craft.turn_s,
        craft.hyper_s,
        craft.invulnerable_s,
        craft.stick_s,
        craft.cooldown_s,
        craft.board_s,
        craft.landed_s,
    ];
    require([
        ("wave", state.wave > 0 && times(&[state.wave_s, state.escalate_s, state.spoiler_s, state.spoiler_interval_s])),
        ("status_s", times(&[state.status_s])),
        ("speed", factor(state.speed)),
        ("fire", factor(state.fire)),
        ("view_x", sane(&[state.view_x])),
        ("craft", sane(&[craft.x, craft.y, craft.vx, craft.vy, craft.screen_x]) && times(&craft_times)),
        ("targets", state.targets.iter().all(|it| sane(&[it.x, it.y, it.vy, it.home]))),
        (
            "enemies",
            state.enemies.iter().all(|it| {
                sane(&[it.x, it.y, it.vx, it.vy])
                    && times(&[it.fire_s, it.timer_s, it.appear_s])
                    && (0.0..=1.0).contains(&it.quirk)
            }),
        ),
        (
            "shots",
            state.shots.iter().all(|it| {
                sane(&[it.x, it.y, it.vx, it.vy, it.gravity, it.tail, it.width, it.height])
                    && it.life_s.xor(it.range).is_some_and(|left| times(&[left]))
            }),
        ),
        ("sources", state.sources.iter().all(|it| times(&[it.release_s]))),
        ("squads", state.squads.iter().all(|it| times(&[it.next_s]))),
        ("spawners", state.spawners.iter().all(|it| times(&[it.held_s, it.next_s]))),
    ])
}

fn check_links(state: &RaidState) -> Result<(), RestoreRefusal> {
    let mut seen = BTreeSet::new();
    let mut ids = (state.targets.iter().map(|target| target.id))
        .chain(state.enemies.iter().map(|enemy| enemy.id))
        .chain(state.shots.iter().map(|shot| shot.id));
    let inside = |id| state.targets.iter().filter(|it| it.mode == TargetMode::Held && it.source == Some(id)).count();
    let status_fits = match state.status {
        Status::Playing | Status::WaveComplete => state.craft.alive && state.lives > 0,
        Status::Dying => !state.craft.alive,
        Status::GameOver(_) => true,
    };
    require([
        ("next_id", ids.all(|id| id < state.next_id && seen.insert(id))),
        ("status", status_fits),
        ("sources", state.sources.iter().all(|source| source.remaining as usize == inside(source.id))),
        ("targets", state.targets.iter().all(|it| it.carrier.is_some() == (it.mode == TargetMode::Captured))),
    ])
}
