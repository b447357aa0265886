//! The craft: turning, flying, landing, hyperspace, its loss and its return.

use crate::{
    raid::{Raid, run_down},
    scoring::Deed,
};
use raid_contracts::{
    CraftState, Facing, Facings, Held, Landing, LossCause, Outcome, RaidEvent, RaidInput, Respawn, Side, Status,
    ThrustMode, WreckCause,
};

/// A stick pushed less than this neither turns the craft nor lifts it off.
const STICK_THRESHOLD: f32 = 0.25;

impl Raid<'_> {
    /// Puts a fresh craft at rest, on the ground if it can land and is that low.
    pub fn place_craft(&mut self, x: f32, y: f32, facing: Facing) {
        let (x, floor) = (self.def.world.confine(x), self.floor(x));
        self.state.craft = CraftState {
            x,
            y: y.min(floor),
            facing,
            turn_to: facing,
            alive: true,
            visible: true,
            landed: self.def.craft.landing.is_some() && y >= floor,
            invulnerable_s: self.def.craft.invulnerable_s,
            ..CraftState::default()
        };
        self.snap_window();
    }

    pub fn place_craft_at_start(&mut self) {
        let rules = &self.def.craft;
        self.place_craft(rules.start_x, rules.start_y, rules.start_facing);
    }

    /// The greatest y that the craft's centre reaches at `x`.
    fn floor(&self, x: f32) -> f32 {
        match self.def.craft.landing {
            Some(_) => self.def.standing_y(x, self.def.craft.height),
            None => self.def.world.bottom,
        }
    }

    pub fn fly(&mut self, input: &RaidInput, pressed: Held) {
        let craft = &mut self.state.craft;
        craft.thrusting = false;
        if craft.hyper_s > 0.0 {
            if run_down(&mut craft.hyper_s, self.dt_s) {
                self.leave_hyperspace();
            }
            return;
        }
        run_down(&mut craft.invulnerable_s, self.dt_s);
        if let Some(hyperspace) = self.def.craft.hyperspace.filter(|_| pressed.hyperspace && !craft.landed) {
            (craft.hyper_s, craft.visible, craft.vx, craft.vy) = (hyperspace.away_s, false, 0.0, 0.0);
            return self.events.push(RaidEvent::Hyperspace { x: craft.x, y: craft.y });
        }
        self.choose_facing(input, pressed);
        self.turn();
        self.travel(input);
        self.slide_window();
    }

    fn choose_facing(&mut self, input: &RaidInput, pressed: Held) {
        let (rules, craft) = (&self.def.craft, &mut self.state.craft);
        let reversed = || craft.turn_to.side().unwrap_or(Side::of(craft.vx)).opposite().into();
        let asked = (input.face.filter(|facing| *facing != Facing::Front || rules.facings == Facings::Three))
            .or(pressed.turn.map(|side| step_toward(craft.turn_to, side.into(), rules.facings)))
            .or(pressed.reverse.then(reversed));
        let pushed = (input.x.abs() > STICK_THRESHOLD).then(|| Facing::from(Side::of(input.x)));
        let against = pushed.filter(|pushed| *pushed != craft.turn_to && !craft.front_held);
        craft.stick_s = if against.is_some() && asked.is_none() { craft.stick_s + self.dt_s } else { 0.0 };
        let stick_turns = match rules.thrust_mode {
            ThrustMode::Facing => true,
            ThrustMode::Stick => rules.auto_face_s > 0.0 && craft.stick_s >= rules.auto_face_s,
        };
        if let Some(facing) = asked.or(against.filter(|_| stick_turns)) {
            (craft.turn_to, craft.front_held) = (facing, facing == Facing::Front);
        }
    }

    fn turn(&mut self) {
        let (rules, craft) = (&self.def.craft, &mut self.state.craft);
        if craft.facing == craft.turn_to || rules.turn_s == 0.0 {
            (craft.facing, craft.turn_s) = (craft.turn_to, 0.0);
            return;
        }
        if craft.turn_s == 0.0 {
            craft.turn_s = rules.turn_s;
        }
        if run_down(&mut craft.turn_s, self.dt_s) {
            craft.facing = step_toward(craft.facing, craft.turn_to, rules.facings);
        }
    }

    fn travel(&mut self, input: &RaidInput) {
        let (def, dt_s, mut craft) = (self.def, self.dt_s, self.state.craft);
        if craft.landed {
            craft.y = self.floor(craft.x);
            if input.y > -STICK_THRESHOLD {
                craft.landed_s = if def.in_territory(craft.x) { craft.landed_s + dt_s } else { 0.0 };
                self.state.craft = craft;
                return;
            }
            (craft.landed, craft.landed_s, craft.trip_counted) = (false, 0.0, false);
            self.emit(RaidEvent::Takeoff { x: craft.x });
        }
        let ahead = craft.facing.sign();
        let push = match def.craft.thrust_mode {
            ThrustMode::Stick => input.x,
            ThrustMode::Facing if input.thrust => ahead,
            ThrustMode::Facing => ahead * (input.x * ahead).max(0.0),
        };
        craft.thrusting = push != 0.0;
        craft.vx = def.craft.next_vx(craft.vx, push, dt_s);
        craft.vy = def.craft.next_vy(craft.vy, input.y, dt_s);
        let (x, y) = (craft.x + craft.vx * dt_s, craft.y + craft.vy * dt_s);
        craft.x = def.world.confine(x);
        let (floor, descent) = (self.floor(craft.x), craft.vy);
        craft.y = y.max(def.world.top).min(floor);
        if !def.world.wrap && craft.x != x {
            craft.vx = 0.0;
        }
        if craft.y != y {
            craft.vy = 0.0;
        }
        self.state.craft = craft;
        // A craft that is climbing scrapes up a slope, and does not land on it.
        if let Some(landing) = def.craft.landing.filter(|_| y >= floor && descent >= 0.0) {
            self.touch_down(landing, descent);
        }
    }

    fn touch_down(&mut self, landing: Landing, descent: f32) {
        if descent > landing.crash_speed {
            return self.wreck_craft(WreckCause::Crash);
        }
        let (def, craft) = (self.def, &mut self.state.craft);
        (craft.landed, craft.thrusting, craft.vx, craft.vy) = (true, false, 0.0, 0.0);
        let x = craft.x;
        self.emit(RaidEvent::Landed { x, zone: def.zone_at(x).map(|zone| zone.id) });
        if landing.crush_targets {
            self.kill_targets(LossCause::Crushed, |target| {
                target.mode.is_afoot() && def.delta(x, target.x).abs() < def.craft.width / 2.0
            });
        }
    }

    fn leave_hyperspace(&mut self) {
        let x = self.state.random.range(0.0, self.def.world.width);
        let (y, facing) = (self.random_height(x, self.def.craft.height), self.random_side());
        self.place_craft(x, y, facing.into());
        self.state.craft.invulnerable_s = 0.0;
        let risk = self.def.craft.hyperspace.map_or(0.0, |hyperspace| hyperspace.death_chance);
        let survived = !self.state.random.chance(risk);
        self.emit(RaidEvent::HyperspaceExit { x, y, survived });
        if !survived {
            self.wreck_craft(WreckCause::Hyperspace);
        }
    }

    pub fn is_craft_vulnerable(&self) -> bool {
        self.state.craft.is_present() && self.state.craft.invulnerable_s <= 0.0
    }

    pub fn wreck_craft(&mut self, cause: WreckCause) {
        let (rules, state) = (&self.def.craft, &mut *self.state);
        state.craft = CraftState { alive: false, thrusting: false, vx: 0.0, vy: 0.0, ..state.craft };
        state.lives = state.lives.saturating_sub(1);
        (state.status, state.status_s) = (Status::Dying, rules.death_s + rules.respawn_s);
        self.events.push(RaidEvent::CraftDestroyed { x: state.craft.x, y: state.craft.y, cause });
        self.kill_targets(LossCause::CraftLost, |target| target.mode.is_load());
        if cause == WreckCause::Shot {
            self.score(Deed::ShotDown);
        }
    }

    pub fn await_next_craft(&mut self) {
        let def = self.def;
        let is_due = run_down(&mut self.state.status_s, self.dt_s);
        if self.state.status_s > def.craft.respawn_s {
            return;
        }
        self.state.craft.visible = false;
        if self.state.lives == 0 {
            self.end_game(Outcome::Lives);
        } else if self.is_goal_out_of_reach() {
            self.fail_level();
        } else if is_due {
            self.respawn();
        }
    }

    /// The next craft starts clear of shots, and of the harassers that the wave does not count.
    fn respawn(&mut self) {
        let (def, CraftState { x, y, facing, .. }) = (self.def, self.state.craft);
        self.state.shots.clear();
        self.state.enemies.retain(|enemy| def.kind(enemy.kind).is_some_and(|kind| kind.counts));
        match def.craft.respawn {
            Respawn::Start => self.place_craft_at_start(),
            Respawn::InPlace => self.place_craft(x, y, facing),
        }
        self.state.status = Status::Playing;
        self.emit(RaidEvent::CraftRespawn { x: self.state.craft.x, y: self.state.craft.y });
    }
}

fn step_toward(from: Facing, to: Facing, facings: Facings) -> Facing {
    if facings == Facings::Three && from.sign() * to.sign() < 0.0 { Facing::Front } else { to }
}
