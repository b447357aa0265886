//! The airlift: opening sources, boarding, and delivery to a zone.

use crate::{
    raid::{Raid, closing, run_down},
    scoring::Deed,
};
use raid_contracts::{Delivery, RaidEvent, Side, Source, SourceState, TargetMode, TargetState};

impl Raid<'_> {
    /// Adds a shut source, and the targets inside it.
    pub fn stock_source(&mut self, source: &Source) {
        let Source { id, x, hp, count, .. } = *source;
        self.state.sources.push(SourceState { id, hp, open: false, remaining: count, release_s: 0.0 });
        (0..count).for_each(|_| self.add_target(x, Some(id)));
    }

    pub fn hit_source(&mut self, index: usize) {
        let (source, state) = (&self.def.sources[index], &mut self.state.sources[index]);
        state.hp = state.hp.saturating_sub(1);
        if state.hp > 0 {
            return self.events.push(RaidEvent::SourceHit { id: source.id, x: source.x, hp: state.hp });
        }
        (state.open, state.release_s) = (true, source.release_interval_s);
        let score = self.score(Deed::Open(source));
        self.emit(RaidEvent::SourceOpened { id: source.id, x: source.x, score });
    }

    pub fn run_transport(&mut self) {
        run_down(&mut self.state.craft.board_s, self.dt_s);
        self.release_targets();
        self.unload();
    }

    fn release_targets(&mut self) {
        for (source, state) in self.def.sources.iter().zip(&mut self.state.sources) {
            if state.open && state.remaining > 0 && run_down(&mut state.release_s, self.dt_s) {
                (state.remaining, state.release_s) = (state.remaining - 1, source.release_interval_s);
                let is_inside = |it: &&mut TargetState| it.mode == TargetMode::Held && it.source == Some(source.id);
                if let Some(target) = self.state.targets.iter_mut().find(is_inside) {
                    (target.mode, target.x, target.home) = (TargetMode::Walking, source.x, source.x);
                    target.y = self.def.standing_y(source.x, self.def.targets.height);
                }
            }
        }
    }

    /// Runs to the craft and climbs in, or waves if it is full. False if the craft is not there for it.
    pub fn make_for_craft(&mut self, target: &mut TargetState) -> bool {
        let (def, craft) = (self.def, self.state.craft);
        let Some(board) = def.targets.board.filter(|_| craft.is_present()) else { return false };
        let (dx, altitude) = (def.delta(target.x, craft.x), def.standing_y(craft.x, def.craft.height) - craft.y);
        if dx.abs() > board.radius || !craft.landed && altitude > board.follow_height {
            return false;
        }
        let load = self.state.load();
        (target.dir, target.waving) = (Side::of(dx), load >= def.craft.capacity);
        if target.waving {
            target.mode = TargetMode::Walking;
        } else if !craft.landed || dx.abs() > def.craft.width / 2.0 {
            target.mode = TargetMode::Running;
            self.walk(target, closing(dx, board.run_speed, self.dt_s));
        } else if craft.board_s == 0.0 {
            target.mode = TargetMode::Aboard;
            self.state.craft.board_s = board.interval_s;
            self.emit(RaidEvent::TargetBoarded { id: target.id, aboard: load + 1 });
            if load + 1 == def.craft.capacity {
                self.emit(RaidEvent::TargetFull { aboard: load + 1 });
            }
        }
        true
    }

    fn unload(&mut self) {
        let (def, state) = (self.def, &mut *self.state);
        let (Delivery::Zone { interval_s, .. }, craft) = (def.targets.delivery, &mut state.craft) else { return };
        let Some(zone) = def.zone_at(craft.x).filter(|_| craft.alive && craft.landed) else { return };
        let Some(passenger) = state.targets.iter_mut().find(|target| target.mode.is_load()) else { return };
        if !std::mem::replace(&mut craft.trip_counted, true) {
            state.tally.trips = state.tally.trips.saturating_add(1);
            self.events.push(RaidEvent::Trip { trips: state.tally.trips });
        }
        if craft.board_s == 0.0 {
            (passenger.mode, passenger.x, passenger.home) = (TargetMode::Leaving, craft.x, zone.door);
            craft.board_s = interval_s;
        }
    }

    pub fn walk_to_door(&mut self, target: &mut TargetState) {
        let Delivery::Zone { walk_speed, .. } = self.def.targets.delivery else {
            target.mode = TargetMode::Walking;
            return;
        };
        let dx = self.def.delta(target.x, target.home);
        target.dir = Side::of(dx);
        self.walk(target, closing(dx, walk_speed, self.dt_s));
        if dx.abs() <= walk_speed * self.dt_s {
            let score = self.score(Deed::Deliver);
            self.rescue(target, score);
        }
    }
}
