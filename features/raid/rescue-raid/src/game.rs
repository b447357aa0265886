//! One game from tick to tick: its start, its pilot's controls and its frame rate.

use crate::{raid::Raid, snapshot};
use keel_contracts::prelude::*;
use raid_contracts::{Controls, Definition, Id, RaidEvent, RaidInput, RaidState, RestoreRefusal, Snapshot, Start};

/// How long a demo shows its end before it starts over.
const DEMO_REST_TICKS: u32 = 4 * TICK_HZ;

#[derive(Default, Serialize, Deserialize)]
pub struct Game {
    /// The id of the preset that the game began under. It is empty before the first game.
    preset: String,
    pub state: RaidState,
    /// Time owed to the next frame, in sixtieths of a frame.
    carry: u32,
    /// The pilot's latest controls, and the tick that they came in.
    heard: Option<(u64, RaidInput)>,
    /// Controls that no frame has seen yet. Under 60 Hz, a tap can fall between two frames.
    unseen: RaidInput,
    ticks_since_end: u32,
    /// What has happened and is not yet published. It is empty between ticks.
    #[serde(skip)]
    pub events: Vec<RaidEvent>,
}

impl Game {
    pub fn raid<'a>(&'a mut self, def: &'a Definition) -> Raid<'a> {
        Raid { def, state: &mut self.state, events: &mut self.events, dt_s: 1.0 / def.hz as f32 }
    }

    /// Goes on under a definition that may have changed. Another preset is another game.
    pub fn adopt(&mut self, def: &Definition, fresh_seed: impl FnOnce() -> u64) {
        if self.preset == def.id {
            self.raid(def).refit();
        } else {
            self.start(def, Start::DEMO, fresh_seed());
        }
    }

    pub fn start(&mut self, def: &Definition, Start { pilot, wave }: Start, fresh_seed: u64) {
        let state = RaidState {
            pilot,
            lives: def.craft.lives,
            smart_bombs: def.craft.smart_bombs,
            next_id: Id(1),
            random: Rng::new(def.seed.unwrap_or(fresh_seed)),
            ..RaidState::default()
        };
        self.replace(def, state, RaidEvent::GameStart { pilot });
        let mut raid = self.raid(def);
        raid.aim_for_next_award();
        raid.begin_first_wave(wave.max(1));
    }

    fn replace(&mut self, def: &Definition, state: RaidState, news: RaidEvent) {
        *self = Self { preset: def.id.clone(), state, events: std::mem::take(&mut self.events), ..Self::default() };
        self.events.push(news);
    }

    pub fn hear(&mut self, controls: &Controls, tick: u64) {
        if controls.pilot == self.state.pilot {
            let earlier = self.heard.filter(|(when, _)| *when == tick).unwrap_or_default().1;
            self.heard = Some((tick, combine(earlier, controls.input)));
        }
    }

    /// Runs the frames that fall in one tick.
    pub fn tick(&mut self, def: &Definition, tick: u64) {
        // Older controls were sent during a pause.
        let fresh = self.heard.take().filter(|(when, _)| when + 1 >= tick).unwrap_or_default().1;
        let input = combine(self.unseen, fresh);
        let owed = self.carry + def.hz;
        self.carry = owed % TICK_HZ;
        self.unseen = if owed < TICK_HZ { input } else { RaidInput::default() };
        for _ in 0..owed / TICK_HZ {
            self.raid(def).step(&input);
        }
        self.ticks_since_end = self.state.outcome().map_or(0, |_| self.ticks_since_end.saturating_add(1));
    }

    pub fn demo_has_ended(&self) -> bool {
        self.state.is_demo() && self.ticks_since_end >= DEMO_REST_TICKS
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { preset: self.preset.clone(), state: self.state.clone(), carry: self.carry, unseen: self.unseen }
    }

    pub fn restore(&mut self, def: &Definition, snapshot: &Snapshot) -> Result<(), RestoreRefusal> {
        snapshot::check(def, snapshot)?;
        self.replace(def, snapshot.state.clone(), RaidEvent::SnapshotRestored);
        self.carry = snapshot.carry;
        self.unseen = combine(RaidInput::default(), snapshot.unseen);
        Ok(())
    }
}

/// Every button of both, and the later stick where it is pushed. It also brings that stick into range.
fn combine(earlier: RaidInput, later: RaidInput) -> RaidInput {
    let axis = |earlier, later: f32| if later.abs() > 0.0 { later.clamp(-1.0, 1.0) } else { earlier };
    RaidInput {
        x: axis(earlier.x, later.x),
        y: axis(earlier.y, later.y),
        thrust: earlier.thrust || later.thrust,
        face: later.face.or(earlier.face),
        turn: later.turn.or(earlier.turn),
        reverse: earlier.reverse || later.reverse,
        fire: earlier.fire || later.fire,
        smart_bomb: earlier.smart_bomb || later.smart_bomb,
        hyperspace: earlier.hyperspace || later.hyperspace,
    }
}
