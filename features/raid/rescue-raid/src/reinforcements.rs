//! Who comes, and where: starting groups, squads, spoilers and spawners.

use crate::raid::{Raid, run_down};
use raid_contracts::{
    Entry, Group, KindId, Placement, Spawner, SpawnerState, Spoiler, Squad, SquadState, Trigger, Wave,
};

/// Nothing is placed nearer to the craft than this share of the window.
const BERTH: f32 = 0.25;

/// The distance between members of a group, in their own widths.
const GROUP_SPACING: f32 = 3.0;

pub fn full_reserve(squad: &Squad) -> SquadState {
    SquadState { kind: squad.kind, reserve: squad.total, next_s: 0.0 }
}

impl Raid<'_> {
    pub fn deploy(&mut self, wave: &Wave) {
        self.state.squads = wave.squads.iter().map(full_reserve).collect();
        self.state.spawners = vec![SpawnerState::default(); wave.spawners.len()];
        wave.start.iter().for_each(|group| self.place_group(group));
    }

    pub fn reinforce(&mut self) {
        let wave = self.def.wave(self.state.wave);
        wave.squads.iter().enumerate().for_each(|(index, squad)| self.send_squad(index, squad));
        wave.spoiler.iter().for_each(|spoiler| self.send_spoiler(spoiler));
        wave.spawners.iter().enumerate().for_each(|(index, spawner)| self.run_spawner(index, spawner));
    }

    fn place_group(&mut self, group: &Group) {
        let (world, (width, height)) = (&self.def.world, self.size_of(group.kind));
        let mut lead_x = 0.0;
        for member in 0..group.count {
            let rank = member % group.group;
            if rank == 0 {
                let far_x = (self.state.craft.x + world.width / 2.0) % world.width;
                lead_x = match group.at {
                    Placement::Far => far_x + self.scatter(world.width / 8.0),
                    Placement::Random => self.state.random.range(0.0, world.width),
                };
            }
            let x = self.clear_of_craft(lead_x + rank as f32 * width * GROUP_SPACING);
            let y = self.random_height(x, height);
            self.spawn(group.kind, x, y);
        }
    }

    fn send_squad(&mut self, index: usize, squad: &Squad) {
        let state = &mut self.state.squads[index];
        let (is_due, reserve) = (run_down(&mut state.next_s, self.dt_s), state.reserve);
        if reserve == 0 {
            return;
        }
        let active = self.state.alive(self.arrives_as(squad.kind));
        if active > 0 && (!is_due || active >= squad.max_active) {
            return;
        }
        self.state.squads[index].next_s = squad.interval_s;
        for _ in 0..squad.size.min(reserve) {
            let x = self.state.random.range(0.0, self.def.world.width);
            let y = self.def.world.top + self.size_of(squad.kind).1 * self.state.random.range(1.0, 3.0);
            if self.spawn(squad.kind, self.clear_of_craft(x), y).is_some() {
                self.state.squads[index].reserve -= 1;
            }
        }
    }

    fn send_spoiler(&mut self, spoiler: &Spoiler) {
        let haste = match self.def.remaining(self.state) {
            left if left <= spoiler.faster_below => 4.0,
            left if left <= spoiler.fast_below => 2.0,
            _ => 1.0,
        };
        if !run_down(&mut self.state.spoiler_s, self.dt_s * haste) {
            return;
        }
        self.state.spoiler_s = self.state.spoiler_interval_s;
        if self.state.alive(self.arrives_as(spoiler.kind)) < spoiler.cap {
            let x = self.state.view_x + self.state.random.range(0.0, self.def.view.width);
            let y = self.random_height(x, self.size_of(spoiler.kind).1);
            self.spawn(spoiler.kind, self.clear_of_craft(x), y);
        }
    }

    fn run_spawner(&mut self, index: usize, spawner: &Spawner) {
        let craft = self.state.craft;
        let holds = self.state.tally.trips >= spawner.after_trips
            && match spawner.when {
                Trigger::Always => true,
                Trigger::Territory => self.def.in_territory(craft.x),
                Trigger::Landed => craft.landed && self.def.in_territory(craft.x),
            };
        let has_room = holds && self.state.alive(self.arrives_as(spawner.kind)) < spawner.max;
        let clocks = &mut self.state.spawners[index];
        clocks.held_s = if holds { clocks.held_s + self.dt_s } else { 0.0 };
        // The interval runs only while there is room, so that a kill buys some peace.
        if has_room
            && run_down(&mut clocks.next_s, self.dt_s)
            && clocks.held_s >= spawner.delay_s
            && let Some((x, y)) = self.entrance(spawner)
            && self.spawn(spawner.kind, x, y).is_some()
        {
            self.state.spawners[index].next_s = spawner.interval_s;
        }
    }

    /// Where a spawner's enemy comes in. One on the ground waits until an edge is in the territory.
    fn entrance(&mut self, spawner: &Spawner) -> Option<(f32, f32)> {
        let (def, craft, (width, height)) = (self.def, self.state.craft, self.size_of(spawner.kind));
        let reach = self.random_side().sign() * (def.view.width / 2.0 + width);
        let edges = [reach, -reach].map(|offset| self.state.view_x + def.view.width / 2.0 + offset);
        let mut inside = edges.into_iter().filter(|x| def.world.wrap || (0.0..=def.world.width).contains(x)).peekable();
        let sole_edge = inside.peek().is_none().then_some(edges[0]);
        let mut edges = inside.chain(sole_edge);
        match spawner.at {
            Entry::Edge => edges.next().map(|x| (x, craft.y)),
            Entry::GroundEdge => edges.find(|x| def.in_territory(*x)).map(|x| (x, def.standing_y(x, height))),
            Entry::Above => {
                let x = craft.x + self.scatter(def.view.width * BERTH);
                let is_craft_high = craft.y - def.world.top < def.view.width * BERTH;
                Some((if is_craft_high { self.clear_of_craft(x) } else { x }, def.world.top + height))
            }
        }
    }

    fn size_of(&self, kind: KindId) -> (f32, f32) {
        self.def.kind(kind).map_or((0.0, 0.0), |kind| (kind.width, kind.height))
    }

    /// A y in the open air over `x`, for something this tall.
    pub fn random_height(&mut self, x: f32, height: f32) -> f32 {
        let top = self.def.world.top;
        self.state.random.range(top + height, self.def.ground_at(x) - 2.0 * height).clamp(top, self.def.world.bottom)
    }

    /// `x`, or the nearest place that gives the craft its berth.
    fn clear_of_craft(&self, x: f32) -> f32 {
        let (world, craft_x, berth) = (&self.def.world, self.state.craft.x, self.def.view.width * BERTH);
        let dx = world.delta(craft_x, world.confine(x));
        let shift = berth.copysign(dx);
        if dx.abs() >= berth {
            x
        } else if world.wrap || (0.0..=world.width).contains(&(craft_x + shift)) {
            craft_x + shift
        } else {
            craft_x - shift
        }
    }
}
