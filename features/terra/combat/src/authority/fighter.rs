//! One body, as the authority keeps it.

use super::{boons::Boons, ticks};
use crate::{content::Rules, motion::Motion};
use keel_contracts::{glam::Vec3, prelude::*, rate::Allowance};
use std::collections::{BTreeMap, BTreeSet};
use terra_contracts::{Body, Damage, Defences, Energy, Input, Look, Pools, Seat, Status, Statuses, Vitals};

/// Its `Loadout` lives in that table alone, which keeps a swap short.
#[derive(Serialize, Deserialize)]
pub struct Fighter {
    pub body: Body,
    pub motion: Motion,
    /// Whether its `Pose` row is behind.
    pub has_moved: bool,
    /// Whether its last step changed nothing, and nothing has happened to it since.
    pub is_resting: bool,
    pub driver: Driver,
    pub vitals: Vitals,
    pub energy: Energy,
    /// In place of its rank's.
    pub defences: Option<Defences>,
    pub boons: Option<Box<Boons>>,
    pub ailments: BTreeMap<Status, Ailment>,
    /// The tick from which its Shield recharges.
    pub recharges_at: u64,
    /// The tick in which its last recovery from a block began.
    pub blocked_at: u64,
    /// How many of its last blows in a row were to the head.
    pub headshots: u32,
    pub home: (Vec3, Look),
    pub respawn_seconds: Option<f32>,
    pub died_at: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub enum Driver {
    /// What it holds down, and where a march takes it in this tick.
    Script(Input, Option<Vec3>),
    Player(Player),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Player {
    /// That of the last step that was taken.
    pub sequence: u64,
    /// How many steps it may take now.
    pub credit: u32,
    /// All of its steps, against the date.
    #[serde(default)]
    pub pace: Allowance,
    /// How often it has been put somewhere, and the look that it was last given.
    pub placed: (u32, Look),
    /// The seats that have been filled or emptied, and so get no starter.
    pub settled: BTreeSet<Seat>,
    /// Whether it has been given a level, which the encounter's then leaves alone.
    pub has_own_level: bool,
    /// Whether it has been enrolled in a team, which a level then leaves alone.
    pub has_own_team: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Ailment {
    pub until: u64,
    /// The damage that is still to come, after defences.
    pub owed: f32,
    pub attacker: Entity,
    /// That of the weapon that gave it.
    pub seat: Option<Seat>,
}

impl Fighter {
    pub fn new(body: Body, full: Pools, home: (Vec3, Look)) -> Self {
        let driver = match body.peer {
            Some(_) => Driver::Player(Player::default()),
            None => Driver::Script(Input::default(), None),
        };
        Self {
            body,
            motion: Motion::default(),
            has_moved: true,
            is_resting: false,
            driver,
            vitals: Vitals { full, ..Vitals::default() },
            energy: Energy::default(),
            defences: None,
            boons: None,
            ailments: BTreeMap::new(),
            recharges_at: 0,
            blocked_at: 0,
            headshots: 0,
            home,
            respawn_seconds: None,
            died_at: None,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.died_at.is_none()
    }

    pub fn defences<'a>(&'a self, rules: &'a Rules) -> &'a Defences {
        let fortified = self.boons.as_ref().map(|boons| &boons.defences);
        fortified.or(self.defences.as_ref()).unwrap_or(&rules.build_of(self.body.rank).defences)
    }

    pub fn has(&self, status: Status) -> bool {
        self.ailments.contains_key(&status)
    }

    pub fn statuses(&self) -> Statuses {
        Statuses(self.ailments.iter().map(|(status, ailment)| (*status, ailment.until)).collect())
    }

    /// Gives or lengthens a status. Damage that it already owed is still owed.
    pub fn afflict(&mut self, status: Status, seconds: f32, owed: f32, by: &Damage, now: u64) {
        let (frailty, attacker, seat) = (self.frailty(), by.attacker, by.seat);
        let ailment = self.ailments.entry(status).or_insert(Ailment { until: now, owed: 0.0, attacker, seat });
        let until = ailment.until.max(now + ticks(seconds * frailty).max(1));
        *ailment = Ailment { until, owed: ailment.owed + owed * frailty, attacker, seat };
    }

    pub fn place(&mut self, position: Vec3, look: Look) {
        self.motion.place(position, look);
        if !self.is_alive() {
            self.motion.die();
        }
        self.has_moved = true;
        match &mut self.driver {
            Driver::Script(input, tread) => (input.look, *tread) = (look, None),
            Driver::Player(player) => player.placed = (player.placed.0.wrapping_add(1), look),
        }
    }

    pub fn publish_pose(&mut self, entity: Entity, ctx: &mut Ctx) {
        (self.has_moved, self.is_resting) = (false, false);
        ctx.put(entity, &self.motion.pose);
    }
}
