//! One frame of the raid, in order.

use raid_contracts::{Definition, Held, Id, RaidEvent, RaidInput, RaidState, Side, Status};

/// A game under its definition. Each file of rules adds its own methods.
pub struct Raid<'a> {
    pub def: &'a Definition,
    pub state: &'a mut RaidState,
    pub events: &'a mut Vec<RaidEvent>,
    /// The length of a frame.
    pub dt_s: f32,
}

impl Raid<'_> {
    pub fn step(&mut self, input: &RaidInput) {
        self.state.frame = self.state.frame.saturating_add(1);
        let pressed = self.presses(input);
        match self.state.status {
            Status::Playing => {
                self.state.wave_s += self.dt_s;
                self.fly(input, pressed);
                self.use_weapons(input, pressed);
                self.escalate();
                self.reinforce();
                self.move_world();
                self.judge_wave();
            }
            Status::Dying => {
                self.move_world();
                self.await_next_craft();
            }
            Status::WaveComplete => self.await_next_wave(),
            Status::GameOver(_) => {}
        }
    }

    fn move_world(&mut self) {
        self.move_enemies();
        self.move_shots();
        self.ram_enemies();
        self.run_transport();
        self.move_targets();
        self.count_targets();
    }

    /// The buttons that went down in this frame.
    fn presses(&mut self, input: &RaidInput) -> Held {
        let RaidInput { fire, smart_bomb, hyperspace, reverse, turn, .. } = *input;
        let before = std::mem::replace(&mut self.state.held, Held { fire, smart_bomb, hyperspace, reverse, turn });
        Held {
            fire: fire && !before.fire,
            smart_bomb: smart_bomb && !before.smart_bomb,
            hyperspace: hyperspace && !before.hyperspace,
            reverse: reverse && !before.reverse,
            turn: turn.filter(|_| turn != before.turn),
        }
    }

    pub fn emit(&mut self, event: RaidEvent) {
        self.events.push(event);
    }

    pub fn new_id(&mut self) -> Id {
        let id = self.state.next_id;
        self.state.next_id = Id(id.0.wrapping_add(1));
        id
    }

    pub fn random_side(&mut self) -> Side {
        Side::of(self.state.random.unit() - 0.5)
    }

    /// Anywhere from `-most` to `most`.
    pub fn scatter(&mut self, most: f32) -> f32 {
        self.state.random.range(-most, most)
    }
}

/// Runs a timer down to zero, and says whether it is there.
pub fn run_down(left_s: &mut f32, dt_s: f32) -> bool {
    // The slack keeps rounding from adding a frame to a time that is a whole number of them.
    *left_s = if *left_s <= dt_s * 1.01 { 0.0 } else { *left_s - dt_s };
    *left_s == 0.0
}

/// The velocity, no faster than `speed`, that closes `gap` without overshooting it.
pub fn closing(gap: f32, speed: f32, dt_s: f32) -> f32 {
    (gap / dt_s).min(speed).max(-speed)
}
