//! The rules, played under the stock content.

mod airlift;
mod content;
mod craft;
mod enemies;
mod ground;
mod invariants;
mod topics;
mod waves;

use crate::{RescueRaid, content::Chosen, game::Game, raid::Raid};
use keel_contracts::{
    TICK_HZ,
    testkit::{Kit, Rig},
};
use raid_contracts::*;

const IDLE: RaidInput = RaidInput {
    x: 0.0,
    y: 0.0,
    thrust: false,
    face: None,
    turn: None,
    reverse: false,
    fire: false,
    smart_bomb: false,
    hyperspace: false,
};
const FIRE: RaidInput = RaidInput { fire: true, ..IDLE };
const UP: RaidInput = RaidInput { y: -1.0, ..IDLE };
const DOWN: RaidInput = RaidInput { y: 1.0, ..IDLE };

fn stock() -> Rig {
    Rig::default().content(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../content/rescue-raid"))
}

#[track_caller]
fn kit(rig: Rig) -> Kit<RescueRaid> {
    rig.build().unwrap_or_else(|problems| panic!("{problems:#?}"))
}

#[track_caller]
fn definition(settings: &str) -> Definition {
    kit(stock().settings(settings)).given::<Chosen>().0.clone()
}

fn kind(name: &str) -> KindId {
    name.parse().unwrap()
}

#[track_caller]
fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

/// How many of the events so far match a pattern.
macro_rules! seen {
    ($play:expr, $($pattern:tt)+) => {
        $play.game.events.iter().filter(|event| matches!(**event, RaidEvent::$($pattern)+)).count()
    };
}
use seen;

/// A player's game that a test can reach into.
struct Play {
    def: Definition,
    game: Game,
}

impl Play {
    fn new(def: Definition, wave: u32, seed: u64) -> Self {
        let mut game = Game::default();
        game.start(&def, Start { pilot: Pilot::Player, wave }, seed);
        Self { def, game }
    }

    /// A preset as it ships, with a craft that nothing harms.
    fn shielded(preset: &str, wave: u32) -> Self {
        let mut def = definition(&format!("(preset: {preset:?})"));
        def.preset.craft.invulnerable_s = 3600.0;
        Self::new(def, wave, 1)
    }

    /// A preset on level ground, where nothing comes unless the test brings it, and the wave goes on.
    fn empty(preset: &str) -> Self {
        let mut def = definition(&format!("(preset: {preset:?})"));
        def.terrain.heights = vec![208.0];
        def.preset.craft.invulnerable_s = 0.0;
        def.preset.waves.truncate(1);
        let wave = &mut def.preset.waves[0];
        (wave.spoiler, wave.escalate, wave.spawners) = (None, None, Vec::new());
        wave.squads.iter_mut().for_each(|squad| squad.size = 0);
        Self::new(def, 1, 1)
    }

    fn state(&mut self) -> &mut RaidState {
        &mut self.game.state
    }

    fn craft(&self) -> CraftState {
        self.game.state.craft
    }

    fn raid(&mut self) -> Raid<'_> {
        self.game.raid(&self.def)
    }

    fn put_craft(&mut self, x: f32, y: f32, facing: Facing) {
        self.raid().place_craft(x, y, facing);
    }

    /// Brings in an enemy that has already materialised.
    fn put(&mut self, name: &str, x: f32, y: f32) -> Id {
        let mut raid = self.raid();
        let enemy = raid.spawn(kind(name), x, y).unwrap();
        enemy.appear_s = 0.0;
        enemy.id
    }

    fn disarm(&mut self) {
        self.def.preset.enemies.values_mut().for_each(|kind| kind.shot = None);
    }

    #[track_caller]
    fn enemy(&self, id: Id) -> EnemyState {
        *self.game.state.enemies.iter().find(|enemy| enemy.id == id).expect("it is gone")
    }

    fn tick(&mut self, input: RaidInput) {
        self.game.hear(&Controls { pilot: Pilot::Player, input }, 0);
        self.game.tick(&self.def, 0);
    }

    fn tap(&mut self, input: RaidInput) {
        self.tick(input);
        self.tick(IDLE);
    }

    fn hold(&mut self, input: RaidInput, seconds: f32) {
        (0..(seconds * TICK_HZ as f32).round() as u32).for_each(|_| self.tick(input));
    }

    /// Holds `input` until something is so, and says how many seconds that took.
    #[track_caller]
    fn until(&mut self, input: RaidInput, is_so: impl Fn(&Self) -> bool) -> f32 {
        for tick in 0..300 * TICK_HZ {
            if is_so(self) {
                return tick as f32 / TICK_HZ as f32;
            }
            self.tick(input);
        }
        panic!("it never happened")
    }

    fn destroy_every_enemy(&mut self) {
        self.state().enemies.clear();
        self.state().squads.iter_mut().for_each(|squad| squad.reserve = 0);
        self.tick(IDLE);
    }

    fn next_wave(&mut self) {
        self.destroy_every_enemy();
        self.until(IDLE, |play| play.game.state.status == Status::Playing);
    }
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1981);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
